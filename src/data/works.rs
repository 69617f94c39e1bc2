//! Walls, and the gates in them.

use bevy::math::{Vec2, ops};
use serde::{Deserialize, Serialize};

use super::{
    Unit,
    fault::Fault,
    fields::Fields,
    item::Item,
    shape::{nearest_edge, points},
    table::normalise,
};

/// Which gates are shut is kept in the bits of a `u64`.
const MAX_GATES: usize = 64;
const MAX_WALL_METRES: f32 = 20_000.0;

/// It blocks feet, sight and shots.
#[derive(Debug, PartialEq)]
pub(crate) struct Wall {
    /// `points`, required: Its course.
    pub points: Vec<Vec2>,
    /// `height` = 4: Above the ground.
    pub height: f32,
    /// `thickness` = 1.5: From 0.2 to 20.
    pub thickness: f32,
}

impl Wall {
    pub(super) fn covers(&self, point: Vec2) -> bool {
        nearest_edge(point, self.points.windows(2).map(|pair| (pair[0], pair[1]))) < self.thickness / 2.0
    }

    pub(super) fn read_all(battlefield: &Fields) -> Vec<Self> {
        let walls = battlefield.parts("walls", "Wall", |fields| Self {
            points: points(fields, 2),
            height: fields.number("height", 4.0, 0.1..=100.0) as f32,
            thickness: fields.number("thickness", 1.5, 0.2..=20.0) as f32,
        });
        let stretches = walls.iter().flat_map(|wall| wall.points.windows(2));
        if stretches.map(|pair| pair[0].distance(pair[1])).sum::<f32>() > MAX_WALL_METRES {
            let expected = format!("no longer than {MAX_WALL_METRES} m in all");
            battlefield.optional("walls").inspect(|item| item.reject(&expected));
        }
        walls
    }
}

/// In a battlefield. It cuts its own opening in any wall that it stands in.
#[derive(Debug)]
pub(crate) struct Gate {
    /// `id`, required: What scenarios and orders call it.
    pub id: String,
    /// `at`, required: It is set square in any wall within 3 m.
    pub at: Vec2,
    /// `facing` = its wall's, or 0: The way through it.
    pub through: Vec2,
    /// `width` = 8: At least 4.
    pub width: f32,
    /// `height` = 4: Above the ground.
    pub height: f32,
    /// `health` = 5000: It is struck like one soldier, and is never missed.
    /// `armour, resistances, keywords`: As in `Unit`. It also has the keyword `Gate`.
    pub body: Unit,
}

/// Who can pass a gate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, bevy::reflect::Reflect)]
#[non_exhaustive]
pub enum GateState {
    /// Everyone.
    Open,
    /// Nobody.
    #[default]
    Closed,
    /// The army that holds it, and its allies.
    Locked,
    /// Everyone, for good.
    Broken,
}

impl GateState {
    pub(crate) fn name(self) -> &'static str {
        ["open", "closed", "locked", "broken"][self as usize]
    }
}

impl Gate {
    /// A wall whose middle line passes this near to a gate's is cut by it.
    pub(super) const CUTS: f32 = 3.0;

    pub fn opens(&self, point: Vec2) -> bool {
        let offset = point - self.at;
        offset.dot(self.through).abs() < Self::CUTS && offset.perp_dot(self.through).abs() < self.width / 2.0
    }

    pub(super) fn read_all(battlefield: &Fields, size: Vec2, walls: &[Wall]) -> Vec<Self> {
        let gates = battlefield.parts("gates", "Gate", |fields| (Self::read(fields, size, walls), fields.place()));
        for (index, (gate, place)) in gates.iter().enumerate().take(MAX_GATES + 1) {
            let twin = gates[..index].iter().find(|(other, _)| !gate.id.is_empty() && other.is_called(&gate.id));
            if let Some((_, first)) = twin {
                let fault = Fault::new(place, format!("two gates are called `{}`", gate.id));
                battlefield.whole().faults.add(fault.also(first, "the first is here"));
            } else if index == MAX_GATES {
                battlefield.whole().faults.add(Fault::new(place, format!("a field has at most {MAX_GATES} gates")));
            }
        }
        gates.into_iter().map(|(gate, _)| gate).collect()
    }

    pub fn is_called(&self, id: &str) -> bool {
        normalise(&self.id) == normalise(id)
    }

    fn read(fields: &Fields, size: Vec2, walls: &[Wall]) -> Self {
        let id = fields.required("id").label();
        let place = fields.required("at");
        let mut at = place.position();
        if !at.abs().cmple(size / 2.0).all() {
            place.report(|place| Fault::new(place, "this gate is off the field"));
        }
        let facing = fields.optional("facing");
        let (sin, cos) = ops::sin_cos(facing.map_or(0.0, Item::degrees).to_radians());
        let mut through = Vec2::new(cos, sin);
        // Set square in its wall, or there would be a gap beside it.
        let stretches = walls.iter().flat_map(|wall| wall.points.windows(2)).filter(|pair| pair[0] != pair[1]);
        let measured = stretches.map(|pair| (nearest_edge(at, [(pair[0], pair[1])].into_iter()), pair));
        if let Some((_, pair)) = measured.filter(|(metres, _)| *metres < Self::CUTS).min_by(|a, b| a.0.total_cmp(&b.0))
        {
            let across = (pair[1] - pair[0]).normalize().perp();
            if let Some(facing) = facing.filter(|_| across.dot(through).abs() < 0.9) {
                let help = "leave `facing` out, and the gate takes it from the wall";
                facing.report(|place| Fault::new(place, "this gate does not face through its wall").help(help));
            }
            (at, through) = (at - across * across.dot(at - pair[0]), across * across.dot(through).signum());
        }
        Self {
            id,
            at,
            through,
            width: fields.number("width", 8.0, 4.0..=100.0) as f32,
            height: fields.number("height", 4.0, 0.1..=100.0) as f32,
            body: Unit::read_gate(fields),
        }
    }
}
