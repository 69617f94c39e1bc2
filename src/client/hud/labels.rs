//! The name, soldiers, health, morale and state over each banner.
//!
//! A friend's label is rounded, and an enemy's is square with a diamond, as on the minimap.

use bevy::prelude::*;

use super::{BuildHud, Hud, StatusBar, division_banners::LABELLED_WITHIN, tags::tags};
use crate::{
    battle::{Battle, BattleView, FlagView},
    client::{
        render::{BannerTops, BattleCamera},
        settings::{Settings, expand},
        state::{DivisionBoxes, FieldHover, FrameStep, InspectorWindow, LabelBoxes, Selection},
        widgets::{ACCENT, BAD, DIM, INK, PAPER, TROUGH, caption, fill, placed, rewrite, show},
    },
};

/// The nearest Flags get them.
const MOST_LABELS: usize = 64;
/// No more of those are Flags of divisions, whose rows stand so close that labels would hide them.
const MOST_IN_DIVISIONS: usize = 10;
const HEIGHT: f32 = 25.0;
/// What the bar of morale and the line of tags add to that.
const MORALE_HEIGHT: f32 = 3.0;
const TAGS_HEIGHT: f32 = 14.0;
const MOST_TAGS: usize = 2;
/// A label climbs at most this many places to clear nearer ones, and is left out if that fails.
const MOST_CLIMBS: usize = 3;

#[derive(Component)]
struct Label {
    /// Its place in [`LabelBoxes`].
    slot: usize,
    words: Entity,
    tags: Entity,
    diamond: Entity,
    /// Health, the wounded and morale.
    bars: [Entity; 3],
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(BuildHud, spawn_labels);
    app.add_systems(
        Update,
        (place_labels, fill_labels).chain().run_if(any_with_component::<Label>).in_set(FrameStep::Draw),
    );
}

fn spawn_labels(battle: Res<Battle>, mut commands: Commands) {
    let root = commands.spawn((Hud, Node { width: percent(100), height: percent(100), ..default() })).id();
    for slot in 0..MOST_LABELS {
        let [words, tags] = [13.0, 12.0].map(|size| commands.spawn(caption("", size, INK)).id());
        let diamond = commands
            .spawn((placed(Vec2::new(7.5, 8.5), Vec2::splat(6.0), Vec2::ONE.normalize()), BackgroundColor(INK)))
            .id();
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
            ..default()
        };
        commands
            .spawn((Label { slot, words, tags, diamond, bars }, node, BackgroundColor(PAPER), ChildOf(root)))
            .add_children(&[diamond, words, tags, troughs[0], troughs[1]]);
    }
}

fn morale_height(battle: &Battle) -> f32 {
    battle.rules().morale.as_ref().map_or(0.0, |_| MORALE_HEIGHT)
}

fn title(settings: &Settings, battle: &Battle, flag: &FlagView) -> String {
    const LONGEST: usize = 40;
    let title = expand(&settings.label, |word| {
        Some(match word {
            "name" => battle.catalog.units[flag.unit].name.clone(),
            "army" => battle.army(flag.army).name.clone(),
            "living" => flag.living().to_string(),
            "soldiers" => flag.health.full_strength.to_string(),
            "wounded" => flag.health.wounded.to_string(),
            "morale" => format!("{:.0}", flag.morale.value.max(0.0)),
            "stamina" => format!("{:.0}%", flag.stamina * 100.0),
            "ammo" => {
                flag.cooldowns.0.iter().find_map(|timer| timer.ammo).map(|left| left.to_string()).unwrap_or_default()
            }
            _ => return None,
        })
    });
    title.trim().replace(char::is_control, " ").chars().take(LONGEST).collect()
}

fn tag_line(battle: &Battle, flag: &FlagView) -> Option<(String, Color)> {
    let (words, colours): (Vec<_>, Vec<_>) = tags(battle, flag).take(MOST_TAGS).unzip();
    Some((words.join(", "), *colours.first()?))
}

pub(super) fn place_labels(
    battle: Res<Battle>,
    view: Res<BattleView>,
    tops: Res<BannerTops>,
    scale: Res<UiScale>,
    camera: Single<(&Camera, &GlobalTransform), With<BattleCamera>>,
    bar: Option<Single<(&ComputedNode, &UiGlobalTransform), With<StatusBar>>>,
    inspector: Res<InspectorWindow>,
    (settings, selection, banners): (Res<Settings>, Res<Selection>, Res<DivisionBoxes>),
    mut boxes: ResMut<LabelBoxes>,
) {
    let (camera, transform) = *camera;
    let screen = camera.logical_viewport_rect().unwrap_or_default().inflate(40.0);
    let project = |flag: &FlagView| camera.world_to_viewport_with_depth(transform, tops.of(flag.id)?).ok();
    let mut anchors: Vec<_> = view
        .shown(&battle)
        .filter_map(|flag| Some((flag, project(flag).filter(|at| screen.contains(at.xy()))?)))
        .collect();
    anchors.sort_unstable_by(|a, b| a.1.z.total_cmp(&b.1.z));
    // Farther off, its division's banner stands for it.
    let mut room = MOST_IN_DIVISIONS;
    anchors.retain(|(flag, anchor)| {
        let is_near = flag.division.is_some() && anchor.z < LABELLED_WITHIN && room > 0;
        room -= usize::from(is_near);
        is_near || flag.division.is_none() || selection.0 == [flag.id]
    });
    let bar = bar.map_or(Rect::default(), |bar| {
        let (node, place) = *bar;
        Rect::from_center_size(place.translation * node.inverse_scale_factor, node.size * node.inverse_scale_factor)
    });
    let bar = Rect { min: bar.min.with_y(-1e4) * scale.0, max: bar.max * scale.0 };
    boxes.0.clear();
    for (flag, anchor) in anchors.into_iter().take(MOST_LABELS) {
        let letters = title(&settings, &battle, flag).chars().count() + 2 * usize::from(battle.is_foe(flag.army));
        let tags = tag_line(&battle, flag).map(|(words, _)| words.chars().count());
        let width = (letters as f32 * 6.9 + 12.0).max(tags.unwrap_or(0) as f32 * 6.0 + 10.0).max(36.0);
        let size = Vec2::new(width, HEIGHT + morale_height(&battle) + tags.map_or(0.0, |_| TAGS_HEIGHT)) * scale.0;
        let wanted = Rect::from_center_size(anchor.xy() - Vec2::Y * size.y / 2.0, size);
        let place = find_room(wanted, &boxes, bar);
        boxes.0.extend(place.map(|bounds| (flag.id, bounds)));
    }
    // Bevy UI may be drawn over egui.
    boxes.0.retain(|(_, bounds)| !inspector.overlaps(*bounds));
    boxes.0.retain(|(_, bounds)| banners.0.iter().all(|(_, banner)| banner.intersect(*bounds).is_empty()));
    // A steady order keeps each label on the same text, which is costly to lay out.
    boxes.0.sort_unstable_by_key(|(id, _)| *id);
}

