//! One way of dealing damage.

use super::{
    Catalog, DamageType, Dice, Id, Keyword, Missile, Status, fault::Fault, fields::Fields, item::FARTHEST,
    modifier::Condition,
};

#[derive(Debug, Default)]
pub(crate) struct Attack {
    pub name: String,
    /// Of one soldier.
    pub damage: Dice,
    pub cooldown: f64,
    /// Absent for a melee attack.
    pub range: Option<f64>,
    pub min_range: f32,
    /// The radius in which it strikes every Flag.
    pub area: Option<f32>,
    pub spares_friends: bool,
    /// An ability's area passes over those who do not meet this.
    pub only_on: Option<Condition>,
    pub on_the_move: bool,
    /// No roll is made.
    pub always_hits: bool,
    /// Its own, its damage type's, and `Melee` or `Ranged`.
    pub keywords: Vec<Keyword>,
    pub type_name: Option<String>,
    /// The damage type, unless there is none or it ignores resistance.
    pub resisted_as: Option<Keyword>,
    /// In volleys. Absent when endless.
    pub ammo: Option<u32>,
    pub missile: Option<Id<Missile>>,
    /// Given to a Flag that it hits, with this chance.
    pub status: Option<(Id<Status>, f64)>,
}

impl Attack {
    pub fn is_melee(&self) -> bool {
        self.range.is_none()
    }

    pub(super) fn read(fields: &Fields, catalog: &Catalog) -> Self {
        let name = fields.required("name").label();
        let damage = Dice::read(fields.required("damage"));
        let cooldown = fields.required("cooldown").number(0.001..=1e6);
        let range = fields.optional("range").map(|item| item.number(0.1..=FARTHEST));
        let chance = fields.share("status_chance", 1.0);
        let mut attack = Self {
            name,
            damage,
            cooldown,
            range,
            min_range: fields.metres("min_range", 0.0),
            area: fields.optional("area").map(|item| item.real(0.1..=1000.0)),
            spares_friends: fields.switch("spares_friends"),
            on_the_move: fields.switch("on_the_move"),
            always_hits: fields.switch("always_hits"),
            ammo: fields.optional("ammo").map(|item| item.whole(0..=1_000_000)),
            missile: fields.optional("missile").and_then(|item| item.find(&catalog.missiles)),
            status: fields.optional("status").map(|item| (item.reference(&catalog.statuses), chance)),
            ..Self::of_type(fields, catalog)
        };
        attack.keywords.push(if range.is_some() { Keyword::RANGED } else { Keyword::MELEE });
        for field in ["missile", "min_range"].into_iter().filter_map(|name| fields.optional(name)) {
            if range.is_none() {
                field.report(|place| Fault::new(place, format!("an attack with a `{}` needs a `range`", field.name)));
            } else if field.name == "min_range" && range <= Some(attack.min_range.into()) {
                field.reject("less than `range`");
            }
        }
        attack
    }

    /// With only the `keywords` and `damage_type` of an attack, an ability or a status.
    pub(super) fn of_type(fields: &Fields, catalog: &Catalog) -> Self {
        let mut keywords = fields.list("keywords", |item| item.keyword());
        let label = fields.optional("damage_type").map(|item| item.label());
        // A type with no file is only a keyword.
        let known: Option<&DamageType> =
            label.as_ref().and_then(|label| catalog.damage_types.sound(catalog.damage_types.find(label).ok()?));
        let keyword = label.as_deref().map(Keyword::new);
        keywords.extend(keyword.iter().chain(known.iter().flat_map(|known| &known.keywords)));
        let resisted_as = keyword.filter(|_| !known.is_some_and(|known| known.ignores_resistance));
        Self { keywords, type_name: known.map(|known| known.name.clone()).or(label), resisted_as, ..Self::default() }
    }
}
