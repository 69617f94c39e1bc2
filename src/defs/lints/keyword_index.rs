//! What gives each keyword, so that a lint can tell who can ever have it.

use std::{
    cell::RefCell,
    collections::{BTreeMap, HashMap, HashSet},
};

use crate::defs::{Attack, Catalog, Condition, Keyword, Party, StateTag, Unit};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Giver {
    Unit,
    /// An item or a skill.
    Gear,
    Stance,
    Formation,
    Status,
    Weather,
    /// This and the next two are the Flag's own state tags.
    ActiveTags,
    RestDepth,
    MoraleState,
    Attack,
    /// This and the next two are the state tags that say how an attack comes.
    Manner,
    Side,
    Slope,
    Terrain,
}

impl Giver {
    pub const OF_A_FLAG: &[Self] = Self::OF_AN_ATTACKER.split_at(Self::Attack as usize).0;
    pub const OF_AN_ATTACKER: &[Self] = &[
        Self::Unit,
        Self::Gear,
        Self::Stance,
        Self::Formation,
        Self::Status,
        Self::Weather,
        Self::ActiveTags,
        Self::RestDepth,
        Self::MoraleState,
        Self::Attack,
        Self::Manner,
        Self::Side,
        Self::Slope,
    ];

    fn of_tag(tag: StateTag) -> Self {
        match tag {
            StateTag::Sitting | StateTag::Resting | StateTag::Sleeping => Self::RestDepth,
            StateTag::Wavering | StateTag::Routing => Self::MoraleState,
            StateTag::Front | StateTag::Flank | StateTag::Rear => Self::Side,
            StateTag::Downhill | StateTag::Uphill => Self::Slope,
            _ if (tag as usize) < StateTag::OF_A_FLAG => Self::ActiveTags,
            _ => Self::Manner,
        }
    }

    pub fn is_tag(self) -> bool {
        matches!(self, Self::ActiveTags | Self::RestDepth | Self::MoraleState | Self::Manner | Self::Side | Self::Slope)
    }

    /// A Flag has one unit and one stance at a time, but any number of statuses.
    fn is_one_at_a_time(self) -> bool {
        !matches!(self, Self::Gear | Self::Status | Self::Weather | Self::ActiveTags | Self::Manner)
    }
}

#[derive(Default)]
pub(super) struct KeywordIndex {
    /// For each kind of giver, the numbers of those that give the keyword.
    owners: HashMap<Keyword, BTreeMap<Giver, HashSet<usize>>>,
    count: usize,
    /// What `are_exclusive` has worked out, since many files ask the same.
    disjoint: RefCell<HashMap<(Keyword, Keyword, Giver), bool>>,
}

impl KeywordIndex {
    pub fn of(catalog: &Catalog) -> Self {
        let mut index = Self::default();
        for (_, unit) in catalog.units.iter() {
            index.add(Giver::Unit, &unit.keywords);
            index.add_attacks(&unit.attacks);
        }
        for (_, item) in catalog.items.iter() {
            index.add(Giver::Gear, &item.keywords);
            index.add_attacks(&item.attack);
        }
        for (_, status) in catalog.statuses.iter() {
            index.add(Giver::Status, &status.keywords);
            index.add_attacks([&status.harm]);
        }
        for (id, damage_type) in catalog.damage_types.iter() {
            index.add(
                Giver::Attack,
                &[&damage_type.keywords[..], &[Keyword::new(catalog.damage_types.text_id(id))]].concat(),
            );
        }
        let gates = catalog.battlefields.iter().flat_map(|(_, field)| &field.gates);
        gates.for_each(|gate| index.add(Giver::Unit, &gate.body.keywords));
        catalog.abilities.iter().for_each(|(_, ability)| index.add_attacks(&ability.harm));
        catalog.rules.iter().for_each(|(_, rules)| index.add_attacks(&rules.unarmed));
        catalog.skills.iter().for_each(|(_, skill)| index.add(Giver::Gear, &skill.keywords));
        catalog.stances.iter().for_each(|(_, stance)| index.add(Giver::Stance, &stance.keywords));
        catalog.formations.iter().for_each(|(_, formation)| index.add(Giver::Formation, &formation.keywords));
        catalog.weather.iter().for_each(|(_, weather)| index.add(Giver::Weather, &weather.keywords));
        catalog.terrain.iter().for_each(|(_, terrain)| index.add(Giver::Terrain, &terrain.keywords));
        index.add_attacks(catalog.terrain.all().map(|terrain| &terrain.harm));
        StateTag::ALL.iter().for_each(|tag| index.add(Giver::of_tag(*tag), &[Keyword::new(tag.name())]));
        // Gear can give these to any attack.
        index.add(Giver::Manner, &["MainHand", "OffHand", "TwoHanded"].map(Keyword::new));
        index
    }

    fn add(&mut self, giver: Giver, keywords: &[Keyword]) {
        self.count += 1;
        for keyword in keywords {
            self.owners.entry(*keyword).or_default().entry(giver).or_default().insert(self.count);
        }
    }

    fn add_attacks<'a>(&mut self, attacks: impl IntoIterator<Item = &'a Attack>) {
        attacks.into_iter().for_each(|attack| self.add(Giver::Attack, &attack.keywords));
    }

    /// Those of `among` that give it.
    pub fn givers(&self, keyword: Keyword, among: &[Giver]) -> Vec<Giver> {
        let givers = self.owners.get(&keyword).into_iter().flat_map(BTreeMap::keys);
        givers.copied().filter(|giver| among.contains(giver)).collect()
    }

    /// Whether nothing can have both at once, taking its keywords from `among`.
    pub fn are_exclusive(&self, one: Keyword, other: Keyword, among: &[Giver]) -> bool {
        match (&self.givers(one, among)[..], &self.givers(other, among)[..]) {
            (&[giver], &[same]) if giver == same && giver.is_one_at_a_time() => {
                let work_out = || self.owners[&one][&giver].is_disjoint(&self.owners[&other][&giver]);
                *self.disjoint.borrow_mut().entry((one, other, giver)).or_insert_with(work_out)
            }
            _ => false,
        }
    }
}

/// A Flag of this unit in any situation. It has in part whatever it might have, so only a hopeless condition fails.
pub(super) struct AnyFlagOf<'a>(pub &'a Unit, pub &'a KeywordIndex);

impl Party for AnyFlagOf<'_> {
    fn has(&self, keyword: Keyword, _: Option<StateTag>) -> f64 {
        let Self(unit, index) = self;
        let is_fixed = index.givers(keyword, Giver::OF_A_FLAG).iter().all(|giver| *giver <= Giver::Gear);
        if unit.keywords.contains(&keyword) {
            1.0
        } else if is_fixed {
            0.0
        } else {
            0.5
        }
    }

    fn ground(&self, _: &Condition) -> f64 {
        0.5
    }
}
