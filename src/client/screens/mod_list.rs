//! The player's mods: what each does, and switching and ordering them.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use crate::{
    client::{
        hot_reload::switch_folders,
        settings::Profile,
        state::{GameData, edit_profile, file_name_of, install_mod, installed_mods, mods_named},
    },
    defs::{Catalog, DataFiles, Folders, Kind},
    files::{FileKind, Overlap, counted},
};

const MOST_NAMED: usize = 14;
const MOST_FAULTS: usize = 3;

#[derive(Resource, Default)]
pub(super) struct ModList {
    /// Those that are on come first, the lowest layer first.
    pub mods: Vec<ListedMod>,
    /// The name of the one whose details are shown.
    pub chosen: String,
    /// What came of the last press.
    pub said: Option<Result<String, String>>,
    pub installed: Vec<PathBuf>,
}

#[derive(Clone, PartialEq)]
pub(super) struct ListedMod {
    /// In the mods folder.
    pub name: String,
    pub title: String,
    pub is_on: bool,
    pub description: String,
    /// Each a heading and its words.
    pub facts: Vec<(&'static str, String)>,
    pub collisions: Vec<String>,
    pub faults: Vec<String>,
}

fn title_of(files: &DataFiles, root: &Path) -> String {
    let manifest = files
        .mods
        .iter()
        .find(|laid| laid.root == root)
        .map(|laid| &laid.manifest)
        .filter(|manifest| !manifest.name.is_empty());
    manifest.map_or(file_name_of(root), |manifest| format!("{} {}", manifest.name, manifest.version).trim().into())
}

/// A line for each folder, such as "units: archers, knights".
fn list_files(files: &[(Kind, &str)]) -> String {
    let of_kind = |files: &[(Kind, &str)]| {
        let ids: Vec<_> = files.iter().take(MOST_NAMED).map(|(_, id)| *id).collect();
        let more =
            if files.len() > MOST_NAMED { format!(" and {} more", files.len() - MOST_NAMED) } else { String::new() };
        format!("{}: {}{more}", files[0].0.folder().trim_start_matches("assets/").replace('_', " "), ids.join(", "))
    };
    files.chunk_by(|a, b| a.0.folder() == b.0.folder()).map(of_kind).collect::<Vec<_>>().join("\n")
}

impl ListedMod {
    /// `files` have it among them.
    fn of(files: &DataFiles, root: &Path, is_on: bool) -> Self {
        let manifest =
            files.mods.iter().find(|laid| laid.root == root).map(|laid| laid.manifest.clone()).unwrap_or_default();
        let own = files.overlaps(root);
        let those = |wanted: &[Overlap]| {
            list_files(
                &own.iter()
                    .filter(|(.., overlap, _)| wanted.contains(overlap))
                    .map(|(kind, id, ..)| (*kind, *id))
                    .collect::<Vec<_>>(),
            )
        };
        let facts = [
            ("Needs", manifest.needs.join(", ")),
            ("Adds", those(&[Overlap::Adds])),
            ("Changes", those(&[Overlap::Patches])),
            ("Replaces", those(&[Overlap::Replaces, Overlap::Collides])),
        ];
        let mut collisions = Vec::new();
        for winner in &files.mods {
            for (kind, id, overlap, beneath) in files.overlaps(&winner.root) {
                let Some(loser) =
                    beneath.and_then(|file| file.root.as_deref()).filter(|_| overlap == Overlap::Collides)
                else {
                    continue;
                };
                if winner.root == root || loser == root {
                    let [winner, loser] = [&*winner.root, loser].map(|root| title_of(files, root));
                    collisions.push(format!("The {} {id} of {winner} hides that of {loser}.", kind.noun()));
                }
            }
        }
        let faults = Catalog::load(files).err().into_iter().flat_map(|error| error.0);
        let is_own = |name: &str| Path::new(name).starts_with(root);
        let faults = faults.filter(|fault| !is_on || is_own(&fault.span.source.name)).take(MOST_FAULTS);
        let folder = root
            .parent()
            .map(|folder| format!("{}{}", folder.display(), std::path::MAIN_SEPARATOR))
            .unwrap_or_default();
        Self {
            name: file_name_of(root),
            title: title_of(files, root),
            is_on,
            description: manifest.description,
            facts: facts.into_iter().filter(|(_, words)| !words.is_empty()).collect(),
            collisions,
            faults: faults.map(|fault| format!("{}: {}", fault.span, fault.cause).replace(&folder, "")).collect(),
        }
    }
}

fn folders_with(world: &World, mods: Vec<PathBuf>) -> Folders {
    Folders { mods, ..world.resource::<GameData>().folders.clone() }
}

pub(super) fn read_list(world: &mut World) {
    let installed = installed_mods();
    let on = mods_named(&world.resource::<Profile>().mods);
    let in_use = folders_with(world, on.clone()).read();
    let mut mods: Vec<_> = on.iter().map(|root| ListedMod::of(&in_use, root, true)).collect();
    for root in installed.iter().filter(|root| !on.contains(root)) {
        // As it would be if it were switched on.
        mods.push(ListedMod::of(&folders_with(world, on.iter().chain([root]).cloned().collect()).read(), root, false));
    }
    let mut list = world.resource_mut::<ModList>();
    if mods.iter().all(|listed| listed.name != list.chosen) {
        list.chosen = mods.first().map(|listed| listed.name.clone()).unwrap_or_default();
    }
    list.mods = mods;
    list.installed = installed;
}

/// A change that would break data that is sound is refused. While it is broken, any change is taken.
fn change(world: &mut World, name: &str, done: &str, edit: impl FnOnce(&mut Vec<String>)) {
    let before = mods_named(&world.resource::<Profile>().mods);
    let mut names: Vec<_> = before.iter().map(|path| file_name_of(path)).collect();
    edit(&mut names);
    let folders = folders_with(world, mods_named(&names));
    let said = match Catalog::load(&folders.read()) {
        Ok(catalog) => {
            edit_profile(world, |profile| profile.mods = names);
            switch_folders(world, folders, catalog);
            Ok(done.into())
        }
        Err(error) if Catalog::load(&folders_with(world, before).read()).is_err() => {
            edit_profile(world, |profile| profile.mods = names);
            Err(format!(
                "The mods that are on still have {}, so they are not in use.",
                counted(error.0.errors(), "fault")
            ))
        }
        Err(error) => Err(format!(
            "Nothing is changed: {}.",
            error.0.into_iter().next().map(|fault| fault.cause).unwrap_or_default()
        )),
    };
    let mut list = world.resource_mut::<ModList>();
    list.said = Some(said);
    list.chosen = name.into();
    read_list(world);
}

pub(super) fn switch(world: &mut World, name: &str, is_on: bool) {
    let done = format!("{name} is {}.", if is_on { "in use" } else { "switched off" });
    change(world, name, &done, |names| match is_on {
        true if names.iter().all(|other| other != name) => names.push(name.into()),
        true => {}
        false => names.retain(|other| other != name),
    });
}

pub(super) fn reorder(world: &mut World, name: &str, by: isize) {
    change(world, name, "The order is changed.", |names| {
        let from = names.iter().position(|other| other == name);
        if let Some((from, to)) =
            from.and_then(|from| Some((from, from.checked_add_signed(by).filter(|to| *to < names.len())?)))
        {
            names.swap(from, to);
        }
    });
}

pub(super) fn take_dropped(world: &mut World, path: &Path) {
    match install_mod(path) {
        Ok(name) => switch(world, &name, true),
        Err(cause) => world.resource_mut::<ModList>().said = Some(Err(cause)),
    }
}
