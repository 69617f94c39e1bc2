//! Going over a wall, by ladders or through a siege tower.
//!
//! The Flag stays at the foot of the wall while its soldiers go up, and is on the walkway once the last of them is.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    battle::{
        Battle, EventKind, FlagBundle, FlagComponent, FlagId, FlagMut, FlagSnapshot, Footprint, Intent, Notice, Order,
        Reload, StepContext, Tone,
    },
    defs::{MAX_SOLDIERS_IN_FLAG, March, Stat, StateTag, Terrain, Unit},
    field::{Mobility, NavGrid, WalkwaySpot},
    files::Id,
};

/// Metres between one climber and the next.
const INTERVAL: f32 = 2.5;
/// Raising the ladders takes as long as climbing so many of those intervals.
const RAISING: f32 = 1.5;
/// They come down this many times as fast as they go up.
const HASTE: f32 = 3.0;
/// A Flag has a ladder for so many soldiers, up to so many, and sets them so many metres apart.
const SOLDIERS_TO_A_LADDER: u32 = 12;
const MOST_LADDERS: u32 = 8;
const LADDER_PITCH: f32 = 2.2;
const GANGWAY_PITCH: f32 = 0.8;
/// A ladder's foot stands out from the wall by this share of its height.
const LEAN: f32 = 0.3;
/// It uses a friendly siege tower that is within this many metres of where it is sent.
const TOWER_REACH: f32 = 10.0;
/// Within this many metres of its station, it waits for a friend who is climbing there.
const QUEUE: f32 = 25.0;
const SECONDS_BETWEEN_LOOKS: f64 = 0.5;

const CLIMBING: Notice = Notice { name: "climbing", words: Some(("Climbing", Tone::Notable)) };
const CLIMBED: Notice = Notice { name: "climbed", words: Some(("On the wall", Tone::Good)) };
const DOCKED: Notice = Notice { name: "docked", words: Some(("At the wall", Tone::Good)) };

#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Climb(pub Option<Scaling>);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum ScalingStage {
    Approaching,
    /// For a friend to finish, or for its siege tower to come.
    Waiting,
    Climbing,
    /// It is a siege tower, and stands against the wall.
    Docked,
}

/// Where and how a Flag goes up.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Scaling {
    /// The place that its order gave.
    pub at: Vec2,
    /// On the middle line of the wall.
    pub head: Vec2,
    /// A unit vector from there toward the Flag.
    pub outward: Vec2,
    /// Metres from `head` to the face of the wall, to where the way up is level with its top, and to the foot of that.
    pub face: f32,
    pub top: f32,
    pub foot: f32,
    pub height: f32,
    /// How many go up side by side.
    pub lanes: u32,
    /// The siege tower that it uses, or is.
    pub tower: Option<FlagId>,
    /// Where the Flag stands meanwhile.
    pub station: Vec2,
    pub stage: ScalingStage,
    /// How many intervals the first soldiers have climbed. It is below zero while the ladders are raised.
    pub progress: f32,
}

impl FlagComponent for Climb {
    fn reload(FlagMut { climb, .. }: &mut FlagMut, reload: &Reload) {
        if reload.has_new_field() {
            climb.0 = None;
        }
    }

    fn fits(FlagBundle { climb, .. }: &FlagBundle, _: &Battle, _: u64) -> bool {
        climb.0.is_none_or(|Scaling { face, top, foot, lanes, outward, .. }| {
            [0.0, face, top, foot, 1e6].is_sorted()
                && (1..=MAX_SOLDIERS_IN_FLAG).contains(&lanes)
                && outward.is_normalized()
        })
    }
}

impl Climb {
    /// Returns `None` unless its soldiers are on their way up or down.
    #[inline]
    pub fn scaling(&self) -> Option<&Scaling> {
        self.0.as_ref().filter(|scaling| scaling.stage == ScalingStage::Climbing)
    }

    #[inline]
    pub fn is_at_the_top(&self) -> bool {
        self.scaling().is_some_and(|scaling| scaling.progress >= scaling.intervals())
    }

    pub fn is(&self, stage: ScalingStage) -> bool {
        self.0.is_some_and(|scaling| scaling.stage == stage)
    }

    /// The ground that it counts as being on.
    pub(in crate::battle) fn terrain(&self, battle: &Battle) -> Option<Id<Terrain>> {
        let scaling = self.scaling()?;
        battle.battlefield().wall_terrains.map(|ids| if scaling.tower.is_some() { ids.stairs } else { ids.ladders })
    }
}

impl Scaling {
    /// How many lie between the ground and the top.
    pub fn intervals(&self) -> f32 {
        (self.height / INTERVAL).max(1.0)
    }

