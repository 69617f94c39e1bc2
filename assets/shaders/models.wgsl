// Skins and draws every model, and its shadow.

struct Vertex {
    @location(0) position: vec3<f32>,
    @location(1) normal: vec3<f32>,
    // a: how much of the instance's colour it takes.
    @location(2) colour: vec4<f32>,
    @location(3) joints: vec4<u32>,
    @location(4) weights: vec4<f32>,
    // z: the texture's layer, or below zero for none.
    @location(5) texel: vec3<f32>,
    @location(6) flags: u32,
}

const TWO_SIDED = 1u;
// How a texture wraps, along u and along v. With neither, it repeats.
const CLAMPED = vec2(2u, 4u);
const MIRRORED = vec2(8u, 16u);

struct Instance {
    @location(7) position: vec3<f32>,
    @location(8) rotation: vec4<f32>,
    @location(9) scale: vec3<f32>,
    // a: its opacity.
    @location(10) colour: vec4<f32>,
    // The first joints of the frame it shows and of the one it is leaving.
    @location(11) frames: vec2<u32>,
    // x: how much is left of that second frame. y: brightness; below zero it is unlit, and above 1.5 it whitens.
    @location(12) look: vec2<f32>,
}

struct Posed {
    position: vec3<f32>,
    normal: vec3<f32>,
    colour: vec3<f32>,
}

fn bone(index: u32) -> mat3x4<f32> {
    return mat3x4(bones[index * 3u], bones[index * 3u + 1u], bones[index * 3u + 2u]);
}

// Loops, because a software driver runs both sides of a branch but leaves a loop when no lane needs it.
fn skin(vertex: Vertex, instance: Instance) -> mat3x4<f32> {
    var rows = mat3x4<f32>();
    var frame = instance.frames.x;
    var share = 1.0 - instance.look.x;
    var joints = vertex.joints;
    var weights = vertex.weights;
    var is_last_frame = instance.look.x == 0.0;
    loop {
        rows += bone(frame + joints.x) * (weights.x * share);
        let is_done = weights.y == 0.0;
        if is_done && is_last_frame {
            break;
        }
        joints = select(joints.yzwx, vertex.joints, is_done);
        weights = select(vec4(weights.yzw, 0.0), vertex.weights, is_done);
        frame = select(frame, instance.frames.y, is_done);
        share = select(share, instance.look.x, is_done);
        is_last_frame = is_last_frame || is_done;
    }
    return rows;
}

fn rotate(by: vec4<f32>, vector: vec3<f32>) -> vec3<f32> {
    return vector + 2.0 * cross(by.xyz, cross(by.xyz, vector) + by.w * vector);
}

fn pose(vertex: Vertex, instance: Instance) -> Posed {
    let rows = skin(vertex, instance);
    let position = (vec4(vertex.position, 1.0) * rows) * instance.scale;
    let normal = rotate(instance.rotation, (vec4(vertex.normal, 0.0) * rows) / instance.scale);
    let colour = vertex.colour.rgb * mix(vec3(1.0), instance.colour.rgb, vertex.colour.a) * abs(instance.look.y);
    return Posed(
        instance.position + rotate(instance.rotation, position),
        normal * inverseSqrt(max(dot(normal, normal), 1e-20)),
        colour + max(instance.look.y - 1.5, 0.0) * 0.45,
    );
}

fn wrap(uv: vec2<f32>, flags: u32) -> vec2<f32> {
    // The sampler repeats, so these two keep clear of the far edge's texels at every mip level.
    let margin = 2.0 / vec2<f32>(textureDimensions(skins));
    let mirrored = select(uv, 1.0 - abs(fract(uv / 2.0) * 2.0 - 1.0), (vec2(flags) & MIRRORED) != vec2(0u));
    return select(uv, clamp(mirrored, margin, 1.0 - margin), (vec2(flags) & (CLAMPED | MIRRORED)) != vec2(0u));
}

// a: below a half where the surface is cut out, or is seen from behind and has only one side.
fn base_colour(texel: vec3<f32>, flags: u32, is_front: bool) -> vec4<f32> {
    let sampled = textureSample(skins, skin_sampler, wrap(texel.xy, flags), max(i32(round(texel.z)), 0));
    return select(sampled, vec4(1.0), texel.z < -0.5) * f32(is_front || (flags & TWO_SIDED) != 0u);
}

