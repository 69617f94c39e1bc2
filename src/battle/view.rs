//! The battle as the crowd, the AI and the screen may see it.

use crate::defs::StateTag;
use std::collections::VecDeque;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    ArmyId, AttackId, DivisionId, DivisionState, FLYING_HEIGHT, FlagId, FlagMut, FlagView, Gates, LivePatch,
    MoraleState, Outcome, PickupState, ScalingStage, Side, StepContext, Story, Structure, Target, UnitId, VictoryKind,
    Walls, batch::BATCH, divisions::Divisions, mechanics::victory::GoalProgress,
};

/// The state of the battle after its latest tick or command.
#[derive(Resource, Default)]
pub struct BattleView {
    pub(crate) tick: u64,
    pub(crate) seconds: f64,
    pub(crate) outcome: Option<Outcome>,
    pub(crate) won_by: Option<VictoryKind>,
    pub(crate) flags: Vec<FlagView>,
    pub(crate) divisions: Vec<DivisionState>,
    pub(crate) gates: Gates,
    pub(crate) walls: Walls,
    pub(crate) goals: Vec<GoalProgress>,
    pub(crate) story: Story,
    pub(crate) pickups: Vec<PickupState>,
    pub(crate) patches: Vec<LivePatch>,
    /// Whoever is watching may see what is hidden.
    pub(crate) is_revealed: bool,
    /// By army.
    sides: Vec<Side>,
}

impl BattleView {
    /// Seconds fought so far.
    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    /// `None` while the battle goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// Every Flag, destroyed and hidden ones too: the scenario's in its order, then those summoned.
    pub fn flags(&self) -> &[FlagView] {
        &self.flags
    }

    /// Returns `None` if the id is not of this battle.
    pub fn get(&self, id: FlagId) -> Option<&FlagView> {
        self.flags.get(id.index())
    }

    /// The Flags on the field that this army can see.
    pub fn seen_by(&self, army: ArmyId) -> impl Iterator<Item = &FlagView> + Clone {
        self.of_army(army).flags()
    }

    pub(crate) fn of_army(&self, army: ArmyId) -> ArmyView<'_> {
        ArmyView { view: self, side: self.sides.get(army.index()).copied().unwrap_or(Side(army)) }
    }

    pub(crate) fn flag(&self, id: FlagId) -> &FlagView {
        &self.flags[id.index()]
    }

    pub(crate) fn living_flags(&self) -> impl Iterator<Item = &FlagView> + Clone {
        self.flags.iter().filter(|flag| flag.is_alive())
    }
}

/// No more of the battle than one army knows.
#[derive(Clone, Copy)]
pub(crate) struct ArmyView<'a> {
    view: &'a BattleView,
    pub side: Side,
}

impl<'a> ArmyView<'a> {
    pub fn flags(self) -> impl Iterator<Item = &'a FlagView> + Clone {
        self.view.living_flags().filter(move |flag| flag.is_seen_by(self.side))
    }

    pub fn flag(self, id: FlagId) -> Option<&'a FlagView> {
        Some(self.view.flag(id)).filter(|flag| flag.is_alive() && flag.is_seen_by(self.side))
    }

    pub fn seconds(self) -> f64 {
        self.view.seconds
    }

    /// It must be one of its own.
    pub fn division(self, id: DivisionId) -> DivisionState {
        self.view.divisions[id.index()]
    }

    pub fn gates(self) -> &'a Gates {
        &self.view.gates
    }

    pub fn walls(self) -> &'a Walls {
        &self.view.walls
    }

    pub fn pickups(self) -> &'a [PickupState] {
        &self.view.pickups
    }

    pub fn patches(self) -> &'a [LivePatch] {
        &self.view.patches
    }

    pub fn story(self) -> &'a Story {
        &self.view.story
    }

    pub fn goals(self) -> &'a [GoalProgress] {
        &self.view.goals
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Activity {
    #[default]
    Holding,
    Marching,
    /// Friends have the passage ahead, or stand between it and its enemy.
    Waiting,
    Evading,
    Climbing,
    Fighting {
        foe: FlagId,
    },
    Shooting {
        target: FlagId,
        attack: AttackId,
    },
    Breaching {
        structure: Structure,
        attack: AttackId,
    },
}

impl FlagView {
    /// What commands and events call it.
    pub fn id(&self) -> FlagId {
        self.id
    }

    /// Whose it is.
    pub fn army(&self) -> ArmyId {
        self.army
    }

    /// Its soldiers who are standing on the field.
    pub fn living(&self) -> u32 {
        self.footprint.soldiers
    }

    /// The health of all its soldiers together.
    pub fn health(&self) -> f64 {
        self.health.pool
    }

