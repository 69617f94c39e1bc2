//! Resolves `extends` on the trees, so that an inherited value keeps its own file and line.

use std::collections::{BTreeMap, HashSet};

use crate::files::{
    Diagnostic, DiagnosticSink, FieldNode, File, FileKind, Layers, LoadStage, Node, Source, Span, Value, ValueReader,
    normalise, parse_tree, suggest,
};

const MAX_GENERATIONS: usize = 64;

/// A file's tree with its ancestors merged in.
pub(crate) struct Resolved {
    pub node: Node,
    /// An ancestor could not be read, and what it gives is missing.
    pub is_orphan: bool,
}

impl<K: FileKind> Layers<K> {
    /// For each id; `None` where its own file cannot be read.
    pub fn resolve_all(&self, kind: K, sink: &DiagnosticSink) -> Vec<Option<Resolved>> {
        let family = Family { kind, stacks: self.stacks(kind).collect(), sink };
        family.stacks.iter().map(|(id, stack)| family.resolve(id, stack.len() - 1, &mut Vec::new())).collect()
    }

    pub fn resolve_one(&self, kind: K, id: &str, sink: &DiagnosticSink) -> Option<Node> {
        let family = Family { kind, stacks: self.stacks(kind).collect(), sink };
        Some(family.resolve(id, family.stacks.get(id)?.len() - 1, &mut Vec::new())?.node)
    }
}

/// The id that it extends, as it is written.
pub(crate) fn parent_named_by(file: &File) -> Option<String> {
    let node = parse_file(file, &DiagnosticSink::default())?;
    Some(ValueReader::new(Some(&node.field("extends")?.node), "extends").label())
}

struct Family<'a, K> {
    kind: K,
    stacks: BTreeMap<&'a str, &'a [File]>,
    sink: &'a DiagnosticSink,
}

impl<K: FileKind> Family<'_, K> {
    /// `lineage` holds the id and layer of each file that waits on this one.
    fn resolve(&self, id: &str, layer: usize, lineage: &mut Vec<(String, usize)>) -> Option<Resolved> {
        let node = parse_file(&self.stacks[id][layer], self.sink)?;
        let edits = self.kind.inheritance_fields();
        let Some((name, own)) = (if edits.is_empty() { None } else { node.as_struct() }) else {
            return Some(Resolved { node, is_orphan: false });
        };
        ValueReader::new(Some(&node), "").reporting_to(self.sink).report_repeats(own);
        let given = |name: &'static str| {
            let field =
                own.iter().find(|field| field.name.ident() == name && !matches!(field.node.value, Value::None))?;
            Some(ValueReader::new(Some(&field.node), name).reporting_to(self.sink))
        };

        let mut fields = Vec::new();
        let mut is_orphan = false;
        if let Some(extends) = given("extends") {
            lineage.push((id.to_owned(), layer));
            let link = self.find_parent(extends, lineage);
            let parent = link.as_ref().and_then(|(parent, layer)| self.resolve(parent, *layer, lineage));
            let inherited = parent.as_ref().and_then(|parent| Some((parent.node.as_struct()?.1, parent.is_orphan)));
            is_orphan = inherited.is_none_or(|(_, is_orphan)| is_orphan);
            fields = inherited.map_or(Vec::new(), |(fields, _)| fields.to_vec());
            if link.is_none_or(|(parent, _)| parent != id) {
                fields.retain(|field| !K::NOT_INHERITED.contains(&field.name.ident()));
            }
        }
        let mut replaced = HashSet::new();
        let plain = own.iter().filter(|field| !edits.contains(&field.name.ident()));
        let inherited = fields.len();
        for field in plain.filter(|field| replaced.insert(field.name.ident())) {
            match fields[..inherited].iter_mut().find(|old| old.name.ident() == field.name.ident()) {
                Some(old) => replace(old, field),
                None => fields.push(field.clone()),
            }
        }
        for edit in edits.iter().skip(1).filter_map(|name| given(name)) {
            edit_list(&mut fields, edit, is_orphan);
        }
        let value = Value::Struct { name: name.cloned(), fields };
        Some(Resolved { node: Node { span: node.span.clone(), value }, is_orphan })
    }

    fn find_parent(&self, extends: ValueReader, lineage: &[(String, usize)]) -> Option<(String, usize)> {
        let (id, layer) = lineage.last()?;
        let parent = Some(normalise(&extends.label())).filter(|parent| !parent.is_empty())?;
        let noun = self.kind.noun();
        let span = extends.span();
        let found = match self.stacks.get(parent.as_str()) {
            Some(_) if parent == *id => layer.checked_sub(1).ok_or_else(|| {
                Diagnostic::new(
                    &span,
                    format!("`{id}` extends itself, but no earlier layer has such a {noun} to patch"),
                )
            }),
            Some(stack) => Ok(stack.len() - 1),
            None => {
                self.sink.note_missing(&parent);
                let help = suggest(&parent, self.stacks.keys().copied());
                Err(Diagnostic::new(&span, format!("there is no {noun} `{parent}` to extend")).help(help))
            }
        };
        let checked = found.map(|layer| (parent, layer)).and_then(|link| {
            if let Some(start) = lineage.iter().position(|earlier| *earlier == link) {
                let ids: Vec<&str> = lineage[start..].iter().chain([&link]).map(|(id, _)| id.as_str()).collect();
                return Err(Diagnostic::new(&span, format!("`extends` goes round in a cycle: {}", ids.join(" → "))));
            }
            if lineage.len() > MAX_GENERATIONS {
                return Err(Diagnostic::new(&span, format!("`extends` goes more than {MAX_GENERATIONS} files deep")));
            }
            Ok(link)
        });
        checked.map_err(|fault| self.sink.add(fault.at_stage(LoadStage::Structure))).ok()
    }
}

