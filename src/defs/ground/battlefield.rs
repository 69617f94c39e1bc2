//! A field as its designer describes it.

use super::Heightmap;
use bevy::{
    math::{Vec2, ops},
    reflect::Reflect,
};
use serde::{Deserialize, Serialize};

use crate::{
    defs::{Gate, ModelRef, Shape, Stair, Terrain, Tower, Unit, Wall, WallTerrains, checks},
    files::{DEGREES, Deferred, FARTHEST, Id, Length, Otherwise, SHARE, Table, by_default, finish, measured, metres},
};

/// Each file in `assets/battlefields/` holds one.
#[derive(Reflect, Clone, Debug, Default, Serialize, Deserialize)]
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
    /// The height of the ground, from a picture.
    pub heightmap: Option<Heightmap>,
    /// They add to the `heightmap`. With neither, it is flat.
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
    /// They lead up to the walls' walkways.
    #[reflect(@Deferred, @Length(0..=1000))]
    pub stairs: Vec<Stair>,
    /// They shoot for whoever holds them.
    #[reflect(@Deferred, @Length(0..=1000))]
    pub towers: Vec<Tower>,
    /// They block feet, sight and shots.
    #[reflect(@Length(0..=10_000))]
    pub buildings: Vec<Building>,
    /// It colours whatever is green. It is only drawn.
    #[reflect(@by_default(Season::Summer))]
    pub season: Season,
    /// It places and colours the sun. It is only drawn; darkness is a scenario's `time_of_day`.
    #[reflect(@by_default(14), @measured(5.0..=20.0, " h"))]
    pub hour: f32,
    /// How much of the land round it is fields and hedges. It is only drawn.
    #[reflect(@by_default(0.5), @SHARE)]
    pub farmland: f32,
    /// Present if any wall has a walkway or can be broken.
    #[reflect(ignore)]
    pub wall_terrains: Option<WallTerrains>,
}

/// The time of year. It has no effect on a battle.
#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Season {
    /// Fresh green, with blossom.
    Spring,
    /// The colours are as their files give them.
    #[default]
    Summer,
    /// Dry grass, and red and gold leaves.
    Autumn,
    /// Snow.
    Winter,
}

/// Hills that overlap add up. A slope steeper than 50° cannot be crossed.
#[derive(Reflect, Clone, Debug, PartialEq, Serialize, Deserialize)]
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
#[derive(Reflect, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Zone {
    /// What it is of.
    pub terrain: Id<Terrain>,
    /// Its outline.
    pub shape: Shape,
}

/// It blocks feet, sight and shots.
#[derive(Reflect, Clone, Debug, Default, Serialize, Deserialize)]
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
    /// What is drawn, stretched to that radius and height, such as `"keep"`, `"hut"`, `"stores"` or `"standing_stone"`.
    #[reflect(@Otherwise(r#"`"rock"`"#))]
    pub model: Option<ModelRef>,
    /// The way that its model faces.
    #[reflect(@Otherwise("any way"), @DEGREES)]
    pub facing: Option<f32>,
}

// How it is drawn makes no difference to a battle.
impl PartialEq for Rock {
    fn eq(&self, other: &Self) -> bool {
        (self.at, self.radius, self.height) == (other.at, other.radius, other.height)
    }
}

/// A house, or anything else that is square and solid.
#[derive(Reflect, Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Building {
    /// Its middle.
    pub at: Vec2,
    /// Along its `facing`, and across that.
    #[reflect(@metres(1.0..=400.0))]
    pub size: Vec2,
    /// To the top of its roof.
    #[reflect(@by_default(7), @metres(0.1..=500.0))]
    pub height: f32,
    /// The way that its door looks.
    #[reflect(@by_default(0), @DEGREES)]
    pub facing: f32,
    /// What is drawn, stretched to that size and height, such as `"house"`, `"hall"`, `"temple"` or `"keep"`.
    #[reflect(@by_default("house"))]
    pub model: ModelRef,
}

