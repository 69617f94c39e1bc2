//! A kind of soldier, and its attacks.

use super::{
    Dice, Id, Keyword, Missile, Model, Modifier, fault::Fault, fields::Fields, item::Item, model::Shelf, table::Table,
};

pub(crate) const MAX_SOLDIERS_IN_FLAG: u32 = 10_000;

#[derive(Debug)]
pub(crate) struct Unit {
    pub name: String,
    pub description: String,
    pub cost: u32,
    pub keywords: Vec<Keyword>,
    pub soldiers: u32,
    /// Of one soldier.
    pub health: f64,
    pub speed: f64,
    pub spacing: f32,
    /// Soldiers in the front rank.
    pub width: u32,
    pub accuracy: f64,
    pub defence: f64,
    pub armour: f64,
    resistances: Vec<(Keyword, f64)>,
    pub attacks: Vec<Attack>,
    pub modifiers: Vec<Modifier>,
    pub model: Model,
    pub banner: Model,
}

impl Unit {
    pub fn resistance(&self, damage_type: Option<Keyword>) -> f64 {
        let found = self.resistances.iter().find(|(key, _)| Some(*key) == damage_type);
        found.map_or(1.0, |(_, multiplier)| *multiplier)
    }

    pub(super) fn read(fields: &Fields, shelf: Shelf, missiles: &Table<Missile>) -> Self {
        let rating = |name, default| fields.optional(name).map_or(default, |item| item.number(-1e6..=1e6));
        let name = fields.required("name").label();
        let soldiers = fields.required("soldiers").whole(1..=MAX_SOLDIERS_IN_FLAG);
        let natural_width = f64::from(2 * soldiers).sqrt().ceil() as u32;
        let resistances = |item: Item| item.keyword_map(|value| value.number(-1000.0..=1000.0));
        Self {
            name,
            soldiers,
            health: fields.required("health").number(0.001..=1e9),
            speed: fields.required("speed").number(0.0..=1000.0),
            description: fields.optional("description").map(Item::text).unwrap_or_default(),
            cost: fields.optional("cost").map_or(0, |item| item.whole(0..=1_000_000_000)),
            keywords: fields.list("keywords", Item::keyword),
            spacing: fields.optional("spacing").map_or(1.2, |item| item.real(0.1..=100.0)),
            width: fields.optional("width").map_or(natural_width, |item| item.whole(1..=MAX_SOLDIERS_IN_FLAG)),
            accuracy: rating("accuracy", 0.0),
            defence: rating("defence", 10.0),
            armour: rating("armour", 0.0),
            resistances: fields.optional("resistances").map(resistances).unwrap_or_default(),
            attacks: fields.list("attacks", |item| item.record("Attack", |fields| Attack::read(fields, missiles))),
            modifiers: Modifier::read_list(fields),
            model: shelf.pick_or(fields.optional("model"), "swordsman"),
            banner: shelf.pick_or(fields.optional("banner"), "banner"),
        }
    }
}

#[derive(Debug)]
pub(crate) struct Attack {
    pub name: String,
    /// Of one soldier.
    pub damage: Dice,
    pub cooldown: f64,
    /// Absent for a melee attack.
    pub range: Option<f64>,
    /// Its own, its damage type, and `Melee` or `Ranged`.
    pub keywords: Vec<Keyword>,
    pub damage_type: Option<Keyword>,
    /// In volleys. Absent when endless.
    pub ammo: Option<u32>,
    pub missile: Option<Id<Missile>>,
}

impl Attack {
    fn read(fields: &Fields, missiles: &Table<Missile>) -> Self {
        let mut attack = Self {
            name: fields.required("name").label(),
            damage: Dice::read(fields.required("damage")),
            cooldown: fields.required("cooldown").number(0.001..=1e6),
            range: fields.optional("range").map(|item| item.number(0.1..=100_000.0)),
            keywords: fields.list("keywords", Item::keyword),
            damage_type: fields.optional("damage_type").map(Item::keyword),
            ammo: fields.optional("ammo").map(|item| item.whole(0..=1_000_000)),
            missile: None,
        };
        if let Some(missile) = fields.optional("missile") {
            attack.missile = missile.find(missiles);
            if attack.range.is_none() {
                missile.report(|place| Fault::new(place, "an attack with a `missile` needs a `range`"));
            }
        }
        attack.keywords.extend(attack.damage_type);
        attack.keywords.push(if attack.range.is_some() { Keyword::RANGED } else { Keyword::MELEE });
        attack
    }
}
