//! Rows for the numbers and switches of any definition, made from its fields' attributes.

use std::any::Any;

use bevy::{
    prelude::{AppTypeRegistry, World},
    reflect::{PartialReflect, Reflect},
};
use bevy_inspector_egui::{
    egui::{Grid, Ui},
    inspector_options::std_options::NumberOptions,
    reflect_inspector::{Context, InspectorUi},
};

use super::table::once_typed;
use crate::files::{FieldSpec, Form, Literal, number_in};

/// The field that has been edited, as files name it, and its new value.
pub(super) fn edit_fields(ui: &mut Ui, world: &World, definition: &dyn Reflect) -> Option<(&'static str, Literal)> {
    let mut edit = None;
    Grid::new("fields").show(ui, |ui| {
        for field in FieldSpec::all_of(definition.reflect_type_info()) {
            let value = field.get(definition.as_partial_reflect());
            let (form, value) = match Form::of(field.info()) {
                Form::Optional(inner) => {
                    (Form::of(inner), value.reflect_ref().as_enum().ok().and_then(|option| option.field_at(0)))
                }
                form => (form, Some(value)),
            };
            if let (Form::Real | Form::Whole | Form::Bool, Some(value)) = (form, value) {
                ui.label(field.name()).on_hover_text(tooltip(field));
                if let Some(edited) = edit_field(ui, world, field, form, value) {
                    edit = Some((field.name(), edited));
                }
                ui.end_row();
            }
        }
    });
    once_typed(ui, edit)
}

fn tooltip(field: FieldSpec) -> String {
    let mut text = format!("{}\n{}", field.meaning(), field.holds());
    let default = field.default_in_words();
    if !default.is_empty() {
        text += &format!("; by default {default}");
    }
    text.replace('`', "")
}

fn edit_field(ui: &mut Ui, world: &World, field: FieldSpec, form: Form, value: &dyn PartialReflect) -> Option<Literal> {
    let registry = world.resource::<AppTypeRegistry>().read();
    let mut is_edited = |value: &mut dyn PartialReflect, options: &dyn Any| {
        let id = ui.id().with(field.name());
        InspectorUi::new_no_short_circuit(&registry, &mut Context::default())
            .ui_for_reflect_with_options(value, ui, id, options)
    };
    let Some(mut number) = number_in(value) else {
        let mut is_on = *value.try_downcast_ref::<bool>()?;
        return is_edited(&mut is_on, &()).then_some(Literal::Bool(is_on));
    };
    // Gear can take a number out of the range that a file has, and showing it must not change it.
    let range = FieldSpec::measure(Some(field), form).range;
    let (least, most) = (range.start().min(number), range.end().max(number));
    // A hundredth of the number for each pixel that it is dragged.
    let speed = number.abs() as f32 / 100.0;
    if let Form::Whole = form {
        let mut whole = number as u32;
        let mut options = NumberOptions::between(least as u32, most as u32);
        options.speed = speed.max(0.1);
        return is_edited(&mut whole, &options).then_some(whole.into());
    }
    let mut options = NumberOptions::between(least, most);
    options.speed = speed.max(0.02);
    is_edited(&mut number, &options).then_some(number.into())
}
