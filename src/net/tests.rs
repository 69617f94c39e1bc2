//! What needs a member who breaks the rules, or a look inside one. `tests/multiplayer` has the rest, with real programs.

use std::{fs, io::Write, net::TcpStream, time::Duration};

use bevy::prelude::*;

use super::{testing::TestGame, *};
use crate::{
    battle::{
        ArmyId, Battle, BattleState, BattleView, Command, CommandQueue, DivisionId, Edit, FlagId, Order,
        run_between_ticks,
    },
    campaign::CampChange,
    defs::{Catalog, DataChange, DataFiles, March},
    lab::Simulation,
    record::{Recording, Replay, Snapshot},
    setup::{CustomArmy, CustomBattle},
};

/// Red's own Flag, one of his left division, one of his right, and Blue's and Gold's.
const FLAGS: [FlagId; 5] = [FlagId(0), FlagId(1), FlagId(3), FlagId(5), FlagId(6)];

fn play(army: &str, divisions: &[&str]) -> Purpose {
    Purpose::Play { army: Some(army.into()), divisions: divisions.iter().map(|name| (*name).into()).collect() }
}

impl TestGame {
    fn heard(&self, member: usize) -> Vec<String> {
        self.members[member].session.room.chat.iter().map(|(_, line)| line.to_string()).collect()
    }

    #[track_caller]
    fn hear(&mut self, member: usize, words: &str) {
        self.until(words, |game| game.heard(member).iter().any(|line| line.contains(words)));
    }

    fn refusal(&self, member: usize) -> &str {
        if let LineStatus::Ended(reason) = &self.members[member].session.room.status { reason } else { "" }
    }

    fn view(&self, member: usize) -> &BattleView {
        self.members[member].world.resource()
    }

    /// Behind the session's back.
    fn edit(&mut self, member: usize, flag: FlagId, edit: Edit) {
        let world = &mut self.members[member].world;
        world.resource_mut::<CommandQueue>().send(Command::Edit { flag, edit });
        run_between_ticks(world);
    }

    /// All agree to pause, and then have the same battle.
    fn assert_in_step(&mut self) {
        (0..self.members.len()).for_each(|each| self.send(each, GuestMessage::Wish(default())));
        self.until("the same battle", |game| {
            let hash = |member: &HeadlessGame| BattleState::of(&member.world).hash();
            let is_same = |member: &HeadlessGame| {
                member.session.room.lobby.speed.is_paused && hash(member) == hash(&game.members[0])
            };
            game.members.iter().all(is_same)
        });
    }
}

#[test]
fn a_battle_goes_on_from_its_bytes_as_it_would_have() {
    let catalog = std::sync::Arc::new(Catalog::load(&DataFiles::shipped()).unwrap());
    for (id, _) in catalog.scenarios.iter().filter(|(_, scenario)| scenario.flags().count() < 600) {
        let battle = Battle::of(catalog.clone(), id, 1);
        let mut whole = Simulation::new(battle.clone());
        for _ in 0..3 {
            (0..if battle.scenario().flags().count() < 100 { 800 } else { 150 }).for_each(|_| whole.step());
            let snapshot = Snapshot::from_bytes(&Snapshot::of(&whole.world).to_bytes(), &battle);
            let mut copy = Simulation::begin(false, |world| {
                snapshot.unwrap_or_else(|| panic!("{}", battle.scenario_id())).restore(world)
            });
            for _ in 0..100 {
                whole.step();
                copy.step();
            }
            let [whole, copy] = [&whole, &copy].map(|each| BattleState::of(&each.world));
            assert_eq!(whole.first_difference(&copy), None, "{} at tick {}", battle.scenario_id(), whole.tick());
        }
    }
}

