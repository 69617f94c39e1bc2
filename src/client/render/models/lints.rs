//! Warnings about models that can be drawn, but probably not as their author meant.

use std::ops::RangeInclusive;

use super::{BakedMesh, Baker, assembly::ModelAssembly, motions::has_default_name};
use crate::{defs::Model, files::Diagnostic};

/// Metres. A model outside these was probably exported in other units.
const SOLDIER_SIZES: RangeInclusive<f32> = 0.2..=12.0;
const OTHER_SIZES: RangeInclusive<f32> = 0.03..=60.0;
/// A soldier of any size is taken as meant if he is within this factor of his unit's `spacing`.
const SPACING_FACTOR: f32 = 4.0;

/// Covers each unit's model, and whatever else the baker has baked.
pub(super) fn lint_models(baker: &mut Baker) -> Vec<Diagnostic> {
    let catalog = baker.files.catalog;
    let mut warnings = Vec::new();
    for unit in catalog.units.all() {
        let model = catalog.model(&unit.model);
        let mesh = baker.bake_model(model);
        let smallest = SOLDIER_SIZES.start().min(unit.spacing / SPACING_FACTOR);
        let largest = SOLDIER_SIZES.end().max(unit.spacing * SPACING_FACTOR);
        warnings.extend(odd_size(model, &baker.library[mesh], smallest..=largest));
        warnings
            .extend(ModelAssembly::new(model, &mut baker.files).and_then(|figure| unassigned_clips(figure.walker())));
    }
    for (model, mesh) in &baker.baked {
        if !catalog.units.all().any(|unit| std::ptr::eq(catalog.model(&unit.model), *model)) {
            warnings.extend(odd_size(model, &baker.library[*mesh], OTHER_SIZES));
        }
    }
    warnings
}

fn odd_size(model: &Model, mesh: &BakedMesh, usual: RangeInclusive<f32>) -> Option<Diagnostic> {
    if usual.contains(&mesh.radius) {
        return None;
    }
    let shown = |metres: f32| if metres < 1.0 { format!("{metres:.3}") } else { format!("{metres:.0}") };
    let size = if mesh.height > mesh.radius / 2.0 {
        format!("is {} m tall", shown(mesh.height))
    } else {
        format!("reaches {} m from its origin", shown(mesh.radius))
    };
    let cause = format!("this model {size}, where a man is 1.8 m");
    Some(model.file.warning(cause).help("a model is measured in metres; its `scale` makes it larger or smaller"))
}

fn unassigned_clips(figure: &ModelAssembly) -> Option<Diagnostic> {
    let clips = &figure.source.clips;
    if clips.len() < 2 || !clips.iter().all(has_default_name) || figure.model.clips.iter().any(Option::is_some) {
        return None;
    }
    let names: Vec<_> = clips.iter().map(|clip| &*clip.name).collect();
    let cause = format!("the clips of `{}` have no names that say what they show", figure.model.file.text);
    let help = format!(
        "it has `{}`; say which is which with `Model(file: .., clips: Clips(walk: \"{}\"))`",
        names.join("`, `"),
        names[1]
    );
    Some(figure.model.file.warning(cause).help(help))
}
