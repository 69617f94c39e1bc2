//! A battle's state that has come from another machine: reading it, and finding where it differs from one's own.

use serde_json::Value;

use super::{Battle, BattleState, Gates, SavedBattle, Walls, mechanics::victory::Goals, state::LiveState};

impl BattleState {
    /// `battle` is the same one, at any moment. Returns `None` if the bytes cannot be of it.
    pub fn from_bytes(bytes: &[u8], battle: &Battle) -> Option<Self> {
        let mut state = Self { battle: battle.clone(), live: postcard::from_bytes::<LiveState>(bytes).ok()? };
        if !state.has_its_parts() || !SavedBattle::of(&state).fits(battle) {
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

    /// Whether its lists are as long as the battle's, and its Flags name what the catalog has.
    fn has_its_parts(&self) -> bool {
        let Self { battle, live } = self;
        let catalog = &battle.catalog;
        let walls = Walls::of(battle);
        let flags_fit = live.flags.iter().enumerate().all(|(index, bundle)| {
            let (flag, tags) = (&bundle.flag, &bundle.tags);
            flag.id.index() == index
                && battle.armies().any(|army| army == flag.army && battle.side_of(army) == flag.side)
                && flag.division.is_none_or(|id| battle.army_of(id) == Some(flag.army))
                && catalog.units.has(flag.unit)
                && tags.stance.is_none_or(|id| catalog.stances.has(id))
                && tags.formation.is_none_or(|id| catalog.formations.has(id))
                && tags.statuses.iter().all(|active| catalog.statuses.has(active.status))
                && bundle.abilities.summoned.iter().all(|(_, id)| id.index() < live.flags.len())
                && bundle.footprint.soldiers <= bundle.health.full_strength
        });
        flags_fit
            && live.patches.lying.iter().chain(&live.patches.coming).all(|patch| catalog.terrain.has(patch.terrain))
            && live.gates.all.iter().map(|gate| gate.id).eq(Gates::of(battle).all.iter().map(|gate| gate.id))
            && live.goals.0.iter().map(|goal| goal.army).eq(Goals::of(battle).0.iter().map(|goal| goal.army))
            && live.walls.stretches.len() == walls.stretches.len()
            && live.walls.towers.len() == walls.towers.len()
            && live.divisions.0.len() == battle.divisions().count()
    }

    /// In words: the first Flag and field that differ, or else the first other field, with both values.
    pub fn first_difference(&self, theirs: &Self) -> Option<String> {
        let in_a_flag = self.flags.iter().zip(&theirs.flags).find_map(|(own, theirs)| {
            let field = first_field("", &serde_json::to_value(own).ok()?, &serde_json::to_value(theirs).ok()?)?;
            Some(format!("Flag `{}`, {field}", own.name))
        });
        in_a_flag.or_else(|| {
            first_field("", &serde_json::to_value(&self.live).ok()?, &serde_json::to_value(&theirs.live).ok()?)
        })
    }
}

fn first_field(path: &str, own: &Value, theirs: &Value) -> Option<String> {
    let inside = |step: &str| if path.is_empty() { step.to_owned() } else { format!("{path}.{step}") };
    match (own, theirs) {
        (Value::Object(own), Value::Object(theirs)) if own.keys().eq(theirs.keys()) => {
            own.iter().find_map(|(key, value)| first_field(&inside(key), value, &theirs[key]))
        }
        (Value::Array(own), Value::Array(theirs)) if own.len() == theirs.len() => {
            (0..own.len()).find_map(|index| first_field(&inside(&index.to_string()), &own[index], &theirs[index]))
        }
        // As text, so that 0 and -0 differ here as they do in the hash.
        _ => {
            let [own, theirs] = [own, theirs].map(Value::to_string);
            (own != theirs).then(|| format!("field `{path}`: {own:.200} here, and {theirs:.200} on the host"))
        }
    }
}
