//! What the menus' pages have in common: a root, a sheet of paper, and a last row.

use bevy::{input_focus::tab_navigation::TabGroup, prelude::*};

use super::navigation::go_back;
use crate::client::{
    state::Screen,
    widgets::{ACCENT, BRONZE, Look, OnPress, PAPER, Panel, button, caption, layer, pager, panel, row, spread},
};

/// Which part of the screen's long list is shown.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub(super) struct ListPage(pub usize);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ListPage>();
    app.add_observer(|_: On<Add, DespawnOnExit<Screen>>, mut page: ResMut<ListPage>| page.0 = 0);
}

impl ListPage {
    pub fn of(world: &World) -> Self {
        *world.resource()
    }

    /// The part of `list` that is on this page, or on the last.
    pub fn part_of<T>(self, list: &[T], on_a_page: usize) -> &[T] {
        list.chunks(on_a_page).take(self.0 + 1).next_back().unwrap_or_default()
    }

    pub fn spawn_pager(self, parent: &mut ChildSpawnerCommands, items: usize, on_a_page: usize) {
        let pages = items.div_ceil(on_a_page);
        pager(parent, (self.0.min(pages.saturating_sub(1)), pages), |page: &mut Self| &mut page.0);
    }
}

/// It covers the window, and lasts as long as the screen.
pub(super) fn screen_root(screen: Screen, across: JustifyContent, down: AlignItems) -> impl Bundle {
    (DespawnOnExit(screen), TabGroup::default(), Panel, layer(across, down, UiRect::ZERO))
}

/// A root that dims the field, for a [`paper`] in its middle.
pub(super) fn spawn_dimmed<'a>(commands: &'a mut Commands, screen: Screen) -> EntityCommands<'a> {
    let mut root = commands.spawn(screen_root(screen, JustifyContent::Center, AlignItems::Center));
    root.insert((GlobalZIndex(5), BackgroundColor(PAPER.with_alpha(0.35))));
    root
}

/// Spawns a panel under a title, and lets `fill` fill it.
pub(super) fn paper(mut root: EntityCommands, title: &str, width: f32, fill: impl FnOnce(&mut ChildSpawnerCommands)) {
    root.with_children(|root| {
        let mut paper = root.spawn(panel(Node { width: px(width), row_gap: px(9), border: px(1).all(), ..default() }));
        let light =
            LinearGradient::to_bottom(vec![ColorStop::px(PAPER.lighter(0.012), 0.0), ColorStop::px(PAPER, 160.0)]);
        paper.insert((BorderColor::all(BRONZE), BackgroundGradient::from(light)));
        // Text that can wrap may be given room for a word on each line.
        paper.with_child((row(14.0), children![caption(title, 28.0, ACCENT), rule()])).with_children(fill);
    });
}

/// A gold line that fades to the right.
pub(super) fn rule() -> impl Bundle {
    let fade = LinearGradient::to_right(vec![ACCENT.into(), BRONZE.into(), BRONZE.with_alpha(0.0).into()]);
    (Node { flex_grow: 1.0, height: px(1), ..default() }, BackgroundGradient::from(fade))
}

/// A unit's portrait at so many pixels high.
pub(super) fn portrait(picture: Handle<Image>, height: f32) -> impl Bundle {
    (ImageNode::new(picture), Node { width: px(height * 1.24), height: px(height), flex_shrink: 0.0, ..default() })
}

/// The last row of a page: Back at the left, and whatever `more` adds at the right.
pub(super) fn foot(page: &mut ChildSpawnerCommands, more: impl FnOnce(&mut ChildSpawnerCommands)) {
    let node = Node { margin: px(4).vertical(), ..spread(12.0) };
    page.spawn(node).with_child(button("Back", Look::Plain, OnPress::new(go_back))).with_children(more);
}