#[test]
fn a_guest_orders_his_own_flags_and_nothing_else() {
    let mut game = TestGame::in_the_yard();
    let sharer = game.join("Sharer", play("red", &["right"]));
    let spectator = game.join("Spectator", Purpose::Watch);
    game.leave_the_lobby();
    game.fight_at(1.0);
    let march = |flag| Command::Order { flag, order: Order::Withdraw { to: Vec2::new(-111.0, 77.0) } };
    let mut commands = FLAGS.map(march).to_vec();
    commands.extend([
        Command::Edit { flag: FLAGS[2], edit: Edit { soldiers: Some(1), ..default() } },
        Command::Spawn { unit: "knights".into(), army: ArmyId(0), place: March::to(Vec2::ZERO) },
        Command::Reload(DataChange::default()),
        Command::Delegate { division: DivisionId(0) },
    ]);
    commands.extend(vec![Command::Queue { flag: FLAGS[2], order: Order::Wait { seconds: 9.0 } }; 80]);
    game.send(spectator, GuestMessage::Orders(1, commands.clone()));
    game.send(sharer, GuestMessage::Orders(1, commands));
    game.hear(sharer, "only to your own Flags");
    game.assert_in_step();

    let view = game.view(0);
    let obeyed =
        FLAGS.map(|flag| matches!(view.flag(flag).orders.first(), Some(Order::Withdraw { to }) if to.y == 77.0));
    assert_eq!(obeyed, [false, false, true, false, false]);
    assert_eq!(view.flag(FLAGS[2]).orders.len(), 65);
    assert!(view.flags.len() == 7 && view.flag(FLAGS[2]).living() > 1 && !view.divisions[0].is_delegated);
}

#[test]
fn an_order_with_no_number_in_it_spoils_nobodys_recording() {
    let mut game = TestGame::in_the_yard();
    let guest = game.join("Ada", play("Blue", &[]));
    game.leave_the_lobby();
    game.fight_at(1.0);
    let last = Order::Wait { seconds: 99.0 };
    let orders = [Order::Withdraw { to: Vec2::NAN }, Order::Wait { seconds: f64::INFINITY }, last];
    game.send(guest, GuestMessage::Orders(1, orders.map(|order| Command::Queue { flag: FLAGS[3], order }).into()));
    game.until("the orders", |game| game.view(0).flag(FLAGS[3]).orders.contains(&last));
    game.assert_in_step();
    for member in &mut game.members {
        let (recording, summary) = Replay::so_far(&mut member.world);
        assert_eq!(Recording::decode(&recording.encode(&summary).unwrap()).err(), None);
    }
    assert_eq!(game.view(guest).flag(FLAGS[3]).orders, [last]);
}

#[test]
fn one_who_differs_is_named_leaves_a_report_and_is_brought_back() {
    let mut game = TestGame::in_the_yard();
    let guest = game.join("Ada", play("Blue", &[]));
    game.leave_the_lobby();
    game.fight_at(4.0);
    game.edit(guest, FLAGS[3], Edit { soldiers: Some(7), ..default() });
    game.hear(0, "Ada is out of step");
    game.hear(guest, "You are back in step");
    game.assert_in_step();
    assert!(game.view(guest).flag(FLAGS[3]).living() > 7);

    let mut left: Vec<_> =
        fs::read_dir(game.home.path().join("out of step")).unwrap().map(|entry| entry.unwrap().path()).collect();
    left.sort();
    assert!(left.len() == 2 && Recording::read(&left[0]).is_ok());
    let report = fs::read_to_string(&left[1]).unwrap();
    assert!(report.contains("Flag `") && report.contains("field `") && report.contains("on the host"), "{report}");
}

#[test]
fn words_and_pings_reach_only_those_who_may_hear_them() {
    let mut game = TestGame::in_the_yard();
    let [foe, ally] = [("Foe", "Blue"), ("Old Ally", "Gold")].map(|(name, army)| game.join(name, play(army, &[])));
    let watcher = game.join("Watcher", Purpose::Watch);
    game.leave_the_lobby();
    game.fight_at(1.0);
    // On every machine alike, though not in one tick, so the guests are brought back into step with it.
    game.edit(0, FLAGS[4], Edit { soldiers: Some(0), ..default() });
    game.until("a ghost", |game| game.members[ally].session.room.me().unwrap().is_ghost);
    let late = game.join("They hide in the wood", Purpose::Watch);
    game.send(ally, GuestMessage::Signal(Signal { at: Vec2::ONE, to: None }));
    for (member, line) in
        [(ally, "/allies flank"), (watcher, "they hide"), (watcher, "/to Foe they hide"), (0, "/to old ally psst")]
    {
        game.members[member].session.type_line(line, Audience::All);
    }
    game.hear(ally, "psst");
    game.members[ally].session.type_line("/reply yes", Audience::All);
    game.hear(0, "> Old Ally's ghost (to Host): yes");
    game.hear(watcher, "Refused");
    game.members[foe].session.type_line("\u{1b}[2J\u{202e}fake\nHost: last", Audience::All);
    (0..5).for_each(|member| game.hear(member, "> Foe: [2Jfake Host: last"));

    let hearers =
        |words| (0..5).filter(|member| game.heard(*member).iter().any(|line| line.contains(words))).collect::<Vec<_>>();
    assert_eq!(hearers("flank"), [0, ally]);
    assert_eq!(hearers("hey hide"), [watcher, late]);
    assert_eq!(hearers("psst"), [0, ally]);
    assert_eq!(
        game.members.iter().map(|member| member.session.room.signals.len()).collect::<Vec<_>>(),
        [1, 0, 1, 0, 0]
    );
    assert_eq!(game.members[foe].session.room.lobby.members.len(), 3);
}

