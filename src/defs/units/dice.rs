//! Damage as a flat number or dice, such as `"2d6+3"`.

use std::fmt;

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use crate::files::{CustomValue, Literal, ValueReader, ValueWriter, WrittenAs, custom};

const MAX_DICE: u32 = 100;
const MAX_SIDES: u32 = 1000;
const MAX_FLAT: f64 = 1e9;

#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[reflect(@custom::<Self>())]
pub(crate) struct Dice {
    /// With none, the damage is only the bonus.
    #[reflect(@WrittenAs("dice"), @0..=MAX_DICE)]
    pub count: u32,
    /// Of each die.
    #[reflect(@1..=MAX_SIDES)]
    pub sides: u32,
    /// Added to the roll.
    #[reflect(@WrittenAs("bonus"), @-MAX_FLAT..=MAX_FLAT)]
    pub flat: f64,
}

impl Dice {
    pub fn mean(self) -> f64 {
        f64::from(self.count) * f64::from(self.sides + 1) / 2.0 + self.flat
    }

    /// The chance of each total of `count` of its dice, from all ones up, with no bonus.
    pub fn chances(self, count: u32) -> Vec<f64> {
        let sides = self.sides as usize;
        (0..count).fold(vec![1.0], |before, _| {
            let window = (0..before.len() + sides - 1).scan(0.0, |sum: &mut f64, total| {
                let leaving = total.checked_sub(sides).map_or(0.0, |old| before[old]);
                *sum += before.get(total).unwrap_or(&0.0) - leaving;
                Some(sum.max(0.0) / sides as f64)
            });
            window.collect()
        })
    }

    pub fn parse(text: &str) -> Result<Self, String> {
        let unreadable = || "these are not dice".to_owned();
        let lower = text.to_lowercase();
        if lower.trim().parse::<f64>().is_ok() {
            return Err("a plain number takes no quotes".into());
        }
        let (count, rest) = lower.split_once('d').ok_or_else(unreadable)?;
        let (sides, bonus) = rest.split_at(rest.find(['+', '-']).unwrap_or(rest.len()));
        let whole = |digits: &str| {
            let digits = digits.trim();
            let sound = !digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_digit());
            sound.then(|| digits.parse().unwrap_or(u32::MAX)).ok_or_else(unreadable)
        };
        let count = if count.trim().is_empty() { 1 } else { whole(count)? };
        let sides = whole(sides)?;
        let flat: f64 = match bonus.split_at_checked(1) {
            Some((sign, amount)) => format!("{sign}{}", amount.trim()).parse().map_err(|_| unreadable())?,
            None => 0.0,
        };
        if !(1..=MAX_DICE).contains(&count) {
            return Err(format!("an attack rolls from 1 to {MAX_DICE} dice"));
        }
        if !(1..=MAX_SIDES).contains(&sides) {
            return Err(format!("a die has from 1 to {MAX_SIDES} sides"));
        }
        if !(-MAX_FLAT..=MAX_FLAT).contains(&flat) {
            return Err(format!("a bonus is a number of at most {MAX_FLAT}"));
        }
        Ok(Self { count, sides, flat })
    }
}

impl CustomValue for Dice {
    fn holds() -> String {
        format!("a number, or up to {MAX_DICE} dice such as `\"2d6+3\"`")
    }

    fn read(value: ValueReader) -> Option<Self> {
        Some(match value.scalar::<String>() {
            Some(text) => Self::parse(&text).unwrap_or_else(|cause| {
                value.error_with_help(cause, "write a number, or dice such as \"2d6+3\"");
                Self::default()
            }),
            None if value.node.is_some_and(|node| Self::parse(node.span.text()).is_ok()) => {
                value.error("dice go in double quotes");
                Self::default()
            }
            None => Self { flat: value.number(0.0..=MAX_FLAT), ..Self::default() },
        })
    }

    fn write(&self, _: ValueWriter) -> Option<Literal> {
        Some(if self.count == 0 { self.flat.into() } else { Literal::Text(self.to_string()) })
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self { count: 0, flat, .. } => write!(out, "{flat}"),
            Self { count, sides, flat: 0.0 } => write!(out, "{count}d{sides}"),
            Self { count, sides, flat } => write!(out, "{count}d{sides}{flat:+}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_pcg::Pcg32;

    use super::*;

    fn random_dice(rng: &mut Pcg32) -> Dice {
        let flat = f64::from(rng.random_range(-40..=40)) / 4.0;
        Dice { count: rng.random_range(1..=12), sides: rng.random_range(1..=20), flat }
    }

    #[test]
    fn each_spelling_is_read() {
        for (text, count, sides, flat) in [("2d6+3", 2, 6, 3.0), ("d8", 1, 8, 0.0), (" 3 D 4 - 0.5 ", 3, 4, -0.5)] {
            assert_eq!(Dice::parse(text), Ok(Dice { count, sides, flat }));
        }
    }

    #[test]
    fn what_is_not_dice_is_refused_with_its_cause() {
        let cases = [
            ("5", "no quotes"),
            ("2d", "not dice"),
            ("2d6+x", "not dice"),
            ("0d6", "1 to 100 dice"),
            ("99999999999d6", "1 to 100 dice"),
            ("1d1001", "1 to 1000 sides"),
            ("1d6+1e10", "a bonus"),
            ("1d6+nan", "a bonus"),
        ];
        for (text, cause) in cases {
            assert!(Dice::parse(text).is_err_and(|error| error.contains(cause)), "{text}");
        }
    }

    #[test]
    fn dice_are_read_as_they_are_shown() {
        let mut rng = Pcg32::seed_from_u64(1);
        for _ in 0..500 {
            let dice = random_dice(&mut rng);
            assert_eq!(Dice::parse(&dice.to_string()), Ok(dice));
        }
    }

    #[test]
    fn the_chances_of_two_dice_are_the_familiar_ones() {
        let chances = Dice { count: 2, sides: 6, flat: 0.0 }.chances(2);
        let ways: Vec<_> = chances.iter().map(|chance| (chance * 36.0).round() as u32).collect();
        assert_eq!(ways, [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1]);
    }

    #[test]
    fn the_chances_add_up_to_one_and_give_the_mean() {
        let mut rng = Pcg32::seed_from_u64(2);
        for _ in 0..200 {
            let dice = random_dice(&mut rng);
            let chances = dice.chances(dice.count);
            let mean: f64 = chances.iter().zip(dice.count..).map(|(chance, total)| chance * f64::from(total)).sum();
            assert!((chances.iter().sum::<f64>() - 1.0).abs() < 1e-9, "{dice}");
            assert!((mean + dice.flat - dice.mean()).abs() < 1e-6, "{dice}");
        }
    }
}
