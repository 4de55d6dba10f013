//! New rules in the middle of a campaign.

use adjutant_air::{Campaign, Phase, Setup, rules::Ruleset};
use adjutant_engine::{Faults, Game, Match, Rng, Skill};
use serde_json::{Value, json};

use crate::island::*;

#[test]
fn a_held_card_stays_unless_it_is_abolished() {
    let mut game = Match::<Campaign>::start(setup_with(|_| {}), 1).0;
    let [kept, gone] = [0, 1].map(|index| game.setup.rules.cards[index].name.clone());
    let deck = &mut game.state.camps.allies.deck;
    (deck.hand, deck.discards) =
        (vec![kept.clone(), gone.clone(), kept.clone()], vec![kept.clone(), gone.clone()]);
    let new = setup_with(|rules| {
        rules.cards.remove(1);
        rules.cards[0].copies = 1;
    });
    let told = game.state.adopt(new, &game.seed).events;
    let deck = &game.state.camps.allies.deck;
    assert_eq!(
        (&deck.hand[..2], deck.hand.len(), deck.discards.len()),
        (&[kept.clone(), kept.clone()][..], 3, 0)
    );
    assert!(!deck.hand.contains(&gone) && !deck.pile.contains(&gone) && !deck.pile.contains(&kept));
    assert_eq!(
        deck.pile.len() + 2,
        new.rules.cards.iter().map(|card| usize::from(card.copies)).sum::<usize>()
    );
    assert_eq!(
        told[0].event.to_string(),
        format!("“{gone}” left the Allied hand, as the new rules have no such card.")
    );
}

fn pointers(value: &Value, at: &str, found: &mut Vec<String>) {
    match value {
        Value::Object(fields) => {
            fields.iter().for_each(|(key, value)| pointers(value, &format!("{at}/{key}"), found));
        }
        Value::Array(items) => (0..)
            .zip(items)
            .for_each(|(index, value)| pointers(value, &format!("{at}/{index}"), found)),
        _ if value.is_u64() || value.is_boolean() => found.push(at.to_owned()),
        _ => {}
    }
}

/// Up to twelve changes at random, each of which the rules allow.
fn amended(old: &Setup, week: u32, rng: &mut Rng) -> Setup {
    let (mut setup, mut places) = (old.clone(), Vec::new());
    pointers(&json!(old.rules), "", &mut places);
    for _ in 0..12 {
        let mut rules = json!(setup.rules);
        let value = rules.pointer_mut(rng.choice(&places).unwrap()).unwrap();
        *value = value
            .as_u64()
            .map_or(json!(*value == false), |number| json!(number * rng.u64(..9) / 4));
        let is_lawful = |new: &Ruleset| {
            Faults::none(|faults| {
                new.check(faults);
                old.rules.check_amendment(new, week, faults);
            })
        };
        let new = serde_json::from_value(rules).ok().filter(is_lawful);
        setup = new.and_then(|new| Setup::new(new, old.theatre.clone()).ok()).unwrap_or(setup);
    }
    setup
}

#[test]
fn whatever_may_change_leaves_legal_drafts_and_moves() {
    for seed in 0..40 {
        let (mut game, mut rng) =
            (Match::<Campaign>::start(setup_with(|_| {}), seed).0, Rng::with_seed(seed));
        let mut last_plans = Vec::new();
        while let Some(&seat) = game.state.waiting_for().first().filter(|_| game.state.week < 7) {
            let (view, week) = (game.state.view(seat), game.state.week);
            // Anyone's old plan is as wrong a draft as a deadline could meet.
            let stale = last_plans
                .pop()
                .filter(|_| view.phase == Phase::Planning)
                .and_then(|plan| Campaign::mend(game.setup, &view, plan));
            for draft in Campaign::first_draft(game.setup, &view).into_iter().chain(stale) {
                Campaign::allows(game.setup, &view, &draft)
                    .unwrap_or_else(|why| panic!("seed {seed}, week {week}: {why}"));
            }
            let action = game
                .propose(seat, if rng.bool() { Skill::Plain } else { Skill::Random }, &mut rng)
                .unwrap();
            last_plans.extend(
                (view.phase == Phase::Planning)
                    .then(|| vec![action.clone(); 9])
                    .into_iter()
                    .flatten(),
            );
            game.act(seat, action).unwrap_or_else(|why| panic!("seed {seed}, week {week}: {why}"));
            if game.state.week > week {
                game.setup = Box::leak(Box::new(amended(game.setup, week + 1, &mut rng)));
                game.state.adopt(game.setup, &game.seed);
            }
        }
    }
}
