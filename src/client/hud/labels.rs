//! The name, soldiers, health, morale and state over each banner.

use bevy::prelude::*;

use super::{
    Hud,
    tags::News,
    theme::{ACCENT, BAD, DIM, INK, PAPER, TROUGH, rewrite, show, text},
};
use crate::{
    battle::{Battle, BattleView, FlagId, FlagView, Spirit},
    client::{
        camera::BattleCamera,
        inspector::Inspector,
        session::{FrameStep, Hover, Selection},
        view::{Stage, banner_top},
    },
};

/// The nearest Flags get them.
const MOST_LABELS: usize = 64;
const HEIGHT: f32 = 25.0;
/// What the bar of morale and the line of tags add to that.
const MORALE_HEIGHT: f32 = 3.0;
const TAGS_HEIGHT: f32 = 14.0;
const MOST_TAGS: usize = 2;
/// A label climbs at most this many places to clear nearer ones, and is left out if that fails.
const MOST_CLIMBS: usize = 3;

/// Where the labels are in the window, so that they can be clicked.
#[derive(Resource, Default)]
pub(in crate::client) struct LabelBoxes(Vec<(FlagId, Rect)>);

impl LabelBoxes {
    pub fn flag_at(&self, point: Vec2) -> Option<FlagId> {
        self.0.iter().find(|(_, bounds)| bounds.contains(point)).map(|(id, _)| *id)
    }

    pub fn touches(&self, flag: FlagId, area: Rect) -> bool {
        self.0.iter().any(|(id, bounds)| *id == flag && !bounds.intersect(area).is_empty())
    }
}

#[derive(Component)]
struct Label {
    /// Its place in [`LabelBoxes`].
    slot: usize,
    words: Entity,
    tags: Entity,
    /// Health, the wounded and morale.
    bars: [Entity; 3],
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<LabelBoxes>().add_systems(Startup, spawn_labels);
    app.add_systems(Update, (place_labels, fill_labels).chain().in_set(FrameStep::Draw));
}

fn spawn_labels(battle: Res<Battle>, mut commands: Commands) {
    let root = commands.spawn((Hud, Node { width: percent(100), height: percent(100), ..default() })).id();
    for slot in 0..MOST_LABELS {
        let layout = TextLayout { justify: Justify::Center, linebreak: LineBreak::NoWrap };
        let [words, tags] = [13.0, 12.0].map(|size| commands.spawn((text("", size, INK), layout)).id());
        let bars = [(); 3].map(|()| commands.spawn((Node::default(), BackgroundColor(INK))).id());
        let mut trough = |height: f32, bars: &[Entity]| {
            let node = Node { height: px(height), width: percent(100), flex_shrink: 0.0, ..default() };
            commands.spawn((node, BackgroundColor(TROUGH))).add_children(bars).id()
        };
        let troughs = [trough(5.0, &bars[..2]), trough(morale_height(&battle), &bars[2..])];
        let node = Node {
            position_type: PositionType::Absolute,
            display: Display::None,
            flex_direction: FlexDirection::Column,
            align_items: AlignItems::Center,
            justify_content: JustifyContent::SpaceBetween,
            border: px(1).all(),
            overflow: Overflow::clip(),
            ..default()
        };
        commands
            .spawn((Label { slot, words, tags, bars }, node, BackgroundColor(PAPER), ChildOf(root)))
            .add_children(&[words, tags, troughs[0], troughs[1]]);
    }
}

fn morale_height(battle: &Battle) -> f32 {
    battle.rules().morale.as_ref().map_or(0.0, |_| MORALE_HEIGHT)
}

fn tag_line(news: &News, battle: &Battle, view: &BattleView, flag: &FlagView) -> Option<(String, Color)> {
    let (words, colours): (Vec<_>, Vec<_>) = news.tags(battle, view, flag).take(MOST_TAGS).unzip();
    Some((words.join(", "), *colours.first()?))
}

