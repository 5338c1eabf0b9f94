//! Links Luau for mlua, compiled so that a script's arithmetic gives the same bits on every machine. `build.rs` has the
//! flags.

/// What Luau's `^` calls, in the interpreter, in machine code and when it folds constants. C libraries disagree in the
/// last bit, and the libm crate is the same everywhere.
#[unsafe(no_mangle)]
pub extern "C" fn trellis_pow(base: f64, exponent: f64) -> f64 {
    libm::pow(base, exponent)
}
