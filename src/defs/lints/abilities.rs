//! Abilities and statuses.

use super::{
    LintContext, Written,
    attacks::check_damage,
    conditions::{Known, Subject},
    keyword_index::Giver,
    modifiers::{self, Bearer},
};
use crate::defs::{Ability, Aim, Stacking, Status};
use crate::files::Id;

pub(super) fn check_ability(context: &LintContext, file: Written, ability: &Ability) {
    let is_it = |id: &Id<Ability>| std::ptr::eq(&context.catalog.abilities[*id], ability);
    let is_ordered = context.catalog.units.all().any(|unit| unit.own_abilities().any(|(_, id)| is_it(&id)));
    check_reach(file, ability, !is_ordered && context.catalog.units.all().any(|unit| unit.abilities.iter().any(is_it)));
    check_effects(file, ability);
    for name in ["casting_time", "automatic"] {
        file.get(name).no_effect_if(ability.aura, "on an aura", "an aura is never cast: it acts after each `cooldown`");
    }
    file.get("resource").no_effect_if(ability.cost == 0.0, "without a `cost`", "give it one");
    file.get("summon").get("lasts").warn_if_zero("the summoned Flag crumbles as it comes");

    for name in ["damage", "heal", "raise", "status", "cures"] {
        let has_nobody = ability.target == Aim::Ground && ability.area.is_none();
        file.get(name).no_effect_if(
            has_nobody,
            "on the `Ground` without an `area`",
            "give it one, to act on those near the place",
        );
    }
    let is_solid = ability
        .leaves
        .as_ref()
        .is_some_and(|patch| context.catalog.terrain.sound(patch.terrain).is_some_and(|terrain| !terrain.passable));
    let help = "to keep Flags out, make it slow them or harm them";
    file.get("leaves").get("terrain").warn_if(
        is_solid,
        "a patch can always be crossed, though this terrain is not `passable`",
        help,
    );
    let known = &Known::default();
    let help = "`only_on` is about the Flag that it acts on";
    Subject { givers: Giver::OF_A_FLAG, known, help }.check(context, file.get("only_on"));
    let statuses = Subject { givers: &[Giver::Status], known, help: "`cures` names statuses" };
    for cure in file.get("cures").items() {
        if statuses.problem(context, cure).is_some() {
            cure.warn(&format!("no status has the id or keyword `{}`", cure.label()), statuses.help);
        }
    }
}

fn check_reach(file: Written, ability: &Ability, only_reacts: bool) {
    let is_on_itself = ability.target == Aim::Caster;
    let help = "to reach others, give it an `area`, or make its `target` `Friend` or `Enemy`";
    file.get("range").no_effect_if(is_on_itself, "with `target: Caster`", help);
    let is_ordered_at_the_ground = ability.target == Aim::Ground && !only_reacts;
    file.get("target").warn_if(
        is_ordered_at_the_ground && !file.has("range"),
        "with no `range`, it can be aimed only 1 m away",
        "give it a `range`",
    );
    if is_on_itself || only_reacts || file.has("range") {
        return;
    }
    let help = "give it a `range`; write `range: 1` if it is meant to touch";
    if file.has("missile") {
        file.get("missile").warn("with no `range`, this missile flies only 1 m", help);
    } else {
        file.get("aura").warn_if(
            ability.aura && ability.area.is_none(),
            "with no `range`, this aura reaches only 1 m",
            help,
        );
    }
}

fn check_effects(file: Written, ability: &Ability) {
    let harms = ability.harm.is_some();
    for name in ["damage_type", "keywords", "drain", "spares_friends"] {
        let is_used = harms || (name == "spares_friends" && ability.target == Aim::Ground);
        file.get(name).no_effect_if(!is_used, "without `damage`", "it belongs to the ability's attack");
    }
    let help = "give it one, to make it a blast";
    file.get("spares_friends").no_effect_if(harms && ability.area.is_none(), "without an `area`", help);
    if !file.has("status") {
        check_damage(file.get("damage"));
    }
    let effects = ["heal", "raise", "status", "cures", "summon", "leaves"].map(|name| file.get(name));
    let does_nothing = !harms && !effects.iter().any(|effect| effect.is_set());
    file.warn_if(does_nothing, "this ability does nothing", "each effect that it has is 0 or empty");
    let help = "it is in points of health, for each caster";
    file.get("heal").wrong_unit_if(|heal| heal > 0.0 && heal < 1.0, "a share", help);

    let help = "every effect falls on the `target`";
    for gift in ["heal", "raise"].map(|name| file.get(name)) {
        let cause = format!("with `target: Enemy`, this `{}` helps the enemy", gift.name);
        gift.warn_if(ability.target == Aim::Enemy && gift.is_set(), &cause, help);
    }
    let is_only_harm = harms && !effects.iter().any(|effect| effect.is_set());
    let (hurts_own_side, cause) = match ability.target {
        Aim::Enemy | Aim::Ground => return,
        // Damage of some type may be meant for friends whom it heals.
        Aim::Friend => (!file.has("only_on"), "with `target: Friend`, this `damage` hurts its own side"),
        Aim::Caster => (ability.area.is_none(), "with `target: Caster` and no `area`, this `damage` hurts no enemy"),
    };
    file.get("damage").warn_if(is_only_harm && hurts_own_side, cause, help);
}

pub(super) fn check_status(context: &LintContext, file: Written, id: &str, status: &Status) {
    let harms = status.harm.damage.flat > 0.0;
    let pulses = harms || status.heal > 0.0;
    let has_modifiers = file.get("modifiers").is_set();
    let intensifies = status.stacking == Stacking::Intensify;
    let stacks = file.get("most_stacks");
    stacks.no_effect_if(!intensifies && status.most_stacks > 1, "unless it intensifies", "add `stacking: Intensify`");
    stacks.warn_if(
        intensifies && status.most_stacks == 1,
        "with one stack at most, it never intensifies",
        "allow more",
    );
    let help = "only modifiers, `damage` and `heal` grow with each stack";
    file.get("stacking").no_effect_if(intensifies && !pulses && !has_modifiers, "on this status", help);
    file.get("fades").no_effect_if(!has_modifiers, "without `modifiers`", "only they fade, not `damage` or `heal`");
    file.get("every").no_effect_if(!pulses, "without `damage` or `heal`", "it is the time between their pulses");
    file.get("damage_type").no_effect_if(!harms, "without `damage`", "give it some");

    let mut words = file.get("keywords").items().into_iter().map(Written::label).chain([id.to_owned()]);
    let does_nothing =
        !pulses && !has_modifiers && !status.stuns && !words.any(|word| context.keyword_uses.is_asked_for(&word));
    let help = "give it `modifiers`, `damage`, `heal` or `stuns`, or name it in a condition";
    file.warn_unless_inherited(does_nothing.then(|| ("this status does nothing".into(), help.into())));
    modifiers::check(context, file.get("modifiers"), &Bearer { fades: status.fades, ..Bearer::default() });
}
