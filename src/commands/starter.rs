//! `new`: a working game or mod to start from, out of `starters/`.

use std::path::Path;

use trellis_content::{Manifest, Sources};
use trellis_core::Project;

use super::output::new_folder;
use super::{Failure, Outcome, known, write};
use crate::embedded;

/// Holds copies of the scripts that a starter requires, for luau-lsp to read their types.
pub const TYPES: &str = ".types";

/// Writes the `.luaurc` that luau-lsp and luaur-analyze read.
pub fn write_aliases<'a>(folder: &Path, aliases: impl IntoIterator<Item = (&'a str, String)>) -> Outcome {
    let aliases: serde_json::Value = aliases.into_iter().collect();
    write(
        &folder.join(".luaurc"),
        format!("{:#}\n", serde_json::json!({ "languageMode": "strict", "aliases": aliases })),
    )
}

fn id_of(project: &Project, folder: &Path) -> Outcome<String> {
    let id = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
    if !Manifest::is_valid_id(&id)
        || ["engine", "lib"].contains(&id.as_str())
        || project.fallback.game_ids().contains(&id)
    {
        let rule = "use lower-case letters, digits, \"-\" and \"_\", and not the name of a built-in game";
        return Err(Failure::Usage(format!("\"{id}\" cannot be an id; {rule}")));
    }
    Ok(id)
}

/// Copies a starter, with `my-starter` in its paths and texts replaced by the id, and `its-game` by the game's.
fn fill(starter: &str, folder: &Path, id: &str, game: &str) -> Outcome {
    let named = |text: &str| text.replace("my-starter", id).replace("its-game", game);
    for (path, bytes) in embedded::under(&format!("starters/{starter}/")) {
        write(&folder.join(named(path)), named(&String::from_utf8_lossy(bytes)))?;
    }
    for (path, bytes) in embedded::under("starters/editors/") {
        let text = named(&String::from_utf8_lossy(bytes)).replace(
            "its-folder",
            if id == game { "\"root\": \"${workspaceFolder}\"" } else { "\"mods\": [\"${workspaceFolder}\"]" },
        );
        write(&folder.join(format!(".{path}")), text)?;
    }
    write(&folder.join(".gitignore"), format!("/{TYPES}\n"))
}

/// Writes the copies afresh: the engine's and the library's, and for a mod its game's too.
pub fn copy_types(folder: &Path, sources: &Sources, is_mod: bool) -> Outcome {
    let types = folder.join(TYPES);
    let packages = &sources.packages[..if is_mod { 2 } else { 1 }];
    // A module that has moved must not go on passing the type check.
    for id in packages.iter().map(|package| &*package.manifest.id).chain(["engine"]) {
        std::fs::remove_dir_all(types.join(id)).ok();
    }
    embedded::unpack("scripts/engine/", &types.join("engine"))?;
    for package in packages {
        package
            .under("scripts/")
            .try_for_each(|(key, file)| write(&types.join(&package.manifest.id).join(key), &file.bytes))?;
    }
    Ok(())
}

fn copied(id: &str) -> (&str, String) {
    (id, format!("./{TYPES}/{id}"))
}

pub fn game(project: &Project, folder: &Path) -> Outcome {
    let id = id_of(project, folder)?;
    new_folder(folder, |folder| {
        fill("game", folder, &id, &id)?;
        copy_types(folder, &project.sources("launcher")?, false)?;
        write_aliases(folder, [copied("engine"), copied("lib"), (&id, format!("./scripts/{id}"))])
    })?;
    eprintln!("Next:\n  cd {}\n  trellis play {id}\n  trellis test {id}", folder.display());
    Ok(())
}

pub fn add_on(project: &Project, game: &str, folder: &Path) -> Outcome {
    let (id, sources) = (id_of(project, folder)?, project.sources(known(project, game)?)?);
    new_folder(folder, |folder| {
        fill("mod", folder, &id, game)?;
        copy_types(folder, &sources, true)?;
        write_aliases(folder, [copied("engine"), copied("lib"), copied(game), (&id, "./scripts".to_owned())])
    })?;
    eprintln!("Next:\n  trellis play {game} --mod {0}\n  trellis test --mod {0}", folder.display());
    Ok(())
}
