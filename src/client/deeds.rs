//! What the selected Flags can be told by a button or a key, and the Commands that come of it.

use bevy::prelude::*;

use super::session::{FrameStep, Selection};
use crate::{
    battle::{Activity, Battle, BattleView, Command, CommandQueue, FlagId, FlagView, Order, Presence},
    data::{Ability, Aim, Cue, Id},
};

/// Metres that a Flag backs away when it is told to withdraw with no place given.
const WITHDRAWAL: f32 = 25.0;

#[derive(Component, Message, Clone, Copy, PartialEq)]
pub(super) enum Deed {
    Halt,
    Run,
    Withdraw,
    Brace,
    Hide,
    Rest,
    Stance,
    Merge,
    /// Counts through the abilities that the selected Flags can be told to cast.
    Ability(usize),
}

pub(super) const DEEDS: [(Deed, KeyCode, &str); 11] = [
    (Deed::Halt, KeyCode::KeyH, "H"),
    (Deed::Run, KeyCode::KeyR, "R"),
    (Deed::Withdraw, KeyCode::KeyV, "V"),
    (Deed::Brace, KeyCode::KeyB, "B"),
    (Deed::Hide, KeyCode::KeyG, "G"),
    (Deed::Rest, KeyCode::KeyT, "T"),
    (Deed::Stance, KeyCode::KeyN, "N"),
    (Deed::Merge, KeyCode::KeyM, "M"),
    (Deed::Ability(0), KeyCode::KeyF, "F"),
    (Deed::Ability(1), KeyCode::KeyC, "C"),
    (Deed::Ability(2), KeyCode::KeyY, "Y"),
];

/// The ability that waits for a click on its target.
#[derive(Resource, Default)]
pub(super) struct Aiming(pub Option<Id<Ability>>);

/// How a deed's button should look.
pub(super) struct Offer {
    pub caption: String,
    pub help: String,
    pub is_possible: bool,
    pub is_on: bool,
}

/// The selected Flags that will take the player's orders.
pub(super) struct Troop<'a> {
    battle: &'a Battle,
    pub flags: Vec<&'a FlagView>,
}

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Deed>().init_resource::<Aiming>();
    app.add_systems(Update, carry_out.after(FrameStep::Input).before(FrameStep::Draw));
}

fn carry_out(
    battle: Res<Battle>,
    view: Res<BattleView>,
    selection: Res<Selection>,
    mut deeds: MessageReader<Deed>,
    mut aiming: ResMut<Aiming>,
    mut queue: ResMut<CommandQueue>,
) {
    let troop = Troop::selected(&battle, &view, &selection);
    aiming.0 = aiming.0.filter(|ability| troop.abilities().contains(ability));
    for &deed in deeds.read() {
        let Some(offer) = troop.offer(deed, &aiming).filter(|offer| offer.is_possible) else { continue };
        aiming.0 = None;
        let to_all = |order: &dyn Fn(&FlagView) -> Order| -> Vec<Command> {
            troop.flags.iter().map(|flag| Command::Order { flag: flag.id, order: order(flag) }).collect()
        };
        let commands = match deed {
            Deed::Run => to_all(&|_| if offer.is_on { Order::Walk } else { Order::Run }),
            Deed::Ability(_) if offer.is_on => Vec::new(),
            _ if offer.is_on || deed == Deed::Halt => {
                troop.flags.iter().map(|flag| Command::Halt { flag: flag.id }).collect()
            }
            Deed::Withdraw => {
                to_all(&|flag| Order::Withdraw { to: flag.at() + away_from_foe(&view, flag) * WITHDRAWAL })
            }
            Deed::Brace => to_all(&|_| Order::Brace { seconds: None }),
            Deed::Hide => to_all(&|_| Order::Hide { seconds: None, within: None }),
            Deed::Rest => to_all(&|_| Order::Rest { seconds: None }),
            Deed::Stance => {
                let stances = &battle.catalog.stances;
                let next = troop.flags[0].situation.stance.map_or(0, |stance| (stance.index() + 1) % stances.len());
                stances.id_at(next).map_or(Vec::new(), |stance| to_all(&|_| Order::Stance { stance: stance.into() }))
            }
            Deed::Merge => {
                troop.mergers().map(|(flag, into)| Command::Order { flag, order: Order::Merge { into } }).collect()
            }
            Deed::Ability(index) => match troop.abilities()[index] {
                ability if battle.catalog.abilities[ability].target == Aim::Caster => troop.cast(ability, None),
                ability => {
                    aiming.0 = Some(ability);
                    Vec::new()
                }
            },
            Deed::Halt => Vec::new(),
        };
        commands.into_iter().for_each(|command| queue.send(command));
    }
}

fn away_from_foe(view: &BattleView, flag: &FlagView) -> Vec2 {
    match flag.activity {
        Activity::Fighting { foe } => -flag.footprint.gap(&view.flag(foe).footprint).direction,
        _ => -flag.footprint.facing,
    }
}

