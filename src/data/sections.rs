//! The settings of each system in the rules. Every one has a default.

use bevy::math::ops;

use super::{Keyword, fault::Fault, fields::Fields, lexicon::Realm};

/// Melee damage follows how much of a Flag's front is in contact.
#[derive(Debug)]
pub(crate) struct Frontage {
    /// `overlap` = 0: Metres past each end of an enemy that still count as contact.
    pub overlap: f32,
    /// `least` = 0.1: The least share of its damage that a Flag in contact deals.
    pub least: f64,
    /// `most` = 1: The greatest.
    pub most: f64,
}

impl Frontage {
    pub(super) fn read(fields: &Fields) -> Self {
        Self {
            overlap: fields.metres("overlap", 0.0),
            least: fields.share("least", 0.1),
            most: fields.number("most", 1.0, 1.0..=100.0),
        }
    }
}

/// When two Flags meet, the slower waits before its first blow.
#[derive(Debug)]
pub(crate) struct Initiative {
    /// `delay` = 0.25: Seconds for each point by which it is the slower.
    pub delay: f64,
    /// `longest` = 2: The longest wait.
    pub longest: f64,
    /// `die`: The sides of a die that each adds.
    pub die: Option<u32>,
}

impl Initiative {
    pub(super) fn read(fields: &Fields) -> Self {
        Self {
            delay: fields.seconds("delay", 0.25),
            longest: fields.seconds("longest", 2.0),
            die: fields.optional("die").map(|item| item.whole(1..=1000)),
        }
    }
}

/// Shots into a melee can strike friends.
#[derive(Debug)]
pub(crate) struct FriendlyFire {
    /// `chance` = 0.2: For each shot.
    pub chance: f64,
}

impl FriendlyFire {
    pub(super) fn read(fields: &Fields) -> Self {
        Self { chance: fields.share("chance", 0.2) }
    }
}

/// An attack is `Front`, `Flank` or `Rear`.
#[derive(Debug)]
pub(crate) struct Flanking {
    /// `front` = 120: Degrees in the front arc.
    // This and `rear` are kept as the cosine of half of the arc.
    pub front: f32,
    /// `rear` = 90: Degrees in the rear arc.
    pub rear: f32,
    /// `turns_after` = 5: Seconds of melee before a Flag turns to a foe who is not ahead of it.
    pub turns_after: f64,
}

impl Flanking {
    pub(super) fn read(fields: &Fields) -> Self {
        let (front, rear) = (fields.number("front", 120.0, 0.0..=360.0), fields.number("rear", 90.0, 0.0..=360.0));
        if front + rear > 360.0 {
            fields.whole().report(|place| Fault::new(place, "`front` and `rear` come to more than 360 degrees"));
        }
        let cosine = |arc: f64| ops::cos((arc as f32 / 2.0).to_radians());
        Self { front: cosine(front), rear: cosine(rear), turns_after: fields.seconds("turns_after", 5.0) }
    }
}

/// An attack is `Downhill` or `Uphill`.
#[derive(Debug)]
pub(crate) struct HighGround {
    /// `slope` = 0.15: The rise for each metre between two Flags at which it counts in full.
    pub slope: f32,
}

impl HighGround {
    pub(super) fn read(fields: &Fields) -> Self {
        Self { slope: fields.number("slope", 0.15, 0.001..=10.0) as f32 }
    }
}

/// A Flag is `Charging` or `Braced`.
#[derive(Debug)]
pub(crate) struct Charges {
    /// `within` = 30: An attacker breaks into a run this far from its enemy.
    pub within: f32,
    /// `run_up` = 8: The metres of that run that make it a charge.
    pub run_up: f32,
    /// `fades` = 8: Seconds from the first blow until nothing is left of it.
    pub fades: f64,
    /// `bracing_time` = 1.5: Seconds that it takes to brace.
    pub bracing_time: f64,
}

impl Charges {
    pub(super) fn read(fields: &Fields) -> Self {
        Self {
            within: fields.metres("within", 30.0),
            run_up: fields.metres("run_up", 8.0),
            fades: fields.seconds("fades", 8.0),
            bracing_time: fields.seconds("bracing_time", 1.5),
        }
    }
}

