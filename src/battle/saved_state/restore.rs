//! Sets a battle as a `SavedBattle` says. That may be a stranger's, so nothing in it is trusted.

use bevy::prelude::*;

use super::{SavedBattle, SavedFlag};
use crate::{
    battle::{
        Battle, BattleView, Flag, FlagBundle, FlagEntities, FlagId, Footprint, Gates, LivePatch, LiveStretch, Outcome,
        Patches, PickupState, Presence, Scaling, ScalingStage, Structure, Target, Walls,
        divisions::Divisions,
        mechanics::{
            patches::MAX_PATCHES, perception::Sighting, pickups::Pickups, reinforcements::PendingRecruits,
            siege::set_breaches, story::set_sky, victory::Goals,
        },
        spawn::FlagSpawn,
        tags::ActiveStatus,
        tick::{Clock, show},
    },
    defs::{MAX_FLAGS, MAX_SOLDIERS, MAX_SOLDIERS_IN_FLAG, StateTag},
    field::StretchId,
};

/// Far enough to be never, and near enough to add to.
const LAST_TICK: u64 = 1 << 50;

impl SavedBattle {
    /// Whether it can be of this battle, whose scenario's Flags come first in it.
    pub fn fits(&self, battle: &Battle) -> bool {
        let is_army = |army| battle.armies().any(|other| other == army);
        let is_flag = |id: FlagId| id.index() < self.flags.len();
        let is_stretch = |id: StretchId| id.index() < battle.field.walls.stretches.len();
        let is_valid_flag = |flag: &SavedFlag| {
            let named =
                [flag.foe, flag.mark.map(|(_, id)| id), flag.summoner.map(|(id, _)| id), flag.combat_stats.struck_by]
                    .into_iter()
                    .flatten();
            let numbers = [
                flag.at[0].into(),
                flag.at[1].into(),
                flag.facing.into(),
                flag.morale,
                flag.combat_stats.landed,
                flag.combat_stats.attacked,
            ];
            let timers = flag.cooldowns.iter().chain(&flag.abilities).chain(&flag.reserves);
            is_army(flag.army)
                && battle.catalog.units.recall(&flag.unit).is_some()
                && named.chain(flag.statuses.iter().map(|status| status.2)).all(is_flag)
                && flag.breach.is_none_or(|(_, gate)| gate.index() < self.gates.len())
                && flag.batters.is_none_or(|(_, id)| is_stretch(id))
                && flag.climb.is_none_or(|(at, progress, tower)| {
                    Vec2::from(at).length() < 1e6 && progress.abs() < 1e6 && tower.is_none_or(is_flag)
                })
                && (1..=2 * MAX_SOLDIERS_IN_FLAG).contains(&flag.full_strength)
                && (0.0..=f64::from(flag.full_strength) + 0.2).contains(&flag.strength)
                && numbers.iter().chain(timers).all(|number| number.abs() < 1e16)
        };
        let is_possible = |fate: &PickupState| match *fate {
            PickupState::Lying { at, taker, .. } => {
                Vec2::from(at).length() < 1e6 && taker.is_none_or(|(id, _)| is_flag(id))
            }
            fate => fate.taken_by().is_none_or(is_flag),
        };
        self.tick < LAST_TICK
            && (battle.scenario().flags().count()..=MAX_FLAGS).contains(&self.flags.len())
            && self.flags.iter().all(is_valid_flag)
            && self.flags.iter().map(|flag| u64::from(flag.living())).sum::<u64>() <= 2 * MAX_SOLDIERS
            && self.gates.len() == battle.battlefield().gates.len()
            && self.walls.iter().all(|(id, strength, falls)| {
                is_stretch(*id)
                    && (0.0..=1.0).contains(strength)
                    && falls.is_none_or(|(tick, by)| tick < LAST_TICK && is_flag(by))
            })
            && self.towers.iter().flatten().copied().all(is_flag)
            && self.pickups.len() == battle.scenario().pickups.len()
            && self.pickups.iter().all(is_possible)
            && self.story.fits(battle)
            && self.patches.len() <= 2 * MAX_PATCHES
            && self.patches.iter().all(|(_, at, radius, by, _)| {
                Vec2::from(*at).length() < 1e6 && (0.0..1e4).contains(radius) && is_flag(*by)
            })
            && self.gates.iter().filter_map(|(_, holder, _)| *holder).all(is_army)
            && self.outcome.is_none_or(|outcome| !matches!(outcome, Outcome::Victory(army) if !is_army(army)))
    }

