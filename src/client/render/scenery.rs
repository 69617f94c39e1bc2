//! Trees, reeds, rocks and landmarks.

use std::f32::consts::TAU;

use bevy::{platform::collections::HashSet, prelude::*};

use super::{
    Stage,
    frame::{Frame, Instance},
    ground::{noise, outskirts},
    models::{Baker, MeshId},
};
use crate::{
    battle::{Battle, BattleView},
    client::settings::Quality,
    crowd::Quirks,
    data::Surface,
};

/// A vast field spreads each kind of scenery more thinly, to keep within this.
const MOST_OF_A_KIND: f32 = 60_000.0;
/// A prop is left out beyond this many times its own height.
const SIGHT: f32 = 320.0;
/// Woods are planted this far beyond the field, on a lattice of this many plots along each side.
const OUTSKIRTS: (f32, u32) = (260.0, 110);
/// A prop taller than this can hide a man. While it would, it is this opaque.
const VEIL: (f32, f32) = (2.6, 0.3);
const SECONDS_TO_FADE: f32 = 0.3;
/// The side of a cell in the map of what would hide troops.
const CELL: f32 = 4.0;

pub(super) struct Prop {
    mesh: MeshId,
    instance: Instance,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// Troops can be among it.
    Growth,
    Solid,
    /// It is beyond the field, and is left out at low quality.
    Backdrop,
}

pub(super) fn place_scenery<'a>(battle: &'a Battle, baker: &mut Baker<'a>) -> Vec<Prop> {
    let (battlefield, field) = (battle.battlefield(), &battle.field);
    let mut props = Vec::new();
    let scatters = field
        .palette
        .iter()
        .flat_map(|id| battle.catalog.terrain[*id].scatter.iter().map(move |scatter| (*id, scatter)));
    for ((terrain, scatter), kind) in scatters.zip(0_u64..) {
        let mesh = baker.bake(&scatter.model);
        let spacing = scatter.spacing.max((battlefield.size.element_product() / MOST_OF_A_KIND).sqrt());
        let plots = (battlefield.size / spacing).ceil().as_uvec2();
        for plot in 0..plots.element_product() {
            let dice = Quirks::new(kind << 32 | u64::from(plot));
            let corner = UVec2::new(plot % plots.x, plot / plots.x).as_vec2();
            let at = (corner + Vec2::new(dice.get(0), dice.get(1))) * spacing - battlefield.size / 2.0;
            let has_footing = field.open.grid.can_stand(at) == battle.catalog.terrain[terrain].passable;
            if battlefield.contains(at) && field.terrain_at(at) == terrain && has_footing {
                let turn = Quat::from_rotation_y(dice.get(2) * TAU);
                let mut instance = Instance::new(field.heights.lift(at), turn, 0.75 + 0.5 * dice.get(3));
                instance.brightness = 0.85 + 0.3 * dice.get(2);
                props.push(Prop { mesh, instance, kind: Kind::Growth });
            }
        }
    }
    for (rock, index) in battlefield.rocks.iter().zip(0_u16..) {
        let mut instance =
            Instance::new(field.heights.lift(rock.at), Quat::from_rotation_y(f32::from(index) * 2.4), 1.0);
        instance.scale = Vec3::new(rock.radius, rock.height, rock.radius);
        props.push(Prop { mesh: baker.shipped("rock"), instance, kind: Kind::Solid });
    }
    for zone in &battlefield.zones {
        if let Some(model) = &battle.catalog.terrain[zone.terrain].landmark {
            let instance = Instance::new(field.heights.lift(zone.shape.bounds().center()), Quat::IDENTITY, 1.0);
            props.push(Prop { mesh: baker.bake(model), instance, kind: Kind::Solid });
        }
    }
    props.extend(plant_outskirts(battle, ["pine", "oak"].map(|id| baker.shipped(id))));
    props
}

