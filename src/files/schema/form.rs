//! How each reflected type is written, and blank values of it for the reader to fill.

use bevy::{
    math::{Vec2, Vec3},
    reflect::{
        FromReflect, PartialReflect, Reflect, TypeInfo, Typed,
        array::DynamicArray,
        enums::{DynamicEnum, DynamicVariant, EnumInfo, VariantInfo},
        list::DynamicList,
        structs::DynamicStruct,
        tuple::DynamicTuple,
        tuple_struct::DynamicTupleStruct,
    },
};

use crate::files::{CustomReader, StructName};

#[derive(Clone, Copy)]
pub(crate) enum Form {
    Bool,
    Whole,
    Real,
    Text,
    /// A `[u8; 3]`, written as `"#rrggbb"`.
    Colour,
    Pair,
    Triple,
    Optional(&'static TypeInfo),
    List(&'static TypeInfo),
    /// A list of pairs.
    Map(&'static TypeInfo, &'static TypeInfo),
    Struct,
    /// An enum whose variants have no fields.
    Choice(&'static EnumInfo),
    Variants(&'static EnumInfo),
    Custom(&'static CustomReader),
    /// Only a [`Deferred`] field can be of this type.
    Unreadable,
}

impl Form {
    pub fn of(info: &'static TypeInfo) -> Self {
        match info {
            _ if info.is::<f64>() || info.is::<f32>() => Self::Real,
            _ if info.is::<u32>() || info.is::<usize>() || info.is::<u8>() => Self::Whole,
            _ if info.is::<bool>() => Self::Bool,
            _ if info.is::<String>() => Self::Text,
            _ if info.is::<[u8; 3]>() => Self::Colour,
            _ if info.is::<Vec2>() => Self::Pair,
            _ if info.is::<Vec3>() => Self::Triple,
            _ if let Some(custom) = type_attribute(info) => Self::Custom(custom),
            TypeInfo::Struct(_) => Self::Struct,
            TypeInfo::List(list) => match known(list.item_info()) {
                TypeInfo::Tuple(pair) if let [key, value] = pair.iter().as_slice() => {
                    Self::Map(known(key.type_info()), known(value.type_info()))
                }
                item => Self::List(item),
            },
            TypeInfo::Enum(info) => match info.iter().as_slice() {
                [_, VariantInfo::Tuple(some)] if some.name() == "Some" => {
                    Self::Optional(known(some.field_at(0).and_then(|field| field.type_info())))
                }
                all if all.iter().all(|variant| matches!(variant, VariantInfo::Unit(_))) => Self::Choice(info),
                _ => Self::Variants(info),
            },
            _ => Self::Unreadable,
        }
    }
}

pub(super) fn known(info: Option<&'static TypeInfo>) -> &'static TypeInfo {
    info.expect("a definition holds no dynamic value")
}

pub(crate) fn type_attribute<A: Reflect>(info: &'static TypeInfo) -> Option<&'static A> {
    match info {
        TypeInfo::Struct(info) => info.get_attribute(),
        TypeInfo::TupleStruct(info) => info.get_attribute(),
        TypeInfo::Enum(info) => info.get_attribute(),
        _ => None,
    }
}

/// As files write it.
pub(crate) fn struct_name(info: &'static TypeInfo) -> &'static str {
    type_attribute::<StructName>(info).map_or(info.type_path_table().ident().unwrap_or_default(), |name| name.0)
}

macro_rules! numbers {
    ($($number:ty),*) => {
        /// Its value, if it is a number of any type.
        pub(crate) fn number_in(value: &dyn PartialReflect) -> Option<f64> {
            None$(.or_else(|| value.try_downcast_ref::<$number>().map(|number| *number as f64)))*
        }

        /// Does nothing unless `target` is a number.
        pub(crate) fn set_number(target: &mut dyn PartialReflect, number: f64) {
            $(if let Some(target) = target.try_downcast_mut::<$number>() {
                return *target = number as $number;
            })*
        }

        fn zero(info: &TypeInfo) -> Option<Box<dyn PartialReflect>> {
            None$(.or_else(|| info.is::<$number>().then(|| Box::new(<$number>::default()) as _)))*
        }
    };
}

numbers!(f64, f32, u32, i32, usize, u8, u16, u64);

pub(crate) fn blank_of<T: FromReflect + Typed>() -> T {
    T::from_reflect(&*blank(T::type_info())).expect("a blank has every field")
}

/// Zeros, empty lists and first variants, so that a definition need not be `Default`.
pub(crate) fn blank(info: &'static TypeInfo) -> Box<dyn PartialReflect> {
    match info {
        _ if let Some(zero) = zero(info) => zero,
        _ if info.is::<bool>() => Box::new(false),
        _ if info.is::<String>() => Box::new(String::new()),
        _ if info.is::<Vec2>() => Box::new(Vec2::ZERO),
        TypeInfo::Struct(info) => {
            Box::new(DynamicStruct::from_iter(info.iter().map(|field| (field.name(), blank(known(field.type_info()))))))
        }
        TypeInfo::TupleStruct(info) => {
            Box::new(DynamicTupleStruct::from_iter(info.iter().map(|field| blank(known(field.type_info())))))
        }
        TypeInfo::Tuple(info) => {
            Box::new(DynamicTuple::from_iter(info.iter().map(|field| blank(known(field.type_info())))))
        }
        TypeInfo::Array(info) => {
            Box::new(DynamicArray::new((0..info.capacity()).map(|_| blank(known(info.item_info()))).collect()))
        }
        TypeInfo::List(_) => Box::new(DynamicList::default()),
        TypeInfo::Enum(info) => Box::new(blank_variant(info.variant_at(0).expect("an enum has a variant"))),
        _ => panic!("a definition cannot hold a `{}`, unless it has `#[reflect(ignore)]`", info.type_path()),
    }
}

pub(super) fn blank_variant(variant: &'static VariantInfo) -> DynamicEnum {
    let fields = match variant {
        VariantInfo::Unit(_) => DynamicVariant::Unit,
        VariantInfo::Tuple(fields) => {
            DynamicVariant::Tuple(fields.iter().map(|field| blank(known(field.type_info()))).collect())
        }
        VariantInfo::Struct(fields) => {
            DynamicVariant::Struct(fields.iter().map(|field| (field.name(), blank(known(field.type_info())))).collect())
        }
    };
    DynamicEnum::new(variant.name(), fields)
}
