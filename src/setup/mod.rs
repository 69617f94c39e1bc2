//! Battles that no scenario file describes: rosters on a shipped or generated field.

mod divisions;
mod field;
mod good_ground;
mod kinds;
mod landform;
mod levies;
mod objections;
mod painted;
mod pitched;
mod roster;
mod siege;
mod stronghold;

use bevy::math::Vec2;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::{
    battle::Battle,
    defs::{
        BattleKind, Battlefield, Catalog, Commander, DataFiles, Difficulty, Faction, MOST_LOOSE_FLAGS, Rules, Season,
        Stronghold, USUAL_COLOURS, Unit, Weather, army_colours,
    },
    files::{DataError, Id, normalise},
};
pub(crate) use field::Landscape;
pub(crate) use painted::{PaintedFlag, Painting};
pub(crate) use pitched::{ArmySetup, PitchedBattle};
pub(crate) use roster::{Market, price, price_of_all, price_of_soldiers, random_roster};
pub(crate) use siege::Siege;
pub(crate) use stronghold::StrongholdPlan;

/// No shipped file has this id, and a mod's is unlikely to.
const ID: &str = "(custom)";
/// The time limit: with no army of divisions, and with any.
const SECONDS: (f64, f64) = (900.0, 2400.0);
/// They follow the armies' usual colours.
pub(crate) const ARMY_NAMES: [&str; 8] = ["Red", "Blue", "Gold", "Purple", "White", "Teal", "Orange", "Black"];
/// A generated field is stretched until a side's front takes this share of its breadth, and at most so many times.
const FRONT_SHARE: f32 = 0.7;
const LARGEST_SCALE: f32 = 11.0;

#[derive(Clone)]
pub(crate) struct CustomBattle {
    /// With none, one is generated from the seed, large enough for the armies.
    pub field: Option<Id<Battlefield>>,
    /// What is generated in place of open country, with the side that holds it.
    pub stronghold: Option<(Stronghold, usize)>,
    pub seed: u64,
    pub rules: Id<Rules>,
    pub weather: Option<Id<Weather>>,
    pub unit_size: f32,
    /// No more than there are [`ARMY_NAMES`].
    pub armies: Vec<CustomArmy>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct CustomArmy {
    /// Allies have the same.
    pub side: usize,
    pub commander: Commander,
    pub difficulty: Difficulty,
    /// With none, it may hire from all.
    pub faction: Option<Id<Faction>>,
    pub roster: Vec<Id<Unit>>,
}

/// All that makes the field of a place on a campaign's map.
#[derive(Clone, PartialEq)]
pub(crate) struct FieldPlan {
    pub name: String,
    pub seed: u64,
    pub scale: f32,
    pub season: Season,
    pub landscape: Option<Landscape>,
    pub stronghold: Option<Stronghold>,
}

impl CustomBattle {
    /// On a generated field.
    pub fn of(seed: u64, rules: Id<Rules>, armies: impl IntoIterator<Item = CustomArmy>) -> Self {
        Self {
            field: None,
            stronghold: None,
            seed,
            rules,
            weather: None,
            unit_size: 1.0,
            armies: armies.into_iter().collect(),
        }
    }

    pub fn battle(&self, catalog: &Catalog) -> Result<Battle, DataError> {
        match self.field {
            Some(field) => self.on(catalog, field).battle(catalog, self.seed),
            None if let Some(siege) = self.siege(catalog) => {
                let (catalog, field) = with_stronghold(&catalog.files, self.seed, &siege.plan)?;
                let briefing = "The attackers win by holding the square for a minute. Right-click a wall to man it, to climb it, or with engines to batter it.";
                let pitched = self.on(&catalog, field);
                PitchedBattle {
                    briefing,
                    time_limit: Siege::LONGER * pitched.time_limit,
                    siege: Some(siege),
                    ..pitched
                }
                .battle(&catalog, self.seed)
            }
            None => {
                let (catalog, field) = with_stretched_field(&catalog.files, self.seed, self.field_scale(catalog))?;
                self.on(&catalog, field).battle(&catalog, self.seed)
            }
        }
    }

    pub fn field_name(&self, catalog: &Catalog) -> String {
        match (self.field, self.stronghold) {
            (Some(id), _) => catalog.battlefields[id].name.clone(),
            (None, Some((kind, side))) => {
                format!("{} a {}", if side == 0 { "Hold" } else { "Storm" }, kind.name().to_lowercase())
            }
            (None, None) => "Generated".into(),
        }
    }

    /// It is as large as its garrison needs.
    pub fn siege(&self, catalog: &Catalog) -> Option<Siege> {
        /// In square metres.
        const USUAL_GARRISON: f32 = 3300.0;
        const LARGEST: f32 = 6.0;
        let (kind, defender) = self.stronghold?;
        let area = |is_garrison: bool| -> f32 {
            let armies = self
                .on(catalog, Id::default())
                .armies
                .into_iter()
                .filter(|army| (army.side == defender) == is_garrison);
            let flags = armies.flat_map(|army| pitched::shapes(catalog, self.rules, &army, self.unit_size, Vec2::X));
            flags.map(|(_, footprint)| divisions::area_of(&footprint)).sum()
        };
        let scale = ((area(true).max(area(false) / 4.0) / USUAL_GARRISON).sqrt() * 4.0).round() / 4.0;
        Some(Siege { plan: StrongholdPlan::new(kind, scale.clamp(1.0, LARGEST)), defender })
    }

