//! Sixteen soldiers' vectors at once.
//!
//! Kernels use only operations that every instruction set rounds alike, so none that is fused or approximate.

use std::ops::{Add, Mul, Sub};

use bevy::math::{Rect, Vec2};
use fearless_simd::{f32x16, mask32x16, prelude::*};

pub(super) const LANES: usize = 16;

/// As they are kept in memory.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(align(64))]
pub(super) struct Vec2Lanes {
    x: [f32; LANES],
    y: [f32; LANES],
}

impl Vec2Lanes {
    pub const fn splat(all: Vec2) -> Self {
        Self { x: [all.x; LANES], y: [all.y; LANES] }
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> Vec2 {
        Vec2::new(self.x[lane], self.y[lane])
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, to: Vec2) {
        self.x[lane] = to.x;
        self.y[lane] = to.y;
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> Vec2x16<S> {
        Vec2x16 { x: f32x16::load_array_ref(simd, &self.x), y: f32x16::load_array_ref(simd, &self.y) }
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, from: Vec2x16<S>) {
        from.x.store_array(&mut self.x);
        from.y.store_array(&mut self.y);
    }
}

/// As they are worked on.
#[derive(Clone, Copy)]
pub(super) struct Vec2x16<S: Simd> {
    pub x: f32x16<S>,
    pub y: f32x16<S>,
}

impl<S: Simd> Vec2x16<S> {
    #[inline(always)]
    pub fn splat(simd: S, all: Vec2) -> Self {
        Self { x: f32x16::splat(simd, all.x), y: f32x16::splat(simd, all.y) }
    }

    #[inline(always)]
    pub fn select(mask: mask32x16<S>, if_true: Self, if_false: Self) -> Self {
        Self { x: mask.select(if_true.x, if_false.x), y: mask.select(if_true.y, if_false.y) }
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> f32x16<S> {
        self.x * other.x + self.y * other.y
    }

    #[inline(always)]
    pub fn perp(self) -> Self {
        Self { x: -self.y, y: self.x }
    }

    #[inline(always)]
    pub fn length_squared(self) -> f32x16<S> {
        self.dot(self)
    }

    /// Never 0, so it can be divided by.
    #[inline(always)]
    pub fn length(self) -> f32x16<S> {
        self.length_squared().max(1e-20).sqrt()
    }

    #[inline(always)]
    pub fn clamp_length_max(self, most: f32) -> Self {
        self * (most / self.length()).min(1.0)
    }

    /// From ahead and to the right of a unit vector, to x and z.
    #[inline(always)]
    pub fn to_world(self, facing: Vec2) -> Self {
        Self { x: self.x * facing.x - self.y * facing.y, y: self.x * facing.y + self.y * facing.x }
    }

    #[inline(always)]
    pub fn to_local(self, facing: Vec2) -> Self {
        self.to_world(Vec2::new(facing.x, -facing.y))
    }

    #[inline(always)]
    pub fn bounds(self) -> Rect {
        Rect {
            min: Vec2::new(self.x.reduce_min(), self.y.reduce_min()),
            max: Vec2::new(self.x.reduce_max(), self.y.reduce_max()),
        }
    }

    /// A bit for each lane that lies within `margin` of the rectangle, along both axes.
    #[inline(always)]
    pub fn near(self, Rect { min, max }: Rect, margin: f32) -> u64 {
        let along_x = self.x.simd_gt(min.x - margin) & self.x.simd_lt(max.x + margin);
        (along_x & self.y.simd_gt(min.y - margin) & self.y.simd_lt(max.y + margin)).to_bitmask()
    }
}

macro_rules! operator {
    ($name:ident $method:ident $other:ty, |$given:ident| $x:expr, $y:expr) => {
        impl<S: Simd> $name<$other> for Vec2x16<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $given: $other) -> Self {
                Self { x: self.x.$method($x), y: self.y.$method($y) }
            }
        }
    };
}

operator!(Add add Vec2x16<S>, |other| other.x, other.y);
operator!(Sub sub Vec2x16<S>, |other| other.x, other.y);
operator!(Add add Vec2, |other| other.x, other.y);
operator!(Sub sub Vec2, |other| other.x, other.y);
operator!(Mul mul f32x16<S>, |factor| factor, factor);
operator!(Mul mul f32, |factor| factor, factor);

/// The bits that are set, the lowest first.
#[inline(always)]
pub(super) fn bits_in(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        bit
    })
}

/// The same, for a mask of one block's lanes. The remainder spares a bounds check.
#[inline(always)]
pub(super) fn lanes_in(bits: u64) -> impl Iterator<Item = usize> {
    bits_in(bits).map(|bit| bit % LANES)
}
