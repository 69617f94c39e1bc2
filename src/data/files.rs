//! Finds the data files: the shipped ones, and the folders laid over them.

use std::{
    borrow::Cow,
    collections::{BTreeMap, HashSet},
    fs,
    io::{self, Read},
    path::{Path, PathBuf},
};

use include_dir::{Dir, DirEntry, include_dir};

use super::{fault::Fault, meshes, source::Place, table::normalise};

static UNITS: Dir = include_dir!("$CARGO_MANIFEST_DIR/units");
static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");

const MAX_TEXT_BYTES: u64 = 4 << 20;
const MAX_MESH_BYTES: u64 = 64 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Unit,
    Terrain,
    Battlefield,
    Rules,
    Scenario,
    Missile,
    Model,
    Mesh,
    DamageType,
    Status,
    Ability,
    Stance,
    Formation,
    Weather,
}

impl Kind {
    const ALL: [Self; 14] = [
        Self::Unit,
        Self::Terrain,
        Self::Battlefield,
        Self::Rules,
        Self::Scenario,
        Self::Missile,
        Self::Model,
        Self::Mesh,
        Self::DamageType,
        Self::Status,
        Self::Ability,
        Self::Stance,
        Self::Formation,
        Self::Weather,
    ];

    /// Its folder, its struct, and what messages call it.
    pub fn names(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Unit => ("units", "Unit", "unit"),
            Self::Terrain => ("assets/terrain", "Terrain", "terrain"),
            Self::Battlefield => ("assets/battlefields", "Battlefield", "battlefield"),
            Self::Rules => ("assets/rules", "Rules", "rules file"),
            Self::Scenario => ("assets/scenarios", "Scenario", "scenario"),
            Self::Missile => ("assets/missiles", "Missile", "missile"),
            Self::Model => ("assets/models", "Model", "model"),
            Self::Mesh => ("assets/models", "", "model file"),
            Self::DamageType => ("assets/damage_types", "DamageType", "damage type"),
            Self::Status => ("assets/statuses", "Status", "status"),
            Self::Ability => ("assets/abilities", "Ability", "ability"),
            Self::Stance => ("assets/stances", "Stance", "stance"),
            Self::Formation => ("assets/formations", "Formation", "formation"),
            Self::Weather => ("assets/weather", "Weather", "weather"),
        }
    }

    /// The id of a file of this kind, by its path from the kind's folder. `None` for other files, such as
    /// editors' leavings.
    fn id_of(self, path: &Path) -> Option<String> {
        let (extensions, id) = match self {
            Self::Mesh => (&meshes::EXTENSIONS[..], path.to_string_lossy().replace('\\', "/")),
            _ => (&["ron"][..], path.file_stem()?.to_string_lossy().into_owned()),
        };
        let own = path.extension()?;
        let wanted = extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension)) && !is_hidden(path);
        wanted.then(|| normalise(&id))
    }
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(['.', '#', '~']))
}

#[derive(Clone, Debug)]
pub(super) struct File {
    pub name: String,
    pub bytes: Cow<'static, [u8]>,
    layer: usize,
}

/// Layers of data files, not yet parsed. A later file replaces an earlier one of the same id.
#[derive(Clone, Debug, Default)]
pub struct DataFiles {
    /// Each id's files, the lowest layer first.
    stacks: BTreeMap<(Kind, String), Vec<File>>,
    layer: usize,
    pub(super) faults: Vec<Fault>,
}

impl DataFiles {
    /// The data embedded in the program.
    pub fn shipped() -> Self {
        let mut files = Self::default();
        files.add_embedded("units", &UNITS);
        files.add_embedded("assets", &ASSETS);
        files
    }

    /// Lays a folder that holds `units/` or `assets/` over the files so far. Whatever cannot be
    /// read is reported by [`Catalog::load`](super::Catalog::load).
    pub fn lay_over(&mut self, folder: &Path) {
        self.layer += 1;
        if let Err(error) = fs::read_dir(folder.join(".")) {
            return self.unreadable(folder, &error);
        }
        for kind in Kind::ALL {
            let root = folder.join(kind.names().0);
            if root.exists() {
                self.add_folder(kind, &root, &root, &mut HashSet::new());
            }
        }
    }

