//! The result screen.

use bevy::prelude::*;

use super::{
    Action,
    theme::{ACCENT, FAINT, INK, button, layer, legible, minutes_and_seconds, panel, row, text},
};
use crate::battle::{ArmyId, Battle, BattleView, FlagView, Means, Outcome, Presence};

/// More would not fit on the screen.
const MOST_ARMIES: usize = 4;
const MOST_UNITS: usize = 10;

#[derive(Component)]
struct ResultScreen;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, show_result);
}

fn show_result(
    battle: Res<Battle>,
    view: Res<BattleView>,
    screen: Option<Single<Entity, With<ResultScreen>>>,
    mut commands: Commands,
) {
    match (view.outcome, screen) {
        (Some(outcome), None) => spawn_result(&battle, &view, outcome, &mut commands),
        (None, Some(screen)) => commands.entity(*screen).despawn(),
        _ => {}
    }
}

fn spawn_result(battle: &Battle, view: &BattleView, outcome: Outcome, commands: &mut Commands) {
    let time = minutes_and_seconds(view.seconds);
    let (title, how) = match outcome {
        Outcome::Victory(army) => {
            let lost = battle.is_foe(army) && battle.is_players(battle.home_army());
            let deed = match view.won_by {
                Some(Means::Rout) => "has put the enemy to flight",
                Some(Means::Hold) => "has held the point",
                Some(Means::Survival) => "has held out",
                Some(Means::Destruction) | None => "holds the field",
            };
            (if lost { "Defeat" } else { "Victory" }, format!("{} {deed} after {time}.", battle.army(army).name))
        }
        Outcome::Mutual => ("Draw", format!("Neither side has won after {time}.")),
        Outcome::TimeLimit => ("Draw", format!("Time ran out at {time}.")),
    };
    let armies: Vec<_> = (0..battle.scenario().armies.len().min(MOST_ARMIES) as u8)
        .map(|army| tally(battle, view, ArmyId(army)))
        .collect();
    commands.spawn((
        ResultScreen,
        layer(JustifyContent::Center, AlignItems::Center, UiRect::ZERO),
        children![(
            panel(Node { align_items: AlignItems::Center, row_gap: px(12), ..default() }),
            children![
                text(title, 44.0, ACCENT),
                text(how, 16.0, INK),
                (
                    Node { column_gap: px(40), margin: UiRect::axes(px(20), px(4)), ..default() },
                    Children::spawn(SpawnIter(armies.into_iter()))
                ),
                (
                    Node { margin: px(8).bottom(), ..row(12.0) },
                    children![button("Fight again", Action::FightAgain), button("Quit", Action::Quit)]
                ),
            ],
        )],
    ));
}

/// An army's survivors, unit by unit.
fn tally(battle: &Battle, view: &BattleView, army: ArmyId) -> impl Bundle + use<> {
    let units = battle.catalog.units.iter().filter_map(|(id, unit)| {
        let flags = view.flags.iter().filter(|flag| flag.army == army && flag.unit == id);
        let count = |number: fn(&FlagView) -> u32| flags.clone().map(number).sum::<u32>();
        let (living, all) = (count(FlagView::living), count(|flag| flag.health.full_strength));
        let fled = count(|flag| if flag.presence == Presence::Fled { flag.health.living() } else { 0 });
        let fled = if fled > 0 { format!("{fled} fled, ") } else { String::new() };
        (all > 0).then(|| (unit.name.as_str(), format!("{fled}{living} of {all} left")))
    });
    let (names, counts): (Vec<_>, Vec<_>) = units.take(MOST_UNITS).unzip();
    let counts = (text(counts.join("\n"), 15.0, FAINT), TextLayout { justify: Justify::Right, ..default() });
    (
        Node { flex_direction: FlexDirection::Column, row_gap: px(4), ..default() },
        children![
            text(battle.army(army).name.clone(), 20.0, legible(battle.colour_of(army))),
            (row(24.0), children![text(names.join("\n"), 15.0, INK), counts]),
        ],
    )
}
