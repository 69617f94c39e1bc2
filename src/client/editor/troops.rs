//! Places Flags and divisions along a dragged line, and gives Flags their orders.

use bevy::math::Vec2;

use super::{
    document::{Address, Document},
    operations::{Reselected, middle_of},
    preview::Preview,
    things::{Contents, Thing, ThingKind, number_text, pair_text},
    tools::Gesture,
};
use crate::{
    battle::{Footprint, FormationShape, form_line},
    files::quoted,
};

/// Metres between neighbours, and the shortest drag that is a line.
const INTERVAL: f32 = 2.0;
const SHORTEST_LINE: f32 = 4.0;
const MOST_IN_A_LINE: f32 = 30.0;

fn degrees_text(facing: Vec2) -> String {
    number_text(facing.to_angle().to_degrees().round().rem_euclid(360.0))
}

/// One Flag of the chosen unit, at the origin.
fn usual_flag(gesture: &Gesture) -> Option<Footprint> {
    let unit = &gesture.catalog.units[gesture.catalog.units.find(&gesture.options.unit).ok()?];
    let size = gesture.options.unit_size;
    let footprint = Footprint { soldiers: unit.soldiers_at(size), ..Footprint::default() };
    Some(footprint.drilled(FormationShape::of(unit, None).scaled(size.sqrt())))
}

/// The way that troops face along this line, as in play, and its length. Returns `None` for a click.
fn line_of([from, to]: [Vec2; 2]) -> Option<(Vec2, f32)> {
    let (along, length) = (to - from).normalize_and_length();
    (length >= SHORTEST_LINE).then(|| (-along.perp(), length))
}

/// After a click they face the other armies, or else the middle, by the nearest quarter turn.
fn front_of(gesture: &Gesture) -> (Vec2, Option<f32>) {
    if let Some((facing, length)) = line_of(gesture.ends()) {
        return (facing, Some(length));
    }
    let is_other = |thing: &&Thing| thing.is_troops() && thing.place.index_in("armies") != Some(gesture.options.army);
    let way = middle_of(gesture.contents.things.iter().filter(is_other)) - gesture.ends()[0];
    (if way.x.abs() >= way.y.abs() { Vec2::X * way.x.signum() } else { Vec2::Y * way.y.signum() }, None)
}

/// As many as fit, stretched to fill it.
pub(super) fn line_of_flags(gesture: &Gesture) -> Vec<Footprint> {
    let Some(usual) = usual_flag(gesture) else { return Vec::new() };
    let [from, to] = gesture.ends();
    let (facing, length) = front_of(gesture);
    let Some(length) = length else { return vec![Footprint { centre: from, facing, ..usual }] };
    let count = (length / (2.0 * usual.half_size().y + INTERVAL)).round().clamp(1.0, MOST_IN_A_LINE);
    let files = ((length / count - INTERVAL) / usual.spacing).round().clamp(1.0, 2.0 * usual.width as f32) as u32;
    let flag = Footprint {
        facing,
        width: if files.abs_diff(usual.width) * 5 <= usual.width { usual.width } else { files },
        ..usual
    };
    let centre = |index: u32| (from.lerp(to, (index as f32 + 0.5) / count) - facing * flag.half_size().x).round();
    (0..count as u32).map(|index| Footprint { centre: centre(index), ..flag }).collect()
}

/// Roughly the ground that a new division covers, as one block.
pub(super) fn division_block(gesture: &Gesture) -> Option<Footprint> {
    let usual = usual_flag(gesture)?;
    let [from, to] = gesture.ends();
    let (facing, length) = front_of(gesture);
    let room = 2.0 * usual.half_size() + Vec2::new(3.0 * INTERVAL, INTERVAL);
    let count = gesture.options.flags_in_division as f32;
    let width = length.unwrap_or(room.y * (count / 2.0).ceil()).round();
    let depth = ((count / (width / room.y).floor().max(1.0)).ceil() * room.x - 3.0 * INTERVAL).round();
    let centre = (from.midpoint(to) - facing * length.map_or(0.0, |_| depth / 2.0)).round();
    Some(Footprint {
        centre,
        facing,
        width: width as u32,
        soldiers: (width * depth) as u32,
        spacing: 1.0,
        ..Footprint::default()
    })
}

fn size_text(gesture: &Gesture) -> String {
    if gesture.options.unit_size == 1.0 {
        String::new()
    } else {
        format!(", size: {}", number_text(gesture.options.unit_size))
    }
}

