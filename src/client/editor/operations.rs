//! What can be done to the selection. Each returns the new selection.

use bevy::math::{Affine2, Vec2};

use super::{
    document::{Address, BLANK_SCENARIO, Document, EditedFile},
    things::{Contents, Thing, pair_text},
};
use crate::files::{PathStep, normalise, quoted};

pub(super) type Reselected = Result<Vec<Address>, String>;

pub(super) fn middle_of<'a>(things: impl Iterator<Item = &'a Thing> + Clone) -> Vec2 {
    things.clone().map(|thing| thing.geometry.middle()).sum::<Vec2>() / things.count().max(1) as f32
}

pub(super) fn turn_about(middle: Vec2, degrees: f32) -> Affine2 {
    Affine2::from_translation(middle) * Affine2::from_angle(degrees.to_radians()) * Affine2::from_translation(-middle)
}

pub(super) fn transform<'a>(
    document: &mut Document,
    things: impl Iterator<Item = &'a Thing>,
    by: Affine2,
) -> Result<(), String> {
    document.set_all(&things.flat_map(|thing| thing.changes_to(&thing.geometry.transformed(by))).collect::<Vec<_>>())
}

/// Adds the text of an item to a list. One that has an id gets another, unless it `keeps_id`.
fn push_copy(document: &mut Document, item: &Address, list: &Address, keeps_id: bool) -> Result<Address, String> {
    let text = document.node(item).ok_or("that is no longer in the file")?.span.text().to_owned();
    let copy = document.push(list, text)?;
    if let Some(id) = document.text(&copy.field("id")).filter(|_| !keeps_id) {
        let stem = id.trim_end_matches(|letter: char| letter.is_ascii_digit()).strip_suffix('_').unwrap_or(&id);
        let free = Contents::of(document).free_name(stem);
        document.set(&copy.field("id"), quoted(&free))?;
    }
    Ok(copy)
}

pub(super) fn copy(document: &mut Document, selection: &[Address], shift: Vec2) -> Reselected {
    let is_inside = |item: &Address| selection.iter().any(|outer| outer != item && outer.holds(item));
    let items = selection.iter().filter(|item| matches!(item.path.last(), Some(PathStep::Item(_))) && !is_inside(item));
    let copies: Vec<_> =
        items.map(|item| push_copy(document, item, &item.parent(), false)).collect::<Result<_, _>>()?;
    if copies.is_empty() {
        return Err("an army has only one of those".into());
    }
    transform(document, Contents::of(document).within(&copies), Affine2::from_translation(shift))?;
    Ok(copies)
}

/// `troops` are Flags and divisions.
pub(super) fn give_to(document: &mut Document, troops: &[Address], army: usize) -> Reselected {
    let (kept, given): (Vec<_>, Vec<_>) =
        troops.iter().cloned().partition(|item| item.index_in("armies") == Some(army));
    let push = |item: &Address| push_copy(document, item, &Address::of_army(army).field(item.field_name()), true);
    let copies: Vec<_> = given.iter().map(push).collect::<Result<_, _>>()?;
    document.remove(&given)?;
    Ok([kept, copies].concat())
}

/// Sets a value. If it is an id, all that named the old one names the new.
pub(super) fn set_and_rename(document: &mut Document, address: &Address, text: String) -> Result<(), String> {
    let contents = Contents::of(document);
    let mut values = vec![(address.clone(), text.clone())];
    if let Some(part) = contents.names.iter().find(|part| part.address == *address) {
        let is_old = |used: &Address| document.text(used).is_some_and(|name| normalise(&name) == normalise(&part.name));
        let uses = contents
            .uses
            .iter()
            .filter(|(used, slot)| slot.all_ids().any(|of| of.type_id() == part.of) && is_old(used));
        values.extend(uses.map(|(used, _)| (used.clone(), text.clone())));
    }
    document.set_all(&values)
}

fn id_of(document: &Document, troops: &Address) -> String {
    quoted(&document.text(&troops.field("id")).unwrap_or_default())
}

pub(super) fn add_trigger(
    document: &mut Document,
    stem: &str,
    when: &str,
    then: Vec<String>,
) -> Result<Address, String> {
    let id = quoted(&Contents::of(document).free_name(stem));
    let trigger =
        document.push(&EditedFile::Scenario.root().field("triggers"), format!("Trigger(id: {id}, when: {when})"))?;
    then.into_iter().try_for_each(|action| document.push(&trigger.field("then"), action).map(drop))?;
    Ok(trigger)
}

pub(super) fn is_in_ambush(document: &Document, flag: &Address) -> bool {
    document.node(&flag.field("orders").item(0)).and_then(|order| order.name()) == Some("Hide")
}

/// If all are in ambush already, it ends that.
pub(super) fn lay_in_ambush(document: &mut Document, flags: &[Address]) -> Reselected {
    let orders = flags.iter().map(|flag| flag.field("orders"));
    if flags.iter().all(|flag| is_in_ambush(document, flag)) {
        document.remove(&orders.map(|orders| orders.item(0)).collect::<Vec<_>>())?;
    } else {
        document.set_all(&orders.map(|orders| (orders, "[Hide(within: 25)]".into())).collect::<Vec<_>>())?;
    }
    Ok(flags.to_vec())
}

/// Holds them back, and selects the trigger that brings them on.
pub(super) fn make_a_relief(document: &mut Document, troops: &[Address]) -> Reselected {
    document.set_all(&troops.iter().map(|each| (each.field("held_back"), "true".into())).collect::<Vec<_>>())?;
    let arrivals = troops.iter().map(|each| format!("Arrive({})", id_of(document, each)));
    let then = [r#"Say("A horn sounds.")"#.to_owned()].into_iter().chain(arrivals).collect();
    Ok(vec![add_trigger(document, "relief", "Time(60)", then)?])
}

/// A briefing that is still the template's is made to tell of the new goal.
fn brief(document: &mut Document, army: usize, words: &str) -> Result<(), String> {
    let briefing = EditedFile::Scenario.root().field("briefing");
    let commander = document.node(&Address::of_army(army).field("commander")).and_then(|node| node.name());
    let is_the_templates = |text: String| BLANK_SCENARIO.contains(&format!("briefing: {}", quoted(&text)));
    if commander == Some("Player") && document.text(&briefing).is_some_and(is_the_templates) {
        document.set(&briefing, quoted(words))?;
    }
    Ok(())
}

pub(super) fn mark_for_slaying(document: &mut Document, flag: &Address, by: usize) -> Reselected {
    brief(document, by, "Slay the enemy's leader, or drive his whole army from the field.")?;
    document.push(&Address::of_army(by).field("goals"), format!("Slay(flag: {})", id_of(document, flag)))?;
    Ok(vec![flag.clone()])
}

/// Selects the circle that it must reach.
pub(super) fn mark_for_escort(document: &mut Document, flag: &Address, to: Vec2) -> Reselected {
    let army = flag.index_in("armies").unwrap_or_default();
    brief(document, army, "Bring your charge to safety, or drive the enemy from the field.")?;
    let goal = format!("Escort(flag: {}, to: {}, radius: 15)", id_of(document, flag), pair_text(to.round()));
    Ok(vec![document.push(&flag.first(2).field("goals"), goal)?])
}
