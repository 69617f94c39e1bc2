//! Playing together. The host puts everyone's Commands in order and runs the battle, and each guest follows it.

mod chat;
mod guest;
mod headless;
mod host;
mod invite;
mod keys;
mod limits;
mod link;
mod lobby;
mod lockstep;
mod protocol;
mod room;
mod session;
#[cfg(any(fuzzing, test))]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
mod tls;

pub(crate) use {
    chat::{Audience, ChatLine, ChatVoice},
    headless::{HeadlessGame, HeadlessOptions},
    host::{Agenda, Host, HostOptions, SavedParty},
    invite::Invite,
    limits::{LONGEST_CHAT, LONGEST_NAME},
    lobby::{ArmyAvailability, GamePhase, GameSpeed, ListedArmy, Lobby, Member, SPEED_LIMITS},
    lockstep::BattleEntry,
    protocol::{Greeting, GuestMessage, Purpose, Signal},
    room::{GameRoom, LineStatus},
    session::{Session, home_folder},
};
