//! Sends the GPU only what an editor has changed.

use bevy::{
    prelude::*,
    render::{
        Extract,
        render_resource::*,
        renderer::{RenderDevice, RenderQueue},
    },
};
use bytemuck::cast_slice;

use super::buffers::{GROUND_LEVELS, GpuBuffers, halve};
use crate::client::render::{BattleScene, landscape::Repairs};

pub(super) fn upload_repairs(
    scene: Extract<Res<BattleScene>>,
    repairs: Extract<Res<Repairs>>,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
    buffers: Option<ResMut<GpuBuffers>>,
) {
    // A new scene has been sent whole.
    let Some(mut buffers) = buffers.filter(|_| !scene.is_changed()) else { return };
    let ground = &scene.ground;
    for (area, part) in &repairs.parts {
        let levels = std::iter::successors(Some(ground.picture.part(*part)), |level| Some(halve(level)));
        for (mip_level, level) in (0..GROUND_LEVELS).zip(levels) {
            let origin = Origin3d { x: part.min.x >> mip_level, y: part.min.y >> mip_level, z: 0 };
            queue.write_texture(
                TexelCopyTextureInfo { mip_level, origin, ..buffers.ground_map.as_image_copy() },
                level.texels.as_flattened(),
                TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(4 * level.size.x), rows_per_image: None },
                Extent3d { width: level.size.x, height: level.size.y, depth_or_array_layers: 1 },
            );
        }
        let rows = ground.relief.z.stations_between(area.min.y, area.max.y);
        let [first, end] = [rows.start, rows.end].map(|row| row * ground.relief.x.stations.len());
        let offset = size_of_val(&ground.vertices[..first]) as u64;
        queue.write_buffer(&buffers.ground_vertices, offset, cast_slice(&ground.vertices[first..end]));
    }
    if repairs.has_new_cells {
        queue.write_buffer(&buffers.ground_indices, 0, cast_slice(&ground.indices.concat()));
        let [dry, wet] = ground.indices.each_ref().map(|indices| indices.len() as u32);
        buffers.ground_ranges = [0..dry, dry..dry + wet];
    }
    if repairs.has_new_models {
        let buffer = |contents, usage| {
            device.create_buffer_with_data(&BufferInitDescriptor { label: Some("models"), contents, usage })
        };
        buffers.model_vertices = buffer(cast_slice(&scene.library.vertices), BufferUsages::VERTEX);
        buffers.model_indices = buffer(cast_slice(&scene.library.indices), BufferUsages::INDEX);
    }
}
