//! Nothing that was acknowledged is lost, and nothing damaged or newer is touched.

use std::{fs, process::Stdio, thread, time::Duration};

use serde_json::json;

use crate::installation::*;

#[test]
fn killing_the_server_at_any_moment_loses_no_acknowledged_action() {
    let (adjutant, mut rng) = (Installation::new(), fastrand::Rng::with_seed(1));
    let game = &adjutant.campaign();
    let mut acknowledged = [0; 2];
    for round in 0..12 {
        let server = adjutant.serve();
        let links = ["allies-pilots", "axis-pilots"].map(|seat| adjutant.link(game, seat));
        for (link, revision) in links.iter().zip(acknowledged) {
            // At most the one action that was under way can have got in without its answer.
            let stored = get(&format!("{link}/api/view")).json()["revision"].as_u64().unwrap();
            assert!(
                round == 0 || (revision..=revision + 1).contains(&stored),
                "{revision} was acknowledged and {stored} stored"
            );
            assert_eq!(
                get(&format!("{link}/api/events")).json()["events"].as_array().unwrap().len()
                    as u64,
                stored
            );
        }
        let sign_up = json!({ "sign-up": { "name": "Ann" } });
        let first = links.each_ref().map(|link| act(link, &sign_up)["revision"].as_u64().unwrap());
        acknowledged = thread::scope(|scope| {
            let writers = [0, 1].map(|index| {
                let (url, body) = (format!("{}/api/actions", links[index]), sign_up.to_string());
                let replies = (0..5000)
                    .map_while(move |_| try_request("POST", &url, &[], body.as_bytes()).ok());
                scope.spawn(move || {
                    replies
                        .map(|reply| reply.json()["revision"].as_u64().unwrap())
                        .last()
                        .unwrap_or(first[index])
                })
            });
            thread::sleep(Duration::from_micros(rng.u64(..80_000)));
            drop(server);
            writers.map(|writer| writer.join().unwrap())
        });
    }
    assert!(acknowledged.iter().all(|&revision| revision > 24), "{acknowledged:?}");
}

#[test]
fn a_killed_command_does_all_of_its_work_or_none() {
    let adjutant = Installation::new();
    for milliseconds in [5, 20, 60, 150, 400] {
        let game = &adjutant.campaign();
        let command = Running(
            adjutant
                .command(&["auto", game, "--until", "end"])
                .stdout(Stdio::null())
                .spawn()
                .unwrap(),
        );
        thread::sleep(Duration::from_millis(milliseconds));
        drop(command);
        assert!(
            ["layout", "over"]
                .contains(&adjutant.json(&["status", game])["phase"].as_str().unwrap())
        );
        adjutant.json(&["verify", game]);
    }
}

#[test]
fn commands_and_the_server_write_at_once_and_live_updates_follow() {
    let adjutant = Installation::new();
    let (_server, game) = (adjutant.serve(), &adjutant.campaign());
    let link = adjutant.link(game, "allies");
    let mut updates = live(&link);
    let start = updates.next().unwrap();
    let mark = |label: String| json!({ "mark": { "at": [0, 0], "label": label } });
    thread::scope(|scope| {
        scope.spawn(|| {
            (0..10).for_each(|number| {
                adjutant.act(game, "allies", &mark(format!("command {number}")));
            });
        });
        (0..30).for_each(|number| drop(act(&link, &mark(format!("server {number}")))));
    });
    assert_eq!(
        get(&format!("{link}/api/view")).json()["view"]["camps"]["allies"]["marks"]
            .as_array()
            .unwrap()
            .len(),
        40
    );
    assert_eq!(updates.find(|&revision| revision >= start + 40), Some(start + 40));
}

#[test]
fn an_export_moves_a_game_whole_and_overwrites_nothing() {
    let (here, there) = (Installation::new(), Installation::new());
    let game = &here.campaign();
    ["next-week", "missions"]
        .iter()
        .for_each(|until| drop(here.json(&["auto", game, "--until", until])));
    here.json(&["export", game, "--out", "war.adjutant"]);
    let file = here.path("war.adjutant").display().to_string();
    assert_eq!(there.json(&["import", &file])["id"], **game);
    assert_ne!(there.json(&["import", &file])["id"], **game);
    for arguments in [
        &["show", game, "--as", "referee"][..],
        &["rewind", game],
        &["verify", game],
        &["missions", game, "--out", "out"],
        &["auto", game, "--until", "end"],
    ] {
        assert_eq!(here.json(arguments), there.json(arguments));
    }
}

