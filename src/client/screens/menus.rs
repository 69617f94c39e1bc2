//! The main menu, and the one that Esc opens in a battle.

use bevy::prelude::*;

use super::{
    camp, lobby,
    navigation::{go_back, go_to},
    page::{paper, portrait, rule, screen_root, spawn_dimmed},
    recordings,
    scenarios::begin,
};
use crate::{
    battle::Battle,
    campaign::Warband,
    client::{
        render::Portraits,
        replay::{OpenMode, ReplaySession},
        settings::{Profile, with_command_key},
        state::{EditorTrial, GameData, Launch, Screen, usual_colour},
        widgets::{
            ACCENT, Caption, FAINT, INK, Look, OnPress, PAPER, button, caption, column, frame, minutes_and_seconds,
            row, text,
        },
    },
    net::Session,
    record::{ListedRecording, Replay},
};

const TUTORIALS: [&str; 2] = ["first_command", "second_command"];
const MOUSE: [(&str, &str); 9] = [
    ("Click, or drag a box", "select"),
    ("Double-click", "select all of a kind"),
    ("Right-click", "move or attack"),
    ("Right-click twice", "run there"),
    ("Right-drag", "draw a line"),
    ("Shift", "add, or queue"),
    ("Ctrl+A", "select all"),
    ("Ctrl+1 to 9; 1 to 9", "set a group; call it"),
    ("Middle-drag; with Shift", "pan; turn and tilt"),
];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::MainMenu), camp::unfinished_of_the_warband.pipe(spawn_main_menu));
    app.add_systems(OnEnter(Screen::Paused), spawn_battle_menu);
}

fn quit() -> OnPress {
    OnPress::new(|world| _ = world.write_message(AppExit::Success))
}

pub(super) fn fight_again() -> OnPress {
    OnPress::new(|world| {
        let opening = &world.resource::<Replay>().opening;
        // The editor's changes may be in no file yet.
        let is_on_disk = !world.contains_resource::<EditorTrial>();
        let battle =
            if is_on_disk { opening.afresh(&world.resource::<GameData>().catalog.files) } else { opening.clone() };
        world.insert_resource(Launch::Battle(battle));
    })
}

pub(super) fn leave() -> OnPress {
    OnPress::new(|world| world.insert_resource(Launch::Backdrop))
}

/// The first that has not been won.
fn next_tutorial(profile: &Profile) -> Option<usize> {
    TUTORIALS.iter().position(|id| !profile.won.contains(*id))
}

fn begin_tutorial(world: &mut World) {
    let id = TUTORIALS[next_tutorial(world.resource()).unwrap_or(0)];
    let tutorial = world.resource::<GameData>().catalog.scenarios.find(id).unwrap_or_default();
    begin(world, tutorial, None, false);
}

