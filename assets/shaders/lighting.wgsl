// What the other shaders share: the scene, shadows, light and haze. The lighting is light on purpose: it keeps the game playable
// with no GPU, where Bevy's StandardMaterial costs about ten times as much. FINE is defined at high quality.

struct Scene {
    clip_from_world: mat4x4<f32>,
    shadow_from_world: mat4x4<f32>,
    // Takes a point on the screen to the way that the eye looks through it.
    ray_from_clip: mat4x4<f32>,
    // w: seconds, for the water and the clouds.
    eye: vec4<f32>,
    // Toward the sun. w: one shadow texel in texture coordinates.
    sun: vec4<f32>,
    // w: metres of haze that hide about half.
    haze: vec4<f32>,
    // xy: the field's size. z: one shadow texel in metres. w: metres from the eye at which the haze begins.
    field: vec4<f32>,
    // The weather's tint. w: how far mist has spread the sunlight over the sky.
    light: vec4<f32>,
    // The colour of trampled ground. w: how much of the sky is cloud.
    mud: vec4<f32>,
    // w: the share of it that level ground gets.
    sunlight: vec4<f32>,
    skylight: vec4<f32>,
}

@group(0) @binding(0) var<uniform> scene: Scene;
// Three rows for each joint in each baked frame.
@group(0) @binding(1) var<storage, read> bones: array<vec4<f32>>;

@group(1) @binding(0) var shadow_map: texture_depth_2d;
@group(1) @binding(1) var shadow_sampler: sampler_comparison;
// rgb: the terrain's colour. a: distance into water, with the bank at 0.5.
@group(1) @binding(2) var ground_map: texture_2d<f32>;
@group(1) @binding(3) var ground_sampler: sampler;
@group(1) @binding(4) var skins: texture_2d_array<f32>;
@group(1) @binding(5) var skin_sampler: sampler;
// r: grass. g: clods. b: ripples.
@group(1) @binding(6) var grain_map: texture_2d<f32>;
@group(1) @binding(7) var grain_sampler: sampler;

// Metres across the picture of the grain.
const GRAIN_SIDE = 13.0;
const BOUNCE = vec3(0.25, 0.25, 0.20);
const ZENITH = vec3(0.13, 0.33, 0.72);

fn hash(cell: vec2<f32>) -> f32 {
    let mixed = bitcast<vec2<u32>>(vec2<i32>(cell)) * vec2(0x9e3779b1u, 0x85ebca6bu);
    let bits = mixed.x ^ mixed.y;
    return f32(((bits ^ (bits >> 15u)) * 0x2c1b3c6du) >> 16u) / 65536.0;
}

fn noise(at: vec2<f32>) -> f32 {
    let cell = floor(at);
    let share = smoothstep(vec2(0.0), vec2(1.0), at - cell);
    let near = mix(hash(cell), hash(cell + vec2(1.0, 0.0)), share.x);
    return mix(near, mix(hash(cell + vec2(0.0, 1.0)), hash(cell + 1.0), share.x), share.y);
}

fn shadow_place(position: vec3<f32>, normal: vec3<f32>) -> vec3<f32> {
    return (scene.shadow_from_world * vec4(position + normal * scene.field.z * 1.5, 1.0)).xyz;
}

fn sunlit(clip: vec3<f32>) -> f32 {
#ifdef FINE
    let uv = clip.xy * vec2(0.5, -0.5) + 0.5;
    var sum = 0.0;
    for (var tap = 0; tap < 4; tap++) {
        let offset = (vec2(f32(tap & 1), f32(tap >> 1u)) - 0.5) * scene.sun.w;
        sum += textureSampleCompareLevel(shadow_map, shadow_sampler, uv + offset, clip.z - 0.0001);
    }
    return mix(sum / 4.0, 1.0, smoothstep(0.85, 1.0, max(abs(clip.x), abs(clip.y))));
#else
    return 1.0;
#endif
}

fn light(normal: vec3<f32>, sunlit: f32) -> vec3<f32> {
    let direct = max(dot(normal, scene.sun.xyz), 0.0) * sunlit;
    let sun = mix(direct, 0.3 + 0.3 * normal.y, 0.8 * sqrt(scene.light.w));
    return scene.light.rgb * (mix(BOUNCE, scene.skylight.rgb, normal.y * 0.5 + 0.5) + scene.sunlight.rgb * sun);
}

fn haziness(position: vec3<f32>) -> f32 {
    let depth = max(distance(position, scene.eye.xyz) - scene.field.w, 0.0) / scene.haze.w;
    let thickness = depth * depth * (depth + 0.25);
    return thickness / (1.0 + thickness);
}

fn through_haze(colour: vec3<f32>, position: vec3<f32>) -> vec3<f32> {
    return mix(colour, scene.haze.rgb, haziness(position));
}

fn skyglow() -> vec3<f32> {
    return scene.light.rgb * min(1.2 * scene.light.g + 0.1, 1.0);
}

// With no clouds, stars or hills.
fn clear_sky(height: f32) -> vec3<f32> {
    let blue = (1.0 - sqrt(scene.light.w)) * (1.0 - 0.8 * scene.mud.w * scene.mud.w);
    return mix(scene.haze.rgb, ZENITH * skyglow(), blue * (1.0 - 1.0 / (1.0 + 5.0 * max(height, 0.0))));
}
