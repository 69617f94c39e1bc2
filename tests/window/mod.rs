//! The game in a real window, under real input.

mod battle;
mod great_battles;
mod keyboards;
mod menus;
mod tutorial;
