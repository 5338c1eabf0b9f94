//! Forms, tables, maps, undo and saving.

use egui_kittest::kittest::Queryable;

use super::rig::{FISH, FISH_FILE, Rig};

fn with_growth(growth: &str) -> Rig {
    let mut rig = Rig::pond();
    rig.open_entry("fish/carp");
    rig.enter("fish/carp/growth", growth);
    rig
}

#[test]
fn an_invalid_value_is_shown_at_its_field_and_never_saved() {
    for (typed, why) in [("12", "from 0 to 9"), ("1,5", "decimal comma"), ("fast", "whole number")] {
        let mut rig = with_growth("4");
        rig.enter("fish/carp/growth", typed);
        let (field, message) = (rig.harness.get_by_label("fish/carp/growth"), rig.harness.get_by_label_contains(why));
        assert_eq!(field.value().as_deref(), Some(typed));
        assert!((0.0..20.0).contains(&(message.rect().top() - field.rect().bottom())));
        rig.click("Save");
        assert_eq!(
            (rig.live("fish/carp/growth"), rig.file(FISH_FILE)),
            ("4".into(), FISH.replace("growth: 2", "growth: 4"))
        );
    }
}

#[test]
fn undo_and_redo_reach_the_game_and_go_back_past_a_save() {
    let mut rig = with_growth("4");
    for (button, growth) in [("Undo", "2"), ("Redo", "4"), ("Save", "4"), ("Undo", "2"), ("Save", "2")] {
        rig.click(button);
        assert_eq!(rig.live("fish/carp/growth"), growth, "after {button}");
    }
    assert_eq!(rig.file(FISH_FILE), FISH);
}

#[test]
fn saving_keeps_a_change_made_meanwhile_in_a_text_editor() {
    let mut rig = with_growth("4");
    let theirs = format!("// A new comment.\n{}", FISH.replace("growth: 5", "growth: 6"));
    rig.write(FISH_FILE, &theirs);
    rig.click("Save");
    assert_eq!(rig.file(FISH_FILE), theirs.replace("growth: 2", "growth: 4"));
    assert_eq!([rig.live("fish/carp/growth"), rig.live("fish/pike/growth")], ["4", "6"]);
}

#[test]
fn where_both_changed_a_value_the_file_wins() {
    let mut rig = with_growth("4");
    let theirs = FISH.replace("growth: 2", "growth: 7");
    rig.write(FISH_FILE, &theirs);
    rig.click("Save");
    assert_eq!((rig.file(FISH_FILE), rig.live("fish/carp/growth")), (theirs, "7".into()));
    assert!(rig.shows("the file's value stands: fish/carp/growth"));
}

#[test]
fn a_half_typed_file_is_not_overwritten_and_the_edit_waits() {
    let mut rig = with_growth("4");
    rig.write(FISH_FILE, "{ \"carp\": (");
    rig.click("Save");
    assert_eq!((rig.file(FISH_FILE), rig.live("fish/carp/growth")), ("{ \"carp\": (".into(), "4".into()));
    rig.write(FISH_FILE, &FISH.replace("Pike", "Old Pike"));
    rig.click("Save");
    assert_eq!(rig.file(FISH_FILE), FISH.replace("Pike", "Old Pike").replace("growth: 2", "growth: 4"));
}

#[test]
fn opening_on_a_half_typed_file_does_not_put_the_old_one_back() {
    let mut rig = Rig::pond();
    rig.write(FISH_FILE, "{ \"carp\": (");
    rig.session().reload();
    rig.reopen();
    rig.open_entry("fish/carp");
    rig.enter("fish/carp/growth", "4");
    assert!(rig.shows("A file on disk has a fault"));
    rig.click("Save");
    assert_eq!(rig.file(FISH_FILE), "{ \"carp\": (");
}

#[test]
fn edits_become_a_mod_that_plays_in_their_place() {
    let mut rig = with_growth("4");
    rig.click("Save as mod");
    rig.enter("Mod name", "fat-carp");
    assert_eq!(rig.file("data/mods/fat-carp/content/fish.ron"), "{\n    \"carp\": Patch(growth: 4),\n}\n");
    assert_eq!((rig.file(FISH_FILE), rig.live("fish/carp/growth")), (FISH.into(), "4".into()));
    assert!(rig.shows("No unsaved edits"));
    rig.click("More for fish/carp/growth");
    assert!(rig.shows("set by fat-carp") && rig.shows("was 2 in pond"));
}

#[test]
fn closing_keeps_unsaved_edits() {
    let Rig { harness, folder } = with_growth("4");
    drop(harness);
    let kept = std::fs::read_to_string(folder.path().join("data/pond/unsaved-edits-1/content/fish.ron")).unwrap();
    assert!(kept.contains("Patch(growth: 4)"));
}

