//! A5 and A10: outcomes, tallies and intel.

use adjutant_air::{
    Action, Kind, Phase, Seat,
    map::{NM, Point},
    rules::{FighterCount, Mile},
    sortie::{End, Sortie},
    tally::{
        Correction, Finding,
        Outcome::{self, *},
        Sighting, Source, Tally,
    },
};
use adjutant_engine::Game;

use crate::island::*;

/// The outcome, and whether a person is asked, for an aircraft `nm` beyond all of its own places.
fn judge(war: &War, end: End, nm: f64, damaged: bool, broken: bool) -> (Outcome, bool) {
    let (home, forces) = (war.game.setup.home(Allies).at, &war.camp(Allies).forces);
    let at = home.step(forces.groups[0].centre.bearing(home), nm * NM);
    let finding =
        Sortie { unit: unit(Allies, Kind::Fighter, 1), end, second: 0, at, damaged, broken }
            .judge(war.game.setup, forces);
    (finding.outcome, finding.question.is_some())
}

fn report(attacker: adjutant_air::Side, findings: Vec<Finding>) -> Action {
    Action::Report { attacker, tally: Tally { findings, ..Tally::default() } }
}

#[test]
fn what_becomes_of_an_aircraft() {
    let war = &War::new();
    for (end, nm, damaged, broken, expected) in [
        (End::Down, 0.5, false, false, (Ready, false)),
        (End::Down, 0.5, true, false, (Damaged, false)),
        (End::Down, 24.9, false, false, (Damaged, true)),
        (End::Down, 25.1, false, false, (Lost, false)),
        (End::Down, 10.0, true, true, (Lost, true)),
        (End::Flying, 90.0, false, false, (Ready, false)),
        (End::Flying, 90.0, true, false, (Damaged, false)),
        (End::Exited, 90.0, true, false, (Damaged, false)),
        (End::Destroyed, 0.0, false, false, (Lost, false)),
        (End::Left, 24.9, false, false, (Ready, false)),
        (End::Left, 24.9, true, false, (Damaged, true)),
        (End::Left, 25.1, false, false, (Lost, true)),
    ] {
        assert_eq!(judge(war, end, nm, damaged, broken), expected, "{end:?} at {nm} NM");
    }
}

#[test]
fn recovery_reaches_from_resource_groups_too_and_miles_may_be_statute() {
    let war = &War::new();
    let group_nm =
        war.game.setup.home(Allies).at.distance(war.camp(Allies).forces.groups[0].centre) / NM;
    assert_eq!(judge(war, End::Down, -(group_nm + 24.9), false, false).0, Damaged);
    let war = &War::of(setup_with(|rules| rules.losses.miles = Mile::Statute), 1);
    assert_eq!([21.6, 21.8].map(|nm| judge(war, End::Down, nm, false, false).0), [Damaged, Lost]);
}

#[test]
fn an_airframe_in_both_missions_takes_its_worse_outcome() {
    let war = &mut War::of(
        setup_with(|rules| {
            (rules.start.allies.fighters, rules.start.allies.hangars) =
                (FighterCount::Shared(8), 0);
        }),
        1,
    );
    let findings = |outcomes: [Outcome; 3]| {
        (1..)
            .zip(outcomes)
            .map(|(number, outcome)| Finding::new(unit(Allies, Kind::Fighter, number), outcome, ""))
            .collect()
    };
    war.lock(&[], &[]).fly(findings([Lost, Damaged, Ready]), findings([Damaged, Ready, Lost]));
    assert_eq!(
        (war.count(Allies, Kind::Fighter), &war.camp(Allies).forces.fighters[0].damaged[..]),
        (5, &[2][..])
    );
}

#[test]
fn a_tally_may_name_only_what_was_in_the_mission() {
    let war = &mut War::new();
    war.lock(&[], &[]).until(Phase::Missions);
    let findings = [(Kind::Bomber, Lost), (Kind::Hangar, Damaged), (Kind::Hangar, Lost)]
        .map(|(kind, outcome)| Finding::new(unit(Axis, kind, 1), outcome, ""));
    let found =
        war.game.act(Seat::Referee, report(Allies, findings.into())).unwrap_err().to_string();
    assert!(
        found.contains("axis-bomber-1 is not in this mission")
            && found.contains("cannot be damaged")
            && found.contains("named twice"),
        "{found}"
    );
    assert!(
        war.faults(Allies, &report(Allies, vec![])).contains("only the referee or the organiser")
    );
}

#[test]
fn a_challenge_waits_for_the_referee_whose_note_both_sides_see() {
    let war = &mut War::new();
    war.lock(&[], &[])
        .until(Phase::Missions)
        .act(Seat::Referee, report(Allies, bombed(Axis, Kind::Flak, 1)));
    war.act(Seat::Organiser, report(Axis, vec![]));
    let gun = unit(Axis, Kind::Flak, 1);
    for attacker in [Allies, Axis] {
        war.order(Allies, Action::Accept { attacker });
    }
    war.order(
        Axis,
        Action::Challenge { attacker: Allies, unit: gun, note: "It was in a lake.".into() },
    );
    assert_eq!(war.game.state.waiting_for(), [Seat::Referee]);
    war.act(
        Seat::Organiser,
        Action::Correct(Correction {
            attacker: Allies,
            units: vec![gun],
            outcome: Ready,
            bombed: false,
            note: "Not the Allies' doing.".into(),
        }),
    );
    assert_eq!(war.game.state.waiting_for(), [Seat::Commander(Allies), Seat::Commander(Axis)]);
    assert!(
        war.diary(Allies).contains("Not the Allies' doing.")
            && !war.diary(Allies).contains("axis-flak-1")
            && !war.diary(Allies).contains("lake")
    );
    assert_eq!(war.until(Phase::Building).count(Axis, Kind::Flak), 8);
}

#[test]
fn a_void_mission_counts_as_skipped_and_a_reflown_one_draws_no_second_card() {
    let war = &mut War::new();
    war.lock(&["Lucky Strike"], &["Get Me Those Supplies NOW"])
        .until(Phase::Results)
        .act(Seat::Organiser, Action::Refly { attacker: Allies });
    assert_eq!(war.game.state.phase, Phase::Missions);
    war.act(
        Seat::Organiser,
        Action::Report {
            attacker: Allies,
            tally: Tally { source: Source::Void, ..Tally::default() },
        },
    );
    war.until(Phase::Building);
    assert_eq!(
        (war.count(Axis, Kind::Building), war.camp(Axis).points, war.camp(Axis).deck.hand.len()),
        (20, 120, 1)
    );
}

#[test]
fn intel_is_dated_private_and_forgotten_in_time() {
    let war = &mut War::new();
    let sightings = vec![Sighting { by: Allies, kind: Kind::Flak, at: Point::new(1, 2) }];
    war.lock(&[], &[]).until(Phase::Missions).act(
        Seat::Referee,
        Action::Report { attacker: Allies, tally: Tally { sightings, ..Tally::default() } },
    );
    war.act(Seat::Referee, report(Axis, vec![]));
    war.until(Phase::Building);
    for week in 1..=5 {
        let weeks: Vec<_> = war.camp(Allies).intel.iter().map(|seen| seen.week).collect();
        assert_eq!(
            (weeks, war.camp(Axis).intel.len()),
            (if week <= 4 { vec![1] } else { vec![] }, 0),
            "week {week}"
        );
        war.next_week().quiet_week();
    }
}
