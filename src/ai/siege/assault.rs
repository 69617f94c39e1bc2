//! The attacker: engines go to work, shooters cover them, and each Flag takes the way in that would be quickest for it.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    SiegeAi,
    engines::{APART, Work},
    tasks::SiegeTask,
    wards::Entrance,
};
use crate::{
    ai::army::{AiFlag, centre_of},
    battle::{FlagView, Order, ScalingStage, Structure},
    defs::{Role, StateTag},
    field::Region,
};

/// Metres from a wall at which it waits: out of bowshot, and once the way is about to open.
const STAND_OFF: (f32, f32) = (125.0, 30.0);
/// Ladders go in with the first other way, or after so many seconds.
const LONGEST_WAIT: f64 = 200.0;
/// Seconds that it gives the engines to choose their places.
const FIRST_LOOK: f64 = 3.0;
/// One set of ladders for so many Flags of foot, and no more than so many sets.
const LADDERS: (usize, usize) = (4, 24);
/// Another way must save so many seconds, or the Flag would dither.
const LOYALTY: f32 = 25.0;
/// Shooters stand at this share of their range from the wall.
const COVERING: f32 = 0.7;
/// With nobody in sight for so many seconds at the keep, it goes to search as in the field.
const SECONDS_BLIND: f64 = 20.0;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Assault {
    /// Where it has chosen to set ladders.
    ladders: Vec<Entrance>,
    is_storming: bool,
    last_saw_a_foe: f64,
}

#[derive(Clone, Copy, PartialEq)]
enum Means {
    /// A gate or a breach, open or soon to be.
    Gap,
    /// A gate that no engine is at.
    ByHand,
    Tower,
    Ladders,
}

impl Means {
    /// Seconds that each Flag before it adds, and that the losses are reckoned as.
    fn seconds(self) -> (f32, f32) {
        match self {
            Self::Gap => (14.0, 0.0),
            Self::ByHand => (30.0, 40.0),
            Self::Tower => (25.0, 10.0),
            Self::Ladders => (90.0, 60.0),
        }
    }
}

struct WayIn {
    entrance: Entrance,
    means: Means,
    /// Seconds until it can be used.
    ready_in: f32,
    takers: u32,
}

