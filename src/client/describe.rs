//! What the player is told of a unit, an item, a Flag, a gate and the ground.

use bevy::prelude::*;

use crate::{
    battle::{Activity, Battle, BattleView, FlagId, FlagView, GateId, Order, PickupState, Presence, ScalingStage},
    client::{order_buttons::ORDER_BUTTONS, widgets::Tooltip},
    defs::{Ability, Aim, Attack, Catalog, Equipment, GateState, Modifiers, Perk, Slot, StateTag, Unit},
    field::Stretch,
    files::Id,
    narration::flag_title,
};

pub(super) const DOT: &str = "  ·  ";

pub(super) fn describe_flag(battle: &Battle, view: &BattleView, flag: &FlagView) -> Tooltip {
    let (catalog, unit, rules) = (&battle.catalog, &battle.catalog.units[flag.unit], battle.rules());
    let wounded = (flag.health.wounded > 0).then(|| format!(", {} wounded", flag.health.wounded));
    let strength =
        format!("{} of {} soldiers{}", flag.living(), flag.health.full_strength, wounded.unwrap_or_default());
    let tags = [doing(battle, view, flag), flag.ground.words(catalog)].into_iter();

    let morale = rules
        .morale
        .as_ref()
        .map(|_| format!("Morale {:.0}, {}", flag.morale.value.max(0.0), flag.morale.state.name()));
    let stamina = rules.fatigue.as_ref().map(|_| format!("Stamina {:.0}%", flag.stamina * 100.0));
    let ammo = flag
        .cooldowns
        .0
        .iter()
        .filter_map(|timer| Some(format!("{}: {} left", battle.name_of(timer.attack), timer.ammo?)));
    let reserves = unit
        .resources
        .iter()
        .zip(&flag.abilities.reserves)
        .map(|(reserve, left)| format!("{} {left:.0}", reserve.name));
    let supplies =
        unit.supplies.iter().zip(&flag.supplies.0).map(|(supply, stock)| format!("{} × {}", supply.name, stock.uses));
    let statuses = flag.tags.statuses.iter().map(|borne| {
        let stacks = if borne.stacks > 1 { format!(" × {}", borne.stacks) } else { String::new() };
        format!("{}{stacks}: {}", catalog.statuses[borne.status].name, catalog.statuses[borne.status].description)
    });

    let line = |parts: &mut dyn Iterator<Item = String>| parts.collect::<Vec<_>>().join(DOT);
    let lines = [
        strength,
        line(&mut { tags }),
        line(&mut morale.into_iter().chain(stamina)),
        line(&mut ammo.chain(reserves).chain(supplies)),
        line(&mut unit.kit.items.iter().map(|id| catalog.items[*id].name.clone())),
    ];
    let traits = unit.traits(catalog).into_iter().map(|found| found.words);
    let lines = lines.into_iter().chain(statuses).chain(traits).filter(|line| !line.is_empty());
    Tooltip::new(
        format!("{}{DOT}{}", with_level(flag_title(battle, view, flag), unit), battle.army(flag.army).name),
        lines.collect::<Vec<_>>().join("\n"),
    )
}

pub(super) fn describe_unit(catalog: &Catalog, unit: &Unit) -> Tooltip {
    let Unit { soldiers, health, speed, armour, defence, .. } = unit;
    let body =
        format!("{soldiers} soldiers{DOT}health {health}{DOT}speed {speed}\ndefence {defence}{DOT}armour {armour}");
    let attacks = unit.attacks.iter().map(describe_attack);
    let abilities = unit
        .own_abilities()
        .map(|(_, id)| format!("Ability: {}", catalog.abilities[id].name))
        .chain(unit.traits(catalog).into_iter().map(|found| found.words));
    let lines: Vec<_> = [unit.description.clone(), body].into_iter().chain(attacks).chain(abilities).collect();
    Tooltip::new(with_level(unit.name.clone(), unit), effects(&lines.join("\n"), &unit.modifiers))
}

pub(super) fn describe_ability(catalog: &Catalog, ability: &Ability) -> String {
    let figures = [
        (ability.target != Aim::Caster && ability.has_range).then(|| format!("Range {} m", ability.range)),
        ability.area.map(|metres| format!("Area {metres} m")),
        ability.damage.map(|damage| format!("Damage {:.0} for each caster", damage.mean())),
        (ability.heal > 0.0).then(|| format!("Heals {} for each caster", ability.heal)),
        (ability.cost > 0.0).then(|| format!("{} {}", ability.cost, ability.resource_name)),
        Some(format!("Every {} s", ability.cooldown)),
    ];
    let figures = figures.into_iter().flatten().collect::<Vec<_>>().join(DOT);
    let ground = ability.leaves.as_ref().map(|patch| effects("", &catalog.terrain[patch.terrain].modifiers));
    let lines = [ability.description.clone(), figures].into_iter().chain(ability.patch_words(catalog)).chain(ground);
    lines.collect::<Vec<_>>().join("\n").trim().into()
}

fn with_level(name: String, unit: &Unit) -> String {
    if unit.kit.level > 1 { format!("{name}, level {}", unit.kit.level) } else { name }
}

