//! Reads one node as a typed value.
//!
//! A reader never fails: it reports the fault and returns a stand-in, so the rest of the file is
//! still checked. The catalog is thrown away when anything was reported.

use std::{
    collections::{HashMap, HashSet},
    ops::RangeInclusive,
};

use bevy::math::{Vec2, Vec3};
use serde::de::DeserializeOwned;

use super::{
    fault::{Fault, Faults, suggest},
    fields::Fields,
    keyword::Keyword,
    lexicon::Realm,
    source::Place,
    syntax::{comma_help, number},
    table::{Id, Table, normalise},
    tree::{Node, Value},
};

/// No coordinate or size is sensible beyond this, even off the edge of the largest field.
pub(super) const FARTHEST: f64 = 100_000.0;
/// No battle is longer than a day.
pub(super) const LONGEST: f64 = 86_400.0;

#[derive(Clone, Copy)]
pub(super) struct Item<'a> {
    /// Absent when a required field is missing, which is reported already.
    pub node: Option<&'a Node>,
    /// The field this value stands in.
    pub name: &'a str,
    pub faults: &'a Faults,
}

impl<'a> Item<'a> {
    pub fn place(self) -> Place {
        self.node.map(|node| node.place.clone()).unwrap_or_default()
    }

    pub fn child(self, node: &'a Node) -> Self {
        Self { node: Some(node), ..self }
    }

    pub fn report(self, fault: impl FnOnce(&Place) -> Fault) {
        if let Some(node) = self.node {
            self.faults.add(fault(&node.place));
        }
    }

    pub fn reject(self, expected: &str) {
        self.report(|place| {
            let (fault, text) = (Fault::new(place, format!("`{}` must be {expected}", self.name)), place.text());
            let is_quoted = text.starts_with('"') && text.contains(|letter: char| letter.is_ascii_digit());
            match expected.contains("number") {
                true if let Some(help) = comma_help(text) => fault.help(help),
                true if is_quoted && text.contains('%') => fault.help("a number takes no quotes and no `%` sign"),
                true if is_quoted => fault.help("a number takes no quotes"),
                _ => fault,
            }
        });
    }

    /// The value as `ron` decodes it, if it is a scalar of that type. Reports nothing.
    pub fn scalar<T: DeserializeOwned>(self) -> Option<T> {
        let node = self.node.filter(|node| matches!(node.value, Value::Scalar))?;
        ron::from_str(node.place.text()).ok()
    }

    /// Its value, if it is a number. Reports nothing.
    pub fn as_number(self) -> Option<f64> {
        number(self.node.filter(|node| matches!(node.value, Value::Scalar))?.place.text())
    }

    fn or_reject<T>(self, value: Option<T>, expected: impl FnOnce() -> String, stand_in: T) -> T {
        value.unwrap_or_else(|| {
            self.reject(&expected());
            stand_in
        })
    }

    pub fn text(self) -> String {
        self.or_reject(self.scalar(), || "text in double quotes".into(), String::new())
    }

    /// Text that names something, and so cannot be blank.
    pub fn label(self) -> String {
        let label = self.scalar::<String>().map(|text| text.trim().to_owned());
        let expected = || "a name in double quotes, such as \"Spearmen\"".into();
        self.or_reject(label.filter(|label| !label.is_empty()), expected, String::new())
    }

    /// A keyword that something has.
    pub fn carried(self, realm: Realm) -> Keyword {
        let word = self.label();
        self.faults.lexicon.borrow_mut().carry(realm, &word, Some(self.place()));
        if word.contains(',') {
            self.report(|place| Fault::warning(place, "this is one keyword").help("give each its own quotes"));
        }
        Keyword::new(&word)
    }

    /// A keyword that something looks for.
    pub fn asked(self, realm: Realm) -> Keyword {
        let word = self.label();
        self.faults.lexicon.borrow_mut().ask(realm, &word, self.place());
        Keyword::new(&word)
    }

    pub fn boolean(self) -> bool {
        self.or_reject(self.scalar(), || "`true` or `false`".into(), true)
    }

