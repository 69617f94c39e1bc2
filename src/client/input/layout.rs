//! Finds out the keyboard's layout.
//!
//! winit tells only what a key types once it is pressed. The hints need to know before that, so where there is an X
//! server it is asked for the whole layout.

use bevy::{
    prelude::*,
    winit::{RawWinitWindowEvent, converters::convert_physical_key_code},
};
use winit::{event::WindowEvent, keyboard::Key, platform::modifier_supplement::KeyEventExtModifierSupplement};

use crate::client::settings::KeyboardLayout;

pub(super) fn learn_layout(mut events: MessageReader<RawWinitWindowEvent>, mut layout: ResMut<KeyboardLayout>) {
    for raw in events.read() {
        let learnt = match &raw.event {
            WindowEvent::Focused(true) => query_layout(),
            WindowEvent::KeyboardInput { event, .. } if event.state.is_pressed() => {
                let key = convert_physical_key_code(event.physical_key);
                let Key::Character(text) = event.key_without_modifiers() else { continue };
                let Some(typed) = text.chars().next().map(|typed| typed.to_ascii_lowercase()) else { continue };
                if layout.character(key).is_none_or(|known| known == typed) {
                    continue;
                }
                Some(after_surprise(&layout, key, typed))
            }
            _ => None,
        };
        if let Some(learnt) = learnt {
            layout.set_if_neq(learnt);
        }
    }
}

/// A key has typed something unexpected, so the player may have switched layouts.
fn after_surprise(layout: &KeyboardLayout, key: KeyCode, typed: char) -> KeyboardLayout {
    match query_characters().filter(|characters| characters.contains(&(key, typed))) {
        Some(characters) => KeyboardLayout::new(characters),
        None => layout.with(key, typed),
    }
}

pub(super) fn query_layout() -> Option<KeyboardLayout> {
    query_characters().map(KeyboardLayout::new)
}

/// What each key types with no modifier, in the layout that is active.
#[cfg(target_os = "linux")]
fn query_characters() -> Option<Vec<(KeyCode, char)>> {
    use winit::{keyboard::PhysicalKey, platform::scancode::PhysicalKeyExtScancode};
    use x11rb::protocol::xkb::{ConnectionExt, ID, MapPart};
    use xkeysym::Keysym;

    /// X's key codes are the kernel's plus this.
    const OFFSET: u32 = 8;
    let (server, _) = x11rb::connect(None).ok()?;
    server.xkb_use_extension(1, 0).ok()?.reply().ok()?;
    let keyboard = ID::USE_CORE_KBD.into();
    let group = u8::from(server.xkb_get_state(keyboard).ok()?.reply().ok()?.group);
    let none = MapPart::from(0_u16);
    let request =
        server.xkb_get_map(keyboard, MapPart::KEY_SYMS, none, 0, 0, 0, 0, 0, 0, 0, 0, 0_u16.into(), 0, 0, 0, 0, 0, 0);
    let map = request.ok()?.reply().ok()?;
    let keys = map.map.syms_rtrn?.into_iter().zip(u32::from(map.first_key_sym)..);
    let characters = keys.filter_map(|(key, code)| {
        let group = group.checked_rem(key.group_info & 0x0f)?;
        let character = match Keysym::new(*key.syms.get(usize::from(group) * usize::from(key.width))?) {
            Keysym::dead_grave => '`',
            Keysym::dead_acute => '´',
            Keysym::dead_circumflex => '^',
            Keysym::dead_tilde => '~',
            Keysym::dead_diaeresis => '¨',
            keysym => keysym.key_char()?,
        };
        Some((convert_physical_key_code(PhysicalKey::from_scancode(code.checked_sub(OFFSET)?)), character))
    });
    Some(characters.collect())
}

#[cfg(not(target_os = "linux"))]
fn query_characters() -> Option<Vec<(KeyCode, char)>> {
    None
}
