//! Cooldown timers fire attacks.

use bevy::prelude::*;

use super::{
    Battle, BattleEvent, Cooldowns, Flag, Roster, Strike, Targets,
    damage::{Blow, Blows},
    lineup::Lineup,
    random::{Purpose, Stream},
    tick::Clock,
};
use crate::data::Stat;

/// Absorbs the rounding of many small subtractions.
const READY: f64 = 1e-9;
/// Bounds the time of a tick when an attack speed is absurd.
const MOST_ATTACKS_IN_A_TICK: u32 = 1000;

pub(super) fn fire_attacks(
    battle: Res<Battle>,
    clock: Res<Clock>,
    lineup: Res<Lineup>,
    roster: Res<Roster>,
    mut flags: Query<(&Flag, &Targets, &mut Cooldowns)>,
    mut blows: ResMut<Blows>,
    mut events: MessageWriter<BattleEvent>,
) {
    let seconds = battle.rules().tick;
    let mut flags = flags.iter_many_mut(&roster.0);
    while let Some((flag, targets, mut cooldowns)) = flags.fetch_next() {
        let own = &lineup[flag.id];
        if !own.is_alive() {
            continue;
        }
        let (fighter, soldiers) = (own.fighter(&battle), own.footprint.soldiers);
        for (index, (attack, timer)) in fighter.unit.attacks.iter().zip(&mut cooldowns.0).enumerate() {
            let target = targets.aims[index].map(|target| &lineup[target]);
            let opponent = target.map(|target| target.fighter(&battle));
            if timer.remaining <= READY {
                let (Some(target), Some(opponent)) = (target, opponent) else {
                    timer.remaining = 0.0;
                    continue;
                };
                let strike = Strike::new(fighter, attack, opponent);
                let mut stream = Stream::new(battle.seed, flag.key, clock.tick, Purpose::Strikes(index));
                let flight = attack.missile.map_or(0, |missile| {
                    let distance = f64::from(own.footprint.centre.distance(target.footprint.centre));
                    (distance / battle.catalog.missiles[missile].speed / seconds).ceil().max(1.0) as u64
                });
                timer.remaining = timer.remaining.max(-attack.cooldown * f64::from(MOST_ATTACKS_IN_A_TICK));
                while timer.remaining <= READY && timer.ammo != Some(0) {
                    let landed = strike.roll_for(soldiers, &mut stream);
                    let (from, to) = (flag.id, target.id);
                    blows.0.push(Blow {
                        lands: clock.tick + flight,
                        from,
                        to,
                        attack: index,
                        soldiers,
                        hits: landed.hits,
                        damage: landed.damage,
                    });
                    if flight > 0 {
                        events.write(BattleEvent::Volley {
                            from,
                            to,
                            attack: index,
                            soldiers,
                            flight: flight as f64 * seconds,
                        });
                    }
                    timer.remaining += attack.cooldown;
                    timer.ammo = timer.ammo.map(|volleys| volleys - 1);
                }
            }
            timer.remaining -= seconds * fighter.making(attack).stat(Stat::AttackSpeed, opponent);
        }
    }
}
