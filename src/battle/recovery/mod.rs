//! What a Flag spends and gets back: stamina, rest and its wounded.

mod rest;
mod stamina;
mod wounds;

pub(super) use {
    rest::{Repose, rest},
    stamina::{Stamina, spend_stamina},
    wounds::{Bleeding, tend_the_fallen},
};
