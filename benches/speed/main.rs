//! Adjutant's speed beside its peers'. See docs/performance.md.

// The tests' helpers, of which only some are needed here.
#[allow(dead_code)]
#[path = "../../tests/program/installation.rs"]
mod installation;
#[allow(dead_code)]
#[path = "../../crates/air-app/tests/night/server.rs"]
mod stand_in;

mod measure;

use std::{fs, io::Write, path::Path, process::Command};

use adjutant_air_app::{
    AirApp, War,
    missions::{self, Pictures},
};
use adjutant_host::{Host, mount};
use installation::{Installation, agent, fly, get};
use measure::{command, median, output, pydcs, report};
use serde_json::json;

fn main() {
    let samples = std::env::var_os("DCS_SAMPLES");
    let sections: [(&str, &dyn Fn()); 6] = [
        ("missions", &mission_files),
        ("commands", &commands),
        ("bots", &bots),
        ("hill", &hill),
        ("pages", &pages),
        ("files", &|| match &samples {
            Some(folder) => real_files(folder.as_ref()),
            None => println!("SKIPPED: DCS_SAMPLES names no folder of real files"),
        }),
    ];
    let wanted = std::env::args().skip(1).find(|word| !word.starts_with('-'));
    for (name, section) in sections {
        if wanted.as_ref().is_none_or(|wanted| wanted == name) {
            println!("\n{name}");
            section();
        }
    }
}

fn ready_to_fly() -> (Installation, String) {
    let adjutant = Installation::new();
    let game = adjutant.campaign();
    adjutant.json(&["auto", &game, "--until", "missions"]);
    (adjutant, game)
}

fn mission_files() {
    let (adjutant, game) = ready_to_fly();
    command(&adjutant, &["missions", &game, "--out", "out"]);
    command(&adjutant, &["missions", &game, "--out", "out", "--no-pictures"]);
    let host = Host::open(&adjutant.path("data"), vec![mount::<AirApp>()]).unwrap();
    let war: War = host.load(&game).unwrap();
    let write = || missions::write(&host, &war, adjutant_air::Side::Allies, Pictures::Without);
    let path = adjutant.path("mission.miz");
    let ours = median(101, || fs::write(&path, write().unwrap().bytes));
    let theirs = pydcs("write", &path);
    let units = write().unwrap().units;
    report(&format!("one mission of {units} units, in-process"), ours, "");
    report("pydcs, 138 units", theirs, &format!("{:.0}x ours", theirs / ours));
}

fn commands() {
    let (adjutant, game) = ready_to_fly();
    let file = &adjutant.json(&["missions", &game, "--out", "out"])["missions"][0]["path"];
    let flown = fly(&adjutant.path(file.as_str().unwrap()), 19, "dcs.run(7200) dcs.stop()");
    fs::write(adjutant.path("dcs.log"), flown.log()).unwrap();
    let mark = json!({ "mark": { "at": [0, 0], "label": "here" } });
    fs::write(adjutant.path("action.json"), mark.to_string()).unwrap();
    for words in [
        &["new", "air"][..],
        &["rules", "air"],
        &["status", &game],
        &["show", &game, "--as", "allies"],
        &["act", &game, "--as", "allies", "action.json"],
        &["results", &game, "dcs.log"],
        &["auto", &game, "--until", "next-week"],
        &["export", &game, "--out", "game.adjutant"],
        &["import", "game.adjutant"],
        &["verify", &game],
    ] {
        command(&adjutant, words);
    }
}

fn bots() {
    let words = ["simulate", "air", "--games", "1000", "--threads", "1"];
    print!("{}", Installation::new().text(&words).unwrap());
}

fn hill() {
    let adjutant = Installation::new();
    for (bots, threads) in [("random", "1"), ("random", "2"), ("plain", "1")] {
        let run = adjutant.json(&[
            "simulate",
            "hill",
            "--games",
            "2000",
            "--bots",
            bots,
            "--threads",
            threads,
        ]);
        let [games, actions] = ["games", "actions"]
            .map(|key| run[key].as_f64().unwrap() / run["seconds"].as_f64().unwrap());
        println!(
            "{bots} bots, {threads} threads: {actions:.0} actions and {games:.0} wars a second"
        );
    }
    let created = adjutant.json(&["new", "hill", "--seed", "2"]);
    let game = created["id"].as_str().unwrap();
    while adjutant.json(&["auto", game, "--until", "next-week"])["turn"]["year"] != 1944 {}
    let _server = adjutant.serve();
    let link =
        adjutant.link(game, adjutant.json(&["status", game])["waiting_for"][0].as_str().unwrap());
    for page in ["", "/diary"] {
        report(
            &format!("1944: a player's link{page}"),
            median(31, || get(&format!("{link}{page}"))),
            "",
        );
    }
}

