//! A badge over each Flag, with bars for its health and morale. From afar, a division has one in place of its Flags'.

use bevy::prelude::*;

use super::{BuildHud, spawn_field_layer};
use crate::{
    battle::{Battle, BattleView, DivisionId, FlagId, FlagView},
    client::{
        render::{Badge, Badges, BannerTops, BattleCamera},
        state::{DivisionBoxes, DivisionSummaries, FieldHover, FrameStep, InspectorWindow, LabelBoxes, Selection},
        widgets::{ACCENT, BAD, DIM, FAINT, INK, PAPER, column, fill, show},
    },
    narration::flag_title,
};

/// The nearest get them.
const MOST_LABELS: usize = 96;
/// No more of those are Flags of divisions, whose rows stand so close that badges would hide them.
const MOST_IN_DIVISIONS: usize = 24;
/// A Flag of a division has its own label within so many metres of the camera.
const LABELLED_WITHIN: f32 = 150.0;
const BADGE: f32 = 24.0;
const SIZE: Vec2 = Vec2::new(BADGE, BADGE + 9.0);
/// A label is pushed no farther than this from over its banner, or it would seem to be another's.
const MOST_STRAY: f32 = 20.0;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Labelled {
    Flag(FlagId),
    Division(DivisionId),
}

pub(super) struct PlacedLabel {
    pub subject: Labelled,
    /// In the window's logical pixels.
    pub bounds: Rect,
    /// Metres from the camera.
    pub depth: f32,
}

/// In a steady order, so that each keeps to one entity.
#[derive(Resource, Default)]
pub(super) struct PlacedLabels(pub Vec<PlacedLabel>);

#[derive(Component)]
pub(super) struct Label {
    /// Its place in [`PlacedLabels`].
    slot: usize,
    subject: Option<Labelled>,
    badge: Entity,
    /// Health, the wounded and morale.
    bars: [Entity; 3],
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<PlacedLabels>().add_systems(BuildHud, spawn_labels);
    app.add_systems(Update, (place_labels, fill_labels).chain().in_set(FrameStep::Draw));
}

fn spawn_labels(battle: Res<Battle>, mut commands: Commands) {
    let root = spawn_field_layer(&mut commands, -3);
    let morale_height = if battle.rules().morale.is_some() { 2.0 } else { 0.0 };
    for slot in 0..MOST_LABELS {
        let square = Node { width: px(BADGE), height: px(BADGE), border_radius: BorderRadius::MAX, ..default() };
        let badge = commands.spawn((ImageNode::default(), square, Outline::new(px(2), px(0), Color::NONE))).id();
        let bars = [(); 3].map(|()| commands.spawn((Node::default(), BackgroundColor(INK))).id());
        let rows = [(4.0, &bars[..2]), (morale_height, &bars[2..])]
            .map(|(height, bars)| commands.spawn(Node { height: px(height), ..default() }).add_children(bars).id());
        let trough = Node { padding: px(1).all(), margin: px(1).top(), ..column(0.0) };
        let trough = commands.spawn((trough, BackgroundColor(PAPER))).add_children(&rows).id();
        let node = Node { position_type: PositionType::Absolute, display: Display::None, ..column(0.0) };
        commands
            .spawn((Label { slot, subject: None, badge, bars }, node, ChildOf(root)))
            .add_children(&[badge, trough]);
    }
}

pub(super) fn place_labels(
    (battle, view, summaries): (Res<Battle>, Res<BattleView>, Res<DivisionSummaries>),
    (tops, scale, inspector, selection): (Res<BannerTops>, Res<UiScale>, Res<InspectorWindow>, Res<Selection>),
    camera: Single<(&Camera, &GlobalTransform), With<BattleCamera>>,
    labels: Query<(), With<Label>>,
    mut placed: ResMut<PlacedLabels>,
    (mut flag_boxes, mut division_boxes): (ResMut<LabelBoxes>, ResMut<DivisionBoxes>),
) {
    placed.0.clear();
    flag_boxes.0.clear();
    division_boxes.0.clear();
    if labels.is_empty() {
        return;
    }
    let (camera, transform) = *camera;
    let size = SIZE * scale.0;
    let screen = camera.logical_viewport_rect().unwrap_or_default().inflate(size.y);
    let project =
        |at: Vec3| camera.world_to_viewport_with_depth(transform, at).ok().filter(|at| screen.contains(at.xy()));

    let of_flag = |flag: &FlagView| {
        let anchor = project(tops.of(flag.id)?)?;
        let is_picked = selection.0 == [flag.id];
        (flag.division.is_none() || anchor.z < LABELLED_WITHIN || is_picked).then_some((
            Labelled::Flag(flag.id),
            anchor,
            flag.division.is_some() && !is_picked,
        ))
    };
    let of_division = |id| {
        let anchor = project(tops.of(summaries.of(id).middle_flag?)?)?;
        (anchor.z >= LABELLED_WITHIN).then_some((Labelled::Division(id), anchor, false))
    };
    let mut anchors: Vec<_> =
        view.shown(&battle).filter_map(of_flag).chain(battle.divisions().filter_map(of_division)).collect();
    anchors.sort_unstable_by(|a, b| a.1.z.total_cmp(&b.1.z));
    let mut in_divisions = 0;
    anchors.retain(|(.., is_in_division)| {
        in_divisions += usize::from(*is_in_division);
        !is_in_division || in_divisions <= MOST_IN_DIVISIONS
    });
    anchors.truncate(MOST_LABELS);
    anchors.sort_unstable_by_key(|(subject, ..)| *subject);

    let wanted: Vec<_> = anchors.iter().map(|(_, anchor, _)| anchor.xy() - Vec2::Y * size.y / 2.0).collect();
    for ((subject, anchor, _), centre) in anchors.into_iter().zip(spread_out(&wanted, size, MOST_STRAY * scale.0)) {
        let bounds = Rect::from_center_size(centre, size);
        // Bevy UI may be drawn over egui.
        if inspector.overlaps(bounds) {
            continue;
        }
        placed.0.push(PlacedLabel { subject, bounds, depth: anchor.z });
        match subject {
            Labelled::Flag(id) => flag_boxes.0.push((id, bounds)),
            Labelled::Division(id) => division_boxes.0.push((id, bounds)),
        }
    }
}

