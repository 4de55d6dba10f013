//! The JSON API and the server's guards.

use std::{
    io::{Read, Write},
    net::TcpStream,
};

use serde_json::{Value, json};

use crate::installation::*;

#[test]
fn a_program_can_play_a_whole_war() {
    let adjutant = Installation::new();
    let server = adjutant.serve();
    let game = post(
        &format!("{}/air/api/games", server.admin),
        &json!({ "seed": 3, "theatre": "caucasus", "bots": ["axis", "referee"] }),
    )
    .json();
    let link = game["links"]["allies"].as_str().unwrap();
    assert_eq!(get(&format!("{link}/api/rolls")).status, 403);
    let (mut revision, mut told) = (0, Vec::new());
    while let action @ Value::Object(_) = get(&format!("{link}/api/proposal")).json() {
        let news = get(&format!("{link}/api/events?after={revision}")).json();
        revision = news["revision"].as_u64().unwrap();
        told.extend(
            news["events"]
                .as_array()
                .unwrap()
                .iter()
                .map(|event| event["number"].as_u64().unwrap()),
        );
        assert_eq!(post(&format!("{link}/api/check"), &action).json(), json!({ "faults": [] }));
        assert_eq!(post(&format!("{link}/api/actions?revision={revision}"), &action).status, 200);
    }
    assert_eq!(told, Vec::from_iter(1..=revision));
    assert!(
        get(&format!("{link}/api/view")).json()["seed"].is_string()
            && get(&format!("{link}/api/rolls")).json()[0]["purpose"] == "allies layout"
    );
    for (seat, page) in SEATS.iter().flat_map(|seat| {
        [
            "",
            "/forces",
            "/ledger.csv",
            "/diary",
            "/reports",
            "/reports?week=1",
            "/replay",
            "/replay?chapter=0",
            "/rules",
        ]
        .map(|page| (seat, page))
    }) {
        assert_eq!(
            get(&format!("{}{page}", game["links"][seat].as_str().unwrap())).status,
            200,
            "{seat}{page}"
        );
    }
}

#[test]
fn the_ledger_balances() {
    let adjutant = Installation::new();
    let (_server, game) = (adjutant.serve(), &adjutant.campaign());
    (0..3).for_each(|_| drop(adjutant.json(&["auto", game, "--until", "next-week"])));
    adjutant.json(&["rewind", game, "12"]);
    let ledger = get(&format!("{}/ledger.csv", adjutant.link(game, "axis"))).body;
    let rows: Vec<Vec<_>> = ledger.lines().skip(1).map(|line| line.split(',').collect()).collect();
    assert!(
        ledger.starts_with(
            "week,side,entry,points,balance\n1,axis,starting points,0,0\n1,axis,income from"
        ) && rows.iter().all(|row| row[1] == "axis" && row[0] < "3"),
        "{ledger}"
    );
    assert_eq!(
        rows.iter().map(|row| row[3].parse::<i64>().unwrap()).sum::<i64>(),
        adjutant.json(&["status", game])["sides"]["axis"]["points"]
    );
}

