//! Campaigns, and their items, sets, skills and progression.

use super::{
    LintContext, Written,
    attacks::{check_attack, check_supply},
    conditions::check_only_for,
    keyword_index::Giver,
    modifiers::{self, Bearer},
    scenarios::in_minutes,
};
use crate::{
    defs::{Campaign, Encounter, Equipment, MOST_IN_A_HOST, Occasion, Perk, Skill, Slot},
    files::Id,
};

fn per_rank() -> Bearer<'static> {
    Bearer { is_per_rank: true, ..Bearer::default() }
}

pub(super) fn check_item(context: &LintContext, file: Written, item: &Equipment) {
    check_only_for(context, file, &[Giver::Unit]);
    check_attack(file.get("attack"));
    file.get("supplies").items().into_iter().for_each(|supply| check_supply(supply, None));
    modifiers::check(context, file.get("modifiers"), &Bearer::default());
    let effects = ["attack", "keywords", "modifiers", "supplies", "banner", "attachments", "replaces"];
    let is_in_a_set = || {
        context
            .catalog
            .sets
            .all_sound()
            .flat_map(|set| &set.items)
            .any(|id| std::ptr::eq(&context.catalog.items[*id], item))
    };
    let does_nothing = !effects.iter().any(|name| file.get(name).is_set()) && !is_in_a_set();
    let help = match item.slot {
        Slot::Weapon => "give it an `attack` or `modifiers`",
        Slot::Supplies => "give it `supplies`",
        _ => "give it `modifiers`: its `slot` gives none",
    };
    file.warn_unless_inherited(does_nothing.then(|| ("this item does nothing".into(), help.into())));
}

pub(super) fn check_set(context: &LintContext, file: Written) {
    file.warn_if(!file.get("modifiers").is_set(), "this set gives no bonus", "give it `modifiers`");
    modifiers::check(context, file.get("modifiers"), &Bearer::default());
}

pub(super) fn check_skill(context: &LintContext, file: Written, id: Id<Skill>) {
    check_only_for(context, file, &[Giver::Unit]);
    modifiers::check(context, file.get("modifiers"), &per_rank());
    let is_required =
        || context.catalog.items.iter().any(|(_, item)| item.requires.is_some_and(|rank| rank.skill == id));
    let does_nothing = !file.get("modifiers").is_set() && !file.get("keywords").is_set() && !is_required();
    let help = "give it `modifiers` or `keywords`, or have an item require it";
    file.warn_unless_inherited(does_nothing.then(|| ("this skill does nothing".into(), help.into())));
}

pub(super) fn check_perk(context: &LintContext, file: Written, perk: &Perk) {
    check_only_for(context, file, &[Giver::Unit]);
    modifiers::check(context, file.get("modifiers"), &Bearer::default());
    let does_nothing = !["abilities", "reactions", "modifiers"].iter().any(|name| file.get(name).is_set());
    let help = "give it `abilities`, `reactions` or `modifiers`";
    file.warn_unless_inherited(does_nothing.then(|| ("this perk does nothing".into(), help.into())));
    for ability in perk.all_abilities().filter_map(|id| context.catalog.abilities.sound(id)) {
        let cause = format!("{} costs {}, which most Flags never have", ability.name, ability.resource_name);
        file.warn_if(ability.cost > 0.0 && perk.only_for.is_none(), &cause, "take out its `cost`, or give `only_for`");
    }
}

pub(super) fn check_encounter(file: Written, encounter: &Encounter) {
    for choice in file.get("choices").items() {
        let help = "it is a multiple of the stage's `reward`: -0.5 is a price of half of that";
        choice.get("gold").wrong_unit_if(|times| times.abs() >= 10.0, "gold", help);
        let is_captive = encounter.at == Occasion::Captive;
        choice.get("frees").no_effect_if(!is_captive, "with nobody to free", "give the encounter `at: Captive`");
        let has_unit = choice.get("unit").is_set() || choice.get("any_unit").is_set();
        choice.get("levels").no_effect_if(!has_unit, "when nobody joins", "give a `unit`, or `any_unit: true`");
    }
}

pub(super) fn check_progression(context: &LintContext, file: Written) {
    for name in ["level", "accuracy", "strength", "defence", "health"] {
        modifiers::check(context, file.get(name), &per_rank());
    }
    for attribute in file.get("attributes").items() {
        attribute.warn_if(!attribute.get("modifiers").is_set(), "this attribute does nothing", "give it `modifiers`");
        modifiers::check(context, attribute.get("modifiers"), &per_rank());
    }
    modifiers::check(context, file.get("two_weapons"), &Bearer::default());
    let help = "it multiplies the cooldown: 1.2 is a fifth longer";
    file.get("two_handed_cooldown").wrong_unit_if(|times| times >= 10.0, "a percentage", help);
}

pub(super) fn check_campaign(file: Written, campaign: &Campaign) {
    in_minutes(file.get("time_limit"));
    if let Some(surplus) = file.get("flags").items().get(campaign.most_flags) {
        let cause = format!("a warband has at most {} Flags, so never this one", campaign.most_flags);
        surplus.warn_unless_inherited(Some((cause, "raise `most_flags`".into())));
    }
    for (written, battle) in file.get("battles").items().into_iter().zip(&campaign.battles) {
        written.get("until").warn_if(battle.until < battle.from, "this battle is never met", "give a later stage");
    }
    let loot = file.get("loot");
    for price in [file.get("hire"), file.get("recruits"), file.get("shrine"), loot.get("gold")] {
        let help = "it is a multiple of what the soldiers `cost`: 0.5 is half of that";
        price.wrong_unit_if(|times| times >= 10.0, "gold or a percentage", help);
    }
    file.get("renown").wrong_unit_if(|share| share >= 10.0, "a percentage", "it is a share: 0.5 is half as much again");
    let is_too_brief = campaign.loot.lasts < campaign.loot.takes;
    loot.warn_if(is_too_brief, "loot is gone before any Flag can take it", "make it last longer than it `takes`");

    let has_no_items = campaign.loot.items.is_empty();
    let needs_items =
        |chance: Written| chance.no_effect_if(has_no_items, "with no `items` in `loot`", "list some there");
    file.get("stages").items().into_iter().for_each(|stage| needs_items(stage.get("gear")));
    for way in file.get("ways").items() {
        needs_items(way.get("item"));
        for multiplier in [way.get("danger"), way.get("riches")] {
            multiplier.wrong_unit_if(
                |times| times >= 10.0,
                "a percentage",
                "it is a multiplier: 1.25 is a quarter more",
            );
        }
    }

    let last_foe = file.get("last_foe");
    last_foe.get("from").no_effect_if(true, "in `last_foe`", "that foe is always met at the last stage");
    let foes = file.get("foes").items();
    for (written, foe) in foes.iter().zip(&campaign.foes) {
        let cause = format!(
            "this foe is never met: there are {} stages, and the last is the `last_foe`'s",
            campaign.stages.len()
        );
        written.get("from").warn_if(foe.from > 1 && foe.from >= campaign.stages.len(), &cause, "give an earlier stage");
        written.get("until").warn_if(foe.until < foe.from, "this foe is never met", "give a later stage");
    }
    for foe in foes.into_iter().chain([last_foe]) {
        if let Some(surplus) = foe.get("units").items().get(MOST_IN_A_HOST as usize) {
            surplus.warn(&format!("a foe buys at most {MOST_IN_A_HOST} Flags, so never this one"), "shorten the list");
        }
    }
}
