//! The orders that a scenario gives its Flags.

use bevy::math::Vec2;

use super::Site;
use crate::data::{
    Aim, Formation, GateState, Habit, Id, MAX_SOLDIERS_IN_FLAG, March, Stance, Unit, fault::Fault, fields::Fields,
    item::Item, source::Place, tree::Value,
};

const VARIANTS: [&str; 19] = [
    "Move",
    "Attack",
    "Withdraw",
    "Wait",
    "Brace",
    "Hide",
    "Rest",
    "Run",
    "Walk",
    "Stance",
    "Cast",
    "Merge",
    "Gate",
    "Breach",
    "AttackMove",
    "Formation",
    "Hold",
    "Skirmish",
    "FireAtWill",
];

/// Written as an `Order`. One with no fields is written bare, and a field with `?` may be left out.
#[derive(Debug, PartialEq)]
pub(crate) enum ScriptedOrder {
    /// `Move(to, facing?, width?, group?)`: It marches there. Those with one `group` number keep pace.
    Move(March),
    /// `AttackMove(..)`: As `Move`, but it fights whoever it meets.
    AttackMove(March),
    /// `Attack(target)`: Until that Flag is gone, or cannot be found. It waits for one that has yet to arrive.
    Attack(Named),
    /// `Withdraw(to)`: It backs away, giving no free strike.
    Withdraw { to: Vec2 },
    /// `Wait(seconds)`: It stands.
    Wait { seconds: f64 },
    /// `Brace(seconds?)`: It stands ready for a charge.
    Brace { seconds: Option<f64> },
    /// `Hide(seconds?, within?)`: Until then, or an enemy is that near, or it is found.
    Hide { seconds: Option<f64>, within: Option<f32> },
    /// `Rest(seconds?)`: Until then, or it is disturbed.
    Rest { seconds: Option<f64> },
    /// `Run`: It runs in later orders.
    Run,
    /// `Walk`: It walks in later orders.
    Walk,
    /// `Stance(stance)`: It takes that stance.
    Stance(Id<Stance>),
    /// `Formation(formation)`: It takes that formation.
    Formation(Id<Formation>),
    /// `Hold(on?), Skirmish(on?), FireAtWill(on?)`: It takes up that habit, or with `on: false` drops it.
    Habit(Habit, bool),
    /// `Cast(ability, target?)`: With no target, on itself.
    Cast {
        /// Counts through the unit's.
        ability: usize,
        target: Option<Named>,
    },
    /// `Merge(into)`: It fills the ranks of another Flag of its unit.
    Merge(Named),
    /// `Gate(gate, state)`: It works a gate.
    Gate { gate: usize, state: GateState },
    /// `Breach(gate)`: It attacks a gate until it can pass.
    Breach { gate: usize },
}

/// Another Flag in the scenario.
#[derive(Debug)]
pub(crate) struct Named {
    /// Counts through the Flags of all armies, in the order written.
    pub index: usize,
    pub(super) id: String,
    pub(super) must_be: Relation,
    pub(super) place: Place,
}

impl PartialEq for Named {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Relation {
    Enemy,
    Friend,
    /// Another Flag of the same army and unit.
    Twin,
}

impl Named {
    fn read(item: Item, must_be: Relation) -> Self {
        Self { index: 0, id: item.label(), must_be, place: item.place() }
    }
}

impl ScriptedOrder {
    /// On the Flag with this index, for a scenario that no file describes.
    pub fn attack(index: usize) -> Self {
        Self::Attack(Named { index, id: String::new(), must_be: Relation::Enemy, place: Place::default() })
    }

    pub(super) fn named(&mut self) -> Option<&mut Named> {
        match self {
            Self::Attack(named) | Self::Merge(named) => Some(named),
            Self::Cast { target, .. } => target.as_mut(),
            _ => None,
        }
    }
}

impl Site<'_> {
    /// `unit` is absent when it has a fault.
    pub(super) fn orders(self, flag: &Fields, unit: Option<&Unit>) -> Vec<ScriptedOrder> {
        let mut is_endless = false;
        let read = |item: Item| {
            if std::mem::take(&mut is_endless) {
                let help = "give it an end, such as `Brace(seconds: 30)`";
                item.report(|place| {
                    Fault::new(place, "this order never begins, as the `Brace` before it never ends").help(help)
                });
            }
            self.order(item, unit).inspect(|order| is_endless = matches!(order, ScriptedOrder::Brace { seconds: None }))
        };
        flag.list("orders", read).into_iter().flatten().collect()
    }

