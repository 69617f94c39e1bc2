//! What is wrong with a document, and where on the field: the faults of `check`, and ground that an army cannot reach.

use bevy::math::{UVec2, Vec2};

use super::{
    document::{Address, Document},
    preview::Preview,
    things::{Contents, Thing, ThingKind},
};
use crate::{
    battle::{ArmyId, Battle, FlagView},
    field::Mobility,
    files::{Diagnostic, Diagnostics},
};

/// Ground is tried for reach on a lattice of this many points along the longer side.
const LATTICE: f32 = 40.0;
/// Fewer points than this out of reach are a nook among rocks.
const FEWEST_UNREACHED: usize = 3;

pub(super) struct FieldFault {
    pub is_error: bool,
    pub words: String,
    pub at: Option<Vec2>,
    /// What to select, to mend it.
    pub owner: Option<Address>,
}

#[derive(Default)]
pub(super) struct Faults {
    /// The errors first.
    pub all: Vec<FieldFault>,
    /// By army, the points of the lattice that could be stood on, but that none of its Flags can walk to.
    pub unreached: Vec<Vec<Vec2>>,
}

impl Faults {
    pub fn of(document: &Document, contents: &Contents, diagnostics: &Diagnostics, preview: &Preview) -> Self {
        let located = diagnostics.clone().into_iter().filter_map(|fault| locate(fault, document, contents));
        let mut faults = Self { all: located.collect(), unreached: Vec::new() };
        if let Some(battle) = preview.battle.as_ref().filter(|_| preview.is_baked()) {
            battle.armies().for_each(|army| faults.check_reach(battle, army, contents, preview));
        }
        faults
    }

    pub fn errors(&self) -> usize {
        self.all.iter().filter(|fault| fault.is_error).count()
    }

    /// With every gate open, since a gate can be broken. Fliers and swimmers are left out.
    fn check_reach(&mut self, battle: &Battle, army: ArmyId, contents: &Contents, preview: &Preview) {
        let ground = &battle.field.open;
        let name = &battle.army(army).name;
        let walks = |flag: &&FlagView| flag.army == army && flag.mobility != Mobility::FLYING && !flag.mobility.swims();
        let mut regions = Vec::new();
        for region in preview.flags.iter().filter(walks).filter_map(|flag| ground.region(flag.at())) {
            if !regions.contains(&region) {
                regions.push(region);
            }
        }
        let is_out_of_reach =
            |at: Vec2| !regions.is_empty() && ground.region(at).is_some_and(|region| !regions.contains(&region));
        let mut warn = |thing: &Thing, words: String| {
            self.all.push(FieldFault {
                is_error: false,
                words,
                at: Some(thing.geometry.middle()),
                owner: Some(thing.owner.clone()),
            });
        };
        let foes: Vec<_> = preview.flags.iter().filter(|flag| flag.side != battle.side_of(army)).collect();
        let mut told = Vec::new();
        for thing in contents.things.iter().filter(|thing| thing.place.index_in("armies") == Some(army.index())) {
            let walker = preview.flags_of(thing).into_iter().find(walks).map(|flag| flag.at());
            let is_cut_off = |at: &Vec2| {
                battle.battlefield().wall_terrains.is_none()
                    && !foes.is_empty()
                    && !foes.iter().any(|foe| ground.connects(*at, foe.at()))
            };
            if let Some(region) =
                walker.filter(is_cut_off).map(|at| ground.region(at)).filter(|region| !told.contains(region))
            {
                told.push(region);
                warn(thing, format!("{name} cannot reach any enemy from here: is a bridge, a ford or a gate missing?"));
            } else if matches!(thing.kind, ThingKind::Story | ThingKind::Order)
                && is_out_of_reach(ground.nearest_open(thing.geometry.middle()))
            {
                warn(thing, format!("{name} cannot reach the place of this `{}`", thing.label));
            }
        }
        let size = battle.battlefield().size;
        let count = (size / size.max_element() * LATTICE).ceil().as_uvec2();
        let point = |index: u32| {
            ((UVec2::new(index % count.x, index / count.x).as_vec2() + 0.5) / count.as_vec2() - 0.5) * size
        };
        let mut unreached: Vec<_> = (0..count.element_product()).map(point).filter(|at| is_out_of_reach(*at)).collect();
        if unreached.len() < FEWEST_UNREACHED {
            unreached.clear();
        } else {
            let words = format!("{name} cannot reach the ground that is dotted in its colour");
            self.all.push(FieldFault { is_error: false, words, at: Some(unreached[unreached.len() / 2]), owner: None });
        }
        self.unreached.push(unreached);
    }
}

/// Returns `None` for a warning of some other file.
fn locate(fault: Diagnostic, document: &Document, contents: &Contents) -> Option<FieldFault> {
    let holds = |address: &Address| {
        let span = document.node(address).map(|node| &node.span);
        span.is_some_and(|span| {
            span.source.name == fault.span.source.name && span.range.contains(&fault.span.range.start)
        })
    };
    let thing = contents.things.iter().rfind(|thing| holds(&thing.owner));
    let named = contents.names.iter().map(|part| part.address.parent()).rfind(holds);
    let is_own = super::document::EditedFile::BOTH.iter().any(|file| holds(&file.root()));
    let subject = match (thing, contents.names.iter().find(|part| Some(part.address.parent()) == named)) {
        (Some(thing), _) => format!("{}: ", thing.label),
        (None, Some(part)) => format!("{}: ", part.name),
        _ if is_own => String::new(),
        _ if fault.is_warning => return None,
        _ => format!("This breaks {}, which uses the same field; Save a copy leaves that alone: ", fault.span),
    };
    // This help is for one who types the file.
    let help = if fault.cause == "this army has no Flags" {
        Some("place some with the Flags tool".into())
    } else {
        fault.help
    };
    let help = help.map_or(String::new(), |help| format!("; {help}"));
    Some(FieldFault {
        is_error: !fault.is_warning,
        words: format!("{subject}{}{help}", fault.cause),
        at: thing.map(|thing| thing.geometry.middle()),
        owner: thing.map(|thing| thing.owner.clone()).or(named),
    })
}