    /// How many times the usual a generated field must be, to give these armies room.
    fn field_scale(&self, catalog: &Catalog) -> f32 {
        let armies = self.on(catalog, Id::default()).armies;
        let breadth = |army: &ArmySetup| {
            pitched::usual_breadth(&pitched::shapes(catalog, self.rules, army, self.unit_size, Vec2::X))
        };
        let widest = armies.iter().map(breadth).fold(0.0, f32::max);
        let of_side = |army: &ArmySetup| armies.iter().filter(|other| other.side == army.side).count();
        let is_ring = armies
            .iter()
            .filter(|army| army.side != armies[0].side)
            .any(|army| armies.iter().any(|other| ![armies[0].side, army.side].contains(&other.side)));
        let abreast =
            if is_ring { armies.len().div_ceil(2).max(3) } else { armies.iter().map(of_side).max().unwrap_or(1) };
        let is_usual = abreast == 1 && self.unit_size <= 1.0 && !self.has_divisions();
        if is_usual {
            1.0
        } else {
            (widest * abreast as f32 / FRONT_SHARE / field::SIZE.y * 2.0).ceil().clamp(2.0, 2.0 * LARGEST_SCALE) / 2.0
        }
    }

    /// Whether its armies have room to stand on a field of this size, if not to spread out.
    pub fn fits(&self, catalog: &Catalog, field: Vec2) -> bool {
        const MOST_COVERED: f32 = 0.3;
        let armies = self.on(catalog, Id::default()).armies;
        let flags = armies.iter().flat_map(|army| pitched::shapes(catalog, self.rules, army, self.unit_size, Vec2::X));
        flags.map(|(_, footprint)| divisions::area_of(&footprint)).sum::<f32>()
            <= MOST_COVERED * field.element_product()
    }

    fn has_divisions(&self) -> bool {
        self.armies.iter().any(|army| army.roster.len() > MOST_LOOSE_FLAGS)
    }

    /// What each army is called, and its colour. One of a faction has the faction's name, unless an earlier army has.
    pub fn names_and_colours(&self, catalog: &Catalog) -> Vec<(String, [u8; 3])> {
        let factions: Vec<_> =
            self.armies.iter().map(|army| (None, army.faction.map(|id| &catalog.factions[id]))).collect();
        let mut looks: Vec<(String, _)> = Vec::new();
        for (index, colour) in army_colours(&factions).into_iter().enumerate() {
            let of_colour = ARMY_NAMES[USUAL_COLOURS.iter().position(|usual| *usual == colour).unwrap_or(index)];
            let name = factions[index].1.map_or(of_colour, |faction| &faction.name);
            let mut names = [name.to_owned()].into_iter().chain((2..).map(|number| format!("{name} {number}")));
            let free = names.find(|name| looks.iter().all(|(taken, _)| normalise(taken) != normalise(name)));
            looks.push((free.unwrap_or_default(), colour));
        }
        looks
    }

    fn on(&self, catalog: &Catalog, field: Id<Battlefield>) -> PitchedBattle<'static> {
        let armies = self.armies.iter().zip(self.names_and_colours(catalog)).zip("rbgpwtok".chars()).map(
            |((army, (name, _)), initial)| {
                let CustomArmy { side, commander, difficulty, faction, ref roster } = *army;
                let flags = roster.iter().zip(1..).map(|(unit, number)| (format!("{initial}{number}"), *unit, None));
                ArmySetup { name, faction, side, commander, difficulty, flags: flags.collect(), levies: Vec::new() }
            },
        );
        PitchedBattle {
            id: ID,
            name: "Custom battle",
            briefing: "Drive the enemy from the field.",
            field,
            rules: self.rules,
            time_limit: if self.has_divisions() { SECONDS.1 } else { SECONDS.0 },
            weather: self.weather,
            unit_size: self.unit_size,
            armies: armies.collect(),
            pickups: Vec::new(),
            siege: None,
            kind: BattleKind::Pitched,
            pursuit: 0.0,
        }
    }
}

/// The catalog with one more battlefield, and its id.
pub(crate) fn with_generated_field(files: &DataFiles, seed: u64) -> Result<(Catalog, Id<Battlefield>), DataError> {
    with_stretched_field(files, seed, 1.0)
}

pub(crate) fn with_stronghold(
    files: &DataFiles,
    seed: u64,
    plan: &StrongholdPlan,
) -> Result<(Catalog, Id<Battlefield>), DataError> {
    with_field(files, |ids| plan.battlefield(seed, ids))
}

fn with_stretched_field(files: &DataFiles, seed: u64, scale: f32) -> Result<(Catalog, Id<Battlefield>), DataError> {
    with_field(files, |ids| field::generate(seed, scale, None, ids))
}

/// The same, for a place on a campaign's map.
pub(crate) fn with_field_of_a_place(
    files: &DataFiles,
    place: &FieldPlan,
) -> Result<(Catalog, Id<Battlefield>), DataError> {
    with_field(files, |ids| {
        let field = match place.stronghold {
            Some(kind) => StrongholdPlan::new(kind, place.scale).battlefield(place.seed, ids),
            None => field::generate(place.seed, place.scale, place.landscape, ids),
        };
        Battlefield { name: place.name.clone(), season: place.season, ..field }
    })
}

pub(crate) fn with_field(
    files: &DataFiles,
    generate: impl Fn(&Catalog) -> Battlefield,
) -> Result<(Catalog, Id<Battlefield>), DataError> {
    let mut files = files.clone();
    let ids = Catalog::of_ids(&files, None);
    let field = generate(&ids);
    files.lay_definition(ID, &field, &ids);
    if let Some(map) = &field.heightmap {
        files.layers.lay_generated(&Path::new("assets/battlefields").join(&map.file), map.picture.encode());
    }
    let catalog = Catalog::load(&files)?;
    let field = catalog.battlefields.find(ID).expect("the field was laid just now");
    Ok((catalog, field))
}
