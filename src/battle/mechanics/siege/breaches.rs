//! A stretch of wall cracks, totters and falls, and the battle goes on on a field with a breach there.

use std::sync::{Arc, OnceLock};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::towers::LiveTower;
use crate::{
    battle::{
        AttackId, Battle, EventKind, FlagId, FlagMut, FlagQuery, FlagSnapshot, Gates, Manner, StepContext, Structure,
        Target,
        mechanics::combat::{Landed, PendingHit},
    },
    defs::StateTag,
    field::{Field, NavGrid, StretchId},
};

/// From the last blow until it is down. Another thread bakes the next field meanwhile, so that no tick has to.
const SECONDS_TO_FALL: f64 = 1.5;
/// The baking starts sooner, once a stretch is down to this share of its health, for a battle that runs fast.
const ABOUT_TO_FALL: f64 = 0.25;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct LiveStretch {
    /// The share of its health that is left.
    pub strength: f64,
    /// The tick in which it falls, and who struck the last blow.
    pub falls: Option<(u64, FlagId)>,
}

/// It is held only so that the field's caches keep it.
type Prepared = Arc<OnceLock<(Arc<Field>, Vec<Arc<NavGrid>>)>>;

#[derive(Resource, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Walls {
    pub stretches: Vec<LiveStretch>,
    pub towers: Vec<LiveTower>,
    #[serde(skip)]
    prepared: Vec<Prepared>,
    /// The stretch that is expected to fall next, and the field after it.
    #[serde(skip)]
    expected: Option<(StretchId, Prepared)>,
    /// One has fallen in this tick, and the battle has yet to be given its new field.
    #[serde(skip)]
    pub(in crate::battle) has_new_breach: bool,
}

impl Walls {
    pub(in crate::battle) fn of(battle: &Battle) -> Self {
        Self {
            stretches: vec![LiveStretch { strength: 1.0, falls: None }; battle.field.walls.stretches.len()],
            towers: vec![default(); battle.battlefield().towers.len()],
            ..default()
        }
    }

    pub(in crate::battle) fn copy_from(&mut self, other: &Self) {
        self.stretches.clone_from(&other.stretches);
        self.towers.clone_from(&other.towers);
    }

    /// Walls that a designer has built anew are whole.
    pub(in crate::battle) fn reload(&mut self, old: &Battle, new: &Battle) {
        let fresh = Self::of(new);
        if !new.has_the_walls_of(old) {
            self.stretches = fresh.stretches;
            self.expected = None;
        }
        self.towers.resize(fresh.towers.len(), default());
    }

    /// Those that are down before this tick.
    pub(in crate::battle) fn fallen_before(&self, tick: u64) -> Vec<StretchId> {
        let all = self.stretches.iter().zip(0..);
        all.filter(|(stretch, _)| stretch.falls.is_some_and(|(falls, _)| falls < tick))
            .map(|(_, id)| StretchId(id))
            .collect()
    }

    pub(in crate::battle) fn strike(&mut self, battle: &Battle, id: StretchId, damage: f64, (tick, by): (u64, FlagId)) {
        let health = Structure::Wall(id).body(battle).health;
        let stretch = &mut self.stretches[id.index()];
        if stretch.falls.is_none() && health > 0.0 {
            stretch.strength = (stretch.strength - damage / health).clamp(0.0, 1.0);
            stretch.falls = (stretch.strength < 1e-9).then(|| (tick + battle.ticks_in(SECONDS_TO_FALL), by));
        }
    }

    fn expect_a_breach(&mut self, battle: &Battle, gates: &Gates) {
        let is_weak = |stretch: &LiveStretch| stretch.falls.is_none() && stretch.strength < ABOUT_TO_FALL;
        let weak = self.stretches.iter().zip(0..).filter(|(stretch, _)| is_weak(stretch));
        let Some((weakest, id)) = weak.min_by(|a, b| a.0.strength.total_cmp(&b.0.strength)) else { return };
        // Two that are battered alike would otherwise take turns at being baked.
        let still_is = |(id, _): &(StretchId, _)| self.stretches[id.index()].strength <= 2.0 * weakest.strength;
        if !self.expected.as_ref().is_some_and(still_is) {
            let mut breaches = self.fallen_before(u64::MAX);
            breaches.insert(breaches.partition_point(|other| other.0 < id), StretchId(id));
            self.expected = Some((StretchId(id), Self::prepare(battle, gates, breaches)));
        }
    }

