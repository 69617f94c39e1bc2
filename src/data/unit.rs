//! A kind of soldier.

use super::{
    Ability, Attack, Catalog, Expectation, Formation, Id, Keyword, Kit, ModelRef, Modifiers, Stance, Status,
    fault::Fault, fields::Fields, item::Item, lexicon::Realm,
};

pub(crate) const MAX_SOLDIERS_IN_FLAG: u32 = 10_000;

/// A kind of Flag. Each file in `units/` holds one. It also takes the fields of [`Kit`](#kit).
#[derive(Debug, Default)]
pub(crate) struct Unit {
    /// `name`, required: What players call it.
    pub name: String,
    /// `description`: Shown when a player points at it.
    pub description: String,
    /// `cost` = 0: Points for a whole Flag. Where it is 0, custom battles and duels count 100.
    pub cost: u32,
    /// `keywords`: What modifiers know it by.
    pub keywords: Vec<Keyword>,
    /// `soldiers`, required: A Flag's full strength, at most 10,000.
    pub soldiers: u32,
    /// `health`, required: Of one soldier.
    pub health: f64,
    /// `speed`, required: Metres a second.
    pub speed: f64,
    /// `spacing` = 1.2: Metres between soldiers.
    pub spacing: f32,
    /// `width` = √(2 × `soldiers`), rounded up: Soldiers in the front rank.
    pub width: u32,
    /// `accuracy` = 0: Set against the enemy's defence.
    pub accuracy: f64,
    /// `defence` = 10: Set against the enemy's accuracy.
    pub defence: f64,
    /// `armour` = 0: Taken off each strike that it bears.
    pub armour: f64,
    /// `initiative` = 0: When two Flags meet, the higher strikes first.
    pub initiative: f64,
    /// `morale` = 70: Losses and frights wear this down, and at 0 it routs.
    pub morale: f64,
    /// `stamina` = 60: Seconds for which it can run.
    pub stamina: f64,
    /// `resistances` = 1: A multiplier for each damage type, such as `{"Fire": 0.5}`. A negative one heals.
    resistances: Vec<(Keyword, f64)>,
    /// `attacks`: A list of `Attack`, each with its own timer.
    pub attacks: Vec<Attack>,
    /// `abilities`: Ids of abilities.
    pub abilities: Vec<Id<Ability>>,
    /// `resources`: A list of `Resource`.
    pub resources: Vec<Reserve>,
    /// `supplies`: A list of `Supply`.
    pub supplies: Vec<Supply>,
    /// `stance` = the rules': The id of the one that it starts in.
    pub stance: Option<Id<Stance>>,
    /// `formation` = the rules': The id of the one that it starts in.
    pub formation: Option<Id<Formation>>,
    /// `modifiers`: A list of `Modifier`.
    pub modifiers: Modifiers,
    /// `model` = `"swordsman"`: A soldier's model: an id, a glTF file's name, or a `Model`.
    pub model: ModelRef,
    /// `banner` = the army's: Its banner's model.
    pub banner: Option<ModelRef>,
    /// `carrier` = as `model` says: The model of the soldier who has the banner.
    pub carrier: Option<ModelRef>,
    /// `expectations`: A list of `Beats` and `LosesTo`. A unit that extends it does not inherit them.
    pub expectations: Vec<Expectation>,
    /// Its level, attributes, skills and items, which are worked into the rest.
    pub kit: Kit,
}

/// Written `Resource(..)`. What abilities are paid with, such as mana.
#[derive(Debug)]
pub(crate) struct Reserve {
    /// `name`, required: What an ability's `resource` calls it.
    pub name: String,
    pub keyword: Keyword,
    /// `most`, required: What the whole Flag starts with, and can hold.
    pub most: f64,
    /// `regain` = 0: In a second.
    pub regain: f64,
}

/// Something that a hurt Flag uses by itself.
#[derive(Clone, Debug)]
pub(crate) struct Supply {
    /// `name`, required: Shown as it is used.
    pub name: String,
    /// `uses` = 1: How many it carries.
    pub uses: u32,
    /// `below` = 0.5: The share of its full health below which it is used.
    pub below: f64,
    /// `heal` = 0: Health for each soldier of its full strength.
    pub heal: f64,
    /// `status`: The id of one that it gives.
    pub status: Option<Id<Status>>,
    /// `cooldown` = 5: Seconds between uses.
    pub cooldown: f64,
}

impl Unit {
    pub fn resistance(&self, damage_type: Option<Keyword>) -> f64 {
        let found = self.resistances.iter().find(|(key, _)| Some(*key) == damage_type);
        found.map_or(1.0, |(_, multiplier)| *multiplier)
    }

    /// Otherwise its banner's carrier is like the rest, unless it names one.
    pub fn has_a_man_to_spare(&self) -> bool {
        self.soldiers >= 8
    }

    /// Which of its resources pays for the ability.
    pub fn reserve_for(&self, ability: &Ability) -> Option<usize> {
        self.resources.iter().position(|reserve| reserve.keyword == ability.resource)
    }

