//! What the soldiers of one Flag share, read once a tick from the view.

use bevy::prelude::*;

use super::{AnimatorState, melee_lanes::MeleeContact};
use crate::{
    battle::{
        Activity, ArmyId, Battle, BattleEvent, BattleView, EventKind, FlagId, FlagView, Footprint, Incident, Outcome,
    },
    defs::StateTag,
};

/// A soldier looks for his enemy among this many Flags.
const MAX_FOES: usize = 3;
/// Caps the neighbour grid's cell, which the largest soldier sets for everyone.
const MAX_RADIUS: f32 = 1.0;
const DEFAULT_STRIDES: [f32; 2] = [1.5, 2.6];
/// Routers stray this many spacings farther from their slots each second, up to so many.
const SCATTER_RATE: f32 = 2.2;
const MAX_SCATTER: f32 = 13.0;

#[derive(Resource, Default)]
pub(crate) struct Squads(pub(super) Vec<Squad>);

impl Squads {
    /// The living soldiers, in the order of their slots.
    pub fn members(&self, flag: FlagId) -> &[Entity] {
        self.0.get(flag.index()).map_or(&[], |squad| &squad.members)
    }

    /// The soldier who has the banner.
    pub fn carrier(&self, flag: FlagId) -> Option<Entity> {
        self.0.get(flag.index())?.carrier
    }
}

/// By unit, the metres covered in a cycle of its walk and of its run. Only what draws the models can measure them.
#[derive(Resource, Default)]
pub(crate) struct Strides(pub Vec<[f32; 2]>);

#[derive(Default)]
pub(super) struct Squad {
    pub members: Vec<Entity>,
    /// The latest last.
    pub fallen: Vec<Entity>,
    /// How many of them get up in this tick.
    pub reviving: u32,
    pub carrier: Option<Entity>,
    /// `members` has changed since they were told their slots.
    pub needs_slots: bool,
    /// It has been put somewhere else, with no time passing.
    pub has_jumped: bool,
    /// The footprint for which `members` is ordered.
    pub footprint: Footprint,
    /// How many have ever joined, which seeds their quirks.
    pub spawned: u32,
    /// Where its slots begin in the flat array.
    pub first_slot: u32,
    pub army: ArmyId,
    /// What a soldier does when he has nothing else to do.
    pub pose: Option<AnimatorState>,
    pub is_running: bool,
    /// It faces its enemy as it goes.
    pub is_backing: bool,
    /// How far soldiers stray from their slots, in spacings.
    pub disorder: f32,
    pub velocity: Vec2,
    /// Metres round its centre in which a step needs no look at the ground.
    pub clear_radius: f32,
    pub top_speed: f32,
    /// Of one soldier's body.
    pub radius: f32,
    pub spacing: f32,
    pub strides: [f32; 2],
    /// The Flags it is fighting hand to hand.
    pub foes: [Option<MeleeContact>; MAX_FOES],
    pub shooting: Option<Shooting>,
    pub since_volley: f32,
}

#[derive(Clone, Copy)]
pub(super) struct Shooting {
    pub at: Vec2,
    pub reload_seconds: f32,
}

