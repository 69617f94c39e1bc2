//! Each division as the player sees it, worked out once in a frame.

use bevy::prelude::*;

use crate::{
    battle::{Battle, BattleView, DivisionId, DivisionOrder, FlagId},
    defs::StateTag,
};

#[derive(Clone, Copy, Default)]
pub(in crate::client) struct DivisionSummary {
    /// In those of its Flags that are shown and are not routing.
    pub soldiers: u32,
    pub flags: u32,
    /// What it began with.
    pub full_strength: u32,
    pub fighting: u32,
    pub routing: u32,
    pub centre: Vec2,
    pub facing: Vec2,
    /// Metres from its centre back to its rear.
    pub half_depth: f32,
    /// The Flag that is nearest to its centre.
    pub middle_flag: Option<FlagId>,
}

#[derive(Clone, Copy)]
pub(in crate::client) enum DivisionActivity {
    /// It is gone, or is an enemy who is not fighting.
    Unknown,
    Routing,
    Withdrawing,
    Fighting,
    Marching,
    Holding,
    Advancing,
    Attacking,
    Flanking,
    Idle,
}

impl DivisionActivity {
    pub fn words(self) -> &'static str {
        match self {
            Self::Routing => "Routing",
            Self::Unknown => "",
            Self::Withdrawing => "Withdrawing",
            Self::Fighting => "Fighting",
            Self::Marching => "Marching",
            Self::Holding => "Holding",
            Self::Advancing => "Advancing",
            Self::Attacking => "Attacking",
            Self::Flanking => "Flanking",
            Self::Idle => "No orders",
        }
    }
}

/// By [`DivisionId`].
#[derive(Resource, Default)]
pub(in crate::client) struct DivisionSummaries(Vec<DivisionSummary>);

/// Where the divisions' banners are in the window.
#[derive(Resource, Default)]
pub(in crate::client) struct DivisionBoxes(pub Vec<(DivisionId, Rect)>);

impl DivisionSummaries {
    pub fn of(&self, division: DivisionId) -> DivisionSummary {
        self.0.get(division.index()).copied().unwrap_or_default()
    }

    /// An enemy's orders are his secret.
    pub fn activity(&self, battle: &Battle, view: &BattleView, division: DivisionId) -> DivisionActivity {
        let summary = self.of(division);
        let is_own = battle.is_players_division(division);
        match view.divisions.get(division.index()).and_then(|state| state.order) {
            _ if summary.routing > summary.flags => DivisionActivity::Routing,
            _ if summary.flags == 0 => DivisionActivity::Unknown,
            Some(DivisionOrder::Withdraw { .. }) if is_own => DivisionActivity::Withdrawing,
            _ if summary.fighting > 0 => DivisionActivity::Fighting,
            _ if !is_own => DivisionActivity::Unknown,
            Some(DivisionOrder::Hold { at, .. }) if at.distance(summary.centre) > summary.half_depth + 20.0 => {
                DivisionActivity::Marching
            }
            Some(DivisionOrder::Hold { .. }) => DivisionActivity::Holding,
            Some(DivisionOrder::Advance) => DivisionActivity::Advancing,
            Some(DivisionOrder::Attack { .. }) => DivisionActivity::Attacking,
            Some(DivisionOrder::Flank { .. }) => DivisionActivity::Flanking,
            _ => DivisionActivity::Idle,
        }
    }
}

pub(super) fn summarise(battle: Res<Battle>, view: Res<BattleView>, mut summaries: ResMut<DivisionSummaries>) {
    let all = &mut summaries.0;
    all.clear();
    all.resize(view.divisions.len(), default());
    if all.is_empty() {
        return;
    }
    let members = || view.flags.iter().filter_map(|flag| Some((flag, flag.division?.index())));
    for (flag, division) in members() {
        let summary = &mut all[division];
        let is_shown = view.shows(&battle, flag);
        summary.full_strength += if is_shown || !flag.is_alive() { flag.health.full_strength } else { 0 };
        if is_shown && flag.stands() {
            summary.soldiers += flag.living();
            summary.flags += 1;
            summary.fighting += u32::from(flag.is(StateTag::Engaged));
            summary.centre += flag.at();
            summary.facing += flag.facing();
        } else if is_shown && flag.is_alive() {
            summary.routing += 1;
        }
    }
    for summary in all.iter_mut() {
        summary.centre /= summary.flags.max(1) as f32;
        summary.facing = summary.facing.normalize_or(Vec2::X);
    }
    for (flag, division) in members().filter(|(flag, _)| flag.stands() && view.shows(&battle, flag)) {
        let summary = &mut all[division];
        let offset = flag.at() - summary.centre;
        // Twice the mean, so that one stray does not count for much.
        summary.half_depth += (2.0 * offset.dot(summary.facing).abs() + flag.half_size().x) / summary.flags as f32;
        if summary.middle_flag.is_none_or(|id| view.flag(id).at().distance(summary.centre) > offset.length()) {
            summary.middle_flag = Some(flag.id);
        }
    }
}
