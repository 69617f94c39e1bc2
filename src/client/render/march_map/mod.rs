//! A march's land as a map on parchment.

mod canvas;
mod signs;

use bevy::prelude::*;

use super::landscape::{cell_value, noise, ramp};
use crate::{
    campaign::{CampaignData, MapSite, MarchMap, Warband},
    setup::Landscape,
};
use canvas::Canvas;

const PARCHMENT: Vec3 = Vec3::new(0.89, 0.83, 0.67);
const INK: Vec3 = Vec3::new(0.2, 0.14, 0.09);
const RED: Vec3 = Vec3::new(0.66, 0.16, 0.12);
const WATER: Vec3 = Vec3::new(0.45, 0.64, 0.74);
/// A longer march scrolls.
const STAGES_SHOWN: usize = 10;
/// Pixels before the first stage that is shown, and after the last.
const MARGINS: (f32, f32) = (62.0, 44.0);
/// Pixels that the host covers in a day.
const A_DAY: f32 = 26.0;
/// Pixels between two trees.
const SCENERY_PITCH: f32 = 10.0;

/// Where the land lies on the picture, and how much of it can be seen.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::client) struct MapFrame {
    size: Vec2,
    first: usize,
    pitch: f32,
    seed: u64,
    /// The first stage that is too far ahead to be seen.
    unseen: usize,
}

impl MapFrame {
    pub fn new(size: Vec2, warband: &Warband, setting: CampaignData) -> Self {
        let (stages, stage) = (setting.campaign.stages.len(), warband.stage_in(setting));
        let shown = stages.min(STAGES_SHOWN);
        Self {
            size,
            first: stage.saturating_sub(3).min(stages - shown),
            pitch: (size.x - MARGINS.0 - MARGINS.1) / shown as f32,
            seed: warband.seed,
            unseen: stage + setting.campaign.sight,
        }
    }

    pub fn pixel(self, at: Vec2) -> Vec2 {
        Vec2::new(MARGINS.0 + (at.x - self.first as f32) * self.pitch, at.y * self.size.y)
    }

    /// The end of the march is always seen.
    pub fn shows(self, site: &MapSite) -> bool {
        (site.stage < self.unseen || site.onward.is_empty()) && (20.0..self.size.x).contains(&self.pixel(site.at).x)
    }

    fn noise(self, at: Vec2, feature: f32) -> f32 {
        noise(at / feature + (self.seed % 199) as f32)
    }

