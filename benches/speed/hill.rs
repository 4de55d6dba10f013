//! The Hill: its bots, and its pages at the start and in the last year of a whole war.

use serde_json::Value;

use crate::{
    installation::{Installation, act, get},
    measure::{command, fetch, median, report},
};

pub fn run() {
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
    let _server = adjutant.serve();
    let new = |seed: u32| {
        adjutant.json(&[
            "new",
            "hill",
            "--seed",
            &seed.to_string(),
            "--bot",
            "green",
            "--bot",
            "blue",
            "--bot",
            "red",
        ])["id"]
            .as_str()
            .unwrap()
            .to_owned()
    };
    let reaches_1945 = |game: &String| loop {
        let status = adjutant.json(&["auto", game, "--until", "next-week"]);
        if status["turn"]["year"] == 1945 || !status["ending"].is_null() {
            break status["ending"].is_null();
        }
    };
    let late = (1..).map(new).find(reaches_1945).unwrap();
    for (year, game) in [(1939, &new(0)), (1945, &late)] {
        let link = adjutant.link(game, "grey");
        for page in [
            "",
            "/history",
            "/history?chapter=1",
            "/diary",
            "/rules",
            "/settings",
            "/api/view",
            "/api/events",
            "/api/proposal",
        ] {
            fetch(&format!("{year}: grey{page}"), &format!("{link}{page}"));
        }
        for words in [
            &["status", game][..],
            &["show", game, "--as", "grey"],
            &["verify", game],
            &["export", game, "--out", "war"],
        ] {
            command(&adjutant, words);
        }
    }

    let (link, mut clicks) = (adjutant.link(&late, "grey"), Vec::new());
    while let action @ Value::Object(_) = get(&format!("{link}/api/proposal")).json() {
        clicks.push(median(1, || (act(&link, &action), get(&link))));
    }
    clicks.sort_by(f64::total_cmp);
    let what = format!(
        "each of {} clicks in 1945: the move, three bots' answers and the new page",
        clicks.len()
    );
    report(
        &what,
        clicks[clicks.len() / 2],
        &format!("at worst {:.1} ms", 1000.0 * clicks[clicks.len() - 1]),
    );

    fetch(
        "the companion",
        adjutant.json(&["new", "companion"])["links"]["table"].as_str().unwrap(),
    );
    command(&adjutant, &["new", "hill"]);
    command(&adjutant, &["aid", "--out", "aid.pdf"]);
}
