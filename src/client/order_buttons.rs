//! The orders that one button or key gives to each selected Flag, with nothing to aim at.

use bevy::prelude::*;

use crate::{
    battle::{Activity, BattleView, FlagView, Order},
    client::settings::Control,
    defs::{Catalog, Rules, StateTag},
};

/// Metres that a Flag backs away when it is told to withdraw with no place given.
const WITHDRAWAL: f32 = 25.0;

/// While every selected Flag has the order, the button is lit, and pressing it halts them.
pub(super) struct OrderButton {
    /// It gives the button's caption and key.
    pub control: Control,
    pub help: &'static str,
    /// What a Flag with this order is said to be doing.
    pub doing: &'static str,
    pub order: fn(&BattleView, &FlagView) -> Order,
    /// Under other rules there is no such button.
    pub is_offered: fn(&Rules) -> bool,
    /// It is disabled unless this holds for some selected Flag.
    pub is_possible: fn(&Catalog, &FlagView) -> bool,
}

pub(super) const ORDER_BUTTONS: &[OrderButton] = &[
    OrderButton {
        control: Control::Withdraw,
        help: "Backs slowly out of a melee, giving no free strike. Ctrl + right click withdraws to a place.",
        doing: "Withdrawing",
        order: |view, flag| Order::Withdraw { to: flag.at() + away_from_foe(view, flag) * WITHDRAWAL },
        is_offered: |rules| rules.free_strikes.is_some(),
        is_possible: |_, _| true,
    },
    OrderButton {
        control: Control::Brace,
        help: "Stands firm against a charge from the front. Spears do it best.",
        doing: "Bracing",
        order: |_, _| Order::Brace { seconds: None },
        is_offered: |rules| rules.charges.is_some(),
        is_possible: |_, _| true,
    },
    OrderButton {
        control: Control::Hide,
        help: "In woods or thickets, lies unseen and holds its fire. Its attack then surprises the enemy.",
        doing: "Hiding",
        order: |_, _| Order::Hide { seconds: None, within: None },
        is_offered: |rules| rules.hiding.is_some(),
        is_possible: |catalog, flag| flag.ground.conceals(catalog) && !flag.is(StateTag::Engaged),
    },
    OrderButton {
        control: Control::Rest,
        help: "Sits, then rests, then sleeps. The deeper the rest, the faster it recovers and the slower it gets up.",
        doing: "Settling down",
        order: |_, _| Order::Rest { seconds: None },
        is_offered: |rules| rules.regeneration.is_some(),
        is_possible: |_, flag| !flag.is(StateTag::Engaged),
    },
];

impl OrderButton {
    /// Whether the Flag's present order is of this kind.
    pub fn is_followed_by(&self, view: &BattleView, flag: &FlagView) -> bool {
        flag.orders.first().map(std::mem::discriminant) == Some(std::mem::discriminant(&(self.order)(view, flag)))
    }
}

fn away_from_foe(view: &BattleView, flag: &FlagView) -> Vec2 {
    match flag.activity {
        Activity::Fighting { foe } => -flag.footprint.gap(&view.flag(foe).footprint).direction,
        _ => -flag.footprint.facing,
    }
}
