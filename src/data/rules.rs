//! Which systems a battle uses. Each is off when absent.
//!
//! A section says when its keywords hold. What they are worth is up to the modifiers.

use serde::{Deserialize, Serialize};

use super::{Attack, Catalog, Formation, Id, Modifiers, Stance, fault::Fault, fields::Fields, item::Item, sections::*};

/// Each file in `assets/rules/` holds one. A section that is absent is off, and `()` gives its defaults.
#[derive(Debug)]
pub(crate) struct Rules {
    /// `name`, required: Shown in the briefing.
    pub name: String,
    /// `tick` = 0.05: Seconds in one step of the battle, from 0.001 to 1.
    pub tick: f64,
    /// `hit` = `Always`: Which strikes land: `Always`, `D20` or `Opposed`.
    pub hit: HitRoll,
    /// `critical` = `DoubleDice`: What a 20 does: `DoubleDice` or `DoubleTotal`.
    pub critical: Critical,
    /// `min_damage` = 0: The least that armour leaves of a strike.
    pub min_damage: f64,
    /// `defence_is_armour` = `false`: Defence is added to armour.
    pub defence_is_armour: bool,
    /// `unarmed`: An `Attack` for a Flag with no melee attack of its own.
    pub unarmed: Option<Attack>,
    /// `stance`: The id of the one for a Flag that is given none.
    pub stance: Option<Id<Stance>>,
    /// `formation`: The id of the one for a Flag that is given none.
    pub formation: Option<Id<Formation>>,
    /// `frontage`: A `Frontage`.
    pub frontage: Option<Frontage>,
    /// `initiative`: An `Initiative`.
    pub initiative: Option<Initiative>,
    /// `friendly_fire`: A `FriendlyFire`.
    pub friendly_fire: Option<FriendlyFire>,
    /// `flanking`: A `Flanking`.
    pub flanking: Option<Flanking>,
    /// `high_ground`: A `HighGround`.
    pub high_ground: Option<HighGround>,
    /// `charges`: A `Charges`.
    pub charges: Option<Charges>,
    /// `sight`: A `Sight`.
    pub sight: Option<Sight>,
    /// `cover`: A `Cover`.
    pub cover: Option<Cover>,
    /// `hiding`: A `Hiding`.
    pub hiding: Option<Hiding>,
    /// `fatigue`: A `Fatigue`.
    pub fatigue: Option<Fatigue>,
    /// `free_strikes`: A `FreeStrikes`.
    pub free_strikes: Option<FreeStrikes>,
    /// `morale`: A `Morale`.
    pub morale: Option<Morale>,
    /// `wounds`: A `Wounds`.
    pub wounds: Option<Wounds>,
    /// `regeneration`: A `Regeneration`.
    pub regeneration: Option<Regeneration>,
    /// `modifiers`: A list of `Modifier`, borne by every Flag.
    pub modifiers: Modifiers,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum HitRoll {
    #[default]
    Always,
    D20,
    Opposed,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub(crate) enum Critical {
    #[default]
    DoubleDice,
    DoubleTotal,
}

impl Rules {
    /// Those that can be switched off.
    pub const SECTIONS: [&'static str; 15] = [
        "unarmed",
        "frontage",
        "initiative",
        "friendly_fire",
        "flanking",
        "high_ground",
        "charges",
        "sight",
        "cover",
        "hiding",
        "fatigue",
        "free_strikes",
        "morale",
        "wounds",
        "regeneration",
    ];

    pub(super) fn read(fields: &Fields, catalog: &Catalog) -> Self {
        let unarmed = |fields: &Fields| {
            if let Some(range) = fields.optional("range") {
                range.report(|place| Fault::new(place, "the unarmed attack is a melee attack, so it has no `range`"));
            }
            Attack::read(fields, catalog)
        };
        Self {
            name: fields.required("name").label(),
            tick: fields.number("tick", 0.05, 0.001..=1.0),
            hit: fields.optional("hit").map(Item::choice).unwrap_or_default(),
            critical: fields.optional("critical").map(Item::choice).unwrap_or_default(),
            min_damage: fields.number("min_damage", 0.0, 0.0..=1e9),
            defence_is_armour: fields.switch("defence_is_armour"),
            unarmed: fields.part("unarmed", "Attack", unarmed),
            stance: fields.optional("stance").map(|item| item.reference(&catalog.stances)),
            formation: fields.optional("formation").map(|item| item.reference(&catalog.formations)),
            frontage: fields.part("frontage", "Frontage", Frontage::read),
            initiative: fields.part("initiative", "Initiative", Initiative::read),
            friendly_fire: fields.part("friendly_fire", "FriendlyFire", FriendlyFire::read),
            flanking: fields.part("flanking", "Flanking", Flanking::read),
            high_ground: fields.part("high_ground", "HighGround", HighGround::read),
            charges: fields.part("charges", "Charges", Charges::read),
            sight: fields.part("sight", "Sight", Sight::read),
            cover: fields.part("cover", "Cover", Cover::read),
            hiding: fields.part("hiding", "Hiding", Hiding::read),
            fatigue: fields.part("fatigue", "Fatigue", Fatigue::read),
            free_strikes: fields.part("free_strikes", "FreeStrikes", FreeStrikes::read),
            morale: fields.part("morale", "Morale", Morale::read),
            wounds: fields.part("wounds", "Wounds", Wounds::read),
            regeneration: fields.part("regeneration", "Regeneration", Regeneration::read),
            modifiers: Modifiers::read(fields),
        }
    }
}
