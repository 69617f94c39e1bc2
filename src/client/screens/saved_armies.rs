//! Saving the army of a custom battle under a name, and using it again.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::{
    custom::{catalog, edit, setup},
    page::rule,
};
use crate::client::{
    settings::Profile,
    state::{ErrorNotice, edit_profile},
    widgets::{ACCENT, Look, OnPress, bound, bound_button, caption, row, small_button, spread, text_box},
};

const LONGEST_NAME: usize = 30;

fn name(world: &World) -> String {
    setup(world).army_name.trim().into()
}

fn saved(world: &World) -> &BTreeMap<String, BTreeMap<String, u32>> {
    &world.resource::<Profile>().armies
}

fn is_saved(world: &World) -> bool {
    saved(world).contains_key(&name(world))
}

pub(super) fn spawn_saved_armies(left: &mut ChildSpawnerCommands) {
    left.spawn((row(8.0), children![caption("Saved armies", 15.0, ACCENT), rule()]));
    let name_box = text_box(
        ("Army name box", percent(100), LONGEST_NAME),
        |world| setup(world).army_name.clone(),
        |world, typed| edit(world, |setup, _| setup.army_name = typed.into()),
    );
    let arrow = |words, name, by| {
        let look = bound(|world| Look::Plain.only_if(!saved(world).is_empty()));
        (Name::new(name), small_button(words, Look::Plain, OnPress::new(move |world| offer_another(world, by))), look)
    };
    left.spawn((row(2.0), children![arrow("<", "Saved army down", -1), name_box, arrow(">", "Saved army up", 1)]));
    let save = bound_button(
        |world| if is_saved(world) { "Replace it" } else { "Save this army" }.into(),
        |world| Look::Plain.only_if(!setup(world).army().roster.is_empty()),
        OnPress::new(save_army),
    );
    let if_saved = |words, press: fn(&mut World)| {
        (small_button(words, Look::Plain, OnPress::new(press)), bound(|world| Look::Plain.only_if(is_saved(world))))
    };
    left.spawn((spread(4.0), children![if_saved("Use", use_army), if_saved("Delete", delete_army), save]));
}

fn offer_another(world: &mut World, by: isize) {
    let names: Vec<_> = saved(world).keys().collect();
    let place = names.iter().position(|other| **other == name(world));
    let index = place.map_or(0, |place| (place as isize + by).rem_euclid(names.len() as isize) as usize);
    if let Some(next) = names.get(index).map(|name| name.to_string()) {
        edit(world, |setup, _| setup.army_name = next);
    }
}

fn save_army(world: &mut World) {
    let mut army = BTreeMap::new();
    for unit in &setup(world).army().roster {
        *army.entry(catalog(world).units.text_id(*unit).to_owned()).or_default() += 1;
    }
    let mut unused = (1..).map(|number| format!("Army {number}")).filter(|name| !saved(world).contains_key(name));
    let name = Some(name(world)).filter(|name| !name.is_empty()).or_else(|| unused.next()).unwrap_or_default();
    edit(world, |setup, _| {
        setup.army_name.clone_from(&name);
        setup.keep();
    });
    edit_profile(world, |profile| _ = profile.armies.insert(name, army));
}

fn use_army(world: &mut World) {
    let mut roster = Vec::new();
    let mut missing = Vec::new();
    for (unit, flags) in saved(world).get(&name(world)).into_iter().flatten() {
        match catalog(world).units.find(unit) {
            Ok(id) => roster.extend(std::iter::repeat_n(id, *flags as usize)),
            Err(_) => missing.push(unit.clone()),
        }
    }
    edit(world, |setup, catalog| {
        *setup.roster_mut() = roster;
        // It may have been saved from another faction.
        for faction in
            [setup.army().faction].into_iter().chain(catalog.offered_factions().into_iter().map(Some)).chain([None])
        {
            setup.choose(setup.buying).faction = faction;
            if setup.army().forbidden(catalog).is_none() {
                break;
            }
        }
    });
    if !missing.is_empty() {
        world.resource_mut::<ErrorNotice>().0 =
            Some(format!("This data has no such units, so they are left out: {}", missing.join(", ")));
    }
}

fn delete_army(world: &mut World) {
    let name = name(world);
    edit_profile(world, |profile| _ = profile.armies.remove(&name));
}
