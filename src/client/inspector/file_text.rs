//! Edits a unit's file as text.

use bevy::prelude::*;
use bevy_inspector_egui::egui::{CollapsingHeader, ScrollArea, TextEdit, Ui};

use super::{edits::edit_unit, table::WRONG};
use crate::{
    client::hot_reload::{HotReload, Pending},
    defs::Draft,
};

pub(super) fn show(ui: &mut Ui, world: &mut World, draft: &Draft) {
    let pending = world.resource::<HotReload>().pending_of(&draft.id).cloned();
    // Text that is not in use is never folded away.
    CollapsingHeader::new("As text").open(pending.is_some().then_some(true)).show(ui, |ui| {
        let mut text = pending.as_ref().map_or(draft, |pending| &pending.draft).text.clone();
        // The text scrolls by itself, so that a fault beneath it stays in view.
        let editor = TextEdit::multiline(&mut text).code_editor().desired_width(f32::INFINITY);
        let window = ScrollArea::vertical().id_salt("text").max_height(300.0).min_scrolled_height(300.0);
        let is_changed = window.show(ui, |ui| ui.add(editor)).inner.changed();
        if is_changed {
            use_text(world, draft, &text);
        }
        let Some(pending) = world.resource::<HotReload>().pending_of(&draft.id) else { return };
        ui.colored_label(WRONG, &pending.cause);
        let buttons = ui.horizontal(|ui| {
            if ui.button("Use this text").clicked() {
                use_text(world, draft, &text);
            }
            if ui.button("Discard this text").clicked() {
                world.resource_mut::<HotReload>().set_pending(&draft.id, None);
            }
        });
        if is_changed {
            buttons.response.scroll_to_me(None);
        }
    });
}

/// Text with a fault is kept as pending.
fn use_text(world: &mut World, draft: &Draft, text: &str) {
    let mut typed = draft.clone();
    typed.text = text.into();
    let replace = |draft: &mut Draft, _: &World| {
        draft.text = text.into();
        Ok(())
    };
    let pending = edit_unit(world, &draft.id, "text", replace).err().map(|cause| Pending { draft: typed, cause });
    world.resource_mut::<HotReload>().set_pending(&draft.id, pending);
}
