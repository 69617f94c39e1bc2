//! A distance transform, in king's moves.

use bevy::math::IRect;

/// Lowers each value in the window to one more than its lowest neighbour's. The window includes its `max`.
pub(super) fn distance_transform(values: &mut [u8], width: i32, window: IRect) {
    let length = window.width() as usize + 1;
    // The row before, with a margin at each end.
    let mut before = vec![u8::MAX; length + 2];
    let rows = window.min.y..=window.max.y;
    for (z, is_forward) in rows.clone().map(|z| (z, true)).chain(rows.rev().map(|z| (z, false))) {
        let row = &mut values[(z * width + window.min.x) as usize..][..length];
        for (value, near) in row.iter_mut().zip(before.windows(3)) {
            *value = (*value).min(near[0].min(near[1]).min(near[2]).saturating_add(1));
        }
        let lower = |last: u8, value: &mut u8| {
            *value = (*value).min(last.saturating_add(1));
            *value
        };
        if is_forward {
            row.iter_mut().fold(u8::MAX, lower);
        } else {
            row.iter_mut().rev().fold(u8::MAX, lower);
        }
        before[1..=length].copy_from_slice(row);
    }
}

#[cfg(test)]
mod tests {
    use bevy::math::IVec2;
    use rand::RngExt;

    use super::*;
    use crate::field::test_grids::*;

    #[test]
    fn each_cell_gets_its_distance_to_the_nearest_zero() {
        for seed in 0..40 {
            let mut rng = seeded(seed);
            let size = IVec2::new(rng.random_range(1..30), rng.random_range(1..30));
            let zeros: Vec<_> = (0..rng.random_range(1..6)).map(|_| random_cell(&mut rng, size)).collect();
            let mut values: Vec<_> =
                cells_of(size).map(|cell| if zeros.contains(&cell) { 0 } else { u8::MAX }).collect();
            distance_transform(&mut values, size.x, IRect::from_corners(IVec2::ZERO, size - 1));
            for (cell, value) in cells_of(size).zip(values) {
                let nearest = zeros.iter().map(|zero| kings_moves(*zero, cell)).min();
                assert_eq!(Some(value.into()), nearest, "seed {seed}, cell {cell}");
            }
        }
    }

    #[test]
    fn only_the_window_is_read_or_changed() {
        let mut values = [0, 9, 9, 9, 0, 9, 9];
        distance_transform(&mut values, 7, IRect::new(1, 0, 5, 0));
        assert_eq!(values, [0, 3, 2, 1, 0, 1, 9]);
    }

    #[test]
    fn a_distance_too_great_for_a_byte_stays_at_its_highest() {
        let mut values = [u8::MAX; 300];
        values[0] = 0;
        distance_transform(&mut values, 300, IRect::new(0, 0, 299, 0));
        assert_eq!([values[254], values[255], values[299]], [254, 255, 255]);
    }
}
