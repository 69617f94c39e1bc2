//! Something that lasts on a Flag for a while, such as poison.

use serde::Deserialize;

use super::{Attack, Catalog, Dice, Keyword, Modifiers, fault::Fault, fields::Fields, item::Item};

#[derive(Debug)]
pub(crate) struct Status {
    pub name: String,
    pub description: String,
    /// Its own, and its id. Its bearer has them.
    pub keywords: Vec<Keyword>,
    pub duration: f64,
    pub stacking: Stacking,
    pub most_stacks: u32,
    /// Its modifiers weaken as it runs out.
    pub fades: bool,
    /// Its bearer can do nothing.
    pub stuns: bool,
    /// Seconds between its pulses of harm and healing.
    pub every: f64,
    /// What a pulse does to each of the bearer's living soldiers.
    pub harm: Attack,
    pub heal: f64,
    pub modifiers: Modifiers,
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
        if pulses && status.every > status.duration && fields.optional("duration").is_some() {
            let help = "make `every` no longer than `duration`";
            fields
                .whole()
                .report(|place| Fault::new(place, "this status ends before it first harms or heals").help(help));
        }
        status
    }
}
