//! A host or a guest with no window. The AI sits in a guest's seat, and the battle is recorded as it goes.

use std::{
    io,
    path::PathBuf,
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use bevy::prelude::*;

use super::{
    lobby::{GamePhase, GameSpeed},
    lockstep::run_bare_tick,
    protocol::GuestMessage,
    room::LineStatus,
    session::Session,
};
use crate::{
    ai::Pilot,
    battle::{BattleView, Rng, Threads},
    campaign::{CampaignData, MarchProgress},
    files::write_atomically,
    lab::{Simulation, random_command},
    record::{RecordingLibrary, Replay},
};

/// The least and the most. Within those, writing the recording takes a tenth of the time.
const BETWEEN_SAVES: (Duration, Duration) = (Duration::from_secs(2), Duration::from_secs(15));
/// The soak gives about one Command in two seconds for all the armies, and this many times as many are drawn.
const DRAWS_AT_RANDOM: usize = 20;

#[derive(Default)]
pub(crate) struct HeadlessOptions {
    /// With none, each battle is kept with the user's automatic recordings.
    pub record: Option<PathBuf>,
    /// Commands are drawn by lot from this seed, in place of the AI's.
    pub at_random: Option<u64>,
}

pub(crate) struct HeadlessGame {
    pub session: Session,
    pub world: World,
    record: Option<PathBuf>,
    /// Where this battle is recorded.
    path: Option<PathBuf>,
    saving: Option<JoinHandle<Result<Duration, String>>>,
    next_save: Instant,
    pilot: Pilot,
    dice: Option<Rng>,
    /// The phase and the camp's revision in which it last asked for something, and when.
    asked: Option<((GamePhase, u64), Instant)>,
}

impl HeadlessGame {
    pub fn new(session: Session, HeadlessOptions { record, at_random }: HeadlessOptions) -> Self {
        let world = Simulation::begin(false, |world| world.insert_resource(Threads::of_machine())).world;
        let (path, saving, pilot, asked) = default();
        let dice = at_random.map(|seed| Rng::of_seed(seed, 0));
        Self { session, world, record, path, saving, next_save: Instant::now(), pilot, dice, asked }
    }

    /// The world has a battle that has ended, as it has on every other machine.
    pub fn is_over(&self) -> bool {
        !self.session.is_in_lockstep()
            && self.world.get_resource::<BattleView>().is_some_and(|view| view.outcome.is_some())
    }

    /// In a campaign, a march has ended. A host goes on for as long as he has players.
    pub fn has_no_more_to_do(&self) -> bool {
        let room = &self.session.room;
        let marches_on = room.lobby.campaign.is_some()
            && match self.session.as_host() {
                Some(_) => room.lobby.members.iter().any(|member| member.is_present && member.seat.is_some()),
                None => !self.has_ended_a_march(),
            };
        self.is_over() && self.session.is_finished() && !marches_on
    }

    fn has_ended_a_march(&self) -> bool {
        let spoils = self.session.room.camp.as_ref().and_then(|camp| camp.spoils.as_ref());
        spoils.is_some_and(|spoils| spoils.progress != MarchProgress::BattleWon)
    }

    /// The error is why the game has ended for it.
    pub fn update(&mut self) -> Result<(), String> {
        let seat = self.session.room.seat().cloned();
        let mut commands = Vec::new();
        let mut tick = |world: &mut World| {
            run_bare_tick(world);
            match (&seat, &mut self.dice) {
                (Some(_), Some(dice)) => {
                    commands.extend(
                        (0..DRAWS_AT_RANDOM).filter_map(|_| random_command(world.resource(), world.resource(), dice)),
                    );
                }
                (Some(seat), None) => commands.extend(self.pilot.think(world, seat)),
                (None, _) => {}
            }
        };
        if let Some(entry) = self.session.update(&mut self.world, &mut tick) {
            if !entry.is_a_jump {
                self.save_and_wait()?;
                self.pilot = default();
                self.path = Some(
                    self.record.clone().map_or_else(|| RecordingLibrary::of_user().map(|all| all.fresh_path()), Ok)?,
                );
                self.next_save = Instant::now();
            }
            entry.enter(&mut self.world);
            if let Some(seat) = self.session.room.seat().filter(|_| self.world.resource::<BattleView>().tick == 0) {
                commands = self.pilot.deploy(&self.world, seat);
            }
        }
        self.session.order(commands);
        self.ask_to_go_on();
        self.save_now_and_then();
        if let LineStatus::Ended(reason) = &self.session.room.status { Err(reason.clone()) } else { Ok(()) }
    }

    /// Says that it is ready in the lobby, in camp, and on the field.
    fn ask_to_go_on(&mut self) {
        const BETWEEN_ASKINGS: Duration = Duration::from_secs(1);
        let room = &self.session.room;
        let moment = (room.lobby.phase, room.camp.as_ref().map_or(0, |camp| camp.revision));
        let has_asked = self.asked.is_some_and(|(then, when)| then == moment && when.elapsed() < BETWEEN_ASKINGS);
        let Some(me) = room.me().filter(|me| me.seat.is_some() && !me.is_ready && !has_asked) else { return };
        let has_agreed = room.lobby.proposal.as_ref().is_some_and(|proposal| proposal.agreed.contains(&me.id));
        let message = match (room.lobby.phase, &room.catalog, room.lobby.campaign, &room.camp) {
            (GamePhase::Gathering, ..) => GuestMessage::Ready(true),
            (GamePhase::Deploying, ..) if self.session.is_in_lockstep() && !has_agreed => {
                GuestMessage::Wish(GameSpeed { is_paused: false, ..room.lobby.speed })
            }
            (GamePhase::Camp, Some(catalog), Some(campaign), Some(camp))
                if !self.session.is_in_lockstep() && !self.has_ended_a_march() =>
            {
                let setting = CampaignData::new(catalog, campaign);
                let change = camp.warband.ai_change(setting);
                change.map_or_else(
                    || GuestMessage::March(camp.warband.chosen_offer(setting).lane),
                    |change| GuestMessage::Camp(Some(change)),
                )
            }
            _ => return,
        };
        self.asked = Some((moment, Instant::now()));
        self.session.send(message);
    }

    fn save_now_and_then(&mut self) {
        match self.saving.take_if(|thread| thread.is_finished()).map(JoinHandle::join) {
            Some(Ok(Ok(took))) => self.next_save = Instant::now() + (10 * took).clamp(BETWEEN_SAVES.0, BETWEEN_SAVES.1),
            // It is tried once more at the end, and reported then.
            Some(_) => self.next_save = Instant::now() + 10 * BETWEEN_SAVES.1,
            None if self.saving.is_none() && self.session.is_in_lockstep() && Instant::now() >= self.next_save => {
                self.start_saving()
            }
            None => {}
        }
    }

    fn start_saving(&mut self) {
        let Some(path) = self.path.clone() else { return };
        let (recording, summary) = Replay::so_far(&mut self.world);
        self.saving = Some(thread::spawn(move || {
            let began = Instant::now();
            let describe = |error: io::Error| format!("cannot write {}: {error}", path.display());
            recording.encode(&summary).and_then(|bytes| write_atomically(&path, &bytes)).map_err(describe)?;
            let library = RecordingLibrary::of_user().ok().filter(|library| library.is_automatic(&path));
            // An old file that will not go is no loss.
            let _ = library.map(|library| library.prune(&path));
            Ok(began.elapsed())
        }));
    }

    pub fn save_and_wait(&mut self) -> Result<(), String> {
        let _ = self.saving.take().map(JoinHandle::join);
        self.start_saving();
        self.saving
            .take()
            .map_or(Ok(()), |thread| thread.join().unwrap_or(Err("the recording cannot be saved".into())).map(drop))
    }
}
