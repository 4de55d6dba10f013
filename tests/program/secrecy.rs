//! Change a rival's secrets, or let them act more, and not one byte that a seat can fetch changes.

use std::{collections::BTreeMap, fs};

use serde_json::{Value, json};

use crate::installation::*;

const OUTSIDERS: [&str; 3] = ["allies", "allies-pilots", "public"];
const PAGES: [&str; 17] = [
    "",
    "/forces",
    "/ledger.csv",
    "/pilots",
    "/diary",
    "/reports",
    "/replay",
    "/rules",
    "/hook.lua",
    "/?pilot=SECRET",
    "/api/view",
    "/api/events",
    "/api/draft",
    "/api/proposal",
    "/api/chapters",
    "/api/rolls",
    "/api/missions",
];

/// One copy of a campaign, on a server of its own.
struct Twin {
    adjutant: Installation,
    links: BTreeMap<&'static str, String>,
    _server: Served,
}

impl Twin {
    /// Copies have the same id, key and public address, and so the same links.
    fn of(original: &Installation, game: &str) -> Self {
        let adjutant = Installation::new();
        fs::create_dir(adjutant.path("data")).unwrap();
        fs::copy(original.path("data/links.key"), adjutant.path("data/links.key")).unwrap();
        adjutant.json(&["import", original.path("war").to_str().unwrap()]);
        let server =
            adjutant.serve_with(&["--listen", "127.0.0.1:0", "--public-url", "http://war.example"]);
        let links = SEATS.map(|seat| {
            (seat, adjutant.link(game, seat).replace("http://war.example", &server.origin))
        });
        Self { adjutant, links: links.into(), _server: server }
    }

    fn proposal(&self, seat: &str) -> Value {
        get(&format!("{}/api/proposal", self.links[seat])).json()
    }

    /// Every page, reply, download, refusal and live update that `seat` can get, without the clock.
    fn everything(&self, seat: &str) -> Vec<(String, u16, String)> {
        let (link, draft) = (&self.links[seat], self.proposal(seat));
        let pages = PAGES.map(|page| (page, get(&format!("{link}{}", page.replace("/?", "?")))));
        let probes = [
            ("/desk", json!({ "draft": draft })),
            ("/api/missions/axis", json!({})),
            (
                "/api/check",
                json!({ "challenge": { "attacker": "axis", "unit": "axis-bomber-12", "note": "" } }),
            ),
            (
                "/api/check",
                json!({ "reseat": { "attacker": "axis", "unit": "axis-fighter-1", "pilot": "" } }),
            ),
            ("/api/check", json!({ "sign-off": { "name": "SECRET" } })),
        ];
        let replies = pages
            .into_iter()
            .chain(probes.map(|(path, body)| (path, post(&format!("{link}{path}"), &body))));
        let timeless = |body: &str| {
            body.split_inclusive(|letter: char| !letter.is_ascii_digit())
                .filter(|piece| piece.len() != 11)
                .collect::<String>()
        };
        replies
            .map(|(path, reply)| (path.to_owned(), reply.status, timeless(&reply.body)))
            .chain([("live".to_owned(), 200, live(link).next().unwrap().to_string())])
            .collect()
    }
}

fn assert_alike(plain: &Twin, sly: &Twin, when: &str) {
    for seat in OUTSIDERS {
        for (plain, sly) in plain.everything(seat).into_iter().zip(sly.everything(seat)) {
            let difference = plain
                .2
                .bytes()
                .zip(sly.2.bytes())
                .position(|(a, b)| a != b)
                .map(|at| &sly.2.as_bytes()[at.saturating_sub(80)..sly.2.len().min(at + 80)]);
            assert!(
                plain == sly,
                "{when}, {seat} can tell from {}: {:?}",
                plain.0,
                difference.map(String::from_utf8_lossy)
            );
        }
    }
    assert!(
        [plain, sly]
            .iter()
            .flat_map(|twin| twin.everything("organiser"))
            .all(|(_, _, body)| !body.contains("SECRET")),
        "{when}, the organiser sees a secret"
    );
}

/// The Axis action with other secrets in it, none of which the Allies will ever be told.
fn with_other_secrets(mut action: Value) -> Value {
    if let Some(plan) = action.get_mut("plan") {
        (
            plan["notes"],
            plan["attack"]["flights"][0]["pilots"],
            plan["defence"]["flights"][0]["fuel_percent"],
        ) = (json!("SECRET"), json!(["SECRET"]), json!(33));
        plan["formations"][0]["size"] = json!(5);
        plan["flak"].as_array_mut().unwrap().reverse();
        plan["defence"]["flights"][1]["waypoints"] = json!([]);
    }
    if let Some(orders) = action.get_mut("build") {
        *orders = json!({ "flak": 2, "aaa_lots": 1 });
    }
    action
}

