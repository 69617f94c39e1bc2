//! The battle log, under the minimap. A click on a line takes the camera to where it happened.

use bevy::prelude::*;

use super::{BuildHud, HudSlots, layout::tray, narration::colour_of};
use crate::{
    battle::{Battle, BattleView},
    client::{
        render::{CameraMode, OrbitCamera},
        state::FrameStep,
        widgets::{
            FAINT, INK, Look, OnPress, Tooltip, caption, column, frame, legible, minutes_and_seconds, row, show,
            small_button, spread, text,
        },
    },
    record::Replay,
};

const LINES_SHOWN: usize = 4;
/// The camera comes at least this near to what it is sent to.
const NEAR_ENOUGH: f32 = 90.0;

/// With what it was last filled from: the length of the log, the bookmark, and whether secrets were shown.
#[derive(Component, Default)]
struct LogPanel(Option<(usize, Option<usize>, bool)>);

/// One past the last line shown, while the player is reading back.
#[derive(Resource, Default)]
struct Bookmark(Option<usize>);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(BuildHud, spawn_log);
    app.init_resource::<Bookmark>()
        .add_systems(Update, fill_log.run_if(resource_exists::<Replay>).in_set(FrameStep::Draw));
}

fn spawn_log(slots: Res<HudSlots>, mut commands: Commands) {
    commands.insert_resource(Bookmark::default());
    commands.spawn((
        LogPanel::default(),
        Name::new("Log"),
        tray(Node { padding: px(3).all(), ..column(2.0) }),
        ChildOf(slots.log),
    ));
}

fn fill_log(
    (battle, view, replay): (Res<Battle>, Res<BattleView>, Res<Replay>),
    bookmark: Res<Bookmark>,
    log: Single<(Entity, &mut LogPanel, &mut Node)>,
    mut commands: Commands,
) {
    let (root, mut log, mut node) = log.into_inner();
    let so_far = replay.log.until(view.seconds);
    let shows_all = view.shows_all(&battle);
    let source = (so_far.len(), bookmark.0, shows_all);
    if log.0.replace(source) == Some(source) {
        return;
    }
    let entries: Vec<_> = so_far.iter().filter(|entry| shows_all || !entry.is_secret).collect();
    show(&mut node, !entries.is_empty());
    let count = entries.len();
    let end = bookmark.0.unwrap_or(count).min(count);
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
                orbit_camera.set_out(CameraMode::Manual);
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
                line.spawn(text(abridged(&entry.words), 12.0, colour_of(entry.tone)));
            });
        }
    });
}

/// The line's tooltip has the whole.
fn abridged(words: &str) -> String {
    const LONGEST: usize = 90;
    words.char_indices().nth(LONGEST).map_or(words.into(), |(end, _)| format!("{}…", &words[..end]))
}
