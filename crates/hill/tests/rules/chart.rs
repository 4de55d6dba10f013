//! Each line of the sequence chart, with its edges.

use Control::{Axis, Disputed, Neutral};
use Kind::{Panzer, Reduced, Regular};
use Season::{Autumn, Spring, Summer, Winter};

use crate::table::*;

#[test]
fn step_1_a_low_track_over_germany_costs_resources_and_fanaticism() {
    for (cover, resources, fanaticism) in [(3, 10, 6), (2, 9, 6), (0, 7, 5)] {
        let mut table = Table::new(Spring, 1940);
        table.now().air[3] = cover;
        let now = table.start(1).now();
        assert_eq!((now.resources(&PACK), now.fanaticism), (resources, fanaticism));
    }
}

#[test]
fn step_2_points_add_or_lift_armies_but_never_in_isolation() {
    let mut table = Table::new(Spring, 1940);
    table.put("Norway", Axis, &[Reduced]).now().areas[area("Norway")].is_isolated = true;
    table.start(2).choose(OPERATIONS, Choice::Recruit(area("Berlin")));
    assert!(!table.choices(OPERATIONS).join(" ").contains("Norway"));
    table
        .choose(OPERATIONS, Choice::Lift(area("Berlin"), Reduced))
        .choose(OPERATIONS, Choice::Lift(area("Berlin"), Regular));
    assert_eq!(table.now().areas[area("Berlin")].armies[0].kind, Panzer);
    assert!(
        table
            .choices(OPERATIONS)
            .iter()
            .all(|choice| choice.starts_with("Air") || choice == "Done")
    );
    let now = table.choose(OPERATIONS, Choice::Reinforce(Track::South)).now();
    assert_eq!((now.air[1], now.strategic_warfare, now.step), (2, 2, Step::ProductionTable));
}

#[test]
fn step_3_one_pooled_roll_gives_at_most_one_army() {
    let asked = (0..40).filter(|&seed| {
        let mut table = Table::new(Spring, 1941).seeded(seed);
        table.put("Hungary", Axis, &[]).put("Romania", Axis, &[]).put("Finland", Axis, &[]);
        table.now().satellites = ["Hungary", "Romania", "Finland"].map(country).into();
        table.now().areas[area("Finland")].is_isolated = true;
        assert!(table.start(3).heard("on 3 dice"));
        let is_asked = !table.heard("rolled 0 hits");
        if is_asked {
            assert_eq!(table.choices(OPERATIONS), ["Hungary", "Romania"]);
            table.choose(OPERATIONS, Choice::Deploy(country("Hungary"), area("Hungary")));
        }
        assert_eq!(table.now().count(|_| true), usize::from(is_asked));
        is_asked
    });
    assert!((20..36).contains(&asked.count()));
}

#[test]
fn step_4_the_table_fits_the_resources_and_cutting_goods_costs_fanaticism() {
    let mut table = Table::new(Spring, 1940);
    table.now().extra_resources = -1;
    assert!(table.start(4).choices(PRODUCTION).iter().all(|choice| choice.ends_with("-1")));
    table.choose(PRODUCTION, Choice::Lower(Row::ConsumerGoods)).choose(PRODUCTION, Choice::Done);
    assert!(table.heard("Fanaticism went from 6 to 5"));
}

#[test]
fn step_4_consumer_goods_are_locked_on_the_last_turn_even_above_resources() {
    let mut table = Table::new(Spring, 1945);
    (table.now().extra_resources, table.now().table) = (-9, [1, 0, 0, 0, 0, 0, 2]);
    assert_eq!(table.start(4).now().table, [0, 0, 0, 0, 0, 0, 2]);
    assert!(!Table::new(Spring, 1945).start(4).choices(PRODUCTION).join(" ").contains("Consumer"));
    assert!(Table::new(Winter, 1945).start(4).choices(PRODUCTION).join(" ").contains("Consumer"));
}

