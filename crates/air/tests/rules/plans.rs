//! A2 to A4, and where things may stand.

use adjutant_air::{
    Action, Kind, Phase, Seat,
    layout::Layout,
    map::{NM, Point},
    plan::{Formation, Load, Plan, Start, Waypoint},
    planner,
    rules::{Airspeed, Approach},
    weather::Sky,
};
use adjutant_engine::{Game, Match};

use crate::island::*;

fn faults(war: &mut War, change: impl FnOnce(&mut Plan)) -> String {
    let mut plan = war.plan(Allies, &[]);
    change(&mut plan);
    war.faults(Allies, &Action::Plan(Box::new(plan)))
}

/// Straight in from the east to the easternmost target, so that the aim point is the nearest one.
fn straight_in(war: &War, nm: f64, altitude_ft: u32, speed_kt: u32) -> Formation {
    let aim = war.with_command(Allies, |command| {
        command.targets().max_by_key(|target| target.east).unwrap()
    });
    let waypoint =
        |nm: f64| Waypoint { at: aim.shifted([0.0, (nm * NM).ceil()]), altitude_ft, speed_kt };
    Formation {
        size: 12,
        inbound: vec![waypoint(nm)],
        target: waypoint(0.0),
        outbound: vec![waypoint(60.0)],
    }
}

fn raid_faults(war: &mut War, nm: f64, altitude_ft: u32, speed_kt: u32) -> String {
    let formation = straight_in(war, nm, altitude_ft, speed_kt);
    faults(war, |plan| plan.formations = vec![formation])
}

#[test]
fn minimum_minutes_by_altitude() {
    let minutes = [5_000, 10_499, 10_500, 11_499, 11_500, 20_499, 20_500, 30_000]
        .map(|feet| rules().bombers.minutes_out(feet));
    assert_eq!(minutes, [30, 30, 31, 31, 32, 40, 41, 50]);
}

#[test]
fn shortest_routes_at_top_speed() {
    let war = &mut War::new();
    assert_eq!(raid_faults(war, 115.0, 10_499, 230), "");
    assert_eq!(
        raid_faults(war, 114.9, 10_499, 230),
        "A4: at 10,499 ft the formation must start 30 minutes out; this one starts 29 \
         (formations[0])"
    );
    assert_eq!(raid_faults(war, 208.34, 30_000, 250), "");
    assert!(
        raid_faults(war, 208.2, 30_000, 250)
            .contains("must start 50 minutes out; this one starts 49")
    );
    assert!(raid_faults(war, 150.0, 21_000, 250).starts_with(
        "A4: at 21,000 ft the formation must start 41 minutes out; this one starts 36"
    ));
}

#[test]
fn speed_and_altitude_limits() {
    let war = &mut War::new();
    for (feet, top) in [(10_499, 230), (10_500, 240), (20_499, 240), (20_500, 250)] {
        assert_eq!(raid_faults(war, 215.0, feet, top), "");
        assert!(
            raid_faults(war, 215.0, feet, top + 1)
                .contains(&format!("to {top} kt; this leg is at {} kt", top + 1))
        );
    }
    assert!(raid_faults(war, 215.0, 30_001, 250).contains("bombers fly at 5,000 to 30,000 ft"));
    assert!(raid_faults(war, 215.0, 4_999, 200).contains("bombers fly at 5,000 to 30,000 ft"));
    // 140 kt indicated is 229 kt true up there.
    assert!(raid_faults(war, 215.0, 30_000, 228).contains("fly at 229 to 250 kt"));
}

#[test]
fn indicated_limits_stop_at_what_the_type_can_do() {
    let war = &mut War::of(setup_with(|rules| rules.bombers.limits_are = Airspeed::Indicated), 1);
    assert_eq!(raid_faults(war, 215.0, 15_000, 264), "");
    assert!(raid_faults(war, 215.0, 15_000, 265).contains("to 264 kt"));
}

#[test]
fn the_highest_and_fastest_point_before_the_target_counts() {
    let war = &mut War::new();
    let mut formation = straight_in(war, 116.0, 10_000, 230);
    formation.outbound[0] =
        Waypoint { altitude_ft: 25_000, speed_kt: 250, ..formation.outbound[0] };
    assert_eq!(faults(war, |plan| plan.formations = vec![formation.clone()]), "");
    formation.inbound.push(Waypoint {
        altitude_ft: 12_000,
        speed_kt: 240,
        ..formation.outbound[0]
    });
    assert!(
        faults(war, |plan| plan.formations = vec![formation])
            .contains("at 12,000 ft the formation must start 32 minutes out; this one starts 29")
    );
}

