//! How a soldier, banner, missile or tree looks: a glTF file and how to play it.

use std::borrow::Cow;

use super::{
    fields::Fields,
    files::File,
    item::Item,
    table::{Id, Table},
    tree::Value,
};

/// The bytes of a `.glb`. Only the client decodes them.
#[derive(Debug)]
pub(crate) struct MeshFile {
    pub name: String,
    pub bytes: Cow<'static, [u8]>,
}

impl MeshFile {
    pub(super) fn new(file: &File) -> Self {
        Self { name: file.name.clone(), bytes: file.bytes.clone() }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Model {
    pub file: Id<MeshFile>,
    pub scale: f32,
    /// Metres covered by one cycle of the `move` clip, before scaling.
    pub stride: f32,
}

impl Model {
    pub(super) fn read(fields: &Fields, meshes: &Table<MeshFile>) -> Self {
        Self {
            file: fields.required("file").reference(meshes),
            scale: fields.optional("scale").map_or(1.0, |item| item.real(0.001..=1000.0)),
            stride: fields.optional("stride").map_or(1.6, |item| item.real(0.01..=1000.0)),
        }
    }
}

/// What a field that holds a model can choose from.
#[derive(Clone, Copy)]
pub(super) struct Shelf<'a> {
    pub models: &'a Table<Model>,
    pub meshes: &'a Table<MeshFile>,
}

impl Shelf<'_> {
    /// An id, or a struct that describes a model.
    pub fn pick(self, item: Item) -> Model {
        match item.node.map(|node| &node.value) {
            Some(Value::Struct { .. } | Value::Tuple { .. }) => {
                item.record("Model", |fields| Model::read(fields, self.meshes))
            }
            _ => self.copy(item.find(self.models)),
        }
    }

    /// A later layer can replace a shipped model but never remove it.
    pub fn pick_or(self, item: Option<Item>, shipped: &str) -> Model {
        item.map_or_else(|| self.copy(self.models.find(shipped).ok()), |item| self.pick(item))
    }

    fn copy(self, id: Option<Id<Model>>) -> Model {
        id.and_then(|id| self.models.sound(id)).cloned().unwrap_or_default()
    }
}
