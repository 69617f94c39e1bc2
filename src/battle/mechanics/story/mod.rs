//! A scenario's triggers: which have fired, and what they have done.

mod conditions;

pub(crate) use conditions::Conditions;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    battle::{
        ArmyId, Battle, EventKind, FlagId, Presence, flag_index::update_flag_index, mechanics::shapes::FlagMut,
        step::StepContext,
    },
    defs::{Directive, DivisionId, FlagSetup, Order, StateTag, StoryAction, TriggerId, Weather},
    files::Id,
};

/// The tick on which a Flag that is held back comes, until a trigger is sure to bring it.
pub(crate) const NEVER: u64 = 1 << 50;

/// It is stored. Plans and the weather follow from the triggers that have fired.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Story {
    /// In the order in which they fired, each with the ticks that had been run by then.
    fired: Vec<(TriggerId, u64)>,
    /// The Flags that are following a trigger's orders.
    ordered: Vec<FlagId>,
}

impl Story {
    pub fn is_empty(&self) -> bool {
        self.fired.is_empty()
    }

    /// A saved one may be a stranger's.
    pub(in crate::battle) fn fits(&self, battle: &Battle) -> bool {
        let triggers = battle.scenario().triggers.len();
        let flags = battle.scenario().flags().count();
        self.fired.len() <= triggers
            && self.fired.iter().all(|(id, tick)| id.index() < triggers && *tick < NEVER)
            && self.ordered.len() <= flags
            && self.ordered.iter().all(|id| id.index() < flags)
    }

    pub fn fired_at(&self, trigger: TriggerId) -> Option<u64> {
        self.fired.iter().find(|(id, _)| *id == trigger).map(|(_, tick)| *tick)
    }

    /// Whether the AI must leave this Flag alone.
    pub fn has_ordered(&self, flag: FlagId) -> bool {
        self.ordered.contains(&flag)
    }

    /// A player's order to its division overrules a trigger's.
    pub(in crate::battle) fn release(&mut self, flag: FlagId) {
        self.ordered.retain(|id| *id != flag);
    }

    /// All that has been done, the latest first.
    fn deeds<'a>(&self, battle: &'a Battle) -> impl Iterator<Item = &'a StoryAction> {
        self.fired.iter().rev().flat_map(|(id, _)| battle.scenario().triggers[id.index()].then.iter().rev())
    }

    /// That of an army or of one of its divisions, and whether it is the division's own.
    pub fn plan_of(&self, battle: &Battle, army: ArmyId, division: Option<DivisionId>) -> (Directive, bool) {
        let given = self.deeds(battle).find_map(|action| match *action {
            StoryAction::Plan { army: whose, division: which, plan }
                if whose.0 == army.0 && (which.is_none() || which == division) =>
            {
                Some((plan, which.is_some()))
            }
            _ => None,
        });
        let army = battle.army(army);
        let written = division.and_then(|id| battle.scenario().divisions[id.index()].written);
        let own = written.and_then(|position| army.divisions[position].plan).map(|plan| (plan, true));
        given.or(own).unwrap_or((army.plan.unwrap_or_default(), false))
    }

    pub(in crate::battle) fn sky(&self, battle: &Battle) -> Option<Id<Weather>> {
        self.deeds(battle).find_map(|action| if let StoryAction::Weather { id } = action { Some(*id) } else { None })
    }

    pub(in crate::battle) fn winners(&self, battle: &Battle) -> impl Iterator<Item = ArmyId> {
        self.deeds(battle)
            .filter_map(|action| if let StoryAction::Win { army } = action { Some(ArmyId(army.0)) } else { None })
    }

    /// Those that it was given while it had yet to arrive.
    pub(in crate::battle) fn orders_for<'a>(&self, battle: &'a Battle, id: FlagId) -> Option<&'a [Order]> {
        self.deeds(battle).find_map(|action| match action {
            StoryAction::Orders { flag, orders } if *flag == id => Some(&orders[..]),
            _ => None,
        })
    }
}

impl Battle {
    /// The tick on which a Flag takes the field, if no trigger brings it sooner.
    pub(in crate::battle) fn arrival_of(&self, setup: &FlagSetup) -> u64 {
        if setup.held_back && setup.arrives == 0.0 { NEVER } else { self.ticks_in(setup.arrives) }
    }
}

