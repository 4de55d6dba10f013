//! A11: each card alone, and each pair that interacts.

use adjutant_air::{
    Action, Kind, Phase, Seat, Side,
    map::NM,
    mission::Shift,
    plan::{Basket, Start},
    planner,
    response::Response,
    rules::{Card, Effect, FighterCount},
    tally::{Finding, Outcome},
    weather::{Sky, Wind},
};
use adjutant_engine::Game;

use crate::island::*;

const LUCKY: &str = "Lucky Strike";
const SHELL: &str = "Shell Game";
const GOOD: &str = "Pray for Good Weather";
const BAD: &str = "Pray for Bad Weather";
const SUPPLIES: &str = "Get Me Some Supplies";
const NOW: &str = "Get Me Those Supplies NOW";
const LATE: &str = "Formation Problems";
const EARLY: &str = "Miscommunication";
const SURPRISE: &str = "Surprise Attack";
const BEER: &str = "Let Me Buy You Guys a Beer";
const QUEENS: &str = "Hangar Queens";

fn arrived(side: Side, trucks: std::ops::RangeInclusive<u32>) -> Vec<Finding> {
    trucks
        .map(|number| Finding::new(unit(side, Kind::Truck, number), Outcome::Arrived, ""))
        .collect()
}

fn shift(war: &War) -> Shift {
    war.game.state.operations.allies.as_ref().unwrap().shift
}

fn wars() -> impl Iterator<Item = War> {
    let setup = setup_with(|_| {});
    (0..60).map(move |seed| War::of(setup, seed))
}

#[test]
fn a_week_allows_three_points_of_cards_from_the_hand() {
    let war = &mut War::new();
    let plan = Action::Plan(Box::new(war.plan(Allies, &[LUCKY, LATE])));
    assert_eq!(
        war.faults(Allies, &plan),
        "A11: a week's cards may be worth 3; these are worth 4 (cards)"
    );
    war.camp_mut(Allies).deck.hand = vec![LATE.into(), BEER.into()];
    assert!(war.faults(Allies, &plan).contains("you hold no \"Lucky Strike\""));
}

#[test]
fn lucky_strike_adds_half_and_at_least_one() {
    for (hit, destroyed) in [(0, 1), (1, 2), (4, 6), (5, 8), (19, 20)] {
        let war = &mut War::new();
        assert!(!war.lock(&[LUCKY], &[]).until(Phase::Missions).knows_of(Axis, LUCKY));
        war.fly(bombed(Axis, Kind::Building, hit), vec![]);
        assert_eq!(
            (20 - war.count(Axis, Kind::Building), war.count(Axis, Kind::Hangar)),
            (destroyed, 10)
        );
        assert!(war.knows_of(Axis, LUCKY));
    }
}

#[test]
fn lucky_strike_needs_bombers_and_counts_only_their_work() {
    let war = &mut War::new().under(Sky::Overcast);
    assert_eq!(war.lock(&[LUCKY], &[]).fly(vec![], vec![]).count(Axis, Kind::Building), 20);
    assert!(war.camp(Allies).deck.discards.contains(&LUCKY.to_owned()));

    let strafed = bombed(Axis, Kind::Building, 6)
        .into_iter()
        .map(|finding| Finding { bombed: false, ..finding });
    assert_eq!(
        War::new().lock(&[LUCKY], &[]).fly(strafed.collect(), vec![]).count(Axis, Kind::Building),
        13
    );
}

#[test]
fn lucky_strike_falls_where_the_bombers_were_sent() {
    let war = &mut War::new();
    let mut plan = war.plan(Allies, &[LUCKY]);
    plan.formations[0].target.at = war.game.setup.home(Axis).at;
    plan.formations[0] =
        war.with_command(Allies, |command| planner::reroute(command, &plan.formations[0]).unwrap());
    war.order(Allies, Action::Plan(Box::new(plan)));
    war.camp_mut(Axis).deck.hand.clear();
    war.fly(bombed(Axis, Kind::Hangar, 4), vec![]);
    assert_eq!((war.count(Axis, Kind::Hangar), war.count(Axis, Kind::Building)), (4, 20));
}

#[test]
fn shell_game_restores_half_of_the_buildings_and_no_hangar() {
    for (destroyed, restored) in [(0, 0), (1, 1), (4, 2), (5, 3)] {
        let war = &mut War::new();
        let losses =
            [bombed(Axis, Kind::Building, destroyed), bombed(Axis, Kind::Hangar, 2)].concat();
        // What is lost in both missions is lost once.
        war.lock(&[], &[SHELL]).fly(losses.clone(), losses);
        assert_eq!(
            (war.count(Axis, Kind::Building), war.count(Axis, Kind::Hangar)),
            (20 - destroyed + restored, 8)
        );
    }
}

