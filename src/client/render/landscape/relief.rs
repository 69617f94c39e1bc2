//! The grids that the ground is drawn on. They are even over the field, and ever coarser from there to the horizon.

use std::ops::Range;

use bevy::prelude::*;
use rayon::prelude::*;

use super::Country;

const TEXELS_PER_METRE: f32 = 3.0;
const MAX_TEXELS: f32 = 2048.0;
const METRES_PER_STEP: f32 = 2.0;
const MAX_STEPS: f32 = 400.0;
/// On each side of the field.
const RIM_TEXELS: f32 = 448.0;
const RIM_STEPS: u32 = 28;
const HORIZON: f32 = 30_000.0;

/// Along x or z.
pub(in crate::client::render) struct GroundAxis {
    half: f32,
    /// Over the field.
    texels: f32,
    /// Each texel of the rim is wider than the last by this share.
    growth: f32,
    /// Where the mesh has its vertices.
    pub stations: Vec<f32>,
}

impl GroundAxis {
    fn new(extent: f32, reach: f32) -> Self {
        // A multiple of 32, so that the map can be halved.
        let texels = ((extent * TEXELS_PER_METRE).clamp(256.0, MAX_TEXELS) / 32.0).ceil() * 32.0;
        let growth = (0..30).fold(0.01, |growth: f32, _| (reach * growth * texels / extent).ln_1p() / RIM_TEXELS);
        let mut axis = Self { half: extent / 2.0, texels, growth: growth.max(1e-4), stations: Vec::new() };
        let rim = (1..=RIM_STEPS).map(|step| axis.metres_out(RIM_TEXELS * step as f32 / RIM_STEPS as f32));
        let last = axis.metres_out(RIM_TEXELS);
        let beyond =
            rim.chain([1.3, 2.0, 3.0, 5.0].map(|times| last * times)).chain([HORIZON]).map(|out| axis.half + out);
        let steps = (extent / METRES_PER_STEP).ceil().min(MAX_STEPS);
        let within = (0..=steps as u32).map(|step| (step as f32 / steps - 0.5) * extent);
        axis.stations = beyond.clone().rev().map(|station| -station).chain(within).chain(beyond).collect();
        axis
    }

    pub(super) fn texel_size(&self) -> f32 {
        2.0 * self.half / self.texels
    }

    fn metres_out(&self, texels_out: f32) -> f32 {
        self.texel_size() * (self.growth * texels_out).exp_m1() / self.growth
    }

    pub(super) fn texel_count(&self) -> u32 {
        (self.texels + 2.0 * RIM_TEXELS) as u32
    }

    /// The middle of each texel.
    pub(super) fn texel_places(&self) -> Vec<f32> {
        let place = |texel: u32| {
            let from_middle = texel as f32 + 0.5 - self.texel_count() as f32 / 2.0;
            match from_middle.abs() - self.texels / 2.0 {
                ..0.0 => from_middle * self.texel_size(),
                out => (self.half + self.metres_out(out)).copysign(from_middle),
            }
        };
        (0..self.texel_count()).map(place).collect()
    }

    /// In texels from the start of the map.
    pub(super) fn texel_at(&self, place: f32) -> f32 {
        let from_middle = match (place.abs() - self.half) / self.texel_size() {
            ..0.0 => place / self.texel_size(),
            out => (self.texels / 2.0 + ((out * self.growth).ln_1p() / self.growth).min(RIM_TEXELS)).copysign(place),
        };
        from_middle + self.texel_count() as f32 / 2.0
    }

    /// The station before a place, and how far that is toward the next.
    pub(super) fn step_at(&self, place: f32) -> (usize, f32) {
        let step = self.stations.partition_point(|station| *station <= place).clamp(1, self.stations.len() - 1) - 1;
        (step, super::ramp(self.stations[step], self.stations[step + 1], place))
    }

    pub fn stations_between(&self, least: f32, most: f32) -> Range<usize> {
        self.stations.partition_point(|station| *station < least)
            ..self.stations.partition_point(|station| *station <= most)
    }
}

pub(in crate::client::render) struct Relief {
    pub x: GroundAxis,
    pub z: GroundAxis,
    /// At each vertex, row by row: the slope along x, the height, and the slope along z.
    pub(super) samples: Vec<Vec3>,
    /// The lowest and the highest of the field.
    pub(super) heights: Range<f32>,
    /// Slopes are shaded as if they were so many times as steep, or a gentle hill would not show.
    pub(super) emphasis: f32,
}

