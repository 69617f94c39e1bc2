//! A battle that a test steps by hand, and sends Commands to.

use std::sync::Arc;

use bevy::prelude::*;
use flagfall::{
    AiPlugin, Animator, AnimatorState, Battle, BattleEvent, BattlePlugin, BattleView, Body, Catalog, Command,
    CommandQueue, CrowdPlugin, DataError, FlagView, SubUnit,
};

use super::Folder;

pub struct Live(App);

pub struct Soldier {
    pub entity: Entity,
    /// Counts through the scenario's.
    pub flag: usize,
    pub at: Vec2,
    pub state: AnimatorState,
    pub phase: f32,
}

impl Live {
    /// Begins the folder's scenario `test`.
    pub fn begin(folder: &Folder) -> Self {
        Self::begin_in(App::new(), folder)
    }

    pub fn with_ai(folder: &Folder) -> Self {
        let mut app = App::new();
        app.add_plugins(AiPlugin);
        Self::begin_in(app, folder)
    }

    pub fn with_crowd(folder: &Folder) -> Self {
        let mut app = App::new();
        app.add_plugins(CrowdPlugin);
        let mut live = Self::begin_in(app, folder);
        live.0.world_mut().run_schedule(PreUpdate);
        live
    }

    fn begin_in(mut app: App, folder: &Folder) -> Self {
        app.add_plugins(BattlePlugin);
        Battle::new(Arc::new(Catalog::load(&folder.files()).unwrap()), "test", 0).unwrap().begin(app.world_mut());
        Self(app)
    }

    pub fn flags(&self) -> &[FlagView] {
        self.0.world().resource::<BattleView>().flags()
    }

    pub fn seconds(&self) -> f64 {
        self.0.world().resource::<BattleView>().seconds()
    }

    pub fn soldiers(&mut self) -> Vec<Soldier> {
        let mut soldiers = self.0.world_mut().query::<(Entity, &SubUnit, &Body, &Animator)>();
        let describe = |(entity, soldier, body, animator): (Entity, &SubUnit, &Body, &Animator)| Soldier {
            entity,
            flag: self.flags().iter().position(|flag| flag.id() == soldier.flag()).unwrap(),
            at: body.at(),
            state: animator.state(),
            phase: animator.phase(),
        };
        soldiers.iter(self.0.world()).map(describe).collect()
    }

    /// It takes effect with no time passing.
    pub fn send(&mut self, command: Command) {
        self.0.world_mut().resource_mut::<CommandQueue>().send(command);
        self.0.world_mut().run_schedule(PreUpdate);
    }

    /// The Command goes through JSON, as it would in a recording.
    pub fn reload(&mut self, folder: &Folder) -> Result<(), DataError> {
        if let Some(command) = self.0.world().resource::<Battle>().reload(&folder.files())? {
            self.send(serde_json::from_str(&serde_json::to_string(&command).unwrap()).unwrap());
        }
        Ok(())
    }

    /// The damage of each attack that lands in so many ticks.
    pub fn blows(&mut self, ticks: usize) -> Vec<f64> {
        let world = self.0.world_mut();
        (0..ticks).for_each(|_| world.run_schedule(FixedUpdate));
        let damage = |event| if let BattleEvent::Attack { damage, .. } = event { Some(damage) } else { None };
        world.resource_mut::<Messages<BattleEvent>>().drain().filter_map(damage).collect()
    }

    /// Returns how many attacks landed.
    pub fn tick(&mut self, ticks: usize) -> usize {
        self.blows(ticks).len()
    }
}