#[test]
fn step_5_a_project_needs_its_factor_less_the_marker() {
    let id = card("Night Fighter Radar");
    for (seed, has_marker) in (0..60).map(|seed| (seed, seed % 2 == 0)) {
        let mut table = Table::new(Spring, 1941).seeded(seed);
        table.hold("Night Fighter Radar", Place::Hand).now().marker = has_marker.then_some(id);
        table.start(5).choose(PRODUCTION, Choice::Card(id));
        let needed = 4 - u8::from(has_marker);
        let is_success =
            (needed..=6).any(|rolled| table.heard(&format!("needed {needed} and rolled {rolled}")));
        assert_eq!(table.now().cards[id].progress, u8::from(is_success));
        if is_success {
            assert!(
                table.heard("Blue's Prestige went from 5 to 6") && table.now().marker.is_none()
            );
        } else if !has_marker {
            assert_eq!(table.choose(PRODUCTION, Choice::Card(id)).now().marker, Some(id));
        }
    }
}

#[test]
fn step_6_successful_diplomacy_makes_a_satellite() {
    for seed in 0..20 {
        let mut table = Table::new(Spring, 1940).seeded(seed);
        table.hold("Oil Pact", Place::Hand).start(6).choose(OKW, Choice::Card(card("Oil Pact")));
        let is_success = !table.heard("rolled 1.") && !table.heard("rolled 2.");
        assert_eq!(table.heard("Romania became a Satellite"), is_success);
        assert_eq!(
            table.now().areas[area("Romania")].control,
            if is_success { Axis } else { Neutral }
        );
    }
}

#[test]
fn step_7_a_summer_without_a_military_card_costs_fanaticism() {
    for (season, choice, fanaticism) in [
        (Summer, Choice::Done, 5),
        (Spring, Choice::Done, 6),
        (Summer, Choice::Card(card("Case White")), 6),
    ] {
        let mut table = Table::new(season, 1940);
        table.hold("Case White", Place::Hand).start(7).choose(OKW, choice);
        assert_eq!(
            table.said.iter().any(|said| said == "Fanaticism went from 6 to 5."),
            fanaticism == 5
        );
    }
}

#[test]
fn step_7_a_card_provokes_neutrals_and_starts_the_soviet_war() {
    let mut table = Table::new(Summer, 1941);
    table
        .put("Poland", Axis, &[])
        .hold("Barbarossa", Place::Hand)
        .hold("Case Yellow", Place::Hand)
        .now()
        .table[3] = 4;
    assert!(
        table
            .start(7)
            .choose(OKW, Choice::Card(card("Case Yellow")))
            .heard("Low Countries became Western")
    );
    assert!(table.choose(OKW, Choice::Card(card("Barbarossa"))).heard("The Soviet war began"));
}

#[test]
fn step_8_the_winner_of_the_campaigns_gains() {
    let mut table = Table::new(Spring, 1939);
    (table.now().strategic_warfare, table.now().technology) = (6, 6);
    assert!(
        table.start(8).heard("The West air track went from 2 to 3")
            && table.heard("Blue's Prestige went from 5 to 6")
    );
    let mut table = Table::new(Spring, 1945);
    table.now().usa_at_war = Some(Turn { year: 1941, season: Autumn });
    assert_eq!(table.start(8).choices(PRODUCTION), ["Strategic Warfare -1", "Air: Germany -1"]);
}

#[test]
fn step_9_goes_front_by_front_then_by_rail_then_by_air() {
    let mut table = Table::new(Spring, 1940);
    table.put("Rhineland", Axis, &[Regular, Panzer]).put("Berlin", Axis, &[Reduced]).start(9);
    let march = |from, to, army| Choice::March { from: area(from), to: area(to), army };
    assert!(!table.choices(OPERATIONS).join(" ").contains("Berlin"));
    table
        .choose(OPERATIONS, march("Rhineland", "Hamburg", Regular))
        .choose(OPERATIONS, march("Rhineland", "Hamburg", Panzer));
    assert_eq!(table.choices(OPERATIONS), ["Panzer army: Hamburg to Rhineland", "Next Front"]);
    assert_eq!(
        table.choose(OPERATIONS, Choice::Next).choices(OPERATIONS),
        ["Reduced army: Berlin to Prussia", "On to transfers"]
    );
    assert_eq!(
        table.choose(OPERATIONS, Choice::Next).choices(OPERATIONS),
        ["Reduced army in Berlin", "On to aircraft"]
    );
    table
        .choose(OPERATIONS, Choice::Entrain(area("Berlin"), Reduced))
        .choose(OPERATIONS, Choice::Area(area("Bavaria")));
    assert_eq!(
        table.choose(OPERATIONS, Choice::Fly { from: Track::East, to: Track::West }).now().air,
        [3, 1, 3, 3]
    );
}

