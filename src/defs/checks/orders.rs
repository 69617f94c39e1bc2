//! The orders that a scenario gives its Flags.

use super::{on_field, scenarios::ScenarioScope, units::check_formation};
use crate::{
    defs::{Aim, FlagId, GateState, Order, Relation, Unit},
    files::{StructReader, ValueReader, normalise, suggest},
};

pub(super) fn read_orders(list: ValueReader) -> Vec<Order> {
    let mut is_endless = false;
    let orders = list.list(|value| {
        if is_endless {
            let help = "give it an end, such as `Brace(seconds: 30)`";
            value.error_with_help("this order never begins, as the `Brace` before it never ends", help);
        }
        let order = value.try_read();
        is_endless = order == Some(Order::Brace { seconds: None });
        order
    });
    orders.into_iter().flatten().collect()
}

pub(crate) fn order(order: &mut Order, fields: &StructReader) {
    if order.ability().is_some() {
        match read_cast(fields) {
            Some(cast) => *order = cast,
            None => fields.discard(),
        }
    }
}

/// `None` if its ability is unknown, or if that or the unit has a fault.
fn read_cast(fields: &StructReader) -> Option<Order> {
    let named = fields.required("ability");
    let abilities = &named.catalog().abilities;
    // Those that only react come last.
    let own: Vec<_> = ordered_unit(named)?.own_abilities().map(|(_, id)| id).collect();
    let index = named.one_of("ability of this unit called", own.iter().map(|id| abilities.text_id(*id)))?;
    let ability = abilities.sound(own[index])?;
    if ability.aura {
        named.error(format!("{} is an aura, and needs no order", ability.name));
    }
    let target = if fields.name == "Cast" { fields.optional("target") } else { None };
    if ability.target == Aim::Ground {
        target.inspect(|target| {
            target.error(format!("{} is aimed at the ground, so give it `at: (x, z)`", ability.name))
        });
        let place = if target.is_some() { fields.optional("at")? } else { fields.required("at") };
        let at = place.read();
        on_field(&at, place);
        return Some(Order::CastAt { ability: index, at });
    }
    if let Some(at) = fields.optional("at").or((fields.name != "Cast").then_some(fields.whole)) {
        at.error(format!("{} is not aimed at the ground, so it takes no `at`", ability.name));
        return None;
    }
    let itself = FlagId(ScenarioScope::of(named).ordered.get() as u32);
    let target = match (ability.target, target) {
        (Aim::Enemy, _) => flag_named(fields.required("target"), Some(Relation::Enemy)),
        (Aim::Friend, Some(target)) => flag_named(target, Some(Relation::Friend)),
        (Aim::Caster, Some(target)) => {
            target.error(format!("{} acts on its caster, and takes no `target`", ability.name));
            itself
        }
        (Aim::Friend | Aim::Caster, None) | (Aim::Ground, _) => itself,
    };
    Some(Order::Cast { ability: index, target })
}

/// That of the Flag which is given the order, unless it has a fault.
fn ordered_unit(value: ValueReader<'_>) -> Option<&Unit> {
    let scope = ScenarioScope::of(value);
    value.catalog().units.sound(scope.flags[scope.ordered.get()].unit?)
}

pub(crate) fn ordered_formation(value: ValueReader) {
    if let Some(unit) = ordered_unit(value) {
        check_formation(unit, value);
    }
}

/// The Flag that an order names, which must have this relation to the one that is given the order.
pub(crate) fn flag_named(value: ValueReader, relation: Option<Relation>) -> FlagId {
    let scope = ScenarioScope::of(value);
    let id = value.label();
    if id.is_empty() {
        return FlagId::default();
    }
    let Some(&index) = scope.flag_indices.get(&normalise(&id)) else {
        let help = suggest(&id, scope.flag_indices.keys().take(500).map(String::as_str));
        value.error_with_help(format!("there is no Flag `{id}`"), help);
        return FlagId::default();
    };
    let own = &scope.flags[scope.ordered.get()];
    let other = &scope.flags[index];
    let refuse = |cause: &str| value.error(format!("`{id}` {cause}"));
    match relation {
        Some(Relation::Enemy) if other.army == own.army => refuse("is in this Flag's own army"),
        Some(Relation::Enemy) if other.side == own.side => refuse("is an ally"),
        Some(Relation::Friend) if other.side != own.side => refuse("is an enemy"),
        Some(Relation::Twin) if index == scope.ordered.get() => refuse("is this Flag itself"),
        Some(Relation::Twin) if other.army != own.army => refuse("is in another army"),
        Some(Relation::Twin)
            if let Some((theirs, ours)) = other.unit.zip(own.unit)
                && theirs != ours =>
        {
            refuse(&format!("is of another unit, `{}`", value.catalog().units.text_id(theirs)));
        }
        _ => {}
    }
    FlagId(index as u32)
}

pub(crate) fn settable(state: &GateState, value: ValueReader) {
    if *state == GateState::Broken {
        value.error_with_help("no order can make a gate `Broken`", "order a `Breach` of it");
    }
}
