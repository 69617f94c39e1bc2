//! A host and his guests in one process, on loopback, for the tests and the fuzzer.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use bevy::prelude::*;
use tempfile::TempDir;

use super::{
    Agenda, Audience, ChatLine, GamePhase, GameSpeed, Greeting, GuestMessage, HeadlessGame, HeadlessOptions,
    HostOptions, Invite, LineStatus, Purpose, Session, Signal,
    lobby::MemberId,
    lockstep::run_bare_tick,
    protocol::{HostMessage, StampedOrders, Turn, decode, encode},
};
use crate::{
    battle::{ArmyId, BattleView, Command, DivisionId, DivisionOrder, FlagId, Order},
    campaign::CampChange,
    defs::{Catalog, DataFiles, March},
    setup::{CustomArmy, CustomBattle, random_roster},
};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(120);
/// Red and Gold are allies. Nobody moves unless he is told to.
const SCENARIO: &str = r#"(
    name: "Yard",
    battlefield: "yard",
    armies: [
        (name: "Red", commander: Player, flags: [(id: "red", unit: "spearmen", at: (-90, 0))], divisions: [
            (id: "left", at: (-90, -50), flags: {"spearmen": 2}),
            (id: "right", at: (-90, 50), flags: {"spearmen": 2}),
        ]),
        (name: "Blue", commander: Player, flags: [(id: "blue", unit: "spearmen", at: (90, 0))]),
        (name: "Gold", commander: Player, side: "Red", flags: [(id: "gold", unit: "spearmen", at: (-60, 0))]),
    ],
)"#;

pub(crate) struct TestGame {
    /// The host first. None of them has the AI in his seat.
    pub(super) members: Vec<HeadlessGame>,
    pub(super) home: TempDir,
}

impl TestGame {
    /// With the host's own player in the first army, and no guest yet.
    pub(super) fn of(agenda: impl FnOnce(&Catalog, &TempDir) -> Agenda) -> Self {
        let mut files = DataFiles::shipped();
        files.lay_texts([
            ("assets/battlefields/yard.ron", r#"(name: "Yard", size: (240, 160))"#.into()),
            ("assets/scenarios/yard.ron", SCENARIO.into()),
        ]);
        let catalog = Arc::new(Catalog::load(&files).unwrap());
        let home = TempDir::new().unwrap();
        let agenda = agenda(&catalog, &home);
        let listen = "127.0.0.1:0".parse().ok();
        let name = Some("Host".into());
        let options =
            HostOptions { home: home.path().into(), catalog, listen, address: None, name, players: None, speed: 1.0 };
        Self {
            members: vec![HeadlessGame::new(Session::host(options, agenda).unwrap(), HeadlessOptions::default())],
            home,
        }
    }

    pub(super) fn in_the_yard() -> Self {
        Self::of(|catalog, _| Agenda::Scenario {
            id: catalog.scenarios.named("yard").unwrap(),
            seed: 0,
            opposition: None,
        })
    }

    pub(super) fn invite(&self) -> Invite {
        self.members[0].session.as_host().unwrap().invite()
    }

    /// Returns his place, once he is in or has been turned away.
    pub(super) fn join_by(&mut self, invite: Invite, name: &str, purpose: Purpose) -> usize {
        let greeting = Greeting { name: name.into(), purpose, is_headless: false };
        let session = Session::join(self.home.path().into(), invite, greeting).unwrap();
        self.members.push(HeadlessGame::new(session, HeadlessOptions::default()));
        let index = self.members.len() - 1;
        self.until("an answer", |game| {
            let room = &game.members[index].session.room;
            room.me().is_some() || matches!(room.status, LineStatus::Ended(_))
        });
        index
    }

    pub(super) fn join(&mut self, name: &str, purpose: Purpose) -> usize {
        self.join_by(self.invite(), name, purpose)
    }

    pub(super) fn send(&mut self, member: usize, message: GuestMessage) {
        self.members[member].session.send(message);
    }

    pub(super) fn step(&mut self) {
        for HeadlessGame { session, world, .. } in &mut self.members {
            session.update(world, &mut run_bare_tick).into_iter().for_each(|entry| entry.enter(world));
        }
    }

    #[track_caller]
    pub(super) fn until(&mut self, what: &str, is_done: impl Fn(&Self) -> bool) {
        let began = Instant::now();
        while !is_done(self) {
            assert!(began.elapsed() < PATIENCE, "{what} never came");
            self.step();
            std::thread::sleep(Duration::from_millis(1));
        }
    }

    pub(super) fn tick_of(&self, member: usize) -> u64 {
        self.members[member].world.get_resource::<BattleView>().map_or(0, |view| view.tick)
    }

    pub(super) fn leave_the_lobby(&mut self) {
        (1..self.members.len()).for_each(|guest| self.send(guest, GuestMessage::Ready(true)));
        self.until("readiness", |game| game.members[0].session.as_host().unwrap().objection().is_none());
        self.members[0].session.as_host_mut().unwrap().begin();
    }

    pub(super) fn fight_at(&mut self, factor: f32) {
        self.until("the field", |game| game.members.iter().all(|member| member.session.is_in_lockstep()));
        (0..self.members.len())
            .for_each(|each| self.send(each, GuestMessage::Wish(GameSpeed { is_paused: false, factor })));
        self.until("the first tick", |game| (0..game.members.len()).all(|each| game.tick_of(each) > 0));
    }
}

/// The games that the fuzzer's messages go to: a lobby with troops to buy, a camp and a battle.
pub(crate) struct FuzzedGames([Option<TestGame>; 3]);

impl FuzzedGames {
    pub const NONE: Self = Self([None, None, None]);

