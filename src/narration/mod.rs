//! The battle in words: lines that float up from each Flag, and a log of those that matter.

mod divisions;
mod event_lines;
mod log;
mod queue;
mod titles;
mod words;

use bevy::prelude::*;
use serde_json::{Value, json};

use crate::battle::{Battle, BattleEvent, BattleView, FlagId, name_of};
pub(crate) use {
    event_lines::{EventLine, damage_lines, reason_lines},
    log::{BattleLog, LogEntry},
    titles::{flag_title, in_a_sentence},
};
use {
    queue::{Floating, LineQueue},
    words::{Harm, remark},
};

/// The lines that float up from each Flag.
#[derive(Resource, Default)]
pub(crate) struct Narrator {
    /// By Flag.
    queues: Vec<LineQueue>,
    /// In the reader's seconds, which need not be the battle's.
    now: f64,
    lines: u64,
}

impl Narrator {
    /// Takes in the events of a tick that lasted so many `seconds`, and says nothing of a Flag that is not known.
    pub fn hear<'a>(
        &mut self,
        battle: &Battle,
        view: &BattleView,
        events: impl Iterator<Item = &'a BattleEvent>,
        seconds: f64,
        is_known: impl Fn(FlagId) -> bool,
    ) {
        self.now += seconds;
        self.queues.resize_with(view.flags.len(), LineQueue::default);
        let mut remarks = Vec::new();
        for event in events {
            if let BattleEvent::Attack { to, damage, hits, how, .. } = *event
                && is_known(to)
            {
                self.lines += 1;
                self.queues[to.index()].strike(self.lines, Harm::new(damage, hits, how.criticals), self.now);
            }
            let is_end = matches!(event, BattleEvent::Destroyed { .. });
            remarks.extend(remark(battle, view, event).filter(|remark| is_end || is_known(remark.flag)));
        }
        for remark in remarks {
            self.lines += 1;
            self.queues[remark.flag.index()].say(self.lines, &remark.words, remark.tone, self.now);
        }
        self.queues.iter_mut().for_each(|queue| queue.advance(self.now, seconds));
    }

    pub fn floating(&self, flag: FlagId, since_tick: f64) -> impl Iterator<Item = Floating<'_>> {
        self.queues.get(flag.index()).into_iter().flat_map(move |queue| queue.floating(self.now + since_tick))
    }

    /// The lines that appeared or grew in the latest tick, as `simulate --narration` writes them.
    pub fn latest(&self, world: &World) -> Vec<Value> {
        let view = world.resource::<BattleView>();
        // As in the events, a tick is known by the moment at which it began.
        let time = |moment: f64| {
            let began = world.resource::<Battle>().seconds_at(view.tick.saturating_sub(1));
            ((began + moment - self.now) * 1e6).round() / 1e6
        };
        let mut lines = Vec::new();
        for (queue, flag) in self.queues.iter().zip(&view.flags) {
            for line in queue.aloft.iter().filter(|line| line.shown.max(line.happened) == self.now) {
                lines.push(json!({
                    "time": time(self.now), "happened": time(line.happened), "flag": name_of(world, flag.id),
                    "line": line.serial, "words": line.words, "tone": line.tone,
                }));
            }
        }
        lines
    }
}
