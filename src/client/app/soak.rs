//! Battle after battle in one window, counting what is held at the menu between them.

use bevy::prelude::*;
use indicatif::ProgressBar;
use serde::Serialize;

use super::{PlayOptions, window::play_with};
use crate::{
    ai::Unattended,
    battle::BattleView,
    client::{
        error::ClientError,
        replay::ReplaySession,
        settings::Quality,
        state::{Backdrop, GameData, Launch},
    },
    defs::{Commander, Difficulty},
    lab::megabytes,
    record::RecordingLibrary,
    setup::{CustomArmy, CustomBattle, random_roster},
};

const BUDGET: u32 = 600;
/// Dropped assets are freed a few frames later.
const FRAMES_TO_SETTLE: u32 = 6;
/// Caches fill in the first battles. After them, a count may stray by this share.
const TOLERANCE: f64 = 0.1;

#[derive(Clone, Copy, Serialize)]
pub(crate) struct Count {
    pub entities: u32,
    pub assets: usize,
    pub megabytes: Option<f64>,
}

/// After each battle.
#[derive(Resource, Clone, Default, Serialize)]
pub(crate) struct Counts(pub Vec<Count>);

impl Counts {
    /// What is higher at the end than anywhere in the middle third.
    pub fn growth(&self) -> Option<&'static str> {
        let measures: [(_, fn(&Count) -> f64); 3] = [
            ("entities", |count| count.entities.into()),
            ("assets", |count| count.assets as f64),
            ("memory", |count| count.megabytes.unwrap_or(0.0)),
        ];
        let third = self.0.len() / 3;
        let (middle, last) = (&self.0[third..2 * third], self.0.last()?);
        let has_grown = |measure: fn(&Count) -> f64| {
            middle.iter().map(measure).reduce(f64::max).is_some_and(|most| measure(last) > most * (1.0 + TOLERANCE))
        };
        measures.into_iter().find(|(_, measure)| has_grown(*measure)).map(|(name, _)| name)
    }
}

pub(crate) fn fight_in_turn(
    data: GameData,
    seed: u64,
    battles: usize,
    progress: ProgressBar,
) -> Result<Counts, ClientError> {
    let recordings = tempfile::tempdir().map_err(ClientError::Scratch)?;
    let options =
        PlayOptions { quality: Some(Quality::Low), size: Some(UVec2::new(640, 360)), speed: 8.0, ..default() };
    let prepare = |app: &mut App| {
        // Or the player's own recordings would make way for these.
        app.world_mut().resource_mut::<ReplaySession>().library = Ok(RecordingLibrary::at(recordings.path()));
        app.init_resource::<Counts>().add_systems(PostUpdate, move |world: &mut World, mut frames: Local<u32>| {
            go_on(world, &mut frames, seed, battles);
            progress.set_position(world.resource::<Counts>().0.len() as u64);
        });
    };
    play_with(data, Launch::Backdrop, options, prepare, |world| world.resource::<Counts>().clone())
}

/// `frames` counts those at the menu or the results.
fn go_on(world: &mut World, frames: &mut u32, seed: u64, battles: usize) {
    let is_at_menu = world.contains_resource::<Backdrop>();
    if !is_at_menu && world.resource::<BattleView>().outcome.is_none() {
        world.insert_resource(Unattended);
        return world.resource_mut::<Time<Virtual>>().unpause();
    }
    *frames = (*frames + 1) % FRAMES_TO_SETTLE;
    if *frames > 0 {
        return;
    } else if !is_at_menu {
        world.insert_resource(HasFought);
        return world.insert_resource(Launch::Backdrop);
    }
    if world.contains_resource::<HasFought>() {
        let assets = world.resource::<Assets<Image>>().len() + world.resource::<Assets<Mesh>>().len();
        let count = Count { entities: world.entities().count_spawned(), assets, megabytes: megabytes("VmRSS:") };
        world.resource_mut::<Counts>().0.push(count);
    }
    let fought = world.resource::<Counts>().0.len();
    match next_battle(world.resource(), seed.wrapping_add(fought as u64)) {
        Some(launch) if fought < battles => world.insert_resource(launch),
        _ => drop(world.write_message(AppExit::Success)),
    }
}

#[derive(Resource)]
struct HasFought;

fn next_battle(GameData { catalog, .. }: &GameData, seed: u64) -> Option<Launch> {
    let rules = catalog.rules.find("standard").ok()?;
    let armies = [(0, Commander::Player, seed), (1, Commander::Ai, !seed)].map(|(side, commander, seed)| CustomArmy {
        faction: None,
        side,
        commander,
        difficulty: Difficulty::Rush,
        roster: random_roster(catalog, rules, None, BUDGET, seed),
    });
    CustomBattle::of(seed, rules, armies).battle(catalog).ok().map(Launch::Battle)
}
