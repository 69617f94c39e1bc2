//! Draws the scenery, and fades whatever would hide troops.

use super::GroundMesh;
use bevy::{platform::collections::HashSet, prelude::*};
use std::collections::{BTreeMap, BTreeSet};

use crate::{
    battle::{Battle, BattleView},
    client::{
        render::{
            BattleScene,
            banners::wind_frame,
            frame::{Frame, MeshInstance},
            models::{MeshId, MeshLibrary},
        },
        settings::Quality,
    },
};

/// A prop is left out beyond this many times its own size, and at low quality one of the backdrop beyond this many.
const DRAW_DISTANCE: f32 = 320.0;
const LOW_BACKDROP_DISTANCE: f32 = 85.0;
/// A prop taller than this can hide a Flag. While it would, it is this opaque.
const MIN_FADED_HEIGHT: f32 = 4.2;
const FADED_OPACITY: f32 = 0.3;
const SECONDS_TO_FADE: f32 = 0.3;
/// The side of a cell in the map of what would hide troops.
const CELL: f32 = 4.0;
/// The side of a square of props that are culled together.
const CHUNK: f32 = 96.0;

pub(super) struct Prop {
    pub mesh: MeshId,
    pub instance: MeshInstance,
    pub kind: PropKind,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum PropKind {
    /// Troops can be among it.
    Scattered,
    Solid,
    /// It is beyond the field.
    Backdrop,
}

#[derive(Default)]
pub(in crate::client::render) struct Scenery(BTreeMap<[i32; 2], PropChunk>);

#[derive(Default)]
struct PropChunk {
    props: Vec<Prop>,
    centre: Vec3,
    radius: f32,
    largest: f32,
}

impl Prop {
    fn size(&self, library: &MeshLibrary) -> f32 {
        let mesh = &library[self.mesh];
        (mesh.height * self.instance.scale.y).max(mesh.girth * self.instance.scale.x)
    }
}

fn chunk_of(at: Vec2) -> [i32; 2] {
    (at / CHUNK).floor().as_ivec2().to_array()
}

fn touches(chunk: [i32; 2], area: Rect) -> bool {
    (0..2).all(|axis| (chunk_of(area.min)[axis]..=chunk_of(area.max)[axis]).contains(&chunk[axis]))
}

impl Scenery {
    /// Puts these props in place of those in the areas.
    pub(super) fn replace(&mut self, areas: &[Rect], props: Vec<Prop>, library: &MeshLibrary) {
        let mut changed = BTreeSet::new();
        for (key, chunk) in self.0.iter_mut().filter(|(key, _)| areas.iter().any(|area| touches(**key, *area))) {
            chunk.props.retain(|prop| !areas.iter().any(|area| area.contains(prop.instance.position.xz())));
            changed.insert(*key);
        }
        for prop in props {
            let key = chunk_of(prop.instance.position.xz());
            self.0.entry(key).or_default().props.push(prop);
            changed.insert(key);
        }
        for (_, chunk) in self.0.iter_mut().filter(|(key, _)| changed.contains(*key)) {
            let places = || chunk.props.iter().map(|prop| prop.instance.position);
            chunk.centre = places().sum::<Vec3>() / chunk.props.len().max(1) as f32;
            chunk.largest = chunk.props.iter().map(|prop| prop.size(library)).fold(0.0, f32::max);
            chunk.radius = places().map(|place| place.distance(chunk.centre)).fold(0.0, f32::max) + 2.0 * chunk.largest;
        }
    }