pub(super) fn add_flags(gesture: &Gesture, document: &mut Document) -> Reselected {
    let list = Address::of_army(gesture.options.army).field("flags");
    let unit = &gesture.options.unit;
    let usual = usual_flag(gesture).ok_or("choose a unit first")?;
    let add = |flag: Footprint| {
        let id = quoted(&Contents::of(document).free_name(unit));
        let width = if flag.width == usual.width { String::new() } else { format!(", width: {}", flag.width) };
        let place = format!("at: {}, facing: {}", pair_text(flag.centre), degrees_text(flag.facing));
        document.push(&list, format!("Flag(id: {id}, unit: {}, {place}{}{width})", quoted(unit), size_text(gesture)))
    };
    line_of_flags(gesture).into_iter().map(add).collect()
}

pub(super) fn add_division(gesture: &Gesture, document: &mut Document) -> Reselected {
    let block = division_block(gesture).ok_or("choose a unit first")?;
    let options = gesture.options;
    let id = quoted(&gesture.contents.free_name("division"));
    let place =
        format!("at: {}, facing: {}, width: {}", pair_text(block.centre), degrees_text(block.facing), block.width);
    let flags = format!("{{{}: {}}}", quoted(&options.unit), options.flags_in_division);
    let division = format!("Division(id: {id}, {place}{}, flags: {flags})", size_text(gesture));
    Ok(vec![document.push(&Address::of_army(options.army).field("divisions"), division)?])
}

/// The values that draw these troops up along a line. Divisions share it evenly, and loose Flags as they do in play.
pub(super) fn lined_up(troops: &[&Thing], preview: &Preview, [from, to]: [Vec2; 2]) -> Vec<(Address, String)> {
    let Some((facing, length)) = line_of([from, to]) else { return Vec::new() };
    let mut values = Vec::new();
    let mut place = |thing: &Thing, at: Vec2, width: f32| {
        let texts = [
            ("at", pair_text(at.round())),
            ("facing", degrees_text(facing)),
            ("width", number_text(width.round().max(1.0))),
        ];
        values.extend(texts.map(|(name, text)| (thing.place.field(name), text)));
    };
    let (flags, mut divisions): (Vec<&Thing>, Vec<&Thing>) =
        troops.iter().partition(|thing| thing.kind == ThingKind::Flag);
    if divisions.is_empty() {
        let views: Vec<_> =
            flags.iter().filter_map(|thing| Some((*thing, *preview.flags_of(thing).first()?))).collect();
        for (id, march) in form_line(&views.iter().map(|(_, view)| *view).collect::<Vec<_>>(), from, to) {
            if let Some(((thing, _), width)) = views.iter().find(|(_, view)| view.id == id).zip(march.width) {
                place(thing, march.to, width as f32);
            }
        }
    }
    divisions.sort_by(|a, b| a.geometry.middle().dot(to - from).total_cmp(&b.geometry.middle().dot(to - from)));
    let count = divisions.len() as f32;
    for (index, division) in divisions.into_iter().enumerate() {
        let area: f32 = preview
            .flags_of(division)
            .iter()
            .map(|flag| (2.0 * flag.half_size() + 2.0 * INTERVAL).element_product())
            .sum();
        let width = length / count - INTERVAL;
        place(division, from.lerp(to, (index as f32 + 0.5) / count) - facing * area / width.max(1.0) / 2.0, width);
    }
    values
}

/// Adds an order to each of these Flags: to attack the enemy with that id, or to march, keeping their shape.
pub(super) fn add_orders(
    gesture: &Gesture,
    document: &mut Document,
    flags: &[&Thing],
    enemy: Option<&str>,
) -> Reselected {
    if flags.is_empty() {
        return Err("select some Flags first; a division takes a `plan` and no orders".into());
    }
    let [from, to] = gesture.ends();
    let middle = middle_of(flags.iter().copied());
    let facing = if from.distance(to) < SHORTEST_LINE {
        String::new()
    } else {
        format!(", facing: {}", degrees_text(to - from))
    };
    let verb = if gesture.options.fights_on_the_way { "AttackMove" } else { "Move" };
    for flag in flags {
        let place = (from + flag.geometry.middle() - middle).round().clamp(-gesture.field / 2.0, gesture.field / 2.0);
        let march = format!("{verb}(to: {}{facing})", pair_text(place));
        document
            .push(&flag.place.field("orders"), enemy.map_or(march, |id| format!("Attack(target: {})", quoted(id))))?;
    }
    Ok(flags.iter().map(|flag| flag.owner.clone()).collect())
}
