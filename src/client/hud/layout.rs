//! Where each part of the HUD goes, so that none covers another: a strip at the top, a column at each side, and a dock.

use bevy::prelude::*;

use super::Hud;
use crate::client::{
    state::InspectorWindow,
    widgets::{PAPER, Panel, column, layer, row},
};

pub(super) const MARGIN: f32 = 4.0;
pub(super) const STRIP_HEIGHT: f32 = 28.0;
pub(super) const LEFT_WIDTH: f32 = 290.0;
pub(super) const RIGHT_WIDTH: f32 = 208.0;

/// The entity under which each part is spawned.
#[derive(Resource)]
pub(in crate::client) struct HudSlots {
    pub speeds: Entity,
    pub balance: Entity,
    pub timeline: Entity,
    pub menu: Entity,
    pub announcement: Entity,
    pub briefing: Entity,
    pub goals: Entity,
    pub notices: Entity,
    pub details: Entity,
    pub minimap: Entity,
    pub overlays: Entity,
    pub log: Entity,
    pub dock: Entity,
    left_column: Entity,
}

/// Dark paper round a row of things.
pub(in crate::client) fn tray(node: Node) -> impl Bundle {
    (Panel, Node { border_radius: BorderRadius::all(px(6)), ..node }, BackgroundColor(PAPER))
}

/// A tray in the strip at the top.
pub(in crate::client) fn strip_tray(gap: f32) -> impl Bundle {
    tray(Node { height: px(STRIP_HEIGHT), padding: px(3).horizontal(), ..row(gap) })
}

/// A tray in one of the columns.
pub(in crate::client) fn side_tray(node: Node) -> impl Bundle {
    tray(Node { padding: UiRect::axes(px(9), px(5)), margin: px(MARGIN).bottom(), ..node })
}

pub(super) fn spawn_slots(world: &mut World) {
    let below_strip = UiRect { top: px(STRIP_HEIGHT + 2.0 * MARGIN), ..px(MARGIN).all() };
    let mut root = |across, down, padding| world.spawn((Hud, layer(across, down, padding))).id();
    let top = root(JustifyContent::Center, AlignItems::Start, px(MARGIN).all());
    let middle = root(JustifyContent::Center, AlignItems::Start, below_strip);
    let sides = root(JustifyContent::SpaceBetween, AlignItems::Start, below_strip);
    let bottom = root(JustifyContent::Center, AlignItems::End, px(MARGIN).all());

    let mut child = |parent, node: Node| world.spawn((node, ChildOf(parent))).id();
    let wing = |justify_content| Node { flex_grow: 1.0, flex_basis: px(0), justify_content, ..row(MARGIN) };
    let speeds = child(top, wing(JustifyContent::Start));
    let balance = child(top, Node::default());
    let right_wing = child(top, wing(JustifyContent::End));
    let [timeline, menu] = [(); 2].map(|()| child(right_wing, Node::default()));
    let announcement = child(middle, Node::default());
    let [left_column, right_column] =
        [LEFT_WIDTH, RIGHT_WIDTH].map(|width| child(sides, Node { width: px(width), ..column(0.0) }));
    let [briefing, details] = [(); 2].map(|()| child(left_column, column(0.0)));
    let [goals, notices] = [(); 2].map(|()| child(left_column, Node { align_items: AlignItems::Start, ..column(0.0) }));
    let [minimap, overlays, log] = [(); 3].map(|()| child(right_column, column(0.0)));
    let dock = child(bottom, Node { width: percent(100), align_items: AlignItems::Center, ..column(3.0) });
    // The details come and go with the selection, so nothing lies below them.
    world.entity_mut(left_column).add_child(details);
    world.insert_resource(HudSlots {
        speeds,
        balance,
        timeline,
        menu,
        announcement,
        briefing,
        goals,
        notices,
        details,
        minimap,
        overlays,
        log,
        dock,
        left_column,
    });
}

pub(super) fn dodge_inspector(
    slots: Res<HudSlots>,
    (inspector, scale): (Res<InspectorWindow>, Res<UiScale>),
    mut nodes: Query<&mut Node>,
) {
    let is_in_the_way = inspector.open && inspector.bounds.min.x < LEFT_WIDTH * scale.0;
    if let Ok(column) = nodes.get_mut(slots.left_column) {
        let shift = if is_in_the_way { inspector.bounds.max.x / scale.0 } else { 0.0 };
        column.map_unchanged(|column| &mut column.margin.left).set_if_neq(px(shift.round()));
    }
}
