//! The selected Flags that will take the player's orders.

use crate::{
    battle::{Battle, BattleView, CastTarget, Command, FlagId, FlagView},
    client::{state::Selection, widgets::cycled},
    defs::{Ability, Formation, Stance},
    files::Id,
};

pub(in crate::client) struct OwnFlags<'a> {
    pub(super) battle: &'a Battle,
    pub(super) view: &'a BattleView,
    pub flags: Vec<&'a FlagView>,
}

impl<'a> OwnFlags<'a> {
    pub(super) fn of(battle: &'a Battle, view: &'a BattleView, selection: &Selection) -> Self {
        let obeys = |flag: &&FlagView| battle.is_players_flag(flag) && flag.stands() && view.outcome.is_none();
        Self { battle, view, flags: selection.0.iter().map(|id| view.flag(*id)).filter(obeys).collect() }
    }

    /// Each Flag that has the ability casts it on the target, or else on itself.
    pub fn cast(&self, ability: Id<Ability>, target: Option<CastTarget>) -> Vec<Command> {
        let order = |(flag, ability): (&FlagView, usize)| Command::Order {
            flag: flag.id,
            order: target.unwrap_or(CastTarget::Flag(flag.id)).order(ability),
        };
        self.casters(ability).map(order).collect()
    }

    pub(super) fn casters(&self, ability: Id<Ability>) -> impl Iterator<Item = (&'a FlagView, usize)> {
        let index =
            move |flag: &FlagView| self.battle.catalog.units[flag.unit].abilities.iter().position(|id| *id == ability);
        self.flags.iter().filter_map(move |flag| Some((*flag, index(flag)?)))
    }

    pub(super) fn abilities(&self) -> Vec<Id<Ability>> {
        let mut abilities = Vec::new();
        for (_, id) in self.flags.iter().flat_map(|flag| self.battle.catalog.units[flag.unit].own_abilities()) {
            if !self.battle.catalog.abilities[id].aura && !abilities.contains(&id) {
                abilities.push(id);
            }
        }
        abilities
    }

    /// Each Flag, with the strongest depleted one of its unit.
    pub(super) fn mergers(&self) -> impl Iterator<Item = (FlagId, FlagId)> {
        let is_depleted = |flag: &FlagView| flag.health.room(&self.battle.catalog.units[flag.unit]) > 0;
        self.flags.iter().filter_map(move |flag| {
            let twins = self
                .flags
                .iter()
                .filter(|other| (other.unit, other.army) == (flag.unit, flag.army) && is_depleted(other));
            let host = twins.max_by_key(|other| (other.living(), other.id))?;
            (host.id != flag.id && is_depleted(flag)).then_some((flag.id, host.id))
        })
    }

    pub(super) fn next_stance(&self) -> Option<Id<Stance>> {
        let stances: Vec<_> = self.battle.catalog.stances.iter().map(|(id, _)| id).collect();
        Some(cycled(&stances, self.flags.first()?.tags.stance?, 1))
    }

    /// The next that suits the first Flag.
    pub(super) fn next_formation(&self) -> Option<Id<Formation>> {
        let (catalog, first) = (&self.battle.catalog, self.flags.first()?);
        let suited = catalog.formations.iter().filter(|(_, formation)| formation.suits(&catalog.units[first.unit]));
        let suited: Vec<_> = suited.map(|(id, _)| id).collect();
        first.tags.formation.map_or(suited.first().copied(), |now| Some(cycled(&suited, now, 1)))
    }
}