#[test]
fn nobody_gets_in_without_the_secret_the_build_and_the_hosts_leave() {
    let mut game = TestGame::in_the_yard();
    let invite = game.invite();
    let stranger =
        game.join_by(Invite { secret: keys::Secret::random(), ..invite.clone() }, "Stranger", Purpose::Watch);
    assert!(game.refusal(stranger).contains("did not accept") && game.members[stranger].session.room.catalog.is_none());
    let misled =
        game.join_by(Invite { fingerprint: keys::Fingerprint([0; 32]), ..invite.clone() }, "Misled", Purpose::Watch);
    assert!(game.refusal(misled).contains("not the one who made the invite"));
    assert!(first_answer(&mut game, "another").is_some_and(|answer| answer.contains("another build")));

    let friend = game.join("Friend", play("Blue", &[]));
    let pest = game.join("Pest", play("Gold", &[]));
    game.until("the lobby", |game| game.members[0].session.room.lobby.members.len() == 3);
    game.members[0].session.type_line("/kick pest", Audience::All);
    game.until("the kick", |game| game.refusal(pest).contains("removed you"));
    game.members.truncate(friend);
    for (name, invite, reason) in
        [("Pest", game.invite(), "removed you"), ("Alias", invite.clone(), "replaced"), ("Friend", invite, "")]
    {
        let member = game.join_by(invite, name, Purpose::Watch);
        assert!(
            game.refusal(member).contains(reason) && game.refusal(member).is_empty() == reason.is_empty(),
            "{name}"
        );
    }
}

/// Greets the host as this build, and returns his refusal.
fn first_answer(game: &mut TestGame, build: &str) -> Option<String> {
    let link = greet(game, build);
    loop {
        game.step();
        if let Some((_, bytes)) = link.receive().ok()? {
            return if let protocol::HostMessage::Refused(reason) = protocol::decode(&bytes)? {
                Some(reason)
            } else {
                None
            };
        }
    }
}

fn greet(game: &TestGame, build: &str) -> link::Link {
    let invite = game.invite();
    let token = keys::PlayerKey::open(game.home.path(), "raw").unwrap().token_for(invite.fingerprint);
    let credentials = protocol::Credentials { secret: invite.secret, token, build: build.into() };
    let socket = TcpStream::connect(&invite.address).unwrap();
    let mut link = link::Link::open(socket, tls::guest_connection(invite.fingerprint).unwrap()).unwrap();
    link.send(protocol::encode(&(
        credentials,
        Greeting { name: "Raw".into(), purpose: Purpose::Watch, is_headless: true },
    )));
    link
}

#[test]
fn silent_garbled_and_oversized_peers_harm_only_themselves() {
    let mut game = TestGame::in_the_yard();
    let address = game.invite().address;
    let mut squatters = Vec::new();
    for number in 0..3 * limits::MOST_WAITING {
        let mut socket = TcpStream::connect(&address).unwrap();
        socket.write_all(&b"GET / HTTP/1.1\r\n\r\n"[..number % 2 * 18]).unwrap();
        squatters.push(socket);
        game.step();
    }
    let guest = game.join("Ada", play("Blue", &[]));
    squatters[0].set_read_timeout(Some(Duration::from_secs(5))).unwrap();
    assert_eq!(std::io::Read::read(&mut squatters[0], &mut [0]).unwrap(), 0, "the oldest has made way");
    game.leave_the_lobby();
    game.fight_at(2.0);

    for bad in [vec![0xff; 9], vec![0; limits::LARGEST_FROM_A_GUEST + 1]] {
        let mut link = greet(&game, protocol::BUILD);
        game.until("the spectator", |game| game.members[guest].session.room.lobby.spectators == 1);
        link.send(bad.into());
        game.until("his end", |game| game.members[guest].session.room.lobby.spectators == 0);
    }
    game.assert_in_step();
}

