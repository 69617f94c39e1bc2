//! The stonework of walls, gateways, stairs, towers and breaches.

use bevy::prelude::*;

use super::blocks::{add_block, outline};
use crate::{
    battle::Battle,
    client::render::models::Vertex,
    crowd::Quirks,
    defs::{Gate, Stair, Tower, Wall, nearest_edge},
    field::{Block, RUBBLE_SPREAD},
};

pub(super) const STONE: LinearRgba = LinearRgba::rgb(0.42, 0.39, 0.34);
/// Metres from one merlon to the next, and how high each stands.
const MERLON_SPACING: f32 = 1.6;
const MERLON_HEIGHT: f32 = 0.55;
/// The thickness of a parapet, and its height between merlons.
const PARAPET: Vec2 = Vec2::new(0.5, 0.65);
/// The height of a course of stone.
const COURSE: f32 = 1.4;
/// The side of a gate's posts, and how far they rise above it.
const POST_WIDTH: f32 = 2.4;
const POST_RISE: f32 = 1.3;
/// How far the room over a gate rises above the walkway that it parts.
const GATEHOUSE_RISE: f32 = 3.0;
const STEP: f32 = 0.4;
/// Stones in a square metre of a breach.
const RUBBLE: f32 = 1.1;

struct Stonework<'a> {
    battle: &'a Battle,
    vertices: Vec<Vertex>,
}

pub(in crate::client::render) fn build_walls(battle: &Battle) -> Vec<Vertex> {
    let mut work = Stonework { battle, vertices: Vec::new() };
    let (field, battlefield) = (&battle.field, battle.battlefield());
    for (part, index) in
        field.walls.blocks.iter().zip(0..).filter(|(part, _)| part.stretch.is_none_or(|id| !field.has_fallen(id)))
    {
        let wall = &battlefield.walls[part.wall];
        if wall.walkway { work.walkway(part.block, wall, index) } else { work.plain_wall(part.block, index) }
    }
    battlefield.gates.iter().for_each(|gate| work.gateway(gate));
    field.walkways.stairs.iter().for_each(|stair| work.stair(stair));
    battlefield.towers.iter().for_each(|tower| work.tower(tower));
    field.breaches.iter().for_each(|id| work.breach(field.walls[*id].block, id.0.into()));
    work.vertices
}

fn walkway_over<'a>(battle: &'a Battle, gate: &Gate) -> Option<&'a Wall> {
    battle.battlefield().walls.iter().find(|wall| wall.walkway && wall.covers(gate.at))
}

/// Where a pennant stands on one side of a gate.
pub(super) fn gate_top(battle: &Battle, gate: &Gate, side: f32) -> Vec3 {
    let (out, height) = match walkway_over(battle, gate) {
        Some(wall) => (-1.0, wall.height.max(gate.height) + GATEHOUSE_RISE),
        None => (POST_WIDTH / 2.0, gate.height + POST_RISE),
    };
    battle.field.heights.lift(gate.at + gate.through.perp() * side * (gate.width / 2.0 + out)) + Vec3::Y * height
}

/// Where those who shoot from a tower stand.
pub(in crate::client::render) fn tower_posts(battle: &Battle, tower: &Tower) -> impl Iterator<Item = Vec3> + use<> {
    let middle = battle.field.heights.lift(tower.at) + Vec3::Y * tower.height;
    let (count, radius) = (tower.soldiers.min(8), tower.width * 0.33);
    (0..count).map(move |post| {
        middle + Quat::from_rotation_y(post as f32 * std::f32::consts::TAU / count as f32) * Vec3::X * radius
    })
}

