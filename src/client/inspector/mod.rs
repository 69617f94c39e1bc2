//! The inspector, on F1. It alone looks at the real components; an edit goes back as a Command.

mod attacks;
mod combat_log;
mod definition;
mod edits;
mod entities;
mod fields;
mod file_text;
mod flag;
mod lab;
mod matrix;
mod odds;
mod overlays;
mod plots;
mod postmortem;
mod sandbox;
mod stats;
mod story;
mod table;
mod timing;

use bevy::{core_pipeline::Core3d, prelude::*, render::RenderApp, ui_render::ui_pass, window::WindowCloseRequested};
use bevy_inspector_egui::{
    DefaultInspectorConfigPlugin,
    bevy_egui::{
        EguiContext, EguiPlugin, EguiPrimaryContextPass, EguiZoomFactor, PrimaryEguiContext, render::egui_pass,
    },
    egui::{self, ComboBox, ScrollArea, Ui},
};

use crate::{
    battle::{Battle, BattleView, FlagId, name_of},
    client::{
        settings::Control,
        state::{InspectorWindow, OnBattleJump, OnBattleStart, Screen, Selection},
    },
    lab::state_of,
};

const WIDTH: f32 = 420.0;

#[derive(Resource, Default)]
struct Inspector {
    tab: InspectorTab,
    /// It follows the selection, but can be a Flag that is hidden or destroyed.
    subject: Option<FlagId>,
    selected: Option<FlagId>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Hash)]
enum InspectorTab {
    #[default]
    Flag,
    Attacks,
    Plots,
    Story,
    Unit,
    Sandbox,
    Lab,
    World,
}

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((EguiPlugin::default(), DefaultInspectorConfigPlugin)).init_resource::<Inspector>();
    // Nothing else says that it is drawn over the HUD.
    app.sub_app_mut(RenderApp).add_systems(Core3d, (|| {}).after(ui_pass).before(egui_pass));
    app.add_plugins((combat_log::plugin, edits::plugin, odds::plugin, sandbox::plugin, timing::plugin));
    app.init_resource::<definition::UnitEditor>().init_resource::<lab::Lab>();
    app.init_resource::<overlays::Overlays>().init_resource::<entities::EntityTree>();
    app.add_systems(OnBattleStart, |mut inspector: ResMut<Inspector>| {
        inspector.subject = None;
        inspector.selected = None;
    });
    let clear_missing_subject = |view: Res<BattleView>, mut inspector: ResMut<Inspector>| {
        inspector.subject.take_if(|id| id.index() >= view.flags.len());
    };
    app.add_systems(OnBattleJump, clear_missing_subject).add_systems(Update, follow_zoom);
    let is_open = |window: Res<InspectorWindow>| window.open;
    app.add_observer(toggle)
        .add_systems(EguiPrimaryContextPass, show_inspector.run_if(is_open).run_if(in_state(Screen::Battle)));
}

fn toggle(control: On<Control>, mut window: ResMut<InspectorWindow>) {
    window.open ^= *control == Control::Inspector;
}

/// egui has the cursor in its own points, which a zoom makes wrong until the mouse next moves.
fn follow_zoom(
    zoomed: Query<(), Changed<EguiZoomFactor>>,
    window: Single<(Entity, &Window)>,
    mut moves: MessageWriter<CursorMoved>,
) {
    if !zoomed.is_empty()
        && let Some(position) = window.1.cursor_position()
    {
        moves.write(CursorMoved { window: window.0, position, delta: None });
    }
}

