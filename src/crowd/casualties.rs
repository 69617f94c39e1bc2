//! Who is struck: those next to the attacker, those whom his missiles were aimed at, or those round where they burst.

use bevy::prelude::*;

use super::{
    Quirks, Squads,
    animator::fraction,
    ranks::SoldierQuery,
    squad::Squad,
    throws::{self, MAX_THROWS, Throw},
};
use crate::{
    battle::{AttackId, Battle, BattleEvent, BattleView, EventKind, FlagId, Incident},
    defs::StateTag,
};

const MAX_MARKS: usize = 12;

/// A volley in flight, and the soldiers whom its first missiles will strike.
struct MarkedVolley {
    from: FlagId,
    to: FlagId,
    attack: AttackId,
    fired: u64,
    lands: u64,
    marks: [Option<Entity>; MAX_MARKS],
}

#[derive(Resource, Default)]
pub(crate) struct Casualties {
    volleys: Vec<MarkedVolley>,
    /// Those of the latest tick.
    pub throws: Vec<Throw>,
    /// Each with how far he is from the blow, the nearest first.
    struck: Vec<(f32, Entity)>,
}

impl Casualties {
    /// Whom the volley that was loosed in this tick is aimed at.
    pub fn marks(&self, from: FlagId, attack: AttackId, tick: u64) -> impl Iterator<Item = Entity> {
        let latest = self.volleys.iter().rev().take_while(move |volley| volley.fired == tick);
        latest
            .filter(move |volley| (volley.from, volley.attack) == (from, attack))
            .flat_map(|volley| volley.marks)
            .flatten()
    }

    fn mark(&mut self, mut volley: MarkedVolley, missiles: u32, members: &[Entity]) {
        let dice = Quirks::new(volley.fired << 20 ^ volley.from.index() as u64);
        let count = MAX_MARKS.min(missiles as usize).min(members.len());
        for (index, mark) in volley.marks.iter_mut().enumerate().take(count) {
            // One from each stretch of the Flag, so that no two are the same man.
            let first = index * members.len() / count;
            let next = (index + 1) * members.len() / count;
            let draw = (dice.get(0) + dice.get(1) * index as f32 * 7.3).fract();
            *mark = Some(members[first + (draw * (next - first) as f32) as usize]);
        }
        volley.marks[..count].rotate_left((dice.get(2) * count as f32) as usize);
        self.volleys.push(volley);
    }
}

pub(super) fn strike_soldiers(
    battle: Res<Battle>,
    view: Res<BattleView>,
    mut events: MessageReader<BattleEvent>,
    mut squads: ResMut<Squads>,
    mut casualties: ResMut<Casualties>,
    mut soldiers: SoldierQuery,
) {
    let casualties = &mut *casualties;
    if battle.is_changed() {
        // Now, so that no tick of fighting has to allocate.
        let largest = view.flags.iter().map(|flag| flag.health.full_strength).max().unwrap_or(0);
        casualties.volleys = Vec::with_capacity(4 * view.flags.len());
        casualties.struck = Vec::with_capacity(largest as usize);
        casualties.throws = Vec::with_capacity(MAX_THROWS);
    }
    casualties.throws.clear();
    casualties.volleys.retain(|volley| volley.lands >= view.tick);
    for event in events.read() {
        match *event {
            BattleEvent::Volley { from, to: Some(to), attack, soldiers, flight, .. } => {
                let fired = view.tick;
                let lands = view.tick + (flight / battle.tick).round() as u64;
                casualties.mark(
                    MarkedVolley { from, to, attack, fired, lands, marks: default() },
                    soldiers,
                    squads.members(to),
                );
            }
            BattleEvent::Attack { from, to, attack, hits, damage, kills, how, .. } if damage > 0.0 => {
                let landed = LandedAttack {
                    battle: &battle,
                    view: &view,
                    from,
                    to,
                    attack,
                    hits,
                    kills,
                    is_charge: how.has(StateTag::Charging),
                };
                let impacts = casualties.impacts(&landed, &soldiers);
                casualties.strike(&landed, &impacts, &mut squads.0[to.index()], &mut soldiers);
                throws::after_attack(&landed, &impacts, &squads, &soldiers, &mut casualties.throws);
            }
            BattleEvent::Incident(Incident { flag: Some(flag), kind: EventKind::Charged { target } }) => {
                throws::at_charge(view.flag(flag), view.flag(target), &squads, &mut soldiers, &mut casualties.throws);
            }
            _ => {}
        }
    }
}

pub(super) struct LandedAttack<'a> {
    pub battle: &'a Battle,
    pub view: &'a BattleView,
    pub from: FlagId,
    pub to: FlagId,
    pub attack: AttackId,
    hits: u32,
    kills: u32,
    is_charge: bool,
}

/// Where a volley's first missiles come down.
pub(super) type Impacts = [Option<Vec2>; MAX_MARKS];

