//! Finds circles by place, in a grid that is rebuilt by a counting sort.

use bevy::math::{IVec2, Rect, Vec2};

/// Metres along a cell's side. Where circles are few and far apart it is more, so that cells do not outnumber them by
/// more than `CELLS_FOR_EACH`.
const SMALLEST_CELL: f32 = 24.0;
const CELLS_FOR_EACH: f32 = 4.0;

#[derive(Clone, Copy)]
pub(crate) struct GridCircle<T> {
    pub centre: Vec2,
    pub radius: f32,
    pub item: T,
}

pub(crate) struct CircleGrid<T> {
    origin: Vec2,
    cells_in_a_metre: f32,
    size: IVec2,
    largest_radius: f32,
    /// Where each cell's circles begin in `sorted`.
    starts: Vec<u32>,
    sorted: Vec<GridCircle<T>>,
    unsorted: Vec<GridCircle<T>>,
}

impl<T> Default for CircleGrid<T> {
    fn default() -> Self {
        Self {
            origin: Vec2::ZERO,
            cells_in_a_metre: 0.0,
            size: IVec2::ONE,
            largest_radius: 0.0,
            starts: vec![0; 2],
            sorted: Vec::new(),
            unsorted: Vec::new(),
        }
    }
}

impl<T: Copy> CircleGrid<T> {
    /// Those that share a cell keep their order.
    pub fn rebuild(&mut self, circles: impl Iterator<Item = GridCircle<T>>) {
        self.unsorted.clear();
        circles.for_each(|circle| self.unsorted.push(circle));
        let first = self.unsorted.first().map_or(Vec2::ZERO, |circle| circle.centre);
        let mut bounds = Rect { min: first, max: first };
        self.largest_radius = 0.0;
        for circle in &self.unsorted {
            bounds = bounds.union_point(circle.centre);
            self.largest_radius = self.largest_radius.max(circle.radius);
        }
        let most_cells = CELLS_FOR_EACH * self.unsorted.len().max(1) as f32;
        let side = (bounds.size().element_product() / most_cells).sqrt().max(bounds.size().max_element() / most_cells);
        self.cells_in_a_metre = side.max(SMALLEST_CELL).recip();
        self.origin = bounds.min;
        self.size = (bounds.size() * self.cells_in_a_metre).as_ivec2() + 1;

        self.starts.clear();
        // Enough for any shape that they may take, so that no tick has to allocate.
        self.starts.reserve(3 * most_cells as usize + 4);
        self.starts.resize(self.size.element_product() as usize + 1, 0);
        for circle in &self.unsorted {
            let cell = self.index_of(self.cell_of(circle.centre));
            self.starts[cell] += 1;
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        self.sorted.clone_from(&self.unsorted);
        for circle in self.unsorted.iter().rev() {
            let cell = self.index_of(self.cell_of(circle.centre));
            self.starts[cell] -= 1;
            self.sorted[self.starts[cell] as usize] = *circle;
        }
    }

    /// The items whose circles come within `reach` of a point.
    #[inline]
    pub fn around(&self, centre: Vec2, reach: f32) -> impl Iterator<Item = T> + Clone {
        let span = reach + self.largest_radius;
        let first = self.cell_of(centre - span);
        let last = self.cell_of(centre + span);
        let mut next_row = first.y;
        let mut circles = self.sorted[..0].iter();
        std::iter::from_fn(move || {
            loop {
                for circle in circles.by_ref() {
                    let limit = reach + circle.radius;
                    if circle.centre.distance_squared(centre) <= limit * limit {
                        return Some(circle.item);
                    }
                }
                if next_row > last.y {
                    return None;
                }
                let start_of = |x: i32| self.starts[self.index_of(IVec2::new(x, next_row))] as usize;
                circles = self.sorted[start_of(first.x)..start_of(last.x.max(first.x) + 1)].iter();
                next_row += 1;
            }
        })
    }

    #[inline]
    fn cell_of(&self, point: Vec2) -> IVec2 {
        ((point - self.origin) * self.cells_in_a_metre).as_ivec2().max(IVec2::ZERO).min(self.size - 1)
    }

    #[inline]
    fn index_of(&self, cell: IVec2) -> usize {
        (cell.y * self.size.x + cell.x) as usize
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::field::test_grids::{random_point, seeded};

    #[test]
    fn it_finds_just_the_circles_that_are_in_reach() {
        let mut grid = CircleGrid::default();
        let mut found = 0;
        for seed in 0..60 {
            let mut rng = seeded(seed);
            let extent = [Vec2::splat(10.0), Vec2::splat(300.0), Vec2::new(1.0, 4000.0)][seed as usize % 3];
            let circle =
                |item| GridCircle { centre: random_point(&mut rng, extent), radius: rng.random_range(0.0..30.0), item };
            let circles: Vec<_> = (0..seed).map(circle).collect();
            grid.rebuild(circles.iter().copied());
            for reach in [0.0, 20.0, 500.0] {
                let point = random_point(&mut rng, extent * 1.5);
                let near = circles.iter().filter(|circle| circle.centre.distance(point) <= reach + circle.radius);
                let mut items: Vec<_> = grid.around(point, reach).collect();
                items.sort_unstable();
                assert_eq!(items, near.map(|circle| circle.item).collect::<Vec<_>>(), "seed {seed}");
                found += items.len();
            }
        }
        assert!(found > 1000, "only {found} were found");
    }
}
