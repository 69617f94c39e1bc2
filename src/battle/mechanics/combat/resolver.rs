//! Turns one attack into a pending hit for each Flag that it strikes.

use bevy::prelude::*;

use super::{
    AttackId, DamageBreakdown, DamageLog, Manner, PendingHit, PendingHits, Strike, area::struck_by_area, can_hurt,
    frontage::MeleeFront,
};
use crate::{
    battle::{
        Battle, BattleEvent, FlagId, FlagSnapshot, Footprint, Gates, Side, StatContext, StepContext, Structure, Target,
        flag_index::FlagIndex,
        mechanics::{
            effects::Effects,
            perception::{LineOfFire, MELEE_REACH, touches},
        },
        random::Rng,
        step::Flags,
        tick::Clock,
    },
    defs::{Attack, StateTag},
};

pub(in crate::battle) struct AttackLauncher<'a> {
    pub battle: &'a Battle,
    pub clock: &'a Clock,
    pub flag_index: &'a FlagIndex,
    pub gates: &'a Gates,
    pending_hits: &'a mut PendingHits,
    damage_log: Option<&'a mut DamageLog>,
    pub events: &'a mut Messages<BattleEvent>,
    /// What it launches is a reaction's, and sets off no other.
    pub is_reacting: bool,
}

impl<'t> AttackLauncher<'t> {
    /// With the rest of what an attacker's step needs.
    pub fn of<'f>(context: StepContext<'t, '_, '_, 'f>) -> (Self, Flags<'t, 'f>, &'t mut Effects) {
        let StepContext { battle, clock, flag_index, gates, pending_hits, damage_log, events, flags, effects, .. } =
            context;
        (
            Self { battle, clock, flag_index, gates, pending_hits, damage_log, events, is_reacting: false },
            flags,
            effects,
        )
    }

    /// Returns the ticks of its flight.
    fn loose(&mut self, own: &FlagSnapshot, id: AttackId, (to, at): (Option<FlagId>, Vec2), soldiers: u32) -> u64 {
        let battle = self.battle;
        let attack = self.battle.attack(id);
        let flight = attack.missile.map_or(0, |missile| {
            let seconds = f64::from(own.footprint.centre.distance(at)) / battle.catalog.missiles[missile].speed;
            (seconds / battle.tick).ceil().max(1.0) as u64
        });
        if flight > 0 {
            let flight = flight as f64 * battle.tick;
            self.events.write(BattleEvent::Volley { from: own.id, to, at, attack: id, soldiers, flight });
        }
        flight
    }

    /// An ability has chosen whom it strikes. Returns the ticks of its flight.
    pub fn launch_on(
        &mut self,
        (own, casters): (&FlagSnapshot, u32),
        id: AttackId,
        aim: (Option<FlagId>, Vec2),
        struck: &[&FlagSnapshot],
        rng: &mut Rng,
    ) -> u64 {
        let flight = self.loose(own, id, aim, casters);
        let mut resolver = self.resolver(own, id, rng, flight);
        struck.iter().for_each(|target| resolver.strike(target, casters, 1.0));
        flight
    }

    pub fn launch(&mut self, own: &FlagSnapshot, id: AttackId, aim: Target, rng: &mut Rng) {
        let at = match aim {
            Target::Flag(flag) => self.flag_index[flag].footprint.centre,
            Target::Structure(structure) => structure.foot(self.battle, own.footprint.centre),
        };
        let flight = self.loose(own, id, (aim.flag(), at), own.strikers(self.battle.attack(id)));
        let mut resolver = self.resolver(own, id, rng, flight);
        let AttackResolver { flag_index, attack, .. } = resolver;
        match (aim, attack.area) {
            (Target::Structure(structure), _) => resolver.batter(structure),
            (Target::Flag(target), Some(radius)) => resolver.cover_area(&flag_index[target], radius),
            (Target::Flag(target), None) if attack.is_melee() => resolver.fight(&flag_index[target]),
            (Target::Flag(target), None) => resolver.shoot(&flag_index[target]),
        }
    }

    /// The damage that a side has on its way to a Flag.
    pub fn bound_for(&self, target: &FlagSnapshot, side: Side) -> f64 {
        let is_bound = |hit: &&PendingHit| hit.to == Target::Flag(target.id) && self.flag_index[hit.from].side == side;
        self.pending_hits.0.iter().filter(is_bound).map(|hit| hit.landed.damage).sum()
    }

    /// One melee attack on this Flag alone, outside any timer.
    pub fn strike_freely(&mut self, own: &FlagSnapshot, id: AttackId, target: &FlagSnapshot, rng: &mut Rng) {
        let mut resolver = self.resolver(own, id, rng, 0);
        let AttackResolver { battle, attack, .. } = resolver;
        let share = resolver.share_on(&target.footprint);
        let attacker = own.attacking(battle, attack, target).coming(StateTag::FreeStrike, true);
        resolver.strike_as(attacker, target, own.strikers(attack), share);
    }

    fn resolver<'a>(
        &'a mut self,
        own: &'a FlagSnapshot,
        id: AttackId,
        rng: &'a mut Rng,
        flight: u64,
    ) -> AttackResolver<'a> {
        let battle = self.battle;
        let flag_index = self.flag_index;
        let gates = self.gates;
        let now = self.clock.tick;
        let pending_hits = &mut self.pending_hits.0;
        let damage_log = self.damage_log.as_deref_mut();
        let attack = battle.attack(id);
        AttackResolver {
            battle,
            flag_index,
            gates,
            pending_hits,
            damage_log,
            rng,
            own,
            id,
            attack,
            now,
            lands: now + flight,
            is_reaction: self.is_reacting,
        }
    }
}

