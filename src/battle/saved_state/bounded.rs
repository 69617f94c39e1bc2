//! Reads a stored list of Flags. A Flag can be stored in three bytes, so a long list is refused before it is all read.

use std::{fmt, marker::PhantomData};

use serde::{
    Deserialize, Deserializer,
    de::{Error, SeqAccess, Visitor},
};

use crate::defs::MAX_FLAGS;

pub(crate) fn at_most_max_flags<'de, D: Deserializer<'de>, T: Deserialize<'de>>(from: D) -> Result<Vec<T>, D::Error> {
    from.deserialize_seq(FlagList(PhantomData))
}

struct FlagList<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for FlagList<T> {
    type Value = Vec<T>;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a list of Flags")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Vec<T>, A::Error> {
        let mut flags = Vec::new();
        while let Some(flag) = items.next_element()? {
            if flags.len() == MAX_FLAGS {
                return Err(Error::custom(format!("it has more than the limit of {MAX_FLAGS} Flags")));
            }
            flags.push(flag);
        }
        Ok(flags)
    }
}
