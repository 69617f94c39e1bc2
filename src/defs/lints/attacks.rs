//! Attacks, supplies and resistances, whichever kind of file they are in.

use super::{LintContext, Written, magnitudes::in_milliseconds};
use crate::{defs::Dice, files::normalise};

/// A ranged attack is not made in melee, so one that reaches no farther than this is hardly ever made.
const ARMS_LENGTH: f64 = 3.0;
/// The diagonal of the largest field.
const FARTHEST_SHOT: f64 = 5700.0;

pub(super) fn check_attack(attack: Written) {
    let is_melee = !attack.has("range");
    let range = attack.get("range");
    let chance = attack.get("status_chance");
    chance.no_effect_if(!attack.has("status"), "without a `status`", "add one, such as `status: \"poison\"`");
    chance.warn_if_zero("the status is never given");
    attack.get("spares_friends").no_effect_if(!attack.has("area"), "without an `area`", "give it one");
    attack.get("on_the_move").no_effect_if(is_melee, "without a `range`", "give it one, to make it a shot");
    attack.get("ammo").warn_if_zero("this attack is never made");
    in_milliseconds(attack.get("cooldown"), |seconds| (250.0..=1000.0).contains(&seconds) && seconds % 50.0 == 0.0);
    range.wrong_unit_if(|metres| metres > FARTHEST_SHOT, "centimetres", "it is in metres, and no field is so large");
    range.warn_if(
        range.value().is_some_and(|metres| metres <= ARMS_LENGTH),
        "any `range` makes it a shot, which is never made in melee",
        "for a melee attack, leave `range` out",
    );
    for keyword in attack.get("keywords").items() {
        let word = normalise(&keyword.label());
        let cause = "an attack with no `range` is a melee attack, whatever its keywords";
        keyword.warn_if(is_melee && (word == "ranged" || word == "missile"), cause, "give it a `range`");
        keyword.warn_if(!is_melee && word == "melee", "an attack with a `range` is a shot", "leave `range` out");
    }
    if !attack.has("status") {
        check_damage(attack.get("damage"));
    }
}

pub(super) fn check_damage(damage: Written) {
    let dice: Dice = damage.reread().read();
    let most = f64::from(dice.count * dice.sides) + dice.flat;
    damage.warn_if(most <= 0.0, "this `damage` is never above 0", "give it a number or dice, such as \"1d8+4\"");
}

/// `health` is that of one of the soldiers who carry it, if that is known.
pub(super) fn check_supply(supply: Written, health: Option<f64>) {
    let heal = supply.get("heal");
    let does_nothing = !heal.is_set() && !supply.has("status");
    supply.warn_if(does_nothing, "this supply does nothing", "give it a `heal` or a `status`");
    supply.get("uses").warn_if_zero("this supply is never used");
    supply.get("below").warn_if_zero("this supply is never used");
    let help = "it is in points of health, for each soldier";
    heal.wrong_unit_if(|heal| heal > 0.0 && heal < 1.0 && health.is_none_or(|health| health >= 20.0), "a share", help);
    heal.wrong_unit_if(|heal| health.is_some_and(|health| heal > 2.0 * health), "the whole Flag's", help);
}

pub(super) fn check_resistances(context: &LintContext, owner: Written) {
    let types = &context.catalog.damage_types;
    for (name, multiplier) in owner.get("resistances").entries() {
        let help = "it multiplies the damage: 0.5 halves it, 0 stops it and 2 doubles it";
        multiplier.wrong_unit_if(|multiplier| multiplier.abs() >= 10.0, "a percentage", help);
        let damage_type = types.recall(&normalise(&name.label())).and_then(|id| types.sound(id));
        if let Some(damage_type) = damage_type.filter(|found| found.ignores_resistance && multiplier.node.is_some()) {
            let cause = format!("{} damage ignores resistance", damage_type.name);
            name.warn(&cause, "a `DamageTaken` modifier still changes it");
        }
    }
}
