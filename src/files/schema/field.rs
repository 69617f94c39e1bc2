//! The fields of a struct, and the variants of an enum, as files write them.

use std::ops::RangeInclusive;

use bevy::reflect::{
    NamedField, PartialReflect, Reflect, ReflectMut, ReflectRef, TypeInfo,
    enums::{EnumInfo, VariantInfo},
};

use super::{
    Measure,
    form::{blank_variant, known},
};
use crate::files::{
    ByDefault, FARTHEST, Flatten, Form, NamesVariant, Otherwise, Required, WrittenAs, measured, metres,
};

#[derive(Clone, Copy)]
pub(crate) struct FieldSpec(&'static NamedField);

impl FieldSpec {
    /// In the order of reflection. Empty for anything but a struct.
    pub fn all_of(info: &'static TypeInfo) -> impl Iterator<Item = Self> {
        info.as_struct().into_iter().flat_map(|info| info.iter()).map(Self)
    }

    /// Those that a file can give: each flattened struct's are in its place.
    pub fn written(fields: impl Iterator<Item = Self>) -> Vec<Self> {
        let mut written = Vec::new();
        for field in fields.filter(|field| !field.has::<NamesVariant>()) {
            match field.has::<Flatten>() {
                true => written.extend(Self::written(Self::all_of(field.info()))),
                false => written.push(field),
            }
        }
        written
    }

    /// As files write it.
    pub fn name(self) -> &'static str {
        self.attribute::<WrittenAs>().map_or(self.0.name(), |name| name.0)
    }

    pub fn info(self) -> &'static TypeInfo {
        known(self.0.type_info())
    }

    pub(super) fn docs(self) -> Option<&'static str> {
        self.0.docs()
    }

    pub fn attribute<A: Reflect>(self) -> Option<&'static A> {
        self.0.get_attribute()
    }

    pub fn has<A: Reflect>(self) -> bool {
        self.0.has_attribute::<A>()
    }

    pub fn default_value(self) -> Option<&'static dyn Reflect> {
        // An `Arc` is itself reflected, as an opaque value.
        self.attribute::<ByDefault>().map(|default| &*default.0)
    }

    pub fn is_required(self) -> bool {
        if self.has::<ByDefault>() || self.has::<Otherwise>() {
            return false;
        }
        match Form::of(self.info()) {
            Form::Bool | Form::Optional(_) | Form::List(_) | Form::Map(..) => self.has::<Required>(),
            Form::Custom(custom) => !custom.is_optional,
            _ => true,
        }
    }

    /// The range of the numbers in a field, which are of this form.
    pub fn measure(field: Option<Self>, form: Form) -> Measure {
        fn plain<T: Copy + Into<f64>>(range: &RangeInclusive<T>) -> Measure {
            measured((*range.start()).into()..=(*range.end()).into(), "")
        }
        let given = field.and_then(|field| {
            let measure = field.attribute::<Measure>().cloned();
            measure
                .or_else(|| field.attribute().map(plain::<f64>))
                .or_else(|| field.attribute().map(plain::<i32>))
                .or_else(|| field.attribute().map(plain::<u32>))
        });
        given.unwrap_or(match form {
            Form::Whole => measured(0.0..=1e9, ""),
            Form::Pair | Form::Triple => metres(-FARTHEST..=FARTHEST),
            _ => measured(-1e9..=1e9, ""),
        })
    }

    /// Its value in the struct or variant that it belongs to.
    pub fn get(self, owner: &dyn PartialReflect) -> &dyn PartialReflect {
        let value = match owner.reflect_ref() {
            ReflectRef::Struct(owner) => owner.field(self.0.name()),
            ReflectRef::Enum(owner) => owner.field(self.0.name()).or_else(|| Some(self.get(owner.field_at(0)?))),
            _ => None,
        };
        value.expect("a field is looked for only in its owner")
    }

    pub fn get_mut(self, owner: &mut dyn PartialReflect) -> &mut dyn PartialReflect {
        let value = match owner.reflect_mut() {
            ReflectMut::Struct(owner) => owner.field_mut(self.0.name()),
            ReflectMut::Enum(owner) => match owner.index_of(self.0.name()) {
                Some(index) => owner.field_at_mut(index),
                None => owner.field_at_mut(0).map(|inner| self.get_mut(inner)),
            },
            _ => None,
        };
        value.expect("a field is looked for only in its owner")
    }
}

/// One name by which an enum's variant is written.
#[derive(Clone, Copy)]
pub(crate) struct Spelling {
    pub name: &'static str,
    pub variant: &'static VariantInfo,
    /// The variant's [`NamesVariant`] field, and the value of it that this name stands for.
    pub named_by: Option<(FieldSpec, &'static VariantInfo)>,
}

impl Spelling {
    pub fn all_of(info: &'static EnumInfo) -> Vec<Self> {
        let mut all = Vec::with_capacity(info.variant_len());
        for variant in info.iter() {
            let name = variant.get_attribute::<WrittenAs>().map_or(variant.name(), |name| name.0);
            let plain = Self { name, variant, named_by: None };
            match plain.fields().find(|field| field.has::<NamesVariant>()) {
                Some(field) => {
                    let values = field.info().as_enum().into_iter().flat_map(|values| values.iter());
                    all.extend(values.map(|value| Self {
                        name: value.name(),
                        variant,
                        named_by: Some((field, value)),
                    }));
                }
                None => all.push(plain),
            }
        }
        all
    }

    /// The variant's own, or those of the one struct that it holds.
    pub fn fields(self) -> impl Iterator<Item = FieldSpec> {
        let own = self.variant.as_struct_variant().into_iter().flat_map(|variant| variant.iter()).map(FieldSpec);
        let inner = self.variant.as_tuple_variant().ok().and_then(|variant| variant.field_at(0)?.type_info());
        own.chain(inner.into_iter().flat_map(FieldSpec::all_of))
    }

    /// Makes `target` this variant, with blank fields.
    pub fn select(self, target: &mut dyn PartialReflect) {
        target.apply(&blank_variant(self.variant));
        if let Some((field, value)) = self.named_by {
            field.get_mut(target).apply(&blank_variant(value));
        }
    }

    pub fn is_spelling_of(self, value: &dyn PartialReflect) -> bool {
        let is = |value: &dyn PartialReflect, variant: &VariantInfo| {
            value.reflect_ref().as_enum().is_ok_and(|value| value.variant_name() == variant.name())
        };
        is(value, self.variant) && self.named_by.is_none_or(|(field, named)| is(field.get(value), named))
    }
}
