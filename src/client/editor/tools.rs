//! The tools, and what each writes for a click or a drag.

use bevy::math::{Rect, Vec2};

use super::{
    document::{Address, Document, EditedFile},
    operations::{Reselected, add_trigger},
    sculpting::Brush,
    things::{Contents, Geometry, ThingKind, number_text, pair_text},
    troops,
};
use crate::{
    battle::Footprint,
    defs::{Catalog, Stair, nearest_on},
    files::quoted,
};

/// A line of more points than a file may have is simplified further.
const MOST_POINTS: usize = 200;
/// A gate or a tower goes onto a wall that is this many metres from the click.
const WALL_SNAP: f32 = 12.0;
/// Metres by which a crossing that is made with a click reaches onto each bank.
const ON_THE_BANK: f32 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Tool {
    Select,
    Sculpt(Brush),
    Paint,
    Area,
    River,
    Road,
    Bridge,
    Ford,
    Wall,
    Rampart,
    Gate,
    Stairs,
    Tower,
    Building,
    Rock,
    Hill,
    Flags,
    Division,
    Orders,
    Deployment,
    Hold,
    Defend,
    Trigger,
    Pickup,
}

/// Each group's heading, and its tools with their names and hints.
pub(super) const TOOLS: [(&str, &[(Tool, &str, &str)]); 5] = [
    (
        "",
        &[(
            Tool::Select,
            "Select",
            "Click, or drag a box. Drag to move, and right-drag a line for troops. Wheel zooms; middle button pans.",
        )],
    ),
    (
        "Ground",
        &[
            (Tool::Sculpt(Brush::Raise), "Raise", "Drag, or hold the button, to raise the ground."),
            (Tool::Sculpt(Brush::Lower), "Lower", "Drag, or hold the button, to lower the ground."),
            (Tool::Sculpt(Brush::Smooth), "Smooth", "Drag to soften steep or rough ground."),
            (Tool::Sculpt(Brush::Level), "Level", "Drag to bring the ground to the height at which you pressed."),
            (Tool::Hill, "Hill", "Drag from its top to its foot. It can be moved afterwards."),
        ],
    ),
    (
        "Terrain",
        &[
            (
                Tool::Paint,
                "Paint",
                "Click or drag to paint the chosen terrain. Troops can hide in forest and thicket. Grass rubs out.",
            ),
            (Tool::Area, "Area", "Draw round an area to fill it with the chosen terrain."),
            (
                Tool::River,
                "River",
                "Drag the way that it flows. Go past the field's edge at both ends, or it can be walked round.",
            ),
            (Tool::Road, "Road", "Drag its course."),
            (Tool::Bridge, "Bridge", "Click on a river, or drag across it from dry land to dry land."),
            (Tool::Ford, "Ford", "Click on a river, or drag across it from dry land to dry land."),
            (Tool::Wall, "Wall", "Drag its course. End where you began to close it."),
            (Tool::Rampart, "Rampart", "Drag the course of a thick wall, which can be manned, climbed and broken."),
            (Tool::Gate, "Gate", "Click on a wall."),
            (Tool::Stairs, "Stairs", "Click beside a rampart, on the side that they come down to."),
            (Tool::Tower, "Tower", "Click on a wall, or on open ground. It shoots for whoever holds it."),
            (Tool::Building, "Building", "Click, or drag out its size."),
            (Tool::Rock, "Rock", "Click, or drag out its size. It can be drawn as a hut or a keep."),
        ],
    ),
    (
        "Troops",
        &[
            (
                Tool::Flags,
                "Flags",
                "Click for one Flag, or drag a line for several. The arrow shows the way that they face.",
            ),
            (Tool::Division, "Division", "Drag its front. Other units can be added to it on the right."),
            (
                Tool::Orders,
                "Orders",
                "Click where the selected Flags should march, or on an enemy. The AI drops the orders of an army that it commands.",
            ),
            (Tool::Deployment, "Deployment", "Drag out the zone in which this army's commander may place his Flags."),
        ],
    ),
    (
        "Story",
        &[
            (Tool::Hold, "Hold goal", "Drag out a circle. This army wins by holding it."),
            (
                Tool::Defend,
                "Defend",
                "Drag out a circle for the AI to defend with this army, or with the selected divisions.",
            ),
            (
                Tool::Trigger,
                "Trigger",
                "Drag out a circle. A new trigger, or the selected one, fires when this army enters it.",
            ),
            (Tool::Pickup, "Pickup", "Click to leave a chest."),
        ],
    ),
];

