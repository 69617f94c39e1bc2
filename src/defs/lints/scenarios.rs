//! A scenario's time limit, weather, pickups and Flags.

use std::collections::HashMap;

use bevy::math::{IVec2, Vec2};

use super::{LintContext, Written, armies, orders::OrderLint};
use crate::defs::{Battlefield, Commander, FlagSetup, Origin, Rules, Scenario, Unit};

/// Two Flags whose centres are nearer than this stand on one spot, unless they are tiny.
const ONE_SPOT: f32 = 4.0;

/// The rise in a metre of a slope of 50°.
const STEEPEST: f32 = 1.2;

/// A scenario whose battlefield and rules have no errors.
#[derive(Clone, Copy)]
pub(super) struct Setup<'a> {
    pub context: &'a LintContext<'a>,
    pub scenario: &'a Scenario,
    pub field: &'a Battlefield,
    pub rules: &'a Rules,
}

impl Setup<'_> {
    /// Warns that "the battle has ended" and then `consequence`, if that time is never reached.
    pub fn check_in_time(self, written: Written, seconds: f64, consequence: &str) {
        let limit = self.scenario.time_limit;
        if seconds >= limit {
            let cause = format!("the battle ends at its `time_limit` of {limit} s, {consequence}");
            written.warn(&cause, "times are in seconds; make this one shorter, or the `time_limit` longer");
        }
    }

    /// Whether no Flag can stand in a circle, as far as its centre and rim show.
    pub fn is_out_of_reach(self, at: Vec2, radius: f32) -> bool {
        let is_blocked =
            |offset: Vec2| self.field.obstacle_at(at + offset * radius, &self.context.catalog.terrain).is_some();
        [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].into_iter().all(is_blocked)
    }
}

pub(super) fn in_minutes(time_limit: Written) {
    let help = format!("it is in seconds: did you mean {}?", time_limit.value().unwrap_or(0.0) * 60.0);
    time_limit.wrong_unit_if(|seconds| seconds <= 30.0, "minutes", &help);
}

pub(super) fn check(context: &LintContext, file: Written, scenario: &Scenario) {
    let catalog = context.catalog;
    let Some(field) = catalog.battlefields.sound(scenario.battlefield) else { return };
    let Some(rules) = catalog.rules.sound(scenario.rules) else { return };
    let setup = Setup { context, scenario, field, rules };
    let has_player = scenario.armies.iter().any(|army| army.commander == Commander::Player);
    // A battle with no player may well be a brief trial.
    if has_player {
        in_minutes(file.get("time_limit"));
    }
    file.get("lessons").no_effect_if(!has_player, "with no player to teach", "give an army `commander: Player`");
    if file.has("weather") && scenario.weather.len() == 1 {
        file.get("time_of_day").warn("this is the `weather` too, and counts once", "name another, or leave it out");
    }
    for (written, pickup) in file.get("pickups").items().into_iter().zip(&scenario.pickups) {
        let is_too_brief = pickup.lasts.is_some_and(|lasts| lasts < pickup.takes);
        written.get("lasts").warn_if(
            is_too_brief,
            "it is gone before any Flag can take it",
            "make it last longer than it `takes`",
        );
        let is_stranded = matches!(pickup.origin, Origin::At(at) if setup.is_out_of_reach(at, pickup.reach));
        written.get("at").warn_if(is_stranded, "no Flag can stand within `reach` of this", "move it to open ground");
    }
    armies::check(setup, file.get("armies"));
    super::stories::check(setup, file);

    let orders = OrderLint::of(setup);
    let mut spots = Spots::default();
    for (written, army) in file.get("armies").items().into_iter().zip(&scenario.armies) {
        for (written, flag) in written.get("flags").items().into_iter().zip(&army.flags) {
            check_flag(setup, written, flag);
            let Some(unit) = catalog.units.sound(flag.unit) else { continue };
            orders.check(written.get("orders"), army, flag, unit);
            // Those who are deployed, or arrive later, are given free ground.
            if !flag.comes_later() && (army.deployment.is_none() || army.commander == Commander::Scripted) {
                spots.take(written.get("at"), flag, unit);
            }
        }
    }
}

fn check_flag(setup: Setup, written: Written, flag: &FlagSetup) {
    let rise = |step: Vec2| setup.field.height_at(flag.at + step / 2.0) - setup.field.height_at(flag.at - step / 2.0);
    let is_steep = Vec2::new(rise(Vec2::X), rise(Vec2::Y)).length() > STEEPEST;
    written.get("at").warn_if(is_steep, "this slope is too steep to stand on", "move the Flag, or widen the hill");
    setup.check_in_time(written.get("arrives"), flag.arrives, "before this Flag arrives");
    if let Some(respawn) = &flag.respawn
        && flag.arrives < setup.scenario.time_limit
    {
        setup.check_in_time(written.get("respawn").get("after"), flag.arrives + respawn.after, "before it can respawn");
    }
    for (written, recruits) in written.get("recruits").items().into_iter().zip(&flag.recruits) {
        setup.check_in_time(written.get("time"), recruits.time, "before these recruits come");
        let cause = "these recruits come before their Flag `arrives`, and so are lost";
        written.get("time").warn_if(recruits.time < flag.arrives, cause, "`time` counts from the start of the battle");
    }
    let help = "give the rules `regeneration: ()`";
    written.get("asleep").no_effect_if(setup.rules.regeneration.is_none(), "under rules with no `regeneration`", help);
}

/// The Flags so far, in a grid: each one's place as written, its centre, and the radius that it surely covers.
#[derive(Default)]
struct Spots<'a>(HashMap<IVec2, Vec<(Written<'a>, Vec2, f32)>>);

impl<'a> Spots<'a> {
    fn take(&mut self, written: Written<'a>, flag: &FlagSetup, unit: &Unit) {
        let files = unit.width.min(flag.soldiers);
        // A quarter and not half, since a formation may be narrower or shallower.
        let radius = files.min(flag.soldiers.div_ceil(files)) as f32 * unit.spacing / 4.0;
        let cell = (flag.at / ONE_SPOT).floor().as_ivec2();
        let cells = (-1..=1).flat_map(|x| (-1..=1).map(move |z| cell + IVec2::new(x, z)));
        let mut near = cells.filter_map(|cell| self.0.get(&cell)).flatten();
        match near.find(|(_, at, other)| at.distance(flag.at) < (radius + other).clamp(0.25, ONE_SPOT)) {
            Some(&(first, ..)) => {
                let help = "`at` is a Flag's centre, in metres, so move them apart";
                written.warn_with(Some((first, "the other is here")), "two Flags start on one spot", help);
            }
            None => self.0.entry(cell).or_default().push((written, flag.at, radius)),
        }
    }
}
