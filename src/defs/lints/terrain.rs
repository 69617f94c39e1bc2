//! Kinds of ground.

use super::{
    LintContext, Written,
    conditions::Known,
    keyword_index::Giver,
    modifiers::{self, Bearer},
};
use crate::defs::{Stat, Terrain};

pub(super) fn check(context: &LintContext, file: Written, terrain: &Terrain) {
    let is_barred = !terrain.passable && terrain.passable_for.is_none();
    file.get("passable_for").no_effect_if(terrain.passable, "on ground that all can cross", "add `passable: false`");
    for name in ["damage_type", "harms"] {
        file.get(name).no_effect_if(terrain.damage == 0.0, "without `damage`", "give it some");
    }
    for name in ["modifiers", "conceals", "healing", "damage"] {
        file.get(name).no_effect_if(is_barred, "on ground that is not `passable`", "no Flag can stand on it");
    }
    if is_barred {
        return;
    }
    let written = file.get("modifiers").items();
    for modifier in terrain.modifiers.of(Stat::Speed) {
        let is_for_all = modifier.only.is_none() && modifier.against.is_none();
        if let Some(position) = modifier.position
            && is_for_all
            && modifier.percent == -100.0
        {
            let help = "to keep Flags out, write `passable: false`";
            written[position].warn("a Flag on this ground can never leave it", help);
        }
    }
    let known = Known::within("this ground", Giver::Terrain, &terrain.keywords);
    modifiers::check(context, file.get("modifiers"), &Bearer { known, ..Bearer::default() });
}
