//! What lives on the GPU.

use std::ops::Range;

use bevy::{
    core_pipeline::core_3d::CORE_3D_DEPTH_FORMAT,
    prelude::*,
    render::{
        Extract,
        render_resource::*,
        renderer::{RenderDevice, RenderQueue},
    },
};
use bytemuck::{bytes_of, cast_slice};

use super::pipelines::{scene_layout, textures_layout};
use crate::client::{
    Quality,
    view::{
        Stage,
        frame::{Frame, Instance, SHADOW_TEXELS, SceneUniform},
        ground::Picture,
    },
};

#[derive(Resource)]
pub(super) struct Buffers {
    pub ground_vertices: Buffer,
    pub ground_indices: Buffer,
    pub ground_index_count: u32,
    pub model_vertices: Buffer,
    pub model_indices: Buffer,
    pub instances: Buffer,
    /// The indices and the instances of each draw call.
    pub draws: Vec<(Range<u32>, Range<u32>)>,
    pub scene: BindGroup,
    pub textures: BindGroup,
    pub shadow_map: TextureView,
    pub casts_shadows: bool,
    uniform: Buffer,
}

fn instance_buffer(device: &RenderDevice, count: usize) -> Buffer {
    let size = (count.next_power_of_two() * size_of::<Instance>()) as u64;
    device.create_buffer(&BufferDescriptor {
        label: Some("instances"),
        size,
        usage: BufferUsages::VERTEX | BufferUsages::COPY_DST,
        mapped_at_creation: false,
    })
}

fn texture(
    size: UVec2,
    mip_level_count: u32,
    format: TextureFormat,
    usage: TextureUsages,
) -> TextureDescriptor<'static> {
    TextureDescriptor {
        label: None,
        size: Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
        mip_level_count,
        sample_count: 1,
        dimension: TextureDimension::D2,
        format,
        usage: usage | TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    }
}

fn halve(picture: &Picture) -> Picture {
    let size = picture.size / 2;
    let texel = |index: u32| {
        let corner = index / size.x * 2 * picture.size.x + index % size.x * 2;
        let four = [0, 1, picture.size.x, picture.size.x + 1].map(|offset| picture.texels[(corner + offset) as usize]);
        std::array::from_fn(|channel| ((four.iter().map(|texel| u16::from(texel[channel])).sum::<u16>() + 2) / 4) as u8)
    };
    Picture { size, texels: (0..size.element_product()).map(texel).collect() }
}

fn ground_texture(device: &RenderDevice, queue: &RenderQueue, picture: &Picture) -> Texture {
    // Any coarser, and the edge texels that are drawn out to the horizon would take in the grain.
    const LEVELS: u32 = 3;
    let smaller = std::iter::successors(Some(halve(picture)), |level| Some(halve(level))).take(LEVELS as usize - 1);
    let texels: Vec<[u8; 4]> = picture.texels.iter().copied().chain(smaller.flat_map(|level| level.texels)).collect();
    let descriptor = texture(picture.size, LEVELS, TextureFormat::Rgba8UnormSrgb, TextureUsages::COPY_DST);
    device.create_texture_with_data(queue, &descriptor, default(), texels.as_flattened())
}

pub(super) fn upload_stage(
    stage: Extract<Res<Stage>>,
    quality: Extract<Res<Quality>>,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
    cache: Res<PipelineCache>,
    mut commands: Commands,
) {
    if !stage.is_changed() {
        return;
    }
    let buffer = |label, contents: &[u8], usage| {
        device.create_buffer_with_data(&BufferInitDescriptor { label: Some(label), contents, usage })
    };
    let uniform = buffer("scene", bytes_of(&SceneUniform::default()), BufferUsages::UNIFORM | BufferUsages::COPY_DST);
    let bones = buffer("bones", cast_slice(&stage.library.bones), BufferUsages::STORAGE);

    let casts_shadows = **quality == Quality::High;
    let shadow_size = UVec2::splat(if casts_shadows { SHADOW_TEXELS } else { 1 });
    let shadow_map = device
        .create_texture(&texture(shadow_size, 1, CORE_3D_DEPTH_FORMAT, TextureUsages::RENDER_ATTACHMENT))
        .create_view(&default());
    let ground_map = ground_texture(&device, &queue, &stage.ground.picture).create_view(&default());
    let smooth = SamplerDescriptor { mag_filter: FilterMode::Linear, min_filter: FilterMode::Linear, ..default() };
    let shadow_sampler =
        device.create_sampler(&SamplerDescriptor { compare: Some(CompareFunction::LessEqual), ..smooth.clone() });
    let ground_sampler = device.create_sampler(&smooth);

    let scene = BindGroupEntries::sequential((uniform.as_entire_binding(), bones.as_entire_binding()));
    let textures = BindGroupEntries::sequential((&shadow_map, &shadow_sampler, &ground_map, &ground_sampler));
    commands.insert_resource(Buffers {
        ground_vertices: buffer("ground", cast_slice(&stage.ground.vertices), BufferUsages::VERTEX),
        ground_indices: buffer("ground", cast_slice(&stage.ground.indices), BufferUsages::INDEX),
        ground_index_count: stage.ground.indices.len() as u32,
        model_vertices: buffer("models", cast_slice(&stage.library.vertices), BufferUsages::VERTEX),
        model_indices: buffer("models", cast_slice(&stage.library.indices), BufferUsages::INDEX),
        instances: instance_buffer(&device, 1024),
        draws: Vec::new(),
        scene: device.create_bind_group("scene", &cache.get_bind_group_layout(&scene_layout()), &scene),
        textures: device.create_bind_group("textures", &cache.get_bind_group_layout(&textures_layout()), &textures),
        shadow_map: shadow_map.clone(),
        casts_shadows,
        uniform: uniform.clone(),
    });
}

pub(super) fn upload_frame(
    stage: Extract<Res<Stage>>,
    frame: Extract<Res<Frame>>,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
    buffers: Option<ResMut<Buffers>>,
) {
    let Some(mut buffers) = buffers else { return };
    queue.write_buffer(&buffers.uniform, 0, bytes_of(&frame.scene));
    let count: usize = frame.instances.iter().map(Vec::len).sum();
    if (count * size_of::<Instance>()) as u64 > buffers.instances.size() {
        buffers.instances = instance_buffer(&device, count);
    }
    buffers.draws.clear();
    let mut first = 0;
    for (mesh, instances) in
        stage.library.meshes.iter().zip(&frame.instances).filter(|(_, instances)| !instances.is_empty())
    {
        queue.write_buffer(&buffers.instances, (first * size_of::<Instance>()) as u64, cast_slice(instances));
        buffers.draws.push((mesh.indices.clone(), first as u32..(first + instances.len()) as u32));
        first += instances.len();
    }
}
