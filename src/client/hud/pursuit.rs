//! When the enemy has broken: end the battle, or pursue.

use bevy::prelude::*;

use super::{BuildHud, Hud, layout::tray};
use crate::{
    battle::{Battle, BattleView, Command, CommandQueue, FlagView, Issuer, Order},
    client::state::is_in_lockstep,
    client::widgets::{ACCENT, INK, Look, OnPress, button, caption, column, layer, row, show, text},
    net::Session,
    record::{Replay, ReplayMode},
};

/// Each Flag is sent after so many routers, one after another.
const QUARRIES: usize = 3;

/// It is shown while the player may choose.
#[derive(Component, Default)]
struct PursuitPanel {
    is_shown: bool,
}

/// The part that is hidden once he pursues.
#[derive(Component)]
struct PursuitOffer;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(BuildHud, spawn).add_systems(Update, offer.run_if(resource_exists::<Replay>));
}

fn spawn(battle: Res<Battle>, mut commands: Commands) {
    if battle.scenario().pursuit == 0.0 || !battle.is_players(battle.home_army()) {
        return;
    }
    let about = "Those whom you run down drop what they carry. To end it now saves time, but they keep it.";
    let words = children![caption("The enemy is broken", 20.0, ACCENT), text(about, 14.0, INK)];
    let buttons = children![
        (PursuitOffer, button("Pursue", Look::Primary, OnPress::new(pursue))),
        button("End the battle", Look::Plain, OnPress::new(end)),
    ];
    let node = Node { display: Display::None, padding: px(10).all(), align_items: AlignItems::Center, ..column(8.0) };
    let offer = (PursuitOffer, Node { width: px(340), align_items: AlignItems::Center, ..column(4.0) }, words);
    let panel = (PursuitPanel::default(), tray(node), children![offer, (row(10.0), buttons)]);
    commands.spawn((Hud, layer(JustifyContent::Center, AlignItems::Start, px(104).top()), children![panel]));
}

fn routers<'a>(battle: &'a Battle, view: &'a BattleView) -> impl Iterator<Item = &'a FlagView> {
    view.living_flags().filter(|flag| battle.is_foe(flag.army) && !flag.stands())
}

/// It pauses the battle, or the routers would be gone before the player had read it.
fn offer(
    (battle, view, replay): (Res<Battle>, Res<BattleView>, Res<Replay>),
    panel: Single<(&mut PursuitPanel, &mut Node)>,
    session: Option<Res<Session>>,
    mut time: ResMut<Time<Virtual>>,
) {
    let fights_on = |is_foe: bool| {
        view.flags.iter().any(|flag| battle.is_foe(flag.army) == is_foe && (flag.stands() || flag.is_coming()))
    };
    let is_live = replay.mode == ReplayMode::Recording && view.outcome.is_none() && !battle.is_watched;
    let is_due = is_live && !fights_on(true) && fights_on(false) && routers(&battle, &view).next().is_some();
    let (mut panel, mut node) = panel.into_inner();
    if is_due && !panel.is_shown && !is_in_lockstep(session) {
        time.pause();
    }
    panel.is_shown = is_due;
    show(&mut node, is_due);
}

fn end(world: &mut World) {
    let army = world.resource::<Battle>().home_army();
    world.resource_mut::<CommandQueue>().send_as(Issuer::Player, Command::EndPursuit { army });
    world.resource_mut::<Time<Virtual>>().unpause();
}

fn pursue(world: &mut World) {
    let (battle, view) = (world.resource::<Battle>(), world.resource::<BattleView>());
    let mut commands = Vec::new();
    for own in view.living_flags().filter(|flag| battle.is_players_flag(flag) && flag.stands()) {
        let mut quarries: Vec<_> = routers(battle, view).filter(|router| router.is_seen_by(own.side)).collect();
        quarries.sort_by(|a, b| own.gap_to(a).total_cmp(&own.gap_to(b)));
        let attacks = quarries.into_iter().take(QUARRIES).map(|router| Order::Attack { target: router.id });
        commands.extend([Command::Halt { flag: own.id }, Command::Order { flag: own.id, order: Order::Run }]);
        commands.extend(attacks.map(|order| Command::Queue { flag: own.id, order }));
    }
    commands.into_iter().for_each(|command| world.resource_mut::<CommandQueue>().send_as(Issuer::Player, command));
    world.query_filtered::<&mut Node, With<PursuitOffer>>().iter_mut(world).for_each(|mut node| show(&mut node, false));
    world.resource_mut::<Time<Virtual>>().unpause();
}
