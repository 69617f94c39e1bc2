//! The results: who won, the losses of each Flag or division, and the armies' strength over time.

use bevy::prelude::*;

use super::{
    camp,
    chart::chart,
    lobby,
    menus::{fight_again, leave},
    navigation::go_back,
    page::{ListPage, paper, spawn_dimmed},
    recordings,
};
use crate::{
    ai::Unattended,
    battle::{ArmyId, Battle, BattleView, CombatStats, FlagView, Outcome, VictoryKind},
    campaign::Warband,
    client::{
        describe::fate_of,
        replay::ReplaySession,
        state::{Backdrop, FrameStep, GameData, Screen, edit_profile},
        widgets::{
            DIM, FAINT, INK, Look, OnPress, button, column, legible, minutes_and_seconds, row, section, spread, text,
        },
    },
    narration::flag_title,
    net::Session,
    record::Replay,
};

const ON_A_PAGE: usize = 20;

/// Whether a warband's spoils are shown in place of the losses. It is `None` if the battle has brought none.
#[derive(Resource, Clone, Copy, PartialEq)]
struct ShowsSpoils(Option<bool>);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Results), spawn_screen);
    app.add_systems(Update, show_late_spoils.run_if(in_state(Screen::Results)));
    app.add_systems(Update, open_at_the_end.in_set(FrameStep::Scene).run_if(not(resource_exists::<Backdrop>)));
}

fn open_at_the_end(world: &mut World, mut was_over: Local<bool>) {
    let is_over = world.resource::<BattleView>().outcome.is_some();
    if is_over && !*was_over {
        mark_if_won(world);
        camp::settle(world);
        Screen::Results.open(world);
    }
    *was_over = is_over;
}

fn mark_if_won(world: &mut World) {
    let battle = world.resource::<Battle>();
    let id = battle.scenario_id().to_owned();
    let is_won = matches!(world.resource::<BattleView>().outcome, Some(Outcome::Victory(army)) if !battle.is_foe(army));
    let is_own_work = battle.is_players(battle.home_army())
        && battle.players.is_none()
        && !world.resource::<ReplaySession>().is_watching
        && !world.contains_resource::<Unattended>();
    if is_won && is_own_work && world.resource::<GameData>().catalog.scenarios.find(&id).is_ok() {
        edit_profile(world, |profile| _ = profile.won.insert(id));
    }
}

fn verdict(battle: &Battle, view: &BattleView) -> (&'static str, String) {
    let time = minutes_and_seconds(view.seconds);
    match view.outcome {
        Some(Outcome::Victory(army)) => {
            let lost = battle.is_foe(army) && battle.is_players(battle.home_army());
            // An army's name may be singular or plural, and the past tense suits both.
            let deed = match view.won_by {
                Some(VictoryKind::Rout) if lost => "put your side to flight",
                Some(VictoryKind::Rout) => "put the enemy to flight",
                Some(VictoryKind::Hold) => "held the point",
                Some(VictoryKind::Survival) => "outlasted the enemy",
                Some(VictoryKind::Slaying) => "struck down the quarry",
                Some(VictoryKind::Escort) => "brought the escorted Flag through",
                Some(VictoryKind::Trigger) => "won the day",
                Some(VictoryKind::Destruction) | None => "held the field",
            };
            let has_learnt = !lost && !battle.scenario().lessons.is_empty();
            let next = if has_learnt { " That ends this lesson. There is more under Scenarios." } else { "" };
            (if lost { "Defeat" } else { "Victory" }, format!("{} {deed} after {time}.{next}", battle.side_name(army)))
        }
        Some(Outcome::TimeLimit) => ("Draw", format!("Time ran out at {time}.")),
        _ => ("Draw", format!("Neither side has won after {time}.")),
    }
}

fn spawn_screen(world: &mut World) {
    let has_spoils = camp::spoils_of_this_battle(world);
    world.insert_resource(ShowsSpoils(has_spoils.then_some(true)));
    spawn_dimmed(&mut world.commands(), Screen::Results)
        .insert(section(|world| (*world.resource::<ShowsSpoils>(), world.contains_resource::<Session>()), fill_screen));
    world.flush();
}

/// A host's news of them may come a moment after the end.
fn show_late_spoils(world: &mut World) {
    if world.resource::<ShowsSpoils>().0.is_none() && camp::spoils_of_this_battle(world) {
        world.insert_resource(ShowsSpoils(Some(true)));
    }
}

fn losses(page: &mut ChildSpawnerCommands, battle: &Battle, replay: &Replay) {
    page.spawn(Node { justify_content: JustifyContent::SpaceBetween, ..default() }).with_children(|columns| {
        let table = || Node { width: px(330), ..column(0.0) };
        columns.spawn((table(), section(ListPage::of, fill_table::<false>)));
        columns.spawn(column(4.0)).with_children(|middle| chart(battle, &replay.recording.track, middle));
        columns.spawn((table(), section(ListPage::of, fill_table::<true>)));
    });
    page.spawn(text("Felled includes enemies who got up again. Lost includes those shot by friends.", 13.0, DIM));
}

