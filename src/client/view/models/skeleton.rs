//! A glTF file's nodes, and posing them by a clip.

use bevy::{math::Affine3A, prelude::*};
use gltf::{
    Animation,
    accessor::{DataType, Dimensions},
    animation::{Interpolation, Property, util::ReadOutputs},
};

use super::document::Document;

pub(super) struct Skeleton {
    /// By node.
    pub names: Vec<String>,
    rest: Vec<Transform>,
    /// The scene's nodes, each after its parent.
    order: Vec<(usize, Option<usize>)>,
    shown: Vec<bool>,
}

impl Skeleton {
    pub fn read(file: &Document) -> Result<Self, String> {
        let transform = |node: gltf::Node| {
            let (translation, rotation, scale) = node.transform().decomposed();
            Transform { translation: translation.into(), rotation: Quat::from_array(rotation), scale: scale.into() }
        };
        let scene = file.default_scene().or_else(|| file.scenes().next()).ok_or("it has no scene")?;
        let mut skeleton = Self {
            names: file.nodes().map(|node| node.name().unwrap_or_default().to_owned()).collect(),
            rest: file.nodes().map(transform).collect(),
            order: Vec::new(),
            shown: vec![false; file.nodes().len()],
        };
        let mut waiting: Vec<_> = scene.nodes().map(|node| (node, None)).collect();
        while let Some((node, parent)) = waiting.pop() {
            if std::mem::replace(&mut skeleton.shown[node.index()], true) {
                return Err(format!("node {} has two parents, or is its own ancestor", node.index()));
            }
            skeleton.order.push((node.index(), parent));
            waiting.extend(node.children().map(|child| (child, Some(node.index()))));
        }
        Ok(skeleton)
    }

    pub fn shows(&self, node: usize) -> bool {
        self.shown[node]
    }

    /// For each node, whether it or one above it is picked.
    pub fn under(&self, is_picked: impl Fn(&str) -> bool) -> Vec<bool> {
        let mut under = vec![false; self.names.len()];
        for &(node, parent) in &self.order {
            under[node] = parent.is_some_and(|parent| under[parent]) || is_picked(&self.names[node]);
        }
        under
    }

    /// Each node's place in the model, from its place on its parent.
    pub fn locate(&self, local: &[Transform]) -> Vec<Affine3A> {
        let mut global = vec![Affine3A::IDENTITY; local.len()];
        for &(node, parent) in &self.order {
            global[node] = parent.map_or(Affine3A::IDENTITY, |parent| global[parent]) * local[node].compute_affine();
        }
        global
    }

    /// Each node's place on its parent. With no clip, the rest pose.
    pub fn pose(&self, clip: Option<&Clip>, phase: f32) -> Vec<Transform> {
        let mut local = self.rest.clone();
        for (track, seconds) in clip.iter().flat_map(|clip| clip.tracks.iter().map(|track| (track, clip.seconds))) {
            track.apply(&mut local[track.node], phase * seconds);
        }
        local
    }
}

pub(super) struct Clip {
    pub name: String,
    tracks: Vec<Track>,
    seconds: f32,
}

struct Track {
    node: usize,
    property: Property,
    stepped: bool,
    /// Never empty.
    keys: Vec<(f32, Vec4)>,
}

impl Clip {
    pub fn read(file: &Document, animation: &Animation) -> Result<Self, String> {
        let mut tracks = Vec::new();
        for channel in animation.channels() {
            let (sampler, property) = (channel.sampler(), channel.target().property());
            file.vet(&sampler.input(), &[Dimensions::Scalar], &[DataType::F32])?;
            match property {
                Property::MorphTargetWeights => continue,
                Property::Rotation => {
                    file.vet(&sampler.output(), &[Dimensions::Vec4], &[DataType::F32, DataType::I16, DataType::I8])?
                }
                _ => file.vet(&sampler.output(), &[Dimensions::Vec3], &[DataType::F32])?,
            }
            let reader = channel.reader(|buffer| file.bytes(buffer));
            let values: Vec<Vec4> = match reader.read_outputs() {
                Some(ReadOutputs::Translations(values) | ReadOutputs::Scales(values)) => {
                    values.map(|value| Vec3::from(value).extend(0.0)).collect()
                }
                Some(ReadOutputs::Rotations(values)) => values.into_f32().map(Vec4::from).collect(),
                _ => continue,
            };
            // A spline stores each value between its two tangents, which are left out here.
            let (skip, step) = if sampler.interpolation() == Interpolation::CubicSpline { (1, 3) } else { (0, 1) };
            let keys: Vec<_> =
                reader.read_inputs().into_iter().flatten().zip(values.into_iter().skip(skip).step_by(step)).collect();
            if !keys.is_empty() {
                tracks.push(Track {
                    node: channel.target().node().index(),
                    property,
                    stepped: sampler.interpolation() == Interpolation::Step,
                    keys,
                });
            }
        }
        let seconds = tracks.iter().filter_map(|track| track.keys.last()).map(|(time, _)| *time).fold(0.0, f32::max);
        Ok(Self { name: animation.name().unwrap_or_default().to_owned(), tracks, seconds })
    }
}

impl Track {
    fn apply(&self, transform: &mut Transform, time: f32) {
        let next = self.keys.partition_point(|(key_time, _)| *key_time <= time);
        let ((start, from), (end, to)) = (self.keys[next.saturating_sub(1)], self.keys[next.min(self.keys.len() - 1)]);
        let share = if self.stepped || end <= start { 0.0 } else { (time - start) / (end - start) };
        match self.property {
            Property::Rotation => {
                transform.rotation = Quat::from_vec4(from).normalize().slerp(Quat::from_vec4(to).normalize(), share)
            }
            Property::Scale => transform.scale = from.lerp(to, share).truncate(),
            _ => transform.translation = from.lerp(to, share).truncate(),
        }
    }
}
