//! What the selected Flags could expect of the Flag under the cursor.

use crate::{
    battle::{Battle, FlagSnapshot, FlagView, Strike},
    client::{actions::SelectedFlags, describe::describe_flag, widgets::Tooltip},
    defs::StateTag,
    narration::flag_title,
};

/// More would not fit in a tooltip.
const MOST_LISTED: usize = 4;

pub(super) fn describe_target(selected: &SelectedFlags, target: &FlagView) -> Tooltip {
    let (battle, own_flags) = (&*selected.battle, selected.own_flags());
    let mut tip = describe_flag(battle, &selected.view, target);
    let ground = target
        .ground
        .shares(&battle.catalog)
        .flat_map(|(terrain, _)| terrain.modifiers.words().map(|words| format!("\n{}: {words}", terrain.name)));
    tip.body.extend(ground);
    if own_flags.flags.is_empty() || !battle.is_foe(target.army) {
        tip.body = format!("{}\n{}", tip.body, battle.catalog.units[target.unit].description).trim().into();
        return tip;
    }
    let forecasts: Vec<_> = own_flags.flags.iter().map(|flag| (flag, Forecast::of(battle, flag, target))).collect();
    tip.body += "\n\nExpected damage in a second:";
    for (flag, Forecast { dealt, taken }) in forecasts.iter().take(MOST_LISTED) {
        let answer = taken.map_or(" at range".into(), |taken| format!(" and take {taken:.0}"));
        tip.body += &format!("\n{} deal {dealt:.0}{answer}", flag_title(battle, &selected.view, flag));
    }
    let all: f64 = forecasts.iter().map(|(_, forecast)| forecast.dealt).sum();
    let who = if forecasts.len() > 1 { "Together they fell" } else { "That fells" };
    tip.body += &format!("\n{who} {:.1} soldiers in 10 s", (all * 10.0 / target.health.per_soldier).max(0.0));
    tip
}

struct Forecast {
    dealt: f64,
    /// Absent for one who would shoot.
    taken: Option<f64>,
}

impl Forecast {
    /// In melee, as they would meet if it went straight there. A charge, cover and frontage are left aside.
    fn of(battle: &Battle, flag: &FlagView, target: &FlagView) -> Self {
        let rate = |from: &FlagView, posed: &FlagSnapshot, to: &FlagSnapshot, is_melee: bool| {
            let attacks = from.cooldowns.armed(battle).filter(|(_, attack)| attack.is_melee() == is_melee);
            attacks
                .map(|(_, attack)| Strike::rate(battle, posed, attack, to) * f64::from(from.strikers(attack)))
                .sum::<f64>()
                + 0.0
        };
        if flag.cooldowns.armed(battle).any(|(_, attack)| !attack.is_melee()) && !flag.is(StateTag::Engaged) {
            return Self { dealt: rate(flag, flag, target, false), taken: None };
        }
        let (theirs, side) = (&target.footprint, target.footprint.side_toward(flag.at()));
        let posed = flag.moved(
            battle,
            theirs.centre + side * (theirs.extent(side) + flag.footprint.half_size().x + 0.2),
            -side,
        );
        Self { dealt: rate(flag, &posed, target, true), taken: Some(rate(target, target, &posed, true)) }
    }
}
