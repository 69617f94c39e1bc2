//! Who is struck: those next to the attacker, those whom his missiles were aimed at, or those round where they burst.

use bevy::prelude::*;

use super::{Quirks, Squads, muster::Soldiers};
use crate::{
    battle::{AttackId, Battle, BattleEvent, BattleView, FlagId},
    data::Cue,
};

const MOST_MARKS: usize = 12;
const MOST_THROWS: usize = 32;
/// Metres a second at which a charge or a missile throws a man.
const THROW: f32 = 6.5;

/// A volley in flight, and the soldiers whom its first missiles will strike.
struct Volley {
    from: FlagId,
    to: FlagId,
    attack: AttackId,
    loosed: u64,
    lands: u64,
    marks: [Option<Entity>; MOST_MARKS],
}

/// A soldier who was thrown as he fell, with his speed over the ground.
#[derive(Clone, Copy)]
pub(crate) struct Throw {
    pub soldier: Entity,
    pub velocity: Vec2,
}

#[derive(Resource, Default)]
pub(crate) struct Casualties {
    volleys: Vec<Volley>,
    /// Those of the latest tick.
    pub throws: Vec<Throw>,
    /// Each with how far he is from the blow, the nearest first.
    struck: Vec<(f32, Entity)>,
}

impl Casualties {
    /// Whom the volley that was loosed in this tick is aimed at.
    pub fn marks(&self, from: FlagId, attack: AttackId, tick: u64) -> impl Iterator<Item = Entity> {
        let latest = self.volleys.iter().rev().take_while(move |volley| volley.loosed == tick);
        latest
            .filter(move |volley| (volley.from, volley.attack) == (from, attack))
            .flat_map(|volley| volley.marks)
            .flatten()
    }

    fn mark(&mut self, mut volley: Volley, missiles: u32, members: &[Entity]) {
        let dice = Quirks::new(volley.loosed << 20 ^ volley.from.index() as u64);
        let count = MOST_MARKS.min(missiles as usize).min(members.len());
        for (index, mark) in volley.marks.iter_mut().enumerate().take(count) {
            // One from each stretch of the Flag, so that no two are the same man.
            let (first, next) = (index * members.len() / count, (index + 1) * members.len() / count);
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
    mut soldiers: Soldiers,
) {
    let casualties = &mut *casualties;
    if battle.is_changed() {
        // Now, so that no tick of fighting has to allocate.
        let largest = view.flags.iter().map(|flag| flag.health.full_strength).max().unwrap_or(0);
        casualties.volleys = Vec::with_capacity(4 * view.flags.len());
        casualties.struck = Vec::with_capacity(largest as usize);
        casualties.throws = Vec::with_capacity(MOST_THROWS);
    }
    casualties.throws.clear();
    casualties.volleys.retain(|volley| volley.lands >= view.tick);
    for event in events.read() {
        match *event {
            BattleEvent::Volley { from, to: Some(to), attack, soldiers, flight, .. } => {
                let (loosed, lands) = (view.tick, view.tick + (flight / battle.tick).round() as u64);
                casualties.mark(
                    Volley { from, to, attack, loosed, lands, marks: default() },
                    soldiers,
                    squads.members(to),
                );
            }
            BattleEvent::Attack { from, to, attack: id, hits, damage, kills, how, .. } if damage > 0.0 => {
                let (attack, squad, attacker) =
                    (battle.attack(id), &mut squads.0[to.index()], view.flag(from).footprint);
                let is_landing = |volley: &&Volley| {
                    (volley.from, volley.attack, volley.lands) == (from, id, view.tick)
                        && (volley.to == to || attack.area.is_some())
                };
                let volley = attack.missile.and_then(|_| casualties.volleys.iter().find(is_landing));
                let marks = volley.map_or([None; MOST_MARKS], |volley| volley.marks);
                let impacts = marks.map(|mark| Some(soldiers.get(mark?).ok()?.1.at));
                let is_melee = attack.is_melee() && !id.is_status() && from != to;
                let remoteness = |member: Entity| {
                    let Ok((soldier, body, _)) = soldiers.get(member) else { return f32::MAX };
                    let luck =
                        (soldier.quirks.get(1) + soldier.quirks.get(3) * (view.tick % 251) as f32 * 0.37).fract();
                    let from_impact = impacts.iter().flatten().map(|at| at.distance(body.at)).reduce(f32::min);
                    // Another would pick the banner up, so it is as if its carrier were never hit.
                    let spared = if squad.carrier == Some(member) { 1e6 } else { 0.0 };
                    spared
                        + from_impact.map_or_else(
                            || if is_melee { attacker.distance_to(body.at) + luck * squad.spacing * 0.6 } else { luck },
                            |metres| metres + luck * 0.1,
                        )
                };
                casualties.struck.clear();
                casualties.struck.extend(squad.members.iter().map(|member| (remoteness(*member), *member)));

                let deaths = (kills as usize).min(squad.members.len().saturating_sub(view.flag(to).living() as usize));
                let exposed = if is_melee { squad.footprint.files().div_ceil(3) as usize } else { MOST_MARKS };
                let count = (hits as usize).clamp(1, exposed.max(1)).max(deaths).min(squad.members.len());
                let by_remoteness = |a: &(f32, Entity), b: &(f32, Entity)| a.0.total_cmp(&b.0);
                if count < casualties.struck.len() {
                    casualties.struck.select_nth_unstable_by(count, by_remoteness);
                }
                casualties.struck[..count].sort_unstable_by(by_remoteness);

                let throws = how.has(Cue::Charging) && view.flag(from).footprint.spacing > squad.spacing
                    || attack.missile.is_some_and(|missile| battle.catalog.missiles[missile].throws);
                for (rank, &(_, soldier)) in casualties.struck[..count].iter().enumerate() {
                    let Ok((_, mut body, mut animator)) = soldiers.get_mut(soldier) else { continue };
                    animator.strike(rank < deaths, battle.tick as f32);
                    if rank >= deaths {
                        continue;
                    }
                    body.before = body.at;
                    squad.lose(soldier);
                    if throws && casualties.throws.len() < MOST_THROWS {
                        let onward = (view.flag(to).at() - attacker.centre).normalize_or(attacker.facing);
                        let bursts = impacts.iter().flatten().map(|at| body.at - *at);
                        let outward = bursts.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
                        let way = onward + outward.unwrap_or_default().normalize_or_zero() * 1.3;
                        casualties.throws.push(Throw { soldier, velocity: way.normalize_or(onward) * THROW });
                    }
                }
            }
            _ => {}
        }
    }
}
