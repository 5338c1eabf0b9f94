//! Finds the file that a name given to `require` stands for.

use mlua::{Error, Result};
use trellis_content::{Sources, nearest};

/// The key of the file that `name` stands for, when `from` requires it. By Luau's rules an `init` file stands for its
/// folder, so its `./` is beside that folder and its `@self/` inside. The first release's replays lack those rules.
pub(super) fn resolve(
    sources: &Sources,
    from: (usize, &str),
    name: &str,
    has_luaus_rules: bool,
) -> Result<(usize, String)> {
    let stem = from.1.rsplit_once('.').map_or(from.1, |(stem, _)| stem);
    let module = stem.strip_suffix("/init").filter(|_| has_luaus_rules).unwrap_or(stem);
    let (package, path) = if let Some(rest) = name.strip_prefix("@self/") {
        (from.0, format!("{module}/{rest}"))
    } else if let Some(aliased) = name.strip_prefix('@') {
        let (alias, rest) = aliased.split_once('/').unwrap_or((aliased, "main"));
        let ids = || sources.packages.iter().map(|package| package.manifest.id.as_str());
        let package = ids().position(|id| id == alias).ok_or_else(|| {
            let loaded = ids().collect::<Vec<_>>().join(", ");
            Error::runtime(format!("require: no game or mod \"{alias}\" is loaded; choose from engine, {loaded}"))
        })?;
        (package, format!("scripts/{rest}"))
    } else if name.starts_with("./") || name.starts_with("../") {
        (from.0, format!("{module}/../{name}"))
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
    keys.find_map(|key| sources.packages[package].find(&key)).map(|(key, _)| (package, key.clone())).ok_or_else(|| {
        let remedy = match nearest(&format!("{stem}.luau"), files.keys().map(String::as_str)) {
            _ if name.ends_with(".luau") || name.ends_with(".lua") => "leave out the file's ending".to_owned(),
            _ if ["engine/", "lib/"].iter().any(|id| name.starts_with(id)) => format!("did you mean \"@{name}\"?"),
            Some(key) => format!("the nearest is {}", files[key].path),
            None => "a script can require only the engine and the scripts of loaded games and mods".to_owned(),
        };
        Error::runtime(format!("require: there is no module \"{name}\"; {remedy}"))
    })
}