#[test]
fn entries_are_added_duplicated_renamed_and_deleted() {
    let mut rig = Rig::pond();
    rig.open_entry("fish/pike");
    for (button, id) in [("Duplicate", "eel"), ("New", "shark")] {
        rig.click(button);
        rig.enter("New id", id);
    }
    rig.click("Add to fish/shark");
    rig.click("tint");
    assert_eq!(rig.live("fish/shark/tint"), "\"#ffffff\"");
    rig.open_entry("fish/eel");
    rig.click("fish/eel/eats/1");
    rig.click("shark");
    rig.open_entry("fish/shark");
    assert!(rig.shows("Used by (1)"));
    rig.click("Delete");
    assert!(rig.shows("`fish` has no entry `shark`"), "what is in use stays");
    rig.click("Rename");
    rig.enter("New id", "ray");
    assert_eq!([rig.live("fish/eel/eats"), rig.live("fish/shark")], ["[\"ray\"]", "absent"]);
    for entry in ["fish/eel", "fish/ray"] {
        rig.open_entry(entry);
        rig.click("Delete");
    }
    assert!(rig.shows("Unsaved: content/pond/renames.ron"), "the fish's file is as it began");
}

#[test]
fn a_rename_carries_the_run_and_saves_along_and_lists_stale_scripts() {
    let mut rig = Rig::pond();
    rig.eval("assert(require('@engine/saves').write('slot', {}))");
    rig.open_entry("fish/carp");
    rig.click("Rename");
    rig.enter("New id", "koi");
    let kind = |rig: &mut Rig| {
        rig.session().state().unwrap().get("components").get("Fish").entries()[0].1.get("kind").to_string()
    };
    assert!(
        kind(&mut rig).contains("koi") && rig.shows("Scripts that still say \"carp\" (1)") && rig.shows("main.luau:3")
    );
    rig.click("Undo");
    assert!(kind(&mut rig).contains("carp") && rig.shows("No unsaved edits"));
    rig.click("Redo");
    rig.eval("assert(require('@engine/saves').load('slot'))");
    assert!(kind(&mut rig).contains("koi"));
}

#[test]
fn a_fast_stroke_paints_every_cell_that_it_crosses() {
    let mut rig = Rig::pond();
    ["Kind banks", "Paint", "● reeds"].into_iter().for_each(|label| rig.click(label));
    let [from, to] = [-2.0, 2.0].map(|x| rig.harness.get_by_label("Grid").rect().center() + egui::vec2(x * 64.0, 0.0));
    rig.harness.hover_at(from);
    rig.harness.drag_at(from);
    rig.harness.hover_at(to);
    rig.harness.drop_at(to);
    rig.settle();
    assert_eq!(rig.live("banks/reeds"), format!("[{}]", [0, 1, 2, 3, 4].map(|x| format!("(x: {x}, y: 2)")).join(", ")));
}

#[test]
fn a_list_gains_reorders_and_recasts_its_items() {
    let mut rig = Rig::pond();
    rig.open_entry("fish/pike");
    for label in
        ["Add to fish/pike/habits", "fish/pike/habits/2/op", "dive", "More for fish/pike/habits/2", "Move up", "Save"]
    {
        rig.click(label);
    }
    assert_eq!(rig.file(FISH_FILE), FISH.replace("habits: [", "habits: [(op: \"dive\", depth: 1), "));
}

#[test]
fn the_table_sorts_and_edits_and_the_graph_follows_references() {
    let mut rig = Rig::pond();
    rig.click("Kind fish");
    rig.click("Table");
    let is_carp_first = |rig: &Rig| {
        let [carp, pike] = ["carp", "pike"].map(|id| rig.harness.get_by_label(id).rect().top());
        carp < pike
    };
    rig.click("Sort by growth");
    assert!(is_carp_first(&rig));
    rig.enter("fish/carp/growth", "9");
    assert!(!is_carp_first(&rig));
    rig.click("carp");
    rig.click("Graph");
    let [pike, carp] = ["Node fish/pike", "Node fish/carp"].map(|label| rig.harness.get_by_label(label).rect());
    assert!(pike.right() < carp.left());
}

#[test]
fn a_painted_stroke_waits_until_the_game_accepts_it() {
    let mut rig = Rig::pond();
    rig.click("Kind banks");
    rig.click("Paint");
    let cell = |rig: &Rig, x: f32, y: f32| {
        rig.harness.get_by_label("Grid").rect().center() + egui::vec2(x - 2.0, y - 2.0) * 64.0
    };
    let stroke = |rig: &mut Rig, from: egui::Pos2, to: egui::Pos2| {
        rig.harness.hover_at(from);
        rig.harness.drag_at(from);
        rig.harness.hover_at(to);
        rig.harness.drop_at(to);
        rig.settle();
    };
    let [corner, new, moved] = [(2.0, 0.0), (4.0, 3.0), (4.0, 0.0)].map(|(x, y)| cell(&rig, x, y));
    stroke(&mut rig, new, new);
    assert!(rig.shows("straight lines") && rig.live("banks/walk/3") == "absent");
    stroke(&mut rig, corner, moved);
    rig.click("Save");
    assert_eq!(
        rig.file("content/pond/banks.ron"),
        "(width: 5, height: 5, walk: [(x: 0, y: 0), (x: 4, y: 0), (x: 4, y: 3)])\n"
    );
}