    fn prepare(battle: &Battle, gates: &Gates, breaches: Vec<StretchId>) -> Prepared {
        let prepared = Prepared::default();
        let (battle, in_use, held) = (battle.clone(), gates.nav_grids_in_use(), prepared.clone());
        // Not in a pool, whose threads may all be fighting battles that wait for this.
        std::thread::spawn(move || {
            let field = battle.field_with(&breaches);
            let nav_grids: Vec<_> = in_use.into_iter().map(|(shut, mobility)| field.nav_grid(shut, mobility)).collect();
            nav_grids.iter().for_each(|nav_grid| nav_grid.prepare());
            held.get_or_init(|| (field, nav_grids));
        });
        prepared
    }
}

pub(in crate::battle) fn fell_walls(
    StepContext { battle, clock, flag_index, gates, walls, pending_hits, mut flags, events, commands, .. }: StepContext,
) {
    walls.expect_a_breach(battle, gates);
    for stretch in &battle.field.walls.stretches {
        let Some((falls, by)) = walls.stretches[stretch.id.index()].falls else { continue };
        if falls + 1 == clock.tick + battle.ticks_in(SECONDS_TO_FALL) && falls > clock.tick {
            let prepared = Walls::prepare(battle, gates, walls.fallen_before(falls + 1));
            walls.prepared.push(prepared);
        }
        if falls != clock.tick {
            continue;
        }
        let is_on_a_wall = |flag: &&FlagSnapshot| !flag.is(StateTag::Airborne) && flag.rise > 0.0;
        for own in flag_index.around(stretch.block.centre, stretch.block.size.length()).filter(is_on_a_wall) {
            let places = || own.places(gates.nav_grid_of(own));
            let is_on_it = |place: &Vec2| stretch.block.distance(*place) == 0.0;
            let soldiers = places().filter(is_on_it).count() as u32;
            if soldiers == 0 {
                continue;
            }
            let damage =
                own.health.pool - own.health.pool_of((own.footprint.soldiers - soldiers).into()).min(own.health.pool);
            pending_hits.0.push(PendingHit {
                lands: clock.tick,
                from: by,
                to: Target::Flag(own.id),
                attack: AttackId::of_collapse(stretch.id),
                soldiers,
                landed: Landed { hits: soldiers, criticals: 0, damage, mortal: damage },
                how: Manner::PLAIN,
                status: None,
                is_reaction: true,
            });
            // The rest stay up, on the side that has more of them.
            let spared: Vec<_> = places().filter(|place| stretch.block.distance(*place) > 2.0).collect();
            let middle = spared.iter().sum::<Vec2>() / spared.len().max(1) as f32;
            let nearest = spared.into_iter().min_by(|a, b| a.distance(middle).total_cmp(&b.distance(middle)));
            if let Some(place) = nearest.filter(|_| own.climb.scaling().is_none()) {
                let FlagMut { footprint, route, .. } = flags.get(own.id);
                footprint.centre = gates.nav_grid_of(own).nearest_open(place);
                route.abandon();
            }
        }
        events.write(EventKind::Breach { at: stretch.block.centre }.of_no_flag());
        if !std::mem::replace(&mut walls.has_new_breach, true) {
            let tick = clock.tick + 1;
            commands.queue(move |world: &mut World| set_breaches(world, tick));
        }
    }
}

/// Gives the battle the field on which those stretches are down that fall before this tick.
pub(in crate::battle) fn set_breaches(world: &mut World, tick: u64) {
    let mut walls = world.resource_mut::<Walls>();
    walls.has_new_breach = false;
    let breaches = walls.fallen_before(tick);
    let old = world.resource::<Battle>().field.clone();
    if old.breaches == breaches {
        return;
    }
    // A changed `Battle` means another battle to those who watch for it.
    world.resource_mut::<Battle>().bypass_change_detection().set_breaches(&breaches);
    let battle = world.resource::<Battle>().clone();
    let opened: Vec<_> =
        breaches.iter().filter(|id| !old.has_fallen(**id)).map(|id| battle.field.walls[*id].block).collect();
    world.resource_scope(|world, mut gates: Mut<Gates>| {
        let before = gates.clone();
        gates.move_to_new_field(&battle);
        for item in world.query::<FlagQuery>().iter_mut(world) {
            let FlagMut { flag, footprint, route, targets, .. } = FlagMut::of(item);
            let from = footprint.centre;
            footprint.centre = gates.nav_grid_of(flag).nearest_open(from);
            let was_cut_off = route.goal.is_some_and(|goal| !before.nav_grid_of(flag).connects(from, goal));
            let is_near_its_way = |at: Vec2| {
                route.ahead.back().is_some_and(|end| at.distance(from) + at.distance(*end) < route.length(from) + 20.0)
            };
            if footprint.centre != from || was_cut_off || opened.iter().any(|block| is_near_its_way(block.centre)) {
                route.forget();
                targets.way.clear();
            }
        }
    });
    let mut walls = world.resource_mut::<Walls>();
    if walls.fallen_before(u64::MAX) == breaches {
        walls.prepared.clear();
        walls.expected = None;
    }
}
