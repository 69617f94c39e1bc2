//! What is written over a battle, in Bevy UI.

mod briefing;
mod cards;
mod details;
mod division_banners;
mod division_cards;
mod forecast;
mod labels;
mod lessons;
mod log;
mod minimap;
mod narration;
mod order_bar;
mod status;
mod tags;
mod tooltip;

use bevy::{ecs::schedule::ScheduleLabel, prelude::*};

use crate::client::{
    state::{Backdrop, DivisionBoxes, FrameStep, LabelBoxes, Screen},
    widgets::{column, layer},
};
pub(super) use status::{StatusBar, spawn_speeds};

/// Spawns the HUD for the battle that has just begun.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct BuildHud;

/// A root of the HUD.
#[derive(Component)]
pub(super) struct Hud;

/// The stack at the bottom of the screen: details, order buttons and cards.
#[derive(Component)]
struct Dock;

/// What a picture shows too.
pub(super) fn plugin(app: &mut App) {
    app.add_plugins((labels::plugin, division_banners::plugin, status::plugin, narration::plugin));
}

/// What only a player needs.
pub(super) fn window_plugin(app: &mut App) {
    app.add_plugins((briefing::plugin, lessons::plugin, log::plugin, minimap::plugin, tooltip::plugin));
    app.add_systems(
        BuildHud,
        (spawn_dock, details::spawn, order_bar::spawn, cards::spawn, division_cards::spawn).chain(),
    );
    app.add_systems(BuildHud, status::spawn_speeds.after(status::spawn_status));
    app.add_systems(
        Update,
        (details::fill, order_bar::fill, cards::fill_cards, division_cards::fill_bar, give_way_to_menus)
            .in_set(FrameStep::Draw),
    );
}

fn spawn_dock(mut commands: Commands) {
    let dock = Node { width: percent(100), align_items: AlignItems::Center, ..column(4.0) };
    commands.spawn((Hud, layer(JustifyContent::Center, AlignItems::End, px(6).all()), children![(Dock, dock)]));
}

fn give_way_to_menus(screen: Res<State<Screen>>, mut roots: Query<&mut Visibility, With<Hud>>) {
    for mut visibility in &mut roots {
        visibility.set_if_neq(if *screen != Screen::Battle { Visibility::Hidden } else { Visibility::Inherited });
    }
}

pub(super) fn rebuild_hud(world: &mut World) {
    world.insert_resource(LabelBoxes::default());
    world.insert_resource(DivisionBoxes::default());
    for root in world.query_filtered::<Entity, With<Hud>>().iter(world).collect::<Vec<_>>() {
        world.despawn(root);
    }
    if !world.contains_resource::<Backdrop>() {
        world.run_schedule(BuildHud);
    }
}
