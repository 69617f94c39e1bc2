//! Whether an ability is worth casting. Flags that cast by themselves and the AI both ask this.

use crate::{
    battle::{Battle, Standing, Strike},
    data::{Ability, Aim, Cue},
};

/// Roughly the health that casting it on `target` would win, or 0 if it would be wasted.
pub(crate) fn worth_of_casting(battle: &Battle, own: &Standing, ability: &Ability, target: &Standing) -> f64 {
    let is_of_its_kind = match ability.target {
        Aim::Enemy => target.side != own.side && target.stands(),
        Aim::Friend => target.side == own.side,
        Aim::Caster => target.id == own.id,
    };
    if !is_of_its_kind || !ability.suits(&target.fighter(battle)) {
        return 0.0;
    }
    let (casters, health) = (f64::from(own.footprint.soldiers), &target.health);
    let harm = match &ability.harm {
        // It would hit the friends who are fighting there.
        Some(harm) if harm.area.is_some() && !harm.spares_friends && target.is(Cue::Engaged) => return 0.0,
        Some(_) if ability.target == Aim::Caster => f64::from(own.is(Cue::Engaged)) * health.pool,
        Some(harm) => (Strike::between(battle, own, harm, target).expected() * casters).min(health.pool),
        None => 0.0,
    };
    // A scratch is not worth a casting.
    let missing = health.ceiling(target.footprint.soldiers) - health.pool;
    let healed = Some(missing.min(ability.heal * casters))
        .filter(|healed| *healed >= (ability.heal * casters / 2.0).min(health.per_soldier).min(health.full() / 4.0));
    let raised = (ability.raise * casters).ceil().min(health.dead().into()) * health.per_soldier;

    let borne = || target.situation.statuses.iter().map(|borne| borne.status);
    let is_pressed = [Cue::Engaged, Cue::Wavering, Cue::Routing].into_iter().any(|cue| target.is(cue));
    let wants_status = ability.status.is_some_and(|status| borne().all(|other| other != status))
        && (is_pressed || (ability.target == Aim::Enemy && ability.harm.is_none()));
    let wants_cure =
        borne().any(|id| battle.catalog.statuses[id].keywords.iter().any(|key| ability.cures.contains(key)));
    let boons = [wants_status, wants_cure, ability.summon.is_some()].into_iter().filter(|boon| *boon).count();
    (harm + healed.unwrap_or(0.0) + raised + boons as f64 * health.pool / 10.0).max(0.0)
}
