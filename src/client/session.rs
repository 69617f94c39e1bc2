//! What the window and the offscreen renderer share: the app, and who is watching.

use bevy::{
    app::PluginGroupBuilder,
    ecs::schedule::SingleThreadedExecutor,
    log::{Level, LogPlugin},
    prelude::*,
    render::RenderApp,
};

use super::{
    Quality, camera, hud,
    settings::{Layout, Settings},
    sound, theme, view,
};
use crate::{
    ai::{AiPlugin, Unattended},
    battle::{ArmyId, Battle, BattlePlugin, BattleView, FlagId, FlagView, Footprint, GateId},
    crowd::CrowdPlugin,
    data::Commander,
};

/// The order of a frame's work.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum FrameStep {
    Input,
    Camera,
    /// The 3D picture.
    Stage,
    /// What is written over it.
    Draw,
}

/// The Flags that the player has picked. An enemy is picked alone, to be looked at.
#[derive(Resource, Default)]
pub(super) struct Selection(pub Vec<FlagId>);

/// What the cursor is over.
#[derive(Resource, Clone, Copy, Default)]
pub(super) struct Hover {
    pub flag: Option<FlagId>,
    pub gate: Option<GateId>,
    pub ground: Option<Vec2>,
}

/// What the order under the cursor would come to.
#[derive(Resource, Default)]
pub(super) struct Preview {
    /// Where each Flag would stand, while a line is being dragged.
    pub places: Vec<(FlagId, Footprint)>,
    /// Why they would not go to the cursor, and where they would go instead.
    pub warning: Option<(&'static str, Vec2)>,
}

pub(super) fn engine_plugins() -> PluginGroupBuilder {
    // Software drivers and headless displays draw warnings that a player can do nothing about.
    let log = LogPlugin { level: Level::ERROR, filter: String::new(), ..default() };
    DefaultPlugins.set(log)
}

/// An app with everything but a way to be seen or steered. The AI commands every army in it.
pub(super) fn battle_app(engine: PluginGroupBuilder, battle: Battle, quality: Quality) -> App {
    let mut app = App::new();
    app.add_plugins(engine).add_plugins((BattlePlugin, CrowdPlugin, AiPlugin));
    app.insert_resource(quality).init_resource::<Selection>().init_resource::<Hover>();
    app.init_resource::<Preview>().init_resource::<Settings>().init_resource::<Layout>().insert_resource(Unattended);
    app.configure_sets(Update, (FrameStep::Input, FrameStep::Camera, FrameStep::Stage, FrameStep::Draw).chain());
    view::Stage::build(&battle).set(app.world_mut());
    battle.begin(app.world_mut());
    app.add_plugins((camera::plugin, theme::plugin, view::plugin, hud::plugin, sound::plugin));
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

impl BattleView {
    /// A player sees what his army does. With no player, or once it is over, everything is shown.
    pub(super) fn shows(&self, battle: &Battle, flag: &FlagView) -> bool {
        let home = battle.home_army();
        !battle.is_players(home) || self.is_revealed || self.outcome.is_some() || flag.is_seen_by(battle.side_of(home))
    }

    /// Where an army's Flags can be placed now, if anywhere.
    pub(super) fn deployment(&self, battle: &Battle, army: ArmyId) -> Option<Rect> {
        battle.army(army).deployment.filter(|_| self.tick == 0 && battle.is_players(army))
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
        self.army(army).colour.map_or(usual_colour(army.index()), theme::rgb)
    }
}

/// The first two are red and blue, which few eyes confuse.
pub(super) fn usual_colour(army: usize) -> Color {
    const USUAL: [[u8; 3]; 6] =
        [[208, 52, 44], [44, 104, 214], [236, 190, 48], [142, 78, 190], [236, 236, 230], [36, 176, 170]];
    theme::rgb(USUAL[army % USUAL.len()])
}
