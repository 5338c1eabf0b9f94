//! Finds the file that a name given to `require` stands for.

use mlua::{Error, Result};
use trellis_content::{Sources, nearest};

/// The key of the file that `name` stands for, when `from` requires it.
pub(super) fn resolve(sources: &Sources, from: (usize, &str), name: &str) -> Result<(usize, String)> {
    let (package, path) = if let Some(aliased) = name.strip_prefix('@') {
        let (alias, rest) = aliased.split_once('/').unwrap_or((aliased, "main"));
        let ids = || sources.packages.iter().map(|package| package.manifest.id.as_str());
        let package = ids().position(|id| id == alias).ok_or_else(|| {
            let loaded = ids().collect::<Vec<_>>().join(", ");
            Error::runtime(format!("require: no game or mod \"{alias}\" is loaded; choose from engine, {loaded}"))
        })?;
        (package, format!("scripts/{rest}"))
    } else if name.starts_with("./") || name.starts_with("../") {
        (from.0, format!("{}/../{name}", from.1))
    } else {
        (from.0, format!("scripts/{}", name.replace('.', "/")))
    };
    let mut parts = Vec::new();
    for part in path.split('/').filter(|part| *part != ".") {
        if part != ".." {
            parts.push(part);
        } else if parts.pop().is_none() || parts.is_empty() {
            let remedy = "name another package as \"@its-id/module\"";
            return Err(Error::runtime(format!("require: \"{name}\" is outside this package's scripts; {remedy}")));
        }
    }
    let (stem, files) = (parts.join("/"), &sources.packages[package].files);
    let mut keys = [".luau", ".lua", "/init.luau", "/init.lua"].map(|ending| format!("{stem}{ending}")).into_iter();
    keys.find(|key| files.contains_key(key)).map(|key| (package, key)).ok_or_else(|| {
        let remedy = match nearest(&format!("{stem}.luau"), files.keys().map(String::as_str)) {
            _ if name.ends_with(".luau") || name.ends_with(".lua") => "leave out the file's ending".to_owned(),
            _ if ["engine/", "lib/"].iter().any(|id| name.starts_with(id)) => format!("did you mean \"@{name}\"?"),
            Some(key) => format!("the nearest is {}", files[key].path),
            None => "a script can require only the engine and the scripts of loaded games and mods".to_owned(),
        };
        Error::runtime(format!("require: there is no module \"{name}\"; {remedy}"))
    })
}
