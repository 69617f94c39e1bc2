//! A guest's battle, which follows the host's turns.

use std::{
    collections::BTreeMap,
    path::Path,
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use bevy::prelude::*;

use super::{desync, playout::Playout};
use crate::{
    battle::{Battle, BattleState, BattleView},
    lab::Simulation,
    net::{
        limits::LARGEST_FROM_A_HOST,
        lockstep::{BattleEntry, EntrySource, TickRunner},
        protocol::{GuestMessage, Turn},
        room::GameRoom,
    },
    record::{GameId, RecordedPast, Replay, Snapshot},
};

/// One update spends no longer on turns, so that the window still answers.
const BUDGET: Duration = Duration::from_millis(80);
/// With a turn that has waited so long, a snapshot is quicker than catching up.
const FAR_BEHIND: Duration = Duration::from_secs(10);
/// Of the turns that wait, in bytes.
const MOST_WAITING_BYTES: usize = 64 << 20;
/// A battle that keeps going astray must not fill the disk.
const MOST_REPORTS: u32 = 3;

pub(super) struct Follower {
    pub id: GameId,
    pub opening: Battle,
    pub playout: Playout,
    /// The number of the turn that the world is at. It is `None` until there has been a snapshot on this connection.
    next: Option<u64>,
    /// With when each came, and its size.
    turns: BTreeMap<u64, (Instant, Turn, usize)>,
    waiting_bytes: usize,
    /// When the next turn is to be run, once that has been settled.
    scheduled: Option<Instant>,
    pub last_tick: Instant,
    /// With the turn that it comes before.
    snapshot: Option<(u64, Snapshot)>,
    has_asked_for_one: bool,
    /// The tick after which the hashes differed.
    astray_at: Option<u64>,
    reports: u32,
    past: PastProgress,
    pub is_in_the_world: bool,
    pub is_over: bool,
}

enum PastProgress {
    Coming(Vec<u8>),
    Decoding(JoinHandle<Result<RecordedPast, String>>),
    Done,
}

impl Follower {
    pub fn new(id: GameId, opening: Battle) -> Self {
        Self {
            id,
            opening,
            playout: Playout::new(),
            next: None,
            turns: default(),
            waiting_bytes: 0,
            scheduled: None,
            last_tick: Instant::now(),
            snapshot: None,
            has_asked_for_one: false,
            astray_at: None,
            reports: 0,
            past: PastProgress::Coming(Vec::new()),
            is_in_the_world: false,
            is_over: false,
        }
    }

    /// The turns of a new connection may be numbered anew.
    pub fn forget_turns(&mut self) {
        self.next = None;
        self.turns.clear();
        self.waiting_bytes = 0;
        self.snapshot = None;
        self.astray_at = None;
        self.playout.restart();
    }

    /// It is unfinished, and has been sent nothing to go on from.
    pub fn is_adrift(&self) -> bool {
        self.next.is_none() && self.snapshot.is_none() && !self.is_over
    }

    pub fn is_finished(&self) -> bool {
        self.is_over && matches!(self.past, PastProgress::Done)
    }

    /// This and the next two return `None` if what has come makes no sense.
    pub fn take_turn(&mut self, turn: Turn, arrived: Instant, bytes: usize) -> Option<()> {
        if self.next.is_none_or(|next| turn.number >= next) && !self.turns.contains_key(&turn.number) {
            self.waiting_bytes += bytes;
            self.turns.insert(turn.number, (arrived, turn, bytes));
        }
        (self.waiting_bytes <= MOST_WAITING_BYTES).then_some(())
    }

    pub fn take_snapshot(&mut self, turn: u64, bytes: &[u8]) -> Option<()> {
        let snapshot = Snapshot::from_bytes(bytes, &self.opening)?;
        // A forged one is to fail here, and not in the player's own world.
        Simulation::begin(false, |world| snapshot.restore(world)).step();
        self.snapshot = (!self.is_over).then_some((turn, snapshot));
        self.past = PastProgress::Coming(Vec::new());
        Some(())
    }

    pub fn take_past(&mut self, piece: Vec<u8>, is_last: bool) -> Option<()> {
        let PastProgress::Coming(bytes) = &mut self.past else { return None };
        bytes.extend(piece);
        if bytes.len() > LARGEST_FROM_A_HOST {
            return None;
        } else if is_last {
            let (bytes, opening) = (std::mem::take(bytes), self.opening.clone());
            self.past = PastProgress::Decoding(thread::spawn(move || RecordedPast::decode(&bytes, opening)));
        }
        Some(())
    }

    /// `asks` is given what the host must be told.
    pub fn advance(
        &mut self,
        (room, home): (&mut GameRoom, &Path),
        world: &mut World,
        tick: TickRunner,
        asks: &mut Vec<GuestMessage>,
    ) -> Option<BattleEntry> {
        let began = Instant::now();
        loop {
            if let Some(entry) = self.jump(room, home, world) {
                return Some(entry);
            } else if self.is_over || began.elapsed() > BUDGET {
                break;
            }
            let Some((arrived, turn)) = self.due_turn() else { break };
            turn.carry_out(world, tick);
            room.note_carried_out(&turn);
            let view = world.resource::<BattleView>();
            if self.astray_at.is_none() && turn.hash.is_some_and(|hash| hash != BattleState::of(world).hash()) {
                self.astray_at = Some(view.tick);
                asks.push(GuestMessage::OutOfStep);
            } else if arrived.elapsed() > FAR_BEHIND && !std::mem::replace(&mut self.has_asked_for_one, true) {
                asks.push(GuestMessage::FellBehind);
            }
            self.is_over = view.outcome.is_some() && self.astray_at.is_none() && turn.hash.is_some();
        }
        if self.snapshot.is_none() {
            self.add_past(room, world);
        }
        None
    }

    fn due_turn(&mut self) -> Option<(Instant, Turn)> {
        let next = self.next?;
        let (arrived, turn, _) = self.turns.get(&next)?;
        if let Some(due) = turn.due {
            let when = *self.scheduled.get_or_insert_with(|| self.playout.schedule(due, *arrived));
            if Instant::now() < when {
                return None;
            }
            self.last_tick = when;
        }
        let (arrived, turn, bytes) = self.turns.remove(&next)?;
        self.waiting_bytes -= bytes;
        self.scheduled = None;
        self.next = Some(next.saturating_add(1));
        Some((arrived, turn))
    }

    /// One who is astray first comes to the snapshot's moment, so that the two can be compared.
    fn jump(&mut self, room: &mut GameRoom, home: &Path, world: &mut World) -> Option<BattleEntry> {
        let can_come_nearer = |turn: u64| self.next.is_some_and(|next| next < turn && self.turns.contains_key(&next));
        let waits = self.astray_at.is_some() && can_come_nearer(self.snapshot.as_ref()?.0);
        let (turn, snapshot) = self.snapshot.take_if(|_| !waits)?;
        if let Some(found_at) = self.astray_at.take()
            && self.reports < MOST_REPORTS
        {
            self.reports += 1;
            room.notice(desync::report(home, world, found_at, &snapshot));
        }
        self.turns = self.turns.split_off(&turn);
        self.waiting_bytes = self.turns.values().map(|(.., bytes)| bytes).sum();
        self.next = Some(turn);
        self.scheduled = None;
        self.has_asked_for_one = false;
        self.is_over = snapshot.state.is_over();
        let source = EntrySource::Joined(self.opening.clone(), snapshot.into());
        let is_a_jump = std::mem::replace(&mut self.is_in_the_world, true);
        Some(BattleEntry { source, seat: room.seat().cloned(), hosted: None, is_a_jump })
    }

    fn add_past(&mut self, room: &mut GameRoom, world: &mut World) {
        if matches!(&self.past, PastProgress::Decoding(thread) if thread.is_finished())
            && let PastProgress::Decoding(thread) = std::mem::replace(&mut self.past, PastProgress::Done)
        {
            let is_this_battle =
                |replay: &Mut<Replay>| std::sync::Arc::ptr_eq(&replay.opening.catalog, &self.opening.catalog);
            match (thread.join(), world.get_resource_mut::<Replay>().filter(is_this_battle)) {
                (Ok(Ok(past)), Some(mut replay)) => replay.prepend(past),
                (Ok(Ok(_)), None) => {}
                _ => room.notice("The host's recording is damaged, so yours begins where you came in."),
            }
        }
    }
}
