//! Going into photo mode, and out of it.

use bevy::prelude::*;

use super::SharingNotice;
use crate::client::{
    render::OrbitCamera,
    settings::{Bindings, Control},
    state::{InspectorWindow, OnBattleStart, PhotoMode, Screen, Selection, ShownOverlay},
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(toggle)
        .add_systems(OnBattleStart, |mut commands: Commands| commands.remove_resource::<PhotoMode>());
    app.add_systems(OnExit(Screen::Battle), leave.run_if(resource_exists::<PhotoMode>));
}

fn toggle(control: On<Control>, photo: Option<Res<PhotoMode>>, mut commands: Commands) {
    match (*control, photo) {
        (Control::PhotoMode, None) => commands.run_system_cached(enter),
        (Control::PhotoMode, Some(_)) => commands.run_system_cached(leave),
        _ => {}
    }
}

fn enter(
    bindings: Bindings,
    (mut time, mut camera): (ResMut<Time<Virtual>>, ResMut<OrbitCamera>),
    (mut selection, mut overlay, mut inspector): (ResMut<Selection>, ResMut<ShownOverlay>, ResMut<InspectorWindow>),
    mut notice: ResMut<SharingNotice>,
    mut commands: Commands,
) {
    commands.insert_resource(PhotoMode(time.relative_speed()));
    time.pause();
    let mode = camera.mode;
    camera.set_out(mode);
    // With nothing selected, no key can give an order unseen.
    selection.0.clear();
    overlay.0 = None;
    inspector.open = false;
    let [down, up, slower, pause, picture, clip] =
        [Control::ZoomIn, Control::ZoomOut, Control::Slower, Control::Pause, Control::SavePicture, Control::SaveClip]
            .map(|control| bindings.key_name(control));
    notice.say(format!(
        "Photo mode. Drag to look about, and {up} and {down} go up and down. {pause} lets time run, and {slower} slows it. \
         {picture} saves a picture, {clip} saves a clip, and Esc leaves."
    ));
}

fn leave(
    photo: Res<PhotoMode>,
    (mut time, mut camera): (ResMut<Time<Virtual>>, ResMut<OrbitCamera>),
    mut notice: ResMut<SharingNotice>,
    mut commands: Commands,
) {
    time.set_relative_speed(photo.0);
    time.pause();
    camera.come_back();
    *notice = default();
    commands.remove_resource::<PhotoMode>();
}