fn describe_attack(attack: &Attack) -> String {
    let reach = attack.range.map(|metres| format!(", to {metres} m")).unwrap_or_default();
    let whose = if attack.officer.is_some() { ", its officer's" } else { "" };
    format!("{}{whose}: {:.1} damage every {} s{reach}", attack.name, attack.damage.mean(), attack.cooldown)
}

/// Its description is on the first line, and what it does on the rest.
pub(super) fn describe_item(catalog: &Catalog, id: Id<Equipment>) -> Tooltip {
    let item = &catalog.items[id];
    let hands = match item.slot {
        Slot::OffHand => Some("In place of a shield".into()),
        _ => item.two_handed.then(|| "Takes both hands: slower, and stronger with Strength".into()),
    };
    let supplies = item.supplies.iter().map(|supply| {
        let heals = (supply.heal > 0.0).then(|| format!("heals each soldier by {}", supply.heal));
        let status = supply.status.map(|id| &catalog.statuses[id]);
        let status = status.map(|status| format!("{} for {} s", status.name, status.duration));
        let does = heals.into_iter().chain(status).collect::<Vec<_>>().join(" and ");
        format!("{} × {}, used below {:.0}% health: {does}", supply.name, supply.uses, supply.below * 100.0)
    });
    let limit = item.only_for.as_ref().map(|limit| format!("For {}", limit.words));
    let rank =
        item.requires.map(|needed| format!("Needs rank {} in {}", needed.rank, catalog.skills[needed.skill].name));
    let sets =
        catalog.sets.iter().filter(|(_, set)| set.items.contains(&id)).map(|(_, set)| format!("Part of {}", set.name));
    let lines = [item.description.replace('\n', " ")].into_iter().chain(item.attack.as_ref().map(describe_attack));
    let lines = lines
        .chain(item.modifiers.words().map(String::from))
        .chain(supplies)
        .chain(item.cursed.then(|| "Cursed: once taken up, it cannot be put down".into()))
        .chain(hands)
        .chain(sets)
        .chain(rank)
        .chain(limit);
    Tooltip::new(format!("{}{DOT}{}", item.name, item.slot.name()), lines.collect::<Vec<_>>().join("\n"))
}

pub(super) fn describe_perk(catalog: &Catalog, perk: &Perk) -> Tooltip {
    let of_ability = |when: String, id: Id<Ability>| {
        let ability = &catalog.abilities[id];
        let status = ability.status.map(|id| &catalog.statuses[id]);
        let status = status.map(|status| {
            effects(&format!("{} for {} s: {}", status.name, status.duration, status.description), &status.modifiers)
        });
        let lines = [format!("{when}: {}", ability.name), describe_ability(catalog, ability)].into_iter().chain(status);
        lines.collect::<Vec<_>>().join("\n")
    };
    let cast = perk.abilities.iter().map(|id| of_ability("Ability".into(), *id));
    let reactions =
        perk.reactions.iter().map(|own| of_ability(format!("{}{}", own.on.words(), own.words), own.ability));
    Tooltip::new(&perk.name, effects(&cast.chain(reactions).collect::<Vec<_>>().join("\n"), &perk.modifiers))
}

pub(super) fn describe_pickup(battle: &Battle, view: &BattleView, near: Vec2) -> Option<Tooltip> {
    battle.scenario().pickups.iter().zip(&view.pickups).find_map(|(pickup, fate)| {
        let PickupState::Lying { at, since, .. } = *fate else { return None };
        let left = pickup.lasts.map(|lasts| lasts + battle.seconds_at(since) - view.seconds);
        let left = left.map(|seconds| format!("\nIt is gone in {seconds:.0} s.")).unwrap_or_default();
        let body =
            format!("A Flag that stands here for {} s, out of any melee, takes {}.{left}", pickup.takes, pickup.name);
        (near.distance(at.into()) <= pickup.reach.max(3.0)).then(|| Tooltip::new("Left on the field", body))
    })
}

/// A description, and under it what the modifiers really do.
pub(super) fn effects(description: &str, modifiers: &Modifiers) -> String {
    [description].into_iter().chain(modifiers.words()).collect::<Vec<_>>().join("\n").trim().into()
}

