//! Trees, reeds, rocks and landmarks.

use std::f32::consts::TAU;

use bevy::{platform::collections::HashSet, prelude::*};

use super::ground::{noise, outskirts};
use crate::{
    battle::{Battle, BattleView},
    client::{
        render::{
            BattleScene,
            frame::{Frame, MeshInstance},
            models::{Baker, MeshId},
        },
        settings::Quality,
    },
    crowd::Quirks,
    defs::Surface,
};

/// A vast field spreads each kind of scenery more thinly, to keep within this.
const MAX_PER_KIND: f32 = 60_000.0;
/// A prop is left out beyond this many times its own height.
const DRAW_DISTANCE: f32 = 320.0;
/// Woods are planted this far beyond the field, on a lattice of this many plots along each side.
const OUTSKIRTS_WIDTH: f32 = 260.0;
const OUTSKIRTS_PLOTS: u32 = 110;
/// A prop taller than this can hide a man. While it would, it is this opaque.
const MIN_FADED_HEIGHT: f32 = 2.6;
const FADED_OPACITY: f32 = 0.3;
const SECONDS_TO_FADE: f32 = 0.3;
/// The side of a cell in the map of what would hide troops.
const CELL: f32 = 4.0;

pub(in crate::client::render) struct Prop {
    mesh: MeshId,
    instance: MeshInstance,
    kind: PropKind,
}

#[derive(Clone, Copy, PartialEq)]
enum PropKind {
    /// Troops can be among it.
    Vegetation,
    Solid,
    /// It is beyond the field, and is left out at low quality.
    Backdrop,
}

pub(in crate::client::render) fn place_scenery<'a>(battle: &'a Battle, baker: &mut Baker<'a>) -> Vec<Prop> {
    let battlefield = battle.battlefield();
    let field = &battle.field;
    let mut props = Vec::new();
    let scatters = field
        .palette
        .iter()
        .flat_map(|id| battle.catalog.terrain[*id].scatter.iter().map(move |scatter| (*id, scatter)));
    for ((terrain, scatter), kind) in scatters.zip(0_u64..) {
        let mesh = baker.bake(&scatter.model);
        let spacing = scatter.spacing.max((battlefield.size.element_product() / MAX_PER_KIND).sqrt());
        let plots = (battlefield.size / spacing).ceil().as_uvec2();
        for plot in 0..plots.element_product() {
            let random = Quirks::new(kind << 32 | u64::from(plot));
            let corner = UVec2::new(plot % plots.x, plot / plots.x).as_vec2();
            let at = (corner + Vec2::new(random.get(0), random.get(1))) * spacing - battlefield.size / 2.0;
            let has_footing = field.open.grid.can_stand(at) == battle.catalog.terrain[terrain].passable;
            if battlefield.contains(at) && field.terrain_at(at) == terrain && has_footing {
                let turn = Quat::from_rotation_y(random.get(2) * TAU);
                let mut instance = MeshInstance::new(field.heights.lift(at), turn, 0.75 + 0.5 * random.get(3));
                instance.brightness = 0.85 + 0.3 * random.get(2);
                props.push(Prop { mesh, instance, kind: PropKind::Vegetation });
            }
        }
    }
    for (rock, index) in battlefield.rocks.iter().zip(0_u16..) {
        let mut instance =
            MeshInstance::new(field.heights.lift(rock.at), Quat::from_rotation_y(f32::from(index) * 2.4), 1.0);
        instance.scale = Vec3::new(rock.radius, rock.height, rock.radius);
        props.push(Prop { mesh: baker.shipped("rock"), instance, kind: PropKind::Solid });
    }
    for zone in &battlefield.zones {
        if let Some(model) = &battle.catalog.terrain[zone.terrain].landmark {
            let instance = MeshInstance::new(field.heights.lift(zone.shape.bounds().center()), Quat::IDENTITY, 1.0);
            props.push(Prop { mesh: baker.bake(model), instance, kind: PropKind::Solid });
        }
    }
    props.extend(plant_outskirts(battle, ["pine", "oak"].map(|id| baker.shipped(id))));
    props
}

fn plant_outskirts(battle: &Battle, trees: [MeshId; 2]) -> impl Iterator<Item = Prop> {
    let half = battle.battlefield().size / 2.0;
    let reach = OUTSKIRTS_WIDTH;
    let plots = OUTSKIRTS_PLOTS;
    (0..plots * plots).filter_map(move |plot| {
        let random = Quirks::new(plot.into());
        let corner = UVec2::new(plot % plots, plot / plots).as_vec2() + Vec2::new(random.get(0), random.get(1));
        let at = (corner / plots as f32 * 2.0 - 1.0) * (half + reach);
        let is_dry = [-8.0, 0.0, 8.0].into_iter().all(|aside| {
            let edge = battle.field.terrain_at((at + aside).clamp(1.0 - half, half - 1.0));
            battle.catalog.terrain[edge].surface == Surface::Earth
        });
        let is_wooded = noise(at / 55.0) + 0.3 * random.get(2) > 0.52 && (at.abs() - half).max_element() > 22.0;
        let turn = Quat::from_rotation_y(random.get(2) * TAU);
        let mut instance = MeshInstance::new(outskirts(battle, at) - Vec3::Y * 0.5, turn, 1.0 + 0.6 * random.get(3));
        instance.brightness = 0.7 + 0.25 * random.get(1);
        (is_dry && is_wooded).then_some(Prop {
            mesh: trees[usize::from(noise(at / 90.0 + 9.0) > 0.0)],
            instance,
            kind: PropKind::Backdrop,
        })
    })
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

    opacities.resize(scene.props.len(), 1.0);
    // An offscreen frame takes no time, and shows them as they should be.
    let step = if time.delta_secs() > 0.0 { time.delta_secs() / SECONDS_TO_FADE } else { 1.0 };
    for (&Prop { mesh, mut instance, kind }, opacity) in scene.props.iter().zip(opacities) {
        let height = scene.library[mesh].height * instance.scale.y;
        let distance = instance.position.distance(frame.eye);
        if distance > DRAW_DISTANCE * height || kind == PropKind::Backdrop && *quality == Quality::Low {
            continue;
        }
        if height > MIN_FADED_HEIGHT && kind != PropKind::Solid {
            let hides = distance < 1.2 * height || cells.contains(&cell_of(instance.position.xz()));
            *opacity = (*opacity + if hides { -step } else { step }).clamp(FADED_OPACITY, 1.0);
            instance.opacity = *opacity;
        }
        frame.draw(mesh, instance);
    }
}
