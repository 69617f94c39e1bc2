//! The steps by which a scenario teaches the controls.

use serde::Deserialize;

use crate::data::fields::Fields;

/// One step of a tutorial.
#[derive(Debug)]
pub(crate) struct Lesson {
    /// `text`, required: A control's name in braces, such as `{Pause}`, is shown as the player's key for it.
    pub text: String,
    /// `until`, required: What ends it: `Pan`, `Zoom`, `Select`, `SelectSeveral`, `Group`, `Move`, `DragLine`, `Queue`,
    /// `Begin`, `Run`, `Attack`, `Shoot`, `Fight`, `Flank` or `Win`.
    pub until: Feat,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub(crate) enum Feat {
    #[default]
    Pan,
    Zoom,
    Select,
    SelectSeveral,
    Group,
    Move,
    DragLine,
    Queue,
    Begin,
    Run,
    Attack,
    /// One of his Flags' shots has landed.
    Shoot,
    /// One of his Flags has struck a blow.
    Fight,
    /// One of his Flags has struck a blow from the side or from behind.
    Flank,
    Win,
}

impl Lesson {
    pub(super) fn read(fields: &Fields) -> Self {
        Self { text: fields.required("text").text(), until: fields.required("until").choice() }
    }
}
