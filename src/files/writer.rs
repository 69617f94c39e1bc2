//! Writes values as RON that the reader reads back. `ron` makes the text.

use std::any::Any;

use bevy::reflect::PartialReflect;
use ron::ser::PrettyConfig;
use serde::{
    Serialize, Serializer,
    ser::{SerializeStruct, SerializeStructVariant, SerializeTuple},
};

use crate::files::{
    ByDefault, Deferred, FieldSpec, Flatten, Form, Holds, NamesVariant, ReadContext, Spelling, VariantNames, blank,
    number_in, type_attribute,
};

/// A value as a file has it.
#[derive(Clone, Debug)]
pub(crate) enum Literal {
    None,
    Bool(bool),
    Number(f64),
    /// It is written with the fewest digits that give the same `f32`.
    Single(f32),
    Text(String),
    Name(&'static str),
    Tuple(Vec<Literal>),
    List(Vec<Literal>),
    Map(Vec<(Literal, Literal)>),
    Struct(Option<&'static str>, Vec<(&'static str, Literal)>),
}

impl Literal {
    /// A struct, written with its name.
    pub fn named(self, name: &'static str) -> Self {
        match self {
            Self::Struct(_, fields) => Self::Struct(Some(name), fields),
            other => other,
        }
    }

    pub fn to_line(&self) -> String {
        self.to_text(0)
    }

    /// With a line for each of its fields.
    pub fn to_file(&self) -> String {
        self.to_text(1) + "\n"
    }

    fn to_text(&self, depth: usize) -> String {
        let layout = PrettyConfig::new().depth_limit(depth).new_line("\n");
        ron::ser::to_string_pretty(self, layout).expect("its names are all Rust's")
    }
}

impl Serialize for Literal {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        // As an integer, −0 would lose its sign.
        let is_whole = |number: f64| (number as i32 as f64).to_bits() == number.to_bits();
        match self {
            Self::None => out.serialize_none(),
            Self::Bool(value) => out.serialize_bool(*value),
            Self::Number(number) if is_whole(*number) => out.serialize_i32(*number as i32),
            Self::Number(number) => out.serialize_f64(*number),
            Self::Single(number) if is_whole((*number).into()) => out.serialize_i32(*number as i32),
            Self::Single(number) => out.serialize_f32(*number),
            Self::Text(text) => out.serialize_str(text),
            Self::Name(name) => out.serialize_unit_variant("Literal", 0, name),
            Self::List(items) => out.collect_seq(items),
            Self::Map(entries) => out.collect_map(entries.iter().map(|(key, value)| (key, value))),
            Self::Tuple(items) => {
                let mut tuple = out.serialize_tuple(items.len())?;
                items.iter().try_for_each(|item| tuple.serialize_element(item))?;
                tuple.end()
            }
            Self::Struct(None, fields) => {
                let mut body = out.serialize_struct("Literal", fields.len())?;
                fields.iter().try_for_each(|(name, value)| body.serialize_field(name, value))?;
                body.end()
            }
            Self::Struct(Some(name), fields) => {
                let mut body = out.serialize_struct_variant("Literal", 0, name, fields.len())?;
                fields.iter().try_for_each(|(name, value)| body.serialize_field(name, value))?;
                body.end()
            }
        }
    }
}

impl From<&str> for Literal {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<f64> for Literal {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<u32> for Literal {
    fn from(number: u32) -> Self {
        Self::Number(number.into())
    }
}

/// A file that extends another, and gives only the fields that differ.
pub(crate) struct Patch(Vec<(&'static str, Literal)>);

impl Patch {
    pub fn extending(parent: &str) -> Self {
        Self(vec![("extends", parent.into())])
    }

    pub fn with(mut self, field: &'static str, value: impl Into<Literal>) -> Self {
        self.0.push((field, value.into()));
        self
    }
}

impl From<Patch> for Literal {
    fn from(patch: Patch) -> Self {
        Self::Struct(None, patch.0)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct ValueWriter<'a> {
    /// What the ids in the value are from.
    pub context: &'a dyn ReadContext,
    /// The whole of what is being written, for a part that names another.
    pub root: &'a dyn Any,
}

impl ValueWriter<'_> {
    /// For values that hold no ids.
    pub const PLAIN: Self = Self { context: &(), root: &() };

    /// `None` if something in it cannot be turned back into text.
    pub fn write(self, value: &dyn PartialReflect) -> Option<Literal> {
        let parts = value.reflect_ref();
        let info = value.get_represented_type_info()?;
        let all = |parts: &mut dyn Iterator<Item = &dyn PartialReflect>| -> Option<Vec<_>> {
            parts.map(|part| self.write(part)).collect()
        };
        Some(match Form::of(info) {
            Form::Bool => Literal::Bool(*value.try_downcast_ref()?),
            Form::Real if let Some(single) = value.try_downcast_ref() => Literal::Single(*single),
            Form::Real | Form::Whole => Literal::Number(number_in(value)?),
            Form::Text => Literal::Text(value.try_downcast_ref::<String>()?.clone()),
            Form::Colour => {
                let [red, green, blue]: &[u8; 3] = value.try_downcast_ref()?;
                Literal::Text(format!("#{red:02x}{green:02x}{blue:02x}"))
            }
            Form::Pair | Form::Triple => {
                Literal::Tuple(all(&mut parts.as_struct().ok()?.iter_fields().map(|(_, field)| field))?)
            }
            Form::Optional(_) => {
                parts.as_enum().ok()?.field_at(0).map_or(Some(Literal::None), |some| self.write(some))?
            }
            Form::List(_) => Literal::List(all(&mut parts.as_list().ok()?.iter())?),
            Form::Map(..) => {
                let entry = |pair: &dyn PartialReflect| {
                    let pair = pair.reflect_ref().as_tuple().ok()?;
                    self.write(pair.field(0)?).zip(self.write(pair.field(1)?))
                };
                Literal::Map(parts.as_list().ok()?.iter().map(entry).collect::<Option<_>>()?)
            }
            Form::Struct if type_attribute::<VariantNames>(info).is_some() => return None,
            Form::Struct => Literal::Struct(None, self.write_fields(value, FieldSpec::all_of(info))?),
            Form::Choice(choices) => Literal::Name(choices.variant_names()[parts.as_enum().ok()?.variant_index()]),
            Form::Variants(variants) => {
                let spelling =
                    Spelling::all_of(variants).into_iter().find(|spelling| spelling.is_spelling_of(value))?;
                Literal::Struct(Some(spelling.name), self.write_fields(value, spelling.fields())?)
            }
            Form::Custom(custom) => (custom.write)(value, self)?,
            Form::Unreadable => return None,
        })
    }

    fn write_fields(
        self,
        owner: &dyn PartialReflect,
        specs: impl Iterator<Item = FieldSpec>,
    ) -> Option<Vec<(&'static str, Literal)>> {
        let mut fields = Vec::new();
        for spec in specs.filter(|spec| !spec.has::<NamesVariant>()) {
            let value = spec.get(owner);
            let is_blank = || blank(spec.info()).reflect_partial_eq(value) == Some(true);
            if spec.has::<Flatten>() {
                fields.extend(self.write_fields(value, FieldSpec::all_of(spec.info()))?);
            } else if spec.is_required() || spec.has::<ByDefault>() || !is_blank() {
                // Such a field is not written as its type would be.
                if spec.has::<Deferred>() && spec.has::<Holds>() {
                    return None;
                }
                fields.push((spec.name(), self.write(value)?));
            }
        }
        Some(fields)
    }
}
