//! All the data, validated and cross-referenced.

use std::cell::RefCell;

use super::{
    Ability, Battlefield, Campaign, Cue, DamageType, DataError, DataFiles, Equipment, Findings, Formation, Missile,
    Model, Progression, Rules, Scenario, Set, Skill, Stance, Status, Terrain, Unit, Weather,
    fault::Faults,
    fields::Fields,
    inherit::{inheritance_fields, parent_of, resolve_all},
    item::Item,
    kind::Kind,
    lexicon::Realm,
    lints::{self, SoundTree},
    meshes::MeshFile,
    table::Table,
};

/// All that the data files describe: units, terrain, rules, scenarios and the rest. It never changes once loaded.
#[derive(Debug)]
pub struct Catalog {
    /// What it was loaded from.
    pub(crate) files: DataFiles,
    /// The few cues that some file gives as a keyword. No other need be looked for in any list.
    pub(crate) listed_cues: Vec<Cue>,
    pub(crate) meshes: Table<MeshFile>,
    pub(crate) models: Table<Model>,
    pub(crate) missiles: Table<Missile>,
    pub(crate) damage_types: Table<DamageType>,
    pub(crate) statuses: Table<Status>,
    pub(crate) abilities: Table<Ability>,
    pub(crate) stances: Table<Stance>,
    pub(crate) formations: Table<Formation>,
    pub(crate) weather: Table<Weather>,
    pub(crate) progressions: Table<Progression>,
    pub(crate) skills: Table<Skill>,
    pub(crate) items: Table<Equipment>,
    pub(crate) sets: Table<Set>,
    pub(crate) units: Table<Unit>,
    pub(crate) terrain: Table<Terrain>,
    pub(crate) battlefields: Table<Battlefield>,
    pub(crate) rules: Table<Rules>,
    pub(crate) scenarios: Table<Scenario>,
    pub(crate) campaigns: Table<Campaign>,
}

impl Catalog {
    pub(crate) fn parent_of_unit(&self, id: &str) -> Option<String> {
        parent_of(&self.files, Kind::Unit, id)
    }

    /// Parses and checks every file, and reports all the faults it finds.
    pub fn load(files: &DataFiles) -> Result<Self, DataError> {
        let (catalog, findings) = Self::read(files, None, false);
        findings.into_result().map(|_| catalog)
    }

    /// A catalog in which this one's ids mean the same.
    pub(crate) fn reload(&self, files: &DataFiles) -> Result<Self, DataError> {
        let (catalog, findings) = Self::read(files, Some(self), false);
        findings.into_result().map(|_| catalog)
    }

    /// Where there are errors the catalog holds stand-ins, and is fit only to be checked further.
    pub(crate) fn examine(files: &DataFiles, earlier: Option<&Self>) -> (Self, Findings) {
        Self::read(files, earlier, true)
    }

    /// Lints only warn, so whoever shows no warnings can go without them.
    fn read(files: &DataFiles, earlier: Option<&Self>, with_lints: bool) -> (Self, Findings) {
        let faults = Faults::default();
        files.faults.iter().for_each(|fault| faults.add(fault.clone()));
        let loader = Loader { files, faults: &faults, sound_trees: with_lints.then(RefCell::default) };
        macro_rules! load {
            ($($table:ident: $kind:ident = |$id:pat_param, $fields:ident, $all:pat_param| $read:expr;)*) => {{
                // Every id is known first, so that an ability can name a unit that has that ability.
                let mut all = Self {
                    files: files.clone(),
                    listed_cues: Vec::new(),
                    meshes: loader.ids(Kind::Mesh, earlier.map(|earlier| &earlier.meshes)),
                    $($table: loader.ids(Kind::$kind, earlier.map(|earlier| &earlier.$table))),*
                };
                $(let values = loader.read(Kind::$kind, |$id, $fields| {
                    let $all = &all;
                    $read
                });
                all.$table.fill(values);)*
                all
            }};
        }
        let mut catalog = load! {
            models: Model = |_, fields, all| Model::read(fields, &all.models);
            missiles: Missile = |_, fields, all| Missile::read(fields, &all.models);
            damage_types: DamageType = |id, fields, _| DamageType::read(id, fields);
            statuses: Status = |id, fields, all| Status::read(id, fields, all);
            abilities: Ability = |_, fields, all| Ability::read(fields, all);
            stances: Stance = |id, fields, _| Stance::read(id, fields);
            formations: Formation = |id, fields, _| Formation::read(id, fields);
            weather: Weather = |id, fields, _| Weather::read(id, fields);
            progressions: Progression = |_, fields, _| Progression::read(fields);
            skills: Skill = |_, fields, _| Skill::read(fields);
            items: Item = |_, fields, all| Equipment::read(fields, all);
            sets: Set = |_, fields, all| Set::read(fields, all);
            units: Unit = |_, fields, all| Unit::read(fields, all);
            terrain: Terrain = |id, fields, all| Terrain::read(id, fields, &all.models);
            battlefields: Battlefield = |_, fields, all| Battlefield::read(fields, &all.terrain);
            rules: Rules = |_, fields, all| Rules::read(fields, all);
            scenarios: Scenario = |_, fields, all| Scenario::read(fields, all);
            campaigns: Campaign = |_, fields, all| Campaign::read(fields, all);
        };
        files.stacks(Kind::Unit).for_each(|(id, _)| faults.lexicon.borrow_mut().carry(Realm::UnitIds, id, None));
        let meshes = files.stacks(Kind::Mesh).filter_map(|(_, stack)| stack.last());
        catalog.meshes.fill(meshes.map(|file| (MeshFile::new(file), true)).collect());
        let is_listed = |cue: &Cue| {
            faults.lexicon.borrow().carries(*cue) || earlier.is_some_and(|earlier| earlier.listed_cues.contains(cue))
        };
        catalog.listed_cues = Cue::ALL.iter().copied().filter(is_listed).collect();
        if let Some(trees) = loader.sound_trees {
            lints::run(&catalog, &trees.into_inner(), &faults);
        }
        (catalog, faults.into_findings(&files.unread))
    }
}

struct Loader<'a> {
    files: &'a DataFiles,
    faults: &'a Faults,
    /// Kept only if they are to be linted.
    sound_trees: Option<RefCell<Vec<SoundTree>>>,
}

impl Loader<'_> {
    fn ids<T>(&self, kind: Kind, earlier: Option<&Table<T>>) -> Table<T> {
        Table::new(kind.names().2, self.files.stacks(kind).map(|(id, _)| id), earlier)
    }

    fn read<T>(&self, kind: Kind, read: impl Fn(&str, &Fields) -> T) -> Vec<(T, bool)> {
        let name = kind.names().1;
        let trees = self.files.stacks(kind).zip(resolve_all(self.files, kind, self.faults));
        let values = trees.enumerate().map(|(position, ((id, _), tree))| {
            let (before, is_whole) = (self.faults.count(), tree.as_ref().is_some_and(|tree| !tree.is_orphan));
            self.faults.is_orphan.set(!is_whole);
            let item = Item { node: tree.as_ref().map(|tree| &tree.node), name, faults: self.faults };
            let value = item.record(name, |fields| {
                let value = read(id, fields);
                fields.knows(inheritance_fields(kind));
                if !is_whole {
                    fields.forgive_the_missing();
                }
                value
            });
            let is_sound = is_whole && self.faults.count() == before;
            if let (true, Some(kept), Some(tree)) = (is_sound, &self.sound_trees, tree) {
                kept.borrow_mut().push(SoundTree { kind, id: id.into(), position, node: tree.node });
            }
            (value, is_sound)
        });
        values.collect()
    }
}
