//! The rules of war. Each system is fought with and without, so each test fails if it does nothing.

mod abilities;
mod ambush;
mod fliers;
mod flight;
mod gates;
mod ground;
mod lines;
mod melee;
mod morale;
mod newcomers;
mod officers;
mod orders;
mod position;
mod properties;
mod reactions;
mod recovery;
mod rolls;
mod shooting;
mod solids;
mod stances;
mod targeting;
mod victory;
mod weapons;
