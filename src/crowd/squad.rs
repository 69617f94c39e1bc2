//! What the soldiers of one Flag share, read once a tick from the view.

use bevy::{
    math::bounding::{BoundingCircle, BoundingVolume},
    prelude::*,
};

use super::{
    AnimatorState, SQUADS_IN_A_CHUNK, blocks::SoldierBlock, lanes::Vec2Lanes, melee_lanes::MeleeContact,
    sections::SquadSection, slots::SlotFrame,
};
use crate::{
    battle::{
        Activity, Battle, BattleEvent, BattleView, EventKind, FlagId, FlagView, Footprint, Incident, Outcome, Threads,
    },
    defs::StateTag,
};

/// A soldier looks for his enemy among this many Flags.
const MAX_FOES: usize = 3;
/// However loosely they stand, no body is broader than this.
const MAX_RADIUS: f32 = 1.0;
const DEFAULT_STRIDES: [f32; 2] = [1.5, 2.6];
/// Routers stray this many spacings farther from their slots each second, up to so many.
const SCATTER_RATE: f32 = 2.2;
const MAX_SCATTER: f32 = 13.0;
const CHEER_SECONDS: f32 = 1.1;
const IDLE_SECONDS: f32 = 3.2;

#[derive(Resource, Default)]
pub(crate) struct Squads(pub(super) Vec<Squad>);

impl Squads {
    /// The living soldiers, in the order of their slots.
    pub fn members(&self, flag: FlagId) -> &[Entity] {
        self.0.get(flag.index()).map_or(&[], |squad| &squad.members)
    }

    /// The latest last.
    pub fn fallen(&self, flag: FlagId) -> &[Entity] {
        self.0.get(flag.index()).map_or(&[], |squad| &squad.fallen)
    }

    /// The circles round the living and round the fallen.
    pub fn extents(&self, flag: FlagId) -> [BoundingCircle; 2] {
        let none = BoundingCircle::new(Vec2::ZERO, 0.0);
        let Some(squad) = self.0.get(flag.index()) else { return [none; 2] };
        let living = squad.sections.iter().map(|section| BoundingCircle::new(section.centre, section.radius));
        let fallen =
            squad.fallen_bounds.map(|bounds| BoundingCircle::new(bounds.center(), bounds.half_size().length()));
        [living.reduce(|all, section| all.merge(&section)), fallen].map(|circle| circle.unwrap_or(none))
    }

    #[cfg(test)]
    pub fn is_any_stirring(&self) -> bool {
        self.0.iter().any(Squad::is_stirring)
    }

    /// The soldier who has the banner.
    pub fn carrier(&self, flag: FlagId) -> Option<Entity> {
        self.0.get(flag.index())?.carrier
    }

    pub fn officers(&self, flag: FlagId) -> &[Entity] {
        self.0.get(flag.index()).map_or(&[], |squad| &squad.officers)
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
    /// The tick in which each of them fell.
    pub fell_at: Vec<u64>,
    pub fallen_bounds: Option<Rect>,
    /// How many of them get up in this tick.
    pub reviving: u32,
    pub carrier: Option<Entity>,
    /// The last to fall first.
    pub officers: Vec<Entity>,
    pub officers_wanted: usize,
    /// `members` has changed since they were told their slots.
    pub needs_slots: bool,
    /// It has been put somewhere else, with no time passing.
    pub has_jumped: bool,
    /// The footprint for which `members` is ordered.
    pub footprint: Footprint,
    /// How many have ever joined, which seeds their quirks.
    pub spawned: u32,
    /// `members` has changed since `blocks` was read from them.
    pub is_stale: bool,
    pub blocks: Vec<SoldierBlock>,
    pub slot_frame: SlotFrame,
    pub sections: Vec<SquadSection>,
    /// Each soldier is so near to his slot that he cannot touch another of the squad.
    pub is_in_order: bool,
    /// For each block, where those head whose slot is hidden by blocked ground, and NaN for the rest. It is empty if none is.
    pub detours: Vec<Vec2Lanes>,
    pub drill: Drill,
    /// The Flags that attack it hand to hand, other than its own foe.
    pub assailants: [Option<FlagId>; MAX_FOES],
    /// What a soldier plays for each [`Movement`](super::blocks::Movement).
    pub clips: [AnimatorState; 4],
    /// It has shot in this tick.
    pub has_loosed: bool,
    pub ticks_asleep: u8,
}

/// All that steers a squad's soldiers. While it stays the same, they can come to rest.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Drill {
    pub footprint: Footprint,
    pub velocity: Vec2,
    pub top_speed: f32,
    pub is_running: bool,
    /// It faces its enemy as it goes.
    pub is_backing: bool,
    /// The breadth in metres over which a soldier strays from his slot.
    pub stray: f32,
    /// Of one soldier's body.
    pub radius: f32,
    /// A soldier strikes at an enemy within so many metres of his slot.
    pub arm: f32,
    pub strides: [f32; 2],
    /// The length of the clip that he plays while he stands.
    pub standing_seconds: f32,
    /// Those whom it is fighting hand to hand.
    pub foes: [Option<MeleeContact>; MAX_FOES],
    pub shoots_at: Option<Vec2>,
}

impl Squad {
    pub fn wake(&mut self) {
        self.ticks_asleep = 0;
    }

    pub fn is_asleep(&self) -> bool {
        self.ticks_asleep > 0
    }