fn place_labels(
    battle: Res<Battle>,
    view: Res<BattleView>,
    stage: Res<Stage>,
    time: Res<Time<Fixed>>,
    scale: Res<UiScale>,
    camera: Single<(&Camera, &GlobalTransform), With<BattleCamera>>,
    inspector: Option<Res<Inspector>>,
    news: Res<News>,
    mut boxes: ResMut<LabelBoxes>,
) {
    let (camera, transform) = *camera;
    let screen = camera.logical_viewport_rect().unwrap_or_default().inflate(40.0);
    let project = |flag| {
        camera.world_to_viewport_with_depth(transform, banner_top(&battle, &stage, flag, time.overstep_fraction())).ok()
    };
    let mut anchors: Vec<_> = view
        .shown(&battle)
        .filter_map(|flag| Some((flag, project(flag).filter(|at| screen.contains(at.xy()))?)))
        .collect();
    anchors.sort_unstable_by(|a, b| a.1.z.total_cmp(&b.1.z));
    boxes.0.clear();
    for (flag, anchor) in anchors.into_iter().take(MOST_LABELS) {
        let letters =
            battle.catalog.units[flag.unit].name.chars().count() + flag.health.full_strength.to_string().len();
        let tags = tag_line(&news, &battle, &view, flag).map(|(words, _)| words.chars().count());
        let width = (letters as f32 * 6.9 + 18.0).max(tags.unwrap_or(0) as f32 * 6.0 + 10.0).min(220.0);
        let size = Vec2::new(width, HEIGHT + morale_height(&battle) + tags.map_or(0.0, |_| TAGS_HEIGHT)) * scale.0;
        let mut bounds = Rect::from_center_size(anchor.xy() - Vec2::Y * size.y / 2.0, size);
        for _ in 0..=MOST_CLIMBS {
            let Some((_, other)) = boxes.0.iter().find(|(_, other)| !other.intersect(bounds).is_empty()) else {
                boxes.0.push((flag.id, bounds));
                break;
            };
            bounds = Rect::from_center_size(bounds.center().with_y(other.min.y - size.y / 2.0 - 1.0), size);
        }
    }
    // Bevy UI may be drawn over egui.
    boxes.0.retain(|(_, bounds)| !inspector.as_ref().is_some_and(|inspector| inspector.overlaps(*bounds)));
    // A steady order keeps each label on the same text, which is costly to lay out.
    boxes.0.sort_unstable_by_key(|(id, _)| *id);
}

fn fill_labels(
    battle: Res<Battle>,
    view: Res<BattleView>,
    selection: Res<Selection>,
    hover: Res<Hover>,
    scale: Res<UiScale>,
    boxes: Res<LabelBoxes>,
    news: Res<News>,
    mut labels: Query<(&Label, &mut Node, &mut BorderColor)>,
    mut bars: Query<(&mut Node, &mut BackgroundColor), Without<Label>>,
    mut texts: Query<(&mut Text, &mut TextColor)>,
) {
    for (label, mut node, mut border) in &mut labels {
        show(&mut node, label.slot < boxes.0.len());
        let Some(&(id, bounds)) = boxes.0.get(label.slot) else { continue };
        let (flag, corner) = (view.flag(id), bounds.min / scale.0);
        let colour = battle.colour_of(flag.army);
        node.set_if_neq(Node {
            left: px(corner.x),
            top: px(corner.y),
            width: px((bounds.width() / scale.0).round()),
            height: px((bounds.height() / scale.0).round()),
            ..node.clone()
        });
        border.set_if_neq(BorderColor::all(match selection.0.contains(&id) {
            true => ACCENT,
            false if hover.flag == Some(id) => INK,
            false => colour,
        }));
        if let Ok((mut words, _)) = texts.get_mut(label.words) {
            rewrite(&mut words, &format!("{} {}", battle.catalog.units[flag.unit].name, flag.living()));
        }
        let line = tag_line(&news, &battle, &view, flag);
        if let Ok((mut node, _)) = bars.get_mut(label.tags) {
            show(&mut node, line.is_some());
        }
        if let (Some((line, tone)), Ok((mut words, mut ink))) = (line, texts.get_mut(label.tags)) {
            rewrite(&mut words, &line);
            ink.set_if_neq(TextColor(tone));
        }
        let (health, is_steady) = (&flag.health, matches!(flag.nerve.spirit, Spirit::Steady | Spirit::Rallied));
        let fills = [
            (health.pool / health.full(), colour),
            (f64::from(health.wounded) / f64::from(health.full_strength), DIM),
            (flag.nerve.morale / battle.catalog.units[flag.unit].morale.max(1.0), if is_steady { INK } else { BAD }),
        ];
        for (bar, (share, colour)) in label.bars.into_iter().zip(fills) {
            if let Ok((bar, mut fill)) = bars.get_mut(bar) {
                bar.map_unchanged(|bar| &mut bar.width).set_if_neq(percent((share.clamp(0.0, 1.0) * 100.0).round()));
                fill.set_if_neq(BackgroundColor(colour));
            }
        }
    }
}
