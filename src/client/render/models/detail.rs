//! Coarser copies of a mesh, made by meshopt, and flat faces packed into few vertices.

use std::collections::HashMap;

use bevy::{math::Affine3A, prelude::*};
use meshopt::{SimplifyOptions, simplify_sloppy_decoder, simplify_with_locks_decoder};

use super::{Vertex, vertex::unorm};

/// Each level serves a figure of up to so many pixels, with up to so many triangles.
const LEVELS: [(f32, usize); 5] = [(130.0, 1500), (52.0, 420), (30.0, 130), (15.0, 60), (7.0, 24)];
/// Down to this many triangles, a pike or a bow is kept whole, since it tells one unit from another.
const KEEPS_POLES: usize = 60;

/// Corners that are at one place and move together are one point.
pub(super) struct WeldedMesh {
    points: Vec<Vertex>,
    /// Where each point is while the figure stands idle.
    places: Vec<[f32; 3]>,
    /// Each with its colour.
    faces: Vec<([u32; 3], Vec4)>,
}

/// The faces of a level, and the most pixels that it serves.
pub(super) type SimplifiedLevel = (f32, Vec<([u32; 3], Vec4)>);

impl WeldedMesh {
    pub fn weld(faces: impl Iterator<Item = ([Vertex; 3], Vec4)>, idle: &[Affine3A]) -> Self {
        let mut surface = Self { points: Vec::new(), places: Vec::new(), faces: Vec::new() };
        let mut known = HashMap::new();
        for (corners, colour) in faces {
            let corners = corners.map(|corner| {
                let key =
                    (corner.position.to_array().map(|part| (part + 0.0).to_bits()), corner.joints, corner.weights);
                *known.entry(key).or_insert_with(|| {
                    surface.points.push(corner);
                    surface.places.push(corner.at(idle).to_array());
                    surface.points.len() as u32 - 1
                })
            });
            surface.faces.push((corners, colour));
        }
        surface
    }

    pub fn faces(&self) -> &[([u32; 3], Vec4)] {
        &self.faces
    }

    pub fn corners(&self, face: [u32; 3]) -> [Vec3; 3] {
        face.map(|point| self.places[point as usize].into())
    }

    /// Its normal, as long as its area.
    fn spread(&self, face: [u32; 3]) -> Vec3 {
        let [a, b, c] = self.corners(face);
        (b - a).cross(c - a) / 2.0
    }

    pub fn area(&self, faces: &[([u32; 3], Vec4)]) -> f32 {
        faces.iter().map(|(face, _)| self.spread(*face).length()).sum()
    }

    /// The finest first. `finest` counts the faces of the level that comes before them all.
    pub fn coarser(&self, finest: usize) -> Vec<SimplifiedLevel> {
        let indices: Vec<u32> = self.faces.iter().flat_map(|(face, _)| *face).collect();
        // For each point, the light that its faces give: plain in `xyz`, and how much of it is the army's in `w`.
        let mut tints = vec![(Vec4::ZERO, 0.0); self.points.len()];
        for (face, colour) in &self.faces {
            let area = self.spread(*face).length();
            let light = colour.xyz().extend(colour.w * colour.xyz().element_sum());
            face.iter().for_each(|point| tints[*point as usize] = add(tints[*point as usize], (light * area, area)));
        }
        let whole = tints.iter().copied().fold((Vec4::ZERO, 0.0), add);
        let poles = self.poles();
        let none = vec![false; self.points.len()];
        let mut levels: Vec<SimplifiedLevel> = Vec::new();
        for (pixels, budget) in LEVELS {
            let count = levels.last().map_or(finest.min(self.faces.len()), |(_, faces)| faces.len());
            if count * 3 < budget * 4 {
                continue;
            }
            let locks = if budget >= KEEPS_POLES { &poles } else { &none };
            let simplify = |error| {
                simplify_with_locks_decoder(
                    &indices,
                    &self.places,
                    locks,
                    budget * 3,
                    error,
                    SimplifyOptions::Prune,
                    None,
                )
            };
            // The least error that meets the budget, since pruning drops whatever the error allows.
            let errors = std::iter::successors(Some(0.004), |error| Some(error * 1.5)).take(12);
            let kept = errors.map(simplify).find(|kept| kept.len() <= budget * 3).filter(|kept| kept.len() >= budget);
            let kept = kept.unwrap_or_else(|| simplify_sloppy_decoder(&indices, &self.places, budget * 3, 1.0, None));
            // What is left must stand for the colours that have gone, and from afar the army's matters most.
            let blend = (12.0 / budget as f32).powi(2);
            let paint = |face: &[u32; 3]| {
                let (light, area) = face.iter().map(|point| tints[*point as usize]).fold((Vec4::ZERO, 1e-12), add);
                let light = (light / area).lerp(whole.0 / whole.1, blend);
                let light = light.lerp(
                    Vec4::new(0.9, 0.9, 0.9, 2.7),
                    if whole.0.w > 0.0 { (22.0 / budget as f32).powf(1.5) } else { 0.0 },
                );
                (*face, light.xyz().extend(light.w / light.xyz().element_sum().max(1e-9)))
            };
            if kept.len() >= 12 {
                levels.push((pixels, kept.as_chunks().0.iter().map(paint).collect()));
            }
        }
        levels
    }

