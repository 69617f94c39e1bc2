//! Lays the editor's panels round the field, with the bar of commands at the top.

use bevy::{ecs::message::MessageCursor, prelude::*, window::WindowEvent};
use bevy_inspector_egui::{
    bevy_egui::{EguiContext, PrimaryEguiContext},
    egui::{self, Button, Panel, RichText, ScrollArea, Ui},
};

use super::{
    Editor, EditorRequest,
    autosave::UnsavedBattle,
    document::EditedFile,
    projection::Lens,
    style::{BAD, GOLD, GOOD, dress},
};
use crate::{
    client::{render::OrbitCamera, state::Screen},
    defs::Kind,
};

pub(super) const TOOLS_WIDTH: f32 = 186.0;
pub(super) const SIDE_WIDTH: f32 = 322.0;
const SIZES: [(&str, f32, f32); 4] = [
    ("A skirmish", 320.0, 240.0),
    ("A battle", 700.0, 500.0),
    ("A great battle", 1600.0, 1200.0),
    ("The largest", 4000.0, 4000.0),
];

fn egui_context(world: &mut World) -> Option<egui::Context> {
    Some(world.query_filtered::<&mut EguiContext, With<PrimaryEguiContext>>().single_mut(world).ok()?.get_mut().clone())
}

pub(super) fn show_editor(world: &mut World, mut cursor: Local<MessageCursor<WindowEvent>>) {
    let events: Vec<_> = cursor.read(world.resource()).cloned().collect();
    if Screen::current(world) == Screen::Editor {
        world.resource_scope(|world, editor: Mut<Editor>| show_panels(editor.into_inner(), world, events));
    }
}

fn show_panels(editor: &mut Editor, world: &mut World, events: Vec<WindowEvent>) {
    let Some(context) = egui_context(world) else { return };
    let Some(lens) = Lens::of(world, &context) else { return };
    let focus = world.resource::<OrbitCamera>().wanted.focus;
    let had_popup = context.any_popup_open() || std::mem::take(&mut editor.had_popup);
    editor.typing.iter_mut().for_each(|typing| typing.is_active = false);
    let whole = egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(context.content_rect());
    let ui = &mut Ui::new(context.clone(), "editor".into(), whole);
    dress(ui);
    Panel::top("commands").show_inside(ui, |ui| ui.horizontal(|ui| editor.show_commands(ui)));
    Panel::left("tools").exact_size(TOOLS_WIDTH).resizable(false).show_inside(ui, |ui| editor.show_tools(ui));
    Panel::right("side").exact_size(SIDE_WIDTH).resizable(false).show_inside(ui, |ui| editor.show_side(ui, focus));
    Panel::top("options").show_inside(ui, |ui| ui.horizontal_wrapped(|ui| editor.show_options(ui)));
    Panel::bottom("hint").show_inside(ui, |ui| editor.show_news(ui));
    if editor.typing.as_ref().is_some_and(|typing| !typing.is_active) {
        editor.finish_typing();
    }
    editor.had_popup = context.any_popup_open();
    let viewport = ui.available_rect_before_wrap();
    ui.interact(viewport, "field".into(), egui::Sense::hover())
        .widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Other, true, "The field"));
    let moves = editor.read_pointer((events, world.resource()), &context, viewport, &lens, had_popup);
    editor.draw_markers(ui.painter_at(viewport), &lens);
    moves.into_iter().for_each(|movement| world.trigger(movement));
}

impl Editor {
    fn show_commands(&mut self, ui: &mut Ui) {
        ui.spacing_mut().interact_size.y = 22.0;
        ui.menu_button("New…", |ui| {
            for (name, x, z) in SIZES {
                if ui.button(format!("{name}: {x} × {z} m")).clicked() {
                    self.request = Some(EditorRequest::New(Vec2::new(x, z)));
                }
            }
        });
        if ui
            .menu_button("Open…", |ui| {
                ScrollArea::vertical().max_height(440.0).show(ui, |ui| self.show_scenarios(ui))
            })
            .response
            .clicked()
        {
            self.unsaved = UnsavedBattle::all(&self.document.base, &self.document.home)
                .iter()
                .map(|each| each.id().into())
                .collect();
        }
        let requests = [
            ("Save", "Ctrl+S. It is then in the menu, under Scenarios.", EditorRequest::Save { as_copy: false }),
            (
                "Save a copy",
                "As a new scenario on a field of its own, named as on the Battle tab.",
                EditorRequest::Save { as_copy: true },
            ),
            ("Play (F5)", "Fight it as it stands. F5 comes back.", EditorRequest::Play),
            ("Odds (F6)", "The AI fights it many times, on both sides.", EditorRequest::Odds),
        ];
        for (index, (words, hint, request)) in requests.into_iter().enumerate() {
            if index == 2 {
                self.show_history(ui);
            }
            if ui.button(words).on_hover_text(hint).clicked() {
                self.request = Some(request);
            }
        }
        if ui.button("Whole field").on_hover_text("Brings the camera back.").clicked() {
            self.request = Some(EditorRequest::Overview);
        }
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            if ui.button("Menu").on_hover_text("Unsaved changes are kept for when you come back.").clicked() {
                self.request = Some(EditorRequest::Leave);
            }
            ui.weak(if self.is_changed { "not saved" } else { "saved" });
            let name = self.document.text(&EditedFile::Scenario.root().field("name")).unwrap_or_default();
            ui.add(egui::Label::new(RichText::new(name).color(GOLD).size(15.0)).truncate());
        });
    }

    fn show_history(&mut self, ui: &mut Ui) {
        ui.separator();
        let has = [!self.document.earlier.is_empty(), !self.document.undone.is_empty()];
        for ((words, keys), is_possible) in [("Undo", "Ctrl+Z"), ("Redo", "Ctrl+Y")].into_iter().zip(has) {
            if ui.add_enabled(is_possible, Button::new(words)).on_hover_text(keys).clicked() {
                self.travel(words == "Undo");
            }
        }
        ui.separator();
    }

    fn show_scenarios(&mut self, ui: &mut Ui) {
        let saved = self.document.base.layers.stacks(Kind::Scenario).map(|(id, _)| id.to_owned());
        let others: Vec<_> = saved.filter(|id| !self.unsaved.contains(id)).collect();
        for id in self.unsaved.iter().chain(&others) {
            let words = if others.contains(id) { id.clone() } else { format!("{id} (not saved)") };
            if ui.button(words).clicked() {
                self.request = Some(EditorRequest::Open(id.clone()));
            }
        }
    }

    fn show_news(&mut self, ui: &mut Ui) {
        if let Some(cause) = &self.unkept {
            ui.colored_label(BAD, format!("Your changes cannot be kept for the next run: {cause}"));
        }
        if let Some(job) = &mut self.odds {
            let done = job.done();
            match job.result() {
                Some(Ok(odds)) => {
                    ui.colored_label(GOLD, odds.words().replacen("From 0 s, of", "With the AI on both sides, of", 1))
                }
                Some(Err(cause)) => ui.colored_label(BAD, cause),
                None => ui.add(egui::ProgressBar::new(done).text("Fighting it out…")),
            };
        }
        match &self.notice {
            Some(Ok(news)) => ui.colored_label(GOOD, news),
            Some(Err(cause)) => ui.colored_label(BAD, cause),
            None => ui.label(self.hint()),
        };
    }
}
