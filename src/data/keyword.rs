//! Keywords, as hashes: they need no table and mean the same across reloads.

use super::table::normalise;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Keyword(u64);

impl Keyword {
    pub const MELEE: Self = Self::of_normalised("melee");
    pub const RANGED: Self = Self::of_normalised("ranged");

    pub fn new(text: &str) -> Self {
        Self::of_normalised(&normalise(text))
    }

    /// FNV-1a, which is short enough to run at compile time.
    pub(super) const fn of_normalised(text: &str) -> Self {
        let mut hash = 0xcbf2_9ce4_8422_2325_u64;
        let mut rest = text.as_bytes();
        while let [byte, tail @ ..] = rest {
            hash = (hash ^ *byte as u64).wrapping_mul(0x0100_0000_01b3);
            rest = tail;
        }
        Self(hash)
    }
}
