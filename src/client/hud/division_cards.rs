//! A card for each of the player's divisions, and the orders that whole divisions take.

use bevy::prelude::*;

use super::{HudSlots, layout::tray};
use crate::{
    battle::{Battle, BattleView, DivisionId},
    client::{
        actions::{DivisionAction, SelectedFlags},
        input::DivisionClicked,
        settings::with_command_key,
        state::{Aiming, DivisionActivity, DivisionSummaries, Selection},
        widgets::{
            ACCENT, BAD, Caption, CardName, FAINT, INK, Look, OnPress, TROUGH, Tooltip, bound, bound_caption, caption,
            column, frame, nameplate, row, show, small_button,
        },
    },
};

const ORDERS: [(DivisionAction, &str, &str); 6] = [
    (DivisionAction::Advance, "Advance", "Goes forward in line against the nearest enemy, and then against the next."),
    (DivisionAction::Hold, "Hold", "Holds where it stands. Right-click or right-drag to have it hold somewhere else."),
    (
        DivisionAction::Attack,
        "Attack there",
        "Then click a place. It fights whoever is on the way. A right click on an enemy does the same.",
    ),
    (
        DivisionAction::Flank,
        "Flank",
        "Then click a place. It goes round the nearer end of the enemy's line, and attacks there.",
    ),
    (
        DivisionAction::Withdraw,
        "Withdraw",
        "Breaks off, and forms up again in the rear. Ctrl + right click withdraws to a place.",
    ),
    (DivisionAction::Delegate, "Leave to the AI", "The AI commands it until you give it an order."),
];

#[derive(Component)]
pub(super) struct DivisionBar;

fn wrapping_tray() -> impl Bundle {
    tray(Node {
        max_width: percent(100),
        flex_wrap: FlexWrap::Wrap,
        justify_content: JustifyContent::Center,
        row_gap: px(3),
        padding: px(3).all(),
        ..row(3.0)
    })
}

fn own_divisions(battle: &Battle) -> Vec<DivisionId> {
    battle.divisions().filter(|id| battle.is_players_division(*id)).collect()
}

pub(super) fn spawn_bar(battle: Res<Battle>, slots: Res<HudSlots>, mut commands: Commands) {
    if own_divisions(&battle).is_empty() {
        return;
    }
    commands.spawn((DivisionBar, wrapping_tray(), ChildOf(slots.dock))).with_children(|bar| {
        for (action, words, help) in ORDERS {
            let press = OnPress::new(move |world| world.trigger(action));
            bar.spawn((action, small_button(words, Look::Plain, press), Tooltip::new(words, with_command_key(help))));
        }
    });
}

pub(super) fn spawn_cards(battle: Res<Battle>, slots: Res<HudSlots>, mut commands: Commands) {
    let cards: Vec<_> = own_divisions(&battle).into_iter().map(|id| card(&battle, id)).collect();
    if !cards.is_empty() {
        commands.spawn((wrapping_tray(), ChildOf(slots.dock), Children::spawn(SpawnIter(cards.into_iter()))));
    }
}

fn card(battle: &Battle, division: DivisionId) -> impl Bundle + use<> {
    let summary = move |world: &World| world.resource::<DivisionSummaries>().of(division);
    let look = bound(move |world| match summary(world).middle_flag {
        Some(flag) => Look::chosen_if(world.resource::<Selection>().0.contains(&flag)),
        None => Look::Disabled,
    });
    let doing = bound_caption(12.0, move |world| {
        let view = world.resource::<BattleView>();
        let activity = world.resource::<DivisionSummaries>().activity(world.resource(), view, division);
        let is_delegated = view.divisions.get(division.index()).is_some_and(|state| state.is_delegated);
        let colour = match activity {
            DivisionActivity::Routing => BAD,
            DivisionActivity::Fighting => ACCENT,
            _ => FAINT,
        };
        let words = match activity {
            // In a siege the AI gives its orders to single Flags.
            DivisionActivity::Idle | DivisionActivity::Unknown if is_delegated => "AI".into(),
            _ if is_delegated => format!("AI: {}", activity.words()),
            _ => activity.words().into(),
        };
        (words, colour)
    });
    let strength = bound(move |world| {
        let summary = summary(world);
        Node { width: percent(100 * summary.soldiers / summary.full_strength.max(1)), ..default() }
    });
    let colour = battle.army_of(division).map_or(INK, |army| battle.colour_of(army));
    let name = battle.division_name(division).to_owned();
    let press = OnPress::new(move |world| world.trigger(DivisionClicked { division, is_by_card: true }));
    let node = Node { width: px(96), align_items: AlignItems::Center, overflow: Overflow::clip(), ..column(0.0) };
    let face = children![
        (nameplate(), children![(Caption, caption("", 13.0, INK), CardName::new(name.clone()))]),
        bound_caption(15.0, move |world| (summary(world).soldiers.to_string(), INK)),
        (doing, Node { height: px(16), ..default() }),
        (
            Node { width: percent(100), height: px(5), ..default() },
            BackgroundColor(TROUGH.darker(0.02)),
            children![(Node::default(), strength, BackgroundColor(colour))]
        ),
    ];
    (Name::new(format!("{name} card")), frame(node, Look::Plain, press), look, face)
}

pub(super) fn fill_bar(
    selected: SelectedFlags,
    aiming: Res<Aiming>,
    mut bar: Single<&mut Node, With<DivisionBar>>,
    mut buttons: Query<(&DivisionAction, &mut Look)>,
) {
    let divisions = selected.own_flags().divisions();
    show(&mut bar, !divisions.is_empty());
    for (action, mut look) in &mut buttons {
        look.set_if_neq(Look::chosen_if(match action {
            DivisionAction::Attack => *aiming == Aiming::AttackMove,
            DivisionAction::Flank => *aiming == Aiming::Flank,
            DivisionAction::Delegate => {
                divisions.iter().all(|division| selected.view.divisions[division.id.index()].is_delegated)
            }
            _ => false,
        }));
    }
}
