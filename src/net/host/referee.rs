//! The host's battle. It checks each order, gives it its turn, and sets the pace. It waits for nobody.

use std::{
    collections::HashMap,
    thread::JoinHandle,
    time::{Duration, Instant},
};

use bevy::prelude::*;

use super::{handover::Handover, roster::Roster};
use crate::{
    battle::{ArmySet, Battle, BattleState, BattleView, Command, DivisionId, FlagView},
    net::{
        limits::MOST_QUEUED_ORDERS,
        link::Packet,
        lobby::{GameSpeed, MemberId},
        lockstep::TickRunner,
        protocol::{HostMessage, StampedOrders, Turn, encode},
        room::GameRoom,
    },
    record::GameId,
};

/// One update spends no longer on turns, so that the window still answers.
const BUDGET: Duration = Duration::from_millis(80);
/// A host that is farther behind than this slows the battle, and does not race to make it up.
const MOST_MADE_UP: Duration = Duration::from_millis(250);
/// A snapshot takes the host's time, so guests cannot have them made more often.
const BETWEEN_SNAPSHOTS: Duration = Duration::from_millis(500);
const TURNS_BETWEEN_REVIEWS: u64 = 10;
/// A larger turn is not worth sending twice.
const LARGEST_COPIED: usize = 1200;

pub(super) struct Referee {
    pub id: GameId,
    pub terms: Packet,
    next_turn: u64,
    began: Instant,
    next_due: Instant,
    pub last_tick: Instant,
    /// Each with the moment from which it may be stamped, its sender and his number for it.
    waiting: Vec<(Instant, MemberId, u32, Vec<Command>)>,
    /// The players whose divisions have been left to the AI.
    absent: Vec<MemberId>,
    last_snapshot: Option<Instant>,
    /// Of a recording for a guest. There is one at a time, however often they ask.
    encoder: Option<JoinHandle<()>>,
    /// When it last looked for ghosts.
    reviewed: Option<u64>,
    /// Once it is over: when, and its last moment.
    pub end: Option<(Instant, Handover)>,
}

impl Referee {
    /// Turns are numbered on from one battle to the next, so that a late copy of an old one is known.
    pub fn new(id: GameId, terms: Packet, after: Option<&Self>) -> Self {
        let now = Instant::now();
        let next_turn = after.map_or(0, |last| last.next_turn);
        let (waiting, absent, last_snapshot, encoder, reviewed, end) = default();
        Self {
            id,
            terms,
            next_turn,
            began: now,
            next_due: now,
            last_tick: now,
            waiting,
            absent,
            last_snapshot,
            encoder,
            reviewed,
            end,
        }
    }

    pub fn take_orders(&mut self, from: MemberId, number: u32, commands: Vec<Command>, wait: Duration) {
        let after_his_last = self.waiting.iter().rfind(|(_, other, ..)| *other == from).map(|(when, ..)| *when);
        let when = after_his_last.into_iter().fold(Instant::now() + wait, Instant::max);
        self.waiting.push((when, from, number, commands));
    }

    pub fn run(
        &mut self,
        (roster, room): (&mut Roster, &mut GameRoom),
        speed: GameSpeed,
        world: &mut World,
        tick: TickRunner,
    ) {
        let began = Instant::now();
        let round = Some(self.next_turn / TURNS_BETWEEN_REVIEWS);
        if self.end.is_none() && std::mem::replace(&mut self.reviewed, round) != round {
            review_players(roster, world.resource());
        }
        self.hand_over(roster, world);
        if speed.is_paused {
            self.next_due = began;
        }
        self.next_due = self.next_due.max(began.checked_sub(MOST_MADE_UP).unwrap_or(began));
        while self.end.is_none() && began.elapsed() < BUDGET {
            let ticks = !speed.is_paused && Instant::now() >= self.next_due;
            let orders = if ticks || speed.is_paused { self.stamp(roster, world.resource()) } else { Vec::new() };
            if !ticks && orders.is_empty() {
                break;
            }
            let due = ticks.then(|| self.next_due.duration_since(self.began).as_millis() as u64);
            let mut turn = Turn {
                number: self.next_turn,
                orders,
                stand_ins: stand_ins(roster, world.resource()),
                due,
                hash: None,
            };
            turn.carry_out(world, tick);
            room.note_carried_out(&turn);
            let (battle, view) = (world.resource::<Battle>(), world.resource::<BattleView>());
            let is_over = view.outcome.is_some();
            if is_over || (ticks && view.tick.is_multiple_of(battle.ticks_in(1.0).max(1))) {
                turn.hash = Some(BattleState::of(world).hash());
            }
            if ticks {
                self.last_tick = self.next_due;
                self.next_due += Duration::from_secs_f64(battle.tick / f64::from(speed.factor));
            }
            self.next_turn += 1;
            broadcast(roster, turn);
            self.end = is_over.then(|| (Instant::now(), Handover::of(world, self.next_turn)));
        }
        let is_running = self.end.is_none() && !speed.is_paused;
        if self.encoder.as_ref().is_none_or(JoinHandle::is_finished) {
            self.encoder = roster.iter().find_map(|attendee| attendee.start_encoding(is_running));
        }
        roster.iter_mut().for_each(|attendee| attendee.send_some_past(is_running));
    }

