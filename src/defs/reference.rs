//! Makes `docs/reference.md` from the definitions.

use std::{fmt::Write, fs, path::Path};

use bevy::reflect::Typed;

use super::{Faction, Manifest};
use crate::{
    defs::{
        Ability, Attack, Battlefield, Campaign, Condition, DamageType, Encounter, Equipment, Formation, Kind, Missile,
        Model, Modifier, Perk, Progression, Rules, Scenario, Set, Skill, Stance, StateTag, Status, Terrain, Unit,
        Weather,
    },
    files::{FileKind, reference_tables},
};

const HEAD: &str = "# Field reference

<!-- Made from the definitions by `UPDATE=1 scripts/test reference`. -->

[Data files](data.md) says how files are found, written and inherited. A field in **bold** is required, and one with no
default is absent or empty. A position `(x, z)` is in metres from the middle of the field.
";

fn page() -> String {
    let roots = [
        Unit::type_info(),
        Attack::type_info(),
        Modifier::type_info(),
        Condition::type_info(),
        Equipment::type_info(),
        Set::type_info(),
        Skill::type_info(),
        Perk::type_info(),
        Progression::type_info(),
        Faction::type_info(),
        Campaign::type_info(),
        Encounter::type_info(),
        Ability::type_info(),
        Status::type_info(),
        DamageType::type_info(),
        Missile::type_info(),
        Stance::type_info(),
        Formation::type_info(),
        Weather::type_info(),
        Terrain::type_info(),
        Battlefield::type_info(),
        Scenario::type_info(),
        Model::type_info(),
        Rules::type_info(),
        Manifest::type_info(),
    ];
    let (flags, attacks) = StateTag::ALL.split_at(StateTag::OF_A_FLAG);
    format!(
        "{HEAD}{}\n## Keywords of a situation\n\nOne marked ~ has a strength from 0 to 1, which scales a modifier that depends \
         on it.\n\n{}\n{}",
        reference_tables(&roots),
        keyword_table("a Flag is", flags),
        keyword_table("an attacker is also", attacks),
    )
}

fn keyword_table(title: &str, tags: &[StateTag]) -> String {
    let variants = StateTag::type_info().as_enum().unwrap();
    let mut table = format!("| {title} | when | section of the rules |\n| --- | --- | --- |\n");
    for tag in tags {
        let docs = variants.variant(tag.name()).unwrap().docs().unwrap().trim().replace('\n', "");
        let mark = if tag.is_partial() { " ~" } else { "" };
        let section = tag.section().map_or(String::new(), |section| format!("`{section}` "));
        writeln!(table, "| `{}`{mark} | {docs} | {section}|", tag.name()).unwrap();
    }
    table
}

#[test]
fn the_reference_is_current() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/reference.md");
    if std::env::var_os("UPDATE").is_some() {
        fs::write(&path, page()).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap() == page(), "run `UPDATE=1 scripts/test reference`");
}

#[test]
fn the_reference_has_each_kind_of_file_and_each_section_that_it_links_to() {
    let page = page();
    let titles: Vec<_> = page.lines().filter_map(|line| line.strip_prefix("## ")).collect();
    for kind in Kind::ALL.iter().filter(|kind| kind.is_text()) {
        assert!(titles.contains(&kind.struct_name()), "{kind:?}");
    }
    let anchors: Vec<_> = titles.iter().map(|title| title.to_lowercase().replace(',', "").replace(' ', "-")).collect();
    for link in page.split("](#").skip(1) {
        let anchor = link.split(')').next().unwrap();
        assert_eq!(anchors.iter().filter(|other| *other == anchor).count(), 1, "#{anchor}");
    }
}
