//! A RON file as a tree in which every node knows its place.

use std::sync::Arc;

use ron2::ast::{self, Expr, StructBody};

use super::{
    fault::Fault,
    nesting::{MAX_NESTING, first_too_deep},
    source::{Place, Source},
};

#[derive(Clone, Debug)]
pub(super) struct Node {
    pub place: Place,
    pub value: Value,
}

#[derive(Clone, Debug)]
pub(super) enum Value {
    /// A number, string, character or boolean, which `ron` decodes from the node's text.
    Scalar,
    None,
    /// A bare name, such as `Always`.
    Name,
    List(Vec<Node>),
    Map(Vec<(Node, Node)>),
    Tuple {
        name: Option<Place>,
        items: Vec<Node>,
    },
    Struct {
        name: Option<Place>,
        fields: Vec<Field>,
    },
}

#[derive(Clone, Debug)]
pub(super) struct Field {
    pub name: Place,
    pub node: Node,
}

impl Node {
    /// A struct's name and fields. `Name()` and `()` count, as structs with no fields.
    pub fn as_struct(&self) -> Option<(Option<&Place>, &[Field])> {
        match &self.value {
            Value::Struct { name, fields } => Some((name.as_ref(), fields)),
            Value::Tuple { name, items } if items.is_empty() => Some((name.as_ref(), &[])),
            _ => None,
        }
    }
}

pub(super) fn parse(source: &Arc<Source>) -> Result<Node, Fault> {
    if let Some(offset) = first_too_deep(&source.text) {
        return Err(Fault::new(
            &Place::new(source, offset..offset + 1),
            format!("values nest more than {MAX_NESTING} deep"),
        ));
    }
    let document = ast::parse_document(&source.text).map_err(|error| syntax_fault(source, &error))?;
    let empty = || Fault::new(&Place::new(source, 0..0), "the file is empty");
    convert(source, document.value.as_ref().ok_or_else(empty)?)
}

fn convert(source: &Arc<Source>, expr: &Expr) -> Result<Node, Fault> {
    let locate = |span: &ron2::Span| Place::new(source, span.start_offset..span.end_offset);
    let place = locate(expr.span());
    let child = |expr: &Expr| convert(source, expr);
    let tuple = |name, elements: &[ast::TupleElement]| {
        let items: Result<_, Fault> = elements.iter().map(|element| child(&element.expr)).collect();
        items.map(|items| Value::Tuple { name, items })
    };
    let record = |name, fields: &[ast::StructField]| {
        let field = |field: &ast::StructField| Ok(Field { name: locate(&field.name.span), node: child(&field.value)? });
        let fields: Result<_, Fault> = fields.iter().map(field).collect();
        fields.map(|fields| Value::Struct { name, fields })
    };
    let value = match expr {
        Expr::Option(option) => match &option.value {
            Some(some) => return child(&some.expr),
            None => Value::None,
        },
        Expr::Seq(list) => Value::List(list.items.iter().map(|item| child(&item.expr)).collect::<Result<_, _>>()?),
        Expr::Map(map) => {
            let entries = map.entries.iter().map(|entry| Ok((child(&entry.key)?, child(&entry.value)?)));
            Value::Map(entries.collect::<Result<_, Fault>>()?)
        }
        Expr::Unit(_) => tuple(None, &[])?,
        Expr::Tuple(body) => tuple(None, &body.elements)?,
        Expr::AnonStruct(body) => record(None, &body.fields)?,
        Expr::Struct(named) => {
            let name = Some(locate(&named.name.span));
            match &named.body {
                None => Value::Name,
                Some(StructBody::Tuple(body)) => tuple(name, &body.elements)?,
                Some(StructBody::Fields(body)) => record(name, &body.fields)?,
            }
        }
        _ => Value::Scalar,
    };
    Ok(Node { place, value })
}

/// Puts the usual slips of the hand in a designer's words.
fn syntax_fault(source: &Arc<Source>, error: &ron2::Error) -> Fault {
    let span = error.span();
    let place = Place::new(source, span.start_offset..span.end_offset);
    let (before, rest) = source.text.split_at(place.span.start);
    let before = before.trim_end();
    let cause = error.kind().to_string().replacen("Expected", "expected", 1).replacen("Unexpected", "unexpected", 1);
    let after_value = before.ends_with(|last: char| last.is_alphanumeric() || ")]}\"".contains(last));
    match rest.chars().next() {
        None => {
            let end = Place::new(source, before.len().saturating_sub(1)..before.len());
            Fault::new(&end, "the file ends too soon").help("a bracket above is never closed")
        }
        Some('“' | '”' | '‘' | '’') => {
            Fault::new(&place, "this is a curly quote").help("put text in straight quotes: \"like this\"")
        }
        Some('%') => Fault::new(&place, "a number takes no `%` sign").help("write `percent: 50`"),
        Some('=') => Fault::new(&place, "a field's name is followed by `:`, not `=`"),
        Some('0'..='9') if before.ends_with(',') && before.len() == place.span.start => {
            Fault::new(&place, "a number is written with a decimal comma").help("use a point: `1.5`")
        }
        Some(next)
            if after_value && (cause.contains("closing") || cause.contains("comma")) && !")]}".contains(next) =>
        {
            Fault::new(&place, "expected `,` or a closing bracket before this")
        }
        Some(_) => Fault::new(&place, cause),
    }
}
