//! The timeline, with its marks for charges and routs, and what there is to say of the recording.

use bevy::prelude::*;

use super::{ReplaySession, take_command};
use crate::{
    battle::{Battle, BattleView, MoraleState},
    client::{
        hud::{BuildHud, HudSlots, side_tray, strip_tray},
        input::InputState,
        state::FrameStep,
        widgets::{
            ACCENT, BAD, FAINT, INK, Look, OnPress, RAISED, Tooltip, frame, layer, minutes_and_seconds, panel, rewrite,
            show, small_button, spread, text,
        },
    },
    record::{RecordedEvent, Replay, ReplayMode},
};

const WIDTH: f32 = 240.0;
const HEIGHT: f32 = 16.0;
/// Marks nearer to each other than the bar's width over this are drawn as one.
const SLOTS: usize = 80;
const SECONDS_IN_A_NOTE: f64 = 5.0;

#[derive(Component)]
struct TimelineBar {
    fought: Entity,
    head: Entity,
    is_held: bool,
}

/// A charge in the upper half, or a rout in the lower.
#[derive(Component)]
struct TimelineMark {
    slot: usize,
    is_rout: bool,
}

#[derive(Component)]
struct TimelineCaption {
    words: Entity,
    button: Entity,
}

/// Says how far a recording has been opened.
#[derive(Component)]
struct OpeningProgress;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(BuildHud, spawn).add_systems(Startup, spawn_opening);
    let follow = (scrub, place_head, place_marks, fill_caption).run_if(resource_exists::<Replay>);
    app.add_systems(Update, (follow, show_opening).in_set(FrameStep::Draw));
}

fn pinned(left: f32, top: f32, size: Vec2) -> Node {
    Node {
        position_type: PositionType::Absolute,
        left: px(left),
        top: px(top),
        width: px(size.x),
        height: px(size.y),
        ..default()
    }
}

fn spawn(slots: Res<HudSlots>, mut commands: Commands) {
    let hold =
        OnPress::new(|world| world.query::<&mut TimelineBar>().iter_mut(world).for_each(|mut bar| bar.is_held = true));
    let tip = Tooltip::new(
        "Timeline",
        "Click or drag to go back to any moment. Yellow marks are charges, and orange ones routs.",
    );
    let tray = commands.spawn((strip_tray(0.0), ChildOf(slots.timeline))).id();
    let bar = commands
        .spawn((
            frame(Node { width: px(WIDTH + 2.0), height: px(HEIGHT + 2.0), ..default() }, Look::Plain, hold),
            tip,
            ChildOf(tray),
        ))
        .id();
    let fought = commands.spawn((pinned(0.0, 0.0, Vec2::Y * HEIGHT), BackgroundColor(RAISED), ChildOf(bar))).id();
    for (slot, is_rout) in (0..SLOTS).flat_map(|slot| [(slot, false), (slot, true)]) {
        let node = pinned(
            WIDTH * slot as f32 / SLOTS as f32,
            if is_rout { HEIGHT / 2.0 } else { 0.0 },
            Vec2::new(3.0, HEIGHT / 2.0),
        );
        commands.spawn((TimelineMark { slot, is_rout }, node, BackgroundColor(Color::NONE), ChildOf(bar)));
    }
    let head =
        commands.spawn((pinned(0.0, -2.0, Vec2::new(3.0, HEIGHT + 4.0)), BackgroundColor(INK), ChildOf(bar))).id();
    commands.entity(bar).insert((TimelineBar { fought, head, is_held: false }, Name::new("Timeline")));

    let words = commands.spawn(text("", 13.0, FAINT)).id();
    let button = commands.spawn(small_button("Take command", Look::Primary, OnPress::new(take_command))).id();
    let node = Node { display: Display::None, ..spread(8.0) };
    commands
        .spawn((TimelineCaption { words, button }, side_tray(node), ChildOf(slots.notices)))
        .add_children(&[words, button]);
}

/// From 0 to 1.
fn share_of(replay: &Replay, tick: u64) -> f32 {
    let (first, last) = (replay.recording.first_tick(), replay.recording.last_tick());
    (tick.saturating_sub(first) as f32 / (last - first).max(1) as f32).min(1.0)
}

fn scrub(
    (replay, pointer, buttons): (Res<Replay>, Res<InputState>, Res<ButtonInput<MouseButton>>),
    window: Single<&Window>,
    bar: Single<(&mut TimelineBar, &ComputedNode, &UiGlobalTransform)>,
    mut session: ResMut<ReplaySession>,
    mut last: Local<Option<Vec2>>,
) {
    let (mut bar, node, place) = bar.into_inner();
    let at = if bar.is_held { pointer.at } else { None };
    let has_moved = *last != at;
    bar.is_held &= buttons.pressed(MouseButton::Left);
    *last = if bar.is_held { at } else { None };
    if has_moved && let Some(within) = at.and_then(|at| node.normalize_point(*place, at * window.scale_factor())) {
        // A little past each end, so that the ends are easy to hit.
        let (first, share) = (replay.recording.first_tick(), (0.5 + 1.02 * within.x).clamp(0.0, 1.0));
        session.sought =
            Some(first + (f64::from(share) * (replay.recording.last_tick() - first) as f64).round() as u64);
    }
}