struct AttackResolver<'a> {
    battle: &'a Battle,
    flag_index: &'a FlagIndex,
    gates: &'a Gates,
    pending_hits: &'a mut Vec<PendingHit>,
    damage_log: Option<&'a mut DamageLog>,
    rng: &'a mut Rng,
    own: &'a FlagSnapshot,
    id: AttackId,
    attack: &'a Attack,
    now: u64,
    lands: u64,
    is_reaction: bool,
}

impl AttackResolver<'_> {
    fn fight(&mut self, foe: &FlagSnapshot) {
        let Self { battle, flag_index, gates, own, attack, .. } = *self;
        let Some(front) = MeleeFront::of(battle, own) else { return self.strike(foe, own.strikers(attack), 1.0) };
        // Routers do not draw blows away from those who stand.
        let is_opponent = |other: &&FlagSnapshot| {
            other.id != foe.id
                && other.stands()
                && touches(battle, gates, own, other)
                && can_hurt(battle, own, attack, other)
        };
        let opponents = || flag_index.enemies_near(own, MELEE_REACH).filter(is_opponent);
        let contact = |other: &FlagSnapshot| {
            let is_beside = |friend: &&FlagSnapshot| {
                friend.side == own.side && friend.id != own.id && friend.stands() && !gates.part(battle, friend, other)
            };
            front.contact(
                &other.footprint,
                flag_index.within(other, MELEE_REACH).filter(is_beside).map(|friend| &friend.footprint),
            )
        };
        let first = contact(foe);
        let scale = front.scale(opponents().map(contact).fold(first, |sum, contact| sum + contact));
        self.strike(foe, own.strikers(attack), first * scale);
        for opponent in opponents() {
            self.strike(opponent, own.strikers(attack), contact(opponent) * scale);
        }
    }

    fn shoot(&mut self, target: &FlagSnapshot) {
        let Self { battle, flag_index, gates, own, .. } = *self;
        let mut shots = own.strikers(self.attack);
        if let Some(rules) = &battle.rules().friendly_fire
            && !self.attack.always_hits
        {
            let is_at_risk = |other: &&FlagSnapshot| {
                other.side == own.side && other.id != own.id && touches(battle, gates, target, other)
            };
            let friends = || flag_index.near(target, MELEE_REACH).filter(is_at_risk);
            let count = friends().count() as u32;
            let mut strays = if count > 0 { self.rng.count(shots, rules.chance) } else { 0 };
            shots -= strays;
            for (friend, left) in friends().zip((1..=count).rev()) {
                let share = strays.div_ceil(left);
                self.strike(friend, share, 1.0);
                strays -= share;
            }
        }
        self.strike(target, shots, 1.0);
    }

    fn cover_area(&mut self, target: &FlagSnapshot, radius: f32) {
        let Self { battle, flag_index, gates, own, attack, .. } = *self;
        for other in struck_by_area((battle, gates), own, attack, target, flag_index.near(target, radius)) {
            self.strike(other, own.strikers(attack), 1.0);
        }
    }

    fn batter(&mut self, structure: Structure) {
        let share = self.share_on(&structure.footprint(self.battle, self.gates));
        let strike = Strike::on_structure(self.battle, self.own, self.attack, structure);
        let landed = strike.roll_for(self.own.strikers(self.attack), self.rng).scaled(share);
        let from = self.own.id;
        let to = Target::Structure(structure);
        let soldiers = self.own.strikers(self.attack);
        self.pending_hits.push(PendingHit {
            lands: self.lands,
            from,
            to,
            attack: self.id,
            soldiers,
            landed,
            how: Manner::PLAIN,
            status: None,
            is_reaction: self.is_reaction,
        });
    }

    /// Its frontage against one opponent.
    fn share_on(&self, other: &Footprint) -> f64 {
        if self.attack.is_melee() { MeleeFront::against(self.battle, self.own, other).unwrap_or(1.0) } else { 1.0 }
    }

    fn strike(&mut self, target: &FlagSnapshot, soldiers: u32, share: f64) {
        if soldiers > 0 {
            let line = LineOfFire::new(self.battle, self.gates.shut, self.own, self.attack, &target.footprint);
            let attacker = self.own.attacking(self.battle, self.attack, target);
            let obstruction = line.filter(|_| !target.is(StateTag::Airborne)).map_or(0.0, |line| line.obstruction());
            self.strike_as(attacker.coming(StateTag::Obstructed, obstruction), target, soldiers, share);
        }
    }

    fn strike_as(&mut self, attacker: StatContext, target: &FlagSnapshot, soldiers: u32, share: f64) {
        let defender = target.stats(self.battle);
        let flags = [self.own.id, target.id];
        if let Some(damage_log) = &mut self.damage_log {
            let working = DamageBreakdown::rolled(&attacker, &defender, soldiers, share, self.rng.clone());
            damage_log.written.push(DamageBreakdown { tick: self.now, flags, ..working });
        }
        let strike = Strike::new(&attacker, self.attack, &defender);
        let landed = strike.roll_for(soldiers, self.rng).scaled(share);
        let status = self.attack.status.filter(|(_, chance)| landed.hits > 0 && self.rng.share() < *chance);
        self.pending_hits.push(PendingHit {
            lands: self.lands,
            from: self.own.id,
            to: Target::Flag(target.id),
            attack: self.id,
            soldiers,
            landed,
            how: Manner::of(&attacker, landed.criticals, share),
            status: status.map(|(status, _)| status),
            is_reaction: self.is_reaction,
        });
    }
}
