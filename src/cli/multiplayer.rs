//! `flagfall host` and `flagfall join`.

use std::{
    io::{self, Write},
    net::SocketAddr,
    path::PathBuf,
    sync::{Arc, mpsc},
    time::Duration,
};

use clap::{Args, value_parser};
use serde_json::json;

use super::{
    DataArgs, Failure, WindowArgs,
    destinations::{self, Destination, OutputFormat},
    inputs::{BattleArgs, load_and_warn},
    output::{print, print_json, printable, warn},
    replay::open_to_play,
    report::print_report,
};
use crate::{
    defs::Folders,
    files::id_of_file,
    lab::Report,
    net::{
        Agenda, Audience, Greeting, HeadlessGame, HeadlessOptions, HostOptions, Invite, Purpose, Session, home_folder,
    },
};

#[derive(Args)]
pub(super) struct HostArgs {
    #[command(flatten)]
    battle: BattleArgs,
    /// Take SCENARIO for a campaign's id, and march it with two to four players
    #[arg(long, conflicts_with = "difficulty")]
    campaign: bool,
    /// Keep the campaign's warbands in this file [default: with your own warbands]
    #[arg(long, value_name = "FILE", requires = "campaign")]
    save: Option<PathBuf>,
    /// Where to listen; port 0 takes a free one [default: every address of this machine, at port 7470]
    #[arg(long, value_name = "ADDRESS:PORT")]
    listen: Option<SocketAddr>,
    /// The name or address that the invite is to give, with a port if that differs [default: this machine's own]
    #[arg(long, value_name = "NAME")]
    address: Option<String>,
    /// Begin once so many players are ready [default: 2 if headless, and otherwise when you say]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(0..=8))]
    players: Option<u8>,
    #[command(flatten)]
    member: MemberArgs,
}

#[derive(Args)]
pub(super) struct JoinArgs {
    /// As the host gave it
    invite: String,
    /// The army to command [default: the first that is free]
    #[arg(long, value_name = "NAME")]
    army: Option<String>,
    /// Command only this division of an army that another player has; repeatable
    #[arg(long = "division", value_name = "NAME", requires = "army")]
    divisions: Vec<String>,
    /// Command no army, and see everything
    #[arg(long, conflicts_with = "army")]
    watch: bool,
    /// For tests: give Commands by lot from this seed, in place of the AI's
    #[arg(long, value_name = "N", hide = true, requires = "headless")]
    at_random: Option<u64>,
    #[command(flatten)]
    member: MemberArgs,
}

#[derive(Args)]
struct MemberArgs {
    /// What the others call you
    #[arg(long, value_name = "NAME", default_value = "Player")]
    name: String,
    /// Open no window. A host then commands no army, and a guest leaves his to the AI on this machine
    #[arg(long)]
    headless: bool,
    /// Read chat and commands such as `/kick NAME` from standard input
    #[arg(long, requires = "headless")]
    console: bool,
    /// Write the recording to this file [default: with the automatic recordings]
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    window: WindowArgs,
}

impl HostArgs {
    pub fn run(mut self, data: &DataArgs) -> Result<(), Failure> {
        let recording = self.battle.recording()?.map(PathBuf::from);
        let mut folders = self.battle.folders(data);
        if !self.member.headless {
            folders = with_the_players_mods(folders);
        }
        self.member.check(&folders, self.save.as_ref(), recording.as_ref())?;
        let catalog = Arc::new(load_and_warn(&folders.read())?);
        let BattleArgs { scenario, seed, difficulty } = self.battle;
        let agenda = if let Some(path) = recording {
            let replay = open_to_play(&path, data)?;
            self.member.record = self.member.record.or(replay.difference.is_none().then_some(path));
            Agenda::Resumed(replay.into())
        } else if self.campaign {
            Agenda::campaign(&catalog, catalog.campaigns.named(&scenario)?, seed, self.save)?
        } else {
            let id = catalog.scenarios.named(&folders.scenario.as_deref().map_or(scenario, id_of_file))?;
            Agenda::Scenario { id, seed, opposition: difficulty }
        };
        let options = HostOptions {
            home: home_folder()?,
            catalog,
            listen: self.listen,
            address: self.address,
            name: (!self.member.headless).then(|| self.member.name.clone()),
            players: self.players.map(usize::from),
            speed: self.member.window.speed.unwrap_or(1.0) as f32,
        };
        let session = Session::host(options, agenda)?;
        self.member.print_invite(&session)?;
        self.member.play(session, folders, None)
    }
}