fn plant_outskirts(battle: &Battle, trees: [MeshId; 2]) -> impl Iterator<Item = Prop> {
    let (half, (reach, plots)) = (battle.battlefield().size / 2.0, OUTSKIRTS);
    (0..plots * plots).filter_map(move |plot| {
        let dice = Quirks::new(plot.into());
        let corner = UVec2::new(plot % plots, plot / plots).as_vec2() + Vec2::new(dice.get(0), dice.get(1));
        let at = (corner / plots as f32 * 2.0 - 1.0) * (half + reach);
        let is_dry = [-8.0, 0.0, 8.0].into_iter().all(|aside| {
            let edge = battle.field.terrain_at((at + aside).clamp(1.0 - half, half - 1.0));
            battle.catalog.terrain[edge].surface == Surface::Earth
        });
        let is_wooded = noise(at / 55.0) + 0.3 * dice.get(2) > 0.52 && (at.abs() - half).max_element() > 22.0;
        let turn = Quat::from_rotation_y(dice.get(2) * TAU);
        let mut instance = Instance::new(outskirts(battle, at) - Vec3::Y * 0.5, turn, 1.0 + 0.6 * dice.get(3));
        instance.brightness = 0.7 + 0.25 * dice.get(1);
        (is_dry && is_wooded).then_some(Prop {
            mesh: trees[usize::from(noise(at / 90.0 + 9.0) > 0.0)],
            instance,
            kind: Kind::Backdrop,
        })
    })
}

/// Where a tree would stand between the eye and troops, and how opaque each prop now is.
#[derive(Default)]
pub(super) struct Veils {
    cells: HashSet<IVec2>,
    opacities: Vec<f32>,
}

pub(super) fn draw_scenery(
    battle: Res<Battle>,
    view: Res<BattleView>,
    stage: Res<Stage>,
    (time, quality): (Res<Time<Real>>, Res<Quality>),
    mut frame: ResMut<Frame>,
    mut veils: Local<Veils>,
) {
    const TREETOP: f32 = 8.0;
    const LONGEST_SIGHTLINE: f32 = 40.0;
    frame.draw(stage.works, Instance::new(Vec3::ZERO, Quat::IDENTITY, 1.0));
    let Veils { cells, opacities } = &mut *veils;
    let cell_of = |at: Vec2| (at / CELL).floor().as_ivec2();
    cells.clear();
    for flag in view.shown(&battle) {
        let centre = battle.field.heights.lift(flag.at());
        let to_eye = frame.eye - centre;
        if to_eye.length() > SIGHT * 2.0 || !frame.sees(centre, flag.footprint.radius() + TREETOP) {
            continue;
        }
        // The ground from which a tree's crown would rise across the Flag.
        let sightline = (to_eye.xz() * (TREETOP / to_eye.y.max(TREETOP))).clamp_length_max(LONGEST_SIGHTLINE);
        let (onward, swept) = (sightline.normalize_or(Vec2::X), flag.footprint);
        let reach = Vec2::new(swept.extent(onward), swept.extent(onward.perp())) + 2.5;
        let steps =
            ((reach * 2.0 + Vec2::X * sightline.length()) / (CELL * 0.7)).ceil().as_uvec2().min(UVec2::splat(64)) + 1;
        let offsets = (0..steps.element_product()).map(|step| UVec2::new(step % steps.x, step / steps.x).as_vec2());
        cells.extend(offsets.map(|offset| cell_of(flag.at() + onward.rotate(offset * CELL * 0.7 - reach))));
    }

    opacities.resize(stage.props.len(), 1.0);
    // An offscreen frame takes no time, and shows them as they should be.
    let step = if time.delta_secs() > 0.0 { time.delta_secs() / SECONDS_TO_FADE } else { 1.0 };
    for (&Prop { mesh, mut instance, kind }, opacity) in stage.props.iter().zip(opacities) {
        let (height, distance) = (stage.library[mesh].height * instance.scale.y, instance.position.distance(frame.eye));
        if distance > SIGHT * height || kind == Kind::Backdrop && *quality == Quality::Low {
            continue;
        }
        if height > VEIL.0 && kind != Kind::Solid {
            let hides = distance < 1.2 * height || cells.contains(&cell_of(instance.position.xz()));
            *opacity = (*opacity + if hides { -step } else { step }).clamp(VEIL.1, 1.0);
            instance.opacity = *opacity;
        }
        frame.draw(mesh, instance);
    }
}
