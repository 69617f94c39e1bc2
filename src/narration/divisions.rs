//! What the log says of divisions, whose Flags are too many to log one by one.

use bevy::prelude::*;

use super::{LogEntry, log::relief_headline};
use crate::{
    battle::{Battle, BattleView, FlagView, Tone},
    defs::StateTag,
};

/// Each stage's words, for a name and for a plural one, and the share of a division's Flags that have fled or fallen when it begins.
const STAGES: [([&str; 2], Tone, f32); 4] = [
    (["has come", "have come"], Tone::Notable, 0.0),
    (["is engaged", "are engaged"], Tone::Notable, 0.0),
    (["is giving way", "are giving way"], Tone::Bad, 0.35),
    (["has broken", "have broken"], Tone::Bad, 0.8),
];

/// By division, how many stages it has been through. It is empty until it has first looked.
#[derive(Default)]
pub(super) struct DivisionNews(Vec<usize>);

#[derive(Clone, Copy, Default)]
struct DivisionCount {
    flags: f32,
    broken: f32,
    is_engaged: bool,
    has_come: bool,
    is_known: bool,
    /// Of the living Flags: the sum of their places, and their number.
    places: (Vec2, f32),
}

impl DivisionNews {
    pub fn review(
        &mut self,
        battle: &Battle,
        view: &BattleView,
        is_known: impl Fn(&FlagView) -> bool,
    ) -> Vec<LogEntry> {
        if view.divisions.is_empty() || !view.tick.is_multiple_of(battle.ticks_in(1.0)) {
            return Vec::new();
        }
        let mut counts = vec![DivisionCount::default(); view.divisions.len()];
        for (flag, division) in view.flags.iter().filter_map(|flag| Some((flag, flag.division?))) {
            let count = &mut counts[division.index()];
            count.flags += 1.0;
            count.broken += f32::from(!flag.stands() && !flag.is_coming());
            count.is_engaged |= flag.is(StateTag::Engaged);
            count.has_come |= !flag.is_coming();
            if flag.is_alive() {
                count.is_known |= is_known(flag);
                count.places = (count.places.0 + flag.at(), count.places.1 + 1.0);
            }
        }
        let stage_of = |count: &DivisionCount| {
            let has_begun = |(.., share): &&(_, Tone, f32)| count.broken / count.flags >= *share;
            if count.is_engaged || count.broken > 0.0 {
                STAGES.iter().filter(has_begun).count()
            } else {
                count.has_come.into()
            }
        };
        // After a jump, what has already happened is no news.
        if self.0.is_empty() {
            self.0.extend(counts.iter().map(stage_of));
        }
        let mut news = Vec::new();
        for ((id, count), told) in battle.divisions().zip(&counts).zip(&mut self.0) {
            let stage = stage_of(count);
            if stage > *told && count.places.1 > 0.0 {
                *told = stage;
                let (words, tone, _) = STAGES[stage - 1];
                let words = words[usize::from(battle.division_name(id).ends_with('s'))];
                let army = battle.army_of(id).map_or("", |army| &battle.army(army).name);
                let headline = match stage {
                    1 => Some(relief_headline(army)),
                    _ => (stage == STAGES.len()).then(|| format!("{army}: {} {words}", battle.division_name(id))),
                };
                news.push(LogEntry {
                    is_secret: !count.is_known,
                    headline,
                    seconds: view.seconds,
                    at: count.places.0 / count.places.1,
                    army: battle.army_of(id),
                    subject: battle.division_name(id).into(),
                    words: words.into(),
                    tone,
                });
            }
        }
        news
    }
}
