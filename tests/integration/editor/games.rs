//! One real task in each game, checked in the running game and in the file.

use egui_kittest::kittest::Queryable;

use super::rig::Rig;

/// Types a number into the form and saves. The file must differ in that number's bytes alone.
fn retune(rig: &mut Rig, entry: &str, field: &str, number: &str) {
    let path = format!("{entry}/{field}");
    let place = rig.session().loaded().content.at(&path).unwrap().place.clone();
    let before = rig.file(&place.file);
    rig.open_entry(entry);
    rig.enter(&path, number);
    assert_eq!(
        (rig.live(&path), rig.file(&place.file)),
        (number.to_owned(), before.clone()),
        "it plays before it is saved"
    );
    rig.click("Save");
    assert_eq!(rig.file(&place.file), format!("{}{number}{}", &before[..place.start], &before[place.end..]));
    assert!(rig.shows("No unsaved edits"));
}

#[test]
fn a_tile_gets_another_yield() {
    let mut rig = Rig::shipped("sprouts");
    let tile = "tile.nature.whispering_pine_forest";
    let line = format!(
        "local at = require('./queries/map').legal()[1] \
         return require('./queries/preview').placement('{tile}', at.q, at.r).yields[1].amount"
    );
    let before: f64 = rig.eval(&line).parse().unwrap();
    let written: f64 = rig.live(&format!("tiles/{tile}/effects/1/amount")).parse().unwrap();
    retune(&mut rig, &format!("tiles/{tile}"), "effects/1/amount", "37");
    assert!(rig.eval(&line).parse::<f64>().unwrap() - before >= 37.0 - written);
}

#[test]
fn a_dp_window_moves() {
    let mut rig = Rig::shipped("tower-merge");
    let offers = "table.concat(rules.get('evolution_offers')('agumon', 3), ' ')";
    assert_eq!(rig.eval(offers), r#""geogreymon""#);
    retune(&mut rig, "species/agumon", "paths/1/max_dp", "3");
    assert_eq!(rig.eval(offers), r#""greymon geogreymon""#);
}

#[test]
fn a_variant_is_retuned() {
    let mut rig = Rig::shipped("summoner");
    retune(&mut rig, "variants/fireball.focused", "bolt_speed", "777");
    assert_eq!(
        rig.eval("rules.get('kits.of_card')(require('./rules/cards/cards').plain('fireball.focused')).bolt_speed"),
        "777"
    );
}

#[test]
fn every_kind_of_every_game_has_a_form_a_table_and_a_graph() {
    for game in ["sprouts", "tower-merge", "summoner"] {
        let mut rig = Rig::shipped(game);
        for (name, kind) in &rig.session().loaded().content.kinds {
            match kind.ids().next() {
                Some("") => {
                    rig.enter("Search", name);
                    rig.click(&format!("Kind {name}"));
                }
                Some(id) => rig.open_entry(&format!("{name}/{id}")),
                None => continue,
            }
            ["Graph", "Map", "Table"].into_iter().for_each(|view| rig.click(view));
            assert!(rig.shows("Sort by id"), "{game} {name}");
        }
        assert!(rig.shows("No unsaved edits"), "looking at {game} changed it");
    }
}

#[test]
fn a_species_and_its_evolution_are_added_and_raised_in_play() {
    let mut rig = Rig::shipped("tower-merge");
    rig.open_entry("species/agumon");
    rig.click("Duplicate");
    rig.enter("New id", "embermon");
    rig.enter("species/embermon/name", "Embermon");
    assert!(rig.shows("no player can ever have embermon") && rig.shows("◷ name"));
    rig.click("Save");
    assert!(rig.shows("Nothing is saved while edits are waiting") && rig.live("species/embermon") == "absent");

    rig.open_entry("species/koromon");
    rig.click("Add to species/koromon/paths");
    rig.click("species/koromon/paths/2/to");
    rig.harness.get_by_label("Search the choices").type_text("embermon");
    rig.settle();
    rig.harness.get_all_by_label("embermon").last().unwrap().click();
    rig.settle();
    assert!(!rig.shows("wait until the game accepts"));
    rig.click("Save");

    let raised = rig.eval(
        "local api = require('./api') run.start({ starter = 'koromon' }, 1) api.run().digibytes = 20000 \
         local entity, tower for own, found in world.query(api.Tower) do entity, tower = own, found end \
         for _, form in { 'embermon', 'greymon' } do \
             assert(run.send('level_up', { tower = entity, levels = api.rules.ready_level.call(tower) - 1 })) \
             assert(run.send('digivolve', { tower = entity, to = form })) \
         end return tower.species",
    );
    assert_eq!(raised, "\"greymon\"");
    assert!(rig.file("content/tower-merge/species/1_rookie.ron").contains("name: \"Embermon\""));
}
