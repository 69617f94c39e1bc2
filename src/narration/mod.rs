//! The battle in words: lines that float up from each Flag, and a log of those that matter.

mod divisions;
mod event_lines;
mod queue;
mod words;

use bevy::prelude::*;
use serde_json::{Value, json};

use crate::{
    battle::{ArmyId, Battle, BattleEvent, BattleView, EventKind, FlagId, Incident, Tone, name_of},
    defs::{Goal, Role},
};
pub(crate) use event_lines::{EventLine, damage_lines, reason_lines};
use {
    queue::{Floating, LineQueue},
    words::{Harm, remark},
};

const MOST_LOGGED: usize = 100_000;

#[derive(Resource, Default)]
pub(crate) struct Narrator {
    /// By Flag.
    queues: Vec<LineQueue>,
    log: Vec<LogEntry>,
    divisions: divisions::DivisionNews,
    /// In the reader's seconds, which need not be the battle's.
    now: f64,
    lines: u64,
}

pub(crate) struct LogEntry {
    pub seconds: f64,
    pub at: Vec2,
    pub army: Option<ArmyId>,
    pub subject: String,
    pub words: String,
    pub tone: Tone,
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
            self.log.extend(of_the_field(battle, view, event));
        }
        for remark in remarks {
            let flag = view.flag(remark.flag);
            self.lines += 1;
            let is_news = self.queues[flag.id.index()].say(self.lines, &remark.words, remark.tone, self.now);
            if is_news && remark.matters && (flag.division.is_none() || battle.role_of(flag) == Role::Leader) {
                let army = Some(flag.army);
                let subject = battle.catalog.units[flag.unit].name.clone();
                self.log.push(LogEntry {
                    seconds: view.seconds,
                    at: flag.at(),
                    army,
                    subject,
                    words: remark.words,
                    tone: remark.tone,
                });
            }
        }
        self.log.extend(self.divisions.review(battle, view, is_known));
        self.log.drain(..self.log.len().saturating_sub(MOST_LOGGED));
        self.queues.iter_mut().for_each(|queue| queue.advance(self.now, seconds));
    }

    /// The battle has jumped to this moment. What it logged before then still happened.
    pub fn wind_to(&mut self, seconds: f64) {
        let mut log = std::mem::take(&mut self.log);
        log.retain(|entry| entry.seconds <= seconds);
        *self = Self { log, ..default() };
    }

    pub fn floating(&self, flag: FlagId, since_tick: f64) -> impl Iterator<Item = Floating<'_>> {
        self.queues.get(flag.index()).into_iter().flat_map(move |queue| queue.floating(self.now + since_tick))
    }

    /// The oldest first.
    pub fn log(&self) -> &[LogEntry] {
        &self.log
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

/// What befalls a gate or a point, and not a Flag.
fn of_the_field(battle: &Battle, view: &BattleView, event: &BattleEvent) -> Option<LogEntry> {
    let BattleEvent::Incident(Incident { kind, .. }) = *event else { return None };
    let (at, army, subject, words) = match kind {
        EventKind::Gate { gate, state } => {
            (view.gates.all[gate.index()].footprint.centre, None, "Gate".into(), state.name())
        }
        EventKind::Point { army, held } => {
            let at =
                view.goals.iter().filter(|progress| progress.army == army).find_map(|progress| {
                    match progress.goal {
                        Goal::Hold { at, .. } => Some(at),
                        _ => None,
                    }
                })?;
            (at, Some(army), battle.army(army).name.clone(), if held { "takes the point" } else { "loses the point" })
        }
        _ => return None,
    };
    Some(LogEntry { seconds: view.seconds, at, army, subject, words: words.into(), tone: Tone::Notable })
}