    fn start(kind: usize) -> TestGame {
        let mut game = match kind {
            0 => TestGame::of(|catalog, _| {
                Agenda::Custom(CustomBattle::of(0, default(), [0, 1].map(|side| army_of(catalog, side))), 600)
            }),
            1 => TestGame::of(|catalog, home| {
                Agenda::campaign(
                    catalog,
                    catalog.campaigns.named("standard").unwrap(),
                    0,
                    Some(home.path().join("party.ron")),
                )
                .unwrap()
            }),
            _ => TestGame::in_the_yard(),
        };
        game.join("Guest", Purpose::PlayOrWatch);
        match kind {
            0 => {}
            1 => {
                game.leave_the_lobby();
                game.until("the camp", |game| game.members[1].session.room.lobby.phase == GamePhase::Camp);
            }
            _ => {
                game.leave_the_lobby();
                game.fight_at(8.0);
            }
        }
        game
    }

    /// The first byte chooses the game, and whether the rest is said to the host or to his guest. Returns what came of it.
    pub fn read(&mut self, input: &[u8]) -> String {
        let Some((&choice, bytes)) = input.split_first() else { return "nothing".into() };
        let kind = usize::from(choice % 3);
        let game = self.0[kind].get_or_insert_with(|| Self::start(kind));
        let answer = match choice / 3 % 2 {
            0 => decode(bytes).map(|message| game.send(0, message)).map_or("garbled", |()| "heard").into(),
            _ => game.members[1].session.hear_as_from_the_host(bytes).err().unwrap_or("taken".into()),
        };
        game.step();
        self.0[kind].take_if(|game| matches!(game.members[1].session.room.status, LineStatus::Ended(_)));
        answer
    }

    /// A valid message of most kinds, for each game.
    pub fn seeds() -> Vec<Vec<u8>> {
        let catalog = Catalog::load(&DataFiles::shipped()).unwrap();
        let commands = vec![
            Command::Order {
                flag: FlagId(0),
                order: Order::Move(March { width: Some(4), facing: Some(9.0), ..March::to(Vec2::ONE) }),
            },
            Command::Queue { flag: FlagId(1), order: Order::Cast { ability: 0, target: FlagId(5) } },
            Command::Division {
                division: DivisionId(0),
                order: Some(DivisionOrder::Hold { at: Vec2::ONE, facing: 1.0, width: 30.0 }),
            },
        ];
        let signal = Signal { at: Vec2::ONE, to: Some(Vec2::X) };
        let changes = [
            CampChange::Hire { unit: default() },
            CampChange::Learn { flag: 0, skill: default() },
            CampChange::Raise { flag: 1, attribute: 1 },
            CampChange::Equip { flag: 0, item: 0 },
            CampChange::Rename { flag: 0, name: "Name".into() },
            CampChange::Answer { choice: 0 },
        ];
        let from_guests = [
            GuestMessage::Take { army: ArmyId(1), division: Some(DivisionId(0)) },
            GuestMessage::Buy(army_of(&catalog, 0)),
            GuestMessage::Orders(1, commands.clone()),
            GuestMessage::Wish(default()),
            GuestMessage::Say(Audience::One(MemberId(2)), "Well met".into()),
            GuestMessage::Signal(signal),
            GuestMessage::March(1),
        ];
        let orders = vec![StampedOrders { from: Some((MemberId(2), 1)), army: ArmyId(0), commands }];
        let from_hosts = [
            HostMessage::Lobby(Self::start(0).members[0].session.room.lobby.clone()),
            HostMessage::Turn(Turn { number: 40, orders, stand_ins: default(), due: Some(9), hash: Some(1) }),
            HostMessage::Chat(ChatLine::notice("Well met")),
            HostMessage::Signal(MemberId(1), signal),
            HostMessage::Past(vec![1, 2], true),
        ];
        let from_guests = from_guests.into_iter().chain(changes.map(|change| GuestMessage::Camp(Some(change))));
        let all =
            from_guests.map(|message| (0, encode(&message))).chain(from_hosts.map(|message| (3, encode(&message))));
        all.flat_map(|(first, bytes)| [0, 1, 2].map(|kind| [&[first + kind], &bytes[..]].concat())).collect()
    }
}

fn army_of(catalog: &Catalog, side: usize) -> CustomArmy {
    let roster = random_roster(catalog, default(), None, 600, 0);
    CustomArmy { side, commander: default(), difficulty: default(), faction: None, roster }
}
