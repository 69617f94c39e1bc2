//! What is marked on the ground: the selection, its routes, places and ranges, zones, and points to hold.

use bevy::prelude::*;

use super::{BattleScene, decals::DecalPainter, frame::Frame};
use crate::{
    battle::{Activity, Battle, BattleView, DivisionOrder, FlagView, Footprint, Order},
    client::state::{Aiming, DivisionSummaries, FieldHover, OrderPreview, Selection},
    crowd::{Body, Squads},
    defs::{Goal, March, Stat},
};

const SELECTED: LinearRgba = LinearRgba::rgb(1.0, 0.82, 0.2);
const HOVERED: LinearRgba = LinearRgba::rgb(0.9, 0.9, 0.9);
/// With more Flags than this, each is marked by its outline and not by its soldiers, and shows no route or range.
/// A division's Flags stand so close that it takes only a few.
const MOST_MARKED_IN_FULL: usize = 24;
const HOSTILE: LinearRgba = LinearRgba::rgb(1.0, 0.2, 0.06);

pub(super) fn draw_marks(
    battle: Res<Battle>,
    view: Res<BattleView>,
    scene: Res<BattleScene>,
    (selection, hover, preview, aiming): (Res<Selection>, Res<FieldHover>, Res<OrderPreview>, Res<Aiming>),
    divisions: Res<DivisionSummaries>,
    squads: Res<Squads>,
    bodies: Query<&Body>,
    mut frame: ResMut<Frame>,
) {
    let share = frame.between_ticks;
    let mut decals = DecalPainter { battle: &battle, scene: &scene, frame: &mut frame };
    for progress in &view.goals {
        if let Goal::Slay { flag } | Goal::Escort { flag, .. } = progress.goal
            && let Some(flag) = view
                .get(flag)
                .filter(|flag| flag.is_alive() && view.shows(&battle, flag) && view.knows_of(&battle, progress.army))
        {
            decals.circle(
                flag.at(),
                flag.footprint.radius() + 3.0,
                if battle.is_foe(flag.army) { HOSTILE } else { SELECTED },
            );
        }
        if let Goal::Hold { at, radius, .. } | Goal::Escort { to: at, radius, .. } = progress.goal {
            let holder = view
                .goals
                .iter()
                .find(|other| other.held && matches!(other.goal, Goal::Hold { at: there, .. } if there == at));
            decals.circle(at, radius, holder.map_or(HOVERED, |holder| battle.colour_of(holder.army).to_linear()));
        }
    }
    for Rect { min, max } in battle.armies().filter_map(|army| view.deployment(&battle, army)) {
        decals.fence([min, min.with_x(max.x), max, max.with_x(min.x)], HOVERED);
    }
    let commanding = selection.0.iter().any(|id| battle.is_players_flag(view.flag(*id)));
    let hovered = hover.flag.filter(|id| !selection.0.contains(id)).map(|id| {
        let is_target = commanding && battle.is_foe(view.flag(id).army);
        (id, if is_target { HOSTILE } else { HOVERED })
    });
    for (id, colour) in selection.0.iter().map(|id| (*id, SELECTED)).chain(hovered) {
        let flag = view.flag(id);
        let is_one_of_many = selection.0.len() > if flag.division.is_some() { 3 } else { MOST_MARKED_IN_FULL };
        if is_one_of_many && colour == SELECTED {
            decals.outline(flag.footprint.corners(), 0.7, colour);
            continue;
        }
        for body in bodies.iter_many(squads.members(id)) {
            decals.ring(body.before.lerp(body.at, share), ring_of(&battle, flag), colour);
        }
        let previewed = preview.places.iter().find(|(other, _)| *other == id);
        match *aiming {
            Aiming::Ability(ability) if battle.catalog.units[flag.unit].abilities.contains(&ability) => {
                decals.arc(flag.footprint, battle.catalog.abilities[ability].range.min(4000.0), SELECTED)
            }
            _ => decals.range(
                flag,
                previewed.map_or(flag.footprint, |(_, place)| *place),
                if colour == HOSTILE { HOSTILE } else { HOVERED },
            ),
        }
        if battle.is_players_flag(flag) && flag.is_alive() {
            decals.orders(&view, flag);
        }
    }
    for &(id, place) in &preview.places {
        if preview.places.len() > MOST_MARKED_IN_FULL {
            decals.outline(place.corners(), 1.0, HOVERED);
        } else {
            place.places().for_each(|at| decals.ring(at, ring_of(&battle, view.flag(id)), HOVERED));
        }
        decals.front(place, HOVERED);
    }
    for id in battle.divisions() {
        let summary = divisions.of(id);
        if commanding && summary.middle_flag.is_some_and(|flag| selection.0.contains(&flag)) {
            decals.division_order(summary.centre, view.divisions[id.index()].order);
        }
    }
    if let Some((_, instead)) = preview.warning {
        decals.ring(instead, 1.5 * decals.size_at(instead), HOVERED);
    }
}

