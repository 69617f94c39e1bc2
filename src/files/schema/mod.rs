//! What reflection and its attributes say of how a type is written. The reader, the writer, the field reference and
//! the inspector all go by this.

mod attributes;
mod describe;
mod field;
mod form;
mod outline;
#[cfg(test)]
mod reference;
mod slot;

#[cfg(test)]
pub(crate) use reference::reference_tables;
pub(crate) use {
    attributes::*,
    describe::link_to,
    field::{FieldSpec, Spelling},
    form::{Form, blank, blank_of, number_in, set_number, struct_name, type_attribute},
    outline::{Expected, Outline, OutlineEntry},
    slot::{CustomForm, Inside, NamedForm, ValueSlot},
};
