//! The keywords that come from a situation rather than from a file. Each has a strength from 0 to 1.

use std::sync::LazyLock;

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use crate::defs::{Keyword, Rules};

/// Makes `Cue` from two lists. `needs` names the field of `Rules` without which a keyword is never set, and `is partial`
/// says that its strength can lie between 0 and 1.
macro_rules! cues {
    (of_a_flag { $($flag:tt)* } of_an_attack { $(#[doc = $doc:literal])+ $first:ident $($attack:tt)* }) => {
        cues!($first; $($flag)* $(#[doc = $doc])+ $first $($attack)*);
    };
    ($first:ident; $($(#[doc = $doc:literal])+ $cue:ident $(needs $section:ident)? $(is $partial:ident)?,)*) => {
        /// A keyword that comes from a situation.
        #[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub(crate) enum Cue { $($(#[doc = $doc])+ $cue),* }

        impl Cue {
            pub const ALL: &[Self] = &[$(Self::$cue),*];
            /// How many are a Flag's own. Those of an attack follow them.
            pub const OF_A_FLAG: usize = Self::$first as usize;

            pub fn name(self) -> &'static str {
                match self { $(Self::$cue => stringify!($cue)),* }
            }

            /// The field of `Rules` that switches it on, if any does.
            pub fn section(self) -> Option<&'static str> {
                match self { $(Self::$cue => None$(.or(Some(stringify!($section))))?),* }
            }

            pub fn can_be_set_under(self, rules: &Rules) -> bool {
                match self { $(Self::$cue => true $(&& rules.$section.is_some())?),* }
            }

            /// Whether it can be had in part, which scales a modifier down.
            pub fn is_partial(self) -> bool {
                match self { $(Self::$cue => false $(|| cues!(@$partial))?),* }
            }
        }
    };
    (@partial) => { true };
}

pub(super) use cues;

impl Cue {
    /// From the lightest to the deepest.
    pub const REST: [Self; 3] = [Self::Sitting, Self::Resting, Self::Sleeping];
    pub const OF_AN_ATTACK: usize = Self::ALL.len() - Self::OF_A_FLAG;

    pub fn of(keyword: Keyword) -> Option<Self> {
        static KEYWORDS: LazyLock<Vec<Keyword>> =
            LazyLock::new(|| Cue::ALL.iter().map(|cue| Keyword::new(cue.name())).collect());
        KEYWORDS.iter().position(|other| *other == keyword).map(|index| Self::ALL[index])
    }
}
