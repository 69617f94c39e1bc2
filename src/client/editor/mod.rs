//! The editor of scenarios and battlefields. Every edit is a change to the files' text, from which all else is made again.

mod autosave;
mod bench;
mod document;
mod faults;
mod forms;
mod keys;
mod markers;
mod operations;
mod palette;
mod pointer;
mod preview;
mod projection;
mod requests;
mod saving;
mod sculpting;
mod side_panel;
mod starters;
mod style;
#[cfg(test)]
mod tests;
mod things;
mod tools;
mod transitions;
mod troops;
mod window;

use std::sync::Arc;

use bevy::prelude::*;
use bevy_inspector_egui::egui::{Color32, Pos2};

pub(crate) use bench::time_edits;
pub(super) use transitions::{enter, plugin};

use self::{
    autosave::BattleAutosave,
    document::{Address, Document, EditedFile},
    faults::Faults,
    forms::{FormChange, Typing},
    operations::Reselected,
    pointer::FieldDrag,
    preview::Preview,
    requests::EditorRequest,
    side_panel::SideTab,
    things::{Contents, Thing},
    tools::{Tool, ToolOptions},
};
use super::{
    job::Job,
    render::Orbit,
    state::{GameData, rgb, usual_colour},
    widgets::legible,
};
use crate::{
    defs::{Battlefield, Catalog, Scenario},
    files::{Diagnostics, warn},
    lab::Odds,
};

/// It outlasts its screen, so that one comes back to it as it was.
#[derive(Resource)]
struct Editor {
    document: Document,
    /// These five follow from the document. The catalog holds stand-ins while there are faults.
    catalog: Arc<Catalog>,
    diagnostics: Diagnostics,
    contents: Contents,
    faults: Faults,
    is_changed: bool,
    preview: Preview,
    /// The preview is of the document as it is.
    is_shown: bool,
    /// The game's data, as it last took that in.
    seen: Arc<Catalog>,
    autosave: BattleAutosave,
    /// Why the last autosave failed.
    unkept: Option<String>,
    selection: Vec<Address>,
    tool: Tool,
    options: ToolOptions,
    tab: SideTab,
    drag: Option<FieldDrag>,
    hover: Option<Pos2>,
    typing: Option<Typing>,
    /// The click that closes a list is not for the field.
    had_popup: bool,
    /// The scenarios that had unsaved changes when the list of them was opened.
    unsaved: Vec<String>,
    notice: Option<Result<String, String>>,
    odds: Option<Job<Odds>>,
    request: Option<EditorRequest>,
    camera: Option<Orbit>,
}

impl Editor {
    fn new(document: Document, data: &GameData) -> Self {
        let mut editor = Self {
            document,
            catalog: data.catalog.clone(),
            diagnostics: default(),
            contents: default(),
            faults: default(),
            is_changed: false,
            preview: default(),
            is_shown: false,
            seen: data.catalog.clone(),
            autosave: default(),
            unkept: None,
            selection: Vec::new(),
            tool: Tool::Select,
            options: ToolOptions::for_field(Vec2::ZERO),
            tab: SideTab::Selected,
            drag: None,
            hover: None,
            typing: None,
            had_popup: false,
            unsaved: Vec::new(),
            notice: None,
            odds: None,
            request: None,
            camera: None,
        };
        editor.refresh();
        editor.options = ToolOptions::for_field(editor.field_size());
        editor
    }

    /// After any change to the document.
    fn refresh(&mut self) {
        let (catalog, diagnostics) = Catalog::examine(&self.document.files(), None);
        self.catalog = Arc::new(catalog);
        self.diagnostics = diagnostics;
        self.contents = Contents::of(&self.document);
        self.faults = Faults::of(&self.document, &self.contents, &self.diagnostics, &default());
        self.is_changed = self.document.is_changed();
        self.is_shown = false;
        self.selection.retain(|address| self.document.node(address).is_some());
        self.options.army = self.options.army.min(self.army_names().len().saturating_sub(1));
        self.unkept = self.autosave.keep(&self.document).err().map(|error| error.to_string());
    }

    /// All that it does is one step to undo, or is taken back if it fails.
    fn act(&mut self, action: impl FnOnce(&mut Self) -> Reselected) {
        self.finish_typing();
        let before = self.document.now.clone();
        match action(self) {
            Ok(selection) => {
                self.notice = None;
                self.odds = None;
                self.document.commit(before);
                if selection != self.selection {
                    self.select(selection);
                }
            }
            Err(cause) => {
                self.document.go_to(before);
                self.complain(&cause);
            }
        }
        self.refresh();
    }

