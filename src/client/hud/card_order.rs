//! Which Flag has which card. A card never moves: a Flag that comes later gets a new one at the end.

use bevy::prelude::*;

use crate::{
    battle::{Battle, BattleView, FlagId, FlagView, Presence},
    client::{
        input::{FlagClicked, InputState, range_to},
        state::{LessonProgress, Selection},
    },
};

/// More would be too narrow to read, and go on another page.
const MOST_ON_A_PAGE: usize = 30;
/// Room for those who are summoned.
const SPARE: usize = 4;

#[derive(Resource, Default)]
pub(super) struct CardOrder {
    pub flags: Vec<FlagId>,
    /// How many of those the battle began with.
    pub at_start: usize,
    pub on_a_page: usize,
    pub page: usize,
    /// How many of the view's Flags have been looked at.
    seen: usize,
}

pub(super) fn is_lost(flag: &FlagView) -> bool {
    !flag.is_alive() && !matches!(flag.presence, Presence::Coming { .. })
}

impl CardOrder {
    pub fn new(battle: &Battle, view: &BattleView) -> Self {
        let mut order = Self { on_a_page: usize::MAX, ..default() };
        order.follow(battle, view);
        order.at_start = order.flags.len();
        let abilities = |id: &FlagId| &battle.catalog.units[view.flag(*id).unit].abilities;
        let summons = order.flags.iter().flat_map(abilities).any(|id| battle.catalog.abilities[*id].summon.is_some());
        order.on_a_page = (order.at_start + if summons { SPARE } else { 1 }).min(MOST_ON_A_PAGE);
        order
    }

    /// Once the page is full, a summoned Flag takes the card of one that was summoned and lost.
    pub fn follow(&mut self, battle: &Battle, view: &BattleView) {
        // After a rewind, some have yet to be summoned.
        if view.flags.len() < self.seen {
            self.flags.clear();
            self.seen = 0;
        }
        for flag in
            view.flags[self.seen..].iter().filter(|flag| battle.is_players_flag(flag) && flag.division.is_none())
        {
            let is_full = self.flags.len() >= self.on_a_page;
            match self.flags.iter_mut().skip(self.at_start).find(|old| is_full && is_lost(view.flag(**old))) {
                Some(old) => *old = flag.id,
                None => self.flags.push(flag.id),
            }
        }
        self.seen = view.flags.len();
        self.page = self.page.min(self.pages() - 1);
    }

    pub fn pages(&self) -> usize {
        self.flags.len().div_ceil(self.on_a_page).max(1)
    }

    pub fn flag_on(&self, card: usize) -> Option<FlagId> {
        self.flags.get(self.page * self.on_a_page + card).copied()
    }
}

pub(super) fn click_card(
    In(card): In<usize>,
    (order, view, pointer): (Res<CardOrder>, Res<BattleView>, Res<InputState>),
    mut selection: ResMut<Selection>,
    mut progress: ResMut<LessonProgress>,
    mut commands: Commands,
) {
    let selected = order.flags.iter().enumerate().filter(|(_, id)| selection.0.contains(id)).map(|(index, _)| index);
    let range = range_to(order.page * order.on_a_page + card, selected);
    if !pointer.shift || range.start() == range.end() {
        return commands.trigger(FlagClicked { flag: order.flag_on(card), is_by_card: true });
    }
    for id in order.flags.get(range).unwrap_or_default() {
        if view.flag(*id).is_alive() && !selection.0.contains(id) {
            selection.0.push(*id);
        }
    }
    progress.note_selection(selection.0.len());
}
