//! Trees, reeds, rocks and landmarks.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::{
    Stage,
    frame::{Frame, Instance},
    models::MeshId,
};
use crate::{battle::Battle, crowd::Quirks};

/// A vast field spreads each kind of scenery more thinly, to keep within this.
const MOST_OF_A_KIND: f32 = 60_000.0;
/// A prop is left out beyond this many times its own height.
const SIGHT: f32 = 320.0;

pub(super) struct Prop {
    mesh: MeshId,
    instance: Instance,
}

pub(super) fn place_scenery(battle: &Battle, rock_mesh: MeshId) -> Vec<Prop> {
    let (battlefield, field) = (battle.battlefield(), &battle.field);
    let mut props = Vec::new();
    let scatters = field
        .palette
        .iter()
        .flat_map(|id| battle.catalog.terrain[*id].scatter.iter().map(move |scatter| (*id, scatter)));
    for ((terrain, scatter), kind) in scatters.zip(0_u64..) {
        let spacing = scatter.spacing.max((battlefield.size.element_product() / MOST_OF_A_KIND).sqrt());
        let plots = (battlefield.size / spacing).ceil().as_uvec2();
        for plot in 0..plots.element_product() {
            let dice = Quirks::new(kind << 32 | u64::from(plot));
            let corner = UVec2::new(plot % plots.x, plot / plots.x).as_vec2();
            let at = (corner + Vec2::new(dice.get(0), dice.get(1))) * spacing - battlefield.size / 2.0;
            let has_footing = field.open.grid.can_stand(at) == battle.catalog.terrain[terrain].passable;
            if battlefield.contains(at) && field.terrain_at(at) == terrain && has_footing {
                let turn = Quat::from_rotation_y(dice.get(2) * TAU);
                let mut instance =
                    Instance::new(field.heights.lift(at), turn, scatter.model.scale * (0.75 + 0.5 * dice.get(3)));
                instance.brightness = 0.85 + 0.3 * dice.get(2);
                props.push(Prop { mesh: scatter.model.file.into(), instance });
            }
        }
    }
    for (rock, index) in battlefield.rocks.iter().zip(0_u16..) {
        let mut instance =
            Instance::new(field.heights.lift(rock.at), Quat::from_rotation_y(f32::from(index) * 2.4), 1.0);
        instance.scale = Vec3::new(rock.radius, rock.height, rock.radius);
        props.push(Prop { mesh: rock_mesh, instance });
    }
    for zone in &battlefield.zones {
        if let Some(model) = &battle.catalog.terrain[zone.terrain].landmark {
            let instance = Instance::new(field.heights.lift(zone.shape.bounds().center()), Quat::IDENTITY, model.scale);
            props.push(Prop { mesh: model.file.into(), instance });
        }
    }
    props
}

pub(super) fn draw_scenery(stage: Res<Stage>, mut frame: ResMut<Frame>) {
    frame.draw(stage.works, Instance::new(Vec3::ZERO, Quat::IDENTITY, 1.0));
    for &Prop { mesh, instance } in &stage.props {
        let sight = SIGHT * stage.library.meshes[mesh.0].height * instance.scale.y;
        if instance.position.distance_squared(frame.eye) < sight * sight {
            frame.draw(mesh, instance);
        }
    }
}
