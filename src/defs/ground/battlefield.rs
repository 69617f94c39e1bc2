//! A field as its designer describes it.

use bevy::{math::Vec2, reflect::Reflect};
use serde::{Deserialize, Serialize};

use crate::{
    defs::{Gate, Shape, Terrain, Wall, checks},
    files::{Deferred, FARTHEST, Id, Otherwise, Table, by_default, finish, metres},
};

/// Each file in `assets/battlefields/` holds one.
#[derive(Reflect, Debug, Default, Serialize, Deserialize)]
#[reflect(@finish(checks::battlefield))]
pub(crate) struct Battlefield {
    /// Shown in the briefing.
    pub name: String,
    /// Along x and z.
    #[reflect(@metres(10.0..=4000.0))]
    pub size: Vec2,
    /// What lies under the zones.
    #[reflect(@by_default("grass"))]
    pub ground: Id<Terrain>,
    /// Without them it is flat.
    pub hills: Vec<Hill>,
    /// A later one paints over an earlier.
    pub zones: Vec<Zone>,
    /// They block feet, sight and shots.
    pub rocks: Vec<Rock>,
    /// Up to 20 km in all.
    pub walls: Vec<Wall>,
    /// Up to 64.
    #[reflect(@Deferred)]
    pub gates: Vec<Gate>,
}

/// Hills that overlap add up. A slope steeper than 50° cannot be crossed.
#[derive(Reflect, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Hill {
    /// Its top.
    pub at: Vec2,
    /// Of its foot.
    #[reflect(@metres(1.0..=FARTHEST))]
    pub radius: f32,
    /// A negative one makes a hollow.
    #[reflect(@metres(-500.0..=500.0))]
    pub height: f32,
}

/// A patch of terrain.
#[derive(Reflect, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Zone {
    /// What it is of.
    pub terrain: Id<Terrain>,
    /// Its outline.
    pub shape: Shape,
}

/// It blocks feet, sight and shots.
#[derive(Reflect, Debug, PartialEq, Serialize, Deserialize)]
#[reflect(@finish(checks::rock))]
pub(crate) struct Rock {
    /// Its middle.
    pub at: Vec2,
    /// On the ground.
    #[reflect(@metres(0.5..=200.0))]
    pub radius: f32,
    /// Above the ground.
    #[reflect(@Otherwise("its radius"), @metres(0.1..=500.0))]
    pub height: f32,
}

impl Battlefield {
    /// All that is baked is the same, whatever the names, and however strong the gates.
    pub fn lies_as(&self, other: &Self) -> bool {
        let Self { name: _, size, ground, hills, zones, rocks, walls, gates } = self;
        let place = |gate: &Gate| (gate.at, gate.through, gate.width, gate.height);
        (size, ground, hills, zones, rocks, walls)
            == (&other.size, &other.ground, &other.hills, &other.zones, &other.rocks, &other.walls)
            && gates.iter().map(place).eq(other.gates.iter().map(place))
    }

    pub fn contains(&self, point: Vec2) -> bool {
        point.abs().cmple(self.size / 2.0).all()
    }

    pub fn terrain_at(&self, point: Vec2) -> Id<Terrain> {
        let top = self.zones.iter().rfind(|zone| zone.shape.distance(point) < 0.0);
        top.map_or(self.ground, |zone| zone.terrain)
    }

    pub fn height_at(&self, point: Vec2) -> f32 {
        let share = |hill: &Hill| (1.0 - point.distance_squared(hill.at) / (hill.radius * hill.radius)).max(0.0);
        self.hills.iter().map(|hill| hill.height * share(hill) * share(hill)).sum()
    }

    /// Where a Flag would be, if it cannot stand at this point.
    pub fn obstacle_at(&self, at: Vec2, terrain: &Table<Terrain>) -> Option<String> {
        let in_wall = || self.walls.iter().any(|wall| wall.covers(at)) && !self.gates.iter().any(|gate| gate.opens(at));
        match terrain.sound(self.terrain_at(at)).filter(|ground| !ground.passable) {
            Some(ground) => Some(format!("on impassable ground: {}", ground.name)),
            None if self.rocks.iter().any(|rock| rock.at.distance(at) < rock.radius) => Some("inside a rock".into()),
            None => in_wall().then(|| "inside a wall".into()),
        }
    }

    /// Each terrain that it uses, once, with the ground first.
    pub fn palette(&self) -> Vec<Id<Terrain>> {
        let mut palette = vec![self.ground];
        for zone in &self.zones {
            if !palette.contains(&zone.terrain) {
                palette.push(zone.terrain);
            }
        }
        palette
    }
}