#[test]
fn step_10_armies_set_the_number_of_heads() {
    for (armies, heads) in [(1, 0), (2, 1), (4, 1), (5, 2)] {
        let mut table = Table::new(Spring, 1940);
        table
            .put("Berlin", Axis, &vec![Regular; armies])
            .give(OKW, "Bock", Status::Available)
            .start(10);
        assert_eq!(
            table.now().posts.iter().filter(|&&post| post == Post::Area(area("Berlin"))).count(),
            heads
        );
    }
}

#[test]
fn step_10_the_most_junior_goes_and_personnel_breaks_ties() {
    let mut table = Table::new(Spring, 1940);
    table
        .put("Berlin", Axis, &[Regular; 4])
        .head(OKW, "Bock", "Berlin")
        .head(OKW, "Guderian", "Berlin");
    assert!(table.start(10).heard("Guderian left his post"));
    table.head(OKW, "Leeb", "Berlin").war.cliques[0].standing.reviewed.push(Step::Command);
    assert_eq!(table.start(10).choices(PERSONNEL), ["Bock", "Leeb"]);
    assert!(table.choose(PERSONNEL, Choice::General(general("Bock"))).heard("Bock left his post"));
}

#[test]
fn step_10_the_questioned_go_unless_paid_for_and_the_senior_is_appointed() {
    let mut table = Table::new(Spring, 1940);
    table.give(OKW, "Bock", Status::Questioned(Post::Front(Front::South))).give(
        OKW,
        "List",
        Status::Questioned(Post::Front(Front::West)),
    );
    table
        .give(OKW, "Guderian", Status::Available)
        .give(PRODUCTION, "Leeb", Status::Available)
        .start(10);
    assert!(
        table
            .choose(OKW, Choice::General(general("Bock")))
            .heard("Grey's Prestige went from 5 to 4")
    );
    assert!(table.choose(OKW, Choice::Done).heard("List was dismissed"));
    table
        .choose(OKW, Choice::General(general("Guderian")))
        .choose(PRODUCTION, Choice::General(general("Leeb")));
    assert!(table.heard("Leeb took command of the Western Front"));
}

#[test]
fn step_11_pawns_go_to_disputed_or_adjacent_areas_and_across_lines_if_amphibious() {
    let mut table = Table::new(Spring, 1940);
    table.put("Low Countries", WESTERN, &[]).put("Paris", Disputed(Bloc::Western), &[]).put(
        "Norway",
        WESTERN,
        &[],
    );
    assert_eq!(
        table.hold("Case Yellow", Place::InPlay).start(11).choices(OKW),
        ["Low Countries", "Paris", "Lorraine", "Done"]
    );
    assert!(
        table
            .hold("Weser Exercise", Place::InPlay)
            .start(11)
            .choices(OKW)
            .contains(&"Norway".to_owned())
    );
    table.choose(OKW, Choice::Area(area("Norway"))).choose(OKW, Choice::Done);
    assert!(
        table.heard("“Case Yellow” was discarded") && table.heard("Fanaticism went from 6 to 5")
    );
    assert!(!table.heard("Weser Exercise"));
}

