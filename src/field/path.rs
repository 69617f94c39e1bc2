//! Paths: the navmesh proposes, and the grid checks, mends, shortens and rounds.

use bevy::math::Vec2;

use super::{Field, Grid, Ways, grid_search};

/// Ground on which a Flag cannot move at all counts as this many times the cheapest.
const DEAREST: f32 = 1000.0;

/// What a Flag needs of a path.
pub(crate) struct Traveller {
    /// Of a metre on each of the field's terrains. The cheapest is 1, as the navmesh requires.
    costs: Vec<f32>,
    /// Metres it would like between the path and blocked ground.
    room: f32,
}

impl Traveller {
    /// `speeds` follows the field's palette, with 0 for ground it cannot cross.
    pub fn new(speeds: &[f32], room: f32) -> Self {
        let fastest = speeds.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
        Self { costs: speeds.iter().map(|speed| (fastest / speed).clamp(1.0, DEAREST)).collect(), room }
    }

    fn cost(&self, grid: &Grid, from: Vec2, to: Vec2) -> f32 {
        let length = from.distance(to);
        let samples = length.ceil().max(1.0);
        let sample =
            |index: u32| self.costs[grid.paint_at(grid.cell_of(from.lerp(to, (index as f32 + 0.5) / samples)))];
        (0..samples as u32).map(sample).sum::<f32>() * length / samples
    }
}

impl Field {
    /// The points after `from` on a cheap way to `goal`, or to the nearest place that can be
    /// reached. No stretch of it crosses blocked ground.
    pub fn path(&self, ways: &Ways, from: Vec2, goal: Vec2, traveller: &Traveller) -> Vec<Vec2> {
        let grid = &ways.grid;
        let to = ways.nearest_reachable(from, goal);
        let Some(navmesh) = &self.navmesh else { return vec![to] };
        let straight = grid.is_clear(from, to).then(|| vec![from, to]);
        let cost = |path: &[Vec2]| path.windows(2).map(|pair| traveller.cost(grid, pair[0], pair[1])).sum::<f32>();
        let path = match straight {
            Some(straight) if cost(&straight) <= from.distance(to) * 1.001 => straight,
            _ => {
                let gates = (0..self.gateways.len()).map(|gate| if ways.shut.contains(gate) { DEAREST } else { 1.0 });
                let costs: Vec<f32> = traveller.costs.iter().copied().chain(gates).collect();
                let corners = navmesh.corners(from, to, &costs).into_iter().chain([to]);
                let proposed = polish(grid, &ways.mend(from, corners, traveller), traveller);
                let direct = straight.map(|straight| polish(grid, &straight, traveller));
                direct.filter(|direct| cost(direct) * 0.995 <= cost(&proposed)).unwrap_or(proposed)
            }
        };
        let mut path = give_room(grid, &path, traveller.room);
        path.remove(0);
        path
    }
}

impl Ways {
    fn mend(&self, from: Vec2, corners: impl Iterator<Item = Vec2>, traveller: &Traveller) -> Vec<Vec2> {
        let region = self.regions.of(self.grid.cell_of(from));
        let mut path = vec![from];
        let mut last = from;
        for corner in corners.filter(|corner| self.regions.of(self.grid.cell_of(*corner)) == region) {
            if !self.grid.is_clear(last, corner) {
                let Some(detour) = grid_search::search(&self.grid, &traveller.costs, last, corner) else { continue };
                path.extend(detour);
            }
            path.push(corner);
            last = corner;
        }
        path
    }
}

/// The same path with points at most about `step` apart.
fn subdivide(grid: &Grid, path: &[Vec2], step: f32) -> Vec<Vec2> {
    let mut points = vec![path[0]];
    for pair in path.windows(2) {
        let pieces = (pair[0].distance(pair[1]) / step).ceil();
        let between = (1..pieces as u32).map(|piece| pair[0].lerp(pair[1], piece as f32 / pieces));
        // Rounding may put a point of a stretch that grazes blocked ground on the wrong side.
        points
            .extend(between.filter(|point| grid.open_radius(*point) > 0.0 || is_sound(grid, pair[0], *point, pair[1])));
        points.push(pair[1]);
    }
    points
}

fn is_sound(grid: &Grid, before: Vec2, point: Vec2, after: Vec2) -> bool {
    grid.is_clear(before, point) && grid.is_clear(point, after)
}

fn polish(grid: &Grid, path: &[Vec2], traveller: &Traveller) -> Vec<Vec2> {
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
    let costs: [f32; SAMPLES] = std::array::from_fn(|index| traveller.costs[grid.paint_at(grid.cell_of(point(index)))]);
    let dearest = costs.into_iter().fold(0.0, f32::max);
    let first = costs.iter().position(|cost| *cost == dearest).unwrap_or(0);
    let run = costs[first..].iter().take_while(|cost| **cost == dearest).count();
    if depth > 0 && run < SAMPLES {
        let (middle, side) = (point(first + run / 2), (to - from).normalize_or_zero().perp());
        let offsets = [2.0, 4.0, 8.0, 16.0, 24.0, 36.0, 54.0, 80.0].into_iter().flat_map(|metres| [metres, -metres]);
        let knees = offsets.map(|metres| middle + side * metres).filter(|knee| is_sound(grid, from, *knee, to));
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
    const PATIENCE: usize = 6;
    let mut short = vec![path[0]];
    let mut anchor = 0;
    while anchor + 1 < path.len() {
        let mut farthest = anchor + 1;
        let mut along = 0.0;
        for next in anchor + 1..path.len() {
            along += traveller.cost(grid, path[next - 1], path[next]);
            if grid.is_clear(path[anchor], path[next])
                && traveller.cost(grid, path[anchor], path[next]) <= along * 1.002
            {
                farthest = next;
            } else if next > farthest + PATIENCE {
                break;
            }
        }
        short.push(path[farthest]);
        anchor = farthest;
    }
    short
}

/// Eases the path away from blocked ground and into the middle of gaps, like an elastic band.
fn give_room(grid: &Grid, path: &[Vec2], room: f32) -> Vec<Vec2> {
    const STEP: f32 = 3.0;
    const ROUNDS: usize = 12;
    let mut band = subdivide(grid, path, STEP);
    let (start, end) = (path[0], path[path.len() - 1]);
    for _ in 0..ROUNDS {
        for index in 1..band.len().saturating_sub(1) {
            let (before, point, after) = (band[index - 1], band[index], band[index + 1]);
            // The ends are fixed, so the room tapers toward them.
            let room = room.min(point.distance(start).min(point.distance(end)) / 2.0);
            if grid.open_radius(point) > room + STEP {
                continue;
            }
            let eased =
                Some(point.lerp(before.midpoint(after), 0.5)).filter(|eased| grid.can_stand(*eased)).unwrap_or(point);
            let Some(side) = (after - before).perp().try_normalize() else { continue };
            let (left, right) = (grid.reach(eased, -side, 2.0 * room), grid.reach(eased, side, 2.0 * room));
            let wanted = room.min((left + right) / 2.0);
            let shift = (wanted - left).max(0.0) - (wanted - right).max(0.0);
            let moved = eased + side * shift.clamp(-1.0, 1.0);
            if is_sound(grid, before, moved, after) {
                band[index] = moved;
            }
        }
    }
    let mut kept = vec![start];
    for trio in band.windows(3) {
        let last = kept[kept.len() - 1];
        let off_line = (trio[2] - last).normalize_or_zero().perp_dot(trio[1] - last).abs();
        if off_line > 0.02 || !grid.is_clear(last, trio[2]) {
            kept.push(trio[1]);
        }
    }
    kept.push(end);
    kept
}
