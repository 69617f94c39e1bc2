//! How an attack comes: at which side of its target, and from how high.

use serde::{Deserialize, Serialize};

use crate::{
    battle::{Battle, FlagSnapshot, StatContext},
    defs::{Attack, Layout, Stat, StateTag},
};

/// The state tags that are worth telling of an attack.
const TOLD: [StateTag; 10] = [
    StateTag::Flank,
    StateTag::Rear,
    StateTag::Downhill,
    StateTag::Uphill,
    StateTag::Obstructed,
    StateTag::FreeStrike,
    StateTag::Charging,
    StateTag::Braced,
    StateTag::Ambushing,
    StateTag::Tired,
];

/// What was notable about an attack.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Manner {
    told: u16,
    pub(crate) criticals: u32,
    /// The share of its damage that its frontage let it deal to this target.
    pub(crate) share: f64,
}

impl Manner {
    pub(in crate::battle) const PLAIN: Self = Self { told: 0, criticals: 0, share: 1.0 };

    pub(super) fn of(attacker: &StatContext, criticals: u32, share: f64) -> Self {
        let bits = TOLD.into_iter().zip(0..).map(|(tag, bit)| u16::from(attacker.strength(tag) > 0.0) << bit);
        Self { told: bits.sum(), criticals, share }
    }

    pub(crate) fn from_keywords(keywords: &[String], criticals: u32) -> Self {
        let bits = TOLD
            .into_iter()
            .zip(0..)
            .map(|(tag, bit)| u16::from(keywords.iter().any(|word| word == tag.name())) << bit);
        Self { told: bits.sum(), criticals, share: 1.0 }
    }

    /// Keywords that the attacker had, such as `"Flank"` and `"Charging"`.
    pub fn keywords(self) -> impl Iterator<Item = &'static str> {
        TOLD.into_iter().filter(move |tag| self.has(*tag)).map(StateTag::name)
    }

    pub(crate) fn has(self, tag: StateTag) -> bool {
        TOLD.iter().position(|told| *told == tag).is_some_and(|bit| self.told >> bit & 1 == 1)
    }
}

impl FlagSnapshot {
    pub(crate) fn range_against(&self, battle: &Battle, attack: &Attack, target: &Self) -> f32 {
        self.attacking(battle, attack, target).stat_against(Stat::Range, &target.stats(battle)) as f32
    }

    pub(crate) fn attacking<'a>(&'a self, battle: &'a Battle, attack: &'a Attack, target: &Self) -> StatContext<'a> {
        let mut stats = self.stats(battle).making(attack);
        if let Some(arcs) = &battle.rules().flanking {
            // Across the gap, not between the centres: the end of a long front is still its front.
            let onward = self.gap(target).direction;
            let side = match onward.dot(target.footprint.facing) {
                _ if target.footprint.layout == Layout::Square => StateTag::Front,
                along if -along >= arcs.front => StateTag::Front,
                along if along >= arcs.rear => StateTag::Rear,
                _ => StateTag::Flank,
            };
            let is_ahead = self.footprint.layout == Layout::Square || onward.dot(self.footprint.facing) >= arcs.front;
            stats = stats.coming(StateTag::Front, false).coming(side, true).coming(StateTag::Ahead, is_ahead);
        }
        if let Some(rules) = &battle.rules().high_ground {
            let from = self.footprint.centre;
            let to = target.footprint.centre;
            let heights = &battle.field.heights;
            // Whoever fights at the head of a ladder is level with it, and the ladder's own modifiers count.
            let step = if self.meets_at_the_top(target) || target.meets_at_the_top(self) {
                0.0
            } else {
                self.rise - target.rise
            };
            let slope = (heights.at(from) - heights.at(to) + step) / from.distance(to).max(1.0) / rules.slope;
            // Nobody would notice less than this.
            if slope.abs() > 0.1 {
                stats = stats.coming(StateTag::Downhill, slope).coming(StateTag::Uphill, -slope);
            }
        }
        stats
    }
}
