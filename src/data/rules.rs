//! Which systems a battle uses. Each is off when absent.
//!
//! A section says when its keywords hold. What they are worth is up to the modifiers.

use serde::Deserialize;

use super::{Attack, Catalog, Formation, Id, Modifiers, Stance, fault::Fault, fields::Fields, item::Item, sections::*};

#[derive(Debug)]
pub(crate) struct Rules {
    pub name: String,
    /// Seconds in one step of the battle.
    pub tick: f64,
    pub hit: HitRoll,
    pub critical: Critical,
    pub min_damage: f64,
    pub defence_is_armour: bool,
    /// For a Flag with no melee attack of its own.
    pub unarmed: Option<Attack>,
    /// Of a Flag that is given none, as is `formation`.
    pub stance: Option<Id<Stance>>,
    pub formation: Option<Id<Formation>>,
    pub frontage: Option<Frontage>,
    pub initiative: Option<Initiative>,
    pub friendly_fire: Option<FriendlyFire>,
    pub flanking: Option<Flanking>,
    pub high_ground: Option<HighGround>,
    pub charges: Option<Charges>,
    pub sight: Option<Sight>,
    pub cover: Option<Cover>,
    pub hiding: Option<Hiding>,
    pub fatigue: Option<Fatigue>,
    pub free_strikes: Option<FreeStrikes>,
    pub morale: Option<Morale>,
    pub wounds: Option<Wounds>,
    pub regeneration: Option<Regeneration>,
    /// Borne by every Flag.
    pub modifiers: Modifiers,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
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