/// An enemy's orders are his secret.
fn doing(battle: &Battle, view: &BattleView, flag: &FlagView) -> String {
    let name = |id: FlagId| flag_title(battle, view, view.flag(id));
    let order = if battle.is_players_flag(flag) { flag.orders.first() } else { None };
    match (flag.activity, order) {
        _ if flag.is(StateTag::Routing) => "Fleeing".into(),
        _ if flag.tags.is_at_rest() => "At rest".into(),
        _ if !flag.tags.can_act() => "Helpless".into(),
        _ if flag.is(StateTag::Casting) => "Casting".into(),
        (Activity::Fighting { foe }, _) => format!("Fighting {}", name(foe)),
        (Activity::Shooting { target, .. }, _) => format!("Shooting at {}", name(target)),
        (Activity::Breaching { structure, .. }, _) => format!("Breaking a {}", structure.noun()),
        (_, Some(order)) if let Some(structure) = order.structure(battle) => format!("Breaking a {}", structure.noun()),
        (Activity::Climbing, _) => "Climbing the wall".into(),
        _ if flag.climb.is(ScalingStage::Docked) => "Standing against the wall".into(),
        (Activity::Marching, Some(Order::Climb { .. })) => "Making for the wall".into(),
        (Activity::Evading, _) => "Keeping its distance".into(),
        (Activity::Waiting, _) if flag.crowding.waits_behind > 0 => "Waiting behind a friend".into(),
        (Activity::Waiting, _) => "Waiting its turn to pass".into(),
        (_, Some(Order::AttackMove(_))) => "Attack-moving".into(),
        (_, Some(Order::Attack { target })) => format!("Attacking {}", name(*target)),
        (_, Some(Order::Cast { .. } | Order::CastAt { .. })) => "Making ready to cast".into(),
        (_, Some(Order::Merge { .. })) => "Merging".into(),
        (_, Some(_)) if let Some(button) = ORDER_BUTTONS.iter().find(|button| button.is_followed_by(view, flag)) => {
            button.doing.into()
        }
        _ if flag.is(StateTag::Running) => "Running".into(),
        (Activity::Marching, _) | (_, Some(Order::Move(_))) => "Marching".into(),
        (Activity::Holding, _) => "Idle".into(),
    }
}

pub(super) fn describe_gate(battle: &Battle, view: &BattleView, id: GateId) -> Tooltip {
    let (gate, built) = (&view.gates.all[id.index()], &battle.battlefield().gates[id.index()]);
    let holder = gate.holder.map_or("nobody", |army| &battle.army(army).name);
    let is_ours = gate.holder.map(|army| battle.side_of(army) == battle.side_of(battle.home_army()));
    let advice = match (gate.state, is_ours) {
        (GateState::Broken, _) => "Anyone can pass.",
        (_, Some(true)) if gate.is_shut() => "With a Flag selected, right-click to open it.",
        (_, Some(true)) => "With a Flag selected, right-click to lock it against the enemy.",
        (GateState::Open, _) => "Anyone can pass.",
        (_, None) => "Right-click to open it with a Flag beside it, or else to break it down.",
        (_, Some(false)) => "Right-click to break it down.",
    };
    let body = format!("Held by {holder}{DOT}{:.0}% whole\n{advice}", gate.health / built.body.health * 100.0);
    Tooltip::new(format!("Gate, {}", gate.state.name()), body)
}

pub(super) fn describe_wall(battle: &Battle, view: &BattleView, stretch: &Stretch) -> Tooltip {
    let wall = &battle.battlefield().walls[stretch.wall];
    let whole = view.walls.stretches.get(stretch.id.index()).map_or(1.0, |live| live.strength);
    let state = wall.health.map_or("It cannot be broken".into(), |_| format!("{:.0}% whole", whole * 100.0));
    let walkway =
        battle.battlefield().wall_terrains.filter(|_| wall.walkway).map(|ids| &battle.catalog.terrain[ids.walkway]);
    let advice = [
        walkway.map(|_| {
            "Right-click: foot man it from inside, and climb it from outside. A siege tower rolls up to it.".into()
        }),
        wall.health.map(|_| "Right-click with engines or giants to batter it.".into()),
        walkway.map(|walkway| effects(&walkway.description, &walkway.modifiers)),
    ];
    let lines = [format!("{} m high{DOT}{state}", wall.height)].into_iter().chain(advice.into_iter().flatten());
    Tooltip::new("Wall", lines.collect::<Vec<_>>().join("\n"))
}

/// Only ground that there is something to say about.
pub(super) fn describe_ground(battle: &Battle, view: &BattleView, at: Vec2) -> Option<Tooltip> {
    let patch = view.patches.iter().rfind(|patch| patch.at.distance(at) < patch.radius);
    let terrain = &battle.catalog.terrain[patch.map_or(battle.field.terrain_at(at), |patch| patch.terrain)];
    let crossing =
        terrain.passable_for.as_ref().filter(|_| !terrain.passable).map(|limit| format!("Only for {}", limit.words));
    let left = patch.map(|patch| format!("It is gone in {:.0} s.", battle.seconds_at(patch.ends) - view.seconds));
    let lines: Vec<_> = [effects(&terrain.description, &terrain.modifiers)]
        .into_iter()
        .chain(terrain.harm_words())
        .chain(crossing)
        .chain(left)
        .collect();
    let body = lines.join("\n").trim().to_owned();
    (battle.battlefield().contains(at) && !body.is_empty()).then(|| Tooltip::new(&terrain.name, body))
}

pub(super) fn fate_of(flag: &FlagView) -> &'static str {
    match flag.presence {
        Presence::Coming { .. } => "not come",
        Presence::Merged => "merged",
        Presence::Removed => "removed",
        Presence::Present if !flag.is_alive() => "destroyed",
        _ if !flag.stands() => "fled",
        _ => "stood",
    }
}
