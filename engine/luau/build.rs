//! Compiles Luau's unchanged sources with the flags that make its arithmetic portable. The flags are set here, and not
//! in Cargo's configuration, because `cargo install` from a URL does not read that.

use std::env;
use std::path::Path;

fn main() {
    // Clippy links nothing, and compiling Luau for it would take minutes.
    println!("cargo::rerun-if-env-changed=CLIPPY_ARGS");
    if env::var_os("CLIPPY_ARGS").is_some() {
        return;
    }
    // Where a processor can fuse a multiplication with an addition, compilers do so by default, and round once
    // instead of twice. That changes `%`, `math.lerp` and `math.noise`. Microsoft's compiler fuses only when asked.
    let is_msvc = env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|name| name == "msvc");
    let ours = if is_msvc { "/FIportable_pow.h" } else { "-ffp-contract=off -includeportable_pow.h" };
    // Without NDEBUG, Luau checks its own workings at every instruction.
    let checks = if env::var("PROFILE").is_ok_and(|name| name == "release") { "-DNDEBUG" } else { "" };
    let flags = format!("{} {ours} {checks}", env::var("LUAU_CXXFLAGS").unwrap_or_default());
    // SAFETY: no other thread has been started.
    unsafe {
        env::set_var("LUAU_CXXFLAGS", flags);
        env::set_var("LUAU_INCLUDE_DIRS", Path::new(env!("CARGO_MANIFEST_DIR")).join("include"));
    }
    let is_web = env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|name| name == "wasm");
    let built = luau0_src::Build::new().enable_codegen(!is_web).build();
    // mlua's bindings do not depend on this crate, so a linker may meet these libraries before it knows that they
    // are needed. Linking them whole makes the order irrelevant.
    for library in built.libs() {
        println!("cargo::rustc-link-lib=static:+whole-archive={library}");
    }
    println!("cargo::rustc-link-search=native={}", built.lib_dir().display());
    if env::var_os("CARGO_CFG_WINDOWS").is_some() && !is_msvc {
        // Otherwise the program would need MinGW's DLL beside it.
        println!("cargo::rustc-link-lib=static:-bundle=stdc++");
    } else if !is_msvc && !is_web {
        let is_apple = env::var("CARGO_CFG_TARGET_VENDOR").is_ok_and(|name| name == "apple");
        let uses_libcxx = is_apple || env::var("CARGO_CFG_TARGET_OS").is_ok_and(|name| name.ends_with("bsd"));
        println!("cargo::rustc-link-lib={}", if uses_libcxx { "c++" } else { "stdc++" });
    }
    println!("cargo::rerun-if-changed=include");
}
