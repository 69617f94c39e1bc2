//! What a Flag spends and gets back: stamina, rest and its wounded.

mod rest;
mod stamina;
mod wounds;

pub(in crate::battle) use {
    rest::{Rest, update_rest},
    stamina::{Stamina, spend_stamina},
    wounds::{Bleeding, sort_casualties},
};
