//! All the data, validated and cross-referenced.

use super::{
    Battlefield, DataError, DataFiles, Missile, Model, Rules, Scenario, Terrain, Unit,
    fault::Faults,
    fields::Fields,
    files::Kind,
    inherit::{inheritance_fields, resolve_all},
    item::Item,
    model::MeshFile,
    table::Table,
};

/// Every unit, terrain, battlefield, rules file and scenario. It never changes once loaded.
#[derive(Debug)]
pub struct Catalog {
    pub(crate) meshes: Table<MeshFile>,
    pub(crate) models: Table<Model>,
    pub(crate) missiles: Table<Missile>,
    pub(crate) units: Table<Unit>,
    pub(crate) terrain: Table<Terrain>,
    pub(crate) battlefields: Table<Battlefield>,
    pub(crate) rules: Table<Rules>,
    pub(crate) scenarios: Table<Scenario>,
}

impl Catalog {
    /// Parses and checks every file, and reports all the faults it finds.
    pub fn load(files: &DataFiles) -> Result<Self, DataError> {
        let faults = Faults::default();
        files.faults.iter().for_each(|fault| faults.add(fault.clone()));
        let loader = Loader { files, faults: &faults };

        let meshes = files.stacks(Kind::Mesh).map(|(id, stack)| (id.to_owned(), stack.last().map(MeshFile::new)));
        let meshes = Table::new(Kind::Mesh.names().2, meshes.collect());
        let models = loader.table(Kind::Model, |_, fields| Model::read(fields, &meshes));
        let shelf = super::model::Shelf { models: &models, meshes: &meshes };
        let missiles = loader.table(Kind::Missile, |_, fields| Missile::read(fields, shelf));
        let units = loader.table(Kind::Unit, |_, fields| Unit::read(fields, shelf, &missiles));
        let terrain = loader.table(Kind::Terrain, |id, fields| Terrain::read(id, fields, shelf));
        let battlefields = loader.table(Kind::Battlefield, |_, fields| Battlefield::read(fields, &terrain));
        let rules = loader.table(Kind::Rules, |_, fields| Rules::read(fields));
        let scenarios = Table::new(Kind::Scenario.names().2, Vec::new());
        let mut catalog = Self { meshes, models, missiles, units, terrain, battlefields, rules, scenarios };
        catalog.scenarios = loader.table(Kind::Scenario, |_, fields| Scenario::read(fields, &catalog));

        faults.into_result().map(|()| catalog)
    }
}

struct Loader<'a> {
    files: &'a DataFiles,
    faults: &'a Faults,
}

impl Loader<'_> {
    fn table<T>(&self, kind: Kind, read: impl Fn(&str, &Fields) -> T) -> Table<T> {
        let (_, name, noun) = kind.names();
        let entries = resolve_all(self.files, kind, self.faults).into_iter().map(|(id, node)| {
            let before = self.faults.count();
            let value = node.as_ref().map(|node| {
                Item { node: Some(node), name, faults: self.faults }.record(name, |fields| {
                    let value = read(&id, fields);
                    fields.knows(inheritance_fields(kind));
                    value
                })
            });
            (id, value.filter(|_| self.faults.count() == before))
        });
        Table::new(noun, entries.collect())
    }
}
