//! Where the trees, reeds, hedges, rocks and buildings stand, and in what colours.

use std::f32::consts::TAU;

use bevy::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use super::{
    Country,
    noise::{noise, ramp},
    painter::pool_depth,
    prop_meshes::{PropMesh, PropMeshes},
    relief::Relief,
    scenery::{Prop, PropKind},
};
use crate::{
    battle::Battle,
    client::render::{
        frame::{MeshInstance, facing},
        models::MeshLibrary,
    },
    crowd::Quirks,
    defs::{ModelRef, Surface},
};

/// A vast field spreads each kind of scenery more thinly, to keep within this.
const MAX_PER_KIND: f32 = 90_000.0;
/// Woods and hedges are planted this many metres beyond the field, in country of the usual scale.
const OUTSKIRTS: f32 = 340.0;
const TREE_SPACING: f32 = 8.5;
const HEDGE_LENGTH: f32 = 9.0;
/// A plant taller than this turns with the seasons as a tree does.
const TREE_HEIGHT: f32 = 3.0;
/// A wood or a marsh thins out within about so many metres of its edge.
const RIM: f32 = 7.0;

pub(super) struct Planter<'a> {
    pub battle: &'a Battle,
    pub country: &'a Country<'a>,
    pub meshes: &'a PropMeshes,
    pub library: &'a MeshLibrary,
    pub relief: &'a Relief,
    /// With these, only what stands in them is planted, and by the battlefield's zones, since its grid may be stale.
    pub areas: Option<&'a [Rect]>,
}

/// Roughly where each army begins, with its colour. A tent or a keep flies that of the nearest.
pub(in crate::client::render) fn army_starts(battle: &Battle) -> Vec<(IVec2, Color)> {
    const ROUNDING: f32 = 20.0;
    let start = |army| {
        let flags = &battle.army(army).flags;
        let centre = flags.iter().map(|flag| flag.at).sum::<Vec2>() / flags.len().max(1) as f32;
        (((centre / ROUNDING).round() * ROUNDING).as_ivec2(), battle.colour_of(army))
    };
    battle.armies().map(start).collect()
}

/// A place in each plot of a lattice over `size` that touches `area`, with dice of its own.
fn lattice(size: Vec2, spacing: f32, seed: u64, area: Rect) -> impl Iterator<Item = (Vec2, Quirks)> {
    let plots = (size / spacing).ceil().as_uvec2();
    let first = ((area.min + size / 2.0) / spacing).as_uvec2();
    let end = ((area.max + size / 2.0) / spacing).ceil().as_uvec2().min(plots);
    (first.y..end.y).flat_map(move |z| (first.x..end.x).map(move |x| UVec2::new(x, z))).map(move |corner| {
        let plot = corner.y * plots.x + corner.x;
        let [jitter, dice] = [0, 1].map(|roll| Quirks::new(seed << 33 | roll << 32 | u64::from(plot)));
        ((corner.as_vec2() + Vec2::new(jitter.get(0), jitter.get(1))) * spacing - size / 2.0, dice)
    })
}

