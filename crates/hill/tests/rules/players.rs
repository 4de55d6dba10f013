//! Undoing, overruling, sealed offers and the co-operative score.

use adjutant_engine::Game;

use crate::table::*;

#[test]
fn undo_takes_back_one_choice_at_a_time() {
    let mut table = Table::new(Season::Spring, 1940);
    let start = table.start(2).war.now.clone();
    let first = table.choose(OPERATIONS, Choice::Recruit(area("Berlin"))).war.now.clone();
    table.choose(OPERATIONS, Choice::Reinforce(Track::West));
    assert!(!table.war.view(Seat::Player(OKW)).can_undo);
    assert_eq!(table.act(OPERATIONS, Action::Undo).war.now, first);
    assert_eq!(table.act(OPERATIONS, Action::Undo).war.now, start);
    assert!(!table.war.view(Seat::Player(OPERATIONS)).can_undo);
}

#[test]
fn undo_goes_back_over_steps_and_played_cards_but_not_over_a_roll() {
    let mut table = Table::new(Season::Spring, 1940);
    table
        .hold("Soviet Trade Agreement", Place::Hand)
        .hold("Oil Pact", Place::Hand)
        .hold("Case Yellow", Place::Hand)
        .now()
        .table = [0, 0, 0, 2, 2, 0, 0];
    let start = table.start(6).war.now.clone();
    table.choose(OKW, Choice::Card(card("Soviet Trade Agreement"))).choose(OKW, Choice::Done);
    assert_eq!(table.now().step, Step::MilitaryDirective);
    assert_eq!(table.act(OKW, Action::Undo).act(OKW, Action::Undo).war.now, start);
    assert!(table.choose(OKW, Choice::Card(card("Oil Pact"))).heard("rolled"));
    assert!(!table.war.view(Seat::Player(OKW)).can_undo);
}

#[test]
fn undo_stays_open_until_a_rival_chooses() {
    let mut table = Table::new(Season::Autumn, 1940);
    let start = table.start(17).war.now.clone();
    let [first, second] = [0, 1].map(|place| start.order[place]);
    assert_eq!(
        table.choose(first, Choice::Section(Section::Okw)).act(first, Action::Undo).war.now,
        start
    );
    assert!(table.choices(second).is_empty());
    table
        .choose(first, Choice::Section(Section::Okw))
        .choose(second, Choice::Section(Section::Personnel));
    assert_eq!(
        [first, second].map(|player| table.war.view(Seat::Player(player)).can_undo),
        [false, true]
    );
}

#[test]
fn a_sealed_offer_can_be_taken_back_until_the_reveal() {
    let mut table = Table::new(Season::Spring, 1940);
    table.give(OKW, "Bock", Status::Available).give(PERSONNEL, "Leeb", Status::Available);
    // With her one general offered, the other posts are answered for her.
    assert!(table.start(10).choose(OKW, Choice::General(general("Bock"))).choices(OKW).is_empty());
    assert_eq!(table.act(OKW, Action::Undo).choices(OKW), ["Bock", "Nobody"]);
    table
        .choose(OKW, Choice::General(general("Bock")))
        .choose(PERSONNEL, Choice::General(general("Leeb")));
    assert!(
        table.heard("Red put Leeb forward") && !table.war.view(Seat::Player(PERSONNEL)).can_undo
    );
}

#[test]
fn an_overrule_leaves_earlier_decisions_standing() {
    let mut table = Table::new(Season::Spring, 1940);
    table.hold("West Wall", Place::Hand).now().table = [0, 0, 0, 0, 0, 0, 0];
    table.war.cliques[0].standing.reviewed = vec![Step::ProductionDirective];
    table
        .start(4)
        .choose(PRODUCTION, Choice::Raise(Row::Production))
        .choose(PRODUCTION, Choice::Done);
    table.choose(PRODUCTION, Choice::Card(card("West Wall"))).choose(OKW, Choice::Overrule);
    assert_eq!(
        (table.now().row(Row::Production), table.choices(OKW)),
        (1, vec!["West Wall".to_owned(), "Done".to_owned()])
    );
}

