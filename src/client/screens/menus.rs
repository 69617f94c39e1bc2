//! The main menu, and the one that Esc opens in a battle.

use bevy::prelude::*;

use super::{
    camp,
    navigation::{go_back, go_to},
    page::{paper, screen_root, spawn_dimmed},
    recordings,
    scenarios::begin,
};
use crate::{
    battle::Battle,
    campaign::Warband,
    client::{
        replay::ReplaySession,
        settings::with_command_key,
        state::{GameData, Launch, Screen},
        widgets::{ACCENT, FAINT, Look, OnPress, PAPER, button, column, text},
    },
    record::Replay,
};

const TUTORIAL: &str = "first_command";
const MOUSE: [(&str, &str); 9] = [
    ("Click, or drag a box", "select"),
    ("Double-click", "select all of a kind"),
    ("Right-click", "move or attack"),
    ("Right-click twice", "run there"),
    ("Right-drag", "draw a line"),
    ("Shift", "add, or queue"),
    ("Ctrl+A", "select all"),
    ("Ctrl+1 to 9; 1 to 9", "set a group; call it"),
    ("Middle-drag; with Shift", "pan; turn"),
];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::MainMenu), spawn_main_menu).add_systems(OnEnter(Screen::Paused), spawn_battle_menu);
}

fn quit() -> OnPress {
    OnPress::new(|world| _ = world.write_message(AppExit::Success))
}

pub(super) fn fight_again() -> OnPress {
    OnPress::new(|world| {
        let battle = world.resource::<Replay>().opening.afresh(&world.resource::<GameData>().catalog.files);
        world.insert_resource(Launch::Battle(battle));
    })
}

pub(super) fn leave() -> OnPress {
    OnPress::new(|world| world.insert_resource(Launch::Backdrop))
}

fn begin_tutorial(world: &mut World) {
    let tutorial = world.resource::<GameData>().catalog.scenarios.find(TUTORIAL).unwrap_or_default();
    begin(world, tutorial, None, false);
}

fn spawn_main_menu(session: Res<ReplaySession>, mut commands: Commands) {
    let node = Node { width: px(360), justify_content: JustifyContent::Center, padding: px(44).all(), ..column(10.0) };
    let strip = children![
        text("Flagfall", 64.0, ACCENT),
        (text("Win by flank, charge and nerve.", 17.0, FAINT), Node { margin: px(26).bottom(), ..default() }),
        button("Learn to command", Look::Primary, OnPress::new(begin_tutorial)),
        button("Campaign", Look::Plain, camp::enter()),
        button("Scenarios", Look::Plain, go_to(Screen::Scenarios)),
        button("Custom battle", Look::Plain, go_to(Screen::CustomBattle)),
        button("Sandbox", Look::Plain, go_to(Screen::Sandbox)),
        button("Recordings", Look::Plain, go_to(Screen::Recordings)),
        button("Settings", Look::Plain, go_to(Screen::Settings)),
        button("Quit", Look::Plain, quit()),
    ];
    commands.spawn((
        screen_root(Screen::MainMenu, JustifyContent::Start, AlignItems::Stretch),
        children![(node, BackgroundColor(PAPER), strip)],
    ));
    recordings::offer_the_unfinished(&session, &mut commands);
}

fn spawn_battle_menu(battle: Res<Battle>, mut commands: Commands) {
    let (inputs, meanings): (Vec<_>, Vec<_>) = MOUSE.into_iter().unzip();
    paper(spawn_dimmed(&mut commands, Screen::Paused), "Paused", 600.0, |page| {
        let buttons = children![
            button("Resume", Look::Primary, OnPress::new(go_back)),
            button("Save", Look::Plain, OnPress::new(recordings::ask_for_name)),
            button("Settings", Look::Plain, go_to(Screen::Settings)),
            button("Start again", Look::Plain, fight_again()),
            button(
                "Leave the battle",
                Look::Plain,
                if Warband::is_battle_of_one(&battle) { camp::enter() } else { leave() }
            ),
            button("Quit", Look::Plain, quit()),
        ];
        let parts = children![
            (Node { width: px(210), ..column(8.0) }, buttons),
            text(with_command_key(&inputs.join("\n")), 15.0, ACCENT),
            text(meanings.join("\n"), 15.0, FAINT)
        ];
        page.spawn((
            Node { column_gap: px(22), margin: px(6).bottom(), align_items: AlignItems::Center, ..default() },
            parts,
        ));
    });
}
