//! What a battle is fought with, and starting it.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    ArmyId, ArmySet, BattleState, FormationId, GateId, Gates, Seat, Side, StanceId, UnitId, Walls,
    divisions::{Divisions, Starts},
    flag::Sides,
    mechanics::{pickups::Pickups, reinforcements::PendingRecruits, victory::Goals},
    spawn::FlagSpawn,
    state::LiveState,
    tick::BattleStart,
};
use crate::{
    defs::{Army, Battlefield, Catalog, Commander, Difficulty, Rules, Scenario, Weather},
    field::{Field, StretchId},
    files::Id,
};

/// A scenario with its field baked and its seed chosen. Cloning is cheap.
#[derive(Resource, Clone)]
pub struct Battle {
    pub(crate) catalog: Arc<Catalog>,
    pub(crate) field: Arc<Field>,
    /// That field before any wall fell.
    pub(crate) whole_field: Arc<Field>,
    pub(crate) seed: u64,
    /// Seconds in a step. A reload leaves it alone, since every timer counts in ticks.
    pub(crate) tick: f64,
    pub(super) sides: Sides,
    /// It counts reloads and breaches, so that what is worked out from the data or the field can tell when it is stale.
    pub(super) revision: u64,
    /// Chosen by the player for his enemies, in place of what the scenario says.
    pub(crate) opposition: Option<Difficulty>,
    /// Absent if no file describes it.
    pub(crate) id: Option<Id<Scenario>>,
    /// These two are the catalog's, unless a reload has changed them more than a battle under way can follow.
    pub(super) scenario: Arc<Scenario>,
    pub(super) battlefield: Arc<Battlefield>,
    pub(super) rules: Arc<Rules>,
    pub(super) starts: Arc<Starts>,
    /// What a trigger has put in place of the scenario's `weather`.
    pub(super) sky: Option<Id<Weather>>,
    /// That or the scenario's, with the time of day.
    pub(crate) weather: Arc<[Id<Weather>]>,
    /// The AI commands the player's armies too, while he looks on. No recording keeps this.
    pub(crate) is_watched: bool,
    /// In a battle between people: the armies that they command, and the part that is this machine's.
    pub(crate) players: Option<ArmySet>,
    pub(crate) seat: Option<Arc<Seat>>,
}

/// The scenario that was asked for is not in the catalog.
#[derive(Debug, thiserror::Error)]
#[error("{0}; {1}")]
pub struct UnknownScenario(String, String);

impl Battle {
    /// Bakes the field of the scenario with this id.
    pub fn new(catalog: Arc<Catalog>, scenario: &str, seed: u64) -> Result<Self, UnknownScenario> {
        let id = catalog.scenarios.find(scenario).map_err(|(cause, help)| UnknownScenario(cause, help))?;
        Ok(Self::of(catalog, id, seed))
    }

    pub(crate) fn of(catalog: Arc<Catalog>, id: Id<Scenario>, seed: u64) -> Self {
        let scenario = catalog.scenarios.share(id);
        let battlefield = catalog.battlefields.share(scenario.battlefield);
        let field = Arc::new(Field::bake(&battlefield, &catalog));
        Self { id: Some(id), ..Self::staged(catalog, scenario, (battlefield, field), seed) }
    }

    /// On a field that has been baked already.
    pub(crate) fn staged(
        catalog: Arc<Catalog>,
        scenario: Arc<Scenario>,
        (battlefield, field): (Arc<Battlefield>, Arc<Field>),
        seed: u64,
    ) -> Self {
        let sides = scenario.armies.iter().map(|army| Side(ArmyId(army.side as u8))).collect();
        let rules = catalog.rules.share(scenario.rules);
        let battle = Self {
            weather: scenario.weather[..].into(),
            sky: None,
            catalog,
            whole_field: field.clone(),
            field,
            seed,
            tick: rules.tick,
            sides,
            revision: 0,
            opposition: None,
            id: None,
            scenario,
            battlefield,
            rules,
            starts: default(),
            is_watched: false,
            players: None,
            seat: None,
        };
        Self { starts: Arc::new(Starts::of(&battle)), ..battle }
    }

    /// For an editor, which changes the ground under a battle that does not run.
    #[cfg(feature = "client")]
    pub(crate) fn on_ground(&self, battlefield: Arc<Battlefield>, field: Arc<Field>) -> Self {
        Self { battlefield, whole_field: field.clone(), field, ..self.clone() }
    }

    /// The same battle with other dice. The field is not baked again.
    pub fn with_seed(&self, seed: u64) -> Self {
        Self { seed, ..self.clone() }
    }

    pub(crate) fn against(self, opposition: Option<Difficulty>) -> Self {
        Self { opposition, ..self }
    }

    pub(crate) fn watched(self, is_watched: bool) -> Self {
        Self { is_watched, ..self }
    }

    /// Starts it in a world that has the [`BattlePlugin`](super::BattlePlugin), in place of any other.
    pub fn begin(mut self, world: &mut World) {
        self.set_sky(None);
        self.set_breaches(&[]);
        let gates = Gates::of(&self);
        let flags = FlagSpawn::of_scenario(&self).map(|spawn| spawn.bundle(&self, &gates)).collect();
        let recruits = PendingRecruits::of(&self);
        let goals = Goals::of(&self);
        let pickups = Pickups::of(&self);
        let divisions = Divisions::of(&self);
        let live = LiveState {
            clock: default(),
            pending_hits: default(),
            divisions,
            recruits,
            gates,
            walls: Walls::of(&self),
            goals,
            story: default(),
            pickups,
            patches: default(),
            flags,
        };
        BattleState { battle: self, live }.install(world);
        world.run_schedule(BattleStart);
    }

