//! Campaigns and factions, and their items, sets and progression.

use crate::{
    defs::{
        Campaign, Equipment, Faction, Foe, Modifier, OFF_HAND, Progression, Rank, Set, Skill, Slot, Stat, TWO_HANDED,
    },
    files::{Diagnostic, StructReader, ValueReader},
};

pub(crate) fn campaign(campaign: &mut Campaign, fields: &StructReader) {
    if !campaign.foes.is_empty() && campaign.foes.iter().all(|foe| foe.from > 1) {
        fields.required("foes").error("none of these is met `from` the first stage");
    }
}

pub(crate) fn foe(foe: &mut Foe, fields: &StructReader) {
    if foe.units.is_empty() != foe.warlords && !fields.has_errors() && fields.is_understood() {
        fields.whole.error("a `Foe` needs either `units` or `warlords: true`");
    }
}

pub(crate) fn faction(faction: &mut Faction, fields: &StructReader) {
    let limited = fields.optional("most").map(|most| most.quietly().entries()).unwrap_or_default();
    let written = limited
        .into_iter()
        .map(|(unit, _)| unit)
        .chain(["warband", "levies"].into_iter().filter_map(|name| fields.optional(name)).flat_map(ValueReader::items));
    for unit in written.filter(|_| !fields.has_errors() && fields.is_understood()) {
        if unit.quietly().find().is_some_and(|id| !faction.units.contains(&id)) {
            fields.whole.add(Diagnostic::warning(
                &unit.span(),
                format!("{} is not among this faction's `units`", unit.span().text()),
            ));
        }
    }
}

pub(crate) fn item(item: &mut Equipment, fields: &StructReader) {
    if let Some(attack) = fields.optional("attack")
        && item.slot > Slot::OffHand
    {
        attack.error("only a `Weapon` or an `OffHand` has an attack");
    }
    if let Some(two_handed) = fields.optional("two_handed")
        && item.two_handed
        && (item.slot != Slot::Weapon || item.attack.is_none())
    {
        two_handed.error("only a `Weapon` with an `attack` can be two-handed");
    }
    if let Some(attack) = &mut item.attack {
        attack.keywords.extend(item.two_handed.then_some(TWO_HANDED));
        attack.keywords.extend((item.slot == Slot::OffHand).then_some(OFF_HAND));
    }
}

pub(crate) fn rank(rank: &mut Rank, fields: &StructReader) {
    let skill = fields.required("skill");
    let most = skill.sound_entry::<Skill>().map_or(u32::MAX, |skill| skill.most_ranks);
    rank.rank = fields.required("rank").whole(1..=most);
    if skill.find::<Skill>().is_none() {
        fields.discard();
    }
}

pub(crate) fn set(set: &mut Set, fields: &StructReader) {
    let list = fields.required("items");
    let written = list.items().len() as u32;
    let slots = list.distinct(|item| item.sound_entry::<Equipment>().map(|item| item.slot));
    set.pieces = fields.optional("pieces").map_or(slots.len(), |pieces| pieces.whole(1..=written.max(1)) as usize);
    let wearable = Slot::ALL.iter().filter(|slot| slots.contains(&Some(**slot))).count();
    if written < 2 {
        list.reject("a list of two or more items");
    } else if !slots.contains(&None) && wearable < set.pieces {
        let cause = format!("no Flag can bear {} of these, since they go in only {wearable} of its slots", set.pieces);
        list.error_with_help(cause, "give fewer `pieces`");
    }
}

pub(crate) fn progression(progression: &mut Progression, fields: &StructReader) {
    let origin = fields.optional("two_handed_cooldown").unwrap_or(fields.whole).span();
    let percent = 100.0 / progression.two_handed_cooldown - 100.0;
    progression.two_handed =
        Modifier::of_keyword(Stat::AttackSpeed, percent, ("TwoHanded", "with two-handed weapons"), origin);
}
