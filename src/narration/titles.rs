//! What a Flag is called, so that those of one unit can be told apart.

use crate::battle::{Battle, BattleView, FlagView};

/// Such as "3rd Spearmen", or just "Spearmen" if its army has no others.
pub(crate) fn flag_title(battle: &Battle, view: &BattleView, flag: &FlagView) -> String {
    if let Some(own) = battle.scenario().flags().nth(flag.id.index()).and_then(|(_, setup)| setup.name.clone()) {
        return own;
    }
    let name = &battle.catalog.units[flag.unit].name;
    let is_alike = |other: &&FlagView| (other.army, other.unit) == (flag.army, flag.unit);
    let (before, rest) = view.flags.split_at(flag.id.index());
    match before.iter().filter(is_alike).count() {
        0 if !rest[1..].iter().any(|other| is_alike(&other)) => name.clone(),
        earlier => format!("{} {name}", ordinal(earlier + 1)),
    }
}

/// "The warband" becomes "the warband".
pub(crate) fn in_a_sentence(name: &str) -> String {
    name.strip_prefix("The ").map_or_else(|| name.to_owned(), |rest| format!("the {rest}"))
}

fn ordinal(number: usize) -> String {
    let suffix = match (number % 100, number % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{number}{suffix}")
}

#[cfg(test)]
mod tests {
    #[test]
    fn ordinals_are_english() {
        let expected = ["1st", "2nd", "3rd", "4th", "11th", "12th", "13th", "21st", "112th", "122nd"];
        assert_eq!([1, 2, 3, 4, 11, 12, 13, 21, 112, 122].map(super::ordinal), expected);
    }
}