impl Planter<'_> {
    pub fn plant(&self) -> Vec<Prop> {
        let starts = army_starts(self.battle);
        let mut props = Vec::new();
        let mut add = |mesh: PropMesh, mut instance: MeshInstance, kind| {
            if mesh.is_armys {
                let nearest =
                    starts.iter().min_by_key(|(start, _)| start.distance_squared(instance.position.xz().as_ivec2()));
                instance = instance.coloured(nearest.map_or(LinearRgba::WHITE, |(_, colour)| colour.to_linear()));
            }
            props.push(Prop { mesh: mesh.id, instance, kind });
        };
        self.scatter(&mut add);
        self.landmarks(&mut add);
        let bounds = self.bounds();
        if self.country.ground.surface == Surface::Earth
            && self.country.beyond(bounds.min.abs().max(bounds.max.abs())) > 0.0
        {
            self.woods(&mut add);
            self.hedges(&mut add);
        }
        props
    }

    fn bounds(&self) -> Rect {
        let everywhere = Rect::from_center_half_size(Vec2::ZERO, Vec2::splat(1e5));
        self.areas.map_or(everywhere, |areas| areas.iter().fold(Rect::EMPTY, |bounds, area| bounds.union(*area)))
    }

    fn is_wanted(&self, at: Vec2) -> bool {
        self.areas.is_none_or(|areas| areas.iter().any(|area| area.contains(at)))
    }

    fn shipped(&self, id: &str) -> PropMesh {
        self.mesh(&self.battle.catalog.models.shipped(id))
    }

    fn mesh(&self, model: &ModelRef) -> PropMesh {
        self.meshes.find(model).expect("the scene was built with every model of its field")
    }

    /// Standing at a place, and turned any way.
    fn instance(&self, mesh: PropMesh, at: Vec2, dice: Quirks, is_evergreen: bool) -> MeshInstance {
        let is_tree = self.library[mesh.id].height > TREE_HEIGHT;
        let colour = LinearRgba::from_vec3(self.country.battlefield.season.of_leaves(dice, is_evergreen, is_tree));
        let position = Vec3::new(at.x, self.relief.height_at(at), at.y);
        let mut instance = MeshInstance::new(position, Quat::from_rotation_y(dice.get(0) * TAU), 1.0).coloured(colour);
        instance.brightness = 0.85 + 0.3 * dice.get(0);
        instance
    }

    fn scatter(&self, add: &mut impl FnMut(PropMesh, MeshInstance, PropKind)) {
        let Battle { catalog, field, .. } = self.battle;
        let battlefield = self.battle.battlefield();
        let size = battlefield.size;
        let near = self.bounds().inflate(2.0 * RIM);
        let zones = battlefield.zones.iter().map(|zone| (zone, zone.shape.bounds()));
        let zones: Vec<_> = zones.filter(|(_, bounds)| !bounds.intersect(near).is_empty()).collect();
        let terrain_at = |at: Vec2| {
            if self.areas.is_none() {
                return field.terrain_at(at);
            }
            let middle =
                field.open.grid.centre_of(field.open.grid.cell_of(at.clamp(0.5 - size / 2.0, size / 2.0 - 0.5)));
            let top = zones.iter().rfind(|(zone, bounds)| bounds.contains(middle) && zone.shape.distance(middle) < 0.0);
            top.map_or(battlefield.ground, |(zone, _)| zone.terrain)
        };
        let can_stand = |at: Vec2| match self.areas {
            Some(_) => battlefield.obstacle_at(at, &catalog.terrain).is_none(),
            None => field.open.grid.can_stand(at),
        };
        for id in battlefield.palette() {
            let terrain = &catalog.terrain[id];
            for (scatter, seed) in terrain.scatter.iter().zip(u64::from(xxh3_64(terrain.name.as_bytes()) as u16) + 1..)
            {
                let mesh = self.mesh(&scatter.model);
                let thins_out = !mesh.is_armys && id != battlefield.ground && (terrain.conceals || terrain.pools > 0.0);
                let spacing = scatter.spacing.max((size.element_product() / MAX_PER_KIND).sqrt());
                for (at, dice) in lattice(size, spacing, seed, self.bounds()).filter(|(at, _)| self.is_wanted(*at)) {
                    let has_footing = || can_stand(at) == terrain.passable && pool_depth(terrain, at) < 0.4;
                    if terrain_at(at) != id || !battlefield.contains(at) || !has_footing() {
                        continue;
                    }
                    let rim = RIM * (1.0 + 0.9 * noise(at / 8.0));
                    let round = (0..8).map(|eighth| at + Vec2::from_angle(eighth as f32 * TAU / 8.0) * rim);
                    let depth =
                        if thins_out { round.filter(|near| terrain_at(*near) == id).count() as f32 / 8.0 } else { 1.0 };
                    if dice.get(1) > ramp(0.1, 0.9, depth) {
                        continue;
                    }
                    let mut instance = self.instance(mesh, at, dice, scatter.evergreen);
                    if !mesh.is_armys {
                        // Those that have been spread out are larger, so that a wood still looks like one.
                        let room = (spacing / scatter.spacing).sqrt().min(1.5);
                        instance.scale *= (0.75 + 0.5 * dice.get(2)) * (0.45 + 0.55 * depth) * room;
                    }
                    add(mesh, if scatter.glows { instance.unlit() } else { instance }, PropKind::Scattered);
                }
            }
        }
    }

    fn landmarks(&self, add: &mut impl FnMut(PropMesh, MeshInstance, PropKind)) {
        let battle = self.battle;
        for rock in battle.battlefield().rocks.iter().filter(|rock| self.is_wanted(rock.at)) {
            let mesh = rock.model.as_ref().map_or_else(|| self.shipped("rock"), |model| self.mesh(model));
            let dice = Quirks::new(u64::from(rock.at.x.to_bits()) << 32 | u64::from(rock.at.y.to_bits()));
            let mut instance = self.instance(mesh, rock.at, dice, false);
            if let Some(degrees) = rock.facing {
                instance = instance.turned(facing(Vec2::from_angle(degrees.to_radians())));
            }
            let baked = &self.library[mesh.id];
            let across = rock.radius / baked.girth.max(0.01);
            instance.scale = Vec3::new(across, rock.height / baked.height.max(0.01), across);
            add(mesh, instance, PropKind::Solid);
        }
        for building in battle.battlefield().buildings.iter().filter(|building| self.is_wanted(building.at)) {
            let mesh = self.mesh(&building.model);
            let dice = Quirks::new(u64::from(building.at.x.to_bits()) << 32 | u64::from(building.at.y.to_bits()));
            let mut instance = self.instance(mesh, building.at, dice, false).turned(facing(building.front()));
            let across = building.size.yx() / 2.0 / mesh.half_size;
            instance.scale = Vec3::new(across.x, building.height / self.library[mesh.id].height.max(0.01), across.y);
            add(mesh, instance, PropKind::Solid);
        }
        for zone in &battle.battlefield().zones {
            let at = zone.shape.bounds().center();
            if let Some(model) = battle.catalog.terrain[zone.terrain].landmark.as_ref().filter(|_| self.is_wanted(at)) {
                let mesh = self.mesh(model);
                add(mesh, self.instance(mesh, at, Quirks::new(0), false).turned(Quat::IDENTITY), PropKind::Solid);
            }
        }
    }

    fn woods(&self, add: &mut impl FnMut(PropMesh, MeshInstance, PropKind)) {
        let country = self.country;
        let trees = ["pine", "oak"].map(|id| self.shipped(id));
        let size = country.battlefield.size + 2.0 * OUTSKIRTS * country.scale;
        let places = lattice(size, TREE_SPACING * country.scale, 0, self.bounds());
        for (at, dice) in places.filter(|(at, _)| country.beyond(*at) > 1.0 && self.is_wanted(*at)) {
            let thickness = match country.zone_near(at, 3.0) {
                Some(terrain) if terrain.conceals => 1.0,
                Some(_) => continue,
                None => ramp(-0.03, 0.14, country.woodedness(at)),
            };
            if dice.get(1) < thickness {
                let is_pine = noise(at / 90.0 + 9.0) + dice.get(2) > 0.65;
                let mesh = trees[usize::from(!is_pine)];
                let mut instance = self.instance(mesh, at, dice, is_pine);
                instance.scale *= (0.65 + 0.3 * thickness + 0.45 * dice.get(2)) * country.scale.powf(0.7);
                add(mesh, instance, PropKind::Backdrop);
            }
        }
    }

    /// Round the farms beyond the field, with here and there a tree or a hut.
    fn hedges(&self, add: &mut impl FnMut(PropMesh, MeshInstance, PropKind)) {
        let country = self.country;
        let [hedge, oak, hut] = ["hedge", "oak", "hut"].map(|id| self.shipped(id));
        let reach = OUTSKIRTS * country.scale;
        let edges = country.plot_edges((country.battlefield.size / 2.0 + reach).length(), HEDGE_LENGTH * country.scale);
        for ((at, along), dice) in edges.into_iter().zip((0..).map(Quirks::new)) {
            let is_farmed = |side: f32| country.plot_at(at + along.perp() * side).crop.is_some();
            if !self.is_wanted(at)
                || !(7.0 * country.scale..reach).contains(&country.beyond(at))
                || !(is_farmed(4.0) || is_farmed(-4.0))
                || country.woodedness(at) > 0.0
                || country.zone_near(at, 7.0 * country.scale).is_some()
            {
                continue;
            }
            let mesh = match dice.get(1) {
                ..0.012 => hut,
                ..0.1 => oak,
                ..0.17 => continue,
                _ => hedge,
            };
            let mut instance = self.instance(mesh, at, dice, false);
            let rise = self.relief.height_at(at + along) - instance.position.y;
            instance =
                instance.turned(facing(along) * Quat::from_rotation_x(if mesh.id == hedge.id { -rise } else { 0.0 }));
            instance.scale *= if mesh.id == hedge.id { country.scale } else { country.scale.sqrt() };
            add(mesh, instance, PropKind::Backdrop);
        }
    }
}
