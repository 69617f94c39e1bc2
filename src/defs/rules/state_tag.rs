//! The keywords that come from a situation rather than from a file. Each has a strength from 0 to 1.

use std::sync::LazyLock;

use crate::defs::{Keyword, StateTag};

/// Makes `StateTag` from two lists. `needs` names the field of `Rules` without which a keyword is never set, and `is partial`
/// says that its strength can lie between 0 and 1.
macro_rules! state_tags {
    (of_a_flag { $($flag:tt)* } of_an_attack { $(#[doc = $doc:literal])+ $first:ident $($attack:tt)* }) => {
        state_tags!($first; $($flag)* $(#[doc = $doc])+ $first $($attack)*);
    };
    ($first:ident; $($(#[doc = $doc:literal])+ $tag:ident $(needs $section:ident)? $(is $partial:ident)?,)*) => {
        /// A keyword that comes from a situation.
        #[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub(crate) enum StateTag { $($(#[doc = $doc])+ $tag),* }

        impl StateTag {
            pub const ALL: &[Self] = &[$(Self::$tag),*];
            /// How many are a Flag's own. Those of an attack follow them.
            pub const OF_A_FLAG: usize = Self::$first as usize;

            pub fn name(self) -> &'static str {
                match self { $(Self::$tag => stringify!($tag)),* }
            }

            /// The field of `Rules` that switches it on, if any does.
            pub fn section(self) -> Option<&'static str> {
                match self { $(Self::$tag => None$(.or(Some(stringify!($section))))?),* }
            }

            pub fn can_be_set_under(self, rules: &Rules) -> bool {
                match self { $(Self::$tag => true $(&& rules.$section.is_some())?),* }
            }

            /// Whether it can be had in part, which scales a modifier down.
            pub fn is_partial(self) -> bool {
                match self { $(Self::$tag => false $(|| state_tags!(@$partial))?),* }
            }
        }
    };
    (@partial) => { true };
}

pub(super) use state_tags;

impl StateTag {
    /// From the lightest to the deepest.
    pub const REST: [Self; 3] = [Self::Sitting, Self::Resting, Self::Sleeping];
    pub const OF_AN_ATTACK: usize = Self::ALL.len() - Self::OF_A_FLAG;

    pub fn of(keyword: Keyword) -> Option<Self> {
        static KEYWORDS: LazyLock<Vec<Keyword>> =
            LazyLock::new(|| StateTag::ALL.iter().map(|tag| Keyword::new(tag.name())).collect());
        KEYWORDS.iter().position(|other| *other == keyword).map(|index| Self::ALL[index])
    }
}

/// Some state tags, a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct TagSet(u64);

const _: () = assert!(StateTag::ALL.len() <= u64::BITS as usize, "a `TagSet` needs a wider number");

impl TagSet {
    pub const ALL: Self = Self(u64::MAX);

    #[inline]
    pub fn contains(self, tag: StateTag) -> bool {
        self.0 >> tag as u32 & 1 == 1
    }

    #[inline]
    pub fn with(self, tag: StateTag, is_there: bool) -> Self {
        Self(self.0 & !(1 << tag as u32) | u64::from(is_there) << tag as u32)
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether it has any of `needed`. It has all that it needs of an empty set.
    #[inline]
    pub fn meets(self, needed: Self) -> bool {
        needed.0 == 0 || self.0 & needed.0 != 0
    }
}

impl FromIterator<StateTag> for TagSet {
    fn from_iter<I: IntoIterator<Item = StateTag>>(tags: I) -> Self {
        tags.into_iter().fold(Self::default(), |set, tag| set.with(tag, true))
    }
}
