//! Which clip a soldier plays, and how far into it he is.

use bevy::prelude::*;

/// Seconds in which one clip gives way to the next.
const BLEND_SECONDS: f32 = 0.2;
const FLASH_SECONDS: f32 = 0.2;

/// What a soldier is seen to do.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AnimatorState {
    /// Standing.
    Idle,
    /// Walking.
    Move,
    /// Striking in melee.
    Attack,
    /// Loosing a missile.
    Shoot,
    /// Falling, and then lying dead.
    Die,
    /// Running.
    Run,
    /// Using an ability.
    Cast,
    /// Standing ready for a charge.
    Brace,
    /// Lying low.
    Hide,
    /// Sitting to rest.
    Sit,
    /// Asleep.
    Sleep,
    /// Flinching from a blow.
    Hit,
    /// Cheering a victory.
    Cheer,
}

/// A soldier's own animation.
#[derive(Component, Reflect, Clone, Copy, Debug)]
pub struct Animator {
    pub(crate) state: AnimatorState,
    /// From 0 to 1 through the clip.
    pub(crate) phase: f32,
    /// How far the phase moved in the last tick, for drawing between ticks.
    pub(crate) advanced: f32,
    /// The pose he is leaving, and how much of it is left.
    pub(crate) previous: (AnimatorState, f32),
    pub(crate) lingering: f32,
    /// 1 in the tick in which he is struck, and then less.
    pub(crate) flash: f32,
}

impl Animator {
    /// What he is doing.
    pub fn state(&self) -> AnimatorState {
        self.state
    }

    /// How far through it he is, from 0 to 1.
    pub fn phase(&self) -> f32 {
        self.phase
    }

    pub(crate) fn is_alive(&self) -> bool {
        self.state != AnimatorState::Die
    }

    pub(super) fn idle(phase: f32) -> Self {
        Self {
            state: AnimatorState::Idle,
            phase,
            advanced: 0.0,
            previous: (AnimatorState::Idle, phase),
            lingering: 0.0,
            flash: 0.0,
        }
    }

    /// Starts the clip at `phase`, unless it is playing already.
    #[inline]
    pub(super) fn play(&mut self, state: AnimatorState, phase: f32) {
        if state != self.state {
            *self = Self { state, phase, advanced: 0.0, previous: (self.state, self.phase), lingering: 1.0, ..*self };
        }
    }

    pub(super) fn strike(&mut self, is_mortal: bool, seconds: f32) {
        self.play(if is_mortal { AnimatorState::Die } else { AnimatorState::Hit }, 0.0);
        // This tick's fading is still to come.
        self.flash = 1.0 + seconds / FLASH_SECONDS;
    }

    /// `cycles` is below zero for one who walks backward.
    #[inline]
    pub(super) fn advance(&mut self, cycles: f32, seconds: f32) {
        let phase = self.phase + cycles;
        let (phase, advanced) = match self.state {
            AnimatorState::Die | AnimatorState::Shoot | AnimatorState::Hit => {
                (phase.min(1.0), phase.min(1.0) - self.phase)
            }
            _ => (fraction(phase), cycles),
        };
        self.phase = phase;
        self.advanced = advanced;
        self.lingering = (self.lingering - seconds / BLEND_SECONDS).max(0.0);
        self.flash = (self.flash - seconds / FLASH_SECONDS).max(0.0);
    }
}

/// From 0 up to 1. `floor` would be a call on a processor of the baseline.
#[inline]
pub(super) fn fraction(number: f32) -> f32 {
    let rest = number - (number as i32) as f32;
    rest + f32::from(rest < 0.0)
}
