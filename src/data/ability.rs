//! Something a Flag can do besides its attacks: a spell, a war cry, an aura.

use serde::Deserialize;

use super::{
    Attack, Catalog, Dice, Id, Keyword, MAX_SOLDIERS_IN_FLAG, Missile, Party, Status, Unit, fault::Fault,
    fields::Fields, item::Item, lexicon::Realm, modifier::Condition,
};

/// A spell, a war cry or an aura. Each file in `assets/abilities/` holds one.
#[derive(Debug)]
pub(crate) struct Ability {
    /// `name`, required: Shown on its button.
    pub name: String,
    /// `description`: Shown when a player points at that.
    pub description: String,
    /// `target`, required: `Enemy`, `Friend` (which includes the caster) or `Caster`.
    pub target: Aim,
    /// `only_on`: A `Condition` that each Flag must meet to be acted on.
    only_on: Option<Condition>,
    /// `range` = 1: Metres between the two footprints.
    pub range: f32,
    /// `area`: The radius round its target in which it acts on others too.
    pub area: Option<f32>,
    /// `casting_time` = 0: Seconds in which the caster does nothing else.
    pub casting_time: f64,
    /// `cooldown`, required: Seconds from the end of one casting to the next.
    pub cooldown: f64,
    /// `cost` = 0: Paid when the casting ends.
    pub cost: f64,
    /// `resource` = `"Mana"`: What it is paid with.
    pub resource: Keyword,
    pub resource_name: String,
    /// `aura` = `false`: It acts on every target in range after each cooldown, with no order and no casting.
    pub aura: bool,
    /// `automatic` = `false`: A Flag with no orders casts it by itself.
    pub automatic: bool,
    /// `damage`: For each caster. It never misses.
    /// `damage_type, keywords, missile, spares_friends`: As in `Attack`.
    pub harm: Option<Attack>,
    /// `heal` = 0: Health for each caster. It brings back the wounded.
    pub heal: f64,
    /// `raise` = 0: Dead soldiers brought back, for each caster.
    pub raise: f64,
    /// `status`: The id of one that it gives.
    pub status: Option<Id<Status>>,
    /// `cures`: It ends the statuses that have any of these ids or keywords.
    pub cures: Vec<Keyword>,
    /// `summon`: A `Summon`.
    pub summon: Option<Summon>,
    /// `colour` = pale gold: Of its sparks.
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

/// A new Flag, put beside an ability's target.
#[derive(Debug)]
pub(crate) struct Summon {
    /// `unit`, required: A unit's id.
    pub unit: Id<Unit>,
    /// `soldiers` = the unit's: How many come.
    pub soldiers: Option<u32>,
    /// `lasts` = for ever: Seconds until it crumbles.
    pub lasts: Option<f64>,
    /// `most` = 1: How many one caster can have at a time.
    pub most: u32,
}

impl Ability {
    pub fn suits(&self, target: &dyn Party) -> bool {
        self.only_on.as_ref().is_none_or(|condition| condition.is_met_by(target))
    }

    pub fn missile(&self) -> Option<Id<Missile>> {
        self.harm.as_ref()?.missile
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
            cures: fields.distinct("cures", |item| item.asked(Realm::Flags)),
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
            area: self.area,
            spares_friends: fields.switch("spares_friends"),

            always_hits: true,
            missile: fields.optional("missile").and_then(|item| item.find(&catalog.missiles)),
            status: self.status.map(|status| (status, 1.0)),
            ..Attack::of_type(fields, catalog)
        };
        attack.keywords.extend([Keyword::RANGED, Keyword::new("Ability")]);
        let damage = fields.optional("damage").map(Dice::read);
        if let (None, Some(missile)) =
            (damage, fields.optional("missile").filter(|_| !fields.whole().faults.is_orphan.get()))
        {
            missile.report(|place| Fault::new(place, "an ability with a `missile` needs `damage`"));
        }
        Some(Attack { damage: damage?, ..attack })
    }
}
