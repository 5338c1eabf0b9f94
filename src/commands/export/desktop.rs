//! A game's folder for Linux or Windows, or its app for macOS.

use std::path::Path;

use super::{Export, Game, Outcome, Target, read, write};

/// Text as it stands in XML or HTML.
pub(super) fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
}

fn app_description(game: &Game, id: &str) -> String {
    let identifier = format!("trellis.{}.{id}", game.id).replace('_', "-");
    let keys = [("Name", &*game.title), ("Executable", &game.id), ("Identifier", &identifier), ("PackageType", "APPL")];
    let keys =
        keys.map(|(key, value)| format!("<key>CFBundle{key}</key><string>{}</string>\n", escaped(value))).concat();
    let start = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<plist version=\"1.0\"><dict>";
    format!("{start}\n{keys}<key>NSHighResolutionCapable</key><true/>\n</dict></plist>\n")
}

/// Returns what to do with it.
pub(super) fn write_game(
    target: Target,
    export: &Export,
    game: &Game,
    id: &str,
    player: &Path,
    folder: &Path,
) -> Outcome<String> {
    let name = &game.id;
    let (start, program, files) = match target {
        Target::Macos => {
            let app = folder.join(format!("{name}.app/Contents"));
            write(&app.join("Info.plist"), app_description(game, id))?;
            (format!("{name}.app"), app.join("MacOS").join(name), app.join("Resources"))
        }
        Target::Windows => (format!("{name}.exe"), folder.join(format!("{name}.exe")), folder.to_owned()),
        _ => (name.clone(), folder.join(name), folder.to_owned()),
    };
    game.files.iter().try_for_each(|(path, bytes)| write(&files.join("game").join(path), bytes))?;
    for (id, own) in &game.mods {
        own.iter().try_for_each(|(key, bytes)| write(&files.join("mods").join(id).join(key), bytes))?;
    }
    let mods = Vec::from_iter(game.mods.iter().map(|(id, _)| id));
    write(
        &files.join("standalone.json"),
        serde_json::json!({ "game": name, "mods": mods, "id": id, "relay": export.relay }).to_string(),
    )?;
    write(&program, read(player)?)?;
    #[cfg(unix)]
    std::fs::set_permissions(&program, std::os::unix::fs::PermissionsExt::from_mode(0o755))
        .map_err(|error| format!("{} cannot be made a program: {error}", program.display()))?;
    Ok(format!("Run {start} to play, and hand out the whole folder."))
}