#[test]
fn what_is_wrong_stale_foreign_or_huge_is_refused_and_changes_nothing() {
    let adjutant = Installation::new();
    let (server, game) = (adjutant.serve(), &adjutant.campaign());
    let [link, organiser] = ["allies", "organiser"].map(|seat| adjutant.link(game, seat));
    let (actions, layout) =
        (format!("{link}/api/actions"), get(&format!("{link}/api/proposal")).body);
    let before = get(&format!("{link}/api/view")).body;
    let status = |url: &str, headers: &[(&str, &str)], body: &str| {
        let reply = try_request("POST", url, headers, body.as_bytes()).unwrap();
        assert!(reply.json()["error"].is_string());
        reply.status
    };
    assert_eq!(status(&actions.replace(".allies.", ".axis."), &[], &layout), 404);
    assert_eq!(status(&format!("{}/api/actions", &link[..link.len() - 2]), &[], &layout), 404);
    assert_eq!(status(&format!("{}0/air/api/games", server.admin), &[], "{}"), 404);
    assert_eq!(status(&actions, &[("sec-fetch-site", "cross-site")], &layout), 403);
    assert_eq!(status(&actions, &[("origin", "https://elsewhere.example")], &layout), 403);
    assert_eq!(status(&format!("{actions}?revision=1"), &[], &layout), 409);
    assert_eq!(status(&format!("{actions}?revision=x"), &[], &layout), 400);
    assert_eq!(status(&actions, &[], &"[".repeat(100_000)), 400);
    assert_eq!(status(&actions, &[], &" ".repeat((1 << 20) + 1)), 413);
    assert_eq!(post(&actions, &json!("withdraw")).json()["faults"][0]["rule"], "A2");
    for (path, body) in [
        ("api/missions/allies", ""),
        ("api/rehearsal", ""),
        ("api/results", "x"),
        ("api/base", "x"),
        ("api/rewind", "{\"chapter\":1}"),
        ("api/revoke", "{\"seat\":\"axis-pilots\"}"),
    ] {
        assert_eq!(status(&format!("{link}/{path}"), &[], body), 403, "{path}");
    }
    assert_eq!(status(&format!("{organiser}/api/revoke"), &[], "{\"seat\":\"axis\"}"), 403);

    // An upload that is too large is refused by its heading, before any of it is sent.
    let mut stream = TcpStream::connect(server.origin.trim_start_matches("http://")).unwrap();
    write!(
        stream,
        "POST {}/api/results HTTP/1.1\r\nhost: x\r\nconnection: close\r\ncontent-length: \
         2000000000\r\n\r\n",
        &organiser[server.origin.len()..]
    )
    .unwrap();
    let mut answer = [0; 12];
    stream.read_exact(&mut answer).unwrap();
    assert_eq!((&answer, get(&format!("{link}/api/view")).body), (b"HTTP/1.1 413", before));
}

#[test]
fn a_revoked_link_stops_at_once_and_only_that_one() {
    let adjutant = Installation::new();
    let (_server, game) = (adjutant.serve(), &adjutant.campaign());
    let [commander, old] = ["axis", "axis-pilots"].map(|seat| adjutant.link(game, seat));
    let mut updates = live(&old);
    assert!(updates.next().is_some());
    let new =
        post(&format!("{commander}/api/revoke"), &json!({ "seat": "axis-pilots" })).json()["link"]
            .as_str()
            .unwrap()
            .to_owned();
    assert_eq!(
        (updates.next(), [&old, &new, &commander].map(|link| get(link).status)),
        (None, [404, 200, 200])
    );
    let headers = get(&new).headers;
    assert_eq!(
        ["referrer-policy", "cache-control"].map(|name| headers[name].to_str().unwrap()),
        ["strict-origin", "no-store"]
    );
}

#[test]
fn a_draft_is_kept_and_never_silently_overwritten() {
    let adjutant = Installation::new();
    let (server, game) = (adjutant.serve(), &adjutant.campaign());
    let url = || format!("{}/api/draft", adjutant.link(game, "allies"));
    let mut draft = get(&url()).json();
    draft["action"]["layout"]["hangars"] = json!([]);
    assert_eq!(send("PUT", &url(), &draft).json(), json!({ "version": 1 }));
    assert_eq!(send("PUT", &url(), &draft).status, 409);
    drop(server);
    let _server = adjutant.serve();
    draft["version"] = json!(1);
    assert_eq!(get(&url()).json(), draft);
    adjutant.json(&["auto", game, "--until", "next-week"]);
    assert_eq!(
        (send("PUT", &url(), &draft).status, &get(&url()).json()["chapter"]),
        (409, &json!("week 2, planning"))
    );
}