pub(crate) fn parse_file(file: &File, sink: &DiagnosticSink) -> Option<Node> {
    let not_text = |span| {
        let help = "save the file as UTF-8; it may be in Windows-1252 now";
        sink.add(Diagnostic::new(&span, "this is not UTF-8 text").help(help).at_stage(LoadStage::Syntax));
    };
    let source = Source::decode(file.name.clone(), &file.bytes).map_err(not_text).ok();
    let node = source.and_then(|source| parse_tree(&source, sink));
    if node.is_none() {
        *sink.unparsed.borrow_mut() += &String::from_utf8_lossy(&file.bytes);
    }
    node
}

fn replace(old: &mut FieldNode, new: &FieldNode) {
    let mut merged = new.clone();
    if let (Value::Map(inherited), Value::Map(entries)) = (&old.node.value, &mut merged.node.value) {
        let given: HashSet<_> = entries.iter().map(|(key, _)| key.key()).collect();
        entries.extend(inherited.iter().filter(|(key, _)| !given.contains(&key.key())).cloned());
    }
    *old = merged;
}

/// Applies `add_x` or `remove_x` to the list `x`.
fn edit_list(fields: &mut Vec<FieldNode>, edit: ValueReader, is_orphan: bool) {
    let Some((verb, list)) = edit.name.split_once('_') else { return };
    let index = fields.iter().position(|field| field.name.ident() == list).unwrap_or_else(|| {
        let name = Span::new(&Source::new(String::new(), list.to_owned()), 0..list.len());
        fields.push(FieldNode { name, node: Node { span: edit.span(), value: Value::None }, written: 0..0 });
        fields.len() - 1
    });
    let value = &mut fields[index].node.value;
    if matches!(value, Value::None) {
        *value = Value::List(Vec::new());
    }
    // Anything but a list is reported when the field is read.
    let Value::List(nodes) = value else { return };
    if verb == "add" {
        nodes.extend(edit.list(|item| item.node.cloned()).into_iter().flatten());
    } else {
        let had: Vec<_> = nodes.iter().filter_map(|node| ron::from_str::<String>(node.span.text()).ok()).collect();
        let known: HashSet<_> = had.iter().map(|word| normalise(word)).collect();
        let unwanted = |item: ValueReader| {
            let word = item.label();
            if !is_orphan && !word.is_empty() && !known.contains(&normalise(&word)) {
                let help = suggest(&word, had.iter().take(100).map(String::as_str));
                item.report(|span| Diagnostic::warning(span, format!("it inherits no `{word}` to remove")).help(help));
            }
            Some(normalise(&word))
        };
        let removed: HashSet<_> = edit.list(unwanted).into_iter().collect();
        nodes.retain(|node| !removed.contains(&node.key()));
    }
}
