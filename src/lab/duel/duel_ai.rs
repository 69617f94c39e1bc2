//! Keeps each side of a duel at it: a Flag that has rallied or been summoned attacks, and spells are cast.

use crate::battle::{Battle, BattleView, Command, FlagView, Order, Targeting};

pub(super) const SECONDS_BETWEEN_ORDERS: f64 = 2.0;

pub(super) fn command(battle: &Battle, view: &BattleView, flag: &FlagView) -> Option<Command> {
    // One that awaits the blow does nothing until that has landed.
    if matches!(flag.orders.first(), Some(Order::Brace { .. } | Order::Wait { .. }))
        && flag.health.pool >= flag.health.full()
    {
        return None;
    }
    let others = || view.seen_by(flag.army);
    let is_casting = flag.orders.first().is_some_and(|order| order.ability().is_some());
    let abilities =
        battle.catalog.units[flag.unit].abilities.iter().map(|id| &battle.catalog.abilities[*id]).enumerate();
    let ready =
        abilities.filter(|(index, ability)| !is_casting && !ability.aura && flag.abilities.readiness[*index].is_ready);
    let uses = ready.flat_map(|(index, ability)| {
        let near = others().filter(|other| other.id == flag.id || flag.gap_to(other) <= ability.range);
        near.filter_map(move |other| {
            let targeting = Targeting { battle, gates: &view.gates, own: flag, ability };
            let (worth, target) = targeting
                .best_use(other, 0.0, |_| others().filter(|third| third.id != other.id).map(|flag| &**flag))?;
            Some((worth, target.order(index)))
        })
    });
    let cast = uses.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, order)| order);
    let enemies = view.living_flags().filter(|other| other.side != flag.side && other.stands());
    let has_target = |order: &Order| matches!(order, Order::Attack { target } if view.flag(*target).stands());
    let nearest = enemies.min_by(|a, b| flag.gap_to(a).total_cmp(&flag.gap_to(b)));
    let is_idle = !is_casting && !flag.orders.iter().any(has_target);
    let attack = if is_idle { nearest.map(|enemy| Order::Attack { target: enemy.id }) } else { None };
    Some(Command::Order { flag: flag.id, order: cast.or(attack)? })
}
