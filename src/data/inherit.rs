//! Resolves `extends` on the trees, so that an inherited value keeps its own file and line.

use std::collections::{BTreeMap, HashSet};

use super::{
    fault::{Fault, Faults, Stage, suggest},
    fields::report_repeats,
    files::{DataFiles, File},
    item::Item,
    kind::Kind,
    source::{Place, Source},
    table::normalise,
    tree::{self, Field, Node, Value},
};

const MAX_GENERATIONS: usize = 64;

/// The fields that a kind of file may use to inherit. None is left in a resolved tree.
pub(super) fn inheritance_fields(kind: Kind) -> &'static [&'static str] {
    match kind {
        Kind::Unit => &[
            "extends",
            "remove_keywords",
            "add_keywords",
            "add_modifiers",
            "add_attacks",
            "add_abilities",
            "remove_abilities",
        ],
        Kind::Terrain | Kind::Status | Kind::Stance | Kind::Formation | Kind::Weather | Kind::Item | Kind::Skill => {
            &["extends", "remove_keywords", "add_keywords", "add_modifiers"]
        }
        Kind::Rules => &["extends", "add_modifiers"],
        Kind::Ability | Kind::Progression | Kind::Campaign => &["extends"],
        _ => &[],
    }
}

/// A file's tree with its ancestors merged in.
pub(super) struct Resolved {
    pub node: Node,
    /// An ancestor could not be read, and what it gives is missing.
    pub is_orphan: bool,
}

/// For each id; `None` where its own file cannot be read.
pub(super) fn resolve_all(files: &DataFiles, kind: Kind, faults: &Faults) -> Vec<Option<Resolved>> {
    let family = Family { kind, stacks: files.stacks(kind).collect(), faults };
    family.stacks.iter().map(|(id, stack)| family.resolve(id, stack.len() - 1, &mut Vec::new())).collect()
}

pub(super) fn resolve_one(files: &DataFiles, kind: Kind, id: &str, faults: &Faults) -> Option<Node> {
    let family = Family { kind, stacks: files.stacks(kind).collect(), faults };
    Some(family.resolve(id, family.stacks.get(id)?.len() - 1, &mut Vec::new())?.node)
}

/// The id that the last layer's file extends, as it is written.
pub(super) fn parent_of(files: &DataFiles, kind: Kind, id: &str) -> Option<String> {
    parent_named_by(files.top(kind, id)?)
}

pub(super) fn parent_named_by(file: &File) -> Option<String> {
    let faults = Faults::default();
    let node = parse(file, &faults)?;
    Some(Item { node: Some(&node.field("extends")?.node), name: "extends", faults: &faults }.label())
}

struct Family<'a> {
    kind: Kind,
    stacks: BTreeMap<&'a str, &'a [File]>,
    faults: &'a Faults,
}

