//! Rows for the fields of any part of a file, made from the definitions' attributes.

use bevy_inspector_egui::egui::{self, Button, ComboBox, DragValue, Label, Response, RichText, TextEdit, Ui};

use super::{
    document::Address,
    starters::Starters,
    things::{number_of, pair_of},
};
use crate::files::{FieldSpec, Form, FreeText, Inside, Literal, Node, PathStep, Value, ValueSlot, number_in, quoted};

const LABEL_WIDTH: f32 = 78.0;
const WIDGET_WIDTH: f32 = 150.0;

pub(super) enum FormChange {
    Set(Address, String),
    Push(Address, String),
    Remove(Address),
}

/// A value that is being typed or dragged. It goes into the file when that is over, as one step to undo.
pub(super) struct Typing {
    widget: egui::Id,
    shown: String,
    pub address: Address,
    pub text: String,
    /// Its widget was still in use in this frame.
    pub is_active: bool,
}

pub(super) struct FormBuilder<'a> {
    pub starters: Starters<'a>,
    pub typing: &'a mut Option<Typing>,
    pub changes: Vec<FormChange>,
}

/// Where a widget's value goes. `text` makes the whole value there from the widget's part of it.
struct FormBinding<'a> {
    address: &'a Address,
    part: usize,
    text: &'a dyn Fn(String) -> String,
}

impl FormBinding<'_> {
    fn widget(&self) -> egui::Id {
        egui::Id::new((self.address, self.part))
    }
}

fn plain_words(words: &str) -> String {
    words.replace('`', "")
}

fn remove_button(ui: &mut Ui, hint: &str) -> bool {
    ui.add(Button::new("×").small()).on_hover_text(hint).clicked()
}

/// Whether the items of this list are placed on the field, and so are edited there.
fn is_placed(list: ValueSlot) -> bool {
    let item = list.child(None, PathStep::Item(0));
    let has_place =
        |fields: Vec<(&str, ValueSlot)>| fields.iter().any(|(name, _)| ["at", "points", "shape"].contains(name));
    matches!(item.form(), Some(Form::Pair))
        || matches!(item.inside(None, "("), Inside::Fields(_, fields) if has_place(fields.clone()))
}