    fn hand_over(&mut self, roster: &mut Roster, world: &mut World) {
        let is_too_soon = self.last_snapshot.is_some_and(|last| last.elapsed() < BETWEEN_SNAPSHOTS);
        if is_too_soon || !roster.iter().any(|attendee| attendee.is_due_a_snapshot()) {
            return;
        }
        let handover = self.end.as_ref().map_or_else(|| Handover::of(world, self.next_turn), |(_, last)| last.clone());
        self.last_snapshot = Some(Instant::now());
        roster
            .iter_mut()
            .filter(|attendee| attendee.is_due_a_snapshot())
            .for_each(|attendee| attendee.hand_over(&handover));
    }

    fn stamp(&mut self, roster: &mut Roster, view: &BattleView) -> Vec<StampedOrders> {
        let mut stamped = self.follow_absences(roster, view);
        let mut queued = HashMap::new();
        let now = Instant::now();
        for (_, from, number, mut commands) in self.waiting.extract_if(.., |(when, ..)| *when <= now) {
            let Some(index) = roster.index_of(from) else { continue };
            let Some(seat) = roster[index].seat.clone() else { continue };
            let sent = commands.len();
            commands.retain(|command| seat.may_send(command, view));
            if commands.len() < sent && !roster[index].is_headless {
                roster.tell(index, "You can give orders only to your own Flags.");
            }
            commands.retain(|command| {
                let Command::Queue { flag, .. } = *command else { return true };
                let count = queued.entry(flag).or_insert(view.flag(flag).orders.len());
                *count += 1;
                *count <= MOST_QUEUED_ORDERS
            });
            stamped.push(StampedOrders { from: Some((from, number)), army: seat.army, commands });
        }
        stamped
    }

    /// The AI takes the divisions of one who has dropped. He has them back, with the orders that they then have.
    fn follow_absences(&mut self, roster: &Roster, view: &BattleView) -> Vec<StampedOrders> {
        let mut stamped = Vec::new();
        for player in roster.iter().filter(|player| player.is_present == self.absent.contains(&player.id)) {
            let Some(seat) = &player.seat else { continue };
            let command = |&division: &DivisionId| match player.is_present {
                true => Some(Command::Division { division, order: view.divisions.get(division.index())?.order }),
                false => Some(Command::Delegate { division }),
            };
            stamped.push(StampedOrders {
                from: None,
                army: seat.army,
                commands: seat.divisions.iter().filter_map(command).collect(),
            });
        }
        self.absent = roster.players().filter(|player| !player.is_present).map(|player| player.id).collect();
        stamped
    }
}

/// The armies that have no player here. The AI leaves alone those that are not a player's anyway.
fn stand_ins(roster: &Roster, battle: &Battle) -> ArmySet {
    let present: ArmySet = roster
        .players()
        .filter(|player| player.is_present)
        .filter_map(|player| Some(player.seat.as_ref()?.army))
        .collect();
    battle.armies().filter(|army| !present.has(*army)).collect()
}

fn review_players(roster: &mut Roster, view: &BattleView) {
    for attendee in roster.iter_mut() {
        let Some(seat) = &attendee.seat else { continue };
        let is_left = |flag: &&FlagView| (flag.is_alive() || flag.is_coming()) && seat.has(flag);
        attendee.flags = view.flags.iter().filter(is_left).count();
        attendee.is_ghost = attendee.flags == 0;
    }
}

fn broadcast(roster: &mut Roster, turn: Turn) {
    let packet = encode(&HostMessage::Turn(turn));
    for attendee in roster.iter_mut().filter(|attendee| attendee.catchup.follows) {
        attendee.send_packet(&packet);
        if let Some(spare) = attendee.spare.as_mut().filter(|_| packet.len() <= LARGEST_COPIED) {
            spare.send(packet.clone());
        }
    }
}