impl Family<'_> {
    /// `lineage` holds the id and layer of each file that waits on this one.
    fn resolve(&self, id: &str, layer: usize, lineage: &mut Vec<(String, usize)>) -> Option<Resolved> {
        let node = parse(&self.stacks[id][layer], self.faults)?;
        let edits = inheritance_fields(self.kind);
        let Some((name, own)) = node.as_struct().filter(|_| !edits.is_empty()) else {
            return Some(Resolved { node, is_orphan: false });
        };
        report_repeats(own, self.faults);
        let given = |name: &'static str| {
            let field =
                own.iter().find(|field| field.name.ident() == name && !matches!(field.node.value, Value::None))?;
            Some(Item { node: Some(&field.node), name, faults: self.faults })
        };

        let (mut fields, mut is_orphan) = (Vec::new(), false);
        if let Some(extends) = given("extends") {
            lineage.push((id.to_owned(), layer));
            let link = self.find_parent(extends, lineage);
            let parent = link.as_ref().and_then(|(parent, layer)| self.resolve(parent, *layer, lineage));
            let inherited = parent.as_ref().and_then(|parent| Some((parent.node.as_struct()?.1, parent.is_orphan)));
            (fields, is_orphan) =
                inherited.map_or((Vec::new(), true), |(fields, is_orphan)| (fields.to_vec(), is_orphan));
            // What is claimed of one unit is not claimed of another.
            fields
                .retain(|field| field.name.ident() != "expectations" || link.as_ref().is_some_and(|link| link.0 == id));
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
        Some(Resolved { node: Node { place: node.place.clone(), value }, is_orphan })
    }

    fn find_parent(&self, extends: Item, lineage: &[(String, usize)]) -> Option<(String, usize)> {
        let (id, layer) = lineage.last()?;
        let parent = Some(normalise(&extends.label())).filter(|parent| !parent.is_empty())?;
        let noun = self.kind.names().2;
        let place = extends.place();
        let found = match self.stacks.get(parent.as_str()) {
            Some(_) if parent == *id => layer.checked_sub(1).ok_or_else(|| {
                Fault::new(&place, format!("`{id}` extends itself, but no earlier layer has such a {noun} to patch"))
            }),
            Some(stack) => Ok(stack.len() - 1),
            None => {
                self.faults.note_missing(&parent);
                let help = suggest(&parent, self.stacks.keys().copied());
                Err(Fault::new(&place, format!("there is no {noun} `{parent}` to extend")).help(help))
            }
        };
        let checked = found.map(|layer| (parent, layer)).and_then(|link| {
            if let Some(start) = lineage.iter().position(|earlier| *earlier == link) {
                let ids: Vec<&str> = lineage[start..].iter().chain([&link]).map(|(id, _)| id.as_str()).collect();
                return Err(Fault::new(&place, format!("`extends` goes round in a cycle: {}", ids.join(" → "))));
            }
            if lineage.len() > MAX_GENERATIONS {
                return Err(Fault::new(&place, format!("`extends` goes more than {MAX_GENERATIONS} files deep")));
            }
            Ok(link)
        });
        checked.map_err(|fault| self.faults.add(fault.at_stage(Stage::Structure))).ok()
    }
}

pub(super) fn parse(file: &File, faults: &Faults) -> Option<Node> {
    let not_text = |place| {
        let help = "save the file as UTF-8; it may be in Windows-1252 now";
        faults.add(Fault::new(&place, "this is not UTF-8 text").help(help).at_stage(Stage::Syntax));
    };
    let source = Source::decode(file.name.clone(), &file.bytes).map_err(not_text).ok();
    let node = source.and_then(|source| tree::parse(&source, faults));
    if node.is_none() {
        faults.lexicon.borrow_mut().unread += &String::from_utf8_lossy(&file.bytes);
    }
    node
}

fn replace(old: &mut Field, new: &Field) {
    let mut merged = new.clone();
    if let (Value::Map(inherited), Value::Map(entries)) = (&old.node.value, &mut merged.node.value) {
        let given: HashSet<_> = entries.iter().map(|(key, _)| key.key()).collect();
        entries.extend(inherited.iter().filter(|(key, _)| !given.contains(&key.key())).cloned());
    }
    *old = merged;
}

/// Applies `add_x` or `remove_x` to the list `x`.
fn edit_list(fields: &mut Vec<Field>, edit: Item, is_orphan: bool) {
    let Some((verb, list)) = edit.name.split_once('_') else { return };
    let index = fields.iter().position(|field| field.name.ident() == list).unwrap_or_else(|| {
        let name = Place::new(&Source::new(String::new(), list.to_owned()), 0..list.len());
        fields.push(Field { name, node: Node { place: edit.place(), value: Value::None }, written: 0..0 });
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
        let had: Vec<_> = nodes.iter().filter_map(|node| ron::from_str::<String>(node.place.text()).ok()).collect();
        let known: HashSet<_> = had.iter().map(|word| normalise(word)).collect();
        let unwanted = |item: Item| {
            let word = item.label();
            if !is_orphan && !word.is_empty() && !known.contains(&normalise(&word)) {
                let help = suggest(&word, had.iter().take(100).map(String::as_str));
                item.report(|place| Fault::warning(place, format!("it inherits no `{word}` to remove")).help(help));
            }
            Some(normalise(&word))
        };
        let removed: HashSet<_> = edit.list(unwanted).into_iter().collect();
        nodes.retain(|node| !removed.contains(&node.key()));
    }
}
