//! Sets, adds and removes values by their paths in a tree, and leaves the rest of the text alone.

use std::ops::Range;

use super::{
    Node, Value, code_tokens,
    edit::{appending, beginning, indent_at, line_break, replacing, splice},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum PathStep {
    Field(&'static str),
    Item(usize),
}

#[derive(Clone, Debug)]
pub(crate) enum TreeEdit {
    /// Gives RON text to a field or an item.
    Set(Vec<PathStep>, String),
    /// Adds an item to a list, which need not be written yet.
    Push {
        list: Vec<PathStep>,
        item: String,
        on_own_line: bool,
    },
    /// Adds an item before this one.
    Insert(Vec<PathStep>, String),
    Remove(Vec<PathStep>),
}

type Splices = Vec<(Range<usize>, String)>;

impl TreeEdit {
    fn path(&self) -> &[PathStep] {
        match self {
            Self::Set(path, _) | Self::Push { list: path, .. } | Self::Insert(path, _) | Self::Remove(path) => path,
        }
    }
}

impl Node {
    /// The one field of `Time(90)` goes by any name. A value of `None` is absent.
    pub fn child(&self, step: PathStep) -> Option<&Self> {
        let child = match (step, &self.value) {
            (PathStep::Item(index), Value::List(items) | Value::Tuple { items, .. }) => items.get(index),
            (PathStep::Field(_), Value::Tuple { name: Some(_), items }) if items.len() == 1 => items.first(),
            (PathStep::Field(name), _) => self.field(name).map(|field| &field.node),
            _ => None,
        };
        child.filter(|child| !matches!(child.value, Value::None))
    }

    pub fn at_path(&self, path: &[PathStep]) -> Option<&Self> {
        path.iter().try_fold(self, |node, step| node.child(*step))
    }

    /// Empty for anything but a list.
    pub fn items(&self) -> &[Self] {
        if let Value::List(items) = &self.value { items } else { &[] }
    }

    /// Of its struct or variant.
    pub fn name(&self) -> Option<&str> {
        match &self.value {
            Value::Name => Some(self.span.ident()),
            Value::Tuple { name, .. } | Value::Struct { name, .. } => name.as_ref().map(|name| name.ident()),
            _ => None,
        }
    }

    /// The text of this file after as many of the edits as one parse allows, and how many that is. `whole` is this tree
    /// with its ancestors merged in, and `additions` are the `add_` fields that it may have.
    pub fn edited(&self, whole: &Self, additions: &[&str], edits: &[TreeEdit]) -> Result<(String, usize), String> {
        let text = &self.span.source.text;
        let mut all = Splices::new();
        let mut claimed: Vec<Range<usize>> = Vec::new();
        for edit in edits {
            let Some(splices) = self.splices(whole, additions, edit)? else {
                if claimed.is_empty() {
                    return Ok((self.with_inherited(whole, edit.path()[0])?, 0));
                }
                break;
            };
            let ranges = splices.iter().map(|(range, _)| range.clone());
            let claim = ranges.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)).unwrap_or(0..0);
            if claimed.iter().any(|other| other.start <= claim.end && claim.start <= other.end) {
                break;
            }
            claimed.push(claim);
            all.extend(splices);
            // A later path may lead into what has been added.
            if matches!(edit, TreeEdit::Push { .. } | TreeEdit::Insert(..)) {
                break;
            }
        }
        all.sort_by_key(|(range, _)| std::cmp::Reverse(range.start));
        Ok((splice(text, all), claimed.len()))
    }

    fn with_inherited(&self, whole: &Self, step: PathStep) -> Result<String, String> {
        match (step, whole.child(step)) {
            (PathStep::Field(name), Some(value)) if self.field(name).is_none() => {
                self.with(name, &value.inherited_by(self))
            }
            _ => Err("that is given by the file that this one extends".into()),
        }
    }

    /// Returns `None` if what it changes is inherited, and must first be copied in.
    fn splices(&self, whole: &Self, additions: &[&str], edit: &TreeEdit) -> Result<Option<Splices>, String> {
        let gone = || "that is no longer in the file".to_owned();
        let (&last, above) = edit.path().split_last().ok_or_else(gone)?;
        let holder = if above.is_empty() { self } else { whole.at_path(above).ok_or_else(gone)? };
        let target = whole.at_path(edit.path());
        let is_inherited = target.is_some_and(|target| !target.is_in_file_of(self));
        let is_addition =
            |name: &&&str| matches!(last, PathStep::Field(list) if name.strip_prefix("add_") == Some(list));
        let addition = additions.iter().find(is_addition).filter(|_| above.is_empty());
        Ok(Some(match (edit, last) {
            (TreeEdit::Push { item, on_own_line, .. }, _)
                if let Some(name) = addition.filter(|name| is_inherited || self.field(name).is_some()) =>
            {
                self.pushing(name, item, *on_own_line)
            }
            (TreeEdit::Set(_, value), PathStep::Field(name)) if above.is_empty() => self.setting(name, value),
            (TreeEdit::Remove(_), PathStep::Field(name)) if above.is_empty() && is_inherited => {
                self.setting(name, "None")
            }
            _ if is_inherited || (target.is_none() && !holder.is_in_file_of(self)) => return Ok(None),
            (TreeEdit::Set(_, value), PathStep::Field(name)) => holder.setting(name, value),
            (TreeEdit::Set(_, value), PathStep::Item(_)) => target.ok_or_else(gone)?.replaced_by(value),
            (TreeEdit::Push { item, on_own_line, .. }, PathStep::Field(name)) => {
                holder.pushing(name, item, *on_own_line)
            }
            (TreeEdit::Insert(_, item), _) => {
                vec![inserting(&self.span.source.text, target.ok_or_else(gone)?.span.range.start, item)]
            }
            (TreeEdit::Remove(_), PathStep::Field(name)) => match holder.field(name) {
                Some(field) => vec![removing(&self.span.source.text, field.name.range.start..field.written.end)],
                None => Vec::new(),
            },
            (TreeEdit::Remove(_), _) => {
                vec![removing(&self.span.source.text, target.ok_or_else(gone)?.span.range.clone())]
            }
            (TreeEdit::Push { .. }, PathStep::Item(_)) => return Err(gone()),
        }))
    }

    fn replaced_by(&self, value: &str) -> Splices {
        replacing(&self.span.source.text, self.span.range.start, self.span.range.clone(), value)
    }

    fn setting(&self, name: &str, value: &str) -> Splices {
        let text = &self.span.source.text;
        let end = self.span.range.end;
        let field = format!("{name}: {value}");
        match (&self.value, self.field(name)) {
            (_, Some(old)) => replacing(text, old.name.range.start, old.written.clone(), value),
            (Value::Name, _) => vec![(end..end, format!("({field})"))],
            (Value::Tuple { items, .. }, _) if let [lone] = &items[..] => lone.replaced_by(value),
            (Value::Struct { fields, .. }, _) if let Some(last) = fields.last() => {
                appending(text, end - 1, last.name.range.start..last.written.end, &field)
            }
            _ => vec![beginning(text, end - 1, &field)],
        }
    }

    /// Onto the list in one of its fields.
    fn pushing(&self, name: &str, item: &str, on_own_line: bool) -> Splices {
        let text = &self.span.source.text;
        let list = self.field(name).map(|field| &field.node).or(match &self.value {
            Value::Tuple { items, .. } => items.first(),
            _ => None,
        });
        let fields = self.as_struct().map_or(&[][..], |(_, fields)| fields);
        let beside = list.map(|list| &list.span).or(fields.last().map(|last| &last.name)).unwrap_or(&self.span);
        let line = text[..beside.range.start].rsplit('\n').next().unwrap_or_default();
        let indent = &line[..line.len() - line.trim_start().len()];
        let newline = line_break(text);
        let item = item.replace("\r\n", "\n").replace('\n', newline);
        let first = match on_own_line {
            true => format!("[{newline}{indent}    {item},{newline}{indent}]"),
            false => format!("[{item}]"),
        };
        match list.filter(|list| matches!(list.value, Value::List(_))).map(|list| (list, list.items().last())) {
            Some((list, Some(last))) => appending(text, list.span.range.end - 1, last.span.range.clone(), &item),
            Some((list, None)) if list.span.text().contains('\n') => {
                vec![beginning(text, list.span.range.end - 1, &item)]
            }
            _ => self.setting(name, &first),
        }
    }
}

