//! What lies on the field, found by walking the two files: whatever has an `at`, a `to` or `points`.

use std::any::TypeId;

use bevy::math::{Affine2, Mat2, Vec2, Vec2Swizzles};

use super::document::{Address, Document, EditedFile};
use crate::{
    defs::{Army, Shape},
    files::{Inside, Literal, Node, PathStep, Value, ValueReader, ValueSlot, number_in},
};

/// In the order in which a click prefers them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum ThingKind {
    Order,
    Flag,
    Division,
    /// A rock, a building, a part of a wall or a pickup.
    Object,
    /// The circle of a goal, a plan or a trigger.
    Story,
    Wall,
    Deployment,
    Hill,
    Zone,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Geometry {
    pub at: Option<Vec2>,
    pub radius: Option<f32>,
    pub size: Option<Vec2>,
    pub facing: Option<f32>,
    pub points: Vec<Vec2>,
    /// Of a path or a wall.
    pub width: Option<f32>,
}

#[derive(Clone, Debug)]
pub(super) struct Thing {
    pub kind: ThingKind,
    /// The struct that has the geometry, and the field of it that is `at`.
    pub place: Address,
    pub at_field: &'static str,
    /// What is selected, copied and deleted: the nearest list item or optional field that it is or is in.
    pub owner: Address,
    pub geometry: Geometry,
    /// Its id, or what it is.
    pub label: String,
}

/// Something that other parts of the scenario can name.
pub(super) struct NamedPart {
    pub of: TypeId,
    pub address: Address,
    pub name: String,
}

#[derive(Default)]
pub(super) struct Contents {
    pub things: Vec<Thing>,
    pub names: Vec<NamedPart>,
    /// Each place that names one, with what may be written there.
    pub uses: Vec<(Address, ValueSlot)>,
}

pub(super) fn number_of(node: &Node) -> Option<f64> {
    ValueReader::new(Some(node), "").as_number()
}

pub(super) fn pair_of(node: &Node) -> Option<Vec2> {
    let [x, z] = [0, 1].map(|index| node.child(PathStep::Item(index)).and_then(number_of));
    Some(Vec2::new(x? as f32, z? as f32))
}

/// To a tenth.
pub(super) fn number_text(number: f32) -> String {
    Literal::Single((number * 10.0).round() / 10.0 + 0.0).to_line()
}

pub(super) fn pair_text(pair: Vec2) -> String {
    format!("({}, {})", number_text(pair.x), number_text(pair.y))
}

impl Contents {
    pub fn of(document: &Document) -> Self {
        let mut contents = Self::default();
        for root in EditedFile::BOTH.map(EditedFile::root) {
            if let Some(node) = document.node(&root) {
                contents.visit(document, node, document.slot(&root), &root, &root);
            }
        }
        contents
    }

    fn visit(&mut self, document: &Document, node: &Node, slot: ValueSlot, address: &Address, owner: &Address) {
        match &node.value {
            Value::Scalar if slot.ids().is_some() => self.uses.push((address.clone(), slot)),
            Value::List(items) => {
                let slot = slot.child(None, PathStep::Item(0));
                for (index, item) in items.iter().enumerate() {
                    let address = address.item(index);
                    self.visit(document, item, slot, &address, &address);
                }
            }
            Value::Struct { .. } | Value::Tuple { name: Some(_), .. } => {
                let Inside::Fields(info, fields) = slot.inside(node.name(), "(") else { return };
                let id_field = if info.is::<Army>() { "name" } else { "id" };
                if fields.iter().any(|(name, slot)| *name == id_field && slot.is_text())
                    && let Some(name) = document.text(&address.field(id_field))
                {
                    self.names.push(NamedPart { of: info.type_id(), address: address.field(id_field), name });
                }
                self.things.extend(Thing::of(document, node, &fields, address, owner));
                for (name, slot) in fields {
                    let Some(child) = node.child(PathStep::Field(name)) else { continue };
                    let inner = address.field(name);
                    let owner = if slot.is_required() { owner } else { &inner };
                    self.visit(document, child, slot, &inner, owner);
                }
            }
            _ => {}
        }
    }

    pub fn owned_by<'a>(&'a self, owners: &'a [Address]) -> impl Iterator<Item = &'a Thing> + Clone {
        self.things.iter().filter(|thing| owners.contains(&thing.owner))
    }

    /// With those inside them, such as a Flag's orders.
    pub fn within<'a>(&'a self, owners: &'a [Address]) -> impl Iterator<Item = &'a Thing> + Clone {
        self.things.iter().filter(|thing| owners.iter().any(|owner| owner.holds(&thing.place)))
    }

    /// `stem`, or that with a number, such that nothing has it as its id yet.
    pub fn free_name(&self, stem: &str) -> String {
        super::saving::free_id(stem, |id| self.names.iter().any(|part| part.name.eq_ignore_ascii_case(id)))
    }
}

