use std::fs;

use serde_json::json;

use crate::installation::*;

#[test]
fn a_week_from_new_to_next_week() {
    let adjutant = Installation::new();
    let game = &adjutant.campaign();
    let start = json!({
        "fighters": 40,
        "bombers": 30,
        "flak": 8,
        "aaa": 12,
        "buildings": 20,
        "hangars": 10,
        "points": 0,
        "cards": 3,
    });
    assert_eq!(
        adjutant.json(&["status", game])["sides"],
        json!({ "allies": start, "axis": start })
    );
    assert!(
        adjutant
            .refusal(&["missions", game, "--out", "out"])
            .contains("no missions to fly: week 1 is in the layout phase")
    );

    for seat in ["allies", "axis"].repeat(3) {
        let action = without_cards(adjutant.json(&["propose", game, "--as", seat]));
        // As Notepad saves it.
        fs::write(
            adjutant.path("action.json"),
            format!("\u{feff}{action:#}\n").replace('\n', "\r\n"),
        )
        .unwrap();
        adjutant.json(&["act", game, "--as", &seat.to_uppercase(), "action.json"]);
    }
    let missions = adjutant.json(&["missions", game, "--out", "out"])["missions"].clone();
    assert_eq!(fs::read_dir(adjutant.path("out")).unwrap().count(), 2);
    for (index, scenario) in [
        "dcs.kill('axis-building-7', allies.bomber[1]) dcs.kill(allies.bomber[1])",
        "dcs.takeOff(axis.slot[1], 'Müller') dcs.kill(axis.slot[1])",
    ]
    .iter()
    .enumerate()
    {
        let miz = missions[index]["path"].as_str().unwrap();
        assert_eq!(adjutant.json(&["inspect", miz])["units"], missions[index]["units"]);
        fs::write(
            adjutant.path(&format!("{index}.log")),
            fly(&adjutant.path(miz), 19, &format!("dcs.run(9) {scenario} dcs.run(9) dcs.stop()"))
                .log(),
        )
        .unwrap();
    }
    assert_eq!(
        adjutant.json(&["inspect", "1.log"])["missions"][0]["aircraft_lost"],
        json!({ "red": 1, "blue": 0 })
    );
    assert!(
        adjutant
            .text(&["results", game, "0.log", "1.log"])
            .unwrap()
            .contains("The Allied attack: 2 units lost, 1 open question.")
    );
    assert!(adjutant.text(&["show", game, "--as", "axis"]).unwrap().contains("(Müller): lost."));

    assert_eq!(adjutant.json(&["auto", game, "--until", "next-week"])["week"], 2);
    let shown = adjutant.json(&["show", game, "--as", "referee"]);
    assert_eq!(
        shown["view"]["camps"]["axis"]["forces"]["groups"][0]["sites"][6],
        json!({ "at": shown["view"]["landmarks"]["axis"][16]["at"], "state": "ruin", "due": 3 })
    );
    assert_eq!(adjutant.json(&["auto", game, "--until", "end"])["phase"], "over");
    assert_eq!(adjutant.json(&["verify", game])["ok"], true);
}

#[test]
fn bad_input_gets_its_cause_and_changes_nothing() {
    let adjutant = Installation::new();
    let game = &adjutant.campaign();
    adjutant.json(&["auto", game, "--until", "missions"]);
    let before = [adjutant.json(&["show", game, "--as", "referee"]), adjutant.json(&["list"])];
    let rules = adjutant.text(&["rules", "air"]).unwrap();
    let files = [
        ("broken.toml", rules.replace("bomber = 15", "bomber = lots")),
        ("build.json", "{\"build\": {}}".into()),
        ("typo.json", "{\"build\": {\"bombers\": \"two\"}}".into()),
        ("notes.txt", "Dear diary".into()),
    ];
    files.iter().for_each(|(name, text)| fs::write(adjutant.path(name), text).unwrap());
    for (arguments, why) in [
        (&["new", "air", "--rules", "broken.toml"][..], "broken.toml, line "),
        (&["new", "air", "--rules", "missing.toml"], "cannot read missing.toml"),
        (&["new", "air", "--theatre", "Mars"], "there is no theatre \"Mars\""),
        (&["new", "air", "--bot", "pirates"], "there is no seat called \"pirates\""),
        (&["new", "chess"], "there is no game called \"chess\""),
        (&["status", "nothing"], "there is no game \"nothing\""),
        (
            &["act", game, "--as", "axis", "build.json"],
            "A2: this belongs in the building phase; week 1 is in the missions phase",
        ),
        (&["act", game, "--as", "axis", "typo.json"], "build.bombers: invalid type"),
        (&["results", game, "notes.txt"], "notes.txt: this is not a dcs.log"),
        (&["results", game, "."], "cannot read ."),
        (&["import", "notes.txt"], "notes.txt is damaged, or is not Adjutant's"),
        (&["rewind", game, "99"], "there is no chapter 99"),
    ] {
        assert!(adjutant.refusal(arguments).contains(why), "{}", adjutant.refusal(arguments));
    }
    assert_eq!(
        [adjutant.json(&["show", game, "--as", "referee"]), adjutant.json(&["list"])],
        before
    );
}

#[test]
fn a_simulation_does_not_depend_on_its_threads() {
    let [one, two] = ["1", "2"].map(|threads| {
        let mut report = Installation::new().json(&[
            "simulate",
            "air",
            "--games",
            "12",
            "--seed",
            "5",
            "--bots",
            "random",
            "--threads",
            threads,
        ]);
        (report["seconds"], report["weeks_per_second"]) = (json!(0), json!(0));
        report
    });
    assert!(
        one == two && one["games"] == 12 && one["actions"].as_u64() > Some(1000),
        "{one} {two}"
    );
}

#[test]
fn a_week_can_be_rewound_and_the_dice_fall_as_before() {
    let adjutant = Installation::new();
    let game = &adjutant.campaign();
    let views = || adjutant.json(&["show", game, "--as", "referee"])["view"].clone();
    let (second_week, third_week) = [(); 2]
        .map(|()| (adjutant.json(&["auto", game, "--until", "next-week"]), views()).1)
        .into();
    assert_eq!(adjutant.json(&["rewind", game])["chapters"][6]["name"], "week 2, planning");
    adjutant.json(&["rewind", game, "7"]);
    assert_eq!(views(), second_week);
    adjutant.json(&["auto", game, "--until", "next-week"]);
    assert_eq!(views(), third_week);
}

#[test]
fn rewinding_a_finished_game_makes_it_practice() {
    let adjutant = Installation::new();
    let game = adjutant.json(&["new", "air"])["id"].as_str().unwrap().to_owned();
    let shown = || adjutant.json(&["show", &game, "--as", "public"]);
    assert_eq!((&shown()["practice"], &shown()["seed"]), (&json!(false), &json!(null)));
    adjutant.act(&game, "axis", &json!("capitulate"));
    assert!(shown()["seed"].is_string());
    adjutant.json(&["rewind", &game, "1"]);
    assert_eq!((&shown()["practice"], &shown()["seed"]), (&json!(true), &json!(null)));
}

#[test]
fn the_manuals_rulebook_is_the_programs() {
    assert_eq!(
        Installation::new().text(&["rulebook"]).unwrap(),
        include_str!("../../docs/air-rules.md"),
        "run: cargo run -- rulebook > docs/air-rules.md"
    );
}