#[test]
fn high_air_tracks_wear_and_people_expect_more_each_year() {
    let mut table = Table::new(Season::Spring, 1940);
    table.now().air = [3, 4, 6, 0];
    assert_eq!(table.start(1).now().air, [3, 3, 5, 0]);
    for (year, goods, after) in [(1940, 2, 7), (1940, 1, 6), (1942, 4, 7), (1942, 1, 4)] {
        let mut table = Table::new(Season::Autumn, year);
        table.now().events_drawn.fill(true);
        table.now().table[Row::ConsumerGoods as usize] = goods;
        assert_eq!(table.start(17).now().fanaticism, after, "{year}: {goods}");
    }
}

#[test]
fn the_strong_bot_stops_when_its_time_is_up() {
    let table = Table::new(Season::Autumn, 1939);
    let (view, asked) = (table.war.view(table.war.waiting_for()[0]), std::cell::Cell::new(0));
    let action = War::think(&table.setup, &view, &mut adjutant_engine::Rng::with_seed(1), &|| {
        asked.replace(asked.get() + 1) < 3
    });
    assert!(asked.get() == 4 && War::allows(&table.setup, &view, &action.unwrap()).is_ok());
}

#[test]
fn okw_overrules_once_a_turn_and_pays_for_it() {
    let mut table = Table::new(Season::Spring, 1940);
    table.war.cliques[0].standing.reviewed = vec![Step::GermanReplacements, Step::ProductionTable];
    table
        .start(2)
        .choose(OPERATIONS, Choice::Recruit(area("Berlin")))
        .choose(OPERATIONS, Choice::Done);
    assert_eq!(table.choices(OKW), ["Allow", "Overrule"]);
    let now = table.choose(OKW, Choice::Overrule).now();
    assert_eq!((now.prestige, now.count(|_| true)), ([4, 6, 5, 5], 0));
    table
        .choose(OKW, Choice::Recruit(area("Hamburg")))
        .choose(OKW, Choice::Done)
        .choose(PRODUCTION, Choice::Done);
    assert!(table.now().step > Step::ProductionTable);
}

#[test]
fn the_trailing_players_offer_leads_and_a_win_pays() {
    let mut table = Table::new(Season::Autumn, 1939);
    table
        .put("Berlin", Control::Axis, &[Kind::Panzer; 5])
        .hold("Case White", Place::InPlay)
        .now()
        .prestige[3] = 2;
    table.give(OKW, "Rundstedt", Status::Available).give(PERSONNEL, "Guderian", Status::Available);
    table
        .start(11)
        .choose(OKW, Choice::Area(area("Poland")))
        .choose(OKW, Choice::General(general("Rundstedt")));
    table.choose(PERSONNEL, Choice::General(general("Guderian")));
    assert!(
        table.heard("Guderian led")
            && table.heard("on 9 dice (leader +3, air +1)")
            && table.heard("Red's Prestige went from 2 to 3")
    );
    assert_eq!(table.now().areas[area("Poland")].germans(), 5);
}

#[test]
fn a_cooperative_game_is_scored_together() {
    for (fanaticism, winners) in [(10, 4), (9, 0)] {
        let mut table = Table::of(Mode::Cooperative, Season::Spring, 1945);
        for name in ["Paris", "Kiev", "Belarus", "Brittany", "Normandy"] {
            table.put(name, Control::Axis, &[]);
        }
        table.put("Moscow", Control::Disputed(Bloc::Soviet), &[]).now().areas[area("Rhineland")]
            .is_fortified = true;
        table.now().fanaticism = fanaticism;
        let ending = table.start(16).war.now.ending.clone().unwrap();
        assert_eq!(
            (ending.points, ending.winners.len()),
            (Some(usize::from(fanaticism) + 6), winners)
        );
    }
}

#[test]
fn nobody_is_asked_to_pick_all_the_generals_that_are_left() {
    let mut table = Table::new(Season::Autumn, 1939);
    table.start(19);
    let mut pools = Vec::new();
    while table.now().step == Step::NewGenerals {
        let player = table.now().decider().unwrap();
        let choices = table.war.view(Seat::Player(player)).choices().to_vec();
        if matches!(table.now().question, Some(Question::NewGenerals { .. })) {
            pools.push(choices.len());
        }
        table.choose(player, *choices.last().unwrap());
    }
    assert_eq!(pools, [12, 11, 10, 9, 8, 7, 6, 5, 4]);
}
