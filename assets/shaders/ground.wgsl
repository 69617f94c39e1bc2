// The ground, and the water on it.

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
