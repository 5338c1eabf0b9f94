//! A static site: the page, the engine, and a pack for each game.
//!
//! All but the page is named by its content, so a host or a browser may keep any of it for ever, and an update can never
//! be half taken.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::json;
use trellis_core::Project;
use xxhash_rust::xxh3::xxh3_64;

use super::desktop::escaped;
use super::{Export, Failure, Files, Game, Outcome, read, write};

pub(super) const LAUNCHER: &str = "launcher";
/// The player's files that lie beside the page. The rest go in the engine's folder.
const AT_THE_TOP: [&str; 3] = ["index.html", "offline.js", "icon.svg"];

fn named_by_content(stem: &str, bytes: &[u8]) -> String {
    format!("{stem}-{:012x}", xxh3_64(bytes) >> 16)
}

fn pack(game: &Game) -> std::io::Result<Vec<u8>> {
    fn entries(files: &Files) -> impl Iterator<Item = (&str, &[u8])> {
        files.iter().map(|(path, bytes)| (path.as_str(), &bytes[..]))
    }
    let zipped = |(id, files): &(String, Files)| Ok((format!("mods/{id}.zip"), trellis_content::zip(entries(files))?));
    let mods: Files = game.mods.iter().map(zipped).collect::<std::io::Result<_>>()?;
    trellis_content::zip(entries(&game.files).chain(entries(&mods)))
}

/// The launcher, with no more of each game than it shows.
fn launcher(project: &Project, games: &[Game]) -> Outcome<Game> {
    let mut launcher = Game::new(&project.sources(LAUNCHER)?);
    for game in games {
        let manifest = game.files.get_key_value(&format!("content/{}/game.ron", game.id));
        launcher.files.extend(manifest.map(|(path, bytes)| (path.clone(), bytes.clone())));
        // A game cannot be read without its scripts, so its cover goes in as the launcher's own art.
        if let Some((path, bytes)) = game.art("cover") {
            let ending = path.rsplit('.').next().unwrap_or_default();
            launcher.files.insert(format!("content/{LAUNCHER}/art/covers/{}.{ending}", game.id), bytes.clone());
        }
    }
    Ok(launcher)
}

/// The engine's files, with the name of their folder.
fn engine(player: &Path, has_editor: bool) -> Outcome<(String, Files)> {
    let entries = player.parent().into_iter().flat_map(Path::read_dir).flatten().flatten();
    let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
    let wanted =
        names.filter(|name| !AT_THE_TOP.contains(&name.as_str()) && (has_editor || !name.starts_with("editor")));
    let files: Files =
        wanted.map(|name| Ok((name.clone(), read(&player.with_file_name(name))?))).collect::<Outcome<_>>()?;
    if has_editor && !files.contains_key("editor_bg.wasm") {
        return Err(Failure::Fault("this web player has no editor; build it with `./dev web`".to_owned()));
    }
    Ok((named_by_content("engine", &Vec::from_iter(files.values().flatten().copied())), files))
}

/// Returns what to do with it.
pub(super) fn write_site(
    project: &Project,
    export: &Export,
    game: Game,
    id: &str,
    player: &Path,
    folder: &Path,
) -> Outcome<String> {
    let own = |name: &str| read(&player.with_file_name(name));
    // With an id, a site keeps its players' saves whichever games it comes to have.
    let unnamed = if export.also.is_empty() { format!("{}-{id}", game.id) } else { LAUNCHER.to_owned() };
    let (storage, mut games) = (format!("trellis/{}", export.id.as_ref().unwrap_or(&unnamed)), vec![game]);
    if !export.also.is_empty() {
        let unmodded = Project { mods: Vec::new(), ..project.clone() };
        export.also.iter().try_for_each(|id| Game::load(&unmodded, id).map(|(game, _)| games.push(game)))?;
        games.insert(0, launcher(&unmodded, &games)?);
    }
    let (engine, engine_files) = engine(player, export.editor)?;
    let mut files: Files = engine_files.into_iter().map(|(name, bytes)| (format!("{engine}/{name}"), bytes)).collect();
    let (ending, bytes) = match games[0].art("icon") {
        Some((path, bytes)) => (path.rsplit('.').next().unwrap_or_default(), bytes.clone()),
        None => ("svg", own("icon.svg")?),
    };
    let (title, icon) = (&games[0].title, format!("{}.{ending}", named_by_content("icon", &bytes)));
    files.insert(icon.clone(), bytes);
    let mut listed = BTreeMap::new();
    for game in &games {
        let bytes = pack(game).map_err(|error| format!("{} cannot be packed: {error}", game.id))?;
        let path = format!("{}.pack", named_by_content(&game.id, &bytes));
        listed.insert(&game.id, json!({ "title": game.title, "pack": path }));
        files.insert(path, bytes);
    }
    let sizes: BTreeMap<_, _> = files.iter().map(|(path, bytes)| (path, bytes.len())).collect();
    let site = json!({ "storage": storage, "engine": engine, "hasEditor": export.editor, "relay": export.relay, "games": listed, "sizes": sizes });
    let page = String::from_utf8_lossy(&own("index.html")?).replace("{{icon}}", &icon).replace("{{engine}}", &engine);
    let page = page.replace("{{title}}", &escaped(title).replace('{', "&#123;"));
    write(&folder.join("index.html"), page.replace("{{site}}", &site.to_string().replace('<', "\\u003c")))?;
    let installed = json!({
        "name": title, "start_url": ".", "display": "fullscreen", "orientation": "landscape",
        "background_color": "#10141c", "icons": [{ "src": icon, "sizes": "any" }],
    });
    write(&folder.join("manifest.json"), installed.to_string())?;
    write(&folder.join("offline.js"), own("offline.js")?)?;
    files.iter().try_for_each(|(path, bytes)| write(&folder.join(path), bytes))?;
    Ok("Put it on any static host, or zip what it holds for itch.io.".to_owned())
}
