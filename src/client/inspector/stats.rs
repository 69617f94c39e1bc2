//! Each stat as base, modifiers and the value now, from the same fold that the battle uses.

use bevy_inspector_egui::egui::{ProgressBar, RichText, Ui};

use super::table::{heading, show_lines};
use crate::{
    battle::{Activity, Battle, BattleView, FlagView, StatContext, Targets},
    defs::{HitRoll, Stat, StateTag},
};

pub(super) fn show_stats(ui: &mut Ui, battle: &Battle, view: &BattleView, flag: &FlagView, targets: &Targets) {
    let own = flag.stats(battle);
    let rules = battle.rules();
    let rolls = rules.hit != HitRoll::Always;

    // Its defences are shown against whoever is attacking it.
    let threat = view.living_flags().find_map(|other| {
        let attack = match other.activity {
            Activity::Fighting { foe } if foe == flag.id => other.cooldowns.weapon(battle)?.1,
            Activity::Shooting { target, attack } if target == flag.id => battle.attack(attack),
            _ => return None,
        };
        Some(other.attacking(battle, attack, flag))
    });
    let under_attack =
        threat.and_then(|threat| Some(format!(", under attack by {} ({})", threat.unit.name, threat.attack?.name)));
    let stance = flag.tags.stance.map(|id| format!(", {}", battle.catalog.stances[id].name)).unwrap_or_default();
    heading(ui, format!("On {}{stance}{}", own.ground.words(&battle.catalog), under_attack.unwrap_or_default()));
    keywords(ui, &own, &StateTag::ALL[..StateTag::OF_A_FLAG]);
    let stats = [
        (Stat::Speed, true, None),
        (Stat::Defence, rolls || rules.defence_is_armour, threat.as_ref()),
        (Stat::Armour, true, threat.as_ref()),
        (Stat::DamageTaken, true, threat.as_ref()),
        (Stat::Morale, rules.morale.is_some(), None),
        (Stat::Initiative, rules.initiative.is_some(), None),
        (Stat::Stamina, rules.fatigue.is_some(), None),
        (Stat::Recovery, rules.regeneration.is_some(), None),
        (Stat::Sight, rules.sight.is_some(), None),
    ];
    show_lines(
        ui,
        stats
            .into_iter()
            .filter(|(_, counts, _)| *counts)
            .flat_map(|(stat, _, other)| own.breakdown(stat, other).lines()),
    );

    for (timer, aim) in flag.cooldowns.0.iter().zip(&targets.aims) {
        let attack = battle.attack(timer.attack);
        let target = aim.and_then(|aim| aim.flag()).map(|id| view.flag(id));
        let attacker = target.map_or(own.making(attack), |target| flag.attacking(battle, attack, target));
        let opponent = target.map(|target| target.stats(battle));
        ui.add_space(6.0);
        ui.horizontal(|ui| {
            ui.strong(opponent.map_or(format!("{}, with no target", attack.name), |target| {
                format!("{} against {}", attack.name, target.unit.name)
            }));
            let left = timer.remaining.max(0.0);
            let ammo = timer.ammo.map(|volleys| format!(", {volleys} left")).unwrap_or_default();
            let state = if left > 0.0 { format!("{left:.1} s{ammo}") } else { format!("ready{ammo}") };
            ui.add(ProgressBar::new((1.0 - left / attack.cooldown) as f32).desired_width(120.0).text(state));
        });
        keywords(ui, &attacker, &StateTag::ALL[StateTag::OF_A_FLAG..]);
        let stats = [Stat::DamageDealt, Stat::AttackSpeed].into_iter().chain(attack.range.map(|_| Stat::Range));
        let stats = stats.chain(rolls.then_some(Stat::Accuracy));
        show_lines(ui, stats.flat_map(|stat| attacker.breakdown(stat, opponent.as_ref()).lines()));
    }
}

/// Those of the state tags that it has, with the strength of any that is not whole.
fn keywords(ui: &mut Ui, stats: &StatContext, tags: &[StateTag]) {
    let word = |tag: &StateTag| match stats.strength(*tag) {
        ..0.005 => None,
        0.995.. => Some(tag.name().to_owned()),
        strength => Some(format!("{} {:.0}%", tag.name(), strength * 100.0)),
    };
    let words: Vec<_> = tags.iter().filter_map(word).collect();
    if !words.is_empty() {
        ui.label(RichText::new(words.join(", ")).italics());
    }
}
