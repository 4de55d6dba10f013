//! The air campaign: mission files, logs, commands, bots and pages.

use std::{fs, io::Write, path::Path, process::Command, time::Instant};

use adjutant_air_app::{
    AirApp, War,
    missions::{self, Pictures},
};
use adjutant_host::{Host, mount};
use serde_json::json;

use crate::{
    installation::{Installation, agent, fly, get, post},
    measure::{command, fetch, median, output, pydcs, report},
};

fn ready_to_fly() -> (Installation, String) {
    let adjutant = Installation::new();
    let game = adjutant.campaign();
    adjutant.json(&["auto", &game, "--until", "missions"]);
    (adjutant, game)
}

pub fn mission_files() {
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

pub fn commands() {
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
        &["list"],
        &["links", &game],
        &["propose", &game, "--as", "allies"],
        &["rewind", &game],
        &["arrange", &game],
        &["amend", &game],
        &["rulebook"],
        &["rehearsal", &game, "--out", "out"],
        &["backup"],
    ] {
        command(&adjutant, words);
    }
}

pub fn bots() {
    let words = ["simulate", "air", "--games", "1000", "--threads", "1"];
    print!("{}", Installation::new().text(&words).unwrap());
}

/// In the last week of a campaign that began with every force at the built-in ruleset's limit.
pub fn pages() {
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
    let server = adjutant.serve();
    let fetch = |seat: &str, page: &str| {
        fetch(&format!("{seat}{page}"), &(adjutant.link(game, seat) + page));
    };
    for week in [1, 52] {
        while adjutant.json(&["status", game])["week"] != week {
            adjutant.json(&["auto", game, "--until", "next-week"]);
        }
        println!("week {week}");
        let pages =
            ["", "/forces", "/ledger.csv", "/diary", "/pilots", "/reports", "/rules", "/settings"];
        let calls = ["view", "events", "proposal", "draft", "chapters", "arrangements"]
            .map(|call| format!("/api/{call}"));
        pages
            .into_iter()
            .chain(calls.iter().map(String::as_str))
            .for_each(|page| fetch("allies", page));
        ["", "/amend"].into_iter().for_each(|page| fetch("referee", page));
    }
    for page in [
        "",
        "/air/new",
        "/connect",
        "/backups",
        &format!("/games/{game}"),
        &format!("/games/{game}/export"),
    ] {
        crate::measure::fetch(&format!("admin{page}"), &format!("{}{page}", server.admin));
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

pub fn real_files(samples: &Path) {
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

/// The lab at work in a server, and a commander's page meanwhile.
pub fn lab() {
    let adjutant = Installation::new();
    let game = adjutant.json(&["new", "air"])["id"].as_str().unwrap().to_owned();
    let _server = adjutant.serve();
    let [referee, allies] = ["referee", "allies"].map(|seat| adjutant.link(&game, seat));
    let mut rules = json!(
        adjutant_air_app::setup::read(
            adjutant_host::NewGame::default().source(adjutant_air::rules::BUILT_IN),
            None
        )
        .unwrap()
        .rules
    );
    rules["prices"]["bomber"] = json!(20);
    let draft = json!({
        "proposal": { "change": { "from_week": 2, "rules": rules }, "games": 1000, "use_flown": false },
    });
    let started = Instant::now();
    assert_eq!(
        post(&format!("{referee}/amend/desk"), &json!({ "draft": draft, "tool": "lab" })).status,
        200
    );
    let mut pages = Vec::new();
    while get(&format!("{referee}/amend")).body.contains("data-poll") {
        pages.push(median(1, || get(&allies)));
        std::thread::sleep(std::time::Duration::from_millis(50));
    }
    report("1,000 campaigns under each of two rulesets", started.elapsed().as_secs_f64(), "");
    pages.sort_by(f64::total_cmp);
    report(
        "a commander's page meanwhile",
        pages[pages.len() / 2],
        &format!("at worst {:.0} ms", 1000.0 * pages[pages.len() - 1]),
    );
}
