//! The orders that a scenario gives its Flags.

use super::Site;
use crate::data::{
    Aim, FlagId, GateId, GateState, Habit, MAX_SOLDIERS_IN_FLAG, March, Order, Unit, fault::Fault, fields::Fields,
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

/// The Flag that an order names, until every Flag has been read.
#[derive(Debug)]
pub(super) struct Named {
    pub id: String,
    pub must_be: Relation,
    pub place: Place,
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
        Self { id: item.label(), must_be, place: item.place() }
    }
}

impl Site<'_> {
    /// `unit` is absent when it has a fault.
    pub(super) fn orders(self, flag: &Fields, unit: Option<&Unit>) -> (Vec<Order>, Vec<Option<Named>>) {
        let mut is_endless = false;
        let read = |item: Item| {
            if std::mem::take(&mut is_endless) {
                let help = "give it an end, such as `Brace(seconds: 30)`";
                item.report(|place| {
                    Fault::new(place, "this order never begins, as the `Brace` before it never ends").help(help)
                });
            }
            let mut named = None;
            let order = self.order(item, unit, &mut named)?;
            is_endless = order == Order::Brace { seconds: None };
            Some((order, named))
        };
        flag.list("orders", read).into_iter().flatten().collect()
    }

    fn order(self, item: Item, unit: Option<&Unit>, named: &mut Option<Named>) -> Option<Order> {
        use Order::{
            Attack, AttackMove, Brace, Breach, Gate, Hide, Merge, Move, Rest, Run, Stance, Wait, Walk, Withdraw,
        };
        let variant = item.variant(&VARIANTS)?;
        let is_bare = item.node.is_some_and(|node| matches!(node.value, Value::Name));
        let habit = [("Hold", Habit::Hold), ("Skirmish", Habit::Skirmish), ("FireAtWill", Habit::FireAtWill)];
        if let Some((_, habit)) = habit.into_iter().find(|(name, _)| *name == variant) {
            let on = is_bare || item.record(variant, |fields| fields.optional("on").is_none_or(Item::boolean));
            return Some(Order::Habit { habit, on });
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
                    Order::Formation { formation: unit?.read_formation(item, self.catalog).into() }
                }
                "Attack" => {
                    *named = Some(Named::read(fields.required("target"), Relation::Enemy));
                    Attack { target: FlagId::default() }
                }
                "Withdraw" => Withdraw { to: to() },
                "Wait" => Wait { seconds: fields.required("seconds").seconds() },
                "Brace" => Brace { seconds: seconds() },
                "Hide" => Hide { seconds: seconds(), within: fields.optional("within").map(Item::metres) },
                "Rest" => Rest { seconds: seconds() },
                "Run" => Run,
                "Walk" => Walk,
                "Stance" => Stance { stance: fields.required("stance").reference(&self.catalog.stances).into() },
                "Cast" => self.cast(fields, unit, named)?,
                "Merge" => {
                    *named = Some(Named::read(fields.required("into"), Relation::Twin));
                    Merge { into: FlagId::default() }
                }
                "Gate" => Gate {
                    gate: GateId(self.gate(fields.required("gate")) as u8),
                    state: settable(fields.required("state")),
                },
                _ => Breach { gate: GateId(self.gate(fields.required("gate")) as u8) },
            })
        })
    }

    fn cast(self, fields: &Fields, unit: Option<&Unit>, named: &mut Option<Named>) -> Option<Order> {
        let (item, given) = (fields.required("ability"), fields.optional("target"));
        let (abilities, own) = (&self.catalog.abilities, &unit?.abilities);
        let index = item.one_of("ability of this unit called", own.iter().map(|id| abilities.text_id(*id)))?;
        let ability = abilities.sound(own[index])?;
        if ability.aura {
            item.report(|place| Fault::new(place, format!("{} is an aura, and needs no order", ability.name)));
        }
        *named = match (ability.target, given) {
            (Aim::Enemy, _) => Some(Named::read(fields.required("target"), Relation::Enemy)),
            (Aim::Friend, given) => given.map(|item| Named::read(item, Relation::Friend)),
            (Aim::Caster, given) => {
                let cause = format!("{} acts on its caster, and takes no `target`", ability.name);
                given.inspect(|item| item.report(|place| Fault::new(place, cause)));
                None
            }
        };
        Some(Order::Cast { ability: index, target: FlagId::default() })
    }
}

fn settable(item: Item) -> GateState {
    let state = item.choice();
    if state == GateState::Broken {
        item.report(|place| Fault::new(place, "no order can make a gate `Broken`").help("order a `Breach` of it"));
    }
    state
}
