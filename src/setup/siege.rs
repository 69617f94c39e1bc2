//! Armies round a generated stronghold: a garrison on its walls, and attackers with a siege train before them.

use bevy::prelude::*;

use super::{
    pitched::{PitchedBattle, shapes},
    stronghold::StrongholdPlan,
};
use crate::{
    battle::Footprint,
    defs::{
        Army, Catalog, DeploymentArea, FlagSetup, GateId, GateSetup, GateState, Goal, Role, Scenario, Shape,
        Stronghold, Unit, army_colours,
    },
    files::Id,
};

const TRAIN: &str = "The siege train";
/// The attackers win by holding the square for so long.
const SECONDS_TO_HOLD: f64 = 60.0;

#[derive(Clone)]
pub(crate) struct Siege {
    pub plan: StrongholdPlan,
    /// The side that holds the walls. All others attack.
    pub defender: usize,
}

impl Siege {
    /// How many times the usual time limit it has.
    pub const LONGER: f64 = 2.0;
}

impl StrongholdPlan {
    /// The engines that come with the attackers. They are shipped units, which no later layer can remove.
    pub fn train(&self, catalog: &Catalog) -> Vec<Id<Unit>> {
        let many = self.scale.round() as usize;
        let towers = if self.kind == Stronghold::Town { many } else { many - 1 };
        let ids = [("catapults", many), ("ram", 1), ("siege_tower", towers)];
        ids.into_iter()
            .flat_map(|(id, count)| std::iter::repeat_n(catalog.units.find(id).unwrap_or_default(), count))
            .collect()
    }
}

