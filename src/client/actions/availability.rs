//! How each action's button looks and reads, for the Flags that are selected.

use super::{ControlGroups, FlagAction, OwnFlags};
use crate::client::describe::describe_ability;
use crate::{
    battle::FlagView,
    client::{describe::effects, order_buttons::ORDER_BUTTONS, settings::with_command_key, state::Aiming},
    defs::Habit,
};

pub(in crate::client) struct Availability {
    pub caption: String,
    pub help: String,
    pub is_possible: bool,
    pub is_on: bool,
}

impl OwnFlags<'_> {
    /// `None` when the action has no place in this battle, or with these Flags.
    pub fn availability(&self, action: FlagAction, aiming: Aiming, groups: &ControlGroups) -> Option<Availability> {
        let (first, rules, catalog) = (self.flags.first()?, self.battle.rules(), &self.battle.catalog);
        let any = |test: &dyn Fn(&FlagView) -> bool| self.flags.iter().any(|flag| test(flag));
        let all = |test: &dyn Fn(&FlagView) -> bool| self.flags.iter().all(|flag| test(flag));
        let availability = |caption: &str, help: &str, is_possible, is_on| Availability {
            caption: caption.into(),
            help: help.into(),
            is_possible,
            is_on,
        };
        let shoots = |flag: &FlagView| flag.cooldowns.armed(self.battle).any(|(_, attack)| !attack.is_melee());
        Some(match action {
            _ if !action.is_offered(rules) => return None,
            FlagAction::Halt => availability("Halt", "Drops every order.", true, false),
            FlagAction::AttackMove => {
                let help = "Then click or drag where to go. They stop to shoot or fight whoever they meet on the way.";
                availability("Attack-move", help, true, aiming == Aiming::AttackMove)
            }
            FlagAction::Run => availability(
                "Run",
                "Faster, but it costs stamina, and tired soldiers fight worse.",
                true,
                all(&|flag| flag.running),
            ),
            FlagAction::Habit(Habit::Hold) => {
                let help = "Keeps its place: it neither goes for an enemy nor follows one, unless you tell it to.";
                availability("Hold", help, true, all(&|flag| flag.habits.has(Habit::Hold)))
            }
            FlagAction::Habit(_) if !any(&shoots) => return None,
            FlagAction::Habit(habit) => {
                let (caption, help) = match habit {
                    Habit::Skirmish => ("Skirmish", "Shoots, and runs from any enemy who comes too near."),
                    _ => ("Fire at will", "Picks its own targets. Switch it off to save ammunition."),
                };
                availability(caption, help, true, all(&|flag| !shoots(flag) || flag.habits.has(habit)))
            }

            FlagAction::Order(index) => {
                let button = &ORDER_BUTTONS[index];
                availability(
                    button.control.name(),
                    &with_command_key(button.help),
                    any(&|flag| (button.is_possible)(catalog, flag)),
                    if button.is_aimed() {
                        aiming == Aiming::Order(index)
                    } else {
                        all(&|flag| button.is_followed_by(self.view, flag))
                    },
                )
            }
            FlagAction::Merge => self
                .mergers()
                .next()
                .map(|_| availability("Merge", "Joins depleted Flags of one unit.", true, false))?,
            FlagAction::Lock if self.flags.len() == 1 => return None,
            FlagAction::Lock => {
                let help = "They keep their shape when you drag them, and keep pace with each other as they march.";
                availability("Lock group", help, true, groups.are_locked(&self.flags))
            }
            FlagAction::Stance(None) => {
                let stance = first.tags.stance?;
                let name =
                    if all(&|flag| flag.tags.stance == Some(stance)) { &catalog.stances[stance].name } else { "mixed" };
                availability(&format!("Stance: {name}"), "Click to choose one. The key takes the next.", true, false)
            }
            FlagAction::Stance(Some(id)) => {
                let stance = &catalog.stances[id];
                availability(
                    &stance.name,
                    &effects(&stance.description, &stance.modifiers),
                    true,
                    all(&|flag| flag.tags.stance == Some(id)),
                )
            }
            FlagAction::Formation(None) => {
                let name = match first.tags.formation {
                    own if !all(&|flag| flag.tags.formation == own) => "mixed",
                    own => own.map_or("none", |id| &catalog.formations[id].name),
                };
                availability(&format!("Formation: {name}"), "Click to choose one. The key takes the next.", true, false)
            }
            FlagAction::Formation(Some(id)) => {
                let formation = &catalog.formations[id];
                let is_possible = any(&|flag| formation.suits(&catalog.units[flag.unit]));
                let is_on = all(&|flag| flag.tags.formation == Some(id));
                availability(
                    &formation.name,
                    &effects(&formation.description, &formation.modifiers),
                    is_possible,
                    is_on,
                )
            }
            FlagAction::Ability(index) => {
                let id = *self.abilities().get(index)?;
                let ability = &catalog.abilities[id];
                let help = describe_ability(catalog, ability);
                let is_ready = self.casters(id).any(|(flag, index)| flag.abilities.readiness[index].is_ready);
                let ticks = self
                    .casters(id)
                    .map(|(flag, index)| flag.abilities.readiness[index].cooled - self.view.tick as f64);
                let caption = match (ticks.fold(f64::MAX, f64::min) * rules.tick).ceil() {
                    seconds if seconds > 0.0 => format!("{} {seconds} s", ability.name),
                    _ => ability.name.clone(),
                };
                availability(&caption, help.trim(), is_ready, aiming == Aiming::Ability(id))
            }
        })
    }
}
