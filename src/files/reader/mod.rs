//! Reads a tree as any reflected type, by the attributes on that type.
//!
//! A reader never fails: it reports the fault and leaves a stand-in, so the rest of the file is still checked.
//! Whatever was read is thrown away when an error was reported.

mod reflected;
mod scalars;
mod structs;
#[cfg(test)]
mod tests;
mod value;

use std::any::{Any, TypeId};

use crate::files::{CustomForm, Literal, Table, ValueWriter};
pub(crate) use {reflected::defaults, structs::StructReader, value::ValueReader};

/// What the reader and the writer may ask about the other files.
pub(crate) trait ReadContext: Any {
    /// The `Table` of this type.
    fn table_of(&self, _entry: TypeId) -> Option<&dyn Any> {
        None
    }

    /// Where the files that hold a struct of this name go.
    fn folder_of(&self, _struct_name: &str) -> Option<&'static str> {
        None
    }
}

/// For values that hold no ids.
impl ReadContext for () {}

impl dyn ReadContext {
    pub fn table<T: 'static>(&self) -> &Table<T> {
        let table = self.table_of(TypeId::of::<T>()).and_then(|table| table.downcast_ref());
        table.expect("there is a table for each type that has ids")
    }
}

/// A type with a spelling of its own. It needs the attribute `@custom::<Self>()`.
pub(crate) trait CustomValue: Sized {
    /// A field of this type may be left out.
    const IS_OPTIONAL: bool = false;

    /// How it is written, for the field reference.
    fn holds() -> String;

    /// The same, for an editor to complete and to search by.
    fn forms() -> Vec<CustomForm> {
        Vec::new()
    }

    /// With `None`, an `Option` stays empty and a list goes without the item.
    fn read(value: ValueReader) -> Option<Self>;

    /// `None` if the text that it was read from cannot be had back.
    fn write(&self, _writer: ValueWriter) -> Option<Literal> {
        None
    }
}