#[test]
fn no_draft_however_odd_breaks_the_desk() {
    let adjutant = Installation::new();
    let (_server, game, mut rng) =
        (adjutant.serve(), &adjutant.campaign(), fastrand::Rng::with_seed(1));
    let links = ["allies", "axis", "referee"].map(|seat| adjutant.link(game, seat));
    let oddities = [
        json!(0),
        json!(255),
        json!(u32::MAX),
        json!(-3e9),
        json!([]),
        json!(""),
        json!(null),
        json!([2e9, -2e9]),
        json!("axis-flak-1"),
    ];
    let mut drawn = 0;
    while adjutant.json(&["status", game])["week"] == 1 {
        let draft = get(&format!("{}/api/proposal", links[0])).json();
        for _ in 0..if draft.get("plan").is_some() { 250 } else { 30 } {
            let mut odd = draft.clone();
            let mut place = &mut odd;
            for depth in 0..rng.usize(2..8) {
                let count = place
                    .as_array()
                    .map(Vec::len)
                    .or(place.as_object().map(serde_json::Map::len))
                    .unwrap_or(0);
                if count == 0 || depth > 1 && rng.u8(..9) == 0 {
                    break;
                }
                place = match place {
                    Value::Array(items) => &mut items[rng.usize(..count)],
                    other => {
                        other.as_object_mut().unwrap().values_mut().nth(rng.usize(..count)).unwrap()
                    }
                };
            }
            *place = match place.as_array() {
                Some(items) if rng.bool() => json!([&items[..]; 9].concat()),
                _ => oddities[rng.usize(..oddities.len())].clone(),
            };
            let tool =
                rng.choice([None, None, Some("route 0"), Some("level 0"), Some("found")]).unwrap();
            let replies = [
                post(&format!("{}/desk", links[0]), &json!({ "draft": odd, "tool": tool })),
                post(&format!("{}/api/check", links[0]), &odd),
            ];
            assert!(replies.iter().all(|reply| reply.status < 500), "{odd}");
            drawn += usize::from(replies[0].status == 200);
        }
        for link in &links {
            let action = get(&format!("{link}/api/proposal")).json();
            action.is_object().then(|| act(link, &action));
        }
    }
    assert!(drawn > 50, "{drawn}");
}

#[test]
fn the_description_has_only_real_routes_and_schemas() {
    let adjutant = Installation::new();
    let (server, game) = (adjutant.serve(), &adjutant.campaign());
    let (link, description) =
        (adjutant.link(game, "referee"), get(&format!("{}/openapi.json", server.origin)));
    let (text, description) = (description.body.clone(), description.json());
    for reference in text.split("\"$ref\":\"#").skip(1).map(|rest| &rest[..rest.find('"').unwrap()])
    {
        assert!(description.pointer(reference).is_some(), "{reference}");
    }
    let paths = description["paths"].as_object().unwrap();
    assert_eq!(paths.len(), 47);
    let [hill, table] = [("hill", "referee"), ("companion", "table")].map(|(kind, seat)| {
        adjutant.json(&["new", kind])["links"][seat].as_str().unwrap().to_owned()
    });
    for (path, item) in paths.iter().filter(|(path, _)| !path.ends_with("live")) {
        let url = path
            .replace("/air/{link}", &link)
            .replace("/hill/{link}", &hill)
            .replace("/companion/{link}", &table)
            .replace("/admin/{token}", &server.admin)
            .replace("{attacker}", "axis");
        for method in item.as_object().unwrap().keys().filter(|&key| key != "parameters") {
            assert!(
                [200, 400, 403].contains(&send(&method.to_uppercase(), &url, &json!({})).status),
                "{method} {path}"
            );
        }
    }
}

#[test]
fn the_public_url_is_remembered() {
    let adjutant = Installation::new();
    let game = &adjutant.campaign();
    assert!(
        adjutant
            .refusal(&["serve", "--public-url", "war.example/x"])
            .contains("an address looks like")
    );
    drop(adjutant.serve_with(&["--listen", "127.0.0.1:0", "--public-url", "https://war.example/"]));
    drop(adjutant.serve());
    assert!(adjutant.link(game, "axis").starts_with("https://war.example/air/"));
}