pub(super) fn update_squads(
    battle: Res<Battle>,
    view: Res<BattleView>,
    strides: Res<Strides>,
    mut events: MessageReader<BattleEvent>,
    mut squads: ResMut<Squads>,
) {
    squads.0.resize_with(view.flags.len(), Squad::default);
    let contact = |own: &FlagView, foe: &FlagView| {
        MeleeContact::new(&own.footprint, foe.footprint, own.id < foe.id, view.seconds)
    };
    for (squad, flag) in squads.0.iter_mut().zip(&view.flags) {
        let unit = &battle.catalog.units[flag.unit];
        squad.army = flag.army;
        squad.velocity = flag.velocity;
        squad.pose = pose(flag);
        if matches!(view.outcome, Some(Outcome::Victory(army)) if battle.side_of(army) == flag.side) && flag.stands() {
            squad.pose = Some(AnimatorState::Cheer);
        }
        squad.is_running = flag.is(StateTag::Running) || flag.is(StateTag::Routing);
        squad.is_backing = flag.is(StateTag::Withdrawing);
        squad.disorder = if flag.is(StateTag::Routing) {
            (squad.disorder + SCATTER_RATE * battle.tick as f32).min(MAX_SCATTER)
        } else if flag.tags.is_at_rest() {
            0.9
        } else {
            0.16
        };
        // Faster than the Flag, or nobody could catch up or keep the outside of a wheel.
        squad.top_speed = (unit.speed as f32).max(flag.velocity.length()) * 1.6 + 1.0;
        let step = squad.top_speed * battle.tick as f32;
        squad.clear_radius = (view.gates.grid(flag.army).open_radius(flag.at()) - step - 0.3).max(0.0);
        squad.radius = (unit.spacing * 0.375).min(MAX_RADIUS);
        squad.spacing = unit.spacing;
        squad.strides = strides.0.get(flag.unit.index()).copied().unwrap_or(DEFAULT_STRIDES);
        squad.since_volley += battle.tick as f32;
        squad.foes = default();
        squad.shooting = None;
        let shooting = |at, attack| Shooting {
            at,
            reload_seconds: (battle.attack(attack).cooldown as f32 * 0.85).clamp(0.1, 8.0),
        };
        match flag.activity {
            _ if !flag.tags.can_strike() => {}
            Activity::Fighting { foe } => squad.foes[0] = Some(contact(flag, view.flag(foe))),
            Activity::Shooting { target, attack } => squad.shooting = Some(shooting(view.flag(target).at(), attack)),
            Activity::Breaching { gate, attack } => {
                let gate = view.gates.all[gate.index()].footprint;
                match battle.attack(attack).is_melee() {
                    true => squad.foes[0] = Some(MeleeContact::new(&flag.footprint, gate, true, view.seconds)),
                    false => squad.shooting = Some(shooting(gate.centre, attack)),
                }
            }
            Activity::Holding | Activity::Marching | Activity::Waiting | Activity::Evading => {}
        }
    }
    for flag in &view.flags {
        if let Activity::Fighting { foe } = flag.activity
            && view.flag(foe).tags.can_strike()
            && view.flag(foe).activity != (Activity::Fighting { foe: flag.id })
            && let Some(free) = squads.0[foe.index()].foes.iter_mut().find(|foe| foe.is_none())
        {
            *free = Some(contact(view.flag(foe), flag));
        }
    }
    for event in events.read() {
        match *event {
            BattleEvent::Volley { from, .. } => squads.0[from.index()].since_volley = 0.0,
            BattleEvent::Attack { from, attack, .. }
                if battle.attack(attack).missile.is_none() && !attack.is_status() =>
            {
                squads.0[from.index()].since_volley = 0.0
            }
            BattleEvent::Incident(Incident { flag: Some(flag), kind }) => match kind {
                EventKind::Rejoined { soldiers } | EventKind::Raised { soldiers, .. } => {
                    squads.0[flag.index()].reviving += soldiers
                }
                EventKind::Edited { is_moved } => squads.0[flag.index()].has_jumped |= is_moved,
                EventKind::Merged { into, soldiers } => {
                    if let Ok([from, into]) = squads.0.get_disjoint_mut([flag.index(), into.index()]) {
                        into.members.extend(from.members.drain(from.members.len().saturating_sub(soldiers as usize)..));
                        from.needs_slots = true;
                        into.needs_slots = true;
                    }
                }
                _ => {}
            },
            _ => {}
        }
    }
}

fn pose(flag: &FlagView) -> Option<AnimatorState> {
    const POSES: [(StateTag, AnimatorState); 7] = [
        (StateTag::Casting, AnimatorState::Cast),
        (StateTag::Sleeping, AnimatorState::Sleep),
        (StateTag::Resting, AnimatorState::Sit),
        (StateTag::Sitting, AnimatorState::Sit),
        (StateTag::Rousing, AnimatorState::Sit),
        (StateTag::Hidden, AnimatorState::Hide),
        (StateTag::Braced, AnimatorState::Brace),
    ];
    POSES.into_iter().find(|(tag, _)| flag.is(*tag)).map(|(_, pose)| pose)
}
