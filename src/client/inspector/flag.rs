//! One Flag: why it does what it does, its state, its stats and its soldiers.

use bevy::prelude::*;
use bevy_inspector_egui::{
    egui::{self, CollapsingHeader, Ui},
    inspector_options::std_options::NumberDisplay,
    prelude::*,
};

use super::{
    edits::edit_flag,
    entities::show_components,
    postmortem,
    stats::show_stats,
    table::{edit_value, heading},
};
use crate::{
    battle::{Battle, BattleView, Edit, FlagEntities, FlagId, FlagView, Footprint, Targets, reasons},
    client::replay,
    crowd::{Animator, Squads},
    lab::figure,
};

/// The copy that a designer edits.
#[derive(Reflect, InspectorOptions, Clone, Copy, PartialEq)]
#[reflect(InspectorOptions)]
struct Vitals {
    /// Unhurt soldiers are added, or some are taken away.
    #[inspector(min = 0, max = 10_000, speed = 0.2)]
    soldiers: u32,
    /// Of all its soldiers together.
    #[inspector(min = 0.0, speed = 10.0)]
    health: f64,
    /// It drifts back to what its causes make it.
    #[inspector(speed = 0.5)]
    morale: f64,
    #[inspector(min = 0.0, max = 1.0, display = NumberDisplay::Slider)]
    stamina: f64,
    /// In degrees.
    #[inspector(speed = 1.0)]
    facing: f32,
}

pub(super) fn show(ui: &mut Ui, world: &mut World, id: FlagId) {
    let (edit, sought) = show_flag(ui, world, id);
    sought.into_iter().for_each(|tick| replay::go_to(world, tick));
    if edit != Edit::default() {
        let changed = [
            (edit.soldiers.is_some(), "soldiers"),
            (edit.health.is_some(), "health"),
            (edit.morale.is_some(), "morale"),
            (edit.stamina.is_some(), "stamina"),
        ];
        edit_flag(world, id, edit, changed.into_iter().find(|(is_so, _)| *is_so).map_or("facing", |(_, what)| what));
    }
}

/// Returns what was edited, and the tick to go to if one was asked for.
fn show_flag(ui: &mut Ui, world: &World, id: FlagId) -> (Edit, Option<u64>) {
    let battle = world.resource::<Battle>();
    let view = world.resource::<BattleView>();
    let entity = world.resource::<FlagEntities>().0[id.index()];
    let flag = view.flag(id);
    // First, so that it does not slide from under the cursor as the words below it change.
    let edit = edit_vitals(ui, world, flag);
    heading(ui, "Why");
    reasons(world, id).into_iter().for_each(|reason| drop(ui.label(reason)));
    for found in battle.catalog.units[flag.unit].traits(&battle.catalog) {
        ui.label(found.words);
        ui.weak(found.origin.to_string());
    }
    let sought = postmortem::show(ui, world, id);
    if flag.is_alive()
        && let Some(targets) = world.get::<Targets>(entity)
    {
        show_stats(ui, battle, view, flag, targets);
        show_abilities(ui, battle, view, flag);
    }
    ui.add_space(7.0);
    show_soldiers(ui, world, id);
    CollapsingHeader::new("Components").show(ui, |ui| show_components(ui, world, entity));
    (edit, sought)
}

fn edit_vitals(ui: &mut Ui, world: &World, flag: &FlagView) -> Edit {
    let was = Vitals {
        soldiers: flag.health.living(),
        health: flag.health.pool.round(),
        // Adding zero turns -0 into 0.
        morale: flag.morale.value.round() + 0.0,
        stamina: (flag.stamina * 100.0).round() / 100.0,
        facing: Footprint::degrees_of(flag.footprint.facing).round() + 0.0,
    };
    let Some((was, now)) = edit_value(ui, world, was) else { return Edit::default() };
    Edit {
        soldiers: Some(now.soldiers).filter(|value| *value != was.soldiers),
        health: Some(now.health).filter(|value| *value != was.health),
        morale: Some(now.morale).filter(|value| *value != was.morale),
        stamina: Some(now.stamina).filter(|value| *value != was.stamina),
        facing: Some(now.facing).filter(|value| *value != was.facing),
        ..default()
    }
}

fn show_abilities(ui: &mut Ui, battle: &Battle, view: &BattleView, flag: &FlagView) {
    let catalog = &battle.catalog;
    let unit = &battle.catalog.units[flag.unit];
    let left = |tick: f64| (tick - view.tick as f64).max(0.0) * battle.tick;
    let statuses = flag.tags.statuses.iter().map(|borne| {
        format!("{} × {}, for {:.1} s more", catalog.statuses[borne.status].name, borne.stacks, left(borne.ends as f64))
    });
    let abilities = unit.abilities.iter().zip(&flag.abilities.readiness).map(|(id, readiness)| {
        let state = match left(readiness.cooled) {
            _ if readiness.is_ready => "ready".into(),
            0.0 => "cannot be paid for, or has summoned all that it can".into(),
            seconds => format!("ready in {seconds:.1} s"),
        };
        format!("{}: {state}", catalog.abilities[*id].name)
    });
    let reserves = unit.resources.iter().zip(&flag.abilities.reserves);
    let reserves = reserves.map(|(reserve, left)| format!("{}: {left:.0} of {}", reserve.name, figure(reserve.most)));
    let supplies = unit
        .supplies
        .iter()
        .zip(&flag.supplies.0)
        .map(|(supply, stock)| format!("{}: {} left", supply.name, stock.uses));
    let wounded =
        (flag.health.wounded > 0).then(|| format!("{} wounded, whom healing can bring back", flag.health.wounded));
    for (title, lines) in [
        ("Statuses", statuses.chain(wounded).collect::<Vec<_>>()),
        ("Abilities and supplies", abilities.chain(reserves).chain(supplies).collect()),
    ] {
        if !lines.is_empty() {
            heading(ui, title);
            ui.label(lines.join("\n"));
        }
    }
}

fn show_soldiers(ui: &mut Ui, world: &World, id: FlagId) {
    let members = world.resource::<Squads>().members(id);
    CollapsingHeader::new(format!("SubUnits ({})", members.len())).id_salt("SubUnits").show(ui, |ui| {
        let height = ui.text_style_height(&egui::TextStyle::Body);
        let list = egui::ScrollArea::vertical();
        list.max_height(160.0).min_scrolled_height(160.0).auto_shrink([false, true]).show_rows(
            ui,
            height,
            members.len(),
            |ui, rows| {
                for (slot, animator) in rows.filter_map(|slot| Some((slot, world.get::<Animator>(members[slot])?))) {
                    ui.label(format!("{slot}: {:?}, phase {:.2}", animator.state, animator.phase));
                }
            },
        );
    });
}
