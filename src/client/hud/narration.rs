//! The lines that float up from each Flag that has a label.

use bevy::prelude::*;

use super::{
    BuildHud,
    labels::{Labelled, PlacedLabels},
    name_plates::{PlateBoxes, show_plates},
    spawn_field_layer,
};
use crate::{
    battle::{Battle, BattleEvent, BattleView, FlagId, Tone},
    client::{
        settings::Settings,
        state::{FieldHover, FrameStep, OnBattleJump, Selection},
        widgets::{ACCENT, BAD, FAINT, GOOD, INK, PAPER, caption, rewrite, show},
    },
    narration::Narrator,
};

/// More would hide the battle.
const MOST_LINES: usize = 16;
const LINE: f32 = 15.0;
/// A line is gone by the time that it has risen so many lines from its label.
const HIGHEST: f32 = 2.2;
/// The room that a Flag's lines need.
const COLUMN: Vec2 = Vec2::new(64.0, 2.0 * LINE);
/// Damage is shown within so many metres of the camera, and on a Flag that is selected or pointed at.
const NUMBERED_WITHIN: f32 = 90.0;

/// With the serial number of the line that it shows.
#[derive(Component)]
struct Floater(Option<u64>);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Narrator>().add_systems(FixedPostUpdate, narrate).add_systems(BuildHud, spawn_floaters);
    app.add_systems(OnBattleJump, |mut narrator: ResMut<Narrator>| *narrator = default());
    app.add_systems(Update, float_lines.after(show_plates).in_set(FrameStep::Draw));
}

pub(super) fn colour_of(tone: Tone) -> Color {
    match tone {
        Tone::Damage => INK,
        Tone::Notable => ACCENT,
        Tone::Bad => BAD,
        Tone::Good => GOOD,
        Tone::Minor => FAINT,
    }
}

/// Lines are read in the player's time, however fast the battle goes.
fn seconds_in_a_tick(battle: &Battle, time: &Time<Virtual>) -> f64 {
    battle.tick / time.relative_speed_f64()
}

fn narrate(
    battle: Res<Battle>,
    view: Res<BattleView>,
    time: Res<Time<Virtual>>,
    mut events: MessageReader<BattleEvent>,
    mut narrator: ResMut<Narrator>,
) {
    let is_known = |flag: FlagId| view.shows(&battle, view.flag(flag));
    narrator.hear(&battle, &view, events.read(), seconds_in_a_tick(&battle, &time), is_known);
}

fn spawn_floaters(mut commands: Commands) {
    let root = spawn_field_layer(&mut commands, -2);
    commands.entity(root).with_children(|root| {
        for _ in 0..MOST_LINES {
            let node = Node {
                position_type: PositionType::Absolute,
                display: Display::None,
                padding: px(3).horizontal(),
                border_radius: BorderRadius::all(px(5)),
                ..default()
            };
            root.spawn((Floater(None), node, caption("", 12.0, INK), BackgroundColor(PAPER)));
        }
    });
}

/// Above the label if there is room, or else beside it. Returns the middle of the lowest line.
fn foot_of_column(label: Rect, taken: &[Rect], scale: f32) -> Vec2 {
    let size = COLUMN * scale;
    let aside = (label.width() + size.x) / 2.0 + 2.0;
    let feet = [
        label.center().with_y(label.min.y),
        label.center().with_y(label.max.y) - Vec2::X * aside,
        label.center().with_y(label.max.y) + Vec2::X * aside,
    ];
    let crowding = |foot: &Vec2| {
        let column = Rect::from_center_size(*foot - Vec2::Y * (size.y / 2.0 + 1.0), size);
        taken.iter().filter(|other| !other.intersect(column).is_empty()).count()
    };
    feet.into_iter().min_by_key(crowding).unwrap_or(feet[0]) - Vec2::Y * (LINE * scale / 2.0 + 1.0)
}

fn float_lines(
    battle: Res<Battle>,
    narrator: Res<Narrator>,
    (labels, plates): (Res<PlacedLabels>, Res<PlateBoxes>),
    (settings, selection, hover): (Res<Settings>, Res<Selection>, Res<FieldHover>),
    (time, fixed, scale): (Res<Time<Virtual>>, Res<Time<Fixed>>, Res<UiScale>),
    mut floaters: Query<(&mut Floater, &mut Node, &mut UiTransform, &mut Text, &mut TextColor, &mut BackgroundColor)>,
) {
    let since_tick = fixed.overstep_fraction_f64() * seconds_in_a_tick(&battle, &time);
    let mut placed = Vec::new();
    let taken: Vec<_> =
        labels.0.iter().map(|label| label.bounds).chain(plates.0.iter().map(|(_, plate)| *plate)).collect();
    let speaking = if settings.floating_text { &labels.0[..] } else { &[] };
    for label in speaking {
        let Labelled::Flag(flag) = label.subject else { continue };
        let is_numbered = label.depth < NUMBERED_WITHIN || hover.flag == Some(flag) || selection.0 == [flag];
        let mut foot = None;
        for mut floating in
            narrator.floating(flag, since_tick).filter(|line| line.height < HIGHEST && (is_numbered || !line.is_damage))
        {
            let foot = *foot.get_or_insert_with(|| foot_of_column(label.bounds, &taken, scale.0));
            let size = Vec2::new(floating.words.chars().count() as f32 * 5.9 + 6.0, LINE - 1.0) * scale.0;
            floating.opacity = floating.opacity.min((HIGHEST - floating.height) * 2.5);
            placed.push((Rect::from_center_size(foot - Vec2::Y * floating.height * LINE * scale.0, size), floating));
        }
    }
    // Where two Flags' lines would cross, the fresher is shown.
    placed.sort_by_key(|(_, line)| std::cmp::Reverse(line.serial));
    let mut shown: Vec<(Rect, _)> = Vec::new();
    for (bounds, floating) in placed {
        let mut others = shown.iter().map(|(other, _)| other).chain(&taken);
        if shown.len() < MOST_LINES && others.all(|other| other.intersect(bounds).is_empty()) {
            shown.push((bounds, floating));
        }
    }
    // A line stays on one entity, since laying text out is costly.
    let mut free: Vec<_> = shown.iter().map(|(_, line)| line.serial).collect();
    free.retain(|serial| floaters.iter().all(|(floater, ..)| floater.0 != Some(*serial)));
    for (mut floater, mut node, mut place, mut text, mut colour, mut paper) in &mut floaters {
        floater.0 =
            floater.0.filter(|serial| shown.iter().any(|(_, line)| line.serial == *serial)).or_else(|| free.pop());
        let line = shown.iter().find(|(_, line)| Some(line.serial) == floater.0);
        show(&mut node, line.is_some());
        if let Some((bounds, line)) = line {
            rewrite(&mut text, line.words);
            place.translation = Val2::px(bounds.min.x / scale.0, bounds.min.y / scale.0);
            colour.0 = colour_of(line.tone).with_alpha(line.opacity);
            paper.0 = PAPER.with_alpha(0.7 * line.opacity);
        }
    }
}
