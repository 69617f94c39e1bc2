//! The chat, in the lobby, in camp and over a battle.

use std::time::Duration;

use bevy::{
    input_focus::{FocusCause, InputFocus},
    prelude::*,
    text::EditableText,
};

use super::room;
use crate::{
    client::{
        hud::{BuildHud, HudSlots, side_tray},
        input::{KeyPressed, SignalGiven},
        settings::{Bindings, Control},
        state::{Aiming, Screen, rgb},
        widgets::{
            ACCENT, DIM, FAINT, GOOD, INK, Look, OnEnterKey, OnPress, TextEntry, Tooltip, bound, bound_button, column,
            legible, row, section, small_button, text, text_box,
        },
    },
    net::{Audience, ChatLine, ChatVoice, GuestMessage, LONGEST_CHAT, Session},
};

const GHOSTLY: Color = Color::srgb(0.62, 0.72, 0.95);
const WHISPERED: Color = Color::srgb(0.98, 0.7, 0.95);
/// Over a battle, a line is shown for so long, or while the player types.
const SHOWN_FOR: Duration = Duration::from_secs(20);
const HELP: &str = "Click to choose who hears you.\n/to NAME speaks to one player, and /reply answers him.\nSpectators cannot talk to those who are fighting.";

/// Whether typed words go to allies alone.
#[derive(Resource, Default)]
struct ToAllies(bool);

#[derive(Component)]
struct ChatBox;

/// How many lines it shows, and whether they fade.
#[derive(Component, Clone, Copy)]
struct ChatLines(usize, bool);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ToAllies>()
        .add_systems(BuildHud, spawn_in_battle.after(super::players::spawn).run_if(resource_exists::<Session>));
    app.add_observer(use_key).add_observer(stop_typing);
    app.add_observer(|given: On<SignalGiven>, mut commands: Commands| {
        let signal = given.0;
        commands.queue(move |world: &mut World| super::send(world, GuestMessage::Signal(signal)));
    });
}

/// The last `lines` of it, no higher than `height`, over a box to type in.
pub(in crate::client) fn chat_panel(lines: usize, height: f32) -> impl Bundle {
    let node =
        Node { height: px(height), justify_content: JustifyContent::End, overflow: Overflow::clip(), ..column(1.0) };
    (column(4.0), children![(node, heard(ChatLines(lines, false))), typing_row()])
}

fn heard(lines: ChatLines) -> impl Bundle {
    let key = move |world: &World| {
        let is_typing = world.resource::<InputFocus>().get().is_some();
        room(world).map(|room| {
            (
                room.lines_heard,
                lines.1.then(|| (is_typing, room.chat.iter().filter(|(at, _)| at.elapsed() < SHOWN_FOR).count())),
            )
        })
    };
    (lines, section(key, fill_lines))
}

fn typing_row() -> impl Bundle {
    let audience = bound_button(
        |world| if world.resource::<ToAllies>().0 { "To allies" } else { "To all" }.into(),
        |_| Look::Plain,
        OnPress::edit(|to: &mut ToAllies| to.0 ^= true),
    );
    let words = text_box(("Chat box", percent(100), LONGEST_CHAT), |_| String::new(), |_, _| {});
    (row(4.0), children![(audience, Tooltip::new("Chat", HELP)), (ChatBox, words, OnEnterKey(say))])
}

fn say(world: &mut World, words: &str) {
    let audience = if world.resource::<ToAllies>().0 { Audience::Allies } else { Audience::All };
    if let Some(mut session) = world.get_resource_mut::<Session>() {
        session.type_line(words, audience);
    }
    // In a battle the keys go back to it. Elsewhere he can go on typing.
    let mut boxes = world.query_filtered::<(Entity, &mut EditableText), With<ChatBox>>();
    if Screen::current(world) != Screen::Battle
        && let Ok((chat_box, mut typed)) = boxes.single_mut(world)
    {
        typed.clear();
        world.resource_mut::<InputFocus>().set(chat_box, FocusCause::Navigated);
    }
}

fn spawn_in_battle(slots: Res<HudSlots>, bindings: Bindings, mut commands: Commands) {
    let about = "Then click to ping a place, or drag to draw an arrow. Only your allies see it.";
    let aim = OnPress::edit(|aiming: &mut Aiming| *aiming = Aiming::Signal);
    let look = bound(|world| Look::chosen_if(*world.resource::<Aiming>() == Aiming::Signal));
    let tip = Tooltip::new(format!("Ping ({})", bindings.key_name(Control::Signal)), about);
    let controls = children![
        (Node { flex_grow: 1.0, min_width: px(0), ..column(0.0) }, children![typing_row()]),
        (small_button("Ping", Look::Plain, aim), look, tip)
    ];
    let lines =
        Node { max_height: px(130), justify_content: JustifyContent::End, overflow: Overflow::clip(), ..column(1.0) };
    let parts = children![(lines, heard(ChatLines(6, true))), (row(4.0), controls)];
    commands.spawn((side_tray(Node { width: percent(100), ..column(2.0) }), ChildOf(slots.notices), parts));
}

fn fill_lines(
    In(list): In<Entity>,
    session: Option<Res<Session>>,
    lists: Query<&ChatLines>,
    typing: TextEntry,
    mut commands: Commands,
) {
    let (Some(session), Ok(&ChatLines(count, fades))) = (session, lists.get(list)) else { return };
    let room = &session.room;
    let latest = room.chat.iter().skip(room.chat.len().saturating_sub(count));
    for (_, line) in latest.filter(|(at, _)| !fades || typing.is_on() || at.elapsed() < SHOWN_FOR) {
        let army = line.from.and_then(|id| room.lobby.army_of(room.lobby.member(id)?));
        let name =
            if line.voice == ChatVoice::Ghost { GHOSTLY } else { army.map_or(DIM, |army| legible(rgb(army.colour))) };
        let font = TextFont { font_size: FontSize::Px(13.0), ..default() };
        let words = (TextSpan::new(&line.text), font, TextColor(ink_of(line)));
        let layout = TextLayout { linebreak: LineBreak::WordOrCharacter, ..default() };
        let node = Node { flex_shrink: 0.0, ..default() };
        commands.spawn((
            Name::new(line.to_string()),
            text(line.heading(), 13.0, name),
            layout,
            node,
            ChildOf(list),
            children![words],
        ));
    }
}

fn ink_of(line: &ChatLine) -> Color {
    match (line.voice, line.audience) {
        (ChatVoice::Notice, _) => ACCENT,
        (ChatVoice::Ghost, _) => GHOSTLY,
        (_, Audience::One(_)) => WHISPERED,
        (ChatVoice::Spectator, _) => FAINT,
        (ChatVoice::Player, Audience::Allies) => GOOD,
        (ChatVoice::Player, Audience::All) => INK,
    }
}

fn use_key(
    control: On<Control>,
    chat_box: Single<Entity, With<ChatBox>>,
    mut focus: ResMut<InputFocus>,
    mut aiming: ResMut<Aiming>,
) {
    match *control {
        Control::Chat => focus.set(*chat_box, FocusCause::Navigated),
        Control::Signal => *aiming = Aiming::Signal,
        _ => {}
    }
}

/// Later, so that the battle does not take the same key as its own.
fn stop_typing(pressed: On<KeyPressed>, screen: Res<State<Screen>>, typing: TextEntry, mut commands: Commands) {
    if pressed.key() == KeyCode::Escape && *screen == Screen::Battle && typing.is_on() {
        commands.queue(|world: &mut World| world.resource_mut::<InputFocus>().clear());
    }
}
