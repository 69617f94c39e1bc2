//! The minimap. Friends are solid blocks and enemies hollow diamonds, so colour is not needed to tell them apart.

use bevy::prelude::*;

use super::{
    BuildHud, HudSlots,
    layout::{MARGIN, RIGHT_WIDTH, tray},
};
use crate::{
    battle::{Battle, BattleView, FlagView},
    client::{
        actions::SelectedFlags,
        input::Minimap,
        render::{BattleCamera, OrbitCamera, paint_map, picture, size_of_map},
        state::FrameStep,
        widgets::{ACCENT, INK, PAPER, placed, show, stroke},
    },
    defs::Goal,
    net::Session,
};

const ROOM: Vec2 = Vec2::new(RIGHT_WIDTH - 8.0, 150.0);
/// For the first Flags that are in no division. The rest are painted as dots.
const MOST_MARKERS: usize = 64;
const MOST_SIGNALS: usize = 4;

#[derive(Component)]
enum MinimapMark {
    Flag(usize),
    Pickup(usize),
    /// Counts back from the latest ping or arrow.
    Signal(usize),
    /// A side of what the camera sees.
    Edge(usize),
}

#[derive(Component)]
struct MinimapDots;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(BuildHud, spawn_minimap).add_systems(Update, (mark_minimap, paint_dots).in_set(FrameStep::Draw));
}

fn spawn_minimap(
    SelectedFlags { battle, view, .. }: SelectedFlags,
    slots: Res<HudSlots>,
    mut images: ResMut<Assets<Image>>,
    mut commands: Commands,
) {
    let (size, image) =
        (size_of_map(battle.battlefield(), ROOM), images.add(paint_map(battle.battlefield(), &battle.catalog)));
    let mount = Node {
        padding: px(4).all(),
        margin: px(MARGIN).bottom(),
        justify_content: JustifyContent::Center,
        ..default()
    };
    let mount = commands.spawn((tray(mount), ChildOf(slots.minimap))).id();
    let node = Node { width: px(size.x), height: px(size.y), ..default() };
    commands.spawn((Minimap, Name::new("Minimap"), ImageNode::new(image), node, ChildOf(mount))).with_children(|map| {
        let whole =
            Node { position_type: PositionType::Absolute, width: percent(100), height: percent(100), ..default() };
        map.spawn((MinimapDots, ImageNode::default().with_color(Color::NONE), whole));
        for progress in &view.goals {
            if let Goal::Hold { at, radius, .. } | Goal::Escort { to: at, radius, .. } = progress.goal {
                let (node, _) = placed(
                    on_map(&battle, at),
                    Vec2::splat(2.0 * radius * size.x / battle.battlefield().size.x),
                    Vec2::X,
                );
                map.spawn((
                    Node { border: px(2).all(), border_radius: BorderRadius::MAX, ..node },
                    BorderColor::all(ACCENT),
                ));
            }
        }
        for mark in (0..4)
            .map(MinimapMark::Edge)
            .chain((0..view.pickups.len()).map(MinimapMark::Pickup))
            .chain((0..MOST_MARKERS).map(MinimapMark::Flag))
            .chain((0..MOST_SIGNALS).map(MinimapMark::Signal))
        {
            map.spawn((mark, Node { display: Display::None, ..default() }, BackgroundColor(INK.with_alpha(0.8))));
        }
    });
}

fn on_map(battle: &Battle, at: Vec2) -> Vec2 {
    (at / battle.battlefield().size + 0.5).clamp(Vec2::ZERO, Vec2::ONE) * size_of_map(battle.battlefield(), ROOM)
}

fn with_markers<'a>(battle: &'a Battle, view: &'a BattleView) -> impl Iterator<Item = &'a FlagView> {
    view.shown(battle).filter(|flag| flag.division.is_none()).take(MOST_MARKERS)
}