#[test]
fn a_dog_leg_counts_only_where_the_route_is_measured() {
    let measured =
        setup_with(|rules| rules.theatres.get_mut("Normandy").unwrap().approach = Approach::Route);
    let dog_leg = |war: &mut War, turn_nm: f64| {
        let mut formation = straight_in(war, turn_nm, 10_000, 230);
        let turn = formation.inbound[0];
        // Back towards the target's own line and out again: near it early if the turn is near.
        formation.inbound = vec![
            Waypoint { at: turn.at.shifted([20.0 * NM, 0.0]), ..turn },
            Waypoint { at: turn.at.shifted([-40.0 * NM, 0.0]), ..turn },
            turn,
        ];
        faults(war, |plan| plan.formations = vec![formation])
    };
    assert!(dog_leg(&mut War::new(), 60.0).contains("must start 30 minutes out"));
    assert_eq!(dog_leg(&mut War::of(measured, 1), 60.0), "");
    assert!(
        dog_leg(&mut War::of(measured, 1), 30.0)
            .contains("until its last 20 minutes the route must keep 45 NM")
    );
}

#[test]
fn parked_spares() {
    let spares = [(8, 40), (7, 21), (7, 20), (4, 20), (8, 9), (8, 8)]
        .map(|(pilots, ready)| rules().spares(Allies, pilots, pilots, ready));
    assert_eq!(spares, [4, 3, 1, 1, 1, 0]);
}

#[test]
fn a_check_lists_every_fault_at_once() {
    let found = faults(&mut War::new(), |plan| {
        plan.attack.flights[0].frequency = 40.0.into();
        plan.attack.flights[0].pilots = vec!["Ann".into(), " ANN ".into()];
        plan.attack.flights[1].load = Load::Rockets;
        plan.attack.spares.pop();
        plan.defence.flights[0].size = 5;
        plan.defence.flights[1].start = Start::Air(plan.formations[0].target);
        plan.formations[0].size = 13;
        plan.flak[0].at = Point::new(60_000, 23_500);
        plan.flak[1].at = Point::new(61_000, 0);
        plan.flak[2].at = plan.aaa[0].at;
        plan.aaa[1].at = Point::new(20_000, 0);
    });
    for fault in [
        "A3: the radio of the P-51 covers 100 MHz to 156 MHz; this flight is on 40 MHz \
         (attack.flights[0])",
        "A3: a pilot has one life in a mission; ANN has two slots",
        "A3: the Spitfire carries no rockets",
        "A3: this team parks 4 spares; the plan parks 3",
        "A3: a team has 4 to 8 pilots; this one has 9",
        "A11: fighters start in the air only in your attack",
        "A4: at most 12 bombers fly in a mission; the plan has 13",
        "A7: a flak unit must stand at least 1000 m inland (flak[0])",
        "A7: a flak unit may not stand on a runway (flak[1])",
        "A7: an AAA group must stand 75 m from a flak unit; this one is 0 m from it (aaa[0])",
        "A7: guns must stand within 15 NM of your airfield; these are 21.6 NM out (aaa[1])",
    ] {
        assert!(found.contains(fault), "{fault}\nis not in\n{found}");
    }
}

#[test]
fn an_area_holds_eight_flak_units_and_three_groups() {
    let war = &mut War::of(
        setup_with(|rules| (rules.start.allies.flak, rules.start.allies.aaa) = (9, 24)),
        1,
    );
    let found = faults(war, |plan| {
        (0..)
            .zip(plan.flak.iter_mut().chain(&mut plan.aaa))
            .for_each(|(place, post)| post.at = Point::new(59_000 + place * 150, -2_500));
    });
    assert!(
        found.contains("at most 8 flak units stand in an area; the airfield area has 9"),
        "{found}"
    );
    assert!(
        found.contains("at most 3 AAA groups stand in an area; the airfield area has 4"),
        "{found}"
    );
}

#[test]
fn a_short_team_needs_the_referee_or_a_shortage() {
    let war = &mut War::new();
    let two_pilots = |plan: &mut Plan| {
        plan.attack.flights.truncate(1);
        (plan.attack.flights[0].size, plan.attack.flights[0].pilots) = (2, Vec::new());
        plan.attack.spares.truncate(1);
    };
    assert!(faults(war, two_pilots).contains("4 to 8 pilots"));
    war.act(Seat::Organiser, Action::AllowShortTeam { side: Allies });
    assert_eq!(faults(war, two_pilots), "");

    let war = &mut War::of(
        setup_with(|rules| {
            rules.start.allies.fighters = adjutant_air::rules::FighterCount::Shared(3);
        }),
        1,
    );
    assert_eq!(war.plan(Allies, &[]).attack.slots(), 3);
    assert_eq!(faults(war, |_| {}), "");
}

#[test]
fn a_plan_can_be_taken_back_until_both_are_in() {
    let war = &mut War::new();
    let plan = Action::Plan(Box::new(war.plan(Allies, &["Sabotage"])));
    let before = war.game.state.clone();
    war.order(Allies, plan);
    war.order(Allies, Action::Withdraw);
    assert_eq!(war.game.state, before);
    assert!(
        war.lock(&[], &[])
            .faults(Allies, &Action::Withdraw)
            .contains("nothing that could be taken back")
    );
}

