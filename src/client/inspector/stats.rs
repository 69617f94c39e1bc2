//! Each stat as base, modifiers and the value now, from the same fold that the battle uses.

use bevy_inspector_egui::egui::{Color32, Grid, ProgressBar, RichText, Ui};

use crate::{
    battle::{Battle, BattleView, Cooldowns, Fighter, FlagId, FlagView, Strike, Targets},
    data::{HitRoll, Modifier, Stat},
};

const CHANGED: Color32 = Color32::from_rgb(255, 214, 92);
const SOURCE: Color32 = Color32::from_rgb(160, 190, 220);

pub(super) fn show_stats(
    ui: &mut Ui,
    battle: &Battle,
    view: &BattleView,
    flag: &FlagView,
    cooldowns: &Cooldowns,
    targets: &Targets,
) {
    let own = battle.fighter(flag.unit, flag.ground);
    let fighter = |id: FlagId| battle.fighter(view.flag(id).unit, view.flag(id).ground);
    let rolls = battle.rules().hit != HitRoll::Always;

    // Its defences are shown against whoever is attacking it.
    let threat = view.living_flags().find_map(|other| {
        let attack = other.activity.attack_on(flag.id, &battle.catalog.units[other.unit])?;
        Some(fighter(other.id).making(attack))
    });
    let under_attack =
        threat.and_then(|threat| Some(format!(", under attack by {} ({})", threat.unit.name, threat.attack?.name)));
    ui.strong(format!("On {}{}", own.ground.name, under_attack.unwrap_or_default()));
    Grid::new("own").striped(true).min_col_width(110.0).show(ui, |ui| {
        stat_rows(ui, own, Stat::Speed, None);
        for stat in [Stat::DamageTaken, Stat::Armour].into_iter().chain(rolls.then_some(Stat::Defence)) {
            stat_rows(ui, own, stat, threat);
        }
    });

    for (index, ((attack, timer), aim)) in own.unit.attacks.iter().zip(&cooldowns.0).zip(&targets.aims).enumerate() {
        let target = aim.map(fighter);
        ui.add_space(6.0);
        ui.horizontal(|ui| {
            ui.strong(target.map_or(format!("{}, with no target", attack.name), |target| {
                format!("{} against {}", attack.name, target.unit.name)
            }));
            let left = timer.remaining.max(0.0);
            let ammo = timer.ammo.map(|volleys| format!(", {volleys} left")).unwrap_or_default();
            let state = if left > 0.0 { format!("{left:.1} s{ammo}") } else { format!("ready{ammo}") };
            ui.add(ProgressBar::new((1.0 - left / attack.cooldown) as f32).desired_width(120.0).text(state));
        });
        Grid::new(index).striped(true).min_col_width(110.0).show(ui, |ui| {
            let stats = [Stat::DamageDealt, Stat::AttackSpeed]
                .into_iter()
                .chain(attack.range.map(|_| Stat::Range))
                .chain(rolls.then_some(Stat::Accuracy));
            stats.for_each(|stat| stat_rows(ui, own.making(attack), stat, target));
            if let Some(target) = target {
                let each = Strike::new(own, attack, target).expected();
                ui.label("One attack");
                ui.label(format!(
                    "{} soldiers × {} = {}",
                    flag.living(),
                    number(each),
                    number(each * f64::from(flag.living()))
                ));
                ui.end_row();
            }
        });
    }
}

fn stat_rows(ui: &mut Ui, fighter: Fighter, stat: Stat, opponent: Option<Fighter>) {
    let mut applied: Vec<&Modifier> = Vec::new();
    let base = fighter.base(stat);
    let now = fighter.explain(stat, opponent, |modifier| applied.push(modifier)).apply(base);
    ui.label(format!("{stat:?}"));
    match applied.is_empty() {
        true => ui.label(number(now)),
        false => ui.label(RichText::new(format!("{}, from {}", number(now), number(base))).color(CHANGED)),
    };
    ui.end_row();
    for modifier in applied {
        let parts = [(modifier.add, ""), (modifier.percent, "%")].into_iter().filter(|(amount, _)| *amount != 0.0);
        ui.label(parts.fold("   ".to_owned(), |words, (amount, sign)| format!("{words} {amount:+}{sign}")));
        ui.label(RichText::new(modifier.origin.to_string()).color(SOURCE));
        ui.end_row();
    }
}

fn number(value: f64) -> String {
    ((value * 1000.0).round() / 1000.0).to_string()
}
