//! Colours laid over the ground, which show its patches, and the whole army's ranges, sight, going or morale.

use bevy::prelude::*;

use super::{BattleScene, landscape::ramp, marks::reach_of};
use crate::{
    battle::{Battle, BattleView, FlagView, Ground, LivePatch},
    client::state::{ArmyOverlay, Selection, ShownOverlay, rgb},
    defs::Stat,
};

/// Sight is tried on a lattice of this many points each way. So many rows are done in a frame, and the overlay is
/// painted when all are.
const SIGHT_POINTS: usize = 66;
const ROWS_IN_A_FRAME: usize = 6;
/// To bound the work, so many of the side's Flags look, and only the nearest few of those at any point.
const WATCHERS: (usize, usize) = (64, 4);

// These are in linear light, each with its opacity.
const OWN_REACH: Vec4 = Vec4::new(1.0, 0.8, 0.2, 0.3);
const ENEMY_REACH: Vec4 = Vec4::new(0.55, 0.02, 0.3, 0.36);
const UNSEEN: Vec4 = Vec4::new(0.0, 0.005, 0.03, 0.72);
const QUICK: Vec4 = Vec4::new(0.6, 0.95, 1.0, 0.55);
const SLOW: Vec4 = Vec4::new(1.0, 0.3, 0.0, 0.75);
const BARRED: Vec4 = Vec4::new(0.03, 0.0, 0.03, 0.8);
const STEADY: Vec4 = Vec4::new(0.75, 0.95, 1.0, 0.75);
const SHAKEN: Vec4 = Vec4::new(1.0, 0.5, 0.0, 0.85);
const BROKEN: Vec4 = Vec4::new(0.12, 0.0, 0.05, 0.85);

/// For each vertex of the ground.
#[derive(Resource, Default)]
pub(super) struct GroundTint(pub Vec<[u8; 4]>);

/// For each point so far, 1 if it is seen.
#[derive(Default)]
pub(super) struct SightLattice(Vec<f32>);

pub(super) fn tint_ground(
    (battle, view, scene): (Res<Battle>, Res<BattleView>, Res<BattleScene>),
    (shown, selection, time): (Res<ShownOverlay>, Res<Selection>, Res<Time<Real>>),
    mut tint: ResMut<GroundTint>,
    mut sight: Local<SightLattice>,
    mut patches: Local<Vec<LivePatch>>,
) {
    let has_changed = shown.is_changed() || *patches != view.patches;
    patches.clone_from(&view.patches);
    let is_urgent = has_changed || scene.is_changed() || time.delta_secs() == 0.0;
    if shown.0.is_none() && !has_changed {
        return;
    }
    if is_urgent {
        sight.0.clear();
    }
    sight.extend(
        &battle,
        &view,
        shown.0 == Some(ArmyOverlay::Sight),
        if is_urgent { SIGHT_POINTS } else { ROWS_IN_A_FRAME },
    );
    if sight.0.len() < SIGHT_POINTS * SIGHT_POINTS {
        return;
    }
    let relief = &scene.ground.relief;
    let size = battle.battlefield().size;
    let field = Rect::from_center_size(Vec2::ZERO, size + 0.01);
    let mut colours = vec![Vec4::ZERO; relief.vertex_count()];
    for patch in &view.patches {
        let colour = rgb(battle.catalog.terrain[patch.terrain].colour).to_linear().to_vec3();
        for (vertex, at) in relief.vertices_in(Rect::from_center_half_size(patch.at, Vec2::splat(patch.radius + 2.0))) {
            let own = (colour * 0.5).extend(0.9 * ramp(patch.radius + 1.0, patch.radius - 1.0, at.distance(patch.at)));
            colours[vertex] = if own.w > colours[vertex].w * 0.9 { own } else { colours[vertex] };
        }
    }
    match shown.0 {
        None => {}
        Some(ArmyOverlay::Sight) => {
            relief
                .vertices_in(field)
                .for_each(|(vertex, at)| colours[vertex] = faded(UNSEEN, 1.0 - sight.at(at / size + 0.5)));
        }
        Some(ArmyOverlay::Going) => {
            let own = || view.living_flags().find(|flag| flag.army == battle.home_army());
            if let Some(flag) = selection.0.first().map(|id| view.flag(*id)).or_else(own) {
                let going = going_for(&battle, flag);
                let grid = view.gates.grid_of(flag);
                for (vertex, at) in relief.vertices_in(field.inflate(-0.5)) {
                    colours[vertex] =
                        if grid.can_stand(at) { going[grid.terrain_index(grid.cell_of(at))] } else { BARRED };
                }
            }
        }
        Some(ArmyOverlay::Ranges) => {
            // By vertex, how many metres it is within the reach of the player's side, and of the enemy's.
            let mut within = vec![[f32::MIN; 2]; colours.len()];
            for flag in view.shown(&battle).filter(|flag| flag.stands()) {
                let Some((range, _)) = reach_of(&battle, flag, flag.footprint) else { continue };
                let half = flag.half_size();
                let area = Rect::from_center_half_size(flag.at(), Vec2::splat(range + half.length() + 2.0));
                for (vertex, at) in relief.vertices_in(area.intersect(field)) {
                    let gap = (flag.footprint.to_local(at - flag.at()).abs() - half).max(Vec2::ZERO).length();
                    let most = &mut within[vertex][usize::from(battle.is_foe(flag.army))];
                    *most = most.max(range - gap);
                }
            }
            // Each is strongest at its rim.
            let strength = |metres: f32| ramp(-1.5, 1.5, metres) * (0.4 + 1.1 * ramp(9.0, 2.0, metres));
            for (colour, [own, enemy]) in colours.iter_mut().zip(within) {
                let [own, enemy] = [faded(OWN_REACH, strength(own)), faded(ENEMY_REACH, strength(enemy))];
                *colour = own.lerp(enemy, enemy.w / (own.w + enemy.w).max(1e-6)).with_w(own.w.max(enemy.w));
            }
        }
        Some(ArmyOverlay::Morale) => {
            for flag in view.shown(&battle) {
                let share = (flag.morale.value / battle.catalog.units[flag.unit].morale.max(1.0)) as f32;
                let steadiness = SHAKEN.lerp(STEADY, ramp(0.3, 0.9, share));
                let colour = if flag.stands() { BROKEN.lerp(steadiness, ramp(-0.1, 0.25, share)) } else { BROKEN };
                let area = Rect::from_center_half_size(flag.at(), Vec2::splat(flag.footprint.radius() + 5.0));
                for (vertex, at) in relief.vertices_in(area) {
                    let halo = faded(colour, ramp(5.0, 2.5, flag.footprint.distance_to(at)));
                    colours[vertex] = if halo.w > colours[vertex].w { halo } else { colours[vertex] };
                }
            }
        }
    }
    sight.0.clear();
    tint.0 = colours.into_iter().map(|colour| colour.to_array().map(|channel| (channel * 255.0) as u8)).collect();
}

