// The sky, the ground and every model. The lighting is light on purpose: it keeps the game playable with
// no GPU, where Bevy's StandardMaterial costs about ten times as much. FINE is defined at high quality.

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

struct Turf {
    @location(0) position: vec3<f32>,
    @location(1) uv: vec2<f32>,
    @location(2) current: vec2<f32>,
    @location(3) sunniness: f32,
    @location(4) wear: f32,
    // Of an overlay.
    @location(5) tint: vec4<f32>,
}

// All that varies slowly is worked out for each vertex, which leaves a software driver little to do for each pixel.
struct Land {
    @builtin(position) clip: vec4<f32>,
    // In the ground's map, and in the grain.
    @location(0) uv: vec4<f32>,
    // What its colour is multiplied by. a: how worn it is.
    @location(1) light: vec4<f32>,
    // What is then added: the haze and the overlay.
    @location(2) veil: vec3<f32>,
#ifdef FINE
    // The part of the light that a shadow takes away.
    @location(3) sun: vec3<f32>,
    @location(4) shadow: vec3<f32>,
#endif
}

fn land_of(turf: Turf) -> Land {
    let haze = haziness(turf.position);
    let clear = scene.light.rgb * (1.0 - haze) * (1.0 - turf.tint.a);
    let misty = 0.6 * sqrt(scene.light.w);
    let sun = clear * scene.sunlight.rgb * scene.sunlight.w;
    let direct = sun * turf.sunniness * (1.0 - misty);
    let scattered = clear * scene.skylight.rgb + sun * misty * (0.25 + 0.7 * turf.sunniness);
    var land: Land;
    land.clip = scene.clip_from_world * vec4(turf.position, 1.0);
    land.uv = vec4(turf.uv, turf.position.xz / GRAIN_SIDE);
    land.light = vec4(scattered + direct, turf.wear);
    land.veil = mix(turf.tint.rgb * turf.tint.a, scene.haze.rgb, haze);
#ifdef FINE
    land.sun = direct;
    land.shadow = shadow_place(turf.position, vec3(0.0, 1.0, 0.0));
#endif
    return land;
}

fn earth(painted: vec3<f32>, land: Land) -> vec3<f32> {
    let grain = textureSample(grain_map, grain_sampler, land.uv.zw);
    let worn = saturate(land.light.a * (3.2 * grain.g - 0.35)) * 0.8;
    // Snow and sand have less grain than grass.
    return mix(painted, scene.mud.rgb, worn) + min(painted, vec3(0.25)) * (grain.r - 0.5) * 0.62;
}

fn lit_land(colour: vec3<f32>, land: Land) -> vec4<f32> {
#ifdef FINE
    let clouds = smoothstep(0.5, 0.8, noise(land.uv.zw * GRAIN_SIDE / 150.0 + scene.eye.w * vec2(0.012, 0.016)));
    let light = land.light.rgb - land.sun * (1.0 - sunlit(land.shadow) * (1.0 - 0.25 * clouds));
#else
    let light = land.light.rgb;
#endif
    return vec4(colour * light + land.veil, 1.0);
}

@vertex
fn ground_vertex(turf: Turf) -> Land {
    return land_of(turf);
}

@fragment
fn ground_fragment(land: Land) -> @location(0) vec4<f32> {
    return lit_land(earth(textureSample(ground_map, ground_sampler, land.uv.xy).rgb, land), land);
}

// As `Land`, with the water's current, and in z how much it mirrors the sky.
struct Shore {
    @builtin(position) clip: vec4<f32>,
    @location(0) uv: vec4<f32>,
    @location(1) light: vec4<f32>,
    @location(2) veil: vec3<f32>,
#ifdef FINE
    @location(3) sun: vec3<f32>,
    @location(4) shadow: vec3<f32>,
#endif
    @location(5) water: vec3<f32>,
}

@vertex
fn shore_vertex(turf: Turf) -> Shore {
    let land = land_of(turf);
    let water = vec3(turf.current, pow(1.0 - saturate(normalize(scene.eye.xyz - turf.position).y), 4.0));
#ifdef FINE
    return Shore(land.clip, land.uv, land.light, land.veil, land.sun, land.shadow, water);
#else
    return Shore(land.clip, land.uv, land.light, land.veil, water);
#endif
}

