//! The habits, pace, stance and formation that suit a Flag now.

use super::{ArmyAi, Plan, Role, army::AiFlag, plan::Posture};
use crate::{
    battle::{Activity, Order},
    defs::{Formation, Goal, Habit, Stance},
    files::Id,
};

/// It takes a stance for an enemy this near, and closes its ranks for one this near.
const AT_HAND: (f32, f32) = (6.0, 45.0);
/// Another stance or formation must be this much better than its own.
const WORTH_CHANGING: f64 = 1.04;
/// It runs only while it has this share of its stamina.
const FRESH: f64 = 0.7;

impl<'a> ArmyAi<'a> {
    /// Only orders that take no time, and only those that would change something.
    pub(super) fn settings(&self, squad: AiFlag<'a>, plan: &Plan) -> Vec<Order> {
        let mut orders = Vec::new();
        let skirmishes = self.skill.knows_tactics && squad.role.shoots();
        for (habit, on) in [(Habit::Skirmish, skirmishes), (Habit::Hold, self.skill.knows_tactics)] {
            orders.extend((on && !squad.habits.has(habit)).then_some(Order::Habit { habit, on }));
        }
        let races = matches!(self.goal(), Some(Goal::Hold { .. })) && plan.posture == Posture::Hold;
        let flanks = self.skill.is_expert && plan.posture == Posture::Assault && squad.role.brawls();
        let runs = self.skill.knows_tactics
            && squad.stamina > FRESH
            && (races || flanks)
            && matches!(squad.orders.first(), Some(Order::Move(_)));
        orders.extend((runs != squad.running).then_some(if runs { Order::Run } else { Order::Walk }));
        if self.skill.is_expert && squad.tags.can_act() {
            let stance = self.stance(squad).filter(|stance| squad.tags.stance != Some(*stance));
            orders.extend(stance.map(|stance| Order::Stance { stance: stance.into() }));
            let formation = self.formation(squad).filter(|formation| squad.tags.formation != Some(*formation));
            orders.extend(formation.map(|formation| Order::Formation { formation: formation.into() }));
        }
        orders
    }

    /// The one that trades blows best with the enemies at hand, or else its usual one.
    fn stance(&self, squad: AiFlag<'a>) -> Option<Id<Stance>> {
        let catalog = &self.battle.catalog;
        let own = squad.tags.stance?;
        let near: Vec<_> = self.foes_within(squad.flag, AT_HAND.0).collect();
        let Activity::Fighting { foe } = squad.activity else {
            return catalog.units[squad.unit].stance.or(self.battle.rules().stance);
        };
        let foe = self.view.flag(foe)?;
        let merit = |stance: Id<Stance>| {
            let posed = squad.supposing(|tags| tags.stance = Some(stance));
            let risk = |enemy: &AiFlag| {
                let attention = if enemy.activity == (Activity::Fighting { foe: squad.id }) { 1.0 } else { 0.4 };
                self.harm_as(enemy, enemy, &posed, false) * attention
            };
            // What it deals, less what it takes, each in the might that is lost by it.
            self.harm_as(&squad, &posed, foe, false) * self.might(foe)
                - near.iter().map(risk).sum::<f64>() * self.might(&squad)
        };
        let margin = self.harm(&squad, foe, false) * self.might(foe) * (WORTH_CHANGING - 1.0);
        let merits = catalog.stances.iter().map(|(id, _)| (merit(id) + if id == own { margin } else { 0.0 }, id));
        merits.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id)| id)
    }

    /// The one that best turns the shots that it is under, or else its usual one.
    fn formation(&self, squad: AiFlag<'a>) -> Option<Id<Formation>> {
        let catalog = &self.battle.catalog;
        let own = squad.tags.formation?;
        let unit = &catalog.units[squad.unit];
        let is_threatened = self
            .foes_within(squad.flag, AT_HAND.1)
            .any(|foe| foe.role.brawls() && squad.role != Role::Shooter || foe.role == Role::Horse);
        let shooter = self.foes().find(|foe| foe.role.shoots() && foe.gap_to(&squad) < self.range_against(foe, &squad));
        let is_fighting = matches!(squad.activity, Activity::Fighting { .. });
        let shooter = match shooter {
            Some(shooter) if !is_threatened && !is_fighting => shooter,
            _ => return self.battle.usual_formation(unit),
        };
        let risk = |formation: Id<Formation>| {
            let posed = squad.supposing(|tags| tags.formation = Some(formation));
            self.harm_as(&shooter, &shooter, &posed, true) * if formation == own { 1.0 } else { WORTH_CHANGING }
        };
        let choices = catalog.formations.iter().filter(|(_, formation)| formation.suits(unit));
        choices.map(|(id, _)| (risk(id), id)).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id)| id)
    }
}
