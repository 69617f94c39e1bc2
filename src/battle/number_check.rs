//! Checks every number in a value. It goes by what serde writes, so a new field is checked without asking to be.

use std::fmt::Error;

use serde::{Serialize, Serializer, ser};

/// Whether each number in the value is finite, and below its limit if it has one. A limit goes with the name of a
/// tuple struct, such as `FlagId` or `Vec2`, and holds for the numbers in it.
pub(super) fn has_sound_numbers(value: &impl Serialize, limits: &[(&str, usize)]) -> bool {
    value.serialize(NumberCheck { limits, limit: f64::INFINITY }).is_ok()
}

/// A serializer that writes nothing.
#[derive(Clone, Copy)]
struct NumberCheck<'a> {
    limits: &'a [(&'a str, usize)],
    limit: f64,
}

impl NumberCheck<'_> {
    fn inside(self, name: &str) -> Self {
        let listed = self.limits.iter().find(|(other, _)| *other == name);
        Self { limit: listed.map_or(f64::INFINITY, |(_, limit)| *limit as f64), ..self }
    }
}

macro_rules! numbers {
    ($($method:ident($type:ty)),*) => {$(
        fn $method(self, number: $type) -> Result<(), Error> {
            if (number as f64).abs() < self.limit { Ok(()) } else { Err(Error) }
        }
    )*};
}

/// Methods that have nothing to check.
macro_rules! passing {
    ($($method:ident($($type:ty),*)),*) => {$(
        fn $method(self, $(_: $type),*) -> Result<(), Error> {
            Ok(())
        }
    )*};
}

/// Methods that begin a value with parts.
macro_rules! opening {
    ($($method:ident($($type:ty),*)),*) => {$(
        fn $method(self, $(_: $type),*) -> Result<Self, Error> {
            Ok(self)
        }
    )*};
}

impl Serializer for NumberCheck<'_> {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    numbers! {
        serialize_i8(i8), serialize_i16(i16), serialize_i32(i32), serialize_i64(i64), serialize_f32(f32),
        serialize_u8(u8), serialize_u16(u16), serialize_u32(u32), serialize_u64(u64), serialize_f64(f64)
    }

    passing! {
        serialize_bool(bool), serialize_char(char), serialize_str(&str), serialize_bytes(&[u8]), serialize_none(),
        serialize_unit(), serialize_unit_struct(&str), serialize_unit_variant(&str, u32, &str)
    }

    opening! {
        serialize_seq(Option<usize>), serialize_tuple(usize), serialize_map(Option<usize>), serialize_struct(&str, usize),
        serialize_tuple_variant(&str, u32, &str, usize), serialize_struct_variant(&str, u32, &str, usize)
    }

    fn serialize_tuple_struct(self, name: &str, _: usize) -> Result<Self, Error> {
        Ok(self.inside(name))
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, name: &str, value: &T) -> Result<(), Error> {
        value.serialize(self.inside(name))
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &str,
        _: u32,
        _: &str,
        value: &T,
    ) -> Result<(), Error> {
        value.serialize(self)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<(), Error> {
        value.serialize(self)
    }
}

/// Each part of a list, a map or a struct is checked in turn.
macro_rules! parts {
    ($($kind:ident { $($method:ident($($key:ty)?)),* })*) => {$(
        impl ser::$kind for NumberCheck<'_> {
            type Ok = ();
            type Error = Error;

            $(fn $method<T: Serialize + ?Sized>(&mut self, $(_: $key,)? part: &T) -> Result<(), Error> {
                part.serialize(*self)
            })*

            fn end(self) -> Result<(), Error> {
                Ok(())
            }
        }
    )*};
}

parts! {
    SerializeSeq { serialize_element() }
    SerializeTuple { serialize_element() }
    SerializeTupleStruct { serialize_field() }
    SerializeTupleVariant { serialize_field() }
    SerializeMap { serialize_key(), serialize_value() }
    SerializeStruct { serialize_field(&str) }
    SerializeStructVariant { serialize_field(&str) }
}
