//! Picking Flags by click and by box.

use bevy::prelude::*;

use super::{
    pointer::{Gesture, Pointer},
    shift_held,
};
use crate::{
    battle::{Battle, BattleView, FlagView},
    client::{
        camera::BattleCamera,
        hud::{LabelBoxes, theme},
        session::Selection,
    },
};

#[derive(Component)]
pub(super) struct SelectionBox;

pub(super) fn select(
    battle: Res<Battle>,
    view: Res<BattleView>,
    keys: Res<ButtonInput<KeyCode>>,
    labels: Res<LabelBoxes>,
    camera: Single<(&Camera, &GlobalTransform), With<BattleCamera>>,
    mut gestures: MessageReader<Gesture>,
    mut selection: ResMut<Selection>,
) {
    let is_own = |flag: &FlagView| battle.is_players(flag.army);
    for gesture in gestures.read() {
        let picked: Vec<&FlagView> = match *gesture {
            Gesture::Click(flag) => flag.map(|id| view.flag(id)).into_iter().collect(),
            Gesture::Box(drawn) => {
                let touches = |flag: &&FlagView| {
                    let outline = flag.footprint.corners().into_iter().chain([flag.at()]);
                    let mut on_screen = outline.filter_map(|point| {
                        camera.0.world_to_viewport(camera.1, battle.field.heights.lift(point)).ok()
                    });
                    on_screen.any(|point| drawn.contains(point)) || labels.touches(flag.id, drawn)
                };
                view.living_flags().filter(|flag| is_own(flag)).filter(touches).collect()
            }
            _ => continue,
        };
        let adding = shift_held(&keys) && picked.iter().all(|flag| is_own(flag));
        selection.0.retain(|id| adding && is_own(view.flag(*id)));
        for flag in picked {
            match selection.0.iter().position(|id| *id == flag.id) {
                Some(index) if matches!(gesture, Gesture::Click(_)) => drop(selection.0.remove(index)),
                Some(_) => {}
                None => selection.0.push(flag.id),
            }
        }
    }
    selection.0.retain(|id| view.flag(*id).is_alive() && view.shows(&battle, view.flag(*id)));
}

pub(super) fn spawn_box(mut commands: Commands) {
    let node = Node { position_type: PositionType::Absolute, border: px(1).all(), display: Display::None, ..default() };
    commands.spawn((
        SelectionBox,
        node,
        BorderColor::all(theme::ACCENT),
        BackgroundColor(theme::ACCENT.with_alpha(0.08)),
    ));
}

pub(super) fn show_box(pointer: Res<Pointer>, scale: Res<UiScale>, mut node: Single<&mut Node, With<SelectionBox>>) {
    let mut wanted = Node { display: Display::None, ..node.clone() };
    if let Some(drawn) = pointer.selection_box() {
        let (corner, size) = (drawn.min / scale.0, drawn.size() / scale.0);
        wanted = Node {
            display: Display::Flex,
            left: px(corner.x),
            top: px(corner.y),
            width: px(size.x),
            height: px(size.y),
            ..wanted
        };
    }
    node.set_if_neq(wanted);
}
