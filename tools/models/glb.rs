//! Encodes a rig as binary glTF.

use std::{array, collections::BTreeMap};

use bevy::math::{Mat4, Quat, ops};
use serde_json::{Value, json};

use crate::rig::{Bone, Clip, KEYS, Paint, Rig, Triangle};

const UNSIGNED_BYTE: u32 = 5121;
const FLOAT: u32 = 5126;
/// A hidden joint shrinks to this, since a scale of zero would spoil its normals.
const HIDDEN_SCALE: f32 = 0.001;

#[derive(Default)]
struct Buffer {
    bytes: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
}

impl Buffer {
    /// Returns the accessor's index.
    fn add(&mut self, bytes: &[u8], mut accessor: Value) -> usize {
        accessor["bufferView"] = self.views.len().into();
        self.views.push(json!({"buffer": 0, "byteOffset": self.bytes.len(), "byteLength": bytes.len()}));
        self.bytes.extend(bytes);
        self.accessors.push(accessor);
        self.accessors.len() - 1
    }

    fn floats<const N: usize>(&mut self, rows: impl Iterator<Item = [f32; N]>) -> usize {
        let bytes: Vec<u8> = rows.flatten().flat_map(f32::to_le_bytes).collect();
        let kind = match N {
            1 => "SCALAR".to_owned(),
            16 => "MAT4".to_owned(),
            _ => format!("VEC{N}"),
        };
        self.add(&bytes, json!({"componentType": FLOAT, "type": kind, "count": bytes.len() / (4 * N)}))
    }

    /// glTF wants the bounds of positions and of times.
    fn bounded_floats<const N: usize>(&mut self, rows: impl Iterator<Item = [f32; N]>) -> usize {
        let rows: Vec<[f32; N]> = rows.collect();
        let bound = |pick: fn(f32, f32) -> f32| {
            (0..N).map(|column| rows.iter().map(|row| row[column] + 0.0).reduce(pick)).collect::<Vec<_>>()
        };
        let index = self.floats(rows.iter().copied());
        self.accessors[index]["min"] = bound(f32::min).into();
        self.accessors[index]["max"] = bound(f32::max).into();
        index
    }

    /// Returns the values' accessor and whether they vary. One that never leaves `rest` needs no track.
    fn track<const N: usize>(&mut self, values: [[f32; N]; KEYS], rest: [f32; N]) -> Option<(usize, bool)> {
        let varies = values.iter().any(|value| *value != values[0]);
        let kept = if varies { KEYS } else { 2 };
        (varies || values[0] != rest).then(|| (self.floats(values.into_iter().take(kept)), varies))
    }

    fn quads(&mut self, rows: impl Iterator<Item = [u8; 4]>, normalized: bool) -> usize {
        let bytes: Vec<u8> = rows.flatten().collect();
        self.add(
            &bytes,
            json!({"componentType": UNSIGNED_BYTE, "type": "VEC4", "count": bytes.len() / 4, "normalized": normalized}),
        )
    }
}

pub fn encode(rig: &Rig) -> Vec<u8> {
    let mut buffer = Buffer::default();
    let mut by_paint: BTreeMap<Paint, Vec<&Triangle>> = BTreeMap::new();
    for triangle in &rig.triangles {
        by_paint.entry(triangle.paint).or_default().push(triangle);
    }
    let skinned = !rig.clips.is_empty();
    let primitives: Vec<Value> = by_paint
        .values()
        .enumerate()
        .map(|(material, triangles)| primitive(&mut buffer, triangles, material, skinned))
        .collect();
    let mut document = json!({
        "asset": {"version": "2.0", "generator": "Flagfall's model generator"},
        "scene": 0,
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": primitives}],
        "materials": by_paint.keys().map(material).collect::<Vec<_>>(),
    });
    if skinned {
        let count = rig.bones.len();
        let binds = buffer.floats(rig.bones.iter().map(|bone| Mat4::from_translation(-bone.pivot).to_cols_array()));
        document["nodes"] =
            (0..count).map(|index| joint_node(rig, index)).chain([json!({"mesh": 0, "skin": 0})]).collect();
        document["scenes"][0]["nodes"] = json!([0, count]);
        document["skins"] = json!([{"joints": (0..count).collect::<Vec<_>>(), "inverseBindMatrices": binds}]);
        document["animations"] = rig.clips.iter().map(|clip| animation(&mut buffer, &rig.bones, clip)).collect();
    }
    document["buffers"] = json!([{"byteLength": buffer.bytes.len()}]);
    document["bufferViews"] = buffer.views.into();
    document["accessors"] = buffer.accessors.into();

    let mut text = document.to_string().into_bytes();
    text.resize(text.len().next_multiple_of(4), b' ');
    let length = |bytes: usize| (bytes as u32).to_le_bytes();
    let total = length(28 + text.len() + buffer.bytes.len());
    [
        b"glTF",
        &2_u32.to_le_bytes(),
        &total,
        &length(text.len()),
        b"JSON",
        &text[..],
        &length(buffer.bytes.len()),
        b"BIN\0",
        &buffer.bytes,
    ]
    .concat()
}

