//! An army of any size for the length of one tick, with the Flags that it can see found by place.

use super::{
    ArmyAi,
    army::AiFlag,
    flag_map::{FlagMap, MapCell},
    skill::AiSkill,
};
use crate::{
    battle::{ArmyId, ArmyView, Battle, BattleView, Command, CommandQueue, DivisionId, FlagView, Issuer},
    defs::{Difficulty, Directive, Role},
};

pub(super) struct MappedArmy<'a> {
    pub battle: &'a Battle,
    pub view: ArmyView<'a>,
    pub army: ArmyId,
    /// The AI commands all of it, and not only those divisions that are left to it.
    pub is_commanded: bool,
    /// What the AI commands of it follows the plan of a siege.
    pub is_in_a_siege: bool,
    pub skill: AiSkill,
    pub map: FlagMap<'a>,
    /// Ticks between thoughts, and which of them this is.
    period: u64,
    turn: u64,
}

impl<'a> MappedArmy<'a> {
    pub fn new(
        battle: &'a Battle,
        view: &'a BattleView,
        army: ArmyId,
        is_commanded: bool,
        is_in_a_siege: bool,
    ) -> Self {
        // A player's Flags do their best, whatever the difficulty.
        let skill = AiSkill::of(if is_commanded { battle.difficulty_of(army) } else { Difficulty::Hard });
        let period = battle.ticks_in(skill.seconds_between_thoughts);
        // Armies, and the parts of each, take turns, so that no tick has much more to do than another.
        let turn = (view.tick + 7 * army.index() as u64) % period;
        let view = view.of_army(army);
        Self { battle, view, army, is_commanded, is_in_a_siege, skill, map: FlagMap::of(view), period, turn }
    }

    /// It thinks as a whole in this tick.
    pub fn is_its_turn(&self) -> bool {
        self.turn == 0
    }

    pub fn is_turn_of(&self, cell: MapCell) -> bool {
        cell.turn(self.period) == self.turn
    }

    pub fn is_the_ais(&self, division: DivisionId) -> bool {
        self.is_commanded || self.view.division(division).is_delegated
    }

    pub fn send(&self, queue: &mut CommandQueue, command: Command) {
        queue.send_as(Issuer::Army(self.army), command);
    }

    /// The enemies in sight who are not routing.
    pub fn foes(&self) -> impl Iterator<Item = &'a FlagView> + Clone {
        self.map.foes.iter().copied()
    }

    pub fn ai_flag(&self, flag: &'a FlagView) -> AiFlag<'a> {
        let attacks = flag.cooldowns.armed(self.battle).map(|(_, attack)| attack);
        let role =
            Role::of(self.battle.rules(), &self.battle.catalog.units[flag.unit], attacks, self.battle.foot_pace());
        let range = flag.cooldowns.longest_range(self.battle, flag);
        AiFlag { flag, role: self.battle.role_in_story(flag.id, role.with_range(range)), range }
    }

    /// For what does not depend on its Flags.
    pub fn whole(&self) -> ArmyAi<'a> {
        let Self { battle, view, army, skill, .. } = *self;
        ArmyAi {
            battle,
            view,
            army,
            skill,
            directive: Directive::Attack,
            own: Vec::new(),
            enemies: Vec::new(),
            around: Vec::new(),
        }
    }

    /// With only the Flags in and round one cell.
    pub fn around(&self, cell: MapCell) -> ArmyAi<'a> {
        let around: Vec<_> = self.map.neighbours(cell).collect();
        let enemies: Vec<_> =
            around.iter().filter(|flag| flag.side != self.view.side).map(|flag| self.ai_flag(flag)).collect();
        let friends = around.iter().filter(|flag| flag.army == self.army && flag.stands());
        // Far from the enemy, friends are no matter.
        let own = if enemies.is_empty() { Vec::new() } else { friends.map(|flag| self.ai_flag(flag)).collect() };
        ArmyAi { own, enemies, around, ..self.whole() }
    }
}