    pub(super) fn field_with(&self, breaches: &[StretchId]) -> Arc<Field> {
        self.whole_field.with_breaches(&self.battlefield, &self.catalog, breaches)
    }

    pub(super) fn set_breaches(&mut self, breaches: &[StretchId]) {
        self.revision += u64::from(self.field.breaches != breaches);
        self.field = self.field_with(breaches);
    }

    /// Whether a stretch of either is the same stretch of the other.
    pub(super) fn has_the_walls_of(&self, other: &Self) -> bool {
        let gaps =
            |battle: &Self| battle.battlefield.gates.iter().map(|gate| (gate.at, gate.width)).collect::<Vec<_>>();
        let (own, theirs) = (&self.battlefield, &other.battlefield);
        own.walls == theirs.walls && own.towers == theirs.towers && gaps(self) == gaps(other)
    }

    pub(super) fn set_sky(&mut self, sky: Option<Id<Weather>>) {
        let time_of_day = self.scenario.time_of_day.filter(|time| Some(*time) != sky);
        self.sky = sky;
        self.weather = match sky {
            Some(sky) => [sky].into_iter().chain(time_of_day).collect(),
            None => self.scenario.weather[..].into(),
        };
    }

    /// The stance with this id, for an [`Order`](super::Order).
    pub fn stance(&self, id: &str) -> Option<StanceId> {
        self.catalog.stances.find(id).ok().map(StanceId::from)
    }

    /// The formation with this id, for an [`Order`](super::Order).
    pub fn formation(&self, id: &str) -> Option<FormationId> {
        self.catalog.formations.find(id).ok().map(FormationId::from)
    }

    /// The battlefield's gate with this id, for an [`Order`](super::Order).
    pub fn gate(&self, id: &str) -> Option<GateId> {
        self.battlefield().gates.iter().position(|gate| gate.is_called(id)).map(|index| GateId(index as u8))
    }

    /// The name of the unit's file, such as `"archers"`.
    pub fn unit_id(&self, unit: UnitId) -> &str {
        self.catalog.units.text_id(unit.0)
    }

    /// The unit's `name`, as a player reads it.
    pub fn unit_name(&self, unit: UnitId) -> &str {
        &self.catalog.units[unit.0].name
    }

    /// The field's length along x and z, in metres. Its middle is the origin.
    pub fn field_size(&self) -> Vec2 {
        self.battlefield.size
    }

    /// The height of the ground at `(x, z)`, in metres.
    pub fn height_at(&self, at: Vec2) -> f32 {
        self.field.heights.at(at)
    }

    /// The height at which a soldier stands at `(x, z)`: that of the ground, or of a walkway or stairs there.
    pub fn floor_at(&self, at: Vec2) -> f32 {
        self.field.floor(at).y
    }

    pub(crate) fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    /// Empty if no file describes it.
    pub(crate) fn scenario_id(&self) -> &str {
        self.id.map_or("", |id| self.catalog.scenarios.text_id(id))
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.rules
    }

    pub(crate) fn battlefield(&self) -> &Battlefield {
        &self.battlefield
    }

    pub(crate) fn armies(&self) -> impl Iterator<Item = ArmyId> + Clone + use<> {
        (0..self.scenario().armies.len() as u8).map(ArmyId)
    }

    pub(crate) fn army(&self, army: ArmyId) -> &Army {
        &self.scenario().armies[army.index()]
    }

    pub(crate) fn difficulty_of(&self, army: ArmyId) -> Difficulty {
        let is_players = |other| self.commander_of(other) == Commander::Player;
        let is_opposition = !self.armies().any(|other| is_players(other) && self.side_of(other) == self.side_of(army));
        match self.opposition {
            Some(chosen) if is_opposition => chosen,
            _ => self.army(army).difficulty,
        }
    }

    pub(super) fn is_led_by_the_ai(&self, army: ArmyId) -> bool {
        self.commander_of(army) == Commander::Ai
    }

    /// What an army and its allies are called together.
    pub(crate) fn side_name(&self, army: ArmyId) -> &str {
        let army = self.army(army);
        army.side_name.as_ref().unwrap_or(&army.name)
    }

    pub(crate) fn side_of(&self, army: ArmyId) -> Side {
        Side(ArmyId(self.army(army).side as u8))
    }

    /// The first tick that begins at or after this time.
    #[inline]
    pub(crate) fn ticks_in(&self, seconds: f64) -> u64 {
        // Far enough to be never, and near enough to add to.
        round_up((seconds / self.tick - 1e-6).min(1e15))
    }

    /// Rounded to the microsecond, so that tick 3 is at 0.15 and not at 0.15000000000000002.
    pub(crate) fn seconds_at(&self, tick: u64) -> f64 {
        (tick as f64 * self.tick * 1e6).round() / 1e6
    }
}

/// To 0 at the least. `ceil` would be a call on a processor of the baseline.
#[inline]
pub(super) fn round_up(number: f64) -> u64 {
    let whole = number as i64;
    whole.saturating_add(i64::from((whole as f64) < number)).max(0) as u64
}
