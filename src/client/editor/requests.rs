//! What the editor asks of the rest of the game: to open, save, play and leave.

use std::{fs, sync::Arc};

use bevy::prelude::*;

use super::{
    Editor, JustSaved,
    autosave::UnsavedBattle,
    document::{Document, EditedFile},
    saving::free_id,
    window::{SIDE_WIDTH, TOOLS_WIDTH},
};
use crate::{
    battle::Battle,
    client::{
        hot_reload,
        job::Job,
        render::{Orbit, OrbitCamera},
        state::{EditorTrial, GameData, Launch},
    },
    defs::Catalog,
    files::counted,
    lab::{Odds, Simulation},
    record::Snapshot,
};

const ODDS_RUNS: u32 = 40;
const USUAL_FIELD: Vec2 = Vec2::new(320.0, 240.0);
pub(super) const CLASH: &str =
    "The file was changed outside in the same place as here. Undo brings back your own version.";

pub(super) enum EditorRequest {
    New(Vec2),
    Open(String),
    Save { as_copy: bool },
    Play,
    Odds,
    LookAt(Vec2),
    Overview,
    Leave,
}

impl Editor {
    /// With no id: the latest that has unsaved changes, or else a new one.
    pub(super) fn open(data: &GameData, id: Option<&str>) -> Result<Self, String> {
        let base = data.catalog.files.clone();
        let home = data.folders.save_folder();
        let unsaved =
            UnsavedBattle::all(&base, home).into_iter().find(|unsaved| id.is_none_or(|id| id == unsaved.id()));
        Ok(match (unsaved, id) {
            (Some(unsaved), _) => {
                let (document, is_whole) = unsaved.restore(base, home);
                let mut editor = Self::new(document, data);
                editor.notice = Some(if is_whole {
                    Ok("Your unsaved changes are back. Undo drops them.".into())
                } else {
                    Err(CLASH.into())
                });
                editor
            }
            (None, Some(id)) => Self::new(Document::open(base, home, id)?, data),
            (None, None) => Self::blank(data, USUAL_FIELD),
        })
    }

    fn blank(data: &GameData, size: Vec2) -> Self {
        let base = &data.catalog.files;
        let home = data.folders.save_folder();
        let unsaved = UnsavedBattle::all(base, home);
        let any = Document::blank(base.clone(), home, "new_battle", size);
        let id = free_id("new_battle", |id| any.is_taken(id) || unsaved.iter().any(|unsaved| unsaved.id() == id));
        Self::new(Document::blank(base.clone(), home, &id, size), data)
    }

    pub(super) fn carry_out(&mut self, request: EditorRequest, world: &mut World) -> Result<(), String> {
        self.finish_typing();
        let data = world.resource::<GameData>().clone();
        match request {
            EditorRequest::New(_) | EditorRequest::Open(_) if self.unkept.is_some() => {
                return Err("save first, or your changes would be lost".into());
            }
            EditorRequest::New(size) => *self = Self::blank(&data, size),
            EditorRequest::Open(id) => *self = Self::open(&data, Some(&id))?,
            EditorRequest::Save { as_copy } => self.save(as_copy, world)?,
            EditorRequest::Play => {
                let seed = world.resource::<Time<Real>>().elapsed().as_millis() as u64;
                world.insert_resource(Launch::Battle(self.battle("played")?.with_seed(seed)));
                world.insert_resource(EditorTrial);
            }
            EditorRequest::Odds => {
                let battle = self.battle("fought")?;
                let fight =
                    |progress: &_| Ok(Odds::from(&Snapshot::of(&Simulation::new(battle).world), ODDS_RUNS, progress));
                self.odds = Some(Job::start(0, fight));
            }
            EditorRequest::LookAt(at) => world.resource_mut::<OrbitCamera>().wanted.focus = at,
            EditorRequest::Overview => {
                let orbit = self.overview(world);
                world.resource_mut::<OrbitCamera>().go_to(orbit);
            }
            EditorRequest::Leave => world.insert_resource(Launch::Backdrop),
        }
        Ok(())
    }

    /// From the south, with the whole field between the panels.
    pub(super) fn overview(&self, world: &mut World) -> Orbit {
        let window = world.query::<&Window>().iter(world).next().map_or(Vec2::new(1280.0, 720.0), Window::size);
        let room = (window - Vec2::new(TOOLS_WIDTH + SIDE_WIDTH, 110.0)).max(Vec2::splat(200.0));
        let metres_in_a_pixel = (self.field_size() / room).max_element() * 1.22;
        let focus = Vec2::new((SIDE_WIDTH - TOOLS_WIDTH) / 2.0 * metres_in_a_pixel, self.field_size().y * 0.04);
        let mut orbit = Orbit::new(focus, metres_in_a_pixel * window.y * 1.37, -std::f32::consts::FRAC_PI_2);
        orbit.set_pitch(1.1);
        orbit
    }

    fn check_sound(&self, verb: &str) -> Result<(), String> {
        match self.faults.errors() {
            0 => Ok(()),
            errors => Err(format!(
                "it cannot be {verb} with {}; click one on the right to go to it",
                counted(errors, "fault")
            )),
        }
    }

    fn battle(&self, verb: &str) -> Result<Battle, String> {
        self.check_sound(verb)?;
        if self.scenario().is_none_or(|scenario| {
            scenario.flags().all(|(army, _)| scenario.armies[army].side == scenario.armies[0].side)
        }) {
            return Err("give both sides some troops first".into());
        }
        Battle::new(Arc::clone(&self.catalog), self.document.id(EditedFile::Scenario), 0)
            .map_err(|error| error.to_string())
    }

    /// Files with faults are not written, since the game would not start with them.
    fn save(&mut self, as_copy: bool, world: &mut World) -> Result<(), String> {
        if as_copy || self.document.is_new() {
            // A fault that it causes in another scenario goes with the copy.
            if self.faults.all.iter().any(|fault| fault.is_error && fault.owner.is_some()) {
                return self.check_sound("saved");
            }
            self.document.take_new_ids()?;
            self.refresh();
        }
        self.check_sound("saved")?;
        let written = self.document.save()?;
        // A data folder is used only if it has `units/`.
        if !written.is_empty() && world.resource::<GameData>().folders.in_use().next().is_none() {
            let units = self.document.home.join("units");
            fs::create_dir_all(&units).map_err(|error| format!("cannot make {}: {error}", units.display()))?;
        }
        hot_reload::read_again(world);
        world.insert_resource(JustSaved(self.document.id(EditedFile::Scenario).into()));
        self.refresh();
        self.notice = Some(Ok(match written.last() {
            Some(file) => format!("Saved {file}. It is in the menu, under Scenarios."),
            None => "There is nothing to save.".into(),
        }));
        Ok(())
    }

    pub(super) fn take_in(&mut self, catalog: &Arc<Catalog>) {
        if Arc::ptr_eq(&std::mem::replace(&mut self.seen, catalog.clone()), catalog) {
            return;
        }
        let before = self.document.now.clone();
        let is_whole = self.document.take_in(catalog.files.clone());
        if self.document.now != before {
            self.typing = None;
            self.give_up_drag();
            self.selection.clear();
            self.notice =
                Some(if is_whole { Ok("A change from outside has been taken in.".into()) } else { Err(CLASH.into()) });
        }
        self.refresh();
    }
}