fn place_head(replay: Res<Replay>, view: Res<BattleView>, bar: Single<&TimelineBar>, mut nodes: Query<&mut Node>) {
    let along = (share_of(&replay, view.tick) * WIDTH).round();
    if let Ok([fought, head]) = nodes.get_many_mut([bar.fought, bar.head]) {
        fought.map_unchanged(|node| &mut node.width).set_if_neq(px(along));
        head.map_unchanged(|node| &mut node.left).set_if_neq(px(along - 1.5));
    }
}

fn place_marks(
    replay: Res<Replay>,
    mut marks: Query<(Ref<TimelineMark>, &mut BackgroundColor)>,
    mut drawn: Local<(usize, usize)>,
) {
    let track = &replay.recording.track;
    let is_new = marks.iter().next().is_some_and(|(mark, _)| mark.is_added());
    // Once for each frame of the track, since a long battle has many events.
    let extent = (track.frames.len(), usize::from(replay.mode == ReplayMode::Recording));
    if std::mem::replace(&mut *drawn, extent) == extent && !is_new {
        return;
    }
    let mut marked = [[false; 2]; SLOTS];
    for (tick, recorded) in &track.events {
        if let RecordedEvent::Charged(..) | RecordedEvent::MoraleState(_, MoraleState::Routing) = recorded {
            let slot = ((share_of(&replay, *tick) * SLOTS as f32) as usize).min(SLOTS - 1);
            marked[slot][usize::from(matches!(recorded, RecordedEvent::MoraleState(..)))] = true;
        }
    }
    for (mark, mut colour) in &mut marks {
        let ink = if mark.is_rout { BAD } else { ACCENT };
        colour.set_if_neq(BackgroundColor(if marked[mark.slot][usize::from(mark.is_rout)] {
            ink
        } else {
            Color::NONE
        }));
    }
}

fn fill_caption(
    (battle, view, replay, session, time): (
        Res<Battle>,
        Res<BattleView>,
        Res<Replay>,
        Res<ReplaySession>,
        Res<Time<Real>>,
    ),
    caption: Single<(Entity, &TimelineCaption)>,
    mut nodes: Query<&mut Node>,
    mut texts: Query<&mut Text>,
) {
    let length = minutes_and_seconds(battle.seconds_at(replay.recording.last_tick()));
    let note = session.note.as_ref().filter(|(_, then)| time.elapsed_secs_f64() - then < SECONDS_IN_A_NOTE);
    let words = match replay.mode {
        _ if let Some((note, _)) = note => note.clone(),
        ReplayMode::Tracking => "This version would fight it otherwise, so it plays from its track.".into(),
        ReplayMode::Replaying => format!("Replaying, up to {length}."),
        ReplayMode::Recording if replay.ran_out_at == Some(view.tick) && view.outcome.is_none() => {
            "The recording ends here. Unpause to fight on.".into()
        }
        ReplayMode::Recording => String::new(),
    };
    if let (Ok([mut line, mut button]), Ok(mut text)) =
        (nodes.get_many_mut([caption.0, caption.1.button]), texts.get_mut(caption.1.words))
    {
        show(&mut line, !words.is_empty());
        show(&mut button, replay.mode != ReplayMode::Recording && view.outcome.is_none());
        rewrite(&mut text, &words);
    }
}

fn spawn_opening(mut commands: Commands) {
    let paper = (panel(Node { display: Display::None, border: px(2).all(), ..default() }), BorderColor::all(ACCENT));
    let words = children![(OpeningProgress, paper, children![text("", 20.0, INK)])];
    commands.spawn((layer(JustifyContent::Center, AlignItems::Center, UiRect::ZERO), words)).insert(GlobalZIndex(8));
}

fn show_opening(
    session: Res<ReplaySession>,
    paper: Single<(&mut Node, &Children), With<OpeningProgress>>,
    mut texts: Query<&mut Text>,
) {
    let (mut node, children) = paper.into_inner();
    let awaited = session.sought.and(session.checking.as_ref());
    let job = session.opening.as_ref().map(|(job, ..)| job).or(awaited);
    show(&mut node, job.is_some());
    if let (Some(job), Ok(mut text)) = (job, texts.get_mut(children[0])) {
        rewrite(&mut text, &format!("Opening the recording: {:.0}%", job.done() * 100.0));
    }
}
