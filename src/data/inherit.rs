//! Resolves `extends` on the trees, so that an inherited value keeps its own file and line.

use std::collections::{BTreeMap, HashSet};

use super::{
    fault::{Fault, Faults, suggest},
    fields::report_repeats,
    files::{DataFiles, File, Kind},
    item::Item,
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
        Kind::Terrain | Kind::Status | Kind::Stance | Kind::Formation | Kind::Weather => {
            &["extends", "remove_keywords", "add_keywords", "add_modifiers"]
        }
        Kind::Rules => &["extends", "add_modifiers"],
        Kind::Ability => &["extends"],
        _ => &[],
    }
}

/// Each id's tree with its ancestors merged in, or `None` where a fault prevents that.
pub(super) fn resolve_all(files: &DataFiles, kind: Kind, faults: &Faults) -> Vec<(String, Option<Node>)> {
    let family = Family { kind, stacks: files.stacks(kind).collect(), faults };
    let resolve =
        |(id, stack): (&&str, &&[File])| (id.to_string(), family.resolve(id, stack.len() - 1, &mut Vec::new()));
    family.stacks.iter().map(resolve).collect()
}

struct Family<'a> {
    kind: Kind,
    stacks: BTreeMap<&'a str, &'a [File]>,
    faults: &'a Faults,
}

impl Family<'_> {
    /// `lineage` holds the id and layer of each file that waits on this one.
    fn resolve(&self, id: &str, layer: usize, lineage: &mut Vec<(String, usize)>) -> Option<Node> {
        let node = parse(&self.stacks[id][layer]).map_err(|fault| self.faults.add(fault)).ok()?;
        let edits = inheritance_fields(self.kind);
        let Some((name, own)) = node.as_struct().filter(|_| !edits.is_empty()) else {
            return Some(node);
        };
        report_repeats(own, self.faults);
        let given = |name: &'static str| {
            let field =
                own.iter().find(|field| field.name.text() == name && !matches!(field.node.value, Value::None))?;
            Some(Item { node: Some(&field.node), name, faults: self.faults })
        };

        let mut fields = Vec::new();
        if let Some(extends) = given("extends") {
            lineage.push((id.to_owned(), layer));
            let (parent, parent_layer) = self.find_parent(extends, lineage)?;
            fields = self.resolve(&parent, parent_layer, lineage)?.as_struct()?.1.to_vec();
        }
        let mut replaced = HashSet::new();
        let plain = own.iter().filter(|field| !edits.contains(&field.name.text()));
        let inherited = fields.len();
        for field in plain.filter(|field| replaced.insert(field.name.text())) {
            match fields[..inherited].iter_mut().find(|old| old.name.text() == field.name.text()) {
                Some(old) => replace(old, field),
                None => fields.push(field.clone()),
            }
        }
        for edit in edits.iter().skip(1).filter_map(|name| given(name)) {
            edit_list(&mut fields, edit);
        }
        let value = Value::Struct { name: name.cloned(), fields };
        Some(Node { place: node.place.clone(), value })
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
            None => Err(Fault::new(&place, format!("there is no {noun} `{parent}` to extend"))
                .help(suggest(&parent, self.stacks.keys().copied()))),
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
        checked.map_err(|fault| self.faults.add(fault)).ok()
    }
}

fn parse(file: &File) -> Result<Node, Fault> {
    let not_text = |place| {
        Fault::new(&place, "this is not UTF-8 text").help("save the file as UTF-8; it may be in Windows-1252 now")
    };
    tree::parse(&Source::decode(file.name.clone(), &file.bytes).map_err(not_text)?)
}

/// A string node's normalised text.
fn key_of(node: &Node) -> Option<String> {
    ron::from_str::<String>(node.place.text()).ok().map(|text| normalise(&text))
}

fn replace(old: &mut Field, new: &Field) {
    let mut merged = new.clone();
    if let (Value::Map(inherited), Value::Map(entries)) = (&old.node.value, &mut merged.node.value) {
        let given: HashSet<_> = entries.iter().map(|(key, _)| key_of(key)).collect();
        entries.extend(inherited.iter().filter(|(key, _)| !given.contains(&key_of(key))).cloned());
    }
    *old = merged;
}

/// Applies `add_x` or `remove_x` to the list `x`.
fn edit_list(fields: &mut Vec<Field>, edit: Item) {
    let Some((verb, list)) = edit.name.split_once('_') else { return };
    let index = fields.iter().position(|field| field.name.text() == list).unwrap_or_else(|| {
        let name = Place::new(&Source::new(String::new(), list.to_owned()), 0..list.len());
        fields.push(Field { name, node: Node { place: edit.place(), value: Value::None } });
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
        let removed: HashSet<_> = edit.list(|item| Some(normalise(&item.label()))).into_iter().collect();
        nodes.retain(|node| !removed.contains(&key_of(node)));
    }
}
