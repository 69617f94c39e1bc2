//! The keywords that come from a situation rather than from a file. Each has a strength from 0 to 1.

use super::Keyword;

macro_rules! cues {
    ($($cue:ident),* $(,)?) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Cue { $($cue),* }

        impl Cue {
            pub const ALL: &[Self] = &[$(Self::$cue),*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$cue => stringify!($cue)),* }
            }
        }
    };
}

cues! {
    Moving, Engaged, Running, Tired, Withdrawing, Charging, Braced, Hidden, Ambushing, Surprised, Casting,
    Sitting, Resting, Sleeping, Rousing,
    Wavering, Routing, Rallied, Bloodied, Shaken, Flanked, Deserted, Led, Leaderless,
    // From here on, how an attack comes.
    Front, Flank, Rear, Ahead, Downhill, Uphill, Obstructed, FreeStrike,
}

impl Cue {
    /// From the lightest to the deepest.
    pub const REST: [Self; 3] = [Self::Sitting, Self::Resting, Self::Sleeping];
    pub const OF_A_FLAG: usize = Self::Front as usize;
    pub const OF_AN_ATTACK: usize = Self::ALL.len() - Self::OF_A_FLAG;

    pub(super) fn of(keyword: Keyword) -> Option<Self> {
        Self::ALL.iter().copied().find(|cue| Keyword::new(cue.name()) == keyword)
    }
}
