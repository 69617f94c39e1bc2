//! Rules files and their sections.

use super::{
    LintContext, Written,
    attacks::check_attack,
    conditions::Known,
    modifiers::{self, Bearer},
};
use crate::defs::{HitRoll, Rules, Stat, StateTag};

/// A section's field, and what follows if it is 0.
const USELESS_AT_ZERO: [(&str, &str, &str); 7] = [
    ("initiative", "delay", "nobody ever waits"),
    ("initiative", "longest", "nobody ever waits"),
    ("friendly_fire", "chance", "no shot ever strikes a friend"),
    ("charges", "within", "nobody ever charges"),
    ("morale", "falls", "nobody ever routs"),
    ("wounds", "chance", "nobody is ever wounded"),
    ("wounds", "mortal", "nobody is ever wounded"),
];

pub(super) fn check(context: &LintContext, file: Written, rules: &Rules) {
    file.get("critical").no_effect_if(rules.hit != HitRoll::D20, "without `hit: D20`", "only a d20 rolls a 20");
    check_attack(file.get("unarmed"));
    for (section, field, consequence) in USELESS_AT_ZERO {
        file.get(section).get(field).warn_if_zero(consequence);
    }
    check_units_of_measure(file);
    check_sections(file, rules);

    let mut known = Known::default();
    known.switched_off.extend(StateTag::ALL.iter().filter(|tag| !tag.can_be_set_under(rules)));
    modifiers::check(context, file.get("modifiers"), &Bearer { known, rules: Some(rules), ..Bearer::default() });
}

fn check_units_of_measure(file: Written) {
    for arc in ["front", "rear"].map(|name| file.get("flanking").get(name)) {
        let is_small = |degrees| degrees > 0.0 && degrees <= std::f64::consts::TAU;
        arc.wrong_unit_if(is_small, "radians or a share", "it is in degrees, such as 120");
    }
    let help = "it is the rise for each metre: 0.15 is about 9°";
    file.get("high_ground").get("slope").wrong_unit_if(|rise| rise >= 2.0, "degrees or a percentage", help);
    for points in ["wavers_below", "rallies_at"].map(|name| file.get("morale").get(name)) {
        points.wrong_unit_if(|points| points > 0.0 && points < 1.0, "a share", "it is in points of morale, such as 20");
    }
    let help = "it is the share of one soldier's health in a second: 0.01 is 1%";
    file.get("regeneration").get("health").wrong_unit_if(|share| share >= 1.0, "points or a percentage", help);
    let help = "it is the greatest share of a Flag's damage: 1.2 is 120%";
    file.get("frontage").get("most").wrong_unit_if(|share| share >= 20.0, "a percentage", help);
}

fn check_sections(file: Written, rules: &Rules) {
    if let Some(charges) = rules.charges.as_ref().filter(|charges| charges.within > 0.0) {
        let cause = "the run begins `within` fewer metres than its `run_up`, so a standing enemy is never charged";
        file.get("charges").warn_if(charges.run_up > charges.within, cause, "make `within` the longer");
    }
    if let Some(fatigue) = &rules.fatigue {
        let is_free = fatigue.running == 0.0 && fatigue.fighting == 0.0;
        file.get("fatigue").warn_if(is_free, "nobody ever tires", "give `running` or `fighting` a number above 0");
    }
    if let Some(sight) = &rules.sight {
        let cause = "no Flag sees an enemy before they touch";
        file.get("sight").get("range").warn_if(sight.range <= 1.0, cause, "it is in metres, such as 600");
    }
    let is_steady = rules.modifiers.of(Stat::Morale).is_empty();
    let cause = "these rules have no `Morale` modifier, so no loss ever wears morale down";
    let help = "add one, such as `Modifier(stat: Morale, add: -100, only: \"Bloodied\")`";
    file.get("morale").warn_unless_inherited(is_steady.then(|| (cause.into(), help.into())));
}
