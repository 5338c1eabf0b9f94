//! Lists the files for the binary to embed, and on Windows gives the programs their icon and their stack.

use std::fmt::Write as _;
use std::path::Path;
use std::{env, fs, io};

fn list(root: &Path, folder: &str, out: &mut String) -> io::Result<()> {
    let mut names: Vec<_> =
        fs::read_dir(root.join(folder))?.flatten().flat_map(|entry| entry.file_name().into_string()).collect();
    names.sort();
    for name in names.iter().filter(|name| !name.starts_with(['.', '#']) && !name.ends_with('~')) {
        let (key, path) = (format!("{folder}/{name}"), root.join(folder).join(name));
        if path.is_dir() {
            list(root, &key, out)?;
        } else {
            // No absolute path, as checkouts that share a target folder share this list too.
            writeln!(out, r#"({key:?}, include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/", {key:?}))),"#)
                .map_err(io::Error::other)?;
        }
    }
    Ok(())
}

fn main() -> io::Result<()> {
    if env::var_os("CARGO_CFG_WINDOWS").is_some() {
        winresource::WindowsResource::new().set_icon("tools/icon.ico").compile()?;
        // Scripts may nest calls as deeply as on Linux, whose main thread has 8 MiB.
        let is_msvc = env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|name| name == "msvc");
        println!("cargo::rustc-link-arg={}8388608", if is_msvc { "/STACK:" } else { "-Wl,--stack," });
    }
    let folder = |name| env::var_os(name).ok_or_else(|| io::Error::other("run this through cargo"));
    let (root, mut files) = (folder("CARGO_MANIFEST_DIR")?, String::new());
    for embedded in ["scripts", "content", "starters", "benches", "licenses"] {
        println!("cargo::rerun-if-changed={embedded}");
        list(Path::new(&root), embedded, &mut files)?;
    }
    fs::write(Path::new(&folder("OUT_DIR")?).join("embedded.rs"), format!("&[{files}]"))
}
