//! Terrain, weather and battlefields.

use bevy::math::Vec2;

use super::{attacks::apply_damage_type, own_keyword, walls::read_wall_parts};
use crate::{
    defs::{Attack, Battlefield, Dice, HeightPicture, Heightmap, Namespace, Rock, Terrain, Weather},
    files::{StructReader, ValueReader},
};

/// A cell of the baked field stores its terrain in a byte.
const MAX_TERRAINS: usize = 200;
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
    read_wall_parts(field, fields);
    if field.palette().len() > MAX_TERRAINS {
        fields.whole.error(format!("a battlefield uses at most {MAX_TERRAINS} kinds of terrain"));
    }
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
