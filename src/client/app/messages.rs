//! Drops old messages even while the battle is paused.
//!
//! Bevy keeps every message until `FixedUpdate` has run, which it never does while time is paused. Only the battle's
//! events are read there, so only they wait for it.

use bevy::{
    ecs::message::{MessageRegistry, signal_message_update_system},
    prelude::*,
};

use crate::battle::BattleEvent;

#[derive(Resource, Default)]
struct HasTicked(bool);

pub(super) fn plugin(app: &mut App) {
    MessageRegistry::deregister_messages::<BattleEvent>(app.world_mut());
    app.init_resource::<Messages<BattleEvent>>().init_resource::<HasTicked>();
    app.add_systems(FixedLast, |mut has_ticked: ResMut<HasTicked>| has_ticked.0 = true);
    app.add_systems(Last, (signal_message_update_system, drop_old_battle_events));
}

fn drop_old_battle_events(mut has_ticked: ResMut<HasTicked>, mut events: ResMut<Messages<BattleEvent>>) {
    if std::mem::take(&mut has_ticked.0) {
        events.update();
    }
}
