//! The battle log: the events that matter, in words.

use bevy::prelude::*;

use super::{divisions::DivisionNews, flag_title, in_a_sentence, words::remark};
use crate::{
    battle::{ArmyId, Battle, BattleEvent, BattleView, EventKind, FlagView, Incident, MoraleState, Tone},
    defs::{Commander, GateState, Goal, Role, TriggerId, When},
};

const MOST_LOGGED: usize = 100_000;
/// The same words are not logged again for this long.
const SECONDS_REMEMBERED: f64 = 10.0;

#[derive(Default)]
pub(crate) struct BattleLog {
    /// The oldest first.
    entries: Vec<LogEntry>,
    divisions: DivisionNews,
    /// A tick that is played again is not logged again.
    last_tick: u64,
}

pub(crate) struct LogEntry {
    pub seconds: f64,
    pub at: Vec2,
    pub army: Option<ArmyId>,
    pub subject: String,
    pub words: String,
    pub tone: Tone,
    /// The player's side could not see it happen.
    pub is_secret: bool,
    /// What is announced, if it changes the battle.
    pub headline: Option<String>,
}

impl BattleLog {
    /// Takes in the events of the tick just run.
    pub fn hear(&mut self, battle: &Battle, view: &BattleView, events: &[BattleEvent]) {
        if view.tick <= self.last_tick {
            return;
        }
        self.last_tick = view.tick;
        let first = || battle.armies().find(|army| battle.commander_of(*army) == Commander::Player);
        let player = battle.seat.as_ref().map(|seat| seat.army).or_else(first);
        let is_known = |flag: &FlagView| player.is_none_or(|army| flag.is_seen_by(battle.side_of(army)));
        for event in events {
            let entry = of_the_field(battle, view, event).or_else(|| of_a_flag(battle, view, event, is_known));
            if let Some(entry) = entry.filter(|entry| !self.has_lately(entry)) {
                self.entries.push(entry);
            }
        }
        self.entries.extend(self.divisions.review(battle, view, is_known));
        self.entries.drain(..self.entries.len().saturating_sub(MOST_LOGGED));
    }

    /// Only a Flag repeats itself. A gate or a point may really change hands twice.
    fn has_lately(&self, entry: &LogEntry) -> bool {
        let mut recent = self.entries.iter().rev().take_while(|old| entry.seconds - old.seconds < SECONDS_REMEMBERED);
        entry.headline.is_none()
            && entry.army.is_some()
            && recent.any(|old| (old.army, &old.subject, &old.words) == (entry.army, &entry.subject, &entry.words))
    }

    /// The battle goes another way from this moment.
    pub fn cut(&mut self, view: &BattleView) {
        self.entries.truncate(self.until(view.seconds).len());
        self.divisions = default();
        self.last_tick = view.tick;
    }

    pub fn until(&self, seconds: f64) -> &[LogEntry] {
        &self.entries[..self.entries.partition_point(|entry| entry.seconds <= seconds)]
    }
}

fn of_a_flag(
    battle: &Battle,
    view: &BattleView,
    event: &BattleEvent,
    is_known: impl Fn(&FlagView) -> bool,
) -> Option<LogEntry> {
    let remark = remark(battle, view, event).filter(|remark| remark.matters)?;
    let flag = view.flag(remark.flag);
    let is_leader = battle.role_of(flag) == Role::Leader;
    if flag.division.is_some() && !is_leader {
        return None;
    }
    let army = &battle.army(flag.army).name;
    let subject = flag_title(battle, view, flag);
    let is_end = matches!(event, BattleEvent::Destroyed { .. });
    let has_own_name = || battle.scenario().flags().nth(flag.id.index()).is_some_and(|(_, setup)| setup.name.is_some());
    // A warlord's Flag and his army both go by his name.
    let is_namesake = army.starts_with(&subject);
    // A name may be singular or plural, and the past tense suits both.
    let headline = match event {
        _ if is_end && is_leader && is_namesake => Some(format!("{subject}'s own Flag is destroyed")),
        _ if is_end && is_leader && has_own_name() => Some(format!("{army} lost {subject}")),
        _ if is_end && is_leader => Some(format!("{army} lost the {subject}")),
        BattleEvent::Incident(Incident { kind, .. }) => match kind {
            EventKind::Arrived => Some(relief_headline(army)),
            EventKind::Ambushed { .. } => Some(format!("An ambush falls on {}", in_a_sentence(army))),
            EventKind::MoraleState(MoraleState::Routing) if is_leader && (is_namesake || has_own_name()) => {
                Some(format!("{subject} fled"))
            }
            EventKind::MoraleState(MoraleState::Routing) if is_leader => {
                Some(format!("The {subject} of {} fled", in_a_sentence(army)))
            }
            _ => None,
        },
        _ => None,
    };
    Some(LogEntry {
        seconds: view.seconds,
        at: flag.at(),
        army: Some(flag.army),
        subject,
        words: remark.words.into(),
        tone: remark.tone,
        is_secret: !is_end && !is_known(flag),
        headline,
    })
}

pub(super) fn relief_headline(army: &str) -> String {
    format!("A relief has come for {}", in_a_sentence(army))
}

/// Where the camera goes for what a trigger says.
fn place_of(battle: &Battle, view: &BattleView, trigger: TriggerId) -> Vec2 {
    match battle.scenario().triggers[trigger.index()].when {
        When::Enters { at, .. } => at,
        When::Destroyed { flag } | When::Routs { flag } => view.flag(flag).at(),
        _ => Vec2::ZERO,
    }
}

/// What befalls a gate, a point or the whole field, and not a Flag.
fn of_the_field(battle: &Battle, view: &BattleView, event: &BattleEvent) -> Option<LogEntry> {
    let BattleEvent::Incident(Incident { kind, .. }) = *event else { return None };
    let (at, army, subject, words, headline) = match kind {
        EventKind::Gate { gate, state } => {
            let headline = (state == GateState::Broken).then(|| "The gate is broken".into());
            (view.gates.all[gate.index()].footprint.centre, None, "Gate".into(), state.name(), headline)
        }
        EventKind::Breach { at } => (at, None, "Wall".into(), "falls", Some("The wall is breached".into())),
        EventKind::Said(trigger, action) => {
            let words = battle.said(trigger, action)?;
            (place_of(battle, view, trigger), None, String::new(), words, Some(words.into()))
        }
        EventKind::Weather(id) => (Vec2::ZERO, None, "Weather".into(), &*battle.catalog.weather[id].name, None),
        EventKind::Point { army, held } => {
            let mut goals = view.goals.iter().filter(|progress| progress.army == army);
            let at =
                goals.find_map(|progress| if let Goal::Hold { at, .. } = progress.goal { Some(at) } else { None })?;
            let name = &battle.army(army).name;
            let words = if held { "took the point" } else { "lost the point" };
            (at, Some(army), name.clone(), words, Some(format!("{name} {words}")))
        }
        _ => return None,
    };
    let words = words.into();
    Some(LogEntry { seconds: view.seconds, at, army, subject, words, tone: Tone::Notable, is_secret: false, headline })
}
