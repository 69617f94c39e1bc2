//! Units and their kit, stances, formations, modifiers and models.

use super::own_keyword;
use crate::{
    defs::{
        Ability, Expectation, Formation, Keyword, Kit, Layout, MAX_ATTRIBUTE, MOTIONS, Model, Modifier, Namespace,
        Perk, Progression, Reaction, Reserve, Skill, Stance, Unit, word_reaction,
    },
    files::{Diagnostic, StructReader, ValueReader},
};

pub(crate) fn unit(unit: &mut Unit, fields: &StructReader) {
    if !fields.has("width") {
        unit.width = f64::from(2 * unit.soldiers).sqrt().ceil() as u32;
    }
    [unit.flies_origin, unit.gangway_origin, unit.officers_origin, unit.perks_origin] =
        ["flies", "gangway", "officers", "perks"].map(|name| fields.optional(name).unwrap_or(fields.whole).span());
    let mut kit = std::mem::take(&mut unit.kit);
    kit.fit_to(unit);
    kit.levels = kit.levels.map(|level| if *level == 0 { kit.level } else { *level });
    read_training(&mut kit, fields);
    read_items(&mut kit, fields);
    check_perks(&kit, fields);
    unit.outfit(kit, fields.whole.catalog());

    for ability in fields.optional("abilities").map(|list| list.distinct(|ability| ability)).unwrap_or_default() {
        check_affordable(unit, ability);
    }
    if let Some(formation) = fields.optional("formation") {
        // A warband's Flag may have put down the shield that its formation needs, and that is no designer's fault.
        if fields.whole.span().is_generated() && unsuited(unit, formation).is_some() {
            unit.formation = None;
        } else {
            check_formation(unit, formation);
        }
    }
}

fn check_affordable(unit: &Unit, value: ValueReader) {
    if let Some(ability) = value.sound_entry::<Ability>().filter(|ability| ability.cost > 0.0)
        && !value.is_orphan
        && unit.reserve_for(ability).is_none_or(|index| unit.resources[index].most < ability.cost)
    {
        let Ability { name, cost, resource_name: resource, .. } = ability;
        let cause = format!("{name} costs {cost} {resource}, which this unit can never have");
        let help = format!("give it `resources: [Resource(name: \"{resource}\", most: {cost}, regain: 1)]`");
        value.error_with_help(cause, help);
    }
}

/// The formation that `value` names, if the unit cannot form it.
fn unsuited<'a>(unit: &Unit, value: ValueReader<'a>) -> Option<&'a Formation> {
    value.sound_entry::<Formation>().filter(|formation| !formation.suits(unit))
}

pub(super) fn check_formation(unit: &Unit, value: ValueReader) {
    if let Some(formation) = unsuited(unit, value)
        && !value.is_orphan
    {
        let cause = format!("{} cannot form {}", unit.name, formation.name);
        value.error_with_help(cause, "the unit lacks what that formation is `only_for`");
    }
}

fn read_training(kit: &mut Kit, fields: &StructReader) {
    let progression = kit.progression.and_then(|id| fields.whole.catalog().progressions.sound(id));
    if let Some(progression) = progression {
        let find =
            |name: ValueReader| name.one_of("attribute", progression.attributes.iter().map(|known| &*known.name));
        kit.attributes = vec![progression.average; progression.attributes.len()];
        for (name, value) in fields.optional("attributes").map(ValueReader::entries).unwrap_or_default() {
            let value = value.whole(0..=MAX_ATTRIBUTE);
            if let Some(index) = find(name) {
                kit.attributes[index] = value;
            }
        }
        kit.prime = fields.optional("prime").and_then(find);
    }
    for (name, rank) in fields.optional("skills").map(ValueReader::entries).unwrap_or_default() {
        learn(kit, name, rank, progression);
    }
}

fn learn(kit: &mut Kit, name: ValueReader, rank: ValueReader, progression: Option<&Progression>) {
    let Some((id, skill)) = name.find().zip(name.sound_entry::<Skill>()) else { return };
    let wanted = rank.whole(0..=skill.most_ranks);
    kit.skills.push((id, wanted));
    if name.is_orphan {
        return;
    }
    if let Some(most) = progression.map(|progression| progression.most_ranks(kit.level)).filter(|most| wanted > *most) {
        rank.error(format!("at level {}, a skill's rank is at most {most}", kit.level));
    }
    if let Some(limit) = &skill.only_for
        && !kit.can_learn(skill)
    {
        name.error(format!("{} is only for {}", skill.name, limit.words));
    }
}

fn check_perks(kit: &Kit, fields: &StructReader) {
    for value in fields.optional("perks").map(|list| list.quietly().items()).unwrap_or_default() {
        if let Some(perk) = value.sound_entry::<Perk>().filter(|perk| !kit.can_have(perk) && !value.is_orphan)
            && let Some(limit) = &perk.only_for
        {
            fields.whole.add(Diagnostic::new(&value.span(), format!("{} is only for {}", perk.name, limit.words)));
        }
    }
}

fn read_items(kit: &mut Kit, fields: &StructReader) {
    let catalog = fields.whole.catalog();
    let found = fields.optional("items").map(|list| list.distinct(|value| Some((value, value.find()?))));
    let mut items: Vec<_> = found.into_iter().flatten().flatten().collect();
    // The weapon decides whether the other hand is free.
    items.sort_by_key(|(_, id)| catalog.items.sound(*id).map(|item| item.slot));
    for (value, id) in items {
        match catalog.items.sound(id).and_then(|item| kit.refusal(item, catalog)) {
            Some(cause) if !value.is_orphan => value.error(cause),
            _ => kit.items.push(id),
        }
    }
}

pub(crate) fn reaction(reaction: &mut Reaction, fields: &StructReader) {
    reaction.origin = fields.whole.span();
    reaction.words = word_reaction(reaction.on, fields);
}

pub(crate) fn resource(reserve: &mut Reserve, _: &StructReader) {
    reserve.keyword = Keyword::new(&reserve.name);
}

pub(crate) fn expectation(expectation: &mut Expectation, fields: &StructReader) {
    expectation.wins = fields.name == "Beats";
    expectation.origin = fields.whole.span();
}

pub(crate) fn stance(stance: &mut Stance, fields: &StructReader) {
    stance.keywords.push(own_keyword(fields, Namespace::Flags));
}

pub(crate) fn formation(formation: &mut Formation, fields: &StructReader) {
    formation.keywords.push(own_keyword(fields, Namespace::Flags));
    if let Some(width) = fields.optional("width")
        && formation.layout != Layout::Block
    {
        width.error(format!("a `{:?}` takes its width from its soldiers", formation.layout));
    }
}

pub(crate) fn modifier(modifier: &mut Modifier, fields: &StructReader) {
    modifier.origin = fields.whole.span();
    modifier.describe(fields);
    if !fields.has("percent") && !fields.has("add") && fields.is_understood() {
        let help = "give it a `percent` or an `add`";
        fields.whole.report(|span| Diagnostic::warning(span, "this modifier does nothing").help(help));
    }
}

pub(crate) fn model(model: &mut Model, fields: &StructReader) {
    model.strides = [model.stride, model.run_stride];
    if let Some(value) = fields.optional("clips") {
        let clips = StructReader::open(value, "Clips", Vec::new(), &MOTIONS);
        model.clips = MOTIONS.map(|motion| clips.optional(motion).map(ValueReader::read));
        clips.close();
    }
}
