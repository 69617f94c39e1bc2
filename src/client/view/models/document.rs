//! A glTF file with its buffers and pictures, wherever they are stored.

use std::borrow::Cow;

use base64::prelude::{BASE64_STANDARD, Engine};
use gltf::{
    Accessor, Gltf,
    accessor::{DataType, Dimensions},
    buffer::{self, View},
};
use image::{RgbaImage, imageops::FilterType};
use percent_encoding::percent_decode_str;

use crate::data::{Catalog, Id, MeshFile};

/// Every texture is brought to this size, so that all of them fit in one array.
pub(in crate::client) const TEXTURE_SIDE: u32 = 512;

#[derive(bevy::prelude::Deref)]
pub(super) struct Document<'a> {
    #[deref]
    gltf: gltf::Document,
    buffers: Vec<Cow<'a, [u8]>>,
    catalog: &'a Catalog,
    id: Id<MeshFile>,
}

impl<'a> Document<'a> {
    pub fn open(catalog: &'a Catalog, id: Id<MeshFile>) -> Result<Self, String> {
        let Gltf { document: gltf, mut blob } = parse(&catalog.meshes[id].bytes)?;
        let mut document = Self { gltf, buffers: Vec::new(), catalog, id };
        let load = |buffer: gltf::Buffer| match buffer.source() {
            buffer::Source::Bin => Ok(blob.take().unwrap_or_default().into()),
            buffer::Source::Uri(uri) => document.fetch(uri),
        };
        document.buffers = document.gltf.buffers().map(load).collect::<Result<_, _>>()?;
        Ok(document)
    }

    /// Only from the file itself or from under `assets/models/`, whatever the address says.
    fn fetch(&self, uri: &str) -> Result<Cow<'a, [u8]>, String> {
        if let Some((_, text)) = uri.strip_prefix("data:").and_then(|data| data.split_once(";base64,")) {
            return BASE64_STANDARD.decode(text).map(Cow::from).map_err(|_| "its embedded data is damaged".into());
        }
        let path = percent_decode_str(uri).decode_utf8_lossy();
        let file = self.catalog.meshes.beside(self.id, &path);
        file.map(|file| Cow::from(&*file.bytes)).ok_or(format!("it needs `{path:.200}` beside it, which is not there"))
    }

    pub fn bytes(&self, buffer: gltf::Buffer) -> Option<&[u8]> {
        self.buffers.get(buffer.index()).map(|bytes| &**bytes)
    }

    fn viewed(&self, view: &View) -> Option<&[u8]> {
        self.bytes(view.buffer())?.get(view.offset()..)?.get(..view.length())
    }

    pub fn picture(&self, image: &gltf::Image) -> Result<RgbaImage, String> {
        // `Image::source` panics on an image that lacks its type or its address.
        let stored = &self.as_json().images[image.index()];
        let view = stored.buffer_view.and_then(|view| self.views().nth(view.value()));
        let bytes = match &stored.uri {
            Some(uri) => self.fetch(uri)?,
            None => view.and_then(|view| self.viewed(&view)).unwrap_or_default().into(),
        };
        let picture = image::load_from_memory(&bytes)
            .map_err(|error| format!("its picture {} is not a sound PNG or JPEG: {error}", image.index()))?;
        // A palette of a few texels must keep its edges.
        let filter = if picture.width() <= TEXTURE_SIDE / 4 { FilterType::Nearest } else { FilterType::Triangle };
        Ok(picture.resize_exact(TEXTURE_SIDE, TEXTURE_SIDE, filter).into_rgba8())
    }

    /// Holds that an accessor is of a kind expected and lies within its buffer, as the readers assume.
    pub fn vet(&self, accessor: &Accessor, shapes: &[Dimensions], types: &[DataType]) -> Result<(), String> {
        let fits = accessor.view().is_some_and(|view| {
            let stride = view.stride().unwrap_or(accessor.size());
            let span = stride
                .saturating_mul(accessor.count().wrapping_sub(1))
                .saturating_add(accessor.size())
                .saturating_add(accessor.offset());
            stride >= accessor.size() && self.viewed(&view).is_some_and(|bytes| span <= bytes.len())
        });
        let expected = shapes.contains(&accessor.dimensions())
            && types.contains(&accessor.data_type())
            && accessor.sparse().is_none();
        if fits && expected { Ok(()) } else { Err(format!("accessor {} is damaged or sparse", accessor.index())) }
    }
}

fn parse(bytes: &[u8]) -> Result<Gltf, String> {
    // The `gltf` crate trusts the header's length and the positions' index, and panics if they lie.
    let length = bytes.get(8..12).and_then(|field| field.try_into().ok()).map(u32::from_le_bytes);
    let bytes = bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes);
    let is_whole =
        bytes.starts_with(b"glTF") && length.is_some_and(|length| (20..=bytes.len()).contains(&(length as usize)));
    if !is_whole && !bytes.trim_ascii_start().starts_with(b"{") {
        return Err("it is not a whole glTF file".into());
    }
    let unchecked = Gltf::from_slice_without_validation(bytes).map_err(|error| error.to_string())?;
    let json = unchecked.as_json();
    if let Some(packing) = json.extensions_required.iter().find(|name| name.contains("compression")) {
        return Err(format!("it is packed with `{packing}`; export it without compression"));
    }
    let mut attributes =
        json.meshes.iter().flat_map(|mesh| &mesh.primitives).flat_map(|primitive| primitive.attributes.values());
    let mut targets = json.animations.iter().flat_map(|clip| &clip.channels).map(|channel| &channel.target);
    if attributes.any(|index| index.value() >= json.accessors.len())
        || targets.any(|target| {
            target.node.value() >= json.nodes.len() || target.path == gltf::json::validation::Checked::Invalid
        })
    {
        return Err("it refers to a part that it does not have".into());
    }
    Gltf::from_slice(bytes).map_err(|error| error.to_string())
}
