//! Something that lasts on a Flag for a while, such as poison.

use serde::Deserialize;

use super::{Attack, Catalog, Dice, Keyword, Modifiers, fault::Fault, fields::Fields, item::Item};

/// Something that lasts on a Flag for a while. Each file in `assets/statuses/` holds one.
#[derive(Debug)]
pub(crate) struct Status {
    /// `name`, required: Shown over its bearer.
    pub name: String,
    /// `description`: Shown when a player points at its bearer.
    pub description: String,
    /// `keywords`: Its bearer has these, and its id.
    pub keywords: Vec<Keyword>,
    /// `duration`, required: In seconds.
    pub duration: f64,
    /// `stacking` = `Refresh`: What giving it again does: `Refresh`, `Extend`, `Intensify` or `Ignore`.
    pub stacking: Stacking,
    /// `most_stacks` = 5: How far it can intensify.
    pub most_stacks: u32,
    /// `fades` = `false`: Its modifiers weaken as it runs out.
    pub fades: bool,
    /// `stuns` = `false`: Its bearer can do nothing.
    pub stuns: bool,
    /// `every` = 1: Seconds between its pulses of harm and healing.
    pub every: f64,
    /// `damage` = 0: What a pulse does to each living soldier. It ignores armour.
    /// `damage_type`: Of that damage.
    pub harm: Attack,
    /// `heal` = 0: What a pulse gives to each living soldier.
    pub heal: f64,
    /// `modifiers`: A list of `Modifier`.
    pub modifiers: Modifiers,
    /// `colour` = white: Of its sparks.
    pub colour: [u8; 3],
}

/// What giving a status does to a Flag that has it already.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub(crate) enum Stacking {
    /// Its time starts again.
    #[default]
    Refresh,
    /// The time is added to what is left.
    Extend,
    /// It grows stronger, and its time starts again.
    Intensify,
    Ignore,
}

impl Status {
    pub(super) fn read(id: &str, fields: &Fields, catalog: &Catalog) -> Self {
        let name = fields.required("name").label();
        let damage = Dice { flat: fields.number("damage", 0.0, 0.0..=1e9), ..Dice::default() };
        let status = Self {
            duration: fields.required("duration").number(0.001..=1e6),
            description: fields.description(),
            keywords: fields.keywords_and(id),
            stacking: fields.optional("stacking").map(Item::choice).unwrap_or_default(),
            most_stacks: fields.optional("most_stacks").map_or(5, |item| item.whole(1..=1000)),
            fades: fields.switch("fades"),
            stuns: fields.switch("stuns"),
            every: fields.number("every", 1.0, 0.001..=1e6),
            harm: Attack { name: name.clone(), damage, ..Attack::of_type(fields, catalog) },
            heal: fields.number("heal", 0.0, 0.0..=1e9),
            modifiers: Modifiers::read(fields),
            colour: fields.optional("colour").map_or([0xf0, 0xf0, 0xe8], Item::colour),
            name,
        };
        let pulses = status.harm.damage.flat > 0.0 || status.heal > 0.0;
        if pulses && status.every > status.duration && fields.optional("duration").is_some() && fields.is_understood() {
            let help = "make `every` no longer than `duration`";
            fields
                .whole()
                .report(|place| Fault::new(place, "this status ends before it first harms or heals").help(help));
        }
        status
    }
}
