//! Walls, and the gates, stairs and towers that are set in them.

use bevy::math::{Vec2, ops};

use crate::{
    defs::{Battlefield, Gate, Keyword, Namespace, Stair, Tower, Unit, Wall, WallTerrains, nearest_on},
    files::{Diagnostic, StructReader, ValueReader},
};

/// Which gates are shut is kept in the bits of a `u64`.
const MAX_GATES: usize = 64;
const MAX_WALL_METRES: f32 = 20_000.0;

pub(super) fn read_wall_parts(field: &mut Battlefield, fields: &StructReader) {
    let stretches = field.walls.iter().flat_map(|wall| wall.points.windows(2));
    if stretches.map(|pair| pair[0].distance(pair[1])).sum::<f32>() > MAX_WALL_METRES {
        fields.required("walls").reject(&format!("no longer than {MAX_WALL_METRES} m in all"));
    }
    if let Some(list) = fields.optional("gates") {
        field.gates = list.within(field).read();
        check_gate_list(&field.gates, &list.items());
    }
    field.stairs = fields.optional("stairs").map(|list| list.within(field).read()).unwrap_or_default();
    field.towers = fields.optional("towers").map(|list| list.within(field).read()).unwrap_or_default();
    if field.walls.iter().any(|wall| wall.walkway || wall.health.is_some()) {
        field.wall_terrains = WallTerrains::find(&fields.whole.catalog().terrain);
    }
}

pub(crate) fn wall(wall: &mut Wall, fields: &StructReader) {
    if !fields.has("thickness") {
        wall.thickness = if wall.walkway { 5.0 } else { 1.5 };
    } else if wall.walkway && wall.thickness < Wall::NARROWEST_WALKWAY {
        let help = format!("make it at least {} m, or leave `thickness` out", Wall::NARROWEST_WALKWAY);
        fields.required("thickness").error_with_help("this wall is too thin for a `walkway`", help);
    }
    if let Some(health) = wall.health {
        fields.whole.note_keyword(|uses| uses.carry(Namespace::Flags, "Wall", None));
        let keywords = vec![Keyword::new("Wall")];
        wall.body =
            Unit { name: "Wall".into(), keywords, soldiers: 1, health, armour: wall.armour, ..Unit::default() }.into();
    }
}

/// The index of a wall and the ends of its straight part that is nearest to `at`, if that is within the wall's `reach`.
fn nearest_segment(walls: &[Wall], at: Vec2, reach: impl Fn(&Wall) -> f32) -> Option<(usize, [Vec2; 2])> {
    let all =
        walls.iter().enumerate().flat_map(|(index, wall)| wall.segments().map(move |(from, to)| (index, [from, to])));
    let measured = all.map(|(index, ends)| (nearest_on(ends[0], ends[1], at).distance(at), index, ends));
    let near = measured.filter(|(metres, index, _)| *metres < reach(&walls[*index]));
    near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, index, ends)| (index, ends))
}

pub(crate) fn stair(stair: &mut Stair, fields: &StructReader) {
    let Some(field) = fields.whole.scope::<Battlefield>().filter(|_| !fields.has_errors()) else { return };
    let reach = |wall: &Wall| if wall.walkway { wall.thickness / 2.0 + Stair::REACH } else { 0.0 };
    let Some((index, [from, to])) = nearest_segment(&field.walls, stair.at, reach) else {
        let cause = format!("there is no walkway within {} m of these stairs", Stair::REACH);
        return fields.required("at").error_with_help(cause, "move them beside a wall that has `walkway: true`");
    };
    let across = (to - from).normalize().perp();
    let aside = across.dot(stair.at - from);
    if aside.abs() < 0.1 {
        let help = "move them to the side that they come down to";
        fields.required("at").error_with_help("these stairs are in the very middle of their wall", help);
    }
    let wall = &field.walls[index];
    stair.wall = index;
    stair.down = across * aside.signum();
    stair.top = nearest_on(from, to, stair.at) + stair.down * wall.thickness / 2.0;
    stair.rise = wall.height;
}

pub(crate) fn tower(tower: &mut Tower, fields: &StructReader) {
    let Some(field) = fields.whole.scope::<Battlefield>() else { return };
    tower.along = Vec2::X;
    let mut usual_height = 10.0;
    if let Some((index, [from, to])) = nearest_segment(&field.walls, tower.at, |_| Gate::CUTS) {
        let wall = &field.walls[index];
        tower.at = nearest_on(from, to, tower.at);
        tower.along = (to - from).normalize();
        tower.walkway = wall.walkway.then_some(wall.height);
        usual_height = wall.height + 5.0;
    }
    if !fields.has("height") {
        tower.height = usual_height;
    } else if tower.walkway.is_some_and(|walkway| tower.height < walkway + 3.0) {
        let help = "make it at least 3 m higher than its wall, or leave `height` out";
        fields.required("height").error_with_help("nobody could walk through this tower", help);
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
    let Some((_, pair)) = nearest_segment(walls, gate.at, |_| Gate::CUTS) else { return };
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