    /// Flat faces are drawn from the front only, so a two-sided sheet such as a cape is given a back.
    pub fn with_backs(&self, mut faces: Vec<([u32; 3], Vec4)>) -> Vec<([u32; 3], Vec4)> {
        let pieces = self.pieces();
        let mut sums = vec![(Vec3::ZERO, 0.0); pieces.len()];
        for (face, _) in &self.faces {
            let (normal, area) = &mut sums[pieces[face[0] as usize]];
            *normal += self.spread(*face);
            *area += self.spread(*face).length();
        }
        // The normals of a closed piece cancel out.
        let is_on_sheet = |point: u32| {
            let (normal, area) = sums[pieces[point as usize]];
            self.points[point as usize].is_two_sided() && normal.length() > 0.3 * area
        };
        let sheets = faces.iter().filter(|(face, _)| is_on_sheet(face[0]));
        let backs: Vec<_> = sheets.map(|&([a, b, c], colour)| ([a, c, b], colour)).collect();
        faces.extend(backs);
        faces
    }

    /// For each point, one that stands for all the points that faces join it to.
    fn pieces(&self) -> Vec<usize> {
        let mut leaders: Vec<usize> = (0..self.points.len()).collect();
        let leader = |leaders: &mut Vec<usize>, mut point: usize| {
            while leaders[point] != point {
                leaders[point] = leaders[leaders[point]];
                point = leaders[point];
            }
            point
        };
        for (face, _) in &self.faces {
            let [a, b, c] = face.map(|point| leader(&mut leaders, point as usize));
            leaders[b] = a;
            leaders[c] = a;
        }
        (0..self.points.len()).map(|point| leader(&mut leaders, point)).collect()
    }

    /// Whether each point is on a long piece of few faces.
    fn poles(&self) -> Vec<bool> {
        const MAX_POINTS: usize = 8;
        let pieces = self.pieces();
        let mut bounds = vec![(Vec3::MAX, Vec3::MIN, 0); pieces.len()];
        for (piece, place) in pieces.iter().zip(self.places.iter().copied().map(Vec3::from)) {
            let (least, most, count) = bounds[*piece];
            bounds[*piece] = (least.min(place), most.max(place), count + 1);
        }
        let long = self.area(&self.faces).sqrt() * 0.55;
        pieces
            .iter()
            .map(|piece| bounds[*piece])
            .map(|(least, most, count)| count <= MAX_POINTS && least.distance(most) > long)
            .collect()
    }

    /// A face takes its colour and normal from its first corner alone, so the other two can be shared.
    pub fn pack(&self, faces: &[([u32; 3], Vec4)], idle: &[Affine3A]) -> (Vec<Vertex>, Vec<u32>) {
        let mut vertices = Vec::<Vertex>::new();
        let mut indices = Vec::new();
        let mut copies = vec![Vec::<u32>::new(); self.points.len()];
        let mut led = Vec::new();
        for (face, colour) in faces {
            let dressed = |corner: usize| {
                let point = self.points[face[corner] as usize];
                let back = Mat3::from_mat4(point.skin(idle)).inverse();
                let normal = (back * self.spread(*face).normalize_or(Vec3::Y)).normalize_or(Vec3::Y);
                Vertex { normal, colour: unorm(*colour), texel: Vec3::Z * Vertex::UNTEXTURED, ..point }
            };
            let fitting = |corner: usize| {
                let wanted = dressed(corner);
                let fits = |copy: &&u32| {
                    let other = &vertices[**copy as usize];
                    other.colour == wanted.colour && other.normal.dot(wanted.normal) > 0.9995
                };
                copies[face[corner] as usize].iter().rev().take(16).find(fits).map(|copy| (corner, *copy))
            };
            let (first, vertex) = (0..3).find_map(fitting).unwrap_or_else(|| {
                let corner = (0..3).min_by_key(|corner| copies[face[*corner] as usize].len()).unwrap_or(0);
                copies[face[corner] as usize].push(vertices.len() as u32);
                vertices.push(dressed(corner));
                (corner, vertices.len() as u32 - 1)
            });
            led.push((vertex, [1, 2].map(|step| face[(first + step) % 3] as usize)));
        }
        for (vertex, others) in led {
            indices.push(vertex);
            for point in others {
                if copies[point].is_empty() {
                    copies[point].push(vertices.len() as u32);
                    vertices.push(self.points[point]);
                }
                indices.push(copies[point][0]);
            }
        }
        (vertices, indices)
    }
}

fn add(a: (Vec4, f32), b: (Vec4, f32)) -> (Vec4, f32) {
    (a.0 + b.0, a.1 + b.1)
}
