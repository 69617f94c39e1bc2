//! What the editor does to files, with no window.

use std::{fs, path::Path};

use bevy::math::{Affine2, Vec2};
use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg32;
use tempfile::TempDir;

use super::{
    document::{Address, Document, EditedFile},
    operations::{self, transform},
    sculpting::{Brush, Sculpting},
    starters::Starters,
    things::Contents,
    tools::{Gesture, TOOLS, Tool, ToolOptions},
};
use crate::{
    defs::{Catalog, DataFiles, Kind},
    files::{LoadStage, PathStep},
};

const SCENARIO: &str = r#"// A trial.
Scenario(
    name: "Trial",
    battlefield: "crossing", // the river
    armies: [
        Army(name: "Red", flags: [
            // The van.
            Flag(id: "a", unit: "spearmen", at: (-40, 20)), // holds the bridge
            Flag(id: "b", unit: "archers", /* far back */ at: (-60.5, 0), facing: 10),
        ]),
        Army(name: "Blue", goals: [Slay(flag: "a")], flags: [(id: "c", unit: "knights", at: (60, 0)), (id: "d", unit: "knights", at: (60, 30))]),
    ],
    triggers: [(when: Destroyed("a"), then: [Win("Blue")])],
)
"#;
const FILE: &str = "assets/scenarios/trial.ron";

fn write(root: &Path, file: &str, bytes: impl AsRef<[u8]>) {
    fs::create_dir_all(root.join(file).parent().unwrap()).unwrap();
    fs::write(root.join(file), bytes).unwrap();
}

fn files_of(root: &Path) -> DataFiles {
    let mut files = DataFiles::shipped();
    files.lay_over(root);
    files
}

fn trial(bytes: impl AsRef<[u8]>) -> (TempDir, Document) {
    let folder = TempDir::new().unwrap();
    write(folder.path(), FILE, bytes);
    let document = Document::open(files_of(folder.path()), folder.path(), "trial").unwrap();
    (folder, document)
}

fn flag(army: usize, index: usize) -> Address {
    Address::of_army(army).field("flags").item(index)
}

fn shift(document: &mut Document, owners: &[Address], by: Vec2) {
    transform(document, Contents::of(document).owned_by(owners), Affine2::from_translation(by)).unwrap();
}

