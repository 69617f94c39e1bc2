//! What a definition can say of its fields and of itself, with `#[reflect(@..)]`.
//!
//! A field is required unless it has a default, or is an `Option`, a list or a `bool`. A number takes a range, such as
//! `@0.1..=100.0` or `@SECONDS`. A field with `#[reflect(ignore)]` is in no file, and is left to [`finish`].

use std::{any::TypeId, ops::RangeInclusive, sync::Arc};

use bevy::reflect::{PartialReflect, Reflect};

use super::CustomForm;
use crate::files::{CustomValue, Literal, StructReader, ValueReader, ValueWriter};
use bevy::reflect::{TypeInfo, Typed};

/// No coordinate or size is sensible beyond this many metres.
pub(crate) const FARTHEST: f64 = 100_000.0;
/// No time is sensible beyond a day.
pub(crate) const LONGEST: f64 = 86_400.0;

pub(crate) const SECONDS: Measure = seconds(0.0..=LONGEST);
pub(crate) const METRES: Measure = metres(0.0..=FARTHEST);
pub(crate) const DEGREES: Measure = measured(-3600.0..=3600.0, "°");
pub(crate) const SHARE: Measure = measured(0.0..=1.0, "");

/// The field may be left out, and is then blank.
pub(crate) const OPTIONAL: Otherwise = Otherwise("");

/// The range of a number, and its unit.
#[derive(Reflect, Clone)]
#[reflect(opaque)]
pub(crate) struct Measure {
    pub range: RangeInclusive<f64>,
    pub unit: &'static str,
}

/// `unit` follows the number as it is, so it may start with a space.
pub(crate) const fn measured(range: RangeInclusive<f64>, unit: &'static str) -> Measure {
    Measure { range, unit }
}

pub(crate) const fn seconds(range: RangeInclusive<f64>) -> Measure {
    measured(range, " s")
}

pub(crate) const fn metres(range: RangeInclusive<f64>) -> Measure {
    measured(range, " m")
}

#[derive(Reflect, Clone)]
#[reflect(opaque)]
pub(crate) struct ByDefault(pub Arc<dyn Reflect>);

/// What a field holds if it is left out: any number, text as a file would quote it (such as an id), a value of the
/// field's own type, or `()` for a struct with its own defaults.
pub(crate) fn by_default(value: impl Reflect) -> ByDefault {
    ByDefault(Arc::new(value))
}

