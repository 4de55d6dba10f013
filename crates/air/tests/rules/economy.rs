//! A6, A7 and A9.

use adjutant_air::{
    Action, Kind, Phase, Seat, Victory, layout::Compound, orders::Orders, planner,
    rules::FighterCount,
};
use adjutant_engine::{Game, Rng};

use crate::island::*;

fn rich_war() -> War {
    let mut war = War::new();
    war.lock(&[], &[]).fly(vec![], bombed(Allies, Kind::Building, 2)).camp_mut(Allies).points =
        5000;
    war
}

fn new_group(war: &War) -> Option<Compound> {
    war.with_command(Allies, |command| planner::compound(command, &mut Rng::with_seed(1)))
}

#[test]
fn starting_forces() {
    let has = War::new().camp(Axis).strength();
    assert_eq!(
        [
            has.fighters,
            has.bombers,
            has.flak,
            has.aaa,
            has.buildings,
            has.hangars,
            has.cards,
            has.points
        ],
        [40, 30, 8, 12, 20, 10, 3, 0]
    );
}

#[test]
fn repair_chance_by_hangars() {
    assert_eq!([10, 7, 0].map(|hangars| rules().repair_chance(hangars)), [50, 35, 0]);
}

#[test]
fn repairs_use_the_hangars_left_after_the_missions() {
    for retry in [true, false] {
        let war = &mut War::of(
            setup_with(|rules| {
                (rules.start.allies.damaged_bombers, rules.repairs.retry) = (100, retry);
            }),
            1,
        );
        war.lock(&[], &[]).fly(vec![], bombed(Allies, Kind::Hangar, 10));
        assert_eq!(
            (war.count(Allies, Kind::Bomber), war.camp(Allies).forces.pending(Kind::Bomber)),
            (30, if retry { 100 } else { 0 })
        );
    }
}

#[test]
fn orders_cost_their_prices_and_arrive_next_week() {
    let war = &mut rich_war();
    war.order(
        Allies,
        Action::Build(Orders {
            fighters: [("Spitfire".into(), 2)].into(),
            bombers: 1,
            flak: 1,
            aaa_lots: 3,
            ..Orders::default()
        }),
    );
    assert_eq!(
        war.count(Allies, Kind::Fighter),
        40,
        "nothing is delivered before both have ordered"
    );
    let has = war.next_week().camp(Allies).strength();
    assert_eq!(
        [has.fighters, has.bombers, has.flak, has.aaa, has.points],
        [42, 31, 9, 21, 5000 - 20 - 15 - 15 - 15]
    );
    assert_eq!(
        war.camp(Allies).forces.aaa.iter().map(|battery| battery.guns.len()).collect::<Vec<_>>(),
        [6, 6, 6, 3]
    );
}

#[test]
fn a_building_takes_two_weeks_or_one_if_rushed() {
    let war = &mut rich_war();
    war.order(
        Allies,
        Action::Build(Orders { buildings: vec![1], rushed: vec![2], ..Orders::default() }),
    );
    assert_eq!(
        (war.next_week().count(Allies, Kind::Building), war.camp(Allies).points),
        (19, 4940)
    );
    assert_eq!(war.quiet_week().camp(Allies).points, 4940 + 95);
    assert!(
        war.faults(Allies, &Action::Build(Orders { buildings: vec![1], ..Orders::default() }))
            .contains("under construction")
    );
    assert_eq!(war.next_week().count(Allies, Kind::Building), 20);
}

#[test]
fn orders_meet_their_limits() {
    let war = &mut rich_war();
    let orders = Orders {
        fighters: [("P-51".into(), 161), ("Zero".into(), 0)].into(),
        bombers: 171,
        flak: 17,
        aaa_lots: 15,
        buildings: vec![1, 1, 3, 21],
        ..Orders::default()
    };
    let found = war.faults(Allies, &Action::Build(orders));
    for fault in [
        "200 fighters; these orders make 201",
        "200 bombers",
        "24 flak units",
        "54 AAA guns; these orders make 57",
        "not \"Zero\"",
        "site 1 is ordered twice",
        "building 3 already stands",
        "no site 21",
    ] {
        assert!(found.contains(fault), "{fault}\nis not in\n{found}");
    }
    assert!(
        war.faults(Axis, &Action::Build(Orders { bombers: 7, ..Orders::default() }))
            .contains("you have 100 points; these orders cost 105")
    );
}

#[test]
fn hangars_and_repairs_are_sold_only_if_priced() {
    let orders = Action::Build(Orders {
        hangars: vec![1],
        repairs: vec![unit(Allies, Kind::Bomber, 31)],
        ..Orders::default()
    });
    for prices in [(None, None), (Some(30), Some(5))] {
        let war = &mut War::of(
            setup_with(|rules| {
                ((rules.prices.hangar, rules.prices.repair), rules.start.allies.damaged_bombers) =
                    (prices, 1);
            }),
            1,
        );
        war.lock(&[], &[]).fly(vec![], bombed(Allies, Kind::Hangar, 10));
        if prices.0.is_none() {
            assert_eq!(war.faults(Allies, &orders).matches("names no price").count(), 2);
            continue;
        }
        war.order(Allies, orders.clone());
        assert_eq!(
            (war.next_week().camp(Allies).points, war.count(Allies, Kind::Bomber)),
            (65, 31)
        );
        assert_eq!(war.quiet_week().next_week().count(Allies, Kind::Hangar), 1);
    }
}

