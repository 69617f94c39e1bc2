//! Loading, with and without the lints.

use std::fs;

use super::{
    lints::{KeywordUses, SoundTree},
    loader::Loader,
};
use crate::{
    defs::{Catalog, DataChange, DataFiles, Rules, StateTag, Unit},
    files::{Diagnostic, DiagnosticSink, Literal, Patch},
};

/// A designer's folder with a unit of this speed, over the shipped files.
fn files_with_speed(speed: u32) -> DataFiles {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("units")).unwrap();
    let text = Literal::from(Patch::extending("spearmen").with("speed", speed)).to_file();
    fs::write(folder.path().join("units/spearmen.ron"), text).unwrap();
    let mut files = DataFiles::shipped();
    files.lay_over(folder.path());
    files
}

fn as_stored(change: DataChange) -> DataChange {
    let mut needed = super::NeededFiles::default();
    needed.add(&DataFiles::shipped(), "crossing");
    serde_json::from_str(&serde_json::to_string(&change.trimmed(&needed)).unwrap()).unwrap()
}

fn spearmen(catalog: &Catalog) -> &Unit {
    &catalog.units[catalog.units.find("spearmen").unwrap()]
}

#[test]
fn a_lint_may_be_an_error_for_a_designer() {
    fn refuse_spearmen(_: &Catalog, trees: &[SoundTree], _: KeywordUses, sink: &DiagnosticSink) {
        let tree = trees.iter().find(|tree| tree.id == "spearmen").unwrap();
        sink.add(Diagnostic::new(&tree.node.span, "no spearmen"));
    }
    let files = files_with_speed(2);
    assert!(Loader::load(&files, None, Some(refuse_spearmen)).1.into_result().is_err());
    assert!(Catalog::load(&files).is_ok());
}

#[test]
fn a_recordings_data_and_its_reloads_meet_no_lint() {
    let [first, second] = [500, 600].map(files_with_speed);
    assert_eq!(Catalog::examine(&first, None).1.warnings(), 1, "a designer is told of that speed");

    let recorded = DataFiles::empty().with(&as_stored(DataChange::between(&DataFiles::empty(), &first)));
    let recorded = recorded.with_models_of(&DataFiles::shipped());
    let catalog = Catalog::load(&recorded).unwrap();
    assert_eq!(spearmen(&catalog).speed, 500.0);
    let reloaded = catalog.reload(&recorded.with(&as_stored(DataChange::between(&first, &second)))).unwrap();
    assert_eq!(spearmen(&reloaded).speed, 600.0);
    // Not even files on a disk are linted on the way that a recording takes.
    assert_eq!(Loader::load(&first, Some(&catalog), None).1.warnings(), 0);
}

#[test]
fn a_keyword_can_be_set_only_with_its_section() {
    let mut files = DataFiles::shipped();
    for section in Rules::sections() {
        files.lay_patch::<Rules>(section, Patch::extending("standard").with(section, Literal::None));
    }
    let catalog = Catalog::load(&files).unwrap();
    let standard = &catalog.rules[catalog.rules.find("standard").unwrap()];
    for section in Rules::sections() {
        let rules = &catalog.rules[catalog.rules.find(section).unwrap()];
        for tag in StateTag::ALL {
            let is_expected = tag.can_be_set_under(standard) && tag.section() != Some(section);
            assert_eq!(tag.can_be_set_under(rules), is_expected, "{tag:?} without {section}");
        }
    }
}

#[test]
fn a_written_battlefield_loads_as_the_same_value() {
    let catalog = Catalog::load(&DataFiles::shipped()).unwrap();
    // A gate's keywords are hashes, which cannot be written.
    let fields: Vec<_> = catalog.battlefields.iter().filter(|(_, field)| field.gates.is_empty()).collect();
    assert!(fields.len() > 3);
    let mut files = catalog.files.clone();
    for (id, field) in &fields {
        files.lay_definition(catalog.battlefields.text_id(*id), *field, &catalog);
    }
    let again = Catalog::load(&files).unwrap();
    for (id, field) in fields {
        assert_eq!(serde_json::to_value(field).unwrap(), serde_json::to_value(&again.battlefields[id]).unwrap());
    }
}