/// The greatest and the least range of the longest weapon that it would have there.
pub(super) fn reach_of(battle: &Battle, flag: &FlagView, from: Footprint) -> Option<(f32, f32)> {
    let ranged = flag.cooldowns.armed(battle).map(|(_, attack)| attack).filter(|attack| !attack.is_melee());
    let range =
        |attack| flag.moved(battle, from.centre, from.facing).stats(battle).making(attack).stat(Stat::Range) as f32;
    ranged.map(|attack| (range(attack), attack.min_range)).max_by(|a, b| a.0.total_cmp(&b.0))
}

fn ring_of(battle: &Battle, flag: &FlagView) -> f32 {
    battle.catalog.units[flag.unit].spacing * 0.46
}

impl DecalPainter<'_> {
    /// Shows which way a footprint faces.
    fn front(&mut self, place: Footprint, colour: LinearRgba) {
        let size = 1.8 * self.size_at(place.centre);
        self.chevron(place.centre + place.facing * (place.half_size().x + size), place.facing, size, colour);
    }

    fn division_order(&mut self, centre: Vec2, order: Option<DivisionOrder>) {
        match order {
            Some(DivisionOrder::Hold { at, facing, width }) => {
                let side = Footprint::direction_of(facing).perp() * width / 2.0;
                self.line(at - side, at + side, 2.0, SELECTED);
                self.trail(&[centre, at], SELECTED);
            }
            Some(DivisionOrder::Attack { at } | DivisionOrder::Flank { at }) => {
                self.trail(&[centre, at], HOSTILE);
                self.circle(at, 12.0, HOSTILE);
            }
            Some(DivisionOrder::Withdraw { to }) => self.trail(&[centre, to], SELECTED),
            _ => {}
        }
    }

    fn orders(&mut self, view: &BattleView, flag: &FlagView) {
        let nav_grid = view.gates.nav_grid_of(flag);
        let mut stands = flag.footprint.drilled(flag.wanted_shape);
        let mut points: Vec<_> = [flag.at()].into_iter().chain(flag.ahead.iter().copied()).collect();
        for (index, order) in flag.orders.iter().enumerate() {
            let (goal, colour) = match *order {
                Order::Move(March { to, .. }) | Order::Withdraw { to } => {
                    (nav_grid.nearest_reachable(flag.at(), to), SELECTED)
                }
                Order::AttackMove(march) => (nav_grid.nearest_reachable(flag.at(), march.to), HOSTILE),
                Order::Attack { target } | Order::Cast { target, .. } | Order::Merge { into: target } => {
                    let target = view.flag(target);
                    (target.known_place(flag.side), if target.side == flag.side { SELECTED } else { HOSTILE })
                }
                Order::Breach { gate } => (view.gates.all[gate.index()].footprint.centre, HOSTILE),
                Order::CastAt { at, .. } | Order::Batter { at } | Order::Climb { at } => (at, HOSTILE),
                _ => continue,
            };
            // Until a tick has planned the route, as while paused, a straight line stands for it.
            let is_planned = points.len() > 1;
            if !is_planned {
                points.push(goal);
            }
            if index > 0 || !matches!((order, flag.activity), (Order::Attack { .. }, Activity::Fighting { .. })) {
                self.trail(&points, colour);
            }
            if let Some(march) = order.march() {
                let facing = (goal - points[points.len() - 2]).normalize_or(stands.facing);
                stands = Footprint { facing, ..stands }
                    .after(March { to: goal, ..march }, flag.wanted_shape)
                    .fitted_to(nav_grid);
                stands = flag.claim.filter(|claim| is_planned && claim.centre != flag.at()).unwrap_or(stands);
            }
            match order.march() {
                Some(_) if flag.orders.get(index + 1).is_none_or(|next| next.march().is_none()) => {
                    self.outline(stands.corners(), 1.0, colour);
                    self.front(stands, colour);
                }
                Some(_) => self.ring(goal, 1.5 * self.size_at(goal), colour),
                None if matches!(order, Order::Withdraw { .. }) => self.ring(goal, 1.5 * self.size_at(goal), colour),
                None => {}
            }
            points = vec![goal];
        }
    }

    fn range(&mut self, flag: &FlagView, from: Footprint, colour: LinearRgba) {
        if let Some((most, least)) = reach_of(self.battle, flag, from) {
            [most, least]
                .into_iter()
                .filter(|range| (0.1..4000.0).contains(range))
                .for_each(|range| self.arc(from, range, colour));
        }
    }
}
