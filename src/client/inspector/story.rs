//! Which triggers have fired, why the others have not, and the plan that each army follows.

use bevy::prelude::*;
use bevy_inspector_egui::egui::{Color32, RichText, Ui};

use crate::{
    battle::{Battle, BattleView, Conditions},
    defs::{Commander, Directive, TriggerId},
};

pub(super) fn show(ui: &mut Ui, world: &World) {
    let battle = world.resource::<Battle>();
    let view = world.resource::<BattleView>();
    let triggers = &battle.scenario().triggers;
    if triggers.is_empty() {
        ui.label("This scenario has no triggers.");
    }
    let conditions = Conditions::new(battle, &view.story, view.flags.iter().map(|flag| &**flag), view.tick);
    for (id, trigger) in (0..).map(TriggerId).zip(triggers) {
        if let Some(tick) = view.story.fired_at(id) {
            ui.strong(format!("{} fired at {:.0} s", trigger.id, battle.seconds_at(tick)));
            continue;
        }
        ui.strong(format!("{} waits until", trigger.id));
        let mut lines = Vec::new();
        conditions.explain(&trigger.when, 1, &mut lines);
        for (depth, holds, words) in lines {
            let (mark, colour) = if holds { ("yes", Color32::LIGHT_GREEN) } else { ("no", Color32::LIGHT_RED) };
            ui.horizontal_wrapped(|ui| {
                ui.add_space(12.0 * depth as f32);
                ui.label(RichText::new(mark).color(colour));
                ui.label(words);
            });
        }
    }
    ui.separator();
    for army in battle.armies().filter(|army| battle.army(*army).commander != Commander::Scripted) {
        let plan = |division| describe(battle, view.story.plan_of(battle, army, division).0);
        ui.strong(format!("{}: {}", battle.army(army).name, plan(None)));
        for division in battle.divisions().filter(|id| battle.army_of(*id) == Some(army)) {
            ui.label(format!("{}: {}", battle.division_name(division), plan(Some(division))));
        }
    }
}

fn describe(battle: &Battle, plan: Directive) -> String {
    match plan {
        Directive::Attack => "attack".into(),
        Directive::Defend { at, radius } => format!("defend {radius} m round ({}, {})", at.x, at.y),
        Directive::Take { at } => format!("take ({}, {})", at.x, at.y),
        Directive::Guard { flag } => {
            format!("guard {}", battle.scenario().flags().nth(flag.index()).map_or("", |(_, setup)| &setup.id))
        }
        Directive::Wait => "wait".into(),
    }
}