impl Thing {
    fn of(
        document: &Document,
        node: &Node,
        fields: &[(&'static str, ValueSlot)],
        place: &Address,
        owner: &Address,
    ) -> Option<Self> {
        let spec = |name: &str| fields.iter().find(|(other, _)| *other == name)?.1.field;
        let given = |name: &'static str| spec(name).and_then(|_| node.child(PathStep::Field(name)));
        let number = |name: &'static str| {
            let default = || number_in(spec(name)?.default_value()?.as_partial_reflect());
            given(name).and_then(number_of).or_else(default).map(|number| number as f32)
        };
        let at_field = if spec("to").is_some() { "to" } else { "at" };
        let points: Vec<_> = given("points").map_or(&[][..], Node::items).iter().filter_map(pair_of).collect();
        let geometry = Geometry {
            at: given(at_field).and_then(pair_of),
            radius: number("radius"),
            size: given("size").and_then(pair_of),
            facing: number("facing").or(document.node(&place.field("model")).and(spec("facing")).map(|_| 0.0)),
            width: number("thickness").or(number("width")).filter(|_| !points.is_empty()),
            points,
        };
        if geometry.at.is_none() && geometry.points.is_empty() {
            return None;
        }
        let kind = match place.field_name() {
            "orders" => ThingKind::Order,
            "flags" => ThingKind::Flag,
            "divisions" => ThingKind::Division,
            "walls" => ThingKind::Wall,
            "deployment" => ThingKind::Deployment,
            "hills" => ThingKind::Hill,
            "shape" => ThingKind::Zone,
            "goals" | "plan" | "when" | "of" => ThingKind::Story,
            _ => ThingKind::Object,
        };
        let trigger = place.index_in("triggers").and_then(|_| document.text(&place.first(2).field("id")));
        let own = ["id", "terrain"].into_iter().find_map(|name| document.text(&owner.field(name)));
        let what = if kind == ThingKind::Deployment { "Deployment" } else { node.name().unwrap_or(place.field_name()) };
        let label = trigger.or(own).unwrap_or(what.into());
        Some(Self { kind, place: place.clone(), at_field, owner: owner.clone(), geometry, label })
    }

    pub fn is_troops(&self) -> bool {
        matches!(self.kind, ThingKind::Flag | ThingKind::Division)
    }

    /// The values that must be written to give it that geometry.
    pub fn changes_to(&self, new: &Geometry) -> Vec<(Address, String)> {
        let texts = |geometry: &Geometry| {
            let points = geometry.points.iter().enumerate();
            let fields = [
                (self.at_field, geometry.at.map(pair_text)),
                ("radius", geometry.radius.map(number_text)),
                ("size", geometry.size.map(pair_text)),
                ("facing", geometry.facing.map(|degrees| number_text(degrees.rem_euclid(360.0)))),
            ];
            let fields = fields.into_iter().filter_map(|(name, text)| Some((self.place.field(name), text?)));
            fields
                .chain(points.map(|(index, point)| (self.place.field("points").item(index), pair_text(*point))))
                .collect()
        };
        let [old, new]: [Vec<_>; 2] = [&self.geometry, new].map(texts);
        new.into_iter()
            .enumerate()
            .filter(|(index, value)| old.get(*index) != Some(value))
            .map(|(_, value)| value)
            .collect()
    }
}

impl Geometry {
    pub fn middle(&self) -> Vec2 {
        self.at.unwrap_or_else(|| self.points.iter().sum::<Vec2>() / self.points.len().max(1) as f32)
    }

    pub fn front(&self) -> Vec2 {
        Vec2::from_angle(self.facing.unwrap_or(0.0).to_radians())
    }

    /// A thing with no extent is a small circle.
    pub fn shape(&self) -> Shape {
        let at = self.middle();
        match (self.width, self.size) {
            (Some(width), _) => Shape::Path { points: self.points.clone(), width },
            _ if !self.points.is_empty() => Shape::Polygon { points: self.points.clone() },
            (_, Some(size)) if self.facing.is_some() => {
                let corners =
                    [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)].map(|corner| size * Vec2::from(corner));
                Shape::Polygon { points: corners.map(|corner| at + self.front().rotate(corner)).into() }
            }
            (_, Some(size)) => Shape::Rect { at, size },
            _ => Shape::Circle { at, radius: self.radius.unwrap_or(2.5) },
        }
    }

    /// Moved, turned or mirrored. What is turned lands on whole metres, and a rectangle with no `facing` keeps its sides along x and z.
    pub fn transformed(&self, by: Affine2) -> Self {
        let is_turned = by.matrix2.x_axis.y.abs() > 1e-3;
        let place =
            |point: Vec2| if is_turned { by.transform_point2(point).round() } else { by.transform_point2(point) };
        let turn =
            |degrees: f32| by.transform_vector2(Vec2::from_angle(degrees.to_radians())).to_angle().to_degrees().round();
        Self {
            at: self.at.map(place),
            points: self.points.iter().copied().map(place).collect(),
            facing: self.facing.map(|degrees| if by.matrix2 == Mat2::IDENTITY { degrees } else { turn(degrees) }),
            size: self
                .size
                .map(|size| if by.matrix2.x_axis.x.abs() < 0.5 && self.facing.is_none() { size.yx() } else { size }),
            ..self.clone()
        }
    }
}
