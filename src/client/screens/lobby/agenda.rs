//! The host chooses what is to be fought.

use std::{mem::Discriminant, time::SystemTime};

use bevy::prelude::*;

use super::{host, with_host};
use crate::{
    client::{
        screens::{
            custom::{catalog, setup, step_field},
            custom_setup::BUDGETS,
        },
        state::{ErrorNotice, GameData},
        widgets::{Look, OnPress, Tooltip, cycled, small_button, stepped_setting},
    },
    defs::{Campaign, Catalog, Scenario},
    files::Id,
    net::{Agenda, SavedParty, Session},
    setup::{ARMY_NAMES, CustomArmy, CustomBattle, random_roster},
};

#[derive(Clone, Copy, PartialEq)]
enum AgendaChoice {
    Custom,
    Campaign(Id<Campaign>),
    Scenario(Id<Scenario>),
}

fn by_chance() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().subsec_nanos().into()
}

/// As the Custom battle screen has it, with new dice.
pub(in crate::client::screens) fn custom_agenda(world: &World) -> Agenda {
    Agenda::Custom(CustomBattle { seed: by_chance(), ..setup(world).battle.clone() }, setup(world).budget)
}

pub(super) fn key(world: &World) -> Option<(Discriminant<Agenda>, bool)> {
    let agenda = host(world)?.agenda();
    Some((std::mem::discriminant(agenda), matches!(agenda, Agenda::Campaign { saved: Some(_), .. })))
}

pub(super) fn fill(In(settings): In<Entity>, session: Option<Res<Session>>, mut commands: Commands) {
    let Some(host) = session.as_ref().and_then(|session| session.as_host()) else { return };
    commands.entity(settings).with_children(|settings| {
        settings.spawn(stepped_setting("Battle", title, step));
        match host.agenda() {
            Agenda::Custom(..) => custom_settings(settings),
            Agenda::Campaign { id, save, saved: Some(_), .. } => {
                let (id, save) = (*id, save.clone());
                let afresh = OnPress::new(move |world| {
                    let retired = SavedParty::retire(&save);
                    choose(
                        world,
                        retired.and_then(|()| Agenda::campaign(catalog(world), id, by_chance(), Some(save.clone()))),
                    );
                });
                let tip = Tooltip::new("New party", "Start from nothing. The old save is kept beside the new.");
                settings.spawn((small_button("New party", Look::Plain, afresh), tip));
            }
            _ => {}
        }
    });
}

fn title(world: &World) -> String {
    match host(world).map(|host| host.agenda()) {
        Some(Agenda::Custom(..)) => "Custom battle".into(),
        Some(Agenda::Campaign { .. }) if catalog(world).campaigns.len() == 1 => "Campaign".into(),
        _ => super::lobby(world).map(|lobby| lobby.title.clone()).unwrap_or_default(),
    }
}

fn step(world: &mut World, by: isize) {
    let data = catalog(world);
    let now = match host(world).map(|host| host.agenda()) {
        Some(Agenda::Scenario { id, .. }) => AgendaChoice::Scenario(*id),
        Some(Agenda::Campaign { id, .. }) => AgendaChoice::Campaign(*id),
        _ => AgendaChoice::Custom,
    };
    let campaigns = data.campaigns.iter().map(|(id, _)| AgendaChoice::Campaign(id));
    let scenarios = data
        .scenarios
        .iter()
        .filter(|(_, scenario)| scenario.lessons.is_empty())
        .map(|(id, _)| AgendaChoice::Scenario(id));
    let all: Vec<_> = [AgendaChoice::Custom].into_iter().chain(scenarios).chain(campaigns).collect();
    let next = match cycled(&all, now, by) {
        AgendaChoice::Custom => Ok(custom_agenda(world)),
        AgendaChoice::Campaign(id) => Agenda::campaign(data, id, by_chance(), None),
        AgendaChoice::Scenario(id) => Ok(Agenda::Scenario { id, seed: by_chance(), opposition: None }),
    };
    choose(world, next);
}

fn choose(world: &mut World, agenda: Result<Agenda, String>) {
    match agenda {
        Ok(agenda) => with_host(world, |host| host.set_agenda(agenda)),
        Err(fault) => world.resource_mut::<ErrorNotice>().0 = Some(fault),
    }
}

fn custom(world: &World) -> Option<(&CustomBattle, u32)> {
    if let Agenda::Custom(battle, budget) = host(world)?.agenda() { Some((battle, *budget)) } else { None }
}

fn change_custom(world: &mut World, change: impl FnOnce(&mut CustomBattle, &mut u32, &Catalog)) {
    let Some((mut battle, mut budget)) = custom(world).map(|(battle, budget)| (battle.clone(), budget)) else { return };
    change(&mut battle, &mut budget, &world.resource::<GameData>().catalog);
    choose(world, Ok(Agenda::Custom(battle, budget)));
}

fn custom_settings(settings: &mut ChildSpawnerCommands) {
    let shown = |words: fn(&CustomBattle, u32, &Catalog) -> String| {
        move |world: &World| {
            custom(world).map(|(battle, budget)| words(battle, budget, catalog(world))).unwrap_or_default()
        }
    };
    settings.spawn(stepped_setting("Field", shown(|battle, _, catalog| battle.field_name(catalog)), |world, by| {
        change_custom(world, |battle, _, catalog| step_field(battle, catalog, by));
    }));
    settings.spawn(stepped_setting("Armies", shown(|battle, _, _| battle.armies.len().to_string()), |world, by| {
        change_custom(world, |battle, budget, catalog| {
            let count = battle.armies.len().saturating_add_signed(by).clamp(2, ARMY_NAMES.len());
            let faction = catalog.offered_factions().into_iter().cycle().nth(count - 1);
            let roster = random_roster(catalog, battle.rules, faction, *budget, by_chance());
            battle
                .armies
                .resize(count, CustomArmy { side: (count - 1) % 2, faction, roster, ..battle.armies[1].clone() });
            battle.armies.iter_mut().for_each(|army| army.side %= count);
        });
    }));
    settings.spawn(stepped_setting("Budget", shown(|_, budget, _| format!("{budget} points")), |world, by| {
        change_custom(world, |battle, budget, catalog| {
            *budget = cycled(&BUDGETS, *budget, by);
            for army in &mut battle.armies {
                army.roster = random_roster(catalog, battle.rules, army.faction, *budget, by_chance());
            }
        });
    }));
}