/// Above those in its way, or beside them if that would put it under the bar at the top.
fn find_room(wanted: Rect, boxes: &LabelBoxes, bar: Rect) -> Option<Rect> {
    let (size, half) = (wanted.size(), wanted.half_size() + 1.0);
    let is_under_bar = |bounds: &Rect| !bar.intersect(*bounds).is_empty();
    let start = if is_under_bar(&wanted) { wanted.center().with_y(bar.max.y + half.y) } else { wanted.center() };
    let search = |dodge: &dyn Fn(Vec2, Rect) -> Vec2| {
        let mut bounds = Rect::from_center_size(start, size);
        for _ in 0..=MOST_CLIMBS {
            match boxes.0.iter().find(|(_, other)| !other.intersect(bounds).is_empty()) {
                Some((_, other)) => bounds = Rect::from_center_size(dodge(bounds.center(), *other), size),
                None => return Some(bounds).filter(|bounds| !is_under_bar(bounds)),
            }
        }
        None
    };
    let place = search(&|at, other| at.with_y(other.min.y - half.y)).or_else(|| {
        let sides = [
            search(&|at, other| at.with_x(other.min.x - half.x)),
            search(&|at, other| at.with_x(other.max.x + half.x)),
        ];
        sides.into_iter().flatten().min_by_key(|bounds| bounds.center().distance(start) as u32)
    });
    // Any farther, and it would seem to be another Flag's.
    let stray = |bounds: &Rect| bounds.center() - wanted.center();
    place.filter(|bounds| stray(bounds).x.abs() <= size.x * 1.2 && stray(bounds).y <= size.y * 2.0)
}

fn fill_labels(
    battle: Res<Battle>,
    view: Res<BattleView>,
    selection: Res<Selection>,
    hover: Res<FieldHover>,
    scale: Res<UiScale>,
    boxes: Res<LabelBoxes>,
    settings: Res<Settings>,
    mut labels: Query<(&Label, &mut Node, &mut BorderColor)>,
    mut bars: Query<(&mut Node, &mut BackgroundColor), Without<Label>>,
    mut texts: Query<(&mut Text, &mut TextColor)>,
) {
    for (label, mut node, mut border) in &mut labels {
        show(&mut node, label.slot < boxes.0.len());
        let Some(&(id, bounds)) = boxes.0.get(label.slot) else { continue };
        let (flag, corner) = (view.flag(id), bounds.min / scale.0);
        let (colour, is_foe) = (battle.colour_of(flag.army), battle.is_foe(flag.army));
        node.set_if_neq(Node {
            left: px(corner.x),
            top: px(corner.y),
            width: px((bounds.width() / scale.0).round()),
            height: px((bounds.height() / scale.0).round()),
            border_radius: BorderRadius::top(px(if is_foe { 0 } else { 9 })),
            ..node.clone()
        });
        border.set_if_neq(BorderColor::all(match selection.0.contains(&id) {
            true => ACCENT,
            false if hover.flag == Some(id) => INK,
            false => colour,
        }));
        if let Ok((mut words, _)) = texts.get_mut(label.words) {
            rewrite(&mut words, &title(&settings, &battle, flag));
        }
        if let Ok([(mut diamond, _), (words, _)]) = bars.get_many_mut([label.diamond, label.words]) {
            show(&mut diamond, is_foe);
            words.map_unchanged(|words| &mut words.margin.left).set_if_neq(px(if is_foe { 12 } else { 0 }));
        }
        let line = tag_line(&battle, flag);
        if let Ok((mut node, _)) = bars.get_mut(label.tags) {
            show(&mut node, line.is_some());
        }
        if let (Some((line, tone)), Ok((mut words, mut ink))) = (line, texts.get_mut(label.tags)) {
            rewrite(&mut words, &line);
            ink.set_if_neq(TextColor(tone));
        }
        let (health, is_steady) = (&flag.health, flag.morale.state.is_steady());
        let fills = [
            (health.pool / health.full(), colour),
            (f64::from(health.wounded) / f64::from(health.full_strength), DIM),
            (flag.morale.value / battle.catalog.units[flag.unit].morale.max(1.0), if is_steady { INK } else { BAD }),
        ];
        for (bar, (share, colour)) in label.bars.into_iter().zip(fills) {
            if let Ok((bar, mut paint)) = bars.get_mut(bar) {
                fill(bar, share);
                paint.set_if_neq(BackgroundColor(colour));
            }
        }
    }
}
