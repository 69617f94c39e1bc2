//! The panel at the right: what is selected, the rest of the two files, and the faults.

use bevy::math::{Affine2, Vec2};
use bevy_inspector_egui::egui::{self, Button, CollapsingHeader, Label, RichText, ScrollArea, Sense, Ui};

use super::{
    Editor, EditorRequest,
    document::{Address, EditedFile},
    forms::{FormBuilder, FormChange},
    markers::StoryPart,
    operations::{self, middle_of, transform, turn_about},
    starters::Starters,
    style::{BAD, GOOD, WARNING, subheading},
    things::{Thing, ThingKind},
};
use crate::{
    files::{counted, quoted},
    setup::ARMY_NAMES,
};

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub(super) enum SideTab {
    Selected,
    Battle,
    Armies,
    Triggers,
    Field,
}

impl Editor {
    pub(super) fn show_side(&mut self, ui: &mut Ui, focus: Vec2) {
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            for tab in [SideTab::Selected, SideTab::Battle, SideTab::Armies, SideTab::Triggers, SideTab::Field] {
                ui.selectable_value(&mut self.tab, tab, format!("{tab:?}"));
            }
        });
        ui.separator();
        egui::Panel::bottom("faults")
            .frame(egui::Frame::NONE)
            .exact_size(116.0)
            .resizable(false)
            .show_inside(ui, |ui| self.show_faults(ui));
        ScrollArea::vertical().id_salt(self.tab).auto_shrink(false).show(ui, |ui| match self.tab {
            SideTab::Selected => self.show_selected(ui, focus),
            SideTab::Battle => self.form(ui, focus, &EditedFile::Scenario.root(), &["armies", "triggers"]),
            SideTab::Armies => self.show_armies(ui, focus),
            SideTab::Triggers => self.show_triggers(ui, focus),
            SideTab::Field => self.form(ui, focus, &EditedFile::Battlefield.root(), &[]),
        });
    }

    fn form(&mut self, ui: &mut Ui, focus: Vec2, address: &Address, hidden: &[&str]) {
        let starters = Starters { document: &self.document, contents: &self.contents, focus };
        let mut form = FormBuilder { starters, typing: &mut self.typing, changes: Vec::new() };
        ui.push_id(address, |ui| form.show(ui, address, hidden));
        for change in form.changes {
            self.change(change);
        }
    }

    /// One of a top-level list, which folds away.
    fn section(&mut self, ui: &mut Ui, focus: Vec2, address: &Address, title: RichText, remove: &str) {
        CollapsingHeader::new(title).id_salt(address).default_open(true).show(ui, |ui| {
            self.form(ui, focus, address, &[]);
            if ui.button(remove).clicked() {
                self.change(FormChange::Remove(address.clone()));
            }
        });
    }

    fn show_armies(&mut self, ui: &mut Ui, focus: Vec2) {
        let names = self.army_names();
        for (army, name) in names.iter().enumerate() {
            self.section(
                ui,
                focus,
                &Address::of_army(army),
                RichText::new(name).color(self.colour_of(army)),
                "Remove this army",
            );
        }
        if ui.button("Add an army").clicked() {
            let name = ARMY_NAMES.into_iter().find(|name| names.iter().all(|other| other != name)).unwrap_or("Army");
            let army = format!("Army(name: {}, commander: Ai, flags: [])", quoted(&self.contents.free_name(name)));
            self.change(FormChange::Push(Address::of_army(0).parent(), army));
        }
    }

    fn show_triggers(&mut self, ui: &mut Ui, focus: Vec2) {
        ui.weak("A trigger fires once. When its moment comes, it does what is under \"then\".");
        let list = EditedFile::Scenario.root().field("triggers");
        for index in 0..self.document.items(&list).len() {
            let id = self.document.text(&list.item(index).field("id")).unwrap_or((index + 1).to_string());
            self.section(ui, focus, &list.item(index), RichText::new(id).strong(), "Remove this trigger");
        }
        if ui.button("Add a trigger").clicked() {
            let then = vec![r#"Say("A horn sounds.")"#.into()];
            self.act(|editor| {
                operations::add_trigger(&mut editor.document, "trigger", "Time(60)", then)
                    .map(|_| editor.selection.clone())
            });
        }
    }

    fn show_selected(&mut self, ui: &mut Ui, focus: Vec2) {
        let Some(first) = self.selection.first().cloned() else {
            ui.label("Nothing is selected. With Select, click on something on the field.");
            ui.add_space(6.0);
            ui.weak("Draw the ground and place both armies. Then select a Flag to make it an ambush, a relief or a king to kill.");
            ui.weak("Battle has the name and the briefing; Armies, the goals and the AI's plans; Field, the size and the season.");
            return;
        };
        // A trigger's circle is shown with the rest of the trigger.
        let shown = if first.index_in("triggers").is_some() { first.first(2) } else { first };
        let what =
            self.document.node(&shown).and_then(|node| node.name()).filter(|_| shown.field_name() != "deployment");
        let what = what.unwrap_or(shown.field_name()).to_owned();
        let army =
            shown.index_in("armies").and_then(|army| self.army_names().get(army).map(|name| format!(" of {name}")));
        let terrain = self.document.text(&shown.field("terrain")).map(|terrain| format!(" of {terrain}"));
        match self.selection.len() {
            1 => subheading(ui, &format!("{what}{}", army.or(terrain).unwrap_or_default())),
            count => subheading(ui, &format!("{count} selected")),
        }
        self.show_arranging(ui);
        self.show_roles(ui);
        if self.selection.len() == 1 {
            ui.separator();
            self.form(ui, focus, &shown, &[]);
        }
    }

    fn show_arranging(&mut self, ui: &mut Ui) {
        let middle = middle_of(self.selected());
        ui.horizontal_wrapped(|ui| {
            if ui.button("Copy").on_hover_text("Ctrl+D").clicked() {
                self.copy_selection();
            }
            if ui.button("Delete").clicked() {
                self.delete_selection();
            }
            if self.selected().next().is_none() {
                return;
            }
            let motions = [
                ("⟲", "Turn it left", turn_about(middle, -15.0)),
                ("⟳", "Turn it right", turn_about(middle, 15.0)),
                (
                    "Mirror ↔",
                    "To the other side of the field, from west to east",
                    Affine2::from_scale(Vec2::new(-1.0, 1.0)),
                ),
                (
                    "Mirror ↕",
                    "To the other side of the field, from north to south",
                    Affine2::from_scale(Vec2::new(1.0, -1.0)),
                ),
            ];
            for (words, hint, motion) in motions {
                if ui.button(words).on_hover_text(hint).clicked() {
                    self.act(|Editor { document, contents, selection, .. }| {
                        transform(document, contents.within(selection), motion).map(|()| selection.clone())
                    });
                }
            }
        });
    }

    /// The usual parts that troops play in a story, each in one click.
    fn show_roles(&mut self, ui: &mut Ui) {
        let owners = |is_wanted: fn(&Thing) -> bool| {
            self.selected().filter(|thing| is_wanted(thing)).map(|thing| thing.owner.clone()).collect()
        };
        let troops: Vec<_> = owners(Thing::is_troops);
        let flags: Vec<_> = owners(|thing| thing.kind == ThingKind::Flag);
        let Some(army) = troops.first().and_then(|first| first.index_in("armies")) else { return };
        let armies = self.scenario().map_or(&[][..], |scenario| &scenario.armies);
        let enemy = armies.iter().position(|other| armies.get(army).is_some_and(|own| own.side != other.side));
        let parts = self.selected().next().map(|first| self.parts_of(first)).unwrap_or_default();
        let plays = |part: StoryPart| parts.contains(&part);
        let across = -middle_of(self.selected()) * 0.8;
        ui.horizontal_wrapped(|ui| {
            let mut button = |part: StoryPart, is_possible: bool, hint: &str| {
                ui.add_enabled(is_possible, Button::new(part.words().1).selected(plays(part)))
                    .on_hover_text(hint)
                    .on_disabled_hover_text(hint)
                    .clicked()
            };
            if button(
                StoryPart::Ambush,
                !flags.is_empty(),
                "These Flags hide until an enemy is near. They must stand in forest or thicket. Press again to end it.",
            ) {
                self.act(|editor| operations::lay_in_ambush(&mut editor.document, &flags));
            }
            if button(StoryPart::Relief, true, "They stay off the field until a trigger brings them on, here.")
                && !plays(StoryPart::Relief)
            {
                self.act(|editor| operations::make_a_relief(&mut editor.document, &troops));
            }
            let one = flags.first().filter(|_| troops.len() == 1);
            if button(
                StoryPart::Slain,
                one.and(enemy).is_some(),
                "For one Flag, such as a king: its enemy can also win by killing every soldier in it.",
            ) && !plays(StoryPart::Slain)
                && let Some((flag, enemy)) = one.zip(enemy)
            {
                self.act(|editor| operations::mark_for_slaying(&mut editor.document, flag, enemy));
                let news = format!(
                    "{} wins by destroying this Flag. Its goals are on the Armies tab.",
                    self.army_names()[enemy]
                );
                self.notice.get_or_insert(Ok(news));
            }
            if button(
                StoryPart::Escorted,
                one.is_some(),
                "For one Flag: its army wins by bringing it to a circle, which you can then move.",
            ) && !plays(StoryPart::Escorted)
                && let Some(flag) = one
            {
                self.act(|editor| operations::mark_for_escort(&mut editor.document, flag, across));
            }
            for (other, name) in self.army_names().into_iter().enumerate().filter(|(other, _)| *other != army) {
                if ui.button(format!("Give to {name}")).on_hover_text("Moves them to that army.").clicked() {
                    self.act(|editor| operations::give_to(&mut editor.document, &troops, other));
                }
            }
        });
    }

    fn show_faults(&mut self, ui: &mut Ui) {
        ui.add_space(3.0);
        let errors = self.faults.errors();
        let counts = [(errors, "fault"), (self.faults.all.len() - errors, "warning")]
            .into_iter()
            .filter(|(count, _)| *count > 0);
        let counts: Vec<_> = counts.map(|(count, noun)| counted(count, noun)).collect();
        ui.horizontal(|ui| {
            match counts.is_empty() {
                true => ui.colored_label(GOOD, "No faults"),
                false => ui.colored_label(if errors > 0 { BAD } else { WARNING }, counts.join(" and ")),
            };
            if !self.preview.is_baked() {
                ui.weak("Finding the paths…");
            }
        });
        let mut chosen = None;
        ScrollArea::vertical().id_salt("fault list").auto_shrink(false).show(ui, |ui| {
            for fault in self.faults.all.iter().take(100) {
                let words = RichText::new(fault.words.replace('`', "")).size(12.0).color(if fault.is_error {
                    BAD
                } else {
                    WARNING
                });
                if ui
                    .add(Label::new(words).selectable(false).sense(Sense::click()))
                    .on_hover_text("Click to go there")
                    .clicked()
                {
                    chosen = Some((fault.owner.clone(), fault.at));
                }
            }
        });
        if let Some((owner, at)) = chosen {
            self.select(owner.into_iter().collect());
            self.request = at.map(EditorRequest::LookAt);
        }
    }
}