#[test]
fn a_new_group_waits_until_the_newest_has_had_twenty_buildings() {
    let war = &mut rich_war();
    war.order(
        Allies,
        Action::Build(Orders {
            new_group: new_group(war),
            rushed: (21..=39).collect(),
            ..Orders::default()
        }),
    );
    war.next_week().lock(&[], &[]).fly(
        vec![],
        vec![adjutant_air::tally::Finding::new(
            unit(Allies, Kind::Building, 21),
            adjutant_air::tally::Outcome::Lost,
            "",
        )],
    );
    let third = |war: &War| {
        Action::Build(Orders {
            new_group: new_group(war),
            buildings: vec![41],
            ..Orders::default()
        })
    };
    assert!(war.faults(Allies, &third(war)).contains("it has had 19"));
    war.order(Allies, Action::Build(Orders { rushed: vec![21], ..Orders::default() }));
    assert!(war.next_week().quiet_week().faults(Allies, &Action::Withdraw).contains("nothing"));
    assert!(
        war.faults(Allies, &third(war)).contains("it has had 19"),
        "rebuilding does not count again"
    );
    war.order(Allies, Action::Build(Orders { rushed: vec![40], ..Orders::default() }));
    war.next_week().quiet_week();
    assert_eq!(war.faults(Allies, &third(war)), "");
}

#[test]
fn a_new_group_shows_once_a_building_stands_and_displaces_guns() {
    let war = &mut rich_war();
    let group = new_group(war).unwrap();
    war.camp_mut(Allies).plan.as_mut().unwrap().flak[0].at = group.sites[5];
    war.order(
        Allies,
        Action::Build(Orders { new_group: Some(group), buildings: vec![21], ..Orders::default() }),
    );
    let seen = |war: &War| war.game.state.view(Seat::Commander(Axis)).landmarks.allies.len();
    assert_eq!(seen(war.next_week()), 30);
    let old_plan = war.camp(Allies).plan.clone().unwrap();
    assert!(war.faults(Allies, &Action::Plan(Box::new(old_plan))).contains("from a building site"));
    assert_eq!(seen(war.quiet_week().next_week()), 31);
}

#[test]
fn points_can_lapse() {
    let war = &mut War::of(setup_with(|rules| rules.economy.keep_points = false), 1);
    assert_eq!(war.quiet_week().next_week().camp(Allies).points, 0);
}

#[test]
fn a_side_is_beaten_without_buildings_or_the_points_for_one() {
    for (points, phase) in [(19, Phase::Over), (20, Phase::Building)] {
        let war = &mut War::new();
        war.camp_mut(Axis).points = points;
        let state = &war.lock(&[], &[]).fly(bombed(Axis, Kind::Building, 20), vec![]).game.state;
        assert_eq!(state.phase, phase);
        assert!(
            state.ending.is_none_or(
                |ending| (ending.winner, ending.by) == (Some(Allies), Victory::Depletion)
            )
        );
    }
}

#[test]
fn worth_decides_when_both_are_depleted_or_time_is_up() {
    let war = &mut War::new();
    war.lock(&[], &[]).fly(
        bombed(Axis, Kind::Building, 20),
        [bombed(Allies, Kind::Building, 20), bombed(Allies, Kind::Aaa, 1)].concat(),
    );
    assert_eq!(
        war.game.state.ending.map(|ending| (ending.winner, ending.by)),
        Some((Some(Axis), Victory::Worth))
    );

    let war = &mut War::of(
        setup_with(|rules| {
            (
                rules.campaign.last_week,
                rules.start.allies.hangars,
                rules.start.allies.damaged_fighters,
            ) = (1, 0, FighterCount::Shared(40));
        }),
        1,
    );
    let ending = war.quiet_week().game.state.ending.unwrap();
    // 100 points, 40 fighters, 30 bombers, 8 flak, 12 guns, 20 buildings; then 40 halves or 10 hangars.
    assert_eq!((ending.worth.allies, ending.worth.axis, ending.winner), (1690.0, 1690.0, None));
}

#[test]
fn a_commander_may_capitulate_at_any_time() {
    let war = &mut War::new();
    war.lock(&[], &[]).until(Phase::Missions).order(Axis, Action::Capitulate);
    assert_eq!(war.game.state.ending.unwrap().to_string(), "The Allies won: the Axis capitulated.");
    assert_eq!(war.faults(Allies, &Action::Capitulate), "A9: the war is over");
}