/// A side knows only of the enemies that it sees.
#[derive(Debug)]
pub(crate) struct Sight {
    /// `range` = 600: In metres.
    pub range: f32,
    /// `height` = 4: Of the line from one banner to another.
    pub height: f32,
}

impl Sight {
    pub(super) fn read(fields: &Fields) -> Self {
        Self { range: fields.metres("range", 600.0), height: fields.number("height", 4.0, 0.1..=1000.0) as f32 }
    }
}

/// Hills, rocks and walls stop shots.
#[derive(Debug)]
pub(crate) struct Cover {
    /// `height` = 1.7: Of a soldier's head, from which he shoots and at which he is shot.
    pub height: f32,
}

impl Cover {
    pub(super) fn read(fields: &Fields) -> Self {
        Self { height: fields.number("height", 1.7, 0.1..=1000.0) as f32 }
    }
}

/// A Flag can hide on ground that conceals.
#[derive(Debug)]
pub(crate) struct Hiding {
    /// `hiding_time` = 3: Seconds that it takes.
    pub hiding_time: f64,
    /// `found_within` = 10: An enemy this near finds it.
    pub found_within: f32,
    /// `window` = 8: Seconds after it shows itself in which its attack is still an ambush.
    pub window: f64,
    /// `surprise` = 3: Seconds for which its victim can do nothing.
    pub surprise: f64,
    /// `wary` = 30: Seconds after that in which the victim cannot be surprised again.
    pub wary: f64,
}

impl Hiding {
    pub(super) fn read(fields: &Fields) -> Self {
        Self {
            hiding_time: fields.seconds("hiding_time", 3.0),
            found_within: fields.metres("found_within", 10.0),
            window: fields.seconds("window", 8.0),
            surprise: fields.seconds("surprise", 3.0),
            wary: fields.seconds("wary", 30.0),
        }
    }
}

/// Running and fighting spend stamina.
#[derive(Debug)]
pub(crate) struct Fatigue {
    /// `running` = 1: Spent in a second.
    pub running: f64,
    /// `fighting` = 0.3: Spent in a second.
    pub fighting: f64,
    /// `regain` = 0.5: Regained in a second.
    pub regain: f64,
    /// `tired_below` = 0.6: The share of its stamina below which it begins to be `Tired`.
    pub tired_below: f64,
}

impl Fatigue {
    pub(super) fn read(fields: &Fields) -> Self {
        let rate = |name, default| fields.number(name, default, 0.0..=1e6);
        Self {
            running: rate("running", 1.0),
            fighting: rate("fighting", 0.3),
            regain: rate("regain", 0.5),
            tired_below: fields.number("tired_below", 0.6, 0.001..=1.0),
        }
    }
}

/// A Flag that leaves a melee, or brushes past an enemy, is struck.
#[derive(Debug)]
pub(crate) struct FreeStrikes {
    /// `cooldown` = 6: Seconds before the same enemy gets another.
    pub cooldown: f64,
}

impl FreeStrikes {
    pub(super) fn read(fields: &Fields) -> Self {
        Self { cooldown: fields.seconds("cooldown", 6.0) }
    }
}

/// A Flag wavers, routs and rallies.
#[derive(Debug)]
pub(crate) struct Morale {
    /// `wavers_below` = 20: The morale below which it is `Wavering`.
    pub wavers_below: f64,
    /// `rallies_at` = 12: The morale that a routing Flag needs to rally.
    pub rallies_at: f64,
    /// `falls` = 10: Points in a second by which morale follows its causes down.
    pub falls: f64,
    /// `rises` = 3: The same, upward.
    pub rises: f64,
    /// `rallies` = 2: How many times one Flag can rally.
    pub rallies: u32,
    /// `safe_distance` = 20: It cannot rally with an enemy this near.
    pub safe_distance: f32,
    /// `flees_for` = 45: Seconds after which a routing Flag is gone for good.
    pub flees_for: f64,
    /// `collapse` = 5: The same, once its whole side is routing.
    pub collapse: f64,
    /// `shock` = 0.25: The share of its health that, lost at once, shakes a Flag fully.
    pub shock: f64,
    /// `memory` = 8: Seconds in which that, or being flanked, wears off.
    pub memory: f64,
    /// `nearby` = 35: How near a fleeing friend or a general must be to count.
    pub nearby: f32,
    /// `general` = `"General"`: The keyword that makes a unit one.
    pub general: Keyword,
}

