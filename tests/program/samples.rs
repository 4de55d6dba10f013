//! Real files of DCS's, which are not ours to ship: `DCS_SAMPLES` names their folder.

use std::{io::Write, path::PathBuf};

use serde_json::{Value, json};

use crate::installation::*;

/// For each file: a mission's theatre and units; a recording's objects, aircraft and removals; or
/// each run's red and blue aircraft lost, red and blue ground losses, and whether it ended.
fn expected() -> Value {
    let quiet = |ended: bool| json!([0, 0, 0, 0, ended]);
    json!({
        // Two of the nine blue aircraft had one object id, three hours apart.
        "dcs_log/server_2.9.22_long_run.log": [quiet(true), [7, 9, 154, 72, false]],
        "dcs_log/server_2.9.22_four_missions_chinese.log": [quiet(true), [0, 0, 4, 0, true], quiet(true), quiet(false)],
        "dcs_log/client_2.9.16_script_output.log": vec![quiet(false); 5],
        "dcs_log/client_2.5.6_no_thread_column.log": [],
        "dcs_log/client_1.5.6_relative_time.log": [],
        "debrief/server_2025_multiplayer.log": [[14, 11, 17, 0, true]],
        "debrief/single_2025_landings.log": [[2, 0, 4, 0, true]],
        "debrief/single_2025_guns.log": [[2, 0, 0, 0, true]],
        "debrief/single_2025_short.log": [[1, 1, 0, 0, true]],
        "debrief/old_format_events_only.log": [quiet(true)],
        "acmi/dcs_2.8_air_combat_full.zip.acmi": [801, 16, 436],
        "acmi/dcs_2.8_air_combat_excerpt.txt.acmi": [363, 8, 11],
        "acmi/dcs_2.7_busy_server_excerpt.txt.acmi": [521, 29, 0],
        "acmi/dcs_2.5_free_flight.txt.acmi": [14, 5, 0],
        "acmi/dcs_2.5_free_flight.zip.acmi": [14, 5, 0],
        "miz/big-formation-carpet-bombing.miz": ["Normandy", 16],
        "miz/Mission_with_required_modules.miz": ["Normandy", 988],
        "miz/operation_dynamo.miz": ["TheChannel", 59],
        "miz/loadtest.miz": ["Caucasus", 25],
        "miz/Normandy_empty_v23.miz": ["Normandy", 0],
        "miz/final_countdown_2.miz": ["Normandy", 119],
        "miz/Invasion_of_Canary_Islands.miz": ["Syria", 358],
    })
}

fn folder() -> Option<PathBuf> {
    let folder = std::env::var_os("DCS_SAMPLES").map(PathBuf::from);
    // Written directly, because the test harness would swallow `eprintln!`.
    folder.is_none().then(|| {
        std::io::stderr().write_all(b"SKIPPED: DCS_SAMPLES names no folder of real files\n")
    });
    folder
}

#[test]
fn every_sample_is_read() {
    let (Some(folder), adjutant) = (folder(), Installation::new()) else { return };
    let figures = |name: &String| {
        let found = adjutant.json(&["inspect", folder.join(name).to_str().unwrap()]);
        let run = |run: &Value| {
            json!([
                run["aircraft_lost"]["red"],
                run["aircraft_lost"]["blue"],
                run["ground_lost"]["red"],
                run["ground_lost"]["blue"],
                run["ended"]
            ])
        };
        match found["kind"].as_str().unwrap() {
            "mission" => json!([found["theatre"], found["units"]]),
            "recording" => json!([found["objects"], found["aircraft"], found["removals"]]),
            _ => found["missions"].as_array().unwrap().iter().map(run).collect(),
        }
    };
    let wrong: Vec<_> = expected()
        .as_object()
        .unwrap()
        .iter()
        .map(|(name, expected)| (name.clone(), figures(name), expected.clone()))
        .filter(|(_, found, expected)| found != expected)
        .map(|(name, found, _)| format!("{name}: {found}"))
        .collect();
    assert_eq!(wrong, [""; 0]);
}

#[test]
fn no_sample_is_taken_for_a_campaigns_results_and_the_editors_missions_serve_as_bases() {
    let (Some(folder), adjutant) = (folder(), Installation::new()) else { return };
    let game = &adjutant.campaign();
    adjutant.json(&["auto", game, "--until", "missions"]);
    for name in expected().as_object().unwrap().keys().filter(|name| !name.starts_with("miz")) {
        assert!(
            adjutant
                .refusal(&["results", game, folder.join(name).to_str().unwrap()])
                .contains("no run of any of Adjutant's missions"),
            "{name}"
        );
    }
    let write = || {
        adjutant.json(&["missions", game, "--out", "out", "--no-pictures"])["missions"][0].clone()
    };
    let own = write()["units"].as_u64().unwrap();
    for name in [
        "miz/Normandy_empty_v23.miz",
        "miz/big-formation-carpet-bombing.miz",
        "miz/Mission_with_required_modules.miz",
    ] {
        adjutant.json(&["base", game, folder.join(name).to_str().unwrap()]);
        let mission = write();
        assert_eq!(mission["units"], own + expected()[name][1].as_u64().unwrap());
        crate::stand_in::open(
            &std::fs::read(adjutant.path(mission["path"].as_str().unwrap())).unwrap(),
        );
    }
}