#[test]
fn lucky_strike_shell_game_and_a_convoy_together() {
    let war = &mut War::new();
    war.lock(&[], &[SUPPLIES]).fly(vec![], vec![]).next_week();
    war.camp_mut(Axis).points = 0;
    war.lock(&[LUCKY], &[SHELL])
        .fly([bombed(Axis, Kind::Building, 5), arrived(Axis, 1..=7)].concat(), vec![]);
    assert_eq!((war.count(Axis, Kind::Building), war.camp(Axis).points), (16, 94));
}

#[test]
fn good_weather_ends_a_storm_keeps_a_fair_sky_and_beats_bad() {
    let mut skies = std::collections::BTreeSet::new();
    for (index, war) in wars().enumerate() {
        let forecast = [Sky::Storms, Sky::Overcast, Sky::PartlyCloudy][index % 3];
        let (allies, axis): (&[_], &[_]) =
            [(&[GOOD][..], &[][..]), (&[BAD], &[GOOD]), (&[GOOD, BAD], &[BAD]), (&[GOOD], &[GOOD])]
                [index % 4];
        let war = &mut war.under(forecast);
        let weather = war.lock(allies, axis).until(Phase::Missions).game.state.weather.unwrap();
        assert!(
            weather.sky.bombers_fly() && weather.wind <= Wind::Breezy && weather.wind_speed <= 7,
            "{weather}"
        );
        assert!(forecast != Sky::PartlyCloudy || weather.sky == forecast);
        skies.insert(weather.sky);
        assert!(!war.until(Phase::Building).knows_of(Allies, GOOD));
    }
    assert_eq!(skies.len(), 2);
}

#[test]
fn bad_weather_is_overcast_and_windy_even_in_place_of_a_storm() {
    for sky in [Sky::Clear, Sky::Storms] {
        let weather = War::new()
            .under(sky)
            .lock(&[], &[BAD])
            .until(Phase::Missions)
            .game
            .state
            .weather
            .unwrap();
        assert_eq!((weather.sky, weather.wind), (Sky::Overcast, Wind::Windy));
        assert!((6..=8).contains(&weather.cloud_density) && (8..=15).contains(&weather.wind_speed));
    }
}

#[test]
fn supplies_drive_next_week_and_wait_out_a_storm() {
    let war = &mut War::new();
    assert!(war.lock(&[SUPPLIES], &[]).knows_of(Axis, SUPPLIES));
    assert_eq!(war.game.state.view(Seat::Commander(Axis)).convoys.allies, [2]);
    assert_eq!(war.fly(vec![], vec![]).camp(Allies).points, 100);

    war.next_week().game.state.sky = Sky::Storms;
    assert_eq!(war.lock(&[], &[]).until(Phase::Building).camp(Allies).points, 200);

    let mut plan = war.next_week().plan(Allies, &[]);
    plan.convoys[0].0[0] = plan.convoys[0].0[0].towards(plan.convoys[0].0[1], 0.5);
    assert!(
        war.faults(Allies, &Action::Plan(Box::new(plan)))
            .contains("a convoy drives for 35 to 45 minutes; this route takes 20")
    );
    assert_eq!(war.lock(&[], &[]).fly(vec![], arrived(Allies, 1..=10)).camp(Allies).points, 320);
    assert!(war.camp(Allies).convoys.is_empty());
}

#[test]
fn supplies_now_are_told_last_minute_and_can_join_another_convoy() {
    let war = &mut War::new();
    war.lock(&[SUPPLIES], &[]).fly(vec![], vec![]).next_week();
    assert!(!war.lock(&[NOW], &[]).knows_of(Axis, NOW));
    assert_eq!(war.game.state.view(Seat::Commander(Axis)).convoys.allies.len(), 1);
    assert!(war.until(Phase::Missions).knows_of(Axis, NOW));
    assert_eq!(war.fly(vec![], arrived(Allies, 8..=20)).camp(Allies).points, 200 + 26);
}

#[test]
fn convoys_arrive_when_the_enemy_cannot_attack() {
    let war =
        &mut War::of(setup_with(|rules| rules.start.axis.fighters = FighterCount::Shared(0)), 1)
            .under(Sky::Overcast);
    war.lock(&[NOW], &[]).until(Phase::Missions);
    assert!(war.game.state.operations.axis.is_none());
    assert_eq!(war.fly(vec![], vec![]).camp(Allies).points, 120);
}