impl Morale {
    pub(super) fn read(fields: &Fields) -> Self {
        let points = |name, default| fields.number(name, default, 0.0..=1e6);
        Self {
            wavers_below: points("wavers_below", 20.0),
            rallies_at: fields.number("rallies_at", 12.0, 0.001..=1e6),
            falls: points("falls", 10.0),
            rises: points("rises", 3.0),
            rallies: fields.optional("rallies").map_or(2, |item| item.whole(0..=1_000_000)),
            safe_distance: fields.metres("safe_distance", 20.0),
            flees_for: fields.seconds("flees_for", 45.0),
            collapse: fields.seconds("collapse", 5.0),
            shock: fields.number("shock", 0.25, 0.001..=1.0),
            memory: fields.number("memory", 8.0, 0.001..=1e6),
            nearby: fields.metres("nearby", 35.0),
            general: fields.optional("general").map_or(Keyword::new("General"), |item| item.asked(Realm::Flags)),
        }
    }
}

/// Some of the fallen can be healed.
#[derive(Debug)]
pub(crate) struct Wounds {
    /// `chance` = 0.4: That a fallen soldier is only wounded.
    pub chance: f64,
    /// `mortal` = 2: A strike of this many times a soldier's health kills outright.
    pub mortal: f64,
    /// `bleeds_out` = 60: Seconds until a wounded soldier dies.
    pub bleeds_out: f64,
}

impl Wounds {
    pub(super) fn read(fields: &Fields) -> Self {
        Self {
            chance: fields.share("chance", 0.4),
            mortal: fields.number("mortal", 2.0, 0.0..=1e9),
            bleeds_out: fields.seconds("bleeds_out", 60.0),
        }
    }
}

/// A Flag mends out of combat, and faster at rest.
#[derive(Debug)]
pub(crate) struct Regeneration {
    /// `delay` = 5: Seconds after the last blow, given or taken, before it is out of combat.
    pub delay: f64,
    /// `health` = 0.01: The share of one soldier's health that comes back in a second.
    pub health: f64,
    /// `alarm` = 8: An enemy this near ends a rest.
    pub alarm: f32,
    /// `sitting, resting, sleeping`: Each is a `Depth`.
    pub depths: [Depth; 3],
}

/// A stage of rest. The defaults are for sitting, resting and sleeping.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Depth {
    /// `after` = 0, 10, 30: Seconds into the rest at which it begins.
    pub after: f64,
    /// `rate` = 1.5, 2, 3: The base of `Recovery` in it.
    pub rate: f64,
    /// `stand_to` = 1, 3, 7: Seconds to get up.
    pub stand_to: f64,
}

impl Regeneration {
    pub(super) fn read(fields: &Fields) -> Self {
        let depth = |name, after, rate, stand_to| {
            let read = |fields: &Fields| Depth {
                after: fields.seconds("after", after),
                rate: fields.number("rate", rate, 0.0..=1e6),
                stand_to: fields.seconds("stand_to", stand_to),
            };
            fields.part(name, "Depth", read).unwrap_or(Depth { after, rate, stand_to })
        };
        let depths =
            [depth("sitting", 0.0, 1.5, 1.0), depth("resting", 10.0, 2.0, 3.0), depth("sleeping", 30.0, 3.0, 7.0)];
        if !depths.is_sorted_by(|a, b| a.after <= b.after) {
            let cause = "`sitting`, `resting` and `sleeping` must come `after` one another";
            fields.whole().report(|place| Fault::new(place, cause).help("by default they begin at 0, 10 and 30 s"));
        }
        Self {
            delay: fields.seconds("delay", 5.0),
            health: fields.number("health", 0.01, 0.0..=1000.0),
            alarm: fields.metres("alarm", 8.0),
            depths,
        }
    }
}
