//! Where the Flags of a scenario's divisions begin.

use bevy::{platform::collections::HashMap, prelude::*};

use super::Frontline;
use crate::{
    battle::{Battle, FlagId, Footprint, FormationShape},
    defs::{Division, DivisionId, FlagSetup, Goal, Role},
    field::NavGrid,
};

/// A Flag whose place is blocked tries so many round it, and then takes the next free one round its division.
const NEARBY_TRIES: u32 = 60;

#[derive(Clone, Copy)]
pub(in crate::battle) struct Start {
    pub at: Vec2,
    pub division: Option<DivisionId>,
    /// How many times as wide as its unit it stands.
    pub width_scale: f32,
}

/// What is worked out from a scenario as its battle is set up.
#[derive(Default)]
pub(in crate::battle) struct Starts {
    /// By Flag. It is empty if the scenario has no divisions and no sizes.
    flags: Vec<Start>,
    /// By division.
    pub widths: Vec<f32>,
    pub foot_pace: f64,
    /// The Flags that some army must slay.
    pub hunted: Vec<FlagId>,
}

impl Starts {
    pub fn get(&self, flag: FlagId) -> Option<Start> {
        self.flags.get(flag.index()).copied()
    }

    pub fn of(battle: &Battle) -> Self {
        let scenario = battle.scenario();
        let units = scenario.flags().map(|(_, flag)| &battle.catalog.units[flag.unit]);
        let foot_pace = Role::foot_pace(battle.rules(), units.map(|unit| (unit, unit.attacks.iter())));
        let goals = scenario.armies.iter().flat_map(|army| &army.goals);
        let hunted = goals.filter_map(|goal| if let Goal::Slay { flag } = *goal { Some(flag) } else { None }).collect();
        if scenario.divisions.is_empty() && scenario.flags().all(|(_, flag)| flag.size.is_none()) {
            return Self { foot_pace, hunted, ..default() };
        }
        let written = |id: Option<DivisionId>| {
            let listed = &scenario.divisions[id?.index()];
            Some(&scenario.armies[listed.army].divisions[listed.written?])
        };
        let start = |(_, flag): (usize, &FlagSetup)| {
            let usual = battle.catalog.units[flag.unit].width as f32;
            let width_scale = flag.width.map(|width| width as f32 / usual).or(flag.size.map(f32::sqrt)).unwrap_or(1.0);
            Start { at: flag.at, division: flag.division, width_scale }
        };
        let mut flags: Vec<_> = scenario.flags().map(start).collect();
        let shape = |((_, flag), start): ((usize, &FlagSetup), &Start)| {
            let unit = &battle.catalog.units[flag.unit];
            let formation = flag.formation.or(battle.usual_formation(unit)).map(|id| &battle.catalog.formations[id]);
            let facing = Footprint::direction_of(flag.facing);
            let footprint = Footprint { centre: flag.at, facing, soldiers: flag.soldiers, ..default() };
            let role = Role::of(battle.rules(), unit, unit.attacks.iter(), foot_pace);
            (role, footprint.drilled(FormationShape::of(unit, formation).scaled(start.width_scale)))
        };
        let shapes: Vec<_> = scenario.flags().zip(&flags).map(shape).collect();

        let mut ground = FreeGround::new(&battle.field.open, &shapes);
        let mut members = vec![Vec::new(); scenario.divisions.len()];
        for (index, (_, flag)) in scenario.flags().enumerate() {
            flag.division.inspect(|id| members[id.index()].push(index));
            if written(flag.division).is_none() && !flag.comes_later() {
                ground.take(shapes[index].1);
            }
        }
        let mut widths = Vec::new();
        for (id, members) in battle.divisions().zip(members) {
            let shapes: Vec<_> = members.iter().map(|index| shapes[*index]).collect();
            let Some(division) = written(Some(id)) else {
                widths.push(breadth_of(&shapes));
                continue;
            };
            let width = division.width.unwrap_or_else(|| Frontline::usual_width(&shapes));
            widths.push(width);
            // One that comes later is given free ground as it arrives, and must only keep clear of itself now.
            let mut own_ground = FreeGround::new(&battle.field.open, &shapes);
            let ground = if division.arrives > 0.0 || division.held_back { &mut own_ground } else { &mut ground };
            for (index, at) in members.into_iter().zip(ground.lay_out(division, width, &shapes)) {
                flags[index].at = at;
            }
        }
        Self { flags, widths, foot_pace, hunted }
    }
}