#[test]
fn step_12_attacks_every_exposed_area_unless_a_marker_says_no() {
    let mut table = Table::new(Spring, 1944);
    assert_eq!(
        table
            .put("Norway", Disputed(Bloc::Western), &[])
            .put("Poland", Axis, &[])
            .start(12)
            .pawns(),
        ["Rhineland", "Bavaria", "Norway"]
    );
    let mut table = Table::new(Spring, 1944);
    table.now().no_western_offensive = true;
    assert!(
        !table.start(12).heard("attacked")
            && table.pawns().is_empty()
            && !table.now().no_western_offensive
    );
}

#[test]
fn step_12_landings_need_a_marker_and_no_winter_and_spare_germany_until_1944() {
    let lands = |season, year, markers, beach| {
        (0..12).any(|seed| {
            let mut table = Table::new(season, year).seeded(seed);
            table.put("Normandy", beach, &[]).now().landings_in_box = markers;
            table.start(12).heard("landed")
        })
    };
    assert!(
        lands(Spring, 1943, 1, Axis)
            && !lands(Winter, 1943, 1, Axis)
            && !lands(Spring, 1943, 0, Axis)
    );
    assert!(!lands(Spring, 1943, 1, WESTERN) && lands(Spring, 1944, 1, WESTERN));
}

#[test]
fn step_13_needs_the_soviet_war_and_drives_neutrals_into_the_axis() {
    let arranged = |is_at_war: bool| {
        let mut table = Table::new(Spring, 1942);
        table.put("Poland", Axis, &[]).now().ussr_at_war =
            is_at_war.then_some(Turn { year: 1941, season: Summer });
        table
    };
    assert!(arranged(false).start(13).pawns().is_empty());
    let mut table = arranged(true);
    table.now().areas[area("Poland")].is_spared = true;
    assert_eq!(table.start(13).pawns(), ["Prussia", "Hungary", "Romania", "Finland"]);
    assert!(
        table.heard("Finland became a Satellite")
            && table.now().areas[area("Turkey")].control == Neutral
    );
    let mut table = arranged(true);
    (table.now().no_soviet_line, table.now().areas[area("Poland")].is_spared) = (true, true);
    let now = table.start(13).now();
    assert!(now.pawns.is_empty() && !now.no_soviet_line && !now.areas[area("Poland")].is_spared);
}

#[test]
fn step_14_france_surrenders_when_every_objective_is_held() {
    let mut table = Table::new(Spring, 1940);
    for name in ["Low Countries", "Picardy", "Paris", "Normandy"] {
        table.put(name, Axis, &[]);
    }
    let now = table.hold("Case Yellow", Place::InPlay).start(14).now();
    assert_eq!(["Brittany", "Provence"].map(|name| now.areas[area(name)].control), [Axis, Neutral]);
    assert_eq!(now.cards[card("Case Yellow")].place, Place::Gone);
}

#[test]
fn step_14_failure_counts_only_in_the_turns_last_phase() {
    for (season, phase, name, is_questioned, is_discarded) in [
        (Summer, 1, "Northern Light", false, false),
        (Summer, 2, "Northern Light", true, true),
        (Summer, 2, "Typhoon", true, false),
        (Autumn, 1, "Typhoon", true, true),
    ] {
        let mut table = Table::new(season, 1941);
        let target = if name == "Typhoon" { "Smolensk" } else { "Leningrad" };
        table
            .put(target, Disputed(Bloc::Soviet), &[Regular; 2])
            .head(OKW, "Bock", target)
            .head(OKW, "Leeb", "Berlin");
        table.hold(name, Place::InPlay).now().phase = phase;
        table.start(14);
        assert_eq!(
            (table.heard("Bock was Questioned"), table.heard("was discarded")),
            (is_questioned, is_discarded)
        );
        assert!(!table.heard("Leeb was Questioned"));
    }
}

#[test]
fn step_14_questions_a_head_whose_attack_failed() {
    let mut table = Table::new(Spring, 1941);
    table
        .put("Picardy", Axis, &[Reduced; 2])
        .head(OKW, "Leeb", "Picardy")
        .hold("Sea Lion", Place::InPlay)
        .now()
        .no_western_offensive = true;
    assert!(
        table.start(11).choose(OKW, Choice::Area(area("England"))).heard("Leeb was Questioned")
    );
}