/// The last of a tick but for the victory, so that a trigger can answer the blow that would have ended the battle.
pub(in crate::battle) fn fire_triggers(mut context: StepContext) {
    let battle = context.battle;
    if battle.scenario().triggers.is_empty() {
        return;
    }
    let now = context.clock.tick + 1;
    let has_orders = |own: &FlagMut| !own.orders.queue.is_empty() || matches!(*own.presence, Presence::Coming { .. });
    context.story.ordered.retain(|id| has_orders(context.flags.read(*id)));
    // One may wait for another that fires in this same tick.
    loop {
        let conditions = Conditions::new(battle, context.story, context.flag_index.flags.iter(), now);
        let triggers = (0..).map(TriggerId).zip(&battle.scenario().triggers);
        let mut waiting = triggers.filter(|(id, _)| context.story.fired_at(*id).is_none());
        let Some((id, _)) = waiting.find(|(_, trigger)| conditions.holds(&trigger.when)) else { break };
        fire(&mut context, id, now);
    }
    if !context.flag_index.flags.iter().any(|flag| flag.is_awaited()) {
        return;
    }
    let forecast = Conditions::new(battle, context.story, context.flag_index.flags.iter(), now).forecast();
    if schedule_arrivals(&mut context, &forecast) {
        update_flag_index(context);
    }
}

fn fire(context: &mut StepContext, id: TriggerId, now: u64) {
    let battle = context.battle;
    context.story.fired.push((id, now));
    context.events.write(EventKind::Triggered(id).of_no_flag());
    for (index, action) in battle.scenario().triggers[id.index()].then.iter().enumerate() {
        match action {
            StoryAction::Say { .. } => drop(context.events.write(EventKind::Said(id, index).of_no_flag())),
            StoryAction::Orders { flag, orders } => {
                give_orders(battle, context.flags.get(*flag), orders);
                if !context.story.has_ordered(*flag) {
                    context.story.ordered.push(*flag);
                }
            }
            &StoryAction::Weather { id: sky } => {
                context.events.write(EventKind::Weather(sky).of_no_flag());
                context.commands.queue(move |world: &mut World| set_sky(world, Some(sky)));
            }
            StoryAction::Arrive { .. } | StoryAction::Plan { .. } | StoryAction::Win { .. } => {}
        }
    }
}

pub(in crate::battle) fn set_sky(world: &mut World, sky: Option<Id<Weather>>) {
    // A changed `Battle` means another battle to those who watch for it.
    world.resource_mut::<Battle>().bypass_change_detection().set_sky(sky);
}

pub(in crate::battle) fn give_orders(battle: &Battle, own: FlagMut, orders: &[Order]) {
    if own.tags.is(StateTag::Routing) {
        return;
    }
    // Since the scenario was read, a reload may have taken an ability away.
    let abilities = battle.catalog.units[own.flag.unit].abilities.len();
    own.orders.clear();
    own.orders.queue.extend(orders.iter().filter(|order| order.ability().is_none_or(|ability| ability < abilities)));
    own.orders.breaking_off = own.targets.engaged;
    own.orders.stays_out = own.orders.is_marching() && own.targets.engaged;
    own.route.abandon();
}

/// Gives each awaited Flag the tick on which it comes if nothing else changes. Its side then lasts until it does, as for
/// one that `arrives`, and the screen can count down to it. Returns whether any has changed.
fn schedule_arrivals(context: &mut StepContext, forecast: &[Option<u64>]) -> bool {
    let battle = context.battle;
    let mut calls = Vec::new();
    for (trigger, due) in battle.scenario().triggers.iter().zip(forecast) {
        for action in &trigger.then {
            if let (StoryAction::Arrive { troops }, Some(due)) = (action, due) {
                calls.push((*troops, due + 1));
            }
        }
    }
    let mut has_changed = false;
    for ((_, setup), flag) in battle.scenario().flags().zip(&context.flag_index.flags) {
        if setup.comes_later() && flag.is_awaited() && context.flags.read(flag.id).lifetime.is_first_life(setup) {
            let called = calls.iter().filter(|(troops, _)| troops.includes(flag.id, setup)).map(|(_, tick)| *tick);
            let presence = Presence::Coming { tick: called.fold(battle.arrival_of(setup), u64::min) };
            has_changed |= flag.presence != presence;
            *context.flags.get(flag.id).presence = presence;
        }
    }
    has_changed
}

impl Battle {
    /// The words of a [`EventKind::Said`]. Returns `None` if a reload or a stranger's file has it say nothing.
    pub(crate) fn said(&self, trigger: TriggerId, action: usize) -> Option<&str> {
        match self.scenario().triggers.get(trigger.index())?.then.get(action)? {
            StoryAction::Say { text } => Some(text),
            _ => None,
        }
    }
}