/// Pushes apart those that overlap. A small move of one makes only a small move of any, so they do not flicker.
fn spread_out(wanted: &[Vec2], size: Vec2, most_stray: f32) -> Vec<Vec2> {
    const ROUNDS: usize = 8;
    let room = size * 1.15;
    let mut centres = wanted.to_vec();
    for _ in 0..ROUNDS {
        for first in 0..centres.len() {
            for second in 0..first {
                let apart = (centres[first] - centres[second]) / room;
                if apart.length_squared() < 1.0 {
                    let push = (apart.normalize_or(Vec2::X) - apart) * room / 2.0;
                    centres[first] += push;
                    centres[second] -= push;
                }
            }
        }
        for (centre, wanted) in centres.iter_mut().zip(wanted) {
            *centre = *wanted + (*centre - *wanted).clamp_length_max(most_stray);
        }
    }
    centres
}

impl Labelled {
    /// For a division, the Flag in its middle.
    pub fn flag(self, summaries: &DivisionSummaries) -> Option<FlagId> {
        match self {
            Self::Flag(id) => Some(id),
            Self::Division(id) => summaries.of(id).middle_flag,
        }
    }

    pub fn is_hovered(self, hover: &FieldHover) -> bool {
        match self {
            Self::Flag(id) => hover.flag == Some(id) && hover.division.is_none(),
            Self::Division(id) => hover.division == Some(id),
        }
    }
}

fn fill_labels(
    (battle, view, summaries): (Res<Battle>, Res<BattleView>, Res<DivisionSummaries>),
    (selection, hover, scale, placed): (Res<Selection>, Res<FieldHover>, Res<UiScale>, Res<PlacedLabels>),
    mut badges: Badges,
    mut labels: Query<(Entity, &mut Label, &mut Node, &mut UiTransform)>,
    mut bars: Query<(&mut Node, &mut BackgroundColor), Without<Label>>,
    mut pictures: Query<(&mut ImageNode, &mut Outline)>,
    mut commands: Commands,
) {
    for (entity, mut label, mut node, mut place) in &mut labels {
        let shown =
            placed.0.get(label.slot).and_then(|placed| Some((placed, view.flag(placed.subject.flag(&summaries)?))));
        show(&mut node, shown.is_some());
        let Some((&PlacedLabel { subject, bounds, .. }, flag)) = shown else { continue };
        let corner = bounds.min.round() / scale.0;
        place.set_if_neq(UiTransform::from_translation(Val2::px(corner.x, corner.y)));
        if label.subject.replace(subject) != Some(subject) {
            let name = match subject {
                Labelled::Flag(_) => flag_title(&battle, &view, flag),
                Labelled::Division(id) => battle.division_name(id).into(),
            };
            commands.entity(entity).insert(Name::new(format!("{} {name} badge", battle.army(flag.army).name)));
        }
        if let Ok((picture, mut ring)) = pictures.get_mut(label.badge) {
            badges.show(picture, Badge::of_flag(&battle, flag), BADGE);
            let unselected = if subject.is_hovered(&hover) { INK } else { Color::NONE };
            ring.reborrow().map_unchanged(|ring| &mut ring.color).set_if_neq(if selection.0.contains(&flag.id) {
                ACCENT
            } else {
                unselected
            });
        }

        let health = &flag.health;
        let [strength, wounded, morale] = match subject {
            Labelled::Flag(_) => [
                health.pool / health.full(),
                f64::from(health.wounded) / f64::from(health.full_strength),
                flag.morale.value / battle.catalog.units[flag.unit].morale.max(1.0),
            ],
            Labelled::Division(id) => {
                let summary = summaries.of(id);
                let steady = f64::from(summary.flags) / f64::from(summary.flags + summary.routing);
                [f64::from(summary.soldiers) / f64::from(summary.full_strength.max(1)), 0.0, steady]
            }
        };
        let nerve = if flag.morale.state.is_steady() { FAINT } else { BAD };
        let fills = [(strength, battle.colour_of(flag.army).lighter(0.03)), (wounded, DIM), (morale, nerve)];
        for (bar, (share, colour)) in label.bars.into_iter().zip(fills) {
            if let Ok((bar, mut paint)) = bars.get_mut(bar) {
                fill(bar, share);
                paint.set_if_neq(BackgroundColor(colour));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_part_but_stay_over_their_own_banners() {
        let pair = spread_out(&[Vec2::ZERO, Vec2::new(5.0, 0.0), Vec2::new(200.0, 0.0)], SIZE, MOST_STRAY);
        assert!(pair[1].x - pair[0].x >= SIZE.x, "{pair:?}");
        assert_eq!(pair[2], Vec2::new(200.0, 0.0));
        let heap = spread_out(&[Vec2::ZERO; 30], SIZE, MOST_STRAY);
        assert!(heap.iter().all(|centre| centre.length() <= MOST_STRAY + 1e-3), "{heap:?}");
    }
}