impl Stonework<'_> {
    fn stone(&mut self, (centre, along, size): (Vec2, Vec2, Vec2), [low, high]: [f32; 2], shade: f32) {
        let outline = outline(centre, along, size).map(|corner| self.battle.field.heights.lift(corner));
        add_block(&mut self.vertices, outline, low, high, STONE * shade);
    }

    /// In courses of different shades. The top one is of one shade everywhere, since blocks overlap at corners.
    fn masonry(&mut self, (centre, along, size): (Vec2, Vec2, Vec2), [low, high]: [f32; 2], seed: u64) {
        let courses = ((high - low) / COURSE).round().clamp(1.0, 8.0);
        for course in 0..courses as u64 {
            let levels = [course, course + 1].map(|level| low.lerp(high - 0.25, level as f32 / courses));
            let shade = 0.78 + 0.03 * course as f32 + 0.2 * Quirks::new(seed << 4 | course).get(0);
            self.stone((centre, along, size), levels, shade);
        }
        self.stone((centre, along, size + 0.12), [high - 0.25, high], 1.12);
    }

    fn merlons(&mut self, (centre, along, size): (Vec2, Vec2, Vec2), foot: f32, height: f32, shade: f32) {
        let merlons = (size.x / MERLON_SPACING).round().max(1.0);
        for merlon in 0..merlons as u32 {
            let at = centre + along * size.x * ((merlon as f32 + 0.5) / merlons - 0.5);
            self.stone((at, along, Vec2::new(size.x / merlons * 0.55, size.y * 0.98)), [foot, foot + height], shade);
        }
    }

    /// Along the edge of a floor that is so high.
    fn parapet(&mut self, centre: Vec2, along: Vec2, length: f32, floor: f32) {
        let line = (centre, along, Vec2::new(length, PARAPET.x));
        self.stone(line, [floor, floor + PARAPET.y], 1.0);
        self.merlons(line, floor + PARAPET.y, MERLON_HEIGHT * 1.2, 1.05);
    }

    /// Round all four sides.
    fn battlements(&mut self, (centre, along, size): (Vec2, Vec2, Vec2), floor: f32) {
        for (out, reach, length) in [(along, size.x, size.y), (along.perp(), size.y, size.x)] {
            for side in [out, -out] {
                self.parapet(centre + side * (reach - PARAPET.x) / 2.0, side.perp(), length, floor);
            }
        }
    }

    fn plain_wall(&mut self, Block { centre, along, size, height }: Block, index: u64) {
        let shade = 0.9 + 0.2 * Quirks::new(index).get(0);
        let parapet = (height - MERLON_HEIGHT).max(height / 2.0);
        self.stone((centre, along, size), [-1.0, parapet], shade);
        self.merlons((centre, along, size), parapet, height - parapet, shade * 1.1);
    }

    fn walkway(&mut self, Block { centre, along, size, height }: Block, wall: &Wall, index: u64) {
        self.masonry((centre, along, size), [-1.0, height], index);
        let Some(spot) = self.battle.field.walkways.spot_at(centre) else { return };
        let outward = along.perp() * along.perp_dot(spot.outward()).signum();
        let edge = centre + outward * (size.y - PARAPET.x) / 2.0;
        // At a corner, it might stand across the next part of the walkway.
        let is_clear = |at: Vec2| {
            nearest_edge(at, wall.segments()) > size.y / 2.0 - PARAPET.x
                && !self.battle.battlefield().towers.iter().any(|tower| tower.covers(at))
        };
        if is_clear(edge) {
            self.parapet(edge, along, size.x, height);
        }
    }

    fn gateway(&mut self, gate: &Gate) {
        let across = gate.through.perp();
        if let Some(wall) = walkway_over(self.battle, gate) {
            let room = (gate.at, across, Vec2::new(gate.width + 0.8, wall.thickness + 1.2));
            let top = wall.height.max(gate.height) + GATEHOUSE_RISE;
            self.masonry(room, [gate.height, top], gate.at.x.to_bits().into());
            self.battlements(room, top);
            for side in [across, -across] {
                self.masonry(
                    (gate.at + side * (gate.width + 0.4) / 2.0, across, room.2.with_x(0.6)),
                    [-1.0, gate.height],
                    1,
                );
            }
            return;
        }
        for side in [across, -across] {
            let at = gate.at + side * (gate.width + POST_WIDTH - 0.2) / 2.0;
            let top = gate.height + POST_RISE;
            self.stone((at, side, Vec2::splat(POST_WIDTH)), [-1.0, top], 0.95);
            self.stone((at, side, Vec2::splat(POST_WIDTH + 0.4)), [top, top + 0.35], 1.2);
        }
    }

    fn stair(&mut self, stair: &Stair) {
        let steps = (stair.rise / STEP).ceil().min(60.0);
        let tread = stair.rise / steps;
        for step in 0..steps as u32 {
            let down = tread * (step as f32 + 0.5);
            let shade = if step % 2 == 0 { 1.1 } else { 0.95 };
            self.stone(
                (stair.top + stair.down * down, stair.down, Vec2::new(tread, stair.width)),
                [-1.0, stair.rise - down],
                shade,
            );
        }
    }

    fn tower(&mut self, tower: &Tower) {
        const PIER: f32 = 1.0;
        const HEADROOM: f32 = 2.9;
        let body = (tower.at, tower.along, Vec2::splat(tower.width));
        let seed = tower.at.x.to_bits().into();
        let mut foot = -1.0;
        if let Some(walkway) = tower.walkway {
            self.masonry(body, [foot, walkway + 0.02], seed);
            foot = (walkway + HEADROOM).min(tower.height - 0.5);
            for corner in outline(tower.at, tower.along, body.2 - PIER) {
                self.stone((corner, tower.along, Vec2::splat(PIER)), [walkway, foot], 0.9);
            }
        }
        self.masonry(body, [foot, tower.height], seed + 1);
        self.battlements((tower.at, tower.along, body.2 + 0.6), tower.height);
    }

    /// Low enough to walk over in the middle, and heaped against the broken ends.
    fn breach(&mut self, block: Block, seed: u64) {
        let size = block.size + Vec2::Y * 2.0 * RUBBLE_SPREAD;
        for index in 0..((size.element_product() * RUBBLE) as u64).min(600) {
            let [dice, more] = [0, 1].map(|throw| Quirks::new(seed << 20 | index << 1 | throw));
            let share = Vec2::new(dice.get(0), (dice.get(1) + more.get(0)) / 2.0) - 0.5;
            let offset = share * size * Vec2::new(1.0, 1.3);
            let is_at_an_end = offset.x.abs() > block.size.x / 2.0 - 0.9 && offset.y.abs() < block.size.y / 2.0;
            let height = if is_at_an_end {
                block.height * (0.1 + 0.7 * more.get(1) * more.get(1))
            } else {
                0.08 + 0.4 * more.get(1) * more.get(1)
            };
            let along = if is_at_an_end { block.along } else { Vec2::from_angle(dice.get(2) * 6.0) };
            let stone =
                (block.centre + block.along.rotate(offset), along, Vec2::new(0.6 + dice.get(3), 0.5 + more.get(2)));
            self.stone(stone, [-0.3, height], 0.6 + 0.55 * more.get(3));
        }
    }
}
