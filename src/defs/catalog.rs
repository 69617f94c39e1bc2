//! All the data, validated and cross-referenced.

use std::any::{Any, TypeId};

use bevy::reflect::{FromReflect, Typed};

use super::{Faction, lints, loader::Loader};
use crate::{
    defs::{
        Ability, Battlefield, Campaign, DamageType, DataFiles, Encounter, Equipment, Formation, Kind, MeshFile,
        Missile, Model, Perk, Progression, Rules, Scenario, Set, Skill, Stance, Status, TagSet, Terrain, Unit, Weather,
    },
    files::{DataError, Diagnostics, FileKind, ReadContext, Table, parent_named_by},
};
use bevy::reflect::TypeInfo;

/// What a whole file holds.
pub(crate) trait Definition: FromReflect + Typed {
    const KIND: Kind;
}

macro_rules! catalog {
    ($($table:ident: $definition:ident in $kind:ident,)*) => {
        /// All that the data files describe: units, terrain, rules, scenarios and the rest. It never changes once loaded.
        #[derive(Debug)]
        pub struct Catalog {
            /// What it was loaded from.
            pub(crate) files: DataFiles,
            /// The few state tags that some file gives as a keyword. No other need be looked for in any list.
            pub(crate) listed_tags: TagSet,
            pub(crate) meshes: Table<MeshFile>,
            $(pub(crate) $table: Table<$definition>,)*
        }

        $(impl Definition for $definition {
            const KIND: Kind = Kind::$kind;
        })*

        impl Catalog {
            /// It has every id, but no file has been read. An id of `earlier` means the same in it.
            pub(crate) fn of_ids(files: &DataFiles, earlier: Option<&Self>) -> Self {
                Self {
                    files: files.clone(),
                    listed_tags: TagSet::default(),
                    meshes: list_ids(files, Kind::Mesh, earlier.map(|earlier| &earlier.meshes)),
                    $($table: list_ids(files, Kind::$kind, earlier.map(|earlier| &earlier.$table)),)*
                }
            }
        }

        impl Kind {
            /// Of what its files hold.
            pub(crate) fn type_info(self) -> Option<&'static TypeInfo> {
                $(if self == Self::$kind { return Some($definition::type_info()); })*
                None
            }
        }

        impl ReadContext for Catalog {
            fn table_of(&self, entry: TypeId) -> Option<&dyn Any> {
                $(if entry == TypeId::of::<$definition>() {
                    return Some(&self.$table);
                })*
                None
            }
        }

        impl Loader {
            pub(super) fn read_tables(&mut self) {
                $(let values = self.read_all();
                self.catalog.$table.fill(values);)*
            }
        }
    };
}

// They are read in this order. A check can look into those above it, and knows only the ids of the rest.
catalog! {
    models: Model in Model,
    missiles: Missile in Missile,
    damage_types: DamageType in DamageType,
    statuses: Status in Status,
    abilities: Ability in Ability,
    stances: Stance in Stance,
    formations: Formation in Formation,
    weather: Weather in Weather,
    progressions: Progression in Progression,
    skills: Skill in Skill,
    perks: Perk in Perk,
    items: Equipment in Item,
    sets: Set in Set,
    units: Unit in Unit,
    factions: Faction in Faction,
    terrain: Terrain in Terrain,
    battlefields: Battlefield in Battlefield,
    rules: Rules in Rules,
    scenarios: Scenario in Scenario,
    encounters: Encounter in Encounter,
    campaigns: Campaign in Campaign,
}

fn list_ids<T>(files: &DataFiles, kind: Kind, earlier: Option<&Table<T>>) -> Table<T> {
    Table::new(kind.noun(), files.layers.stacks(kind).map(|(id, _)| id), earlier)
}

impl Catalog {
    /// Parses and checks every file, and reports all the faults it finds. The lints of `flagfall check` are not run.
    pub fn load(files: &DataFiles) -> Result<Self, DataError> {
        let (catalog, diagnostics) = Loader::load(files, None, None);
        diagnostics.into_result().map(|_| catalog)
    }

    /// A catalog in which this one's ids mean the same. Like [`Self::load`], it runs no lint, so a recording's data
    /// and the reloads in it open whatever lints have been added since.
    pub(crate) fn reload(&self, files: &DataFiles) -> Result<Self, DataError> {
        let (catalog, diagnostics) = Loader::load(files, Some(self), None);
        diagnostics.into_result().map(|_| catalog)
    }

    /// For a designer's files: with the lints. Where there are errors the catalog holds stand-ins, and is fit only to
    /// be checked further.
    pub(crate) fn examine(files: &DataFiles, earlier: Option<&Self>) -> (Self, Diagnostics) {
        Loader::load(files, earlier, Some(lints::run))
    }

    /// The id that the unit's file extends, as it is written.
    pub(crate) fn parent_of_unit(&self, id: &str) -> Option<String> {
        parent_named_by(self.files.layers.top(Kind::Unit, id)?)
    }
}
