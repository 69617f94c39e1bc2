//! From the lobby or the camp to a battle, and back.

use bevy::prelude::*;

use super::{
    Agenda, Host,
    agenda::armies_in,
    consent::Consent,
    handover::Catchup,
    march::{HostedMarch, SavedParty},
    referee::Referee,
    roster::Attendee,
    saved_game::SavedGame,
};
use crate::{
    battle::{ArmyId, ArmySet, Battle, Seat},
    campaign::{CampaignData, WarbandParty},
    defs::DataDelta,
    net::{
        keys::{PlayerToken, Secret},
        lobby::{GamePhase, GameSpeed},
        lockstep::{BattleEntry, EntrySource},
        protocol::{BattleTerms, HostMessage, encode},
    },
    record::GameId,
};

impl Host {
    /// Everyone keeps the army in the same place of the list, if there is one. It does nothing while a battle is fought.
    pub fn set_agenda(&mut self, agenda: Agenda) {
        if self.phase.is_in_battle() {
            return;
        }
        self.agenda = agenda;
        self.march = None;
        self.reopen();
    }

    /// After a battle: the lobby again, with new dice.
    pub fn reopen(&mut self) {
        if self.phase.is_in_battle() {
            return;
        }
        if let (Agenda::Scenario { seed, .. }, GamePhase::Over) = (&mut self.agenda, self.phase) {
            *seed = seed.wrapping_add(1);
        }
        self.phase = GamePhase::Gathering;
        self.title = self.agenda.title(&self.catalog);
        self.armies = self.agenda.armies(&self.catalog);
        self.has_kept_seats = false;
        self.roster.retain(|attendee| attendee.is_present);
        let had: Vec<_> = self.roster.iter_mut().map(|attendee| attendee.seat.take()).collect();
        if let Agenda::Campaign { saved: Some(saved), .. } = &self.agenda {
            let seat = |index: u8| Seat { army: ArmyId(index), divisions: Vec::new(), leads: true };
            let leaders =
                saved.leaders.iter().zip(0..).map(|((token, name), index)| (*token, name.clone(), seat(index)));
            self.keep_seats(leaders.collect());
        }
        for (index, seat) in had.into_iter().enumerate().filter_map(|(index, seat)| Some((index, seat?))) {
            if !self.has_kept_seats && self.roster.take(index, &self.armies, seat.army, None).is_err() {
                // With no army left for him, he watches.
                let _ = self.roster.take_by_name(index, &self.armies, None, &[]);
            }
        }
        self.ask_again();
    }

    /// For those who had them before, whether or not they are here yet.
    pub(super) fn keep_seats(&mut self, seats: Vec<(PlayerToken, String, Seat)>) {
        for (token, name, seat) in seats.into_iter().filter(|(.., seat)| seat.army.index() < self.armies.len()) {
            let index = self.roster.with_token(token).unwrap_or_else(|| self.roster.enrol(token, &name));
            self.roster[index].seat = Some(seat);
            self.has_kept_seats = true;
        }
    }

    /// What they agreed to has changed.
    pub(super) fn ask_again(&mut self) {
        for attendee in self.roster.iter_mut() {
            attendee.is_ready = false;
            attendee.is_ghost = false;
            attendee.lane = None;
        }
    }

    /// Why the host cannot begin yet, if he cannot.
    pub fn objection(&self) -> Option<String> {
        let is_awaited = |player: &&Attendee| player.is_present && !player.is_ready && !player.is_host;
        let unready = self.roster.players().find(is_awaited).map(|player| format!("{} is not ready.", player.name));
        self.fault_in_the_agenda().or(unready)
    }

    fn fault_in_the_agenda(&self) -> Option<String> {
        match &self.agenda {
            Agenda::Custom(battle, budget) => battle.objection(&self.catalog, *budget),
            Agenda::Campaign { saved: None, .. } if self.roster.players().count() < 2 => {
                Some("A campaign together needs two players or more.".into())
            }
            _ => None,
        }
    }

    pub fn begin(&mut self) {
        self.is_told_to_begin = self.objection().is_none();
    }

    pub(super) fn begin_if_ready(&mut self) -> Option<BattleEntry> {
        let present = self.roster.players().filter(|player| player.is_present).count();
        let ready = self.roster.players().filter(|player| player.is_present && player.is_ready).count();
        let are_all_ready = ready > 0 && ready == present;
        let has_enough =
            self.players_wanted.is_some_and(|wanted| ready >= wanted) && self.fault_in_the_agenda().is_none();
        let started = match self.phase {
            GamePhase::Gathering if std::mem::take(&mut self.is_told_to_begin) || has_enough => self.leave_the_lobby(),
            GamePhase::Camp if are_all_ready => {
                self.march.as_mut()?.engage(&mut self.roster, &self.catalog).map(|battle| Some(self.fresh(battle)))
            }
            _ => return None,
        };
        started.unwrap_or_else(|fault| {
            self.players_wanted = None;
            self.ask_again();
            self.roster.announce(format!("The battle cannot begin: {fault}"));
            None
        })
    }

