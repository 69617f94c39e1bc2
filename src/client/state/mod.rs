//! The resources, events and schedules through which the client's folders talk to each other.

mod divisions;
mod launch;
mod lessons;
mod mod_folder;
mod overlays;
mod perspective;
mod profile;
mod schedule;
mod screen;
mod selection;

use bevy::prelude::*;

use crate::battle::BattleView;
pub(super) use divisions::{DivisionActivity, DivisionBoxes, DivisionSummaries};
pub(super) use launch::{Backdrop, CatalogReplaced, EditorTrial, is_in_lockstep};
pub(crate) use launch::{GameData, Launch};
pub(super) use lessons::LessonProgress;
pub(super) use mod_folder::{file_name_of, install_mod, installed_mods, mod_folder, mods_named};
pub(crate) use overlays::ArmyOverlay;
pub(super) use overlays::{InspectorWindow, LabelBoxes, PhotoMode, ShownOverlay};
pub(super) use perspective::{rgb, usual_colour};
pub(super) use profile::edit_profile;
pub(super) use schedule::{FrameStep, LaunchBattle, OnBattleJump, OnBattleStart};
pub(super) use screen::{ErrorNotice, OpenBattleMenu, Screen};
pub(super) use selection::{Aiming, FieldHover, OrderPreview, Selection};

/// The speeds at which a battle can be played, with their labels.
pub(super) const SPEEDS: [(f32, &str); 6] =
    [(0.25, "¼×"), (0.5, "½×"), (1.0, "1×"), (2.0, "2×"), (4.0, "4×"), (8.0, "8×")];

/// Choosing a speed also unpauses.
pub(super) fn play_at(time: &mut Time<Virtual>, speed: f32) {
    time.set_relative_speed(speed);
    time.unpause();
}

pub(super) fn plugin(app: &mut App) {
    app.configure_sets(Update, (FrameStep::Input, FrameStep::Camera, FrameStep::Scene, FrameStep::Draw).chain());
    app.init_resource::<Selection>()
        .init_resource::<FieldHover>()
        .init_resource::<OrderPreview>()
        .init_resource::<Aiming>();
    app.init_resource::<LabelBoxes>().init_resource::<InspectorWindow>().init_resource::<ShownOverlay>();
    app.init_resource::<DivisionSummaries>().init_resource::<DivisionBoxes>();
    app.add_systems(Update, divisions::summarise.in_set(FrameStep::Camera));
    app.init_resource::<LessonProgress>().init_resource::<ErrorNotice>();
    app.add_systems(OnBattleStart, forget_last_battle).add_systems(OnBattleJump, forget_last_moment);
}

fn forget_last_battle(
    mut selection: ResMut<Selection>,
    mut progress: ResMut<LessonProgress>,
    mut overlay: ResMut<ShownOverlay>,
) {
    overlay.0 = None;
    *selection = default();
    *progress = default();
}

fn forget_last_moment(view: Res<BattleView>, mut selection: ResMut<Selection>, mut commands: Commands) {
    selection.0.retain(|id| id.index() < view.flags.len());
    commands.insert_resource(FieldHover::default());
    commands.insert_resource(OrderPreview::default());
    commands.insert_resource(Aiming::default());
    commands.insert_resource(LabelBoxes::default());
    commands.insert_resource(DivisionBoxes::default());
    commands.insert_resource(DivisionSummaries::default());
}
pub(crate) use mod_folder::with_player_mods;
