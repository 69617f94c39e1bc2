//! Officers fall last. Each strikes with his own weapons, and the Flag's are for the rest.

use crate::{
    battle::{BatchContext, FlagMut, FlagSnapshot, Notice, Tone, mechanics::combat::Manning},
    defs::Attack,
};

const OFFICER_FELL: Notice = Notice { name: "officer_fell", words: Some(("Officer down!", Tone::Bad)) };

impl FlagSnapshot {
    /// How many of its soldiers use what is this officer's, or else the unit's own.
    #[inline]
    pub(crate) fn users(&self, officer: Option<usize>) -> u32 {
        match officer {
            Some(rank) => u32::from(rank < self.tags.officers),
            None => self.footprint.soldiers.saturating_sub(self.tags.officers as u32),
        }
    }

    #[inline]
    pub(crate) fn strikers(&self, attack: &Attack) -> u32 {
        self.users(attack.officer)
    }
}

pub(in crate::battle) fn count_officers(BatchContext { battle, mut flags, events, .. }: BatchContext) {
    for id in flags.ids() {
        let FlagMut { health, footprint, tags, cooldowns, .. } = flags.get(id);
        if health.officers[0] == 0.0 && tags.officers == 0 {
            continue;
        }
        let living = health.officers_among(footprint.soldiers) as usize;
        if std::mem::replace(&mut tags.officers, living) > living && living > 0 {
            events.push(OFFICER_FELL.of(id));
        }
        let has_men = footprint.soldiers as usize > living;
        for timer in &mut cooldowns.0 {
            timer.manning = match battle.attack(timer.attack).officer {
                None if has_men => Manning::Main,
                Some(rank) if rank < living && has_men => Manning::Spare,
                Some(rank) if rank < living => Manning::Main,
                _ => Manning::Nobody,
            };
        }
    }
}