    /// Paints their shade and their glow on a part of the ground, which lies over `area`.
    pub(super) fn stain(
        &self,
        ground: &mut GroundMesh,
        (area, part): (Rect, URect),
        library: &MeshLibrary,
        toward_sun: Vec2,
    ) {
        let near = self.0.iter().filter(|(key, _)| touches(**key, area.inflate(CHUNK)));
        for Prop { mesh, instance, .. } in near.flat_map(|(_, chunk)| &chunk.props) {
            let baked = &library[*mesh];
            let height = baked.height * instance.scale.y;
            let radius = baked.girth * instance.scale.x;
            if instance.brightness < 0.0 {
                ground.stain(instance.position.xz(), 5.0 * radius, Vec3::new(1.5, 1.22, 0.85), part);
            } else if height > 1.0 && radius > 0.9 && !baked.is_animated() {
                // At low quality this is all the shadow that it has.
                let at = instance.position.xz() - toward_sun * height.min(2.0 * radius) * 0.4;
                ground.stain(at, radius.min(height) * 1.35, Vec3::new(0.78, 0.81, 0.86), part);
            }
        }
    }
}

/// Where a tree would stand between the eye and troops, and how opaque each prop now is.
#[derive(Default)]
pub(in crate::client::render) struct SceneryFade {
    cells: HashSet<IVec2>,
    opacities: Vec<f32>,
}

pub(in crate::client::render) fn draw_scenery(
    battle: Res<Battle>,
    view: Res<BattleView>,
    scene: Res<BattleScene>,
    (time, quality): (Res<Time<Real>>, Res<Quality>),
    mut frame: ResMut<Frame>,
    mut fade: Local<SceneryFade>,
) {
    const TREETOP: f32 = 8.0;
    const LONGEST_SIGHTLINE: f32 = 40.0;
    frame.draw(scene.structures, MeshInstance::new(Vec3::ZERO, Quat::IDENTITY, 1.0));
    let SceneryFade { cells, opacities } = &mut *fade;
    let cell_of = |at: Vec2| (at / CELL).floor().as_ivec2();
    cells.clear();
    for flag in view.shown(&battle) {
        let centre = battle.field.heights.lift(flag.at());
        let to_eye = frame.eye - centre;
        if to_eye.length() > DRAW_DISTANCE * 2.0 || !frame.sees(centre, flag.footprint.radius() + TREETOP) {
            continue;
        }
        // The ground from which a tree's crown would rise across the Flag.
        let sightline = (to_eye.xz() * (TREETOP / to_eye.y.max(TREETOP))).clamp_length_max(LONGEST_SIGHTLINE);
        let onward = sightline.normalize_or(Vec2::X);
        let swept = flag.footprint;
        let reach = Vec2::new(swept.extent(onward), swept.extent(onward.perp())) + 2.5;
        let steps =
            ((reach * 2.0 + Vec2::X * sightline.length()) / (CELL * 0.7)).ceil().as_uvec2().min(UVec2::splat(64)) + 1;
        let offsets = (0..steps.element_product()).map(|step| UVec2::new(step % steps.x, step / steps.x).as_vec2());
        cells.extend(offsets.map(|offset| cell_of(flag.at() + onward.rotate(offset * CELL * 0.7 - reach))));
    }

    let chunks = scene.scenery.0.values();
    opacities.resize(chunks.clone().map(|chunk| chunk.props.len()).sum(), 1.0);
    let mut end = 0;
    // An offscreen frame takes no time, and shows them as they should be.
    let step = if time.delta_secs() > 0.0 { time.delta_secs() / SECONDS_TO_FADE } else { 1.0 };
    for chunk in chunks {
        end += chunk.props.len();
        if chunk.centre.distance(frame.eye) - chunk.radius > DRAW_DISTANCE * chunk.largest
            || !frame.sees(chunk.centre, chunk.radius)
        {
            continue;
        }
        for (prop, opacity) in chunk.props.iter().zip(&mut opacities[end - chunk.props.len()..end]) {
            let &Prop { mesh, mut instance, kind } = prop;
            let size = prop.size(&scene.library);
            let distance = instance.position.distance(frame.eye);
            let is_spared = kind == PropKind::Backdrop && *quality == Quality::Low;
            if distance > size * if is_spared { LOW_BACKDROP_DISTANCE } else { DRAW_DISTANCE } {
                continue;
            }
            if scene.library[mesh].height * instance.scale.y > MIN_FADED_HEIGHT && kind != PropKind::Solid {
                let hides = distance < 1.2 * size
                    || kind == PropKind::Scattered && cells.contains(&cell_of(instance.position.xz()));
                *opacity = (*opacity + if hides { -step } else { step }).clamp(FADED_OPACITY, 1.0);
                instance.opacity = *opacity;
            }
            if scene.library[mesh].is_animated() {
                instance.frames[0] = wind_frame(&scene.library[mesh], &time, instance.position);
            }
            frame.draw(mesh, instance);
        }
    }
}
