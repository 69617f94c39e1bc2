//! `mod.ron`, `pack`, and zips as layers.

use std::{
    fs,
    io::{Cursor, Write},
};

use zip::{ZipWriter, write::SimpleFileOptions};

use crate::support::{Folder, checkout, files_under};

const UNIT: &[u8] = br#"(name: "Ogres", extends: "trolls", health: 777)"#;

fn zip_of(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn a_packed_mod_fights_as_its_folder_does_with_its_own_model_and_nothing_else_of_its_authors() {
    let folder = Folder::empty();
    folder.stdout("new mod ogres");
    folder.file("ogres/units/ogres.ron", r#"(name: "Ogres", extends: "trolls", model: "big/ogre.glb")"#);
    folder.file("ogres/assets/models/big/ogre.glb", fs::read(checkout("assets/models/troll.glb")).unwrap());
    folder
        .file("ogres/README.md", "Ogres")
        .file("ogres/passwords.txt", "secret")
        .file("ogres/units/.ogres.ron.swp", "");
    assert!(folder.stdout("pack ogres --out ogres.zip").contains("4 files"));
    let first = fs::read(folder.path("ogres.zip")).unwrap();
    folder.stdout("pack ogres --out ogres.zip");
    assert!(first == fs::read(folder.path("ogres.zip")).unwrap());
    let duel = |data| folder.json(&format!("duel ogres knights --runs 3 --data {data}"));
    assert_eq!(duel("ogres"), duel("ogres.zip"));
    folder.stdout("check --strict --data ogres.zip");
    assert!(folder.failure("set ogres cost=1 --data ogres.zip").contains("is in a zip"));

    folder.file("ogres/units/ogres.ron", r#"(name: "Ogres", extends: "troll")"#);
    assert!(folder.failure("pack ogres --out ogres.zip").contains("did you mean `trolls`?"));
    assert!(first == fs::read(folder.path("ogres.zip")).unwrap());
}

#[test]
fn a_zip_is_read_however_people_make_it_and_a_fault_in_it_has_its_place() {
    let folder = Folder::empty();
    for name in ["units/ogres.ron", "Ogres v2/units/ogres.ron", "./units/ogres.RON", r"Ogres\units\ogres.ron"] {
        folder.file("Mod.ZIP", zip_of(&[("__MACOSX/units/._ogres.ron", b"\0\x05"), (name, UNIT), ("notes.txt", b"")]));
        assert!(folder.stdout("explain knights ogres --data Mod.ZIP").contains("Ogres"), "{name}");
    }
    folder.file("bad.zip", zip_of(&[("units/ogres.ron", b"(\n  name: 5)")]));
    assert!(folder.failure("check --data bad.zip").contains("bad.zip/units/ogres.ron:2:9"));
}

#[test]
fn a_zip_that_is_unsafe_damaged_or_too_large_is_refused_and_nothing_is_written() {
    let folder = Folder::empty();
    let mut linked = ZipWriter::new(Cursor::new(Vec::new()));
    linked.add_symlink("units/ogres.ron", "../../outside.ron", SimpleFileOptions::default()).unwrap();
    // Its size, in the central directory, is then a lie.
    let claiming = |size: u32| {
        let mut zip = zip_of(&[("units/ogres.ron", &vec![b' '; 1 << 20])]);
        let header = zip.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
        zip[header + 24..header + 28].copy_from_slice(&size.to_le_bytes());
        zip
    };
    let sound = zip_of(&[("units/ogres.ron", UNIT)]);
    let cases = [
        (zip_of(&[("units/../../ogres.ron", UNIT)]), "leads outside it"),
        (zip_of(&[("/units/ogres.ron", UNIT)]), "leads outside it"),
        (zip_of(&[(r"C:\units\ogres.ron", UNIT)]), "leads outside it"),
        (linked.finish().unwrap().into_inner(), "is a link"),
        (claiming(300 << 20), "unpacks to more than the limit of 256 MiB"),
        (claiming(10), "`units/ogres.ron` in it is"),
        (zip_of(&[("units/ogres.ron", &vec![b' '; 5 << 20])]), "larger than the limit of 4 MiB"),
        (zip_of(&[("holiday.jpg", b"")]), "it has no data"),
        (zip_of(&[("a/units/ogres.ron", UNIT), ("b/units/imps.ron", UNIT)]), "more than one mod"),
        (sound[..sound.len() / 2].to_vec(), "cannot read mod.zip"),
        (
            zip_of(&[("units/ogres.ron", br#"(name: "O", extends: "trolls", model: "../../../troll.glb")"#)]),
            "troll.glb",
        ),
    ];
    folder.file("troll.glb", fs::read(checkout("assets/models/troll.glb")).unwrap());
    for (zip, cause) in cases {
        let error = folder.file("mod.zip", zip).failure("check --data mod.zip");
        assert!(error.contains(cause), "{cause}: {error}");
        assert_eq!(files_under(folder.root()).len(), 2);
    }
}

#[test]
fn a_mod_needs_another_beneath_it_by_its_name_or_its_files() {
    let folder = Folder::empty();
    folder.file(
        "base.zip",
        zip_of(&[("mod.ron", br#"Mod(name: "Big Folk", version: "1.0")"#), ("units/ogres.ron", UNIT)]),
    );
    folder.file("top/units/chief.ron", r#"(extends: "ogres", name: "Chief")"#);
    for needs in ["big folk", "base"] {
        folder.file("top/mod.ron", format!(r#"Mod(name: "Chiefs", needs: ["{needs}"])"#));
        folder.stdout("pack top --out top.zip --data base.zip");
        folder.stdout("check --strict --data base.zip --data top.zip");
        for order in ["--data top", "--data top.zip --data base.zip"] {
            assert!(folder.failure(&format!("check {order}")).starts_with(&format!("error: this mod needs `{needs}`")));
        }
    }
    assert!(
        folder
            .file("top/mod.ron", r#"Mod(nmae: "Chiefs")"#)
            .failure("check --data top")
            .contains("did you mean `name`?")
    );
}
