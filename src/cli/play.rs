//! `flagfall play`, `flagfall edit` and `flagfall menu`.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use bevy::{ecs::world::World, math::UVec2, utils::default};
use clap::{Args, value_parser};

use super::{
    DataArgs, Failure,
    inputs::{BattleArgs, scenario_file},
    output::print_json,
    replay::{self, open_to_play},
    values::{picture_size, speed},
};
use crate::{
    campaign::CampaignData,
    client::{CampOptions, GameData, Launch, PlayOptions, Quality, play, with_player_mods},
    defs::{Catalog, Folders},
    files::id_of_file,
    lab::Report,
    net::Session,
};

const FASTEST_IN_A_WINDOW: f32 = 8.0;

#[derive(Args)]
pub(super) struct PlayArgs {
    #[command(flatten)]
    battle: BattleArgs,
    #[command(flatten)]
    window: WindowArgs,
    /// Skip the briefing, and close the window when the battle ends
    #[arg(long)]
    unattended: bool,
    /// Let the AI command every army, and look on
    #[arg(long)]
    watch: bool,
}

#[derive(Args)]
pub(super) struct EditArgs {
    /// A scenario's id, or the path of its file [default: the last that has unsaved changes, or else a new one]
    scenario: Option<String>,
    #[command(flatten)]
    window: WindowArgs,
}

#[derive(Args, Default)]
pub(super) struct WindowArgs {
    /// The window's size [default: as it was left, or to fit the monitor]
    #[arg(long, value_name = "WxH", value_parser = picture_size)]
    size: Option<UVec2>,
    /// How finely to draw [default: as in the settings]
    #[arg(long)]
    quality: Option<Quality>,
    /// Seconds of battle in a second, from 0.25 to 8, or for a headless host to 1000 [default: 1]
    #[arg(long, value_name = "X", value_parser = speed())]
    pub speed: Option<f64>,
    /// Draw at most this many frames a second
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    max_fps: Option<u32>,
    /// Print the result as JSON: for a window, the battle's state as it closes, as `simulate --json` has it
    #[arg(long)]
    pub json: bool,
    /// For tests: keep a list of the controls on the screen in this file
    #[arg(long, value_name = "FILE", hide = true)]
    controls_file: Option<PathBuf>,
}

impl PlayArgs {
    pub fn run(self, data: &DataArgs) -> Result<(), Failure> {
        let options = PlayOptions { unattended: self.unattended, ..default() };
        if let Some(path) = self.battle.recording()? {
            if self.watch {
                return self.window.watch(path, data);
            }
            let start = Launch::Resume(Box::new(open_to_play(path, data)?), path.into());
            return self.window.open(menu_data(data)?, start, options);
        }
        let mut folders = with_player_mods(data.folders());
        let battle = self.battle.load_from(&mut folders)?.watched(self.watch);
        self.window.open(GameData { folders, catalog: battle.catalog.clone() }, Launch::Battle(battle), options)
    }
}

impl EditArgs {
    pub fn run(self, data: &DataArgs) -> Result<(), Failure> {
        let mut folders = with_player_mods(data.folders());
        folders.scenario = self.scenario.as_deref().and_then(scenario_file);
        let catalog = Arc::new(Catalog::load(&folders.read())?);
        let id = folders.scenario.as_deref().map(id_of_file).or(self.scenario);
        let id =
            id.map(|id| catalog.scenarios.named(&id).map(|id| catalog.scenarios.text_id(id).to_owned())).transpose()?;
        self.window.open(GameData { folders, catalog }, Launch::Editor(id), default())
    }
}

impl WindowArgs {
    pub fn open_menu(self, data: &DataArgs) -> Result<(), Failure> {
        self.open(menu_data(data)?, Launch::Backdrop, default())
    }

    pub fn open_camp(self, data: &DataArgs, mut camp: CampOptions) -> Result<(), Failure> {
        let data = menu_data(data)?;
        if let Some(faction) = &camp.faction {
            CampaignData::new(&data.catalog, data.catalog.campaigns.named(&camp.campaign)?).faction_named(faction)?;
        }
        camp.campaign = data.catalog.campaigns.text_id(data.catalog.campaigns.named(&camp.campaign)?).into();
        self.open(data, Launch::Backdrop, PlayOptions { camp: Some(camp), ..default() })
    }

    /// `folders` are the player's own, which he has again once he leaves the game.
    pub fn open_together(self, session: Session, folders: Folders, record: Option<PathBuf>) -> Result<(), Failure> {
        let own = || Ok::<_, Failure>(Arc::new(Catalog::load(&folders.read())?));
        let catalog = session.room.catalog.clone().map_or_else(own, Ok)?;
        self.open(
            GameData { folders, catalog },
            Launch::Backdrop,
            PlayOptions { session: Some(session), record, ..default() },
        )
    }

    pub fn watch(self, path: &Path, data: &DataArgs) -> Result<(), Failure> {
        self.open(menu_data(data)?, Launch::Watch(Box::new(replay::open(path, data, false)?)), default())
    }

    fn open(self, data: GameData, start: Launch, options: PlayOptions) -> Result<(), Failure> {
        let Self { size, quality, max_fps, controls_file, .. } = self;

        let speed = self.speed.unwrap_or(1.0) as f32;
        if speed > FASTEST_IN_A_WINDOW {
            return Err(format!("in a window, `--speed` is at most {FASTEST_IN_A_WINDOW}").into());
        }
        let farewell: fn(&World) -> _ = if self.json { |world| print_json(&Report::of(world)) } else { |_| Ok(()) };
        play(data, start, PlayOptions { quality, size, speed, max_fps, controls_file, ..options }, farewell)?
    }
}

pub(super) fn menu_data(data: &DataArgs) -> Result<GameData, Failure> {
    let folders = with_player_mods(data.folders());
    Ok(GameData { catalog: Arc::new(Catalog::load(&folders.read())?), folders })
}
