//! The habits, pace, stance and formation that suit a Flag now.

use super::{General, Plan, Role, general::Piece, plan::Posture};
use crate::{
    battle::{Activity, Order},
    data::{Formation, Goal, Habit, Id, Stance},
};

/// It takes a stance for an enemy this near, and closes its ranks for one this near.
const AT_HAND: (f32, f32) = (6.0, 45.0);
/// Another stance or formation must be this much better than its own.
const WORTH_CHANGING: f64 = 1.04;
/// It runs only while it has this share of its stamina.
const FRESH: f64 = 0.7;

impl<'a> General<'a> {
    /// Only orders that take no time, and only those that would change something.
    pub(super) fn drill(&self, piece: Piece<'a>, plan: &Plan) -> Vec<Order> {
        let mut orders = Vec::new();
        let skirmishes = self.skill.knows_tactics && piece.role.shoots();
        for (habit, on) in [(Habit::Skirmish, skirmishes), (Habit::Hold, self.skill.knows_tactics)] {
            orders.extend((on && !piece.habits.has(habit)).then_some(Order::Habit { habit, on }));
        }
        let races = matches!(self.goal(), Some(Goal::Hold { .. })) && plan.posture == Posture::Hold;
        let flanks = self.skill.is_veteran && plan.posture == Posture::Assault && piece.role.brawls();
        let runs = self.skill.knows_tactics
            && piece.stamina > FRESH
            && (races || flanks)
            && matches!(piece.orders.first(), Some(Order::Move(_)));
        orders.extend((runs != piece.running).then_some(if runs { Order::Run } else { Order::Walk }));
        if self.skill.is_veteran && piece.situation.can_act() {
            let stance = self.stance(piece).filter(|stance| piece.situation.stance != Some(*stance));
            orders.extend(stance.map(|stance| Order::Stance { stance: stance.into() }));
            let formation = self.formation(piece).filter(|formation| piece.situation.formation != Some(*formation));
            orders.extend(formation.map(|formation| Order::Formation { formation: formation.into() }));
        }
        orders
    }

    /// The one that trades blows best with the enemies at hand, or else its usual one.
    fn stance(&self, piece: Piece<'a>) -> Option<Id<Stance>> {
        let (catalog, own) = (&self.battle.catalog, piece.situation.stance?);
        let near: Vec<_> = self.foes_within(piece.flag, AT_HAND.0).collect();
        let Activity::Fighting { foe } = piece.activity else {
            return catalog.units[piece.unit].stance.or(self.battle.rules().stance);
        };
        let foe = self.view.flag(foe)?;
        let merit = |stance: Id<Stance>| {
            let posed = piece.supposing(|situation| situation.stance = Some(stance));
            let risk = |enemy: &Piece| {
                let attention = if enemy.activity == (Activity::Fighting { foe: piece.id }) { 1.0 } else { 0.4 };
                self.harm_as(enemy, enemy, &posed, false) * attention
            };
            // What it deals, less what it takes, each in the might that is lost by it.
            self.harm_as(&piece, &posed, foe, false) * self.might(foe)
                - near.iter().map(risk).sum::<f64>() * self.might(&piece)
        };
        let margin = self.harm(&piece, foe, false) * self.might(foe) * (WORTH_CHANGING - 1.0);
        let merits = catalog.stances.iter().map(|(id, _)| (merit(id) + if id == own { margin } else { 0.0 }, id));
        merits.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id)| id)
    }

    /// The one that best turns the shots that it is under, or else its usual one.
    fn formation(&self, piece: Piece<'a>) -> Option<Id<Formation>> {
        let (catalog, own) = (&self.battle.catalog, piece.situation.formation?);
        let unit = &catalog.units[piece.unit];
        let is_threatened = self
            .foes_within(piece.flag, AT_HAND.1)
            .any(|foe| foe.role.brawls() && piece.role != Role::Shooter || foe.role == Role::Horse);
        let shooter = self.foes().find(|foe| foe.role.shoots() && foe.gap_to(&piece) < self.range_against(foe, &piece));
        let Some(shooter) = shooter.filter(|_| !is_threatened && !matches!(piece.activity, Activity::Fighting { .. }))
        else {
            return self.battle.usual_formation(unit);
        };
        let risk = |formation: Id<Formation>| {
            let posed = piece.supposing(|situation| situation.formation = Some(formation));
            self.harm_as(&shooter, &shooter, &posed, true) * if formation == own { 1.0 } else { WORTH_CHANGING }
        };
        let choices = catalog.formations.iter().filter(|(_, formation)| formation.suits(unit));
        choices.map(|(id, _)| (risk(id), id)).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id)| id)
    }
}