impl FormBuilder<'_> {
    /// A struct's fields but for the `hidden`, or a variant's name and its fields.
    pub fn show(&mut self, ui: &mut Ui, address: &Address, hidden: &[&str]) {
        let slot = self.starters.document.slot(address);
        let Some(node) = self.starters.document.node(address) else { return };
        if matches!(slot.form(), Some(Form::Variants(_))) {
            self.choose_variant(ui, slot, address, Some(node));
        }
        self.fields(ui, slot, address, node, hidden);
    }

    fn fields(&mut self, ui: &mut Ui, slot: ValueSlot, address: &Address, node: &Node, hidden: &[&str]) {
        let Inside::Fields(_, fields) = slot.inside(node.name(), "(") else { return };
        for (name, slot) in fields.into_iter().filter(|(name, _)| !hidden.contains(name)) {
            let is_list = matches!(slot.form(), Some(Form::List(_)));
            if let Some(spec) = slot.field.filter(|_| !(is_list && is_placed(slot))) {
                ui.push_id(name, |ui| {
                    self.field(ui, spec, slot, &address.field(name), node.child(PathStep::Field(name)))
                });
            }
        }
    }

    fn field(&mut self, ui: &mut Ui, spec: FieldSpec, slot: ValueSlot, address: &Address, node: Option<&Node>) {
        // `Not` holds one condition, where its type is a list.
        let is_one = matches!(slot.form(), Some(Form::List(_))) && node.is_some_and(|node| node.name().is_some());
        let slot = if is_one { slot.child(None, PathStep::Item(0)) } else { slot };
        ui.horizontal(|ui| {
            let layout = egui::Layout::left_to_right(egui::Align::Center);
            ui.allocate_ui_with_layout(egui::vec2(LABEL_WIDTH, 18.0), layout, |ui| {
                ui.set_min_width(LABEL_WIDTH);
                let label = ui.add(Label::new(spec.name().replace('_', " ")).truncate());
                if !spec.meaning().is_empty() {
                    label.on_hover_text(plain_words(&spec.meaning()));
                }
            });
            self.widget(ui, slot, address, node);
            let is_plain = !matches!(slot.form(), Some(Form::List(_) | Form::Bool));
            if node.is_some() && !spec.is_required() && is_plain && remove_button(ui, "Leave it out") {
                self.changes.push(FormChange::Remove(address.clone()));
            }
        });
        if let Some(node) = node {
            self.parts(ui, slot, address, node);
        }
    }

    /// What goes under a value's row.
    fn parts(&mut self, ui: &mut Ui, slot: ValueSlot, address: &Address, node: &Node) {
        let has_fields = matches!(slot.inside(node.name(), "("), Inside::Fields(_, fields) if !fields.is_empty());
        match &node.value {
            Value::List(items) if !items.is_empty() => {
                let slot = slot.child(None, PathStep::Item(0));
                ui.indent("items", |ui| {
                    for (index, item) in items.iter().enumerate() {
                        let address = address.item(index);
                        ui.push_id(index, |ui| {
                            ui.horizontal(|ui| {
                                self.widget(ui, slot, &address, Some(item));
                                if remove_button(ui, "Remove it") {
                                    self.changes.push(FormChange::Remove(address.clone()));
                                }
                            });
                            self.parts(ui, slot, &address, item);
                        });
                    }
                });
            }
            Value::Map(entries) => drop(ui.indent("entries", |ui| self.entries(ui, slot, address, entries))),
            Value::Struct { .. } | Value::Tuple { .. } | Value::Name if has_fields && slot.ids().is_none() => {
                ui.indent("fields", |ui| self.fields(ui, slot, address, node, &[]));
            }
            _ => {}
        }
    }

    fn widget(&mut self, ui: &mut Ui, slot: ValueSlot, address: &Address, node: Option<&Node>) {
        let whole = FormBinding { address, part: 0, text: &|text| text };
        let default = slot.field.map(|spec| plain_words(&spec.default_in_words()).replace('"', "")).unwrap_or_default();
        let default_number =
            slot.field.and_then(FieldSpec::default_value).and_then(|value| number_in(value.as_partial_reflect()));
        let text = node.and_then(|node| ron::from_str::<String>(node.span.text()).ok());
        let is_heightmap = address.field_name() == "file";
        match slot.form() {
            _ if slot.ids().is_some() || is_heightmap => {
                let ids = if is_heightmap { self.starters.heightmaps() } else { self.starters.ids(slot) };
                let shown = text.or(node.map(|_| "its own".into())).ok_or(default);
                self.choose_id(ui, ids, shown, &whole);
            }
            Some(Form::Bool) => {
                let is_usual = default == "true";
                let mut is_on = node.map_or(is_usual, |node| node.span.text() == "true");
                if ui.checkbox(&mut is_on, "").changed() {
                    let set = FormChange::Set(address.clone(), is_on.to_string());
                    self.changes.push(if is_on == is_usual { FormChange::Remove(address.clone()) } else { set });
                }
            }
            Some(form @ (Form::Whole | Form::Real))
                if let Some(number) = node.and_then(number_of).or(default_number) =>
            {
                self.number(ui, slot, form, number, &whole)
            }
            Some(Form::Pair) if let Some(pair) = node.and_then(pair_of) => {
                self.number(
                    ui,
                    slot,
                    Form::Pair,
                    pair.x.into(),
                    &FormBinding { address, part: 0, text: &|x| format!("({x}, {})", pair.y) },
                );
                self.number(
                    ui,
                    slot,
                    Form::Pair,
                    pair.y.into(),
                    &FormBinding { address, part: 1, text: &|z| format!("({}, {z})", pair.x) },
                );
            }
            Some(Form::Text) => {
                let is_long = slot.field.is_some_and(FieldSpec::has::<FreeText>);
                self.text(
                    ui,
                    text.unwrap_or_default(),
                    &default,
                    is_long,
                    &FormBinding { text: &|text| quoted(&text), ..whole },
                );
            }
            Some(Form::Colour) if let Some(colour) = text.and_then(|text| egui::Color32::from_hex(&text).ok()) => {
                self.colour(ui, colour, &whole)
            }
            Some(Form::List(_)) => self.add_item(ui, slot.child(None, PathStep::Item(0)), address),
            Some(Form::Map(..)) if node.is_some() => {}
            Some(Form::Choice(_) | Form::Variants(_)) => self.choose_variant(ui, slot, address, node),
            Some(Form::Struct) if let Some(node) = node => drop(ui.weak(node.name().unwrap_or_default())),
            _ if let Some(node) = node => self.text(ui, node.span.text().into(), "", false, &whole),
            _ => {
                if ui.button("Set").clicked() {
                    self.changes.push(FormChange::Set(address.clone(), self.starters.value(slot, address, "")));
                }
                ui.add(Label::new(RichText::new(default).weak()).truncate());
            }
        }
    }

    /// An `Err` is what it means to leave it out.
    fn choose_id(&mut self, ui: &mut Ui, ids: Vec<String>, shown: Result<String, String>, binding: &FormBinding) {
        let left_out = |default: String| RichText::new(if default.is_empty() { "none" } else { &default }).weak();
        let words = shown.clone().map_or_else(left_out, RichText::new);
        ComboBox::from_id_salt(binding.widget())
            .width(WIDGET_WIDTH)
            .height(400.0)
            .truncate()
            .selected_text(words)
            .show_ui(ui, |ui| {
                if ids.is_empty() {
                    ui.weak("There is none yet.");
                }
                for id in ids {
                    if ui.selectable_label(shown.as_ref() == Ok(&id), &id).clicked() {
                        self.changes.push(FormChange::Set(binding.address.clone(), (binding.text)(quoted(&id))));
                    }
                }
            });
    }

    fn choose_variant(&mut self, ui: &mut Ui, slot: ValueSlot, address: &Address, node: Option<&Node>) {
        let now = node.and_then(Node::name);
        let default = || slot.field.map(|spec| plain_words(&spec.default_in_words())).unwrap_or_default();
        let words = now.map_or_else(|| RichText::new(default()).weak(), RichText::new);
        ComboBox::from_id_salt(address).width(WIDGET_WIDTH).height(400.0).selected_text(words).show_ui(ui, |ui| {
            for variant in slot.variants() {
                let is_chosen = now == Some(variant.name);
                if ui.selectable_label(is_chosen, variant.name).on_hover_text(plain_words(&variant.meaning)).clicked()
                    && !is_chosen
                {
                    self.changes.push(FormChange::Set(address.clone(), self.starters.variant(&variant, address)));
                }
            }
        });
    }

    fn add_item(&mut self, ui: &mut Ui, item: ValueSlot, list: &Address) {
        if !matches!(item.form(), Some(Form::Variants(_))) {
            if ui.button("Add").clicked() {
                self.changes.push(FormChange::Push(list.clone(), self.starters.value(item, list, "")));
            }
            return;
        }
        ui.menu_button("Add…", |ui| {
            for variant in item.variants() {
                if ui.button(variant.name).on_hover_text(plain_words(&variant.meaning)).clicked() {
                    self.changes.push(FormChange::Push(list.clone(), self.starters.variant(&variant, list)));
                }
            }
        });
    }

    /// Of a map from names to numbers, which is written again as a whole.
    fn entries(&mut self, ui: &mut Ui, slot: ValueSlot, address: &Address, entries: &[(Node, Node)]) {
        let Inside::Entries(key_slot, value_slot) = slot.inside(None, "{") else { return };
        let texts: Vec<[String; 2]> =
            entries.iter().map(|(key, value)| [key, value].map(|node| node.span.text().into())).collect();
        let written = |texts: &[[String; 2]]| {
            format!("{{{}}}", texts.iter().map(|entry| entry.join(": ")).collect::<Vec<_>>().join(", "))
        };
        let with = |index: usize, side: usize, text: String| {
            let mut texts = texts.clone();
            texts[index][side] = text;
            written(&texts)
        };
        let mut unused = self.starters.ids(key_slot);
        unused.retain(|id| entries.iter().all(|(key, _)| key.key().as_ref() != Some(id)));
        for (index, (key, value)) in entries.iter().enumerate() {
            ui.horizontal(|ui| {
                let name = FormBinding { address, part: 2 * index, text: &|text| with(index, 0, text) };
                match key_slot.ids() {
                    Some(_) => self.choose_id(ui, unused.clone(), Ok(key.key().unwrap_or_default()), &name),
                    None => self.text(ui, key.span.text().into(), "", false, &name),
                }
                let number = FormBinding { address, part: 2 * index + 1, text: &|text| with(index, 1, text) };
                self.number(
                    ui,
                    value_slot,
                    value_slot.form().unwrap_or(Form::Real),
                    number_of(value).unwrap_or(0.0),
                    &number,
                );
                if remove_button(ui, "Remove it") {
                    self.changes.push(FormChange::Set(
                        address.clone(),
                        written(&[&texts[..index], &texts[index + 1..]].concat()),
                    ));
                }
            });
        }
        if ui.button("Add").clicked() {
            let entry = [quoted(unused.first().map_or("Fire", String::as_str)), "1".into()];
            self.changes.push(FormChange::Set(address.clone(), written(&[&texts[..], &[entry]].concat())));
        }
    }

    fn shown(&self, binding: &FormBinding) -> Option<String> {
        self.typing.as_ref().filter(|typing| typing.widget == binding.widget()).map(|typing| typing.shown.clone())
    }

    fn note(&mut self, response: &Response, is_active: bool, shown: String, binding: &FormBinding) {
        let widget = binding.widget();
        if response.changed() {
            let text = (binding.text)(shown.clone());
            let other =
                self.typing.replace(Typing { widget, shown, address: binding.address.clone(), text, is_active });
            self.changes.extend(
                other.filter(|other| other.widget != widget).map(|other| FormChange::Set(other.address, other.text)),
            );
        } else if let Some(typing) = self.typing.as_mut().filter(|typing| typing.widget == widget) {
            typing.is_active = is_active;
        }
    }

    fn number(&mut self, ui: &mut Ui, slot: ValueSlot, form: Form, written: f64, binding: &FormBinding) {
        let mut number = self.shown(binding).and_then(|shown| shown.parse().ok()).unwrap_or(written);
        let measure = FieldSpec::measure(slot.field, form);
        let is_fine = *measure.range.end() <= 100.0 && !matches!(form, Form::Whole);
        let speed = if *measure.range.end() <= 1.0 {
            0.005
        } else if is_fine {
            0.05
        } else {
            0.5
        };
        let decimals = if matches!(form, Form::Whole) { 0 } else { 3 };
        let widget = DragValue::new(&mut number).range(measure.range).clamp_existing_to_range(false).speed(speed);
        let response = ui
            .add(
                widget
                    .max_decimals(decimals)
                    .custom_formatter(|number, _| ((number * 1e3).round() / 1e3).to_string())
                    .suffix(measure.unit),
            )
            .on_hover_text("Drag, or click and type");
        let places = if !response.dragged() {
            1000.0
        } else if is_fine {
            100.0
        } else {
            1.0
        };
        let shown = Literal::Number((number * places).round() / places).to_line();
        self.note(&response, response.dragged() || response.has_focus(), shown, binding);
    }

    fn text(&mut self, ui: &mut Ui, written: String, hint: &str, is_long: bool, binding: &FormBinding) {
        let mut text = self.shown(binding).unwrap_or(written);
        let edit =
            if is_long { TextEdit::multiline(&mut text).desired_rows(2) } else { TextEdit::singleline(&mut text) };
        let response =
            ui.add(edit.id(binding.widget()).hint_text(hint).desired_width((ui.available_width() - 34.0).max(60.0)));
        self.note(&response, response.has_focus(), text, binding);
    }

    fn colour(&mut self, ui: &mut Ui, written: egui::Color32, binding: &FormBinding) {
        let colour = self.shown(binding).and_then(|shown| egui::Color32::from_hex(&shown).ok()).unwrap_or(written);
        let mut channels = [colour.r(), colour.g(), colour.b()];
        let response = ui.color_edit_button_srgb(&mut channels);
        let [red, green, blue] = channels;
        let binding = FormBinding { text: &|text| quoted(&text), ..*binding };
        self.note(
            &response,
            ui.input(|input| input.pointer.any_down()),
            format!("#{red:02x}{green:02x}{blue:02x}"),
            &binding,
        );
    }
}
