//! Whether a Flag stands or runs. Its morale follows the `Morale` stat, and this file sets that stat's causes.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    battle::{
        ArmyId, BatchContext, Battle, EventKind, Flag, FlagComponent, FlagMut, FlagSnapshot, Order, Presence, Reload,
        Side, StepContext, flag::Sides, flag_index::FlagIndex,
    },
    defs::{Commander, March, MoraleRules, Stat, StateTag, Trigger, Unit},
    files::{Id, LONGEST},
};

const SECONDS_BETWEEN_GLANCES: f64 = 0.5;
/// This many fleeing friends are as bad as any number.
const FLEEING_FRIENDS: f32 = 3.0;
/// Routers run from the enemies within this distance.
const THREAT_RADIUS: f32 = 60.0;
/// A router whose centre comes this near to the field's edge has left it.
const EDGE: f32 = 2.0;

/// Whether a Flag stands or runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum MoraleState {
    /// It fights and follows orders.
    #[default]
    Steady,
    /// It still does, but is near to breaking.
    Wavering,
    /// It runs, and takes no orders.
    Routing,
    /// Steady again after a rout.
    Rallied,
    /// It has fled for good.
    Gone,
}

impl MoraleState {
    pub(crate) fn is_steady(self) -> bool {
        matches!(self, Self::Steady | Self::Rallied)
    }

    pub(crate) fn name(self) -> &'static str {
        ["steady", "wavering", "routing", "rallied", "gone"][self as usize]
    }
}

#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Morale {
    pub value: f64,
    pub state: MoraleState,
    pub(in crate::battle) routs: u32,
    /// Seconds of this rout, and those of them in which its whole side has been routing.
    fled_for: f64,
    abandoned_for: f64,
    /// Where it is running to.
    pub(in crate::battle) refuge: Option<Vec2>,
}

impl FlagComponent for Morale {
    fn spawn(battle: &Battle, unit: Id<Unit>) -> Self {
        Self { value: battle.catalog.units[unit].morale, ..default() }
    }

    fn reload(FlagMut { flag, morale, .. }: &mut FlagMut, reload: &Reload) {
        let (old, new) = reload.units(flag);
        morale.value += new.morale - old.morale;
        if reload.new.rules().morale.is_none() {
            morale.steady();
        }
    }
}

impl Morale {
    pub(in crate::battle) fn has_fled_for(&self, seconds: f64) -> bool {
        self.fled_for >= seconds
    }

    /// It stops running, whatever its morale.
    pub(in crate::battle) fn steady(&mut self) {
        *self = Self { value: self.value, ..default() };
    }
}

/// What morale needs to know of whole armies.
#[derive(Default)]
pub(in crate::battle) struct SideMorale {
    /// The sides that have a Flag left to fight.
    fighting: Sides,
    /// The armies that have lost a general, and those that have one. Each mourns its own, whatever its allies have.
    leaderless: Sides,
    led: Sides,
    /// By side: how many of its Flags have broken, and how many it has had.
    broken: Vec<(f32, f32)>,
}

impl SideMorale {
    /// From 0 to 1. It is full half way from `from` to the whole side.
    fn how_beaten(&self, side: Side, from: f32) -> f32 {
        let share = |(broken, all): (f32, f32)| broken / all;
        let own = share(self.broken[side.0.index()]);
        let is_losing = || self.broken.iter().any(|other| share(*other) < own);
        if own > from && is_losing() { 2.0 * (own - from) / (1.0 - from) } else { 0.0 }
    }
}

fn is_general(battle: &Battle, rules: &MoraleRules, flag: &FlagSnapshot) -> bool {
    battle.catalog.units[flag.unit].keywords.contains(&rules.general)
}

pub(in crate::battle) fn survey_sides(StepContext { battle, flag_index, side_morale, .. }: StepContext) {
    let Some(rules) = &battle.rules().morale else { return };
    *side_morale = SideMorale { broken: std::mem::take(&mut side_morale.broken), ..default() };
    side_morale.broken.clear();
    side_morale.broken.resize(battle.scenario().armies.len(), (0.0, 0.0));
    for flag in &flag_index.flags {
        let fights = flag.stands() || flag.is_coming();
        if fights {
            side_morale.fighting = side_morale.fighting.with(flag.side);
        }
        if matches!(flag.presence, Presence::Merged | Presence::Removed) {
            continue;
        }
        if !flag.is_summoned {
            let (broken, all) = &mut side_morale.broken[flag.side.0.index()];
            *broken += f32::from(!fights);
            *all += 1.0;
        }
        if is_general(battle, rules, flag) {
            let armies = if fights { &mut side_morale.led } else { &mut side_morale.leaderless };
            *armies = armies.with(Side(flag.army));
        }
    }
}

