//! A guest: his connections, and what he makes of the host's messages.

mod desync;
mod dialer;
mod follower;
mod playout;

use std::{
    fmt,
    panic::{AssertUnwindSafe, catch_unwind},
    path::PathBuf,
    sync::Arc,
    time::{Duration, Instant},
};

use bevy::prelude::*;

use super::{
    chat::one_line,
    invite::Invite,
    keys::PlayerKey,
    limits::LONGEST_CHAT,
    link::{Link, LinkEnd},
    lobby::{GamePhase, MemberId},
    lockstep::{BattleEntry, TickRunner},
    protocol::{BUILD, BattleTerms, Credentials, Greeting, GuestMessage, HostMessage, Purpose, decode, encode},
    room::{GameRoom, LineStatus},
};
use crate::{
    battle::Battle,
    defs::{Catalog, DataDelta, DataFiles},
    files::DataError,
};
use dialer::Dialer;
use follower::Follower;

/// How long he tries to reach a host again: with a battle or a march to lose, and with none.
const PATIENCE: (Duration, Duration) = (Duration::from_secs(180), Duration::from_secs(15));
const BETWEEN_TRIES: Duration = Duration::from_secs(1);
/// On a quicker line, TCP sends a lost packet again soon enough.
const NEEDS_A_SPARE: Duration = Duration::from_millis(40);
const GARBLED: &str = "the host has sent something that makes no sense";

enum Line {
    Dialing(Dialer),
    Open(Link),
}

pub(super) struct Guest {
    home: PathBuf,
    invite: Invite,
    greeting: Greeting,
    key: PlayerKey,
    line: Option<Line>,
    spare: Option<Line>,
    has_tried_a_spare: bool,
    lost_at: Option<Instant>,
    /// What the room's catalog was made from.
    data: Option<DataDelta>,
    follower: Option<Follower>,
    /// When the fighting began or he came in, and the traffic until then.
    measured_from: Option<(Instant, u64)>,
    /// When the line was last opened, until he has the battle on it.
    called: Option<Instant>,
    /// How long that took, if the battle was under way.
    came_in: Option<Duration>,
}

/// How the line has served.
pub(crate) struct LineReport {
    round_trip: Duration,
    median_delay: Option<Duration>,
    came_in: Option<Duration>,
    /// The share of the time.
    stalled: f64,
    bytes_a_second: f64,
}

impl fmt::Display for LineReport {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Round trip {} ms. ", self.round_trip.as_millis())?;
        if let Some(took) = self.came_in {
            write!(out, "Coming in took {} ms. ", took.as_millis())?;
        }
        if let Some(delay) = self.median_delay {
            write!(out, "Orders took {} ms at the median. ", delay.as_millis())?;
        }
        write!(out, "Stalled {:.2}% of the time. {:.2} kB a second.", 100.0 * self.stalled, self.bytes_a_second / 1e3)
    }
}

impl Line {
    fn link(line: &Option<Self>) -> Option<&Link> {
        if let Some(Self::Open(link)) = line { Some(link) } else { None }
    }
}

impl Guest {
    pub fn dial(home: PathBuf, invite: Invite, greeting: Greeting) -> Result<Self, String> {
        let key = PlayerKey::open(&home, &greeting.name)?;
        let (line, spare, has_tried_a_spare, lost_at, data, follower, measured_from, called, came_in) = default();
        let mut guest = Self {
            home,
            invite,
            greeting,
            key,
            line,
            spare,
            has_tried_a_spare,
            lost_at,
            data,
            follower,
            measured_from,
            called,
            came_in,
        };
        guest.line = Some(guest.call(guest.greeting.purpose.clone(), Duration::ZERO));
        Ok(guest)
    }

    fn call(&self, purpose: Purpose, wait: Duration) -> Line {
        let token = self.key.token_for(self.invite.fingerprint);
        let credentials = Credentials { secret: self.invite.secret, token, build: BUILD.into() };
        let greeting = encode(&(credentials, Greeting { purpose, ..self.greeting.clone() }));
        Line::Dialing(Dialer::start(self.invite.clone(), greeting, wait))
    }

    pub fn send(&mut self, message: &GuestMessage) {
        if let (Some(Line::Open(link)), None) = (&mut self.line, self.lost_at) {
            link.send(encode(message));
        }
    }

    pub fn is_in_lockstep(&self) -> bool {
        self.follower.as_ref().is_some_and(|follower| follower.is_in_the_world && !follower.is_over)
    }

    pub fn is_finished(&self) -> bool {
        self.follower.as_ref().is_some_and(Follower::is_finished)
    }

