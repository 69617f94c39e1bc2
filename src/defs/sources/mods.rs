//! A mod: a data folder or a zip, and what its `mod.ron` says of it.

use std::{
    io,
    path::{Path, PathBuf},
};

use bevy::reflect::Reflect;

use super::{DataFiles, Kind};
use crate::files::{
    Diagnostic, DiagnosticSink, File, FileKind, FreeText, LoadStage, MAX_TEXT_BYTES, MAX_ZIP_BYTES, OPTIONAL,
    Otherwise, Overlap, Span, StructName, ValueReader, WalkEntry, id_of_file, is_zip, list_folder, normalise,
    parse_file, read_at_most, read_zip, walk_folder,
};

pub(crate) const MANIFEST: &str = "mod.ron";

/// What `mod.ron`, at the top of a data folder, holds. A mod need not have one.
#[derive(Reflect, Clone, Debug, Default)]
#[reflect(@StructName("Mod"))]
pub(crate) struct Manifest {
    /// What players and other mods call it.
    pub name: String,
    /// Shown beside its name, such as `"1.0"`.
    #[reflect(@Otherwise(""))]
    pub version: String,
    /// Shown on the Mods screen.
    #[reflect(@FreeText, @OPTIONAL)]
    pub description: String,
    /// The mods that must lie beneath it, each by its `name` or by the name of its folder or zip.
    pub needs: Vec<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct LaidMod {
    pub root: PathBuf,
    pub manifest: Manifest,
}

impl LaidMod {
    fn answers_to(&self, name: &str) -> bool {
        let root = self.root.canonicalize().unwrap_or(self.root.clone());
        let file = if is_zip(&root) {
            id_of_file(&root)
        } else {
            normalise(&root.file_name().unwrap_or_default().to_string_lossy())
        };
        [file, normalise(&self.manifest.name)].contains(&normalise(name))
    }
}

impl DataFiles {
    /// Lays a folder that holds `units/` or `assets/`, or a zip of one, over the files so far. Whatever cannot be read is
    /// reported by [`Catalog::load`](crate::Catalog::load).
    pub fn lay_over(&mut self, folder: &Path) {
        let manifest = if is_zip(folder) { self.lay_zip(folder) } else { self.lay_folder(folder) };
        let manifest = manifest.unwrap_or_else(|error| {
            self.layers.unreadable(&if is_zip(folder) { folder.into() } else { folder.join(MANIFEST) }, &error);
            None
        });
        let (manifest, faults) = manifest.map(|file| self.read_manifest(&file)).unwrap_or_default();
        self.layers.faults.extend(faults);
        self.mods.push(LaidMod { root: folder.into(), manifest });
    }

    /// Returns its manifest.
    fn lay_folder(&mut self, folder: &Path) -> io::Result<Option<File>> {
        self.layers.lay_folder(folder);
        let path = folder.join(MANIFEST);
        path.exists().then(|| Ok(File::at(&path, Some(folder), read_at_most(&path, MAX_TEXT_BYTES)?))).transpose()
    }

    fn lay_zip(&mut self, zip: &Path) -> io::Result<Option<File>> {
        let (top, inside) = unpack(&read_at_most(zip, MAX_ZIP_BYTES)?)?;
        let root = zip.join(top);
        let manifest =
            inside.iter().find(|(path, bytes)| path == Path::new(MANIFEST) && bytes.len() as u64 <= MAX_TEXT_BYTES);
        let manifest = manifest.map(|(path, bytes)| File::at(&root.join(path), Some(zip), &bytes[..]));
        self.layers.lay_unpacked(zip, &root, inside);
        Ok(manifest)
    }

    /// Whether it holds a mod that can be read.
    pub(crate) fn check_zip(zip: &[u8]) -> io::Result<()> {
        unpack(zip).map(drop)
    }

    /// For a mod that is laid over those so far.
    pub(crate) fn read_manifest(&self, file: &File) -> (Manifest, Vec<Diagnostic>) {
        let sink = DiagnosticSink::default();
        let tree = parse_file(file, &sink);
        let reader = ValueReader::new(tree.as_ref(), "Mod").reporting_to(&sink);
        let manifest: Manifest = reader.read_file(&[]);
        let written = reader.field("needs").map(ValueReader::items).unwrap_or_default();
        for (name, written) in manifest.needs.iter().zip(written) {
            if !name.is_empty() && !self.mods.iter().any(|beneath| beneath.answers_to(name)) {
                let fault = |span: &Span| {
                    Diagnostic::new(span, format!("this mod needs `{name}`, which is not loaded beneath it"))
                };
                let help = "name that one in an earlier `--data`, or switch it on above this one on the Mods screen";
                written.report(|span| fault(span).help(help).at_stage(LoadStage::Files));
            }
        }
        (manifest, sink.finish(&[]).into_iter().collect())
    }

    /// Each file of a mod that has been laid: its kind and id, what it does to the file beneath it, and that file.
    pub(crate) fn overlaps(&self, root: &Path) -> Vec<(Kind, &str, Overlap, Option<&File>)> {
        let own = self.layers.stacks.iter().filter_map(|((kind, id), stack)| {
            let layer = stack.iter().position(|file| file.root.as_deref() == Some(root))?;
            Some((*kind, &**id, Overlap::of(*kind, id, stack, layer), stack[..layer].last()))
        });
        own.collect()
    }
}

/// The folder in a zip that is the mod's top, and the files by their paths from there.
fn unpack(zip: &[u8]) -> io::Result<(PathBuf, Vec<(PathBuf, Vec<u8>)>)> {
    let files = read_zip(zip)?;
    // People zip the folder as often as what is in it.
    let is_data = |path: &Path| path == Path::new(MANIFEST) || Kind::key_of(path).is_some();
    let tops =
        files.iter().flat_map(|(path, _)| path.ancestors().filter(|top| path.strip_prefix(top).is_ok_and(is_data)));
    let top = tops.min_by_key(|top| top.components().count()).map(Path::to_owned);
    let top = top.ok_or(io::Error::other("it has no data: no `units/`, no `assets/` and no `mod.ron`"))?;
    let mut inside = Vec::new();
    for (path, bytes) in files {
        match path.strip_prefix(&top) {
            Ok(path) => inside.push((path.to_owned(), bytes)),
            Err(_) if path.ancestors().any(|top| path.strip_prefix(top).is_ok_and(is_data)) => {
                return Err(io::Error::other(format!(
                    "it has more than one mod: `{}` is outside `{}`",
                    path.display(),
                    top.display()
                )));
            }
            Err(_) => {}
        }
    }
    Ok((top, inside))
}

/// What goes into a folder's zip, by path from its top: its data, its manifest, and any word from its author.
pub(crate) fn files_to_pack(folder: &Path) -> io::Result<Vec<(PathBuf, Vec<u8>)>> {
    let data = walk_folder::<Kind>(folder)
        .into_iter()
        .filter_map(|entry| if let WalkEntry::File(.., path) = entry { Some(path) } else { None });
    let is_note = |path: &PathBuf| {
        let is_named = ["readme", "license", "licence", "credits", "changelog"]
            .iter()
            .any(|name| id_of_file(path).starts_with(name));
        path.is_file() && (is_named || path.ends_with(MANIFEST))
    };
    let read =
        |path: PathBuf| Ok((path.strip_prefix(folder).unwrap_or(&path).to_owned(), read_at_most(&path, 64 << 20)?));
    list_folder(folder).into_iter().filter(is_note).chain(data).map(read).collect()
}
