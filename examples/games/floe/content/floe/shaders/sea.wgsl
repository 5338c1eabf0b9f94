// A night sea in four flat colours. Rounding to the pixels of the art keeps the waves as coarse as the sprites.

struct Params {
    time: f32,
    // How many window units a pixel of the art takes.
    zoom: f32,
}

const DEEP = vec3f(0.075, 0.16, 0.33);
const SHALLOW = vec3f(0.09, 0.215, 0.41);
const CREST = vec3f(0.14, 0.34, 0.54);
const FOAM = vec3f(0.42, 0.68, 0.82);

fn effect(pixel: Pixel, params: Params) -> vec4f {
    let at = floor(pixel.position / params.zoom);
    let swell = sin(at.x * 0.045 + at.y * 0.13 + params.time * 0.7);
    let wave = sin(at.y * 0.55 + swell * 2.4 - params.time * 1.3) + sin(at.x * 0.15 - at.y * 0.21 + params.time) * 0.6;
    let height = wave + swell * 0.3;
    let water = select(DEEP, SHALLOW, height > 0.0);
    return vec4f(select(select(water, CREST, height > 1.25), FOAM, height > 1.78), 1.0);
}
