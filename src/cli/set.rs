//! `flagfall set`.

use clap::Args;

use super::{
    DataArgs, Failure,
    inputs::load_and_warn,
    output::{print, printable},
};
use crate::data::{Catalog, Draft, quoted};

#[derive(Args)]
pub(super) struct Set {
    /// A unit's id
    unit: String,
    /// Such as `health=200` or `attacks.Spear.damage=1d8+4`. A list's item goes by its name, or its number from 1; the next number adds one
    #[arg(value_name = "FIELD=VALUE", required = true, value_parser = assignment)]
    values: Vec<(String, String)>,
}

/// The shell takes the quotes off text, so they are put back on what is nothing else.
fn assignment(text: &str) -> Result<(String, String), String> {
    let (field, value) = text.split_once('=').ok_or("expected FIELD=VALUE, such as health=200")?;
    let (field, value) = (field.trim(), value.trim());
    if value.starts_with('+') || field.ends_with(['+', '-', '*']) {
        return Err("give the new value itself, not a change to the old".into());
    }
    let is_name = ["None", "true", "false"].contains(&value) || field.ends_with(".stat");
    let is_ron = is_name || value.parse::<f64>().is_ok() || value.starts_with('"') || value.ends_with([')', ']', '}']);
    let is_prose = field.ends_with("name") || field == "description";
    let is_bare = if is_prose { !value.starts_with('"') && value != "None" } else { !is_ron };
    Ok((field.into(), if is_bare { quoted(value) } else { value.into() }))
}

impl Set {
    pub fn run(self, data: &DataArgs) -> Result<(), Failure> {
        let folders = data.folders();
        let catalog = Catalog::examine(&folders.read(), None).0;
        let mut draft =
            Draft::open(&catalog.files, catalog.units.text_id(catalog.units.named(&self.unit)?), folders.home())?;
        let before = draft.text.clone();
        for (field, value) in &self.values {
            draft.set(&catalog.files, field, value).map_err(|cause| format!("cannot set `{field}`: {cause}"))?;
        }
        if let Err(faults) = load_and_warn(&draft.laid_over(&catalog.files)) {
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
