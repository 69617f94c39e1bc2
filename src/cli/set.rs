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

#[derive(Args)]
pub(super) struct SetArgs {
    /// A unit's id
    unit: String,
    /// Such as `health=200` or `attacks.Spear.damage=1d8+4`. A list's item goes by its name, or its number from 1; the next number adds one
    #[arg(value_name = "FIELD=VALUE", required = true, value_parser = assignment)]
    values: Vec<(String, String)>,
}

/// The shell takes the quotes off text, so they are put back on what is nothing else.
fn assignment(text: &str) -> Result<(String, String), String> {
    let (field, value) = text.split_once('=').ok_or("expected FIELD=VALUE, such as health=200")?;
    let field = field.trim();
    let value = value.trim();
    if value.starts_with('+') || field.ends_with(['+', '-', '*']) {
        return Err("give the new value itself, not a change to the old".into());
    }
    let is_number = number(value).is_some() && !value.trim_start_matches('-').starts_with(['i', 'N']);
    let is_name = ["true", "false"].contains(&value) || field.ends_with(".stat");
    let is_ron = is_number || is_name || value.starts_with('"') || value.ends_with([')', ']', '}']);
    let is_prose = field.ends_with("name") || field == "description";
    let is_optional_text = value.strip_prefix("Some(").and_then(|rest| rest.strip_suffix(')')).is_some_and(is_string);
    let is_text = is_string(value) || is_optional_text;
    let is_bare = value != "None" && !is_text && (is_prose || !is_ron);
    Ok((field.into(), if is_bare { quoted(value) } else { value.into() }))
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
        let mut draft =
            Draft::open(&catalog.files, catalog.units.text_id(catalog.units.named(&self.unit)?), folders.home())?;
        let before = draft.text.clone();
        for (field, value) in &self.values {
            draft.set(&catalog.files, field, value).map_err(|cause| format!("cannot set `{field}`: {cause}"))?;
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
