//! `flagfall set`.

use std::path::PathBuf;

use clap::Args;

use super::{
    DataArgs, Failure,
    check::check_models,
    inputs::load_and_warn,
    output::{print, printable},
};
use crate::{
    defs::{Catalog, Draft},
    files::{is_string, number, quoted},
};
use crate::{
    defs::{DataFiles, Folders, Kind},
    files::{FileKind, ValueSlot, normalise, suggest},
};

#[derive(Args)]
pub(super) struct SetArgs {
    /// An id, such as `knights` or `fireball`. Where kinds share one and it is no unit's, put the folder first: `statuses/poison`
    #[arg(value_name = "ID")]
    file: String,
    /// Such as `health=200` or `attacks.Spear.damage=1d8+4`. A list's item goes by its name, or its number from 1; the next number adds one
    #[arg(value_name = "FIELD=VALUE", required = true, value_parser = assignment)]
    values: Vec<(String, String)>,
}

fn assignment(text: &str) -> Result<(String, String), String> {
    let (field, value) = text.split_once('=').ok_or("expected FIELD=VALUE, such as health=200")?;
    let field = field.trim();
    let value = value.trim();
    if value.starts_with('+') || field.ends_with(['+', '-', '*']) {
        return Err("give the new value itself, not a change to the old".into());
    }
    Ok((field.into(), value.into()))
}

/// The shell takes the quotes off text, so they are put back on what is nothing else.
fn as_ron(kind: Kind, field: &str, value: &str) -> String {
    let slot = ValueSlot::of_file(kind.type_info()).at_path(field);
    let is_number = number(value).is_some() && !value.trim_start_matches('-').starts_with(['i', 'N']);
    let is_variant = slot.variants().iter().any(|variant| variant.name == value) || field.ends_with(".stat");
    let is_ron = is_number
        || is_variant
        || ["true", "false"].contains(&value)
        || value.starts_with('"')
        || value.ends_with([')', ']', '}']);
    let is_optional_text = value.strip_prefix("Some(").and_then(|rest| rest.strip_suffix(')')).is_some_and(is_string);
    let is_bare = value != "None" && !is_string(value) && !is_optional_text && (slot.is_text() || !is_ron);
    if is_bare { quoted(value) } else { value.into() }
}

/// By its id, with its folder or without. Of several kinds with that id, it is the one that has the field.
fn file_named<'a>(files: &'a DataFiles, name: &str, field: &str) -> Result<(Kind, &'a str), String> {
    let name = normalise(name).replace('\\', "/");
    let (folder, id) = name.trim_end_matches(".ron").rsplit_once('/').unwrap_or(("", name.trim_end_matches(".ron")));
    let short = |kind: Kind| kind.folder().trim_start_matches("assets/");
    let all = files.layers.stacks.keys().filter(|(kind, _)| kind.is_text()).map(|(kind, id)| (*kind, &**id));
    let in_folder = all.filter(|(kind, _)| folder.is_empty() || folder.split('/').any(|part| part == short(*kind)));
    let mut found: Vec<_> = in_folder.clone().filter(|(_, other)| *other == id).collect();
    let has_field = |(kind, _): &(Kind, &str)| {
        *kind == Kind::Unit || ValueSlot::of_file(kind.type_info()).at_path(field).field.is_some()
    };
    if found.iter().any(has_field) {
        found.retain(has_field);
    }
    match found[..] {
        [] if in_folder.clone().next().is_none() => Err(format!(
            "there is no data folder `{folder}`; {}",
            suggest(folder, Folders::layout().into_iter().map(|folder| folder.trim_start_matches("assets/")))
        )),
        [] => Err(format!("there is no unit or other file `{id}`; {}", suggest(id, in_folder.map(|(_, id)| id)))),
        [only] | [only @ (Kind::Unit, _), ..] => Ok(only),
        ref several => {
            let names: Vec<_> = several.iter().map(|(kind, id)| format!("`{}/{id}`", short(*kind))).collect();
            Err(format!("more than one file is called `{id}`; say {}", names.join(" or ")))
        }
    }
}

/// A model that was faulty before is no reason to refuse the change.
fn check_new_models(before: &Catalog, after: &Catalog) -> Result<(), Failure> {
    if before.look() == after.look() {
        return Ok(());
    }
    check_models(after).without(&check_models(before)).into_result()?;
    Ok(())
}

impl SetArgs {
    pub fn run(self, data: &DataArgs) -> Result<(), Failure> {
        let mut folders = data.folders();
        if folders.in_use().next().is_none() {
            // Once the file is written, the current folder is laid over the shipped data with whatever else it has.
            folders.named.push(PathBuf::new());
        }
        let catalog = Catalog::examine(&folders.read(), None).0;
        let (kind, id) = file_named(&catalog.files, &self.file, &self.values[0].0)?;
        let mut draft = Draft::open(&catalog.files, (kind, id), folders.home())?;
        let before = draft.text.clone();
        for (field, value) in &self.values {
            draft
                .set(&catalog.files, field, &as_ron(kind, field, value))
                .map_err(|cause| format!("cannot set `{field}`: {cause}"))?;
        }
        let checked = load_and_warn(&draft.laid_over(&catalog.files));
        if let Err(faults) = checked.and_then(|changed| check_new_models(&catalog, &changed)) {
            faults.report();
            return Err(format!("{} is left as it was", draft.path.display()).into());
        }
        draft.save()?;
        let only_in = |mark: char, text: &str, other: &str| -> String {
            let lines = text.lines().filter(|line| !other.lines().any(|other| other == *line));
            lines.map(|line| format!("{mark} {}\n", line.trim())).collect()
        };
        let changes = only_in('-', &before, &draft.text) + &only_in('+', &draft.text, &before);
        print(&printable(&format!("{changes}Wrote {}.", draft.path.display())))
    }
}