pub(super) struct ToolOptions {
    /// In metres: of a brush, and of each tool that draws a band.
    pub radius: f32,
    pub widths: Vec<(Tool, f32)>,
    pub strength: f32,
    pub terrain: String,
    pub model: String,
    pub building: String,
    pub army: usize,
    pub unit: String,
    pub unit_size: f32,
    pub flags_in_division: u32,
    pub fights_on_the_way: bool,
}

impl ToolOptions {
    pub fn for_field(size: Vec2) -> Self {
        let radius = (size.max_element() / 12.0).round();
        Self {
            radius,
            widths: vec![
                (Tool::Paint, radius),
                (Tool::River, 14.0),
                (Tool::Road, 5.0),
                (Tool::Bridge, 10.0),
                (Tool::Ford, 24.0),
            ],
            strength: 0.5,
            terrain: "forest".into(),
            model: "rock".into(),
            building: "house".into(),
            army: 0,
            unit: "spearmen".into(),
            unit_size: 1.0,
            flags_in_division: 8,
            fights_on_the_way: true,
        }
    }

    pub fn width_of(&self, tool: Tool) -> Option<f32> {
        self.widths.iter().find(|(other, _)| *other == tool).map(|(_, width)| *width)
    }
}

/// A click or a drag with some tool.
pub(super) struct Gesture<'a> {
    pub tool: Tool,
    pub options: &'a ToolOptions,
    pub catalog: &'a Catalog,
    pub contents: &'a Contents,
    pub field: Vec2,
    /// The ground that the pointer has passed over. A click has one point.
    pub trail: &'a [Vec2],
    /// Metres by which the hand may be taken to have shaken.
    pub slack: f32,
}

/// Keeps the points that lie more than `slack` off the line between their neighbours.
fn simplified(points: &[Vec2], slack: f32) -> Vec<Vec2> {
    let [first, between @ .., last] = points else { return points.to_vec() };
    let offsets = between.iter().map(|point| nearest_on(*first, *last, *point).distance(*point));
    match offsets.zip(1..).max_by(|a, b| a.0.total_cmp(&b.0)).filter(|(offset, _)| *offset > slack) {
        Some((_, corner)) => {
            [&simplified(&points[..=corner], slack)[..], &simplified(&points[corner..], slack)[1..]].concat()
        }
        None => vec![*first, *last],
    }
}

fn points_text(points: &[Vec2]) -> String {
    format!("[{}]", points.iter().map(|point| pair_text(*point)).collect::<Vec<_>>().join(", "))
}

