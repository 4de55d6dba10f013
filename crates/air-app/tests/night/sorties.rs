//! Sorties in, the right tally and the right next week out.

use adjutant_air::{Action, Kind, Seat, tally::Outcome::*};

use crate::harness::*;

/// Lua for the point `nm` from the Allied field, on the side away from its resource group.
fn beyond_home(night: &Night, nm: f64) -> String {
    let war = night.war();
    let (home, group) = (
        war.setup.home(Allies).at,
        war.view(Seat::Referee).camps.allies.unwrap().forces.groups[0].centre,
    );
    let at = home.step(group.bearing(home), nm * 1852.0);
    format!("{}, {}", at.north, at.east)
}

#[test]
fn a_whole_week_from_plan_to_next_week() {
    let night =
        Night::new(Orders { cards: [&["Lucky Strike"], &["Get Me Those Supplies NOW"]], ..USUAL });
    let (attack, defence) = (night.serve_at(Allies, 18), night.serve_at(Axis, 21));
    attack.play(
        "dcs.takeOff(allies.slot[1], 'Ann') dcs.takeOff(allies.slot[2], 'Bob') \
         dcs.takeOff(axis.slot[1], 'Cy')
         dcs.kill(allies.bomber[1], axis.slot[1]) dcs.hit(allies.bomber[2], axis.slot[1])
         dcs.hit(allies.slot[2], axis.slot[1]) dcs.kill(axis.slot[1], allies.slot[1])
         for truck = 1, 3 do dcs.kill(axis.truck[truck], allies.slot[1]) end
         dcs.land(allies.slot[1]) dcs.land(allies.slot[2])
         repeat dcs.run(1) until dcs.released
         dcs.run(30)
         for building = 1, 5 do dcs.kill(axis.building[building], building % 2 == 0 and \
         allies.bomber[3] or nil) end
         dcs.run(7200)",
    );
    defence.play(
        "dcs.takeOff(allies.slot[1], 'Ann') dcs.kill(allies.hangar[1], axis.bomber[1]) \
         dcs.land(allies.slot[1]) dcs.run(20) dcs.stop()",
    );
    assert!(
        attack.get::<bool>("dcs.hasEnded and dcs.time() == 7221 and dcs.errorBox == false"),
        "the mission ends itself"
    );

    let night = night.restarted();
    night.try_import(&[attack.log() + &defence.log()]).unwrap();
    let tally = night.tally(Allies);
    assert!(
        !tally.unfinished
            && tally.findings.iter().all(|finding| finding.question.is_none())
            && tally.remarks.is_empty(),
        "{tally:#?}"
    );
    assert_eq!(
        [Ready, Damaged, Lost].map(|outcome| count(&tally, Allies, Kind::Bomber, outcome)),
        [10, 1, 1]
    );
    assert_eq!(tally.findings.iter().filter(|finding| finding.bombed).count(), 5);
    let ann = finding(&tally, &attack, "allies.slot[1]").unwrap();
    assert_eq!(
        (ann.pilot.as_deref(), Kind::tally(ann.kills.clone()).as_str()),
        (Some("Ann"), "1 fighter and 3 trucks")
    );
    let bomber = finding(&tally, &attack, "allies.bomber[1]").unwrap();
    assert_eq!(
        (bomber.second, &*bomber.evidence),
        (
            Some(30),
            "DCS reports: shot up and crashed. Last hit by an enemy fighter. Worst damage: \
             overall 100%."
        )
    );

    let [allies, axis] = [Allies, Axis].map(|side| night.close().strength(side));
    assert_eq!([allies.fighters, allies.bombers, allies.hangars, allies.points], [39, 28, 9, 100]);
    assert_eq!([axis.fighters, axis.buildings, axis.points], [39, 12, 12 * 5 + 7 * 2]);
}

#[test]
fn each_way_of_dying_costs_exactly_one_aircraft() {
    let night = Night::usual();
    let (server, tally) = night.fly(
        "for slot = 1, 7 do dcs.takeOff(allies.slot[slot], 'Pilot ' .. slot) end
         dcs.event('KILL', axis.flak[1], allies.slot[1])
         for slot, name in ipairs({ 'CRASH', 'EJECTION', 'UNIT_LOST', 'PILOT_DEAD', 'DEAD' }) do
           dcs.event(name, allies.slot[slot + 1])
           dcs.event(name, allies.slot[7])
         end
         dcs.units[axis.spare[1]].life = 1
         dcs.kill(axis.spare[2], allies.slot[7])
         dcs.hit(axis.spare[3], allies.slot[7])",
    );
    assert_eq!(
        (count(&tally, Allies, Kind::Fighter, Lost), count(&tally, Axis, Kind::Fighter, Lost)),
        (7, 2)
    );
    assert_eq!(verdict(&tally, &server, "axis.spare[3]").0, Damaged);
    assert_eq!([Allies, Axis].map(|side| night.close().strength(side).fighters), [33, 37]);
}

