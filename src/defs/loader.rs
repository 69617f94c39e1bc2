//! Reads each file into the catalog, and then lints those that have no errors.

use std::{
    any::{Any, TypeId},
    cell::RefCell,
};

use super::lints::{KeywordUses, Lints, SoundTree};
use crate::{
    defs::{Catalog, DataFiles, Definition, Kind, MeshFile, Namespace, StateTag, Unit, link_units},
    files::{DiagnosticSink, Diagnostics, FileKind, ReadContext, ValueReader},
};

pub(super) struct Loader {
    pub catalog: Catalog,
    pub keywords: RefCell<KeywordUses>,
    pub sink: DiagnosticSink,
    /// Kept only if they are to be linted.
    sound_trees: Option<RefCell<Vec<SoundTree>>>,
}

impl Loader {
    pub fn load(files: &DataFiles, earlier: Option<&Catalog>, lints: Option<Lints>) -> (Catalog, Diagnostics) {
        let mut loader = Self {
            // Every id is known first, so that an ability can name a unit that has that ability.
            catalog: Catalog::of_ids(files, earlier),
            keywords: RefCell::default(),
            sink: DiagnosticSink::default(),
            sound_trees: lints.map(|_| RefCell::default()),
        };
        let layers = &files.layers;
        layers.faults.iter().for_each(|fault| loader.sink.add(fault.clone()));
        loader.read_tables();

        let Self { mut catalog, keywords, sink, sound_trees } = loader;
        let mut keywords = keywords.into_inner();
        layers.stacks(Kind::Unit).for_each(|(id, _)| keywords.carry(Namespace::UnitIds, id, None));
        let meshes = layers.stacks(Kind::Mesh).filter_map(|(_, stack)| stack.last());
        catalog.meshes.fill(meshes.map(|file| (MeshFile::new(file), true)).collect());
        let is_listed = |tag: &StateTag| {
            keywords.carries(*tag) || earlier.is_some_and(|earlier| earlier.listed_tags.contains(*tag))
        };
        catalog.listed_tags = StateTag::ALL.iter().copied().filter(is_listed).collect();
        if let Some((lints, trees)) = lints.zip(sound_trees) {
            lints(&catalog, &trees.into_inner(), keywords, &sink);
        }
        (catalog, sink.finish(&layers.unread))
    }

    /// In the order of their ids: each value, and whether its file is free of errors.
    pub fn read_all<T: Definition>(&self) -> Vec<(T, bool)> {
        let layers = &self.catalog.files.layers;
        let trees = layers.stacks(T::KIND).zip(layers.resolve_all(T::KIND, &self.sink));
        let values = trees.enumerate().map(|(position, ((id, _), tree))| {
            let errors = self.sink.count();
            let node = tree.as_ref().map(|tree| &tree.node);
            let mut reader = ValueReader::new(node, T::KIND.struct_name()).reporting_to(&self.sink);
            reader.context = self;
            reader.file_id = id;
            reader.is_orphan = tree.as_ref().is_none_or(|tree| tree.is_orphan);
            let value = reader.read_file(T::KIND.inheritance_fields());
            let is_sound = !reader.is_orphan && self.sink.count() == errors;
            if let (true, Some(kept), Some(tree)) = (is_sound, &self.sound_trees, tree) {
                kept.borrow_mut().push(SoundTree { kind: T::KIND, id: id.into(), position, node: tree.node });
            }
            (value, is_sound)
        });
        let mut values: Vec<_> = values.collect();
        if let Some(units) = (&mut values as &mut dyn Any).downcast_mut::<Vec<(Unit, bool)>>() {
            link_units(units, &self.catalog.units);
        }
        values
    }
}

impl ReadContext for Loader {
    fn table_of(&self, entry: TypeId) -> Option<&dyn Any> {
        self.catalog.table_of(entry)
    }

    fn folder_of(&self, struct_name: &str) -> Option<&'static str> {
        Kind::ALL.iter().find(|kind| kind.struct_name() == struct_name).map(|kind| kind.folder())
    }
}

impl<'a> ValueReader<'a> {
    fn loader(self) -> &'a Loader {
        let context: &dyn Any = self.context;
        context.downcast_ref().expect("a definition is checked only as it is loaded")
    }

    /// The catalog that is being loaded. Only [`Table::sound`] can tell whether an entry has been read yet.
    pub(crate) fn catalog(self) -> &'a Catalog {
        &self.loader().catalog
    }

    /// Does nothing for a default, or for a value that a lint reads again.
    pub(crate) fn note_keyword(self, note: impl FnOnce(&mut KeywordUses)) {
        if !self.is_quiet() {
            note(&mut self.loader().keywords.borrow_mut());
        }
    }
}
