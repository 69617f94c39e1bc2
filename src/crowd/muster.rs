//! Keeps each Flag's soldiers as many as it says, and in good order.

use bevy::prelude::*;

use super::{Animator, AnimatorState, Body, Squads, SubUnit, soldier::Quirks, squad::Squad};
use crate::battle::{BattleView, FlagView};

/// A fallen soldier who lies farther from his Flag than this was carried along, and gets up in its ranks.
const WITHIN_CALL: f32 = 25.0;

type Soldiers<'w, 's> = Query<'w, 's, (&'static mut SubUnit, &'static mut Body, &'static mut Animator)>;

pub(super) fn dismiss_all(soldiers: Query<Entity, With<SubUnit>>, mut squads: ResMut<Squads>, mut commands: Commands) {
    squads.0.clear();
    soldiers.iter().for_each(|soldier| commands.entity(soldier).despawn());
}

pub(super) fn muster(
    view: Res<BattleView>,
    mut squads: ResMut<Squads>,
    mut soldiers: Soldiers,
    mut commands: Commands,
) {
    for (squad, flag) in squads.0.iter_mut().zip(&view.flags) {
        let (living, files) = (flag.living() as usize, flag.footprint.files());
        let turned_about = squad.facing.dot(flag.footprint.facing) < 0.5;
        squad.facing = flag.footprint.facing;
        let is_changed = std::mem::take(&mut squad.has_strangers) || squad.members.len() != living;
        if living == 0 && flag.health.living() > 0 {
            // They have left the field alive.
            squad.members.drain(..).for_each(|soldier| commands.entity(soldier).despawn());
        }
        while squad.members.len() > living {
            fell_one(squad, view.tick, &mut soldiers);
        }
        for _ in 0..(std::mem::take(&mut squad.rising) as usize).min(living - squad.members.len()) {
            raise_one(squad, flag, &mut soldiers);
        }
        if turned_about || files != squad.files {
            re_form(squad, files as usize, turned_about, &soldiers);
        }
        if is_changed || turned_about || files != squad.files {
            for (member, slot) in squad.members.iter().zip(0..) {
                if let Ok((mut soldier, ..)) = soldiers.get_mut(*member) {
                    (soldier.flag, soldier.slot) = (flag.id, slot);
                }
            }
        }
        squad.files = files;
        while squad.members.len() < living {
            enlist(squad, flag, &mut commands);
        }
        // Now, so that no tick of dying has to allocate.
        squad.fallen.reserve(living);
    }
}

fn raise_one(squad: &mut Squad, flag: &FlagView, soldiers: &mut Soldiers) {
    let Some(entity) = squad.fallen.pop() else { return };
    if let Ok((_, mut body, mut animator)) = soldiers.get_mut(entity) {
        if body.at.distance(flag.at()) > WITHIN_CALL {
            *body = Body::default();
        }
        animator.play(AnimatorState::Idle, 0.0);
        squad.members.push(entity);
    }
}

fn enlist(squad: &mut Squad, flag: &FlagView, commands: &mut Commands) {
    let quirks = Quirks::new((flag.id.index() as u64) << 32 | u64::from(squad.enlisted));
    let soldier = SubUnit { flag: flag.id, slot: squad.members.len() as u32, quirks };
    squad.members.push(commands.spawn((soldier, Body::default(), Animator::idle(quirks.get(0)))).id());
    squad.enlisted += 1;
}

/// In melee the one who falls is among those nearest the enemy; under missiles it is anyone.
fn fell_one(squad: &mut Squad, tick: u64, soldiers: &mut Soldiers) {
    // Looking at a few is enough, and keeps a rout of thousands from costing their square.
    const CANDIDATES: u64 = 24;
    let count = squad.members.len();
    let candidate = |draw: u64| {
        let dice = Quirks::new(tick << 24 ^ (count as u64) << 8 ^ draw);
        ((dice.get(0) + dice.get(1) / 256.0) * count as f32) as usize % count
    };
    let danger = |index: usize| {
        let at = soldiers.get(squad.members[index]).map_or(Vec2::ZERO, |(_, body, _)| body.at);
        squad.foes.iter().flatten().map(|foe| foe.distance_to(at)).fold(f32::MAX, f32::min)
    };
    let drawn = (0..CANDIDATES).map(candidate).map(|index| (index, danger(index)));
    let victim = drawn.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(index, _)| index);
    if let Ok((_, mut body, mut animator)) = soldiers.get_mut(squad.members[victim]) {
        body.before = body.at;
        animator.play(AnimatorState::Die, 0.0);
    }
    squad.fallen.push(squad.members[victim]);
    close_up(&mut squad.members, victim, squad.files as usize);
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

/// Deals out the slots so that nobody has to cross the formation.
fn re_form(squad: &mut Squad, files: usize, turned_about: bool, soldiers: &Soldiers) {
    let along = |member: &Entity, axis: Vec2| soldiers.get(*member).map_or(0.0, |(_, body, _)| body.at.dot(axis));
    let (back, right) = (-squad.facing, squad.facing.perp());
    if turned_about {
        squad.members.sort_unstable_by(|a, b| along(a, back).total_cmp(&along(b, back)));
    }
    for rank in squad.members.chunks_mut(files) {
        rank.sort_unstable_by(|a, b| along(a, right).total_cmp(&along(b, right)));
    }
}
