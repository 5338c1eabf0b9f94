// What a package's shader is compiled with. It takes the quads of render/shader.wgsl, and matches its bindings.

struct Pixel {
    // From 0 to 1 across the sprite, the group's clip or the screen.
    uv: vec2f,
    // How many pixels the picture has across that.
    size: vec2f,
    // In window units.
    position: vec2f,
}

struct TrellisGlobals {
    view: vec4f,
    vision: mat3x3f,
}

struct TrellisQuad {
    @builtin(position) position: vec4f,
    @location(0) local: vec2f,
    @location(1) @interpolate(flat, either) shape: vec4f,
    @location(2) @interpolate(flat, either) color: vec4f,
    @location(3) @interpolate(flat, either) second: vec4f,
    @location(4) @interpolate(flat, either) manner: vec3f,
}

override TRELLIS_CORRECTS: bool = false;

@group(0) @binding(0) var<uniform> trellis_globals: TrellisGlobals;
@group(0) @binding(1) var trellis_sampler: sampler;
@group(1) @binding(0) var trellis_image: texture_2d<f32>;

// The centres of the picture's first and last pixels in its texture.
var<private> trellis_bounds: vec4f;
var<private> trellis_is_nearest: bool;

// The picture's premultiplied colour at a place. Past its edge, the edge goes on.
fn picture(uv: vec2f) -> vec4f {
    let at = mix(trellis_bounds.xy - 0.5, trellis_bounds.zw + 0.5, uv);
    let texel = clamp(select(at, floor(at + 0.004) + 0.5, trellis_is_nearest), trellis_bounds.xy, trellis_bounds.zw);
    return textureSampleLevel(trellis_image, trellis_sampler, texel / vec2f(textureDimensions(trellis_image)), 0.0);
}

@fragment
fn trellis_fragment(quad: TrellisQuad) -> @location(0) vec4f {
    trellis_bounds = quad.shape;
    trellis_is_nearest = quad.manner.y > 0.5;
    let size = quad.shape.zw - quad.shape.xy + 1.0;
    let uv = (quad.local - quad.shape.xy + 0.5) / size;
    let paint = saturate(trellis_effect(Pixel(uv, size, quad.position.xy * trellis_globals.view.z))) * quad.color;
    var color = mix(paint.rgb, quad.second.rgb * paint.a, quad.second.a);
    if TRELLIS_CORRECTS {
        color = saturate(trellis_globals.vision * color);
    }
    return vec4f(color, paint.a * quad.manner.z);
}
