//! Names for the places on a march's map.

use crate::{battle::Rng, defs::Occasion, setup::Landscape};

const FIRST: [&str; 40] = [
    "Ash", "Alder", "Black", "Bram", "Cold", "Crow", "Dun", "Elder", "Fal", "Fox", "Gal", "Grey", "Hart", "Hazel",
    "Holm", "Iron", "Kes", "Lang", "Lark", "Mar", "Mill", "Nether", "Oak", "Ox", "Pen", "Raven", "Red", "Rook", "Rush",
    "Sal", "Stan", "Stag", "Thorn", "Tor", "Ul", "Wen", "White", "Wolf", "Wych", "Yar",
];

/// It gives no first syllable twice until it has given them all.
pub(super) struct PlaceNames {
    dice: Rng,
    unused: Vec<&'static str>,
}

impl PlaceNames {
    pub fn new(dice: Rng) -> Self {
        Self { dice, unused: Vec::new() }
    }

    pub fn of_field(&mut self, landscape: Landscape) -> String {
        self.ending_in(match landscape {
            Landscape::Farmland => &["field", "ley", "acre", "mead"],
            Landscape::Hills => &[" Ridge", "down", " Fell", " Edge"],
            Landscape::Forest => &["wood", "hurst", " Chase"],
            Landscape::Defile => &[" Hollow", "dene", " Gap"],
            Landscape::Marsh => &[" Fen", "mere", " Moss"],
            Landscape::River => &["ford", "bridge"],
        })
    }

    pub fn of_stop(&mut self, kind: Occasion) -> String {
        self.ending_in(match kind {
            Occasion::Shrine => &["well", "minster", " Stones"],
            Occasion::Fort => &[" Keep", " Tower", "guard"],
            _ => &["ton", "by", "wick", "ham"],
        })
    }

    pub fn of_stronghold(&mut self) -> String {
        self.ending_in(&["burgh", "caster", "hold"])
    }

    fn ending_in(&mut self, endings: &[&str]) -> String {
        if self.unused.is_empty() {
            self.unused = FIRST.into();
        }
        let first = self.unused.swap_remove(self.dice.die(self.unused.len() as u32) as usize - 1);
        format!("{first}{}", self.dice.pick(endings).copied().unwrap_or_default())
    }
}
