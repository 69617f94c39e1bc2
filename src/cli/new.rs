//! `flagfall new` and `flagfall export`. Neither ever replaces a file.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use clap::{Args, Subcommand};

use super::{DataArgs, Failure, WithData, output::print};
use crate::defs::Kind;
use crate::defs::MANIFEST;
use crate::files::file_stem;
use crate::{
    defs::{Catalog, DataFiles, Draft, Folders},
    files::{quoted, write_new},
};

pub(super) const PROVING_GROUND: &str = include_str!("templates/proving_ground.ron");

#[derive(Subcommand)]
pub(super) enum NewCommand {
    /// Write a commented unit file into the data folder
    #[command(after_help = "Example: flagfall new unit paladins --like knights")]
    Unit(WithData<NewUnitArgs>),
    /// Lay out a data folder
    #[command(after_help = "Example: flagfall new mod my_mod")]
    Mod(WithData<NewModArgs>),
}

#[derive(Args)]
pub(super) struct NewModArgs {
    /// The folder to make
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

#[derive(Args)]
pub(super) struct NewUnitArgs {
    /// The file's name, without `.ron`
    #[arg(value_parser = file_stem)]
    id: String,
    /// Start from a copy of this unit
    #[arg(long, value_name = "ID")]
    like: Option<String>,
}

impl NewCommand {
    pub fn run(self, data: DataArgs) -> Result<(), Failure> {
        match self {
            Self::Unit(unit) => unit.args.run(&data.then(unit.data)),
            Self::Mod(new) => lay_out(&new.args.folder),
        }
    }
}

impl NewUnitArgs {
    fn run(self, data: &DataArgs) -> Result<(), Failure> {
        let folders = data.folders();
        let id = &self.id;
        if folders.named.is_empty() && std::env::current_dir().is_ok_and(|here| here.ends_with("units")) {
            return Err("this is the `units` folder itself; run it from the one above".to_owned().into());
        }
        let catalog = Catalog::examine(&folders.read(), None).0;
        if let Ok(taken) = catalog.units.find(id) {
            let id = catalog.units.text_id(taken);
            let file = catalog.files.name_of_unit(id).unwrap_or_default();
            return Err(format!("there is a unit `{id}` already, in {file}; `flagfall set` changes it").into());
        }
        let mut letters = id.chars().map(|letter| if letter == '_' { ' ' } else { letter });
        let name: String = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
        let text = match &self.like {
            Some(like) => {
                let like = catalog.units.text_id(catalog.units.named(like)?);
                let copy = Draft::open(&catalog.files, (Kind::Unit, like), folders.home())?.copied_as(&name)?;
                format!("// It began as a copy of the file of {like:?}. `flagfall check` finds any fault.\n{copy}")
            }
            None => include_str!("templates/unit.ron").replace("\"New unit\"", &quoted(&name)),
        };
        let path = folders.home().join("units").join(format!("{id}.ron"));
        create(&path, text.as_bytes())?;
        print(&format!("Wrote {}.", path.display()))
    }
}

fn create(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    write_new(path, bytes).map_err(|error| match error.kind() {
        io::ErrorKind::AlreadyExists if path.exists() => format!("{} exists already", path.display()).into(),
        _ => Failure::Write(path.into(), error),
    })
}

fn lay_out(root: &Path) -> Result<(), Failure> {
    for folder in Folders::layout().into_iter().map(|folder| root.join(folder)) {
        fs::create_dir_all(&folder).map_err(|error| Failure::Write(folder, error))?;
    }
    let name = std::path::absolute(root).ok().and_then(|root| Some(root.file_name()?.to_string_lossy().into_owned()));
    let manifest =
        include_str!("templates/mod.ron").replace("\"New mod\"", &quoted(name.as_deref().unwrap_or("New mod")));
    let files = [
        (MANIFEST, &*manifest),
        ("assets/scenarios/proving_ground.ron", PROVING_GROUND),
        (".nvim.lua", include_str!("templates/nvim.lua")),
        (".helix/languages.toml", include_str!("templates/helix.toml")),
        (".vscode/settings.json", include_str!("templates/vscode_settings.json")),
        (".vscode/extensions.json", include_str!("templates/vscode_extensions.json")),
    ];
    for (path, text) in files.map(|(path, text)| (root.join(path), text)) {
        if !path.exists() {
            create(&path, text.as_bytes())?;
        }
    }
    print(&format!("Laid out {}. Go there, and try `flagfall new unit ID`.", root.display()))
}

#[derive(Args)]
pub(super) struct ExportArgs {
    /// The folder to write to
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

impl ExportArgs {
    pub fn run(self) -> Result<(), Failure> {
        let mut files: Vec<_> =
            DataFiles::embedded().into_iter().map(|(path, bytes)| (self.folder.join(path), bytes)).collect();
        let count = files.len();
        files.retain(|(path, bytes)| !path.is_file() || fs::read(path).ok().as_deref() != Some(*bytes));
        if let Some((path, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
            return Err(format!("{} exists and differs, so nothing was written", path.display()).into());
        }
        files.iter().try_for_each(|(path, bytes)| create(path, bytes))?;
        print(&format!("The {count} shipped files are in {}.", self.folder.display()))
    }
}
