//! The battle log, under the minimap. A click on a line takes the camera to where it happened.

use bevy::prelude::*;

use super::{BuildHud, Hud, narration::colour_of};
use crate::{
    battle::Battle,
    client::{
        render::OrbitCamera,
        state::{FrameStep, InspectorWindow},
        widgets::{
            FAINT, INK, Look, OnPress, Tooltip, caption, frame, layer, legible, minutes_and_seconds, panel, row, show,
            small_button, spread, text,
        },
    },
    narration::Narrator,
};

const LINES_SHOWN: usize = 5;
/// The camera comes at least this near to what it is sent to.
const NEAR_ENOUGH: f32 = 90.0;

/// With the lines that it shows, counting through the whole log.
#[derive(Component, Default)]
struct LogPanel(Option<(usize, usize)>);

/// One past the last line shown, while the player is reading back.
#[derive(Resource, Default)]
struct Bookmark(Option<usize>);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(BuildHud, spawn_log);
    app.init_resource::<Bookmark>().add_systems(Update, fill_log.in_set(FrameStep::Draw));
}

fn spawn_log(mut commands: Commands) {
    commands.insert_resource(Bookmark::default());
    let corner = layer(JustifyContent::End, AlignItems::Start, UiRect { top: px(182), ..px(8).all() });
    commands.spawn((
        Hud,
        corner,
        children![(LogPanel::default(), panel(Node { width: px(208), row_gap: px(2), ..default() }))],
    ));
}

fn fill_log(
    battle: Res<Battle>,
    narrator: Res<Narrator>,
    bookmark: Res<Bookmark>,
    inspector: Res<InspectorWindow>,
    log: Single<(Entity, &mut LogPanel, &mut Node)>,
    mut commands: Commands,
) {
    let ((root, mut log, mut node), entries) = (log.into_inner(), narrator.log());
    show(&mut node, !entries.is_empty() && !inspector.open);
    let (count, end) = (entries.len(), bookmark.0.unwrap_or(usize::MAX).min(entries.len()));
    if log.0.replace((end, count)) == Some((end, count)) {
        return;
    }
    node.padding = px(4).all();
    let start = end.saturating_sub(LINES_SHOWN);
    commands.entity(root).despawn_children().with_children(|log| {
        let turn = |words, to: usize, is_possible| {
            let press = OnPress::edit(move |bookmark: &mut Bookmark| bookmark.0 = (to < count).then_some(to));
            small_button(words, Look::Plain.only_if(is_possible), press)
        };
        let [earlier, later] =
            [turn("<", start.max(LINES_SHOWN), start > 0), turn(">", end + LINES_SHOWN, end < count)];
        let heading = spread(2.0);
        log.spawn((heading, children![earlier, text("Battle log", 13.0, FAINT), later]));
        for entry in &entries[start..end] {
            let at = entry.at;
            let go = OnPress::edit(move |orbit_camera: &mut OrbitCamera| {
                orbit_camera.wanted.focus = at;
                orbit_camera.wanted.distance = orbit_camera.wanted.distance.min(NEAR_ENOUGH);
            });
            let (time, army) =
                (minutes_and_seconds(entry.seconds), entry.army.map(|army| (army, &battle.army(army).name)));
            let whose = army.map_or(String::new(), |(_, name)| format!("{name}: "));
            let tip = Tooltip::new(
                format!("{whose}{}", entry.subject),
                format!("{time}  {}\nClick to look there.", entry.words),
            );
            let line = Node {
                padding: UiRect::axes(px(4), px(1)),
                overflow: Overflow::clip(),
                flex_wrap: FlexWrap::Wrap,
                ..row(4.0)
            };
            log.spawn((frame(line, Look::Plain, go), tip)).with_children(|line| {
                line.spawn(caption(time, 12.0, FAINT));
                line.spawn(caption(
                    entry.subject.clone(),
                    12.0,
                    army.map_or(INK, |(army, _)| legible(battle.colour_of(army))),
                ));
                line.spawn(text(entry.words.clone(), 12.0, colour_of(entry.tone)));
            });
        }
    });
}
