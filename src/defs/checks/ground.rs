//! Terrain, weather, and battlefields with their walls and gates.

use bevy::math::{Vec2, ops};

use super::{attacks::apply_damage_type, own_keyword};
use crate::{
    defs::{
        Attack, Battlefield, Dice, Gate, HeightPicture, Heightmap, Keyword, Namespace, Rock, Terrain, Unit, Wall,
        Weather, nearest_edge,
    },
    files::{Diagnostic, StructReader, ValueReader},
};

/// A cell of the baked field stores its terrain in a byte.
const MAX_TERRAINS: usize = 200;
/// Which gates are shut is kept in the bits of a `u64`.
const MAX_GATES: usize = 64;
const MAX_WALL_METRES: f32 = 20_000.0;
const MAX_POINTS: usize = 1000;

pub(crate) fn terrain(terrain: &mut Terrain, fields: &StructReader) {
    terrain.keywords.push(own_keyword(fields, Namespace::Ground));
    terrain.harm = Attack {
        name: terrain.name.clone(),
        damage: Dice { flat: terrain.damage, ..Dice::default() },
        ..Attack::default()
    };
    apply_damage_type(&mut terrain.harm, fields);
    terrain.origin = fields.optional("damage").or(fields.optional("passable_for")).unwrap_or(fields.whole).span();
    if !fields.has("colour") {
        terrain.colour = if terrain.passable { [0x7a, 0xa0, 0x4c] } else { [0x55, 0x58, 0x5e] };
    }
}

pub(crate) fn weather(weather: &mut Weather, fields: &StructReader) {
    weather.keywords.push(own_keyword(fields, Namespace::Flags));
}

#[expect(clippy::ptr_arg, reason = "a check is matched to its field by its argument")]
pub(crate) fn points<const FEWEST: usize>(points: &Vec<Vec2>, value: ValueReader) {
    if !(FEWEST..=MAX_POINTS).contains(&points.len()) {
        value.reject(&format!("a list of {FEWEST} to {MAX_POINTS} positions"));
    }
}

pub(crate) fn rock(rock: &mut Rock, fields: &StructReader) {
    if !fields.has("height") {
        rock.height = rock.radius;
    }
}

pub(crate) fn battlefield(field: &mut Battlefield, fields: &StructReader) {
    let stretches = field.walls.iter().flat_map(|wall| wall.points.windows(2));
    if stretches.map(|pair| pair[0].distance(pair[1])).sum::<f32>() > MAX_WALL_METRES {
        fields.required("walls").reject(&format!("no longer than {MAX_WALL_METRES} m in all"));
    }
    if let Some(list) = fields.optional("gates") {
        field.gates = list.within(field).read();
        check_gate_list(&field.gates, &list.items());
    }
    if field.palette().len() > MAX_TERRAINS {
        fields.whole.error(format!("a battlefield uses at most {MAX_TERRAINS} kinds of terrain"));
    }
}

fn check_gate_list(gates: &[Gate], written: &[ValueReader]) {
    for (index, gate) in gates.iter().enumerate().take(MAX_GATES + 1) {
        if let Some(twin) = gates[..index].iter().position(|other| !gate.id.is_empty() && other.is_called(&gate.id)) {
            let cause = format!("two gates are called `{}`", gate.id);
            written[index].report(|span| Diagnostic::new(span, cause).also(&written[twin].span(), "the first is here"));
        } else if index == MAX_GATES {
            written[index].error(format!("a field has at most {MAX_GATES} gates"));
        }
    }
}

pub(crate) fn gate(gate: &mut Gate, fields: &StructReader) {
    let field = fields.whole.scope::<Battlefield>().expect("a gate is read within its battlefield");
    if !field.contains(gate.at) {
        fields.required("at").error("this gate is off the field");
    }
    let (sin, cos) = ops::sin_cos(gate.facing.unwrap_or(0.0).to_radians());
    gate.through = Vec2::new(cos, sin);
    set_in_wall(gate, &field.walls, fields.optional("facing"));

    fields.whole.note_keyword(|uses| uses.carry(Namespace::Flags, "Gate", None));
    // It is struck like a soldier who cannot dodge.
    gate.body = Unit {
        name: "Gate".into(),
        keywords: gate.keywords.iter().copied().chain([Keyword::new("Gate")]).collect(),
        soldiers: 1,
        health: gate.health,
        armour: gate.armour,
        resistances: gate.resistances.clone(),
        ..Unit::default()
    }
    .into();
}

/// Sets it square in the nearest wall that it cuts, or there would be a gap beside it.
fn set_in_wall(gate: &mut Gate, walls: &[Wall], facing: Option<ValueReader>) {
    let stretches = walls.iter().flat_map(|wall| wall.points.windows(2)).filter(|pair| pair[0] != pair[1]);
    let distances = stretches.map(|pair| (nearest_edge(gate.at, [(pair[0], pair[1])].into_iter()), pair));
    let cut = distances.filter(|(distance, _)| *distance < Gate::CUTS).min_by(|a, b| a.0.total_cmp(&b.0));
    let Some((_, pair)) = cut else { return };
    let across = (pair[1] - pair[0]).normalize().perp();
    if let Some(facing) = facing
        && across.dot(gate.through).abs() < 0.9
    {
        let help = "leave `facing` out, and the gate takes it from the wall";
        facing.error_with_help("this gate does not face through its wall", help);
    }
    gate.at -= across * across.dot(gate.at - pair[0]);
    gate.through = across * across.dot(gate.through).signum();
}

pub(crate) fn heightmap(map: &mut Heightmap, fields: &StructReader) {
    if fields.has_errors() || map.file.is_empty() {
        return;
    }
    if fields.has("high") && map.high < map.low {
        fields.required("high").error_with_help("`high` is below `low`", "`low` is for black, and `high` for white");
    }
    let written = fields.required("file");
    match written.catalog().files.find_heightmap(&map.file).map(|(_, file)| (file, HeightPicture::decode(&file.bytes)))
    {
        Ok((_, Ok(picture))) => map.picture = picture,
        Ok((file, Err(cause))) => written.error(format!("{} cannot be used: {cause}", file.name)),
        Err((cause, help)) => written.error_with_help(cause, help),
    }
}
