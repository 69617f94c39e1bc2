//! Stats and attacks as lines of a table, for the terminal and the inspector alike.

use super::Explanation;
use crate::{
    battle::{DamageBreakdown, StatBreakdown},
    defs::{HitRoll, word_amounts},
};

pub(crate) enum ExplanationLine {
    Step {
        label: String,
        value: String,
        note: String,
    },
    /// A modifier of the step above.
    Cause {
        words: String,
        source: String,
    },
}

/// With no more decimals than a reader has use for.
pub(crate) fn figure(value: f64) -> String {
    let scale = if value.abs() < 10.0 { 1000.0 } else { 100.0 };
    ((value * scale).round() / scale + 0.0).to_string()
}

fn step(label: &str, value: f64, note: impl Into<String>) -> ExplanationLine {
    let mut letters = label.chars();
    let label = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
    ExplanationLine::Step { label, value: figure(value), note: note.into() }
}

impl StatBreakdown {
    fn causes(&self) -> impl Iterator<Item = ExplanationLine> {
        self.modifiers.iter().map(|modifier| {
            let words = match modifier.strength {
                1.0 => modifier.words.clone(),
                strength => {
                    let [add, percent] =
                        [modifier.add, modifier.percent].map(|all| (all * strength * 10.0).round() / 10.0);
                    let amounts = if [add, percent] == [0.0; 2] { "0".into() } else { word_amounts(add, percent) };
                    format!("{amounts}, which is {:.0}% of {}", strength * 100.0, modifier.words)
                }
            };
            ExplanationLine::Cause { words, source: modifier.source.clone() }
        })
    }

    pub fn lines(&self) -> Vec<ExplanationLine> {
        let note = if self.modifiers.is_empty() { String::new() } else { format!("from {}", figure(self.base)) };
        [step(self.stat.noun(), self.value, note)].into_iter().chain(self.causes()).collect()
    }
}

impl DamageBreakdown {
    /// From the dice on, each value is the damage of all the strikes so far.
    pub fn lines(&self) -> Vec<ExplanationLine> {
        let [rolled, dealt, pierced, taken, resisted] = self.totals;
        let mut lines = vec![step("strikes", self.soldiers.into(), self.how.join(", "))];
        if self.hit != HitRoll::Always {
            lines.extend(self.accuracy.lines().into_iter().chain(self.defence.lines()));
            let criticals =
                if self.criticals > 0.0 { format!("; {} critical", figure(self.criticals)) } else { String::new() };
            lines.push(step(
                "hits",
                self.hits(),
                format!("each has a chance of {}%{criticals}", figure(self.chance * 100.0)),
            ));
        }
        lines.push(step("rolled", rolled, format!("{} for each hit", self.dice)));
        if !self.dealt.modifiers.is_empty() {
            lines.extend([step("dealt", dealt, "before armour")].into_iter().chain(self.dealt.causes()));
        }
        if pierced != dealt || !self.armour.modifiers.is_empty() {
            let armour = match self.armour.modifiers.is_empty() {
                true => figure(self.armour.value),
                false => format!("{} (from {})", figure(self.armour.value), figure(self.armour.base)),
            };
            let soaked =
                if self.soaked != 0.0 { format!(" and {} for defence", figure(self.soaked)) } else { String::new() };
            let note = format!("less {armour}{soaked} a hit, leaving at least {}", figure(self.min_damage));
            lines.extend([step("past armour", pierced, note)].into_iter().chain(self.armour.causes()));
        }
        if !self.taken.modifiers.is_empty() {
            lines.extend([step("taken", taken, "")].into_iter().chain(self.taken.causes()));
        }
        if let Some(kind) = &self.damage_type
            && self.resistance != 1.0
        {
            lines.push(step("resisted", resisted, format!("× {} for {kind}", figure(self.resistance))));
        }
        let frontage =
            if self.frontage == 1.0 { String::new() } else { format!("× {} for frontage", figure(self.frontage)) };
        lines.push(step("damage", self.damage, frontage));
        lines
    }
}

impl Explanation {
    pub fn lines(&self) -> Vec<ExplanationLine> {
        let mut lines = self.working.lines();
        lines.push(step("soldiers felled", self.kills, ""));
        lines.extend(self.range.iter().flat_map(StatBreakdown::lines));
        if !self.attack_speed.modifiers.is_empty() {
            lines.extend(self.attack_speed.lines());
        }
        let pace = match self.attack_speed.value {
            0.0 => "it never attacks again".into(),
            _ if let Some(trigger) = self.trigger => {
                format!("at most: {}, and once in {} s", trigger.to_lowercase(), figure(self.cooldown))
            }
            speed => format!("it attacks every {} s", figure(self.cooldown / speed)),
        };
        lines.push(step("damage a second", self.damage_per_second, pace));
        lines.extend(
            self.notes
                .iter()
                .map(|note| ExplanationLine::Cause { words: note.words.clone(), source: note.source.clone() }),
        );
        lines
    }
}
