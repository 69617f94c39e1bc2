//! Who hears what, and what a typed line means.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{
    limits::{LONGEST_CHAT, LONGEST_NAME},
    lobby::{Lobby, Member, MemberId},
};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Audience {
    All,
    /// For a spectator, the other spectators.
    Allies,
    One(MemberId),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum ChatVoice {
    /// It is the game that speaks.
    Notice,
    Player,
    Ghost,
    Spectator,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct ChatLine {
    pub voice: ChatVoice,
    pub from: Option<MemberId>,
    pub audience: Audience,
    /// The speaker's, and for one listener, that one's.
    pub names: [String; 2],
    pub text: String,
}

/// Another's words as one short line that can steer no terminal, and cannot turn the text round it backwards.
pub(super) fn one_line(text: &str, most_letters: usize) -> String {
    let is_unseen = |letter: char| matches!(letter, '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}');
    let letters = text.trim().chars().filter(|letter| !is_unseen(*letter)).take(most_letters);
    letters.map(|letter| if letter.is_control() { ' ' } else { letter }).collect::<String>().trim().into()
}

impl ChatLine {
    pub(super) fn notice(text: impl Into<String>) -> Self {
        Self {
            voice: ChatVoice::Notice,
            from: None,
            audience: Audience::All,
            names: Default::default(),
            text: text.into(),
        }
    }

    pub(super) fn cleaned(self) -> Self {
        Self {
            names: self.names.map(|name| one_line(&name, LONGEST_NAME)),
            text: one_line(&self.text, LONGEST_CHAT),
            ..self
        }
    }

    /// What goes before its text. It is empty for a notice.
    pub fn heading(&self) -> String {
        let [from, to] = &self.names;
        let who = match self.voice {
            ChatVoice::Notice => return String::new(),
            ChatVoice::Player => from.clone(),
            ChatVoice::Ghost => format!("{from}'s ghost"),
            ChatVoice::Spectator => format!("{from}, watching"),
        };
        match self.audience {
            Audience::All => format!("{who}: "),
            Audience::Allies if self.voice == ChatVoice::Spectator => format!("{who} (to spectators): "),
            Audience::Allies => format!("{who} (to allies): "),
            Audience::One(_) => format!("{who} (to {to}): "),
        }
    }
}

/// A player's line is marked, so that he cannot pass for the game.
impl fmt::Display for ChatLine {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mark = if self.voice == ChatVoice::Notice { "" } else { "> " };
        write!(out, "{mark}{}{}", self.heading(), self.text)
    }
}

impl Lobby {
    pub(super) fn may_hear(&self, speaker: &Member, audience: Audience, listener: &Member) -> bool {
        let side = |member| self.army_of(member).map(|army| army.side);
        // A ghost can talk to those who fight, so he must hear no more than they do.
        let would_tell = self.phase.is_in_battle() && speaker.seat.is_none() && listener.seat.is_some();
        !would_tell
            && match audience {
                Audience::All => true,
                Audience::Allies => side(speaker) == side(listener),
                Audience::One(id) => listener.id == id || listener.id == speaker.id,
            }
    }

    /// The member whose name the text begins with, and the rest of it.
    pub(super) fn addressee<'a>(&self, text: &'a str) -> Option<(MemberId, &'a str)> {
        let after_name = |member: &Member| {
            let (name, rest) = text.split_at_checked(member.name.len())?;
            let is_whole = rest.is_empty() || rest.starts_with(' ');
            (is_whole && name.to_lowercase() == member.name.to_lowercase()).then_some((member.id, rest))
        };
        self.members.iter().filter_map(after_name).min_by_key(|(_, rest)| rest.len())
    }
}
