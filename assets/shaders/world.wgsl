// The ground and every model. The lighting is light on purpose: it keeps the game playable with
// no GPU, where Bevy's StandardMaterial costs about ten times as much.

struct Scene {
    clip_from_world: mat4x4<f32>,
    shadow_from_world: mat4x4<f32>,
    // w: seconds, for the water.
    eye: vec4<f32>,
    // Toward the sun. w: one shadow texel in texture coordinates, or 0 with shadows off.
    sun: vec4<f32>,
    // w: metres at which the haze is half.
    haze: vec4<f32>,
    // xy: the field's size. z: one shadow texel in metres.
    field: vec4<f32>,
    // The weather's tint. w: how far mist has spread the sunlight over the sky.
    light: vec4<f32>,
}

@group(0) @binding(0) var<uniform> scene: Scene;
// Three rows for each joint in each baked frame.
@group(0) @binding(1) var<storage, read> bones: array<vec4<f32>>;

@group(1) @binding(0) var shadow_map: texture_depth_2d;
@group(1) @binding(1) var shadow_sampler: sampler_comparison;
// rgb: the terrain's colour. a: distance into water, with the bank at 0.5.
@group(1) @binding(2) var ground_map: texture_2d<f32>;
@group(1) @binding(3) var ground_sampler: sampler;

const SUNLIGHT = vec3(0.86, 0.77, 0.62);
const SKYLIGHT = vec3(0.40, 0.45, 0.54);
const BOUNCE = vec3(0.25, 0.25, 0.20);

fn sunlit(position: vec3<f32>, normal: vec3<f32>) -> f32 {
    let texel = scene.sun.w;
    if texel == 0.0 {
        return 1.0;
    }
    let clip = scene.shadow_from_world * vec4(position + normal * scene.field.z * 1.5, 1.0);
    let uv = clip.xy * vec2(0.5, -0.5) + 0.5;
    var sum = 0.0;
    for (var tap = 0; tap < 4; tap++) {
        let offset = (vec2(f32(tap & 1), f32(tap >> 1u)) - 0.5) * texel;
        sum += textureSampleCompareLevel(shadow_map, shadow_sampler, uv + offset, clip.z - 0.0001);
    }
    return mix(sum / 4.0, 1.0, smoothstep(0.85, 1.0, max(abs(clip.x), abs(clip.y))));
}

fn light(colour: vec3<f32>, position: vec3<f32>, normal: vec3<f32>) -> vec3<f32> {
    let direct = max(dot(normal, scene.sun.xyz), 0.0) * sunlit(position, normal);
    let sun = mix(direct, 0.3 + 0.3 * normal.y, 0.8 * sqrt(scene.light.w));
    return colour * scene.light.rgb * (mix(BOUNCE, SKYLIGHT, normal.y * 0.5 + 0.5) + SUNLIGHT * sun);
}

fn through_haze(colour: vec3<f32>, position: vec3<f32>) -> vec4<f32> {
    let depth = distance(position, scene.eye.xyz) / scene.haze.w;
    let thickness = depth * depth * depth;
    return vec4(mix(colour, scene.haze.rgb, thickness / (1.0 + thickness)), 1.0);
}

struct Vertex {
    @location(0) position: vec3<f32>,
    @location(1) normal: vec3<f32>,
    // a: how much of the instance's colour it takes.
    @location(2) colour: vec4<f32>,
    @location(3) joints: vec4<u32>,
    @location(4) weights: vec4<f32>,
}

struct Instance {
    @location(5) position: vec3<f32>,
    @location(6) rotation: vec4<f32>,
    @location(7) scale: vec3<f32>,
    @location(8) colour: vec3<f32>,
    // The first joints of the frame it shows and of the one it is leaving.
    @location(9) frames: vec2<u32>,
    // x: how much is left of that second frame. y: brightness; below zero, it is unlit.
    @location(10) look: vec2<f32>,
}

struct Posed {
    position: vec3<f32>,
    normal: vec3<f32>,
}

fn bone(index: u32) -> mat3x4<f32> {
    return mat3x4(bones[index * 3u], bones[index * 3u + 1u], bones[index * 3u + 2u]);
}

