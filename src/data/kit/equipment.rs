//! What a Flag can be given to wield, wear or carry.

use serde::Deserialize;

use super::{OFF_HAND, Skill, TWO_HANDED};
use crate::data::{
    Attack, Catalog, Fitting, Id, Keyword, ModelRef, Modifiers, Named, fault::Fault, fields::Fields, item::Item,
    modifier::Limit, unit::Supply,
};

/// Written `Item(..)`. Gear for a whole Flag. Each file in `assets/items/` holds one.
#[derive(Debug)]
pub(crate) struct Equipment {
    /// `name`, required: What players call it.
    pub name: String,
    /// `description`: Shown when a player points at it.
    pub description: String,
    /// `slot`, required: A `Slot`.
    pub slot: Slot,
    /// `price` = 0: In gold. It is sold for a share of this.
    pub price: u32,
    /// `only_for` = any unit: A `Condition` on the unit's own keywords.
    pub only_for: Option<Limit>,
    /// `requires`: A `Rank`.
    pub requires: Option<Rank>,
    /// `attack`: An `Attack`. A weapon's replaces the unit's first melee attack, or its first ranged one. An off
    /// hand's is added.
    pub attack: Option<Attack>,
    /// `two_handed` = `false`: A weapon that leaves no hand for a shield.
    pub two_handed: bool,
    /// `keywords`: Its bearer has these.
    pub keywords: Vec<Keyword>,
    /// `modifiers`: A list of `Modifier`.
    pub modifiers: Modifiers,
    /// `supplies`: A list of `Supply`, full at the start of each battle.
    pub supplies: Vec<Supply>,
    /// `banner`: The model of the banner that its bearer flies.
    pub banner: Option<ModelRef>,
    /// `attachments`: A list of `Attachment`, seen on each soldier whose model has that joint.
    pub attachments: Vec<Fitting>,
    /// `replaces`: Joints on which the soldier's own model is not drawn.
    pub replaces: Vec<Named>,
}

/// The training that an item needs.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rank {
    /// `skill`, required: A skill's id.
    pub skill: Id<Skill>,
    /// `rank`, required: The least that will do.
    pub rank: u32,
}

/// Where an item goes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub(crate) enum Slot {
    /// `Weapon`: In the main hand, or in both.
    #[default]
    Weapon,
    /// `OffHand`: A second weapon or a shield. The unit loses its own `Shield` keyword and `OffHand` attack.
    OffHand,
    /// `Armour`: Worn.
    Armour,
    /// `Banner`: Flown.
    Banner,
    /// `Supplies`: Carried.
    Supplies,
}

/// A bonus for bearing several items together. Each file in `assets/sets/` holds one.
#[derive(Debug)]
pub(crate) struct Set {
    /// `name`, required: What players call it.
    pub name: String,
    /// `items`, required: Ids of two or more items.
    pub items: Vec<Id<Equipment>>,
    /// `pieces` = all: How many of them give the bonus.
    pub pieces: usize,
    /// `modifiers`: A list of `Modifier`.
    pub modifiers: Modifiers,
}

impl Slot {
    pub const ALL: [Self; 5] = [Self::Weapon, Self::OffHand, Self::Armour, Self::Banner, Self::Supplies];

    pub fn name(self) -> &'static str {
        ["Weapon", "Off hand", "Armour", "Banner", "Supplies"][self as usize]
    }
}

impl Equipment {
    pub(super) fn is_melee_weapon(&self) -> bool {
        self.slot == Slot::Weapon && self.attack.as_ref().is_some_and(Attack::is_melee)
    }

    pub(in crate::data) fn read(fields: &Fields, catalog: &Catalog) -> Self {
        let rank = |fields: &Fields| {
            let (skill, rank) = (fields.required("skill").find(&catalog.skills), fields.required("rank"));
            let most = skill.and_then(|id| catalog.skills.sound(id)).map_or(u32::MAX, |skill| skill.most_ranks);
            let rank = rank.whole(1..=most);
            skill.map(|skill| Rank { skill, rank })
        };
        let mut item = Self {
            name: fields.required("name").label(),
            description: fields.description(),
            slot: fields.required("slot").choice(),
            price: fields.count("price", 0),
            only_for: fields.optional("only_for").map(Limit::read),
            requires: fields.part("requires", "Rank", rank).flatten(),
            attack: fields.part("attack", "Attack", |fields| Attack::read(fields, catalog)),
            two_handed: fields.switch("two_handed"),
            keywords: fields.keywords(),
            modifiers: Modifiers::read(fields),
            supplies: fields.parts("supplies", "Supply", |fields| Supply::read(fields, catalog)),
            banner: fields.optional("banner").map(|item| catalog.models.pick(item)),
            attachments: fields.parts("attachments", "Attachment", |fields| Fitting::read(fields, &catalog.models)),
            replaces: fields.optional("replaces").map(Named::read_all).unwrap_or_default(),
        };
        let refuse = |name, is_wrong: bool, cause: &str| {
            let given = fields.optional(name).filter(|_| is_wrong);
            given.into_iter().for_each(|given| given.report(|place| Fault::new(place, cause)));
        };
        refuse("attack", item.slot > Slot::OffHand, "only a `Weapon` or an `OffHand` has an attack");
        let is_no_weapon = item.slot != Slot::Weapon || item.attack.is_none();
        refuse("two_handed", item.two_handed && is_no_weapon, "only a `Weapon` with an `attack` can be two-handed");
        if let Some(attack) = &mut item.attack {
            attack.keywords.extend(item.two_handed.then_some(TWO_HANDED));
            attack.keywords.extend((item.slot == Slot::OffHand).then_some(OFF_HAND));
        }
        item
    }
}

impl Set {
    /// How many of its pieces are among these.
    pub fn pieces_in(&self, items: &[Id<Equipment>]) -> usize {
        items.iter().filter(|item| self.items.contains(item)).count()
    }

    pub(in crate::data) fn read(fields: &Fields, catalog: &Catalog) -> Self {
        let (name, listed) = (fields.required("name").label(), fields.required("items"));
        let written = listed.list(drop).len() as u32;
        let found = listed.distinct(|item: Item| item.find(&catalog.items));
        let count = found.len() as u32;
        let items: Vec<_> = found.into_iter().flatten().collect();
        let pieces = fields.optional("pieces").map_or(count, |item| item.whole(1..=written.max(1))) as usize;
        let slots: Vec<_> = items.iter().filter_map(|id| Some(catalog.items.sound(*id)?.slot)).collect();
        let wearable = Slot::ALL.iter().filter(|slot| slots.contains(slot)).count();
        if written < 2 {
            listed.reject("a list of two or more items");
        } else if slots.len() == count as usize && wearable < pieces {
            let cause = format!("no Flag can bear {pieces} of these, since they go in only {wearable} of its slots");
            listed.report(|place| Fault::new(place, cause).help("give fewer `pieces`"));
        }
        Self { name, items, pieces, modifiers: Modifiers::read(fields) }
    }
}