pub(in crate::battle) fn update_morale(
    BatchContext { battle, clock, flag_index, side_morale, mut flags, events, .. }: BatchContext,
) {
    let Some(rules) = &battle.rules().morale else { return };
    let seconds = battle.tick;
    let SideMorale { fighting, leaderless, led, .. } = *side_morale;
    for own in flags.living() {
        let FlagMut { hurt, morale, tags, orders, presence, .. } = flags.get(own.id);
        let shock = hurt.damage / (own.health.full() * rules.shock);
        let fading = (seconds / rules.memory) as f32;
        let shaken = own.tags.strength(StateTag::Shaken) * (1.0 - fading).max(0.0) + shock as f32;
        tags.set(StateTag::Shaken, if shaken < 0.005 && shock == 0.0 { 0.0 } else { shaken });
        tags.set(StateTag::Flanked, if hurt.flanked { 1.0 } else { own.tags.strength(StateTag::Flanked) - fading });
        tags.set(StateTag::Bloodied, (1.0 - own.health.pool / own.health.full()) as f32);
        tags.set(StateTag::Leaderless, leaderless.has(Side(own.army)) && !led.has(Side(own.army)));
        tags.set(StateTag::Beaten, side_morale.how_beaten(own.side, rules.beaten_from));
        let glances = clock.is_turn_of(own, battle, SECONDS_BETWEEN_GLANCES);
        if glances {
            let leads = |flag: &FlagSnapshot| led != Sides::default() && is_general(battle, rules, flag);
            let mut fleeing = 0.0;
            let mut has_general = own.stands() && leads(own);
            for friend in flag_index.friends_near(own, rules.nearby) {
                if (!friend.stands() || leads(friend)) && own.is_within(friend, rules.nearby) {
                    fleeing += f32::from(!friend.stands());
                    has_general |= friend.stands();
                }
            }
            tags.set(StateTag::Deserted, fleeing / FLEEING_FRIENDS);
            tags.set(StateTag::Led, has_general);
        }

        let stats = own.stats(battle).in_situation(tags);
        let wanted = stats.stat(Stat::Morale).max(-rules.rallies_at) - morale.value;
        let rises = if wanted > 0.0 { rules.rises * stats.stat(Stat::Recovery) } else { 0.0 };
        morale.value += wanted.clamp(-rules.falls * seconds, rises * seconds);

        let before = morale.state;
        morale.state = match before {
            MoraleState::Routing => {
                let grace = rules.collapse.max(pursuit_of(battle, own.side, clock.tick));
                flee_or_rally(battle, rules, flag_index, own, morale, (fighting.has(own.side), grace))
            }
            _ if morale.value <= 0.0 => MoraleState::Routing,
            _ if morale.value < rules.wavers_below && wanted < 0.0 => MoraleState::Wavering,
            // A margin keeps it from flickering on the line.
            MoraleState::Wavering if morale.value < rules.wavers_below * 1.2 => MoraleState::Wavering,
            _ if morale.routs > 0 => MoraleState::Rallied,
            _ => MoraleState::Steady,
        };
        if morale.state != before {
            events.push(EventKind::MoraleState(morale.state).of(own.id));
            morale.fled_for = 0.0;
            morale.abandoned_for = 0.0;
            morale.refuge = None;
            match morale.state {
                MoraleState::Routing => {
                    morale.routs = morale.routs.saturating_add(1);
                    orders.drop_all();
                }
                MoraleState::Rallied if before == MoraleState::Routing => {
                    orders.interject(Order::Move(March::to_face(own.footprint.centre, -own.footprint.facing)));
                    orders.running = false;
                }
                MoraleState::Gone => *presence = Presence::Fled,
                _ => {}
            }
        }
        if morale.state == MoraleState::Routing && (glances || morale.refuge.is_none()) {
            morale.refuge = Some(find_refuge(battle, flag_index, own, morale.refuge));
        }
        tags.set(StateTag::Wavering, morale.state == MoraleState::Wavering);
        tags.set(StateTag::Routing, matches!(morale.state, MoraleState::Routing | MoraleState::Gone));
        tags.set(StateTag::Rallied, morale.routs > 0 && morale.state != MoraleState::Routing);
        let change = (before, morale.state);
        let mut own = flags.get(own.id);
        match change {
            (MoraleState::Routing, MoraleState::Rallied) => own.note(battle, Trigger::Rally, None, None),
            (before, MoraleState::Routing) if before != MoraleState::Routing => {
                own.note(battle, Trigger::Rout, own.targets.foe, None)
            }
            _ => {}
        }
    }
}

