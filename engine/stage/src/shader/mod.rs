//! The WGSL that packages ship: checking it, and laying out the parameters that scripts give it.

mod steps;

use std::rc::Rc;

use wgpu::naga::{self, ArraySize, Module, Scalar, Span, TypeInner, valid};

use self::steps::Fault;
use crate::draw::flaw::Flaw;

/// The most that a shader's `Params` may take.
pub const PARAMS_BYTES: usize = 256;
const MOST_BYTES: usize = 32_768;
/// The compiler recurses over an expression, so a statement's length bounds the stack that it takes.
const MOST_STATEMENT_SIGNS: usize = 400;
const MOST_TYPE_BYTES: u32 = 4096;
/// What every shader is compiled with. It goes last, so that a shader's lines keep their numbers.
const PRELUDE: &str = include_str!("prelude.wgsl");
const SIGNATURE: &str = "a shader needs `fn effect(pixel: Pixel) -> vec4f`; with a `struct Params` of up to 256 bytes, \
                         it takes `params: Params` too";

/// A shader that has passed every check.
#[derive(Debug)]
pub struct Shader {
    /// Of its file.
    pub hash: u64,
    /// A whole module, with a fragment entry point.
    pub source: String,
    pub params: Vec<Param>,
}

/// A field of `Params`, which is so many floats in a row.
#[derive(Debug)]
pub struct Param {
    pub name: String,
    pub floats: std::ops::Range<usize>,
}

/// A shader with values for its parameters.
#[derive(Debug)]
pub struct Effect {
    pub shader: Rc<Shader>,
    pub params: [f32; PARAMS_BYTES / 4],
}

impl Shader {
    /// Stands in for one that an old replay names and the game no longer has.
    pub fn plain() -> Self {
        let source =
            format!("fn effect(pixel: Pixel) -> vec4f {{ return picture(pixel.uv); }}\n{WITHOUT_PARAMS}{PRELUDE}");
        Self { hash: 0, source, params: Vec::new() }
    }

    pub fn new(hash: u64, text: &str) -> Result<Self, Flaw> {
        let code = without_comments(text);
        let words = Vec::from_iter(
            code.split(|letter: char| !letter.is_alphanumeric() && letter != '_').filter(|word| !word.is_empty()),
        );
        let glue = if words.windows(2).any(|pair| pair == ["struct", "Params"]) { WITH_PARAMS } else { WITHOUT_PARAMS };
        let source = format!("{text}\n{glue}{PRELUDE}");
        let params = check_length(&code).and_then(|()| check(&source, text.len())).map_err(|(message, span)| {
            let line_of = |at: usize| code[..at].matches('\n').count() as u32 + 1;
            match span.to_range().map(|range| range.start).filter(|at| code.is_char_boundary(*at)) {
                Some(at) => Flaw { message, line: line_of(at) },
                None if !span.is_defined() => message.into(),
                None if code.matches('{').count() > code.matches('}').count() => {
                    Flaw { message: "a `{` is never closed; add its `}`".into(), line: line_of(code.trim_end().len()) }
                }
                // The fault shows only in what is added to the shader, so it is in how the two meet.
                None => Flaw { message: SIGNATURE.into(), line: line_of(code.find("fn effect").unwrap_or_default()) },
            }
        })?;
        Ok(Self { hash, source, params })
    }
}

const WITH_PARAMS: &str = "
struct TrellisParams { @size(256) own: Params }
@group(2) @binding(0) var<uniform> trellis_params: TrellisParams;
fn trellis_effect(pixel: Pixel) -> vec4f { return effect(pixel, trellis_params.own); }
";
const WITHOUT_PARAMS: &str = "fn trellis_effect(pixel: Pixel) -> vec4f { return effect(pixel); }\n";

/// The text with spaces in place of its comments, so that all else keeps its offset.
fn without_comments(text: &str) -> String {
    let (mut code, mut depth, mut is_in_line) = (text.as_bytes().to_vec(), 0, false);
    for at in 0..code.len() {
        let (opens, closes) = (code[at..].starts_with(b"/*"), depth > 0 && code[at..].starts_with(b"*/"));
        // These are all that WGSL ends a line with.
        let ends_line = text
            .get(at..)
            .is_some_and(|rest| rest.starts_with(['\n', '\x0b', '\x0c', '\r', '\u{85}', '\u{2028}', '\u{2029}']));
        is_in_line = !ends_line && (is_in_line || depth == 0 && code[at..].starts_with(b"//"));
        if !is_in_line && (opens || closes) {
            depth += if opens { 1 } else { -1 };
            code[at..at + 2].fill(b' ');
        } else if (is_in_line || depth > 0) && code[at] != b'\n' {
            code[at] = b' ';
        }
    }
    String::from_utf8_lossy(&code).into_owned()
}

