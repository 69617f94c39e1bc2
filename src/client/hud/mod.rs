//! What is written over a battle, in Bevy UI.

mod announcements;
mod briefing;
mod card_order;
mod cards;
mod details;
mod division_cards;
mod forecast;
mod goals;
mod labels;
mod layout;
mod lessons;
mod log;
mod minimap;
mod name_plates;
mod narration;
mod order_bar;
mod overlay_buttons;
mod pursuit;
mod status;
mod tags;
mod tooltip;

use bevy::{ecs::schedule::ScheduleLabel, prelude::*};

use crate::client::state::{Backdrop, DivisionBoxes, FrameStep, LabelBoxes, PhotoMode, Screen};
pub(super) use layout::{HudSlots, side_tray, strip_tray};

/// Spawns the parts of the HUD in their [`HudSlots`], for the battle that has just begun.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct BuildHud;

/// A root of the HUD.
#[derive(Component)]
pub(super) struct Hud;

/// What a picture shows too.
pub(super) fn plugin(app: &mut App) {
    app.add_plugins((labels::plugin, name_plates::plugin, status::plugin, goals::plugin, narration::plugin));
}

/// What only a player needs.
pub(super) fn window_plugin(app: &mut App) {
    app.add_plugins((briefing::plugin, lessons::plugin, log::plugin, minimap::plugin, tooltip::plugin));
    app.add_plugins((announcements::plugin, overlay_buttons::plugin, pursuit::plugin));
    let dock = (order_bar::spawn, division_cards::spawn_bar, cards::spawn, division_cards::spawn_cards);
    app.add_systems(BuildHud, (details::spawn, status::spawn_buttons, dock.chain()));
    let fill = (details::fill, order_bar::fill, cards::fill_cards, division_cards::fill_bar, layout::dodge_inspector);
    app.add_systems(Update, (fill.run_if(resource_exists::<HudSlots>), give_way).in_set(FrameStep::Draw));
}

fn give_way(screen: Res<State<Screen>>, photo: Option<Res<PhotoMode>>, mut roots: Query<&mut Visibility, With<Hud>>) {
    let is_shown = *screen == Screen::Battle && photo.is_none();
    for mut visibility in &mut roots {
        visibility.set_if_neq(if is_shown { Visibility::Inherited } else { Visibility::Hidden });
    }
}

/// For what is placed over the field by its `UiTransform`.
fn spawn_field_layer(commands: &mut Commands, order: i32) -> Entity {
    let whole = Node { position_type: PositionType::Absolute, width: percent(100), height: percent(100), ..default() };
    commands.spawn((Hud, whole, GlobalZIndex(order))).id()
}

pub(super) fn rebuild_hud(world: &mut World) {
    world.insert_resource(LabelBoxes::default());
    world.insert_resource(DivisionBoxes::default());
    world.remove_resource::<HudSlots>();
    for root in world.query_filtered::<Entity, With<Hud>>().iter(world).collect::<Vec<_>>() {
        world.despawn(root);
    }
    if !world.contains_resource::<Backdrop>() {
        layout::spawn_slots(world);
        world.run_schedule(BuildHud);
    }
}
