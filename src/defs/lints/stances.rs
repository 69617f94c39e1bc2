//! Stances and formations.

use super::{
    LintContext, Written,
    conditions::{Known, check_only_for},
    keyword_index::Giver,
    modifiers::{self, Bearer},
};
use crate::defs::{Formation, Stance};

fn check_modifiers(context: &LintContext, file: Written, known: Known) {
    modifiers::check(context, file.get("modifiers"), &Bearer { known, ..Bearer::default() });
}

pub(super) fn check_stance(context: &LintContext, file: Written, stance: &Stance) {
    if stance.aggro > stance.leash {
        let cause = format!("an `aggro` of {} is cut short by the `leash` of {}", stance.aggro, stance.leash);
        let blamed = file.get(if file.get("aggro").is_own() { "aggro" } else { "leash" });
        blamed.warn(&cause, "make `leash` at least as long");
    }
    check_modifiers(context, file, Known::within("a Flag in this stance", Giver::Stance, &stance.keywords));
}

pub(super) fn check_formation(context: &LintContext, file: Written, formation: &Formation) {
    let help = "it is a multiple of the unit's own: 0.5 is half as much, and 2 twice";
    file.get("width").wrong_unit_if(|times| times >= 8.0, "a number of soldiers", help);
    file.get("spacing").wrong_unit_if(|times| times >= 5.0, "metres", help);
    check_only_for(context, file, &[Giver::Unit, Giver::Gear]);
    check_modifiers(context, file, Known::within("a Flag in this formation", Giver::Formation, &formation.keywords));
}
