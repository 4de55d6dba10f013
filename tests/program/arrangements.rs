//! Deadlines, stand-ins and strong bots.

use serde_json::{Value, json};

use crate::installation::*;

fn pace(hours: f64, fallback: &str) -> Value {
    json!({ "pace": { "hours": hours, "fallback": fallback } })
}

/// Makes every deadline fall so many seconds ago, as if that time had gone by.
fn let_time_pass(adjutant: &Installation, seconds: u32) {
    let shift = "UPDATE games SET alarm = 0, terms = json_set(terms, '$.deadlines', json((SELECT \
                 json_group_object(key, json_set(value, '$.due', unixepoch() - ?)) FROM \
                 json_each(terms, '$.deadlines'))))";
    adjutant.database().execute(shift, [seconds]).unwrap();
}

#[test]
fn a_deadline_survives_a_restart_and_hands_in_the_mended_draft() {
    let adjutant = Installation::new();
    let (server, game) = (adjutant.serve(), &adjutant.campaign());
    for seat in ["allies", "axis"] {
        adjutant.act(game, seat, &adjutant.json(&["propose", game, "--as", seat]));
    }
    assert_eq!(arrange(&adjutant.link(game, "organiser"), &pace(48.0, "draft")).status, 200);
    let url = format!("{}/api/draft", adjutant.link(game, "allies"));
    let mut draft = get(&url).json();
    draft["action"]["plan"]["notes"] = json!("Stay with the bombers.");
    draft["action"]["plan"]["formations"][0]["size"] = json!(99);
    draft["action"]["plan"]["cards"] = json!([{ "card": "Not in hand" }]);
    assert_eq!(send("PUT", &url, &draft).status, 200);
    drop(server);

    let_time_pass(&adjutant, 1);
    let _server = adjutant.serve();
    eventually("the plans were locked", || adjutant.json(&["status", game])["phase"] != "planning");
    let plan = &adjutant.json(&["show", game, "--as", "allies"])["view"]["camps"]["allies"]["plan"];
    assert_eq!(plan["notes"], "Stay with the bombers.");
    assert!(
        heard(&adjutant.link(game, "public"))
            .contains("Time ran out for Allied commander, so the draft was handed in.")
    );
}

#[test]
fn a_deadline_that_fell_during_an_outage_is_moved() {
    let adjutant = Installation::new();
    let game = &adjutant.json(&["new", "air", "--deadline", "8", "--fallback", "bot"])["id"]
        .as_str()
        .unwrap()
        .to_owned();
    let due = || adjutant.json(&["arrange", game])["deadlines"]["axis"]["due"].as_i64().unwrap();
    let first = due();
    let_time_pass(&adjutant, 3600);
    let _server = adjutant.serve();
    eventually("it was moved", || heard(&adjutant.link(game, "axis")).contains("was not running"));
    assert!((first - 6 * 3600..first - 5 * 3600).contains(&due()));
    assert_eq!(adjutant.json(&["status", game])["phase"], "layout");
}

#[test]
fn a_late_player_is_waited_for_or_played_for_as_agreed() {
    let adjutant = Installation::new();
    let _server = adjutant.serve();
    let [waiting, played] = ["wait", "bot"].map(|fallback| {
        adjutant.json(&["new", "hill", "--players", "1", "--deadline", "8", "--fallback", fallback])
            ["id"]
            .as_str()
            .unwrap()
            .to_owned()
    });
    let_time_pass(&adjutant, 1);
    let urgency =
        |game: &str| adjutant.json(&["arrange", game])["deadlines"]["grey"]["urgency"].clone();
    eventually("both were dealt with", || {
        urgency(&waiting) == "overdue"
            && heard(&adjutant.link(&played, "grey")).contains("a bot decided")
    });
    assert_eq!(adjutant.json(&["status", &waiting])["step"], "section-cards");
    // The bot stops where the next phase, and so the next deadline, begins.
    assert_eq!(
        (&adjutant.json(&["status", &played])["step"], urgency(&played)),
        (&json!("german-replacements"), json!("distant"))
    );
}

