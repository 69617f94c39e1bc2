//! One-metre cells of terrain. This, not the navmesh, is the truth about where one can stand.

use bevy::math::{IVec2, Vec2};

pub(crate) struct Grid {
    /// Cells along x and z.
    pub size: IVec2,
    /// The corner of cell (0, 0).
    pub origin: Vec2,
    /// Indices into the field's palette.
    paint: Vec<u8>,
    /// King's moves to the nearest blocked cell or off the field; 0 when blocked itself.
    clearance: Vec<u8>,
}

impl Grid {
    pub(super) fn new(size: IVec2, paint: Vec<u8>, open: impl Iterator<Item = bool>) -> Self {
        let clearance = open.map(|open| if open { u8::MAX } else { 0 }).collect();
        let mut grid = Self { size, origin: size.as_vec2() / -2.0, paint, clearance };
        let behind = [IVec2::new(-1, 0), IVec2::new(-1, -1), IVec2::new(0, -1), IVec2::new(1, -1)];
        for cell in grid.cells() {
            grid.lower_clearance(cell, behind);
        }
        for cell in grid.cells().rev() {
            grid.lower_clearance(cell, behind.map(|step| -step));
        }
        grid
    }

    /// A copy with more cells blocked.
    pub(super) fn without(&self, blocked: impl Iterator<Item = IVec2>) -> Self {
        let mut open: Vec<bool> = self.clearance.iter().map(|clearance| *clearance > 0).collect();
        blocked.for_each(|cell| open[(cell.y * self.size.x + cell.x) as usize] = false);
        Self::new(self.size, self.paint.clone(), open.into_iter())
    }

    fn lower_clearance(&mut self, cell: IVec2, steps: [IVec2; 4]) {
        let nearest = steps.into_iter().fold(u8::MAX, |least, step| least.min(self.clearance(cell + step)));
        let own = &mut self.clearance[(cell.y * self.size.x + cell.x) as usize];
        *own = (*own).min(nearest.saturating_add(1));
    }

    pub fn cells(&self) -> impl DoubleEndedIterator<Item = IVec2> + use<> {
        let size = self.size;
        (0..size.y).flat_map(move |z| (0..size.x).map(move |x| IVec2::new(x, z)))
    }

    #[inline]
    pub fn cell_of(&self, point: Vec2) -> IVec2 {
        // Truncating is much faster than `floor`; the shift keeps what is just off the field off it.
        (point - self.origin + 1.0).as_ivec2().saturating_sub(IVec2::ONE)
    }

    pub fn centre_of(&self, cell: IVec2) -> Vec2 {
        self.origin + cell.as_vec2() + 0.5
    }

    /// The palette index of a cell, or of the nearest one on the field.
    pub fn paint_at(&self, cell: IVec2) -> usize {
        let cell = cell.clamp(IVec2::ZERO, self.size - 1);
        self.paint[(cell.y * self.size.x + cell.x) as usize].into()
    }

    #[inline]
    fn clearance(&self, cell: IVec2) -> u8 {
        let inside = (cell.x as u32) < self.size.x as u32 && (cell.y as u32) < self.size.y as u32;
        if inside { self.clearance[(cell.y * self.size.x + cell.x) as usize] } else { 0 }
    }

    #[inline]
    pub fn is_open(&self, cell: IVec2) -> bool {
        self.clearance(cell) > 0
    }

    #[inline]
    pub fn can_stand(&self, point: Vec2) -> bool {
        self.is_open(self.cell_of(point))
    }

    /// Everything within this many metres of `point` is open.
    pub fn open_radius(&self, point: Vec2) -> f32 {
        f32::from(self.clearance(self.cell_of(point)).saturating_sub(1))
    }

    /// How far one can walk from `start` along the unit vector `direction`, up to `limit`.
    pub fn reach(&self, start: Vec2, direction: Vec2, limit: f32) -> f32 {
        // Above the rounding of an `f32` at the edge of the largest field.
        const NUDGE: f32 = 0.002;
        let step = IVec2::new(direction.x.signum() as i32, direction.y.signum() as i32);
        let mut walked = 0.0_f32;
        loop {
            let point = start + direction * walked;
            let cell = self.cell_of(point);
            match self.clearance(cell) {
                0 => return (walked - 2.0 * NUDGE).max(0.0),
                _ if walked >= limit => return limit,
                1 => {
                    let exit = self.centre_of(cell) + step.as_vec2() / 2.0;
                    let to_edge = (exit - point).abs().max(Vec2::splat(1e-6)) / direction.abs();
                    let nearer = to_edge.min_element();
                    let by_corner = (to_edge.x - to_edge.y).abs() < 4.0 * NUDGE;
                    let squeezed = || !(self.is_open(cell + step.with_y(0)) && self.is_open(cell + step.with_x(0)));
                    if by_corner && walked + nearer < limit && squeezed() {
                        return (walked + nearer - NUDGE).max(0.0);
                    }
                    walked += nearer + NUDGE;
                }
                clearance => walked += f32::from(clearance - 1),
            }
            walked = walked.min(limit);
        }
    }

    pub fn is_clear(&self, from: Vec2, to: Vec2) -> bool {
        let (direction, length) = (to - from).normalize_and_length();
        self.can_stand(to) && self.reach(from, direction, length) >= length
    }
}
