//! DCS's own events, debrief.log and recordings, as fallback and as cross-check.

use adjutant_air::{
    Kind, Seat,
    tally::{Outcome::*, Source, Tally},
};
use adjutant_air_app::results::Evidence;

use crate::harness::*;

fn battle(night: &Night) -> Server {
    let server = night.serve(Allies);
    server.play(
        "dcs.drift = 100
         dcs.takeOff(allies.slot[1], 'Ann') dcs.takeOff(allies.slot[2], 'Bob') \
         dcs.takeOff(axis.slot[1], 'Cy') dcs.run(120)
         dcs.hit(allies.slot[2], axis.slot[1]) dcs.kill(allies.slot[1], axis.slot[1]) \
         dcs.kill(allies.bomber[1], axis.slot[1])
         dcs.kill(axis.building[1], allies.bomber[2]) dcs.kill(axis.flak[1], allies.slot[2])
         dcs.land(allies.slot[2]) dcs.land(axis.slot[1]) dcs.run(60) dcs.stop()",
    );
    server
}

fn lost(tally: &Tally) -> Vec<String> {
    let mut names: Vec<_> = tally
        .findings
        .iter()
        .filter(|finding| finding.outcome == Lost)
        .map(|finding| finding.unit.to_string())
        .collect();
    names.sort();
    names
}

fn stripped(server: &Server) -> String {
    server
        .log()
        .lines()
        .filter(|line| !line.contains("SCRIPTING"))
        .map(|line| format!("{line}\n"))
        .collect()
}

#[test]
fn each_other_source_alone_gives_the_losses() {
    let server = battle(&Night::usual());
    let expected = lost(&Night::usual().import(server.log()));
    assert_eq!(expected, ["allies-bomber-1", "allies-fighter-1", "axis-building-1", "axis-flak-1"]);
    for file in [stripped(&server), server.get("dcs.debrief()"), server.get("dcs.recording()")] {
        // Under its own name, and renamed.
        for file in [file.clone(), file.replace("adjutant-week", "tonight")] {
            let night = Night::usual();
            let tally = night.import(&file);
            assert_eq!(
                (lost(&tally), tally.source),
                (expected.clone(), Source::Log),
                "{}",
                &file[..40]
            );
            assert!(remarks(&tally).contains("no records of the mission's script"));
            assert!(night.war().view(Seat::Referee).missions.axis.unwrap().tally.is_none());
        }
    }
    let tally = Night::usual().import(stripped(&server));
    assert_eq!(verdict(&tally, &server, "allies.slot[2]"), (Damaged, true));
    assert!(finding(&tally, &server, "axis.building[1]").unwrap().bombed);
}

#[test]
fn other_sources_of_another_campaign_are_refused_too() {
    let (server, night) = (battle(&Night::usual()), Night::new(Orders { seed: 2, ..USUAL }));
    for file in [stripped(&server), server.get("dcs.debrief()"), server.get("dcs.recording()")] {
        assert_eq!(
            night.try_import(&[file]).unwrap_err().to_string(),
            "file: this is of another campaign"
        );
    }
}

#[test]
fn sources_that_agree_raise_no_question_and_those_that_do_not_ask_a_person() {
    let night = Night::usual();
    let server = battle(&night);
    night
        .try_import(&[server.log(), server.get("dcs.debrief()"), server.get("dcs.recording()")])
        .unwrap();
    assert!(
        night.tally(Allies).findings.iter().all(|finding| finding.question.is_none()),
        "{:#?}",
        night.tally(Allies)
    );

    let other = night.serve(Allies);
    other.play("dcs.kill(allies.bomber[5], axis.flak[1]) dcs.stop()");
    let tally = night.import(other.get::<String>("dcs.debrief()"));
    let question =
        |unit| finding(&tally, &server, unit).unwrap().question.clone().unwrap_or_default();
    assert_eq!(question("allies.bomber[5]"), "By debrief.log it was lost in minute 0. Was it?");
    assert_eq!(question("allies.slot[1]"), "By debrief.log it was never destroyed. Was it lost?");
    assert_eq!(
        (count(&tally, Allies, Kind::Bomber, Lost), question("axis.flak[1]").as_str()),
        (1, "")
    );
}

#[test]
fn a_recording_gives_finer_tracks_and_nothing_private_is_kept() {
    let night = Night::usual();
    let server = battle(&night);
    let evidence = || {
        let war = night.war();
        let mission = war.view(Seat::Referee).mission(&war.setup, Allies).unwrap();
        let evidence = Evidence::load(&night.host, &war, &mission).unwrap();
        (
            evidence.tracks(&mission)[&"allies-bomber-2".parse().unwrap()].len(),
            serde_json::to_string(&evidence).unwrap(),
        )
    };
    night.import(server.log());
    let (rough, _) = evidence();
    night
        .try_import(&[server.get::<String>("dcs.recording()"), server.get("dcs.debrief()")])
        .unwrap();
    let (fine, kept) = evidence();
    assert!(rough >= 3 && fine > 2 * rough, "{rough} and {fine} points");
    assert!(
        server.log().contains("192.0.2.77") && !kept.contains("192.0.2") && !kept.contains("Users")
    );
}