    fn order(self, item: Item, unit: Option<&Unit>) -> Option<ScriptedOrder> {
        use ScriptedOrder::{
            Attack, AttackMove, Brace, Breach, Gate, Hide, Merge, Move, Rest, Run, Stance, Wait, Walk, Withdraw,
        };
        let variant = item.variant(&VARIANTS)?;
        let is_bare = item.node.is_some_and(|node| matches!(node.value, Value::Name));
        let habit = [("Hold", Habit::Hold), ("Skirmish", Habit::Skirmish), ("FireAtWill", Habit::FireAtWill)];
        if let Some((_, habit)) = habit.into_iter().find(|(name, _)| *name == variant) {
            let on = is_bare || item.record(variant, |fields| fields.optional("on").is_none_or(Item::boolean));
            return Some(ScriptedOrder::Habit(habit, on));
        }
        match variant {
            "Run" if is_bare => return Some(Run),
            "Walk" if is_bare => return Some(Walk),
            "Brace" if is_bare => return Some(Brace { seconds: None }),
            "Hide" if is_bare => return Some(Hide { seconds: None, within: None }),
            "Rest" if is_bare => return Some(Rest { seconds: None }),
            _ => {}
        }
        item.record(variant, |fields| {
            let seconds = || fields.optional("seconds").map(Item::seconds);
            let to = || self.position(fields.required("to"), false);
            let march = || March {
                to: to(),
                facing: fields.optional("facing").map(Item::degrees),
                width: fields.optional("width").map(|item| item.whole(1..=MAX_SOLDIERS_IN_FLAG)),
                group: fields.optional("group").map(|item| item.whole(0..=1_000_000)),
            };
            Some(match variant {
                "Move" => Move(march()),
                "AttackMove" => AttackMove(march()),
                "Formation" => {
                    let item = fields.required("formation");
                    ScriptedOrder::Formation(unit?.read_formation(item, self.catalog))
                }
                "Attack" => Attack(Named::read(fields.required("target"), Relation::Enemy)),
                "Withdraw" => Withdraw { to: to() },
                "Wait" => Wait { seconds: fields.required("seconds").seconds() },
                "Brace" => Brace { seconds: seconds() },
                "Hide" => Hide { seconds: seconds(), within: fields.optional("within").map(Item::metres) },
                "Rest" => Rest { seconds: seconds() },
                "Run" => Run,
                "Walk" => Walk,
                "Stance" => Stance(fields.required("stance").reference(&self.catalog.stances)),
                "Cast" => self.cast(fields, unit)?,
                "Merge" => Merge(Named::read(fields.required("into"), Relation::Twin)),
                "Gate" => Gate { gate: self.gate(fields.required("gate")), state: settable(fields.required("state")) },
                _ => Breach { gate: self.gate(fields.required("gate")) },
            })
        })
    }

    fn cast(self, fields: &Fields, unit: Option<&Unit>) -> Option<ScriptedOrder> {
        let (item, given) = (fields.required("ability"), fields.optional("target"));
        let (abilities, own) = (&self.catalog.abilities, &unit?.abilities);
        let index = item.one_of("ability of this unit called", own.iter().map(|id| abilities.text_id(*id)))?;
        let ability = abilities.sound(own[index])?;
        if ability.aura {
            item.report(|place| Fault::new(place, format!("{} is an aura, and needs no order", ability.name)));
        }
        let target = match (ability.target, given) {
            (Aim::Enemy, _) => Some(Named::read(fields.required("target"), Relation::Enemy)),
            (Aim::Friend, given) => given.map(|item| Named::read(item, Relation::Friend)),
            (Aim::Caster, given) => {
                let cause = format!("{} acts on its caster, and takes no `target`", ability.name);
                given.inspect(|item| item.report(|place| Fault::new(place, cause)));
                None
            }
        };
        Some(ScriptedOrder::Cast { ability: index, target })
    }
}

fn settable(item: Item) -> GateState {
    let state = item.choice();
    if state == GateState::Broken {
        item.report(|place| Fault::new(place, "no order can make a gate `Broken`").help("order a `Breach` of it"));
    }
    state
}
