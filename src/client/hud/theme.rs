//! The interface's colours, type and building blocks.

use bevy::prelude::*;

use super::{Action, Hud, Panel};

pub(in crate::client) const ACCENT: Color = Color::srgb(1.0, 0.84, 0.36);
pub(super) const INK: Color = Color::srgb(0.98, 0.97, 0.93);
pub(super) const FAINT: Color = Color::srgb(0.8, 0.82, 0.83);
pub(super) const DIM: Color = Color::srgb(0.5, 0.52, 0.55);
pub(super) const BAD: Color = Color::srgb(1.0, 0.58, 0.4);
pub(super) const GOOD: Color = Color::srgb(0.6, 0.92, 0.8);
pub(super) const PAPER: Color = Color::srgba(0.07, 0.08, 0.1, 0.98);
pub(super) const TROUGH: Color = Color::srgb(0.2, 0.21, 0.24);
const RAISED: Color = Color::srgb(0.29, 0.31, 0.35);

pub(super) fn plugin(app: &mut App) {
    // Bevy's own font has no accents.
    let font = Font::from_bytes(epaint_default_fonts::UBUNTU_LIGHT.to_vec());
    app.world_mut()
        .resource_mut::<Assets<Font>>()
        .insert(AssetId::default(), font)
        .expect("the default id is always valid");
    app.add_systems(Update, light_up_buttons);
}

pub(super) fn text(words: impl Into<String>, size: f32, colour: Color) -> impl Bundle {
    (Text::new(words), TextFont { font_size: FontSize::Px(size), ..default() }, TextColor(colour))
}

/// Leaves the text alone when it is the same, which spares laying it out again.
pub(super) fn rewrite(text: &mut Mut<Text>, words: &str) {
    if text.0 != words {
        words.clone_into(&mut text.0);
    }
}

pub(super) fn show(node: &mut Mut<Node>, shown: bool) {
    let display = if shown { Display::Flex } else { Display::None };
    if node.display != display {
        node.display = display;
    }
}

/// A layer over the whole picture, which places its child.
pub(super) fn layer(across: JustifyContent, down: AlignItems, padding: UiRect) -> impl Bundle {
    let node = Node {
        position_type: PositionType::Absolute,
        width: percent(100),
        height: percent(100),
        justify_content: across,
        align_items: down,
        padding,
        ..default()
    };
    (Hud, node, GlobalZIndex(1))
}

/// A column on dark paper. `node` gives its size and alignment.
pub(super) fn panel(node: Node) -> impl Bundle {
    let node = Node {
        flex_direction: FlexDirection::Column,
        padding: UiRect::axes(px(14), px(9)),
        border_radius: BorderRadius::all(px(7)),
        ..node
    };
    (Panel, node, BackgroundColor(PAPER))
}

pub(super) fn row(gap: f32) -> Node {
    Node { column_gap: px(gap), align_items: AlignItems::Center, ..default() }
}

pub(super) fn button(caption: &str, action: Action) -> impl Bundle + use<> {
    let node = Node {
        padding: UiRect::axes(px(18), px(7)),
        border: px(1).all(),
        border_radius: BorderRadius::all(px(5)),
        ..default()
    };
    (
        Button,
        action,
        node,
        BorderColor::all(ACCENT),
        BackgroundColor(TROUGH),
        children![text(caption.to_owned(), 16.0, INK)],
    )
}

fn light_up_buttons(mut buttons: Query<(&Interaction, &mut BackgroundColor), (Changed<Interaction>, With<Button>)>) {
    for (interaction, mut background) in &mut buttons {
        background.0 = if *interaction == Interaction::None { TROUGH } else { RAISED };
    }
}

/// An army's colour, light enough to read on the paper.
pub(super) fn legible(colour: Color) -> Color {
    let colour = Oklcha::from(colour);
    colour.with_lightness(colour.lightness.max(0.76)).with_chroma(colour.chroma.min(0.13)).into()
}

pub(super) fn minutes_and_seconds(seconds: f64) -> String {
    format!("{}:{:02}", seconds as u64 / 60, seconds as u64 % 60)
}