fn fill_screen(
    In(root): In<Entity>,
    (battle, view, replay): (Res<Battle>, Res<BattleView>, Res<Replay>),
    (shown, session): (Res<ShowsSpoils>, Option<Res<Session>>),
    mut commands: Commands,
) {
    let (title, how) = verdict(&battle, &view);
    paper(commands.entity(root), title, 1010.0, |page| {
        page.spawn(text(how, 16.0, INK));
        match shown.0 {
            Some(true) => {
                _ = page.spawn((Node { column_gap: px(20), ..default() }, section(|_| (), camp::fill_spoils)))
            }
            _ => losses(page, &battle, &replay),
        }
        page.spawn(Node { margin: px(4).vertical(), ..spread(12.0) }).with_children(|foot| {
            let looks = children![
                button("Look back", Look::Plain, OnPress::new(go_back)),
                button("Keep the recording", Look::Plain, OnPress::new(recordings::ask_for_name)),
            ];
            foot.spawn((row(12.0), looks));
            if shown.0 != Some(true) {
                foot.spawn((Node::default(), section(ListPage::of, fill_pager)));
            }
            foot.spawn(row(12.0)).with_children(|buttons| {
                if let Some(is_shown) = shown.0 {
                    let turn = OnPress::edit(move |shown: &mut ShowsSpoils| shown.0 = Some(!is_shown));
                    buttons.spawn(button(if is_shown { "Both armies" } else { "Spoils" }, Look::Plain, turn));
                }
                if let Some(session) = &session {
                    let words = if session.room.camp.is_some() { "To camp" } else { "To the lobby" };
                    buttons.spawn(button("Leave the game", Look::Plain, leave()));
                    buttons.spawn(button(words, Look::Primary, OnPress::new(lobby::go_back_to_it)));
                } else if Warband::is_battle_of_one(&battle) && battle.players.is_none() {
                    buttons.spawn(button("To camp", Look::Primary, camp::enter()));
                } else {
                    buttons.spawn(button("Fight again", Look::Plain, fight_again()));
                    buttons.spawn(button("Main menu", Look::Primary, leave()));
                }
            });
        });
    });
}

/// The soldiers that it had, lost and felled.
fn account(flag: &FlagView) -> [u32; 3] {
    let CombatStats { had, merged, kills, .. } = flag.combat_stats;
    [had, had.saturating_add_signed(merged).saturating_sub(flag.health.living()), kills]
}

/// A line of the table: a Flag, or a whole division.
struct ResultRow {
    name: String,
    army: ArmyId,
    account: [u32; 3],
    fate: String,
}

fn total(accounts: impl Iterator<Item = [u32; 3]>) -> [u32; 3] {
    accounts.map(UVec3::from).fold(UVec3::ZERO, UVec3::saturating_add).to_array()
}

fn rows_of(battle: &Battle, view: &BattleView, of_foes: bool) -> Vec<ResultRow> {
    let flags = || view.flags.iter().filter(|flag| battle.is_foe(flag.army) == of_foes);
    let divisions = battle.divisions().filter_map(|id| {
        let members: Vec<_> = flags().filter(|flag| flag.division == Some(id)).collect();
        Some(ResultRow {
            name: battle.division_name(id).into(),
            army: members.first()?.army,
            account: total(members.iter().copied().map(account)),
            fate: match 100 * members.iter().filter(|flag| flag.stands()).count() / members.len() {
                0 => "broken".into(),
                share => format!("{share}% stood"),
            },
        })
    });
    let loose = flags().filter(|flag| flag.division.is_none()).map(|flag| ResultRow {
        name: flag_title(battle, view, flag),
        army: flag.army,
        account: account(flag),
        fate: fate_of(flag).into(),
    });
    divisions.chain(loose).collect()
}

fn fill_pager(
    In(place): In<Entity>,
    battle: Res<Battle>,
    view: Res<BattleView>,
    page: Res<ListPage>,
    mut commands: Commands,
) {
    let [own, foes] = [false, true].map(|of_foes| rows_of(&battle, &view, of_foes).len());
    commands.entity(place).with_children(|place| page.spawn_pager(place, own.max(foes), ON_A_PAGE));
}

fn fill_table<const OF_FOES: bool>(
    In(table): In<Entity>,
    (battle, view, page): (Res<Battle>, Res<BattleView>, Res<ListPage>),
    mut commands: Commands,
) {
    let rows = rows_of(&battle, &view, OF_FOES);
    let total = total(rows.iter().map(|row| row.account));
    commands.entity(table).with_children(|table| {
        let mut line = |name: &str, ink: Color, [had, lost, kills]: [String; 3], fate: &str, colour: Color| {
            let cell = |words: String, width: f32, side, colour| {
                let node = Node { width: px(width), justify_content: side, overflow: Overflow::clip(), ..default() };
                (node, children![(text(words, 14.0, colour), TextLayout { linebreak: LineBreak::NoWrap, ..default() })])
            };
            let number = |words| cell(words, 45.0, JustifyContent::End, colour);
            let name = cell(name.into(), 118.0, JustifyContent::Start, ink);
            table.spawn((
                row(0.0),
                children![
                    name,
                    number(had),
                    number(lost),
                    number(kills),
                    cell(fate.into(), 77.0, JustifyContent::End, FAINT)
                ],
            ));
        };
        line("", FAINT, ["Had", "Lost", "Felled"].map(String::from), "", FAINT);
        for ResultRow { name, army, account, fate } in rows.iter().skip(page.0 * ON_A_PAGE).take(ON_A_PAGE) {
            line(name, legible(battle.colour_of(*army)), account.map(|number| number.to_string()), fate, INK);
        }
        line("In all", FAINT, total.map(|number| number.to_string()), "", FAINT);
    });
}
