//! The text of a new value, with a likely guess in each field that it must have.

use bevy::{math::Vec2, reflect::TypeInfo};

use super::{
    document::{Address, Document},
    things::{Contents, NamedPart, number_text, pair_text},
};
use crate::{
    defs::Kind,
    files::{FieldSpec, FileKind, Form, Inside, NamedForm, PathStep, ValueSlot, quoted},
};

pub(super) struct Starters<'a> {
    pub document: &'a Document,
    pub contents: &'a Contents,
    /// Where a new position is put.
    pub focus: Vec2,
}

impl Starters<'_> {
    /// The ids that may be written in a slot.
    pub fn ids(&self, slot: ValueSlot) -> Vec<String> {
        let of_type = |info: &'static TypeInfo| -> Vec<String> {
            match Kind::ALL.iter().find(|kind| kind.type_info().is_some_and(|own| own.type_id() == info.type_id())) {
                Some(kind) => self.document.base.layers.stacks(*kind).map(|(id, _)| id.into()).collect(),
                None => {
                    self.parts(slot).filter(|part| part.of == info.type_id()).map(|part| part.name.clone()).collect()
                }
            }
        };
        slot.all_ids().flat_map(of_type).collect()
    }

    pub fn heightmaps(&self) -> Vec<String> {
        self.document.base.layers.stacks(Kind::Heightmap).map(|(id, _)| id.into()).collect()
    }

    fn parts(&self, slot: ValueSlot) -> impl Iterator<Item = &NamedPart> {
        self.contents.names.iter().filter(move |part| slot.all_ids().any(|info| info.type_id() == part.of))
    }

    /// `variant` is the one whose field the slot is.
    fn id(&self, slot: ValueSlot, address: &Address, variant: &str) -> String {
        let is_own = |part: &NamedPart| part.address.index_in("armies") == address.index_in("armies");
        let suits = |part: &&NamedPart| match variant {
            "Slay" | "Attack" => !is_own(part),
            "Escort" | "Guard" => is_own(part),
            "Arrive" => self.document.node(&part.address.parent().field("held_back")).is_some(),
            _ => !address.first(2).holds(&part.address),
        };
        let likely = self.parts(slot).find(suits).map(|part| part.name.clone());
        quoted(&likely.or(self.ids(slot).into_iter().next()).unwrap_or_default())
    }

    pub fn value(&self, slot: ValueSlot, address: &Address, variant: &str) -> String {
        if slot.ids().is_some() {
            return self.id(slot, address, variant);
        }
        let name = slot.field.map_or("", FieldSpec::name);
        let Some(form) = slot.form() else { return quoted("") };
        let range = FieldSpec::measure(slot.field, form).range;
        let number = |likely: f64| number_text(likely.clamp(*range.start(), *range.end()) as f32);
        match form {
            Form::Bool => "true".into(),
            Form::Whole | Form::Real => number(match name {
                "share" => 0.3,
                "facing" => 0.0,
                "size" => 1.0,
                "radius" | "width" | "high" | "height" => 20.0,
                _ => 60.0,
            }),
            Form::Text if name == "file" => quoted(&self.heightmaps().into_iter().next().unwrap_or_default()),
            Form::Text if name == "text" => quoted("A horn sounds."),
            Form::Text => quoted(&self.contents.free_name(name)),
            Form::Colour => quoted("#d0342c"),
            Form::Pair if name == "size" => pair_text(Vec2::splat(60.0)),
            Form::Pair => pair_text(self.focus.round()),
            Form::List(_) if name == "points" => {
                let corners =
                    [Vec2::NEG_X, Vec2::NEG_Y, Vec2::X].map(|way| pair_text((self.focus + way * 20.0).round()));
                format!("[{}]", corners.join(", "))
            }
            Form::List(_) if variant == "Not" => self.value(slot.child(None, PathStep::Item(0)), address, ""),
            Form::List(_) => format!("[{}]", self.value(slot.child(None, PathStep::Item(0)), address, "")),
            Form::Map(..) => "{}".into(),
            _ => slot.variants().first().map_or("()".into(), |first| self.variant(first, address)),
        }
    }

    pub fn variant(&self, variant: &NamedForm, address: &Address) -> String {
        let Inside::Fields(info, fields) = &variant.inside else { return variant.name.into() };
        let is_wanted = |(name, slot): &&(&str, ValueSlot)| *name == "radius" || slot.is_required();
        let value = |slot: &ValueSlot| self.value(*slot, address, variant.name);
        let values: Vec<_> = match variant.inside.lone_field() {
            Some((_, slot)) if info.is::<crate::defs::When>() || info.is::<crate::defs::StoryAction>() => {
                vec![value(&slot)]
            }
            _ => fields.iter().filter(is_wanted).map(|(name, slot)| format!("{name}: {}", value(slot))).collect(),
        };
        if values.is_empty() && variant.may_be_bare {
            variant.name.into()
        } else {
            format!("{}({})", variant.name, values.join(", "))
        }
    }
}
