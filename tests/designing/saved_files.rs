//! A file means the same however an editor has saved it.

use crate::support::{Folder, attack, flag};

const CLEAN: &str = r#"Unit(
    name: "Épéistes 剣士",
    keywords: ["Élite"],
    soldiers: 20,
    health: 50,
    speed: 2,
    attacks: [Attack(name: "Épée", damage: "2d6+3", cooldown: 1)],
    modifiers: [Modifier(stat: DamageDealt, percent: 50, only: "Élite")]
)"#;

fn hash_with(path: &str, bytes: &[u8], more: impl Fn(&Folder)) -> String {
    let folder = Folder::new();
    more(folder.file(path, bytes));
    folder.scenario(20.0, &[flag("a", "épée", (-5.0, 0.0), &attack("b"))], &[flag("b", "foot", (5.0, 0.0), "")]);
    let spaced = Folder::empty();
    std::fs::rename(folder.root(), spaced.path("my mod")).unwrap();
    let output = spaced.command("simulate test").args(["--data", "my mod"]).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn every_way_of_saving_gives_the_same_battle() {
    let clean = hash_with("units/épée.ron", CLEAN.as_bytes(), |_| {});
    let utf16 = |mark: &str, unit: fn(u16) -> [u8; 2]| format!("{mark}{CLEAN}").encode_utf16().flat_map(unit).collect();
    let variants: [Vec<u8>; 11] = [
        format!("\u{feff}{CLEAN}").into(),
        CLEAN.replace('\n', "\r\n").into(),
        CLEAN.replace('\n', " // note\r").into(),
        utf16("\u{feff}", u16::to_le_bytes),
        utf16("\u{feff}", u16::to_be_bytes),
        utf16("", u16::to_le_bytes),
        CLEAN.replace("    ", "\t").into(),
        CLEAN.replace(",\n", ", /* a (comment */ // and \"another\n").into(),
        CLEAN.replace(")]", ",),]").replace("\n)", ",\n)").into(),
        CLEAN.replace("2d6+3", "2D6 + 3").into(),
        CLEAN.replacen("Élite", " E\u{301}LITE", 1).into(),
    ];
    for (index, bytes) in variants.iter().enumerate() {
        assert_eq!(hash_with("units/épée.ron", bytes, |_| {}), clean, "variant {index}");
    }
    for path in ["units/ÉPÉE.RON", "units/old guard/e\u{301}pe\u{301}e.ron"] {
        assert_eq!(hash_with(path, CLEAN.as_bytes(), |_| {}), clean, "{path}");
    }
    let leavings = [
        "épée.ron~",
        ".épée.ron.swp",
        "#épée.ron#",
        "._épée.ron",
        "~$épée.ron",
        "épée.ron.bak",
        "4913",
        ".git/épée.ron",
    ];
    let litter = |folder: &Folder| leavings.iter().for_each(|name| _ = folder.file(&format!("units/{name}"), b"\xff("));
    assert_eq!(hash_with("units/épée.ron", CLEAN.as_bytes(), litter), clean);
    assert_ne!(hash_with("units/épée.ron", CLEAN.replacen("Élite", "Elite", 1).as_bytes(), |_| {}), clean);
}

#[test]
fn what_cannot_be_read_is_named_for_what_it_is() {
    let changed = |from: &str, to: &str| CLEAN.replace(from, to).into_bytes();
    for (bytes, cause) in [
        (b"(name: \"\xc9p\xe9e\")".to_vec(), "Windows-1252"),
        (b"  // nothing yet\n".to_vec(), "the file is empty"),
        (changed("percent: 50", "percent: \"50%\""), "no quotes and no `%`"),
        (changed("\"2d6+3\"", "d6"), "dice go in double quotes"),
        (changed("\"2d6+3\"", "\"7\""), "takes no quotes"),
        (changed("cooldown: 1", "cooldown: 1,25"), "decimal comma"),
    ] {
        let error = Folder::empty().file("units/a.ron", bytes).failure("check");
        assert!(error.contains(cause) && error.contains("units/a.ron:") && error.contains("1 fault"), "{error}");
    }
}