    pub(super) fn read(fields: &Fields, catalog: &Catalog) -> Self {
        let name = fields.required("name").label();
        let soldiers = fields.required("soldiers").whole(1..=MAX_SOLDIERS_IN_FLAG);
        let natural_width = f64::from(2 * soldiers).sqrt().ceil() as u32;
        let mut unit = Self {
            name,
            soldiers,
            health: fields.required("health").number(0.001..=1e9),
            speed: fields.required("speed").number(0.0..=1000.0),
            description: fields.description(),
            cost: fields.count("cost", 0),
            keywords: fields.keywords(),
            spacing: fields.optional("spacing").map_or(1.2, |item| item.real(0.1..=100.0)),
            width: fields.optional("width").map_or(natural_width, |item| item.whole(1..=MAX_SOLDIERS_IN_FLAG)),
            accuracy: rating(fields, "accuracy", 0.0),
            defence: rating(fields, "defence", 10.0),
            armour: rating(fields, "armour", 0.0),
            initiative: rating(fields, "initiative", 0.0),
            morale: rating(fields, "morale", 70.0),
            stamina: fields.number("stamina", 60.0, 0.1..=1e6),
            resistances: resistances(fields),
            attacks: fields.parts("attacks", "Attack", |fields| Attack::read(fields, catalog)),
            abilities: Vec::new(),
            resources: fields.parts("resources", "Resource", Reserve::read),
            supplies: fields.parts("supplies", "Supply", |fields| Supply::read(fields, catalog)),
            stance: fields.optional("stance").map(|item| item.reference(&catalog.stances)),
            formation: None,
            modifiers: Modifiers::read(fields),
            model: catalog.models.pick_or(fields.optional("model"), "swordsman"),
            banner: fields.optional("banner").map(|item| catalog.models.pick(item)),
            carrier: fields.optional("carrier").map(|item| catalog.models.pick(item)),
            expectations: fields
                .list("expectations", |item| Expectation::read(item, catalog))
                .into_iter()
                .flatten()
                .collect(),
            kit: Kit::default(),
        };
        unit.outfit(Kit::read(fields, &unit, catalog), catalog);
        unit.abilities = fields.distinct("abilities", |item| unit.read_ability(item, catalog));
        // A warband's Flag may have put down the shield that its formation needs, and that is no designer's fault.
        let is_generated = fields.whole().node.is_some_and(|node| node.place.is_generated());
        let is_outgrown = |item: &Item| {
            let formation = item.find(&catalog.formations).and_then(|id| catalog.formations.sound(id));
            formation.is_some_and(|formation| !formation.suits(&unit))
        };
        let formation = fields.optional("formation").filter(|item| !(is_generated && is_outgrown(item)));
        unit.formation = formation.map(|item| unit.read_formation(item, catalog));
        unit
    }

    pub(super) fn read_formation(&self, item: Item, catalog: &Catalog) -> Id<Formation> {
        let id = item.find(&catalog.formations);
        if let Some(formation) = id.and_then(|id| catalog.formations.sound(id)).filter(|found| !found.suits(self))
            && !item.faults.is_orphan.get()
        {
            let cause = format!("{} cannot form {}", self.name, formation.name);
            item.report(|place| Fault::new(place, cause).help("the unit lacks what that formation is `only_for`"));
        }
        id.unwrap_or_default()
    }

    fn read_ability(&self, item: Item, catalog: &Catalog) -> Id<Ability> {
        let id = item.find(&catalog.abilities);
        let costly = id.and_then(|id| catalog.abilities.sound(id)).filter(|ability| ability.cost > 0.0);
        if let Some(ability) = costly.filter(|_| !item.faults.is_orphan.get())
            && self.reserve_for(ability).is_none_or(|index| self.resources[index].most < ability.cost)
        {
            let Ability { name, cost, resource_name: resource, .. } = ability;
            let cause = format!("{name} costs {cost} {resource}, which this unit can never have");
            let help = format!("give it `resources: [Resource(name: \"{resource}\", most: {cost}, regain: 1)]`");
            item.report(|place| Fault::new(place, cause).help(help));
        }
        id.unwrap_or_default()
    }

    /// A gate is struck like a soldier who cannot dodge.
    pub(super) fn read_gate(fields: &Fields) -> Self {
        Self {
            name: "Gate".into(),
            keywords: fields.keywords_and("Gate"),
            soldiers: 1,
            health: fields.number("health", 5000.0, 0.001..=1e9),
            armour: rating(fields, "armour", 0.0),
            resistances: resistances(fields),
            ..Self::default()
        }
    }
}

fn rating(fields: &Fields, name: &'static str, default: f64) -> f64 {
    fields.number(name, default, -1e6..=1e6)
}

fn resistances(fields: &Fields) -> Vec<(Keyword, f64)> {
    let entries = fields.optional("resistances").map(|map| map.entries("{\"Fire\": 0.5}")).unwrap_or_default();
    entries.into_iter().map(|(key, value)| (key.asked(Realm::DamageTypes), value.number(-1000.0..=1000.0))).collect()
}

impl Reserve {
    fn read(fields: &Fields) -> Self {
        let name = fields.required("name").label();
        Self {
            keyword: Keyword::new(&name),
            name,
            most: fields.required("most").number(0.001..=1e9),
            regain: fields.number("regain", 0.0, 0.0..=1e9),
        }
    }
}

impl Supply {
    pub(super) fn read(fields: &Fields, catalog: &Catalog) -> Self {
        Self {
            name: fields.required("name").label(),
            uses: fields.optional("uses").map_or(1, |item| item.whole(0..=1_000_000)),
            below: fields.share("below", 0.5),
            heal: fields.number("heal", 0.0, 0.0..=1e9),
            status: fields.optional("status").map(|item| item.reference(&catalog.statuses)),
            cooldown: fields.seconds("cooldown", 5.0),
        }
    }
}
