//! Triggers, the goals that name a Flag, plans, and scenarios that extend others.

mod extending;
mod history;
mod plans;
mod triggers;

use crate::support::{Fought, number};

/// When the trigger with this id fired, each time.
fn firings(fought: &Fought, id: &str) -> Vec<f64> {
    fought.events_of("trigger").iter().filter(|event| event["id"] == id).map(|event| number(&event["time"])).collect()
}
