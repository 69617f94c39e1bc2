//! A scenario's goals, plans and triggers, which may name any of its armies, divisions and Flags.

use super::{
    orders::read_orders,
    scenarios::{ScenarioScope, report_namesakes},
};
use crate::{
    defs::{Army, ArmyRef, Directive, DivisionId, FlagId, Goal, StoryAction, StoryTrigger, TriggerId, Troops},
    files::{StructReader, ValueReader, normalise},
};

const LONGEST_SPEECH: usize = 500;
const MAX_TRIGGERS: usize = 256;

pub(super) fn read_goals_and_plans(army: &mut Army, written: ValueReader) {
    let read_goal = |value: ValueReader| {
        let errors = value.errors();
        let goal = value.try_read();
        match goal {
            _ if value.errors() > errors => {}
            Some(Goal::Slay { flag }) => check_side(value, flag, army.side, false),
            Some(Goal::Escort { flag, .. }) => check_side(value, flag, army.side, true),
            _ => {}
        }
        goal
    };
    army.goals = written.field("goals").into_iter().flat_map(|list| list.list(read_goal)).flatten().collect();
    let side = army.side;
    let read_plan = |owner: ValueReader| {
        let value = owner.field("plan")?;
        let errors = value.errors();
        value.try_read().filter(|_| value.errors() == errors).inspect(|plan| check_plan(*plan, value, side))
    };
    army.plan = read_plan(written);
    let divisions = written.field("divisions").map_or(Vec::new(), ValueReader::items);
    for (division, written) in army.divisions.iter_mut().zip(divisions) {
        division.plan = read_plan(written);
    }
}

fn check_plan(plan: Directive, value: ValueReader, side: usize) {
    if let Directive::Guard { flag } = plan {
        check_side(value, flag, side, true);
    }
}

fn check_side(value: ValueReader, flag: FlagId, side: usize, is_friend: bool) {
    let Some(flag) = ScenarioScope::of(value).flags.get(flag.index()) else { return };
    if (flag.side == side) != is_friend {
        value.error(format!("`{}` is {}", flag.id, if is_friend { "an enemy" } else { "on this army's own side" }));
    }
}

/// They are needed before the triggers are read, since one may wait for a later one.
pub(super) fn trigger_ids(list: ValueReader) -> Vec<String> {
    let id = |(trigger, number): (ValueReader, u32)| {
        trigger.field("id").map_or(number.to_string(), |id| id.quietly().label())
    };
    list.items().into_iter().take(MAX_TRIGGERS).zip(1..).map(id).collect()
}

pub(super) fn read_triggers(list: ValueReader) -> Vec<StoryTrigger> {
    let mut triggers: Vec<StoryTrigger> = list.read();
    let ids = &ScenarioScope::of(list).trigger_ids;
    let written = list.items();
    for (index, (trigger, id)) in triggers.iter_mut().zip(ids).enumerate() {
        trigger.id.clone_from(id);
        if let Some(first) = ids[..index].iter().position(|other| normalise(other) == normalise(id)) {
            report_namesakes("triggers", id, "id", [written[first], written[index]]);
        }
    }
    triggers
}

pub(crate) fn story_action(action: &mut StoryAction, fields: &StructReader) {
    let scope = ScenarioScope::of(fields.whole);
    match action {
        // What they name may be a stand-in.
        _ if fields.has_errors() => {}
        StoryAction::Orders { flag, orders } if fields.has("flag") => {
            scope.ordered.set(flag.index());
            *orders = read_orders(fields.required("orders"));
        }
        StoryAction::Plan { army, division, plan } if fields.has("army") => {
            let army = usize::from(army.0);
            check_plan(*plan, fields.required("plan"), scope.sides[army]);
            if let Some(division) = division.map(|id| &scope.divisions[id.index()])
                && division.army != army
            {
                let owner = &scope.army_names[division.army];
                fields.required("division").error(format!("`{}` is a division of {owner}", division.id));
            }
        }
        _ => {}
    }
}

#[expect(clippy::ptr_arg, reason = "a check is matched to its field by its argument")]
pub(crate) fn speech(text: &String, value: ValueReader) {
    if text.trim().is_empty() || text.chars().count() > LONGEST_SPEECH {
        value.reject(&format!("1 to {LONGEST_SPEECH} letters long"));
    }
}

pub(crate) fn army_named(value: ValueReader) -> Option<ArmyRef> {
    let names = ScenarioScope::of(value).army_names.iter().map(String::as_str);
    value.one_of("army", names).map(|index| ArmyRef(index as u8))
}

pub(crate) fn trigger_named(value: ValueReader) -> Option<TriggerId> {
    let ids = ScenarioScope::of(value).trigger_ids.iter().map(String::as_str);
    value.one_of("trigger", ids).map(|index| TriggerId(index as u16))
}

/// Those that files write, which alone have ids of their own.
fn written_divisions(scope: &ScenarioScope) -> impl Iterator<Item = (DivisionId, &str)> + Clone {
    let listed = scope.divisions.iter().zip(0..).filter(|(division, _)| division.written.is_some());
    listed.map(|(division, index)| (DivisionId(index), division.id.as_str()))
}

pub(crate) fn division_named(value: ValueReader) -> Option<DivisionId> {
    let mut divisions = written_divisions(ScenarioScope::of(value));
    let position = value.one_of("division", divisions.clone().map(|(_, id)| id))?;
    divisions.nth(position).map(|(id, _)| id)
}

pub(crate) fn troops_named(value: ValueReader) -> Option<Troops> {
    let scope = ScenarioScope::of(value);
    let divisions = written_divisions(scope).map(|(id, name)| (Troops::Division(id), name));
    let flags = scope.flags.iter().zip(0..).map(|(flag, id)| (Troops::Flag(FlagId(id)), flag.id.as_str()));
    let wanted = normalise(&value.quietly().label());
    if scope.flag_indices.contains_key(&wanted) && divisions.clone().any(|(_, id)| normalise(id) == wanted) {
        value.error_with_help(format!("both a Flag and a division are called `{wanted}`"), "rename one of them");
    }
    let mut all = divisions.chain(flags);
    let position = value.one_of("Flag or division", all.clone().map(|(_, id)| id))?;
    all.nth(position).map(|(troops, _)| troops)
}