/// `left` is a battle that the warband has left unfinished.
fn spawn_main_menu(
    In(left): In<Option<ListedRecording>>,
    (session, data, profile): (Res<ReplaySession>, Res<GameData>, Res<Profile>),
    mut portraits: Portraits,
    mut commands: Commands,
) {
    let catalog = &*data.catalog;
    let lesson = next_tutorial(&profile);
    let teaches = if lesson == Some(1) {
        "Second lesson: spears, spells and divisions"
    } else {
        "First lesson: three minutes with a company"
    };
    let won = catalog.scenarios.iter().filter(|(id, _)| profile.won.contains(catalog.scenarios.text_id(*id))).count();
    let entries = [
        ("Learn to command", teaches.into(), "swordsmen", OnPress::new(begin_tutorial)),
        ("Campaign", "March a warband across a land, into a great army".into(), "general", camp::enter()),
        (
            "Scenarios",
            format!("Set battles: you have won {won} of {}", catalog.scenarios.len()),
            "knights",
            go_to(Screen::Scenarios),
        ),
        ("Custom battle", "Choose the field and buy the armies".into(), "trolls", go_to(Screen::CustomBattle)),
        ("Play together", "Host friends, or join by an invite".into(), "spearmen", go_to(Screen::PlayTogether)),
        ("Sandbox", "Paint armies, and see what happens".into(), "mages", go_to(Screen::Sandbox)),
        (
            "Editor",
            "Make a battle, and give it a story".into(),
            "catapults",
            OnPress::new(|world| world.insert_resource(Launch::Editor(None))),
        ),
        ("Recordings", "Watch a battle again, or go on with it".into(), "archers", go_to(Screen::Recordings)),
    ];
    let resume = left.as_ref().and_then(|left| {
        let summary = left.summary.as_ref().ok()?;
        let note = format!("{}, at {}", summary.title, minutes_and_seconds(summary.seconds));
        Some(("Resume the battle", note, "kings_guard", recordings::opening(&left.path, OpenMode::Resume)))
    });
    let likeliest = usize::from(resume.is_none() && lesson.is_none());
    let shade = LinearGradient::to_right(vec![
        ColorStop::percent(PAPER, 0.0),
        ColorStop::percent(PAPER.with_alpha(0.9), 62.0),
        ColorStop::percent(PAPER.with_alpha(0.0), 100.0),
    ]);
    let node = Node {
        width: px(560),
        justify_content: JustifyContent::Center,
        padding: UiRect::horizontal(px(44)).with_right(px(176)),
        ..column(5.0)
    };
    let root = commands.spawn(screen_root(Screen::MainMenu, JustifyContent::Start, AlignItems::Stretch)).id();
    commands.spawn((node, BackgroundGradient::from(shade), ChildOf(root))).with_children(|strip| {
        strip.spawn((text("Flagfall", 68.0, ACCENT), TextShadow { offset: Vec2::splat(2.0), color: Color::BLACK }));
        strip.spawn((
            Node { margin: px(14).bottom(), ..row(10.0) },
            children![caption("Win by flank, charge and nerve.", 17.0, FAINT), rule()],
        ));
        for (index, (name, note, unit, press)) in resume.into_iter().chain(entries).enumerate() {
            let look = if index == likeliest { Look::Primary } else { Look::Plain };
            let unit = &catalog.units[catalog.units.find(unit).unwrap_or_default()];
            let picture = portrait(portraits.of(catalog, unit, usual_colour(index % 2)), 46.0);
            let note = (
                caption(note, 12.0, FAINT),
                Node { position_type: PositionType::Absolute, left: px(70), bottom: px(6), ..default() },
            );
            let name = (Caption, caption(name, 19.0, INK), Node { margin: px(17).bottom(), ..default() });
            strip.spawn((
                frame(Node { padding: px(2).left(), overflow: Overflow::clip(), ..row(8.0) }, look, press),
                children![picture, name, note],
            ));
        }
        let thirds = Node {
            display: Display::Grid,
            grid_template_columns: RepeatedGridTrack::flex(3, 1.0),
            margin: px(8).top(),
            ..row(6.0)
        };
        strip.spawn((
            thirds,
            children![
                button("Mods", Look::Plain, go_to(Screen::Mods)),
                button("Settings", Look::Plain, go_to(Screen::Settings)),
                button("Quit", Look::Plain, quit())
            ],
        ));
    });
    recordings::offer_the_unfinished(&session, left.map(|left| left.path), &mut commands);
}

fn spawn_battle_menu(battle: Res<Battle>, session: Option<Res<Session>>, mut commands: Commands) {
    let (inputs, meanings): (Vec<_>, Vec<_>) = MOUSE.into_iter().unzip();
    let is_alone = session.is_none();
    let goes_on = session.is_some_and(|session| session.is_in_lockstep());
    let title = if goes_on { "The battle goes on" } else { "Paused" };
    paper(spawn_dimmed(&mut commands, Screen::Paused), title, 600.0, |page| {
        let buttons = children![
            button("Resume", Look::Primary, OnPress::new(go_back)),
            button("Save", Look::Plain, OnPress::new(recordings::ask_for_name)),
            button("Settings", Look::Plain, go_to(Screen::Settings)),
            if is_alone {
                button("Start again", Look::Plain, fight_again())
            } else {
                button("To the lobby", Look::Plain.only_if(!goes_on), OnPress::new(lobby::go_back_to_it))
            },
            button(
                "Leave the battle",
                Look::Plain,
                if is_alone && Warband::is_battle_of_one(&battle) { camp::enter() } else { leave() }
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
