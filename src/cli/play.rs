//! `flagfall play` and `flagfall menu`.

use std::sync::Arc;

use bevy::{ecs::world::World, math::UVec2};
use clap::{Args, value_parser};

use super::{
    DataArgs, Failure,
    inputs::BattleArgs,
    output::print_json,
    values::{number_in, picture_size},
};
use crate::{
    battle::Battle,
    client::{GameData, PlayOptions, Quality, play},
    data::Catalog,
    lab::Report,
};

const USUAL_SIZE: UVec2 = UVec2::new(1280, 720);

#[derive(Args)]
pub(super) struct Play {
    #[command(flatten)]
    battle: BattleArgs,
    #[command(flatten)]
    window: WindowArgs,
    /// Skip the briefing, and close the window when the battle ends
    #[arg(long)]
    unattended: bool,
}

#[derive(Args, Default)]
pub(super) struct WindowArgs {
    /// The window's size [default: 1280x720]
    #[arg(long, value_name = "WxH", value_parser = picture_size)]
    size: Option<UVec2>,
    /// How finely to draw [default: as in the settings]
    #[arg(long)]
    quality: Option<Quality>,
    /// Seconds of battle in a second, from 0.25 to 8 [default: 1]
    #[arg(long, value_name = "X", value_parser = number_in(0.25, 8.0))]
    speed: Option<f64>,
    /// Draw at most this many frames a second
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    max_fps: Option<u32>,
    /// When the window closes, print the battle's state as `simulate --json` does
    #[arg(long)]
    json: bool,
}

impl Play {
    pub fn run(self, data: &DataArgs) -> Result<(), Failure> {
        let mut files = data.files();
        let battle = self.battle.load_over(&mut files)?;
        self.window.open(GameData { files, catalog: battle.catalog.clone() }, Some(battle), self.unattended)
    }
}

impl WindowArgs {
    pub fn open_menu(self, data: &DataArgs) -> Result<(), Failure> {
        let files = data.files();
        self.open(GameData { catalog: Arc::new(Catalog::load(&files)?), files }, None, false)
    }

    fn open(self, data: GameData, battle: Option<Battle>, unattended: bool) -> Result<(), Failure> {
        let Self { quality, max_fps, .. } = self;
        let (size, speed) = (self.size.unwrap_or(USUAL_SIZE), self.speed.unwrap_or(1.0) as f32);
        let farewell: fn(&World) -> _ = if self.json { |world| print_json(&Report::of(world)) } else { |_| Ok(()) };
        play(data, battle, &PlayOptions { quality, size, speed, max_fps, unattended }, farewell)?
    }
}
