//! Damage as a flat number or dice, such as `"2d6+3"`.

use std::fmt;

use super::{fault::Fault, item::Item};

const MAX_DICE: u32 = 100;
const MAX_SIDES: u32 = 1000;
const MAX_FLAT: f64 = 1e9;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Dice {
    pub count: u32,
    pub sides: u32,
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

    pub(super) fn read(item: Item) -> Self {
        let Some(text) = item.scalar::<String>() else {
            if item.node.is_some_and(|node| Self::parse(node.place.text()).is_ok()) {
                item.report(|place| Fault::new(place, "dice go in double quotes"));
                return Self::default();
            }
            return Self { flat: item.number(0.0..=MAX_FLAT), ..Self::default() };
        };
        Self::parse(&text).unwrap_or_else(|cause| {
            item.report(|place| Fault::new(place, cause).help("write a number, or dice such as \"2d6+3\""));
            Self::default()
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

impl fmt::Display for Dice {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self { count: 0, flat, .. } => write!(out, "{flat}"),
            Self { count, sides, flat: 0.0 } => write!(out, "{count}d{sides}"),
            Self { count, sides, flat } => write!(out, "{count}d{sides}{flat:+}"),
        }
    }
}