    /// The progress at which so many are all up.
    fn end(&self, soldiers: u32) -> f32 {
        soldiers as f32 / self.lanes as f32 + self.intervals()
    }

    /// From 0 at the foot to 1 at the top, for the soldier who is so many from the first.
    pub fn share_climbed(&self, soldier: usize) -> f32 {
        (self.progress - soldier as f32 / self.lanes as f32) / self.intervals()
    }

    pub fn soldiers_up(&self) -> u32 {
        ((self.progress - self.intervals()) * self.lanes as f32).ceil().max(0.0) as u32
    }

    /// From 0 to 1.
    #[cfg(feature = "client")]
    pub fn share_raised(&self) -> f32 {
        (1.0 + self.progress / RAISING).clamp(0.0, 1.0)
    }

    /// The mean of so many soldiers' heights above the ground.
    pub fn rise(&self, soldiers: u32) -> f32 {
        self.height
            * ((self.progress - self.intervals() / 2.0) * self.lanes as f32 / soldiers.max(1) as f32).clamp(0.0, 1.0)
    }

    pub fn pitch(&self) -> f32 {
        if self.tower.is_some() { GANGWAY_PITCH } else { LADDER_PITCH }
    }

    /// Metres along the wall from `head` to a lane.
    pub fn lane(&self, lane: u32) -> f32 {
        (lane as f32 - (self.lanes - 1) as f32 / 2.0) * self.pitch()
    }

    /// The place that is so many metres out from `head`, and so many along the wall.
    pub fn point(&self, out: f32, along: f32) -> Vec2 {
        self.head + self.outward.rotate(Vec2::new(out, along))
    }

    /// Those who have got up, as an enemy on the walkway meets them.
    pub fn front(&self) -> Footprint {
        let centre = self.point(0.4, 0.0);
        Footprint {
            centre,
            facing: -self.outward,
            width: self.lanes,
            soldiers: self.lanes,
            spacing: self.pitch().min(1.2),
            ..default()
        }
    }

    /// The Flag as it will stand once it is up.
    pub fn on_the_wall(&self, own: Footprint, nav_grid: &NavGrid) -> Footprint {
        let there = Footprint { centre: self.head, ..own };
        nav_grid.walkway_at(self.head).map_or(there, |spot| there.on_walkway(spot, -self.outward))
    }

    fn breadth(&self) -> f32 {
        self.lanes as f32 * self.pitch()
    }

    /// Through this siege tower's way up.
    pub(in crate::battle) fn behind(self, at: Vec2, own: &Footprint) -> Self {
        let station = self.point(self.foot + 1.5 + own.half_size().x, 0.0);
        Self { at, station, stage: ScalingStage::Approaching, progress: 0.0, ..self }
    }

    /// By ladders of its own, or as a siege tower. The error is why it cannot.
    pub(crate) fn plan(
        battle: &Battle,
        nav_grid: &NavGrid,
        (id, unit, own): (FlagId, &Unit, &Footprint),
        at: Vec2,
    ) -> Result<Self, &'static str> {
        let top = &battle.field.open;
        let stretch = battle.field.walls.stretch_at(at).ok_or("there is no wall there to climb")?;
        let length = stretch.block.size.x;
        let middle = stretch.block.centre;
        let aside = (at - middle).dot(stretch.block.along).clamp(-length / 2.0, length / 2.0);
        let places = [middle + stretch.block.along * aside, middle];
        let spot = places.into_iter().find_map(|place| top.walkway_at(place)).ok_or("there is no walkway there")?;
        match unit.gangway {
            Some(gangway) if gangway.height < spot.walkway.height => return Err("the wall is too high for it"),
            None if !nav_grid.mobility.climbs() || nav_grid.mobility == Mobility::FLYING => {
                return Err("it cannot climb");
            }
            _ => {}
        }

