//! Keywords, as hashes: they need no table and mean the same across reloads.

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};
use std::any::TypeId;

use crate::{
    defs::{DamageType, StateTag},
    files::{CustomForm, CustomValue, Diagnostic, Literal, Table, ValueReader, ValueWriter, custom, normalise},
};

#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[reflect(@custom::<Self>())]
pub(crate) struct Keyword(u64);

/// What has a keyword. One word can mean different things in each.
#[derive(Reflect, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Namespace {
    Flags,
    Ground,
    DamageTypes,
    UnitIds,
}

/// An attribute: the keywords in this field are looked for, among these.
#[derive(Reflect)]
pub(crate) struct Asks(pub Namespace);

/// An attribute: the keywords in this field are given to these. With neither attribute, they are given to Flags.
#[derive(Reflect)]
pub(crate) struct Gives(pub Namespace);

impl Keyword {
    pub const MELEE: Self = Self::of_normalised("melee");
    pub const RANGED: Self = Self::of_normalised("ranged");

    pub fn new(text: &str) -> Self {
        Self::of_normalised(&normalise(text))
    }

    /// Those that the game itself gives or looks for.
    pub fn built_in() -> impl Iterator<Item = &'static str> {
        let others = ["Melee", "Ranged", "Ability", "Gate", "TwoHanded", "MainHand", "OffHand", "Shield"];
        StateTag::ALL.iter().map(|tag| tag.name()).chain(others)
    }

    /// One that something has.
    pub fn read_given(value: ValueReader, namespace: Namespace) -> Self {
        let word = value.label();
        value.note_keyword(|uses| uses.carry(namespace, &word, Some(value.span())));
        if word.contains(',') {
            value.report(|span| Diagnostic::warning(span, "this is one keyword").help("give each its own quotes"));
        }
        Self::new(&word)
    }

    /// One that something looks for.
    pub fn read_asked(value: ValueReader, namespace: Namespace) -> Self {
        let word = value.label();
        value.note_keyword(|uses| uses.ask(namespace, &word, value.span()));
        Self::new(&word)
    }

    /// FNV-1a, which is short enough to run at compile time.
    pub const fn of_normalised(text: &str) -> Self {
        let mut hash = 0xcbf2_9ce4_8422_2325_u64;
        let mut rest = text.as_bytes();
        while let [byte, tail @ ..] = rest {
            hash = (hash ^ *byte as u64).wrapping_mul(0x0100_0000_01b3);
            rest = tail;
        }
        Self(hash)
    }
}

impl CustomValue for Keyword {
    fn holds() -> String {
        "keyword".into()
    }

    fn forms() -> Vec<CustomForm> {
        vec![CustomForm::Keyword]
    }

    fn read(value: ValueReader) -> Option<Self> {
        Some(match value.attribute() {
            Some(Asks(namespace)) => Self::read_asked(value, *namespace),
            None => Self::read_given(value, value.attribute::<Gives>().map_or(Namespace::Flags, |gives| gives.0)),
        })
    }

    /// Only its hash is kept, so the text can be had back only if it is a damage type's id.
    fn write(&self, writer: ValueWriter) -> Option<Literal> {
        let types = writer.context.table_of(TypeId::of::<DamageType>())?.downcast_ref::<Table<DamageType>>()?;
        (0..)
            .map_while(|index| types.id_at(index))
            .map(|id| types.text_id(id))
            .find(|id| Self::new(id) == *self)
            .map(Literal::from)
    }
}