#[test]
fn a_damaged_or_newer_file_is_refused_untouched() {
    let adjutant = Installation::new();
    let game = &adjutant.campaign();
    adjutant.json(&["export", game, "--out", "good"]);
    let tamper = |from: &str, to: &str, sql: &str| {
        fs::copy(adjutant.path(from), adjutant.path(to)).unwrap();
        rusqlite::Connection::open(adjutant.path(to)).unwrap().execute_batch(sql).unwrap();
    };
    tamper("good", "newer", "PRAGMA user_version = 99");
    tamper(
        "good",
        "edited",
        "UPDATE journal SET events = replace(events, '\"points\":0', '\"points\":9')",
    );
    let good = fs::read(adjutant.path("good")).unwrap();
    fs::write(adjutant.path("cut"), &good[..good.len() / 2]).unwrap();
    for (file, why) in [
        ("newer", "has format 99, and this Adjutant reads formats up to"),
        ("edited", "its checksum is wrong"),
        ("cut", "is damaged"),
    ] {
        assert!(
            adjutant.refusal(&["import", file]).contains(why),
            "{}",
            adjutant.refusal(&["import", file])
        );
    }
    assert_eq!(adjutant.json(&["list"])["games"].as_array().unwrap().len(), 1);

    fs::copy(adjutant.path("data/adjutant.db"), adjutant.path("sound")).unwrap();
    tamper(
        "sound",
        "data/adjutant.db",
        "UPDATE journal SET rolls = json_set(rolls, '$[0].value', 7)",
    );
    assert!(
        adjutant
            .refusal(&["verify", game])
            .contains("the seed does not give 7 for “allies layout”")
    );
    tamper("sound", "data/adjutant.db", "PRAGMA user_version = 99");
    let before = fs::read(adjutant.path("data/adjutant.db")).unwrap();
    assert!(adjutant.refusal(&["new", "air"]).contains("use a newer Adjutant"));
    assert!(fs::read(adjutant.path("data/adjutant.db")).unwrap() == before);
}

/// The limit on a file's size stands in for the disk's: both make a write fail part of the way.
#[cfg(unix)]
#[test]
fn a_full_disk_loses_nothing_that_was_acknowledged() {
    let adjutant = Installation::new();
    let game = &adjutant.campaign();
    let mut cramped = std::process::Command::new("sh");
    cramped.args(["-c", r#"trap "" XFSZ; ulimit -f 1000; exec "$0" serve --json --listen 127.0.0.1:0 --data "$1" 2>&-"#]);
    cramped.arg(env!("CARGO_BIN_EXE_adjutant")).arg(adjutant.path("data"));
    let server = Served::by(cramped);
    let sign_up = || {
        post(
            &format!("{}/api/actions", adjutant.link(game, "axis-pilots")),
            &json!({ "sign-up": { "name": "Ann" } }),
        )
    };
    let (url, body) = (
        format!("{}/api/actions", adjutant.link(game, "axis-pilots")),
        json!({ "sign-up": { "name": "Ann" } }),
    );
    let replies: Vec<_> = (0..200).map(|_| post(&url, &body)).collect();
    let refused = replies.iter().find(|reply| reply.status != 200).expect("the disk never filled");
    assert!(refused.status == 500 && refused.body.contains("nothing was changed"));
    let acknowledged =
        replies.iter().filter_map(|reply| reply.json()["revision"].as_u64()).max().unwrap();
    assert_eq!(get(&url.replace("actions", "view")).json()["revision"], acknowledged);
    drop(server);
    let _server = adjutant.serve();
    assert_eq!(sign_up().json()["revision"], acknowledged + 1);
}

/// Each file here was exported by the version that first wrote its format, and is never replaced.
#[test]
fn every_stored_game_opens_whole_and_plays_on() {
    let fixtures: Vec<_> = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/air"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    assert_eq!(fixtures.len(), adjutant_host::FORMAT as usize);
    for fixture in fixtures {
        let adjutant = Installation::new();
        let (_server, game) = (
            adjutant.serve(),
            adjutant.json(&["import", fixture.to_str().unwrap()])["id"]
                .as_str()
                .unwrap()
                .to_owned(),
        );
        let referee = adjutant.link(&game, "referee");
        let chapters = get(&format!("{referee}/api/chapters")).json().as_array().unwrap().len();
        for page in ["".to_owned(), "/diary".to_owned()]
            .into_iter()
            .chain((1..=chapters).map(|number| format!("/replay?chapter={number}")))
        {
            assert_eq!(get(&format!("{referee}{page}")).status, 200, "{page}");
        }
        assert_eq!(
            adjutant.json(&["missions", &game, "--out", "out"])["missions"]
                .as_array()
                .unwrap()
                .len(),
            2
        );
        assert_eq!(adjutant.json(&["auto", &game, "--until", "end"])["phase"], "over");
    }
}