impl Gesture<'_> {
    /// Where it began and ended, in whole metres on the field.
    pub fn ends(&self) -> [Vec2; 2] {
        let half = (self.field / 2.0).floor();
        [self.trail[0], self.trail[self.trail.len() - 1]].map(|point| point.round().clamp(-half, half))
    }

    fn course(&self, slack: f32) -> Vec<Vec2> {
        let half = self.field / 2.0 + 10.0;
        let trail: Vec<_> = self.trail.iter().map(|point| point.clamp(-half, half)).collect();
        let tries = (0..).map(|doublings| simplified(&trail, slack * 2.0_f32.powi(doublings)));
        let mut points: Vec<_> = tries.into_iter().find(|points| points.len() <= MOST_POINTS).unwrap_or_default();
        points.iter_mut().for_each(|point| *point = point.round());
        points.dedup();
        points
    }

    /// From bank to bank of the band that lies at a point, such as a river.
    fn way_across(&self, at: Vec2) -> Option<Vec<Vec2>> {
        let zones = self.contents.things.iter().filter(|thing| thing.kind == ThingKind::Zone);
        let bands = zones.filter_map(|zone| Some((&zone.geometry.points, zone.geometry.width?)));
        let stretches = bands.flat_map(|(points, width)| points.windows(2).map(move |pair| (pair, width)));
        let under = stretches.filter(|(pair, width)| nearest_on(pair[0], pair[1], at).distance(at) < *width);
        let (pair, width) = under.max_by(|a, b| a.1.total_cmp(&b.1))?;
        let half = (pair[1] - pair[0]).normalize_or(Vec2::X).perp() * (width / 2.0 + ON_THE_BANK);
        let middle = nearest_on(pair[0], pair[1], at);
        Some(vec![(middle - half).round(), (middle + half).round()])
    }

    /// The nearest place on the middle line of a wall, if any is near.
    fn on_a_wall(&self, point: Vec2) -> Option<Vec2> {
        self.wall_within(point, WALL_SNAP)
    }

    fn wall_within(&self, point: Vec2, metres: f32) -> Option<Vec2> {
        let walls = self.contents.things.iter().filter(|thing| thing.kind == ThingKind::Wall);
        let places =
            walls.flat_map(|wall| wall.geometry.points.windows(2)).map(|pair| nearest_on(pair[0], pair[1], point));
        places.min_by(|a, b| a.distance(point).total_cmp(&b.distance(point))).filter(|at| at.distance(point) < metres)
    }

    /// What it would make, for the tools that make one shape.
    pub fn geometry(&self) -> Option<Geometry> {
        let [from, to] = self.ends();
        let dragged = Some(from.distance(to).round()).filter(|metres| *metres >= 1.0);
        let circle =
            |usual: f32| Geometry { at: Some(from), radius: Some(dragged.unwrap_or(usual)), ..Geometry::default() };
        let width = self.options.width_of(self.tool);
        let band =
            |points: Vec<Vec2>, width| (points.len() > 1).then(|| Geometry { points, width, ..Geometry::default() });
        match self.tool {
            Tool::Paint => band(self.course(self.slack), width).or(Some(circle(width? / 2.0))),
            Tool::River | Tool::Road => band(self.course(self.slack / 2.0), width),
            Tool::Bridge | Tool::Ford => {
                band(dragged.map(|_| vec![from, to]).or_else(|| self.way_across(from))?, width)
            }
            Tool::Area => band(self.course(self.slack / 2.0), None).filter(|area| area.points.len() > 2),
            Tool::Wall | Tool::Rampart => {
                let mut points = self.course(2.5 * self.slack);
                if let [first, _, _, .., last] = &mut points[..]
                    && first.distance(*last) < 6.0 * self.slack
                {
                    *last = *first;
                }
                band(points, Some(if self.tool == Tool::Wall { 1.5 } else { 5.0 }))
            }
            Tool::Rock => Some(circle(if self.options.model == "keep" { 7.0 } else { 3.0 })),
            Tool::Hill => Some(circle(self.options.radius * 1.5)),
            Tool::Hold | Tool::Trigger => Some(circle(20.0)),
            Tool::Defend => Some(circle(40.0)),
            Tool::Building => {
                let area = if dragged.is_some() {
                    Rect::from_corners(from, to)
                } else {
                    Rect::from_center_size(from, Vec2::splat(10.0))
                };
                Some(Geometry {
                    at: Some(area.center()),
                    size: Some(area.size().clamp(Vec2::splat(2.0), Vec2::splat(400.0))),
                    ..Geometry::default()
                })
            }
            Tool::Deployment => {
                let area = Rect::from_corners(from, to);
                let geometry = Geometry { at: Some(area.center()), size: Some(area.size()), ..Geometry::default() };
                (area.size().min_element() >= 1.0).then_some(geometry)
            }
            _ => None,
        }
    }

    pub fn footprints(&self) -> Vec<Footprint> {
        match self.tool {
            Tool::Flags => troops::line_of_flags(self),
            Tool::Division => troops::division_block(self).into_iter().collect(),
            _ => Vec::new(),
        }
    }

    pub fn write(&self, document: &mut Document, selection: &[Address]) -> Reselected {
        let contents = self.contents;
        let [scenario, battlefield] = EditedFile::BOTH.map(EditedFile::root);
        let army = Address::of_army(self.options.army);
        let [from, _] = self.ends();
        let (list, item) = match self.tool {
            Tool::Flags => return troops::add_flags(self, document),
            Tool::Division => return troops::add_division(self, document),
            Tool::Gate => {
                let at = self.on_a_wall(from).ok_or("a gate stands in a wall, so click on one")?;
                (
                    battlefield.field("gates"),
                    format!("Gate(id: {}, at: {})", quoted(&contents.free_name("gate")), pair_text(at)),
                )
            }
            Tool::Stairs => {
                let wall = self.wall_within(from, Stair::REACH).filter(|wall| wall.distance(from) > 0.5);
                wall.ok_or("stairs lead up to a rampart, so click just beside one")?;
                (battlefield.field("stairs"), format!("Stair(at: {})", pair_text(from)))
            }
            Tool::Tower => {
                (battlefield.field("towers"), format!("Tower(at: {})", pair_text(self.on_a_wall(from).unwrap_or(from))))
            }
            Tool::Pickup => (
                scenario.field("pickups"),
                format!("Pickup(id: {}, at: {})", quoted(&contents.free_name("chest")), pair_text(from)),
            ),
            _ => return self.write_shape(document, selection, &army),
        };
        Ok(vec![document.push(&list, item)?])
    }

    fn write_shape(&self, document: &mut Document, selection: &[Address], army: &Address) -> Reselected {
        let geometry = self.geometry().ok_or("hold the button and drag, for this tool")?;
        let battlefield = EditedFile::Battlefield.root();
        let at = pair_text(geometry.middle());
        let radius = geometry.radius.unwrap_or_default();
        let circle = format!("at: {at}, radius: {}", number_text(radius));
        let points = points_text(&geometry.points);
        let (list, item) = match self.tool {
            Tool::Wall => (battlefield.field("walls"), format!("Wall(points: {points})")),
            Tool::Rampart => (
                battlefield.field("walls"),
                format!("Wall(height: 7, thickness: 5, walkway: true, health: 6000, points: {points})"),
            ),
            Tool::Building => (
                battlefield.field("buildings"),
                format!(
                    "Building(at: {at}, size: {}, model: {})",
                    pair_text(geometry.size.unwrap_or_default()),
                    quoted(&self.options.building)
                ),
            ),
            Tool::Hill => (
                battlefield.field("hills"),
                format!("Hill({circle}, height: {})", number_text((radius / 6.0).ceil().min(500.0))),
            ),
            Tool::Rock if self.options.model == "rock" => (battlefield.field("rocks"), format!("Rock({circle})")),
            Tool::Rock => {
                let height = number_text(radius * if self.options.model == "stores" { 0.6 } else { 1.5 });
                (
                    battlefield.field("rocks"),
                    format!("Rock({circle}, height: {height}, model: {})", quoted(&self.options.model)),
                )
            }
            Tool::Hold => (army.field("goals"), format!("Hold({circle}, seconds: 60)")),
            Tool::Deployment => {
                let zone = army.field("deployment");
                document
                    .set(&zone, format!("Rect(at: {at}, size: {})", pair_text(geometry.size.unwrap_or_default())))?;
                return Ok(vec![zone]);
            }
            Tool::Defend => {
                let divisions = selection.iter().filter(|each| each.field_name() == "divisions");
                let mut plans: Vec<_> = divisions.map(|division| division.field("plan")).collect();
                if plans.is_empty() {
                    plans.push(army.field("plan"));
                }
                document.set_all(
                    &plans.iter().map(|plan| (plan.clone(), format!("Defend({circle})"))).collect::<Vec<_>>(),
                )?;
                return Ok(plans);
            }
            Tool::Trigger => {
                let when = format!(
                    "Enters(army: {}, {circle})",
                    quoted(&document.text(&army.field("name")).unwrap_or_default())
                );
                let has_no_place = |trigger: &&Address| document.node(&trigger.field("when").field("army")).is_none();
                return match selection
                    .iter()
                    .filter(|each| each.index_in("triggers").is_some() && each.path.len() == 2)
                    .find(has_no_place)
                {
                    Some(trigger) => document.set(&trigger.field("when"), when).map(|()| vec![trigger.clone()]),
                    None => Ok(vec![add_trigger(document, "area", &when, vec![r#"Say("They are here!")"#.into()])?]),
                };
            }
            tool => {
                let own =
                    [(Tool::River, "river"), (Tool::Road, "road"), (Tool::Bridge, "bridge"), (Tool::Ford, "ford")];
                let terrain = own.iter().find(|(other, _)| *other == tool).map_or(&*self.options.terrain, |(_, id)| id);
                let shape = match geometry.width {
                    Some(width) => format!("Path(width: {}, points: {points})", number_text(width)),
                    None if geometry.points.is_empty() => format!("Circle({circle})"),
                    None => format!("Polygon(points: {points})"),
                };
                let zone = format!("Zone(terrain: {}, shape: {shape})", quoted(terrain));
                return self.add_zone(document, zone);
            }
        };
        Ok(vec![document.push(&list, item)?])
    }

    /// Paint and roads go under the rivers and bridges that are there, or a stroke that strayed over a river would ford it.
    /// The field's own ground goes over all, and so rubs out.
    fn add_zone(&self, document: &mut Document, zone: String) -> Reselected {
        let list = EditedFile::Battlefield.root().field("zones");
        let ground = document.text(&list.parent().field("ground")).unwrap_or("grass".into());
        let is_wet = |terrain: &str| {
            self.catalog
                .terrain
                .find(terrain)
                .is_ok_and(|id| self.catalog.terrain[id].surface != crate::defs::Surface::Earth)
        };
        let over_all = is_wet(&self.options.terrain) || self.options.terrain == ground;
        let is_dry = self.tool == Tool::Road || (matches!(self.tool, Tool::Paint | Tool::Area) && !over_all);
        let is_water = |index: &usize| document.text(&list.item(*index).field("terrain")).is_some_and(|id| is_wet(&id));
        let under = (0..document.items(&list).len()).find(is_water).filter(|_| is_dry);
        match under {
            Some(index) => document.insert(&list.item(index), zone).map(|()| vec![list.item(index)]),
            None => Ok(vec![document.push(&list, zone)?]),
        }
    }
}
