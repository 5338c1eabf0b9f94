struct Params {
    time: f32,
    glow: vec3f,
}

fn effect(pixel: Pixel, params: Params) -> vec4f {
    let paint = picture(pixel.uv + vec2f(sin(pixel.uv.y * 12.0 + params.time * 3.0) * 0.03, 0.0));
    return vec4f(mix(paint.rgb, params.glow * paint.a, pixel.uv.y), paint.a);
}
