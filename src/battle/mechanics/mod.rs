//! Every mechanic: what it keeps on a Flag, and when in the tick it runs.

pub(super) mod abilities;
mod barriers;
pub(super) mod combat;
pub(super) mod effects;
pub(super) mod gates;
pub(super) mod morale;
pub(super) mod movement;
pub(super) mod orders;
pub(super) mod perception;
pub(super) mod pickups;
pub(super) mod recovery;
pub(super) mod reinforcements;
pub(super) mod victory;

use super::{
    ActiveTags, CombatStats, Footprint, Health, Presence, components::flag_components, divisions::InHand,
    flag_index::update_flag_index, step::Step,
};

// Other Flags read a `snapshot` component in a tick. The AI, the crowd and the screen read those and the `view` ones.
flag_components! {
    footprint: Footprint => snapshot,
    health: Health => snapshot,
    presence: Presence => snapshot,
    lifetime: reinforcements::Lifetime,
    tags: ActiveTags => snapshot,
    orders: orders::Orders,
    in_hand: InHand => view,
    intent: movement::Intent => snapshot,
    route: movement::Route,
    crowding: movement::Crowding => snapshot,
    targets: perception::Targets,
    sighting: perception::Sighting => snapshot,
    ambush: perception::Ambush,
    cooldowns: combat::Cooldowns => view,
    charge: combat::Charge,
    provoked: combat::Provoked,
    hurt: combat::Hurt,
    morale: morale::Morale => view,
    abilities: abilities::Abilities => view,
    supplies: effects::Supplies => view,
    bleeding: recovery::Bleeding,
    rest: recovery::Rest,
    stamina: recovery::Stamina,
    combat_stats: CombatStats => view,
}

/// A name for the inspector, and the steps that it times.
pub(super) type TickStage = (&'static str, &'static [Step]);

pub(super) const BEFORE_SPAWNS: &[TickStage] = &[
    (
        "Perception",
        &[
            update_flag_index,
            orders::follow_orders,
            gates::swing_gates,
            perception::choose_targets,
            perception::spring_ambushes,
            perception::guard_posts,
            perception::pursue_on_attack_move,
            perception::skirmish,
            perception::back_off,
            combat::roll_initiative,
            abilities::cast_abilities,
            orders::fail_stalled_orders,
            movement::decide_intents,
            combat::update_charges,
            recovery::spend_stamina,
        ],
    ),
    (
        "Movement",
        &[
            movement::plan_routes,
            movement::set_strides,
            movement::queue_at_passages,
            movement::propose_steps,
            movement::keep_clear_of_friends,
            movement::take_steps,
            update_flag_index,
            movement::turn_and_reshape,
            movement::finish_marches,
        ],
    ),
    ("Attacks", &[update_flag_index, combat::give_free_strikes, combat::fire_attacks, effects::pulse_statuses]),
    (
        "Damage",
        &[
            effects::apply_damage_effects,
            combat::land_hits,
            effects::expire_statuses,
            effects::apply_effects,
            effects::use_supplies,
            effects::heal_on_terrain,
        ],
    ),
    ("Deaths", &[recovery::sort_casualties, pickups::drop_pickups]),
    // Before morale, so that a Flag counts for its side on the tick that it arrives.
    (
        "Reinforcements",
        &[
            reinforcements::add_recruits,
            reinforcements::merge_flags,
            reinforcements::spawn_due_flags,
            effects::apply_spawn_effects,
        ],
    ),
];

/// A summoned Flag's entity is spawned between the two lists.
pub(super) const AFTER_SPAWNS: &[TickStage] = &[
    (
        "Morale",
        &[combat::update_soldier_counts, update_flag_index, morale::update_morale, combat::update_soldier_counts],
    ),
    ("Recovery", &[recovery::update_rest]),
    // What each side can see, as the view and the next tick will have it.
    ("Sight", &[perception::hide, perception::update_sight]),
    ("Victory", &[pickups::take_pickups, victory::check_victory]),
];
