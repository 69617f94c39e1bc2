//! The tables of the field reference.

use std::fmt::Write;

use bevy::reflect::{TypeInfo, enums::EnumInfo};

use super::describe::{first_paragraph, title};
use crate::files::{
    FieldSpec, Flatten, Form, Holds, Inline, NamesVariant, Spelling, WrittenAs, link_to, type_attribute,
};

/// A section for each of these types, each followed by those that it holds.
pub(crate) fn reference_tables(roots: &[&'static TypeInfo]) -> String {
    let mut types = Vec::new();
    for root in roots {
        gather(root, roots, &mut types);
    }
    types.into_iter().map(section).collect()
}

fn gather(info: &'static TypeInfo, roots: &[&'static TypeInfo], types: &mut Vec<&'static TypeInfo>) {
    let is_among = |all: &[&TypeInfo], info: &TypeInfo| all.iter().any(|other| other.type_id() == info.type_id());
    if is_among(types, info) {
        return;
    }
    types.push(info);
    let spellings = info.as_enum().into_iter().flat_map(Spelling::all_of);
    let fields = FieldSpec::all_of(info).chain(spellings.flat_map(Spelling::fields));
    for field in fields.filter(|field| !field.has::<Holds>() && !field.has::<NamesVariant>()) {
        if let Some(held) = held_in(field.info()).filter(|held| !is_among(roots, held)) {
            gather(held, roots, types);
        }
    }
}

/// The type in it that has a section.
fn held_in(info: &'static TypeInfo) -> Option<&'static TypeInfo> {
    match Form::of(info) {
        Form::Optional(inner) | Form::List(inner) => held_in(inner),
        Form::Struct if type_attribute::<Inline>(info).is_some() => None,
        Form::Struct | Form::Choice(_) | Form::Variants(_) => Some(info),
        Form::Unreadable => panic!("the reader cannot read a `{}`", info.type_path()),
        _ => None,
    }
}

fn section(info: &'static TypeInfo) -> String {
    let table = info.as_enum().map_or_else(|_| field_table(info), variant_table);
    format!("\n## {}\n\n{}\n\n{table}", title(info), first_paragraph(info.docs())).replace("\n\n\n\n", "\n\n")
}

fn field_table(info: &'static TypeInfo) -> String {
    let mut table = "| field | meaning | value | default |\n| --- | --- | --- | --- |\n".to_owned();
    for field in FieldSpec::all_of(info) {
        assert!(!field.meaning().is_empty(), "`{}` of `{}` needs a doc comment", field.name(), title(info));
        let written = FieldSpec::written([field].into_iter());
        let names = written.iter().map(|field| match field.is_required() {
            true => format!("**`{}`**", field.name()),
            false => format!("`{}`", field.name()),
        });
        let holds = match held_in_section(field) {
            Some(inner) => format!("as in {}", link_to(inner)),
            None => written[0].holds(),
        };
        let names = names.collect::<Vec<_>>().join(", ");
        writeln!(table, "| {names} | {} | {holds} | {} |", field.meaning(), field.default_in_words()).unwrap();
    }
    table.replace("|  |", "| |")
}

/// The flattened struct that it stands for, if that has a section.
fn held_in_section(field: FieldSpec) -> Option<&'static TypeInfo> {
    if field.has::<Flatten>() { held_in(field.info()) } else { None }
}

fn variant_table(info: &'static EnumInfo) -> String {
    let mut table = "| written | meaning |\n| --- | --- |\n".to_owned();
    for spelling in Spelling::all_of(info) {
        // A variant with a spelling of its own says all in that.
        let is_custom = spelling.variant.has_attribute::<WrittenAs>();
        let fields = if is_custom { Vec::new() } else { FieldSpec::written(spelling.fields()) };
        let names: Vec<_> = fields.iter().map(|field| field.name_with_mark()).collect();
        let brackets = if names.is_empty() { String::new() } else { format!("({})", names.join(", ")) };
        let mut meaning = first_paragraph(spelling.named_by.map_or(spelling.variant, |(_, value)| value).docs());
        for field in fields {
            let default = field.default_in_words();
            let default = if default.is_empty() { default } else { format!("; by default {default}") };
            write!(meaning, "<br>`{}` ({}{default})", field.name(), field.holds()).unwrap();
            if !field.meaning().is_empty() {
                write!(meaning, ": {}", field.meaning()).unwrap();
            }
        }
        writeln!(table, "| `{}{brackets}` | {meaning} |", spelling.name).unwrap();
    }
    table
}
