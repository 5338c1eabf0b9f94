// An element's restless light, in white for a tint to colour. The picture only says where it shows.

struct Params {
    // How many times the pattern repeats across the picture and down it, and how far it has flowed.
    repeats: vec2f,
    flowed: vec2f,
    // From 0 for tongues to 1 for thin lines.
    veins: f32,
}

// Like a sine from 0 to 1 with a period of 1, and cheaper.
fn swell(at: vec2f) -> vec2f {
    let ramp = abs(fract(at) * 2.0 - 1.0);
    return ramp * ramp * (3.0 - 2.0 * ramp);
}

fn effect(pixel: Pixel, params: Params) -> vec4f {
    let at = pixel.uv * params.repeats;
    let bend = swell(at.yx * 0.61 + at * 0.23 - params.flowed.yx * 0.4);
    let waves = swell(at - params.flowed + bend * 0.6);
    let shape = mix(waves.x * waves.y, saturate(1.0 - abs(waves.x + waves.y - 1.0) * 4.0), params.veins);
    // With no opacity, the light is added to what lies below.
    return vec4f(vec3f((0.15 + shape * shape * 0.85) * picture(pixel.uv).a), 0.0);
}