/// In the last week of a campaign that began with every force at the built-in ruleset's limit.
fn pages() {
    let adjutant = Installation::new();
    let rules = [("fighters = 40", 200), ("bombers = 30", 200), ("buildings = 20", 120)]
        .into_iter()
        .chain([("flak = 8", 24), ("aaa = 12", 54)])
        // Aircraft are not shot down, so that there are still as many at the end.
        .chain([
            ("fighter_downed = 22", 0),
            ("bomber_intercepted = 30", 0),
            ("flak_hit = 2", 0),
            ("aaa_hit = 2", 0),
        ])
        .fold(adjutant.text(&["rules", "air"]).unwrap(), |rules, (line, most)| {
            let name = line.split(' ').next().unwrap();
            rules.replace(&format!("\n{line}"), &format!("\n{name} = {most}"))
        });
    fs::write(adjutant.path("rules.toml"), rules).unwrap();
    let created = adjutant.json(&["new", "air", "--seed", "1", "--rules", "rules.toml"]);
    let game = created["id"].as_str().unwrap();
    while adjutant.json(&["auto", game, "--until", "next-week"])["week"] != 52 {}
    let _server = adjutant.serve();
    let fetch = |seat: &str, page: &str| {
        let (url, agent) = (format!("{}{page}", adjutant.link(game, seat)), agent());
        let read = || agent.get(&url).call().unwrap().body_mut().read_to_vec().unwrap();
        assert_eq!(get(&url).status, 200, "{url}");
        report(&format!("{seat}{page}"), median(31, read), &format!("{} KB", read().len() >> 10));
    };
    for page in ["", "/forces", "/diary", "/pilots", "/reports", "/rules", "/api/view"] {
        fetch("allies", page);
    }
    let allies = adjutant.link(game, "allies");
    let draft = get(&format!("{allies}/api/proposal")).json();
    for (page, body) in [("api/check", draft.clone()), ("desk", json!({ "draft": draft }))] {
        let (url, body, agent) = (format!("{allies}/{page}"), body.to_string(), agent());
        assert_eq!(agent.post(&url).send(&body).unwrap().status(), 200);
        let check = || agent.post(&url).send(&body).unwrap().body_mut().read_to_vec().unwrap();
        report(&format!("a draft to allies/{page}"), median(101, check), "");
    }
    adjutant.json(&["auto", game, "--until", "missions"]);
    for seat in ["referee", "allies-pilots", "public"] {
        fetch(seat, "");
    }
    fetch("referee", "/diary");
    adjutant.json(&["auto", game, "--until", "end"]);
    fetch("public", "/replay");
    command(&adjutant, &["verify", game]);
    command(&adjutant, &["export", game, "--out", "game.adjutant"]);
}

fn real_files(samples: &Path) {
    let (adjutant, game) = ready_to_fly();
    let miz = samples.join("miz/Invasion_of_Canary_Islands.miz");
    let ours = command(&adjutant, &["inspect", miz.to_str().unwrap()]);
    let theirs = pydcs("load", &miz);
    report("pydcs, loading it", theirs, &format!("{:.0}x ours", theirs / ours));

    let file = &adjutant.json(&["missions", &game, "--out", "out"])["missions"][0]["path"];
    let flown = fly(&adjutant.path(file.as_str().unwrap()), 19, "dcs.run(7200) dcs.stop()");
    for name in ["client_2.9.16_script_output.log", "server_2.9.22_long_run.log"] {
        let sample = fs::read(samples.join("dcs_log").join(name)).unwrap();
        let mut log = fs::File::create(adjutant.path(name)).unwrap();
        (0..200_000_000 / sample.len()).for_each(|_| log.write_all(&sample).unwrap());
        log.write_all(flown.log().as_bytes()).unwrap();
        let ours = command(&adjutant, &["results", &game, name]);
        let mut grep = Command::new("grep");
        grep.args(["-c", "ADJUTANT"]).arg(adjutant.path(name));
        let theirs = median(11, || output(&mut grep));
        report("grep -c on those 200 MB", theirs, &format!("ours takes {:.1}x", ours / theirs));
    }
}
