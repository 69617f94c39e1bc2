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
