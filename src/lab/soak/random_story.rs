//! Plans, goals and triggers by lot.

use bevy::prelude::*;

use crate::{
    battle::{FlagId, Rng},
    defs::{
        ArmyRef, Catalog, Directive, DivisionId, Goal, March, Order, Scenario, StoryAction, StoryTrigger, TriggerId,
        Troops, When,
    },
};

const TRIGGERS: u16 = 6;

struct StoryDice<'a> {
    dice: Rng,
    catalog: &'a Catalog,
    field: Vec2,
    /// Each Flag's army, and each division's.
    flags: Vec<usize>,
    divisions: Vec<usize>,
}

/// Gives a story to one battle in three.
pub(super) fn add_story(scenario: &mut Scenario, catalog: &Catalog, field: Vec2, mut dice: Rng) {
    let flags: Vec<_> = scenario.flags().map(|(army, _)| army).collect();
    if flags.is_empty() || dice.die(3) != 1 {
        return;
    }
    let divisions = scenario.divisions.iter().map(|division| division.army).collect();
    let mut story = StoryDice { dice, catalog, field, flags, divisions };
    for (index, army) in scenario.armies.iter_mut().enumerate() {
        army.plan = Some(story.plan(index));
        let flag = story.flag();
        army.goals.push(match story.flags[flag.index()] == index {
            true => Goal::Escort { flag, to: story.place(), radius: 15.0 },
            false => Goal::Slay { flag },
        });
        for flag in &mut army.flags {
            flag.held_back = flag.arrives == 0.0 && story.dice.share() < 0.15;
        }
    }
    let held: Vec<_> = (0..).zip(scenario.flags()).filter(|(_, (_, flag))| flag.held_back).map(|(id, _)| id).collect();
    for index in 0..TRIGGERS {
        let arrival = story.dice.pick(&held).map(|id| StoryAction::Arrive { troops: Troops::Flag(FlagId(*id)) });
        let then = arrival.into_iter().chain([story.action()]).collect();
        scenario.triggers.push(StoryTrigger { id: index.to_string(), when: story.when(index), then });
    }
}

impl StoryDice<'_> {
    fn flag(&mut self) -> FlagId {
        FlagId(self.dice.die(self.flags.len() as u32) - 1)
    }

    fn army(&mut self) -> ArmyRef {
        let flag = self.flag();
        ArmyRef(self.flags[flag.index()] as u8)
    }

    fn place(&mut self) -> Vec2 {
        (Vec2::new(self.dice.share() as f32, self.dice.share() as f32) - 0.5) * self.field * 0.6
    }

    fn plan(&mut self, army: usize) -> Directive {
        let flag = self.flag();
        match self.dice.die(6) {
            1 => Directive::Defend { at: self.place(), radius: 40.0 },
            2 => Directive::Take { at: self.place() },
            3 if self.flags[flag.index()] == army => Directive::Guard { flag },
            4 => Directive::Wait,
            _ => Directive::Attack,
        }
    }

    /// `earlier` triggers have been drawn already.
    fn when(&mut self, earlier: u16) -> When {
        let seconds = self.dice.share() * 90.0;
        match self.dice.die(10) {
            1 => When::Destroyed { flag: self.flag() },
            2 => When::Routs { flag: self.flag() },
            3 => When::Enters { army: self.army(), at: self.place(), radius: 50.0 },
            4 => When::Losses { army: self.army(), share: 0.2 },
            5 if earlier > 0 => When::After { trigger: TriggerId(earlier - 1), seconds },
            6 => When::Any { of: vec![self.when(earlier), self.when(earlier)] },
            7 => When::All { of: vec![When::Time { seconds }, When::Not { of: vec![self.when(earlier)] }] },
            _ => When::Time { seconds },
        }
    }

    fn action(&mut self) -> StoryAction {
        let army = self.army();
        let own = (0..).zip(&self.divisions).filter(|(_, of)| **of == usize::from(army.0));
        let own: Vec<_> = own.map(|(id, _)| Some(DivisionId(id))).chain([None]).collect();
        match self.dice.die(12) {
            1 => StoryAction::Win { army },
            2 | 3 if let Some(id) = self.catalog.weather.draw(&mut self.dice) => StoryAction::Weather { id },
            4..=7 => {
                StoryAction::Orders { flag: self.flag(), orders: vec![Order::AttackMove(March::to(self.place()))] }
            }
            _ => {
                let division = self.dice.pick(&own).copied().flatten();
                StoryAction::Plan { army, division, plan: self.plan(army.0.into()) }
            }
        }
    }
}
