//! Reads each glTF file once, and keeps what was wrong.

use std::rc::Rc;

use super::{document::GltfFile, model_file::ModelFile};
use crate::{
    defs::{Catalog, MeshFile, Named},
    files::{Diagnostic, Id},
};

pub(super) struct ModelFileCache<'a> {
    pub catalog: &'a Catalog,
    pub faults: Vec<Diagnostic>,
    sources: Vec<(Id<MeshFile>, Result<Rc<ModelFile>, Diagnostic>)>,
}

impl<'a> ModelFileCache<'a> {
    pub fn new(catalog: &'a Catalog) -> Self {
        Self { catalog, faults: Vec::new(), sources: Vec::new() }
    }

    pub fn source(&mut self, file: &Named) -> Option<Rc<ModelFile>> {
        let id = self.catalog.meshes.locate(file).map_err(|fault| self.faults.push(fault)).ok()?;
        self.read(id)
    }

    pub fn read(&mut self, id: Id<MeshFile>) -> Option<Rc<ModelFile>> {
        let known = self.sources.iter().position(|(other, _)| *other == id).unwrap_or_else(|| {
            let source = GltfFile::open(self.catalog, id).and_then(|file| ModelFile::read(&file));
            self.sources.push((id, source.map(Rc::new).map_err(|cause| self.catalog.meshes[id].fault(&cause))));
            self.sources.len() - 1
        });
        self.sources[known].1.clone().map_err(|fault| self.faults.push(fault)).ok()
    }
}
