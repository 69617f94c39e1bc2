//! Running, and growing tired.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    battle::{BatchContext, FlagComponent, FlagMut, Notice, Reload, Tone, mechanics::movement::Intent},
    defs::{Stat, StateTag},
};

/// The share of its stamina that a spent Flag needs before it can run again.
const SECOND_WIND: f64 = 0.25;

const EXHAUSTED: Notice = Notice { name: "exhausted", words: Some(("Exhausted", Tone::Bad)) };

#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize)]
pub(in crate::battle) struct Stamina {
    pub share: f64,
    pub is_spent: bool,
}

impl Default for Stamina {
    fn default() -> Self {
        Self { share: 1.0, is_spent: false }
    }
}

impl FlagComponent for Stamina {
    fn reload(FlagMut { stamina, .. }: &mut FlagMut, reload: &Reload) {
        if reload.new.rules().fatigue.is_none() {
            **stamina = default();
        }
    }
}

pub(in crate::battle) fn spend_stamina(BatchContext { battle, flag_index, mut flags, events, .. }: BatchContext) {
    for own in flags.living() {
        let FlagMut { intent, orders, targets, charge, stamina, tags, .. } = flags.get(own.id);
        let can_run = match intent {
            Intent::March { .. } | Intent::Approach(_) | Intent::Evade { .. } => true,
            Intent::Close(enemy) => !targets.engaged || flag_index[*enemy].is(StateTag::Routing),
            _ => false,
        };
        // Fear keeps a spent Flag running.
        let is_urged = orders.running || charge.is_dashing || matches!(intent, Intent::Evade { .. });
        let hurries = own.is(StateTag::Routing) || (is_urged && !stamina.is_spent);
        let is_moving = own.velocity != Vec2::ZERO && (can_run || matches!(intent, Intent::Withdraw { .. }));
        tags.set(StateTag::Running, can_run && hurries);
        tags.set(StateTag::Moving, is_moving);

        let Some(rules) = &battle.rules().fatigue else { continue };
        let stats = own.stats(battle);
        let change = match tags.is(StateTag::Running) {
            true if is_moving => -rules.running,
            _ if targets.engaged => -rules.fighting,
            _ if stamina.share < 1.0 => rules.regain * stats.stat(Stat::Recovery),
            _ => {
                // An edit may have filled it.
                tags.set(StateTag::Tired, false);
                continue;
            }
        };
        let most = stats.stat(Stat::Stamina).max(1e-6);
        stamina.share = (stamina.share + change * battle.tick / most).clamp(0.0, 1.0);
        if stamina.share == 0.0 && !stamina.is_spent {
            events.push(EXHAUSTED.of(own.id));
        }
        stamina.is_spent = stamina.share == 0.0 || (stamina.is_spent && stamina.share < SECOND_WIND);
        tags.set(StateTag::Tired, (1.0 - stamina.share / rules.tired_below) as f32);
    }
}
