//! The pipelines, and the layouts that they share with the shader.

use bevy::{
    core_pipeline::core_3d::CORE_3D_DEPTH_FORMAT,
    mesh::{VertexBufferLayout, VertexFormat},
    prelude::*,
    render::{
        render_resource::{binding_types::*, *},
        view::ExtractedView,
    },
};

#[derive(Resource)]
pub(super) struct WorldShader(pub Handle<Shader>);

#[derive(Resource)]
pub(super) struct WorldPipelines {
    /// Flat and smooth.
    pub shadows: [CachedRenderPipelineId; 2],
    /// Solid and seen through, and for each of those flat and smooth.
    pub models: [[CachedRenderPipelineId; 2]; 2],
    /// Dry and wet.
    pub ground: [CachedRenderPipelineId; 2],
    pub sky: CachedRenderPipelineId,
    /// The target's format and samples, which follow the quality.
    made_for: (TextureFormat, u32),
}

pub(super) fn scene_layout() -> BindGroupLayoutDescriptor {
    let entries = (uniform_buffer_sized(false, None), storage_buffer_read_only_sized(false, None));
    BindGroupLayoutDescriptor::new("scene", &BindGroupLayoutEntries::sequential(ShaderStages::VERTEX_FRAGMENT, entries))
}

pub(super) fn textures_layout() -> BindGroupLayoutDescriptor {
    let entries = (
        texture_depth_2d(),
        sampler(SamplerBindingType::Comparison),
        texture_2d(TextureSampleType::Float { filterable: true }),
        sampler(SamplerBindingType::Filtering),
        texture_2d_array(TextureSampleType::Float { filterable: true }),
        sampler(SamplerBindingType::Filtering),
        texture_2d(TextureSampleType::Float { filterable: true }),
        sampler(SamplerBindingType::Filtering),
    );
    BindGroupLayoutDescriptor::new("textures", &BindGroupLayoutEntries::sequential(ShaderStages::FRAGMENT, entries))
}

/// The shadow pass writes the shadow map, so it cannot bind all the textures.
pub(super) fn skins_layout() -> BindGroupLayoutDescriptor {
    let entries = (
        (4, texture_2d_array(TextureSampleType::Float { filterable: true })),
        (5, sampler(SamplerBindingType::Filtering)),
    );
    BindGroupLayoutDescriptor::new("skins", &BindGroupLayoutEntries::with_indices(ShaderStages::FRAGMENT, entries))
}

fn model_buffers() -> Vec<VertexBufferLayout> {
    use VertexFormat::*;
    let vertex = [Float32x3, Float32x3, Unorm16x4, Uint16x4, Unorm8x4, Float32x3, Uint32];
    let instance = [Float32x3, Float32x4, Float32x3, Float32x4, Uint32x2, Float32x2];
    vec![
        VertexBufferLayout::from_vertex_formats(VertexStepMode::Vertex, vertex),
        VertexBufferLayout::from_vertex_formats(VertexStepMode::Instance, instance)
            .offset_locations_by(vertex.len() as u32),
    ]
}

fn ground_buffers() -> Vec<VertexBufferLayout> {
    use VertexFormat::*;
    let layout =
        |formats: &[VertexFormat]| VertexBufferLayout::from_vertex_formats(VertexStepMode::Vertex, formats.to_vec());
    vec![
        layout(&[Float32x3, Float32x2, Float32x2, Float32]),
        layout(&[Float32]).offset_locations_by(4),
        layout(&[Unorm8x4]).offset_locations_by(5),
    ]
}

pub(super) fn queue_pipelines(
    view: Single<(&ExtractedView, &Msaa), With<Camera3d>>,
    shader: Res<WorldShader>,
    cache: Res<PipelineCache>,
    existing: Option<Res<WorldPipelines>>,
    mut commands: Commands,
) {
    let format = view.0.target_format;
    let samples = view.1.samples();
    if existing.is_some_and(|pipelines| pipelines.made_for == (format, samples)) {
        return;
    }
    let defines = || if samples > 1 { vec!["FINE".into()] } else { Vec::new() };
    let base = |name: &str, buffers, compare| RenderPipelineDescriptor {
        label: Some(name.to_owned().into()),
        layout: vec![scene_layout()],
        vertex: VertexState {
            shader: shader.0.clone(),
            entry_point: Some(format!("{name}_vertex").into()),
            shader_defs: defines(),
            buffers,
        },
        primitive: PrimitiveState { cull_mode: Some(Face::Back), ..default() },
        depth_stencil: Some(DepthStencilState {
            format: CORE_3D_DEPTH_FORMAT,
            depth_write_enabled: Some(true),
            depth_compare: Some(compare),
            stencil: default(),
            bias: default(),
        }),
        ..default()
    };
    let coloured = |name: &str, buffers| RenderPipelineDescriptor {
        layout: vec![scene_layout(), textures_layout()],
        multisample: MultisampleState { count: samples, ..default() },
        fragment: Some(FragmentState {
            shader: shader.0.clone(),
            entry_point: Some(format!("{name}_fragment").into()),
            targets: vec![Some(format.into())],
            shader_defs: defines(),
        }),
        // Bevy's depth runs from 1 at the eye to 0 at infinity.
        ..base(name, buffers, CompareFunction::GreaterEqual)
    };
    let model = |name: &str, is_seen_through: bool| {
        let mut model = coloured(name, model_buffers());
        model.primitive.cull_mode = (name == "flat").then_some(Face::Back);
        if let (true, Some(depth), Some(fragment)) = (is_seen_through, &mut model.depth_stencil, &mut model.fragment) {
            depth.depth_write_enabled = Some(false);
            fragment.targets =
                vec![Some(ColorTargetState { blend: Some(BlendState::ALPHA_BLENDING), ..format.into() })];
        }
        cache.queue_render_pipeline(model)
    };
    let flat_shadow = base("flat_shadow", model_buffers(), CompareFunction::LessEqual);
    let smooth_shadow = RenderPipelineDescriptor {
        layout: vec![scene_layout(), skins_layout()],
        primitive: default(),
        fragment: Some(FragmentState {
            shader: shader.0.clone(),
            entry_point: Some("smooth_shadow_fragment".into()),
            targets: Vec::new(),
            shader_defs: defines(),
        }),
        ..base("smooth_shadow", model_buffers(), CompareFunction::LessEqual)
    };
    commands.insert_resource(WorldPipelines {
        shadows: [flat_shadow, smooth_shadow].map(|shadow| cache.queue_render_pipeline(shadow)),
        models: [false, true].map(|is_seen_through| ["flat", "smooth"].map(|name| model(name, is_seen_through))),
        sky: cache.queue_render_pipeline(coloured("sky", Vec::new())),
        ground: ["ground", "shore"].map(|name| cache.queue_render_pipeline(coloured(name, ground_buffers()))),
        made_for: (format, samples),
    });
}