    fn complain(&mut self, cause: &str) {
        let mut letters = cause.chars();
        let first = letters.next().into_iter().flat_map(char::to_uppercase);
        self.notice = Some(Err(format!("{}.", first.chain(letters).collect::<String>().replace('`', ""))));
    }

    fn change(&mut self, change: FormChange) {
        self.act(|Self { document, selection, .. }| {
            match change {
                FormChange::Set(address, text) if text == "\"\"" && !document.slot(&address).is_required() => {
                    document.remove(&[address])?
                }
                FormChange::Set(address, text) => operations::set_and_rename(document, &address, text)?,
                FormChange::Push(list, item) => drop(document.push(&list, item)?),
                FormChange::Remove(address) => {
                    // The later items of its list move up.
                    selection.retain(|selected| !address.parent().holds(selected) || *selected == address.parent());
                    document.remove(&[address])?;
                }
            }
            Ok(selection.clone())
        });
    }

    fn finish_typing(&mut self) {
        if let Some(Typing { address, text, .. }) = self.typing.take() {
            self.change(FormChange::Set(address, text));
        }
    }

    /// One step back through the history, or one forward.
    fn travel(&mut self, is_back: bool) {
        self.finish_typing();
        self.give_up_drag();
        let count = self.contents.things.len();
        if is_back {
            self.document.undo()
        } else {
            self.document.redo()
        }
        self.notice = None;
        self.odds = None;
        self.refresh();
        if self.contents.things.len() != count {
            self.selection.clear();
        }
    }

    fn select(&mut self, mut selection: Vec<Address>) {
        self.finish_typing();
        selection.sort();
        selection.dedup();
        if !selection.is_empty() {
            self.tab = SideTab::Selected;
        }
        self.selection = selection;
    }

    fn selected(&self) -> impl Iterator<Item = &Thing> + Clone {
        self.contents.owned_by(&self.selection)
    }

    fn copy_selection(&mut self) {
        let middle = operations::middle_of(self.selected());
        let shift = (self.field_size().y / 14.0).round() * if middle.y > 0.0 { Vec2::NEG_Y } else { Vec2::Y };
        if !self.selection.is_empty() {
            self.act(|editor| operations::copy(&mut editor.document, &editor.selection, shift));
        }
    }

    fn delete_selection(&mut self) {
        self.act(|editor| editor.document.remove(&editor.selection).map(|()| Vec::new()));
    }

    fn scenario(&self) -> Option<&Scenario> {
        self.catalog.scenarios.find(self.document.id(EditedFile::Scenario)).ok().map(|id| &self.catalog.scenarios[id])
    }

    /// Returns `None` while it has a fault.
    fn battlefield(&self) -> Option<Arc<Battlefield>> {
        let all = &self.catalog.battlefields;
        all.find(self.document.id(EditedFile::Battlefield))
            .ok()
            .filter(|id| all.sound(*id).is_some())
            .map(|id| all.share(id))
    }

    fn field_size(&self) -> Vec2 {
        let size = self.document.node(&EditedFile::Battlefield.root().field("size")).and_then(things::pair_of);
        size.unwrap_or_default().clamp(Vec2::splat(10.0), Vec2::splat(4000.0))
    }

    fn army_names(&self) -> Vec<String> {
        self.scenario().into_iter().flat_map(|scenario| &scenario.armies).map(|army| army.name.clone()).collect()
    }

    fn colour_of(&self, army: usize) -> Color32 {
        let own = self.scenario().and_then(|scenario| scenario.armies.get(army)?.colour);
        let [red, green, blue] = legible(own.map_or(usual_colour(army), rgb)).to_srgba().to_u8_array_no_alpha();
        Color32::from_rgb(red, green, blue)
    }
}

/// However the game is closed, its world is dropped.
impl Drop for Editor {
    fn drop(&mut self) {
        self.finish_typing();
        if let Some(cause) = &self.unkept {
            warn(&format!("the editor's unsaved changes could not be kept: {cause}"));
        }
    }
}

/// The id of the scenario that was last saved, until the list of scenarios has shown it.
#[derive(Resource)]
pub(super) struct JustSaved(pub String);