    pub fn number(self, range: RangeInclusive<f64>) -> f64 {
        let number = self.as_number().filter(|number| range.contains(number));
        let expected = || format!("a number from {} to {}", range.start(), range.end());
        self.or_reject(number, expected, 1_f64.clamp(*range.start(), *range.end()))
    }

    pub fn real(self, range: RangeInclusive<f64>) -> f32 {
        self.number(range) as f32
    }

    pub fn whole(self, range: RangeInclusive<u32>) -> u32 {
        let fits = |number: &f64| {
            number.fract() == 0.0 && (f64::from(*range.start())..=f64::from(*range.end())).contains(number)
        };
        let number = self.as_number().filter(fits).map(|number| number as u32);
        let expected = || format!("a whole number from {} to {}", range.start(), range.end());
        self.or_reject(number, expected, *range.start())
    }

    pub fn seconds(self) -> f64 {
        self.number(0.0..=LONGEST)
    }

    pub fn metres(self) -> f32 {
        self.real(0.0..=FARTHEST)
    }

    pub fn degrees(self) -> f32 {
        self.number(-3600.0..=3600.0) as f32
    }

    /// The items of a tuple, with or without its name. Empty for anything else.
    fn tuple(self, kind: &str) -> &'a [Node] {
        match self.node.map(|node| &node.value) {
            Some(Value::Tuple { name, items }) if name.as_ref().is_none_or(|name| name.ident() == kind) => items,
            _ => &[],
        }
    }

    pub fn pair(self, range: RangeInclusive<f64>) -> Vec2 {
        if let [x, z] = self.tuple("Vec2") {
            return Vec2::new(self.child(x).real(range.clone()), self.child(z).real(range));
        }
        self.reject("two numbers in round brackets, such as `(40, 25)`");
        Vec2::ONE
    }

    pub fn triple(self, range: RangeInclusive<f64>) -> Vec3 {
        if let [x, y, z] = self.tuple("Vec3") {
            return [x, y, z].map(|node| self.child(node).real(range.clone())).into();
        }
        self.reject("three numbers in round brackets, such as `(0, 1.5, 0)`");
        Vec3::ZERO
    }

    pub fn position(self) -> Vec2 {
        self.pair(-FARTHEST..=FARTHEST)
    }

    /// A colour written as `"#rrggbb"`.
    pub fn colour(self) -> [u8; 3] {
        let colour = self.scalar::<String>().and_then(|text| {
            let digits = text.trim().strip_prefix('#')?;
            let sound = digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
            let [_, red, green, blue] = u32::from_str_radix(digits, 16).ok().filter(|_| sound)?.to_be_bytes();
            Some([red, green, blue])
        });
        self.or_reject(colour, || "a colour such as \"#6a9a45\"".into(), [0; 3])
    }

    /// One of an enum's bare variants.
    pub fn choice<T: DeserializeOwned + Default>(self) -> T {
        let Some(node) = self.node else { return T::default() };
        let written = node.place.text();
        if let (Value::Name, Ok(choice)) = (&node.value, ron::from_str(written)) {
            return choice;
        }
        // Asking for a variant that no enum has makes serde list the real ones.
        let variants = match ron::from_str::<T>("_").map_err(|error| error.code) {
            Err(ron::Error::NoSuchEnumVariant { expected, .. }) => expected,
            _ => &[],
        };
        let cause = match node.value {
            Value::Name => format!("`{written}` is not a known `{}`", self.name),
            _ => format!("`{}` must be a bare name, without quotes", self.name),
        };
        let help = suggest(written.trim_matches('"'), variants.iter().copied());
        self.faults.add(Fault::new(&node.place, cause).help(help));
        T::default()
    }

    pub fn list<T>(self, read: impl FnMut(Item<'a>) -> T) -> Vec<T> {
        match self.node.map(|node| &node.value) {
            Some(Value::List(nodes)) => nodes.iter().map(|node| self.child(node)).map(read).collect(),
            _ => self.or_reject(None, || "a list in square brackets".into(), Vec::new()),
        }
    }

    /// A list in which each id or keyword counts once, however often it is written.
    pub fn distinct<T>(self, read: impl FnMut(Item<'a>) -> T) -> Vec<T> {
        let mut seen = HashSet::new();
        let is_new = |item: &Item| item.node.and_then(Node::key).is_none_or(|key| seen.insert(key));
        self.list(|item| item).into_iter().filter(is_new).map(read).collect()
    }

    /// A list whose length has limits. One that is too long is not read.
    pub fn counted<T>(self, length: RangeInclusive<usize>, read: impl FnMut(Item<'a>) -> T) -> Vec<T> {
        match self.node.map(|node| &node.value) {
            Some(Value::List(nodes)) if !length.contains(&nodes.len()) => {
                self.or_reject(None, || format!("a list of {} to {}", length.start(), length.end()), Vec::new())
            }
            _ => self.list(read),
        }
    }

    /// The keys and values of a map that is keyed by names. An entry whose value is `None` is left out.
    pub fn entries(self, example: &str) -> Vec<(Self, Self)> {
        let Some(Value::Map(entries)) = self.node.map(|node| &node.value) else {
            self.reject(&format!("a map in curly brackets, such as `{example}`"));
            return Vec::new();
        };
        let mut seen = HashMap::new();
        for (key, _) in entries {
            if let Some(first) = key.key().and_then(|name| seen.insert(name, &key.place)) {
                let cause = format!("{} is given twice", key.place.text());
                self.faults.add(Fault::new(&key.place, cause).also(first, "first given here"));
            }
        }
        let given = entries.iter().filter(|(_, value)| !matches!(value.value, Value::None));
        given.map(|(key, value)| (self.child(key), self.child(value))).collect()
    }

    /// Which of `names` it gives. An unknown one is reported.
    pub fn one_of<'n>(self, noun: &str, names: impl Iterator<Item = &'n str> + Clone) -> Option<usize> {
        let label = Some(self.label()).filter(|label| !label.is_empty())?;
        let found = names.clone().position(|name| normalise(name) == normalise(&label));
        if found.is_none() {
            let help = suggest(&label, names.take(500));
            self.report(|place| Fault::new(place, format!("there is no {noun} `{label}`")).help(help));
        }
        found
    }

    /// The id of an entry in `table`. `None` when it is unknown, which is reported.
    pub fn find<T>(self, table: &Table<T>) -> Option<Id<T>> {
        let label = Some(self.label()).filter(|label| !label.is_empty())?;
        let missing = |(cause, help): (String, String)| {
            self.faults.note_missing(&label);
            self.report(|place| Fault::new(place, cause).help(help));
        };
        table.find(&label).map_err(missing).ok()
    }

    pub fn reference<T>(self, table: &Table<T>) -> Id<T> {
        self.find(table).unwrap_or_default()
    }

    /// A struct, with or without its name.
    pub fn record<T>(self, kind: &'static str, read: impl FnOnce(&Fields<'a>) -> T) -> T {
        let fields = Fields::open(self, kind);
        let value = read(&fields);
        fields.report_unknown();
        value
    }

    /// Which of `variants` this is written as, in the form `Variant(..)` or `Variant`.
    pub fn variant(self, variants: &[&'static str]) -> Option<&'static str> {
        let node = self.node?;
        let name = match &node.value {
            Value::Name => &node.place,
            Value::Tuple { name: Some(name), .. } | Value::Struct { name: Some(name), .. } => name,
            _ => {
                self.reject(&format!("one of `{}(..)`", variants.join("(..)`, `")));
                return None;
            }
        };
        let found = variants.iter().copied().find(|variant| *variant == name.ident());
        if found.is_none() {
            let cause = format!("`{}` has no place in `{}`", name.ident(), self.name);
            self.faults.add(Fault::new(name, cause).help(suggest(name.ident(), variants.iter().copied())));
        }
        found
    }
}
