//! Battles that no scenario file describes: two rosters on a shipped or generated field.
//!
//! Each is written out as RON and loaded like any other, so it is checked like any other.

mod field;
mod roster;

use std::{fmt::Write, sync::Arc};

use bevy::prelude::*;

use crate::{
    ai::{Role, draw_up},
    battle::{Battle, Drill, Footprint},
    data::{Battlefield, Catalog, Commander, DataError, DataFiles, Difficulty, Id, Rules, Unit},
};
pub(crate) use roster::{MOST_FLAGS, price, price_of_all, random_roster};

/// No shipped file has this id, and a mod's is unlikely to.
const ID: &str = "(custom)";
const SECONDS: u32 = 900;
/// An army's deployment zone: its middle along x, and its size, as shares of the field's.
const ZONE: (f32, Vec2) = (0.35, Vec2::new(0.24, 0.84));

#[derive(Clone)]
pub(crate) struct Custom {
    /// With none, one is generated from the seed.
    pub field: Option<Id<Battlefield>>,
    pub seed: u64,
    pub rules: Id<Rules>,
    /// The western, then the eastern.
    pub hosts: [Host; 2],
}

#[derive(Clone)]
pub(crate) struct Host {
    pub commander: Commander,
    pub difficulty: Difficulty,
    pub roster: Vec<Id<Unit>>,
}

impl Custom {
    pub fn battle(&self, catalog: &Catalog) -> Result<Battle, DataError> {
        let (mut files, scenario) = match self.field {
            Some(field) => (catalog.files.clone(), self.scenario(catalog, field)),
            None => {
                let (catalog, field) = with_generated_field(&catalog.files, self.seed)?;
                (catalog.files.clone(), self.scenario(&catalog, field))
            }
        };
        files.lay_texts([("assets/scenarios/(custom).ron", scenario)]);
        let catalog = Arc::new(Catalog::load(&files)?);
        Ok(Battle::new(catalog, ID, self.seed).expect("the scenario was laid just now"))
    }

    fn scenario(&self, catalog: &Catalog, field: Id<Battlefield>) -> String {
        let battlefield = &catalog.battlefields[field];
        let armies = [("Red", -1.0), ("Blue", 1.0)].into_iter().zip(&self.hosts).map(|((name, side), host)| {
            let zone = Rect::from_center_size(Vec2::X * side * ZONE.0 * battlefield.size.x, ZONE.1 * battlefield.size);
            let mut flags = String::new();
            for (index, (unit, at)) in host.roster.iter().zip(self.places(catalog, battlefield, host, zone)).enumerate()
            {
                let (unit, facing) = (quoted(catalog.units.text_id(*unit)), if side < 0.0 { 0 } else { 180 });
                let id = format!("{}{}", name[..1].to_lowercase(), index + 1);
                let _ = writeln!(flags, r#"(id: "{id}", unit: {unit}, at: ({}, {}), facing: {facing}),"#, at.x, at.y);
            }
            let (Host { commander, difficulty, .. }, at, size) = (host, zone.center(), zone.size());
            format!(
                r#"(name: "{name}", commander: {commander:?}, difficulty: {difficulty:?},
                    deployment: (at: ({}, {}), size: ({}, {})), flags: [{flags}]),"#,
                at.x, at.y, size.x, size.y
            )
        });
        let gates = battlefield.gates.iter().map(|gate| format!("(id: {}, state: Open),", quoted(&gate.id)));
        format!(
            r#"(name: "Custom battle", briefing: "Drive the enemy from the field.", battlefield: {}, rules: {},
                time_limit: {SECONDS}, gates: [{}], armies: [{}])"#,
            quoted(catalog.battlefields.text_id(field)),
            quoted(catalog.rules.text_id(self.rules)),
            gates.collect::<String>(),
            armies.collect::<String>()
        )
    }

    /// In order of battle at the front of the zone, each moved off any ground that it cannot stand on.
    fn places(&self, catalog: &Catalog, battlefield: &Battlefield, host: &Host, zone: Rect) -> Vec<Vec2> {
        let facing = Vec2::X * -zone.center().x.signum();
        let units = host.roster.iter().map(|id| &catalog.units[*id]);
        let roles = Role::of_all(&catalog.rules[self.rules], units.clone().map(|unit| (unit, unit.attacks.iter())));
        let footprint =
            |unit: &Unit| Footprint { soldiers: unit.soldiers, facing, ..default() }.drilled(Drill::of(unit, None));
        let flags: Vec<_> = roles.into_iter().zip(units.map(footprint)).collect();
        let places = draw_up(&flags, zone.center() + facing * (zone.width() / 2.0 - 8.0).max(0.0), facing);
        let clear = |(place, (_, footprint)): (Vec2, &(Role, Footprint))| {
            let place = Footprint { centre: place, ..*footprint }.kept_in(zone).centre;
            let spiral =
                (0..2000).map(|step| place + Footprint::direction_of(step as f32 * 137.5) * (step as f32).sqrt() * 3.0);
            let is_open =
                |at: &Vec2| battlefield.contains(*at) && battlefield.obstacle_at(*at, &catalog.terrain).is_none();
            spiral.map(Vec2::round).find(is_open).unwrap_or(place)
        };
        places.into_iter().zip(&flags).map(clear).collect()
    }
}

/// The catalog with one more battlefield, and its id.
pub(crate) fn with_generated_field(files: &DataFiles, seed: u64) -> Result<(Catalog, Id<Battlefield>), DataError> {
    let mut files = files.clone();
    files.lay_texts([("assets/battlefields/(custom).ron", field::generate(seed))]);
    let catalog = Catalog::load(&files)?;
    let field = catalog.battlefields.find(ID).expect("the field was laid just now");
    Ok((catalog, field))
}

/// An id may hold any character that a file's name can.
fn quoted(text: &str) -> String {
    ron::to_string(text).expect("text can always be written")
}
