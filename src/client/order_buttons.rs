//! The orders that one button or key gives to each selected Flag.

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
    pub order: ButtonOrder,
    /// Under other rules there is no such button.
    pub is_offered: fn(&Rules) -> bool,
    /// It is disabled unless this holds for some selected Flag.
    pub is_possible: fn(&Catalog, &FlagView) -> bool,
}

pub(super) enum ButtonOrder {
    AtOnce(fn(&BattleView, &FlagView) -> Order),
    /// It waits for a click on the field, and is given that place.
    Aimed(fn(Vec2) -> Order),
}

pub(super) const ORDER_BUTTONS: &[OrderButton] = &[
    OrderButton {
        control: Control::FallBack,
        help: "Then click where to go. They back away to it slowly, still facing the enemy. Ctrl + right click does the same.",
        doing: "Withdrawing",
        order: ButtonOrder::Aimed(|to| Order::Withdraw { to }),
        is_offered: |rules| rules.free_strikes.is_some(),
        is_possible: |_, _| true,
    },
    OrderButton {
        control: Control::Withdraw,
        help: "Backs slowly out of a melee, giving no free strike.",
        doing: "Withdrawing",
        order: ButtonOrder::AtOnce(|view, flag| Order::Withdraw {
            to: flag.at() + away_from_foe(view, flag) * WITHDRAWAL,
        }),
        is_offered: |rules| rules.free_strikes.is_some(),
        is_possible: |_, _| true,
    },
    OrderButton {
        control: Control::Brace,
        help: "Stands firm against a charge from the front. Spears do it best.",
        doing: "Bracing",
        order: ButtonOrder::AtOnce(|_, _| Order::Brace { seconds: None }),
        is_offered: |rules| rules.charges.is_some(),
        is_possible: |_, _| true,
    },
    OrderButton {
        control: Control::Hide,
        help: "In woods or thickets, lies unseen and holds its fire. Its attack then surprises the enemy.",
        doing: "Hiding",
        order: ButtonOrder::AtOnce(|_, _| Order::Hide { seconds: None, within: None }),
        is_offered: |rules| rules.hiding.is_some(),
        is_possible: |catalog, flag| flag.ground.conceals(catalog) && !flag.is(StateTag::Engaged),
    },
    OrderButton {
        control: Control::Rest,
        help: "Sits, then rests, then sleeps. The deeper the rest, the faster it recovers and the slower it gets up.",
        doing: "Settling down",
        order: ButtonOrder::AtOnce(|_, _| Order::Rest { seconds: None }),
        is_offered: |rules| rules.regeneration.is_some(),
        is_possible: |_, flag| !flag.is(StateTag::Engaged),
    },
];

impl OrderButton {
    /// Whether the Flag's present order is of this kind.
    pub fn is_followed_by(&self, view: &BattleView, flag: &FlagView) -> bool {
        let sample = self.order_for(view, flag, flag.at());
        flag.orders.first().map(std::mem::discriminant) == Some(std::mem::discriminant(&sample))
    }

    pub fn is_aimed(&self) -> bool {
        matches!(self.order, ButtonOrder::Aimed(_))
    }

    /// `place` counts only if it is aimed.
    pub fn order_for(&self, view: &BattleView, flag: &FlagView, place: Vec2) -> Order {
        match self.order {
            ButtonOrder::AtOnce(order) => order(view, flag),
            ButtonOrder::Aimed(order) => order(place),
        }
    }
}

fn away_from_foe(view: &BattleView, flag: &FlagView) -> Vec2 {
    match flag.activity {
        Activity::Fighting { foe } => -flag.footprint.gap(&view.flag(foe).footprint).direction,
        _ => -flag.footprint.facing,
    }
}
