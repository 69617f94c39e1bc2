// The sky and the far mountains.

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
