//! Links the C and C++ libraries that Luau needs, which Rust's own target for the web does not bring.

fn main() {
    println!("cargo::rerun-if-changed=runtime.cpp");
    let flags = std::env::var("LUAU_CXXFLAGS").expect("build this with `./dev web`");
    cc::Build::new().cpp(true).std("c++17").flags(flags.split_whitespace()).file("runtime.cpp").compile("runtime");
    println!("cargo::rustc-link-search=/usr/lib/wasm32-wasi");
    ["c++", "c++abi", "c"].iter().for_each(|library| println!("cargo::rustc-link-lib={library}"));
    // Luau's compiler and the rewriting of rules recurse deeply.
    println!("cargo::rustc-link-arg=-zstack-size=8388608");
}
