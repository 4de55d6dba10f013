//! `adjutant link` against a real Adjutant.

use std::{fs, io::Write, path::PathBuf, process::Stdio, thread, time::Duration};

use serde_json::json;

use crate::installation::*;

const FLOWN: &str = "dcs.takeOff(allies.slot[1], 'Ann') dcs.run(60) dcs.kill(allies.slot[1], \
                     axis.flak[1]) dcs.run(60)";

fn mission(dcs: &Installation, attacker: &str) -> Option<PathBuf> {
    let mut files = fs::read_dir(dcs.path("Missions")).ok()?.map(|entry| entry.unwrap().path());
    files.find(|path| {
        path.to_str().unwrap().contains(&format!("{attacker}-attack"))
            && path.extension().unwrap() == "miz"
    })
}

fn append(dcs: &Installation, text: &str) {
    fs::File::options()
        .create(true)
        .append(true)
        .open(dcs.path("Logs/dcs.log"))
        .unwrap()
        .write_all(text.as_bytes())
        .unwrap();
}

fn eventually<T>(look: impl Fn() -> Option<T>) -> T {
    (0..600)
        .find_map(|_| look().or_else(|| (thread::sleep(Duration::from_millis(100)), None).1))
        .expect("it never happened")
}

#[test]
fn it_follows_the_log_through_restarts_and_a_network_break() {
    let (adjutant, dcs) = (Installation::new(), Installation::new());
    let (server, game) = (adjutant.serve(), &adjutant.campaign());
    adjutant.json(&["auto", game, "--until", "missions"]);
    let (link, address) = (adjutant.link(game, "organiser"), server.origin.replace("http://", ""));
    let _running = Running(
        dcs.command(&["link", "--dcs", ".", &link])
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap(),
    );
    let [allied, axis] = ["allies", "axis"].map(|attacker| eventually(|| mission(&dcs, attacker)));
    let tallies = || adjutant.json(&["status", game])["tallies"].clone();

    // The network breaks, and DCS crashes in mid-line and is restarted twice.
    drop(server);
    let crashed = fly(&allied, 18, FLOWN).log();
    append(&dcs, &crashed[..crashed.len() - 9]);
    eventually(|| {
        fs::read_dir(dcs.path("Logs/adjutant-spool"))
            .unwrap()
            .flatten()
            .find(|entry| entry.metadata().unwrap().len() > 1000)
    });
    fs::remove_file(dcs.path("Logs/dcs.log")).unwrap();
    let night = fly(&axis, 20, FLOWN);
    append(&dcs, &night.log());
    let _server = adjutant.serve_with(&["--listen", &address]);
    eventually(|| tallies()["allies"].is_object().then_some(()));
    assert_eq!(
        tallies(),
        json!({ "allies": { "source": "log", "unfinished": true }, "axis": null }),
        "a mission in progress is not sent"
    );

    // The last aircraft is down, and the server runs on.
    let sent = night.log().len();
    append(
        &dcs,
        &night
            .play(
                "for _, name in ipairs(axis.bomber) do dcs.kill(name) end for _, name in \
                 ipairs(allies.truck) do dcs.kill(name) end dcs.run(1500)",
            )
            .log()[sent..],
    );
    eventually(|| (tallies()["axis"]["unfinished"] == false).then_some(()));
    let told = get(&format!("{link}/api/events")).body;
    assert_eq!((told.matches("tally-in").count(), told.matches("\"fetched\"").count()), (2, 2));
    let spool: String = fs::read_dir(dcs.path("Logs/adjutant-spool"))
        .unwrap()
        .map(|entry| fs::read_to_string(entry.unwrap().path()).unwrap())
        .collect();
    assert!(spool.contains("ADJUTANT") && !spool.contains("192.0.2") && !spool.contains("Users"));
}

#[test]
fn starting_it_again_doubles_nothing_and_overrules_nobody() {
    let (adjutant, dcs) = (Installation::new(), Installation::new());
    let (_server, game) = (adjutant.serve(), &adjutant.campaign());
    adjutant.json(&["auto", game, "--until", "missions"]);
    let link = adjutant.link(game, "organiser");
    let round = || dcs.json(&["link", "--once", "--dcs", ".", &link])["done"].to_string();
    round();
    let [allied, axis] = ["allies", "axis"].map(|attacker| mission(&dcs, attacker).unwrap());
    append(&dcs, &fly(&allied, 18, &format!("{FLOWN} dcs.stop()")).log());
    append(&dcs, &fly(&axis, 20, "dcs.run(200) dcs.kill(allies.hangar[1]) dcs.stop()").log());
    let tallies = || (round(), round(), adjutant.json(&["status", game])["tallies"].clone()).2;
    assert_eq!(
        tallies(),
        json!({ "allies": { "source": "log", "unfinished": false }, "axis": null }),
        "nobody flew the second mission"
    );
    assert_eq!(get(&format!("{link}/api/events")).body.matches("tally-in").count(), 1);
    act(&link, &json!({ "refly": { "attacker": "allies" } }));
    assert_eq!(tallies(), json!({ "allies": null, "axis": null }));
    assert!(
        dcs.refusal(&["link", "--dcs", ".", &adjutant.link(game, "axis")])
            .contains("only the referee or the organiser")
    );
}
