//! RON files in, a validated and immutable [`Catalog`] out.

mod defs;
mod files;

pub(crate) use files::{Diagnostic as Fault, Diagnostics as Findings};
pub use {defs::*, files::*};
