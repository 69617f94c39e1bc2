//! Which systems a battle uses, the settings of each, and the keywords that each sets.
//!
//! A section says when its keywords hold. What they are worth is up to the modifiers.

mod rolls;
mod state_tag;

use bevy::reflect::{Reflect, Typed};
use serde::{Deserialize, Serialize};

use crate::{
    defs::{Asks, Attack, Formation, Keyword, Modifiers, Namespace, Stance, checks},
    files::{
        FieldSpec, Form, Id, METRES, OPTIONAL, SECONDS, SHARE, StructName, WrittenAs, by_default, finish, measured,
        metres, seconds,
    },
};
pub(crate) use rolls::{Critical, HitRoll};
pub(crate) use state_tag::TagSet;
use state_tag::state_tags;

/// Each file in `assets/rules/` holds one. A section that is absent is off, and `()` gives its defaults.
#[derive(Reflect, Debug, Serialize, Deserialize)]
#[reflect(@finish(checks::rules))]
pub(crate) struct Rules {
    /// Shown in the briefing.
    pub name: String,
    /// One step of the battle.
    #[reflect(@by_default(0.05), @seconds(0.001..=1.0))]
    pub tick: f64,
    /// Which strikes land.
    #[reflect(@by_default(HitRoll::Always))]
    pub hit: HitRoll,
    /// What a 20 does.
    #[reflect(@by_default(Critical::DoubleDice))]
    pub critical: Critical,
    /// The least that armour leaves of a strike.
    #[reflect(@by_default(0), @0.0..=1e9)]
    pub min_damage: f64,
    /// Defence is added to armour.
    pub defence_is_armour: bool,
    /// For a Flag with no melee attack of its own.
    pub unarmed: Option<Attack>,
    /// For a Flag that is given none.
    pub stance: Option<Id<Stance>>,
    /// For a Flag that is given none.
    pub formation: Option<Id<Formation>>,
    /// Only the front fights.
    pub frontage: Option<Frontage>,
    /// Friends keep out of each other's way.
    pub lines: Option<Lines>,
    /// Who strikes first.
    pub initiative: Option<Initiative>,
    /// Shots that strike friends.
    pub friendly_fire: Option<FriendlyFire>,
    /// Flanks and rears.
    pub flanking: Option<Flanking>,
    /// Fighting on a slope.
    pub high_ground: Option<HighGround>,
    /// Charging and bracing.
    pub charges: Option<Charges>,
    /// The fog of war.
    pub sight: Option<Sight>,
    /// What stops shots.
    pub cover: Option<Cover>,
    /// Hiding and ambushes.
    pub hiding: Option<Hiding>,
    /// Stamina.
    pub fatigue: Option<Fatigue>,
    /// Blows at those who leave a melee.
    pub free_strikes: Option<FreeStrikes>,
    /// Routing and rallying.
    pub morale: Option<MoraleRules>,
    /// The wounded.
    pub wounds: Option<Wounds>,
    /// Mending and rest.
    pub regeneration: Option<Regeneration>,
    /// Borne by every Flag.
    pub modifiers: Modifiers,
}

impl Rules {
    /// The names of the fields that can be switched off.
    pub fn sections() -> impl Iterator<Item = &'static str> {
        let is_section = |field: &FieldSpec| matches!(Form::of(field.info()), Form::Optional(inner) if matches!(Form::of(inner), Form::Struct));
        FieldSpec::all_of(Self::type_info()).filter(is_section).map(FieldSpec::name)
    }

    /// Whether `()` will do for this section.
    pub fn has_defaults_for(section: &str) -> bool {
        let fields = FieldSpec::all_of(Self::type_info()).filter(|field| field.name() == section);
        fields
            .map(|field| Form::of(field.info()))
            .any(|form| matches!(form, Form::Optional(inner) if !FieldSpec::all_of(inner).any(FieldSpec::is_required)))
    }
}