    pub fn since_last_tick(&self) -> Duration {
        self.follower.as_ref().map_or(Duration::ZERO, |follower| follower.last_tick.elapsed())
    }

    fn traffic(&self) -> u64 {
        [&self.line, &self.spare].into_iter().filter_map(Line::link).map(Link::traffic).sum()
    }

    pub fn report(&self, room: &GameRoom) -> LineReport {
        let (since, traffic) = self.measured_from.unwrap_or((Instant::now(), 0));
        let seconds = since.elapsed().as_secs_f64().max(1e-3);
        let mut delays = room.order_delays.clone();
        delays.sort();
        LineReport {
            round_trip: Line::link(&self.line).map_or(Duration::ZERO, Link::round_trip),
            came_in: self.came_in,
            median_delay: delays.get(delays.len() / 2).copied(),
            stalled: self.follower.as_ref().map_or(0.0, |follower| follower.playout.stalled) / seconds,
            bytes_a_second: self.traffic().saturating_sub(traffic) as f64 / seconds,
        }
    }

    /// Not every lie in a snapshot can be found by reading it, so one that stops the battle only ends the game.
    pub fn update(&mut self, room: &mut GameRoom, world: &mut World, tick: TickRunner) -> Option<BattleEntry> {
        let step = AssertUnwindSafe(|| {
            let heard = self.listen(room);
            // The turns that have come are run even if the host has gone since.
            let entry = self.follow(room, world, tick);
            heard.map(|()| entry)
        });
        catch_unwind(step).unwrap_or(Err(GARBLED.into())).unwrap_or_else(|reason| {
            room.status = LineStatus::Ended(reason);
            self.line = None;
            self.spare = None;
            None
        })
    }

    fn follow(&mut self, room: &mut GameRoom, world: &mut World, tick: TickRunner) -> Option<BattleEntry> {
        let mut asks = Vec::new();
        let entry = self.follower.as_mut()?.advance((room, &self.home), world, tick, &mut asks);
        asks.iter().for_each(|message| self.send(message));
        if entry.is_some()
            && let Some(called) = self.called.take().filter(|_| room.lobby.phase == GamePhase::Fighting)
        {
            self.came_in = Some(called.elapsed());
        }
        if room.lobby.phase == GamePhase::Fighting && self.measured_from.is_none() {
            self.measured_from = Some((Instant::now(), self.traffic()));
        }
        entry
    }

    /// The error is why the game has ended for him.
    fn listen(&mut self, room: &mut GameRoom) -> Result<(), String> {
        const BUDGET: Duration = Duration::from_millis(50);
        let began = Instant::now();
        while began.elapsed() < BUDGET {
            let received = match &mut self.line {
                Some(Line::Open(link)) => link.receive(),
                Some(Line::Dialing(dialer)) => {
                    return match dialer.poll() {
                        Some(Ok(link)) => {
                            self.line = Some(Line::Open(link));
                            self.called = Some(Instant::now());
                            Ok(())
                        }
                        Some(Err(error)) => {
                            let address = one_line(&self.invite.address, LONGEST_CHAT);
                            self.try_again(room, format!("the host at {address} cannot be reached: {error}"))
                        }
                        None => Ok(()),
                    };
                }
                None => Ok(None),
            };
            match received {
                Ok(Some((arrived, bytes))) => self.hear(room, &bytes, arrived)?,
                Ok(None) => break,
                Err(LinkEnd::Garbled) if room.status == LineStatus::Connecting => {
                    return Err("what answers at that address is no Flagfall host".into());
                }
                Err(LinkEnd::Impostor) => {
                    return Err("the host at that address is not the one who made the invite".into());
                }
                Err(LinkEnd::Silent) => return self.try_again(room, "the host does not answer".into()),
                Err(_) => return self.try_again(room, "the host did not accept the invite; ask for a new one".into()),
            }
        }
        self.listen_to_the_spare(room);
        Ok(())
    }

    fn try_again(&mut self, room: &mut GameRoom, fault: String) -> Result<(), String> {
        let has_a_stake = self.is_in_lockstep() || !matches!(room.lobby.phase, GamePhase::Gathering | GamePhase::Over);
        let lost_for = self.lost_at.get_or_insert_with(Instant::now).elapsed();
        if room.status == LineStatus::Connecting {
            return Err(fault);
        } else if lost_for > if has_a_stake { PATIENCE.0 } else { PATIENCE.1 } {
            return Err("the host has gone, and has not come back".into());
        }
        let is_first_try = std::mem::replace(&mut room.status, LineStatus::Reconnecting) == LineStatus::Joined;
        if is_first_try {
            room.notice("The line to the host is lost. Trying again.");
        }
        self.spare = None;
        let purpose = if room.seat().is_some() { self.greeting.purpose.clone() } else { Purpose::Watch };
        self.line = Some(self.call(purpose, if is_first_try { Duration::ZERO } else { BETWEEN_TRIES }));
        Ok(())
    }

