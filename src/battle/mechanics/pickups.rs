//! Things that lie on the field, and who takes them. Nothing else in the battle depends on them.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    battle::{ArmyId, Battle, EventKind, FlagId, FlagSnapshot, Footprint, Gates, Presence, StepContext, flag::Sides},
    defs::{Origin, Pickup, StateTag, Takers},
};

/// A router who is in melee after so long has been run down, and is not only leaving the fight that broke him.
const SECONDS_TO_GET_CLEAR: f64 = 5.0;

/// What has become of a pickup. It is stored in recordings.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum PickupState {
    Carried,
    Lying {
        at: [f32; 2],
        /// The tick on which it fell.
        since: u64,
        /// Who is taking it, and since which tick.
        taker: Option<(FlagId, u64)>,
    },
    Taken {
        by: FlagId,
    },
    Decayed,
}

/// In the scenario's order.
#[derive(Resource, Clone, Default, Serialize, Deserialize)]
pub(in crate::battle) struct Pickups(pub Vec<PickupState>);

impl PickupState {
    pub fn name(self) -> &'static str {
        match self {
            Self::Carried => "carried",
            Self::Lying { .. } => "lying",
            Self::Taken { .. } => "taken",
            Self::Decayed => "decayed",
        }
    }

    pub fn place(self) -> Option<Vec2> {
        if let Self::Lying { at, .. } = self { Some(at.into()) } else { None }
    }

    pub fn taken_by(self) -> Option<FlagId> {
        if let Self::Taken { by } = self { Some(by) } else { None }
    }
}

impl Battle {
    pub(crate) fn may_take(&self, army: ArmyId, pickup: &Pickup) -> bool {
        match (pickup.takers, pickup.owner.map(|owner| ArmyId(owner.0))) {
            (Takers::Side, Some(owner)) => self.side_of(owner) == self.side_of(army),
            (Takers::Owner, Some(owner)) => owner == army,
            _ => true,
        }
    }
}

impl Pickups {
    pub fn of(battle: &Battle) -> Self {
        let fates = battle.scenario().pickups.iter().map(|pickup| match pickup.origin {
            Origin::At(at) => PickupState::Lying { at: at.into(), since: 0, taker: None },
            Origin::DroppedBy(_) => PickupState::Carried,
        });
        Self(fates.collect())
    }
}

/// Before a destroyed Flag can respawn elsewhere.
pub(in crate::battle) fn drop_pickups(StepContext { battle, clock, mut flags, pickups, events, .. }: StepContext) {
    for (index, (pickup, fate)) in battle.scenario().pickups.iter().zip(&mut pickups.0).enumerate() {
        let (PickupState::Carried, Origin::DroppedBy(bearer)) = (*fate, pickup.origin) else { continue };
        let own = flags.get(FlagId(bearer as u32));
        let is_run_down = own.morale.has_fled_for(SECONDS_TO_GET_CLEAR) && own.tags.is(StateTag::Engaged);
        let has_lost_most = 2 * own.health.living() < own.health.full_strength;
        let lets_it_fall = pickup.dropped_in_flight && own.tags.is(StateTag::Routing) && (is_run_down || has_lost_most);
        if *own.presence == Presence::Present && (own.health.living() == 0 || lets_it_fall) {
            *fate = PickupState::Lying { at: own.footprint.centre.into(), since: clock.tick, taker: None };
            events.write(EventKind::Dropped { pickup: index }.of(own.flag.id));
        }
    }
}

pub(in crate::battle) fn take_pickups(
    StepContext { battle, clock, flag_index, gates, pickups, events, .. }: StepContext,
) {
    for (index, (pickup, fate)) in battle.scenario().pickups.iter().zip(&mut pickups.0).enumerate() {
        let PickupState::Lying { at, since, taker } = fate else { continue };
        let place = Footprint::point((*at).into());
        let can_reach = |flag: &&FlagSnapshot| {
            flag.stands()
                && flag.footprint.distance_to(place.centre) <= pickup.reach
                && !is_walled_off(battle, gates, flag, place)
        };
        let there = || flag_index.around(place.centre, pickup.reach).filter(can_reach);
        *taker = choose_taker(there, |flag| battle.may_take(flag.army, pickup), place.centre, *taker, clock.tick);
        let has_passed = |since: u64, seconds| clock.tick.saturating_sub(since) >= battle.ticks_in(seconds);
        if let Some((by, _)) = taker.filter(|(_, began)| has_passed(*began, pickup.takes)) {
            *fate = PickupState::Taken { by };
            events.write(EventKind::PickedUp { pickup: index }.of(by));
        } else if pickup.lasts.is_some_and(|seconds| has_passed(*since, seconds)) {
            *fate = PickupState::Decayed;
            events.write(EventKind::Decayed { pickup: index }.of_no_flag());
        }
    }
}

/// What lies in the water or on a rock is taken from the nearest open ground.
fn is_walled_off(battle: &Battle, gates: &Gates, flag: &FlagSnapshot, place: Footprint) -> bool {
    gates.lie_between(battle, &flag.footprint, &Footprint::point(battle.field.open.nearest_open(place.centre)))
}

/// Whoever has begun goes on while he can. Otherwise the nearest begins.
fn choose_taker<'a, I: Iterator<Item = &'a FlagSnapshot>>(
    there: impl Fn() -> I,
    may_take: impl Fn(&FlagSnapshot) -> bool,
    at: Vec2,
    last: Option<(FlagId, u64)>,
    now: u64,
) -> Option<(FlagId, u64)> {
    let distance = |flag: &FlagSnapshot| flag.footprint.distance_to(at);
    if there().map(|flag| flag.side).collect::<Sides>().count() != 1 {
        return None;
    }
    let free = || there().filter(|flag| may_take(flag) && flag.tags.can_strike() && !flag.is(StateTag::Engaged));
    last.filter(|(id, _)| free().any(|flag| flag.id == *id)).or_else(|| {
        let nearest = free().min_by(|a, b| distance(a).total_cmp(&distance(b)).then(a.key.cmp(&b.key)));
        nearest.map(|flag| (flag.id, now))
    })
}