impl JoinArgs {
    pub fn run(self, data: &DataArgs) -> Result<(), Failure> {
        let invite: Invite = self.invite.parse()?;
        if self.member.window.speed.is_some() {
            return Err("the host sets the speed, so `join` takes no `--speed`".to_owned().into());
        }
        self.member.check(&data.folders(), None, None)?;
        let purpose = match self.army {
            _ if self.watch => Purpose::Watch,
            None if !self.member.headless => Purpose::PlayOrWatch,
            army => Purpose::Play { army, divisions: self.divisions },
        };
        let greeting = Greeting { name: self.member.name.clone(), purpose, is_headless: self.member.headless };
        let session = Session::join(home_folder()?, invite, greeting)?;
        let folders = if self.member.headless { data.folders() } else { with_the_players_mods(data.folders()) };
        self.member.play(session, folders, self.at_random)
    }
}

#[cfg(feature = "client")]
use crate::client::with_player_mods as with_the_players_mods;

#[cfg(not(feature = "client"))]
fn with_the_players_mods(folders: Folders) -> Folders {
    folders
}

impl MemberArgs {
    fn check(&self, folders: &Folders, save: Option<&PathBuf>, recording: Option<&PathBuf>) -> Result<(), Failure> {
        let outputs = [
            Destination { option: "--record", path: self.record.as_deref(), format: OutputFormat::Recording },
            Destination { option: "--save", path: save.map(PathBuf::as_path), format: OutputFormat::Warband },
        ];
        destinations::check(&outputs, folders, recording.map(PathBuf::as_path))
    }

    fn print_invite(&self, session: &Session) -> Result<(), Failure> {
        let Some(invite) = session.as_host().map(|host| host.invite().to_string()) else { return Ok(()) };
        if self.window.json {
            print_json(&json!({"invite": invite}))
        } else {
            print(&format!("Give your friends this invite:\n{invite}"))
        }
    }

    #[cfg_attr(not(feature = "client"), expect(unused_variables))]
    fn play(self, session: Session, folders: Folders, at_random: Option<u64>) -> Result<(), Failure> {
        if !self.headless {
            #[cfg(feature = "client")]
            return self.window.open_together(session, folders, self.record);
            #[cfg(not(feature = "client"))]
            return Err(Failure::no_client());
        }
        let mut game = HeadlessGame::new(session, HeadlessOptions { record: self.record.clone(), at_random });
        let played = self.play_headless(&mut game);
        played.and(game.save_and_wait().map_err(Failure::Other))
    }

    fn play_headless(&self, game: &mut HeadlessGame) -> Result<(), Failure> {
        let (sender, typed) = mpsc::channel();
        if self.console {
            std::thread::spawn(move || {
                io::stdin().lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
            });
        }
        let invite_of = |game: &HeadlessGame| game.session.as_host().map(|host| host.invite());
        let mut invite = invite_of(game);
        let mut lines_shown = 0;
        let mut was_over = false;
        while !game.has_no_more_to_do() {
            typed.try_iter().for_each(|line| game.session.type_line(&line, Audience::All));
            let updated = game.update();
            let room = &game.session.room;
            let fresh = room.lines_heard - std::mem::replace(&mut lines_shown, room.lines_heard);
            room.chat.iter().skip(room.chat.len().saturating_sub(fresh)).for_each(|(_, line)| tell(line));
            if std::mem::replace(&mut invite, invite_of(game)) != invite {
                self.print_invite(&game.session)?;
            }
            if !std::mem::replace(&mut was_over, game.is_over()) && was_over {
                game.session.line_report().iter().for_each(tell);
                let report = Report::of(&game.world);
                if self.window.json { print_json(&report) } else { print_report(&report) }?;
            }
            match updated {
                // It has its result, and has lost no more than the start of its recording.
                Err(reason) if was_over && room.camp.is_none() => {
                    warn(&reason);
                    break;
                }
                updated => updated?,
            }
            std::thread::sleep(Duration::from_millis(2));
        }
        Ok(())
    }
}

/// On standard error, which leaves standard output to the results.
fn tell(words: &impl ToString) {
    let _ = writeln!(io::stderr(), "{}", printable(&words.to_string()));
}
