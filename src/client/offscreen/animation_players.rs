//! The benchmark's yardstick: the same soldiers as Bevy would animate them, each a scene with an `AnimationPlayer`.

use std::path::{Path, PathBuf};

use bevy::{asset::io::embedded::EmbeddedAssetRegistry, prelude::*};

use super::OffscreenApp;
use crate::{
    battle::Battle,
    client::error::ClientError,
    crowd::{Animator, Body},
};

const MODEL: &[u8] = include_bytes!("../../../assets/models/swordsman.glb");

/// Stops the battle, and sets such a scene walking where each living soldier stands.
pub(super) fn replace_soldiers(offscreen: &mut OffscreenApp) -> Result<(), ClientError> {
    let world = offscreen.app.world_mut();
    world.resource::<EmbeddedAssetRegistry>().insert_asset(PathBuf::new(), Path::new("soldier.glb"), MODEL);
    let assets = world.resource::<AssetServer>();
    let scene = assets.load(GltfAssetLabel::Scene(0).from_asset("embedded://soldier.glb"));
    let (graph, walk) =
        AnimationGraph::from_clip(assets.load(GltfAssetLabel::Animation(1).from_asset("embedded://soldier.glb")));
    let graph = world.add_asset::<AnimationGraph>(graph);

    let mut soldiers = world.query::<(&Body, &Animator)>();
    let heights = &world.resource::<Battle>().field.heights;
    let living = soldiers.iter(world).filter(|(_, animator)| animator.is_alive());
    let places: Vec<_> = living.map(|(body, _)| Transform::from_translation(heights.lift(body.at))).collect();
    for place in &places {
        world.spawn((WorldAssetRoot(scene.clone()), *place));
    }
    let mut players = world.query::<(Entity, &mut AnimationPlayer)>();
    offscreen.draw_until(|app| {
        let found = app.world().try_query::<&AnimationPlayer>()?.iter(app.world()).count();
        (found >= places.len()).then_some(())
    })?;

    let world = offscreen.app.world_mut();
    let start = |(entity, mut player): (Entity, Mut<AnimationPlayer>)| {
        player.play(walk).repeat();
        (entity, AnimationGraphHandle(graph.clone()))
    };
    let started: Vec<_> = players.iter_mut(world).map(start).collect();
    world.insert_batch(started);
    world.resource_mut::<Time<Fixed>>().set_timestep_seconds(1e6);
    world.resource_mut::<Time<Virtual>>().unpause();
    offscreen.wait_for_shaders()
}
