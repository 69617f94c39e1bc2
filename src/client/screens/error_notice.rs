//! Shows what has gone wrong, over any screen.

use bevy::{input_focus::tab_navigation::TabGroup, prelude::*};

use crate::client::{
    state::ErrorNotice,
    widgets::{BAD, Look, OnPress, last_change_of, layer, panel, section, small_button, text},
};

const MOST_LINES: usize = 12;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_root);
}

fn spawn_root(mut commands: Commands) {
    let root = layer(JustifyContent::Center, AlignItems::Start, px(8).all());
    commands.spawn((root, TabGroup::new(1), section(last_change_of::<ErrorNotice>, fill))).insert(GlobalZIndex(7));
}

fn fill(In(root): In<Entity>, notice: Res<ErrorNotice>, mut commands: Commands) {
    let Some(notice) = &notice.0 else { return };
    let dismiss = small_button("Dismiss", Look::Plain, OnPress::edit(|notice: &mut ErrorNotice| notice.0 = None));
    let paper = panel(Node {
        max_width: percent(80),
        row_gap: px(6),
        align_items: AlignItems::End,
        border: px(2).all(),
        ..default()
    });
    let lines: Vec<_> = notice.lines().take(MOST_LINES).collect();
    commands.spawn((
        paper,
        BorderColor::all(BAD),
        ChildOf(root),
        children![text(lines.join("\n"), 14.0, BAD), dismiss],
    ));
}
