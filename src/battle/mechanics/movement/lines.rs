//! Places for several Flags at once: abreast along a line, or as they now stand to each other.

use bevy::prelude::*;

use crate::{
    battle::{Battle, FlagId, FlagView, Footprint},
    defs::{Layout, March},
};

/// Metres between neighbours in a line.
const INTERVAL: f32 = 2.0;
/// No line is so short that it makes a Flag narrower than this.
const FEWEST_FILES: u32 = 3;
/// Routes are untangled only among this many, since every pair is tried.
const MOST_UNTANGLED: usize = 64;

/// Draws the Flags up with their front ranks along a line, which they share by their usual widths.
/// They keep their order from left to right, unless that would make their routes cross.
pub fn form_line(flags: &[&FlagView], left: Vec2, right: Vec2) -> Vec<(FlagId, March)> {
    let front = front_of(flags);
    let along = (right - left).normalize_or(front.perp());
    // Half way between the old line and the new, so that a wheel of any angle keeps the order.
    let across = along + front.perp() * if front.perp().dot(along) < -0.1 { -1.0 } else { 1.0 };
    let mut flags = flags.to_vec();
    flags.sort_by(|a, b| a.at().dot(across).total_cmp(&b.at().dot(across)).then(a.id.cmp(&b.id)));
    let mut places = lay_out(&flags, left, along, left.distance(right));
    for _ in 0..if flags.len() <= MOST_UNTANGLED { 4 * flags.len() } else { 0 } {
        let mut pairs = (0..flags.len()).flat_map(|first| (0..first).map(move |second| (first, second)));
        let route = |index: usize| (flags[index].at(), places[index].centre);
        let Some((first, second)) = pairs.find(|(a, b)| cross(route(*a), route(*b))) else { break };
        flags.swap(first, second);
        places = lay_out(&flags, left, along, left.distance(right));
    }
    let march = |place: Footprint| March { width: Some(place.files()), ..March::to_face(place.centre, place.facing) };
    flags.iter().map(|flag| flag.id).zip(places.into_iter().map(march)).collect()
}

/// As [`form_line`], but those who fight, those who shoot and the rest each keep a rank of their own. The ranks keep
/// their order from the front, and those that stand level are put in that order.
pub(crate) fn form_ranks(battle: &Battle, flags: &[&FlagView], left: Vec2, right: Vec2) -> Vec<(FlagId, March)> {
    const RANK_INTERVAL: f32 = 6.0;
    let front = front_of(flags);
    let mut ranks: [Vec<&FlagView>; 3] = default();
    flags.iter().for_each(|flag| ranks[battle.role_of(flag).rank()].push(flag));
    let ahead = |rank: &[&FlagView]| rank.iter().map(|flag| flag.at().dot(front)).sum::<f32>() / rank.len() as f32;
    if ahead(&ranks[1]) > ahead(&ranks[0]) + RANK_INTERVAL {
        ranks.swap(0, 1);
    }
    let usual_breadth = |rank: &[&FlagView]| -> f32 {
        rank.iter().map(|flag| 2.0 * flag.footprint.drilled(flag.wanted_shape).half_size().y + INTERVAL).sum()
    };
    let (along, length) = (right - left).normalize_and_length();
    let back = if length > 0.0 { along.perp() } else { -front };
    let mut middle = left.midpoint(right);
    let mut marches = Vec::new();
    for rank in ranks.iter().filter(|rank| !rank.is_empty()) {
        // Only the front rank is stretched to the line.
        let half = along * if marches.is_empty() { length } else { usual_breadth(rank).min(length) } / 2.0;
        let line = form_line(rank, middle - half, middle + half);
        let half_depth = line.iter().map(|(_, march)| (march.to - middle).dot(back)).fold(0.0, f32::max);
        middle += back * (2.0 * half_depth + RANK_INTERVAL);
        marches.extend(line);
    }
    marches
}

fn lay_out(flags: &[&FlagView], left: Vec2, along: Vec2, length: f32) -> Vec<Footprint> {
    let breadth = |footprint: Footprint| 2.0 * footprint.half_size().y;
    let drilled = |flag: &FlagView| flag.footprint.drilled(flag.wanted_shape);
    let stretches = |flag: &&&FlagView| flag.wanted_shape.layout == Layout::Block;
    // As the default width goes with the root of the soldiers, this gives all the same depth of ranks to files.
    let weight = |flag: &FlagView| (flag.living() as f32).sqrt() * flag.wanted_shape.spacing;
    let fixed: f32 = flags.iter().filter(|flag| !stretches(flag)).map(|flag| breadth(drilled(flag))).sum();
    let mut spare = length - fixed - INTERVAL * flags.len().saturating_sub(1) as f32;
    let mut weights: f32 = flags.iter().filter(stretches).map(|flag| weight(flag)).sum();
    let facing = -along.perp();
    let mut start = 0.0;
    let place = |flag: &&FlagView| {
        let mut footprint = Footprint { facing, ..drilled(flag) };
        if stretches(&flag) {
            let share = spare * weight(flag) / weights.max(1e-3);
            footprint.width = ((share / footprint.spacing).round() as u32).max(FEWEST_FILES);
            spare -= breadth(footprint);
            weights -= weight(flag);
        }
        let half = footprint.half_size();
        footprint.centre = left + along * (start + half.y) - facing * half.x;
        start += 2.0 * half.y + INTERVAL;
        footprint
    };
    flags.iter().map(place).collect()
}

fn cross((a, b): (Vec2, Vec2), (c, d): (Vec2, Vec2)) -> bool {
    let parts = |from: Vec2, to: Vec2, one: Vec2, other: Vec2| {
        (to - from).perp_dot(one - from) * (to - from).perp_dot(other - from) < 0.0
    };
    parts(a, b, c, d) && parts(c, d, a, b)
}

fn front_of(flags: &[&FlagView]) -> Vec2 {
    flags.iter().map(|flag| flag.footprint.facing).sum::<Vec2>().normalize_or(Vec2::X)
}

/// Moves the Flags as one body. With no `facing`, it turns to face the way it goes.
pub(crate) fn keep_shape(flags: &[&FlagView], goal: Vec2, facing: Option<Vec2>) -> Vec<(FlagId, March)> {
    if let ([flag], None) = (flags, facing) {
        return vec![(flag.id, March::to(goal))];
    }
    let centre = flags.iter().map(|flag| flag.at()).sum::<Vec2>() / flags.len() as f32;
    let front = front_of(flags);
    let reach = flags.iter().map(|flag| flag.at().distance(centre)).fold(0.0, f32::max);
    // A short shift is no reason to wheel the whole line.
    let onward =
        facing.unwrap_or(if goal.distance(centre) > reach { (goal - centre).normalize_or(front) } else { front });
    // Turning back, the wings stay on their own sides and the front line comes through to the front.
    let right = onward.perp() * if front.dot(onward) < -0.1 { -1.0 } else { 1.0 };
    let place = |flag: &&FlagView| {
        let offset = flag.at() - centre;
        let to = goal + onward * offset.dot(front) + right * offset.dot(front.perp());
        (flag.id, March::to_face(to, onward))
    };
    flags.iter().map(place).collect()
}
