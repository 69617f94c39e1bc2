//! One attack: which strikes land, and what each deals.

use super::{Fighter, random::Stream};
use crate::data::{Attack, Critical, Dice, Factors, HitRoll, Rules, Stat};

/// All that decides one soldier's strike, read before any strike of the tick.
pub(crate) struct Strike<'a> {
    rules: &'a Rules,
    dice: Dice,
    accuracy: f64,
    defence: f64,
    dealt: Factors,
    armour: f64,
    taken: Factors,
    resistance: f64,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Landed {
    pub hits: u32,
    pub damage: f64,
}

impl<'a> Strike<'a> {
    pub fn new(attacker: Fighter<'a>, attack: &'a Attack, target: Fighter<'a>) -> Self {
        let attacker = attacker.making(attack);
        Self {
            rules: attacker.rules,
            dice: attack.damage,
            accuracy: attacker.stat(Stat::Accuracy, Some(target)),
            defence: target.stat(Stat::Defence, Some(attacker)),
            dealt: attacker.factors(Stat::DamageDealt, Some(target)),
            armour: target.stat(Stat::Armour, Some(attacker)),
            taken: target.factors(Stat::DamageTaken, Some(attacker)),
            resistance: target.unit.resistance(attack.damage_type),
        }
    }

    /// What a landed strike of this rolled damage takes from the target's pool.
    fn deal(&self, rolled: f64) -> f64 {
        let pierced = (self.dealt.apply(rolled) - self.armour).max(self.rules.min_damage);
        self.taken.apply(pierced) * self.resistance
    }

    /// Roughly the damage of one strike, for weighing targets. It ignores criticals.
    pub fn expected(&self) -> f64 {
        let (accuracy, defence) = (self.accuracy.max(0.0), self.defence.max(0.0));
        let chance = match self.rules.hit {
            HitRoll::Always => 1.0,
            HitRoll::D20 => (21.0 - (self.defence - self.accuracy).ceil()).clamp(1.0, 19.0) / 20.0,
            HitRoll::Opposed if accuracy > defence => 1.0 - defence / (2.0 * accuracy),
            HitRoll::Opposed if accuracy < defence => accuracy / (2.0 * defence),
            HitRoll::Opposed => 0.5,
        };
        chance * self.deal(self.dice.mean())
    }

    pub(super) fn roll_for(&self, soldiers: u32, stream: &mut Stream) -> Landed {
        if self.rules.hit == HitRoll::Always && self.dice.count == 0 {
            return Landed { hits: soldiers, damage: f64::from(soldiers) * self.deal(self.dice.flat) };
        }
        let strikes = (0..soldiers).filter_map(|_| self.roll_one(stream));
        strikes.fold(Landed::default(), |sum, rolled| Landed {
            hits: sum.hits + 1,
            damage: sum.damage + self.deal(rolled),
        })
    }

    /// The damage rolled, if the strike lands.
    fn roll_one(&self, stream: &mut Stream) -> Option<f64> {
        let (lands, critical) = match self.rules.hit {
            HitRoll::Always => (true, false),
            HitRoll::D20 => {
                let die = stream.die(20);
                (die == 20 || (die > 1 && f64::from(die) + self.accuracy >= self.defence), die == 20)
            }
            HitRoll::Opposed => {
                let thrust = stream.share() * self.accuracy.max(0.0);
                let parry = stream.share() * self.defence.max(0.0);
                (thrust > parry || (thrust == parry && stream.die(2) == 1), false)
            }
        };
        let Dice { count, sides, flat } = self.dice;
        let mut throw = |dice: u32| f64::from((0..dice).map(|_| stream.die(sides)).sum::<u32>());
        lands.then(|| match self.rules.critical {
            _ if !critical => throw(count) + flat,
            Critical::DoubleDice if count > 0 => throw(2 * count) + flat,
            _ => 2.0 * (throw(count) + flat),
        })
    }
}
