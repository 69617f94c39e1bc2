//! A field as its designer describes it.

use bevy::math::Vec2;

use super::{Gate, Id, Shape, Terrain, Wall, fault::Fault, fields::Fields, item::FARTHEST, table::Table};

/// A cell of the baked field stores its terrain in a byte.
const MAX_TERRAINS: usize = 200;

/// Each file in `assets/battlefields/` holds one.
#[derive(Debug, Default)]
pub(crate) struct Battlefield {
    /// `name`, required: Shown in the briefing.
    pub name: String,
    /// `size`, required: Metres along x and z, each from 10 to 4,000.
    pub size: Vec2,
    /// `ground` = `"grass"`: The terrain that lies under the zones.
    pub ground: Id<Terrain>,
    /// `hills`: A list of `Hill`.
    pub hills: Vec<Hill>,
    /// `zones`: A list of `Zone`. A later one paints over an earlier.
    pub zones: Vec<Zone>,
    /// `rocks`: A list of `Rock`.
    pub rocks: Vec<Rock>,
    /// `walls`: A list of `Wall`.
    pub walls: Vec<Wall>,
    /// `gates`: A list of up to 64 `Gate`.
    pub gates: Vec<Gate>,
}

/// Hills that overlap add up. A slope steeper than 50° cannot be crossed.
#[derive(Debug, PartialEq)]
pub(crate) struct Hill {
    /// `at`, required: Its top.
    pub at: Vec2,
    /// `radius`, required: Of its foot.
    pub radius: f32,
    /// `height`, required: A negative one makes a hollow.
    pub height: f32,
}

/// A patch of terrain.
#[derive(Debug, PartialEq)]
pub(crate) struct Zone {
    /// `terrain`, required: A terrain's id.
    pub terrain: Id<Terrain>,
    /// `shape`, required: A `Shape`.
    pub shape: Shape,
}

/// It blocks feet, sight and shots.
#[derive(Debug, PartialEq)]
pub(crate) struct Rock {
    /// `at`, required: Its middle.
    pub at: Vec2,
    /// `radius`, required: From 0.5 to 200.
    pub radius: f32,
    /// `height` = its radius: Above the ground.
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

    pub(super) fn read(fields: &Fields, terrain: &Table<Terrain>) -> Self {
        let hill = |fields: &Fields| Hill {
            at: fields.required("at").position(),
            radius: fields.required("radius").real(1.0..=FARTHEST),
            height: fields.required("height").real(-500.0..=500.0),
        };
        let zone = |fields: &Fields| Zone {
            terrain: fields.required("terrain").reference(terrain),
            shape: Shape::read(fields.required("shape")),
        };
        let rock = |fields: &Fields| {
            let at = fields.required("at").position();
            let radius = fields.required("radius").real(0.5..=200.0);
            Rock { at, radius, height: fields.optional("height").map_or(radius, |item| item.real(0.1..=500.0)) }
        };
        let name = fields.required("name").label();
        let size = fields.required("size").pair(10.0..=4000.0);
        let walls = Wall::read_all(fields);
        let battlefield = Self {
            name,
            size,
            ground: fields.reference_or("ground", terrain, "grass"),
            hills: fields.parts("hills", "Hill", hill),
            zones: fields.parts("zones", "Zone", zone),
            rocks: fields.parts("rocks", "Rock", rock),
            gates: Gate::read_all(fields, size, &walls),
            walls,
        };
        if battlefield.palette().len() > MAX_TERRAINS {
            let cause = format!("a battlefield uses at most {MAX_TERRAINS} kinds of terrain");
            fields.whole().report(|place| Fault::new(place, cause));
        }
        battlefield
    }
}
