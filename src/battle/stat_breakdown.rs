//! A stat with all that went into it.

use serde::Serialize;

use super::StatContext;
use crate::defs::{Party, Stat};

#[derive(Clone, Serialize)]
pub(crate) struct StatBreakdown {
    pub stat: Stat,
    pub base: f64,
    pub modifiers: Vec<AppliedModifier>,
    pub value: f64,
}

/// A modifier, with its `add` and `percent` as written.
#[derive(Clone, Serialize)]
pub(crate) struct AppliedModifier {
    pub add: f64,
    pub percent: f64,
    pub strength: f64,
    pub words: String,
    /// As `file:line:column`.
    pub source: String,
}

impl StatContext<'_> {
    pub fn breakdown(&self, stat: Stat, opponent: Option<&StatContext>) -> StatBreakdown {
        let base = self.base(stat);
        let mut modifiers = Vec::new();
        let factors = self.explain(stat, opponent.map(|opponent| opponent as &dyn Party), |modifier, strength| {
            let words = modifier.words.clone();
            let source = modifier.origin.to_string();
            modifiers.push(AppliedModifier { add: modifier.add, percent: modifier.percent, strength, words, source });
        });
        StatBreakdown { stat, base, modifiers, value: factors.apply(base) }
    }
}
