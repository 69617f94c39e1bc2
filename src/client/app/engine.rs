//! What the window and the offscreen renderer share.

use bevy::{
    app::PluginGroupBuilder,
    ecs::schedule::SingleThreadedExecutor,
    log::{Level, LogPlugin},
    prelude::*,
    render::RenderApp,
};

use crate::{
    ai::{AiPlugin, Unattended},
    battle::{Battle, BattlePlugin},
    client::{
        audio, hud, render,
        settings::{KeyboardLayout, Quality, Settings},
        state, widgets,
    },
    crowd::CrowdPlugin,
};

pub(in crate::client) fn engine_plugins() -> PluginGroupBuilder {
    // Software drivers and headless displays draw warnings that a player can do nothing about.
    let log = LogPlugin { level: Level::ERROR, filter: String::new(), ..default() };
    DefaultPlugins.set(log)
}

/// An app with everything but a way to be seen or steered. The AI commands every army in it.
pub(in crate::client) fn battle_app(engine: PluginGroupBuilder, battle: Battle, quality: Quality) -> App {
    let mut app = App::new();
    app.add_plugins(engine).add_plugins((BattlePlugin, CrowdPlugin, AiPlugin));
    app.insert_resource(quality)
        .init_resource::<Settings>()
        .init_resource::<KeyboardLayout>()
        .insert_resource(Unattended);
    render::BattleScene::build(&battle).set(app.world_mut());
    battle.begin(app.world_mut());
    app.add_plugins((state::plugin, widgets::plugin, render::plugin, audio::plugin, hud::plugin));
    run_systems_in_turn(app.world_mut());
    run_systems_in_turn(app.sub_app_mut(RenderApp).world_mut());
    app
}

/// A frame is hundreds of small systems, and handing them out to threads costs more than running them.
fn run_systems_in_turn(world: &mut World) {
    for (_, schedule) in world.resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
}