#[test]
fn formation_problems_delay_the_bombers_in_secret() {
    let mut delays = std::collections::BTreeSet::new();
    for mut war in wars() {
        assert!(!war.lock(&[], &[LATE]).until(Phase::Missions).knows_of(Allies, LATE));
        delays.insert(shift(&war).late_minutes);
        assert_eq!(war.game.state.operations.axis.as_ref().unwrap().shift, Shift::default());
        assert!(war.until(Phase::Results).knows_of(Allies, LATE));
    }
    assert_eq!(delays, (10..=20).collect());
}

#[test]
fn miscommunication_moves_the_bombers_along_but_not_within_45_nm() {
    for (minutes, is_stopped) in [([5, 10], false), ([60, 60], true)] {
        let setup =
            setup_with(|rules| {
                rules.cards.iter_mut().filter(|card| card.name == EARLY).for_each(|card| {
                    card.effect = Effect::EarlyBombers { minutes, no_nearer_nm: 45 }
                });
            });
        let war = &mut War::of(setup, 1);
        war.lock(&[], &[EARLY]).until(Phase::Missions);
        let view = war.game.state.view(Seat::Referee);
        let (planned, (flown, _)) = (
            &war.camp(Allies).plan.as_ref().unwrap().formations[0],
            view.mission(setup, Allies).unwrap().raids().next().unwrap(),
        );
        let (gained, nm) = (
            (planned.seconds_to_target() - flown.seconds_to_target()) / 60.0,
            flown.inbound[0].at.distance(flown.target.at) / NM,
        );
        assert!(
            if is_stopped {
                (45.0..45.5).contains(&nm)
            } else {
                (gained - f64::from(shift(war).early_minutes)).abs() < 0.01 && gained >= 5.0
            },
            "{gained} minutes, {nm} NM"
        );
    }
}

#[test]
fn miscommunication_delays_a_surprise_attack_and_adds_to_formation_problems() {
    let roll = |allies: &[&str], axis: &[&str]| {
        shift(War::new().lock(allies, axis).until(Phase::Missions))
    };
    let (late, early) = (roll(&[], &[LATE]).late_minutes, roll(&[], &[EARLY]).early_minutes);
    let minutes = |shift: Shift| (shift.late_minutes, shift.early_minutes);
    assert_eq!(minutes(roll(&[SURPRISE], &[EARLY])), (early, 0));
    assert_eq!(minutes(roll(&[], &[LATE, EARLY])), (late, early));
    assert_eq!(minutes(roll(&[SURPRISE], &[EARLY, LATE])), (late + early, 0));
}

#[test]
fn surprise_attack_starts_the_attack_in_the_air_within_20_nm() {
    let war = &mut War::new();
    let mut plan = war.plan(Allies, &[SURPRISE]);
    assert_eq!(war.faults(Allies, &Action::Plan(Box::new(plan.clone()))), "");
    assert!(plan.defence.flights.iter().all(|flight| flight.start == Start::Hot));
    let Start::Air(start) = &mut plan.attack.flights[0].start else { panic!() };
    start.at = war.game.setup.home(Allies).at.shifted([20.1 * NM, 0.0]);
    assert!(
        war.faults(Allies, &Action::Plan(Box::new(plan)))
            .contains("within 20 NM of your airfield; this one is 20.1 NM out")
    );
}

#[test]
fn flak_needed_elsewhere_takes_two_units_of_the_victims_choice() {
    let war = &mut War::new();
    assert!(war.lock(&["Flak Needed Elsewhere"], &[]).knows_of(Axis, "Flak Needed Elsewhere"));
    let giving = |numbers: &[u32]| {
        Action::Respond(Response {
            give_up: vec![numbers.iter().map(|&number| unit(Axis, Kind::Flak, number)).collect()],
            ..Response::default()
        })
    };
    assert!(war.faults(Axis, &giving(&[3])).contains("must give up 2 flak units"));
    assert!(war.faults(Axis, &giving(&[3, 3])).contains("named once"));
    war.order(Axis, giving(&[3, 5]));
    assert_eq!(war.fly(vec![], vec![]).next_week().camp(Axis).forces.flak, [1, 2, 4, 6, 7, 8]);
}

