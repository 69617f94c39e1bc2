//! A field in words, as Markdown.

use bevy::reflect::TypeInfo;

use crate::files::{
    Example, FARTHEST, FieldSpec, Form, Holds, Inline, Length, Literal, OneOrMany, Otherwise, StructName, Title,
    ValueWriter, VariantNames, number_in, struct_name, type_attribute,
};

impl FieldSpec {
    /// The first paragraph of its doc comment.
    pub fn meaning(self) -> String {
        first_paragraph(self.docs())
    }

    /// What can be written in it.
    pub fn holds(self) -> String {
        self.attribute::<Holds>().map_or_else(|| self.describe(self.info()), |holds| holds.0.into())
    }

    /// Empty if it is required, or if it is simply absent or empty by default.
    pub fn default_in_words(self) -> String {
        if let Some(Otherwise(words)) = self.attribute() {
            return (*words).into();
        }
        let Some(value) = self.default_value() else {
            return if self.info().is::<bool>() { "`false`".into() } else { String::new() };
        };
        let literal = match value.downcast_ref::<&str>() {
            Some(text) => Some((*text).into()),
            None if let Some(number) = number_in(value.as_partial_reflect()) => return grouped(number),
            None => ValueWriter::PLAIN.write(value.as_partial_reflect()),
        };
        literal.map_or(String::new(), |literal: Literal| format!("`{}`", literal.to_line()))
    }

    fn describe(self, info: &'static TypeInfo) -> String {
        let form = Form::of(info);
        let measure = Self::measure(Some(self), form);
        let range = format!("{} to {}{}", grouped(*measure.range.start()), grouped(*measure.range.end()), measure.unit);
        match form {
            Form::Bool => "`true` or `false`".into(),
            Form::Whole => format!("whole, {range}"),
            Form::Real => range,
            Form::Text => "text".into(),
            Form::Colour => "colour".into(),
            Form::Pair if *measure.range.start() == -FARTHEST => "`(x, z)`".into(),
            Form::Pair => format!("`(x, z)`, each {range}"),
            Form::Triple => format!("`(x, y, z)`, each {range}"),
            Form::Optional(inner) => self.describe(inner),
            Form::List(item) => match self.attribute() {
                Some(Length(length)) => {
                    format!("list of {} to {}: {}", length.start(), grouped(*length.end() as f64), self.describe(item))
                }
                None if self.has::<OneOrMany>() => format!("{}, or a list", self.describe(item)),
                None => format!("list: {}", self.describe(item)),
            },
            Form::Map(..) => {
                format!("map, such as `{}`", self.attribute::<Example>().map_or("{}", |example| example.0))
            }
            Form::Struct if type_attribute::<Inline>(info).is_some() => {
                let name = self.attribute::<StructName>().map_or(struct_name(info), |name| name.0);
                let fields: Vec<_> = Self::all_of(info).map(Self::name_with_mark).collect();
                format!("`{name}({})`", fields.join(", "))
            }
            Form::Struct if let Some(StructName(name)) = self.attribute() => link(name, info),
            Form::Struct if let Some(VariantNames(names)) = type_attribute(info) => {
                names.iter().map(|name| link(name, info)).collect::<Vec<_>>().join(" or ")
            }
            Form::Struct | Form::Choice(_) | Form::Variants(_) => link_to(info),
            Form::Custom(custom) => (custom.holds)(),
            Form::Unreadable => String::new(),
        }
    }

    /// With a `?` if it may be left out.
    pub(super) fn name_with_mark(self) -> String {
        format!("{}{}", self.name(), if self.is_required() { "" } else { "?" })
    }
}

pub(super) fn first_paragraph(docs: Option<&str>) -> String {
    let lines = docs.unwrap_or_default().lines().map(str::trim).take_while(|line| !line.is_empty());
    lines.collect::<Vec<_>>().join(" ")
}

/// Of its section in the field reference.
pub(super) fn title(info: &'static TypeInfo) -> &'static str {
    type_attribute::<Title>(info).map_or(struct_name(info), |title| title.0)
}

/// To its section in the field reference.
pub(crate) fn link_to(info: &'static TypeInfo) -> String {
    link(struct_name(info), info)
}

fn link(name: &str, info: &'static TypeInfo) -> String {
    format!("[`{name}`](#{})", title(info).to_lowercase().replace(',', "").replace(' ', "-"))
}

/// With commas between its thousands, or as a power of ten.
fn grouped(number: f64) -> String {
    let sign = if number < 0.0 { "−" } else { "" };
    match number.abs() {
        1e9 => format!("{sign}10⁹"),
        1e6 => format!("{sign}10⁶"),
        size @ 1e3..1e6 if size.fract() == 0.0 => format!("{sign}{},{:03}", size as u32 / 1000, size as u32 % 1000),
        size => format!("{sign}{size}"),
    }
}
