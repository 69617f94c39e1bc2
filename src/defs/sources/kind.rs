//! The kinds of data file, and where each lives.

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::{
    defs::{MESH_EXTENSIONS, Namespace},
    files::{FileKind, is_hidden, normalise},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) enum Kind {
    Unit,
    Terrain,
    Battlefield,
    Rules,
    Scenario,
    Missile,
    Model,
    Mesh,
    DamageType,
    Status,
    Ability,
    Stance,
    Formation,
    Weather,
    Item,
    Set,
    Skill,
    Progression,
    Campaign,
    Faction,
    Heightmap,
    Perk,
    Encounter,
}

impl Kind {
    pub fn struct_name(self) -> &'static str {
        self.names().1
    }

    /// Where the id of such a file is also a keyword.
    pub fn keyword_namespaces(self) -> &'static [Namespace] {
        match self {
            Self::Status | Self::Stance | Self::Formation | Self::Weather => &[Namespace::Flags],
            Self::DamageType => &[Namespace::Flags, Namespace::DamageTypes],
            Self::Terrain => &[Namespace::Ground],
            _ => &[],
        }
    }

    /// Its folder, its struct, and what messages call it.
    fn names(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Unit => ("units", "Unit", "unit"),
            Self::Terrain => ("assets/terrain", "Terrain", "terrain"),
            Self::Battlefield => ("assets/battlefields", "Battlefield", "battlefield"),
            Self::Heightmap => ("assets/battlefields", "", "heightmap"),
            Self::Rules => ("assets/rules", "Rules", "rules file"),
            Self::Scenario => ("assets/scenarios", "Scenario", "scenario"),
            Self::Missile => ("assets/missiles", "Missile", "missile"),
            Self::Model => ("assets/models", "Model", "model"),
            Self::Mesh => ("assets/models", "", "model file"),
            Self::DamageType => ("assets/damage_types", "DamageType", "damage type"),
            Self::Status => ("assets/statuses", "Status", "status"),
            Self::Ability => ("assets/abilities", "Ability", "ability"),
            Self::Stance => ("assets/stances", "Stance", "stance"),
            Self::Formation => ("assets/formations", "Formation", "formation"),
            Self::Weather => ("assets/weather", "Weather", "weather"),
            Self::Item => ("assets/items", "Item", "item"),
            Self::Set => ("assets/sets", "Set", "set"),
            Self::Skill => ("assets/skills", "Skill", "skill"),
            Self::Progression => ("assets/progression", "Progression", "progression"),
            Self::Campaign => ("assets/campaigns", "Campaign", "campaign"),
            Self::Faction => ("assets/factions", "Faction", "faction"),
            Self::Perk => ("assets/perks", "Perk", "perk"),
            Self::Encounter => ("assets/encounters", "Encounter", "encounter"),
        }
    }
}

impl FileKind for Kind {
    const ALL: &[Self] = &[
        Self::Unit,
        Self::Terrain,
        Self::Battlefield,
        Self::Heightmap,
        Self::Rules,
        Self::Scenario,
        Self::Missile,
        Self::Model,
        Self::Mesh,
        Self::DamageType,
        Self::Status,
        Self::Ability,
        Self::Stance,
        Self::Formation,
        Self::Weather,
        Self::Item,
        Self::Set,
        Self::Skill,
        Self::Progression,
        Self::Campaign,
        Self::Faction,
        Self::Perk,
        Self::Encounter,
    ];
    // What is claimed of one unit is not claimed of another.
    const NOT_INHERITED: &[&str] = &["expectations"];

    fn folder(self) -> &'static str {
        self.names().0
    }

    fn noun(self) -> &'static str {
        self.names().2
    }

    fn is_text(self) -> bool {
        !matches!(self, Self::Mesh | Self::Heightmap)
    }

    fn id_of(self, path: &Path) -> Option<String> {
        let (extensions, id) = match self {
            Self::Mesh => (&MESH_EXTENSIONS[..], path.to_string_lossy().replace('\\', "/")),
            Self::Heightmap => (&["png"][..], path.to_string_lossy().replace('\\', "/")),
            _ => (&["ron"][..], path.file_stem()?.to_string_lossy().into_owned()),
        };
        let own = path.extension()?;
        let wanted = extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension)) && !is_hidden(path);
        wanted.then(|| normalise(&id))
    }

    fn inheritance_fields(self) -> &'static [&'static str] {
        match self {
            Self::Unit => &[
                "extends",
                "remove_keywords",
                "add_keywords",
                "add_modifiers",
                "add_attacks",
                "add_abilities",
                "remove_abilities",
                "add_reactions",
            ],
            Self::Terrain
            | Self::Status
            | Self::Stance
            | Self::Formation
            | Self::Weather
            | Self::Item
            | Self::Skill => &["extends", "remove_keywords", "add_keywords", "add_modifiers"],
            Self::Rules | Self::Perk => &["extends", "add_modifiers"],
            Self::Faction => &["extends", "remove_units", "add_units"],
            Self::Scenario => &["extends", "add_armies", "add_triggers", "add_pickups"],
            Self::Battlefield => &[
                "extends",
                "add_hills",
                "add_zones",
                "add_rocks",
                "add_walls",
                "add_gates",
                "add_stairs",
                "add_towers",
                "add_buildings",
            ],
            Self::Ability | Self::Progression | Self::Campaign | Self::Encounter => &["extends"],
            _ => &[],
        }
    }
}
