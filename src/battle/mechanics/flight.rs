//! A flier is in the air, except while it fights one who is not, or rests.

use super::{movement::Intent, perception::MELEE_REACH};
use crate::{
    battle::{BatchContext, FlagMut, FlagSnapshot, Notice, Presence},
    defs::StateTag,
    field::Mobility,
};

/// Metres above the ground.
pub(crate) const FLYING_HEIGHT: f32 = 9.0;
/// Once it is down, it stays so while its foe is this near.
const STAYS_WITHIN: f32 = 4.0;

const TOOK_OFF: Notice = Notice { name: "took_off", words: None };
const LANDED: Notice = Notice { name: "landed", words: None };

pub(in crate::battle) fn fly_or_land(BatchContext { battle, flag_index, gates, mut flags, events, .. }: BatchContext) {
    for own in flags.living().filter(|own| own.mobility == Mobility::FLYING || own.is(StateTag::Airborne)) {
        let FlagMut { intent, orders, targets, tags, presence, .. } = flags.get(own.id);
        // One that has left the field in this tick has lost its keywords.
        if *presence != Presence::Present {
            continue;
        }
        let was_down = !tags.is(StateTag::Airborne);
        let has_footing = || battle.field.open.grid.can_stand(own.footprint.centre);
        let can_fight = |enemy: &FlagSnapshot| {
            let is_near = own.gap_to(enemy) <= if was_down { STAYS_WITHIN } else { MELEE_REACH };
            enemy.is_alive()
                && !enemy.is(StateTag::Airborne)
                && is_near
                && !gates.lie_between_for(battle, &own.footprint, enemy)
        };
        let is_leaving = tags.is(StateTag::Routing) || orders.is_marching() || matches!(intent, Intent::Evade { .. });
        let is_down = match *intent {
            _ if own.mobility != Mobility::FLYING => true,
            _ if tags.is_at_rest() || tags.is(StateTag::Rousing) => has_footing(),
            _ if was_down && !tags.can_act() => true,
            _ if is_leaving => false,
            Intent::Close(enemy) if can_fight(&flag_index[enemy]) => true,
            _ => was_down && targets.foe.is_some_and(|foe| can_fight(&flag_index[foe])),
        };
        if is_down != was_down {
            tags.set(StateTag::Airborne, !is_down);
            events.push(if is_down { &LANDED } else { &TOOK_OFF }.of(own.id));
        }
    }
}