fn check_length(text: &str) -> Result<(), Fault> {
    if text.len() > MOST_BYTES {
        return Err((
            format!("this shader is longer than the limit of {MOST_BYTES} bytes; shorten it"),
            Span::new(0, 1),
        ));
    }
    let mut signs = 0;
    for (at, c) in text.char_indices() {
        signs = if c == ';' { 0 } else { signs + usize::from("+-*/%&|^<>!~.[(".contains(c)) };
        if signs > MOST_STATEMENT_SIGNS {
            let message =
                format!("this statement has more than the limit of {MOST_STATEMENT_SIGNS} operators; split it");
            return Err((message, Span::new(at as u32, at as u32 + 1)));
        }
    }
    Ok(())
}

/// The first `own_bytes` of the source are the package's.
fn check(source: &str, own_bytes: usize) -> Result<Vec<Param>, Fault> {
    let module = naga::front::wgsl::parse_str(source).map_err(|error| {
        let mut spans = error.labels().map(|(span, _)| span);
        // A name that the engine has too is reported at its second place, which is not in the shader.
        let own = spans.find(|span| span.to_range().is_some_and(|range| range.start < own_bytes));
        (error.message().to_owned(), own.unwrap_or(Span::new(source.len() as u32, source.len() as u32)))
    })?;
    let mut validator = valid::Validator::new(valid::ValidationFlags::all(), valid::Capabilities::empty());
    validator.validate(&module).map_err(|error| {
        let causes = std::iter::successors(Some(error.as_inner() as &dyn std::error::Error), |error| error.source());
        let cause = causes.last().map(ToString::to_string).unwrap_or_default();
        // The validator names types by numbers that mean nothing outside it.
        let cause = if cause.contains('[') {
            "the types here do not fit together, or do not fit the function's".into()
        } else {
            cause
        };
        (cause, error.spans().last().map_or(Span::UNDEFINED, |(span, _)| *span))
    })?;
    check_declarations(&module)?;
    steps::check(&module)?;
    params(&module)
}

fn check_declarations(module: &Module) -> Result<(), Fault> {
    let is_ours = |name: &Option<String>| name.as_ref().is_some_and(|name| PRELUDE_NAMES.contains(&name.as_str()));
    for (handle, global) in module.global_variables.iter() {
        if global.space != naga::AddressSpace::Private && !is_ours(&global.name) {
            let message = "a shader binds nothing of its own; put this in `struct Params`, or use `picture(uv)`";
            return Err((message.into(), module.global_variables.get_span(handle)));
        }
    }
    if module.entry_points.len() != 1 || module.overrides.len() != 1 {
        return Err(("a shader has no entry points or overrides of its own; take them out".into(), Span::new(0, 1)));
    }
    let large = module
        .types
        .iter()
        .find(|(_, of)| of.inner.try_size(module.to_ctx()).is_none_or(|size| size > MOST_TYPE_BYTES));
    large.map_or(Ok(()), |(handle, _)| {
        let message = format!("a type here is larger than the limit of {MOST_TYPE_BYTES} bytes; make it smaller");
        Err((message, module.types.get_span(handle)))
    })
}

const PRELUDE_NAMES: [&str; 4] = ["trellis_globals", "trellis_sampler", "trellis_image", "trellis_params"];

