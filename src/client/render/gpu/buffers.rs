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

use super::pipelines::{scene_layout, skins_layout, textures_layout};
use crate::client::{
    render::{
        BattleScene,
        frame::{Frame, MeshInstance, SHADOW_TEXELS, SceneUniform},
        landscape::{Texels, paint_grain},
        models::TEXTURE_SIDE,
        overlays::GroundTint,
        trampling::Trampling,
    },
    settings::Quality,
};

pub(super) const GROUND_LEVELS: u32 = 5;

#[derive(Resource)]
pub(super) struct GpuBuffers {
    pub ground_vertices: Buffer,
    pub ground_indices: Buffer,
    /// The dry cells, and the wet.
    pub ground_ranges: [Range<u32>; 2],
    /// For each vertex of the ground.
    pub ground_wear: Buffer,
    pub ground_tint: Buffer,
    pub model_vertices: Buffer,
    pub model_indices: Buffer,
    pub instances: Buffer,
    pub draws: Vec<DrawBatch>,
    pub scene: BindGroup,
    pub textures: BindGroup,
    pub skins: BindGroup,
    pub shadow_map: TextureView,
    pub casts_shadows: bool,
    pub shows_sky: bool,
    pub ground_map: Texture,
    uniform: Buffer,
}

pub(super) struct DrawBatch {
    pub indices: Range<u32>,
    pub instances: Range<u32>,
    pub is_smooth: bool,
    pub is_seen_through: bool,
}

