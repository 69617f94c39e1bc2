//! A battle's state that has come from another machine. Nothing in it is trusted.

mod difference;

use serde::Serialize;

use super::{
    Battle, BattleState, Gates, SavedBattle, Walls, mechanics::victory::Goals, number_check::has_sound_numbers,
    state::LiveState,
};

/// In metres. It is farther than any order may send a Flag.
const FARTHEST: usize = 1_000_000;

impl BattleState {
    /// `battle` is the same one, at any moment. Returns `None` if the bytes cannot be of it.
    pub fn from_bytes(bytes: &[u8], battle: &Battle) -> Option<Self> {
        let mut state = Self { battle: battle.clone(), live: postcard::from_bytes::<LiveState>(bytes).ok()? };
        // Each check relies on those before it.
        if !state.can_hold(&state.live) || !state.has_its_parts() || !SavedBattle::of(&state).fits(battle) {
            return None;
        }
        let Self { battle, live } = &mut state;
        battle.set_sky(live.story.sky(battle));
        battle.set_breaches(&live.walls.fallen_before(live.clock.tick));
        live.gates.refresh_nav_grids(battle);
        for bundle in &mut live.flags {
            bundle.flag.mobility = battle.field.mobility_of(&battle.catalog.units[bundle.flag.unit], &battle.catalog);
            bundle.tags.review_active();
        }
        Some(state)
    }

    /// Whether all that the value names by an id is in this battle, and its floats are finite.
    pub fn can_hold(&self, value: &impl Serialize) -> bool {
        let battle = &self.battle;
        let limits = [
            ("Vec2", FARTHEST),
            ("FlagId", self.flags.len()),
            ("ArmyId", battle.armies().count()),
            ("DivisionId", battle.divisions().count()),
            ("GateId", battle.battlefield().gates.len()),
            ("StretchId", battle.field.walls.stretches.len()),
            ("TriggerId", battle.scenario().triggers.len()),
        ];
        has_sound_numbers(value, &limits)
    }

    /// Whether its lists are as long as the battle's, and name what the catalog has.
    fn has_its_parts(&self) -> bool {
        let Self { battle, live } = self;
        let catalog = &battle.catalog;
        let walls = Walls::of(battle);
        let flags_fit = live.flags.iter().enumerate().all(|(index, bundle)| {
            let flag = &bundle.flag;
            flag.id.index() == index
                && battle.side_of(flag.army) == flag.side
                && flag.division.is_none_or(|id| battle.army_of(id) == Some(flag.army))
                && catalog.units.has(flag.unit)
                && bundle.fits(battle, live.clock.tick)
        });
        flags_fit
            && live.pending_hits.fit(battle)
            && live.patches.lying.iter().chain(&live.patches.coming).all(|patch| catalog.terrain.has(patch.terrain))
            && live.gates.all.iter().map(|gate| gate.id).eq(Gates::of(battle).all.iter().map(|gate| gate.id))
            && live.goals.0.iter().map(|goal| goal.army).eq(Goals::of(battle).0.iter().map(|goal| goal.army))
            && live.walls.stretches.len() == walls.stretches.len()
            && live.walls.towers.len() == walls.towers.len()
            && live.divisions.fit(battle)
    }
}
