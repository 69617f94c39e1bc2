//! Shortens a path, bends it round dear ground, and eases it away from blocked ground.

use bevy::math::Vec2;

use super::{Grid, Traveller};

/// The same path with points at most about `step` apart.
fn subdivide(grid: &Grid, path: &[Vec2], step: f32) -> Vec<Vec2> {
    let mut points = vec![path[0]];
    for pair in path.windows(2) {
        let pieces = (pair[0].distance(pair[1]) / step).ceil();
        let between = (1..pieces as u32).map(|piece| pair[0].lerp(pair[1], piece as f32 / pieces));
        // Rounding may put a point of a stretch that grazes blocked ground on the wrong side.
        points.extend(
            between.filter(|point| grid.open_radius(*point) > 0.0 || is_clear_via(grid, pair[0], *point, pair[1])),
        );
        points.push(pair[1]);
    }
    points
}

fn is_clear_via(grid: &Grid, before: Vec2, point: Vec2, after: Vec2) -> bool {
    grid.is_clear(before, point) && grid.is_clear(point, after)
}

pub(super) fn smooth(grid: &Grid, path: &[Vec2], traveller: &Traveller) -> Vec<Vec2> {
    // Each direction can cut the corners that the other had to keep.
    let tighten = |path: Vec<Vec2>| {
        (0..2).fold(path, |path, _| shorten(grid, &subdivide(grid, &path, 8.0), traveller).into_iter().rev().collect())
    };
    let tight = tighten(path.to_vec());
    let mut bent = vec![path[0]];
    tight.windows(2).for_each(|pair| bend(grid, pair[0], pair[1], traveller, 3, &mut bent));
    if bent.len() > tight.len() { tighten(bent) } else { tight }
}

/// Adds the points after `from`, swinging wide of dear ground where that pays. The navmesh weighs
/// its polygons only at the middles of their edges, and so cuts across the corners of a marsh.
fn bend(grid: &Grid, from: Vec2, to: Vec2, traveller: &Traveller, depth: u32, path: &mut Vec<Vec2>) {
    const SAMPLES: usize = 32;
    let point = |index: usize| from.lerp(to, (index as f32 + 0.5) / SAMPLES as f32);
    let costs: [f32; SAMPLES] = std::array::from_fn(|index| traveller.cost_of(grid, grid.cell_of(point(index))));
    let highest_cost = costs.into_iter().fold(0.0, f32::max);
    let first = costs.iter().position(|cost| *cost == highest_cost).unwrap_or(0);
    let run = costs[first..].iter().take_while(|cost| **cost == highest_cost).count();
    if depth > 0 && run < SAMPLES {
        let middle = point(first + run / 2);
        let side = (to - from).normalize_or_zero().perp();
        let offsets = [2.0, 4.0, 8.0, 16.0, 24.0, 36.0, 54.0, 80.0].into_iter().flat_map(|metres| [metres, -metres]);
        let can_walk = |knee: &Vec2| traveller.can_walk(grid, from, *knee) && traveller.can_walk(grid, *knee, to);
        let knees = offsets.map(|metres| middle + side * metres).filter(can_walk);
        let best = knees
            .map(|knee| (traveller.cost(grid, from, knee) + traveller.cost(grid, knee, to), knee))
            .min_by(|a, b| a.0.total_cmp(&b.0));
        if let Some((_, knee)) = best.filter(|(cost, _)| *cost < traveller.cost(grid, from, to) - 1.0) {
            bend(grid, from, knee, traveller, depth - 1, path);
            return bend(grid, knee, to, traveller, depth - 1, path);
        }
    }
    path.push(to);
}

/// Skips points wherever the straight line is clear and no dearer.
fn shorten(grid: &Grid, path: &[Vec2], traveller: &Traveller) -> Vec<Vec2> {
    // A line that fails may work again a few points on.
    const LOOKAHEAD: usize = 6;
    let mut spent = vec![0.0];
    for pair in path.windows(2) {
        spent.push(spent[spent.len() - 1] + f64::from(traveller.cost(grid, pair[0], pair[1])));
    }
    let mut short = vec![path[0]];
    let mut anchor = 0;
    while anchor + 1 < path.len() {
        let is_shortcut = |next: usize| {
            let from = path[anchor];
            let to = path[next];
            traveller.can_walk(grid, from, to)
                && f64::from(traveller.cost(grid, from, to)) <= (spent[next] - spent[anchor]) * 1.002
        };
        // The stride doubles while it works and halves when it fails, so a long line takes few tries.
        let mut farthest = anchor + 1;
        let mut stride = 1;
        loop {
            if stride > 1 {
                if farthest + stride < path.len() && is_shortcut(farthest + stride) {
                    farthest += stride;
                    stride *= 2;
                } else {
                    stride /= 2;
                }
            } else if let Some(next) = (farthest + 1..path.len()).take(LOOKAHEAD + 1).find(|next| is_shortcut(*next)) {
                farthest = next;
                stride = 2;
            } else {
                break;
            }
        }
        short.push(path[farthest]);
        anchor = farthest;
    }
    short
}