#[test]
fn each_building_in_turn_costs_five_points_and_is_gone_next_week() {
    for number in 1..=20 {
        let night = Night::usual();
        // Half of them die without any event.
        let death =
            if number % 2 == 0 { "dcs.kill(name)" } else { "dcs.units[name].exists = false" };
        night.fly(&format!("dcs.run(10) local name = 'axis-building-{number}' {death}"));
        assert_eq!((night.close().strength(Axis).points, night.strength(Allies).points), (95, 100));
        [Allies, Axis]
            .into_iter()
            .for_each(|side| night.act(Seat::Commander(side), &Action::Build(Default::default())));
        let next_week: Vec<String> = night.plan(USUAL).serve(Allies).get("axis.building");
        assert!(next_week.len() == 19 && !next_week.contains(&format!("axis-building-{number}")));
    }
}

#[test]
fn scenery_changes_nothing_and_strangers_are_listed() {
    let (_, tally) = Night::usual().fly(
        "for name, category in pairs({ [123456] = 5, ['77'] = 5, ['Old mill'] = 3 }) do
           dcs.send({ id = 8, initiator = { category = category, getName = function() return name \
         end } })
         end",
    );
    assert!(tally.findings.iter().all(|finding| finding.outcome == Ready));
    assert!(
        remarks(&tally).contains("not the campaign's, which changes nothing: Old mill."),
        "{}",
        remarks(&tally)
    );
}

#[test]
fn damage_outlasts_a_ground_crews_repair_and_shows_without_a_hit() {
    let (server, tally) = Night::usual().fly(
        "for slot = 1, 3 do dcs.takeOff(allies.slot[slot], 'Pilot ' .. slot) end
         dcs.hit(allies.slot[1], axis.aaa[1]) dcs.units[allies.slot[2]].arguments[224] = 0.3
         for slot = 1, 3 do dcs.land(allies.slot[slot]) end
         dcs.units[allies.slot[1]].life, dcs.units[allies.slot[2]].arguments = 18, {}
         dcs.run(70)",
    );
    assert_eq!(
        [1, 2, 3].map(|slot| verdict(&tally, &server, &format!("allies.slot[{slot}]"))),
        [(Damaged, false), (Damaged, false), (Ready, false)]
    );
}

#[test]
fn a_belly_landing_is_saved_just_inside_25_miles_if_wings_and_tail_are_on() {
    let night = Night::usual();
    let [inside, outside] = [24.9, 25.1].map(|nm| beyond_home(&night, nm));
    let (server, tally) = night.fly(&format!(
        "for slot = 1, 6 do dcs.takeOff(allies.slot[slot], 'Pilot ' .. slot) end
         dcs.units[allies.slot[3]].arguments[214] = 1
         dcs.units[allies.slot[4]].arguments[81] = 1
         dcs.units[allies.slot[5]].arguments[234] = 1
         for slot = 1, 6 do if slot == 2 then dcs.moveTo(allies.slot[slot], {outside}) else \
         dcs.moveTo(allies.slot[slot], {inside}) end end
         dcs.units[allies.slot[6]].isAloft = true
         dcs.run(20) dcs.leave(allies.slot[1]) dcs.run(20)"
    ));
    let verdicts =
        [1, 2, 3, 4, 5, 6].map(|slot| verdict(&tally, &server, &format!("allies.slot[{slot}]")));
    assert_eq!(
        verdicts,
        [
            (Damaged, true),
            (Lost, false),
            (Lost, true),
            (Lost, true),
            (Damaged, true),
            (Damaged, true)
        ]
    );
}

#[test]
fn leaving_in_the_air_is_judged_by_where_and_after_what() {
    let night = Night::usual();
    let [near, far] = [20.0, 30.0].map(|nm| beyond_home(&night, nm));
    let (server, tally) = night.fly(&format!(
        "for slot = 1, 5 do dcs.takeOff(allies.slot[slot], 'Pilot ' .. slot) end
         for slot = 1, 2 do dcs.moveTo(allies.slot[slot], {near}, 3000) end
         for slot = 3, 5 do dcs.moveTo(allies.slot[slot], {far}, 3000) end
         dcs.hit(allies.slot[2], axis.flak[1])
         dcs.leave(allies.slot[1]) dcs.leave(allies.slot[2]) dcs.units[allies.slot[3]].exists = \
         false
         dcs.run(60) dcs.event('CRASH', allies.slot[1])
         dcs.units[allies.slot[4]].exists = false dcs.run(2) dcs.stop()"
    ));
    let verdicts =
        [1, 2, 3, 4, 5].map(|slot| verdict(&tally, &server, &format!("allies.slot[{slot}]")));
    assert_eq!(
        verdicts,
        [(Ready, false), (Damaged, true), (Lost, true), (Ready, false), (Ready, false)]
    );
}

