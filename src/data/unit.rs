//! A kind of soldier.

use super::{
    Ability, Attack, Catalog, Formation, Id, Keyword, ModelRef, Modifiers, Stance, Status, fault::Fault,
    fields::Fields, item::Item,
};

pub(crate) const MAX_SOLDIERS_IN_FLAG: u32 = 10_000;

#[derive(Debug, Default)]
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
    pub initiative: f64,
    pub morale: f64,
    /// Seconds for which it can run.
    pub stamina: f64,
    resistances: Vec<(Keyword, f64)>,
    pub attacks: Vec<Attack>,
    pub abilities: Vec<Id<Ability>>,
    pub resources: Vec<Reserve>,
    pub supplies: Vec<Supply>,
    pub stance: Option<Id<Stance>>,
    pub formation: Option<Id<Formation>>,
    pub modifiers: Modifiers,
    pub model: ModelRef,
    /// With none, its army's.
    pub banner: Option<ModelRef>,
    /// The soldier who has the banner. With none, as `model` says.
    pub carrier: Option<ModelRef>,
}

/// What abilities are paid with, such as mana.
#[derive(Debug)]
pub(crate) struct Reserve {
    pub name: String,
    pub keyword: Keyword,
    pub most: f64,
    /// In a second.
    pub regain: f64,
}

/// Something that a hurt Flag uses by itself.
#[derive(Debug)]
pub(crate) struct Supply {
    pub name: String,
    pub uses: u32,
    /// The share of its full health below which it is used.
    pub below: f64,
    /// For each soldier of its full strength.
    pub heal: f64,
    pub status: Option<Id<Status>>,
    pub cooldown: f64,
}

impl Unit {
    pub fn resistance(&self, damage_type: Option<Keyword>) -> f64 {
        let found = self.resistances.iter().find(|(key, _)| Some(*key) == damage_type);
        found.map_or(1.0, |(_, multiplier)| *multiplier)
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
            cost: fields.optional("cost").map_or(0, |item| item.whole(0..=1_000_000_000)),
            keywords: fields.list("keywords", Item::keyword),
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
        };
        unit.abilities = fields.list("abilities", |item| unit.read_ability(item, catalog));
        unit.formation = fields.optional("formation").map(|item| unit.read_formation(item, catalog));
        unit
    }

    pub(super) fn read_formation(&self, item: Item, catalog: &Catalog) -> Id<Formation> {
        let id = item.find(&catalog.formations);
        if let Some(formation) = id.and_then(|id| catalog.formations.sound(id)).filter(|found| !found.suits(self)) {
            let cause = format!("{} cannot form {}", self.name, formation.name);
            item.report(|place| Fault::new(place, cause).help("the unit lacks what that formation is `only_for`"));
        }
        id.unwrap_or_default()
    }

    fn read_ability(&self, item: Item, catalog: &Catalog) -> Id<Ability> {
        let id = item.find(&catalog.abilities);
        let costly = id.and_then(|id| catalog.abilities.sound(id)).filter(|ability| ability.cost > 0.0);
        if let Some(ability) = costly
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
    let read = |item: Item| item.keyword_map(|value| value.number(-1000.0..=1000.0));
    fields.optional("resistances").map(read).unwrap_or_default()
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
    fn read(fields: &Fields, catalog: &Catalog) -> Self {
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
