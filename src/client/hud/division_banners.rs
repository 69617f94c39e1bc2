//! From afar, a division has one label in place of its Flags'. It stands behind the division, clear of the fight.

use bevy::prelude::*;

use super::{BuildHud, Hud, labels::place_labels};
use crate::{
    battle::{Battle, BattleView},
    client::{
        render::BattleCamera,
        state::{DivisionBoxes, DivisionSummaries, FieldHover, FrameStep, InspectorWindow, Selection},
        widgets::{ACCENT, INK, PAPER, TROUGH, caption, fill, rewrite, show},
    },
};

/// The nearest divisions get them.
const MOST_BANNERS: usize = 48;
const HEIGHT: f32 = 21.0;
/// A Flag of a division has its own label within so many metres of the camera.
pub(super) const LABELLED_WITHIN: f32 = 130.0;

#[derive(Component)]
struct DivisionBanner {
    /// Its place in [`DivisionBoxes`].
    slot: usize,
    words: Entity,
    bar: Entity,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(BuildHud, spawn_banners);
    let update = (place_banners, fill_banners).chain().before(place_labels);
    app.add_systems(Update, update.run_if(any_with_component::<DivisionBanner>).in_set(FrameStep::Draw));
}

fn spawn_banners(view: Res<BattleView>, mut commands: Commands) {
    let root = commands.spawn((Hud, Node { width: percent(100), height: percent(100), ..default() })).id();
    for slot in 0..MOST_BANNERS.min(view.divisions.len()) {
        let words = commands.spawn(caption("", 12.0, INK)).id();
        let bar = commands.spawn((Node::default(), BackgroundColor(INK))).id();
        let trough = Node { height: px(4), width: percent(100), flex_shrink: 0.0, ..default() };
        let trough = commands.spawn((trough, BackgroundColor(TROUGH))).add_child(bar).id();
        let node = Node {
            position_type: PositionType::Absolute,
            display: Display::None,
            flex_direction: FlexDirection::Column,
            align_items: AlignItems::Center,
            justify_content: JustifyContent::SpaceBetween,
            border: px(1).all(),
            ..default()
        };
        let paper = BackgroundColor(PAPER.with_alpha(0.85));
        commands
            .spawn((DivisionBanner { slot, words, bar }, node, paper, ChildOf(root)))
            .add_children(&[words, trough]);
    }
}

fn title(name: &str, soldiers: u32) -> String {
    const LONGEST: usize = 24;
    format!("{} {soldiers}", name.replace(char::is_control, " ").chars().take(LONGEST).collect::<String>())
}

fn place_banners(
    (battle, summaries): (Res<Battle>, Res<DivisionSummaries>),
    (scale, inspector): (Res<UiScale>, Res<InspectorWindow>),
    camera: Single<(&Camera, &GlobalTransform), With<BattleCamera>>,
    mut boxes: ResMut<DivisionBoxes>,
) {
    let (camera, transform) = *camera;
    let screen = camera.logical_viewport_rect().unwrap_or_default();
    let project = |at: Vec2| camera.world_to_viewport_with_depth(transform, battle.field.heights.lift(at)).ok();
    let wanted = |id| {
        let summary = Some(summaries.of(id)).filter(|summary| summary.flags > 0)?;
        let centre = project(summary.centre).filter(|at| at.z > LABELLED_WITHIN)?;
        let rear = project(summary.centre - summary.facing * (summary.half_depth + 2.0))?.xy();
        let letters = title(battle.division_name(id), summary.soldiers).chars().count();
        let size = Vec2::new(letters as f32 * 6.2 + 12.0, HEIGHT) * scale.0;
        let away = (rear - centre.xy()).normalize_or(Vec2::NEG_Y);
        screen.contains(rear).then_some((centre.z, id, Rect::from_center_size(rear + away * size / 2.0, size), away))
    };
    let mut wanted: Vec<_> = battle.divisions().filter_map(wanted).collect();
    wanted.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    boxes.0.clear();
    for (_, id, bounds, away) in wanted.into_iter().take(MOST_BANNERS) {
        let step = Vec2::Y * (bounds.height() + 1.0) * away.y.signum();
        let mut places = [0.0, 1.0, 2.0]
            .map(|steps| Rect::from_center_size(bounds.center() + step * steps, bounds.size()))
            .into_iter();
        let is_free = |place: &Rect| {
            !inspector.overlaps(*place) && boxes.0.iter().all(|(_, other)| other.intersect(*place).is_empty())
        };
        let place = places.find(is_free);
        boxes.0.extend(place.map(|place| (id, place)));
    }
    // A steady order keeps each banner on the same text, which is costly to lay out.
    boxes.0.sort_unstable_by_key(|(id, _)| *id);
}

fn fill_banners(
    (battle, summaries, boxes): (Res<Battle>, Res<DivisionSummaries>, Res<DivisionBoxes>),
    (selection, hover, scale): (Res<Selection>, Res<FieldHover>, Res<UiScale>),
    mut banners: Query<(&DivisionBanner, &mut Node, &mut BorderColor)>,
    mut bars: Query<(&mut Node, &mut BackgroundColor), Without<DivisionBanner>>,
    mut texts: Query<&mut Text>,
) {
    for (banner, mut node, mut border) in &mut banners {
        show(&mut node, banner.slot < boxes.0.len());
        let Some(&(id, bounds)) = boxes.0.get(banner.slot) else { continue };
        let Some(army) = battle.army_of(id) else { continue };
        let summary = summaries.of(id);
        let colour = battle.colour_of(army);
        node.set_if_neq(Node {
            left: px((bounds.min.x / scale.0).round()),
            top: px((bounds.min.y / scale.0).round()),
            width: px((bounds.width() / scale.0).round()),
            height: px(HEIGHT),
            border_radius: BorderRadius::top(px(if battle.is_foe(army) { 0 } else { 8 })),
            ..node.clone()
        });
        border.set_if_neq(BorderColor::all(match summary.middle_flag {
            Some(flag) if selection.0.contains(&flag) => ACCENT,
            _ if hover.division == Some(id) => INK,
            _ => colour,
        }));
        if let Ok(mut words) = texts.get_mut(banner.words) {
            rewrite(&mut words, &title(battle.division_name(id), summary.soldiers));
        }
        if let Ok((bar, mut paint)) = bars.get_mut(banner.bar) {
            fill(bar, f64::from(summary.soldiers) / f64::from(summary.full_strength.max(1)));
            paint.set_if_neq(BackgroundColor(colour));
        }
    }
}
