//! What the window and the offscreen renderer share: the app, and who is watching.

use bevy::{
    app::PluginGroupBuilder,
    audio::AudioPlugin,
    log::{Level, LogPlugin},
    prelude::*,
};

use super::{ClientError, Quality, camera, hud, view};
use crate::{
    ai::AiPlugin,
    battle::{ArmyId, Battle, BattlePlugin, BattleView, FlagId, FlagView, GateId},
    crowd::CrowdPlugin,
    data::Commander,
};

/// The order of a frame's work.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum FrameStep {
    Input,
    Camera,
    Draw,
}

/// The Flags that the player has picked. An enemy is picked alone, to be looked at.
#[derive(Resource, Default)]
pub(super) struct Selection(pub Vec<FlagId>);

/// What the cursor is over.
#[derive(Resource, Default)]
pub(super) struct Hover {
    pub flag: Option<FlagId>,
    pub gate: Option<GateId>,
    pub ground: Option<Vec2>,
}

pub(super) fn engine_plugins() -> PluginGroupBuilder {
    // Software drivers and headless displays draw warnings that a player can do nothing about.
    let log = LogPlugin { level: Level::ERROR, filter: String::new(), ..default() };
    DefaultPlugins.set(log).disable::<AudioPlugin>()
}

/// An app with everything but a way to be seen or steered.
pub(super) fn battle_app(engine: PluginGroupBuilder, battle: Battle, quality: Quality) -> Result<App, ClientError> {
    let stage = view::Stage::build(&battle)?;
    let mut app = App::new();
    app.add_plugins(engine).add_plugins((BattlePlugin, CrowdPlugin, AiPlugin));
    app.insert_resource(quality).insert_resource(stage).init_resource::<Selection>().init_resource::<Hover>();
    app.configure_sets(Update, (FrameStep::Input, FrameStep::Camera, FrameStep::Draw).chain());
    battle.begin(app.world_mut());
    app.add_plugins((camera::plugin, view::plugin, hud::plugin));
    Ok(app)
}

impl BattleView {
    /// A player sees what his army does. With no player, or once it is over, everything is shown.
    pub(super) fn shows(&self, battle: &Battle, flag: &FlagView) -> bool {
        let home = battle.home_army();
        !battle.is_players(home) || self.outcome.is_some() || flag.is_seen_by(battle.side_of(home))
    }

    pub(super) fn shown<'a>(&'a self, battle: &'a Battle) -> impl Iterator<Item = &'a FlagView> + Clone {
        self.living_flags().filter(|flag| self.shows(battle, flag))
    }
}

impl Battle {
    pub(super) fn is_foe(&self, army: ArmyId) -> bool {
        self.side_of(army) != self.side_of(self.home_army())
    }

    pub(super) fn is_players(&self, army: ArmyId) -> bool {
        self.army(army).commander == Commander::Player
    }

    /// The army that the camera starts behind.
    pub(super) fn home_army(&self) -> ArmyId {
        let armies = &self.scenario().armies;
        ArmyId(armies.iter().position(|army| army.commander == Commander::Player).unwrap_or(0) as u8)
    }

    pub(super) fn colour_of(&self, army: ArmyId) -> Color {
        const USUAL: [[u8; 3]; 6] =
            [[208, 52, 44], [44, 104, 214], [236, 190, 48], [142, 78, 190], [236, 236, 230], [36, 176, 170]];
        let [red, green, blue] = self.army(army).colour.unwrap_or(USUAL[army.index() % USUAL.len()]);
        Color::srgb_u8(red, green, blue)
    }
}