#[test]
fn the_guns_card_takes_one_of_the_fullest_groups() {
    let war = &mut War::of(setup_with(|rules| rules.start.axis.aaa = 9), 1);
    war.lock(&["You Don't Need All Those Guns"], &[]);
    let giving = |guns: std::ops::RangeInclusive<u32>| {
        Action::Respond(Response {
            give_up: vec![guns.map(|gun| unit(Axis, Kind::Aaa, gun)).collect()],
            ..Response::default()
        })
    };
    for guns in [7..=9, 4..=9] {
        assert!(war.faults(Axis, &giving(guns)).contains("all 6 guns of one of your fullest"));
    }
    war.order(Axis, giving(1..=6));
    assert_eq!(war.until(Phase::Missions).count(Axis, Kind::Aaa), 3);
}

#[test]
fn options_draws_two_in_secret() {
    let war = &mut War::new();
    assert_eq!(war.lock(&["I Need Options"], &[]).camp(Allies).deck.hand.len(), 2);
    assert_eq!(war.fly(vec![], vec![]).camp(Allies).deck.hand.len(), 3);
    assert!(!war.diary(Axis).contains("Allies drew") && !war.knows_of(Axis, "I Need Options"));
}

fn sabotage(war: &mut War, victims: Basket) -> String {
    let mut plan = war.plan(Allies, &["Sabotage"]);
    plan.cards[0].victims = Some(victims);
    let (action, axis) =
        (Action::Plan(Box::new(plan)), Action::Plan(Box::new(war.plan(Axis, &[]))));
    let faults = war.faults(Allies, &action);
    if faults.is_empty() {
        war.order(Allies, action);
        war.order(Axis, axis);
    }
    faults
}

#[test]
fn sabotage_names_30_points_and_strikes_before_the_missions() {
    let war = &mut War::new();
    assert!(
        sabotage(war, Basket { buildings: 2, ..Basket::default() }).contains("these are worth 40")
    );
    assert!(
        sabotage(war, Basket { buildings: 1, aaa: 5, ..Basket::default() })
            .contains("these are worth 28.3")
    );
    assert_eq!(sabotage(war, Basket { buildings: 1, aaa: 6, ..Basket::default() }), "");
    war.until(Phase::Missions);
    assert_eq!((war.count(Axis, Kind::Building), war.count(Axis, Kind::Aaa)), (19, 6));
}

#[test]
fn the_victim_of_sabotage_makes_up_what_it_lacks() {
    let war = &mut War::of(setup_with(|rules| rules.start.axis.flak = 1), 1);
    sabotage(war, Basket { flak: 2, ..Basket::default() });
    let giving = |units: &[(Kind, u32)]| {
        Action::Respond(Response {
            give_up: vec![units.iter().map(|&(kind, number)| unit(Axis, kind, number)).collect()],
            ..Response::default()
        })
    };
    assert!(
        war.faults(Axis, &giving(&[(Kind::Flak, 1)]))
            .contains("takes 30 points' worth; this gives up 15")
    );
    assert!(
        war.faults(Axis, &giving(&[(Kind::Bomber, 29), (Kind::Bomber, 30)]))
            .contains("takes 1 flak unit; this gives up 0")
    );
    assert!(
        war.faults(Axis, &giving(&[(Kind::Flak, 1), (Kind::Bomber, 29), (Kind::Bomber, 30)]))
            .contains("this gives up 45")
    );
    assert_eq!(war.faults(Axis, &giving(&[(Kind::Flak, 1), (Kind::Building, 4)])), "");
}

#[test]
fn after_sabotage_only_what_is_illegal_may_change() {
    let war = &mut War::of(
        setup_with(|rules| {
            (rules.start.axis.fighters, rules.start.axis.bombers) = (FighterCount::Shared(9), 12);
        }),
        1,
    );
    sabotage(war, Basket { fighters: 3, ..Basket::default() });
    let response = war.with_command(Axis, planner::response);
    assert_eq!(
        response.attack.as_ref().map(|wing| (wing.slots(), wing.spares.len())),
        Some((6, 0))
    );
    assert!(
        war.faults(Axis, &Action::Respond(Response { attack: None, ..response.clone() }))
            .contains("you have 3 ready")
    );
    assert!(
        war.faults(Axis, &Action::Respond(Response { formation_sizes: Some(vec![4]), ..response }))
            .contains("12 of the planned bombers are left")
    );

    let mut wing = war.camp(Allies).plan.clone().unwrap().attack;
    wing.flights[0].fuel_percent = 50;
    assert!(
        war.faults(
            Allies,
            &Action::Respond(Response { attack: Some(wing), ..Response::default() })
        )
        .contains("only what the enemy's cards made illegal")
    );
}

