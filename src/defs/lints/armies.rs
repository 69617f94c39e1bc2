//! A scenario's armies: their sides, commanders and goals.

use super::{Written, scenarios::Setup};
use crate::{
    defs::{Army, Catalog, Commander, Goal},
    files::normalise,
};

pub(super) fn check(setup: Setup, list: Written) {
    let armies = &setup.scenario.armies;
    let written = list.items();
    let has_one_side = armies.iter().all(|army| army.side == 0);
    list.warn_if(has_one_side, "there is only one side, so the battle ends at once", "add an army of another `side`");
    for (index, army) in armies.iter().enumerate() {
        check_army(setup, written[index], army);
        check_side(&written, armies, index);
        check_roster(setup.context.catalog, written[index].get("faction"), army);
        let mut enemies = armies[..index].iter().filter(|other| other.side != army.side);
        let shares_ground = enemies.any(|other| {
            other.deployment.zip(army.deployment).is_some_and(|(theirs, own)| !own.intersect(theirs).is_empty())
        });
        let cause = "this `deployment` overlaps an enemy's";
        written[index].get("deployment").warn_if(
            shares_ground,
            cause,
            "`at` is the middle of the rectangle, not a corner",
        );
        let is_alike = |other: &Army| other.side != army.side && other.colour == army.colour;
        let cause = "an enemy army has this colour too";
        written[index].get("colour").warn_if(armies[..index].iter().any(is_alike), cause, "give each its own");
    }
}

fn check_roster(catalog: &Catalog, written: Written, army: &Army) {
    let Some(faction) = army.faction.and_then(|id| catalog.factions.sound(id)) else { return };
    for &(unit, most) in &faction.most {
        let count = army.flags.iter().filter(|flag| flag.unit == unit).count();
        let cause =
            format!("{} may have {most} of `{}`, and this army has {count}", faction.name, catalog.units.text_id(unit));
        written.warn_if(
            count > most as usize,
            &cause,
            "take some out, or give the army a `colour` and a `banner` in place of a faction",
        );
    }
}

fn check_army(setup: Setup, written: Written, army: &Army) {
    written.warn_if(army.flags.is_empty(), "this army has no Flags", "list them in `flags` or `divisions`");
    let is_scripted = army.commander == Commander::Scripted;
    for name in ["difficulty", "deployment", "plan"] {
        written.get(name).no_effect_if(is_scripted, "on a `Scripted` army", "its Flags only follow their `orders`");
    }
    if let Some(area) = army.deployment
        && !is_scripted
    {
        let mut present = army.flags.iter().filter(|flag| !flag.comes_later()).peekable();
        let is_elsewhere = present.peek().is_some() && present.all(|flag| !area.contains(flag.at));
        let cause = "none of this army's Flags starts in its `deployment`";
        written.get("deployment").warn_if(is_elsewhere, cause, "`at` is the middle of the rectangle, not a corner");
    }
    for (written, division) in written.get("divisions").items().into_iter().zip(&army.divisions) {
        written.get("flags").warn_if(
            division.flags.is_empty(),
            "this division has no Flags",
            "give a count of some unit",
        );
        setup.check_in_time(written.get("arrives"), division.arrives, "before this division arrives");
    }
    for (written, goal) in written.get("goals").items().into_iter().zip(&army.goals) {
        let is_stranded = matches!(*goal, Goal::Escort { to, radius, .. } if setup.is_out_of_reach(to, radius));
        written.get("to").warn_if(is_stranded, "no Flag can stand in this circle", "move it to open ground");
        let (Goal::Survive { seconds } | Goal::Hold { seconds, .. }) = *goal else { continue };
        // A goal that is reached on the last tick still wins.
        if seconds != setup.scenario.time_limit {
            setup.check_in_time(written.get("seconds"), seconds, "before this goal can be reached");
        }
        let is_stranded = matches!(*goal, Goal::Hold { at, radius, .. } if setup.is_out_of_reach(at, radius));
        written.get("at").warn_if(is_stranded, "no Flag can stand in this circle", "move it to open ground");
    }
}

/// A `side` that no other army is on, though one was surely meant.
fn check_side(written: &[Written], armies: &[Army], index: usize) {
    let side_of = |index: usize| {
        let given = written[index].get("side").label();
        if given.is_empty() { armies[index].name.clone() } else { given }
    };
    let is_alone = |index: usize| armies.iter().filter(|other| other.side == armies[index].side).count() == 1;
    if !written[index].has("side") || !is_alone(index) {
        return;
    }
    let own = side_of(index);
    let is_meant = |other: &usize| {
        // Of two that are each alone, only the later is warned of.
        let may_be_right = *other < index || !is_alone(*other) || !written[*other].has("side");
        normalise(&armies[*other].name) == normalise(&own) || (may_be_right && is_typo(&own, &side_of(*other)))
    };
    if let Some(other) = (0..armies.len()).filter(|other| *other != index).find(is_meant) {
        let cause = format!("no other army is on the side `{own}`, so this one is an enemy of {}", armies[other].name);
        written[index].get("side").warn(&cause, &format!("did you mean `{}`?", side_of(other)));
    }
}

/// Names that are numbered or lettered, such as "Team A" and "Team B", differ by a letter on purpose.
fn is_typo(one: &str, other: &str) -> bool {
    let [one, other] = [one, other].map(|name| normalise(name).chars().take(64).collect::<String>());
    let stem = |name: &str| match name.rsplit_once([' ', '_', '-']) {
        Some((stem, mark)) if mark.len() <= 3 => stem.to_owned(),
        _ => name.trim_end_matches(|letter: char| letter.is_ascii_digit()).to_owned(),
    };
    let all_but_last = |name: &str| name.chars().rev().skip(1).collect::<String>();
    let is_series = stem(&one) == stem(&other) || all_but_last(&one) == all_but_last(&other);
    one.chars().count().max(other.chars().count()) >= 5 && strsim::osa_distance(&one, &other) == 1 && !is_series
}
