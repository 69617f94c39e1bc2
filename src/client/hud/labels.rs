//! The name, soldiers and health over each banner.

use bevy::prelude::*;

use super::{
    Hud,
    theme::{ACCENT, INK, PAPER, TROUGH, rewrite, show, text},
};
use crate::{
    battle::{Battle, BattleView, FlagId},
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
    bar: Entity,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<LabelBoxes>().add_systems(Startup, spawn_labels);
    app.add_systems(Update, (place_labels, fill_labels).chain().in_set(FrameStep::Draw));
}

fn spawn_labels(mut commands: Commands) {
    let root = commands.spawn((Hud, Node { width: percent(100), height: percent(100), ..default() })).id();
    for slot in 0..MOST_LABELS {
        let words = commands
            .spawn((text("", 13.0, INK), TextLayout { justify: Justify::Center, linebreak: LineBreak::NoWrap }))
            .id();
        let bar = commands.spawn((Node::default(), BackgroundColor(INK))).id();
        let trough = commands
            .spawn((Node { height: px(5), width: percent(100), ..default() }, BackgroundColor(TROUGH)))
            .add_child(bar)
            .id();
        let node = Node {
            position_type: PositionType::Absolute,
            display: Display::None,
            flex_direction: FlexDirection::Column,
            align_items: AlignItems::Center,
            justify_content: JustifyContent::SpaceBetween,
            height: px(HEIGHT),
            border: px(1).all(),
            overflow: Overflow::clip(),
            ..default()
        };
        commands
            .spawn((Label { slot, words, bar }, node, BackgroundColor(PAPER), ChildOf(root)))
            .add_children(&[words, trough]);
    }
}

fn place_labels(
    battle: Res<Battle>,
    view: Res<BattleView>,
    stage: Res<Stage>,
    time: Res<Time<Fixed>>,
    scale: Res<UiScale>,
    camera: Single<(&Camera, &GlobalTransform), With<BattleCamera>>,
    inspector: Option<Res<Inspector>>,
    mut boxes: ResMut<LabelBoxes>,
) {
    let (camera, transform) = *camera;
    let screen = camera.logical_viewport_rect().unwrap_or_default().inflate(40.0);
    let project = |flag| {
        camera.world_to_viewport_with_depth(transform, banner_top(&battle, &stage, flag, time.overstep_fraction())).ok()
    };
    let mut anchors: Vec<_> = view
        .living_flags()
        .filter_map(|flag| Some((flag, project(flag).filter(|at| screen.contains(at.xy()))?)))
        .collect();
    anchors.sort_unstable_by(|a, b| a.1.z.total_cmp(&b.1.z));
    boxes.0.clear();
    for (flag, anchor) in anchors.into_iter().take(MOST_LABELS) {
        let letters =
            battle.catalog.units[flag.unit].name.chars().count() + flag.health.full_strength.to_string().len();
        let size = Vec2::new((letters as f32 * 6.9 + 18.0).min(220.0), HEIGHT) * scale.0;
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
    mut labels: Query<(&Label, &mut Node, &mut BorderColor)>,
    mut bars: Query<(&mut Node, &mut BackgroundColor), Without<Label>>,
    mut texts: Query<&mut Text>,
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
            ..node.clone()
        });
        border.set_if_neq(BorderColor::all(match selection.0.contains(&id) {
            true => ACCENT,
            false if hover.flag == Some(id) => INK,
            false => colour,
        }));
        if let Ok(mut words) = texts.get_mut(label.words) {
            rewrite(&mut words, &format!("{} {}", battle.catalog.units[flag.unit].name, flag.living()));
        }
        if let Ok((bar, mut fill)) = bars.get_mut(label.bar) {
            let share = flag.health.pool / (f64::from(flag.health.full_strength) * flag.health.per_soldier);
            bar.map_unchanged(|bar| &mut bar.width).set_if_neq(percent(share * 100.0));
            fill.set_if_neq(BackgroundColor(colour));
        }
    }
}
