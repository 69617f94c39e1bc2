//! A battle in a world of its own, stepped by hand.

use bevy::prelude::*;

use crate::{
    ai::{AiPlugin, Unattended},
    battle::{Battle, BattleEvent, BattlePlugin, BattleView, run_tick, run_ticks},
    crowd::{CrowdPlugin, run_crowd},
    record::RecordPlugin,
};

pub(crate) struct Simulation {
    pub world: World,
    has_crowd: bool,
}

impl Simulation {
    /// The Flags alone, which is all that the outcome depends on.
    pub fn new(battle: Battle) -> Self {
        Self::begin(false, |world| battle.begin(world))
    }

    pub fn with_crowd(battle: Battle) -> Self {
        Self::begin(true, |world| battle.begin(world))
    }

    /// With no battle yet, and no AI.
    pub fn empty() -> Self {
        let mut app = App::new();
        app.add_plugins(BattlePlugin);
        Self { world: std::mem::take(app.world_mut()), has_crowd: false }
    }

    /// Runs so many ticks, and forgets their events.
    pub fn skip(&mut self, ticks: u64) {
        run_ticks(&mut self.world, ticks);
        self.world.resource_mut::<Messages<BattleEvent>>().clear();
    }

    /// `start` must leave a battle in the world.
    pub fn begin(has_crowd: bool, start: impl FnOnce(&mut World)) -> Self {
        let mut app = App::new();
        app.add_plugins((BattlePlugin, AiPlugin, RecordPlugin)).insert_resource(Unattended);
        if has_crowd {
            app.add_plugins(CrowdPlugin);
        }
        let mut world = std::mem::take(app.world_mut());
        start(&mut world);
        if has_crowd {
            run_crowd(&mut world);
        }
        Self { world, has_crowd }
    }

    pub fn view(&self) -> &BattleView {
        self.world.resource()
    }

    pub fn step(&mut self) {
        self.world.resource_mut::<Messages<BattleEvent>>().clear();
        run_tick(&mut self.world);
        if self.has_crowd {
            run_crowd(&mut self.world);
        }
    }

    pub fn fight_to_the_end(&mut self) {
        while self.view().outcome.is_none() {
            self.step();
        }
    }

    /// What happened in the last step.
    pub fn events(&self) -> impl Iterator<Item = &BattleEvent> {
        self.world.resource::<Messages<BattleEvent>>().iter_current_update_messages()
    }
}
