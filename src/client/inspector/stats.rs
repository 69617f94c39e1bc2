//! Each stat as base, modifiers and the value now, from the same fold that the battle uses.

use bevy_inspector_egui::egui::{Color32, Grid, ProgressBar, RichText, Ui};

use crate::{
    battle::{Activity, Battle, BattleView, Fighter, FlagView, Strike, Targets},
    data::{Cue, HitRoll, Modifier, Party, Stat},
};

const CHANGED: Color32 = Color32::from_rgb(255, 214, 92);
const SOURCE: Color32 = Color32::from_rgb(160, 190, 220);

pub(super) fn show_stats(ui: &mut Ui, battle: &Battle, view: &BattleView, flag: &FlagView, targets: &Targets) {
    let (own, rules) = (flag.fighter(battle), battle.rules());
    let rolls = rules.hit != HitRoll::Always;

    // Its defences are shown against whoever is attacking it.
    let threat = view.living_flags().find_map(|other| {
        let attack = match other.activity {
            Activity::Fighting { foe } if foe == flag.id => {
                other.cooldowns.armed(battle).find(|(_, attack)| attack.is_melee())?.1
            }
            Activity::Shooting { target, attack } if target == flag.id => battle.attack(attack),
            _ => return None,
        };
        Some(other.attacking(battle, attack, flag))
    });
    let under_attack =
        threat.and_then(|threat| Some(format!(", under attack by {} ({})", threat.unit.name, threat.attack?.name)));
    ui.strong(format!("On {}{}", own.ground.name, under_attack.unwrap_or_default()));
    keywords(ui, &own, &Cue::ALL[..Cue::OF_A_FLAG]);
    Grid::new("own").striped(true).min_col_width(110.0).show(ui, |ui| {
        stat_rows(ui, &own, Stat::Speed, None);
        for stat in [Stat::DamageTaken, Stat::Armour].into_iter().chain(rolls.then_some(Stat::Defence)) {
            stat_rows(ui, &own, stat, threat.as_ref());
        }
        let of_systems = [
            (Stat::Morale, rules.morale.is_some()),
            (Stat::Initiative, rules.initiative.is_some()),
            (Stat::Stamina, rules.fatigue.is_some()),
            (Stat::Recovery, rules.regeneration.is_some()),
            (Stat::Sight, rules.sight.is_some()),
        ];
        of_systems.into_iter().filter(|(_, is_on)| *is_on).for_each(|(stat, _)| stat_rows(ui, &own, stat, None));
    });

    for (index, (timer, aim)) in flag.cooldowns.0.iter().zip(&targets.aims).enumerate() {
        let (attack, target) = (battle.attack(timer.attack), aim.and_then(|aim| aim.flag()).map(|id| view.flag(id)));
        let attacker = target.map_or(own.making(attack), |target| flag.attacking(battle, attack, target));
        let opponent = target.map(|target| target.fighter(battle));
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
        keywords(ui, &attacker, &Cue::ALL[Cue::OF_A_FLAG..]);
        Grid::new(index).striped(true).min_col_width(110.0).show(ui, |ui| {
            let stats = [Stat::DamageDealt, Stat::AttackSpeed]
                .into_iter()
                .chain(attack.range.map(|_| Stat::Range))
                .chain(rolls.then_some(Stat::Accuracy));
            stats.for_each(|stat| stat_rows(ui, &attacker, stat, opponent.as_ref()));
            if let Some(name) = &attack.type_name {
                let resistance =
                    opponent.map(|target| target.unit.resistance(attack.resisted_as)).filter(|times| *times != 1.0);
                ui.label("Damage type");
                ui.label(resistance.map_or(name.clone(), |times| format!("{name}, × {times} by resistance")));
                ui.end_row();
            }
            if let Some(target) = target {
                let each = Strike::between(battle, flag, attack, target).expected();
                ui.label("One attack");
                let all = number(each * f64::from(flag.living()));
                let caveat = if attack.is_melee() && rules.frontage.is_some() { ", before frontage" } else { "" };
                ui.label(format!("{} × {} = {all}{caveat}", flag.living(), number(each)));
                ui.end_row();
            }
        });
    }
}

/// Those of the cues that it has, with the strength of any that is not whole.
fn keywords(ui: &mut Ui, fighter: &Fighter, cues: &[Cue]) {
    let word = |cue: &Cue| match fighter.strength(*cue) {
        ..0.005 => None,
        0.995.. => Some(cue.name().to_owned()),
        strength => Some(format!("{} {:.0}%", cue.name(), strength * 100.0)),
    };
    let words: Vec<_> = cues.iter().filter_map(word).collect();
    if !words.is_empty() {
        ui.label(RichText::new(words.join(", ")).italics());
    }
}

fn stat_rows(ui: &mut Ui, fighter: &Fighter, stat: Stat, opponent: Option<&Fighter>) {
    let mut applied: Vec<(&Modifier, f64)> = Vec::new();
    let (base, opponent) = (fighter.base(stat), opponent.map(|opponent| opponent as &dyn Party));
    let now = fighter.explain(stat, opponent, |modifier, strength| applied.push((modifier, strength))).apply(base);
    ui.label(format!("{stat:?}"));
    match applied.is_empty() {
        true => ui.label(number(now)),
        false => ui.label(RichText::new(format!("{}, from {}", number(now), number(base))).color(CHANGED)),
    };
    ui.end_row();
    for (modifier, strength) in applied {
        let parts = [(modifier.add, ""), (modifier.percent, "%")].into_iter().filter(|(amount, _)| *amount != 0.0);
        let rounded = |amount: f64| (amount * strength * 100.0).round() / 100.0;
        ui.label(parts.fold("   ".to_owned(), |words, (amount, sign)| format!("{words} {:+}{sign}", rounded(amount))));
        ui.label(RichText::new(modifier.origin.to_string()).color(SOURCE));
        ui.end_row();
    }
}

fn number(value: f64) -> String {
    ((value * 1000.0).round() / 1000.0).to_string()
}
