//! A modifier as a player would say it, such as "−50% damage taken from Missile and Ranged".

use crate::{
    defs::Stat,
    files::{StructReader, Value, ValueReader},
};

pub(crate) fn word_amounts(add: f64, percent: f64) -> String {
    let amounts = [(add, ""), (percent, "%")].into_iter().filter(|(amount, _)| *amount != 0.0);
    // A multiple of a tenth would show seventeen digits.
    let amounts = amounts.map(|(amount, sign)| format!("{:+}{sign}", (amount * 1e4).round() / 1e4).replace('-', "−"));
    amounts.collect::<Vec<_>>().join(" and ")
}

pub(super) fn word_subject(stat: Stat, fields: &StructReader) -> String {
    let against = if stat == Stat::DamageTaken { "from" } else { "against" };
    let conditions = [("against", against), ("against_terrain", "against those on"), ("only", "if"), ("terrain", "on")];
    let clauses = conditions
        .into_iter()
        .filter_map(|(field, word)| Some(format!(" {word} {}", word_condition(fields.optional(field)?, false))));
    format!("{}{}", stat.noun(), clauses.collect::<String>())
}

/// Whatever is wrong with it has been reported already.
pub(crate) fn word_condition(value: ValueReader, is_nested: bool) -> String {
    let Some(Value::Tuple { name: Some(name), items }) = value.node.map(|node| &node.value) else {
        return value.scalar().unwrap_or_default();
    };
    match items.first().map(|inner| (inner, &inner.value)) {
        Some((_, Value::List(parts))) => {
            let parts: Vec<_> = parts.iter().map(|part| word_condition(value.child(part), true)).collect();
            let joined = parts.join(if name.ident() == "All" { " and " } else { " or " });
            if is_nested && parts.len() > 1 { format!("({joined})") } else { joined }
        }
        Some((inner, _)) => format!("not {}", word_condition(value.child(inner), true)),
        None => String::new(),
    }
}

impl Stat {
    pub fn noun(self) -> &'static str {
        match self {
            Self::DamageDealt => "damage",
            Self::DamageTaken => "damage taken",
            Self::Speed => "speed",
            Self::Range => "range",
            Self::AttackSpeed => "attack speed",
            Self::Accuracy => "accuracy",
            Self::Defence => "defence",
            Self::Armour => "armour",
            Self::Initiative => "initiative",
            Self::Morale => "morale",
            Self::Sight => "sight",
            Self::Stamina => "stamina",
            Self::Recovery => "recovery",
            Self::StatusDuration => "length of statuses",
        }
    }
}
