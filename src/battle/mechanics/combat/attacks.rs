//! Cooldown timers fire attacks.

use super::AttackLauncher;
use crate::{
    battle::{
        BatchContext, EventKind, FlagMut, FlagSnapshot, StepContext, Target, Targets,
        mechanics::perception::TargetPicker,
        random::{Rng, RngPurpose},
    },
    defs::Stat,
};

/// Absorbs the rounding of many small subtractions.
const READY: f64 = 1e-9;
/// Bounds the time of a tick when an attack speed is absurd.
const MOST_ATTACKS_IN_A_TICK: u32 = 1000;

pub(in crate::battle) fn fire_attacks(context: StepContext) {
    let (mut launcher, mut flags, _) = AttackLauncher::of(context);
    let AttackLauncher { battle, clock, flag_index, gates, .. } = launcher;
    for own in flag_index.living() {
        let FlagMut { orders, targets, cooldowns, .. } = flags.get(own.id);
        let Targets { aims, first_blow, .. } = targets;
        for (index, (timer, aim)) in cooldowns.0.iter_mut().zip(aims).enumerate() {
            if timer.remaining <= READY {
                let attack = battle.attack(timer.attack);
                let is_free = own.tags.can_strike() && !(attack.is_melee() && clock.tick < *first_blow);
                let is_doomed = |other: &FlagSnapshot| launcher.bound_for(other, own.side) >= other.health.pool;
                let picker = TargetPicker { battle, flag_index, gates, own, looks: true };
                let is_own_choice = is_free && !attack.is_melee() && orders.target().is_none();
                if is_own_choice && aim.and_then(Target::flag).is_some_and(|target| is_doomed(&flag_index[target])) {
                    *aim = picker.mark(attack, None, |other| !is_doomed(other)).map(Target::Flag).or(*aim);
                }
                // Friends may have come into its area since it took aim.
                let is_held = |aim: &Target| {
                    aim.flag().is_some_and(|target| picker.holds_back(attack, &flag_index[target], orders))
                };
                let Some(aim) = aim.filter(|aim| is_free && !is_held(aim)) else {
                    timer.remaining = 0.0;
                    continue;
                };
                let mut rng = Rng::new(battle.seed, own.key, clock.tick, RngPurpose::Strikes(index));
                timer.remaining = timer.remaining.max(-attack.cooldown * f64::from(MOST_ATTACKS_IN_A_TICK));
                while timer.remaining <= READY && timer.ammo != Some(0) {
                    launcher.launch(own, timer.attack, aim, &mut rng);
                    timer.remaining += attack.cooldown;
                    timer.ammo = timer.ammo.map(|volleys| volleys - 1);
                }
                if timer.ammo == Some(0) {
                    launcher.events.write(EventKind::OutOfAmmo { attack: timer.attack }.of(own.id));
                }
            }
        }
    }
}

pub(in crate::battle) fn cool_attacks(BatchContext { battle, flag_index, mut flags, .. }: BatchContext) {
    for own in flags.living() {
        let FlagMut { targets, cooldowns, .. } = flags.get(own.id);
        for (timer, aim) in cooldowns.0.iter_mut().zip(&targets.aims).filter(|(timer, _)| timer.remaining > READY) {
            let attack = battle.attack(timer.attack);
            let stats = own.stats(battle).making(attack);
            let speed = match aim.and_then(Target::flag).map(|target| &flag_index[target]) {
                Some(target) if stats.depends_on_target(Stat::AttackSpeed) => {
                    own.attacking(battle, attack, target).stat_against(Stat::AttackSpeed, &target.stats(battle))
                }
                _ => stats.stat(Stat::AttackSpeed),
            };
            timer.remaining -= battle.tick * speed;
        }
    }
}
