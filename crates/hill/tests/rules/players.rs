//! Undoing, overruling, sealed offers and the co-operative score.

use adjutant_engine::Game;

use crate::table::*;

#[test]
fn undo_takes_back_one_choice_at_a_time_and_stops_at_the_step() {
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