fn show_inspector(world: &mut World) {
    let Ok(mut context) = world.query_filtered::<&mut EguiContext, With<PrimaryEguiContext>>().single_mut(world) else {
        return;
    };
    let context = context.get_mut().clone();
    context
        .global_style_mut(|style| style.visuals.widgets.noninteractive.fg_stroke.color = egui::Color32::from_gray(215));
    // A number that is being typed counts once its box loses the focus.
    if !world.resource::<Messages<AppExit>>().is_empty()
        || !world.resource::<Messages<WindowCloseRequested>>().is_empty()
    {
        context.memory_mut(egui::Memory::stop_text_input);
    }
    world.resource_scope(|world, mut inspector: Mut<Inspector>| {
        let selected = world.resource::<Selection>().0.first().copied();
        if selected != std::mem::replace(&mut inspector.selected, selected) {
            inspector.subject = selected.or(inspector.subject);
        }
        overlays::draw(&context, world);
        let screen = context.content_rect();
        let mut open = true;
        let window = egui::Window::new("Inspector").open(&mut open);
        // Between the HUD's strip and its dock, on the side that has no minimap.
        let scale = world.resource::<UiScale>().0 / context.zoom_factor();
        let window = window.default_pos(egui::pos2(4.0, 36.0) * scale);
        let shown = window
            .default_size([WIDTH.min(screen.width() * 0.4), screen.height() - 175.0 * scale - 50.0])
            .show(&context, |ui| {
                show_tabs(ui, world, &mut inspector);
            });
        let bounds = shown.map_or(egui::Rect::ZERO, |shown| shown.response.rect.expand(4.0)) * context.zoom_factor();
        let bounds = Rect::new(bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y);
        let is_placing = sandbox::place(&context, world, &inspector, bounds);
        world.insert_resource(InspectorWindow { open, bounds, is_placing });
    });
}

fn show_tabs(ui: &mut Ui, world: &mut World, inspector: &mut Inspector) {
    ui.horizontal_wrapped(|ui| {
        for tab in [
            InspectorTab::Flag,
            InspectorTab::Attacks,
            InspectorTab::Plots,
            InspectorTab::Story,
            InspectorTab::Unit,
            InspectorTab::Sandbox,
            InspectorTab::Lab,
            InspectorTab::World,
        ] {
            ui.selectable_value(&mut inspector.tab, tab, format!("{tab:?}"));
        }
    });
    ui.horizontal(|ui| {
        choose_subject(ui, world, &mut inspector.subject);
        sandbox::step_button(ui, world);
        edits::undo_button(ui, world);
    });
    ui.separator();
    ScrollArea::vertical().id_salt(inspector.tab).auto_shrink(false).show(ui, |ui| {
        match (inspector.tab, inspector.subject) {
            (InspectorTab::Unit, subject) => definition::show(ui, world, subject),
            (InspectorTab::Sandbox, subject) => sandbox::show(ui, world, subject),
            (InspectorTab::Story, _) => story::show(ui, world),
            (InspectorTab::Lab, _) => lab::show(ui, world),
            (InspectorTab::Plots, subject) => {
                odds::show(ui, world);
                plots::show(ui, world, subject);
            }
            (InspectorTab::World, _) => {
                overlays::show_switches(ui, world);
                timing::show(ui, world);
                entities::show(ui, world);
            }
            (InspectorTab::Flag, Some(subject)) => flag::show(ui, world, subject),
            (InspectorTab::Attacks, Some(subject)) => attacks::show(ui, world, subject),
            (InspectorTab::Flag | InspectorTab::Attacks, None) => {
                drop(ui.label("Click a Flag, yours or the enemy's, or choose one above."))
            }
        }
    });
}

fn title_of(world: &World, id: FlagId) -> String {
    let battle = world.resource::<Battle>();
    let flag = world.resource::<BattleView>().flag(id);
    format!("{}: {} {}", name_of(world, id), battle.army(flag.army).name, battle.catalog.units[flag.unit].name)
}

fn choose_subject(ui: &mut Ui, world: &World, subject: &mut Option<FlagId>) {
    const MAX_LISTED: usize = 500;
    let title = subject.map_or("No Flag".into(), |id| title_of(world, id));
    ComboBox::from_id_salt("subject").width(200.0).height(400.0).truncate().selected_text(title).show_ui(ui, |ui| {
        for flag in world.resource::<BattleView>().flags.iter().take(MAX_LISTED) {
            ui.selectable_value(
                subject,
                Some(flag.id),
                format!("{} ({}, {})", title_of(world, flag.id), flag.health.living(), state_of(flag)),
            );
        }
    });
}
