//! A glTF file's nodes, and posing them by a clip.

use std::collections::HashSet;

use bevy::{math::Affine3A, prelude::*};
use gltf::animation::{Channel, Interpolation, Property};

use super::document::GltfFile;

pub(super) struct Skeleton {
    /// By node.
    pub names: Vec<String>,
    rest: Vec<Transform>,
    /// The scene's nodes, each after its parent.
    order: Vec<(usize, Option<usize>)>,
    shown: Vec<bool>,
}

impl Skeleton {
    pub fn read(file: &GltfFile) -> Result<Self, String> {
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
    pub fn pose(&self, clip: Option<&GltfClip>, phase: f32) -> Vec<Transform> {
        let mut local = self.rest.clone();
        if let Some(clip) = clip {
            let time = f32::lerp(clip.start, clip.end, phase);
            clip.tracks.iter().for_each(|track| track.apply(&mut local[track.node], time));
        }
        local
    }
}

pub(super) struct GltfClip {
    /// `animation_N` for one with no name of its own, where N is its index in the file.
    pub name: String,
    tracks: Vec<AnimationTrack>,
    /// Seconds. Clips that were cut from one timeline do not start at zero.
    start: f32,
    end: f32,
}

struct AnimationTrack {
    node: usize,
    property: Property,
    interpolation: Interpolation,
    /// Never empty.
    times: Vec<f32>,
    /// One for each time. A cubic spline has three: the tangent in, the value and the tangent out.
    values: Vec<Vec4>,
}

impl GltfClip {
    pub fn read_all(file: &GltfFile) -> Result<Vec<Self>, String> {
        let mut clips = Vec::new();
        let mut taken = HashSet::from([String::new()]);
        for animation in file.animations() {
            let tracks = animation.channels().filter_map(|channel| AnimationTrack::read(file, &channel).transpose());
            let tracks: Vec<_> = tracks.collect::<Result<_, _>>()?;
            let times = || tracks.iter().flat_map(|track| &track.times).copied();
            let start = times().reduce(f32::min).unwrap_or(0.0);
            let end = times().fold(start, f32::max);
            let name = animation.name().unwrap_or_default();
            let is_own = taken.insert(name.trim().to_ascii_lowercase());
            let name = if is_own { name.to_owned() } else { format!("animation_{}", animation.index()) };
            clips.push(Self { name, tracks, start, end });
        }
        Ok(clips)
    }

    pub fn moves_a_node(&self) -> bool {
        !self.tracks.is_empty()
    }
}

impl AnimationTrack {
    /// Returns None for a channel that moves no node.
    fn read(file: &GltfFile, channel: &Channel) -> Result<Option<Self>, String> {
        let sampler = channel.sampler();
        let property = channel.target().property();
        let values: Vec<Vec4> = match property {
            Property::MorphTargetWeights => return Ok(None),
            Property::Rotation => file.read(&sampler.output())?.into_iter().map(Vec4::from_array).collect(),
            Property::Translation | Property::Scale => {
                file.read(&sampler.output())?.into_iter().map(|value| Vec3::from_array(value).extend(0.0)).collect()
            }
        };
        let interpolation = sampler.interpolation();
        let mut times = file.read::<1>(&sampler.input())?.into_flattened();
        times.truncate(values.len() / if interpolation == Interpolation::CubicSpline { 3 } else { 1 });
        let node = channel.target().node().index();
        Ok((!times.is_empty()).then_some(Self { node, property, interpolation, times, values }))
    }

    fn apply(&self, transform: &mut Transform, time: f32) {
        let value = self.value_at(time);
        match self.property {
            Property::Rotation => transform.rotation = Quat::from_vec4(value).normalize(),
            Property::Scale => transform.scale = value.truncate(),
            _ => transform.translation = value.truncate(),
        }
    }

    fn value_at(&self, time: f32) -> Vec4 {
        let next = self.times.partition_point(|key_time| *key_time <= time);
        let from = next.saturating_sub(1);
        let to = next.min(self.times.len() - 1);
        let seconds = self.times[to] - self.times[from];
        let share = if seconds > 0.0 { (time - self.times[from]) / seconds } else { 0.0 };
        match self.interpolation {
            Interpolation::Step => self.values[from],
            Interpolation::Linear if self.property == Property::Rotation => {
                let [from, to] = [from, to].map(|key| Quat::from_vec4(self.values[key]).normalize());
                from.slerp(to, share).into()
            }
            Interpolation::Linear => self.values[from].lerp(self.values[to], share),
            Interpolation::CubicSpline => {
                // The Hermite segment, as a Bézier curve.
                let first = self.values[3 * from + 1];
                let last = self.values[3 * to + 1];
                let second = first + self.values[3 * from + 2] * seconds / 3.0;
                let third = last - self.values[3 * to] * seconds / 3.0;
                let rest = 1.0 - share;
                (first * rest + second * 3.0 * share) * rest * rest
                    + (third * 3.0 * rest + last * share) * share * share
            }
        }
    }
}
