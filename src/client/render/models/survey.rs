//! What `check` and `models` say of the models.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Baker, assembly::ModelAssembly, lints::lint_models, motions::Motion};
use crate::{
    defs::{Catalog, MOTIONS},
    files::{DataError, Diagnostics},
};

/// An error for each model or glTF file that cannot be drawn as it is described, and warnings about those that can.
pub(crate) fn check_models(catalog: &Catalog) -> Diagnostics {
    let mut baker = Baker::new(catalog);
    catalog.meshes.gltf_files().for_each(|file| drop(baker.files.read(file)));
    for model in catalog.all_models() {
        baker.bake_model(model);
        model.carrier.as_ref().map(|carrier| baker.bake(carrier));
    }
    let warnings = lint_models(&mut baker);
    Diagnostics::of(baker.files.faults.into_iter().chain(warnings))
}

/// A unit's model, as it was baked.
#[derive(Serialize)]
pub(crate) struct ModelReport {
    pub unit: String,
    pub file: String,
    pub height: f32,
    /// At each level of detail.
    pub triangles: Vec<u32>,
    pub stride: f32,
    pub run_stride: f32,
    /// How far a planted foot strays for each metre walked, and run.
    pub slip: Option<f32>,
    pub run_slip: Option<f32>,
    /// The file's clip for each motion that has one of its own.
    pub clips: BTreeMap<&'static str, String>,
}

/// With the warnings about them.
pub(crate) fn survey_models(catalog: &Catalog) -> Result<(Vec<ModelReport>, Diagnostics), DataError> {
    let mut baker = Baker::new(catalog);
    let surveys = catalog.units.iter().filter_map(|(id, unit)| {
        let mesh = baker.bake(&unit.model);
        let model = catalog.model(&unit.model);
        let figure = ModelAssembly::new(model, &mut baker.files)?;
        let mesh = &baker.library[mesh];
        let clip =
            |motion| Some((MOTIONS[motion], figure.source.clips[figure.assignment.own(Motion(motion))?].name.clone()));
        Some(ModelReport {
            unit: catalog.units.text_id(id).to_owned(),
            file: model.file.text.clone(),
            height: mesh.height,
            triangles: baker.library.levels[mesh.levels.clone()]
                .iter()
                .map(|level| level.indices.len() as u32 / 3)
                .collect(),
            stride: mesh.strides[0].metres,
            run_stride: mesh.strides[1].metres,
            slip: mesh.strides[0].slip,
            run_slip: mesh.strides[1].slip,
            clips: (0..MOTIONS.len()).filter_map(clip).collect(),
        })
    });
    let surveys = surveys.collect();
    let warnings = Diagnostics::of(lint_models(&mut baker));
    baker.finish().1.map_or(Ok((surveys, warnings)), Err)
}
