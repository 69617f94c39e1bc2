//! Says on the screen what came of the last change to the data.

use bevy::prelude::*;

use super::{BalanceDiff, HotReload};
use crate::{
    client::{
        state::{FrameStep, InspectorWindow, Screen},
        widgets::{ACCENT, BAD, GOOD, INK, PAPER, column, layer, rewrite, show, text},
    },
    files::counted,
};

const MAX_LINES: usize = 6;
const LONGEST_LINE: usize = 240;
/// Good news stays this long, and this much longer for each line.
const SECONDS_SHOWN: f64 = 4.0;
const SECONDS_PER_LINE: f64 = 3.0;
/// Word of unsaved changes from the last run must outlast the opening of the window.
const SECONDS_TO_START: f64 = 12.0;

#[derive(Component)]
struct ReloadToast {
    title: Entity,
    body: Entity,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, fill.in_set(FrameStep::Draw));
}

fn spawn(mut commands: Commands) {
    let [title, body] = [16.0, 14.0].map(|size| commands.spawn(text("", size, INK)).id());
    let root =
        commands.spawn(layer(JustifyContent::Center, AlignItems::Start, px(140).top())).insert(GlobalZIndex(6)).id();
    let node = Node {
        max_width: px(600),
        padding: UiRect::axes(px(12), px(7)),
        border: px(2).all(),
        border_radius: BorderRadius::all(px(7)),
        display: Display::None,
        ..column(3.0)
    };
    commands
        .spawn((ReloadToast { title, body }, node, BackgroundColor(PAPER), ChildOf(root)))
        .add_children(&[title, body]);
}

fn fill(
    (time, screen): (Res<Time<Real>>, Res<State<Screen>>),
    (hot_reload, mut balance_diff, inspector): (Res<HotReload>, ResMut<BalanceDiff>, Res<InspectorWindow>),
    toast: Single<(&ReloadToast, &mut Node, &mut BorderColor)>,
    mut texts: Query<(&mut Text, &mut TextColor, &mut Node), Without<ReloadToast>>,
    mut since: Local<f64>,
) {
    let now = time.elapsed_secs_f64();
    let errors = hot_reload.diagnostics.errors();
    let (title, colour) = match &hot_reload.news {
        _ if errors > 0 => (format!("{} in the data. The last good data stays in use.", counted(errors, "fault")), BAD),
        // The editor has its own say of its files.
        Some(news) if *screen != Screen::Editor => {
            (news.clone(), if hot_reload.diagnostics.warnings() > 0 { ACCENT } else { GOOD })
        }
        _ => return show(&mut toast.into_inner().1, false),
    };
    let flipped = if errors > 0 { Vec::new() } else { balance_diff.lines() };
    let lines: Vec<_> =
        hot_reload.diagnostics.briefly().take(if errors > 0 { errors } else { MAX_LINES / 2 }).chain(flipped).collect();
    let is_starting = now < SECONDS_TO_START && !hot_reload.unsaved().is_empty();
    if hot_reload.is_changed() || balance_diff.is_running() || is_starting {
        *since = now;
    }
    let shorten = |line: &String| line.chars().take(LONGEST_LINE).collect::<String>();
    let more = lines.len().checked_sub(MAX_LINES).filter(|more| *more > 0).map(|more| format!("and {more} more"));
    let body: Vec<_> = lines.iter().take(MAX_LINES).map(shorten).chain(more).collect();
    let (toast, mut node, mut border) = toast.into_inner();
    show(&mut node, errors > 0 || now - *since < SECONDS_SHOWN + SECONDS_PER_LINE * body.len() as f64);
    node.reborrow()
        .map_unchanged(|node| &mut node.margin)
        .set_if_neq(percent(if inspector.open { 20 } else { 0 }).left());
    border.set_if_neq(BorderColor::all(colour));
    for (entity, words, ink) in [(toast.title, title, colour), (toast.body, body.join("\n"), INK)] {
        let Ok((mut text, mut colour, mut node)) = texts.get_mut(entity) else { continue };
        rewrite(&mut text, &words);
        colour.set_if_neq(TextColor(ink));
        show(&mut node, !words.is_empty());
    }
}
