//! A kind of harm.

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use crate::{
    defs::{Keyword, checks},
    files::{Distinct, finish},
};

/// Each file in `assets/damage_types/` holds one. A type with no file is only a keyword.
#[derive(Reflect, Debug, Serialize, Deserialize)]
#[reflect(@finish(checks::damage_type))]
pub(crate) struct DamageType {
    /// Shown in the inspector.
    pub name: String,
    /// An attack of this type has these too.
    #[reflect(@Distinct)]
    pub keywords: Vec<Keyword>,
    /// No resistance changes it.
    pub ignores_resistance: bool,
}