/// Above the comments that stand over the item at `start`, if that has a line of its own.
fn inserting(text: &str, start: usize, item: &str) -> (Range<usize>, String) {
    let Some(indent) = indent_at(text, start) else { return (start..start, format!("{item}, ")) };
    let above =
        text[..start - indent.len()].split_inclusive('\n').rev().take_while(|line| line.trim_start().starts_with("//"));
    let line = start - indent.len() - above.map(str::len).sum::<usize>();
    (line..line, format!("{indent}{item},{}", line_break(text)))
}

/// Takes out a field or an item with its comma, and its line if nothing else is on that.
fn removing(text: &str, Range { mut start, mut end }: Range<usize>) -> (Range<usize>, String) {
    let comma = code_tokens(&text[end..]).next().filter(|token| token.text == ",");
    // A comment before the comma stays.
    let kept = comma.map_or("", |comma| text[end..end + comma.start].trim_start()).to_owned();
    end += comma.map_or(0, |comma| comma.end());
    end = text.len() - text[end..].trim_start_matches([' ', '\t']).len();
    let before = text[..start].trim_end_matches([' ', '\t']);
    let line_end = ["\r\n", "\n"].into_iter().find(|line_end| text[end..].starts_with(line_end));
    match line_end {
        _ if !kept.is_empty() => {}
        Some(line_end) if before.ends_with('\n') => {
            start = before.len();
            end += line_end.len();
        }
        _ if comma.is_none() && before.ends_with(',') => start = before.len() - 1,
        Some(_) => start = before.len(),
        None => {}
    }
    (start..end, kept)
}
