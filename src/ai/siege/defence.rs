//! The defender: shooters man the walls that are threatened, foot meet ladders and plug gaps, and all fall back in time.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{SiegeAi, tasks::SiegeTask, wards::Entrance};
use crate::{
    ai::army::AiFlag,
    battle::{Activity, FlagView, ScalingStage, Structure},
    defs::{Goal, Role},
};

/// Foot this many metres from a wall are taken to be about to climb it.
const ALARM: f32 = 75.0;
/// Below this share of its health, a stretch is left, and a gap is expected there.
pub(super) const CRACKED: f64 = 0.6;
/// Metres of wall that one Flag holds.
const HELD: f32 = 18.0;
/// Metres inside a gap at which the first Flag stands, and then each other.
const PLUG: (f32, f32) = (4.5, 11.0);
/// A Flag keeps its post unless another is this many metres nearer to it.
const LOYALTY: f32 = 40.0;
/// It falls back once those who are inside have this share of the might that it has left there.
const OVERRUN: f64 = 0.4;
/// Or once a way is open, and it is down to these shares of the might of all of them, and of the most that it has had.
const OUTMATCHED: (f64, f64) = (0.7, 0.85);
/// It goes out after so many quiet seconds: if it is the stronger, and if not. The first minutes do not count.
const PATIENCE: (f64, f64) = (45.0, 300.0);
const OPENING: f64 = 120.0;
/// It is harmed once it has lost this share of its Flags' health, or of one gate or stretch.
const HARM: (f64, f64) = (0.01, 0.1);

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Defence {
    /// The depth of the entrances that it holds.
    line: u32,
    /// When it was last harmed, and its Flags' health and its entrances' strength at that time.
    last_hurt: f64,
    health_then: f64,
    works_then: f64,
    has_sallied: bool,
    /// The most that it has had.
    might: f64,
}

impl Defence {
    pub fn behind(walls: u32) -> Self {
        Self { line: walls, last_hurt: OPENING, health_then: 0.0, works_then: 0.0, has_sallied: false, might: 0.0 }
    }
}

/// What comes at one entrance.
#[derive(Clone, Copy)]
struct Threat {
    entrance: Entrance,
    /// It is open, or soon will be.
    is_a_gap: bool,
    /// Metres to the nearest enemy outside, and to the nearest who could climb it.
    nearest: f32,
    nearest_climber: f32,
}

