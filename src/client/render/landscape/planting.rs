//! Where the trees, reeds, hedges, rocks and buildings stand, and in what colours.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::{
    Country, GroundMesh,
    noise::{noise, ramp},
    painter::pool_depth,
    scenery::{Prop, PropKind, Scenery},
    seasons::greenness,
};
use crate::{
    battle::Battle,
    client::render::{
        Sky,
        frame::{MeshInstance, facing},
        models::{Baker, MeshId},
    },
    crowd::Quirks,
    defs::{Season, Surface},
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

struct Planter<'a, 'b> {
    battle: &'a Battle,
    country: &'b Country<'a>,
    baker: &'b mut Baker<'a>,
    ground: &'b mut GroundMesh,
    /// Each mesh that has been made ready for the season, and whether it takes an army's colour.
    dressed: Vec<(MeshId, bool)>,
    starts: Vec<(IVec2, Color)>,
    toward_sun: Vec2,
    props: Vec<Prop>,
}

/// It also paints their shade on the ground.
pub(in crate::client::render) fn place_scenery<'a>(
    battle: &'a Battle,
    country: &Country<'a>,
    baker: &mut Baker<'a>,
    ground: &mut GroundMesh,
) -> Scenery {
    let toward_sun = Sky::of(battle).toward_sun.xz();
    let starts = army_starts(battle);
    let mut planter =
        Planter { battle, country, baker, ground, dressed: Vec::new(), starts, toward_sun, props: Vec::new() };
    planter.scatter();
    planter.landmarks();
    if country.ground.surface == Surface::Earth {
        planter.woods();
        planter.hedges();
    }
    Scenery::new(planter.props, &planter.baker.library)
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

/// A place in each plot of a lattice over an area, with dice of its own.
fn lattice(size: Vec2, spacing: f32, seed: u64) -> impl Iterator<Item = (Vec2, Quirks)> {
    let plots = (size / spacing).ceil().as_uvec2();
    (0..plots.element_product()).map(move |plot| {
        let [jitter, dice] = [0, 1].map(|roll| Quirks::new(seed << 33 | roll << 32 | u64::from(plot)));
        let corner = UVec2::new(plot % plots.x, plot / plots.x).as_vec2();
        ((corner + Vec2::new(jitter.get(0), jitter.get(1))) * spacing - size / 2.0, dice)
    })
}

impl Planter<'_, '_> {
    /// Returns whether the mesh takes an army's colour. If not, its green takes the instance's.
    fn dress(&mut self, mesh: MeshId) -> bool {
        if let Some((_, is_armys)) = self.dressed.iter().find(|(other, _)| *other == mesh) {
            return *is_armys;
        }
        let vertices = self.baker.library.vertices_of(mesh);
        let is_armys = vertices.iter().any(|vertex| vertex.paint().w > 0.0);
        for vertex in vertices {
            let paint = vertex.paint();
            if self.country.battlefield.season == Season::Winter && paint.w == 0.0 && vertex.normal().y > 0.55 {
                vertex.repaint(paint.xyz().lerp(Vec3::new(0.72, 0.76, 0.82), 0.85).extend(0.0));
            } else if !is_armys {
                vertex.repaint(paint.with_w(greenness(paint.xyz())));
            }
        }
        self.dressed.push((mesh, is_armys));
        is_armys
    }

    /// Standing at a place, and turned any way.
    fn instance(&mut self, mesh: MeshId, at: Vec2, dice: Quirks, is_evergreen: bool) -> MeshInstance {
        let colour = if self.dress(mesh) {
            let nearest = self.starts.iter().min_by_key(|(start, _)| start.distance_squared(at.as_ivec2()));
            nearest.map_or(LinearRgba::WHITE, |(_, colour)| colour.to_linear())
        } else {
            let is_tree = self.baker.library[mesh].height > TREE_HEIGHT;
            LinearRgba::from_vec3(self.country.battlefield.season.of_leaves(dice, is_evergreen, is_tree))
        };
        let position = Vec3::new(at.x, self.ground.relief.height_at(at), at.y);
        let mut instance = MeshInstance::new(position, Quat::from_rotation_y(dice.get(0) * TAU), 1.0).coloured(colour);
        instance.brightness = 0.85 + 0.3 * dice.get(0);
        instance
    }

    fn add(&mut self, mesh: MeshId, instance: MeshInstance, kind: PropKind) {
        let baked = &self.baker.library[mesh];
        let height = baked.height * instance.scale.y;
        let radius = baked.girth * instance.scale.x;
        if instance.brightness < 0.0 {
            self.ground.stain(instance.position.xz(), 5.0 * radius, Vec3::new(1.5, 1.22, 0.85));
        } else if height > 1.0 && radius > 0.9 && !baked.is_animated() {
            // At low quality this is all the shadow that it has.
            let at = instance.position.xz() - self.toward_sun * height.min(2.0 * radius) * 0.4;
            self.ground.stain(at, radius.min(height) * 1.35, Vec3::new(0.78, 0.81, 0.86));
        }
        self.props.push(Prop { mesh, instance, kind });
    }

    fn scatter(&mut self) {
        let battle = self.battle;
        let field = &battle.field;
        let size = battle.battlefield().size;
        let terrains = field.palette.iter().map(|id| (*id, &battle.catalog.terrain[*id]));
        let scatters =
            terrains.flat_map(|(id, terrain)| terrain.scatter.iter().map(move |scatter| (id, terrain, scatter)));
        for ((id, terrain, scatter), seed) in scatters.zip(1..) {
            let mesh = self.baker.bake(&scatter.model);
            let is_plant = !self.dress(mesh);
            let thins_out = is_plant && id != battle.battlefield().ground && (terrain.conceals || terrain.pools > 0.0);
            let spacing = scatter.spacing.max((size.element_product() / MAX_PER_KIND).sqrt());
            for (at, dice) in lattice(size, spacing, seed) {
                let has_footing = || field.open.grid.can_stand(at) == terrain.passable && pool_depth(terrain, at) < 0.4;
                if field.terrain_at(at) != id || !battle.battlefield().contains(at) || !has_footing() {
                    continue;
                }
                let rim = RIM * (1.0 + 0.9 * noise(at / 8.0));
                let round = (0..8).map(|eighth| at + Vec2::from_angle(eighth as f32 * TAU / 8.0) * rim);
                let depth = if thins_out {
                    round.filter(|near| field.terrain_at(*near) == id).count() as f32 / 8.0
                } else {
                    1.0
                };
                if dice.get(1) > ramp(0.1, 0.9, depth) {
                    continue;
                }
                let mut instance = self.instance(mesh, at, dice, scatter.evergreen);
                if is_plant {
                    // Those that have been spread out are larger, so that a wood still looks like one.
                    let room = (spacing / scatter.spacing).sqrt().min(1.5);
                    instance.scale *= (0.75 + 0.5 * dice.get(2)) * (0.45 + 0.55 * depth) * room;
                }
                self.add(mesh, if scatter.glows { instance.unlit() } else { instance }, PropKind::Scattered);
            }
        }
    }

    fn landmarks(&mut self) {
        let battle = self.battle;
        for (rock, dice) in battle.battlefield().rocks.iter().zip((0..).map(Quirks::new)) {
            let mesh = match &rock.model {
                Some(model) => self.baker.bake(model),
                None => self.baker.shipped("rock"),
            };
            let mut instance = self.instance(mesh, rock.at, dice, false);
            if let Some(degrees) = rock.facing {
                instance = instance.turned(facing(Vec2::from_angle(degrees.to_radians())));
            }
            let baked = &self.baker.library[mesh];
            let across = rock.radius / baked.girth.max(0.01);
            instance.scale = Vec3::new(across, rock.height / baked.height.max(0.01), across);
            self.add(mesh, instance, PropKind::Solid);
        }
        for zone in &battle.battlefield().zones {
            if let Some(model) = &battle.catalog.terrain[zone.terrain].landmark {
                let mesh = self.baker.bake(model);
                let instance = self.instance(mesh, zone.shape.bounds().center(), Quirks::new(0), false);
                self.add(mesh, instance.turned(Quat::IDENTITY), PropKind::Solid);
            }
        }
    }

    fn woods(&mut self) {
        let country = self.country;
        let trees = ["pine", "oak"].map(|id| self.baker.shipped(id));
        let size = country.battlefield.size + 2.0 * OUTSKIRTS * country.scale;
        for (at, dice) in lattice(size, TREE_SPACING * country.scale, 0).filter(|(at, _)| country.beyond(*at) > 1.0) {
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
                self.add(mesh, instance, PropKind::Backdrop);
            }
        }
    }

    /// Round the farms beyond the field, with here and there a tree or a hut.
    fn hedges(&mut self) {
        let country = self.country;
        let [hedge, oak, hut] = ["hedge", "oak", "hut"].map(|id| self.baker.shipped(id));
        let reach = OUTSKIRTS * country.scale;
        let edges = country.plot_edges((country.battlefield.size / 2.0 + reach).length(), HEDGE_LENGTH * country.scale);
        for ((at, along), dice) in edges.into_iter().zip((0..).map(Quirks::new)) {
            let is_farmed = |side: f32| country.plot_at(at + along.perp() * side).crop.is_some();
            if !(7.0 * country.scale..reach).contains(&country.beyond(at))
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
            let rise = self.ground.relief.height_at(at + along) - instance.position.y;
            instance = instance.turned(facing(along) * Quat::from_rotation_x(if mesh == hedge { -rise } else { 0.0 }));
            instance.scale *= if mesh == hedge { country.scale } else { country.scale.sqrt() };
            self.add(mesh, instance, PropKind::Backdrop);
        }
    }
}