#[test]
fn the_first_draft_is_last_weeks_plan_mended() {
    let war = &mut War::new();
    let mut plan = war.plan(Allies, &["Surprise Attack"]);
    plan.notes = "Stay with the bombers.".into();
    war.order(Allies, Action::Plan(Box::new(plan.clone())));
    war.until(Phase::Missions).fly(vec![], bombed(Allies, Kind::Flak, 1)).next_week();
    let Some(Action::Plan(draft)) = adjutant_air::Campaign::first_draft(
        war.game.setup,
        &war.game.state.view(Seat::Commander(Allies)),
    ) else {
        panic!()
    };
    assert_eq!(
        (&draft.notes, &draft.formations, &draft.defence),
        (&plan.notes, &plan.formations, &plan.defence)
    );
    assert_eq!(draft.flak, plan.flak[1..]);
    assert!(
        draft.cards.is_empty()
            && draft.attack.flights.iter().all(|flight| flight.start == Start::Hot)
    );
}

#[test]
fn the_two_missions_share_airframes_only_when_they_must() {
    for (fighters, shared) in [(40, 0), (24, 0), (20, 4), (12, 12)] {
        let war = &mut War::of(
            setup_with(|rules| {
                rules.start.allies.fighters = adjutant_air::rules::FighterCount::Shared(fighters);
            }),
            1,
        );
        war.lock(&[], &[]).until(Phase::Missions);
        let [attack, defence] = [Allies, Axis].map(|attacker| {
            let roster = &war.game.state.operations[attacker].as_ref().unwrap().rosters.allies;
            [&roster.fighters[..], &roster.spares].concat()
        });
        assert_eq!(
            attack.iter().filter(|number| defence.contains(number)).count(),
            shared,
            "{fighters} fighters"
        );
    }
}

#[test]
fn overcast_keeps_bombers_home_and_storms_everyone() {
    let war = &mut War::new().under(Sky::Overcast);
    let roster = &war
        .lock(&[], &[])
        .until(Phase::Missions)
        .game
        .state
        .operations
        .allies
        .as_ref()
        .unwrap()
        .rosters
        .allies;
    assert_eq!((roster.bombers.len(), roster.fighters.len()), (0, 8));

    let war = &mut War::new().under(Sky::Storms);
    war.lock(&[], &[]).until(Phase::Building);
    assert_eq!((war.camp(Axis).points, war.camp(Axis).deck.hand.len()), (100, 1));
    assert!(!war.diary(Axis).contains("tally"));
}

#[test]
fn a_layout_is_checked_and_stays_secret_until_both_are_in() {
    let mut war = War { game: Match::start(setup_with(|_| {}), 1).0, events: Vec::new() };
    let mut layout = Layout::of(&war.camp(Allies).forces);
    layout.hangars[0] = Point::new(50_000, 0);
    layout.groups[0].sites[3] = layout.groups[0].centre.shifted([930.0, 0.0]);
    let found = war.faults(Allies, &Action::Layout(layout));
    assert!(
        found.contains("a hangar must stand within 2 NM")
            && found.contains("must fit in a circle 1 NM across"),
        "{found}"
    );

    let layout = planner::layout(war.game.setup, Allies, &mut adjutant_engine::Rng::with_seed(9));
    war.order(Allies, Action::Layout(layout.clone()));
    assert!(war.game.state.view(Seat::Commander(Axis)).landmarks.allies.is_empty());
    war.until(Phase::Planning);
    assert_eq!(Layout::of(&war.camp(Allies).forces), layout);
    assert_eq!(war.game.state.view(Seat::Commander(Axis)).landmarks.allies.len(), 30);
}

#[test]
fn swapping_a_pilot_reopens_and_rerolls_nothing() {
    let war = &mut War::new();
    let before = war.lock(&[], &[]).until(Phase::Missions).game.state.clone();
    let slot = |place: usize| {
        unit(
            Allies,
            Kind::Fighter,
            before.operations.allies.as_ref().unwrap().rosters.allies.fighters[place],
        )
    };
    for place in [0, 1] {
        let outcome = war
            .game
            .act(
                Seat::Commander(Allies),
                Action::Reseat { attacker: Allies, unit: slot(place), pilot: " Ann ".into() },
            )
            .unwrap();
        assert!(outcome.rolls.is_empty());
    }
    assert_eq!(
        war.camp(Allies).plan.as_ref().unwrap().attack.flights[0].pilots,
        ["", "Ann", "", ""]
    );
    assert_eq!(
        (&war.game.state.operations, war.game.state.phase),
        (&before.operations, Phase::Missions)
    );
    assert!(
        war.faults(Axis, &Action::Reseat { attacker: Allies, unit: slot(0), pilot: String::new() })
            .contains("only its commander")
    );
}
