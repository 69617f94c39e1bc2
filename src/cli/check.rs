//! `flagfall check`.

use std::{io::Write, path::Path, sync::Arc};

use annotate_snippets::Renderer;
use clap::Args;
use serde_json::json;

use super::{
    DataArgs, Failure,
    output::{print, print_json, progress_bar, warn},
};
use crate::{
    defs::{Catalog, mods_inside},
    files::{Diagnostics, counted},
    lab::try_expectations,
};

#[derive(Args)]
pub(super) struct CheckArgs {
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
    /// Also fight the expectations of these units [default: of every unit]
    #[arg(long, value_name = "UNIT", num_args = 0..)]
    expectations: Option<Vec<String>>,
    /// Print the faults as JSON
    #[arg(long)]
    json: bool,
}

impl CheckArgs {
    pub fn run(self, data: &DataArgs) -> Result<(), Failure> {
        let folders = data.folders();
        if folders.in_use().next().is_none() {
            warn("there is no `units/` here and no `--data`, so only the shipped data is checked");
            if let Some(inner) = mods_inside(Path::new("")).first() {
                warn(&format!("did you mean `--data {}`?", inner.display()));
            }
        }
        let (catalog, diagnostics) = Catalog::examine(&folders.read(), None);
        let diagnostics = diagnostics.and(check_models(&catalog));
        let catalog = Arc::new(catalog);
        let wanted = if diagnostics.errors() == 0 { self.expectations } else { None };
        let trials =
            wanted.map(|units| try_expectations(&catalog, &units, &progress_bar("expectations", 0))).transpose()?;
        let diagnostics =
            diagnostics.and(Diagnostics::of(trials.iter().flatten().filter_map(|trial| trial.fault.clone())));
        let errors = diagnostics.errors();
        let warnings = diagnostics.warnings();
        let passes = errors == 0 && !(self.strict && warnings > 0);
        if self.json {
            print_json(
                &json!({"errors": errors, "warnings": warnings, "faults": diagnostics.to_json(), "expectations": trials}),
            )?;
        } else if errors + warnings > 0 {
            let _ = writeln!(anstream::stderr(), "{}", diagnostics.render(&Renderer::styled()));
        }
        if passes && !self.json {
            let held = trials.map(|trials| format!("\n{} held.", counted(trials.len(), "expectation")));
            print(&format!("No faults in {}.{}", contents(&catalog), held.unwrap_or_default()))?;
        }
        passes.then_some(()).ok_or(Failure::AlreadyReported)
    }
}

pub(super) fn check_models(catalog: &Catalog) -> Diagnostics {
    #[cfg(feature = "client")]
    return crate::client::check_models(catalog);
    #[cfg(not(feature = "client"))]
    Diagnostics::of(catalog.all_models().filter_map(|model| catalog.meshes.locate(&model.file).err()))
}

fn contents(catalog: &Catalog) -> String {
    let counts = [
        (catalog.units.len(), "units"),
        (catalog.factions.len(), "factions"),
        (catalog.terrain.len(), "terrains"),
        (catalog.battlefields.len(), "battlefields"),
        (catalog.rules.len(), "rules files"),
        (catalog.scenarios.len(), "scenarios"),
        (catalog.abilities.len(), "abilities"),
        (catalog.statuses.len(), "statuses"),
        (catalog.stances.len(), "stances"),
        (catalog.formations.len(), "formations"),
        (catalog.weather.len(), "kinds of weather"),
        (catalog.damage_types.len(), "damage types"),
        (catalog.items.len(), "items"),
        (catalog.sets.len(), "sets"),
        (catalog.skills.len(), "skills"),
        (catalog.perks.len(), "perks"),
        (catalog.encounters.len(), "encounters"),
        (catalog.models.len(), "models"),
    ];
    counts.map(|(count, noun)| format!("{count} {noun}")).join(", ")
}