#[test]
fn step_15_a_closed_port_isolates_and_the_next_check_costs_a_step() {
    let mut table = Table::new(Spring, 1941);
    table.put("Norway", Axis, &[Regular]).put("Finland", Axis, &[]);
    assert!(!table.start(15).heard("Isolated"));
    table.now().air = [1; 4];
    assert!(
        table.start(15).heard("Norway is Isolated")
            && !table.heard("Finland")
            && !table.heard("The armies")
    );
    table.now().phase = 2;
    assert!(table.start(15).heard("The armies in Norway went from 2 steps to 1"));
}

#[test]
fn step_16_automatic_victory_needs_a_spread_of_20_and_one_leader() {
    for (prestige, is_won) in
        [([24, 9, 9, 5], false), ([25, 9, 9, 5], true), ([25, 25, 9, 5], false)]
    {
        let mut table = Table::new(Spring, 1941);
        table.now().prestige = prestige;
        assert_eq!(table.start(16).cause(), is_won.then_some(Cause::AutomaticVictory));
    }
}

#[test]
fn step_16_germany_collapses_when_the_die_beats_its_disks() {
    for (lost, expected) in [(0, 0..1), (1, 10..32), (3, 45..76), (4, 120..121)] {
        let collapses = (0..120).filter(|&seed| {
            let mut table = Table::new(Spring, 1944).seeded(seed);
            table.put("Berlin", Disputed(Bloc::Soviet), &[]);
            for name in &["Prussia", "Austria", "Bavaria", "Hamburg"][..lost] {
                table.put(name, SOVIET, &[]);
            }
            table.start(16).cause() == Some(Cause::Collapse)
        });
        assert!(expected.contains(&collapses.count()), "{lost} lost");
    }
}

#[test]
fn step_17_pays_and_tidies_up() {
    let mut table = Table::new(Autumn, 1942);
    table
        .head(OKW, "Bock", "Berlin")
        .give(OPERATIONS, "Hoth", Status::Activated)
        .hold("Typhoon", Place::Hand);
    (table.now().merit, table.now().landings_on_map) = ([0, 0, 9, 3], 2);
    table.start(17);
    assert!(
        table.heard("The USA enters")
            && table.heard("Stalin")
            && table.heard("Encirclement")
            && !table.heard("Casablanca")
    );
    let now = table.now();
    assert_eq!((now.prestige, now.landings_in_box), ([7, 6, 8, 6], 3));
    assert_eq!(
        (now.generals[general("Hoth")].status, now.cards[card("Typhoon")].place),
        (Status::Available, Place::Deck)
    );
}

#[test]
fn steps_18_and_19_go_by_least_prestige_and_then_from_personnel() {
    let mut table = Table::new(Winter, 1940);
    table.now().prestige = [9, 3, 7, 5];
    table
        .start(18)
        .choose(Player::Green, Choice::Section(Section::Okw))
        .choose(Player::Red, Choice::Section(Section::Production));
    table.choose(Player::Blue, Choice::Section(Section::Personnel));
    assert_eq!(table.now().holder(Section::Operations), Player::Grey);
    assert_eq!((table.choices(Player::Blue).len(), table.now().picks), (24, [6; 4]));
}

#[test]
fn step_20_plans_five_four_and_four() {
    let mut table = Table::new(Winter, 1943);
    table.start(20);
    for player in [[OKW; 9].as_slice(), &[PRODUCTION; 4]].concat() {
        let first = table.war.cliques[player as usize].choices[0];
        table.choose(player, first);
    }
    let now = table.war.now;
    let held =
        |deck| now.cards_at(Place::Hand).filter(|&id| PACK.directives[id].deck == deck).count();
    assert_eq!(
        ([Deck::Military, Deck::Political, Deck::Production].map(held), now.step),
        ([5, 4, 4], Step::GermanReplacements)
    );
}
