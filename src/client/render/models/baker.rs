//! Fills a library, a model at a time.

use bevy::{math::Affine3A, prelude::*};

use super::{
    BakedMesh, DetailLevel, FRAMES, MeshId, MeshLibrary, Vertex,
    assembly::ModelAssembly,
    cutouts::opaque_faces,
    detail::WeldedMesh,
    file_cache::ModelFileCache,
    foot_planting::plant_feet,
    merging::{TextureLayers, posed},
    model_file::JointBinding,
    motions::{Motion, STATES},
    stride::{Stride, feet_of},
};
use crate::{
    defs::{Catalog, Model, ModelRef},
    files::DataError,
};

/// What any adapter can bind: 128 MiB.
const MAX_BONES: usize = (128 << 20) / size_of::<[Vec4; 3]>();
/// What moves and has fewer faces, such as a banner, has none to spare.
const MIN_FACES_TO_SIMPLIFY: usize = 100;
/// A gait whose feet cannot be found covers this many times the figure's size.
const DEFAULT_STRIDES: [f32; 2] = [0.75, 1.2];

pub(in crate::client) struct Baker<'a> {
    pub library: MeshLibrary,
    pub(super) files: ModelFileCache<'a>,
    pub(super) baked: Vec<(&'a Model, MeshId)>,
    textures: TextureLayers,
}

impl<'a> Baker<'a> {
    pub fn new(catalog: &'a Catalog) -> Self {
        let library = MeshLibrary { bones: vec![rows(&Affine3A::IDENTITY)], ..default() };
        Self { library, files: ModelFileCache::new(catalog), baked: Vec::new(), textures: TextureLayers::default() }
    }

    /// With what was wrong with the models, each of which has a stand-in.
    pub fn finish(self) -> (MeshLibrary, Option<DataError>) {
        (MeshLibrary { textures: self.textures.pictures, ..self.library }, DataError::of(self.files.faults).err())
    }

    pub fn bake(&mut self, model: &'a ModelRef) -> MeshId {
        self.bake_model(self.files.catalog.model(model))
    }

    pub fn shipped(&mut self, id: &str) -> MeshId {
        let models = &self.files.catalog.models;
        self.bake_model(&models[models.find(id).unwrap_or_default()])
    }

    pub(super) fn bake_model(&mut self, model: &'a Model) -> MeshId {
        if let Some((_, mesh)) = self.baked.iter().find(|(other, _)| std::ptr::eq(*other, model)) {
            return *mesh;
        }
        let faults = self.files.faults.len();
        let figure = ModelAssembly::new(model, &mut self.files);
        let figure = if self.files.faults.len() == faults { figure } else { None };
        let mesh = figure.and_then(|figure| {
            self.add_figure(&figure).map_err(|cause| self.files.faults.push(model.file.fault(cause.into()))).ok()
        });
        let mesh = mesh.unwrap_or_else(|| self.add_rigid(stand_in()));
        self.baked.push((model, mesh));
        mesh
    }

    /// The library with another rigid mesh in place of its last.
    pub fn replacing_last(mut library: MeshLibrary, catalog: &'a Catalog, vertices: Vec<Vertex>) -> MeshLibrary {
        let old = library.meshes.pop().expect("a scene's library has meshes");
        library.indices.truncate(library.levels[old.levels.start].indices.start as usize);
        library.levels.truncate(old.levels.start);
        library.vertices.truncate(old.vertices.start);
        let mut baker = Self { library, ..Self::new(catalog) };
        baker.add_rigid(vertices);
        baker.library
    }

    /// Three vertices for each face. It has one level of detail.
    pub fn add_rigid(&mut self, vertices: Vec<Vertex>) -> MeshId {
        let faces = vertices.as_chunks().0.iter();
        let idle = [Affine3A::IDENTITY];
        let surface = WeldedMesh::weld(faces.map(|corners: &[Vertex; 3]| (*corners, corners[0].paint())), &idle);
        let mesh = self.outline(&surface);
        self.add_level(surface.pack(surface.faces(), &idle), f32::MAX, 1.0, false);
        self.add_mesh(mesh)
    }

