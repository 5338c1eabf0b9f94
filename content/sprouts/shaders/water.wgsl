// A net of light that slides over running water. The picture only says where it shows.

struct Params {
    // The window's corner in the map's units, and how many of those make a window unit.
    corner: vec2f,
    zoom: f32,
    time: f32,
}

fn effect(pixel: Pixel, params: Params) -> vec4f {
    let at = (params.corner + pixel.position * params.zoom) / vec2f(6.5, 4.5) - params.time * vec2f(0.5, 1.5);
    let waves = sin(at + sin(at.yx * 0.63 + params.time * 0.8) * 1.5);
    let crest = saturate(1.0 - abs(waves.x + waves.y - 0.7) * 2.2);
    return vec4f(crest * crest * picture(pixel.uv).a * 0.5);
}
