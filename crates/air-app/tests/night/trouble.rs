//! Logs that are cut off, repeated, foreign, or hold several runs.

use adjutant_air::{
    Action, Kind, Phase, Seat,
    tally::{Correction, Outcome::*},
};
use adjutant_air_app::results::{self, Choice};

use crate::harness::*;

const SKIRMISH: &str = "dcs.takeOff(allies.slot[1], 'Ann') dcs.takeOff(allies.slot[2], 'Bob') \
                        dcs.takeOff(allies.slot[3], 'Di')
    dcs.run(100) dcs.kill(allies.slot[1], axis.flak[1]) dcs.run(200) dcs.kill(axis.building[1], \
                        allies.slot[2]) dcs.run(30)";

fn choose(night: &Night, hour: u32, until_minute: Option<u32>, resume: bool) {
    let choice = Choice { started: format!("2026-03-07 {hour}:00:00.000"), until_minute };
    night
        .host
        .update(night.war(), |war| results::choose(&night.host, war, Allies, &choice, resume))
        .unwrap();
}

#[test]
fn a_log_cut_at_any_byte_gives_an_unfinished_tally_and_the_whole_counts_once() {
    let night = Night::new(Orders { plan: |_, plan| plan.formations.clear(), ..USUAL });
    let server = night.serve(Allies);
    let log = server.play(SKIRMISH).play("dcs.stop()").log();
    let first_record = log.find(" start ").unwrap() + 12;
    for end in (0..log.len() - 1).step_by(7) {
        let read = night.try_import(&[&log[..end]]);
        assert_eq!(read.is_ok(), end >= first_record, "cut at {end}");
        assert!(read.is_err() || night.tally(Allies).unfinished, "cut at {end}");
    }
    let (tally, revision) = (night.import(&log), night.revision());
    for again in [&log[..], &log[..log.len() / 2], &log.repeat(2)] {
        assert_eq!((night.import(again), night.revision()), (tally.clone(), revision));
    }
    assert!(!tally.unfinished);
    assert_eq!((night.close().strength(Allies).fighters, night.strength(Axis).buildings), (39, 19));
}

#[test]
fn a_crashed_server_costs_nobody_an_aircraft() {
    let night = Night::usual();
    let tally = night.import(
        night
            .serve(Allies)
            .play(
                "dcs.takeOff(allies.slot[1], 'Ann') dcs.moveTo(allies.slot[1], 0, 0, 3000) \
                 dcs.run(300)",
            )
            .log(),
    );
    assert!(
        tally.unfinished
            && tally.findings.len() == 13
            && tally.findings.iter().all(|finding| finding.outcome == Ready)
    );
}

#[test]
fn lost_and_damaged_lines_are_made_up_for_by_the_next_full_state() {
    let night = Night::usual();
    let log = night.serve(Allies).play(SKIRMISH).play("dcs.run(60) dcs.stop()").log();
    let whole = Night::usual().import(&log);
    let lines = log
        .lines()
        .filter(|line| !line.contains(" 130 news "))
        .map(|line| line.replace(" news axis-building-1:", " news axis-building-2:") + "\n");
    let holed = night.import(lines.collect::<String>());
    assert_eq!(holed.findings, whole.findings);
    assert!(remarks(&holed).contains("The log lacks"));
}

#[test]
fn a_log_of_another_campaign_week_or_build_is_refused_with_the_reason() {
    let night = Night::usual();
    let log = night.serve(Allies).play(SKIRMISH).log();
    let refusal = |night: &Night, files: &[&str]| {
        let before = night.revision();
        let why = night.try_import(files).unwrap_err().to_string();
        assert_eq!(night.revision(), before);
        why
    };
    let other = Night::new(Orders { seed: 2, ..USUAL });
    assert_eq!(refusal(&other, &[&log]), "file: this is of another campaign");
    assert_eq!(
        refusal(&night, &[&log, &other.serve(Axis).play("dcs.run(5)").log()]),
        "file: this is of another campaign"
    );
    assert!(
        refusal(&night, &["=== Log opened UTC 2026\n"])
            .contains("no run of any of Adjutant's missions")
    );

    night.host.update(night.war(), |war| night.host.rewind(war, 2)).unwrap();
    night.plan(Orders { plan: |_, plan| plan.notes = "Again".into(), ..USUAL });
    assert!(refusal(&night, &[&log]).contains("an older build of the mission"));
    night.host.update(night.war(), |war| night.host.rewind(war, 2)).unwrap();
    night.plan(USUAL).import(&log);
    assert!(refusal(night.close(), &[&log]).contains("the results of week 1 are closed"));
    assert_eq!(
        refusal(night.until(Phase::Missions), &[&log]),
        "file: this is of week 1, and the campaign is in week 2"
    );
}