    fn add_figure(&mut self, figure: &ModelAssembly) -> Result<MeshId, &'static str> {
        let mut merged = self.textures.merge(figure)?;
        let grip = figure.source.skeleton.names.iter().position(|name| name.eq_ignore_ascii_case("banner"));
        merged.bones.extend(grip.map(|node| (0, JointBinding { node, inverse: Affine3A::IDENTITY })));
        let pose = |motion: Motion, phase: f32| posed(&merged.bones, &figure.pose(motion, phase, Affine3A::IDENTITY));
        let cycle =
            |motion| (0..FRAMES).map(|frame| pose(motion, frame as f32 / (FRAMES - 1) as f32)).collect::<Vec<_>>();
        let clips_of = |motion| {
            let clips: Vec<_> = figure.pieces().iter().map(|piece| piece.clip(motion)).collect();
            (clips, motion == Motion::DIE)
        };
        let is_rigid = (0..STATES).all(|motion| clips_of(Motion(motion)).0.iter().all(Option::is_none));
        let mut idle = pose(Motion::IDLE, 0.0);
        if !idle.iter().all(Affine3A::is_finite) {
            return Err("this model has a joint that is nowhere, or is scaled to nothing");
        }
        if is_rigid {
            merged.vertices.iter_mut().for_each(|vertex| *vertex = vertex.frozen(&idle));
            idle = vec![Affine3A::IDENTITY];
        } else if self.library.bones.len() + STATES * FRAMES as usize * idle.len() > MAX_BONES {
            return Err("there is no room for this model's clips: the models have too many joints between them");
        }

        let is_plain = |face: &[u32; 3]| {
            let [a, b, c] = merged.corners(face);
            let is_like = |other: &Vertex| other.colour == a.colour && other.normal.distance_squared(a.normal) < 1e-4;
            a.texel.z == Vertex::UNTEXTURED && is_like(&b) && is_like(&c) && !a.is_two_sided()
        };
        let surface = WeldedMesh::weld(opaque_faces(&merged, &self.textures).into_iter(), &idle);
        if surface.faces().is_empty() {
            return Err("all of this model is transparent");
        }
        let mut mesh = self.outline(&surface);
        if merged.faces.iter().all(is_plain) {
            self.add_level(surface.pack(surface.faces(), &idle), f32::MAX, 1.0, false);
        } else {
            self.add_level((merged.vertices.clone(), merged.faces.as_flattened().to_vec()), f32::MAX, 1.0, true);
        }
        if is_rigid || merged.faces.len() > MIN_FACES_TO_SIMPLIFY {
            for (pixels, faces) in surface.coarser(merged.faces.len()) {
                let bulk = (surface.area(surface.faces()) / surface.area(&faces)).clamp(1.0, 2.0);
                // A tree is all outline, and shows what it loses sooner than a soldier does.
                let pixels = if is_rigid { pixels / 2.5 } else { pixels };
                self.add_level(surface.pack(&surface.with_backs(faces), &idle), pixels, bulk, false);
            }
        }