        let plan = |spot: WalkwaySpot, outward: Vec2, lanes: u32| {
            let face = spot.walkway.thickness / 2.0;
            let height = spot.walkway.height;
            let half_depth = own.half_size().x;
            let (top, foot, station) = match unit.gangway {
                Some(_) => (face + 1.0 + half_depth, face + 1.0 + 2.0 * half_depth, face + 1.0 + half_depth),
                None => (face, face + (height * LEAN).max(1.3), face + (height * LEAN).max(1.3) + 1.0 + half_depth),
            };
            Self {
                at,
                head: spot.at,
                outward,
                face,
                top,
                foot,
                height,
                lanes,
                tower: unit.gangway.map(|_| id),
                station: spot.at + outward * station,
                stage: ScalingStage::Approaching,
                progress: 0.0,
            }
        };
        let has_room = |scaling: &Self| {
            let is_clear = |along: f32| {
                top.walkway_at(scaling.point(0.0, along)).is_some()
                    && top.grid.can_stand(scaling.point(0.0, along))
                    && nav_grid
                        .grid
                        .is_clear(scaling.point(scaling.face + 1.5, along), scaling.point(scaling.foot + 1.0, along))
                    && top.walkways.rise_at(scaling.point(scaling.foot, along)) == 0.0
            };
            let ends = [0, scaling.lanes - 1].map(|lane| scaling.lane(lane));
            ends.into_iter().chain([0.0]).all(is_clear)
                && nav_grid.connects(own.centre, scaling.point(scaling.foot + 1.0, 0.0))
        };
        let ladders = (own.soldiers / SOLDIERS_TO_A_LADDER).clamp(1, MOST_LADDERS);
        let lanes = unit.gangway.map_or(1..=ladders, |gangway| gangway.abreast..=gangway.abreast);
        let near_side = spot.along.perp_dot(own.centre - spot.at).signum();
        let tries = [near_side, -near_side].into_iter().flat_map(|side| {
            lanes.clone().rev().flat_map(move |lanes| {
                let spots = [0.0, 2.0, -2.0, 4.0, -4.0, 7.0, -7.0].map(|metres| spot.moved(metres));
                spots.map(|spot| plan(spot, spot.along.perp() * side, lanes))
            })
        });
        let found = tries.into_iter().find(has_room).ok_or("it cannot get to the foot of the wall there")?;
        Ok(Self { station: nav_grid.grid.toward(found.point(found.face + 1.5, 0.0), found.station), ..found })
    }
}

impl FlagSnapshot {
    /// What the other meets of it, which for one on the wall is the head of its ladders.
    #[inline]
    pub(crate) fn front_for(&self, other: &Self) -> Footprint {
        match &self.climb.0 {
            Some(scaling) if self.meets_at_the_top(other) => scaling.front(),
            _ => self.footprint,
        }
    }

    #[inline]
    pub(in crate::battle) fn meets_at_the_top(&self, other: &Self) -> bool {
        self.climb.is_at_the_top() && other.rise > 0.0 && other.climb.scaling().is_none()
    }

    /// It is on its ladders, or is a siege tower at rest against a wall. Nothing moves or turns it.
    pub(in crate::battle) fn is_fixed_to_a_wall(&self, intent: Intent) -> bool {
        self.climb.scaling().is_some() || (self.climb.is(ScalingStage::Docked) && intent == Intent::Stand)
    }
}

pub(in crate::battle) fn climb_walls(mut context: StepContext) {
    for id in context.flags.ids() {
        let own = context.flags.read(id);
        let wanted = if let Some(Order::Climb { at }) = own.orders.current() { Some(at) } else { None };
        if wanted.is_none() && own.climb.0.is_none() {
            continue;
        }
        let own = &context.flag_index[id];
        let next = if own.is_alive() { advance(&context, own, wanted) } else { Ok(None) };
        let FlagMut { climb, orders, route, footprint, .. } = context.flags.get(id);
        let was = climb.0.map(|scaling| scaling.stage);
        climb.0 = next.unwrap_or(None);
        let notice = match climb.0 {
            _ if let Err(reason) = next => {
                context.events.write(EventKind::Failed(reason).of(id));
                orders.finish();
                route.abandon();
                None
            }
            Some(scaling) if scaling.stage == ScalingStage::Docked && wanted == Some(scaling.at) => {
                orders.finish();
                (was != Some(scaling.stage)).then_some(&DOCKED)
            }
            Some(scaling)
                if scaling.stage == ScalingStage::Climbing && scaling.progress >= scaling.end(footprint.soldiers) =>
            {
                *footprint = scaling.on_the_wall(*footprint, &context.battle.field.open);
                climb.0 = None;
                orders.finish();
                route.abandon();
                route.behind.clear();
                if orders.queue.is_empty() {
                    // This finds it room beside any friend who is there.
                    orders.interject(Order::Move(March::to_face(scaling.head, -scaling.outward)));
                }
                Some(&CLIMBED)
            }
            Some(scaling) => {
                (scaling.stage == ScalingStage::Climbing && was != Some(scaling.stage)).then_some(&CLIMBING)
            }
            None => None,
        };
        context.events.write_batch(notice.map(|notice| notice.of(id)));
    }
}

