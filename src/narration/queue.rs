//! One Flag's lines: those that wait, first in and first out, and those that float.

use std::collections::VecDeque;

use super::words::Harm;
use crate::battle::Tone;

/// Seconds between one line and the next.
const PACE: f64 = 0.4;
const LATEST: f64 = 1.0;
const SECONDS_ALOFT: f64 = 1.5;
/// The same words are not said again for this long.
const SECONDS_REMEMBERED: f64 = 10.0;

pub(super) struct FloatingLine {
    pub serial: u64,
    pub words: String,
    pub tone: Tone,
    /// When it happened, and when it appeared.
    pub happened: f64,
    pub shown: f64,
    harm: Option<Harm>,
}

#[derive(Default)]
pub(super) struct LineQueue {
    waiting: VecDeque<FloatingLine>,
    /// The newest last.
    pub aloft: VecDeque<FloatingLine>,
    said: Vec<(String, f64)>,
}

/// A line as it is to be drawn.
pub(crate) struct Floating<'a> {
    pub serial: u64,
    pub words: &'a str,
    pub tone: Tone,
    pub is_damage: bool,
    /// In lines.
    pub height: f32,
    pub opacity: f32,
}

impl LineQueue {
    /// Says nothing that has been said lately.
    pub fn say(&mut self, serial: u64, words: &str, tone: Tone, now: f64) {
        self.said.retain(|(_, when)| now - when < SECONDS_REMEMBERED);
        if self.said.iter().any(|(said, _)| said == words) {
            return;
        }
        self.said.push((words.into(), now));
        self.waiting.push_back(FloatingLine {
            serial,
            words: words.into(),
            tone,
            happened: now,
            shown: now,
            harm: None,
        });
    }

    /// A hit is shown at once, with its flash: added to the last if that is still low, or else after all that waits.
    pub fn strike(&mut self, serial: u64, mut harm: Harm, now: f64) {
        let is_fresh = |line: &&mut FloatingLine| self.waiting.is_empty() && now - line.shown < PACE;
        if let Some(FloatingLine { harm: Some(old), words, tone, happened, .. }) =
            self.aloft.back_mut().filter(is_fresh)
        {
            harm = Harm { damage: old.damage + harm.damage, is_critical: old.is_critical || harm.is_critical };
            *old = harm;
            *happened = now;
            (*words, *tone) = harm.words();
            return;
        }
        self.aloft.extend(self.waiting.drain(..).map(|line| FloatingLine { shown: now, ..line }));
        let (words, tone) = harm.words();
        self.aloft.push_back(FloatingLine { serial, words, tone, happened: now, shown: now, harm: Some(harm) });
    }

    /// `step` is the seconds until it is next called.
    pub fn advance(&mut self, now: f64, step: f64) {
        self.aloft.retain(|line| now - line.shown < SECONDS_ALOFT);
        let pace = (PACE / step - 1e-6).ceil() * step;
        let free = self.aloft.back().map_or(now, |line| (line.shown + pace).max(now));
        let is_late =
            |(place, line): (usize, &FloatingLine)| free + place as f64 * pace - line.happened > LATEST + 1e-6;
        while let Some(late) = self.waiting.iter().enumerate().position(is_late) {
            let least = self.waiting.iter().take(late + 1).enumerate().min_by_key(|(_, line)| line.tone);
            self.waiting.remove(least.map_or(late, |(place, _)| place));
        }
        if free <= now + 1e-6 {
            self.aloft.extend(self.waiting.pop_front().map(|line| FloatingLine { shown: now, ..line }));
        }
    }

    /// The newest first. Each pushes the older ones up if it must.
    pub fn floating(&self, now: f64) -> impl Iterator<Item = Floating<'_>> {
        self.aloft.iter().rev().scan(-1.0, move |below: &mut f64, line| {
            let age = now - line.shown;
            *below = (age / SECONDS_ALOFT).max(*below + 1.0);
            let opacity = ((SECONDS_ALOFT - age) / PACE).clamp(0.0, 1.0) as f32;
            Some(Floating {
                serial: line.serial,
                words: &line.words,
                tone: line.tone,
                is_damage: line.harm.is_some(),
                height: *below as f32,
                opacity,
            })
        })
    }
}