#[test]
fn opening_and_saving_writes_nothing() {
    let folder = TempDir::new().unwrap();
    let files = DataFiles::shipped();
    for (id, _) in files.layers.stacks(Kind::Scenario) {
        let mut document = Document::open(files.clone(), folder.path(), id).unwrap();
        assert!(!document.is_changed() && document.save().unwrap().is_empty(), "{id}");
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn moving_one_flag_changes_only_its_place_however_the_file_is_saved() {
    let encodings: [fn(&str) -> Vec<u8>; 3] = [
        |text| text.into(),
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for encode in encodings {
        let (folder, mut document) = trial(encode(SCENARIO));
        shift(&mut document, &[flag(0, 1)], Vec2::new(5.0, -3.0));
        document.save().unwrap();
        assert!(fs::read(folder.path().join(FILE)).unwrap() == encode(&SCENARIO.replace("(-60.5, 0)", "(-55.5, -3)")));
    }
}

#[test]
fn deleting_copying_and_renaming_keep_the_comments_and_the_layout() {
    let (_folder, mut document) = trial(SCENARIO);
    let text = |document: &Document| document.now.texts[0].clone();
    operations::set_and_rename(&mut document, &flag(0, 0).field("id"), r#""king""#.into()).unwrap();
    assert_eq!(text(&document), SCENARIO.replace(r#""a""#, r#""king""#));

    let before = text(&document);
    let copies = operations::copy(&mut document, &[flag(0, 1), flag(1, 1)], Vec2::Y * 9.0).unwrap();
    assert!(text(&document).contains(
        "10),\n            Flag(id: \"b_2\", unit: \"archers\", /* far back */ at: (-60.5, 9), facing: 10),\n"
    ));
    document.remove(&copies).unwrap();
    assert_eq!(text(&document), before);

    document.remove(&[flag(0, 0), flag(1, 0), flag(1, 1)]).unwrap();
    assert!(
        text(&document).contains("// The van.\n            // holds the bridge\n")
            && text(&document).contains("flags: [])")
    );
}

#[test]
fn what_is_inherited_is_copied_in_only_when_it_is_changed() {
    let (folder, mut document) = trial(r#"(extends: "crossing", name: "Trial")"#);
    operations::add_trigger(&mut document, "horn", "Time(5)", vec![r#"Say("Ho")"#.into()]).unwrap();
    assert!(!document.now.texts[0].contains("armies"));
    shift(&mut document, &[flag(1, 0)], Vec2::X);
    document.save().unwrap();
    let catalog = Catalog::load(&files_of(folder.path())).unwrap();
    let [own, parent] = ["trial", "crossing"].map(|id| &catalog.scenarios[catalog.scenarios.find(id).unwrap()]);
    let moved: Vec<_> = own
        .flags()
        .zip(parent.flags())
        .map(|(own, parent)| own.1.at - parent.1.at)
        .filter(|by| *by != Vec2::ZERO)
        .collect();
    assert_eq!((moved, own.triggers.len()), (vec![Vec2::X], 1));
}

#[test]
fn a_change_from_outside_is_merged_and_a_clash_loses_neither() {
    let (folder, mut document) = trial(SCENARIO);
    shift(&mut document, &[flag(0, 1)], Vec2::X);
    write(folder.path(), FILE, SCENARIO.replace("Trial", "Ordeal"));
    assert!(document.save().unwrap_err().contains("has changed on disk"));
    assert!(document.take_in(files_of(folder.path())));
    let both = SCENARIO.replace("Trial", "Ordeal").replace("-60.5", "-59.5");
    assert_eq!(document.now.texts[0], both);

    let theirs = SCENARIO.replace("-60.5", "-70");
    write(folder.path(), FILE, &theirs);
    assert!(!document.take_in(files_of(folder.path())));
    assert_eq!(document.now.texts[0], theirs);
    document.undo();
    assert_eq!(document.now.texts[0], both);
}

fn sculpt(document: &mut Document, brush: Brush, at: Vec2) -> f32 {
    let battlefield = |document: &Document| {
        let catalog = Catalog::load(&document.files()).unwrap();
        catalog.battlefields.share(catalog.battlefields.find(document.id(EditedFile::Battlefield)).unwrap())
    };
    let before = document.now.clone();
    let mut stroke = Sculpting::begin(brush, battlefield(document), at);
    (0..30).for_each(|_| stroke.dab(at, 30.0, 1.0));
    stroke.finish(document).unwrap();
    document.commit(before);
    battlefield(document).height_at(at)
}

#[test]
fn sculpted_ground_is_saved_as_a_png_under_the_battles_name_and_can_still_be_undone() {
    let folder = TempDir::new().unwrap();
    let mut document = Document::blank(DataFiles::shipped(), folder.path(), "new_battle", Vec2::new(320.0, 240.0));
    assert!((sculpt(&mut document, Brush::Raise, Vec2::ZERO) - 45.0).abs() < 0.01);
    assert!((sculpt(&mut document, Brush::Lower, Vec2::X * 100.0) + 45.0).abs() < 0.01);
    assert!(sculpt(&mut document, Brush::Smooth, Vec2::ZERO) < 30.0);
    document.set(&EditedFile::Scenario.root().field("name"), r#""../The Ford: 1066""#).unwrap();
    document.take_new_ids().unwrap();
    document.save().unwrap();
    assert!(folder.path().join("assets/battlefields/the_ford_1066_ground.png").exists());
    document.undo();
    document.save().unwrap();
    let catalog = Catalog::load(&files_of(folder.path())).unwrap();
    let field = &catalog.battlefields[catalog.scenarios[catalog.scenarios.find("the_ford_1066").unwrap()].battlefield];
    for (x, height) in [(0.0, 45.0), (100.0, -45.0), (-100.0, 0.0)] {
        assert!((field.height_at(Vec2::X * x) - height).abs() < 0.01, "at {x}");
    }
}

#[test]
fn a_save_that_fails_changes_no_file_and_keeps_the_work() {
    let (folder, mut document) = trial(SCENARIO);
    sculpt(&mut document, Brush::Raise, Vec2::new(-100.0, 0.0));
    shift(&mut document, &[flag(0, 1)], Vec2::X);
    let mut permissions = folder.path().join(FILE).metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.path().join(FILE), permissions).unwrap();
    assert!(document.save().unwrap_err().contains("read-only"));
    assert_eq!(fs::read_dir(folder.path().join("assets/battlefields")).unwrap().count(), 0);
    assert!(document.is_changed());
}

#[test]
fn whatever_the_tools_and_the_panel_write_is_well_formed_and_can_be_undone() {
    let catalog = Catalog::load(&DataFiles::shipped()).unwrap();
    let tools: Vec<Tool> = TOOLS.iter().flat_map(|(_, tools)| *tools).map(|(tool, ..)| *tool).collect();
    for seed in 0..4 {
        let mut rng = Pcg32::seed_from_u64(seed);
        let (_folder, mut document) = trial(SCENARIO);
        let first = document.now.texts.clone();
        for _ in 0..80 {
            let before = document.now.clone();
            let contents = Contents::of(&document);
            let trail: Vec<_> = (0..rng.random_range(1..6))
                .map(|_| Vec2::new(rng.random_range(-170.0..170.0), rng.random_range(-130.0..130.0)))
                .collect();
            let chosen: Vec<_> = contents.things.sample(&mut rng, 2).map(|thing| thing.owner.clone()).collect();
            let options = ToolOptions::for_field(Vec2::new(320.0, 240.0));
            let gesture = Gesture {
                tool: *tools.choose(&mut rng).unwrap(),
                options: &options,
                catalog: &catalog,
                contents: &contents,
                field: Vec2::new(320.0, 240.0),
                trail: &trail,
                slack: 1.0,
            };
            let list = [
                Address::of_army(0).field("goals"),
                flag(1, 0).field("orders"),
                EditedFile::Scenario.root().field("triggers").item(0).field("then"),
            ];
            let list = list.choose(&mut rng).unwrap();
            let result = match rng.random_range(0..8) {
                0 => operations::copy(&mut document, &chosen, trail[0]).map(drop),
                1 => document.remove(&chosen),
                2 => transform(&mut document, contents.within(&chosen), operations::turn_about(trail[0], 75.0)),
                3 if document.node(&list.parent()).is_some() => {
                    let variants = document.slot(list).child(None, PathStep::Item(0)).variants();
                    let text = Starters { document: &document, contents: &contents, focus: trail[0] }
                        .variant(variants.choose(&mut rng).unwrap(), list);
                    document.push(list, text).map(drop)
                }
                _ => gesture.write(&mut document, &[]).map(drop),
            };
            if let Err(cause) = result {
                assert!(
                    ["drag", "wall", "rampart", "only one"].iter().any(|word| cause.contains(word)),
                    "seed {seed}: {cause}"
                );
                document.go_to(before.clone());
            }
            document.commit(before);
        }
        let (_, faults) = Catalog::examine(&document.files(), None);
        let malformed = faults.into_iter().find(|fault| fault.stage != LoadStage::Values);
        assert!(malformed.is_none(), "seed {seed}: {malformed:?}");
        assert!(document.earlier.len() > 40 && document.now.texts[0].contains("// holds the bridge"));
        (0..80).for_each(|_| document.undo());
        assert_eq!(document.now.texts, first);
    }
}
