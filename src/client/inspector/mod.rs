//! The inspector, on F1. It alone looks at the real components; an edit goes back as a Command.

mod stats;

use bevy::{prelude::*, reflect::TypeRegistry};
use bevy_inspector_egui::{
    DefaultInspectorConfigPlugin,
    bevy_egui::{EguiContext, EguiPlugin, EguiPrimaryContextPass, PrimaryEguiContext},
    egui::{self, CollapsingHeader, Ui},
    prelude::*,
    reflect_inspector::{ui_for_value, ui_for_value_readonly},
};

use super::{screens::Screen, session::Selection, settings::Control};
use crate::{
    battle::{
        Battle, BattleView, Command, CommandQueue, Cooldowns, FlagId, Footprint, Health, Orders, Roster, Targets,
    },
    crowd::{Animator, Squads},
};

#[derive(Resource, Default)]
pub(super) struct Inspector {
    pub open: bool,
    /// Where its window was last drawn.
    bounds: Rect,
}

impl Inspector {
    pub fn overlaps(&self, area: Rect) -> bool {
        self.open && !self.bounds.intersect(area).is_empty()
    }

    pub fn covers(&self, point: Vec2) -> bool {
        self.open && self.bounds.contains(point)
    }
}

/// The copy that a designer edits.
#[derive(Reflect, InspectorOptions)]
#[reflect(InspectorOptions)]
struct Editable {
    /// Drag or type to grow or shrink the Flag.
    #[inspector(min = 1, max = 10_000)]
    soldiers: u32,
}

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((EguiPlugin::default(), DefaultInspectorConfigPlugin)).init_resource::<Inspector>();
    let is_shown = |inspector: Res<Inspector>, screen: Res<Screen>| inspector.open && screen.page.is_none();
    app.add_observer(toggle).add_systems(EguiPrimaryContextPass, show_inspector.run_if(is_shown));
}

fn toggle(control: On<Control>, mut inspector: ResMut<Inspector>) {
    inspector.open ^= *control == Control::Inspector;
}

fn show_inspector(world: &mut World) {
    let Ok(mut context) = world.query_filtered::<&mut EguiContext, With<PrimaryEguiContext>>().single_mut(world) else {
        return;
    };
    let context = context.get_mut().clone();
    context.global_style_mut(|style| style.visuals.override_text_color = Some(egui::Color32::from_gray(225)));
    let registry = world.resource::<AppTypeRegistry>().clone();
    let (screen, mut open, mut command) = (context.content_rect(), true, None);
    let window = egui::Window::new("Inspector")
        .open(&mut open)
        .pivot(egui::Align2::RIGHT_TOP)
        .default_pos(screen.right_top() + egui::vec2(-10.0, 10.0));
    let shown = window.default_size([400.0, screen.height() - 200.0]).vscroll(true).show(&context, |ui| {
        match world.resource::<Selection>().0.first() {
            Some(&flag) => command = inspect(ui, world, flag, &registry.read()),
            None => drop(ui.label("Click a Flag, yours or the enemy's, to see its live stats.")),
        }
    });
    let bounds = shown.map_or(egui::Rect::ZERO, |shown| shown.response.rect.expand(4.0));
    world
        .insert_resource(Inspector { open, bounds: Rect::new(bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y) });
    if let Some(command) = command {
        world.resource_mut::<CommandQueue>().send(command);
    }
}

fn inspect(ui: &mut Ui, world: &World, id: FlagId, registry: &TypeRegistry) -> Option<Command> {
    let (battle, view) = (world.resource::<Battle>(), world.resource::<BattleView>());
    let (flag, entity) = (view.flag(id), world.entity(world.resource::<Roster>().0[id.index()]));
    let (name, health, cooldowns, footprint, orders, targets) =
        entity.components::<(&Name, &Health, &Cooldowns, &Footprint, &Orders, &Targets)>();
    let unit = &battle.catalog.units[flag.unit];
    ui.heading(format!("{name}: {}", unit.name));
    ui.label(format!("{} army; costs {}", battle.army(flag.army).name, unit.cost));

    let mut copy = Editable { soldiers: flag.living() };
    let edited = ui_for_value(&mut copy, ui, registry) && copy.soldiers != flag.living();
    ui.separator();
    stats::show_stats(ui, battle, view, flag, targets);
    ui.separator();

    let components: [(&str, &dyn PartialReflect); 5] = [
        ("Health", health),
        ("Cooldowns", cooldowns),
        ("Footprint", footprint),
        ("Orders", orders),
        ("Targets", targets),
    ];
    for (title, component) in components {
        CollapsingHeader::new(title)
            .default_open(title == "Health")
            .show(ui, |ui| ui_for_value_readonly(component, ui, registry));
    }
    let members = world.resource::<Squads>().members(id);
    CollapsingHeader::new(format!("SubUnits ({})", members.len())).id_salt("SubUnits").show(ui, |ui| {
        let height = ui.text_style_height(&egui::TextStyle::Body);
        egui::ScrollArea::vertical().max_height(160.0).auto_shrink([false, true]).show_rows(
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
    edited.then_some(Command::SetSoldiers { flag: id, soldiers: copy.soldiers })
}