/// Its climb a tick later. `wanted` is where its order is to climb.
fn advance(context: &StepContext, own: &FlagSnapshot, wanted: Option<Vec2>) -> Result<Option<Scaling>, &'static str> {
    let StepContext { battle, clock, flag_index, gates, flags, .. } = context;
    let FlagMut { climb, orders, route, targets, .. } = flags.read(own.id);
    let friends = || {
        let near = flag_index
            .around(wanted.unwrap_or_default(), 4.0 * QUEUE)
            .filter(|other| other.side == own.side && other.id != own.id);
        near.filter_map(|other| Some((other.id, flags.read(other.id).climb.0?)))
    };
    let is_docked = |tower: FlagId| flags.read(tower).climb.is(ScalingStage::Docked);
    let stands = |scaling: &Scaling| battle.field.open.walkway_at(scaling.head).is_some();
    let is_wanted = |scaling: &Scaling| wanted == Some(scaling.at);

    let scaling = match climb.0.filter(stands) {
        Some(scaling) if scaling.stage == ScalingStage::Climbing && scaling.tower.is_none_or(is_docked) => {
            let step = own.stats(battle).stat(Stat::Speed) as f32 / INTERVAL * battle.tick as f32;
            let floor = if scaling.tower.is_some() { 0.0 } else { -RAISING };
            // With an enemy at the top, there is room for only one more on each ladder.
            let is_opposed = targets.engaged_foe().is_some_and(|foe| flag_index[foe].stands());
            let ceiling = if is_opposed {
                (scaling.intervals() + 1.0).min(scaling.end(own.footprint.soldiers) - 0.01)
            } else {
                f32::MAX
            };
            let progress = match is_wanted(&scaling) {
                true if !own.tags.can_act() => scaling.progress,
                true => (scaling.progress + step).min(ceiling.max(scaling.progress)),
                false => scaling.progress.min(scaling.end(own.footprint.soldiers) - 0.01) - HASTE * step.max(0.01),
            };
            return Ok((progress >= floor).then_some(Scaling { progress, ..scaling }));
        }
        Some(scaling) if scaling.stage == ScalingStage::Docked && (wanted.is_none() || is_wanted(&scaling)) => {
            return Ok((own.footprint.centre.distance(scaling.station) < 3.0 && own.stands()).then_some(scaling));
        }
        kept => kept.filter(|scaling| is_wanted(scaling) && scaling.stage != ScalingStage::Climbing),
    };
    let Some(at) = wanted else { return Ok(None) };
    let nav_grid = gates.nav_grid_of(own);
    let unit = &battle.catalog.units[own.unit];
    let shape = own.footprint.drilled(orders.wanted_shape);
    let scaling = match scaling.filter(|_| !clock.is_turn_of(own, battle, SECONDS_BETWEEN_LOOKS)) {
        Some(scaling) => scaling,
        None => {
            let is_of_use = |(id, tower): &(FlagId, Scaling)| {
                let can_use_it = unit.gangway.is_none() && nav_grid.mobility.climbs();
                tower.tower == Some(*id)
                    && can_use_it
                    && tower.head.distance(at) < TOWER_REACH
                    && nav_grid.connects(own.footprint.centre, tower.station)
            };
            let fresh = match friends().find(is_of_use) {
                Some((_, tower)) => tower.behind(at, &shape),
                None => Scaling::plan(battle, nav_grid, (own.id, unit, &shape), at)?,
            };
            // Losses on the way would move its station a little, and each move costs a path.
            scaling.filter(|old| old.tower == fresh.tower && old.head.distance(fresh.head) < 5.0).unwrap_or(fresh)
        }
    };

    let is_tower = scaling.tower == Some(own.id);
    let is_in_the_way = |(_, other): (FlagId, Scaling)| {
        let is_there = other.stage == ScalingStage::Climbing
            || (other.stage == ScalingStage::Docked && other.tower != scaling.tower);
        is_there && other.head.distance(scaling.head) < (other.breadth() + scaling.breadth()) / 2.0 + 1.0
    };
    let is_near = own.footprint.centre.distance(scaling.station) < QUEUE;
    let has_arrived = route.goal == Some(scaling.station)
        && route.ahead.is_empty()
        && own.footprint.facing.dot(scaling.outward) < -0.999;
    let stage = match has_arrived {
        _ if is_near && (friends().any(is_in_the_way) || !(is_tower || scaling.tower.is_none_or(is_docked))) => {
            ScalingStage::Waiting
        }
        true if is_tower => ScalingStage::Docked,
        true if !own.is(StateTag::Engaged) => ScalingStage::Climbing,
        _ => ScalingStage::Approaching,
    };
    Ok(Some(Scaling { stage, progress: if scaling.tower.is_some() { 0.0 } else { -RAISING }, ..scaling }))
}
