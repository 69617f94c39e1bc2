//! What the selected Flags can be told by a button or a key, and the Commands that come of it.

mod availability;
mod divisions;
mod groups;
mod own_flags;

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{
    battle::{Battle, BattleView, Command, CommandQueue, FlagView, Issuer, Order},
    client::{
        audio::Sound,
        order_buttons::ORDER_BUTTONS,
        settings::Control,
        state::{Aiming, LessonProgress, Selection},
    },
    defs::{Aim, Feat, Formation, Habit, Rules, Stance},
    files::Id,
};
pub(super) use {
    availability::Availability,
    divisions::{DivisionAction, OwnDivision, fronts_at},
    groups::ControlGroups,
    own_flags::OwnFlags,
};

#[derive(Event, Component, Clone, Copy, PartialEq)]
pub(super) enum FlagAction {
    Halt,
    AttackMove,
    Run,
    Habit(Habit),
    /// Counts through [`ORDER_BUTTONS`].
    Order(usize),
    Merge,
    Lock,
    /// With none given, the next.
    Stance(Option<Id<Stance>>),
    Formation(Option<Id<Formation>>),
    /// Counts through the abilities that the selected Flags can be told to cast.
    Ability(usize),
}

impl FlagAction {
    /// Whether these rules have such a thing.
    pub fn is_offered(self, rules: &Rules) -> bool {
        match self {
            Self::Run => rules.fatigue.is_some(),
            Self::Order(index) => (ORDER_BUTTONS[index].is_offered)(rules),
            _ => true,
        }
    }
}

/// Each action that has a key, in the order of the settings page and the order bar.
pub(super) fn actions_with_keys() -> impl Iterator<Item = (FlagAction, Control)> {
    Control::ALL.iter().filter_map(|&control| Some((action_of(control)?, control)))
}

fn action_of(control: Control) -> Option<FlagAction> {
    Some(match control {
        Control::Halt => FlagAction::Halt,
        Control::AttackMove => FlagAction::AttackMove,
        Control::Run => FlagAction::Run,
        Control::Hold => FlagAction::Habit(Habit::Hold),
        Control::Skirmish => FlagAction::Habit(Habit::Skirmish),
        Control::FireAtWill => FlagAction::Habit(Habit::FireAtWill),
        Control::Merge => FlagAction::Merge,
        Control::Lock => FlagAction::Lock,
        Control::Stance => FlagAction::Stance(None),
        Control::Formation => FlagAction::Formation(None),
        Control::FirstAbility => FlagAction::Ability(0),
        Control::SecondAbility => FlagAction::Ability(1),
        Control::ThirdAbility => FlagAction::Ability(2),
        _ => FlagAction::Order(ORDER_BUTTONS.iter().position(|button| button.control == control)?),
    })
}

/// What it takes to find the [`OwnFlags`].
#[derive(SystemParam)]
pub(super) struct SelectedFlags<'w> {
    pub battle: Res<'w, Battle>,
    pub view: Res<'w, BattleView>,
    pub selection: Res<'w, Selection>,
}

impl SelectedFlags<'_> {
    pub fn own_flags(&self) -> OwnFlags<'_> {
        OwnFlags::of(&self.battle, &self.view, &self.selection)
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ControlGroups>().add_observer(carry_out).add_systems(Update, drop_stale_aim);

    app.add_observer(divisions::carry_out).add_observer(take_key);
}

fn take_key(control: On<Control>, selected: SelectedFlags, mut commands: Commands) {
    let has_divisions = || !selected.own_flags().divisions().is_empty();
    match *control {
        Control::Halt if has_divisions() => commands.trigger(DivisionAction::Hold),
        Control::Withdraw if has_divisions() => commands.trigger(DivisionAction::Withdraw),
        control => action_of(control).into_iter().for_each(|action| commands.trigger(action)),
    }
}

fn drop_stale_aim(selected: SelectedFlags, mut aiming: ResMut<Aiming>) {
    let own_flags = selected.own_flags();
    if own_flags.flags.is_empty()
        || matches!(*aiming, Aiming::Ability(ability) if !own_flags.abilities().contains(&ability))
    {
        aiming.set_if_neq(Aiming::Nothing);
    }
}

fn carry_out(
    action: On<FlagAction>,
    selected: SelectedFlags,
    mut aiming: ResMut<Aiming>,
    mut groups: ResMut<ControlGroups>,
    mut progress: ResMut<LessonProgress>,
    mut queue: ResMut<CommandQueue>,
    mut commands: Commands,
) {
    let (own_flags, catalog) = (selected.own_flags(), &selected.battle.catalog);
    let Some(availability) =
        own_flags.availability(*action, *aiming, &groups).filter(|availability| availability.is_possible)
    else {
        return;
    };
    let to_each = |order: &dyn Fn(&FlagView) -> Order| {
        own_flags.flags.iter().map(|flag| Command::Order { flag: flag.id, order: order(flag) }).collect()
    };
    let halt = || own_flags.flags.iter().map(|flag| Command::Halt { flag: flag.id }).collect();
    let to_all = |order: Option<Order>| order.map_or(Vec::new(), |order| to_each(&|_| order));
    *aiming = match *action {
        FlagAction::AttackMove if !availability.is_on => Aiming::AttackMove,
        FlagAction::Order(index) if !availability.is_on && ORDER_BUTTONS[index].is_aimed() => Aiming::Order(index),
        FlagAction::Ability(index)
            if !availability.is_on && catalog.abilities[own_flags.abilities()[index]].target != Aim::Caster =>
        {
            Aiming::Ability(own_flags.abilities()[index])
        }
        _ => Aiming::Nothing,
    };
    let orders: Vec<Command> = match *action {
        FlagAction::Run if availability.is_on => to_all(Some(Order::Walk)),
        FlagAction::Run => {
            progress.note(Feat::Run);
            to_all(Some(Order::Run))
        }
        FlagAction::Habit(habit) => to_all(Some(Order::Habit { habit, on: !availability.is_on })),
        FlagAction::Stance(stance) => {
            to_all(stance.or(own_flags.next_stance()).map(|id| Order::Stance { stance: id.into() }))
        }
        FlagAction::Formation(formation) => {
            to_all(formation.or(own_flags.next_formation()).map(|id| Order::Formation { formation: id.into() }))
        }
        FlagAction::Lock => {
            groups.lock(&own_flags.flags, !availability.is_on);
            Vec::new()
        }
        FlagAction::Ability(index) if *aiming == Aiming::Nothing && !availability.is_on => {
            own_flags.cast(own_flags.abilities()[index], None)
        }
        FlagAction::Ability(_) | FlagAction::AttackMove => Vec::new(),
        FlagAction::Order(index) if ORDER_BUTTONS[index].is_aimed() => Vec::new(),
        FlagAction::Halt => halt(),
        _ if availability.is_on => halt(),
        FlagAction::Order(index) => to_each(&|flag| ORDER_BUTTONS[index].order_for(&selected.view, flag, flag.at())),
        FlagAction::Merge => {
            own_flags.mergers().map(|(flag, into)| Command::Order { flag, order: Order::Merge { into } }).collect()
        }
    };
    commands.trigger(Sound::Click);
    progress.note_orders(&orders);
    orders.into_iter().for_each(|command| queue.send_as(Issuer::Player, command));
}
