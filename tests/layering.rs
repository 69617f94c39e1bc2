//! A module imports only from those below it, in the crate and inside `client`.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

use crate::support::{checkout, files_under};

/// The lowest first.
const LAYERS: &[&str] = &[
    "files",
    "defs",
    "field",
    "battle",
    "crowd",
    "ai",
    "narration",
    "record",
    "setup",
    "lab",
    "campaign",
    "net",
    "lsp",
    "client",
    "cli",
    "fuzz",
];
const CLIENT_LAYERS: &[&str] = &[
    "error",
    "job",
    "settings",
    "state",
    "widgets",
    "order_buttons",
    "describe",
    "render",
    "audio",
    "actions",
    "input",
    "hud",
    "replay",
    "sharing",
    "hot_reload",
    "multiplayer",
    "inspector",
    "editor",
    "screens",
    "app",
    "offscreen",
];

fn sources(folder: &Path) -> Vec<(PathBuf, String)> {
    files_under(folder).into_iter().map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

fn src() -> PathBuf {
    checkout("src")
}

/// Words, `::` and single marks, with line comments left out.
fn tokens(text: &str) -> Vec<&str> {
    let is_in_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let mut tokens = Vec::new();
    for line in text.lines() {
        let mut rest = line.trim_start();
        while let Some(first) = rest.chars().next() {
            let length = match first {
                '/' if rest.starts_with("//") => break,
                ':' if rest.starts_with("::") => 2,
                _ if is_in_word(first) => rest.find(|letter| !is_in_word(letter)).unwrap_or(rest.len()),
                _ => first.len_utf8(),
            };
            tokens.push(&rest[..length]);
            rest = rest[length..].trim_start();
        }
    }
    tokens
}

/// Reads one path, or a tree of them in braces, and adds each to `paths` in full.
fn read_tree<'a>(tokens: &mut &[&'a str], mut path: Vec<&'a str>, paths: &mut Vec<Vec<&'a str>>) {
    while let Some(&token) = tokens.split_off_first() {
        match token {
            "{" => {
                while !tokens.is_empty() && tokens[0] != "}" {
                    read_tree(tokens, path.clone(), paths);
                    let rest_of_item = tokens.iter().take_while(|token| ![",", "}"].contains(token)).count();
                    *tokens = tokens[rest_of_item..].strip_prefix(&[","]).unwrap_or(&tokens[rest_of_item..]);
                }
                tokens.split_off_first();
                return;
            }
            "crate" => path.clear(),
            "super" => _ = path.pop(),
            "self" => {}
            name => path.push(name),
        }
        let Some(rest) = tokens.strip_prefix(&["::"]) else { break };
        *tokens = rest;
    }
    paths.push(path);
}

/// Every path that starts with `crate::` or `super::` in the text of `module`, from the crate's root.
fn paths_in<'a>(text: &'a str, module: &[&'a str]) -> Vec<Vec<&'a str>> {
    let tokens = tokens(text);
    let mut rest = &tokens[..];
    let mut paths = Vec::new();
    // The depth of braces at which each enclosing `mod name { .. }` began.
    let mut inline_modules = Vec::new();
    let mut depth = 0;
    loop {
        match *rest {
            [] => return paths,
            ["crate" | "super", "::", ..] => {
                let here = module.iter().copied().chain(inline_modules.iter().map(|(name, _)| *name));
                read_tree(&mut rest, here.collect(), &mut paths);
                continue;
            }
            ["mod", name, "{", ..] => inline_modules.push((name, depth)),
            ["{", ..] => depth += 1,
            ["}", ..] => {
                depth -= 1;
                inline_modules.pop_if(|(_, start)| *start == depth);
            }
            _ => {}
        }
        rest = &rest[1..];
    }
}

/// What breaks the order of `layers`, which are the modules directly under `parent`.
fn violations(parent: &[&str], layers: &[&str]) -> Vec<String> {
    let mut found = Vec::new();
    for (file, text) in sources(&src().join(parent.join("/"))) {
        let name = file.strip_prefix(src()).unwrap().with_extension("");
        let module: Vec<_> = name.iter().map(|part| part.to_str().unwrap()).filter(|part| *part != "mod").collect();
        let Some(layer) = module.get(parent.len()).filter(|layer| !["lib", "main"].contains(layer)) else { continue };
        let Some(own) = layers.iter().position(|listed| listed == layer) else {
            found.push(format!("{}: `{layer}` needs its place in the list", file.display()));
            continue;
        };
        for path in paths_in(&text, &module) {
            // What the parent re-exports could come from any layer, so it counts as above them all.
            let target = path.strip_prefix(parent).and_then(|rest| rest.first());
            if target.is_some_and(|target| !layers[..=own].contains(target)) {
                found.push(format!("{}: `{}` is above `{layer}`", file.display(), path.join("::")));
            }
        }
    }
    found
}

#[test]
fn no_module_imports_one_above_it() {
    let found = [violations(&[], LAYERS), violations(&["client"], CLIENT_LAYERS)].concat();
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
fn every_way_to_write_an_import_is_read() {
    let text = "
        use crate::{battle::Battle, client::{app::{self, play as run}, hud}};
        use super::super::screens::*;
        // crate::cli
        fn draw() { super::super::super::lab::price(); }
        mod tests { use super::draw; }
        use super::Frame;
    ";
    let paths: Vec<_> = paths_in(text, &["client", "render", "sky"]).iter().map(|path| path.join("::")).collect();
    let expected = [
        "battle::Battle",
        "client::app",
        "client::app::play",
        "client::hud",
        "client::screens::*",
        "lab::price",
        "client::render::sky::draw",
        "client::render::Frame",
    ];
    assert_eq!(paths, expected);
}

#[test]
fn only_the_navmesh_names_the_older_bevy() {
    let names_it =
        |text: &str| ["oxidized_navigation::", "nav_bevy", "nav_parry"].iter().any(|name| text.contains(name));
    let naming: Vec<_> = sources(&src()).into_iter().filter(|(_, text)| names_it(text)).map(|(path, _)| path).collect();
    assert_eq!(naming, [src().join("field/navmesh.rs")]);
}

#[test]
fn a_type_name_means_one_thing() {
    let mut homes: BTreeMap<String, BTreeSet<PathBuf>> = BTreeMap::new();
    for (file, text) in sources(&src()) {
        for line in text.lines().filter(|line| !line.starts_with(' ')) {
            let tokens = tokens(line);
            let declared = tokens.windows(2).find(|pair| ["struct", "enum", "trait", "type"].contains(&pair[0]));
            homes.entry(declared.map_or("", |pair| pair[1]).into()).or_default().insert(file.clone());
        }
    }
    assert!(homes.len() > 300, "the types must have been found");
    homes.retain(|name, files| !name.is_empty() && files.len() > 1);
    assert!(homes.is_empty(), "{homes:#?}");
}
