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

#[cfg(test)]
pub(crate) use schema::reference_tables;
pub(crate) use {
    diagnostics::{Diagnostic, DiagnosticSink, Diagnostics, LoadStage, Unread, counted, nearest, suggest},
    disk::{file_stem, is_device_name, read_at_most, user_folders, write_atomically, write_new},
    layers::{
        File, FileKind, Layers, MAX_TEXT_BYTES, MAX_ZIP_BYTES, Overlap, WalkEntry, id_of_file, is_hidden, is_zip,
        list_folder, parent_named_by, parse_file, read_zip, walk_folder, write_zip,
    },
    reader::{CustomValue, ReadContext, StructReader, ValueReader, defaults},
    schema::{
        AlsoTakes, ByDefault, CustomForm, CustomReader, DEGREES, Deferred, Distinct, Example, Expected, FARTHEST,
        FieldCheck, FieldSpec, Finish, Flatten, Form, FreeText, Holds, Inline, Inside, LONGEST, Length, METRES,
        MayBeBare, NamedForm, NamesVariant, OPTIONAL, OneOrMany, Otherwise, Outline, OutlineEntry, Required, SECONDS,
        SHARE, Spelling, StructName, Title, ValueSlot, VariantNames, WrittenAs, blank, blank_of, by_default, check,
        custom, finish, link_to, measured, metres, number_in, seconds, set_number, struct_name, type_attribute,
        written_like,
    },
    source::{Source, Span, decode_text},
    syntax::{FieldNode, Node, Value, code_tokens, comma_help, is_string, number, parse_tree, quoted},
    table::{Id, Table, normalise},
    terminal::{printable, warn},
    writer::{Literal, Patch, ValueWriter},
};