impl<'a> SiegeAi<'a, '_> {
    /// Returns false once there is no more of a siege to fight.
    pub(super) fn plan_assault(
        &self,
        assault: &mut Assault,
        own: &[AiFlag<'a>],
        tasks: &mut [SiegeTask],
        has_a_goal: bool,
    ) -> bool {
        let now = self.view.seconds();
        if has_a_goal
            || !self.map.foes.is_empty()
            || own.iter().all(|squad| squad.at().distance(self.keep) > STAND_OFF.1)
        {
            assault.last_saw_a_foe = now;
        }
        let works = |(flag, structure): (&FlagView, Structure)| {
            let entrance = self.depths.entrances.iter().find(|entrance| entrance.structure == structure)?;
            Some(Work {
                by: flag.id,
                entrance: *entrance,
                shoots: !self.is_siege_tower(flag) && self.battle.role_of(flag).shoots(),
            })
        };
        let mut worked: Vec<_> = self.engines_at_work().filter_map(works).collect();
        let mut troops = Vec::new();
        for (index, squad) in own.iter().enumerate() {
            match self.engine_task(squad, tasks[index], &mut worked) {
                Some(task) => tasks[index] = task,
                None if self.is_going_round(squad, tasks[index]) => {}
                None => troops.push((self.wards.at(squad.at()), index)),
            }
        }
        let mut wards = Vec::new();
        troops.iter().for_each(|(ward, _)| {
            if !wards.contains(ward) {
                wards.push(*ward)
            }
        });
        // With no place to take, it goes no farther in than its enemy is.
        let wanted = self.foes().filter(|_| !has_a_goal).map(|foe| self.depth_of(foe)).min().unwrap_or(0);
        for ward in wards.into_iter().filter(|_| now >= FIRST_LOOK) {
            let members: Vec<_> = troops.iter().filter(|(other, _)| *other == ward).map(|(_, index)| *index).collect();
            match ward.filter(|_| self.depths.of(ward).is_some_and(|depth| depth > wanted)) {
                Some(ward) => self.storm(assault, ward, (own, &members), tasks),
                None => members.iter().for_each(|index| {
                    tasks[*index] = if has_a_goal { SiegeTask::Advance(self.keep) } else { SiegeTask::Hunt }
                }),
            }
        }
        now - assault.last_saw_a_foe < SECONDS_BLIND
    }

    /// It has been inside, and is on an open way that leads out and in again. To send it back in would turn it round.
    fn is_going_round(&self, squad: &AiFlag, task: SiegeTask) -> bool {
        let aim = || match *squad.orders.first()? {
            Order::Attack { target } => Some(self.view.flag(target)?.at()),
            order => Some(order.march()?.to),
        };
        let is_open_and_farther_in = |aim: Vec2| {
            let nav_grid = self.view.gates().nav_grid_of(squad);
            self.depths.of(self.wards.at(aim)).is_some_and(|depth| depth < self.depth_of(squad))
                && nav_grid.connects(squad.at(), nav_grid.nearest_open(aim))
        };
        matches!(task, SiegeTask::Advance(_) | SiegeTask::Hunt) && aim().is_some_and(is_open_and_farther_in)
    }

    /// `members` are those of `own` that are in this ward.
    fn storm(
        &self,
        assault: &mut Assault,
        ward: Region,
        (own, members): (&[AiFlag<'a>], &[usize]),
        tasks: &mut [SiegeTask],
    ) {
        let squads = || members.iter().map(|index| own[*index]);
        let Some(middle) = centre_of(squads()) else { return };
        let mut ways = self.ways_of_engines(ward);
        let foot: Vec<_> = squads().filter(|squad| self.is_on_foot(squad) && squad.role.brawls()).collect();
        self.add_ways_of_its_own(assault, ward, (middle, &foot), &mut ways);

        let march = |way: &WayIn| middle.distance(way.entrance.at) / 2.0;
        let by_engines = || ways.iter().filter(|way| matches!(way.means, Means::Gap | Means::Tower));
        assault.is_storming |= !self.skill.knows_tactics
            || self.view.seconds() > LONGEST_WAIT
            || by_engines().next().is_none()
            || by_engines().any(|way| way.ready_in <= march(way));

        // Those who fight go first, and of them the nearest.
        let distances =
            |squad: &AiFlag| ways.iter().map(|way| way.entrance.at.distance(squad.at())).fold(f32::MAX, f32::min);
        let mut in_turn: Vec<_> =
            members.iter().map(|index| (own[*index].role.rank(), distances(&own[*index]), *index)).collect();
        in_turn.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        let has_line = self.view.flags().any(|flag| {
            flag.side == self.view.side
                && flag.stands()
                && flag.mobility.climbs()
                && self.battle.role_of(flag) == Role::Line
        });
        for (.., index) in in_turn {
            tasks[index] = self.task_of(&own[index], tasks[index], &mut ways, (assault.is_storming, has_line));
        }
    }

    /// Its allies' too.
    fn engines_at_work(&self) -> impl Iterator<Item = (&'a FlagView, Structure)> {
        let friends = self.view.flags().filter(|flag| flag.side == self.view.side && flag.stands());
        friends.filter_map(|flag| match (flag.orders.first(), flag.climb.0) {
            (_, Some(scaling)) if self.is_siege_tower(flag) => Some((flag, Structure::at(self.battle, scaling.at)?)),
            (Some(order), _) if !flag.mobility.climbs() || !matches!(order, Order::Breach { .. }) => {
                Some((flag, order.structure(self.battle)?))
            }
            _ => None,
        })
    }

    /// Those that are open, and those at which any engine of its side is at work.
    fn ways_of_engines(&self, ward: Region) -> Vec<WayIn> {
        let engines: Vec<_> = self.engines_at_work().collect();
        let way = |entrance: &Entrance| {
            let here =
                || engines.iter().filter(|(_, structure)| *structure == entrance.structure).map(|(flag, _)| *flag);
            let (means, ready_in) = match here().find(|flag| self.is_siege_tower(flag)) {
                _ if entrance.is_open_to(self.battle, self.view, self.army.army) => (Means::Gap, 0.0),
                Some(tower) if tower.climb.is(ScalingStage::Docked) => (Means::Tower, 0.0),
                Some(tower) => (Means::Tower, tower.at().distance(entrance.at) / self.pace_of(tower)),
                None => {
                    let walk = here().map(|flag| self.seconds_to_reach(flag, entrance)).reduce(f32::min)?;
                    (
                        Means::Gap,
                        walk + 1.0
                            + self
                                .seconds_to_break(entrance, here().map(|flag| self.rate_against(flag, entrance)).sum()),
                    )
                }
            };
            ready_in.is_finite().then_some(WayIn { entrance: *entrance, means, ready_in, takers: 0 })
        };
        self.depths.entrances.iter().filter(|entrance| entrance.outside == ward).filter_map(way).collect()
    }

    /// The nearest gate, and ladders.
    fn add_ways_of_its_own(
        &self,
        assault: &mut Assault,
        ward: Region,
        (middle, foot): (Vec2, &[AiFlag]),
        ways: &mut Vec<WayIn>,
    ) {
        let entrances = || self.depths.entrances.iter().filter(|entrance| entrance.outside == ward);
        let gate = entrances()
            .filter(|entrance| entrance.is_gate())
            .min_by(|a, b| a.at.distance(middle).total_cmp(&b.at.distance(middle)));
        let gate = gate.filter(|gate| ways.iter().all(|way| way.entrance.index != gate.index));
        ways.extend(gate.map(|gate| WayIn { entrance: *gate, means: Means::ByHand, ready_in: 0.0, takers: 0 }));

        let is_taken =
            |entrance: &Entrance, metres: f32| ways.iter().any(|way| way.entrance.at.distance(entrance.at) < metres);
        assault.ladders.retain(|ladders| ladders.outside != ward || !is_taken(ladders, APART / 3.0));
        let chosen = |assault: &Assault| assault.ladders.iter().filter(|ladders| ladders.outside == ward).count();
        if let Some(climber) = foot.first().filter(|_| chosen(assault) < foot.len().div_ceil(LADDERS.0).min(LADDERS.1))
        {
            let metres = |entrance: &Entrance| {
                let guards = if self.skill.is_expert { self.map.foes_within(entrance.at, 15.0).count() } else { 0 };
                let is_crowded = is_taken(entrance, 0.7 * APART)
                    || assault.ladders.iter().any(|other| other.at.distance(entrance.at) < 0.7 * APART);
                entrance.at.distance(middle)
                    + self.whim(entrance)
                    + 20.0 * guards as f32
                    + if is_crowded { 200.0 } else { 0.0 }
            };
            let mut places: Vec<_> =
                entrances().filter(|entrance| entrance.can_be_manned && !is_taken(entrance, APART / 3.0)).collect();
            places.sort_by_cached_key(|entrance| metres(entrance) as u32);
            assault.ladders.extend(places.into_iter().take(6).find(|entrance| self.can_climb_at(climber, entrance)));
        }
        let ladders = assault.ladders.iter().filter(|ladders| ladders.outside == ward);
        ways.extend(ladders.map(|entrance| WayIn {
            entrance: *entrance,
            means: Means::Ladders,
            ready_in: 0.0,
            takers: 0,
        }));
    }

    fn task_of(
        &self,
        squad: &AiFlag,
        last: SiegeTask,
        ways: &mut [WayIn],
        (is_storming, has_line): (bool, bool),
    ) -> SiegeTask {
        let distance = |way: &WayIn| squad.at().distance(way.entrance.at);
        if self.battle.catalog.units[squad.unit].flies {
            let is_near =
                ways.iter().any(|way| self.map.foes_within(way.entrance.at, 20.0).any(|foe| foe.is(StateTag::Engaged)));
            let goes = matches!(last, SiegeTask::Hunt) || is_near || !has_line || self.view.seconds() > LONGEST_WAIT;
            return if goes { SiegeTask::Hunt } else { SiegeTask::Stand };
        }
        // Leaders and healers keep back while there is anybody to follow, and horse do not break gates.
        let follows = has_line && !(self.is_on_foot(squad) && squad.role.rank() == 0 || squad.role == Role::Line);
        let seconds = |way: &WayIn| {
            let is_its_own = last.entrance().is_some_and(|entrance| entrance.index == way.entrance.index);
            let work = match way.means {
                Means::Tower | Means::Ladders if !self.is_on_foot(squad) => return f32::INFINITY,
                Means::ByHand => self
                    .seconds_to_break(
                        &way.entrance,
                        self.rate_against(squad, &way.entrance).min(f64::from(squad.living()) * 2.0),
                    )
                    .min(1e4),
                _ => way.ready_in,
            };
            let (queue, losses) = way.means.seconds();
            let queue =
                if follows { if way.means == Means::Gap { 0.0 } else { 1e3 } } else { queue * way.takers as f32 };
            let loyalty = if squad.climb.scaling().is_some() { 1e5 } else { LOYALTY };
            (distance(way) / self.pace_of(squad)).max(work) + queue + losses - if is_its_own { loyalty } else { 0.0 }
        };
        let timed = ways.iter().map(seconds).enumerate().filter(|(_, seconds)| seconds.is_finite());
        let Some((best, _)) = timed.min_by(|a, b| a.1.total_cmp(&b.1)) else { return SiegeTask::Stand };
        let way = &mut ways[best];
        let entrance = way.entrance;
        let is_open = way.means == Means::Gap && way.ready_in == 0.0;
        let wait = |metres: f32| SiegeTask::Await(entrance, metres);
        if squad.role.shoots() && (has_line || !is_storming) {
            let is_held = self.map.foes_within(entrance.point(-5.0), 35.0).next().is_some();
            return match is_storming {
                true if is_open && !is_held && way.takers == 0 => SiegeTask::Enter(entrance),
                true => SiegeTask::Cover(entrance, COVERING * squad.range),
                false => wait(STAND_OFF.0.max(COVERING * squad.range)),
            };
        }
        if follows {
            let lets_foot_by = way.takers > 1 && squad.role.rank() > 0;
            return if is_open && !lets_foot_by {
                SiegeTask::Enter(entrance)
            } else {
                wait(if is_open { 2.0 * STAND_OFF.1 } else { STAND_OFF.0 })
            };
        }
        way.takers += 1;
        let is_due = way.ready_in <= distance(way) / self.pace_of(squad) || distance(way) < 2.0 * STAND_OFF.1;
        match way.means {
            _ if is_open => SiegeTask::Enter(entrance),
            Means::Tower if way.ready_in == 0.0 => SiegeTask::Climb(entrance),
            Means::Ladders if is_storming => SiegeTask::Climb(entrance),
            Means::ByHand if is_storming && way.takers <= 2 => SiegeTask::Batter(entrance),
            _ => wait(if is_due && is_storming { STAND_OFF.1 } else { STAND_OFF.0 }),
        }
    }
}
