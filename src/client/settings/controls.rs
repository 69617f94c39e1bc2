//! Everything that a key can be bound to.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

macro_rules! controls {
    ($($control:ident $name:literal $key:ident),* $(,)?) => {
        #[derive(Event, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        pub(in crate::client) enum Control { $($control),* }

        impl Control {
            pub const ALL: &[Self] = &[$(Self::$control),*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$control => $name),* }
            }

            /// On a US keyboard.
            pub(super) fn usual_key(self) -> KeyCode {
                match self { $(Self::$control => KeyCode::$key),* }
            }
        }
    };
}

// Every letter is taken. Backslash is free.
controls! {
    PanForward "Pan forward" KeyW,
    PanLeft "Pan left" KeyA,
    PanBack "Pan back" KeyS,
    PanRight "Pan right" KeyD,
    TurnLeft "Turn left" KeyQ,
    TurnRight "Turn right" KeyE,
    ZoomIn "Zoom in" KeyZ,
    ZoomOut "Zoom out" KeyX,
    TiltUp "Tilt up" Semicolon,
    TiltDown "Tilt down" Quote,
    Overview "See every Flag" Home,
    Follow "Follow a Flag" Period,
    GoDown "Go down" Slash,
    ComeBack "Come back" Backspace,
    Director "Director's camera" F8,
    ShowRanges "Show ranges" F2,
    ShowSight "Show sight" F3,
    ShowGoing "Show going" F4,
    ShowMorale "Show morale" F6,
    PhotoMode "Photo mode" F10,
    SavePicture "Save a picture" F7,
    SaveClip "Save a clip" F12,
    FullScreen "Full screen" F11,
    Pause "Pause" Space,
    Slower "Slower" Minus,
    Faster "Faster" Equal,
    SkipBack "Ten seconds back" BracketLeft,
    SkipForward "Ten seconds on" BracketRight,
    QuickSave "Quick save" F5,
    QuickLoad "Quick load" F9,
    Inspector "Inspector" F1,
    Chat "Chat" Enter,
    Signal "Ping or arrow" Backquote,
    Halt "Halt" KeyH,
    AttackMove "Attack-move" KeyF,
    Run "Run" KeyR,
    Withdraw "Withdraw" KeyV,
    FallBack "Fall back" Comma,
    Hold "Hold" KeyO,
    Skirmish "Skirmish" KeyK,
    FireAtWill "Fire at will" KeyI,
    Brace "Brace" KeyB,
    Hide "Hide" KeyG,
    Rest "Rest" KeyT,
    Merge "Merge" KeyM,
    Lock "Lock group" KeyL,
    Stance "Stance" KeyN,
    Formation "Formation" KeyJ,
    FirstAbility "First ability" KeyC,
    SecondAbility "Second ability" KeyY,
    ThirdAbility "Third ability" KeyU,
}

impl Control {
    /// A key that also works, unless it has been given to something else.
    pub(super) fn spare_key(self) -> Option<KeyCode> {
        Some(match self {
            Self::PanForward => KeyCode::ArrowUp,
            Self::PanLeft => KeyCode::ArrowLeft,
            Self::PanBack => KeyCode::ArrowDown,
            Self::PanRight => KeyCode::ArrowRight,
            Self::ZoomIn => KeyCode::PageUp,
            Self::ZoomOut => KeyCode::PageDown,
            Self::Pause => KeyCode::KeyP,
            Self::Slower => KeyCode::NumpadSubtract,
            Self::Faster => KeyCode::NumpadAdd,
            _ => return None,
        })
    }
}

/// The control group that a key stands for.
pub(in crate::client) fn digit_of(key: KeyCode) -> Option<usize> {
    use KeyCode::*;
    [Digit0, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9]
        .iter()
        .position(|digit| *digit == key)
}

/// Whether a key has a meaning that cannot be changed.
pub(in crate::client) fn is_reserved(key: KeyCode) -> bool {
    use KeyCode::*;
    digit_of(key).is_some()
        || matches!(key, Escape | ShiftLeft | ShiftRight | ControlLeft | ControlRight | Unidentified(_))
}