impl PitchedBattle<'_> {
    /// Locks the gates, gives the attackers their goal, and adds their train as the last army.
    pub(super) fn lay_siege(&self, siege: &Siege, catalog: &Catalog, scenario: &mut Scenario) {
        let defends = |index: &usize| self.armies[*index].side == siege.defender;
        let holder = (0..self.armies.len()).find(defends).map(|index| self.armies[index].name.clone());
        let locked = |gate| GateSetup {
            id: GateId(gate as u8),
            state: GateState::Locked,
            army_name: holder.clone(),
            gate,
            army: None,
        };
        scenario.gates = (0..scenario.gates.len()).map(locked).collect();
        let goal = Goal::Hold { at: siege.plan.square, radius: siege.plan.square_radius, seconds: SECONDS_TO_HOLD };
        let attackers: Vec<_> = (0..self.armies.len()).filter(|index| !defends(index)).collect();
        for &index in &attackers {
            let army = &mut scenario.armies[index];
            army.goals.extend(army.side_name.is_none().then_some(goal));
        }

        let Some(&leader) = attackers.first() else { return };
        let factions: Vec<_> =
            self.armies.iter().map(|army| (None, army.faction.map(|id| &catalog.factions[id]))).collect();
        // With only the train's named, its own army would be given another.
        let colours = army_colours(&factions);
        scenario.armies.iter_mut().zip(&colours).for_each(|(army, colour)| army.colour = Some(*colour));
        let units = siege.plan.train(catalog);
        let middle = (units.len() - 1) as f32 / 2.0;
        let flag = |(unit, number): (&Id<Unit>, usize)| FlagSetup {
            at: Vec2::new(siege.plan.camp.max.x + 8.0, (number as f32 - middle) * 30.0),
            ..FlagSetup::new(&format!("engine{}", number + 1), *unit, 0)
        };
        let Rect { min, max } = siege.plan.camp;
        let zone = Rect { min, max: max + Vec2::X * 16.0 };
        scenario.armies.push(Army {
            name: TRAIN.into(),
            faction: self.armies[leader].faction,
            commander: self.armies[leader].commander,
            difficulty: self.armies[leader].difficulty,
            colour: Some(colours[leader]),
            side_name: Some(self.armies[leader].name.clone()),
            deployment_area: Some(DeploymentArea { at: zone.center(), size: zone.size() }),
            flags: units.iter().zip(0..).map(flag).collect(),
            ..default()
        });
    }

    /// The share of the attackers' zone that is this army's.
    pub(super) fn siege_zone(&self, siege: &Siege, index: usize) -> DeploymentArea {
        let attackers = || (0..self.armies.len()).filter(|other| self.armies[*other].side != siege.defender);
        let count = attackers().count() as f32;
        let place = (attackers().position(|other| other == index).unwrap_or(0) as f32 + 0.5) / count - 0.5;
        let camp = siege.plan.camp;
        DeploymentArea {
            at: camp.center() + Vec2::Y * place * camp.height(),
            size: camp.size() / Vec2::new(1.0, count),
        }
    }

    /// Shooters stand on the walls that face the camp, foot behind the gate, and the rest in the square.
    pub(super) fn garrison(&self, siege: &Siege, catalog: &Catalog, index: usize, empty: Army) -> Army {
        let (plan, field) = (&siege.plan, &catalog.battlefields[self.field]);
        let ring = &field.walls[0];
        let inside = Shape::Polygon { points: ring.points.clone() };
        let gate = field.gates[0].at;
        let stations = ring.segments().flat_map(|(from, to)| {
            let count = (from.distance(to) / (26.0 * self.unit_size.max(0.5))).floor().max(1.0);
            let across = (to - from).normalize().perp();
            let outward = across * across.dot(from - plan.centre).signum();
            (0..count as u32).map(move |station| (from.lerp(to, (station as f32 + 0.5) / count), outward))
        });
        let mut stations: Vec<_> =
            stations.filter(|(at, _)| field.gates.iter().all(|gate| gate.at.distance(*at) > 10.0)).collect();
        stations.sort_by(|a, b| b.0.distance(gate).total_cmp(&a.0.distance(gate)));
        let walkway = field.wall_terrains.map(|ids| &catalog.terrain[ids.walkway]);

        // The armies before it have their places first.
        let mut spirals = [gate + Vec2::X * 14.0, plan.square].map(|middle| {
            let pitch = 9.0 * self.unit_size.sqrt();
            let spiral = (0..20_000).map(move |step| {
                (middle + Footprint::direction_of(step as f32 * 137.5 % 360.0) * (step as f32).sqrt() * pitch).round()
            });
            let is_free = |at: &Vec2| {
                [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]
                    .iter()
                    .all(|way| field.obstacle_at(*at + *way * 3.0, &catalog.terrain).is_none())
            };
            let inside = &inside;
            spiral.filter(move |at| inside.distance(*at) < -6.0 && is_free(at))
        });
        let mut flags = Vec::new();
        for army in self.armies[..=index].iter().filter(|army| army.side == siege.defender) {
            let roles = shapes(catalog, self.rules, army, self.unit_size, Vec2::NEG_X);
            let place = |((id, unit, soldiers), (role, _)): (&(String, Id<Unit>, Option<u32>), (Role, _))| {
                let climbs =
                    walkway.is_some_and(|walkway| walkway.admits(&catalog.units[*unit])) && !catalog.units[*unit].flies;
                let station = if role.shoots() && climbs { stations.pop() } else { None };
                let (at, facing) = station.unwrap_or_else(|| {
                    (spirals[usize::from(role != Role::Line)].next().unwrap_or(plan.square), Vec2::NEG_X)
                });
                FlagSetup {
                    at: (at * 10.0).round() / 10.0,
                    facing: Footprint::degrees_of(facing).round(),
                    size: Some(self.unit_size).filter(|size| *size != 1.0),
                    ..FlagSetup::new(id, *unit, soldiers.unwrap_or(0))
                }
            };
            flags = army.flags.iter().zip(roles).map(place).collect();
        }
        let zone = inside.bounds().inflate(ring.thickness / 2.0);
        let deployment_area = Some(DeploymentArea { at: zone.center(), size: zone.size() });
        Army { deployment_area, flags, ..empty }
    }
}