state_tags! {
    of_a_flag {
        /// It is moving.
        Moving,
        /// An enemy is within 1 m.
        Engaged,
        /// It flies, and has not come down.
Airborne,
/// It is hurrying, even while it is held up. See `Moving`.
        Running,
        /// Its stamina is low.
        Tired needs fatigue is partial,
        /// It is backing away in good order.
        Withdrawing,
        /// It is filing through a friend.
        Disordered needs lines,
        /// It has run in on an enemy.
        Charging needs charges is partial,
        /// It stands ready for a charge.
        Braced needs charges,
        /// It lies unseen.
        Hidden needs hiding,
        /// It has just struck from hiding.
        Ambushing needs hiding,
        /// It has just been struck from hiding.
        Surprised needs hiding,
        /// It is using an ability.
        Casting,
        /// It is in the lightest rest.
        Sitting needs regeneration,
        /// It is in the next.
        Resting needs regeneration,
        /// It is in the deepest.
        Sleeping needs regeneration,
        /// It is getting up.
        Rousing needs regeneration,
        /// Its morale is low.
        Wavering needs morale,
        /// Its morale has broken.
        Routing needs morale,
        /// It has routed and come back.
        Rallied needs morale,
        /// It has lost some of its health.
        Bloodied needs morale is partial,
        /// It has lost much at once.
        Shaken needs morale is partial,
        /// It has lately been struck in the flank or rear.
        Flanked needs morale is partial,
        /// Friends nearby are fleeing.
        Deserted needs morale is partial,
        /// A general of its side is near.
        Led needs morale,
        /// It has lost its generals.
        Leaderless needs morale,
        /// Most of its side has broken, and more of it than of some enemy.
        Beaten needs morale is partial,
    }
    of_an_attack {
        /// It strikes its target's front. Without `flanking`, it always does.
        Front,
        /// It strikes its target's side.
        Flank needs flanking,
        /// It strikes its target's back.
        Rear needs flanking,
        /// Its target is to its own front. Without `flanking`, that is always so.
        Ahead,
        /// It strikes down a slope.
        Downhill needs high_ground is partial,
        /// It strikes up a slope.
        Uphill needs high_ground is partial,
        /// Part of its target is behind something.
        Obstructed needs cover is partial,
        /// It strikes a Flag that leaves or passes.
        FreeStrike needs free_strikes,
    }
}

/// Melee damage follows how much of a Flag's front is in contact.
#[derive(Reflect, Debug, Serialize, Deserialize)]
pub(crate) struct Frontage {
    /// How far past each end of an enemy still counts as contact.
    #[reflect(@by_default(0), @METRES)]
    pub overlap: f32,
    /// The least share of its damage that a Flag in contact deals.
    #[reflect(@by_default(0.1), @SHARE)]
    pub least: f64,
    /// The greatest.
    #[reflect(@by_default(1), @1..=100)]
    pub most: f64,
}

/// Friends who stand or fight do not overlap. A Flag whose way to the enemy is barred by one goes round, or waits behind.
#[derive(Reflect, Debug, Serialize, Deserialize)]
pub(crate) struct Lines {
    /// A Flag on the march is `Disordered` while it overlaps a friend by this much.
    #[reflect(@by_default(2), @METRES)]
    pub disorder: f32,
}

/// When two Flags meet, the slower waits before its first blow.
#[derive(Reflect, Debug, Serialize, Deserialize)]
pub(crate) struct Initiative {
    /// For each point by which it is the slower.
    #[reflect(@by_default(0.25), @SECONDS)]
    pub delay: f64,
    /// The longest wait.
    #[reflect(@by_default(2), @SECONDS)]
    pub longest: f64,
    /// The sides of a die that each adds.
    #[reflect(@1..=1000)]
    pub die: Option<u32>,
}

/// Shots into a melee can strike friends.
#[derive(Reflect, Debug, Serialize, Deserialize)]
pub(crate) struct FriendlyFire {
    /// For each shot.
    #[reflect(@by_default(0.2), @SHARE)]
    pub chance: f64,
}

