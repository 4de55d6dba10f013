//! The Other Side of the Hill, through the commands and the server.

use std::fs;

use serde_json::json;

use crate::installation::*;

#[test]
fn a_war_is_played_verified_and_moved() {
    let adjutant = Installation::new();
    fs::write(
        adjutant.path("pack.toml"),
        format!("\u{feff}{}", adjutant.text(&["rules", "hill"]).unwrap().replace('\n', "\r\n")),
    )
    .unwrap();
    let created = adjutant.json(&[
        "new",
        "hill",
        "--players",
        "2",
        "--scenario",
        "1943-45",
        "--rules",
        "pack.toml",
    ]);
    assert!(
        created["links"].as_object().unwrap().keys().eq(["green", "grey", "public", "referee"])
    );
    let game = created["id"].as_str().unwrap();
    let seat = &adjutant.json(&["status", game])["waiting_for"][0].as_str().unwrap().to_owned();
    assert!(
        adjutant
            .text(&["show", game, "--as", seat])
            .unwrap()
            .contains(r#"{"choose":{"section":"personnel"}}"#)
    );
    adjutant.act(game, seat, &json!({ "choose": { "section": "personnel" } }));
    assert!(adjutant.json(&["auto", game, "--until", "end"])["ending"]["winners"][0].is_string());
    assert_eq!(adjutant.json(&["verify", game])["ok"], true);
    adjutant.json(&["export", game, "--out", "war"]);
    let copy = adjutant.json(&["import", "war"])["id"].as_str().unwrap().to_owned();
    assert_eq!(adjutant.json(&["status", &copy]), adjutant.json(&["status", game]));
}

#[test]
fn wrong_options_are_refused() {
    let adjutant = Installation::new();
    assert!(adjutant.refusal(&["new", "hill", "--players", "5"]).contains("from 2 to 4"));
    assert!(
        adjutant.refusal(&["new", "hill", "--scenario", "1914"]).contains("the pack has 1939-45")
    );
    assert!(adjutant.refusal(&["new", "air", "--players", "3"]).contains("two sides"));
    assert!(
        adjutant
            .refusal(&["simulate", "air", "--games", "1", "--bots", "strong"])
            .contains("no strong bot")
    );
}

#[test]
fn nobody_is_shown_a_rivals_objectives() {
    let adjutant = Installation::new();
    let _server = adjutant.serve();
    let game = &adjutant.json(&["new", "hill"])["id"].as_str().unwrap().to_owned();
    let fetched = |seat| {
        ["", "/diary", "/history", "/api/events", "/api/rolls"]
            .map(|page| get(&format!("{}{page}", adjutant.link(game, seat))).body)
            .concat()
    };
    let events = get(&format!("{}/api/events", adjutant.link(game, "referee"))).json();
    let dealt: Vec<_> = events["events"]
        .as_array()
        .unwrap()
        .iter()
        .filter_map(|heard| heard["event"]["dealt"]["card"].as_str())
        .collect();
    for (index, seat) in ["grey", "green", "blue", "red", "public"].into_iter().enumerate() {
        let seen = fetched(seat);
        assert_eq!(
            dealt.iter().map(|card| seen.contains(card)).collect::<Vec<_>>(),
            [0, 1, 2, 3].map(|owner| owner == index)
        );
    }
}

/// Each was stored in the summer of 1940. It must open, show its past, and be finished by bots.
#[test]
fn every_stored_war_and_companion_plays_on() {
    for kind in ["hill", "companion"] {
        for fixture in
            fs::read_dir(format!("{}/tests/fixtures/{kind}", env!("CARGO_MANIFEST_DIR"))).unwrap()
        {
            let adjutant = Installation::new();
            let _server = adjutant.serve();
            let game = &adjutant.json(&["import", fixture.unwrap().path().to_str().unwrap()])["id"]
                .as_str()
                .unwrap()
                .to_owned();
            assert_eq!(
                adjutant.json(&["status", game])["turn"],
                json!({ "year": 1940, "season": "summer" })
            );
            let pages = if kind == "hill" {
                &["", "/diary", "/rules", "/history?chapter=3"][..]
            } else {
                &[""]
            };
            assert!(
                pages.iter().all(|page| get(&(adjutant.link(game, "public") + page)).status == 200)
            );
            assert!(!adjutant.json(&["auto", game, "--until", "end"])["ending"].is_null());
        }
    }
}

#[test]
fn the_aid_is_one_page_of_either_paper() {
    let adjutant = Installation::new();
    for (paper, size) in [("A4", "595.28 841.89"), ("letter", "612 792")] {
        adjutant.json(&["aid", "--out", "aid.pdf", "--paper", paper]);
        let text =
            String::from_utf8_lossy(&fs::read(adjutant.path("aid.pdf")).unwrap()).into_owned();
        // Without the last, its text could not be selected.
        assert!(
            [&format!("[0 0 {size}]"), "/Count 1", "/ToUnicode"]
                .iter()
                .all(|part| text.contains(part))
        );
    }
}
