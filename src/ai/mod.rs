//! The computer's general. It reads the view and sends the Commands that a player would.

use bevy::prelude::*;

use crate::{
    battle::{
        Activity, ArmyId, Battle, BattleTick, BattleView, Command, CommandQueue, FlagId, FlagView, Order, Phase, Strike,
    },
    data::Commander,
};

const SECONDS_BETWEEN_THOUGHTS: f64 = 1.0;
/// A Flag weighs only this many of the nearest enemies.
const CANDIDATES: usize = 8;
/// A new target must be this much better than the old one, or the Flag would dither.
const LOYALTY: f64 = 1.4;
/// Fast troops set out this many seconds before the slow ones would arrive.
const CHARGE_LEAD: f32 = 4.0;

/// Commands the armies whose `commander` is `Ai`.
pub struct AiPlugin;

/// While this is present the AI commands `Player` armies too.
#[derive(Resource)]
pub(crate) struct Unattended;

impl Plugin for AiPlugin {
    fn build(&self, app: &mut App) {
        app.add_systems(BattleTick, command_armies.in_set(Phase::Decide));
    }
}

fn command_armies(
    battle: Res<Battle>,
    view: Res<BattleView>,
    unattended: Option<Res<Unattended>>,
    mut queue: ResMut<CommandQueue>,
) {
    if !view.tick.is_multiple_of(battle.ticks_in(SECONDS_BETWEEN_THOUGHTS)) {
        return;
    }
    for (army, id) in battle.scenario().armies.iter().zip(0..) {
        if army.commander == Commander::Ai || (army.commander == Commander::Player && unattended.is_some()) {
            General { battle: &battle, view: &view, army: ArmyId(id) }.think(&mut queue);
        }
    }
}

struct General<'a> {
    battle: &'a Battle,
    view: &'a BattleView,
    army: ArmyId,
}

impl General<'_> {
    fn think(&self, queue: &mut CommandQueue) {
        let own = || self.view.living_flags().filter(|flag| flag.army == self.army);
        let mut attackers = vec![0_u32; self.view.flags.len()];
        let mut plans: Vec<(&FlagView, &FlagView)> = Vec::new();
        let mut enemies: Vec<&FlagView> = self.view.living_flags().filter(|flag| flag.army != self.army).collect();
        let mut battle_joined = false;
        for flag in own() {
            if let Activity::Fighting { foe } = flag.activity {
                attackers[foe.index()] += 1;
                battle_joined = true;
                if ordered_target(flag) != Some(foe) {
                    queue.send(Command::Order { flag: flag.id, order: Order::Attack { target: foe } });
                }
            }
        }
        for flag in own().filter(|flag| !matches!(flag.activity, Activity::Fighting { .. })) {
            let distance = |enemy: &FlagView| enemy.at().distance_squared(flag.at());
            if enemies.len() > CANDIDATES {
                enemies.select_nth_unstable_by(CANDIDATES, |a, b| {
                    distance(a).total_cmp(&distance(b)).then(a.id.cmp(&b.id))
                });
            }
            let scored = enemies
                .iter()
                .take(CANDIDATES)
                .map(|enemy| (self.worth(flag, enemy, attackers[enemy.id.index()]), *enemy));
            let best = scored.max_by(|a, b| a.0.total_cmp(&b.0).then(b.1.id.cmp(&a.1.id)));
            if let Some((_, enemy)) = best.filter(|(worth, _)| *worth > 0.0) {
                attackers[enemy.id.index()] += u32::from(self.range(flag) == 0.0);
                plans.push((flag, enemy));
            }
        }

        let melee = || plans.iter().filter(|(flag, _)| self.range(flag) == 0.0 && self.speed(flag) > 0.0);
        let slowest = melee().map(|(flag, _)| self.speed(flag)).fold(f32::MAX, f32::min);
        let is_fast = |flag| self.range(flag) == 0.0 && self.speed(flag) > slowest * 1.5;
        let foot = melee().filter(|(flag, _)| !is_fast(flag));
        let foot_arrives = foot.map(|(flag, enemy)| self.seconds_to_reach(flag, enemy)).reduce(f32::min).unwrap_or(0.0);
        for &(flag, enemy) in &plans {
            // Horse that arrive alone die alone.
            let too_early = is_fast(flag)
                && !battle_joined
                && flag.orders.is_empty()
                && self.seconds_to_reach(flag, enemy) + CHARGE_LEAD < foot_arrives;
            let unharmed = flag.living() == flag.health.full_strength;
            if !(too_early && unharmed) && ordered_target(flag) != Some(enemy.id) {
                queue.send(Command::Order { flag: flag.id, order: Order::Attack { target: enemy.id } });
            }
        }
    }

    /// Favours near enemies that it hurts more than they hurt it, and that its friends are not on.
    fn worth(&self, flag: &FlagView, enemy: &FlagView, attackers: u32) -> f64 {
        let shoots = self.range(flag) > 0.0;
        let harm = self.harm(flag, enemy, shoots);
        let risk = if shoots { 0.0 } else { self.harm(enemy, flag, false) };
        let odds = if risk > 0.0 { (harm / risk).clamp(0.1, 3.0) } else { 3.0 };
        let walk = (flag.footprint.gap(&enemy.footprint).metres - self.range(flag)).max(0.0);
        let loyalty = if ordered_target(flag) == Some(enemy.id) { LOYALTY } else { 1.0 };
        let appeal =
            if shoots { harm } else { odds.sqrt() * f64::from(u8::from(harm > 0.0)) / f64::from(1 + attackers) };
        appeal * loyalty / f64::from(walk + 15.0)
    }

    /// The share of `to`'s health that `from` would take in a second.
    fn harm(&self, from: &FlagView, to: &FlagView, at_range: bool) -> f64 {
        let (attacker, target) = (self.battle.fighter(from.unit, from.ground), self.battle.fighter(to.unit, to.ground));
        let attacks = attacker.unit.attacks.iter().filter(|attack| attack.range.is_some() == at_range);
        let rate: f64 = attacks.map(|attack| Strike::new(attacker, attack, target).expected() / attack.cooldown).sum();
        rate * f64::from(from.living()) / to.health.pool
    }

    /// Zero when it has nothing to shoot.
    fn range(&self, flag: &FlagView) -> f32 {
        let attacks = self.battle.catalog.units[flag.unit].attacks.iter();
        attacks.filter(|_| flag.can_shoot).filter_map(|attack| attack.range).fold(0.0, f64::max) as f32
    }

    fn speed(&self, flag: &FlagView) -> f32 {
        self.battle.catalog.units[flag.unit].speed as f32
    }

    fn seconds_to_reach(&self, flag: &FlagView, enemy: &FlagView) -> f32 {
        flag.at().distance(enemy.at()) / self.speed(flag)
    }
}

fn ordered_target(flag: &FlagView) -> Option<FlagId> {
    match flag.orders.first() {
        Some(Order::Attack { target }) => Some(*target),
        _ => None,
    }
}