        mesh.strides = DEFAULT_STRIDES.map(|usual| Stride { metres: (usual * mesh.size).max(0.1), slip: None });
        if !is_rigid {
            for motion in (0..STATES).map(Motion) {
                let gait = Motion::GAITS.iter().position(|gait| *gait == motion);
                // A gait may be retimed, so it shares its frames with nothing else.
                let is_same = |other: &usize| {
                    !Motion::GAITS.contains(&Motion(*other)) && clips_of(Motion(*other)) == clips_of(motion)
                };
                if let (None, Some(same)) = (gait, (0..motion.0).find(is_same)) {
                    mesh.clips[motion.0] = mesh.clips[same];
                    continue;
                }
                let mut frames = cycle(motion);
                if let Some(gait) = gait {
                    let walker = figure.walker().model;
                    let given = walker.strides[gait].map(|metres| metres * walker.scale);
                    let sizes = (mesh.strides[gait].metres, mesh.size);
                    let measure = |frames: &[Vec<Affine3A>]| Stride::of(&merged.vertices, &idle, frames, given, sizes);
                    if given.is_none() && measure(&frames).slides() {
                        let feet = feet_of(&merged.vertices, &idle, &frames, sizes);
                        let planted = plant_feet(&feet, &frames, mesh.size, |phase| pose(motion, phase));
                        frames =
                            planted.filter(|planted| measure(planted).slip < measure(&frames).slip).unwrap_or(frames);
                    }
                    mesh.strides[gait] = measure(&frames);
                }
                mesh.clips[motion.0] = self.library.bones.len() as u32;
                self.library.bones.extend(frames.iter().flatten().map(rows));
            }
            mesh.bones = idle.len() as u32;
            mesh.grip = grip.map(|_| idle.len() as u32 - 1);
            mesh.can_fall = figure.walker().clip(Motion::DIE).is_some();
        }
        let id = self.add_mesh(mesh);
        let nodes = figure.shield_nodes();
        let shield: Vec<_> = merged.bones.iter().map(|(piece, binding)| nodes[*piece][binding.node]).collect();
        if !is_rigid && shield.contains(&true) {
            self.library.meshes[id.0].shieldless = Some(self.add_without(id, &shield));
        }
        Ok(id)
    }

    /// A copy that shares the mesh's vertices and bones, but lacks the faces on some of those bones.
    fn add_without(&mut self, whole: MeshId, is_left_out: &[bool]) -> MeshId {
        let library = &mut self.library;
        let mesh = BakedMesh { levels: library.levels.len()..0, ..library[whole].clone() };
        for level in library[whole].levels.clone() {
            let level = library.levels[level].clone();
            let is_kept = |face: &&[u32; 3]| {
                !face.iter().all(|corner| is_left_out[usize::from(library.vertices[*corner as usize].joints[0])])
            };
            let faces = library.indices[level.indices.start as usize..level.indices.end as usize].as_chunks().0;
            let kept: Vec<u32> = faces.iter().filter(is_kept).flatten().copied().collect();
            let first = library.indices.len() as u32;
            library.levels.push(DetailLevel { indices: first..first + kept.len() as u32, ..level });
            library.indices.extend(kept);
        }
        self.add_mesh(mesh)
    }

    /// A mesh's measurements. Its levels are those that are added next.
    fn outline(&self, surface: &WeldedMesh) -> BakedMesh {
        let points = || surface.faces().iter().flat_map(|(face, _)| surface.corners(*face));
        BakedMesh {
            levels: self.library.levels.len()..0,
            vertices: self.library.vertices.len()..0,
            girth: points().map(|point| point.xz().length()).fold(0.0, f32::max),
            radius: points().map(Vec3::length).fold(0.0, f32::max),
            height: points().map(|point| point.y).fold(0.0, f32::max),
            size: surface.area(surface.faces()).sqrt(),
            ..default()
        }
    }

    fn add_level(&mut self, (vertices, indices): (Vec<Vertex>, Vec<u32>), pixels: f32, bulk: f32, is_smooth: bool) {
        let library = &mut self.library;
        let first_vertex = library.vertices.len() as u32;
        let first_index = library.indices.len() as u32;
        library.indices.extend(indices.into_iter().map(|index| first_vertex + index));
        library.vertices.extend(vertices);
        library.levels.push(DetailLevel {
            indices: first_index..library.indices.len() as u32,
            pixels,
            bulk,
            is_smooth,
        });
    }

    fn add_mesh(&mut self, mut mesh: BakedMesh) -> MeshId {
        mesh.levels.end = self.library.levels.len();
        mesh.vertices.end = self.library.vertices.len();
        self.library.meshes.push(mesh);
        MeshId(self.library.meshes.len() - 1)
    }
}

fn rows(matrix: &Affine3A) -> [Vec4; 3] {
    [0, 1, 2].map(|row| Mat4::from(*matrix).row(row))
}

/// A magenta pawn with a head in the army's colour, which nobody could take for a model.
fn stand_in() -> Vec<Vertex> {
    let round = [Vec3::X, Vec3::NEG_Z, Vec3::NEG_X, Vec3::Z];
    let spindle = |[foot, waist, top]: [f32; 3], girth: f32| {
        let sides = (0..4).map(move |side| [side, (side + 1) % 4].map(|side| round[side] * girth + Vec3::Y * waist));
        sides.flat_map(move |[a, b]| [a, b, Vec3::Y * top, b, a, Vec3::Y * foot])
    };
    let body = spindle([0.0, 0.15, 1.6], 0.42).map(|point| Vertex::rigid(point, Vec3::Y, Vec3::new(1.0, 0.0, 0.8)));
    body.chain(spindle([1.2, 1.55, 1.9], 0.3).map(Vertex::tinted)).collect()
}
