//! The tools at the left, and the options of the one in hand above the field.

use bevy_inspector_egui::egui::{self, Button, ComboBox, DragValue, RichText, ScrollArea, Slider, Ui};

use super::{
    Editor,
    style::subheading,
    tools::{TOOLS, Tool},
};

const ROCKS: [&str; 5] = ["rock", "standing_stone", "hut", "stores", "keep"];
const BUILDINGS: [&str; 5] = ["house", "hall", "temple", "hut", "keep"];

/// Each choice is an id, its name and what is said of it.
fn choose<'a>(
    ui: &mut Ui,
    label: &str,
    chosen: &mut String,
    choices: impl Iterator<Item = (&'a str, &'a str, &'a str)> + Clone,
) {
    ui.label(label);
    let name = choices.clone().find(|(id, ..)| id == chosen).map_or("", |(_, name, _)| name);
    ComboBox::from_id_salt(label).selected_text(name).width(120.0).height(440.0).show_ui(ui, |ui| {
        for (id, name, about) in choices {
            let response = ui.selectable_value(chosen, id.into(), name);
            if !about.is_empty() {
                response.on_hover_text(about);
            }
        }
    });
}

impl Editor {
    pub(super) fn show_tools(&mut self, ui: &mut Ui) {
        ScrollArea::vertical().show(ui, |ui| {
            for (heading, tools) in TOOLS {
                ui.add_space(3.0);
                if !heading.is_empty() {
                    subheading(ui, heading);
                }
                for row in tools.chunks(2) {
                    ui.horizontal(|ui| {
                        for (tool, name, hint) in row {
                            let button =
                                Button::new(*name).selected(self.tool == *tool).min_size(egui::vec2(81.0, 22.0));
                            if ui.add(button).on_hover_text(*hint).clicked() {
                                self.tool = *tool;
                                self.notice = None;
                            }
                        }
                    });
                }
            }
        });
    }

    pub(super) fn hint(&self) -> &'static str {
        TOOLS.iter().flat_map(|(_, tools)| *tools).find(|(tool, ..)| *tool == self.tool).map_or("", |(.., hint)| hint)
    }

    pub(super) fn show_options(&mut self, ui: &mut Ui) {
        let tool = self.tool;
        if matches!(tool, Tool::Flags | Tool::Division | Tool::Deployment | Tool::Hold | Tool::Defend | Tool::Trigger) {
            ui.label("Army");
            for (index, name) in self.army_names().into_iter().enumerate() {
                let words = RichText::new(name).color(self.colour_of(index));
                if ui.radio(self.options.army == index, words).clicked() {
                    self.options.army = index;
                }
            }
        }
        let largest = (self.field_size().max_element() / 3.0).round().max(30.0);
        let Self { options, catalog, .. } = self;
        match tool {
            Tool::Select => {
                drop(ui.weak("Choose a tool on the left to add to the field. A right-click comes back to Select."))
            }
            Tool::Sculpt(_) => {
                ui.label("Radius");
                ui.add(Slider::new(&mut options.radius, 4.0..=largest).logarithmic(true).integer().suffix(" m"));
                ui.label("Strength");
                ui.add(Slider::new(&mut options.strength, 0.05..=1.0).show_value(false));
            }
            Tool::Paint | Tool::Area => {
                let all = catalog
                    .terrain
                    .iter()
                    .map(|(id, terrain)| (catalog.terrain.text_id(id), &*terrain.name, &*terrain.description));
                choose(ui, "Terrain", &mut options.terrain, all);
            }
            Tool::Rock => choose(ui, "Drawn as", &mut options.model, ROCKS.iter().map(|id| (*id, *id, ""))),
            Tool::Building => choose(ui, "Drawn as", &mut options.building, BUILDINGS.iter().map(|id| (*id, *id, ""))),
            Tool::Flags | Tool::Division => {
                let all =
                    catalog.units.iter().map(|(id, unit)| (catalog.units.text_id(id), &*unit.name, &*unit.description));
                choose(ui, "Unit", &mut options.unit, all);
                ui.label("Size").on_hover_text("Each Flag has this many times its unit's soldiers.");
                ui.add(
                    DragValue::new(&mut options.unit_size).range(0.1..=100.0).speed(0.05).fixed_decimals(1).suffix("×"),
                );
                if tool == Tool::Division {
                    ui.add(DragValue::new(&mut options.flags_in_division).range(1..=500).speed(0.2).suffix(" Flags"));
                }
            }
            Tool::Orders => drop(ui.checkbox(&mut options.fights_on_the_way, "Fight whoever comes near on the way")),
            _ => {}
        }
        if let Some((_, width)) = options.widths.iter_mut().find(|(other, _)| *other == tool) {
            ui.label("Width");
            ui.add(Slider::new(width, 2.0..=largest).logarithmic(true).integer().suffix(" m"));
        }
    }
}