fn shadow_clip(vertex: Vertex, instance: Instance) -> vec4<f32> {
    if instance.look.y < 0.0 {
        return vec4(2.0, 2.0, 2.0, 1.0);
    }
    return scene.shadow_from_world * vec4(pose(vertex, instance).position, 1.0);
}

@vertex
fn flat_shadow_vertex(vertex: Vertex, instance: Instance) -> @builtin(position) vec4<f32> {
    return shadow_clip(vertex, instance);
}

struct Caster {
    @builtin(position) clip: vec4<f32>,
    @location(0) texel: vec3<f32>,
    @location(1) @interpolate(flat) flags: u32,
}

@vertex
fn smooth_shadow_vertex(vertex: Vertex, instance: Instance) -> Caster {
    return Caster(shadow_clip(vertex, instance), vertex.texel, vertex.flags);
}

@fragment
fn smooth_shadow_fragment(caster: Caster, @builtin(front_facing) is_front: bool) {
    if base_colour(caster.texel, caster.flags, is_front).a < 0.5 {
        discard;
    }
}

// A face of one colour, lit at its first corner.
struct Facet {
    @builtin(position) clip: vec4<f32>,
    @location(0) @interpolate(flat) in_sun: vec4<f32>,
#ifdef FINE
    @location(1) @interpolate(flat) in_shade: vec3<f32>,
    @location(2) shadow: vec3<f32>,
#endif
}

@vertex
fn flat_vertex(vertex: Vertex, instance: Instance) -> Facet {
    let posed = pose(vertex, instance);
    let is_unlit = instance.look.y < 0.0;
    var facet: Facet;
    facet.clip = scene.clip_from_world * vec4(posed.position, 1.0);
    let in_sun = posed.colour * select(light(posed.normal, 1.0), vec3(1.0), is_unlit);
    facet.in_sun = vec4(through_haze(in_sun, posed.position), instance.colour.a);
#ifdef FINE
    facet.in_shade = through_haze(posed.colour * select(light(posed.normal, 0.0), vec3(1.0), is_unlit), posed.position);
    facet.shadow = shadow_place(posed.position, posed.normal + scene.sun.xyz);
#endif
    return facet;
}

@fragment
fn flat_fragment(facet: Facet) -> @location(0) vec4<f32> {
#ifdef FINE
    return vec4(mix(facet.in_shade, facet.in_sun.rgb, sunlit(facet.shadow)), facet.in_sun.a);
#else
    return facet.in_sun;
#endif
}

struct Surface {
    @builtin(position) clip: vec4<f32>,
    @location(0) position: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) colour: vec4<f32>,
    // w: 1 where it is unlit.
    @location(3) texel: vec4<f32>,
    @location(4) @interpolate(flat) flags: u32,
}

@vertex
fn smooth_vertex(vertex: Vertex, instance: Instance) -> Surface {
    let posed = pose(vertex, instance);
    let clip = scene.clip_from_world * vec4(posed.position, 1.0);
    let texel = vec4(vertex.texel, f32(instance.look.y < 0.0));
    return Surface(clip, posed.position, posed.normal, vec4(posed.colour, instance.colour.a), texel, vertex.flags);
}

@fragment
fn smooth_fragment(surface: Surface, @builtin(front_facing) is_front: bool) -> @location(0) vec4<f32> {
    let painted = base_colour(surface.texel.xyz, surface.flags, is_front);
    // A file need not give normals.
    let face = cross(dpdy(surface.position), dpdx(surface.position));
    let given = select(-surface.normal, surface.normal, is_front);
    let normal = normalize(select(face, given, dot(given, given) > 0.01));
    if painted.a < 0.5 {
        discard;
    }
    let lit = mix(light(normal, sunlit(shadow_place(surface.position, normal))), vec3(1.0), surface.texel.w);
    return vec4(through_haze(surface.colour.rgb * painted.rgb * lit, surface.position), surface.colour.a);
}
