// Rolls the fog of war into banks with a ragged, lit edge. The picture is its thickness, one pixel to a cell.

struct Params {
    color: vec4f,
    light: vec4f,
    time: f32,
}

// Like a sine from 0 to 1 with a period of 1, and cheaper.
fn swell(at: vec2f) -> vec2f {
    let ramp = abs(fract(at) * 2.0 - 1.0);
    return ramp * ramp * (3.0 - 2.0 * ramp);
}

fn effect(pixel: Pixel, params: Params) -> vec4f {
    let at = pixel.uv * pixel.size / vec2f(17.0, 9.0);
    let banks = swell(at + at.yx * vec2f(0.41, -0.37) + params.time * vec2f(0.03, 0.013));
    let curls = swell(at * 3.1 + banks.yx * 0.45 + params.time * vec2f(0.07, -0.03));
    let cloud = (banks.x + banks.y) * 0.3 + (curls.x + curls.y) * 0.2;
    // Only the soft edge is disturbed, so what is in sight stays clear and what is hidden stays covered.
    let thickness = picture(pixel.uv).a;
    let edge = thickness * (1.0 - thickness);
    let cover = saturate(thickness + edge * (cloud - 0.5) * 3.0);
    let paint = mix(params.color, params.light, saturate(cloud * (cloud + edge * 3.0)));
    return vec4f(paint.rgb, 1.0) * paint.a * cover;
}
