//! A module imports only from those below it.

use std::{
    fs,
    path::{Path, PathBuf},
};

use crate::support::{checkout, files_under};

/// The lowest first.
const LAYERS: [&str; 10] = ["data", "field", "battle", "crowd", "ai", "record", "lab", "campaign", "client", "cli"];

fn sources(folder: &Path) -> Vec<(PathBuf, String)> {
    files_under(folder).into_iter().map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

fn src() -> PathBuf {
    checkout("src")
}

#[test]
fn no_module_names_one_above_it() {
    let folders = fs::read_dir(src()).unwrap().filter(|entry| entry.as_ref().unwrap().path().is_dir());
    assert_eq!(folders.count(), LAYERS.len(), "a new module needs its place in the list");
    for (index, layer) in LAYERS.iter().enumerate() {
        for (path, text) in sources(&src().join(layer)) {
            let mut paths = text
                .split(|letter: char| !letter.is_alphanumeric() && !"_:".contains(letter))
                .flat_map(|path| path.rsplit("::").skip(1));
            let upward = paths.find(|module| LAYERS[index + 1..].contains(module));
            assert_eq!(upward, None, "{}", path.display());
        }
    }
}

#[test]
fn only_the_navmesh_names_the_older_bevy() {
    let names_it =
        |text: &str| ["oxidized_navigation::", "nav_bevy", "nav_parry"].iter().any(|name| text.contains(name));
    let naming: Vec<_> = sources(&src()).into_iter().filter(|(_, text)| names_it(text)).map(|(path, _)| path).collect();
    assert_eq!(naming, [src().join("field/navmesh.rs")]);
}
