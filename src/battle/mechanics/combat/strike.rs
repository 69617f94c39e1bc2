//! One attack: which strikes land, and what each deals.

use serde::{Deserialize, Serialize};

use crate::{
    battle::{ActiveTags, Battle, FlagSnapshot, Ground, StatContext, Structure, random::Rng},
    defs::{Attack, Critical, Dice, Factors, HitRoll, Rules, Stat},
};

/// All that decides one soldier's strike, read before any strike of the tick.
pub(crate) struct Strike<'a> {
    rules: &'a Rules,
    pub(super) hit: HitRoll,
    dice: Dice,
    accuracy: f64,
    defence: f64,
    dealt: Factors,
    pub(super) armour: f64,
    min_damage: f64,
    taken: Factors,
    pub(super) resistance: f64,
    /// A strike that deals this much leaves nobody wounded.
    mortal: f64,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(in crate::battle) struct Landed {
    pub hits: u32,
    pub criticals: u32,
    pub damage: f64,
    /// The part of the damage that came in mortal strikes.
    pub mortal: f64,
}

impl Landed {
    pub fn scaled(self, share: f64) -> Self {
        Self { damage: self.damage * share, mortal: self.mortal * share, ..self }
    }
}

impl<'a> Strike<'a> {
    /// `attacker` must be making `attack`.
    pub(super) fn new(attacker: &StatContext<'a>, attack: &Attack, target: &StatContext) -> Self {
        let rules = attacker.rules;
        let defence = target.stat_against(Stat::Defence, attacker);
        let armour = target.stat_against(Stat::Armour, attacker);
        Self {
            rules,
            hit: if attack.always_hits { HitRoll::Always } else { rules.hit },
            dice: attack.damage,
            accuracy: attacker.stat_against(Stat::Accuracy, target),
            defence,
            dealt: attacker.factors(Stat::DamageDealt, Some(target)),
            armour: if rules.defence_is_armour { armour + defence.max(0.0) } else { armour },
            min_damage: rules.min_damage,
            taken: target.factors(Stat::DamageTaken, Some(attacker)),
            resistance: target.unit.resistance(attack.resisted_as),
            mortal: rules.wounds.as_ref().map_or(f64::INFINITY, |wounds| wounds.mortal * target.unit.health),
        }
    }

    /// As the two now stand, leaving cover aside.
    pub fn between(battle: &'a Battle, own: &'a FlagSnapshot, attack: &'a Attack, target: &FlagSnapshot) -> Self {
        Self::new(&own.attacking(battle, attack, target), attack, &target.stats(battle))
    }

    /// Roughly one soldier's damage in a second.
    pub fn rate(battle: &'a Battle, own: &'a FlagSnapshot, attack: &'a Attack, target: &FlagSnapshot) -> f64 {
        let attacker = own.attacking(battle, attack, target);
        let target = target.stats(battle);
        Self::new(&attacker, attack, &target).expected() * attacker.stat_against(Stat::AttackSpeed, &target)
            / attack.cooldown
    }

    pub fn on_structure(battle: &'a Battle, own: &'a FlagSnapshot, attack: &'a Attack, structure: Structure) -> Self {
        let tags = ActiveTags::default();
        let (ground, min_damage) = match structure {
            Structure::Gate(gate) => (
                Ground::all(battle.field.terrain_at(battle.battlefield().gates[gate.index()].at)),
                battle.rules().min_damage,
            ),
            Structure::Wall(_) => (Ground::none(), 0.0),
        };
        let target = StatContext::new(battle, structure.body(battle), &ground, &tags);
        let attacker = own.stats(battle).making(attack);
        Self { hit: HitRoll::Always, min_damage, ..Self::new(&attacker, attack, &target) }
    }

    /// A landed strike as rolled, and then after each thing that changes it.
    #[inline]
    pub(super) fn steps(&self, rolled: f64) -> [f64; 5] {
        let dealt = self.dealt.apply(rolled);
        let pierced = (dealt - self.armour).max(self.min_damage);
        let taken = self.taken.apply(pierced);
        [rolled, dealt, pierced, taken, taken * self.resistance]
    }

    /// What a landed strike of this rolled damage takes from the target's pool.
    fn deal(&self, rolled: f64) -> f64 {
        self.steps(rolled)[4]
    }

