//! RON files in, a validated and immutable [`Catalog`] out.
//!
//! A doc comment that starts with a name in backticks and reaches a colon is a row of `docs/reference.md`.

mod ability;
mod attack;
mod battlefield;
mod catalog;
mod change;
mod conflicts;
mod cue;
mod damage_type;
mod dice;
mod disk;
mod draft;
mod expectation;
mod fault;
mod fields;
mod files;
mod findings;
mod folders;
mod formation;
mod ids;
mod inherit;
mod item;
mod itinerary;
mod keyword;
mod kind;
mod kit;
mod lexicon;
mod lints;
mod meshes;
mod misplaced;
mod missile;
mod model;
mod modifier;
mod order;
mod patch;
mod rules;
mod scenario;
mod sections;
mod shape;
mod source;
mod stance;
mod stat;
mod status;
mod syntax;
mod table;
mod template;
mod terminal;
mod terrain;
mod tree;
mod unit;
mod walk;
mod weather;
mod wording;
mod works;

pub use catalog::Catalog;
pub use change::DataChange;
pub use files::DataFiles;
pub use findings::DataError;
pub use ids::{FlagId, FormationId, GateId, StanceId};
pub use order::{Habit, March, Order};
pub use works::GateState;

pub(crate) use {
    ability::{Ability, Aim},
    attack::Attack,
    battlefield::{Battlefield, Rock, Zone},
    cue::Cue,
    damage_type::DamageType,
    dice::Dice,
    disk::{is_device_name, read_at_most, user_folders, write_atomically, write_new},
    draft::Draft,
    expectation::Expectation,
    fault::{Fault, suggest},
    files::id_of_file,
    findings::{Findings, counted},
    folders::Folders,
    formation::{Formation, Layout},
    itinerary::{Campaign, Foe, MOST_IN_A_HOST},
    keyword::Keyword,
    kit::{Equipment, Kit, MAX_ATTRIBUTE, MAX_LEVEL, Progression, Set, Skill, Slot, Tracks},
    meshes::MeshFile,
    misplaced::mods_inside,
    missile::Missile,
    model::{Fitting, MOTIONS, Model, ModelRef, Named},
    modifier::{Condition, Modifier, Modifiers},
    patch::quoted,
    rules::{Critical, HitRoll, Rules},
    scenario::{Army, Commander, Difficulty, Feat, FlagSetup, Goal, MAX_FLAGS, MAX_SOLDIERS, Origin, Scenario},
    sections::{Frontage, Morale},
    shape::{Shape, nearest_on},
    stance::Stance,
    stat::{Factors, Party, Stat},
    status::{Stacking, Status},
    syntax::{is_string, number},
    table::{Id, Table, normalise},
    template::{LABEL_WORDS, check_label, expand},
    terminal::{printable, warn},
    terrain::{Surface, Terrain},
    unit::{MAX_SOLDIERS_IN_FLAG, Unit},
    weather::Weather,
    wording::word_amounts,
    works::{Gate, Wall},
};
