//! The glTF files under `assets/models/`, and the pictures and buffers beside them. Only the client decodes them.

use std::sync::Arc;

use crate::{
    defs::Named,
    files::{Diagnostic, File, Id, Span, Table, normalise, suggest},
};

pub(crate) const MESH_EXTENSIONS: [&str; 6] = ["glb", "gltf", "bin", "png", "jpg", "jpeg"];

/// Its id is its path from `assets/models/`.
#[derive(Debug)]
pub(crate) struct MeshFile {
    pub name: String,
    pub bytes: Arc<[u8]>,
}

impl MeshFile {
    pub fn new(file: &File) -> Self {
        Self { name: file.name.clone(), bytes: file.bytes.clone() }
    }

    pub fn fault(&self, cause: &str) -> Diagnostic {
        Diagnostic::new(&Span::of_file(&self.name), format!("this model cannot be drawn: {cause}"))
    }
}

pub(super) fn is_gltf(name: &str) -> bool {
    [".glb", ".gltf"].iter().any(|extension| normalise(name).ends_with(extension))
}

/// A path with forward slashes, and with no `.` or `..`. `None` if it climbs out of where it starts.
fn tidy(path: &str) -> Option<String> {
    let mut steps = Vec::new();
    for step in path.split(['/', '\\']) {
        match step {
            "" | "." => {}
            ".." => drop(steps.pop()?),
            _ => steps.push(step),
        }
    }
    Some(normalise(&steps.join("/")))
}

impl Table<MeshFile> {
    pub fn gltf_files(&self) -> impl Iterator<Item = Id<MeshFile>> {
        self.iter().map(|(id, _)| id).filter(|id| is_gltf(self.text_id(*id)))
    }

    /// By its path, or by as much of the end of that as tells it from the others.
    pub fn locate(&self, file: &Named) -> Result<Id<MeshFile>, Diagnostic> {
        let path = tidy(&file.text).unwrap_or_default();
        let path = path.strip_prefix("assets/models/").unwrap_or(&path);
        let ending = format!("/{path}");
        let alike: Vec<_> = self.gltf_files().filter(|id| self.text_id(*id).ends_with(&ending)).collect();
        let exact = if is_gltf(path) { self.find(path).ok() } else { None };
        match (exact, &alike[..]) {
            (Some(id), _) | (None, &[id]) => Ok(id),
            (None, []) => {
                let depth = path.matches('/').count();
                let ends = self
                    .gltf_files()
                    .map(|id| self.text_id(id))
                    .map(|id| id.rmatch_indices('/').nth(depth).map_or(id, |(slash, _)| &id[slash + 1..]));
                let cause = format!("there is no model file `{}` under `assets/models/`", file.text);
                Err(file.fault(cause).help(suggest(path, ends)))
            }
            (None, _) => {
                let paths: Vec<_> = alike.iter().map(|id| self.text_id(*id)).collect();
                let help = format!("write one of `{}`", paths.join("`, `"));
                Err(file.fault(format!("several model files are called `{}`", file.text)).help(help))
            }
        }
    }

    /// The file at a path that a glTF file gives.
    pub fn beside(&self, gltf: Id<MeshFile>, path: &str) -> Option<&MeshFile> {
        self.find(&tidy(&format!("{}/../{path}", self.text_id(gltf)))?).ok().map(|id| &self[id])
    }
}
