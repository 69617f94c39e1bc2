//! The numbers by which orders name things. They are stored in recordings.

use super::{Army, Division, DivisionId, StoryTrigger};
use bevy::reflect::{Reflect, Typed};
use serde::{Deserialize, Serialize};

use crate::{
    defs::{FlagSetup, Formation, Gate, Scenario, Stance, checks},
    files::{CustomForm, CustomValue, Id, Literal, ValueReader, ValueWriter, custom, link_to},
};

/// A Flag's number in its battle. Only a summoned Flag passes it on, to the one summoned in its place.
#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[reflect(@custom::<Self>())]
pub struct FlagId(pub(crate) u32);

/// An attribute: what the Flag that this field names must be to the one that is given the order.
#[derive(Reflect, Clone, Copy)]
pub(crate) enum Relation {
    Enemy,
    Friend,
    /// Another Flag of the same army and unit.
    Twin,
}

impl FlagId {
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// A gate's place in its battlefield, from [`Battle::gate`](crate::Battle::gate).
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[reflect(@custom::<Self>())]
pub struct GateId(pub(crate) u8);

impl GateId {
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }
}

/// A stance in a battle's catalog, from [`Battle::stance`](crate::Battle::stance).
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[reflect(@custom::<Self>())]
pub struct StanceId(pub(crate) u32);

impl From<Id<Stance>> for StanceId {
    fn from(id: Id<Stance>) -> Self {
        Self(id.index() as u32)
    }
}

/// A formation in a battle's catalog, from [`Battle::formation`](crate::Battle::formation).
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[reflect(@custom::<Self>())]
pub struct FormationId(pub(crate) u32);

impl From<Id<Formation>> for FormationId {
    fn from(id: Id<Formation>) -> Self {
        Self(id.index() as u32)
    }
}

/// An army of the scenario, which files give by its name.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[reflect(@custom::<Self>())]
pub(crate) struct ArmyRef(pub u8);

/// A trigger's place in its scenario.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[reflect(@custom::<Self>())]
pub(crate) struct TriggerId(pub u16);

impl TriggerId {
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// A Flag or a division, which files give by its id.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[reflect(@custom::<Self>())]
pub(crate) enum Troops {
    Flag(FlagId),
    Division(DivisionId),
}

impl Troops {
    pub fn includes(self, id: FlagId, setup: &FlagSetup) -> bool {
        self == Self::Flag(id) || setup.division.is_some_and(|division| self == Self::Division(division))
    }
}

impl CustomValue for ArmyRef {
    fn holds() -> String {
        format!("name of {}", link_to(Army::type_info()))
    }

    fn forms() -> Vec<CustomForm> {
        vec![CustomForm::IdOf(Army::type_info())]
    }

    fn read(value: ValueReader) -> Option<Self> {
        checks::army_named(value)
    }

    fn write(&self, writer: ValueWriter) -> Option<Literal> {
        Some(writer.root.downcast_ref::<Scenario>()?.armies.get(usize::from(self.0))?.name.as_str().into())
    }
}

impl CustomValue for TriggerId {
    fn holds() -> String {
        format!("id of {}", link_to(StoryTrigger::type_info()))
    }

    fn forms() -> Vec<CustomForm> {
        vec![CustomForm::IdOf(StoryTrigger::type_info())]
    }

    fn read(value: ValueReader) -> Option<Self> {
        checks::trigger_named(value)
    }
}

impl CustomValue for DivisionId {
    fn holds() -> String {
        format!("id of {}", link_to(Division::type_info()))
    }

    fn forms() -> Vec<CustomForm> {
        vec![CustomForm::IdOf(Division::type_info())]
    }

    fn read(value: ValueReader) -> Option<Self> {
        checks::division_named(value)
    }
}

impl CustomValue for Troops {
    fn holds() -> String {
        format!("id of {} or {}", link_to(FlagSetup::type_info()), link_to(Division::type_info()))
    }

    fn forms() -> Vec<CustomForm> {
        vec![CustomForm::IdOf(FlagSetup::type_info()), CustomForm::IdOf(Division::type_info())]
    }

    fn read(value: ValueReader) -> Option<Self> {
        checks::troops_named(value)
    }
}

impl CustomValue for FlagId {
    fn holds() -> String {
        format!("id of {}", link_to(FlagSetup::type_info()))
    }

    fn forms() -> Vec<CustomForm> {
        vec![CustomForm::IdOf(FlagSetup::type_info())]
    }

    fn read(value: ValueReader) -> Option<Self> {
        Some(checks::flag_named(value, value.attribute().copied()))
    }

    fn write(&self, writer: ValueWriter) -> Option<Literal> {
        let (_, flag) = writer.root.downcast_ref::<Scenario>()?.flags().nth(self.index())?;
        Some(flag.id.as_str().into())
    }
}

impl CustomValue for GateId {
    fn holds() -> String {
        format!("id of {}", link_to(Gate::type_info()))
    }

    fn forms() -> Vec<CustomForm> {
        vec![CustomForm::IdOf(Gate::type_info())]
    }

    fn read(value: ValueReader) -> Option<Self> {
        let gates = checks::battlefield_of(value)?.gates.iter().map(|gate| &*gate.id);
        value.one_of("gate", gates).map(|index| Self(index as u8))
    }

    fn write(&self, writer: ValueWriter) -> Option<Literal> {
        let battlefield = writer.context.table().sound(writer.root.downcast_ref::<Scenario>()?.battlefield)?;
        Some(battlefield.gates.get(self.index())?.id.as_str().into())
    }
}

impl CustomValue for StanceId {
    fn holds() -> String {
        Id::<Stance>::holds()
    }

    fn forms() -> Vec<CustomForm> {
        vec![CustomForm::IdOf(Stance::type_info())]
    }

    fn read(value: ValueReader) -> Option<Self> {
        value.find::<Stance>().map(Self::from)
    }
}

impl CustomValue for FormationId {
    fn holds() -> String {
        Id::<Formation>::holds()
    }

    fn forms() -> Vec<CustomForm> {
        vec![CustomForm::IdOf(Formation::type_info())]
    }

    fn read(value: ValueReader) -> Option<Self> {
        checks::ordered_formation(value);
        value.find::<Formation>().map(Self::from)
    }
}
