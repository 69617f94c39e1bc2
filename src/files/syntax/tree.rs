//! A RON file as a tree in which every node knows its place.

use std::{ops::Range, sync::Arc};

use ron2::ast::{self, Expr, StructBody};

use super::{
    literals::mask_for_ron2,
    recovery::diagnose,
    tokens::{MAX_NESTING, first_too_deep},
};
use crate::files::{Diagnostic, DiagnosticSink, LoadStage, Source, Span, normalise};

/// Each syntax error costs a parse of the whole file.
const MOST_MENDED: usize = 20;

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub span: Span,
    pub value: Value,
}

#[derive(Clone, Debug)]
pub(crate) enum Value {
    /// A number, string, character or boolean, which `ron` decodes from the node's text.
    Scalar,
    None,
    /// A bare name, such as `Always`.
    Name,
    List(Vec<Node>),
    Map(Vec<(Node, Node)>),
    Tuple {
        name: Option<Span>,
        items: Vec<Node>,
    },
    Struct {
        name: Option<Span>,
        fields: Vec<FieldNode>,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct FieldNode {
    pub name: Span,
    pub node: Node,
    /// The value with any `Some(..)` round it.
    pub written: Range<usize>,
}

impl Node {
    /// A string's normalised text.
    pub fn key(&self) -> Option<String> {
        ron::from_str::<String>(self.span.text()).ok().map(|text| normalise(&text))
    }

    pub fn field(&self, name: &str) -> Option<&FieldNode> {
        self.as_struct()?.1.iter().find(|field| field.name.ident() == name)
    }

    /// A struct's name and fields. `Name()` and `()` count, as structs with no fields.
    pub fn as_struct(&self) -> Option<(Option<&Span>, &[FieldNode])> {
        match &self.value {
            Value::Struct { name, fields } => Some((name.as_ref(), fields)),
            Value::Tuple { name, items } if items.is_empty() => Some((name.as_ref(), &[])),
            _ => None,
        }
    }
}

/// Reports what is wrong with its syntax. `None` if that leaves the rest unreadable.
pub(crate) fn parse_tree(source: &Arc<Source>, sink: &DiagnosticSink) -> Option<Node> {
    let mut source = source.clone();
    for _ in 0..MOST_MENDED {
        if let Some(offset) = first_too_deep(source.readable()) {
            let span = Span::new(&source, offset..offset + 1);
            sink.add(Diagnostic::new(&span, format!("values nest more than {MAX_NESTING} deep")));
            return None;
        }
        let masked = mask_for_ron2(source.readable());
        let (fault, mend) = match ast::parse_document(&masked).map(|document| document.value) {
            Ok(Some(value)) => return Some(convert(&source, &value)),
            Ok(None) => {
                let help = "delete it, or write its fields in round brackets";
                (Diagnostic::new(&Span::new(&source, 0..0), "the file is empty").help(help), None)
            }
            Err(error) => diagnose(&source, &error),
        };
        sink.add(fault.at_stage(LoadStage::Syntax));
        source = source.mended(mend?);
    }
    None
}

fn convert(source: &Arc<Source>, expr: &Expr) -> Node {
    let locate = |span: &ron2::Span| Span::new(source, span.start_offset..span.end_offset);
    let child = |expr: &Expr| convert(source, expr);
    let tuple = |name, elements: &[ast::TupleElement]| Value::Tuple {
        name,
        items: elements.iter().map(|element| child(&element.expr)).collect(),
    };
    let field = |field: &ast::StructField| FieldNode {
        name: locate(&field.name.span),
        node: child(&field.value),
        written: locate(field.value.span()).range,
    };
    let record = |name, fields: &[ast::StructField]| Value::Struct { name, fields: fields.iter().map(field).collect() };
    let value = match expr {
        // `Some` is masked, and so comes as a named struct.
        Expr::Option(_) => Value::None,
        Expr::Seq(list) => Value::List(list.items.iter().map(|item| child(&item.expr)).collect()),
        Expr::Map(map) => {
            Value::Map(map.entries.iter().map(|entry| (child(&entry.key), child(&entry.value))).collect())
        }
        Expr::Unit(_) => tuple(None, &[]),
        Expr::Tuple(body) => tuple(None, &body.elements),
        Expr::AnonStruct(body) => record(None, &body.fields),
        Expr::Struct(named) => {
            let name = Some(locate(&named.name.span)).filter(|name| name.text() != "Some");
            match &named.body {
                None => Value::Name,
                Some(StructBody::Tuple(body)) if name.is_none() && body.elements.len() == 1 => {
                    return child(&body.elements[0].expr);
                }
                Some(StructBody::Tuple(body)) => tuple(name, &body.elements),
                Some(StructBody::Fields(body)) => record(name, &body.fields),
            }
        }
        _ => Value::Scalar,
    };
    Node { span: locate(expr.span()), value }
}
