//! RON files in, a validated and immutable [`Catalog`] out.

mod ability;
mod attack;
mod battlefield;
mod catalog;
mod cue;
mod damage_type;
mod dice;
mod fault;
mod fields;
mod files;
mod formation;
mod inherit;
mod item;
mod keyword;
mod march;
mod meshes;
mod missile;
mod model;
mod modifier;
mod nesting;
mod rules;
mod scenario;
mod sections;
mod shape;
mod source;
mod stance;
mod stat;
mod status;
mod table;
mod terrain;
mod tree;
mod unit;
mod weather;
mod wording;
mod works;

pub use catalog::Catalog;
pub use fault::DataError;
pub use files::DataFiles;
pub use march::{Habit, March};
pub use works::GateState;

pub(crate) use {
    ability::{Ability, Aim},
    attack::Attack,
    battlefield::{Battlefield, Rock, Zone},
    cue::Cue,
    damage_type::DamageType,
    dice::Dice,
    fault::Fault,
    formation::{Formation, Layout},
    keyword::Keyword,
    meshes::MeshFile,
    missile::Missile,
    model::{Fitting, MOTIONS, Model, ModelRef, Named},
    modifier::{Modifier, Modifiers},
    rules::{Critical, HitRoll, Rules},
    scenario::{Army, Commander, Difficulty, Feat, FlagSetup, Goal, MAX_FLAGS, MAX_SOLDIERS, Scenario, ScriptedOrder},
    sections::{Frontage, Morale},
    shape::Shape,
    stance::Stance,
    stat::{Factors, Party, Stat, fold},
    status::{Stacking, Status},
    table::Id,
    terrain::{Surface, Terrain},
    unit::{MAX_SOLDIERS_IN_FLAG, Unit},
    weather::Weather,
    works::{Gate, Wall},
};
