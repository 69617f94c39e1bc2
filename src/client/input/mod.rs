//! The player's mouse and keys.

mod camera;
mod events;
mod groups;
mod keys;
mod layout;
mod orders;
mod picking;
mod selecting;
mod walls;

use bevy::prelude::*;

use crate::client::state::{FrameStep, OnBattleJump};
pub(super) use camera::MoveCamera;
pub(super) use events::{InputState, KeyPressed};
pub(super) use picking::Minimap;
pub(super) use selecting::{DivisionClicked, FlagClicked, range_to};

pub(super) use orders::SignalGiven;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<InputState>().add_systems(Startup, selecting::spawn_box);
    app.insert_resource(layout::query_layout().unwrap_or_default());
    app.add_observer(selecting::pick).add_observer(selecting::pick_in_box).add_observer(groups::use_group);
    app.add_observer(selecting::pick_division)
        .add_observer(orders::give_orders)
        .add_observer(camera::move_camera)
        .add_observer(camera::send_camera)
        .add_observer(keys::press)
        .add_observer(keys::run_the_game);
    app.add_systems(OnBattleJump, |mut pointer: ResMut<InputState>| _ = pointer.let_go());
    let handle = (
        layout::learn_layout,
        events::read_events,
        picking::find_hover,
        selecting::forget_the_lost,
        selecting::show_box,
        orders::preview,
        camera::pan,
    );
    app.add_systems(Update, handle.chain().in_set(FrameStep::Input));
}
