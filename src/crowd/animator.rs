//! Which clip a soldier plays, and how far into it he is.

use bevy::prelude::*;

use super::Quirks;

/// Seconds in which one clip gives way to the next.
const BLEND_SECONDS: f32 = 0.2;
const FLASH_SECONDS: f32 = 0.2;
const FLINCH_SECONDS: f32 = 0.45;
const FALL_SECONDS: f32 = 1.1;
const REAR_SECONDS: f32 = 1.6;
const SWING_SECONDS: f64 = 1.3;

/// What a soldier is seen to do.
#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum AnimatorState {
    /// Standing.
    #[default]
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
    /// Rearing before braced spears.
    Rear,
    /// Beating its wings. Only the renderer shows this, in place of standing or marching.
    Fly,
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
    pub(crate) previous: AnimatorState,
    pub(crate) previous_phase: f32,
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
            previous: AnimatorState::Idle,
            previous_phase: phase,
            lingering: 0.0,
            flash: 0.0,
        }
    }

    pub(super) fn lying_dead() -> Self {
        Self { state: AnimatorState::Die, ..Self::idle(1.0) }
    }

    /// Starts the clip at `phase`, unless it is playing already.
    #[inline]
    pub(super) fn play(&mut self, state: AnimatorState, phase: f32) {
        if state != self.state {
            let Self { state: previous, phase: previous_phase, flash, .. } = *self;
            *self = Self { state, phase, advanced: 0.0, previous, previous_phase, lingering: 1.0, flash };
        }
    }

    pub(super) fn strike(&mut self, is_mortal: bool, seconds: f32) {
        if is_mortal || self.state != AnimatorState::Rear {
            self.play(if is_mortal { AnimatorState::Die } else { AnimatorState::Hit }, 0.0);
        }
        // This tick's fading is still to come.
        self.flash = 1.0 + seconds / FLASH_SECONDS;
    }

    #[inline]
    pub(super) fn fall(&mut self, clock: &AnimationClock) {
        if self.phase < 1.0 || self.advanced > 0.0 {
            self.advance_to_end(clock.fall);
            self.fade(clock);
        }
    }

    /// Plays a tick of what he is doing, unless he is flinching. `cycles` is as a [`SoldierBlock`](super::blocks::SoldierBlock)
    /// has it, and below zero for one who walks backward.
    #[inline(always)]
    pub(super) fn follow(
        &mut self,
        state: AnimatorState,
        cycles: f32,
        (quirks, has_loosed): (Quirks, bool),
        clock: &AnimationClock,
    ) {
        if state != self.state && !self.change_to(state, cycles, quirks, clock) {
            self.advance_to_end(if self.state == AnimatorState::Rear { clock.rear } else { clock.flinch });
        } else if state == AnimatorState::Shoot {
            self.phase = if has_loosed { 0.0 } else { self.phase };
            self.advance_to_end(cycles);
        } else {
            self.advanced = cycles;
            if state == AnimatorState::Attack {
                // One who changes lanes hastens or lingers until he is in time with his new man.
                let late = fraction(clock.beat + cycles - self.phase + 0.5) - 0.5;
                self.advanced = late.max(0.5 * clock.swing).min(1.6 * clock.swing);
            }
            self.phase = fraction(self.phase + self.advanced);
        }
        self.fade(clock);
    }

    /// Returns false if he must finish flinching or rearing first.
    #[inline(never)]
    fn change_to(&mut self, state: AnimatorState, cycles: f32, quirks: Quirks, clock: &AnimationClock) -> bool {
        let is_gait = |state| matches!(state, AnimatorState::Move | AnimatorState::Run);
        let is_flinching = self.state == AnimatorState::Hit && (!is_gait(state) || self.flash >= 1.0);
        if self.phase < 1.0 && (is_flinching || self.state == AnimatorState::Rear) {
            return false;
        }
        let start = match state {
            // A change of gait keeps the same foot forward.
            _ if is_gait(state) && is_gait(self.state) => self.phase,
            AnimatorState::Attack => fraction(clock.beat + cycles - clock.swing),
            AnimatorState::Shoot => 0.0,
            _ => quirks.get(0),
        };
        self.play(state, start);
        true
    }

    #[inline(always)]
    fn advance_to_end(&mut self, cycles: f32) {
        let phase = (self.phase + cycles).min(1.0);
        self.advanced = phase - self.phase;
        self.phase = phase;
    }

    #[inline(always)]
    fn fade(&mut self, clock: &AnimationClock) {
        let lower = |value: f32, by: f32| if value > by { value - by } else { 0.0 };
        self.lingering = lower(self.lingering, clock.blend);
        self.flash = lower(self.flash, clock.flash);
    }
}

/// How far each thing goes in this tick, from 0 to 1.
pub(super) struct AnimationClock {
    blend: f32,
    flash: f32,
    flinch: f32,
    fall: f32,
    rear: f32,
    swing: f32,
    /// How far through a swing those are who keep the beat.
    beat: f32,
}

impl AnimationClock {
    pub fn new(tick: f64, now: f64) -> Self {
        let seconds = tick as f32;
        Self {
            blend: seconds / BLEND_SECONDS,
            flash: seconds / FLASH_SECONDS,
            flinch: seconds / FLINCH_SECONDS,
            fall: seconds / FALL_SECONDS,
            rear: seconds / REAR_SECONDS,
            swing: (tick / SWING_SECONDS) as f32,
            beat: (now / SWING_SECONDS).fract() as f32,
        }
    }
}

/// From 0 up to 1. `floor` would be a call on a processor of the baseline.
#[inline(always)]
pub(super) fn fraction(number: f32) -> f32 {
    /// Adding this leaves a float no room for a fraction.
    const ROUNDER: f32 = 1.5 * (1 << 23) as f32;
    let rest = number - ((number + ROUNDER) - ROUNDER);
    rest + f32::from(rest < 0.0)
}
