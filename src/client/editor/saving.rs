//! Writes a document to disk, under its own ids or new ones, and takes in what has been changed there.

use super::document::{Document, EditedFile, Version};
use crate::{
    defs::{DataFiles, Kind},
    files::{File, file_stem, normalise, quoted, write_all_or_none},
};

/// The end of the name of a heightmap that the editor has made. It writes over no other picture.
const SCULPTED: &str = "_ground.png";

/// `stem`, or that with the first number that makes it free.
pub(super) fn free_id(stem: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut ids = [stem.to_owned()].into_iter().chain((2..).map(|number| format!("{stem}_{number}")));
    ids.find(|id| !is_taken(id)).expect("there is no end to them")
}

fn stem_of(name: &str) -> String {
    let name = normalise(name);
    let words: Vec<_> = name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    file_stem(&words.join("_").chars().take(24).collect::<String>()).unwrap_or("battle".into())
}

/// Both changes to `old`, if they are on different lines.
fn merged(old: &str, own: &str, theirs: &str) -> Option<String> {
    if own == old || own == theirs { Some(theirs.into()) } else { diffy::merge(old, own, theirs).ok() }
}

impl Document {
    pub fn is_taken(&self, id: &str) -> bool {
        let has = |kind, id: &str| self.base.layers.top(kind, id).is_some();
        has(Kind::Scenario, id) || has(Kind::Battlefield, id) || has(Kind::Heightmap, &format!("{id}{SCULPTED}"))
    }

    /// The id under which its ground is written once it has been sculpted.
    pub fn sculpted_id(&self) -> String {
        let is_anothers = |stem: &str| {
            let id = format!("{stem}{SCULPTED}");
            self.base.layers.top(Kind::Heightmap, &id).is_some()
                && self.now.ground.as_ref().is_none_or(|(own, _)| *own != id)
        };
        free_id(self.id(EditedFile::Battlefield), is_anothers) + SCULPTED
    }

    /// Gives both files a free id from the scenario's name, in every version, so that they are saved as new ones.
    pub fn take_new_ids(&mut self) -> Result<(), String> {
        let name = self.text(&EditedFile::Scenario.root().field("name")).unwrap_or_default();
        let id = free_id(&stem_of(&name), |id| self.is_taken(id));
        let now = self.now.clone();
        let history = [std::mem::take(&mut self.earlier), std::mem::take(&mut self.undone)];
        let [earlier, undone] = history.map(|versions| {
            let is_alike = |version: &Version| version.ids == now.ids;
            let renamed = |version| if is_alike(&version) { self.renamed(version, &id).ok() } else { Some(version) };
            versions.into_iter().filter_map(renamed).collect()
        });
        self.earlier = earlier;
        self.undone = undone;
        self.renamed(now.clone(), &id).map(drop).inspect_err(|_| drop(self.go_to(now)))
    }

    /// It leaves the document at that version.
    fn renamed(&mut self, version: Version, id: &str) -> Result<Version, String> {
        let ground = version.ground.clone().filter(|(old, _)| old.ends_with(SCULPTED));
        self.go_to(version);
        let [scenario, battlefield] = EditedFile::BOTH.map(EditedFile::root);
        let picture = format!("{id}{SCULPTED}");
        if ground.is_some() {
            self.set(&battlefield.field("heightmap").field("file"), quoted(&picture))?;
        }
        self.set(&scenario.field("battlefield"), quoted(id))?;
        self.now.ids = [id.into(), id.into()];
        self.now.ground = ground.map(|(_, bytes)| (picture, bytes));
        self.parse();
        Ok(self.now.clone())
    }

    /// Writes the files that have changed, and returns their names.
    pub fn save(&mut self) -> Result<Vec<String>, String> {
        let mut changed: Vec<File> = self.changed_ground().into_iter().collect();
        let mut saved = self.base.clone();
        if let Some(((id, _), file)) = self.now.ground.as_ref().zip(changed.first()) {
            let key = (Kind::Heightmap, id.clone());
            saved.layers.stacks.insert(key.clone(), self.files().layers.stacks[&key].clone());
            if file.is_packed() {
                return Err(format!("{} is in a zip; save a copy instead", file.name));
            }
        }
        for file in [EditedFile::Battlefield, EditedFile::Scenario] {
            let draft = self.draft(file);
            if draft.text != self.saved_draft(file).text {
                draft.check_writable()?;
                saved = draft.laid_over(&saved);
                changed.push(draft.file());
            }
        }
        write_all_or_none(changed.iter().filter_map(|file| Some((file.path.as_deref()?, &*file.bytes))))?;
        self.base = saved;
        Ok(changed.into_iter().map(|file| file.name).collect())
    }

    /// Lays its changes over the files as they now are. Returns false if some could not be, and are one undo away.
    pub fn take_in(&mut self, disk: DataFiles) -> bool {
        let old = EditedFile::BOTH.map(|file| self.saved_draft(file).text);
        let was_sculpted = self.changed_ground().is_some();
        let picture =
            |files: &DataFiles| Some(files.layers.top(Kind::Heightmap, &self.now.ground.as_ref()?.0)?.bytes.clone());
        let new_picture = picture(&disk).filter(|new| Some(new) != picture(&self.base).as_ref());
        self.base = disk;
        let mut own = self.now.clone();
        if let Some(((_, bytes), new)) = own.ground.as_mut().zip(new_picture.clone()) {
            *bytes = new;
        }
        self.lay_changes(&old, own) && !(was_sculpted && new_picture.is_some())
    }

    /// `own` began as the texts `old`.
    pub fn lay_changes(&mut self, old: &[String; 2], own: Version) -> bool {
        let before = self.go_to(own.clone());
        let theirs = EditedFile::BOTH.map(|file| self.saved_draft(file).text);
        let mut is_whole = true;
        // One that has been deleted is kept, as a new file.
        for index in (0..2).filter(|index| theirs[*index] != old[*index] && !theirs[*index].is_empty()) {
            let text = merged(&old[index], &own.texts[index], &theirs[index]);
            is_whole &= text.is_some();
            self.now.texts[index] = text.unwrap_or(theirs[index].clone());
        }
        self.parse();
        if !self.is_readable() {
            is_whole = false;
            self.go_to(Version { texts: theirs, ..own.clone() });
        }
        if !is_whole && before.texts != own.texts {
            self.earlier.push(before);
            self.earlier.push(own);
        } else {
            self.commit(before);
        }
        is_whole
    }
}