/// A friend's dot is light and an enemy's dark, so colour is not needed to tell them apart.
fn paint_dots(
    SelectedFlags { battle, view, selection }: SelectedFlags,
    mut dots: Single<&mut ImageNode, With<MinimapDots>>,
    mut images: ResMut<Assets<Image>>,
) {
    let last_marked = with_markers(&battle, &view).last().map(|flag| flag.id);
    let has_dot = |flag: &&FlagView| flag.division.is_some() || Some(flag.id) > last_marked;
    if dots.color == Color::NONE && !view.shown(&battle).any(|flag| has_dot(&flag)) {
        return;
    }
    let size = size_of_map(battle.battlefield(), ROOM).as_uvec2();
    let mut texels = vec![[0; 4]; size.element_product() as usize];
    let mut paint = |flag: &FlagView, colour: Color| {
        let corner = (on_map(&battle, flag.at()) - 0.5).as_uvec2();
        for offset in [UVec2::ZERO, UVec2::X, UVec2::Y, UVec2::ONE] {
            let texel = (corner + offset).min(size - 1);
            texels[(texel.y * size.x + texel.x) as usize] = colour.to_srgba().to_u8_array();
        }
    };
    for flag in view.shown(&battle).filter(has_dot) {
        let colour = battle.colour_of(flag.army);
        let colour = if battle.is_foe(flag.army) { colour.darker(0.06) } else { colour.lighter(0.06) };
        paint(flag, if flag.stands() { colour } else { INK });
    }
    selection.0.iter().map(|id| view.flag(*id)).filter(has_dot).for_each(|flag| paint(flag, ACCENT));
    **dots = ImageNode::new(images.add(picture(size, texels.into_iter())));
}

fn mark_minimap(
    SelectedFlags { battle, view, selection }: SelectedFlags,
    (orbit_camera, session): (Res<OrbitCamera>, Option<Res<Session>>),
    camera: Single<(&Camera, &GlobalTransform), With<BattleCamera>>,
    mut marks: Query<(&MinimapMark, &mut Node, &mut UiTransform, &mut BackgroundColor, &mut BorderColor)>,
) {
    let flags: Vec<_> = with_markers(&battle, &view).collect();
    let (screen, level) =
        (camera.0.logical_viewport_size().unwrap_or(Vec2::ONE), battle.field.heights.lift(orbit_camera.now.focus));
    let corners = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)].map(|corner| {
        let Ok(ray) = camera.0.viewport_to_world(camera.1, screen * Vec2::from(corner)) else { return Vec2::ZERO };
        let far = orbit_camera.now.distance * 2.0 + 30.0;
        on_map(
            &battle,
            ray.get_point(
                ray.intersect_plane(level, InfinitePlane3d::new(Vec3::Y)).map_or(far, |metres| metres.min(far)),
            )
            .xz(),
        )
    });
    let scale = size_of_map(battle.battlefield(), ROOM).x / battle.battlefield().size.x;
    for (mark, mut node, mut turn, mut paint, mut border) in &mut marks {
        let (wanted, turned) = match *mark {
            MinimapMark::Edge(side) => stroke(corners[side], corners[(side + 1) % 4], 1.2),
            MinimapMark::Pickup(index) => {
                let Some(at) = view.pickups.get(index).and_then(|fate| fate.place()) else {
                    show(&mut node, false);
                    continue;
                };
                paint.set_if_neq(BackgroundColor(ACCENT));
                border.set_if_neq(BorderColor::all(PAPER));
                let (node, turned) = placed(on_map(&battle, at).round(), Vec2::splat(7.0), Vec2::X);
                (Node { border: px(1).all(), border_radius: BorderRadius::MAX, ..node }, turned)
            }
            MinimapMark::Signal(slot) => {
                let signals: Vec<_> = session.iter().flat_map(|session| session.room.fresh_signals()).collect();
                let Some((age, _, signal)) = signals.iter().nth_back(slot) else {
                    show(&mut node, false);
                    continue;
                };
                paint.set_if_neq(BackgroundColor(Color::NONE));
                border.set_if_neq(BorderColor::all(INK));
                let at = on_map(&battle, signal.to.unwrap_or(signal.at));
                let (node, turned) = placed(at, Vec2::splat(26.0 - 18.0 * age.fract()), Vec2::X);
                (Node { border: px(2).all(), border_radius: BorderRadius::MAX, ..node }, turned)
            }
            MinimapMark::Flag(slot) => {
                let Some(flag) = flags.get(slot) else {
                    show(&mut node, false);
                    continue;
                };
                let colour = if flag.stands() { battle.colour_of(flag.army) } else { INK };
                let (size, along, edge, inside, rim) = match battle.is_foe(flag.army) {
                    true => (Vec2::splat(7.0), Vec2::ONE.normalize(), 2.0, PAPER, colour.lighter(0.08)),
                    false => (
                        (flag.footprint.half_size() * 2.0 * scale).max(Vec2::new(5.0, 8.0)),
                        flag.footprint.facing,
                        1.0,
                        colour,
                        PAPER,
                    ),
                };
                paint.set_if_neq(BackgroundColor(inside));
                border.set_if_neq(BorderColor::all(if selection.0.contains(&flag.id) { ACCENT } else { rim }));
                let (node, turned) = placed(on_map(&battle, flag.at()).round(), size.round(), along);
                (Node { border: px(edge).all(), ..node }, turned)
            }
        };
        node.set_if_neq(wanted);
        turn.set_if_neq(turned);
    }
}
