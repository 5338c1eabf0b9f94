// A ring that spreads over the whole screen from where a penguin fell in, and bends what it crosses.

struct Params {
    // In window units.
    center: vec2f,
    window: vec2f,
    // From 0 to 1.
    age: f32,
}

fn effect(pixel: Pixel, params: Params) -> vec4f {
    let away = (floor(pixel.position) - params.center) * vec2f(1.0, 1.5);
    let distance = max(length(away), 1.0);
    let ring = saturate(1.0 - abs(distance - params.age * 220.0) / 14.0) * (1.0 - params.age);
    let shift = round(away / distance * ring * 7.0);
    return picture(pixel.uv - shift / params.window) + vec4f(vec3f(round(ring * 3.0) * 0.07), 0.0);
}
