//! The battle as the crowd, the AI and the screen may see it.

use std::collections::VecDeque;

use bevy::prelude::*;

use super::{
    ArmyId, AttackId, Battle, Cooldowns, Drill, Fate, FlagId, Footprint, GateId, Gates, Means, Order, Orders, Outcome,
    Roster, Side, Standing, Tally, Target, Targets,
    lineup::Outward,
    morale::Nerve,
    movement::Route,
    orders::Habits,
    pickups::Pickups,
    powers::{Powers, Supplies},
    recovery::Stamina,
    tick::Clock,
    victory::{Goals, Progress},
};

/// The state of the battle after its latest tick or command.
#[derive(Resource, Default)]
pub struct BattleView {
    pub(crate) tick: u64,
    pub(crate) seconds: f64,
    pub(crate) outcome: Option<Outcome>,
    pub(crate) won_by: Option<Means>,
    pub(crate) flags: Vec<FlagView>,
    pub(crate) gates: Gates,
    pub(crate) goals: Vec<Progress>,
    pub(crate) pickups: Vec<Fate>,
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

    pub fn gates(self) -> &'a Gates {
        &self.view.gates
    }

    pub fn pickups(self) -> &'a [Fate] {
        &self.view.pickups
    }

    pub fn goals(self) -> &'a [Progress] {
        &self.view.goals
    }
}

/// One Flag in a [`BattleView`].
#[derive(Default, Deref)]
pub struct FlagView {
    #[deref]
    standing: Standing,
    pub(crate) activity: Activity,
    /// The ground has squeezed it, so it follows its path like a column.
    pub(crate) narrowed: bool,
    pub(crate) running: bool,
    pub(crate) drill: Drill,
    pub(crate) habits: Habits,
    /// The ground that it stands on or is marching to, if it means to stay there.
    pub(crate) claim: Option<Footprint>,
    pub(crate) nerve: Nerve,
    /// From 0 to 1.
    pub(crate) stamina: f64,
    pub(crate) cooldowns: Cooldowns,
    pub(crate) powers: Powers,
    pub(crate) supplies: Supplies,
    pub(crate) tally: Tally,
    pub(crate) orders: Vec<Order>,
    /// Its route and its trail, each starting nearest to it.
    pub(crate) ahead: Vec<Vec2>,
    pub(crate) behind: Vec<Vec2>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Activity {
    #[default]
    Holding,
    Marching,
    /// Friends have the passage ahead.
    Waiting,
    Evading,
    Fighting {
        foe: FlagId,
    },
    Shooting {
        target: FlagId,
        attack: AttackId,
    },
    Breaching {
        gate: GateId,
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
}

pub(super) fn publish_view(
    battle: Res<Battle>,
    clock: Res<Clock>,
    roster: Res<Roster>,
    gates: Res<Gates>,
    goals: Res<Goals>,
    pickups: Res<Pickups>,
    flags: Query<(Outward, &Cooldowns, &Orders, &Targets, &Route, &Nerve, &Stamina, &Powers, &Supplies, &Tally)>,
    mut view: ResMut<BattleView>,
) {
    let view = &mut *view;
    (view.tick, view.seconds) = (clock.tick, battle.seconds_at(clock.tick));
    (view.outcome, view.won_by) = (clock.outcome, clock.won_by);
    view.gates.copy_from(&gates);
    view.goals.clone_from(&goals.0);
    view.pickups.clone_from(&pickups.0);
    if view.sides.is_empty() {
        view.sides.extend(battle.armies().map(|army| battle.side_of(army)));
    }
    let room = || FlagView {
        orders: Vec::with_capacity(4),
        ahead: Vec::with_capacity(4),
        behind: Vec::with_capacity(32),
        ..default()
    };
    view.flags.resize_with(roster.0.len(), room);
    for (shown, parts) in view.flags.iter_mut().zip(flags.iter_many(&roster.0)) {
        let (outward, cooldowns, orders, targets, route, nerve, stamina, powers, supplies, &tally) = parts;
        shown.tally = tally;
        shown.standing.copy_from(&battle, outward);
        if clock.outcome.is_some() {
            shown.standing.velocity = Vec2::ZERO;
        }
        let aim = cooldowns.0.iter().zip(&targets.aims).find_map(|(timer, aim)| Some((timer.attack, (*aim)?)));
        shown.activity = match (targets.foe.filter(|_| targets.engaged), aim) {
            _ if clock.outcome.is_some() => Activity::Holding,
            (Some(foe), _) => Activity::Fighting { foe },
            (_, Some((attack, Target::Flag(target)))) => Activity::Shooting { target, attack },
            (_, Some((attack, Target::Gate(gate)))) => Activity::Breaching { gate, attack },
            _ if targets.refuge.or(targets.backing_to).is_some() => Activity::Evading,
            _ if route.is_waiting => Activity::Waiting,
            _ if shown.velocity != Vec2::ZERO => Activity::Marching,
            _ => Activity::Holding,
        };
        shown.narrowed = shown.footprint.files() < shown.footprint.drilled(orders.drill).files();
        (shown.drill, shown.habits, shown.claim) = (orders.drill, orders.habits, route.claim(shown, shown.intent));
        (shown.running, shown.nerve, shown.stamina) = (orders.running, *nerve, stamina.share);
        shown.cooldowns.0.clone_from(&cooldowns.0);
        shown.powers.copy_from(powers);
        shown.supplies.0.clone_from(&supplies.0);
        refill(&mut shown.orders, &orders.queue);
        refill(&mut shown.ahead, &route.ahead);
        refill(&mut shown.behind, &route.behind);
    }
}

fn refill<T: Copy>(list: &mut Vec<T>, source: &VecDeque<T>) {
    list.clear();
    list.extend(source);
}
