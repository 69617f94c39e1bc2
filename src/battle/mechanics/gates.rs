//! The state of each gate, and the ways that it leaves open to each army.

use std::sync::{Arc, OnceLock};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::movement::Route;
use crate::{
    battle::{
        ArmyId, Battle, EventKind, Flag, FlagMut, FlagSnapshot, Footprint, Side, StepContext, flag::Sides,
        flag_index::FlagIndex,
    },
    defs::{GateId, GateState, StateTag},
    field::{Field, GateSet, Grid, Mobility, NavGrid},
};

/// A Flag this near can work a gate that nobody holds.
const AT_HAND: f32 = 10.0;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct LiveGate {
    pub id: GateId,
    pub footprint: Footprint,
    pub state: GateState,
    /// It does not shut on those who stand in it, but waits for them to leave.
    pub wanted: GateState,
    pub holder: Option<ArmyId>,
    pub health: f64,
    /// While nobody holds it, the sides that could work it.
    pub(in crate::battle) at_hand: Sides,
}

impl LiveGate {
    fn bars(&self, battle: &Battle, state: GateState, side: Side) -> bool {
        match state {
            GateState::Open | GateState::Broken => false,
            GateState::Closed => true,
            GateState::Locked => self.holder.is_none_or(|army| battle.side_of(army) != side),
        }
    }

    pub fn is_shut(&self) -> bool {
        matches!(self.state, GateState::Closed | GateState::Locked)
    }

    /// Nobody holds it, and an enemy could work it as well.
    pub fn is_contested(&self, side: Side) -> bool {
        self.holder.is_none() && self.at_hand.with(side).count() > 1
    }

    pub(in crate::battle) fn find_who_is_at_hand(&mut self, flag_index: &FlagIndex) {
        let near = flag_index.around(self.footprint.centre, self.footprint.radius() + AT_HAND);
        let is_able = |flag: &&FlagSnapshot| {
            flag.stands() && flag.tags.can_act() && self.footprint.gap(&flag.footprint).metres <= AT_HAND
        };
        self.at_hand =
            if self.holder.is_none() { near.filter(is_able).map(|flag| flag.side).collect() } else { default() };
    }

    pub fn answers_to(&self, battle: &Battle, side: Side, from: &Footprint) -> bool {
        let is_at_hand = || self.footprint.gap(from).metres <= AT_HAND;
        self.state != GateState::Broken && self.holder.map_or_else(is_at_hand, |army| battle.side_of(army) == side)
    }
}

#[derive(Resource, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Gates {
    pub all: Vec<LiveGate>,
    /// Those that stop a shot or a look.
    #[serde(skip)]
    pub shut: GateSet,
    /// By army.
    #[serde(skip)]
    nav_grids: Vec<Arc<NavGrid>>,
    #[serde(skip)]
    others: Option<Arc<OtherNavGrids>>,
}

/// For those who do not only walk, by army. Each is as large as the field, so it is made only when a Flag needs it.
struct OtherNavGrids {
    field: Arc<Field>,
    by_army: Vec<Vec<(Mobility, OnceLock<Arc<NavGrid>>)>>,
}

impl Gates {
    pub(in crate::battle) fn of(battle: &Battle) -> Self {
        let gates_now = battle.battlefield().gates.iter().zip(0..).map(|(gate, id)| {
            let setup = battle.scenario().gates.iter().rfind(|setup| setup.gate == usize::from(id));
            let state = setup.map(|setup| setup.state).unwrap_or_default();
            let files = gate.width.ceil() as u32;
            LiveGate {
                id: GateId(id),
                footprint: Footprint {
                    centre: gate.at,
                    facing: gate.through,
                    width: files,
                    soldiers: files,
                    spacing: 1.0,
                    ..default()
                },
                state,
                wanted: state,
                at_hand: default(),
                holder: setup.and_then(|setup| Some(ArmyId(setup.army? as u8))),
                health: if state == GateState::Broken { 0.0 } else { gate.body.health },
            }
        });
        let mut gates = Self { all: gates_now.collect(), ..default() };
        gates.refresh_nav_grids(battle);
        gates
    }

    /// After a reload, on a field that has the same gates.
    pub(in crate::battle) fn reload(&mut self, old: &Battle, new: &Battle) {
        let bodies = old.battlefield().gates.iter().zip(&new.battlefield().gates);
        for ((gate, fresh), (was, is)) in self.all.iter_mut().zip(Self::of(new).all).zip(bodies) {
            gate.footprint = fresh.footprint;
            gate.health *= is.body.health / was.body.health;
        }
        if Arc::ptr_eq(&old.field, &new.field) { self.refresh_nav_grids(new) } else { self.move_to_new_field(new) }
    }

    pub(in crate::battle) fn move_to_new_field(&mut self, battle: &Battle) {
        self.nav_grids.clear();
        self.refresh_nav_grids(battle);
    }

    /// What each that has been made so far is for.
    pub(in crate::battle) fn nav_grids_in_use(&self) -> Vec<(GateSet, Mobility)> {
        let others =
            self.others.iter().flat_map(|others| others.by_army.iter().flatten()).filter_map(|(_, made)| made.get());
        self.nav_grids.iter().chain(others).map(|nav_grid| (nav_grid.shut, nav_grid.mobility)).collect()
    }

    pub fn nav_grid(&self, army: ArmyId) -> &Arc<NavGrid> {
        &self.nav_grids[army.index()]
    }