#[test]
fn trucks_take_about_forty_minutes_and_a_stuck_one_is_reported() {
    let night = Night::new(Orders { cards: [&[], &["Get Me Those Supplies NOW"]], ..USUAL });
    let (server, tally) = night.fly(
        "dcs.run(600) dcs.units[axis.truck[1]].isStuck = true dcs.kill(axis.truck[2]) \
         dcs.kill(axis.truck[3]) dcs.run(2100)",
    );
    assert!(
        tally
            .findings
            .iter()
            .filter(|finding| finding.outcome == Arrived)
            .all(|finding| (35 * 60..45 * 60).contains(&finding.second.unwrap()))
    );
    let stuck = finding(&tally, &server, "axis.truck[1]").unwrap();
    assert!(stuck.question.is_some() && stuck.evidence.contains("with 6.5 NM to go"), "{stuck:?}");
    night.import(server.log());
    assert_eq!(night.close().strength(Axis).points, 114);
}

#[test]
fn cards_delay_and_advance_the_bombers_but_the_briefing_keeps_its_times() {
    let release = |cards| {
        let server = Night::new(Orders { cards: [&[], cards], ..USUAL }).serve(Allies);
        server.play("repeat dcs.run(1) until dcs.released");
        (
            server.get::<f64>("dcs.released / 60"),
            server.get::<String>("dictionary[mission.descriptionBlueTask]"),
        )
    };
    let [planned, late, early] =
        [&[][..], &["Formation Problems"], &["Miscommunication"]].map(release);
    assert!(
        planned.0 >= 35.0
            && (9.9..20.1).contains(&(late.0 - planned.0))
            && (4.9..10.1).contains(&(planned.0 - early.0)),
        "{} {} {}",
        planned.0,
        late.0,
        early.0
    );
    assert_eq!([&late.1, &early.1], [&planned.1; 2]);
}

#[test]
fn bombers_that_keep_their_bombs_or_fall_by_themselves_are_reported() {
    let (server, tally) = Night::usual()
        .fly("dcs.bombsHang = true dcs.run(100) dcs.kill(allies.bomber[1]) dcs.run(3600)");
    assert!(remarks(&tally).contains("No bomber released a bomb."));
    assert_eq!(verdict(&tally, &server, "allies.bomber[1]"), (Lost, true));
    assert!(
        finding(&tally, &server, "allies.bomber[2]")
            .unwrap()
            .evidence
            .starts_with("Reached its exit")
    );
    assert!(!server.get::<bool>("dcs.units[allies.bomber[2]].exists"), "it leaves the map");
}

#[test]
fn intel_comes_only_from_those_who_come_home() {
    let scenario = "dcs.bombsHang = true for _, name in ipairs(allies.bomber) do \
                    dcs.units[name].isStuck = true end
         dcs.takeOff(allies.slot[1], 'Ann') local gun = dcs.units[axis.flak[1]]
         dcs.moveTo(allies.slot[1], gun.x + 3700, gun.y, 3000)";
    for (ending, is_reported) in
        [("dcs.land(allies.slot[1])", true), ("dcs.kill(allies.slot[1])", false)]
    {
        let night = Night::usual();
        let (server, _) = night.fly(&format!("{scenario} {ending}"));
        let war = night.close().war();
        let (intel, (north, east)) = (
            &war.view(Seat::Commander(Allies)).camps.allies.unwrap().intel,
            server.get::<(i32, i32)>("dcs.units[axis.flak[1]].x, dcs.units[axis.flak[1]].y"),
        );
        assert_eq!(
            intel
                .iter()
                .any(|seen| (seen.kind, seen.at.north, seen.at.east) == (Kind::Flak, north, east)),
            is_reported
        );
        assert!(intel.iter().all(|seen| {
            seen.at
                .is_within(2.0 * 1852.0 + 50.0, adjutant_air::map::Point::new(north + 3700, east))
        }));
    }
}

#[test]
fn any_name_survives_the_round_trip() {
    const NAMES: [&str; 6] =
        ["Łukasz", "Müller", "飞行员", "=A|B,c=", "Pont-l'Évêque \"]]\\", "a b:dead=1 00000"];
    let night = Night::new(Orders {
        plan: |_, plan| {
            plan.attack
                .flights
                .iter_mut()
                .flat_map(|flight| &mut flight.pilots)
                .zip(NAMES)
                .for_each(|(slot, name)| *slot = name.into());
            plan.notes = NAMES.join("\n") + "\r\0 -- ]=]";
        },
        ..USUAL
    });
    let server = night.serve(Allies);
    assert!(
        server
            .get::<String>("dictionary[mission.descriptionBlueTask]")
            .contains(&(NAMES.join("\n") + "\r\0 -- ]=]"))
    );
    server.play(
        "for slot = 1, 6 do dcs.takeOff(allies.slot[slot], \
         dcs.units[allies.slot[slot]].group.name:match('%d%-%d (.*)')) end dcs.stop()",
    );
    let log = [
        b"\xef\xbb\xbf",
        server.log().replace('\n', "\r\n").as_bytes(),
        b"2026-03-07 20:00:00.000 INFO    SCRIPTING (Main): ADJUTANT \xff\xfe\r\n",
    ]
    .concat();
    assert_eq!(
        night
            .import(log)
            .findings
            .iter()
            .filter_map(|finding| finding.pilot.as_deref())
            .collect::<Vec<_>>(),
        NAMES
    );
}