    fn listen_to_the_spare(&mut self, room: &GameRoom) {
        match &mut self.spare {
            Some(Line::Dialing(dialer)) => {
                if let Some(dialed) = dialer.poll() {
                    self.spare = dialed.ok().map(Line::Open);
                }
            }
            Some(Line::Open(link)) => {
                while let Ok(Some((arrived, bytes))) = link.receive() {
                    if let (Some(HostMessage::Turn(turn)), Some(follower)) = (decode(&bytes), &mut self.follower)
                        && follower.take_turn(turn, arrived, bytes.len()).is_none()
                    {
                        break;
                    }
                }
            }
            None => {
                let is_slow = Line::link(&self.line).is_some_and(|link| link.round_trip() > NEEDS_A_SPARE);
                if is_slow && room.status == LineStatus::Joined && !std::mem::replace(&mut self.has_tried_a_spare, true)
                {
                    self.spare = Some(self.call(Purpose::SpareLine, Duration::ZERO));
                }
            }
        }
    }

    pub fn hear(&mut self, room: &mut GameRoom, bytes: &[u8], arrived: Instant) -> Result<(), String> {
        let understood = match (decode(bytes).ok_or(GARBLED)?, &mut self.follower) {
            (HostMessage::Refused(reason), _) => return Err(one_line(&reason, LONGEST_CHAT)),
            (HostMessage::Welcome(you, data), _) => return self.take_welcome(room, you, data),
            (HostMessage::Battle(terms), _) => return self.take_terms(room, &terms),
            (HostMessage::Turn(turn), Some(follower)) => follower.take_turn(turn, arrived, bytes.len()),
            (HostMessage::Snapshot(turn, bytes), Some(follower)) => follower.take_snapshot(turn, &bytes),
            (HostMessage::Past(piece, is_last), Some(follower)) => follower.take_past(piece, is_last),
            (message, _) => room.hear(message),
        };
        // A host who has been started again gathers his players before he goes on, and may choose another battle.
        self.follower.take_if(|follower| room.lobby.phase == GamePhase::Gathering && follower.is_adrift());
        understood.ok_or(GARBLED.into())
    }

    fn take_welcome(&mut self, room: &mut GameRoom, you: MemberId, data: DataDelta) -> Result<(), String> {
        if data.removes_any() {
            return Err(GARBLED.into());
        } else if self.data.as_ref() != Some(&data) {
            room.lobby = default();
            room.catalog = Some(load(&data.laid_over(&DataFiles::shipped())?)?);
            self.data = Some(data);
        }
        self.lost_at = None;
        room.you = Some(you);
        room.status = LineStatus::Joined;
        room.pending.clear();
        self.has_tried_a_spare = false;
        self.follower.iter_mut().for_each(Follower::forget_turns);
        Ok(())
    }

    fn take_terms(&mut self, room: &GameRoom, terms: &BattleTerms) -> Result<(), String> {
        if self.follower.as_ref().is_none_or(|follower| follower.id != terms.id) {
            let base = room.catalog.as_ref().ok_or(GARBLED)?;
            let catalog =
                if terms.data == default() { base.clone() } else { load(&terms.data.laid_over(&base.files)?)? };
            if [catalog.units.len(), catalog.terrain.len(), catalog.rules.len()].contains(&0) {
                return Err(GARBLED.into());
            }
            let battle = Battle::new(catalog, &terms.scenario, terms.seed).map_err(|_| GARBLED)?;
            let battle = battle.against(terms.opposition).between(terms.players);
            let seen = battle.seated(room.seat().cloned()).watched(room.seat().is_none());
            self.follower = Some(Follower::new(terms.id, seen));
        }
        Ok(())
    }
}

fn load(files: &DataFiles) -> Result<Arc<Catalog>, String> {
    let describe = |error: DataError| {
        format!(
            "the host's data has a fault: {}",
            one_line(&error.0.briefly().next().unwrap_or_default(), LONGEST_CHAT)
        )
    };
    Catalog::load(files).map(Arc::new).map_err(describe)
}

impl Drop for Guest {
    fn drop(&mut self) {
        self.send(&GuestMessage::Goodbye);
        if let Some(Line::Open(link)) = self.line.take() {
            link.close();
        }
    }
}
