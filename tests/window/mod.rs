//! The game in a real window, under real input.

mod battle;
mod editor;
mod great_battles;
mod habits;
mod hud;
mod keyboards;
mod menus;
mod mods;
mod sharing;
mod tutorial;