@fragment
fn shore_fragment(shore: Shore) -> @location(0) vec4<f32> {
#ifdef FINE
    let land = Land(shore.clip, shore.uv, shore.light, shore.veil, shore.sun, shore.shadow);
#else
    let land = Land(shore.clip, shore.uv, shore.light, shore.veil);
#endif
    let painted = textureSample(ground_map, ground_sampler, land.uv.xy);
    // Two sheets of ripples are carried along in turn, and each fades out before it is drawn back.
    let drift = (shore.water.xy + vec2(0.06, 0.08)) * 0.3;
    let turn = fract(scene.eye.w * 0.3);
    let first = textureSample(grain_map, grain_sampler, land.uv.zw * 0.8 - drift * (turn - 0.5)).b;
    let second = textureSample(grain_map, grain_sampler, land.uv.zw * 0.8 + 0.37 - drift * (fract(turn + 0.5) - 0.5)).b;
    let ripple = mix(first, second, abs(2.0 * turn - 1.0));
    let running = length(shore.water.xy);
    let foam = (1.0 - smoothstep(0.5, 0.5 + 0.12 * ripple, painted.a)) * running;
    let crest = smoothstep(0.64, 0.68, ripple) * (0.06 + 0.1 * running);
    var water = mix(painted.rgb * (0.85 + 0.3 * ripple), clear_sky(0.08), 0.06 + 0.55 * shore.water.z);
    water = mix(water, vec3(0.75, 0.82, 0.82), crest + 0.5 * foam);
    return lit_land(mix(earth(painted.rgb, land), water, smoothstep(0.49, 0.51, painted.a)), land);
}

struct Heavens {
    @builtin(position) clip: vec4<f32>,
    @location(0) ray: vec3<f32>,
}

// One triangle over the whole picture, behind all else.
@vertex
fn sky_vertex(@builtin(vertex_index) corner: u32) -> Heavens {
    let place = vec2(f32(corner & 1u), f32(corner >> 1u)) * 4.0 - 1.0;
    return Heavens(vec4(place, 0.0, 1.0), (scene.ray_from_clip * vec4(place, 0.0, 1.0)).xyz);
}

// The height of a range of mountains, with straight slopes between so many peaks and passes round the horizon.
fn skyline(bearing: f32, peaks: f32) -> f32 {
    let along = (bearing / 6.2831853 + 0.5) * peaks;
    // `%` keeps the sign of its left side, and rounding can take `along` below zero.
    let ends = vec2<f32>((u32(floor(along) + peaks) + vec2(0u, 1u)) % u32(peaks));
    return mix(hash(vec2(ends.x, peaks)), hash(vec2(ends.y, peaks)), fract(along));
}

@fragment
fn sky_fragment(heavens: Heavens) -> @location(0) vec4<f32> {
    let ray = normalize(heavens.ray);
    let clearness = 1.0 - sqrt(scene.light.w);
    let bearing = atan2(ray.z, ray.x);
    let edge = fwidth(ray.y);
    var colour = clear_sky(ray.y);
#ifdef FINE
    let night = 1.0 - smoothstep(0.35, 0.5, scene.light.g);
    let chart = vec2(bearing, ray.y) * 110.0;
    let star = smoothstep(0.985, 1.0, hash(floor(chart))) * (1.0 - smoothstep(0.05, 0.2, length(fract(chart) - 0.5)));
    colour += star * night * clearness * saturate(ray.y * 9.0);
    colour += scene.sunlight.rgb * scene.light.rgb * clearness * 0.3 * pow(saturate(dot(ray, scene.sun.xyz)), 5.0);
    let aloft = ray.xz / (max(ray.y, 0.0) + 0.09) * 0.8 + scene.eye.w * vec2(0.006, 0.008);
    let billow = noise(aloft) * 0.62 + noise(aloft * 2.7) * 0.27 + noise(aloft * 7.3) * 0.11 + 0.6 * scene.mud.w;
    // In two flat tones, like all else.
    let tone = mix(0.96, 0.8 - 0.35 * scene.mud.w, smoothstep(0.78, 0.8, billow - 0.35 * scene.mud.w));
    let cloud = smoothstep(0.69, 0.705, billow) * smoothstep(0.02, 0.14, ray.y) * clearness;
    colour = mix(colour, mix(scene.haze.rgb, skyglow() * tone, 0.8), cloud * 0.9);
#endif
    let far = 0.012 + 0.05 * skyline(bearing, 23.0) + 0.016 * skyline(bearing, 97.0);
    let near = 0.002 + 0.022 * skyline(bearing, 37.0) + 0.007 * skyline(bearing, 149.0);
    let ranges = 0.3 * smoothstep(-edge, edge, far - ray.y) + 0.25 * smoothstep(-edge, edge, near - ray.y);
    let rock = mix(scene.haze.rgb, vec3(0.12, 0.2, 0.33) * skyglow(), ranges * clearness * smoothstep(-0.012, 0.025, ray.y));
    return vec4(mix(colour, rock, smoothstep(-edge, edge, max(far, near) - ray.y)), 1.0);
}
