// Breaks a figure into glowing blocks of data, from its feet up.

struct Params {
    color: vec4f,
    // How many blocks there are across the picture and down it.
    blocks: vec2f,
    // From 0 for the figure as it is to 1 for nothing but data.
    share: f32,
    time: f32,
}

fn effect(pixel: Pixel, params: Params) -> vec4f {
    let at = pixel.uv * params.blocks;
    let block = (floor(at) + 0.5) / params.blocks;
    let lot = fract(sin(dot(floor(at), vec2f(12.9, 78.2))) * 437.5);
    let depth = params.share * 1.5 - (1.0 - block.y) - lot * 0.2;
    if depth <= 0.0 {
        return picture(pixel.uv);
    }
    // A few blocks come loose and rise, so they show what lies lower down.
    let paint = picture(block + vec2f(0.0, step(0.8, lot) * depth * 0.3));
    let within = abs(fract(at) - 0.5);
    let glint = max(1.0 - depth * 6.0, fract(lot * 7.0 + params.time * 2.0) * 0.7);
    let color = mix(mix(paint.rgb, params.color.rgb, min(depth * 2.0, 0.85)), vec3f(1.0), glint * glint);
    return vec4f(color, 1.0) * paint.a * step(max(within.x, within.y), 0.42);
}