#[test]
fn the_allies_and_the_public_cannot_tell_two_axis_commanders_apart() {
    let original = Installation::new();
    let game = &original.campaign();
    original.json(&["export", game, "--out", "war"]);
    let [plain, sly] = [(); 2].map(|()| Twin::of(&original, game));
    let (axis, mut phases) = (&sly.links["axis"], Vec::new());
    while phases.len() < 7 {
        let phase = plain.adjutant.json(&["status", game])["phase"].as_str().unwrap().to_owned();
        act(axis, &json!({ "mark": { "at": [0, 0], "label": "SECRET" } }));
        act(&sly.links["axis-pilots"], &json!({ "sign-up": { "name": "SECRET" } }));
        let action = without_cards(plain.proposal("axis"));
        assert_alike(&plain, &sly, &format!("as the {phase} phase opens"));
        match phase.as_str() {
            "missions" => {
                for (twin, lost) in [
                    (&plain, json!([])),
                    (
                        &sly,
                        json!([{ "unit": "axis-flak-1", "outcome": "lost", "evidence": "Unseen." }]),
                    ),
                ] {
                    for attacker in ["allies", "axis"] {
                        act(
                            &twin.links["referee"],
                            &json!({ "report": { "attacker": attacker, "tally": { "findings": lost } } }),
                        );
                    }
                }
            }
            "results" => {
                act(axis, &json!({ "accept": { "attacker": "axis" } }));
                act(
                    axis,
                    &json!({
                        "challenge": { "attacker": "allies", "unit": "axis-flak-1", "note": "Was it?" },
                    }),
                );
                assert_alike(&plain, &sly, "after a challenge");
                for (twin, attacker) in [&plain, &sly]
                    .into_iter()
                    .flat_map(|twin| ["allies", "axis"].map(|attacker| (twin, attacker)))
                {
                    act(&twin.links["referee"], &json!({ "settle": { "attacker": attacker } }));
                }
            }
            // The second week's plans are for different forces, so it ends here.
            _ if phases.len() == 6 => {}
            _ => {
                let secret = with_other_secrets(action.clone());
                send(
                    "PUT",
                    &format!("{axis}/api/draft"),
                    &json!({ "chapter": format!("week 1, {phase}"), "version": 0, "action": secret }),
                );
                [action.clone(), json!("withdraw"), secret]
                    .iter()
                    .for_each(|action| drop(act(axis, action)));
                assert_alike(&plain, &sly, &format!("with one side done with the {phase} phase"));
                act(&plain.links["axis"], &action);
                let allied = without_cards(plain.proposal("allies"));
                [&plain, &sly].iter().for_each(|twin| drop(act(&twin.links["allies"], &allied)));
            }
        }
        phases.push(phase);
    }
    assert_eq!(
        phases,
        ["layout", "planning", "responses", "missions", "results", "building", "planning"]
    );
    assert_ne!(plain.everything("referee"), sly.everything("referee"));
}

#[test]
fn a_commander_sees_the_tracks_of_their_own_side_only() {
    let adjutant = Installation::new();
    let (_server, game) = (adjutant.serve(), &adjutant.campaign());
    adjutant.json(&["auto", game, "--until", "missions"]);
    let miz = adjutant.path(
        adjutant.json(&["missions", game, "--out", "out", "--no-pictures"])["missions"][0]["path"]
            .as_str()
            .unwrap(),
    );
    let log = fly(
        &miz,
        19,
        "dcs.drift = 100 dcs.takeOff(allies.slot[1], 'Ann') dcs.takeOff(axis.slot[1], 'Cy') \
         dcs.run(200) dcs.stop()",
    )
    .log();
    assert_eq!(
        try_request(
            "POST",
            &format!("{}/api/results", adjutant.link(game, "organiser")),
            &[],
            log.as_bytes()
        )
        .unwrap()
        .status,
        200
    );
    let tracks = |seat| {
        ["track blue", "track red"]
            .map(|class| get(&adjutant.link(game, seat)).body.contains(class))
    };
    assert_eq!(
        SEATS.map(tracks),
        [
            [true, true],
            [false; 2],
            [true, false],
            [false, true],
            [false; 2],
            [false; 2],
            [false; 2]
        ]
    );
}