// How it is drawn makes no difference to a battle.
impl PartialEq for Building {
    fn eq(&self, other: &Self) -> bool {
        (self.at, self.size, self.height, self.facing) == (other.at, other.size, other.height, other.facing)
    }
}

impl Building {
    /// The direction of `facing`.
    pub fn front(&self) -> Vec2 {
        let (sin, cos) = ops::sin_cos(self.facing.to_radians());
        Vec2::new(cos, sin)
    }

    pub fn covers(&self, point: Vec2) -> bool {
        let offset = point - self.at;
        let is_near = offset.length_squared() < self.size.length_squared() / 4.0;
        is_near && Vec2::new(offset.dot(self.front()), offset.perp_dot(self.front())).abs().cmplt(self.size / 2.0).all()
    }
}

impl Battlefield {
    /// All that is baked is the same, whatever the names, and however strong the gates.
    pub fn lies_as(&self, other: &Self) -> bool {
        let Self {
            name: _,
            season: _,
            hour: _,
            farmland: _,
            size,
            ground,
            heightmap,
            hills,
            zones,
            rocks,
            walls,
            gates,
            stairs,
            towers,
            buildings,
            wall_terrains: _,
        } = self;
        let place = |gate: &Gate| (gate.at, gate.through, gate.width, gate.height);
        (size, ground, hills, zones, rocks, walls)
            == (&other.size, &other.ground, &other.hills, &other.zones, &other.rocks, &other.walls)
            && (stairs, towers, buildings) == (&other.stairs, &other.towers, &other.buildings)
            && *heightmap == other.heightmap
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
        let hills = self.height_of_hills(point);
        self.heightmap.as_ref().map_or(hills, |map| hills + map.height_at(point / self.size + 0.5))
    }

    pub fn height_of_hills(&self, point: Vec2) -> f32 {
        let share = |hill: &Hill| (1.0 - point.distance_squared(hill.at) / (hill.radius * hill.radius)).max(0.0);
        self.hills.iter().map(|hill| hill.height * share(hill) * share(hill)).sum()
    }

    /// Where a Flag would be, if it cannot stand at this point.
    pub fn obstacle_at(&self, at: Vec2, terrain: &Table<Terrain>) -> Option<String> {
        self.obstacle_for(None, at, terrain)
    }

    /// The same, for a unit that may fly or swim.
    pub fn obstacle_for(&self, unit: Option<&Unit>, at: Vec2, terrain: &Table<Terrain>) -> Option<String> {
        if unit.is_some_and(|unit| unit.flies) {
            return None;
        }
        let walkway = self.wall_terrains.and_then(|ids| terrain.sound(ids.walkway));
        let climbs = unit.zip(walkway).is_some_and(|(unit, walkway)| walkway.admits(unit));
        let is_in_a_gate = || self.gates.iter().any(|gate| gate.opens(at));
        let is_in =
            |walkway: bool| self.walls.iter().any(|wall| wall.walkway == walkway && wall.covers(at)) && !is_in_a_gate();
        if is_in(true) || self.stairs.iter().any(|stair| stair.covers(at)) {
            return (!climbs).then(|| "on a walkway or its stairs, which its unit cannot climb".into());
        }
        let is_barred = |ground: &&Terrain| !unit.map_or(ground.passable, |unit| ground.admits(unit));
        match terrain.sound(self.terrain_at(at)).filter(is_barred) {
            Some(ground) => Some(format!("on impassable ground: {}", ground.name)),
            None if self.rocks.iter().any(|rock| rock.at.distance(at) < rock.radius) => Some("inside a rock".into()),
            None if self.buildings.iter().any(|building| building.covers(at)) => Some("inside a building".into()),
            None if self.towers.iter().any(|tower| tower.covers(at)) => Some("inside a tower".into()),
            None => is_in(false).then(|| "inside a wall".into()),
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
