//! The menus. A page is built afresh whenever [`MenuState`] changes, which every click on a button makes it do.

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

use std::path::PathBuf;

use bevy::{prelude::*, ui::FocusPolicy};

use crate::{
    battle::BattleView,
    client::{
        audio::Sound,
        settings::KeyboardLayout,
        state::{Backdrop, CatalogReplaced, ErrorNotice, FrameStep, GameData, OpenBattleMenu, Screen},
        widgets::{
            ACCENT, BAD, Look, OnPress, PAPER, Panel, button, caption, layer, panel, row, small_button, spread, text,
        },
    },
};
pub(crate) use camp::CampOptions;
use typing::Typing;

#[derive(Resource, Default)]
pub(super) struct MenuState {
    /// With none, the player is in the battle.
    pub page: Option<Screen>,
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
    app.init_resource::<MenuState>().init_resource::<muster::Muster>().init_resource::<scenarios::Choice>();
    app.add_plugins((camp::plugin, results::plugin, settings::plugin)).add_observer(typing::take_key);
    app.configure_sets(
        Update,
        BuildPage.after(FrameStep::Input).run_if(
            resource_changed::<MenuState>
                .or_eager(resource_changed::<ErrorNotice>)
                .or_eager(resource_changed::<KeyboardLayout>),
        ),
    );
    app.add_observer(|_: On<OpenBattleMenu>, mut commands: Commands| commands.queue(open_battle_menu))
        .add_observer(follow_catalog);
    app.add_observer(|_: On<Sound>, mut screen: ResMut<MenuState>| screen.set_changed());
    app.add_systems(PreUpdate, |screen: Res<MenuState>, mut next: ResMut<NextState<Screen>>| {
        (*next).set_if_neq(screen.page.unwrap_or(Screen::Battle));
    });
    let on = |page| move |screen: Res<MenuState>| screen.page == Some(page);
    let pages = (
        menus::main_menu.run_if(on(Screen::MainMenu)),
        scenarios::build.run_if(on(Screen::Scenarios)),
        custom::build.run_if(on(Screen::CustomBattle)),
        camp::build.run_if(on(Screen::Camp)),
        settings::build.run_if(on(Screen::Settings)),
        menus::battle_menu.run_if(on(Screen::Paused)),
        results::build.run_if(on(Screen::Results)),
        recordings::list.run_if(on(Screen::Recordings)),
        recordings::naming.run_if(on(Screen::NameRecording)),
        show_notice,
    );
    app.add_systems(Update, (clear, pages).chain().in_set(BuildPage));
}

impl MenuState {
    fn open(&mut self, page: Option<Screen>) {
        (self.page, self.typing, self.leaf) = (page, None, 0);
        self.to_delete = None;
    }
}

/// With options, the game begins in that camp.
pub(super) fn choose_camp(world: &mut World, options: Option<CampOptions>) {
    world.insert_resource(camp::Camp::new(options.clone().unwrap_or_default()));
    if options.is_some() {
        camp::pitch(world);
        world.resource_mut::<MenuState>().open(Some(Screen::Camp));
    }
}

fn open_battle_menu(world: &mut World) {
    let is_over = world.resource::<BattleView>().outcome.is_some();
    let was_running = !world.resource::<Time<Virtual>>().is_paused();
    world.resource_mut::<Time<Virtual>>().pause();
    let mut screen = world.resource_mut::<MenuState>();
    screen.was_running = was_running;
    screen.open(Some(if is_over { Screen::Results } else { Screen::Paused }));
}

/// Keeps what has been chosen in the menus.
fn follow_catalog(
    replaced: On<CatalogReplaced>,
    data: Res<GameData>,
    mut muster: ResMut<muster::Muster>,
    mut choice: ResMut<scenarios::Choice>,
    mut screen: ResMut<MenuState>,
) {
    muster.follow(&replaced.old, &data.catalog);
    choice.scenario =
        choice.scenario.and_then(|id| data.catalog.scenarios.find(replaced.old.scenarios.text_id(id)).ok());
    screen.set_changed();
}

fn go_back(world: &mut World) {
    let (is_in_battle, is_over) =
        (!world.contains_resource::<Backdrop>(), world.resource::<BattleView>().outcome.is_some());
    let mut screen = world.resource_mut::<MenuState>();
    match screen.page {
        Some(Screen::NameRecording) if !is_in_battle => screen.open(Some(Screen::Recordings)),
        Some(Screen::NameRecording) => screen.open(Some(if is_over { Screen::Results } else { Screen::Paused })),
        _ if !is_in_battle => screen.open(Some(Screen::MainMenu)),
        Some(Screen::Settings) => screen.open(Some(Screen::Paused)),
        _ => {
            screen.open(None);
            if screen.was_running {
                world.resource_mut::<Time<Virtual>>().unpause();
            }
        }
    }
}

fn go_to(page: Screen) -> OnPress {
    OnPress::edit(move |screen: &mut MenuState| screen.open(Some(page)))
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

fn show_notice(notice: Res<ErrorNotice>, mut commands: Commands) {
    let Some(notice) = &notice.0 else { return };
    let dismiss = small_button("Dismiss", Look::Plain, OnPress::edit(|notice: &mut ErrorNotice| notice.0 = None));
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