#[test]
fn the_last_flown_run_counts_unless_a_person_chooses_and_rulings_are_kept() {
    let night = Night::usual();
    let runs = [
        (18, SKIRMISH),
        (19, "dcs.takeOff(axis.slot[1], 'Cy') dcs.kill(axis.slot[1]) dcs.stop()"),
        (20, "dcs.run(400) dcs.kill(axis.hangar[1]) dcs.stop()"),
    ];
    let log: String = runs
        .iter()
        .map(|&(hour, scenario)| night.serve_at(Allies, hour).play(scenario).log())
        .collect();
    let lost = || {
        night
            .tally(Allies)
            .findings
            .iter()
            .filter(|finding| finding.outcome == Lost)
            .map(|finding| finding.unit.to_string())
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert!(
        remarks(&night.import(&log))
            .contains("flown in 2 runs. This is the one that started at 2026-03-07 19:00")
    );
    assert!(lost().starts_with("axis-fighter") && !lost().contains(' '));

    choose(&night, 18, None, false);
    assert_eq!(lost(), "allies-fighter-1 axis-building-1");
    let units = vec!["allies-fighter-1".parse().unwrap()];
    night.act(
        Seat::Organiser,
        &Action::Correct(Correction {
            attacker: Allies,
            units,
            outcome: Damaged,
            bombed: false,
            note: "Lag.".into(),
        }),
    );
    night.import(&log);
    choose(&night, 18, Some(4), false);
    assert_eq!(
        (
            lost().as_str(),
            night.tally(Allies).unfinished,
            count(&night.tally(Allies), Allies, Kind::Fighter, Damaged)
        ),
        ("", false, 1)
    );
}

#[test]
fn a_mission_that_was_cut_short_goes_on_with_the_survivors() {
    let night = Night::new(Orders { cards: [&[], &["Get Me Those Supplies NOW"]], ..USUAL });
    let first = night.serve_at(Allies, 18);
    first.play(SKIRMISH).play(
        "dcs.hit(allies.slot[2], axis.flak[1]) dcs.moveTo(allies.slot[2], 120000, 100000, 4000) \
         dcs.land(allies.slot[3])
         dcs.kill(allies.bomber[1], axis.flak[1]) dcs.run(1230 - dcs.time())",
    );
    night.import(first.log());
    choose(&night, 18, Some(20), true);
    assert!(night.try_import(&[first.log()]).unwrap_err().to_string().contains("older build"));

    let second = night.serve_at(Allies, 20);
    assert_eq!(
        second.get::<(u32, u32, u32, u32)>(
            "#allies.slot, #allies.bomber, #axis.building, #axis.truck"
        ),
        (6, 11, 19, 10)
    );
    assert_eq!(
        second.get::<(f64, f64, Option<String>)>(
            "dcs.units[allies.slot[1]].x, dcs.units[allies.slot[1]].y, \
             dcs.units[allies.slot[1]].parking"
        ),
        (120_000.0, 100_000.0, None)
    );
    assert_eq!(
        second.get::<u32>("mission.start_time") - first.get::<u32>("mission.start_time"),
        1200
    );
    second.play(
        "dcs.join(allies.slot[2], 'Ann') dcs.run(5) assert(not dcs.units[allies.slot[2]].exists, \
         'Ann has had her life')
         dcs.join(allies.slot[1], 'Bob') dcs.kill(axis.building[1], allies.slot[1]) dcs.run(6100)",
    );
    first.play("repeat dcs.run(1) until dcs.released");
    assert!(
        (second.get::<f64>("dcs.released") + 1200.0 - first.get::<f64>("dcs.released")).abs()
            < 10.0
            && second.get::<bool>("dcs.hasEnded")
    );

    let tally = night.import(second.log());
    assert_eq!(
        tally
            .findings
            .iter()
            .find(|finding| finding.pilot.as_deref() == Some("Bob"))
            .map(|bob| (bob.outcome, bob.kills.len())),
        Some((Damaged, 2))
    );
    let [allies, axis] = [Allies, Axis].map(|side| night.close().strength(side));
    assert_eq!(
        [allies.fighters, allies.bombers, axis.buildings, axis.points],
        [38, 29, 18, 18 * 5 + 20]
    );
}

#[test]
fn no_mutation_of_a_scripts_records_panics() {
    let night = Night::new(Orders { cards: [&[], &["Get Me Those Supplies NOW"]], ..USUAL });
    let (log, mut rng) =
        (night.serve(Allies).play(SKIRMISH).play("dcs.stop()").log(), fastrand::Rng::with_seed(1));
    let words = [
        "",
        "0",
        "-1",
        "4294967295",
        "2147483647",
        "nan",
        "%FF",
        "é",
        "dead",
        "left",
        "done",
        "axis-truck-1",
        "allies-fighter-1",
        "~error",
        "end",
    ];
    for _ in
        0..std::env::var("FUZZ_ROUNDS").map_or(60, |rounds| rounds.parse::<u32>().unwrap() / 50)
    {
        let mutated = log.lines().map(|line| {
            let Some((head, record)) = line.split_once("ADJUTANT") else {
                return format!("{line}\n");
            };
            let pieces =
                record[..record.len() - 6].split_inclusive([' ', ',', '=', ':']).enumerate();
            let pieces = pieces.map(|(index, piece)| {
                if index > 3 && rng.u8(..25) == 0 {
                    words[rng.usize(..words.len())].to_owned() + &piece[piece.len() - 1..]
                } else {
                    piece.to_owned()
                }
            });
            let record = format!("ADJUTANT{}", pieces.collect::<String>());
            format!(
                "{head}{record} {:05}\n",
                record.bytes().fold(0, |sum, byte| (sum * 31 + u32::from(byte)) % 65_521)
            )
        });
        assert!(night.import(mutated.collect::<String>()).findings.len() > 12);
    }
}
