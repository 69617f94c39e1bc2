//! Numbers in the wrong unit, for the fields whose name means the same in every kind of file.

use std::f64::consts::FRAC_PI_4;

use super::Written;

/// Times that are a few seconds at most in any sensible file.
const BRIEF: [&str; 12] = [
    "casting_time",
    "bracing_time",
    "hiding_time",
    "delay",
    "longest",
    "turns_after",
    "fades",
    "window",
    "surprise",
    "memory",
    "stand_to",
    "takes",
];
/// Times that may be made very long, to mean "for ever" or "once".
const LONG: [&str; 8] = ["cooldown", "duration", "lasts", "every", "wary", "bleeds_out", "flees_for", "collapse"];
/// Amounts that often run to thousands.
const LARGE: [&str; 10] =
    ["health", "soldiers", "cost", "price", "gold", "points", "reward", "most", "time_limit", "size"];

pub(super) fn check(written: Written) {
    let parts = written.parts();
    if parts.is_empty() {
        check_number(written);
    } else if written.name != "points" {
        parts.into_iter().for_each(check);
    }
}

pub(super) fn in_milliseconds(written: Written, is_odd: impl FnOnce(f64) -> bool) {
    let help = format!("times are in seconds: did you mean {}?", written.value().unwrap_or(0.0) / 1000.0);
    written.wrong_unit_if(is_odd, "milliseconds", &help);
}

fn check_number(written: Written) {
    match written.name {
        name if BRIEF.contains(&name) => in_milliseconds(written, |seconds| seconds >= 250.0),
        name if LONG.contains(&name) => {
            in_milliseconds(written, |seconds| (1500.0..=60_000.0).contains(&seconds) && seconds % 500.0 == 0.0);
        }
        name if LARGE.contains(&name) => {
            if let [b'1'..=b'9', b'.', b'0'..=b'9', b'0'..=b'9', b'0'] = written.text().as_bytes() {
                let help = format!("a point starts the decimals: did you mean {}?", written.text().replace('.', ""));
                written.wrong_unit_if(|_| true, "thousands", &help);
            }
        }
        "facing" => written.wrong_unit_if(is_radians, "radians", "angles are in degrees: a right angle is 90"),
        "spin" => written.wrong_unit_if(|turns| turns.abs() >= 30.0, "degrees", "it is in whole turns a second"),
        _ => {}
    }
}

/// Whether it is a multiple of 45° in radians, to two decimals.
fn is_radians(angle: f64) -> bool {
    let eighths = (angle.abs() / FRAC_PI_4).round();
    (1.0..=8.0).contains(&eighths) && (angle.abs() - eighths * FRAC_PI_4).abs() < 0.01
}