fn primitive(buffer: &mut Buffer, triangles: &[&Triangle], material: usize, skinned: bool) -> Value {
    let corners = || triangles.iter().flat_map(|triangle| triangle.corners);
    let normal = |triangle: &&Triangle| {
        let [a, b, c] = triangle.corners.map(|(point, _)| point);
        [(b - a).cross(c - a).normalize().to_array(); 3]
    };
    let mut attributes = json!({
        "POSITION": buffer.bounded_floats(corners().map(|(point, _)| point.to_array())),
        "NORMAL": buffer.floats(triangles.iter().flat_map(normal)),
    });
    if skinned {
        attributes["JOINTS_0"] = buffer.quads(corners().map(|(_, joint)| [joint.0 as u8, 0, 0, 0]), false).into();
        attributes["WEIGHTS_0"] = buffer.quads(corners().map(|_| [255, 0, 0, 0]), true).into();
    }
    json!({"attributes": attributes, "material": material})
}

fn material(paint: &Paint) -> Value {
    let linear = |channel: u8| ops::powf((f32::from(channel) / 255.0 + 0.055) / 1.055, 2.4).min(1.0);
    let [_, red, green, blue] = paint.srgb.to_be_bytes().map(linear);
    json!({"name": paint.name, "pbrMetallicRoughness": {"baseColorFactor": [red, green, blue, 1.0], "metallicFactor": 0.0}})
}

fn joint_node(rig: &Rig, index: usize) -> Value {
    let bone = &rig.bones[index];
    let mut node = json!({"name": bone.name, "translation": bone.offset(&rig.bones).to_array()});
    if !bone.shown {
        node["scale"] = json!(scale(false));
    }
    let children: Vec<usize> =
        (0..rig.bones.len()).filter(|child| rig.bones[*child].parent.is_some_and(|parent| parent.0 == index)).collect();
    if !children.is_empty() {
        node["children"] = children.into();
    }
    node
}

fn scale(shown: bool) -> [f32; 3] {
    [if shown { 1.0 } else { HIDDEN_SCALE }; 3]
}

fn animation(buffer: &mut Buffer, bones: &[Bone], clip: &Clip) -> Value {
    let every_time = buffer.bounded_floats((0..KEYS).map(|key| [clip.seconds * key as f32 / (KEYS - 1) as f32]));
    let end_times = buffer.bounded_floats([[0.0], [clip.seconds]].into_iter());
    let mut channels = Vec::new();
    let mut samplers = Vec::new();
    for (node, bone) in bones.iter().enumerate() {
        let keys = array::from_fn(|key| clip.poses[key][node]);
        let offset = bone.offset(bones);
        let tracks = [
            ("translation", buffer.track(keys.map(|key| (offset + key.shift).to_array()), offset.to_array())),
            ("rotation", buffer.track(keys.map(|key| key.turn.to_array()), Quat::IDENTITY.to_array())),
            ("scale", buffer.track(keys.map(|key| scale(key.shown)), scale(bone.shown))),
        ];
        for (path, track) in tracks {
            let Some((output, varies)) = track else { continue };
            let mut sampler = json!({"input": if varies { every_time } else { end_times }, "output": output});
            if path == "scale" {
                sampler["interpolation"] = "STEP".into();
            }
            channels.push(json!({"sampler": samplers.len(), "target": {"node": node, "path": path}}));
            samplers.push(sampler);
        }
    }
    json!({"name": clip.name, "channels": channels, "samplers": samplers})
}
