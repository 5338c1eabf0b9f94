//! The balance tool.

use crate::garden::RULES;
use crate::support::Scratch;

fn sim(files: &Scratch, more: &[&str]) -> crate::support::Ran {
    files.run(&[&["sim", "garden", "--json"], more].concat())
}

#[test]
fn any_split_of_the_seeds_gives_the_same_report() {
    let files = Scratch::with_garden();
    let whole = sim(&files, &["--runs", "12", "--jobs", "1"]).exits(0).json();
    assert_eq!(sim(&files, &["--runs", "12", "--jobs", "3"]).json(), whole);
    files.write("late.json", sim(&files, &["--seed", "6", "--runs", "7"]).0.stdout);
    files.write("early.json", sim(&files, &["--runs", "7"]).0.stdout);
    assert_eq!(sim(&files, &["--merge", "late.json", "--merge", "early.json"]).json(), whole);
    files.write("other.json", sim(&files, &["--set", "plants/fern/growth=9"]).0.stdout);
    sim(&files, &["--merge", "late.json", "--merge", "other.json"]).exits(1).says("differ in their --set");
    let outcomes: Vec<_> =
        whole["runs"].as_array().unwrap().iter().map(|run| run["outcome"].as_str().unwrap()).collect();
    assert!(outcomes.contains(&"win") && outcomes.contains(&"loss"), "{outcomes:?}");
}

#[test]
fn a_sweep_and_a_mod_play_the_same_seeds() {
    let files = Scratch::with_garden();
    let swept = sim(&files, &["--runs", "1", "--sweep", "plants/fern/growth=1..3", "--record", "kept"]).exits(0).json();
    assert_eq!(swept["runs"][1]["hash"], sim(&files, &["--runs", "1"]).json()["runs"][0]["hash"]);
    assert_ne!(swept["runs"][1]["hash"], swept["runs"][2]["hash"]);
    files
        .run(&["replay", "kept/garden-1-variant-3.replay.json", "--verify"])
        .exits(0)
        .says(swept["runs"][2]["hash"].as_str().unwrap());
    files.write_mod("same", "garden", &[]);
    sim(&files, &["--compare", "same"]).exits(0).says("with same").says("+0.0 ± 0.0 points");
}

#[test]
fn a_run_that_errs_or_never_ends_keeps_its_replay_and_the_others_go_on() {
    let files = Scratch::with_garden();
    files.append(
        RULES,
        "game.system('blight', function() assert(world.seed() ~= 2 or world.tick() < 9, 'blight') end)\n",
    );
    files.edit(RULES, "\tprogress =", "\tticking = function() return world.seed() ~= 3 end,\n\tprogress =");
    files.edit(RULES, "turn.send(", "local _ = turn.look().plants < 3 and turn.send(");
    let report = sim(&files, &["--runs", "4"]).exits(1).says("blight").json();
    let field =
        |name: &str| report["runs"].as_array().unwrap().iter().map(|run| run[name].as_str()).collect::<Vec<_>>();
    assert_eq!(field("outcome")[1..3], [Some("error"), Some("timeout")]);
    assert_eq!(field("replay").iter().map(Option::is_some).collect::<Vec<_>>(), [false, true, true, false]);
    files.run(&["replay", field("replay")[1].unwrap(), "--verify"]).exits(1).says("blight");
}

#[test]
fn names_from_mods_stay_plain_text() {
    let files = Scratch::with_garden();
    files.edit(RULES, "picks =", "labels = { ['<i>'] = `=1+<script>{world.seed() % 2}\"` }, picks =");
    sim(&files, &["--html", "report.html", "--csv", "runs.csv"]).exits(0);
    let (html, csv) = (files.read("report.html"), files.read("runs.csv"));
    assert!(html.contains("&lt;i&gt;: =1+&lt;script&gt;0&quot;") && !html.contains("<script"), "{html}");
    assert!(html.contains("<b>Never used:</b> moss") && html.contains("trellis replay report.replays"), "{html}");
    assert!(csv.contains(",\"'=1+<script>1\"\"\","), "{csv}");
}

#[cfg(unix)]
#[test]
fn an_interrupt_keeps_the_finished_runs() {
    use std::io::BufRead;
    use std::process::{Command, Stdio};
    let files = Scratch::with_garden();
    files.edit(RULES, "start = function() end", "start = function() if world.seed() == 4 then print('fourth') end end");
    let mut command = files.command(&["sim", "garden", "--json", "--jobs", "1", "--runs", "1000000"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut log = std::io::BufReader::new(child.stderr.take().unwrap()).lines();
    assert_eq!(log.next().unwrap().unwrap(), "fourth");
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    let report = crate::support::Ran(child.wait_with_output().unwrap()).json();
    assert_eq!((&report["interrupted"], &report["runs"][2]["seed"]), (&true.into(), &3.into()));
}