#[test]
fn the_ai_holds_what_a_player_drops_and_he_has_it_back() {
    let mut game = TestGame::in_the_yard();
    game.join("Blue", play("Blue", &[]));
    game.join("Sharer", play("Red", &["left"]));
    game.leave_the_lobby();
    game.fight_at(8.0);
    let start = game.view(0).flag(FLAGS[3]).at();
    game.until("twenty seconds", |game| game.view(0).seconds > 20.0);
    assert_eq!(game.view(0).flag(FLAGS[3]).at(), start);

    game.members.truncate(1);
    game.until("the AI's march", |game| game.view(0).flag(FLAGS[3]).at().distance(start) > 2.0);
    assert!(game.view(0).divisions[0].is_delegated && !game.view(0).divisions[1].is_delegated);
    let thief = game.join("Thief", play("Blue", &[]));
    assert!(game.refusal(thief).contains("has begun"));
    game.members.pop();
    let seats = ["Blue", "Sharer"].map(|name| {
        let member = game.join(name, Purpose::Watch);
        game.members[member].session.room.seat().cloned().map(|seat| (seat.army, seat.divisions))
    });
    assert_eq!(seats, [Some((ArmyId(1), vec![])), Some((ArmyId(0), vec![DivisionId(0)]))]);
    game.until("the field", |game| {
        game.tick_of(1) > 0 && game.tick_of(2) > 0 && !game.view(0).divisions[0].is_delegated
    });
    game.assert_in_step();
}

#[test]
fn a_guest_buys_only_what_the_budget_and_his_faction_allow() {
    let army = |catalog: &Catalog, side, units: &[&str]| CustomArmy {
        side,
        commander: default(),
        difficulty: default(),
        faction: catalog.factions.find("crown").ok(),
        roster: units.iter().map(|id| catalog.units.named(id).unwrap()).collect(),
    };
    let mut game = TestGame::of(|catalog, _| {
        Agenda::Custom(
            CustomBattle::of(
                3,
                catalog.rules.named("standard").unwrap(),
                [0, 1].map(|side| army(catalog, side, &["spearmen"])),
            ),
            600,
        )
    });
    let guest = game.join("Ada", Purpose::PlayOrWatch);
    let catalog = game.members[guest].session.room.catalog.clone().unwrap();
    for (units, answer) in [(&["knights"; 9][..], "over the budget"), (&["skeletons"], "than it may")] {
        game.send(guest, GuestMessage::Buy(army(&catalog, 1, units)));
        game.hear(guest, answer);
    }
    game.send(guest, GuestMessage::Buy(army(&catalog, 1, &["crossbowmen", "knights"])));
    game.leave_the_lobby();
    game.fight_at(1.0);
    let units: Vec<_> = game.view(guest).flags.iter().map(|flag| catalog.units.text_id(flag.unit)).collect();
    assert_eq!(units, ["spearmen", "crossbowmen", "knights"]);
    game.assert_in_step();
}

#[test]
fn in_camp_each_changes_only_his_own_warband_and_can_undo_it() {
    let mut game = TestGame::of(|catalog, home| {
        Agenda::campaign(catalog, catalog.campaigns.named("standard").unwrap(), 0, Some(home.path().join("party.ron")))
            .unwrap()
    });
    let guest = game.join("Ada", Purpose::PlayOrWatch);
    game.leave_the_lobby();
    game.until("the camp", |game| game.members[guest].session.room.camp.is_some());
    let name = |game: &TestGame, member: usize| {
        game.members[member].session.room.camp.as_ref().unwrap().warband.companies[0].name.clone()
    };
    let first = name(&game, guest);
    game.send(guest, GuestMessage::Camp(Some(CampChange::Rename { flag: 0, name: "The Adders".into() })));
    game.until("the name", |game| name(game, guest) == "The Adders");
    assert_eq!(name(&game, 0), first);
    assert_eq!(
        fs::read_to_string(game.home.path().join("party.ron")).unwrap().matches("name: \"The Adders").count(),
        1
    );
    game.send(guest, GuestMessage::Camp(None));
    game.until("the undoing", |game| name(game, guest) == first);
    game.send(guest, GuestMessage::Camp(Some(CampChange::GiveUp)));
    game.until("the refusal", |game| {
        matches!(game.members[guest].session.room.camp.as_ref().unwrap().said, Some(Err(_)))
    });
}