/// An attack is `Front`, `Flank` or `Rear`.
#[derive(Reflect, Debug, Serialize, Deserialize)]
#[reflect(@finish(checks::flanking))]
pub(crate) struct Flanking {
    /// The front arc.
    #[reflect(@WrittenAs("front"), @by_default(120), @measured(0.0..=360.0, "°"))]
    pub front_arc: f64,
    /// The rear arc.
    #[reflect(@WrittenAs("rear"), @by_default(90), @measured(0.0..=360.0, "°"))]
    pub rear_arc: f64,
    /// The time in melee before a Flag turns to a foe who is not ahead of it.
    #[reflect(@by_default(5), @SECONDS)]
    pub turns_after: f64,
    /// The cosine of half of `front_arc`.
    #[reflect(ignore)]
    pub front: f32,
    /// The cosine of half of `rear_arc`.
    #[reflect(ignore)]
    pub rear: f32,
}

/// An attack is `Downhill` or `Uphill`.
#[derive(Reflect, Debug, Serialize, Deserialize)]
pub(crate) struct HighGround {
    /// The rise for each metre between two Flags at which it counts in full.
    #[reflect(@by_default(0.15), @0.001..=10.0)]
    pub slope: f32,
}

/// A Flag is `Charging` or `Braced`.
#[derive(Reflect, Debug, Serialize, Deserialize)]
pub(crate) struct Charges {
    /// An attacker breaks into a run this far from its enemy.
    #[reflect(@by_default(30), @METRES)]
    pub within: f32,
    /// The length of that run that makes it a charge.
    #[reflect(@by_default(8), @METRES)]
    pub run_up: f32,
    /// From the first blow until nothing is left of it.
    #[reflect(@by_default(8), @SECONDS)]
    pub fades: f64,
    /// What it takes to brace.
    #[reflect(@by_default(1.5), @SECONDS)]
    pub bracing_time: f64,
}

/// A side knows only of the enemies that it sees.
#[derive(Reflect, Debug, Serialize, Deserialize)]
pub(crate) struct Sight {
    /// How far a Flag sees.
    #[reflect(@by_default(600), @METRES)]
    pub range: f32,
    /// Of the line from one banner to another.
    #[reflect(@by_default(4), @metres(0.1..=1000.0))]
    pub height: f32,
}

/// Hills, rocks and walls stop shots.
#[derive(Reflect, Debug, Serialize, Deserialize)]
pub(crate) struct Cover {
    /// Of a soldier's head, from which he shoots and at which he is shot.
    #[reflect(@by_default(1.7), @metres(0.1..=1000.0))]
    pub height: f32,
}

/// A Flag can hide on ground that conceals.
#[derive(Reflect, Debug, Serialize, Deserialize)]
pub(crate) struct Hiding {
    /// What it takes to hide.
    #[reflect(@by_default(3), @SECONDS)]
    pub hiding_time: f64,
    /// An enemy this near finds it.
    #[reflect(@by_default(10), @METRES)]
    pub found_within: f32,
    /// For so long after it shows itself, its attack is still an ambush.
    #[reflect(@by_default(8), @SECONDS)]
    pub window: f64,
    /// For so long, its victim can do nothing.
    #[reflect(@by_default(3), @SECONDS)]
    pub surprise: f64,
    /// For so long after that, the victim cannot be surprised again.
    #[reflect(@by_default(30), @SECONDS)]
    pub wary: f64,
}

/// Running and fighting spend stamina.
#[derive(Reflect, Debug, Serialize, Deserialize)]
pub(crate) struct Fatigue {
    /// Spent in a second.
    #[reflect(@by_default(1), @0.0..=1e6)]
    pub running: f64,
    /// Spent in a second.
    #[reflect(@by_default(0.3), @0.0..=1e6)]
    pub fighting: f64,
    /// Regained in a second.
    #[reflect(@by_default(0.5), @0.0..=1e6)]
    pub regain: f64,
    /// The share of its stamina below which it begins to be `Tired`.
    #[reflect(@by_default(0.6), @0.001..=1.0)]
    pub tired_below: f64,
}

/// A Flag that leaves a melee, or brushes past an enemy, is struck.
#[derive(Reflect, Debug, Serialize, Deserialize)]
pub(crate) struct FreeStrikes {
    /// Before the same enemy gets another.
    #[reflect(@by_default(6), @SECONDS)]
    pub cooldown: f64,
}

