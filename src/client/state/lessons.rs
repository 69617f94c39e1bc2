//! How far the player has come in a scenario's lessons.

use bevy::prelude::*;

use crate::{
    battle::{Command, Order},
    defs::Feat,
};

/// What the player has done in this battle.
#[derive(Resource, Default)]
pub(in crate::client) struct LessonProgress {
    pub done: Vec<Feat>,
    pub lesson: usize,
}

impl LessonProgress {
    pub fn note(&mut self, feat: Feat) {
        if !self.done.contains(&feat) {
            self.done.push(feat);
        }
    }

    pub fn note_orders(&mut self, commands: &[Command]) {
        for command in commands {
            match command {
                Command::Deploy { .. } => self.note(Feat::Deploy),
                Command::Order { order: Order::Brace { .. }, .. } => self.note(Feat::Brace),
                Command::Order { order: Order::Cast { .. } | Order::CastAt { .. }, .. } => self.note(Feat::Cast),
                _ => {}
            }
        }
    }

    pub fn note_selection(&mut self, flags: usize) {
        [Feat::Select, Feat::SelectSeveral].into_iter().take(flags).for_each(|feat| self.note(feat));
    }
}
