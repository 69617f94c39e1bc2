//! A modifier as a player would say it, such as "−50% damage taken from missiles at range".

use super::clauses::{About, word_condition};
use crate::{
    defs::{Stat, Trigger},
    files::StructReader,
};

pub(crate) fn word_amounts(add: f64, percent: f64) -> String {
    let amounts = [(add, ""), (percent, "%")].into_iter().filter(|(amount, _)| *amount != 0.0);
    // A multiple of a tenth would show seventeen digits.
    let amounts = amounts.map(|(amount, sign)| format!("{:+}{sign}", (amount * 1e4).round() / 1e4).replace('-', "−"));
    amounts.collect::<Vec<_>>().join(" and ")
}

pub(super) fn word_subject(stat: Stat, fields: &StructReader) -> String {
    let against = About::Other(if stat == Stat::DamageTaken { "from" } else { "against" });
    let clauses = word_clauses(
        fields,
        &[
            ("against", against),
            ("against_terrain", About::Ground("against those on")),
            ("only", About::Own),
            ("terrain", About::Ground("on")),
        ],
    );
    format!("{} {clauses}", stat.noun()).trim_end().into()
}

/// Such as " by cavalry who are charging", to follow "When it is struck".
pub(crate) fn word_reaction(on: Trigger, fields: &StructReader) -> String {
    let against = About::Other(if on == Trigger::Struck { "by" } else { "against" });
    format!(" {}", word_clauses(fields, &[("against", against), ("only", About::Own)])).trim_end().into()
}

/// One for each of these fields that is written.
fn word_clauses(fields: &StructReader, conditions: &[(&'static str, About)]) -> String {
    let clause = |&(field, about): &(&'static str, About)| Some(word_condition(fields.optional(field)?, about));
    conditions.iter().filter_map(clause).collect::<Vec<_>>().join(", ")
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
