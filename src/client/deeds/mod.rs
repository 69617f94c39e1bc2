//! What the selected Flags can be told by a button or a key, and the Commands that come of it.

mod offers;
mod troop;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{hud::Feats, input::Groups, session::Selection, settings::Control, sound::Sound};
use crate::{
    battle::{Activity, Battle, BattleView, Command, CommandQueue, FlagView, Order},
    data::{Ability, Aim, Feat, Formation, Habit, Id, Stance},
};
pub(super) use troop::Troop;

/// Metres that a Flag backs away when it is told to withdraw with no place given.
const WITHDRAWAL: f32 = 25.0;

#[derive(Event, Component, Clone, Copy, PartialEq)]
pub(super) enum Deed {
    Halt,
    AttackMove,
    Run,
    Withdraw,
    Habit(Habit),
    Brace,
    Hide,
    Rest,
    Merge,
    Lock,
    /// With none given, the next.
    Stance(Option<Id<Stance>>),
    Formation(Option<Id<Formation>>),
    /// Counts through the abilities that the selected Flags can be told to cast.
    Ability(usize),
}

pub(super) const DEEDS: [(Deed, Control); 17] = [
    (Deed::Halt, Control::Halt),
    (Deed::AttackMove, Control::AttackMove),
    (Deed::Run, Control::Run),
    (Deed::Withdraw, Control::Withdraw),
    (Deed::Habit(Habit::Hold), Control::Hold),
    (Deed::Habit(Habit::Skirmish), Control::Skirmish),
    (Deed::Habit(Habit::FireAtWill), Control::FireAtWill),
    (Deed::Brace, Control::Brace),
    (Deed::Hide, Control::Hide),
    (Deed::Rest, Control::Rest),
    (Deed::Merge, Control::Merge),
    (Deed::Lock, Control::Lock),
    (Deed::Stance(None), Control::Stance),
    (Deed::Formation(None), Control::Formation),
    (Deed::Ability(0), Control::FirstAbility),
    (Deed::Ability(1), Control::SecondAbility),
    (Deed::Ability(2), Control::ThirdAbility),
];

/// What waits for a click on the field.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub(super) enum Aiming {
    #[default]
    Nothing,
    AttackMove,
    Ability(Id<Ability>),
}

/// What it takes to find the [`Troop`].
#[derive(SystemParam)]
pub(super) struct Selected<'w> {
    pub battle: Res<'w, Battle>,
    pub view: Res<'w, BattleView>,
    pub selection: Res<'w, Selection>,
}

impl Selected<'_> {
    pub fn troop(&self) -> Troop<'_> {
        Troop::of(&self.battle, &self.view, &self.selection)
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Aiming>().add_observer(carry_out).add_systems(Update, drop_stale_aim);
    app.add_observer(|control: On<Control>, mut commands: Commands| {
        DEEDS.iter().filter(|(_, own)| *own == *control).for_each(|(deed, _)| commands.trigger(*deed));
    });
}

fn drop_stale_aim(selected: Selected, mut aiming: ResMut<Aiming>) {
    let troop = selected.troop();
    if troop.flags.is_empty() || matches!(*aiming, Aiming::Ability(ability) if !troop.abilities().contains(&ability)) {
        aiming.set_if_neq(Aiming::Nothing);
    }
}

fn carry_out(
    deed: On<Deed>,
    selected: Selected,
    mut aiming: ResMut<Aiming>,
    mut groups: ResMut<Groups>,
    mut feats: ResMut<Feats>,
    mut queue: ResMut<CommandQueue>,
    mut commands: Commands,
) {
    let (troop, catalog) = (selected.troop(), &selected.battle.catalog);
    let Some(offer) = troop.offer(*deed, *aiming, &groups).filter(|offer| offer.is_possible) else { return };
    let to_each = |order: &dyn Fn(&FlagView) -> Order| {
        troop.flags.iter().map(|flag| Command::Order { flag: flag.id, order: order(flag) }).collect()
    };
    let halt = || troop.flags.iter().map(|flag| Command::Halt { flag: flag.id }).collect();
    let to_all = |order: Option<Order>| order.map_or(Vec::new(), |order| to_each(&|_| order));
    *aiming = match *deed {
        Deed::AttackMove if !offer.is_on => Aiming::AttackMove,
        Deed::Ability(index) if !offer.is_on && catalog.abilities[troop.abilities()[index]].target != Aim::Caster => {
            Aiming::Ability(troop.abilities()[index])
        }
        _ => Aiming::Nothing,
    };
    let orders: Vec<Command> = match *deed {
        Deed::Run if offer.is_on => to_all(Some(Order::Walk)),
        Deed::Run => {
            feats.note(Feat::Run);
            to_all(Some(Order::Run))
        }
        Deed::Habit(habit) => to_all(Some(Order::Habit { habit, on: !offer.is_on })),
        Deed::Stance(stance) => to_all(stance.or(troop.next_stance()).map(|id| Order::Stance { stance: id.into() })),
        Deed::Formation(formation) => {
            to_all(formation.or(troop.next_formation()).map(|id| Order::Formation { formation: id.into() }))
        }
        Deed::Lock => {
            groups.lock(&troop.flags, !offer.is_on);
            Vec::new()
        }
        Deed::Ability(index) if *aiming == Aiming::Nothing && !offer.is_on => {
            troop.cast(troop.abilities()[index], None)
        }
        Deed::Ability(_) | Deed::AttackMove => Vec::new(),
        Deed::Halt => halt(),
        _ if offer.is_on => halt(),
        Deed::Withdraw => {
            to_each(&|flag| Order::Withdraw { to: flag.at() + away_from_foe(&selected.view, flag) * WITHDRAWAL })
        }
        Deed::Brace => to_all(Some(Order::Brace { seconds: None })),
        Deed::Hide => to_all(Some(Order::Hide { seconds: None, within: None })),
        Deed::Rest => to_all(Some(Order::Rest { seconds: None })),
        Deed::Merge => {
            troop.mergers().map(|(flag, into)| Command::Order { flag, order: Order::Merge { into } }).collect()
        }
    };
    commands.trigger(Sound::Click);
    orders.into_iter().for_each(|command| queue.send(command));
}

fn away_from_foe(view: &BattleView, flag: &FlagView) -> Vec2 {
    match flag.activity {
        Activity::Fighting { foe } => -flag.footprint.gap(&view.flag(foe).footprint).direction,
        _ => -flag.footprint.facing,
    }
}
