//! An ability takes effect.

use bevy::platform::collections::HashSet;

use super::Targeting;
use crate::battle::{
    AttackId, FlagSnapshot,
    mechanics::{
        combat::AttackLauncher,
        effects::{Cause, Effect, Effects},
    },
    random::{Rng, RngPurpose},
};

/// `index` counts through the caster's abilities. Returns whether it acted on anyone.
pub(super) fn release<'a>(
    targeting: Targeting<'a>,
    index: usize,
    targets: &[&'a FlagSnapshot],
    launcher: &mut AttackLauncher<'a>,
    effects: &mut Effects,
) -> bool {
    let Targeting { battle, own, ability, .. } = targeting;
    let id = battle.catalog.units[own.unit].abilities[index];
    let casters = f64::from(own.footprint.soldiers);
    let given = [
        (!ability.cures.is_empty()).then_some(Effect::Cure(id)),
        (ability.heal > 0.0).then_some(Effect::Heal(ability.heal * casters)),
        // With damage, it arrives with the blow.
        if ability.harm.is_none() { ability.status.map(Effect::Status) } else { None },
        (ability.raise > 0.0).then(|| Effect::Raise((ability.raise * casters - 1e-9).ceil() as u32)),
    ];
    let mut rng = Rng::new(battle.seed, own.key, launcher.clock.tick, RngPurpose::Ability(index));
    // Where the areas of an aura's targets overlap, a Flag is still acted on once.
    let mut done = HashSet::new();
    for &target in targets {
        let near = launcher.flag_index.near(target, ability.area.unwrap_or(0.0));
        let mut acted_on: Vec<_> = targeting.acts_on(target, near).filter(|other| done.insert(other.id)).collect();
        for other in acted_on.iter().filter(|other| targeting.is_for(other)) {
            effects.add(Cause::Flag(own.id), other.id, given.into_iter().flatten());
        }
        acted_on.retain(|other| targeting.strikes(other));
        if !acted_on.is_empty() {
            launcher.launch_on(own, AttackId::of_ability(id), target.id, &acted_on, &mut rng);
        }
    }
    let nearest = targets.iter().min_by(|a, b| own.gap_to(a).total_cmp(&own.gap_to(b)).then(a.key.cmp(&b.key)));
    if let Some(target) = nearest
        && ability.summon.is_some()
        && !done.is_empty()
    {
        effects.add(Cause::Flag(own.id), target.id, [Effect::Summon(index)]);
    }
    !done.is_empty()
}