impl<'a> SiegeAi<'a, '_> {
    /// Returns false once it has gone out, and has to search for its enemy.
    pub(super) fn plan_defence(
        &self,
        defence: &mut Defence,
        own: &[AiFlag<'a>],
        tasks: &mut [SiegeTask],
        camp: Vec2,
    ) -> bool {
        let foes: Vec<_> = self.foes().map(|foe| (foe, self.depth_of(foe))).collect();
        self.review(defence, own, &foes);
        if defence.has_sallied {
            tasks.fill(SiegeTask::Hunt);
            return !foes.is_empty();
        }
        let threats = self.threats(defence.line, &foes, camp);
        let has_intruders = foes.iter().any(|(_, depth)| *depth < defence.line);
        let last = tasks.to_vec();
        let mut free: Vec<_> = (0..own.len()).collect();
        let mut fill = |task: SiegeTask, at: Vec2, suits: &dyn Fn(&AiFlag) -> bool| {
            let metres = |index: &usize| {
                own[*index].at().distance(at) - if last[*index].is_the_post_of(task) { LOYALTY } else { 0.0 }
            };
            let is_able = |index: &&usize| {
                suits(&own[**index])
                    && (!matches!(own[**index].activity, Activity::Fighting { .. })
                        || own[**index].at().distance(at) < HELD)
            };
            let nearest = free.iter().filter(is_able).min_by(|a, b| metres(a).total_cmp(&metres(b))).copied();
            nearest.inspect(|index| tasks[*index] = task).inspect(|index| free.retain(|other| other != index)).is_some()
        };

        let is_foot = |squad: &AiFlag| self.is_on_foot(squad) && squad.role.rank() == 0;
        let mut gaps = spaced(threats.iter().filter(|threat| threat.is_a_gap), |threat| threat.nearest);
        let mut plug = |fill: &mut dyn FnMut(SiegeTask, Vec2, &dyn Fn(&AiFlag) -> bool) -> bool, rank: u32| {
            gaps.retain(|gap| (rank == 0 && !has_intruders) || gap.nearest < ALARM);
            for gap in &gaps {
                let metres = PLUG.0 + PLUG.1 * rank as f32;
                fill(SiegeTask::Plug(gap.entrance, metres), gap.entrance.point(metres), &|squad| {
                    squad.role == Role::Line || is_foot(squad)
                });
            }
        };
        plug(&mut fill, 0);
        let is_safe = |threat: &&Threat| {
            let is_by_a_gap = threats.iter().any(|other| {
                other.is_a_gap && !other.entrance.is_gate() && other.entrance.at.distance(threat.entrance.at) < HELD
            });
            threat.entrance.can_be_manned && !is_by_a_gap
        };
        let climbed =
            spaced(threats.iter().filter(is_safe).filter(|threat| threat.nearest_climber < ALARM), |threat| {
                threat.nearest_climber
            });
        for threat in &climbed {
            fill(SiegeTask::Man(threat.entrance), threat.entrance.at, &is_foot);
        }
        plug(&mut fill, 1);
        let is_clear = |threat: &&Threat| {
            climbed.iter().all(|other| {
                other.nearest_climber > HELD || other.entrance.at.distance(threat.entrance.at) > 0.8 * HELD
            })
        };
        for threat in spaced(threats.iter().filter(is_safe).filter(is_clear), |threat| threat.nearest) {
            if !fill(SiegeTask::Man(threat.entrance), threat.entrance.at, &|squad| {
                self.is_on_foot(squad) && squad.role.shoots()
            }) {
                break;
            }
        }

        let main = threats.iter().min_by(|a, b| a.nearest.total_cmp(&b.nearest)).map(|threat| threat.entrance);
        for index in free {
            let squad = &own[index];
            tasks[index] = match main {
                _ if has_intruders && squad.role != Role::Support && self.depth_of(squad) < defence.line => {
                    SiegeTask::Clear(defence.line)
                }
                Some(entrance) if squad.role.rank() < 2 => {
                    SiegeTask::Reserve(entrance.point(3.0 * PLUG.1), defence.line)
                }
                _ => SiegeTask::Reserve(self.keep, defence.line),
            };
        }
        true
    }

    /// Decides whether to fall back, or to go out.
    fn review(&self, defence: &mut Defence, own: &[AiFlag<'a>], foes: &[(&FlagView, u32)]) {
        let whole = self.whole();
        let might = |flags: &mut dyn Iterator<Item = &FlagView>| flags.map(|flag| whole.might(flag)).sum::<f64>();
        let inside = might(&mut foes.iter().filter(|(_, depth)| *depth < defence.line).map(|(foe, _)| *foe));
        let ours = might(&mut own.iter().map(|squad| squad.flag));
        let theirs = might(&mut foes.iter().map(|(foe, _)| *foe));
        let is_open =
            |entrance: &Entrance| entrance.depth == defence.line && entrance.strength(self.battle, self.view) == 0.0;
        defence.might = defence.might.max(ours);
        let is_outmatched = ours < OUTMATCHED.0 * theirs
            && ours < OUTMATCHED.1 * defence.might
            && self.depths.entrances.iter().any(is_open);
        let is_bypassed = foes
            .iter()
            .any(|(foe, depth)| depth.saturating_add(1) < defence.line && !self.battle.catalog.units[foe.unit].flies);
        if defence.line > 1 && (is_bypassed || (self.skill.keeps_ranks && (is_outmatched || inside > OVERRUN * ours))) {
            defence.line -= 1;
        }

        let works: f64 = self.depths.entrances.iter().map(|entrance| entrance.strength(self.battle, self.view)).sum();
        let health: f64 = own.iter().map(|squad| squad.health.pool).sum();
        let now = self.view.seconds();
        let is_hurt = health < defence.health_then * (1.0 - HARM.0) || works < defence.works_then - HARM.1;
        if is_hurt || inside > 0.0 || defence.health_then == 0.0 {
            defence.health_then = health;
            defence.works_then = works;
            defence.last_hurt = defence.last_hurt.max(now);
        }
        let patience = if ours > theirs { PATIENCE.0 } else { PATIENCE.1 };
        let wins_by_waiting = matches!(whole.goal(), Some(Goal::Survive { .. } | Goal::Hold { .. }));
        defence.has_sallied |= now - defence.last_hurt > patience && !wins_by_waiting;
    }

    /// One for each entrance of its line.
    fn threats(&self, line: u32, foes: &[(&FlagView, u32)], camp: Vec2) -> Vec<Threat> {
        let threat = |entrance: &Entrance| {
            let strength = entrance.strength(self.battle, self.view);
            let is_a_gap = match entrance.structure {
                Structure::Gate(gate) => strength < 1.0 || !self.view.gates().all[gate.index()].is_shut(),
                Structure::Wall(_) => strength < CRACKED,
            };
            let nearest = if foes.is_empty() { camp.distance(entrance.at) } else { f32::MAX };
            Threat { entrance: *entrance, is_a_gap, nearest, nearest_climber: f32::MAX }
        };
        let mut threats: Vec<_> =
            self.depths.entrances.iter().filter(|entrance| entrance.depth == line).map(threat).collect();
        for &(foe, _) in foes.iter().filter(|(_, depth)| *depth >= line) {
            threats
                .iter_mut()
                .for_each(|threat| threat.nearest = threat.nearest.min(foe.at().distance(threat.entrance.at)));
            let has_begun =
                foe.climb.0.filter(|scaling| matches!(scaling.stage, ScalingStage::Climbing | ScalingStage::Docked));
            let can_climb = self.is_siege_tower(foe)
                || (foe.mobility.climbs()
                    && !self.battle.catalog.units[foe.unit].flies
                    && foe.cooldowns.is_brawler(self.battle));
            // Where it would come to the wall, if it went straight on.
            let aim = |threat: &Threat| {
                let offset = threat.entrance.at - has_begun.map_or(foe.at(), |scaling| scaling.head);
                let heading = foe.velocity.normalize_or_zero();
                offset.length() + heading.perp_dot(offset).abs()
                    - if threat.is_a_gap && has_begun.is_none() { HELD } else { 0.0 }
            };
            if let Some(threat) = threats.iter_mut().filter(|_| can_climb).min_by(|a, b| aim(a).total_cmp(&aim(b))) {
                let metres = if has_begun.is_some() { 0.0 } else { foe.at().distance(threat.entrance.at) };
                threat.nearest_climber = threat.nearest_climber.min(metres);
            }
        }
        threats
    }
}

/// The most pressing first, leaving out those that a Flag at an earlier one would hold too.
fn spaced<'t>(threats: impl Iterator<Item = &'t Threat>, metres: impl Fn(&Threat) -> f32) -> Vec<Threat> {
    let mut all: Vec<_> = threats.collect();
    all.sort_by(|a, b| metres(a).total_cmp(&metres(b)));
    let mut kept: Vec<Threat> = Vec::new();
    for threat in all {
        if kept.iter().all(|other| other.entrance.at.distance(threat.entrance.at) > 0.8 * HELD) {
            kept.push(*threat);
        }
    }
    kept
}
