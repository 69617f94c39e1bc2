//! What a definition's attributes cannot say: errors that span fields, and the parts that are worked out from others.
//!
//! Each function is named by a `@finish` or a `@check`. They run on a recording's own data too, so nothing that has
//! once loaded may become an error here. A new check of what is already allowed is a lint.

mod attacks;
mod campaigns;
mod divisions;
mod ground;
mod orders;
mod rules;
mod scenarios;
mod stories;
mod units;
mod walls;

use crate::{
    defs::{Keyword, Namespace},
    files::StructReader,
};
pub(super) use attacks::*;
pub(super) use campaigns::*;
pub(super) use ground::*;
pub(super) use orders::*;
pub(super) use rules::*;
pub(super) use scenarios::*;
pub(super) use stories::*;
pub(super) use units::*;
pub(super) use walls::*;

/// The id of a file, as a keyword that what it describes has.
fn own_keyword(fields: &StructReader, namespace: Namespace) -> Keyword {
    let id = fields.whole.file_id;
    fields.whole.note_keyword(|uses| uses.carry(namespace, id, None));
    Keyword::new(id)
}
