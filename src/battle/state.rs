//! Everything that an outcome depends on, as one value.

use bevy::{ecs::query::QueryData, prelude::*};
use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64;

use super::{
    Battle, BattleEvent, BattleView, CommandQueue, Cooldowns, Flag, Footprint, Gates, Health, Orders, Presence, Roster,
    Situation, Tally, Targets,
    combat::{Blows, Charge, Hurt, Provoked},
    lineup::Lineup,
    morale::Nerve,
    movement::{Intent, Route},
    perception::{Ambush, Sighting},
    pickups::Pickups,
    powers::{Powers, Supplies},
    recovery::{Bleeding, Repose, Stamina},
    reinforcements::{Recruits, Service},
    tick::{Clock, show},
    victory::Goals,
};

// A Flag is spawned only as this, so no component can be left out of a snapshot or a hash.
macro_rules! parts {
    ($($field:ident: $part:ty),* $(,)?) => {
        #[derive(Bundle, Clone, Serialize)]
        pub(super) struct Parts {
            pub name: Name,
            pub flag: Flag,
            $(pub $field: $part),*
        }

        impl Parts {
            pub fn of(entity: EntityRef) -> Self {
                let (name, flag) = entity.components::<(&Name, &Flag)>();
                Self { name: name.clone(), flag: *flag, $($field: entity.components::<&$part>().clone()),* }
            }
        }

        /// One Flag's components, lent to a step of the tick.
        pub(super) struct Own<'a> {
            pub name: &'a Name,
            pub flag: &'a mut Flag,
            $(pub $field: &'a mut $part),*
        }

        #[derive(QueryData)]
        #[query_data(mutable)]
        pub(super) struct OwnQuery {
            name: &'static Name,
            flag: &'static mut Flag,
            $($field: &'static mut $part),*
        }

        impl<'a> Own<'a> {
            pub fn of(item: OwnQueryItem<'a, '_>) -> Self {
                Self { name: item.name, flag: item.flag.into_inner(), $($field: item.$field.into_inner()),* }
            }

            #[inline(always)]
            pub fn reborrow(&mut self) -> Own<'_> {
                Own { name: self.name, flag: self.flag, $($field: self.$field),* }
            }

            /// It keeps its name.
            pub fn renew(self, parts: Parts) {
                *self.flag = parts.flag;
                $(*self.$field = parts.$field;)*
            }
        }
    };
}

parts! {
    footprint: Footprint, health: Health, presence: Presence, service: Service, situation: Situation, orders: Orders,
    intent: Intent, route: Route, targets: Targets, sighting: Sighting, ambush: Ambush, cooldowns: Cooldowns,
    charge: Charge, provoked: Provoked, hurt: Hurt, nerve: Nerve, powers: Powers, supplies: Supplies,
    bleeding: Bleeding, repose: Repose, stamina: Stamina, tally: Tally,
}

/// A battle between two ticks.
#[derive(Clone, Serialize)]
pub(crate) struct State {
    #[serde(skip)]
    pub battle: Battle,
    pub(super) clock: Clock,
    pub(super) blows: Blows,
    pub(super) recruits: Recruits,
    pub(super) gates: Gates,
    pub(super) goals: Goals,
    pub(super) pickups: Pickups,
    pub(super) flags: Vec<Parts>,
}

impl State {
    pub fn of(world: &World) -> Self {
        Self {
            battle: world.resource::<Battle>().clone(),
            clock: world.resource::<Clock>().clone(),
            blows: world.resource::<Blows>().clone(),
            recruits: world.resource::<Recruits>().clone(),
            gates: world.resource::<Gates>().clone(),
            goals: world.resource::<Goals>().clone(),
            pickups: world.resource::<Pickups>().clone(),
            flags: world.resource::<Roster>().0.iter().map(|entity| Parts::of(world.entity(*entity))).collect(),
        }
    }

    pub fn tick(&self) -> u64 {
        self.clock.tick
    }

    pub fn flags(&self) -> usize {
        self.flags.len()
    }

    /// Of the state as serde writes it, so a new field counts without asking to.
    pub fn hash(&self) -> u64 {
        xxh3_64(ron::to_string(self).expect("the state is plain data").as_bytes())
    }

    /// In place of whatever battle the world had.
    pub fn restore(self, world: &mut World) {
        self.install(world);
        show(world);
    }

    pub(super) fn install(mut self, world: &mut World) {
        for entity in world.remove_resource::<Roster>().unwrap_or_default().0 {
            world.despawn(entity);
        }
        self.blows.0.reserve(2 * self.flags.len());
        let roster = Roster(self.flags.into_iter().map(|parts| world.spawn(parts).id()).collect());
        world.insert_resource(roster);
        world.insert_resource(self.blows);
        world.insert_resource(self.gates);
        world.insert_resource(self.recruits);
        world.insert_resource(self.goals);
        world.insert_resource(self.pickups);
        world.insert_resource(self.clock);

        world.insert_resource(Lineup::default());

        world.insert_resource(CommandQueue::default());
        world.insert_resource(BattleView::default());
        world.resource_mut::<Messages<BattleEvent>>().clear();
        if let Some(mut time) = world.get_resource_mut::<Time<Fixed>>() {
            time.set_timestep_seconds(self.battle.tick);
        }
        world.insert_resource(self.battle);
    }
}