    /// The field whose country this is.
    fn nearest(self, map: &MarchMap, at: Vec2) -> Option<&MapSite> {
        let at = at + Vec2::new(self.noise(at, 37.0), self.noise(at + 900.0, 37.0)) * 16.0;
        let distance = |site: &&MapSite| self.pixel(site.at).distance_squared(at);
        let stage = ((at.x - MARGINS.0) / self.pitch) as usize + self.first;
        let near = map.stages.iter().skip(stage.saturating_sub(2)).take(4).flatten();
        near.min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// It passes through its own field, and between the others.
    fn river(self, site: &MapSite) -> Vec<Vec2> {
        let middle = self.pixel(site.at);
        let point = |y: f32| {
            let freedom = ramp(14.0, 70.0, (y - middle.y).abs());
            let bends = 7.0 * self.noise(Vec2::new(middle.x, y), 24.0);
            Vec2::new(middle.x + freedom * (bends - 0.45 * self.pitch.min(100.0)), y)
        };
        (0..=self.size.y as u32 / 4 + 1).map(|step| point(step as f32 * 4.0)).collect()
    }

    fn road(self, from: Vec2, to: Vec2) -> Vec<Vec2> {
        let [from, to] = [from, to].map(|end| self.pixel(end));
        let steps = (from.distance(to) / 3.5).ceil().max(1.0);
        let point = |share: f32| {
            let at = from.lerp(to, share);
            at + (to - from).perp().normalize_or_zero() * 26.0 * share * (1.0 - share) * self.noise(at, 31.0)
        };
        (0..=steps as u32).map(|step| point(step as f32 / steps)).collect()
    }
}

fn tint_of(landscape: Landscape) -> Vec3 {
    match landscape {
        Landscape::Farmland => Vec3::new(0.9, 0.82, 0.54),
        Landscape::Hills => Vec3::new(0.84, 0.75, 0.56),
        Landscape::Forest | Landscape::Defile => Vec3::new(0.66, 0.72, 0.5),
        Landscape::Marsh => Vec3::new(0.68, 0.77, 0.68),
        Landscape::River => Vec3::new(0.79, 0.83, 0.6),
    }
}

fn paint_land(map: &MarchMap, frame: MapFrame) -> Canvas {
    // The tints are found at the corners of a coarse grid, which also blends them.
    const CELL: f32 = 12.0;
    let corners = (frame.size / CELL).as_uvec2() + 2;
    let tint = |index: u32| {
        let at = UVec2::new(index % corners.x, index / corners.x).as_vec2() * CELL;
        let from_the_edge = at.min(frame.size - at).min_element();
        let tint = frame.nearest(map, at).map_or(PARCHMENT, |site| tint_of(site.landscape));
        tint.lerp(PARCHMENT, 0.25) * (0.86 + 0.14 * ramp(0.0, 22.0, from_the_edge) + 0.025 * frame.noise(at, 40.0))
    };
    let tints: Vec<_> = (0..corners.element_product()).map(tint).collect();
    let mut canvas = Canvas::new(frame.size, |at| {
        let (cell, within) = ((at / CELL).as_uvec2(), (at / CELL).fract());
        let row = |y: u32| {
            let index = (y * corners.x + cell.x) as usize;
            tints[index].lerp(tints[index + 1], within.x)
        };
        row(cell.y).lerp(row(cell.y + 1), within.y) * (1.0 + 0.014 * noise(at / 1.3))
    });

    let rivers = map.sites().filter(|site| site.landscape == Landscape::River);
    let rivers: Vec<_> = rivers.map(|site| frame.river(site)).collect();
    for (width, colour) in [(7.0, WATER * 0.7), (5.0, WATER)] {
        rivers.iter().for_each(|river| canvas.line(river, width, colour));
    }
    let mut kept_clear: Vec<_> = rivers.into_iter().flatten().map(|at| (at + Vec2::Y * 3.0, 10.0)).collect();
    for site in map.sites() {
        let at = frame.pixel(site.at);
        kept_clear.extend([(at, 18.0), (at + Vec2::new(-14.0, 24.0), 14.0), (at + Vec2::new(14.0, 24.0), 14.0)]);
        kept_clear.extend(site.stop.as_ref().map(|stop| (frame.pixel(stop.at) + Vec2::Y * 4.0, 19.0)));
    }
    let cells = (frame.size / SCENERY_PITCH).as_ivec2();
    for (x, y) in (0..=cells.y).flat_map(|y| (0..=cells.x).map(move |x| (x, y))) {
        let lot = |salt: i32| cell_value(x + salt, y + salt + (frame.seed % 97) as i32);
        let at = (IVec2::new(x, y).as_vec2() + Vec2::new(lot(0), lot(41) * 0.8)) * SCENERY_PITCH;
        let is_free = kept_clear.iter().all(|(other, radius)| other.distance_squared(at) > radius * radius);
        if let Some(site) = frame.nearest(map, at).filter(|_| is_free && frame.noise(at, 23.0) > -0.35) {
            canvas.scenery(site.landscape, at, lot(83));
        }
    }
    canvas
}

/// Keeps the land, which is slow to paint, while the warband moves over it.
#[derive(Default)]
pub(in crate::client) struct MarchMapPainter(Option<(MapFrame, Canvas)>);

impl MarchMapPainter {
    pub fn paint(
        &mut self,
        map: &MarchMap,
        frame: MapFrame,
        (warband, colour): (&Warband, Color),
        setting: CampaignData,
    ) -> Image {
        self.0.take_if(|(painted, _)| *painted != frame);
        let mut canvas = self.0.get_or_insert_with(|| (frame, paint_land(map, frame))).1.clone();
        let stage = warband.stage_in(setting);
        let here = warband.site(map).map_or(MarchMap::START + Vec2::X * stage as f32, |site| site.at);
        let whole = Rect::from_corners(Vec2::ZERO, frame.size);

        let mist = frame.pixel(Vec2::X * (frame.unseen as f32 + 0.45)).x;
        if frame.unseen + 1 < map.stages.len() {
            let cover = |at: Vec2| 0.74 * ramp(-10.0, 25.0, at.x - mist + 14.0 * frame.noise(at, 30.0));
            canvas.wash(Rect { min: Vec2::X * (mist - 30.0), ..whole }, PARCHMENT * 0.97, cover);
        }
        if let Some(lead) = warband.lead(setting) {
            let front = (frame.pixel(here).x - 20.0 - lead as f32 * A_DAY).max(16.0);
            let edge = |y: f32| front + 9.0 * frame.noise(Vec2::Y * y, 45.0);
            let cover =
                |at: Vec2| ramp(0.0, 2.0, edge(at.y) - at.x) * (0.3 + 0.25 * ramp(30.0, 0.0, edge(at.y) - at.x));
            canvas.wash(Rect { max: frame.size.with_x(front + 10.0), ..whole }, RED, cover);
            for (y, rank) in (1..frame.size.y as u32 / 11).map(|row| (row as f32 * 11.0, (row % 2) as f32)) {
                canvas.spearman(Vec2::new(edge(y) - 7.0 - 7.0 * rank, y));
            }
        }

        paint_roads(&mut canvas, map, frame, (warband, stage), here);
        let ways = &setting.campaign.ways;
        for site in map.sites().filter(|site| frame.shows(site)) {
            let at = frame.pixel(site.at);
            let danger = site.way.map_or(2, |own| ways.iter().filter(|way| way.danger < ways[own].danger).count());
            match site.stronghold {
                _ if site.stage < stage => canvas.disc(at, 3.0, INK.lerp(PARCHMENT, 0.3)),
                Some(_) => canvas.stronghold(at),
                None => canvas.battle(site.kind, at, danger),
            }
            site.stop.iter().for_each(|stop| canvas.stop(stop.kind, frame.pixel(stop.at)));
        }
        canvas.banner(frame.pixel(here), colour.to_srgba().to_vec3());
        canvas.image()
    }
}

/// The way that it has come is red, and those that it can take are bold.
fn paint_roads(canvas: &mut Canvas, map: &MarchMap, frame: MapFrame, (warband, stage): (&Warband, usize), here: Vec2) {
    let mut dashed = |from: Vec2, to: Vec2, width: f32, colour: Vec3| {
        let road = frame.road(from, to);
        canvas.line(&road, width + 2.5, PARCHMENT);
        road.chunks(2).for_each(|dash| canvas.line(dash, width, colour));
    };
    for site in map.sites().filter(|site| (stage..frame.unseen).contains(&site.stage)) {
        let onward = site.onward.iter().map(|lane| &map.stages[site.stage + 1][*lane]).filter(|next| frame.shows(next));
        let ends = onward.map(|next| next.at).chain(site.stop.as_ref().map(|stop| stop.at));
        ends.for_each(|to| dashed(site.at, to, 1.2, INK.lerp(PARCHMENT, 0.3)));
    }
    let last = warband.site(map);
    let open = map.stages[stage].iter().filter(|site| last.is_none_or(|last| last.onward.contains(&site.lane)));
    let stop = last.and_then(|site| site.stop.as_ref()).filter(|_| !warband.has_stopped);
    open.map(|site| site.at).chain(stop.map(|stop| stop.at)).for_each(|to| dashed(here, to, 2.2, INK));

    let won = map.stages[..stage].iter().rev().zip(warband.lanes.iter().rev());
    let mut places: Vec<_> = won.filter_map(|(sites, lane)| Some(sites.get(*lane)?.at)).collect();
    places.extend((places.len() == stage).then_some(MarchMap::START));
    places.windows(2).for_each(|pair| canvas.line(&frame.road(pair[1], pair[0]), 2.4, RED * 0.8));
}
