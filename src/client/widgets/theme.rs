//! The interface's colours, type, scale and layout.

use bevy::prelude::*;

use crate::client::{settings::Settings, state::FrameStep};

pub(in crate::client) const ACCENT: Color = Color::srgb(1.0, 0.84, 0.36);
pub(in crate::client) const INK: Color = Color::srgb(0.98, 0.97, 0.93);
pub(in crate::client) const FAINT: Color = Color::srgb(0.8, 0.82, 0.83);
pub(in crate::client) const DIM: Color = Color::srgb(0.5, 0.52, 0.55);
pub(in crate::client) const BAD: Color = Color::srgb(1.0, 0.58, 0.4);
pub(in crate::client) const GOOD: Color = Color::srgb(0.6, 0.92, 0.8);
pub(in crate::client) const PAPER: Color = Color::srgb(0.08, 0.09, 0.11);
pub(in crate::client) const TROUGH: Color = Color::srgb(0.2, 0.21, 0.24);
pub(in crate::client) const RAISED: Color = Color::srgb(0.29, 0.31, 0.35);
pub(in crate::client) const BRONZE: Color = Color::srgb(0.42, 0.32, 0.1);
/// The interface is laid out for a window of this size, and grows with it.
const LAID_OUT_FOR: Vec2 = Vec2::new(1280.0, 720.0);

/// The field does not hear the mouse through this.
#[derive(Component)]
#[require(Pickable)]
pub(in crate::client) struct Panel;

pub(super) fn plugin(app: &mut App) {
    // Bevy's own font has no accents.
    let font = Font::from_bytes(epaint_default_fonts::UBUNTU_LIGHT.to_vec());
    app.world_mut()
        .resource_mut::<Assets<Font>>()
        .insert(AssetId::default(), font)
        .expect("the default id is always valid");
    // Most nodes only place their children, and must not stop the pointer.
    app.insert_resource(UiPickingSettings { require_markers: true });
    app.register_required_components::<IsDefaultUiCamera, UiPickingCamera>();
    app.add_systems(Update, scale_to_fit.in_set(FrameStep::Camera));
}

fn scale_to_fit(camera: Single<&Camera, With<IsDefaultUiCamera>>, settings: Res<Settings>, mut scale: ResMut<UiScale>) {
    let fit = camera.logical_viewport_size().map_or(1.0, |size| (size / LAID_OUT_FOR).min_element());
    let wanted = ((fit * settings.interface_scale * 16.0).floor() / 16.0).max(0.5);
    if scale.0 != wanted {
        scale.0 = wanted;
    }
}

pub(in crate::client) fn text(words: impl Into<String>, size: f32, colour: Color) -> impl Bundle {
    (Text::new(words), TextFont { font_size: FontSize::Px(size), ..default() }, TextColor(colour))
}

/// Text that keeps to one line.
pub(in crate::client) fn caption(words: impl Into<String>, size: f32, colour: Color) -> impl Bundle {
    (text(words, size, colour), TextLayout { justify: Justify::Center, linebreak: LineBreak::NoWrap })
}

/// One line of text, cut off at a width.
pub(in crate::client) fn cell(words: impl Into<String>, width: f32, size: f32, colour: Color) -> impl Bundle {
    let node = Node { width: px(width), flex_shrink: 0.0, overflow: Overflow::clip(), ..default() };
    (node, children![caption(words, size, colour)])
}

/// Leaves the text alone when it is the same, which spares laying it out again.
pub(in crate::client) fn rewrite(text: &mut Mut<Text>, words: &str) {
    if text.0 != words {
        words.clone_into(&mut text.0);
    }
}

pub(in crate::client) fn show(node: &mut Mut<Node>, shown: bool) {
    let display = if shown { Display::Flex } else { Display::None };
    if node.display != display {
        node.display = display;
    }
}

/// A layer over the whole picture, which places its child.
pub(in crate::client) fn layer(across: JustifyContent, down: AlignItems, padding: UiRect) -> impl Bundle {
    let node = Node {
        position_type: PositionType::Absolute,
        width: percent(100),
        height: percent(100),
        justify_content: across,
        align_items: down,
        padding,
        ..default()
    };
    (node, GlobalZIndex(1))
}

/// A column on dark paper. `node` gives its size and alignment.
pub(in crate::client) fn panel(node: Node) -> impl Bundle {
    let node = Node {
        flex_direction: FlexDirection::Column,
        padding: UiRect::axes(px(14), px(9)),
        border_radius: BorderRadius::all(px(7)),
        ..node
    };
    (Panel, node, BackgroundColor(PAPER))
}

pub(in crate::client) fn row(gap: f32) -> Node {
    Node { column_gap: px(gap), align_items: AlignItems::Center, ..default() }
}

/// A row whose children go to its two ends.
pub(in crate::client) fn spread(gap: f32) -> Node {
    Node { justify_content: JustifyContent::SpaceBetween, ..row(gap) }
}

pub(in crate::client) fn column(gap: f32) -> Node {
    Node { flex_direction: FlexDirection::Column, row_gap: px(gap), ..default() }
}

/// Fills a rectangle of its parent, turned about its middle to lie `along` a unit vector.
pub(in crate::client) fn placed(centre: Vec2, size: Vec2, along: Vec2) -> (Node, UiTransform) {
    let node = Node {
        position_type: PositionType::Absolute,
        left: px(centre.x - size.x / 2.0),
        top: px(centre.y - size.y / 2.0),
        width: px(size.x),
        height: px(size.y),
        ..default()
    };
    (node, UiTransform::from_rotation(Rot2::from_sin_cos(along.y, along.x)))
}

pub(in crate::client) fn stroke(from: Vec2, to: Vec2, thickness: f32) -> (Node, UiTransform) {
    placed(
        from.midpoint(to),
        Vec2::new(from.distance(to) + thickness / 2.0, thickness),
        (to - from).normalize_or(Vec2::X),
    )
}

/// Sets the length of a bar that lies in a trough.
pub(in crate::client) fn fill(bar: Mut<Node>, share: f64) {
    bar.map_unchanged(|bar| &mut bar.width).set_if_neq(percent((share.clamp(0.0, 1.0) * 100.0).round()));
}

/// An army's colour, light enough to read on the paper.
pub(in crate::client) fn legible(colour: Color) -> Color {
    let colour = Oklcha::from(colour);
    colour.with_lightness(colour.lightness.max(0.76)).with_chroma(colour.chroma.min(0.13)).into()
}

pub(in crate::client) fn minutes_and_seconds(seconds: f64) -> String {
    format!("{}:{:02}", seconds as u64 / 60, seconds as u64 % 60)
}
