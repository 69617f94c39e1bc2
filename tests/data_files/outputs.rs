//! No command writes over what it reads, and one that is refused changes nothing.

use std::fs;

use crate::support::{Folder, files_under};

fn folder() -> Folder {
    let folder = Folder::new();
    folder.file("old.jsonl", "{}\n").file("assets/models/skin.png", "paint").file("assets/models/boat.bin", "hull");
    folder.file("config/flagfall/settings.ron", "()").stdout("simulate ambush --until 1 --record kept");
    folder
}

/// The command must say `cause`, and leave every file as it was.
#[track_caller]
fn assert_refused(folder: &Folder, arguments: &str, cause: &str) {
    let contents =
        || files_under(folder.root()).into_iter().map(|path| (fs::read(&path).ok(), path)).collect::<Vec<_>>();
    let before = contents();
    let error = folder.failure(arguments);
    assert!(error.contains(cause), "`{arguments}` said: {error}");
    assert!(contents() == before, "`{arguments}` changed a file");
}

#[test]
fn an_output_is_never_an_input_a_recording_or_another_output() {
    let folder = folder();
    let mut cases = vec![
        ("simulate ambush --trace units/foot.ron", "being read"),
        ("simulate ambush --record nowhere/../units/./foot.ron", "`--record` needs another name"),
        ("simulate ambush --reasons assets/models/boat.bin", "being read"),
        ("simulate ambush --events units/new.ron", "named like a data file"),
        ("simulate ambush --events config/flagfall/settings.ron", "settings"),
        ("simulate ambush --events kept", "a recording"),
        ("simulate ambush --workings new.flagfall", "a recording"),
        ("simulate kept --narration kept", "being read"),
        ("simulate ambush --events new --trace units/../new", "the same file"),
        ("balance foot --runs 1 --csv units/gun.ron", "being read"),
        ("balance foot --runs 1 --html kept", "a recording"),
        ("balance foot --runs 1 --csv old.jsonl --html ./old.jsonl", "the same file"),
        ("campaign --auto --save units/foot.ron", "being read"),
        ("campaign --auto --save units/slot", "read as data"),
        ("campaign --auto --save kept", "a recording"),
        ("campaign --auto --save config/flagfall/settings.ron", "settings"),
    ];
    cases.extend(cfg!(feature = "client").then_some(("shot ambush --out assets/models/skin.png", "being read")));
    cases.into_iter().for_each(|(arguments, cause)| assert_refused(&folder, arguments, cause));
}

#[cfg(unix)]
#[test]
fn a_link_is_the_file_that_it_leads_to() {
    use std::os::unix::fs::symlink;
    let folder = folder();
    symlink("units/foot.ron", folder.path("soft")).unwrap();
    symlink("unmade", folder.path("dangling")).unwrap();
    symlink("circle", folder.path("circle")).unwrap();
    symlink("../../old.jsonl", folder.path("assets/models/linked.bin")).unwrap();
    fs::hard_link(folder.path("units/gun.ron"), folder.path("hard")).unwrap();
    for output in ["soft", "hard", "old.jsonl"] {
        assert_refused(&folder, &format!("simulate ambush --events {output}"), "being read");
    }
    assert_refused(&folder, "simulate ambush --events dangling --trace unmade", "the same file");
    assert_refused(&folder, "simulate ambush --events circle", "cannot write circle");

    let mut redirected = folder.command("simulate ambush --events result");
    let output = redirected.stdout(fs::File::create(folder.path("result")).unwrap()).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("standard output"));
    let piped = folder.stdout("simulate ambush --until 1 --reasons /dev/stdout --events /dev/null --trace /dev/null");
    assert!(piped.contains("\"reasons\""));
}

#[test]
fn every_output_is_tried_before_any_is_written_or_any_work_done() {
    let folder = folder();
    let mut cases = vec![
        ("simulate ambush --events old.jsonl --trace none/t", "cannot write none/t"),
        ("simulate ambush --events old.jsonl --trace new --reasons units", "it is a folder"),
        ("simulate ambush --events old.jsonl --trace new/", "cannot write new/"),
        ("simulate ambush --events old.jsonl --record old.jsonl.d/../old.jsonl", "the same file"),
        ("simulate ambush --events new --record old.jsonl/battle", "cannot write old.jsonl/battle"),
        ("simulate ambsh --events old.jsonl --trace new --record deep/er", "did you mean `ambush`?"),
        ("balance foot --runs 1 --csv old.jsonl --html none/h", "cannot write none/h"),
        ("campaign --auto --save old.jsonl/slot", "cannot write old.jsonl/slot"),
    ];
    cases.extend(
        cfg!(feature = "client").then_some(("shot ambush --sound a.wav --out none/a.png", "cannot write none")),
    );
    cases.into_iter().for_each(|(arguments, cause)| assert_refused(&folder, arguments, cause));
}

#[test]
fn set_writes_nothing_that_check_would_refuse() {
    let folder = Folder::new();
    assert_refused(&folder, "set foot model=lost.glb", "no model file `lost.glb`");
    if cfg!(feature = "client") {
        assert_refused(&folder, r#"set foot model=(file:"troll.glb",clips:(walk:"wlak"))"#, "`wlak`");
    }
    // A fault in another unit's model is not this change's.
    folder.unit("odd", r#"extends: "post", model: "lost.glb""#).stdout("set foot model=troll");

    // The first unit's file makes the current folder a data folder.
    assert_refused(Folder::empty().file("assets/rules/torn.ron", "("), "set knights cost=1", "torn.ron");
    let full = format!("(extends: \"foot\"){}", " ".repeat((4 << 20) - 20));
    assert_refused(Folder::new().file("units/a.ron", full), "set a cost=1000", "4 MiB");
}

#[cfg(target_os = "linux")]
#[test]
fn set_writes_beside_the_users_own_data_and_does_not_hide_it() {
    let folder = Folder::empty();
    folder.data("share/flagfall/data/units", "hens", r#"extends: "archers""#);
    folder.stdout(r#"set knights expectations=[Beats(unit:"hens")]"#);
    assert!(folder.read("share/flagfall/data/units/knights.ron").contains("hens"));
    folder.stdout("check");
}
