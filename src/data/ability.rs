//! Something a Flag can do besides its attacks: a spell, a war cry, an aura.

use serde::Deserialize;

use super::{
    Attack, Catalog, Dice, Id, Keyword, MAX_SOLDIERS_IN_FLAG, Party, Status, Unit, fault::Fault, fields::Fields,
    item::Item, modifier::Condition,
};

#[derive(Debug)]
pub(crate) struct Ability {
    pub name: String,
    pub description: String,
    pub target: Aim,
    /// What its target must be.
    only_on: Option<Condition>,
    pub range: f32,
    /// The radius round its target in which it acts on others too.
    pub area: Option<f32>,
    pub casting_time: f64,
    pub cooldown: f64,
    pub cost: f64,
    pub resource: Keyword,
    pub resource_name: String,
    /// It acts on everyone in range after each cooldown, with no order and no casting.
    pub aura: bool,
    /// A Flag with no orders casts it by itself.
    pub automatic: bool,
    pub harm: Option<Attack>,
    /// For each living caster, as is `raise`.
    pub heal: f64,
    pub raise: f64,
    pub status: Option<Id<Status>>,
    /// It ends the statuses with these keywords.
    pub cures: Vec<Keyword>,
    pub summon: Option<Summon>,
    pub colour: [u8; 3],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub(crate) enum Aim {
    #[default]
    Enemy,
    /// The caster is its own friend.
    Friend,
    Caster,
}

#[derive(Debug)]
pub(crate) struct Summon {
    pub unit: Id<Unit>,
    /// Absent for the unit's own number.
    pub soldiers: Option<u32>,
    pub lasts: Option<f64>,
    /// How many one caster can have at a time.
    pub most: u32,
}

impl Ability {
    pub fn suits(&self, target: &dyn Party) -> bool {
        self.only_on.as_ref().is_none_or(|condition| condition.is_met_by(target))
    }

    pub(super) fn read(fields: &Fields, catalog: &Catalog) -> Self {
        let name = fields.required("name").label();
        let resource_name = fields.optional("resource").map_or("Mana".into(), Item::label);
        let summon = |fields: &Fields| Summon {
            unit: fields.required("unit").reference(&catalog.units),
            soldiers: fields.optional("soldiers").map(|item| item.whole(1..=MAX_SOLDIERS_IN_FLAG)),
            lasts: fields.optional("lasts").map(Item::seconds),
            most: fields.optional("most").map_or(1, |item| item.whole(1..=100)),
        };
        let mut ability = Self {
            target: fields.required("target").choice(),
            cooldown: fields.required("cooldown").number(0.001..=1e6),
            description: fields.description(),
            only_on: fields.optional("only_on").map(Condition::read),
            range: fields.metres("range", 1.0),
            area: fields.optional("area").map(|item| item.real(0.1..=1000.0)),
            casting_time: fields.seconds("casting_time", 0.0),
            cost: fields.number("cost", 0.0, 0.0..=1e9),
            resource: Keyword::new(&resource_name),
            resource_name,
            aura: fields.switch("aura"),
            automatic: fields.switch("automatic"),
            harm: None,
            heal: fields.number("heal", 0.0, 0.0..=1e9),
            raise: fields.number("raise", 0.0, 0.0..=10_000.0),
            status: fields.optional("status").map(|item| item.reference(&catalog.statuses)),
            cures: fields.list("cures", Item::keyword),
            summon: fields.part("summon", "Summon", summon),
            colour: fields.optional("colour").map_or([0xff, 0xe9, 0xa8], Item::colour),
            name,
        };
        ability.harm = ability.read_harm(fields, catalog);
        let effects = ["damage", "heal", "raise", "status", "cures", "summon"];
        if effects.iter().all(|name| fields.optional(name).is_none()) && fields.is_understood() {
            let help = format!("give it one or more of `{}`", effects.join("`, `"));
            fields.whole().report(|place| Fault::new(place, "this ability does nothing").help(help));
        }
        ability
    }

    fn read_harm(&self, fields: &Fields, catalog: &Catalog) -> Option<Attack> {
        let mut attack = Attack {
            name: self.name.clone(),
            range: Some(self.range.into()),
            area: self.area.filter(|_| !self.aura),
            spares_friends: fields.switch("spares_friends"),
            only_on: self.only_on.clone(),
            always_hits: true,
            missile: fields.optional("missile").and_then(|item| item.find(&catalog.missiles)),
            status: self.status.map(|status| (status, 1.0)),
            ..Attack::of_type(fields, catalog)
        };
        attack.keywords.extend([Keyword::RANGED, Keyword::new("Ability")]);
        let damage = fields.optional("damage").map(Dice::read);
        if let (None, Some(missile)) = (damage, fields.optional("missile")) {
            missile.report(|place| Fault::new(place, "an ability with a `missile` needs `damage`"));
        }
        Some(Attack { damage: damage?, ..attack })
    }
}
