//! Changing a campaign's rules, and the balance lab.

use std::fs;

use serde_json::{Value, json};

use crate::installation::*;

/// Writes the rules in force, with each `old` made `new`, to `new.toml`.
fn edit(adjutant: &Installation, game: &str, edits: &[(&str, &str)]) {
    let rules = edits.iter().fold(adjutant.text(&["amend", game]).unwrap(), |rules, (old, new)| {
        assert!(rules.contains(old), "{old}");
        rules.replace(old, new)
    });
    fs::write(adjutant.path("new.toml"), rules).unwrap();
}

#[test]
fn new_rules_come_in_their_week_and_follow_a_rewind_and_an_export() {
    let (adjutant, elsewhere) = (Installation::new(), Installation::new());
    let game = &adjutant.campaign();
    edit(&adjutant, game, &[("points_per_building = 5", "points_per_building = 9")]);
    let notice =
        adjutant.text(&["amend", game, "--rules", "new.toml", "--from-week", "3"]).unwrap();
    assert_eq!(
        notice.trim(),
        "The rules change from week 3. economy › points per building: 5 → 9."
    );
    let is_new =
        |at: &Installation| at.text(&["amend", game]).unwrap().contains("points_per_building = 9");
    let next_week = |at: &Installation| drop(at.json(&["auto", game, "--until", "next-week"]));
    for expected in [false, true, true] {
        next_week(&adjutant);
        assert_eq!(is_new(&adjutant), expected);
    }
    adjutant.json(&["rewind", game, "2"]);
    adjutant.json(&["export", game, "--out", "war"]);
    elsewhere.json(&["import", adjutant.path("war").to_str().unwrap()]);
    for expected in [false, false, true] {
        assert_eq!(is_new(&elsewhere), expected);
        next_week(&elsewhere);
    }
    let _server = elsewhere.serve();
    let events = get(&format!("{}/api/events", elsewhere.link(game, "axis"))).json();
    let incomes = events["events"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|heard| heard["undone"] == false)
        .map(|heard| &heard["event"]["income"]);
    let rates: Vec<_> = incomes
        .filter(|income| income.is_object())
        .map(|income| {
            income["points"].as_u64().unwrap() >= 9 * income["buildings"].as_u64().unwrap()
        })
        .collect();
    assert_eq!(rates, [false, false, true]);
}

#[test]
fn what_cannot_change_is_refused_and_a_change_can_be_called_off() {
    let adjutant = Installation::new();
    let (_server, game) = (adjutant.serve(), &adjutant.campaign());
    for (change, week, why) in [
        (("inland_m = 1000", "inland_m = 2000"), "2", "cannot change during a campaign (ground)"),
        (("flak_in_area = 8", "flak_in_area = 7"), "2", "a limit cannot fall"),
        (("last_week = 52", "last_week = 4"), "5", "would be over before week 5"),
        (("fighter = 10", "fighter = 11"), "1", "week 1 has begun"),
        (("fighter = 10", "fighter = 10"), "2", "the rules that are in force"),
    ] {
        edit(&adjutant, game, &[change]);
        assert!(
            adjutant
                .refusal(&["amend", game, "--rules", "new.toml", "--from-week", week])
                .contains(why),
            "{why}"
        );
    }
    assert_eq!(get(&format!("{}/amend", adjutant.link(game, "allies"))).status, 403);
    for (price, notice) in [("fighter = 11", "from week 2"), ("fighter = 10", "called off")] {
        edit(&adjutant, game, &[("fighter = 10", price)]);
        assert!(adjutant.text(&["amend", game, "--rules", "new.toml"]).unwrap().contains(notice));
    }
    adjutant.json(&["auto", game, "--until", "next-week"]);
    assert!(adjutant.text(&["amend", game]).unwrap().contains("fighter = 10"));
}

fn finding<'a>(comparison: &'a Value, topic: &str, name: &str) -> &'a Value {
    let findings = comparison["findings"].as_array().unwrap();
    findings
        .iter()
        .find(|finding| {
            finding["topic"].as_str().unwrap().starts_with(topic) && finding["name"] == name
        })
        .unwrap()
}