impl LandedAttack<'_> {
    pub fn is_melee(&self) -> bool {
        self.battle.attack(self.attack).is_melee() && !self.attack.is_lingering() && self.from != self.to
    }

    /// The way in which a man who falls here is thrown, if it throws men.
    fn throw(&self, at: Vec2, impacts: &Impacts) -> Option<Vec2> {
        if let Some(stretch) = self.attack.collapse(self.battle) {
            return Some(stretch.block.face_toward(at) * 0.4);
        }
        let attacker = self.view.flag(self.from).footprint;
        let missile = self.battle.attack(self.attack).missile;
        let is_forceful = self.is_charge || self.battle.attack(self.attack).throws;
        let throws = is_forceful && throws::outweighs(self.view.flag(self.from), self.view.flag(self.to))
            || missile.is_some_and(|missile| self.battle.catalog.missiles[missile].throws);
        throws.then(|| {
            let onward = (self.view.flag(self.to).at() - attacker.centre).normalize_or(attacker.facing);
            let bursts = impacts.iter().flatten().map(|impact| at - *impact);
            let outward = bursts.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
            (onward + outward.unwrap_or_default().normalize_or_zero() * 1.3).normalize_or(onward)
        })
    }
}

impl Casualties {
    fn strike(&mut self, landed: &LandedAttack, impacts: &Impacts, squad: &mut Squad, soldiers: &mut SoldierQuery) {
        let deaths = (landed.kills as usize)
            .min(squad.members.len().saturating_sub(landed.view.flag(landed.to).living() as usize));
        let exposed = if landed.is_melee() { squad.footprint.files().div_ceil(3) as usize } else { MAX_MARKS };
        let count = (landed.hits as usize).clamp(1, exposed.max(1)).max(deaths).min(squad.members.len());
        self.choose(count, landed, squad, impacts, soldiers);
        for (rank, &(_, soldier)) in self.struck.iter().enumerate() {
            let Ok((_, mut body, mut animator)) = soldiers.get_mut(soldier) else { continue };
            animator.strike(rank < deaths, landed.battle.tick as f32);
            if rank < deaths {
                body.before = body.at;
                squad.lose(soldier, body.at, landed.view.tick);
                if self.throws.len() < MAX_THROWS
                    && let Some(direction) = landed.throw(body.at, impacts)
                {
                    let drop = landed.attack.collapse(landed.battle).map_or(0.0, |stretch| stretch.block.height);
                    self.throws.push(Throw { soldier, velocity: direction * throws::SPEED, drop });
                }
            }
        }
    }

    fn impacts(&self, landed: &LandedAttack, soldiers: &SoldierQuery) -> Impacts {
        let attack = landed.battle.attack(landed.attack);
        let is_landing = |volley: &&MarkedVolley| {
            (volley.from, volley.attack, volley.lands) == (landed.from, landed.attack, landed.view.tick)
                && (volley.to == landed.to || attack.area.is_some())
        };
        let volley = attack.missile.and_then(|_| self.volleys.iter().find(is_landing));
        volley.map_or([None; MAX_MARKS], |volley| volley.marks.map(|mark| Some(soldiers.get(mark?).ok()?.1.at)))
    }

    /// Leaves so many in `struck`.
    fn choose(
        &mut self,
        count: usize,
        landed: &LandedAttack,
        squad: &Squad,
        impacts: &Impacts,
        soldiers: &SoldierQuery,
    ) {
        let attacker = landed.view.flag(landed.from).front_for(landed.view.flag(landed.to));
        let collapse = landed.attack.collapse(landed.battle);
        let is_melee = landed.is_melee();
        let half = attacker.half_size();
        let from_attacker = |at: Vec2| (attacker.to_local(at - attacker.centre).abs() - half).max(Vec2::ZERO).length();
        let turn = (landed.view.tick % 251) as u32;
        let impacts = &impacts[..impacts.iter().rposition(Option::is_some).map_or(0, |last| last + 1)];
        let distance = |member: Entity| {
            let Ok((soldier, body, _)) = soldiers.get(member) else { return f32::MAX };
            let luck = fraction(soldier.quirks.get(1) + soldier.quirks.get(3) * turn as f32 * 0.37);
            // Another would pick the banner up, so it is as if its carrier were never hit.
            let rank = squad.officers.iter().position(|officer| *officer == member);
            let spared =
                rank.map_or(if squad.carrier == Some(member) { 1e6 } else { 0.0 }, |rank| 1e7 - 1e6 * rank as f32);
            spared
                + match impacts.iter().flatten().map(|at| at.distance_squared(body.at)).reduce(f32::min) {
                    Some(square) => square.sqrt() + luck * 0.1,
                    None if let Some(stretch) = collapse => stretch.block.centre.distance(body.at),
                    None if is_melee => from_attacker(body.at) + luck * squad.footprint.spacing * 0.6,
                    None => luck,
                }
        };
        self.struck.clear();
        self.struck.extend(squad.members.iter().map(|member| (distance(*member), *member)));
        let by_distance = |a: &(f32, Entity), b: &(f32, Entity)| a.0.total_cmp(&b.0);
        if count < self.struck.len() {
            self.struck.select_nth_unstable_by(count, by_distance);
        }
        self.struck.truncate(count);
        self.struck.sort_unstable_by(by_distance);
    }
}
