// Mist that drifts over the Shroud. It is worked out from the place on the map, so it runs on from one hex to the next.

struct Params {
    // The window's corner in the map's units, and how many of those make a window unit.
    corner: vec2f,
    zoom: f32,
    time: f32,
}

// Like a sine from 0 to 1 with a period of 1, and cheaper.
fn swell(at: vec2f) -> vec2f {
    let ramp = abs(fract(at) * 2.0 - 1.0);
    return ramp * ramp * (3.0 - 2.0 * ramp);
}

fn effect(pixel: Pixel, params: Params) -> vec4f {
    let at = (params.corner + pixel.position * params.zoom) / vec2f(520.0, 300.0);
    let banks = swell(at + at.yx * vec2f(0.37, -0.43) + params.time * vec2f(0.016, 0.007));
    let curls = swell(at * 2.3 + banks.yx * 0.55 - params.time * vec2f(0.03, 0.011));
    let mist = (banks.x + banks.y) * 0.25 + curls.x * curls.y * 0.5;
    let paint = picture(pixel.uv);
    // Where the picture fades out, thick mist reaches further than thin.
    let cover = saturate(paint.a * (1.0 + mist * 1.6) - (1.0 - paint.a) * 0.45);
    return vec4f(paint.rgb / max(paint.a, 0.01) + vec3f(0.17, 0.21, 0.21) * mist * mist, 1.0) * cover;
}