#[test]
fn shell_game_does_not_undo_sabotage() {
    let war = &mut War::new();
    let mut plan = war.plan(Allies, &["Sabotage"]);
    plan.cards[0].victims = Some(Basket { buildings: 1, fighters: 1, ..Basket::default() });
    war.order(Allies, Action::Plan(Box::new(plan)));
    let plan = war.plan(Axis, &[SHELL]);
    war.order(Axis, Action::Plan(Box::new(plan)));
    assert_eq!(war.fly(vec![], vec![]).count(Axis, Kind::Building), 19);
}

#[test]
fn a_card_is_data() {
    let major = Card {
        name: "Major Sabotage".into(),
        value: 3,
        copies: 2,
        effect: Effect::Sabotage { points: 45 },
    };
    let war = &mut War::of(setup_with(|rules| rules.cards.push(major)), 1);
    war.lock(&["Major Sabotage"], &[]).until(Phase::Missions);
    assert_eq!((war.count(Axis, Kind::Fighter), war.count(Axis, Kind::Aaa)), (36, 9));
}

#[test]
fn beer_repairs_nine_in_ten_without_a_hangar() {
    let setup = setup_with(|rules| {
        (
            rules.start.allies.hangars,
            rules.start.allies.bombers,
            rules.start.allies.damaged_bombers,
        ) = (0, 0, 200);
    });
    let war = &mut War::of(setup, 1);
    assert_eq!(war.lock(&[BEER], &[]).camp(Allies).repair_chance(&setup.rules), 90);
    assert!((168..=192).contains(&war.fly(vec![], vec![]).count(Allies, Kind::Bomber)));
    assert_eq!(war.next_week().lock(&[], &[]).camp(Allies).repair_chance(&setup.rules), 0);
}

#[test]
fn hangar_queens_repairs_one_of_each_pair_and_the_rest_roll() {
    let damaged = FighterCount::ByType([("P-51".into(), 5), ("Spitfire".into(), 1)].into());
    for cards in [&[QUEENS][..], &[QUEENS, BEER]] {
        let war = &mut War::of(
            setup_with(|rules| rules.start.allies.damaged_fighters = damaged.clone()),
            1,
        );
        war.lock(cards, &[]).fly(vec![], vec![]);
        assert!(
            war.faults(Allies, &Action::Build(Default::default())).contains("choose your pairs")
        );
        let [mustangs, spitfires] = [0, 1].map(|fleet| {
            war.camp(Allies).forces.fighters[fleet]
                .damaged
                .iter()
                .map(|&number| unit(Allies, Kind::Fighter, number))
                .collect::<Vec<_>>()
        });
        assert!(
            war.faults(Allies, &Action::Pair(vec![[mustangs[0], spitfires[0]]]))
                .contains("a pair is of one type")
        );
        let rolls = war
            .game
            .act(Seat::Commander(Allies), Action::Pair(mustangs.as_chunks().0.to_vec()))
            .unwrap()
            .rolls;
        let chance = if cards.contains(&BEER) { 90 } else { 50 };
        let forces = &war.camp(Allies).forces;
        assert_eq!(
            (rolls.len(), forces.count(Kind::Fighter) + forces.pending(Kind::Fighter)),
            (2, 44)
        );
        assert_eq!(
            forces.count(Kind::Fighter) as usize,
            42 + rolls.iter().filter(|roll| roll.value < chance).count()
        );
    }
}

#[test]
fn in_a_storm_six_cards_go_back_to_the_hand() {
    let returned = [LUCKY, SHELL, NOW, LATE, EARLY, SURPRISE];
    for card in rules().cards.iter().filter(|card| !matches!(card.effect, Effect::Weather { .. })) {
        let war = &mut War::new().under(Sky::Storms);
        war.camp_mut(Allies).deck.pile.retain(|name| *name != card.name);
        war.lock(&[&card.name], &[]).until(Phase::Building);
        let (deck, goes_back) = (&war.camp(Allies).deck, returned.contains(&card.name.as_str()));
        assert_eq!(
            (deck.hand.contains(&card.name), deck.discards.contains(&card.name)),
            (goes_back, !goes_back),
            "{}",
            card.name
        );
        assert!(
            !goes_back || !war.knows_of(Axis, &card.name) && war.camp(Allies).convoys.is_empty()
        );
    }
}

#[test]
fn an_empty_deck_is_made_of_the_discards() {
    for reshuffle in [true, false] {
        let war = &mut War::of(setup_with(|rules| rules.deck.reshuffle = reshuffle), 1);
        war.camp_mut(Allies).deck.pile.clear();
        assert_eq!(
            war.lock(&[BEER], &[]).fly(vec![], vec![]).camp(Allies).deck.hand.len(),
            usize::from(reshuffle)
        );
    }
}
