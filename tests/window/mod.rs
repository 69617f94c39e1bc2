//! The game in a real window, under real input.

mod battle;
mod keyboards;
mod menus;
mod tutorial;
