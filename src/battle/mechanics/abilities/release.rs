//! An ability takes effect.

use bevy::platform::collections::HashSet;

use super::{CastTarget, Targeting};
use crate::battle::{
    AttackId, Footprint, LivePatch,
    mechanics::{
        combat::AttackLauncher,
        effects::{Cause, Effect, Effects},
    },
    random::{Rng, RngPurpose},
};

/// `index` counts through the caster's abilities. Returns whether it acted on anyone or anywhere.
pub(super) fn release<'a>(
    targeting: Targeting<'a>,
    (index, casters): (usize, u32),
    targets: &[CastTarget],
    launcher: &mut AttackLauncher<'a>,
    effects: &mut Effects,
) -> bool {
    let Targeting { battle, own, ability, .. } = targeting;
    let flag_index = launcher.flag_index;
    let now = launcher.clock.tick;
    let id = battle.catalog.units[own.unit].abilities[index];
    let given = [
        (!ability.cures.is_empty()).then_some(Effect::Cure(id)),
        (ability.heal > 0.0).then_some(Effect::Heal(ability.heal * f64::from(casters))),
        // With damage, it arrives with the blow.
        if ability.harm.is_none() { ability.status.map(Effect::Status) } else { None },
        (ability.raise > 0.0).then(|| Effect::Raise((ability.raise * f64::from(casters) - 1e-9).ceil() as u32)),
    ];
    let footprint_of = |target: CastTarget| match target {
        CastTarget::Flag(id) => flag_index[id].footprint,
        CastTarget::Place(at) => Footprint::point(at),
    };
    let mut rng = Rng::new(battle.seed, own.key, now, RngPurpose::Ability(index));
    // Where the areas of an aura's targets overlap, a Flag is still acted on once.
    let mut done = HashSet::new();
    for &target in targets {
        let at = footprint_of(target).centre;
        let reach = ability.area.unwrap_or(0.0);
        let mut acted_on: Vec<_> = match target {
            CastTarget::Flag(id) => {
                targeting.acts_on(&flag_index[id], flag_index.near(&flag_index[id], reach)).collect()
            }
            CastTarget::Place(_) => targeting.acts_round(at, flag_index.around(at, reach)).collect(),
        };
        acted_on.retain(|other| done.insert(other.id));
        for other in acted_on.iter().filter(|other| targeting.is_for(other)) {
            effects.add(Cause::Flag(own.id), other.id, given.into_iter().flatten());
        }
        acted_on.retain(|other| other.is_alive() && targeting.strikes(other));
        let is_shot = !acted_on.is_empty() || (ability.harm.is_some() && target.flag().is_none());
        let flight = if is_shot {
            launcher.launch_on((own, casters), AttackId::of_ability(id), (target.flag(), at), &acted_on, &mut rng)
        } else {
            0
        };
        if let Some(patch) = &ability.leaves {
            let begins = now + flight + 1;
            let patch = LivePatch {
                terrain: patch.terrain,
                at,
                radius: patch.radius,
                by: own.id,
                begins,
                ends: begins + battle.ticks_in(patch.lasts),
            };
            effects.add(Cause::Flag(own.id), own.id, [Effect::Leave(patch)]);
        }
    }
    let has_acted =
        !done.is_empty() || targets.iter().any(|target| ability.leaves.is_some() || target.flag().is_none());
    let gap = |target: &&CastTarget| {
        (own.footprint.gap(&footprint_of(**target)).metres, target.flag().map(|id| flag_index[id].key))
    };
    let nearest = targets.iter().min_by(|a, b| gap(a).0.total_cmp(&gap(b).0).then(gap(a).1.cmp(&gap(b).1)));
    if let Some(target) = nearest.filter(|_| has_acted) {
        let summons = ability.summon.is_some().then(|| Effect::Summon(index, footprint_of(*target)));
        let sacrifice = (ability.sacrifice > 0.0).then_some(Effect::Sacrifice(id, ability.sacrifice));
        effects.add(Cause::Flag(own.id), own.id, summons.into_iter().chain(sacrifice));
    }
    has_acted
}