    /// Its centre, as `(x, z)`.
    pub fn at(&self) -> Vec2 {
        self.footprint.centre
    }

    /// Metres above the ground: on a wall, on its stairs or ladders, or in the air.
    pub fn height(&self) -> f32 {
        if self.is(StateTag::Airborne) { FLYING_HEIGHT } else { self.rise }
    }

    /// The way its front rank looks, as a unit vector in `(x, z)`.
    pub fn facing(&self) -> Vec2 {
        self.footprint.facing
    }

    /// Half its depth and half its breadth, in metres.
    pub fn half_size(&self) -> Vec2 {
        self.footprint.half_size()
    }

    /// The kind of soldier that it is made of. [`Battle::unit_id`](crate::Battle::unit_id) and
    /// [`Battle::unit_name`](crate::Battle::unit_name) say which that is.
    pub fn unit(&self) -> UnitId {
        UnitId(self.unit)
    }

    /// It routs when this falls to zero.
    pub fn morale(&self) -> f64 {
        self.morale.value
    }

    /// Whether it stands or runs.
    pub fn morale_state(&self) -> MoraleState {
        self.morale.state
    }
}

#[derive(SystemParam)]
pub(super) struct Publisher<'w> {
    divisions: Res<'w, Divisions>,
    view: ResMut<'w, BattleView>,
}

impl Publisher<'_> {
    pub fn publish(&mut self, context: &StepContext) {
        let StepContext { battle, threads, clock, gates, goals, pickups, patches, flag_index, flags, .. } = context;
        let view = &mut *self.view;
        view.tick = clock.tick;
        view.seconds = battle.seconds_at(clock.tick);
        view.outcome = clock.outcome;
        view.won_by = clock.won_by;
        view.gates.copy_from(gates);
        view.walls.copy_from(context.walls);
        view.divisions.clone_from(&self.divisions.0);
        view.goals.clone_from(&goals.0);
        if view.story != *context.story {
            view.story = context.story.clone();
        }
        view.pickups.clone_from(&pickups.0);
        view.patches.clone_from(&patches.lying);
        if view.sides.is_empty() {
            view.sides.extend(battle.armies().map(|army| battle.side_of(army)));
        }
        view.flags.resize_with(flags.all().len(), FlagView::with_capacity);
        threads.for_each_chunk(&mut view.flags, BATCH, |first, views| {
            for (view, own) in views.iter_mut().zip(&flags.all()[first..]) {
                view.snapshot.update((battle, patches), own, flag_index.flags.get(own.flag.id.index()));
                view.update(own, clock.outcome.is_some());
            }
        });
    }
}

impl FlagView {
    fn with_capacity() -> Self {
        let mut view = Self::default();
        view.orders.reserve(4);
        view.ahead.reserve(4);
        view
    }

    fn update(&mut self, own: &FlagMut, is_over: bool) {
        let FlagMut { orders, route, stamina, .. } = own;
        self.copy_shown_components(own);
        if is_over {
            self.snapshot.velocity = Vec2::ZERO;
        }
        self.activity = if is_over { Activity::Holding } else { Activity::of(own) };
        self.narrowed = self.footprint.files() < self.footprint.drilled(orders.wanted_shape).files();
        self.claim = route.claim(self, self.intent);
        self.wanted_shape = orders.wanted_shape;
        self.habits = orders.habits;
        self.running = orders.running;
        self.stamina = stamina.share;
        refill(&mut self.orders, &orders.queue);
        refill(&mut self.ahead, &route.ahead);
        // Only a column follows its trail.
        if self.narrowed {
            refill(&mut self.behind, &route.behind);
        }
    }
}

impl Activity {
    fn of(FlagMut { cooldowns, targets, route, climb, .. }: &FlagMut) -> Self {
        let aim = targets.main_aims(cooldowns).next();
        match (targets.foe, aim) {
            (Some(foe), _) if targets.engaged => Self::Fighting { foe },
            (_, Some((attack, Target::Flag(target)))) => Self::Shooting { target, attack },
            (_, Some((attack, Target::Structure(structure)))) => Self::Breaching { structure, attack },
            _ if climb.scaling().is_some() => Self::Climbing,
            _ if climb.is(ScalingStage::Waiting) => Self::Waiting,
            _ if targets.refuge.or(targets.backing_to).is_some() => Self::Evading,
            _ if route.is_waiting => Self::Waiting,
            _ if route.velocity != Vec2::ZERO => Self::Marching,
            _ => Self::Holding,
        }
    }
}

fn refill<T: Copy>(list: &mut Vec<T>, source: &VecDeque<T>) {
    list.clear();
    let (front, back) = source.as_slices();
    for part in [front, back].into_iter().filter(|part| !part.is_empty()) {
        list.extend_from_slice(part);
    }
}
