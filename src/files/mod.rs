//! Layers of RON files, and one reader that turns their text into any reflected type. It knows nothing of the game.

mod diagnostics;
mod disk;
mod layers;
mod reader;
mod schema;
mod source;
mod syntax;
mod table;
mod terminal;
mod writer;

pub use diagnostics::DataError;

pub(crate) use diagnostics::{Diagnostic, DiagnosticSink, Diagnostics, LoadStage, Unread, counted, nearest, suggest};
pub(crate) use disk::{
    file_stem, is_device_name, read_at_most, user_folders, write_all_or_none, write_atomically, write_new,
    write_private,
};
pub(crate) use layers::{
    File, FileKind, Layers, MAX_TEXT_BYTES, MAX_ZIP_BYTES, Overlap, WalkEntry, id_of_file, is_hidden, is_zip, limit_of,
    list_folder, parent_named_by, parse_file, read_zip, walk_folder, write_zip,
};
pub(crate) use reader::{CustomValue, ReadContext, StructReader, ValueReader, defaults};
#[cfg(test)]
pub(crate) use schema::reference_tables;
pub(crate) use schema::{
    AlsoTakes, ByDefault, CustomForm, CustomReader, DEGREES, Deferred, Distinct, Example, Expected, FARTHEST,
    FieldCheck, FieldSpec, Finish, Flatten, Form, FreeText, Holds, Inline, Inside, LONGEST, Length, LoneFieldUnnamed,
    METRES, MayBeBare, NamedForm, NamesVariant, OPTIONAL, OneOrMany, Otherwise, Outline, OutlineEntry, Required,
    SECONDS, SHARE, Spelling, StructName, Title, ValueSlot, VariantNames, WrittenAs, blank, blank_of, by_default,
    check, custom, finish, link_to, measured, metres, number_in, seconds, set_number, struct_name, type_attribute,
    written_like,
};
pub(crate) use source::{Source, Span, decode_text};
pub(crate) use syntax::{
    FieldNode, Node, PathStep, TreeEdit, Value, code_tokens, comma_help, is_string, number, parse_tree, quoted,
};
pub(crate) use table::{Id, Table, normalise};
pub(crate) use terminal::{printable, warn};
pub(crate) use writer::{Literal, Patch, ValueWriter};
