//! The player's mouse and keys.

mod events;
mod groups;
mod keys;
mod layout;
mod orders;
mod probe;
mod selecting;
mod steering;

use bevy::prelude::*;

use super::session::FrameStep;
pub(super) use {
    events::{Pointer, Typed},
    groups::Groups,
    selecting::Pick,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Pointer>().init_resource::<Groups>().add_systems(Startup, selecting::spawn_box);
    app.insert_resource(layout::query_layout().unwrap_or_default());
    app.add_observer(selecting::pick).add_observer(selecting::pick_in_box).add_observer(groups::use_group);
    app.add_observer(orders::give_orders)
        .add_observer(steering::steer)
        .add_observer(keys::press)
        .add_observer(keys::run_the_game);
    let handle = (
        layout::learn_layout,
        events::read_events,
        probe::find_hover,
        selecting::forget_the_lost,
        selecting::show_box,
        orders::preview,
        steering::pan,
    );
    app.add_systems(Update, handle.chain().in_set(FrameStep::Input));
}
