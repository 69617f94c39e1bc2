//! Going from one screen to another, and the keys that every menu has.

use bevy::{input_focus::InputFocus, math::CompassOctant, prelude::*, text::EditableText};

use crate::{
    battle::BattleView,
    client::{
        input::{InputState, KeyPressed},
        settings::{Control, KeyboardLayout, Settings, is_reserved},
        state::{Backdrop, OpenBattleMenu, Screen},
        widgets::{MoveFocus, OnPress},
    },
    net::Session,
};

/// The battle was not paused when its menu was opened.
#[derive(Resource, Default)]
struct WasRunning(bool);

/// While this is present, the next key is bound to this control. It has the button to give the focus back to.
#[derive(Resource)]
pub(super) struct Rebinding(pub Control, pub Option<Entity>);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<WasRunning>().add_observer(take_key);
    app.add_observer(|_: On<OpenBattleMenu>, mut commands: Commands| commands.queue(open_battle_menu));
}

pub(super) fn go_to(screen: Screen) -> OnPress {
    OnPress::new(move |world| screen.open(world))
}

fn battle_menu(world: &World) -> Screen {
    if world.resource::<BattleView>().outcome.is_some() { Screen::Results } else { Screen::Paused }
}

fn open_battle_menu(world: &mut World) {
    // A battle with others goes on behind the menu.
    let is_own = !world.get_resource::<Session>().is_some_and(Session::is_in_lockstep);
    world.insert_resource(WasRunning(is_own && !world.resource::<Time<Virtual>>().is_paused()));
    if is_own {
        world.resource_mut::<Time<Virtual>>().pause();
    }
    battle_menu(world).open(world);
}

pub(super) fn go_back(world: &mut World) {
    let is_in_battle = !world.contains_resource::<Backdrop>();
    let before = match Screen::current(world) {
        // A slip of a key must not end the game for everyone.
        Screen::Lobby | Screen::Camp if world.contains_resource::<Session>() => return,
        Screen::NameRecording if is_in_battle => battle_menu(world),
        Screen::NameRecording => Screen::Recordings,
        _ if !is_in_battle => Screen::MainMenu,
        Screen::Settings => Screen::Paused,
        _ => Screen::Battle,
    };
    if before == Screen::Battle && world.resource::<WasRunning>().0 {
        world.resource_mut::<Time<Virtual>>().unpause();
    }
    before.open(world);
}

/// What changes the screen is queued, so that the battle does not take the same key as its own.
fn take_key(
    pressed: On<KeyPressed>,
    (screen, layout, input): (Res<State<Screen>>, Res<KeyboardLayout>, Res<InputState>),
    rebinding: Option<Res<Rebinding>>,
    text_boxes: Query<(), With<EditableText>>,
    mut focus: ResMut<InputFocus>,
    mut settings: ResMut<Settings>,
    mut commands: Commands,
) {
    let is_typing = focus.get().is_some_and(|focused| text_boxes.contains(focused));
    match pressed.key() {
        _ if matches!(screen.get(), Screen::Battle | Screen::Editor) || input.control => {}
        key if let Some(&Rebinding(control, button)) = rebinding.as_deref() => {
            if pressed.0.repeat || (key != KeyCode::Escape && is_reserved(pressed.0.key_code)) {
                return;
            }
            if key != KeyCode::Escape {
                settings.bind(control, pressed.0.key_code, &layout);
            }
            *focus = button.map_or_else(default, InputFocus::from_entity);
            commands.remove_resource::<Rebinding>();
        }
        _ if !pressed.0.repeat
            && !is_typing
            && settings.bound_to(pressed.0.key_code, &layout) == Some(Control::FullScreen) =>
        {
            settings.full_screen ^= true
        }
        KeyCode::Escape if pressed.0.repeat => {}
        KeyCode::Escape if is_typing && *screen != Screen::NameRecording => focus.clear(),
        KeyCode::Escape => commands.queue(go_back),
        KeyCode::ArrowUp => commands.trigger(MoveFocus(CompassOctant::North)),
        KeyCode::ArrowDown => commands.trigger(MoveFocus(CompassOctant::South)),
        KeyCode::ArrowLeft => commands.trigger(MoveFocus(CompassOctant::West)),
        KeyCode::ArrowRight => commands.trigger(MoveFocus(CompassOctant::East)),
        _ => {}
    }
}
