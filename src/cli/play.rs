//! `flagfall play`.

use bevy::{ecs::world::World, math::UVec2};
use clap::{Args, value_parser};

use super::{
    DataArgs, Failure,
    inputs::BattleArgs,
    output::print_json,
    values::{number_in, picture_size},
};
use crate::{
    client::{PlayOptions, Quality, play},
    lab::Report,
};

const FIRST_SCENARIO: &str = "crossing";
const USUAL_SIZE: UVec2 = UVec2::new(1280, 720);

#[derive(Args)]
pub(super) struct Play {
    #[command(flatten)]
    battle: BattleArgs,
    /// The window's size [default: 1280x720]
    #[arg(long, value_name = "WxH", value_parser = picture_size)]
    size: Option<UVec2>,
    /// How finely to draw [default: high on a GPU, low without]
    #[arg(long)]
    quality: Option<Quality>,
    /// Seconds of battle in a second, from 0.25 to 8 [default: 1]
    #[arg(long, value_name = "X", value_parser = number_in(0.25, 8.0))]
    speed: Option<f64>,
    /// Draw at most this many frames a second
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    max_fps: Option<u32>,
    /// Skip the briefing, and close the window when the battle ends
    #[arg(long)]
    unattended: bool,
    /// When the window closes, print the battle's state as `simulate --json` does
    #[arg(long)]
    json: bool,
}

impl Play {
    pub fn first_scenario() -> Self {
        let battle = BattleArgs { scenario: FIRST_SCENARIO.into(), seed: 0 };
        Self { battle, size: None, quality: None, speed: None, max_fps: None, unattended: false, json: false }
    }

    pub fn run(self, data: &DataArgs) -> Result<(), Failure> {
        let Self { quality, max_fps, unattended, .. } = self;
        let options = PlayOptions {
            quality,
            size: self.size.unwrap_or(USUAL_SIZE),
            speed: self.speed.unwrap_or(1.0) as f32,
            max_fps,
            unattended,
        };
        let farewell: fn(&World) -> _ = if self.json { |world| print_json(&Report::of(world)) } else { |_| Ok(()) };
        play(self.battle.load(data)?, &options, farewell)?
    }
}