    pub fn grid(&self, army: ArmyId) -> &Grid {
        &self.nav_grid(army).grid
    }

    /// Where this Flag can go, which for most is where its army can.
    #[inline]
    pub fn nav_grid_of(&self, flag: &Flag) -> &Arc<NavGrid> {
        let usual = self.nav_grid(flag.army);
        let Some(others) = self.others.as_ref().filter(|_| flag.mobility != Mobility::WALKING) else { return usual };
        let own = others.by_army[flag.army.index()].iter().find(|(mobility, _)| *mobility == flag.mobility);
        own.map_or(usual, |(_, own)| own.get_or_init(|| others.field.nav_grid(usual.shut, flag.mobility)))
    }

    #[inline]
    pub fn grid_of(&self, flag: &Flag) -> &Grid {
        &self.nav_grid_of(flag).grid
    }

    pub fn lets_through(&self, gate: GateId, army: ArmyId) -> bool {
        !self.nav_grid(army).shut.contains(gate.index())
    }

    /// Returns whether the gate will obey.
    pub(in crate::battle) fn ask(
        &mut self,
        battle: &Battle,
        gate: GateId,
        state: GateState,
        (flag, from): (&Flag, &Footprint),
    ) -> bool {
        let gate = &mut self.all[gate.index()];
        let obeys = state != GateState::Broken && gate.answers_to(battle, flag.side, from);
        if obeys {
            gate.wanted = state;
            if state == GateState::Locked {
                gate.holder.get_or_insert(flag.army);
            }
        }
        obeys
    }

    pub(in crate::battle) fn copy_from(&mut self, other: &Self) {
        self.all.clone_from(&other.all);
        self.nav_grids.clone_from(&other.nav_grids);
        self.others.clone_from(&other.others);
        self.shut = other.shut;
    }

    pub(in crate::battle) fn refresh_nav_grids(&mut self, battle: &Battle) {
        self.shut = self.all.iter().map(LiveGate::is_shut).collect();
        let mut known = std::mem::take(&mut self.nav_grids);
        for army in battle.armies() {
            let shut = self.all.iter().map(|gate| gate.bars(battle, gate.state, battle.side_of(army))).collect();
            let nav_grid = known
                .iter()
                .find(|nav_grid| nav_grid.shut == shut)
                .cloned()
                .unwrap_or_else(|| battle.field.nav_grid(shut, Mobility::WALKING));
            known.push(nav_grid.clone());
            self.nav_grids.push(nav_grid);
        }
        let mut mobilities = Vec::new();
        for mobility in battle.catalog.units.all().map(|unit| battle.field.mobility_of(unit, &battle.catalog)) {
            if mobility != Mobility::WALKING && mobilities.iter().all(|(known, _)| *known != mobility) {
                mobilities.push((mobility, OnceLock::new()));
            }
        }
        self.others = Some(Arc::new(OtherNavGrids {
            field: battle.field.clone(),
            by_army: vec![mobilities; self.nav_grids.len()],
        }));
    }
}

pub(in crate::battle) fn swing_gates(StepContext { battle, flag_index, gates, mut flags, events, .. }: StepContext) {
    let mut swung = false;
    for gate in &mut gates.all {
        gate.find_who_is_at_hand(flag_index);
        if gate.health <= 0.0 {
            gate.wanted = GateState::Broken;
            gate.health = 0.0;
        }
        let is_in_the_way = |flag: &FlagSnapshot| {
            let shuts_out = gate.bars(battle, gate.wanted, flag.side) && !gate.bars(battle, gate.state, flag.side);
            shuts_out && !flag.is(StateTag::Airborne) && gate.footprint.gap(&flag.footprint).metres < 1.0
        };
        if gate.wanted != gate.state && !flag_index.living().any(is_in_the_way) {
            gate.state = gate.wanted;
            swung = true;
            events.write(EventKind::Gate { gate: gate.id, state: gate.state }.of_no_flag());
        }
    }
    if !swung {
        return;
    }
    let before = gates.nav_grids.clone();
    gates.refresh_nav_grids(battle);
    for own in flag_index.living() {
        let FlagMut { route, targets, .. } = flags.get(own.id);
        let from = own.footprint.centre;
        let before = &before[own.army.index()];
        let is_touched =
            |gate: &LiveGate| match (before.shut.contains(gate.id.index()), gates.lets_through(gate.id, own.army)) {
                (false, false) => gate.lies_on(from, route),
                (true, true) => {
                    route.goal.is_some_and(|goal| !before.connects(from, goal)) || gate.could_shorten(from, route)
                }
                _ => false,
            };
        if gates.all.iter().any(is_touched) {
            route.forget();
            targets.way.clear();
        }
    }
}

impl LiveGate {
    fn lies_on(&self, from: Vec2, route: &Route) -> bool {
        /// Covers the cells that a shut gate blocks.
        const MARGIN: f32 = 2.0;
        let starts = [from].into_iter().chain(route.ahead.iter().copied());
        starts.zip(&route.ahead).any(|(start, end)| self.footprint.bars(start, *end, MARGIN))
    }

    fn could_shorten(&self, from: Vec2, route: &Route) -> bool {
        let by_the_gate = |end: &Vec2| self.footprint.distance_to(from) + self.footprint.distance_to(*end);
        route.ahead.back().is_some_and(|end| by_the_gate(end) < route.length(from))
    }
}