    fn leave_the_lobby(&mut self) -> Result<Option<BattleEntry>, String> {
        self.players_wanted = None;
        if let Some(battle) = self.agenda.battle(&self.catalog, self.armies_with_players()) {
            return Ok(Some(self.fresh(battle?)));
        }
        let first = self.catalog.scenarios.iter().map(|(id, _)| id).next().unwrap_or_default();
        match std::mem::replace(&mut self.agenda, Agenda::Scenario { id: first, seed: 0, opposition: None }) {
            Agenda::Resumed(replay) => {
                let same = self.catalog.scenarios.find(replay.opening.scenario_id()).unwrap_or(first);
                self.agenda = Agenda::Scenario { id: same, seed: replay.opening.seed, opposition: None };
                let id = replay.recording.workspace.hosted.unwrap_or(GameId(Secret::random_number()));
                Ok(Some(self.start(id, &replay.opening.clone(), EntrySource::Resumed(replay))))
            }
            Agenda::Campaign { id, seed, save, saved, warbands } => {
                let saved = saved.unwrap_or_else(|| {
                    let mut players: Vec<_> =
                        self.roster.iter_mut().filter(|attendee| attendee.seat.is_some()).collect();
                    players.sort_by_key(|player| player.seat.as_ref().map(|seat| seat.army.index()));
                    let mut factions = Vec::new();
                    for seat in players.iter_mut().filter_map(|player| player.seat.as_mut()) {
                        factions.push(warbands[seat.army.index()].faction);
                        seat.army = ArmyId(factions.len() as u8 - 1);
                    }
                    let leaders = players.iter().map(|player| (player.token, player.name.clone())).collect();
                    SavedParty {
                        leaders,
                        party: WarbandParty::new(CampaignData::new(&self.catalog, id), &factions, seed),
                    }
                });
                self.armies.truncate(saved.leaders.len());
                self.march.insert(HostedMarch::new(id, save, saved)).publish(&mut self.roster, None);
                self.phase = GamePhase::Camp;
                self.ask_again();
                Ok(None)
            }
            Agenda::Scenario { .. } | Agenda::Custom(..) => Ok(None),
        }
    }

    fn armies_with_players(&self) -> ArmySet {
        self.roster.players().filter_map(|player| Some(player.seat.as_ref()?.army)).collect()
    }

    fn fresh(&mut self, battle: Battle) -> BattleEntry {
        let battle = battle.between(Some(self.armies_with_players()));
        // The divisions of a generated army are known only now.
        if matches!(self.agenda, Agenda::Custom(..)) || self.march.is_some() {
            for seat in self.roster.iter_mut().filter_map(|attendee| attendee.seat.as_mut()) {
                seat.divisions = battle.divisions().filter(|id| battle.army_of(*id) == Some(seat.army)).collect();
            }
        }
        self.start(GameId(Secret::random_number()), &battle.clone(), EntrySource::Fresh(battle))
    }

    fn start(&mut self, id: GameId, battle: &Battle, source: EntrySource) -> BattleEntry {
        let terms = encode(&HostMessage::Battle(BattleTerms {
            id,
            data: DataDelta::between(&self.catalog.files, &battle.catalog.files),
            scenario: battle.scenario_id().into(),
            seed: battle.seed,
            opposition: battle.opposition,
            players: battle.players,
        }));
        self.armies = armies_in(battle);
        self.phase = GamePhase::Deploying;
        self.consent = Consent { speed: GameSpeed { is_paused: true, factor: self.hosted_speed }, proposal: None };
        self.ask_again();
        // Each must know his seat before he is sent the battle.
        self.publish_lobby();
        for attendee in self.roster.iter_mut() {
            attendee.send_packet(&terms);
            attendee.catchup = Catchup::wanted();
        }
        self.referee = Some(Referee::new(id, terms, self.referee.as_ref()));
        self.save_game();
        let seat = self.roster.iter().find(|attendee| attendee.is_host).and_then(|own| own.seat.clone());
        BattleEntry { source, seat, hosted: Some(id), is_a_jump: false }
    }

    /// The world has the battle that has just ended.
    pub(super) fn finish(&mut self, world: &World) {
        self.phase = GamePhase::Over;
        self.consent.proposal = None;
        self.referee.iter().for_each(|referee| SavedGame::delete(&self.home, referee.id));
        if let Some(march) = &mut self.march {
            march.settle(&mut self.roster, &self.catalog, world.resource(), world.resource());
            self.phase = GamePhase::Camp;
        }
    }

    pub(super) fn save_game(&mut self) {
        let Some(referee) = self.referee.as_ref().filter(|_| self.phase.is_in_battle()) else { return };
        let seats =
            self.roster.iter().filter_map(|player| Some((player.token, player.name.clone(), player.seat.clone()?)));
        let campaign = self.march.as_ref().map(|march| {
            let save = std::path::absolute(&march.save).unwrap_or(march.save.clone());
            (self.catalog.campaigns.text_id(march.campaign).into(), save)
        });
        let (access, address) = (self.access.clone(), self.address.clone());
        let saved = SavedGame { access, listen: self.door.address, address, seats: seats.collect(), campaign };
        if let Err(fault) = saved.write(&self.home, referee.id) {
            self.roster.tell_the_host(format!("If this battle is resumed, it will need a new invite: {fault}"));
        }
    }
}