impl<'a> Troop<'a> {
    pub fn selected(battle: &'a Battle, view: &'a BattleView, selection: &Selection) -> Self {
        let obeys =
            |flag: &&FlagView| battle.is_players(flag.army) && flag.stands() && flag.presence == Presence::Present;
        Self { battle, flags: selection.0.iter().map(|id| view.flag(*id)).filter(obeys).collect() }
    }

    /// Each Flag that has the ability casts it on the target, or else on itself.
    pub fn cast(&self, ability: Id<Ability>, target: Option<FlagId>) -> Vec<Command> {
        let order = |(flag, ability): (&FlagView, usize)| Command::Order {
            flag: flag.id,
            order: Order::Cast { ability, target: target.unwrap_or(flag.id) },
        };
        self.casters(ability).map(order).collect()
    }

    fn casters(&self, ability: Id<Ability>) -> impl Iterator<Item = (&'a FlagView, usize)> {
        let index =
            move |flag: &FlagView| self.battle.catalog.units[flag.unit].abilities.iter().position(|id| *id == ability);
        self.flags.iter().filter_map(move |flag| Some((*flag, index(flag)?)))
    }

    fn abilities(&self) -> Vec<Id<Ability>> {
        let mut abilities = Vec::new();
        for id in self.flags.iter().flat_map(|flag| &self.battle.catalog.units[flag.unit].abilities) {
            if !self.battle.catalog.abilities[*id].aura && !abilities.contains(id) {
                abilities.push(*id);
            }
        }
        abilities
    }

    /// Each Flag, with the strongest depleted one of its unit.
    fn mergers(&self) -> impl Iterator<Item = (FlagId, FlagId)> {
        let is_depleted = |flag: &FlagView| flag.health.room(&self.battle.catalog.units[flag.unit]) > 0;
        self.flags.iter().filter_map(move |flag| {
            let twins = self
                .flags
                .iter()
                .filter(|other| (other.unit, other.army) == (flag.unit, flag.army) && is_depleted(other));
            let host = twins.max_by_key(|other| (other.living(), other.id))?;
            (host.id != flag.id && is_depleted(flag)).then_some((flag.id, host.id))
        })
    }

    /// `None` when the deed has no place in this battle, or with these Flags.
    pub fn offer(&self, deed: Deed, aiming: &Aiming) -> Option<Offer> {
        let (first, rules, catalog) = (self.flags.first()?, self.battle.rules(), &self.battle.catalog);
        let all_have = |is_it: fn(&Order) -> bool| self.flags.iter().all(|flag| flag.orders.first().is_some_and(is_it));
        let any = |test: &dyn Fn(&FlagView) -> bool| self.flags.iter().any(|flag| test(flag));
        let offer = |caption: &str, help: &str, is_possible, is_on| Offer {
            caption: caption.into(),
            help: help.into(),
            is_possible,
            is_on,
        };
        Some(match deed {
            Deed::Halt => offer("Halt", "Drops every order.", true, false),
            Deed::Run => rules.fatigue.as_ref().map(|_| {
                offer("Run", "Faster, but it costs stamina, and tired soldiers fight worse.", true, !any(&|flag| !flag.running))
            })?,
            Deed::Withdraw => rules.free_strikes.as_ref().map(|_| {
                let help = "Backs slowly out of a melee, giving no free strike. Ctrl + right click withdraws to a place.";
                offer("Withdraw", help, true, all_have(|order| matches!(order, Order::Withdraw { .. })))
            })?,
            Deed::Brace => rules.charges.as_ref().map(|_| {
                let help = "Stands firm against a charge from the front. Spears do it best.";
                offer("Brace", help, true, all_have(|order| matches!(order, Order::Brace { .. })))
            })?,
            Deed::Hide => rules.hiding.as_ref().map(|_| {
                let help = "In woods or thickets, lies unseen and holds its fire. Its attack then surprises the enemy.";
                let can_hide = any(&|flag| catalog.terrain[flag.ground].conceals && !flag.is(Cue::Engaged));
                offer("Hide", help, can_hide, all_have(|order| matches!(order, Order::Hide { .. })))
            })?,
            Deed::Rest => rules.regeneration.as_ref().map(|_| {
                let help = "Sits, then rests, then sleeps. The deeper the rest, the faster it recovers and the slower it gets up.";
                offer("Rest", help, any(&|flag| !flag.is(Cue::Engaged)), all_have(|order| matches!(order, Order::Rest { .. })))
            })?,
            Deed::Stance => {
                let stance = &catalog.stances[first.situation.stance?];
                offer(&format!("Stance: {}", stance.name), &format!("{} Click for the next stance.", stance.description), true, false)
            }
            Deed::Merge => self.mergers().next().map(|_| offer("Merge", "Joins depleted Flags of one unit.", true, false))?,
            Deed::Ability(index) => {
                let id = *self.abilities().get(index)?;
                let ability = &catalog.abilities[id];
                let cost = if ability.cost > 0.0 { format!("{} {}, ", ability.cost, ability.resource_name) } else { String::new() };
                let help = format!("{}\n{cost}every {} s.", ability.description, ability.cooldown);
                let is_ready = self.casters(id).any(|(flag, index)| flag.powers.abilities[index].is_ready);
                offer(&ability.name, help.trim(), is_ready, aiming.0 == Some(id))
            }
        })
    }
}
