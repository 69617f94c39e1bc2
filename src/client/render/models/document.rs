//! A glTF file with its buffers and pictures, wherever they are stored.

use std::{borrow::Cow, cell::Cell};

use base64::prelude::{BASE64_STANDARD, Engine};
use gltf::buffer::{self, View};
use image::{RgbaImage, imageops::FilterType};
use percent_encoding::percent_decode_str;

use super::parsing::parse;
use crate::{
    defs::{Catalog, MeshFile},
    files::Id,
};

/// Every texture is brought to this size, so that all of them fit in one array.
pub(in crate::client) const TEXTURE_SIDE: u32 = 512;

#[derive(bevy::prelude::Deref)]
pub(super) struct GltfFile<'a> {
    #[deref]
    gltf: gltf::Document,
    buffers: Vec<Cow<'a, [u8]>>,
    catalog: &'a Catalog,
    id: Id<MeshFile>,
    /// From all its accessors so far.
    pub numbers_read: Cell<usize>,
}

impl<'a> GltfFile<'a> {
    pub fn open(catalog: &'a Catalog, id: Id<MeshFile>) -> Result<Self, String> {
        let (gltf, mut blob) = parse(&catalog.meshes[id].bytes)?;
        let mut document = Self { gltf, buffers: Vec::new(), catalog, id, numbers_read: Cell::new(0) };
        let load = |buffer: gltf::Buffer| match buffer.source() {
            buffer::Source::Bin => Ok(blob.take().unwrap_or_default()),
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

    pub fn viewed(&self, view: &View) -> Option<&[u8]> {
        self.buffers.get(view.buffer().index())?.get(view.offset()..)?.get(..view.length())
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
}