fn breadth_of(flags: &[(Role, Footprint)]) -> f32 {
    let right = flags.iter().map(|(_, flag)| flag.facing).sum::<Vec2>().normalize_or(Vec2::X).perp();
    let edge =
        |side: Vec2| flags.iter().map(|(_, flag)| flag.centre.dot(side) + flag.extent(side)).fold(f32::MIN, f32::max);
    if flags.is_empty() { 0.0 } else { edge(right) + edge(-right) }
}

/// The footprints that have been placed, in cells as large as the largest.
struct FreeGround<'a> {
    nav_grid: &'a NavGrid,
    cell: f32,
    taken: HashMap<IVec2, Vec<Footprint>>,
}

impl<'a> FreeGround<'a> {
    fn new(nav_grid: &'a NavGrid, flags: &[(Role, Footprint)]) -> Self {
        let cell = flags.iter().map(|(_, flag)| 2.0 * flag.radius()).fold(8.0, f32::max);
        Self { nav_grid, cell, taken: default() }
    }

    fn cell_of(&self, footprint: &Footprint) -> IVec2 {
        (footprint.centre / self.cell).floor().as_ivec2()
    }

    fn take(&mut self, footprint: Footprint) {
        self.taken.entry(self.cell_of(&footprint)).or_default().push(footprint);
    }

    fn is_free(&self, footprint: &Footprint) -> bool {
        let grid = &self.nav_grid.grid;
        let is_open = || {
            let mut corners = footprint.corners().into_iter();
            corners.all(|corner| grid.can_stand(corner) && grid.is_clear(footprint.centre, corner))
        };
        let cells = (-1..=1).flat_map(|x| (-1..=1).map(move |z| self.cell_of(footprint) + IVec2::new(x, z)));
        let mut near = cells.filter_map(|cell| self.taken.get(&cell)).flatten();
        let is_level = self.nav_grid.walkways.rise_at(footprint.centre) == 0.0;
        grid.can_stand(footprint.centre)
            && is_level
            && near.all(|other| footprint.gap(other).metres >= 0.0)
            && is_open()
    }

    fn lay_out(&mut self, division: &Division, width: f32, flags: &[(Role, Footprint)]) -> Vec<Vec2> {
        let facing = Footprint::direction_of(division.facing);
        let places = Frontline { at: division.at, facing, width }.places(flags);
        let depth = places
            .iter()
            .map(|place| (division.at - place.centre).dot(facing) + place.half_size().x)
            .fold(0.0, f32::max);
        let spiral = |step: u32, pitch: f32| {
            Footprint::direction_of((step as f64 * 137.508 % 360.0) as f32) * (step as f32).sqrt() * pitch
        };
        // It never goes back, so that a field with no room left is searched only once.
        let mut farther =
            (0..).map(|step| spiral(step, 4.0)).take_while(|offset| offset.length() < 2.0 * (width + depth));
        let mut settle = |place: Footprint| {
            let wanted = place.centre + facing * depth / 2.0;
            let nearby = (0..NEARBY_TRIES).map(|step| wanted + spiral(step, place.radius() / 2.0));
            let tries = nearby.chain(farther.by_ref().map(|offset| division.at + offset));
            let free = tries.map(|centre| Footprint { centre, ..place }).find(|place| self.is_free(place));
            free.inspect(|place| self.take(*place))
                .map_or_else(|| self.nav_grid.nearest_open(wanted), |place| place.centre)
        };
        places.into_iter().map(&mut settle).collect()
    }
}
