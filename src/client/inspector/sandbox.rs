//! Spawns, moves, heals and removes Flags of any army, and steps the battle.

use bevy::{app::FixedMain, prelude::*};
use bevy_inspector_egui::egui::{self, Button, ComboBox, Context, Ui};

use super::{
    Inspector,
    edits::{edit_flag, remember_spawning},
    table::{CHANGED, heading},
};
use crate::{
    battle::{ArmyId, Battle, BattleView, Command, CommandQueue, Edit, FlagId, Presence},
    client::{
        render::BattleCamera,
        state::{OnBattleJump, OnBattleStart},
    },
    defs::{Catalog, March},
};

#[derive(Resource, Default)]
struct Sandbox {
    unit: String,
    army: ArmyId,
    /// What the next click on the field does.
    tool: Option<SandboxTool>,
    is_stepping: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum SandboxTool {
    Spawn,
    Move(FlagId),
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Sandbox>().add_systems(OnBattleStart, |mut sandbox: ResMut<Sandbox>| *sandbox = default());
    app.add_systems(OnBattleJump, |mut sandbox: ResMut<Sandbox>| sandbox.tool = None);
    app.add_systems(RunFixedMainLoop, step.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop));
}

fn step(world: &mut World) {
    if std::mem::take(&mut world.resource_mut::<Sandbox>().is_stepping) {
        world.run_schedule(FixedMain);
    }
}

pub(super) fn step_button(ui: &mut Ui, world: &mut World) {
    let tick = world.resource::<BattleView>().tick;
    if ui.button("Step").on_hover_text(format!("Pauses, and runs one tick. {tick} have been run.")).clicked() {
        world.resource_mut::<Time<Virtual>>().pause();
        world.resource_mut::<Sandbox>().is_stepping = true;
    }
}

pub(super) fn show(ui: &mut Ui, world: &mut World, subject: Option<FlagId>) {
    if world.resource::<BattleView>().outcome.is_some() {
        return drop(ui.label("The battle is over, and nothing more can be changed in it."));
    }
    world.resource_scope(|world, mut sandbox: Mut<Sandbox>| {
        let battle = world.resource::<Battle>().clone();
        sandbox.unit =
            battle.catalog.units.text_id(battle.catalog.units.find(&sandbox.unit).unwrap_or_default()).into();
        heading(ui, "A new Flag");
        ui.horizontal(|ui| {
            choose_unit(ui, &battle.catalog, &mut sandbox.unit);
            ComboBox::from_id_salt("army").selected_text(&battle.army(sandbox.army).name).show_ui(ui, |ui| {
                battle
                    .armies()
                    .for_each(|army| drop(ui.selectable_value(&mut sandbox.army, army, &battle.army(army).name)));
            });
            sandbox.tool_button(ui, SandboxTool::Spawn, "Place");
        });
        if let Some(id) = subject {
            heading(ui, super::title_of(world, id));
            ui.horizontal(|ui| sandbox.flag_buttons(ui, world, id));
        }
        if sandbox.tool.is_some() {
            ui.colored_label(CHANGED, "Click on the field. Hold Shift to place several, or right-click to stop.");
        }
    });
}

/// By name, since the id of a warband's unit says nothing.
fn choose_unit(ui: &mut Ui, catalog: &Catalog, chosen: &mut String) {
    let shown = &catalog.units[catalog.units.find(chosen).unwrap_or_default()].name;
    ComboBox::from_id_salt("spawned").width(120.0).height(400.0).truncate().selected_text(shown).show_ui(ui, |ui| {
        for (id, unit) in catalog.units.iter().map(|(id, unit)| (catalog.units.text_id(id), unit)) {
            ui.selectable_value(chosen, id.to_owned(), &unit.name).on_hover_text(id);
        }
    });
}

impl Sandbox {
    fn tool_button(&mut self, ui: &mut Ui, tool: SandboxTool, words: &str) {
        if ui.add(Button::new(words).selected(self.tool == Some(tool))).clicked() {
            self.tool = if self.tool == Some(tool) { None } else { Some(tool) };
        }
    }

    fn flag_buttons(&mut self, ui: &mut Ui, world: &mut World, id: FlagId) {
        let flag = world.resource::<BattleView>().flag(id);
        let is_there = flag.presence == Presence::Present;
        let morale = world.resource::<Battle>().catalog.units[flag.unit].morale;
        let whole = Edit { health: Some(flag.health.full()), morale: Some(morale), stamina: Some(1.0), ..default() };
        if matches!(flag.presence, Presence::Coming { .. } | Presence::Merged) {
            return drop(ui.label("It is not on the field."));
        }
        self.tool_button(ui, SandboxTool::Move(id), "Move");
        if ui.button("Heal").on_hover_text("Brings back its dead, its morale and its stamina.").clicked() {
            edit_flag(world, id, whole, "healing");
        }
        let (words, what) = if is_there { ("Remove", "removal") } else { ("Bring back", "return") };
        if ui.button(words).clicked() {
            edit_flag(world, id, Edit { present: Some(!is_there), ..default() }, what);
        }
    }
}

/// Carries out a click on the field, and returns whether one is still awaited.
pub(super) fn place(context: &Context, world: &mut World, inspector: &Inspector, bounds: Rect) -> bool {
    let Some(tool) = world.resource::<Sandbox>().tool else { return false };
    context.set_cursor_icon(egui::CursorIcon::Crosshair);
    let (click, gives_up, goes_on) = context.input(|input| {
        let at = if input.pointer.primary_pressed() { input.pointer.interact_pos() } else { None };
        (
            at.map(|at| Vec2::new(at.x, at.y)),
            input.pointer.secondary_pressed() || input.key_pressed(egui::Key::Escape),
            input.modifiers.shift,
        )
    });
    // egui's points are larger than the window's pixels once it is zoomed.
    let click = click.map(|at| at * context.zoom_factor());
    let ground = click.filter(|at| !bounds.contains(*at)).and_then(|at| ground_under(world, at));
    if let Some(at) = ground {
        match tool {
            SandboxTool::Move(id) => edit_flag(world, id, Edit { at: Some(at), ..default() }, "moving"),
            SandboxTool::Spawn => spawn(world, at),
        }
    }
    let is_done = gives_up || (ground.is_some() && !goes_on) || inspector.tab != super::InspectorTab::Sandbox;
    world.resource_mut::<Sandbox>().tool = if is_done { None } else { Some(tool) };
    !is_done
}

fn ground_under(world: &mut World, at: Vec2) -> Option<Vec2> {
    let mut cameras = world.query_filtered::<(&Camera, &GlobalTransform), With<BattleCamera>>();
    let ray = cameras.single(world).ok().and_then(|(camera, place)| camera.viewport_to_world(place, at).ok())?;
    let shut = world.resource::<BattleView>().gates.shut;
    Some(world.resource::<Battle>().field.cast_ray(ray.origin, *ray.direction, shut)?.xz())
}

/// It faces the nearest enemy.
fn spawn(world: &mut World, at: Vec2) {
    let Sandbox { unit, army, .. } = world.resource();
    let view = world.resource::<BattleView>();
    let side = world.resource::<Battle>().side_of(*army);
    let offsets = view.living_flags().filter(|flag| flag.side != side).map(|flag| flag.at() - at);
    let facing = offsets.min_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or(-at).normalize_or(Vec2::X);
    let id = FlagId(view.flags.len() as u32);
    let command = Command::Spawn { unit: unit.clone(), army: *army, place: March::to_face(at, facing) };
    world.resource_mut::<CommandQueue>().send(command);
    remember_spawning(world, id);
}