fn skin(vertex: Vertex, frame: u32) -> mat3x4<f32> {
    var rows = bone(frame + vertex.joints.x) * vertex.weights.x;
    if vertex.weights.x < 1.0 {
        rows += bone(frame + vertex.joints.y) * vertex.weights.y;
        rows += bone(frame + vertex.joints.z) * vertex.weights.z;
        rows += bone(frame + vertex.joints.w) * vertex.weights.w;
    }
    return rows;
}

fn rotate(by: vec4<f32>, vector: vec3<f32>) -> vec3<f32> {
    return vector + 2.0 * cross(by.xyz, cross(by.xyz, vector) + by.w * vector);
}

fn pose(vertex: Vertex, instance: Instance) -> Posed {
    var rows = skin(vertex, instance.frames.x);
    if instance.look.x > 0.0 {
        rows = rows * (1.0 - instance.look.x) + skin(vertex, instance.frames.y) * instance.look.x;
    }
    let position = (vec4(vertex.position, 1.0) * rows) * instance.scale;
    let normal = (vec4(vertex.normal, 0.0) * rows) / instance.scale;
    return Posed(instance.position + rotate(instance.rotation, position), normalize(rotate(instance.rotation, normal)));
}

@vertex
fn shadow_vertex(vertex: Vertex, instance: Instance) -> @builtin(position) vec4<f32> {
    if instance.look.y < 0.0 {
        return vec4(2.0, 2.0, 2.0, 1.0);
    }
    return scene.shadow_from_world * vec4(pose(vertex, instance).position, 1.0);
}

struct Surface {
    @builtin(position) clip: vec4<f32>,
    @location(0) position: vec3<f32>,
    @location(1) normal: vec3<f32>,
    // a: 1 where it is unlit.
    @location(2) colour: vec4<f32>,
}

@vertex
fn model_vertex(vertex: Vertex, instance: Instance) -> Surface {
    let posed = pose(vertex, instance);
    let colour = vertex.colour.rgb * mix(vec3(1.0), instance.colour, vertex.colour.a) * abs(instance.look.y);
    let unlit = f32(instance.look.y < 0.0);
    return Surface(scene.clip_from_world * vec4(posed.position, 1.0), posed.position, posed.normal, vec4(colour, unlit));
}

@fragment
fn model_fragment(surface: Surface) -> @location(0) vec4<f32> {
    let lit = light(surface.colour.rgb, surface.position, surface.normal);
    return through_haze(mix(lit, surface.colour.rgb, surface.colour.a), surface.position);
}

@vertex
fn ground_vertex(@location(0) position: vec3<f32>, @location(1) normal: vec3<f32>) -> Surface {
    return Surface(scene.clip_from_world * vec4(position, 1.0), position, normal, vec4(0.0));
}

@fragment
fn ground_fragment(surface: Surface) -> @location(0) vec4<f32> {
    let place = surface.position.xz;
    let ground = textureSample(ground_map, ground_sampler, place / scene.field.xy + 0.5);
    // Faint contour lines, two metres apart, make the hills read from above.
    let level = surface.position.y / 2.0 - 0.25;
    let contour = 1.0 - smoothstep(0.0, 1.2 * fwidth(level) + 0.0001, abs(fract(level + 0.5) - 0.5));
    var colour = ground.rgb * (1.0 - 0.09 * contour * step(0.0, surface.position.y));
    var normal = normalize(surface.normal);
    if ground.a > 0.5 {
        let seconds = scene.eye.w;
        let sway = sin(place.y * 0.9 + seconds * 1.3 + 2.0 * sin(place.x * 0.53));
        let ripple = sway * sin(place.x * 1.1 - seconds * 0.7 + 1.7 * sin(place.y * 0.41));
        let foam = 1.0 - smoothstep(0.51, 0.56 + 0.02 * sway, ground.a);
        colour *= 1.5 - 0.75 * smoothstep(0.5, 1.0, ground.a) + 0.16 * smoothstep(0.5, 0.9, ripple);
        colour = mix(colour, vec3(0.62, 0.72, 0.72), 0.55 * foam);
        normal = vec3(0.0, 1.0, 0.0);
    }
    // What lies beyond the field is dulled, so that its edge is plain.
    let beyond = abs(place) - scene.field.xy / 2.0;
    let outside = smoothstep(0.0, 0.8, max(beyond.x, beyond.y));
    colour = mix(colour, mix(colour, vec3(dot(colour, vec3(0.33))), 0.3) * 0.72, outside);
    return through_haze(light(colour, surface.position, normal), surface.position);
}
