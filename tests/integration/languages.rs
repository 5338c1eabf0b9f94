//! Translations, and the mods that change no rule.

use crate::garden::Garden;
use crate::support::Scratch;

const TEXTS: &str = r#"{ "score": "Score: {points}", "bye": "Goodbye" }"#;
const SCORE: &str = "require('@lib/text')('score', { points = 7 }), require('@lib/text')('bye')";

fn with_language(words: &str) -> Scratch {
    let files = Scratch::with_garden();
    files.write("content/garden/texts.ron", TEXTS);
    let language = format!("{{ \"de\": (tag: \"de\", name: \"Deutsch\", words: {{ {words} }}) }}");
    files.write_mod("german", "garden", &[("content/languages.ron", &language)]);
    files
}

#[test]
fn a_language_is_taken_up_live_falls_back_to_english_and_is_remembered() {
    let files = with_language(r#""texts/score": "Punkte: {points}""#);
    files.copy(&files.path("german"), "data/mods/german");
    let mut garden = Garden::on(files);
    let hash = garden.hash();
    garden.lua("require('@engine/app').set_language('de')");
    garden.frame(0.0);
    assert_eq!((garden.lua(SCORE).as_str(), garden.hash()), ("\"Punkte: 7\"\t\"Goodbye\"", hash));
    assert_eq!(garden.restart().lua(SCORE), "\"Punkte: 7\"\t\"Goodbye\"");
}

#[test]
fn check_finds_an_unknown_key_or_placeholder() {
    let check = |files: Scratch| files.run(&["check", "garden", "--mod", "german"]).says("german/content/");
    check(with_language(r#""texts/score": "Punkte: {piont}""#)).exits(1).says("{piont}").says("`points`");
    check(with_language(r#""texts/scroe": "Punkte""#)).says("did you mean `texts/score`");
    let files = with_language("");
    files.write("german/content/texts.ron", r#"{ "score": "Punkte: {piont}" }"#);
    check(files).exits(1).says("{piont}");
}

#[test]
fn the_printed_words_are_a_language_that_loads() {
    let files = with_language("");
    files.write(
        "german/content/languages.ron",
        files.run(&["words", "garden", "de"]).exits(0).says("texts/bye").0.stdout,
    );
    files.run(&["check", "garden", "--mod", "german"]).exits(0).says("0 warnings");
}

#[test]
fn only_a_mod_that_could_change_a_run_counts_as_a_change_of_rules() {
    for (path, text, counts) in [
        ("content/texts.ron", r#"{ "bye": "Farewell" }"#, false),
        ("scripts/app.luau", "print('A screen.')", false),
        ("content/art/leaf.svg", "<svg xmlns='http://www.w3.org/2000/svg' width='8' height='8'/>", false),
        ("content/plants.ron", r#"{ "fern": Patch(growth: 3) }"#, true),
        ("scripts/main.luau", "print('A rule.')", true),
    ] {
        let files = Scratch::with_garden();
        files.write("content/garden/texts.ron", TEXTS);
        files.write_mod("late", "garden", &[(path, text)]);
        let mut garden = Garden::on(files);
        garden.lua("assert(require('@engine/saves').write('slot')) assert(require('@engine/replays').keep())");
        garden.files.copy(&garden.files.path("late"), "data/mods/late");
        let asked = "#require('@engine/saves').inspect('slot').changes > 0, not require('@engine/replays').list()[1].same_rules";
        assert_eq!(garden.restart().lua(asked), format!("{counts}\t{counts}"), "{path}");
    }
}
