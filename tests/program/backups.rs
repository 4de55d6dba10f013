//! Backups, restoring, and databases of earlier formats.

use std::{
    fs,
    time::{Duration, SystemTime},
};

use serde_json::json;

use crate::installation::*;

fn backups(adjutant: &Installation, occasion: &str) -> Vec<String> {
    let paths = fs::read_dir(adjutant.path("data/backups"))
        .into_iter()
        .flatten()
        .map(|entry| entry.unwrap().path().display().to_string());
    paths.filter(|path| path.ends_with(&format!("{occasion}.db"))).collect()
}

#[test]
fn a_backup_made_while_serving_is_restored_while_serving() {
    let adjutant = Installation::new();
    let (_server, game) = (adjutant.serve(), &adjutant.campaign());
    let link = adjutant.link(game, "axis-pilots");
    let sign_up =
        || act(&link, &json!({ "sign-up": { "name": "Ann" } }))["revision"].as_u64().unwrap();
    let first = sign_up();
    let backup = std::thread::scope(|scope| {
        scope.spawn(|| (0..100).map(|_| sign_up()).max());
        adjutant.json(&["backup"])["path"].as_str().unwrap().to_owned()
    });
    let last = sign_up();
    let replaced = adjutant.json(&["restore", &backup])["replaced"].as_str().unwrap().to_owned();
    let revision = get(&format!("{link}/api/view")).json()["revision"].as_u64().unwrap();
    assert!((first..last).contains(&revision) && heard(&link).lines().count() as u64 == revision);
    assert_eq!(sign_up(), revision + 1);
    adjutant.json(&["restore", &replaced]);
    assert_eq!(sign_up(), last + 1);
}

#[test]
fn a_backup_mends_a_ruined_database_or_fills_a_new_computer_with_the_same_links() {
    let [adjutant, empty, used] = [(); 3].map(|()| Installation::new());
    let (game, other) = (&adjutant.campaign(), &used.campaign());
    let other_links = used.json(&["links", other]);
    let (links, backup) = (
        adjutant.json(&["links", game]),
        adjutant.json(&["backup"])["path"].as_str().unwrap().to_owned(),
    );
    fs::write(adjutant.path("data/adjutant.db"), vec![7; 9000]).unwrap();
    assert!(adjutant.refusal(&["list"]).contains("adjutant.db"));
    for (installation, needs_restart) in [(&adjutant, false), (&empty, false), (&used, true)] {
        assert_eq!(installation.json(&["restore", &backup])["needs_restart"], needs_restart);
        assert_eq!(installation.json(&["links", game]), links);
    }
    used.json(&["restore", &backups(&used, "replaced")[0]]);
    assert_eq!(used.json(&["links", other]), other_links);

    let mut bytes = fs::read(&backup).unwrap();
    bytes[8192..20_000].fill(7);
    fs::write(adjutant.path("damaged"), bytes).unwrap();
    fs::copy(&backup, adjutant.path("newer")).unwrap();
    rusqlite::Connection::open(adjutant.path("newer"))
        .unwrap()
        .pragma_update(None, "user_version", 99)
        .unwrap();
    adjutant.json(&["export", game, "--out", "exported"]);
    let before = fs::read(adjutant.path("data/adjutant.db")).unwrap();
    for (file, why) in [
        ("damaged", "is damaged"),
        ("newer", "use a newer Adjutant"),
        ("exported", "use `import`"),
        ("rules.toml", "not Adjutant's"),
    ] {
        assert!(adjutant.refusal(&["restore", file]).contains(why), "{file}");
    }
    assert!(fs::read(adjutant.path("data/adjutant.db")).unwrap() == before);
}

#[test]
fn a_server_backs_up_daily_and_keeps_the_last_fourteen() {
    let adjutant = Installation::new();
    adjutant.campaign();
    adjutant.json(&["backup"]);
    for day in 1..=14 {
        let old = fs::File::create(adjutant.path(&format!("data/backups/{day}-daily.db"))).unwrap();
        old.set_modified(SystemTime::now() - Duration::from_secs(day * 25 * 3600)).unwrap();
    }
    let _server = adjutant.serve();
    eventually("the oldest went", || !adjutant.path("data/backups/14-daily.db").exists());
    let dailies = backups(&adjutant, "daily");
    assert_eq!((dailies.len(), backups(&adjutant, "manual").len()), (14, 1));
    let elsewhere = Installation::new();
    elsewhere.json(&[
        "restore",
        dailies.iter().find(|path| fs::metadata(path).unwrap().len() > 0).unwrap(),
    ]);
    assert_eq!(elsewhere.json(&["list"]), adjutant.json(&["list"]));
}

/// Each file here was written by the version that first had its format, and is never replaced.
#[test]
fn every_stored_database_is_backed_up_migrated_and_played_on() {
    for format in 1..=adjutant_host::FORMAT {
        let adjutant = Installation::new();
        fs::create_dir(adjutant.path("data")).unwrap();
        let fixture =
            format!("{}/tests/fixtures/databases/format-{format}.db", env!("CARGO_MANIFEST_DIR"));
        fs::copy(fixture, adjutant.path("data/adjutant.db")).unwrap();
        let games = adjutant.json(&["list"])["games"].as_array().unwrap().clone();
        assert_eq!(
            backups(&adjutant, &format!("format-{format}")).len(),
            usize::from(format < adjutant_host::FORMAT)
        );
        let _server = adjutant.serve();
        assert!(games.len() >= 2);
        for game in games {
            let (id, kind) = (game["id"].as_str().unwrap(), game["kind"].as_str().unwrap());
            let bots = &adjutant.json(&["arrange", id])["stand_ins"];
            assert_eq!(
                bots[if kind == "air" { "axis" } else { "red" }]["bot"] == "plain",
                kind != "companion"
            );
            adjutant.json(&["auto", id, "--until", "end"]);
            assert_eq!(get(&adjutant.link(id, "public")).status, 200);
            adjutant.json(&["verify", id]);
        }
    }
}
