//! A stroke that raises, lowers, smooths or levels the ground.

use std::sync::Arc;

use bevy::math::{Rect, UVec2, Vec2};

use super::{
    document::{Document, EditedFile},
    things::number_text,
};
use crate::{
    defs::{Battlefield, HeightPicture, Heightmap},
    files::quoted,
};

/// As finely as a field is baked.
const METRES_PER_SAMPLE: f32 = 2.0;
const MOST_SAMPLES: u32 = 513;
/// A dab at full strength raises the middle of the brush by this share of its radius.
const RISE: f32 = 0.05;
/// The range of a new heightmap, and the metres that are added when ground goes beyond the range.
const FIRST_RANGE: (f32, f32) = (-10.0, 30.0);
const HEADROOM: f32 = 20.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Brush {
    Raise,
    Lower,
    Smooth,
    /// To the height at which the stroke began.
    Level,
}

pub(super) struct Sculpting {
    brush: Brush,
    battlefield: Arc<Battlefield>,
    count: UVec2,
    /// Of the heightmap alone, row by row.
    metres: Vec<f32>,
    range: (f32, f32),
    level: f32,
    last_dab: Vec2,
    /// What has changed since it was last shown.
    pub unshown: Option<Rect>,
}

impl Sculpting {
    pub fn begin(brush: Brush, battlefield: Arc<Battlefield>, at: Vec2) -> Self {
        let map = battlefield.heightmap.as_ref();
        let wanted = ((battlefield.size / METRES_PER_SAMPLE).ceil().as_uvec2() + 1).min(UVec2::splat(MOST_SAMPLES));
        let count = map.map_or(wanted, |map| map.picture.size().max(wanted));
        let place = |index: u32| UVec2::new(index % count.x, index / count.x).as_vec2() / (count - 1).as_vec2();
        let metres =
            (0..count.element_product()).map(|index| map.map_or(0.0, |map| map.height_at(place(index)))).collect();
        let range = map.map_or(FIRST_RANGE, |map| (map.low, map.high));
        Self { brush, count, metres, range, level: battlefield.height_at(at), last_dab: at, unshown: None, battlefield }
    }

    /// Dabs evenly along the way, however far the pointer has jumped.
    pub fn stroke_to(&mut self, at: Vec2, radius: f32, strength: f32) {
        while self.last_dab.distance(at) >= radius / 3.0 {
            self.last_dab = self.last_dab.move_towards(at, radius / 3.0);
            self.dab(self.last_dab, radius, strength);
        }
    }

    pub fn dab(&mut self, at: Vec2, radius: f32, strength: f32) {
        let size = self.battlefield.size;
        let step = size / (self.count - 1).as_vec2();
        let radius = radius.max(1.5 * step.max_element());
        let sample = |point: Vec2| ((point + size / 2.0) / step).round().as_uvec2().min(self.count - 1);
        let place = |sample: UVec2| sample.as_vec2() * step - size / 2.0;
        let index = |sample: UVec2| (sample.y * self.count.x + sample.x) as usize;
        let ground = |sample: UVec2| self.metres[index(sample)] + self.battlefield.height_of_hills(place(sample));
        let rise = |own: UVec2| match self.brush {
            Brush::Raise => RISE * radius,
            Brush::Lower => -RISE * radius,
            Brush::Level => self.level - ground(own),
            Brush::Smooth => {
                let round = (0..9).map(|near| Vec2::new((near % 3 - 1) as f32, (near / 3 - 1) as f32));
                let reach = step.max(Vec2::splat(radius / 5.0));
                round.map(|offset| ground(sample(place(own) + offset * reach))).sum::<f32>() / 9.0 - ground(own)
            }
        };
        let [first, last] = [at - radius, at + radius].map(sample);
        let under = (first.y..=last.y).flat_map(|z| (first.x..=last.x).map(move |x| UVec2::new(x, z)));
        let change = |own: UVec2| {
            let share = (1.0 - place(own).distance_squared(at) / (radius * radius)).max(0.0);
            (index(own), rise(own) * share * share * strength.min(1.0))
        };
        let changes: Vec<_> = under.map(change).collect();
        for (index, change) in changes {
            let height = (self.metres[index] + change).clamp(-1900.0, 8900.0);
            self.metres[index] = height;
            if height < self.range.0 {
                self.range.0 = (height - HEADROOM).floor();
            } else if height > self.range.1 {
                self.range.1 = (height + HEADROOM).ceil();
            }
        }
        let touched = Rect::from_center_half_size(at, radius + 2.0 * step);
        self.unshown = Some(self.unshown.map_or(touched, |area| area.union(touched)));
    }

    fn heightmap(&self) -> Heightmap {
        let (low, high) = self.range;
        let shares = self.metres.iter().map(|height| (height - low) / (high - low).max(1e-6));
        Heightmap { file: String::new(), low, high, picture: HeightPicture::of_shares(self.count, shares).into() }
    }

    /// As the stroke has left it so far.
    pub fn battlefield(&self) -> Battlefield {
        Battlefield { heightmap: Some(self.heightmap()), ..(*self.battlefield).clone() }
    }

    pub fn finish(self, document: &mut Document) -> Result<(), String> {
        let Heightmap { low, high, picture, .. } = self.heightmap();
        let id = document.sculpted_id();
        let address = EditedFile::Battlefield.root().field("heightmap");
        let values = [("file", quoted(&id)), ("low", number_text(low)), ("high", number_text(high))];
        match &self.battlefield.heightmap {
            Some(old) => {
                let is_same =
                    [document.now.ground.as_ref().is_some_and(|(old, _)| *old == id), old.low == low, old.high == high];
                let changed = values.into_iter().zip(is_same).filter(|(_, is_same)| !is_same);
                document.set_all(&changed.map(|((name, text), _)| (address.field(name), text)).collect::<Vec<_>>())?;
            }
            None => document.set(
                &address,
                format!("Heightmap({})", values.map(|(name, text)| format!("{name}: {text}")).join(", ")),
            )?,
        }
        document.now.ground = Some((id, picture.encode().into()));
        document.parse();
        Ok(())
    }
}
