//! Keeps each Flag's soldiers as many as it says, and in good order.

use bevy::prelude::*;

use super::{Animator, AnimatorState, Body, Squads, SubUnit, soldier::Quirks, squad::Squad};
use crate::{
    battle::{BattleView, FlagId, FlagView, Footprint},
    defs::Layout,
};

/// A fallen soldier who lies farther from his Flag than this was carried along, and gets up in its ranks.
const MAX_REVIVE_DISTANCE: f32 = 25.0;

pub(super) type SoldierQuery<'w, 's> = Query<'w, 's, (&'static mut SubUnit, &'static mut Body, &'static mut Animator)>;

// This and `spawn_soldiers` use no `Commands`, whose queue would keep the memory of a million.
pub(super) fn despawn_soldiers(world: &mut World) {
    for squad in std::mem::take(&mut world.resource_mut::<Squads>().0).into_iter().rev() {
        for soldier in squad.members.into_iter().chain(squad.fallen) {
            let _ = world.try_despawn(soldier);
        }
    }
}

/// Some squad has fewer soldiers than its Flag.
#[derive(Resource, Default, PartialEq)]
pub(super) struct IsShort(pub bool);

pub(super) fn sync_soldiers(
    view: Res<BattleView>,
    mut squads: ResMut<Squads>,
    mut soldiers: SoldierQuery,
    mut is_short: ResMut<IsShort>,
    mut commands: Commands,
) {
    for (squad, flag) in squads.0.iter_mut().zip(&view.flags) {
        let living = flag.living() as usize;
        let old = squad.footprint;
        let new = flag.footprint;
        if old == new && !squad.needs_slots && !squad.has_jumped && squad.members.len() == living {
            squad.reviving = 0;
            continue;
        }
        let is_reshaped = (old.files(), old.layout) != (new.files(), new.layout);
        let turned_about = old.facing.dot(new.facing) < 0.5;
        let is_changed = std::mem::take(&mut squad.needs_slots) || squad.members.len() != living;
        if std::mem::take(&mut squad.has_jumped) || (view.tick == 0 && old != new) {
            let mut members = soldiers.iter_many_mut(&squad.members);
            while let Some((_, mut body, _)) = members.fetch_next() {
                *body = Body::default();
            }
            squad.is_stale = true;
        }
        if living == 0 && flag.health.living() > 0 {
            // They have left the field alive.
            squad.members.drain(..).for_each(|soldier| commands.entity(soldier).despawn());
        }
        while squad.members.len() > living {
            kill_one(squad, view.tick, &mut soldiers);
        }
        for _ in 0..(std::mem::take(&mut squad.reviving) as usize).min(living - squad.members.len()) {
            revive_one(squad, flag, &mut soldiers);
        }
        squad.footprint = new;
        if turned_about && old.facing == -new.facing && !is_reshaped && !is_changed && new.layout != Layout::Wedge {
            about_face(&mut squad.members, new.files() as usize);
        } else if turned_about || is_reshaped {
            reassign_slots(&mut squad.members, new, turned_about || old.layout != new.layout, &soldiers);
        }
        if is_changed || turned_about || is_reshaped {
            squad.is_stale = true;
            squad.centre_the_carrier();
            for (member, slot) in squad.members.iter().zip(0..) {
                if let Ok((mut soldier, ..)) = soldiers.get_mut(*member) {
                    soldier.flag = flag.id;
                    soldier.slot = slot;
                }
            }
        }
        is_short.0 |= squad.members.len() < living;
        if flag.tags.officers + squad.officers.len() > 0 && (is_changed || flag.tags.officers != squad.officers_wanted)
        {
            squad.officers_wanted = flag.tags.officers;
            squad.appoint_officers();
        }
        if is_changed && squad.carrier.is_none_or(|carrier| !squad.members.contains(&carrier)) {
            squad.carrier = if squad.members.len() < living { None } else { squad.middle_soldier() };
        }
    }
}

pub(super) fn spawn_soldiers(world: &mut World) {
    world.insert_resource(IsShort(false));
    world.resource_scope(|world, mut squads: Mut<Squads>| {
        let missing = |squad: &Squad| squad.members.len() as u32..squad.footprint.soldiers;
        let wanted: Vec<_> = squads.0.iter().map(|squad| (missing(squad), squad.spawned)).collect();
        let count = wanted.iter().map(|(slots, _)| slots.len()).sum();
        let mut soldiers = wanted.into_iter().zip(0..).flat_map(|((slots, first), id)| {
            slots.zip(first..).map(move |(slot, number)| {
                let quirks = Quirks::new(u64::from(id) << 32 | u64::from(number));
                (SubUnit { flag: FlagId(id), slot, quirks }, Body::default(), Animator::idle(quirks.get(0)))
            })
        });
        // One batch of a known length, so that the table grows once and by no more than it must.
        let mut spawned = world.spawn_batch((0..count).map(|_| soldiers.next().expect("they were counted")));
        for squad in squads.0.iter_mut().filter(|squad| !missing(squad).is_empty()) {
            let count = missing(squad).len();
            squad.spawned += count as u32;
            squad.members.extend(spawned.by_ref().take(count));
            squad.carrier = squad.carrier.or(squad.middle_soldier());
            squad.appoint_officers();
            // Now, so that no tick of dying has to allocate.
            squad.fallen.reserve(squad.members.len());
            squad.fell_at.reserve(squad.members.len());
        }
    });
}

fn revive_one(squad: &mut Squad, flag: &FlagView, soldiers: &mut SoldierQuery) {
    let Some(entity) = squad.fallen.pop() else { return };
    squad.fell_at.pop();
    if let Ok((_, mut body, mut animator)) = soldiers.get_mut(entity) {
        if body.at.distance(flag.at()) > MAX_REVIVE_DISTANCE {
            *body = Body::default();
        }
        animator.play(AnimatorState::Idle, 0.0);
        squad.members.push(entity);
    }
}

/// For a death that no blow accounts for.
fn kill_one(squad: &mut Squad, tick: u64, soldiers: &mut SoldierQuery) {
    let count = squad.members.len();
    let victim = squad.members[(Quirks::new(tick << 24 ^ count as u64).get(0) * count as f32) as usize];
    let mut at = squad.footprint.centre;
    if let Ok((_, mut body, mut animator)) = soldiers.get_mut(victim) {
        body.before = body.at;
        animator.play(AnimatorState::Die, 0.0);
        at = body.at;
    }
    squad.lose(victim, at, tick);
}

impl Squad {
    pub(super) fn add_fallen(&mut self, soldier: Entity, at: Vec2, tick: u64) {
        self.fallen.push(soldier);
        self.fell_at.push(tick);
        self.fallen_bounds = Some(self.fallen_bounds.unwrap_or(Rect { min: at, max: at }).union_point(at));
    }

    pub(super) fn lose(&mut self, soldier: Entity, at: Vec2, tick: u64) {
        let Some(slot) = self.members.iter().position(|member| *member == soldier) else { return };
        self.add_fallen(soldier, at, tick);
        self.needs_slots = true;
        match self.footprint.layout {
            Layout::Wedge => drop(self.members.swap_remove(slot)),
            Layout::Block | Layout::Square => close_up(&mut self.members, slot, self.footprint.files() as usize),
        }
    }

    /// They are taken from the middle of the front rank.
    fn appoint_officers(&mut self) {
        let Self { officers, members, .. } = self;
        officers.retain(|officer| members.contains(officer));
        officers.truncate(self.officers_wanted);
        let first = (self.middle() / 4).min(self.members.len());
        let free: Vec<_> = self.members[first..]
            .iter()
            .chain(&self.members[..first])
            .filter(|member| !self.officers.contains(member))
            .copied()
            .take(self.officers_wanted - self.officers.len())
            .collect();
        self.officers.extend(free);
    }

    fn middle_soldier(&self) -> Option<Entity> {
        self.members.get(self.middle()).copied()
    }

    /// The slot nearest to the Flag's centre.
    fn middle(&self) -> usize {
        let mut strengths = self.footprint.strengths();
        let before: u32 = strengths.by_ref().take(self.footprint.ranks().saturating_sub(1) as usize / 2).sum();
        ((before + strengths.next().unwrap_or(0) / 2) as usize).min(self.members.len().saturating_sub(1))
    }

    /// Only if he has strayed by more than a rank, so that he does not push about at every loss.
    fn centre_the_carrier(&mut self) {
        let middle = self.middle();
        let files = self.footprint.files() as usize;
        let slot = self.members.iter().position(|member| Some(*member) == self.carrier);
        if let Some(slot) = slot.filter(|slot| slot.abs_diff(middle) > files + 1 || *slot < files.min(middle / 2)) {
            self.members.swap(slot, middle);
        }
    }
}

/// The file behind the gap steps forward, and the rear rank makes up what is then missing.
fn close_up(members: &mut Vec<Entity>, mut gap: usize, files: usize) {
    let rear = (members.len() - 1) / files * files;
    while gap + files < rear {
        members[gap] = members[gap + files];
        gap += files;
    }
    if gap < rear {
        // The rear rank stands centred.
        let strength = members.len() - rear;
        let nearest = rear + (gap % files).saturating_sub((files - strength) / 2).min(strength - 1);
        members[gap] = members[nearest];
        gap = nearest;
    }
    members.remove(gap);
}

/// Each file turns where it stands, and one that is a man short steps up to the new front rank.
fn about_face(members: &mut [Entity], files: usize) {
    let old = members.to_vec();
    let rear = members.len() / files * files;
    let strength = members.len() - rear;
    let first = (files - strength) / 2;
    let mut rearmost = rear;
    for file in (0..files).rev() {
        let extra = (first..first + strength).contains(&file).then(|| old[rear + file - first]);
        let men = extra.into_iter().chain(old[..rear].iter().skip(file).step_by(files).rev().copied());
        for (rank, man) in men.enumerate() {
            let slot = if rank * files < rear { rank * files + files - 1 - file } else { rearmost };
            rearmost += usize::from(slot >= rear);
            members[slot] = man;
        }
    }
}

/// Deals out the slots so that nobody has to cross the formation.
fn reassign_slots(mut members: &mut [Entity], footprint: Footprint, deals_ranks: bool, soldiers: &SoldierQuery) {
    let along = |member: &Entity, axis: Vec2| soldiers.get(*member).map_or(0.0, |(_, body, _)| body.at.dot(axis));
    let back = -footprint.facing;
    let right = footprint.facing.perp();
    if deals_ranks {
        members.sort_unstable_by(|a, b| along(a, back).total_cmp(&along(b, back)));
    }
    for strength in footprint.strengths() {
        let rank;
        (rank, members) = members.split_at_mut(members.len().min(strength as usize));
        rank.sort_unstable_by(|a, b| along(a, right).total_cmp(&along(b, right)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn soldiers(count: usize) -> Vec<Entity> {
        (0..count as u32).map(|index| Entity::from_raw_u32(index).unwrap()).collect()
    }

    fn numbers(members: &[Entity]) -> Vec<u32> {
        members.iter().map(|member| member.index_u32()).collect()
    }

    #[test]
    fn the_file_behind_a_gap_steps_forward() {
        let mut members = soldiers(9);
        close_up(&mut members, 1, 3);
        assert_eq!(numbers(&members), [0, 4, 2, 3, 7, 5, 6, 8]);
    }

    #[test]
    fn turning_about_puts_the_rear_rank_in_front() {
        let mut members = soldiers(6);
        about_face(&mut members, 3);
        assert_eq!(numbers(&members), [5, 4, 3, 2, 1, 0]);
    }

    #[test]
    fn no_soldier_is_lost_or_doubled_in_a_formation_of_any_shape() {
        let sorted = |members: &[Entity]| {
            let mut numbers = numbers(members);
            numbers.sort_unstable();
            numbers
        };
        for count in 1..30 {
            for files in 1..=count {
                let mut members = soldiers(count);
                about_face(&mut members, files);
                assert_eq!(sorted(&members), numbers(&soldiers(count)), "{count} in {files} files");
                for gap in 0..count {
                    let mut members = soldiers(count);
                    close_up(&mut members, gap, files);
                    let expected: Vec<_> = (0..count as u32).filter(|number| *number != gap as u32).collect();
                    assert_eq!(sorted(&members), expected, "{count} in {files} files, with a gap at {gap}");
                }
            }
        }
    }
}
