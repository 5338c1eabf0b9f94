//! `rules`, `explain` and `reference`: what a game and its mods have declared.

use trellis_content::{Sources, all_words, nearest, quote};
use trellis_core::{Declaration, Project, inspect};

use super::{Failure, Outcome, blind_stage, load, print};
use crate::embedded;

/// Each heading, the category listed under it, and the categories that hook one of those by name.
const SECTIONS: [(&str, &str, &[&str]); 12] = [
    ("Rules", "rule", &["replacement", "wrapper"]),
    ("Events", "event", &["listener"]),
    ("Commands", "command", &[]),
    ("Profile commands", "profile command", &[]),
    ("Systems", "system", &[]),
    ("Components", "component", &[]),
    ("Resources", "resource", &[]),
    ("Triggers", "trigger", &[]),
    ("Conditions", "condition", &[]),
    ("Scopes", "scope", &[]),
    ("Filters", "filter", &[]),
    ("Bots", "bot", &[]),
];

/// The text from the first `open` to the `close` that matches it, on one line, and what follows on its last line.
fn bracketed(text: &str, open: char, close: char) -> Option<(String, &str)> {
    let (text, mut depth) = (&text[text.find(open)?..], 0);
    let (end, _) = text.char_indices().find(|&(at, c)| {
        depth += i32::from(c == open) - i32::from(c == close && !text[..at].ends_with('-'));
        depth == 0
    })?;
    let joined = text[..=end].split_whitespace().collect::<Vec<_>>().join(" ").replace("( ", "(").replace(" )", ")");
    Some((joined, text[end + 1..].lines().next().unwrap_or_default()))
}

/// The type in the `Event<...>` that follows a definition as a cast, or precedes it as an annotation. A name that the
/// same file declares is spelled out.
fn payload(text: &str, name: usize) -> Option<String> {
    let cast = text[name..]
        .find("Event<")
        .map(|at| name + at)
        .filter(|at| text[name..*at].contains("::") && !text[name..*at].contains("define("));
    let annotation = || text[..name].rfind("Event<").filter(|at| text[*at..name].matches("define(").count() == 1);
    let (payload, _) = bracketed(&text[cast.or_else(annotation)?..], '<', '>')?;
    let payload = &payload[1..payload.len() - 1];
    let declared =
        text.split_once(&format!("type {payload} = ")).map(|(_, rest)| rest).filter(|rest| rest.starts_with('{'));
    let code = declared
        .map(|rest| rest.lines().filter(|line| !line.trim_start().starts_with("--")).collect::<Vec<_>>().join("\n"));
    Some(
        code.and_then(|code| bracketed(&code, '{', '}').map(|(fields, _)| fields))
            .unwrap_or_else(|| payload.to_owned()),
    )
}

/// A rule's parameters and results, or an event's payload, as its source annotates them.
fn signature(sources: &Sources, declaration: &Declaration) -> Option<String> {
    let text = sources.file(&declaration.file)?.text().ok()?;
    let start: usize =
        text.split_inclusive('\n').take((declaration.line as usize).saturating_sub(1)).map(str::len).sum();
    match declaration.category.as_str() {
        "rule" => {
            let at = text[start..].lines().next()?.find("function")?;
            bracketed(&text[start + at..], '(', ')').map(|(parameters, results)| parameters + results.trim_end())
        }
        "event" => payload(text, start + text[start..].find(&format!("\"{}\"", declaration.name))?),
        _ => None,
    }
}

pub fn rules(project: &Project, game: &str, json: bool) -> Outcome {
    let loaded = load(project, game)?;
    let mut all = inspect(loaded.clone(), blind_stage())?.declarations;
    all.iter_mut().for_each(|declaration| {
        declaration.signature = declaration.signature.take().or(signature(&loaded.sources, declaration))
    });
    if json {
        print(serde_json::json!({ "declarations": all, "kinds": loaded.content.kinds.keys().collect::<Vec<_>>() }));
        return Ok(());
    }
    let place =
        |at: &Declaration| if at.line == 0 { "the engine".to_owned() } else { format!("{}:{}", at.file, at.line) };
    for (heading, category, hooks) in SECTIONS {
        print(format_args!("# {heading}"));
        let mut own: Vec<_> = all.iter().filter(|declaration| declaration.category == category).collect();
        own.sort_by_key(|declaration| &declaration.name);
        for declaration in own {
            let signature = declaration.signature.as_deref().unwrap_or_default();
            print(format_args!(
                "{} {signature}\n    {}",
                declaration.name,
                format!("{} ({})", declaration.doc, place(declaration)).trim()
            ));
            for hook in
                all.iter().filter(|hook| hook.name == declaration.name && hooks.contains(&hook.category.as_str()))
            {
                print(format_args!("    {} from \"{}\" ({})", hook.category, hook.package, place(hook)));
            }
        }
        print("");
    }
    print("# Content kinds");
    for (name, kind) in &loaded.content.kinds {
        let declared = loaded
            .content
            .schema
            .kinds
            .get(name)
            .map(|kind| format!("{} ({})", kind.of.shape.describe(), kind.of.place));
        print(format_args!(
            "{name}: {} of {}\n    {}",
            kind.entries.len(),
            declared.unwrap_or_default(),
            kind.doc.replace('\n', " ")
        ));
    }
    Ok(())
}