/// A Flag wavers, routs and rallies.
#[derive(Reflect, Debug, Serialize, Deserialize)]
#[reflect(@StructName("Morale"))]
pub(crate) struct MoraleRules {
    /// The morale below which it is `Wavering`.
    #[reflect(@by_default(20), @0.0..=1e6)]
    pub wavers_below: f64,
    /// The morale that a routing Flag needs to rally.
    #[reflect(@by_default(12), @0.001..=1e6)]
    pub rallies_at: f64,
    /// Points in a second by which morale follows its causes down.
    #[reflect(@by_default(10), @0.0..=1e6)]
    pub falls: f64,
    /// The same, upward.
    #[reflect(@by_default(3), @0.0..=1e6)]
    pub rises: f64,
    /// How many times one Flag can rally.
    #[reflect(@by_default(2), @0..=1_000_000)]
    pub rallies: u32,
    /// A side begins to be `Beaten` once this share of its Flags has broken.
    #[reflect(@by_default(0.7), @SHARE)]
    pub beaten_from: f32,
    /// It cannot rally with an enemy this near.
    #[reflect(@by_default(20), @METRES)]
    pub safe_distance: f32,
    /// After so long, a routing Flag is gone for good.
    #[reflect(@by_default(45), @SECONDS)]
    pub flees_for: f64,
    /// The same, once its whole side is routing.
    #[reflect(@by_default(5), @SECONDS)]
    pub collapse: f64,
    /// The share of its health that, lost at once, shakes a Flag fully.
    #[reflect(@by_default(0.25), @0.001..=1.0)]
    pub shock: f64,
    /// The time in which that, or being flanked, wears off.
    #[reflect(@by_default(8), @seconds(0.001..=1e6))]
    pub memory: f64,
    /// How near a fleeing friend or a general must be to count.
    #[reflect(@by_default(35), @METRES)]
    pub nearby: f32,
    /// The keyword that makes a unit one.
    #[reflect(@by_default("General"), @Asks(Namespace::Flags))]
    pub general: Keyword,
}

/// Some of the fallen can be healed.
#[derive(Reflect, Debug, Serialize, Deserialize)]
pub(crate) struct Wounds {
    /// That a fallen soldier is only wounded.
    #[reflect(@by_default(0.4), @SHARE)]
    pub chance: f64,
    /// A strike of this many times a soldier's health kills outright.
    #[reflect(@by_default(2), @0.0..=1e9)]
    pub mortal: f64,
    /// Until a wounded soldier dies.
    #[reflect(@by_default(60), @SECONDS)]
    pub bleeds_out: f64,
}

/// A Flag mends out of combat, and faster at rest.
#[derive(Reflect, Debug, Serialize, Deserialize)]
#[reflect(@finish(checks::regeneration))]
pub(crate) struct Regeneration {
    /// After the last blow, given or taken, before it is out of combat.
    #[reflect(@by_default(5), @SECONDS)]
    pub delay: f64,
    /// The share of one soldier's health that comes back in a second.
    #[reflect(@by_default(0.01), @0..=1000)]
    pub health: f64,
    /// An enemy this near ends a rest.
    #[reflect(@by_default(8), @METRES)]
    pub alarm: f32,
    /// The lightest rest.
    #[reflect(@by_default(Depth { after: 0.0, rate: 1.5, stand_to: 1.0 }))]
    pub sitting: Depth,
    /// The next.
    #[reflect(@by_default(Depth { after: 10.0, rate: 2.0, stand_to: 3.0 }))]
    pub resting: Depth,
    /// The deepest.
    #[reflect(@by_default(Depth { after: 30.0, rate: 3.0, stand_to: 7.0 }))]
    pub sleeping: Depth,
    /// Those three.
    #[reflect(ignore)]
    pub depths: [Depth; 3],
}

/// A stage of rest. A field that is left out has the default of that stage in `Regeneration`.
#[derive(Reflect, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Depth {
    /// The time into the rest at which it begins.
    #[reflect(@OPTIONAL, @SECONDS)]
    pub after: f64,
    /// The base of `Recovery` in it.
    #[reflect(@OPTIONAL, @0.0..=1e6)]
    pub rate: f64,
    /// What it takes to get up.
    #[reflect(@OPTIONAL, @SECONDS)]
    pub stand_to: f64,
}