    /// It must fit, and the world's battle must have no more Flags than it. Orders are left for Commands to give.
    pub fn restore(&self, world: &mut World) {
        set_sky(world, self.story.sky(world.resource()));
        world.insert_resource(self.story.clone());
        self.restore_walls(world);
        let battle = world.resource::<Battle>().clone();
        *world.resource_mut::<Clock>() = Clock { tick: self.tick, outcome: self.outcome, won_by: self.won_by };
        world.resource_mut::<PendingRecruits>().skip_to(self.tick);
        world.resource_mut::<Divisions>().restore(&self.divisions);
        world.resource_mut::<Pickups>().0.clone_from(&self.pickups);
        let saved = self.patches.iter().filter_map(|(terrain, at, radius, by, [begins, ends])| {
            Some(LivePatch {
                terrain: battle.catalog.terrain.recall(terrain)?,
                at: (*at).into(),
                radius: *radius,
                by: *by,
                begins: *begins,
                ends: *ends,
            })
        });
        let (lying, coming): (Vec<_>, _) = saved.partition(|patch| patch.begins <= self.tick);
        let mut patches = world.resource_mut::<Patches>();
        *patches = Patches { changes: patches.changes + u64::from(lying != patches.lying), lying, coming };
        for (goal, &(share, held, ticks)) in world.resource_mut::<Goals>().0.iter_mut().zip(&self.goals) {
            goal.share = share.clamp(0.0, 1.0);
            goal.held = held;
            goal.ticks_held = ticks.min(LAST_TICK);
        }
        let mut gates = world.resource_mut::<Gates>();
        for (gate, &(state, holder, health)) in gates.all.iter_mut().zip(&self.gates) {
            gate.state = state;
            gate.wanted = state;
            gate.holder = holder;
            gate.health = health.max(0.0);
        }
        gates.refresh_nav_grids(&battle);

        let flags = self.flags.iter().zip(0..).map(|(flag, id)| flag.bundle(&battle, &gates, FlagId(id), self.tick));
        let mut flags: Vec<_> = flags.collect();
        for (flag, id) in self.flags.iter().zip(0..) {
            flag.summoner
                .into_iter()
                .for_each(|(by, ability)| flags[by.index()].abilities.summoned.push((ability, FlagId(id))));
        }
        self.restore_climbs(&battle, world.resource(), &mut flags);
        for mut bundle in flags {
            let Some(&entity) = world.resource::<FlagEntities>().0.get(bundle.flag.id.index()) else {
                let entity = world.spawn(bundle).id();
                world.resource_mut::<FlagEntities>().0.push(entity);
                continue;
            };
            let old = world.entity(entity);
            let step = bundle.footprint.centre - old.components::<&Footprint>().centre;
            // Only from one tick to the next is that a pace.
            let is_next = world.resource::<BattleView>().tick + 1 == self.tick;
            bundle.route.velocity =
                if is_next && step.length() > 1e-4 { step / battle.tick as f32 } else { Vec2::ZERO };
            bundle.flag.homeward = old.components::<&Flag>().homeward;
            world.entity_mut(entity).insert(bundle);
        }
        show(world);
    }

    fn restore_walls(&self, world: &mut World) {
        let mut walls = Walls::of(world.resource());
        for &(id, strength, falls) in &self.walls {
            walls.stretches[id.index()] = LiveStretch { strength, falls };
        }
        walls.towers.iter_mut().zip(&self.towers).for_each(|(tower, holder)| tower.holder = *holder);
        world.insert_resource(walls);
        set_breaches(world, self.tick);
    }

    fn restore_climbs(&self, battle: &Battle, gates: &Gates, bundles: &mut [FlagBundle]) {
        let plan = |bundle: &FlagBundle, at: Vec2| {
            let own = (bundle.flag.id, &battle.catalog.units[bundle.flag.unit], &bundle.footprint);
            Scaling::plan(battle, gates.nav_grid_of(&bundle.flag), own, at).ok()
        };
        for (index, flag) in self.flags.iter().enumerate() {
            let Some((at, progress, tower)) = flag.climb else { continue };
            let leader = tower.map_or(index, FlagId::index);
            let way = self.flags[leader].climb.and_then(|(at, ..)| plan(&bundles[leader], at.into()));
            let stage = if tower.is_some() && leader == index { ScalingStage::Docked } else { ScalingStage::Climbing };
            let station = bundles[index].footprint.centre;
            bundles[index].climb.0 = way.map(|way| Scaling { at: at.into(), station, stage, progress, ..way });
        }
    }
}