pub fn explain(project: &Project, game: &str, id: &str) -> Outcome {
    let content = load(project, game)?.content;
    let listed = || content.kinds.get(id).map(|kind| kind.ids().collect::<Vec<_>>().join("\n"));
    content.explain(id).or_else(listed).map(print).ok_or_else(|| {
        let ids = || content.kinds.iter().flat_map(|(name, kind)| kind.ids().chain([name.as_str()]));
        let holding: Vec<_> = ids().filter(|own| own.contains(id)).take(8).collect();
        let remedy = match nearest(id, ids()) {
            _ if !holding.is_empty() => format!("did you mean \"{}\"?", holding.join("\", \"")),
            Some(close) => format!("did you mean \"{close}\"?"),
            None => format!("`trellis rules {game}` lists the kinds, and `trellis explain {game} KIND` a kind's ids"),
        };
        Failure::Usage(format!("nothing has the id \"{id}\"; {remedy}"))
    })
}

pub fn words(project: &Project, game: &str, language: &str) -> Outcome {
    let (content, tag) = (load(project, game)?.in_language(language).content, quote(language));
    print(format_args!("{{\n    {tag}: (\n        tag: {tag},\n        name: {tag},\n        words: {{"));
    for (path, node) in all_words(&content).iter().filter(|(_, node)| node.as_str() != Some("")) {
        print(format_args!("            {}: {},", quote(path), node.to_ron()));
    }
    print("        },\n    ),\n}");
    Ok(())
}

/// A game's `api.luau` as Markdown: its opening comment, then the types that it exports, with their comments.
fn api_reference(game: &str, source: &str) -> String {
    let mut paragraphs = source.split("\n\n");
    let opening = paragraphs.next().unwrap_or_default().lines().filter_map(|line| line.strip_prefix("---"));
    let about: Vec<_> = opening.map(str::trim_start).collect();
    // A paragraph that is indented goes with the one before it.
    let mut is_in_type = false;
    let types = paragraphs.filter(|paragraph| {
        let first = paragraph.lines().find(|line| !line.starts_with("--")).unwrap_or_default();
        is_in_type = first.starts_with("export type ") || (is_in_type && first.starts_with('\t'));
        is_in_type
    });
    format!("## @{game}/api\n\n{}\n\n```luau\n{}\n```\n\n", about.join("\n"), types.collect::<Vec<_>>().join("\n\n"))
}

/// One module's types as Markdown: its opening comment, then its declarations.
fn module_reference(name: &str, source: &str) -> String {
    let mut lines = source.lines().skip_while(|line| line.starts_with("--!")).peekable();
    let about: Vec<_> = std::iter::from_fn(|| lines.next_if(|line| line.starts_with("---")))
        .map(|line| line[3..].trim_start())
        .collect();
    let declarations: Vec<_> =
        lines.filter(|line| !line.starts_with("local ") && !line.starts_with("return ")).collect();
    format!("## @engine/{name}\n\n{}\n\n```luau\n{}\n```\n", about.join("\n"), declarations.join("\n").trim())
}

pub fn reference(project: &Project, game: Option<&str>) -> Outcome {
    if let Some(game) = game {
        let loaded = load(project, game)?;
        let source = loaded.sources.package(game).and_then(|own| own.files.get("scripts/api.luau")?.text().ok());
        let api = source.map(|source| api_reference(game, &source.replace('\r', ""))).unwrap_or_default();
        print(format_args!(
            "<!-- Written by `trellis reference {game}`. -->\n{api}{}",
            loaded.content.reference().trim_end()
        ));
        return Ok(());
    }
    let modules: Vec<_> = embedded::under("scripts/engine/")
        .filter_map(|(file, bytes)| Some((file.strip_suffix(".luau")?, bytes)))
        .collect();
    let index: Vec<_> = modules.iter().map(|(name, _)| format!("[{name}](#engine{name})")).collect();
    let pages: Vec<_> =
        modules.iter().map(|(name, bytes)| module_reference(name, &String::from_utf8_lossy(bytes))).collect();
    print(format_args!(
        "<!-- Written by `trellis reference`. -->\n# The Luau API\n\n{}\n\n{}",
        index.join(" · "),
        pages.join("\n").trim_end()
    ));
    Ok(())
}