#[test]
fn the_lab_finds_a_planted_card_whatever_the_threads() {
    let adjutant = Installation::new();
    let rules =
        adjutant.text(&["rules", "air"]).unwrap().replace("last_week = 52", "last_week = 8");
    fs::write(adjutant.path("old.toml"), &rules).unwrap();
    let ace = "\n[[cards]]\nname = \"Ace\"\nvalue = 1\ncopies = 4\neffect = { kind = \
               \"sabotage\", points = 200 }\n";
    fs::write(
        adjutant.path("new.toml"),
        rules.replacen("\n[[cards]]", &format!("{ace}\n[[cards]]"), 1),
    )
    .unwrap();
    let [one, three] = ["1", "3"].map(|threads| {
        adjutant.json(&[
            "simulate",
            "air",
            "--games",
            "80",
            "--rules",
            "old.toml",
            "--compare",
            "new.toml",
            "--threads",
            threads,
        ])
    });
    assert_eq!(one["findings"], three["findings"]);
    let ace = finding(&one, "Worth of each card", "Ace");
    assert!(
        ace["old"].is_null()
            && ace["new"]["mean"].as_f64().unwrap() - ace["new"]["margin"].as_f64().unwrap()
                > 100.0,
        "{ace}"
    );
    let plain = adjutant.json(&["simulate", "air", "--games", "80", "--rules", "old.toml"]);
    assert_eq!(finding(&one, "Length", "Weeks")["old"]["mean"], plain["mean_weeks"]);
}

#[test]
fn the_lab_takes_loss_rates_from_flown_missions() {
    let adjutant = Installation::new();
    let game = &adjutant.campaign();
    edit(&adjutant, game, &[("fighter = 10", "fighter = 11")]);
    let lab = ["lab", game, "--rules", "new.toml", "--games", "2", "--flown"];
    assert!(adjutant.refusal(&lab).contains("no flown mission"));
    adjutant.json(&["auto", game, "--until", "missions"]);
    let view = &adjutant.json(&["show", game, "--as", "referee"])["view"];
    for attacker in ["allies", "axis"] {
        let fighters =
            view["missions"][attacker]["rosters"][attacker]["fighters"].as_array().unwrap();
        let findings: Vec<_> = fighters[..6]
            .iter()
            .map(|number| {
                json!({
                    "unit": format!("{attacker}-fighter-{number}"),
                    "outcome": "lost",
                })
            })
            .collect();
        adjutant.act(
            game,
            "referee",
            &json!({ "report": { "attacker": attacker, "tally": { "findings": findings } } }),
        );
    }
    adjutant.json(&["auto", game, "--until", "next-week"]);
    let remark = adjutant.json(&lab)["remarks"][2].as_str().unwrap().to_owned();
    let numbers: Vec<i32> = remark.split(' ').filter_map(|word| word.parse().ok()).collect();
    // 12 of 32 fighters were lost, and no bomber.
    assert!(
        numbers[..3] == [2, 38, 0] && (numbers[6] - 38).abs() <= 3 && numbers[7] == 0,
        "{remark}"
    );
}

#[test]
fn a_card_that_an_editor_has_respelt_is_the_same_card() {
    let adjutant = Installation::new();
    let game = &adjutant.campaign();
    let income = ("points_per_building = 5", "points_per_building = 9");
    edit(&adjutant, game, &[income, ("Lucky Strike", "lucky\u{a0}strike "), ("Don't", "Don’t")]);
    let notice = adjutant.text(&["amend", game, "--rules", "new.toml"]).unwrap();
    assert!(notice.trim().ends_with("week 2. economy › points per building: 5 → 9."), "{notice}");
    adjutant.json(&["auto", game, "--until", "next-week"]);
    let rules = adjutant.text(&["amend", game]).unwrap();
    assert!([income.1, "Lucky Strike", "Don't"].iter().all(|text| rules.contains(text)));
}
