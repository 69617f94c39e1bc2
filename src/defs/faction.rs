//! Factions, and which units are for sale.

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use super::{Catalog, Kind, ModelRef, Unit, checks};
use crate::files::{Distinct, Example, File, FreeText, Id, Length, OPTIONAL, Otherwise, Required, finish};

/// The units that an army may be bought from, and its look. Each file in `assets/factions/` holds one.
#[derive(Reflect, Debug, Serialize, Deserialize)]
#[reflect(@finish(checks::faction))]
pub(crate) struct Faction {
    /// What players call it.
    pub name: String,
    /// How it plays. Shown when a player points at it.
    #[reflect(@FreeText, @OPTIONAL)]
    pub description: String,
    /// Its roster. A unit that is in none is not for sale, unless its mod has no faction.
    #[reflect(@Required, @Distinct, @Length(1..=1000))]
    pub units: Vec<Id<Unit>>,
    /// How many Flags of a unit one army may have.
    #[reflect(@Example(r#"{"necromancers": 2}"#), @1..=100_000)]
    pub most: Vec<(Id<Unit>, u32)>,
    /// Such as `["#d0342c", "#ecece6"]`. An army takes the first that is not like an earlier army's.
    #[reflect(@Otherwise("red, blue, and so on"))]
    pub colours: Vec<[u8; 3]>,
    /// The model of its banners.
    #[reflect(@Otherwise(r#"`"banner"`"#))]
    pub banner: Option<ModelRef>,
    /// The Flags that its warband starts a campaign with.
    #[reflect(@Otherwise("bought by lot, for what the campaign's cost"))]
    pub warband: Vec<Id<Unit>>,
    /// The units of its levies in a campaign, which are raised in this order.
    #[reflect(@Otherwise("those that its warband starts with"))]
    pub levies: Vec<Id<Unit>>,
    /// The names of those who lead it against a warband.
    #[reflect(@Otherwise("its own name"))]
    pub warlords: Vec<String>,
    /// It is not offered, and neither are its units.
    pub hidden: bool,
    /// While it is loaded, every other shipped faction is hidden.
    pub hides_shipped: bool,
}

impl Catalog {
    pub(crate) fn offered_factions(&self) -> Vec<Id<Faction>> {
        let hides_shipped = self.factions.iter().any(|(_, faction)| faction.hides_shipped);
        let is_shipped = |id| self.first_file(Kind::Faction, self.factions.text_id(id)).is_some_and(File::is_shipped);
        let offered = self
            .factions
            .iter()
            .filter(|(id, faction)| !faction.hidden && (faction.hides_shipped || !hides_shipped || !is_shipped(*id)));
        // A player who has added a mod looks for its factions first.
        let mut offered: Vec<_> = offered.map(|(id, _)| id).collect();
        offered.sort_by_key(|id| is_shipped(*id));
        offered
    }

    /// To an army of a faction, or to one that may hire from all. In the order of their ids.
    pub(crate) fn for_sale(&self, faction: Option<Id<Faction>>) -> Vec<Id<Unit>> {
        let factions = faction.map_or_else(|| self.offered_factions(), |id| vec![id]);
        let with_factions: Vec<_> =
            self.files.layers.stacks(Kind::Faction).flat_map(|(_, stack)| stack).map(|file| &file.root).collect();
        let is_freelance = |id: &Id<Unit>| {
            let file = self.first_file(Kind::Unit, self.units.text_id(*id));
            file.is_some_and(|file| file.root.is_some() && !with_factions.contains(&&file.root))
                && self.factions.iter().all(|(_, faction)| !faction.units.contains(id))
        };
        let is_listed = |id: &Id<Unit>| factions.iter().any(|faction| self.factions[*faction].units.contains(id));
        self.units.iter().map(|(id, _)| id).filter(|id| is_listed(id) || is_freelance(id)).collect()
    }

    /// How many Flags of a unit an army may have. One of no faction has no limit.
    pub(crate) fn most_of(&self, faction: Option<Id<Faction>>, unit: Id<Unit>) -> usize {
        let limit = faction.and_then(|id| self.factions[id].most.iter().find(|(limited, _)| *limited == unit));
        limit.map_or(usize::MAX, |(_, most)| *most as usize)
    }

    /// The one that brought the id in.
    fn first_file(&self, kind: Kind, id: &str) -> Option<&File> {
        self.files.layers.stacks.get(&(kind, id.into()))?.first()
    }
}