/// Seconds for which a side that has broken can be pursued. The time limit must not come first, and make it a draw.
fn pursuit_of(battle: &Battle, side: Side, tick: u64) -> f64 {
    let scenario = battle.scenario();
    let is_a_players = |army| battle.side_of(army) == side && battle.commander_of(army) == Commander::Player;
    let is_late = battle.seconds_at(tick + 3) >= scenario.time_limit;
    if scenario.pursuit == 0.0 || is_late || battle.armies().any(is_a_players) { 0.0 } else { scenario.pursuit }
}

/// The army's enemies leave the field in the next tick, if they have all broken.
pub(in crate::battle) fn end_pursuit(
    In(army): In<ArmyId>,
    battle: Res<Battle>,
    mut flags: Query<(&Flag, &mut Morale)>,
) {
    let is_in_the_battle = battle.armies().any(|other| other == army);
    for (flag, mut morale) in flags.iter_mut().filter(|(_, morale)| morale.state == MoraleState::Routing) {
        if is_in_the_battle && flag.side != battle.side_of(army) && battle.scenario().pursuit > 0.0 {
            morale.abandoned_for = 2.0 * LONGEST;
        }
    }
}

/// `grace` is the seconds for which it stays once its whole side has broken.
fn flee_or_rally(
    battle: &Battle,
    rules: &MoraleRules,
    flag_index: &FlagIndex,
    own: &FlagSnapshot,
    morale: &mut Morale,
    (side_fights_on, grace): (bool, f64),
) -> MoraleState {
    let seconds = battle.tick;
    morale.fled_for += seconds;
    morale.abandoned_for = if side_fights_on { 0.0 } else { morale.abandoned_for + seconds };
    let to_edge = (battle.battlefield().size / 2.0 - own.footprint.centre.abs()).min_element();
    let is_safe = || !flag_index.within(own, rules.safe_distance).any(|other| other.side != own.side && other.stands());
    if to_edge < EDGE || morale.fled_for >= rules.flees_for || morale.abandoned_for > grace {
        MoraleState::Gone
    } else if morale.value >= rules.rallies_at && morale.routs <= rules.rallies && side_fights_on && is_safe() {
        MoraleState::Rallied
    } else {
        MoraleState::Routing
    }
}

/// How far from the middle, along x and z, a router runs to leave the field.
pub(in crate::battle) fn edge_of(battle: &Battle) -> Vec2 {
    battle.battlefield().size / 2.0 - EDGE / 2.0
}

/// The edge of the field, away from the enemy and toward home.
fn find_refuge(battle: &Battle, flag_index: &FlagIndex, own: &FlagSnapshot, last: Option<Vec2>) -> Vec2 {
    let centre = own.footprint.centre;
    let threats =
        flag_index.enemies_near(own, THREAT_RADIUS).filter(|enemy| enemy.stands() && enemy.is_seen_by(own.side));
    let away: Vec2 =
        threats.map(|enemy| centre - enemy.footprint.centre).map(|away| away / (away.length_squared() + 1.0)).sum();
    let direction = (away.normalize_or_zero() + own.homeward * 0.5).normalize_or(own.homeward);
    let edge = edge_of(battle);
    let to_edges = (edge - centre * direction.signum()).max(Vec2::splat(1e-3)) / direction.abs();
    let refuge = (centre + direction * to_edges.min_element()).clamp(-edge, edge);
    // A new goal costs a path search, so a small change of heart is ignored.
    last.filter(|last| (*last - centre).normalize_or_zero().dot(direction) > 0.85).unwrap_or(refuge)
}
