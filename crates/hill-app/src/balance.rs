//! What many wars between bots say of a pack.

use std::collections::BTreeMap;

use adjutant_hill::{
    Setup, Turn, War,
    position::{Cause, Ending},
};
use adjutant_host::Report;
use serde_json::json;

pub fn report(setup: &Setup, wars: &[War]) -> Report {
    let pack = &setup.pack;
    let percent = |test: &dyn Fn(&War) -> bool| {
        (1000 * wars.iter().filter(|war| test(war)).count() / wars.len()) as f64 / 10.0
    };
    let beaten =
        |name: &str, year: u16| {
            percent(&|war| {
                war.now.record.occupied.iter().any(|&(country, turn)| {
                    pack.countries[country].name == *name && turn.year <= year
                })
            })
        };
    let is_by_1942 = |turn: Option<Turn>| turn.is_some_and(|turn| turn.year <= 1942);
    let measures = [
        ("Poland beaten in 1939", beaten("Poland", 1939)),
        ("France surrenders by the end of 1940", beaten("France", 1940)),
        (
            "the USSR and the USA at war by the end of 1942",
            percent(&|war| is_by_1942(war.now.usa_at_war) && is_by_1942(war.now.ussr_at_war)),
        ),
        (
            "the Axis holds most areas in 1941 or 1942",
            percent(&|war| matches!(war.now.record.peak.1, 1941 | 1942)),
        ),
        ("Germany collapses", percent(&|war| ending(war).cause == Cause::Collapse)),
        (
            "Germany collapses before 1944",
            percent(&|war| ending(war).cause == Cause::Collapse && war.now.turn.year < 1944),
        ),
        (
            "ended by Automatic Victory",
            percent(&|war| ending(war).cause == Cause::AutomaticVictory),
        ),
        ("the officers try their plot", percent(&|war| war.now.record.plots > 0)),
    ];

    // A shared win counts as a share.
    let mut wins: [BTreeMap<String, (f64, f64)>; 2] = Default::default();
    for war in wars {
        for (&player, clique) in setup.players().iter().zip(&war.cliques) {
            let winners = &ending(war).winners;
            let sharers = if setup.is_competitive() { winners.len() } else { 1 };
            let won = if winners.contains(&player) { 1.0 / sharers as f64 } else { 0.0 };
            let names = [
                Some(player.to_string()),
                clique.objective.map(|card| pack.objectives[card].name.to_string()),
            ];
            for (table, name) in
                wins.iter_mut().zip(names).filter_map(|(table, name)| Some((table, name?)))
            {
                let tally = table.entry(name).or_default();
                *tally = (tally.0 + won, tally.1 + 1.0);
            }
        }
    }
    let [seats, objectives] = wins.map(|table| {
        table
            .into_iter()
            .map(|(name, (won, played))| (name, (1000.0 * won / played).round() / 10.0))
            .collect::<BTreeMap<_, _>>()
    });

    let never = |test: &dyn Fn(&War) -> bool| !wars.iter().any(test);
    let directives = pack
        .directives
        .iter()
        .enumerate()
        .filter(|&(index, _)| never(&|war| war.now.cards[index].was_played));
    let events = pack
        .events
        .iter()
        .enumerate()
        .filter(|&(index, _)| never(&|war| war.now.events_drawn[index]));
    let combat = (0..pack.combat_cards.len())
        .filter(|&index| never(&|war| war.now.record.combat_cards_turned[index]));
    let unused: Vec<_> = (directives.map(|(_, card)| card.name.to_string()))
        .chain(events.map(|(_, event)| event.name.to_string()))
        .chain(combat.map(|index| format!("Combat card {}", index + 1)))
        .collect();
    let handovers =
        wars.iter().map(|war| u64::from(war.now.record.handovers)).sum::<u64>() / wars.len() as u64;

    let lines = measures.iter().map(|&(name, share)| (name.to_owned(), share));
    let lines = lines.chain(
        seats.iter().chain(&objectives).map(|(name, &share)| (format!("wins: {name}"), share)),
    );
    let text: String = lines.map(|(name, share)| format!("{share:5.1}%  {name}\n")).collect();
    let list = adjutant_engine::words::list(&unused);
    Report::new(
        json!({
            "percent": BTreeMap::from(measures),
            "seat_wins": seats,
            "objective_wins": objectives,
            "unused_cards": unused,
            "handovers": handovers,
        }),
        format!(
            "{text}Never played or drawn: {list}.\nA war passed from one player to another \
             {handovers} times on average."
        ),
    )
}

fn ending(war: &War) -> &Ending {
    war.now.ending.as_ref().expect("a simulated war is over")
}