    /// Its soldiers moved in this tick or the one before, so that their bodies must be written.
    #[inline]
    pub fn is_stirring(&self) -> bool {
        self.ticks_asleep <= 2
    }

    fn update(&mut self, battle: &Battle, view: &BattleView, flag: &FlagView, strides: &Strides) {
        let unit = &battle.catalog.units[flag.unit];
        let has_won = matches!(view.outcome, Some(Outcome::Victory(army)) if battle.side_of(army) == flag.side);
        let cheers = has_won && flag.stands();
        let mut standing = if cheers { AnimatorState::Cheer } else { pose(flag) };
        let stray = if flag.is(StateTag::Routing) {
            (self.drill.stray + SCATTER_RATE * battle.tick as f32 * unit.spacing).min(MAX_SCATTER * unit.spacing)
        } else {
            unit.spacing * if flag.tags.is_at_rest() { 0.9 } else { 0.16 }
        };
        let mut drill = Drill {
            footprint: flag.footprint,
            velocity: flag.velocity,
            // Faster than the Flag, or nobody could catch up or keep the outside of a wheel.
            top_speed: (unit.speed as f32).max(flag.velocity.length()) * 1.6 + 1.0,
            is_running: flag.is(StateTag::Running) || flag.is(StateTag::Routing),
            is_backing: flag.is(StateTag::Withdrawing),
            stray,
            radius: (unit.spacing * 0.375).min(MAX_RADIUS),
            arm: unit.spacing + 0.5,
            strides: strides.0.get(flag.unit.index()).copied().unwrap_or(DEFAULT_STRIDES),
            standing_seconds: if cheers { CHEER_SECONDS } else { IDLE_SECONDS },
            foes: default(),
            shoots_at: None,
        };
        let contact = |foe: FlagId| MeleeContact::new(&flag.footprint, view.flag(foe).front_for(flag), flag.id < foe);
        let mut shooting = None;
        match flag.activity {
            _ if !flag.tags.can_strike() => {}
            Activity::Fighting { foe } => drill.foes[0] = Some(contact(foe)),
            Activity::Shooting { target, attack } => shooting = Some((view.flag(target).at(), attack)),
            Activity::Breaching { structure, attack } => {
                let target = structure.footprint(battle, &view.gates);
                match battle.attack(attack).is_melee() {
                    true => drill.foes[0] = Some(MeleeContact::new(&flag.footprint, target, true)),
                    false => shooting = Some((target.centre, attack)),
                }
            }
            Activity::Climbing | Activity::Holding | Activity::Marching | Activity::Waiting | Activity::Evading => {}
        }
        if let Some((at, attack)) = shooting {
            standing = AnimatorState::Shoot;
            drill.shoots_at = Some(at);
            drill.standing_seconds = (battle.attack(attack).cooldown as f32 * 0.85).clamp(0.1, 8.0);
        }
        let assailants = std::mem::take(&mut self.assailants).into_iter().flatten();
        drill
            .foes
            .iter_mut()
            .filter(|foe| foe.is_none())
            .zip(assailants)
            .for_each(|(foe, id)| *foe = Some(contact(id)));
        self.clips = [standing, AnimatorState::Move, AnimatorState::Run, AnimatorState::Attack];
        self.has_loosed = false;
        if drill != self.drill || flag.climb.scaling().is_some() {
            self.drill = drill;
            self.wake();
        }
    }
}

pub(super) fn update_squads(
    battle: Res<Battle>,
    view: Res<BattleView>,
    strides: Res<Strides>,
    threads: Res<Threads>,
    mut events: MessageReader<BattleEvent>,
    mut squads: ResMut<Squads>,
) {
    squads.0.resize_with(view.flags.len(), Squad::default);
    for flag in &view.flags {
        if let Activity::Fighting { foe } = flag.activity
            && view.flag(foe).activity != (Activity::Fighting { foe: flag.id })
            && view.flag(foe).tags.can_strike()
            && let Some(free) = squads.0[foe.index()].assailants.iter_mut().find(|foe| foe.is_none())
        {
            *free = Some(flag.id);
        }
    }
    threads.for_each_chunk(&mut squads.0, SQUADS_IN_A_CHUNK, |first, squads| {
        for (squad, flag) in squads.iter_mut().zip(&view.flags[first..]).filter(|(_, flag)| flag.is_alive()) {
            squad.update(&battle, &view, flag, &strides);
        }
    });
    for event in events.read() {
        match *event {
            BattleEvent::Volley { from, attack, .. } if attack.tower(&battle).is_none() => {
                squads.0[from.index()].has_loosed = true
            }
            BattleEvent::Attack { from, attack, .. }
                if battle.attack(attack).missile.is_none() && !attack.is_lingering() =>
            {
                squads.0[from.index()].has_loosed = true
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

/// What a soldier does when he has nothing else to do.
fn pose(flag: &FlagView) -> AnimatorState {
    const POSES: [(StateTag, AnimatorState); 7] = [
        (StateTag::Casting, AnimatorState::Cast),
        (StateTag::Sleeping, AnimatorState::Sleep),
        (StateTag::Resting, AnimatorState::Sit),
        (StateTag::Sitting, AnimatorState::Sit),
        (StateTag::Rousing, AnimatorState::Sit),
        (StateTag::Hidden, AnimatorState::Hide),
        (StateTag::Braced, AnimatorState::Brace),
    ];
    POSES.into_iter().find(|(tag, _)| flag.is(*tag)).map_or(AnimatorState::Idle, |(_, pose)| pose)
}