/// The field may be left out, and these words say what that means.
#[derive(Reflect, Clone)]
#[reflect(opaque)]
pub(crate) struct Otherwise(pub &'static str);

/// A list that may not be left out.
#[derive(Reflect, Clone)]
#[reflect(opaque)]
pub(crate) struct Required;

/// The name that files give a field or a variant, where it is not Rust's.
#[derive(Reflect, Clone)]
#[reflect(opaque)]
pub(crate) struct WrittenAs(pub &'static str);

/// A `String` that is kept as it is. Any other is a name, which is trimmed and may not be blank.
#[derive(Reflect, Clone)]
#[reflect(opaque)]
pub(crate) struct FreeText;

/// A list in which each name counts once, however often it is written.
#[derive(Reflect, Clone)]
#[reflect(opaque)]
pub(crate) struct Distinct;

/// A list of names or variants that may also be written as one of them.
#[derive(Reflect, Clone)]
#[reflect(opaque)]
pub(crate) struct OneOrMany;

/// How many items a list may have. One of another length is not read.
#[derive(Reflect, Clone)]
#[reflect(opaque)]
pub(crate) struct Length(pub RangeInclusive<usize>);

/// A map, such as this one. It is held as a list of pairs, in the order written.
#[derive(Reflect, Clone)]
#[reflect(opaque)]
pub(crate) struct Example(pub &'static str);

/// The fields of this struct are written among its owner's.
#[derive(Reflect, Clone)]
#[reflect(opaque)]
pub(crate) struct Flatten;

/// The field is read by its owner's [`finish`], since it depends on other fields.
#[derive(Reflect, Clone)]
#[reflect(opaque)]
pub(crate) struct Deferred;

/// What is written in a field, where its type and range do not say.
#[derive(Reflect, Clone)]
#[reflect(opaque)]
pub(crate) struct Holds(pub &'static str);

#[derive(Reflect, Clone)]
#[reflect(opaque)]
pub(crate) struct WrittenLike(pub fn() -> &'static TypeInfo);

/// For an editor: the field is written as a `T` is, though it is held as something else.
pub(crate) fn written_like<T: Typed>() -> WrittenLike {
    WrittenLike(T::type_info)
}

/// In a variant: the value of this field is written in place of the name of the variant.
#[derive(Reflect, Clone)]
#[reflect(opaque)]
pub(crate) struct NamesVariant;

/// On a struct, or a field that holds one: the name that files give it, where it is not Rust's.
#[derive(Reflect, Clone)]
#[reflect(opaque)]
pub(crate) struct StructName(pub &'static str);

/// On a struct: it must be written with one of these names.
#[derive(Reflect, Clone)]
#[reflect(opaque)]
pub(crate) struct VariantNames(pub &'static [&'static str]);

/// On an enum: a variant that has no required field may be written without brackets.
#[derive(Reflect, Clone)]
#[reflect(opaque)]
pub(crate) struct MayBeBare;

/// On a type: its heading in the field reference, where that is not its name.
#[derive(Reflect, Clone)]
#[reflect(opaque)]
pub(crate) struct Title(pub &'static str);

/// On a struct: the field reference lists its fields in the row of its owner.
#[derive(Reflect, Clone)]
#[reflect(opaque)]
pub(crate) struct Inline;

#[derive(Reflect, Clone)]
#[reflect(opaque)]
pub(crate) struct FieldCheck {
    pub of: TypeId,
    pub run: Arc<dyn Fn(ValueReader, &dyn PartialReflect) + Send + Sync>,
}

/// Checks each `T` in a field, once it has been read with no fault.
pub(crate) fn check<T: Reflect>(check: fn(&T, ValueReader)) -> FieldCheck {
    let run = move |reader: ValueReader, value: &dyn PartialReflect| {
        check(value.try_downcast_ref().expect("it is run only on its own type"), reader);
    };
    FieldCheck { of: TypeId::of::<T>(), run: Arc::new(run) }
}

#[derive(Reflect, Clone)]
#[reflect(opaque)]
pub(crate) struct Finish(pub Arc<dyn Fn(&mut dyn PartialReflect, &StructReader) + Send + Sync>);

/// On a type: runs once its fields have been read, to check them against each other and to work out the rest. A field
/// that had a fault holds a stand-in.
pub(crate) fn finish<T: Reflect>(finish: fn(&mut T, &StructReader)) -> Finish {
    Finish(Arc::new(move |value, fields| {
        finish(value.try_downcast_mut().expect("`finish` takes the type that it is on"), fields);
    }))
}

#[derive(Reflect, Clone)]
#[reflect(opaque)]
pub(crate) struct CustomReader {
    pub is_optional: bool,
    pub holds: fn() -> String,
    pub forms: fn() -> Vec<CustomForm>,
    /// Returns whether it gave a value.
    pub read: fn(ValueReader, &mut dyn PartialReflect) -> bool,
    pub write: fn(&dyn PartialReflect, ValueWriter) -> Option<Literal>,
}

/// On a type: it has a spelling of its own.
pub(crate) fn custom<T: CustomValue + Reflect>() -> CustomReader {
    CustomReader {
        is_optional: T::IS_OPTIONAL,
        holds: T::holds,
        forms: T::forms,
        read: |reader, target| {
            let target = target.try_downcast_mut().expect("`custom` takes the type that it is on");
            T::read(reader).map(|value| *target = value).is_some()
        },
        write: |value, writer| value.try_downcast_ref::<T>()?.write(writer),
    }
}

/// On an enum: this variant may be written with these fields too, which the enum's `@finish` reads.
#[derive(Reflect, Clone, Copy)]
#[reflect(opaque)]
pub(crate) struct AlsoTakes(pub &'static str, pub &'static [&'static str]);

/// On an enum: a variant that has one field may be written without that field's name, as `Time(90)`.
#[derive(Reflect, Clone)]
#[reflect(opaque)]
pub(crate) struct LoneFieldUnnamed;