    /// Roughly the damage of one strike, for weighing targets. It ignores criticals.
    pub fn expected(&self) -> f64 {
        self.chance() * self.deal(self.dice.mean())
    }

    /// What its best roll would deal, short of a critical. It is 0 if no strike can land, and less if one would heal.
    pub fn best(&self) -> f64 {
        let highest = f64::from(self.dice.count) * f64::from(self.dice.sides) + self.dice.flat;
        if self.chance() > 0.0 { self.deal(highest) } else { 0.0 }
    }

    /// Each damage that one strike may land with, and its chance; and the chance of a critical.
    pub(super) fn chances(&self) -> (Vec<(f64, f64)>, f64) {
        let Dice { count, flat, .. } = self.dice;
        let critical = if self.hit == HitRoll::D20 { 0.05 } else { 0.0 };
        let throws = |dice: u32, times: f64, chance: f64| {
            let totals = self.dice.chances(dice).into_iter().zip(dice..).filter(move |_| chance > 0.0);
            totals.map(move |(share, total)| ((f64::from(total) + flat) * times, share * chance))
        };
        let (dice, times) = self.critical_throw();
        (throws(count, 1.0, self.chance() - critical).chain(throws(dice, times, critical)).collect(), critical)
    }

    /// How many dice a critical rolls, and what their total with the bonus is multiplied by.
    fn critical_throw(&self) -> (u32, f64) {
        match self.rules.critical {
            Critical::DoubleDice if self.dice.count > 0 => (2 * self.dice.count, 1.0),
            _ => (self.dice.count, 2.0),
        }
    }

    /// That a strike lands.
    pub(super) fn chance(&self) -> f64 {
        let accuracy = self.accuracy.max(0.0);
        let defence = self.defence.max(0.0);
        match self.hit {
            HitRoll::Always => 1.0,
            HitRoll::D20 => (21.0 - (self.defence - self.accuracy)).clamp(1.0, 19.0) / 20.0,
            HitRoll::Opposed if accuracy > defence => 1.0 - defence / (2.0 * accuracy),
            HitRoll::Opposed if accuracy < defence => accuracy / (2.0 * defence),
            HitRoll::Opposed => 0.5,
        }
    }

    pub(super) fn roll_for(&self, soldiers: u32, rng: &mut Rng) -> Landed {
        let mortal = |dealt: f64| if dealt >= self.mortal { dealt } else { 0.0 };
        if self.hit == HitRoll::Always && self.dice.count == 0 {
            let damage = self.deal(self.dice.flat);
            return Landed { hits: soldiers, criticals: 0, damage, mortal: mortal(damage) }.scaled(soldiers.into());
        }
        let strikes = (0..soldiers).filter_map(|_| self.roll_one(rng));
        strikes.fold(Landed::default(), |sum, (rolled, critical)| {
            let dealt = self.deal(rolled);
            Landed {
                hits: sum.hits + 1,
                criticals: sum.criticals + u32::from(critical),
                damage: sum.damage + dealt,
                mortal: sum.mortal + mortal(dealt),
            }
        })
    }

    /// The damage rolled and whether it is critical, if the strike lands.
    pub(super) fn roll_one(&self, rng: &mut Rng) -> Option<(f64, bool)> {
        let (lands, critical) = match self.hit {
            HitRoll::Always => (true, false),
            HitRoll::D20 => {
                let die = rng.die(20);
                // A roll that falls short by a fraction lands with the chance that is left of 1.
                let short = self.defence - self.accuracy - f64::from(die);
                (die == 20 || (die > 1 && (short <= 0.0 || (short < 1.0 && rng.share() >= short))), die == 20)
            }
            HitRoll::Opposed => {
                let thrust = rng.share() * self.accuracy.max(0.0);
                let parry = rng.share() * self.defence.max(0.0);
                (thrust > parry || (thrust == parry && rng.die(2) == 1), false)
            }
        };
        let Dice { count, sides, flat } = self.dice;
        let (dice, times) = if critical { self.critical_throw() } else { (count, 1.0) };
        lands.then(|| (times * (f64::from((0..dice).map(|_| rng.die(sides)).sum::<u32>()) + flat), critical))
    }
}