impl Relief {
    pub fn new(country: &Country) -> Self {
        let size = country.battlefield.size;
        let [x, z] = size.to_array().map(|extent| GroundAxis::new(extent, country.reach));
        let samples = vec![Vec3::ZERO; x.stations.len() * z.stations.len()];
        let mut relief = Self { x, z, samples, heights: 0.0..0.0, emphasis: 0.0 };
        relief.resample(country, Rect { min: Vec2::MIN, max: Vec2::MAX });
        (relief.heights, relief.emphasis) = relief.survey();
        relief
    }

    /// The slopes change a vertex beyond the area too.
    pub fn resample(&mut self, country: &Country, area: Rect) {
        let Self { x, z, samples, .. } = self;
        let width = x.stations.len();
        let columns = x.stations_between(area.min.x, area.max.x);
        let rows = z.stations_between(area.min.y, area.max.y);
        samples[rows.start * width..rows.end * width].par_chunks_mut(width).zip(&z.stations[rows.clone()]).for_each(
            |(row, &z)| {
                columns.clone().for_each(|column| row[column].y = country.height_at(Vec2::new(x.stations[column], z)));
            },
        );
        let slope = |stations: &[f32], index: usize, height: &dyn Fn(usize) -> f32| {
            let before = index.saturating_sub(1);
            let after = (index + 1).min(stations.len() - 1);
            (height(after) - height(before)) / (stations[after] - stations[before])
        };
        let widened = |range: &Range<usize>, count: usize| range.start.saturating_sub(1)..(range.end + 1).min(count);
        for down in widened(&rows, z.stations.len()) {
            for across in widened(&columns, width) {
                let along_x = slope(&x.stations, across, &|other| samples[down * width + other].y);
                let along_z = slope(&z.stations, down, &|other| samples[other * width + across].y);
                let sample = &mut samples[down * width + across];
                *sample = Vec3::new(along_x, sample.y, along_z);
            }
        }
    }

    /// What `heights` and `emphasis` should be.
    fn survey(&self) -> (Range<f32>, f32) {
        let mut heights = f32::MAX..f32::MIN;
        let mut steepest = 0.0_f32;
        let field = Rect::from_center_half_size(Vec2::ZERO, Vec2::new(self.x.half, self.z.half) + 0.01);
        for sample in self.vertices_in(field).map(|(index, _)| self.samples[index]) {
            heights = heights.start.min(sample.y)..heights.end.max(sample.y);
            steepest = steepest.max(sample.x.hypot(sample.z));
        }
        (heights, (0.75 / steepest.max(0.01)).clamp(1.2, 4.5))
    }

    /// Its ground has been reshaped so far that the whole would now be shaded otherwise.
    pub fn is_outgrown(&self) -> bool {
        let (heights, emphasis) = self.survey();
        let span = (self.heights.end - self.heights.start).max(6.0);
        let drift = (heights.start - self.heights.start).abs().max((heights.end - self.heights.end).abs());
        drift > span / 4.0 || !(0.7..1.4).contains(&(emphasis / self.emphasis))
    }

    pub fn vertex_count(&self) -> usize {
        self.samples.len()
    }

    /// Each vertex within an area, with its place.
    pub fn vertices_in(&self, area: Rect) -> impl Iterator<Item = (usize, Vec2)> {
        let columns = self.x.stations_between(area.min.x, area.max.x);
        self.z.stations_between(area.min.y, area.max.y).flat_map(move |row| {
            let vertex = move |column: usize| {
                (row * self.x.stations.len() + column, Vec2::new(self.x.stations[column], self.z.stations[row]))
            };
            columns.clone().map(vertex)
        })
    }

    /// Between the vertices. Each pair is from `step_at`.
    #[inline]
    pub(super) fn sample(&self, (column, across): (usize, f32), (row, down): (usize, f32)) -> Vec3 {
        let along = |first: usize| self.samples[first].lerp(self.samples[first + 1], across);
        let first = row * self.x.stations.len() + column;
        along(first).lerp(along(first + self.x.stations.len()), down)
    }

    pub fn height_at(&self, at: Vec2) -> f32 {
        self.sample(self.x.step_at(at.x), self.z.step_at(at.y)).y
    }

    /// How much sun ground of this slope gets, where level ground gets 1.
    pub fn sunniness(&self, slope: Vec2, toward_sun: Vec3) -> f32 {
        // Under a low sun or a high one, a hill must show as well.
        let lean = slope.dot(toward_sun.xz().normalize_or(Vec2::X)) * self.emphasis;
        (1.0 - 1.25 * lean - 0.35 * slope.length() * self.emphasis).clamp(0.0, 1.55)
    }
}
