//! All the data, validated and cross-referenced.

use super::{
    Ability, Battlefield, DamageType, DataError, DataFiles, Formation, Missile, Model, Rules, Scenario, Stance, Status,
    Terrain, Unit, Weather,
    fault::Faults,
    fields::Fields,
    files::Kind,
    inherit::{inheritance_fields, resolve_all},
    item::Item,
    meshes::MeshFile,
    table::Table,
};

/// Every unit, terrain, battlefield, rules file and scenario. It never changes once loaded.
#[derive(Debug)]
pub struct Catalog {
    pub(crate) meshes: Table<MeshFile>,
    pub(crate) models: Table<Model>,
    pub(crate) missiles: Table<Missile>,
    pub(crate) damage_types: Table<DamageType>,
    pub(crate) statuses: Table<Status>,
    pub(crate) abilities: Table<Ability>,
    pub(crate) stances: Table<Stance>,
    pub(crate) formations: Table<Formation>,
    pub(crate) weather: Table<Weather>,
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
        // Every id is known first, so that an ability can name a unit that has that ability.
        let mut all = Self {
            meshes: Table::new(Kind::Mesh.names().2, meshes.collect()),
            models: loader.ids(Kind::Model),
            missiles: loader.ids(Kind::Missile),
            damage_types: loader.ids(Kind::DamageType),
            statuses: loader.ids(Kind::Status),
            abilities: loader.ids(Kind::Ability),
            stances: loader.ids(Kind::Stance),
            formations: loader.ids(Kind::Formation),
            weather: loader.ids(Kind::Weather),
            units: loader.ids(Kind::Unit),
            terrain: loader.ids(Kind::Terrain),
            battlefields: loader.ids(Kind::Battlefield),
            rules: loader.ids(Kind::Rules),
            scenarios: loader.ids(Kind::Scenario),
        };
        all.models = loader.table(Kind::Model, |_, fields| Model::read(fields, &all.models));
        all.missiles = loader.table(Kind::Missile, |_, fields| Missile::read(fields, &all.models));
        all.damage_types = loader.table(Kind::DamageType, |_, fields| DamageType::read(fields));
        all.statuses = loader.table(Kind::Status, |id, fields| Status::read(id, fields, &all));
        all.abilities = loader.table(Kind::Ability, |_, fields| Ability::read(fields, &all));
        all.stances = loader.table(Kind::Stance, Stance::read);
        all.formations = loader.table(Kind::Formation, Formation::read);
        all.weather = loader.table(Kind::Weather, Weather::read);
        all.units = loader.table(Kind::Unit, |_, fields| Unit::read(fields, &all));
        all.terrain = loader.table(Kind::Terrain, |id, fields| Terrain::read(id, fields, &all.models));
        all.battlefields = loader.table(Kind::Battlefield, |_, fields| Battlefield::read(fields, &all.terrain));
        all.rules = loader.table(Kind::Rules, |_, fields| Rules::read(fields, &all));
        all.scenarios = loader.table(Kind::Scenario, |_, fields| Scenario::read(fields, &all));

        faults.into_result().map(|()| all)
    }
}

struct Loader<'a> {
    files: &'a DataFiles,
    faults: &'a Faults,
}

impl Loader<'_> {
    fn ids<T>(&self, kind: Kind) -> Table<T> {
        Table::new(kind.names().2, self.files.stacks(kind).map(|(id, _)| (id.to_owned(), None)).collect())
    }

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