fn params(module: &Module) -> Result<Vec<Param>, Fault> {
    let found = module.types.iter().find(|(_, of)| of.name.as_deref() == Some("Params"));
    let Some((handle, naga::Type { inner: TypeInner::Struct { members, .. }, .. })) = found else {
        return Ok(Vec::new());
    };
    let floats = |of: naga::Handle<naga::Type>| match module.types[of].inner {
        TypeInner::Scalar(Scalar::F32) => Some(1),
        TypeInner::Vector { size, scalar: Scalar::F32 } => Some(size as usize),
        _ => None,
    };
    let param = |member: &naga::StructMember| {
        let (name, first) = (member.name.clone().unwrap_or_default(), member.offset as usize / 4);
        let count = match module.types[member.ty].inner {
            TypeInner::Array { base, size: ArraySize::Constant(length), .. } => {
                floats(base).filter(|each| *each == 4).map(|each| each * length.get() as usize)
            }
            _ => floats(member.ty),
        };
        let message = || format!("`{name}` cannot be a parameter; use f32, vec2f, vec3f, vec4f or an array of vec4f");
        let count = count.filter(|count| first + count <= PARAMS_BYTES / 4);
        let count = count.ok_or_else(|| (message(), module.types.get_span(handle)))?;
        Ok(Param { name, floats: first..first + count })
    };
    members.iter().map(param).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_body(functions: &str, body: &str) -> Result<Shader, Flaw> {
        let start = "fn effect(pixel: Pixel) -> vec4f { var sum = 0.0;";
        Shader::new(0, &format!("{functions}\n{start}\n{body}\nreturn vec4f(sum); }}"))
    }

    #[test]
    fn loops_with_fixed_bounds_pass() {
        for body in [
            "for (var i = 0; i < 30; i++) { for (var j = -2; j <= 2; j += 2) { sum += picture(pixel.uv).r; } }",
            "for (var i = N; i > 0u; i--) { if sum > 1.0 { break; } continue; }",
            "for (var t = 0.0; t < 1.0; t += 0.01) { sum += t; }",
        ] {
            with_body("const N = 8u;", body).unwrap_or_else(|flaw| panic!("{body}: {flaw:?}"));
        }
    }

    #[test]
    fn a_loop_that_might_not_end_is_refused_at_its_line() {
        for body in [
            "loop { sum += 1.0; }",
            "while sum < 1.0 { sum += 0.1; }",
            "for (var i = 0; i < i32(pixel.size.x); i++) {}",
            "for (var i = 0; i < 4; i++) { i = 0; }",
            "for (var i = 0; i < 4; i++) { reset(&i); }",
            "for (var i = 0; i < 4; i--) {}",
            "for (var i = 3u; i >= 0u; i--) {}",
            "for (var i = 2147483640; i <= 2147483647; i++) {}",
            "for (var t = 900000.0; t < 900001.0; t += 0.0001) {}",
            "var i = 0; let old = i; for (; i < 4; i = old + 1) {}",
            "var i = 0; let old = i; for (; old < 4; i++) {}",
            "for (var i = 0; i < 64; i++) { for (var j = 0; j < 64; j++) {} }",
        ] {
            let flaw = with_body("fn reset(i: ptr<function, i32>) { *i = 0; }", body).expect_err(body);
            assert!(flaw.line == 3 && flaw.message.contains("loop"), "{body}: {flaw:?}");
        }
    }

    #[test]
    fn steps_are_counted_through_calls() {
        let inner = "fn inner() { for (var j = 0; j < 64; j++) {} }";
        assert!(with_body(inner, "for (var i = 0; i < 64; i++) { inner(); }").unwrap_err().message.contains("limit"));
        let doubling: String = (1..40).map(|n| format!("fn g{n}() {{ g{0}(); g{0}(); }}", n - 1)).collect();
        assert!(with_body(&format!("fn g0() {{}} {doubling}"), "g39();").unwrap_err().message.contains("limit"));
    }

    #[test]
    fn comments_count_for_nothing() {
        with_body(&format!("// é{}\n/* /* */\nstruct Params {{ t: f32 }} */", "-".repeat(900)), "").unwrap();
        let shader = Shader::new(
            0,
            "struct Params// c\n{ t: f32 }\nfn effect(at: Pixel, own: Params) -> vec4f { return vec4f(own.t); }",
        );
        assert_eq!(shader.unwrap().params[0].name, "t");
    }

    #[test]
    fn mistakes_give_their_line() {
        for wrong in [
            "fn effect(at: Pixel) -> vec4f { return vec4f(1.0);",
            "fn effect(at: vec2f) -> vec4f { return vec4f(1.0); }",
            "fn picture() {}",
        ] {
            assert_eq!(Shader::new(0, &format!("\n\n{wrong}")).unwrap_err().line, 3, "{wrong}");
        }
        let long = format!("sum = sum{};", " + sum".repeat(3000));
        for (functions, body, line) in [
            ("", "sum = nothing;", 3),
            ("", "sum = vec2f(1.0);", 3),
            ("", &long, 3),
            ("@group(3) @binding(0) var own: sampler;", "", 1),
            ("var<private> big: array<f32, 100000000>;", "", 1),
        ] {
            assert_eq!(with_body(functions, body).unwrap_err().line, line, "{functions}{body:.40}");
        }
        assert!(with_body("/* never closed", "").is_err());
        with_body("", &format!("sum = sum{};", " + sum".repeat(100))).unwrap();
        assert!(Shader::new(0, "").unwrap_err().message.contains("fn effect"));
    }
}
