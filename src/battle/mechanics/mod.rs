//! Every mechanic: what it keeps on a Flag, and when in the tick it runs.

pub(super) mod abilities;
mod barriers;
pub(super) mod combat;
pub(super) mod effects;
pub(super) mod flight;
pub(super) mod gates;
pub(super) mod morale;
pub(super) mod movement;
mod officers;
pub(super) mod orders;
pub(super) mod patches;
pub(super) mod perception;
pub(super) mod pickups;
pub(super) mod recovery;
pub(super) mod reinforcements;
pub(super) mod siege;
pub(super) mod story;
pub(super) mod victory;

use super::{
    ActiveTags, CombatStats, Footprint, Health, Presence,
    components::flag_components,
    divisions::InHand,
    flag_index::update_flag_index,
    step::Step::{self, Each, Once},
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
    climb: siege::Climb => snapshot,
    targets: perception::Targets,
    sighting: perception::Sighting => snapshot,
    ambush: perception::Ambush,
    cooldowns: combat::Cooldowns => view,
    charge: combat::Charge,
    provoked: combat::Provoked,
    hurt: combat::Hurt,
    morale: morale::Morale => view,
    abilities: abilities::Abilities => view,
    reactions: abilities::Reactions,
supplies: effects::Supplies => view,
    bleeding: recovery::Bleeding,
    rest: recovery::Rest,
    stamina: recovery::Stamina,
    combat_stats: CombatStats => view,
}

/// A name for the inspector, and the steps that it times.
pub(super) type TickStage = (&'static str, &'static [Step]);

pub(super) const UPDATE_FLAG_INDEX: Step = Once(update_flag_index);

/// After a change from outside.
pub(super) const RECOUNT: &[Step] =
    &[Each(combat::update_soldier_counts), Each(officers::count_officers), UPDATE_FLAG_INDEX];
pub(super) const UPDATE_SIGHT: &[Step] =
    &[UPDATE_FLAG_INDEX, Once(perception::list_watchers), Each(perception::update_sight)];

pub(super) const BEFORE_SPAWNS: &[TickStage] = &[
    (
        "Perception",
        &[
            UPDATE_FLAG_INDEX,
            Once(orders::follow_orders),
            Once(gates::swing_gates),
            Once(siege::climb_walls),
            Each(perception::choose_targets),
            Each(perception::guard_posts),
            Each(perception::pursue_on_attack_move),
            Each(perception::skirmish),
            Each(perception::back_off),
            Each(combat::roll_initiative),
            Each(perception::end_ambushes),
            Once(perception::spring_ambushes),
            Once(abilities::cast_abilities),
        ],
    ),
    (
        "Movement",
        &[
            Each(orders::fail_stalled_orders),
            Each(movement::decide_intents),
            Each(combat::update_charges),
            Each(recovery::spend_stamina),
            Each(movement::review_routes),
            Once(movement::search_paths),
            Each(movement::set_strides),
            Each(movement::join_queues),
            Once(movement::keep_groups_together),
            Once(movement::wait_in_queues),
            Each(movement::propose_steps),
            Each(movement::keep_clear_of_friends),
            Once(movement::share_steps),
            Each(movement::take_steps),
            UPDATE_FLAG_INDEX,
            Each(movement::turn_and_reshape),
            Each(movement::finish_marches),
        ],
    ),
    (
        "Attacks",
        &[
            UPDATE_FLAG_INDEX,
            Once(combat::give_free_strikes),
            Once(combat::fire_attacks),
            Once(siege::man_towers),
            Each(combat::cool_attacks),
            Each(combat::forget_hurts),
            Once(effects::pulse_statuses),
            Once(effects::harm_on_terrain),
            Once(siege::fell_walls),
        ],
    ),
    (
        "Damage",
        &[
            Once(effects::apply_damage_effects),
            Once(combat::land_hits),
            Once(effects::expire_statuses),
            Once(effects::apply_effects),
            Once(effects::use_supplies),
            Once(effects::heal_on_terrain),
        ],
    ),
    (
        "Reactions",
        &[
            Once(abilities::react),
            Once(effects::apply_damage_effects),
            Once(combat::land_hits),
            Once(effects::apply_effects),
        ],
    ),
    ("Deaths", &[Each(recovery::sort_casualties), Once(pickups::drop_pickups)]),
    // Before morale, so that a Flag counts for its side on the tick that it arrives.
    (
        "Reinforcements",
        &[
            Once(reinforcements::add_recruits),
            Once(reinforcements::merge_flags),
            Once(reinforcements::spawn_due_flags),
            Once(effects::apply_spawn_effects),
            Once(patches::lay_patches),
        ],
    ),
];

/// A summoned Flag's entity is spawned between the two lists.
pub(super) const AFTER_SPAWNS: &[TickStage] = &[
    (
        "Morale",
        &[
            Each(combat::update_soldier_counts),
            Each(officers::count_officers),
            UPDATE_FLAG_INDEX,
            Once(morale::survey_sides),
            Each(morale::update_morale),
            Each(combat::update_soldier_counts),
            Each(recovery::update_rest),
            Each(flight::fly_or_land),
            Once(combat::drop_hits_on_the_gone),
        ],
    ),
    // What each side can see, as the view and the next tick will have it.
    ("Sight", &[Once(perception::list_watchers), Each(perception::hide), Each(perception::update_sight)]),
    ("Victory", &[Once(pickups::take_pickups), Once(story::fire_triggers), Once(victory::check_victory)]),
];