#[test]
fn each_seat_arranges_only_what_is_its_own() {
    let adjutant = Installation::new();
    let (_server, game) = (adjutant.serve(), &adjutant.campaign());
    let link = |seat| adjutant.link(game, seat);
    let deputy = |seat| json!({ "hand-over": { "seat": seat, "to": "deputy" } });
    let postpone = |hours: u32| json!({ "postpone": { "hours": hours } });
    for (seat, arrangement, status) in [
        ("allies", pace(24.0, "bot"), 403),
        ("referee", pace(0.0, "bot"), 400),
        ("referee", pace(24.0, "bot"), 200),
        ("allies-pilots", postpone(1), 403),
        ("allies", postpone(25), 403),
        ("allies", postpone(24), 200),
        ("allies", postpone(1), 403),
        ("allies", deputy("axis"), 403),
        ("organiser", deputy("axis"), 403),
        ("public", json!({ "webhook": { "seat": "public", "url": null } }), 403),
        ("referee", deputy("public"), 400),
        ("axis", json!({ "hand-over": { "seat": "axis", "to": { "bot": "strong" } } }), 400),
    ] {
        assert_eq!(arrange(&link(seat), &arrangement).status, status, "{seat}: {arrangement}");
    }

    let stand_in = arrange(&link("axis"), &deputy("axis")).json()["deputy_links"]["axis"]
        .as_str()
        .unwrap()
        .to_owned();
    let known = |link: &str| get(&format!("{link}/api/arrangements")).json();
    assert_eq!(arrange(&stand_in, &deputy("axis")).status, 403);
    assert_eq!(
        post(&format!("{stand_in}/api/revoke"), &json!({ "seat": "axis-pilots" })).status,
        403
    );
    assert!(
        [&link("allies"), &link("organiser"), &stand_in]
            .iter()
            .all(|link| known(link)["deputy_links"] == json!({}))
    );

    // Whether the enemy has handed in is a secret, and so is its deadline.
    let before = known(&link("allies"));
    act(&stand_in, &get(&format!("{stand_in}/api/proposal")).json());
    assert_eq!(known(&link("allies")), before);
    // Handing in and taking it back buys no time.
    act(&stand_in, &json!("withdraw"));
    assert_eq!(known(&stand_in)["deadlines"]["axis"]["due"], before["deadlines"]["allies"]["due"]);
    adjutant.json(&["links", game, "--revoke", "axis"]);
    assert_eq!(get(&stand_in).status, 404);
}

#[test]
fn strong_bots_hold_up_no_other_game_and_carry_on_after_a_restart() {
    let adjutant = Installation::new();
    let new = |more: &[&str]| {
        adjutant.json(&[&["new", "hill", "--scenario", "1939-41", "--players", "2"], more].concat())
            ["id"]
            .as_str()
            .unwrap()
            .to_owned()
    };
    let bots = new(&["--bot", "grey=strong", "--bot", "Green = Strong"]);
    let server = adjutant.serve_with(&["--listen", "127.0.0.1:0", "--think", "60000"]);
    let solo = new(&["--bot", "green"]);
    let grey = adjutant.link(&solo, "grey");
    for _ in 0..20 {
        act(&grey, &get(&format!("{grey}/api/proposal")).json());
    }
    assert!(adjutant.json(&["status", &bots])["ending"].is_null());
    drop(server);
    let _server = adjutant.serve_with(&["--listen", "127.0.0.1:0", "--think", "1"]);
    eventually("the bots finished", || adjutant.json(&["status", &bots])["ending"].is_object());
    for (bot, why) in [
        ("blue", "does not play"),
        ("public", "does not play"),
        ("grey=clever", "random, plain or strong"),
    ] {
        assert!(adjutant.refusal(&["new", "hill", "--players", "2", "--bot", bot]).contains(why));
    }
}
