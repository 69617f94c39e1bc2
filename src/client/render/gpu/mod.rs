//! The render passes: shadows, then what is solid, the ground, the sky, and what is seen through.

mod buffers;
mod pipelines;
mod repairs;

use bevy::{
    core_pipeline::{Core3dSystems, core_3d::main_opaque_pass_3d, schedule::Core3d},
    prelude::*,
    render::{
        Render, RenderApp, RenderSystems,
        render_phase::TrackedRenderPass,
        render_resource::{
            IndexFormat, LoadOp, Operations, PipelineCache, RenderPassDepthStencilAttachment, RenderPassDescriptor,
            StoreOp,
        },
        renderer::{RenderContext, ViewQuery},
        view::{ViewDepthTexture, ViewTarget},
    },
};

use buffers::{DrawBatch, GpuBuffers};
use pipelines::{WorldPipelines, WorldShader};

/// In the render world: how many draw calls the last frame made, leaving out the interface's.
#[derive(Resource, Default)]
pub(in crate::client) struct DrawCalls(pub usize);

pub(super) fn plugin(app: &mut App) {
    let text = concat!(
        include_str!("../../../../assets/shaders/lighting.wgsl"),
        include_str!("../../../../assets/shaders/models.wgsl"),
        include_str!("../../../../assets/shaders/ground.wgsl"),
        include_str!("../../../../assets/shaders/sky.wgsl"),
    );
    let source = Shader::from_wgsl(text, "world.wgsl");
    let shader = WorldShader(app.world_mut().resource_mut::<Assets<Shader>>().add(source));
    app.sub_app_mut(RenderApp)
        .insert_resource(shader)
        .init_resource::<DrawCalls>()
        .add_systems(
            ExtractSchedule,
            (buffers::upload_stage, repairs::upload_repairs, buffers::upload_ground_marks, buffers::upload_frame)
                .chain(),
        )
        .add_systems(Render, pipelines::queue_pipelines.in_set(RenderSystems::Queue))
        .add_systems(Core3d, draw_world.in_set(Core3dSystems::MainPass).before(main_opaque_pass_3d));
}

fn draw_world(
    view: ViewQuery<(&ViewTarget, &ViewDepthTexture)>,
    buffers: Option<Res<GpuBuffers>>,
    pipelines: Option<Res<WorldPipelines>>,
    cache: Res<PipelineCache>,
    mut draw_calls: ResMut<DrawCalls>,
    mut context: RenderContext,
) {
    let (Some(buffers), Some(pipelines)) = (buffers, pipelines) else { return };
    let all = [pipelines.shadows, pipelines.ground, pipelines.models[0], pipelines.models[1]];
    let all = [&pipelines.sky].into_iter().chain(all.as_flattened());
    let ready: Option<Vec<_>> = all.map(|id| cache.get_render_pipeline(*id)).collect();
    let Some(&[sky, flat_shadow, smooth_shadow, ground, shore, ref models @ ..]) = ready.as_deref() else { return };
    let mut calls = 0;
    if buffers.casts_shadows {
        let depth_ops = Some(Operations { load: LoadOp::Clear(1.0), store: StoreOp::Store });
        let mut pass = context.begin_tracked_render_pass(RenderPassDescriptor {
            label: Some("shadows"),
            depth_stencil_attachment: Some(RenderPassDepthStencilAttachment {
                view: &buffers.shadow_map,
                depth_ops,
                stencil_ops: None,
            }),
            ..default()
        });
        pass.set_bind_group(0, &buffers.scene, &[]);
        pass.set_bind_group(1, &buffers.skins, &[]);
        for (pipeline, is_smooth) in [(flat_shadow, false), (smooth_shadow, true)] {
            pass.set_render_pipeline(pipeline);
            calls += draw_models(&mut pass, &buffers, |draw| draw.is_smooth == is_smooth);
        }
    }

    let (target, depth) = view.into_inner();
    let mut pass = context.begin_tracked_render_pass(RenderPassDescriptor {
        label: Some("world"),
        color_attachments: &[Some(target.get_color_attachment())],
        depth_stencil_attachment: Some(depth.get_attachment(StoreOp::Store)),
        ..default()
    });
    pass.set_bind_group(0, &buffers.scene, &[]);
    pass.set_bind_group(1, &buffers.textures, &[]);
    for (pipelines, is_seen_through) in models.chunks(2).zip([false, true]) {
        for (pipeline, is_smooth) in pipelines.iter().zip([false, true]) {
            pass.set_render_pipeline(pipeline);
            calls += draw_models(&mut pass, &buffers, |draw| {
                (draw.is_seen_through, draw.is_smooth) == (is_seen_through, is_smooth)
            });
        }
        if !is_seen_through {
            for (slot, buffer) in
                [&buffers.ground_vertices, &buffers.ground_wear, &buffers.ground_tint].into_iter().enumerate()
            {
                pass.set_vertex_buffer(slot, buffer.slice(..));
            }
            pass.set_index_buffer(buffers.ground_indices.slice(..), IndexFormat::Uint32);
            for (pipeline, cells) in
                [ground, shore].into_iter().zip(&buffers.ground_ranges).filter(|(_, cells)| !cells.is_empty())
            {
                pass.set_render_pipeline(pipeline);
                pass.draw_indexed(cells.clone(), 0, 0..1);
                calls += 1;
            }
        }
        if !is_seen_through && buffers.shows_sky {
            pass.set_render_pipeline(sky);
            pass.draw(0..3, 0..1);
            calls += 1;
        }
    }
    draw_calls.0 = calls;
}

/// Returns how many draw calls it made.
fn draw_models<'a>(
    pass: &mut TrackedRenderPass<'a>,
    buffers: &'a GpuBuffers,
    is_wanted: impl Fn(&&DrawBatch) -> bool,
) -> usize {
    pass.set_vertex_buffer(0, buffers.model_vertices.slice(..));
    pass.set_vertex_buffer(1, buffers.instances.slice(..));
    pass.set_index_buffer(buffers.model_indices.slice(..), IndexFormat::Uint32);
    let mut calls = 0;
    for draw in buffers.draws.iter().filter(is_wanted) {
        pass.draw_indexed(draw.indices.clone(), 0, draw.instances.clone());
        calls += 1;
    }
    calls
}