fn instance_buffer(device: &RenderDevice, count: usize) -> Buffer {
    let size = (count.next_power_of_two() * size_of::<MeshInstance>()) as u64;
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

pub(super) fn halve(picture: &Texels) -> Texels {
    let size = picture.size / 2;
    let texel = |index: u32| {
        let corner = index / size.x * 2 * picture.size.x + index % size.x * 2;
        let four = [0, 1, picture.size.x, picture.size.x + 1].map(|offset| picture.texels[(corner + offset) as usize]);
        std::array::from_fn(|channel| ((four.iter().map(|texel| u16::from(texel[channel])).sum::<u16>() + 2) / 4) as u8)
    };
    Texels { size, texels: (0..size.element_product()).map(texel).collect() }
}

/// Layers of one size, each with so many levels.
fn upload_texture(
    device: &RenderDevice,
    queue: &RenderQueue,
    layers: &[Texels],
    levels: u32,
    format: TextureFormat,
) -> Texture {
    let mut texels = Vec::new();
    for picture in layers {
        let smaller = std::iter::successors(Some(halve(picture)), |level| Some(halve(level))).take(levels as usize - 1);
        texels.extend(picture.texels.iter().copied().chain(smaller.flat_map(|level| level.texels)));
    }
    let mut descriptor = texture(layers[0].size, levels, format, TextureUsages::COPY_DST);
    descriptor.size.depth_or_array_layers = layers.len() as u32;
    device.create_texture_with_data(queue, &descriptor, default(), texels.as_flattened())
}

pub(super) fn upload_stage(
    scene: Extract<Res<BattleScene>>,
    quality: Extract<Res<Quality>>,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
    cache: Res<PipelineCache>,
    old: Option<ResMut<GpuBuffers>>,
    mut commands: Commands,
) {
    if !scene.is_changed() && !quality.is_changed() {
        return;
    }
    let buffer = |label, contents: &[u8], usage| {
        device.create_buffer_with_data(&BufferInitDescriptor { label: Some(label), contents, usage })
    };
    let uniform = buffer("scene", bytes_of(&SceneUniform::default()), BufferUsages::UNIFORM | BufferUsages::COPY_DST);
    let bones = buffer("bones", cast_slice(&scene.library.bones), BufferUsages::STORAGE);

    let casts_shadows = **quality == Quality::High;
    let shadow_size = UVec2::splat(if casts_shadows { SHADOW_TEXELS } else { 1 });
    let shadow_map = device
        .create_texture(&texture(shadow_size, 1, CORE_3D_DEPTH_FORMAT, TextureUsages::RENDER_ATTACHMENT))
        .create_view(&default());
    let upload = |picture, levels, format| {
        upload_texture(&device, &queue, std::slice::from_ref(picture), levels, format).create_view(&default())
    };
    let grain = paint_grain();
    let ground_picture = std::slice::from_ref(&scene.ground.picture);
    let ground_texture = upload_texture(&device, &queue, ground_picture, GROUND_LEVELS, TextureFormat::Rgba8UnormSrgb);
    let ground_map = ground_texture.create_view(&default());
    let grain = upload(&grain, 8, TextureFormat::Rgba8Unorm);
    let skin = |texels| Texels { size: UVec2::splat(TEXTURE_SIDE), texels };
    let skins = scene.library.textures.iter().map(|picture| skin(picture.as_chunks().0.to_vec()));
    // An array cannot be empty.
    let skins: Vec<_> = skins.chain([skin(vec![[0; 4]; TEXTURE_SIDE.pow(2) as usize])]).collect();
    let as_array = TextureViewDescriptor { dimension: Some(TextureViewDimension::D2Array), ..default() };
    // With more levels, a palette's colours would run together.
    let skins = upload_texture(&device, &queue, &skins, 3, TextureFormat::Rgba8UnormSrgb).create_view(&as_array);
    let smooth = SamplerDescriptor { mag_filter: FilterMode::Linear, min_filter: FilterMode::Linear, ..default() };
    let shadow_sampler =
        device.create_sampler(&SamplerDescriptor { compare: Some(CompareFunction::LessEqual), ..smooth.clone() });
    let repeating = |sampler| SamplerDescriptor {
        address_mode_u: AddressMode::Repeat,
        address_mode_v: AddressMode::Repeat,
        ..sampler
    };
    let slanted = match **quality {
        Quality::High => SamplerDescriptor { mipmap_filter: MipmapFilterMode::Linear, ..smooth.clone() },
        Quality::Low => smooth.clone(),
    };
    let ground_sampler = device.create_sampler(&slanted);
    let grain_sampler = device.create_sampler(&repeating(slanted));
    let skin_sampler = device.create_sampler(&repeating(smooth));
    let [dry, wet] = scene.ground.indices.each_ref().map(|indices| indices.len() as u32);
    let blank = vec![0; 4 * scene.ground.vertices.len()];
    let entries = BindGroupEntries::sequential((uniform.as_entire_binding(), bones.as_entire_binding()));
    let textures = BindGroupEntries::sequential((
        &shadow_map,
        &shadow_sampler,
        &ground_map,
        &ground_sampler,
        &skins,
        &skin_sampler,
        &grain,
        &grain_sampler,
    ));
    let skins = BindGroupEntries::with_indices(((4, &skins), (5, &skin_sampler)));
    let buffers = GpuBuffers {
        ground_vertices: buffer(
            "ground",
            cast_slice(&scene.ground.vertices),
            BufferUsages::VERTEX | BufferUsages::COPY_DST,
        ),
        ground_indices: buffer(
            "ground",
            cast_slice(&scene.ground.indices.concat()),
            BufferUsages::INDEX | BufferUsages::COPY_DST,
        ),
        ground_ranges: [0..dry, dry..dry + wet],
        ground_wear: buffer("wear", &blank, BufferUsages::VERTEX | BufferUsages::COPY_DST),
        ground_tint: buffer("tint", &blank, BufferUsages::VERTEX | BufferUsages::COPY_DST),
        model_vertices: buffer("models", cast_slice(&scene.library.vertices), BufferUsages::VERTEX),
        model_indices: buffer("models", cast_slice(&scene.library.indices), BufferUsages::INDEX),
        instances: instance_buffer(&device, 1024),
        draws: Vec::new(),
        scene: device.create_bind_group("scene", &cache.get_bind_group_layout(&scene_layout()), &entries),
        textures: device.create_bind_group("textures", &cache.get_bind_group_layout(&textures_layout()), &textures),
        skins: device.create_bind_group("skins", &cache.get_bind_group_layout(&skins_layout()), &skins),
        shadow_map: shadow_map.clone(),
        casts_shadows,
        shows_sky: false,
        ground_map: ground_texture,
        uniform: uniform.clone(),
    };
    // A command would come after this frame has been written, which would then be blank.
    match old {
        Some(mut old) => *old = buffers,
        None => commands.insert_resource(buffers),
    }
}

pub(super) fn upload_ground_marks(
    trampling: Extract<Res<Trampling>>,
    tint: Extract<Res<GroundTint>>,
    queue: Res<RenderQueue>,
    buffers: Option<Res<GpuBuffers>>,
    mut written_to: Local<Option<BufferId>>,
) {
    let Some(buffers) = buffers else { return };
    let is_blank = written_to.replace(buffers.ground_wear.id()) != Some(buffers.ground_wear.id());
    let marks: [(_, &[u8], _); 2] = [
        (&buffers.ground_wear, cast_slice(&trampling.wear), trampling.is_changed()),
        (&buffers.ground_tint, cast_slice(&tint.0), tint.is_changed()),
    ];
    for (buffer, bytes, is_changed) in marks {
        // For a frame after the field changes, the marks may still be the last field's.
        if (is_blank || is_changed) && bytes.len() as u64 == buffer.size() {
            queue.write_buffer(buffer, 0, bytes);
        }
    }
}

pub(super) fn upload_frame(
    scene: Extract<Res<BattleScene>>,
    frame: Extract<Res<Frame>>,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
    buffers: Option<ResMut<GpuBuffers>>,
) {
    let Some(mut buffers) = buffers else { return };
    queue.write_buffer(&buffers.uniform, 0, bytes_of(&frame.uniform));
    let count: usize = frame.instances.iter().flatten().map(Vec::len).sum();
    if (count * size_of::<MeshInstance>()) as u64 > buffers.instances.size() {
        buffers.instances = instance_buffer(&device, count);
    }
    buffers.draws.clear();
    buffers.shows_sky = frame.shows_sky;
    let mut first = 0;
    for (lists, is_seen_through) in frame.instances.iter().zip([false, true]) {
        for (level, list) in scene.library.levels.iter().zip(lists).filter(|(_, list)| !list.is_empty()) {
            queue.write_buffer(&buffers.instances, (first * size_of::<MeshInstance>()) as u64, cast_slice(list));
            let indices = level.indices.clone();
            let instances = first as u32..(first + list.len()) as u32;
            buffers.draws.push(DrawBatch { indices, instances, is_smooth: level.is_smooth, is_seen_through });
            first += list.len();
        }
    }
}
