//! One way of dealing damage.

use super::{
    Catalog, DamageType, Dice, Id, Keyword, Missile, Status, fault::Fault, fields::Fields, item::FARTHEST,
    lexicon::Realm,
};

/// A weapon, or any other way of dealing damage.
#[derive(Clone, Debug, Default)]
pub(crate) struct Attack {
    /// `name`, required: Shown in events and the inspector.
    pub name: String,
    /// `damage`, required: Of one soldier: a number, or up to 100 dice, such as `"2d6+3"`.
    pub damage: Dice,
    /// `cooldown`, required: Seconds between attacks.
    pub cooldown: f64,
    /// `range` = melee: Metres between the two footprints.
    pub range: Option<f64>,
    /// `min_range` = 0: It is not shot at anything nearer.
    pub min_range: f32,
    /// `area` = one Flag: The radius in which it strikes every Flag.
    pub area: Option<f32>,
    /// `spares_friends` = `false`: Its `area` passes over its own side.
    pub spares_friends: bool,
    /// `on_the_move` = `false`: It is shot on the march.
    pub on_the_move: bool,
    /// `always_hits` = `false`: No roll is made.
    pub always_hits: bool,
    /// `keywords`: The attacker has these during the attack, beside its damage type's and `Melee` or `Ranged`.
    pub keywords: Vec<Keyword>,
    /// `damage_type`: What resistances match. The attacker has it as a keyword too.
    pub type_name: Option<String>,
    /// The damage type, unless there is none or it ignores resistance.
    pub resisted_as: Option<Keyword>,
    /// `ammo` = endless: In volleys.
    pub ammo: Option<u32>,
    /// `missile` = it lands at once: A missile's id. The damage then lands when that does.
    pub missile: Option<Id<Missile>>,
    /// `status`: The id of one that it gives when any strike lands.
    /// `status_chance` = 1: The chance of that.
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
            // A mistyped `range` is one fault, not two.
            if range.is_none() && !fields.has_unknown() {
                field.report(|place| Fault::new(place, format!("an attack with a `{}` needs a `range`", field.name)));
            } else if field.name == "min_range" && range.is_some_and(|range| range <= attack.min_range.into()) {
                field.reject("less than `range`");
            }
        }
        attack
    }

    /// With only the `keywords` and `damage_type` of an attack, an ability or a status.
    pub(super) fn of_type(fields: &Fields, catalog: &Catalog) -> Self {
        let mut keywords = fields.keywords();
        let given = fields.optional("damage_type");
        let label = given.map(|item| item.label());
        // A type with no file is only a keyword.
        let known: Option<&DamageType> =
            label.as_ref().and_then(|label| catalog.damage_types.sound(catalog.damage_types.find(label).ok()?));
        let keyword = given.map(|item| {
            item.faults.lexicon.borrow_mut().carry(
                Realm::DamageTypes,
                label.as_deref().unwrap_or_default(),
                Some(item.place()),
            );
            item.carried(Realm::Flags)
        });
        keywords.extend(keyword.iter().chain(known.iter().flat_map(|known| &known.keywords)));
        let resisted_as = keyword.filter(|_| !known.is_some_and(|known| known.ignores_resistance));
        Self { keywords, type_name: known.map(|known| known.name.clone()).or(label), resisted_as, ..Self::default() }
    }
}
