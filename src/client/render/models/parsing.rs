//! Parses and validates a glTF file. The `gltf` crate refuses some files that the specification allows.

use std::borrow::Cow;

use gltf::{
    Glb,
    json::{
        Path, Root,
        validation::{Checked, Error, Validate},
    },
};
use serde_json::{Value, json};

/// A file may require these. Each is either read, or changes nothing that the game draws.
const SUPPORTED: [&str; 5] =
    ["KHR_mesh_quantization", "KHR_texture_transform", "KHR_materials_", "KHR_lights_", "KHR_animation_pointer"];

/// Returns the document, and the binary chunk of a `.glb` file.
pub(super) fn parse(bytes: &[u8]) -> Result<(gltf::Document, Option<Cow<'_, [u8]>>), String> {
    let (text, binary) = split(bytes)?;
    let mut json: Value = serde_json::from_slice(&text).map_err(|error| error.to_string())?;
    drop_channels_without_nodes(&mut json);
    use_diffuse_as_base_colour(&mut json);
    let mut root: Root = serde_json::from_value(json).map_err(|error| error.to_string())?;
    std::mem::take(&mut root.extensions_required).iter().try_for_each(|name| check_extension(name))?;
    validate(&root)?;
    Ok((gltf::Document::from_json_without_validation(root), binary))
}

fn split(bytes: &[u8]) -> Result<(Cow<'_, [u8]>, Option<Cow<'_, [u8]>>), String> {
    // The crate trusts the header's length, and panics if it is wrong.
    let length = bytes.get(8..12).and_then(|field| field.try_into().ok()).map(u32::from_le_bytes);
    if bytes.starts_with(b"glTF") && length.is_some_and(|length| (20..=bytes.len()).contains(&(length as usize))) {
        let glb = Glb::from_slice(bytes).map_err(|error| error.to_string())?;
        return Ok((glb.json, glb.bin));
    }
    let text = bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes);
    if text.trim_ascii_start().starts_with(b"{") {
        Ok((text.into(), None))
    } else {
        Err("it is not a whole glTF file".into())
    }
}

fn items<'a>(json: &'a mut Value, key: &str) -> impl Iterator<Item = &'a mut Value> {
    json.get_mut(key).and_then(Value::as_array_mut).into_iter().flatten()
}

/// Such a channel animates a material or a camera, or nothing.
fn drop_channels_without_nodes(json: &mut Value) {
    for animation in items(json, "animations") {
        if let Some(Value::Array(channels)) = animation.get_mut("channels") {
            channels.retain(|channel| !channel["target"]["node"].is_null());
        }
    }
}

/// Older exporters describe a material only by this extension.
fn use_diffuse_as_base_colour(json: &mut Value) {
    for material in items(json, "materials") {
        let Some(old) = material.pointer("/extensions/KHR_materials_pbrSpecularGlossiness") else { continue };
        let factor = old.get("diffuseFactor").cloned().unwrap_or(json!([1, 1, 1, 1]));
        let base = json!({"baseColorFactor": factor, "baseColorTexture": old["diffuseTexture"]});
        material["pbrMetallicRoughness"] = base;
    }
}

fn check_extension(name: &str) -> Result<(), String> {
    if SUPPORTED.iter().any(|supported| name.starts_with(supported)) {
        Ok(())
    } else if name.contains("compression") {
        Err(format!("it is packed with `{name:.80}`; export it without compression"))
    } else if name.contains("_texture_") {
        Err(format!("its textures need `{name:.80}`; export them as PNG or JPEG"))
    } else {
        Err(format!("it needs the extension `{name:.80}`; export it without that"))
    }
}

fn validate(root: &Root) -> Result<(), String> {
    // The crate checks neither of these, and panics on them.
    let mut attributes =
        root.meshes.iter().flat_map(|mesh| &mesh.primitives).flat_map(|primitive| primitive.attributes.values());
    let mut targets = root.animations.iter().flat_map(|clip| &clip.channels).map(|channel| &channel.target);
    if attributes.any(|index| index.value() >= root.accessors.len())
        || targets.any(|target| target.node.value() >= root.nodes.len() || target.path == Checked::Invalid)
    {
        return Err("it refers to a part that it does not have".into());
    }
    let mut first = None;
    root.validate(root, Path::new, &mut |path: &dyn Fn() -> Path, error: Error| {
        let path = path();
        let is_optional = [".bufferView", ".min", ".max", "[\"POSITION\"]"].iter().any(|end| path.0.ends_with(end));
        if error != Error::Missing || !is_optional {
            first.get_or_insert(format!("`{path}` is wrong: {error}"));
        }
    });
    first.map_or(Ok(()), Err)
}