impl SavedFlag {
    fn bundle(&self, battle: &Battle, gates: &Gates, id: FlagId, now: u64) -> FlagBundle {
        let catalog = &battle.catalog;
        let unit = catalog.units.recall(&self.unit).unwrap_or_default();
        let place = (Vec2::from(self.at).clamp_length_max(1e4), Footprint::direction_of(self.facing));
        let mut spawn = FlagSpawn::plain(
            id,
            self.name.clone(),
            self.army,
            (unit, self.full_strength.saturating_sub(catalog.units[unit].officers.len() as u32)),
            place,
        );
        spawn.stance = self.stance.as_ref().and_then(|id| catalog.stances.recall(id));
        spawn.formation = self.formation.as_ref().and_then(|id| catalog.formations.recall(id));
        spawn.is_summoned = self.summoner.is_some();
        spawn.lifetime.respawns = self.respawns;
        spawn.lifetime.until = self.until;
        let mut bundle = spawn.bundle(battle, gates);

        bundle.presence = self.presence;
        bundle.combat_stats = self.combat_stats;
        bundle.health.pool = bundle.health.pool_of(self.strength.min(self.full_strength.into()));
        bundle.footprint.soldiers = if self.presence == Presence::Present { bundle.health.living() } else { 0 };
        bundle.tags.officers = bundle.health.officers_among(bundle.footprint.soldiers) as usize;
        if now > 0 {
            bundle.reactions = default();
        }
        bundle.footprint.width = self.width.clamp(1, MAX_SOLDIERS_IN_FLAG);
        let bleeds_out = now + battle.rules().wounds.as_ref().map_or(0, |rules| battle.ticks_in(rules.bleeds_out));
        bundle.bleeding.0.resize(self.wounded.min(self.full_strength) as usize, bleeds_out);
        bundle.bleeding.fit(&mut bundle.health);
        bundle.morale.value = self.morale;
        bundle.morale.state = self.morale_state;
        bundle.morale.routs = self.routs.min(1_000_000);
        bundle.stamina.share = self.stamina.clamp(0.0, 1.0);
        bundle.orders.running = self.running;
        bundle.in_hand.0 = self.in_hand;
        bundle.orders.habits.0 = self.habits;
        bundle.orders.wanted_shape = bundle
            .orders
            .wanted_shape
            .widened(Some(self.wanted_width).filter(|width| (1..=MAX_SOLDIERS_IN_FLAG).contains(width)));
        bundle.sighting = Sighting::new(battle.sides, bundle.footprint.centre);
        self.give_tags(battle, now, &mut bundle);
        self.give_arms(&mut bundle);
        bundle
    }

    fn give_tags(&self, battle: &Battle, now: u64, bundle: &mut FlagBundle) {
        for tag in &StateTag::ALL[..StateTag::OF_A_FLAG] {
            bundle.tags.set(*tag, self.keywords.get(tag.name()).copied().unwrap_or(0.0));
        }
        if battle.rules().regeneration.is_some() {
            bundle.rest.depth = StateTag::REST.iter().position(|tag| bundle.tags.is(*tag));
        }
        for (id, stacks, from, ends) in self.statuses.iter().take(battle.catalog.statuses.len()) {
            let Some(status) = battle.catalog.statuses.recall(id) else { continue };
            let known = &battle.catalog.statuses[status];
            let stacks = (*stacks).clamp(1, 1000);
            let ends = (*ends).clamp(now + 1, LAST_TICK + 1);
            let pulses = now as f64 + known.every / battle.tick;
            let began = ends.saturating_sub(battle.ticks_in(known.duration)).min(now);
            bundle.tags.statuses.push(ActiveStatus {
                status,
                from: *from,
                stacks,
                began,
                ends,
                pulses,
                strength: stacks.into(),
            });
            bundle.tags.stunned |= known.stuns;
        }
    }

    fn give_arms(&self, bundle: &mut FlagBundle) {
        for (index, timer) in bundle.cooldowns.0.iter_mut().enumerate() {
            timer.ammo = timer.ammo.map(|all| self.ammo.get(index).copied().flatten().unwrap_or(all));
            timer.remaining = self.cooldowns.get(index).map_or(0.0, |seconds| seconds.max(0.0));
        }
        bundle.supplies.0.iter_mut().zip(&self.supplies).for_each(|(stock, uses)| stock.uses = *uses);
        bundle
            .abilities
            .reserves
            .iter_mut()
            .zip(&self.reserves)
            .for_each(|(left, saved)| *left = saved.clamp(0.0, *left));
        bundle
            .abilities
            .readiness
            .iter_mut()
            .zip(&self.abilities)
            .for_each(|(readiness, cooled)| readiness.cooled = *cooled);
        bundle.targets.engaged = self.foe.is_some();
        bundle.targets.foe = self.foe;
        bundle.targets.met = self.foe.map(|_| 0);
        let aim = self
            .mark
            .map(|(index, id)| (index, Target::Flag(id)))
            .or(self.breach.map(|(index, id)| (index, Target::Structure(Structure::Gate(id)))))
            .or(self.batters.map(|(index, id)| (index, Target::Structure(Structure::Wall(id)))));
        if let Some((index, target)) = aim.filter(|(index, _)| *index < bundle.targets.aims.len()) {
            bundle.targets.aims[index] = Some(target);
        }
    }
}
