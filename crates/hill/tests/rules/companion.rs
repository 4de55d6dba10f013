//! The table companion. Its walk through a year is in the browser tests.

use adjutant_engine::{Game, Match};
use adjutant_hill::{
    Season, Step, Turn,
    companion::{Action, Companion, Counter, Party, Seat, Sheet},
};

fn party(scenario: &str) -> Party {
    Party::new(&["Ann".to_owned(), " ".to_owned(), "Ben".to_owned()], Some(scenario), false)
        .unwrap()
}

fn take<'a>(table: &'a mut Match<Companion>, action: Action) -> &'a Sheet {
    table.act(Seat::Table, action).unwrap();
    &table.state.sheet
}

fn at_step(party: &Party, step: Step) -> Match<'_, Companion> {
    let mut table = Match::start(party, 1).0;
    while take(&mut table, Action::Next).step != step {}
    table
}

#[test]
fn automatic_victory_is_called_at_a_lead_of_twenty() {
    let party = party("1939-45");
    for (by, ending) in [(19, None), (20, Some("Automatic Victory: Ben wins."))] {
        let mut table = at_step(&party, Step::SupplyCheck);
        take(&mut table, Action::Adjust { counter: Counter::Prestige(1), by });
        assert_eq!(take(&mut table, Action::Next).ending.as_deref(), ending);
        assert_eq!(take(&mut table, Action::Back).ending, None);
    }
}

#[test]
fn collapse_takes_a_real_die_or_rolls_a_new_one_each_time() {
    let party = party("1943-45");
    let mut table = at_step(&party, Step::VictoryCheck);
    for (disks, die, collapses) in [(4, 4, false), (4, 5, true), (2, 1, true), (6, 6, false)] {
        assert_eq!(
            take(&mut table, Action::Collapse { disks, die: Some(die) }).ending.is_some(),
            collapses
        );
        assert!(table.act(Seat::Table, Action::Collapse { disks, die: None }).is_err());
        take(&mut table, Action::Back);
    }
    let rolls = [(); 2].map(|()| {
        let rolls = table.act(Seat::Table, Action::Collapse { disks: 3, die: None }).unwrap().rolls;
        take(&mut table, Action::Back);
        rolls[0].index
    });
    assert_eq!(rolls, [1, 2]);
}

#[test]
fn the_table_sets_the_phases_and_reminders_follow_the_calendar() {
    let party = party("1939-41");
    let mut table = at_step(&party, Step::Bombing);
    take(&mut table, Action::Phases(3));
    let mut reminders = Vec::new();
    while !table.state.is_over() {
        let sheet = take(&mut table, Action::Next);
        reminders.extend(sheet.reminders(&party).map(|text| (text, sheet.turn, sheet.phase)));
    }
    let when = |words| {
        reminders
            .iter()
            .filter(|(text, ..)| text.contains(words))
            .map(|&(_, turn, phase)| (turn, phase))
            .collect::<Vec<_>>()
    };
    assert_eq!(when("are locked"), [(party.last, 1)]);
    assert_eq!(when("A summer without"), [(Turn { year: 1940, season: Season::Summer }, 1)]);
    assert_eq!(
        when("any other card fails").iter().map(|&(_, phase)| phase).collect::<Vec<_>>(),
        [3, 1, 1, 2, 1, 1, 1]
    );
    assert!(when("Landings come first").is_empty() && when("Only once the USSR").is_empty());
}

#[test]
fn nonsense_is_refused() {
    let party = party("1942-45");
    let mut table = at_step(&party, Step::ProductionDirective);
    let project = |factor, die| Action::Project { factor, has_marker: true, die };
    for action in [
        project(0, None),
        project(3, Some(7)),
        Action::Phases(0),
        Action::Reckon(Vec::new()),
        Action::Adjust { counter: Counter::Prestige(2), by: 1 },
    ] {
        assert!(table.act(Seat::Table, action.clone()).is_err(), "{action:?}");
    }
    assert!(table.act(Seat::Public, Action::Next).is_err());
    assert!(Party::new(&[], None, false).is_err());
}