/// Eases the path away from blocked ground and into the middle of gaps, like an elastic band.
pub(super) fn add_clearance(grid: &Grid, path: &[Vec2], clearance: f32) -> Vec<Vec2> {
    const STEP: f32 = 3.0;
    const ROUNDS: usize = 12;
    const SETTLED: f32 = 0.04;
    let mut band = subdivide(grid, path, STEP);
    let start = path[0];
    let end = path[path.len() - 1];
    // A point is looked at again only if it or a neighbour has moved.
    let mut last_moved = vec![0; band.len()];
    for round in 0..ROUNDS {
        for index in 1..band.len().saturating_sub(1) {
            if last_moved[index - 1..=index + 1].iter().all(|moved| *moved < round) {
                continue;
            }
            let before = band[index - 1];
            let point = band[index];
            let after = band[index + 1];
            // The ends are fixed, so the room tapers toward them.
            let clearance = clearance.min(point.distance(start).min(point.distance(end)) / 2.0);
            if grid.open_radius(point) > clearance + STEP {
                continue;
            }
            let eased =
                Some(point.lerp(before.midpoint(after), 0.5)).filter(|eased| grid.can_stand(*eased)).unwrap_or(point);
            let Some(side) = (after - before).perp().try_normalize() else { continue };
            let left = grid.reach(eased, -side, 2.0 * clearance);
            let right = grid.reach(eased, side, 2.0 * clearance);
            let wanted = clearance.min((left + right) / 2.0);
            let shift = (wanted - left).max(0.0) - (wanted - right).max(0.0);
            let moved = eased + side * shift.clamp(-1.0, 1.0);
            if is_clear_via(grid, before, moved, after) {
                band[index] = moved;
                last_moved[index] = if moved.distance(point) > SETTLED { round + 1 } else { last_moved[index] };
            }
        }
    }
    without_straight_runs(grid, &band)
}

/// Drops the points that lie on a line.
fn without_straight_runs(grid: &Grid, path: &[Vec2]) -> Vec<Vec2> {
    let mut kept = vec![path[0]];
    let mut last = 0;
    for index in 1..path.len() {
        let is_corner =
            |next: &Vec2| (*next - path[last]).normalize_or_zero().perp_dot(path[index] - path[last]).abs() > 0.02;
        if path.get(index + 1).is_none_or(is_corner) {
            let first = if grid.is_clear(path[last], path[index]) { index } else { last + 1 };
            kept.extend(&path[first..=index]);
            last = index;
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use bevy::math::IVec2;

    use super::*;
    use crate::field::{grid_search::search, test_grids::*};

    #[test]
    fn a_smoothed_path_keeps_its_ends_stays_clear_and_is_no_longer() {
        let traveller = Traveller::new(&[1.0], 1.0);
        let mut shortened = 0;
        for seed in 0..60 {
            let mut rng = seeded(seed);
            let grid = random_grid(&mut rng, 50);
            let [from, to] = [(); 2].map(|()| random_open_point(&mut rng, &grid));
            let Some(rough) = search(&grid, &traveller, grid.bounds(), from, to) else { continue };
            let smoothed = smooth(&grid, &rough, &traveller);
            assert!(length_of(&smoothed) <= length_of(&rough) * 1.01, "seed {seed}");
            shortened += usize::from(length_of(&smoothed) < length_of(&rough) * 0.98);
            let eased = add_clearance(&grid, &smoothed, 3.0);
            for path in [smoothed, eased] {
                assert_eq!((path.first(), path.last()), (rough.first(), rough.last()), "seed {seed}");
                assert_walkable(&grid, &path);
            }
        }
        assert!(shortened > 15, "only {shortened} paths were shortened");
    }

    #[test]
    fn a_path_that_grazes_a_rock_is_eased_away_from_it() {
        let grid = grid_where(IVec2::splat(80), |point| point.length() > 5.0);
        let eased = add_clearance(&grid, &[Vec2::new(-30.0, 5.2), Vec2::new(30.0, 5.2)], 3.0);
        let nearest = subdivide(&grid, &eased, 0.5).into_iter().map(Vec2::length).fold(f32::MAX, f32::min);
        assert!(nearest > 7.0, "{nearest}");
    }
}
