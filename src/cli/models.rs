//! `flagfall models`.

use std::fmt::Write;

use clap::Args;

use super::{
    DataArgs, Failure,
    output::{print, print_json, warn},
};
use crate::client::survey_models;

#[derive(Args)]
pub(super) struct ModelsArgs {
    /// One unit's id, to list its clips too [default: every unit]
    unit: Option<String>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl ModelsArgs {
    pub fn run(self, data: &DataArgs) -> Result<(), Failure> {
        let catalog = data.catalog()?;
        let (mut surveys, warnings) = survey_models(&catalog)?;
        warnings.briefly().for_each(|warning| warn(&warning));
        if let Some(unit) = &self.unit {
            let id = catalog.units.named(unit)?;
            surveys.retain(|survey| survey.unit == catalog.units.text_id(id));
        }
        if self.json {
            return print_json(&surveys);
        }
        let width = surveys.iter().map(|survey| survey.unit.chars().count()).max().unwrap_or(0).max(4);
        let gait = |metres: f32, slip: Option<f32>| {
            format!("{metres:5.2} m, {:>4}", slip.map_or("?".to_owned(), |slip| format!("{:.0}%", slip * 100.0)))
        };
        let mut text =
            format!("{:width$}   height  stride, slip      run, slip  triangles at each level of detail", "unit");
        for survey in &surveys {
            let triangles: Vec<_> = survey.triangles.iter().map(u32::to_string).collect();
            let [walk, run] = [gait(survey.stride, survey.slip), gait(survey.run_stride, survey.run_slip)];
            let _ = write!(
                text,
                "\n{:width$}  {:5.2} m {walk}  {run}  {}",
                survey.unit,
                survey.height,
                triangles.join(", ")
            );
            if self.unit.is_some() {
                for (motion, clip) in &survey.clips {
                    let _ = write!(text, "\n  {motion:6}  {}", clip.escape_debug());
                }
            }
        }
        print(&text)
    }
}