    /// Lays one scenario file over the files so far, and returns its id.
    pub(crate) fn lay_scenario_file(&mut self, path: &Path) -> String {
        self.layer += 1;
        let id = normalise(&path.file_stem().unwrap_or_default().to_string_lossy());
        self.add_file(Kind::Scenario, id.clone(), path);
        id
    }

    /// Lays files made in memory over the files so far. Each path is as in a data folder.
    pub(crate) fn lay_texts(&mut self, texts: impl IntoIterator<Item = (&'static str, String)>) {
        self.layer += 1;
        for (path, text) in texts {
            self.add_by_path(Path::new(path), "generated", text.into_bytes().into());
        }
    }

    pub(super) fn stacks(&self, kind: Kind) -> impl Iterator<Item = (&str, &[File])> {
        let of_kind = self.stacks.iter().filter(move |((other, _), _)| *other == kind);
        of_kind.map(|((_, id), stack)| (id.as_str(), stack.as_slice()))
    }

    fn add_embedded(&mut self, root: &str, folder: &Dir<'static>) {
        for entry in folder.entries() {
            match entry {
                DirEntry::Dir(inner) => self.add_embedded(root, inner),
                DirEntry::File(file) => {
                    self.add_by_path(&Path::new(root).join(file.path()), "shipped", file.contents().into())
                }
            }
        }
    }

    fn add_by_path(&mut self, path: &Path, origin: &str, bytes: Cow<'static, [u8]>) {
        let as_kind = |kind: Kind| Some((kind, kind.id_of(path.strip_prefix(kind.names().0).ok()?)?));
        if let Some((kind, id)) = Kind::ALL.into_iter().find_map(as_kind) {
            self.add(kind, id, format!("<{origin}>/{}", path.display()), bytes);
        }
    }

    fn add_folder(&mut self, kind: Kind, root: &Path, folder: &Path, visited: &mut HashSet<PathBuf>) {
        // A link may lead back to a folder above it.
        if folder.canonicalize().is_ok_and(|real| !visited.insert(real)) {
            return;
        }
        let listing = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        let mut paths: Vec<PathBuf> = match listing {
            Ok(paths) => paths,
            Err(error) => return self.unreadable(folder, &error),
        };
        paths.sort();
        for path in paths.iter().filter(|path| !is_hidden(path)) {
            if path.is_dir() {
                self.add_folder(kind, root, path, visited);
            } else if let Some(id) = path.strip_prefix(root).ok().and_then(|path| kind.id_of(path)) {
                self.add_file(kind, id, path);
            }
        }
    }

    fn add_file(&mut self, kind: Kind, id: String, path: &Path) {
        let limit = if kind == Kind::Mesh { MAX_MESH_BYTES } else { MAX_TEXT_BYTES };
        match read_at_most(path, limit) {
            Ok(bytes) => self.add(kind, id, path.display().to_string(), bytes.into()),
            Err(error) => self.unreadable(path, &error),
        }
    }

    fn add(&mut self, kind: Kind, id: String, name: String, bytes: Cow<'static, [u8]>) {
        let stack = self.stacks.entry((kind, id.clone())).or_default();
        match stack.last().filter(|other| other.layer == self.layer) {
            Some(other) => {
                let cause = format!("the {} id `{id}` is taken by {}", kind.names().2, other.name);
                let help = "a file's name is its id, whatever its subfolder and letter case";
                self.faults.push(Fault::new(&Place::of_file(&name), cause).help(help));
            }
            None => stack.push(File { name, bytes, layer: self.layer }),
        }
    }

    fn unreadable(&mut self, path: &Path, error: &io::Error) {
        let name = path.display().to_string();
        self.faults.push(Fault::new(&Place::of_file(&name), format!("cannot read {name}: {error}")));
    }
}

fn read_at_most(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    // Opening a pipe would wait for ever.
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    let mut bytes = Vec::new();
    if fs::File::open(path)?.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit {
        return Err(io::Error::other(format!("it is larger than the limit of {} MiB", limit >> 20)));
    }
    Ok(bytes)
}
