// Every figure is a quad: a piece of a texture, or a shape given by the signed distance to its edge.

// A software rasteriser runs every branch for every pixel, so there a pipeline is compiled for each kind alone.
override ONLY: i32 = -1;
override CORRECTS: bool = false;

struct Globals {
    // Turns pixels into clip space by x and y, and into window units by z.
    view: vec4f,
    vision: mat3x3f,
}

@group(0) @binding(0) var<uniform> globals: Globals;
@group(0) @binding(1) var filtering: sampler;
@group(1) @binding(0) var image: texture_2d<f32>;

// These match `Kind` in instance.rs.
const IMAGE = 0u;
const BOX = 1u;
const DISC = 2u;
const SEGMENT = 3u;
const ARC = 4u;
const WEDGE = 5u;
const FLAT = 6u;
const ADDITIVE = 8u;
const UNCUT = 100.0;

struct Instance {
    @location(0) origin: vec2f,
    @location(1) axes: vec4f,
    @location(2) area: vec4f,
    @location(3) shape: vec4f,
    @location(4) color: vec4f,
    @location(5) second: vec4f,
    @location(6) sharpness: f32,
    @location(7) kind: u32,
}

struct Fragment {
    @builtin(position) position: vec4f,
    @location(0) local: vec2f,
    @location(1) @interpolate(flat, either) shape: vec4f,
    @location(2) @interpolate(flat, either) color: vec4f,
    @location(3) @interpolate(flat, either) second: vec4f,
    // The kind, the sharpness, and 0 for additive paint or else 1.
    @location(4) @interpolate(flat, either) manner: vec3f,
}

fn kind_of(own: u32) -> u32 {
    return select(own, u32(max(ONLY, 0)), ONLY >= 0);
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, quad: Instance) -> Fragment {
    let kind = kind_of(quad.kind & 7u);
    var corner = vec2f(f32(index & 1u), f32(index >> 1u));
    var local = mix(quad.area.xy, quad.area.zw, corner);
    if kind == WEDGE {
        // A triangle: the fourth corner folds onto the third.
        corner.x *= 1.0 - corner.y;
        let weights = vec3f(1.0 - corner.x - corner.y, corner);
        local = vec2f(dot(quad.area.xyz, weights), dot(quad.shape.xyz, weights));
    }
    let pixel = quad.origin + quad.axes.xy * corner.x + quad.axes.zw * corner.y;
    let position = vec4f(pixel * globals.view.xy + vec2f(-1.0, 1.0), 0.0, 1.0);
    let manner = vec3f(f32(kind), quad.sharpness, f32((quad.kind & ADDITIVE) == 0u));
    return Fragment(position, local, quad.shape, quad.color, quad.second, manner);
}

// Half a stroke's width turns a filled shape into its outline.
fn hollow(distance: f32, half_stroke: f32) -> f32 {
    return select(distance, abs(distance) - half_stroke, half_stroke > 0.0);
}

// Returns the distance to the edge, negative inside, and the place along the gradient.
fn measure(kind: u32, at: vec2f, shape: vec4f) -> vec2f {
    if kind == BOX {
        let beyond = abs(at) - shape.xy + shape.z;
        let distance = length(max(beyond, vec2f(0.0))) + min(max(beyond.x, beyond.y), 0.0) - shape.z;
        // A stroke lies inside the edge.
        return vec2f(hollow(distance + shape.w, shape.w), at.y / shape.y * 0.5 + 0.5);
    }
    if kind == DISC {
        let reach = length(at);
        return vec2f(hollow(reach - shape.x, shape.w), reach / shape.x);
    }
    if kind == SEGMENT {
        // Neighbours in a line part along the bisector of their joint, so that no pixel is painted twice.
        let before = shape.z < UNCUT && at.x + shape.x + shape.z * at.y < 0.0137;
        let after = shape.w < UNCUT && at.x - shape.x + shape.w * at.y >= 0.0137;
        let distance = length(vec2f(max(abs(at.x) - shape.x, 0.0), at.y)) - shape.y;
        return vec2f(select(distance, 1e6, before || after), 0.0);
    }
    if kind == ARC {
        // Symmetric about +y; shape.yz points at one end.
        let folded = vec2f(abs(at.x), at.y);
        let reach = length(at);
        let outside = shape.z * folded.x > shape.y * folded.y;
        let along = select(clamp(dot(folded, shape.yz), 0.0, shape.x), shape.x, shape.w > 0.0);
        let to_end = length(folded - shape.yz * along);
        let sector = max(reach - shape.x, select(-to_end, to_end, outside));
        let stroke = select(abs(reach - shape.x), to_end, outside) - shape.w;
        return vec2f(select(sector, stroke, shape.w > 0.0), reach / shape.x);
    }
    return at;
}

fn paint_image(in: Fragment) -> vec4f {
    // The bias settles which texel a pixel gets when its centre lies between two.
    let at = clamp(select(in.local, floor(in.local + 0.004) + 0.5, in.manner.y > 0.5), in.shape.xy, in.shape.zw);
    let texel = textureSampleLevel(image, filtering, at / vec2f(textureDimensions(image)), 0.0) * in.color;
    return vec4f(mix(texel.rgb, in.second.rgb * texel.a, in.second.a), texel.a);
}

fn paint_shape(in: Fragment) -> vec4f {
    let measured = measure(kind_of(u32(in.manner.x)), in.local, in.shape);
    let edge = saturate(0.5 - measured.x * in.manner.y);
    return mix(in.color, in.second, saturate(measured.y)) * (edge * edge * (3.0 - 2.0 * edge));
}

fn finish(paint: vec4f, in: Fragment) -> vec4f {
    var color = paint.rgb;
    if CORRECTS {
        color = clamp(globals.vision * color, vec3f(0.0), vec3f(paint.a));
    }
    return vec4f(color, paint.a * in.manner.z);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let kind = kind_of(u32(in.manner.x));
    if kind == FLAT {
        return finish(mix(in.color, in.second, in.local.y), in);
    }
    if kind == IMAGE {
        return finish(paint_image(in), in);
    }
    return finish(paint_shape(in), in);
}
