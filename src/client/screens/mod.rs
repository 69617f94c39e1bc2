//! The menus. A page is built afresh whenever [`Screen`] changes, which every click on a button makes it do.

mod camp;
mod chart;
mod custom;
mod menus;
mod muster;
mod recordings;
mod results;
mod scenarios;
mod settings;
mod typing;

use std::{path::PathBuf, sync::Arc};

use bevy::{prelude::*, ui::FocusPolicy};

use super::{
    GameData,
    launch::Backdrop,
    session::FrameStep,
    theme::{ACCENT, BAD, PAPER, Panel, caption, layer, panel, row, spread, text},
    widgets::{Look, OnPress, button, small_button},
};
use crate::{battle::BattleView, data::Catalog};
pub(crate) use camp::CampOptions;
use typing::Typing;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Page {
    Menu,
    Scenarios,
    Custom,
    Camp,
    Recordings,
    /// Asks what a recording is to be called.
    Naming,
    Settings,
    Paused,
    Results,
}

#[derive(Resource, Default)]
pub(super) struct Screen {
    /// With none, the player is in the battle.
    pub page: Option<Page>,
    /// Something that has gone wrong. It is shown until it is dismissed.
    pub notice: Option<String>,
    typing: Option<Typing>,
    /// Which part of the page's long list is shown.
    leaf: usize,
    was_running: bool,
    /// The file that is being named, unless it is the battle in hand.
    to_name: Option<PathBuf>,
    /// The file whose Delete button has been pressed once.
    to_delete: Option<PathBuf>,
}

#[derive(Component)]
struct Sheet;

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct BuildPage;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Screen>().init_resource::<muster::Muster>().init_resource::<scenarios::Choice>();
    app.add_plugins((camp::plugin, results::plugin, settings::plugin)).add_observer(typing::take_key);
    app.configure_sets(Update, BuildPage.after(FrameStep::Input).run_if(resource_changed::<Screen>));
    let on = |page| move |screen: Res<Screen>| screen.page == Some(page);
    let pages = (
        menus::main_menu.run_if(on(Page::Menu)),
        scenarios::build.run_if(on(Page::Scenarios)),
        custom::build.run_if(on(Page::Custom)),
        camp::build.run_if(on(Page::Camp)),
        settings::build.run_if(on(Page::Settings)),
        menus::battle_menu.run_if(on(Page::Paused)),
        results::build.run_if(on(Page::Results)),
        recordings::list.run_if(on(Page::Recordings)),
        recordings::naming.run_if(on(Page::Naming)),
        show_notice,
    );
    app.add_systems(Update, (clear, pages).chain().in_set(BuildPage));
}

impl Screen {
    fn open(&mut self, page: Option<Page>) {
        (self.page, self.typing, self.leaf) = (page, None, 0);
        self.to_delete = None;
    }
}

/// With options, the game begins in that camp.
pub(super) fn choose_camp(world: &mut World, options: Option<CampOptions>) {
    world.insert_resource(camp::Camp::new(options.clone().unwrap_or_default()));
    if options.is_some() {
        camp::pitch(world);
        world.resource_mut::<Screen>().open(Some(Page::Camp));
    }
}

pub(super) fn open_battle_menu(world: &mut World) {
    let is_over = world.resource::<BattleView>().outcome.is_some();
    let was_running = !world.resource::<Time<Virtual>>().is_paused();
    world.resource_mut::<Time<Virtual>>().pause();
    let mut screen = world.resource_mut::<Screen>();
    screen.was_running = was_running;
    screen.open(Some(if is_over { Page::Results } else { Page::Paused }));
}

/// Puts new data behind the menus, and keeps what has been chosen in them.
pub(super) fn replace_catalog(world: &mut World, new: Arc<Catalog>) {
    let old = std::mem::replace(&mut world.resource_mut::<GameData>().catalog, new.clone());
    world.resource_mut::<muster::Muster>().follow(&old, &new);
    let chosen = &mut world.resource_mut::<scenarios::Choice>().scenario;
    *chosen = chosen.and_then(|id| new.scenarios.find(old.scenarios.text_id(id)).ok());
    world.resource_mut::<Screen>().set_changed();
}

fn go_back(world: &mut World) {
    let (is_in_battle, is_over) =
        (!world.contains_resource::<Backdrop>(), world.resource::<BattleView>().outcome.is_some());
    let mut screen = world.resource_mut::<Screen>();
    match screen.page {
        Some(Page::Naming) if !is_in_battle => screen.open(Some(Page::Recordings)),
        Some(Page::Naming) => screen.open(Some(if is_over { Page::Results } else { Page::Paused })),
        _ if !is_in_battle => screen.open(Some(Page::Menu)),
        Some(Page::Settings) => screen.open(Some(Page::Paused)),
        _ => {
            screen.open(None);
            if screen.was_running {
                world.resource_mut::<Time<Virtual>>().unpause();
            }
        }
    }
}

fn go_to(page: Page) -> OnPress {
    OnPress::edit(move |screen: &mut Screen| screen.open(Some(page)))
}

fn clear(sheets: Query<Entity, With<Sheet>>, mut commands: Commands) {
    sheets.iter().for_each(|sheet| commands.entity(sheet).despawn());
}

/// Spawns a panel under a title, and lets `fill` fill it.
fn sheet(commands: &mut Commands, title: &str, width: f32, fill: impl FnOnce(&mut ChildSpawnerCommands)) {
    let root = commands.spawn((Sheet, Panel, layer(JustifyContent::Center, AlignItems::Center, UiRect::ZERO))).id();
    commands.entity(root).insert((GlobalZIndex(5), FocusPolicy::Block, BackgroundColor(PAPER.with_alpha(0.35))));
    let mut paper = commands.spawn((panel(Node { width: px(width), row_gap: px(9), ..default() }), ChildOf(root)));
    // Text that can wrap may be given room for a word on each line.
    paper.with_child((row(0.0), children![caption(title, 28.0, ACCENT)])).with_children(fill);
}

/// The last row of a page: Back at the left, and whatever `more` adds at the right.
fn foot(page: &mut ChildSpawnerCommands, more: impl FnOnce(&mut ChildSpawnerCommands)) {
    let node = Node { margin: px(4).vertical(), ..spread(12.0) };
    page.spawn(node).with_child(button("Back", Look::Plain, OnPress::new(go_back))).with_children(more);
}

fn show_notice(screen: Res<Screen>, mut commands: Commands) {
    let Some(notice) = &screen.notice else { return };
    let dismiss = small_button("Dismiss", Look::Plain, OnPress::edit(|screen: &mut Screen| screen.notice = None));
    let paper = panel(Node {
        max_width: percent(80),
        row_gap: px(6),
        align_items: AlignItems::End,
        border: px(2).all(),
        ..default()
    });
    let lines: Vec<_> = notice.lines().take(12).collect();
    let words = children![(paper, BorderColor::all(BAD), children![text(lines.join("\n"), 14.0, BAD), dismiss])];
    commands
        .spawn((Sheet, layer(JustifyContent::Center, AlignItems::Start, px(8).all()), words))
        .insert(GlobalZIndex(7));
}