fn faded(colour: Vec4, strength: f32) -> Vec4 {
    colour.with_w(colour.w * strength)
}

/// For each terrain of the field, by how it changes this Flag's pace from that on the usual ground.
fn going_for(battle: &Battle, flag: &FlagView) -> Vec<Vec4> {
    let pace = |terrain| {
        let mut placed = flag.supposing(|_| {});
        placed.ground = Ground::all(terrain);
        placed.stats(battle).stat(Stat::Speed) as f32
    };
    let usual = pace(battle.battlefield().ground).max(1e-3);
    let colour = |share: f32| {
        if share < 1.0 { faded(SLOW, ramp(1.0, 0.45, share)) } else { faded(QUICK, ramp(1.0, 1.3, share)) }
    };
    battle.field.palette.iter().map(|terrain| colour(pace(*terrain) / usual)).collect()
}

impl SightLattice {
    /// Adds so many rows. Unless it `looks`, it only counts them.
    fn extend(&mut self, battle: &Battle, view: &BattleView, looks: bool, rows: usize) {
        let end = (self.0.len() + rows * SIGHT_POINTS).min(SIGHT_POINTS * SIGHT_POINTS);
        let Some(rules) = battle.rules().sight.as_ref().filter(|_| looks) else { return self.0.resize(end, 1.0) };
        let banner = |at: Vec2| battle.field.floor(at) + Vec3::Y * rules.height;
        let friends: Vec<_> = view.living_flags().filter(|flag| !battle.is_foe(flag.army)).collect();
        let watchers = friends.iter().step_by(friends.len().div_ceil(WATCHERS.0).max(1));
        let range = |flag: &FlagView| flag.stats(battle).stat(Stat::Sight) as f32 + flag.footprint.radius();
        let mut watchers: Vec<_> = watchers.map(|flag| (flag.at(), range(flag))).collect();
        for point in self.0.len()..end {
            let share =
                Vec2::new((point % SIGHT_POINTS) as f32, (point / SIGHT_POINTS) as f32) / (SIGHT_POINTS - 1) as f32;
            let at = (share - 0.5) * battle.battlefield().size;
            watchers.sort_by(|a, b| a.0.distance_squared(at).total_cmp(&b.0.distance_squared(at)));
            let mut in_range = watchers.iter().filter(|(from, range)| from.distance(at) <= *range).take(WATCHERS.1);
            self.0.push(
                in_range.any(|(from, _)| !battle.field.blocks(banner(*from), banner(at), view.gates.shut)).into(),
            );
        }
    }

    /// `share` goes from 0 to 1 across the field.
    fn at(&self, share: Vec2) -> f32 {
        let place = (share * (SIGHT_POINTS - 1) as f32).clamp(Vec2::ZERO, Vec2::splat(SIGHT_POINTS as f32 - 1.001));
        let first = place.y as usize * SIGHT_POINTS + place.x as usize;
        let along = |first: usize| self.0[first].lerp(self.0[first + 1], place.x.fract());
        along(first).lerp(along(first + SIGHT_POINTS), place.y.fract())
    }
}
