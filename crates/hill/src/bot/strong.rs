//! The strong bot: where Prestige is at stake, it plays the rest of the year many times over.

use std::cmp::Reverse;

use adjutant_engine::Rng;
use strum::VariantArray;

use super::{Advice, Advisor};
use crate::{
    Action, Choice, Clique, Player, Question, Standing, Step, Topic, War,
    play::{Play, Stage},
    position::Cause,
};

/// How many of the plain bot's favourites are tried.
const CANDIDATES: usize = 4;
/// After each batch of playouts, those that are clearly behind are dropped.
const BATCH: usize = 24;

pub fn search(advisor: &Advisor, rng: &mut Rng, goes_on: &dyn Fn(usize) -> bool) -> Option<Advice> {
    let choices = &advisor.clique.choices;
    let is_searched = advisor.setup.is_competitive()
        && advisor.now.under_review.is_none()
        && advisor.now.question.is_some_and(|question| {
            question.is_sealed()
                || matches!(
                    question,
                    Question::Sections { .. }
                        | Question::Dismissal(_)
                        | Question::Leader(_)
                        | Question::Pawns
                        | Question::AttackOrder
                        | Question::Directives { .. }
                )
        });
    if !is_searched {
        return advisor.best(choices);
    }
    let mut ranked: Vec<_> = advisor.scored(choices).collect();
    ranked.sort_by_key(|&(score, _)| Reverse(score));
    let mut candidates: Vec<_> =
        ranked.iter().map(|(_, advice)| advice.choice).take(CANDIDATES).collect();
    if choices.contains(&Choice::Done) && !candidates.contains(&Choice::Done) {
        candidates[CANDIDATES - 1] = Choice::Done;
    }
    let mut trials: Vec<_> = candidates.into_iter().map(|choice| (choice, Vec::new())).collect();
    let best = |trials: &[(Choice, Vec<i32>)]| {
        trials.iter().rev().max_by_key(|(_, leads)| leads.iter().sum::<i32>()).cloned()
    };
    while trials.len() > 1 && goes_on(trials[0].1.len()) {
        // Every candidate meets the same guesses and dice.
        let seed = rng.u64(..);
        trials.iter_mut().for_each(|(choice, leads)| leads.push(play_out(advisor, *choice, seed)));
        if trials[0].1.len() % BATCH == 0 {
            let (favourite, mark) = best(&trials)?;
            trials.retain(|(choice, leads)| *choice == favourite || could_catch_up(leads, &mark));
        }
    }
    let reason = "It gained most on the rivals when the year was played out.";
    best(&trials).map(|(choice, _)| Advice { choice, reason })
}

/// Whether `leads` lie within three standard errors of `mark`, playout by playout.
fn could_catch_up(leads: &[i32], mark: &[i32]) -> bool {
    let gaps = || mark.iter().zip(leads).map(|(high, low)| f64::from(high - low));
    let (count, total) = (mark.len() as f64, gaps().sum::<f64>());
    total < 3.0 * gaps().map(|gap| (gap - total / count).powi(2)).sum::<f64>().sqrt()
}

/// The player's lead over the rivals after the next reckoning, with everyone playing plainly.
fn play_out(advisor: &Advisor, choice: Choice, seed: u64) -> i32 {
    let Advisor { setup, now, player, clique, .. } = *advisor;
    let mut rng = Rng::with_seed(seed);
    let mut unseen: Vec<_> =
        (0..setup.pack.objectives.len()).filter(|&card| Some(card) != clique.objective).collect();
    rng.shuffle(&mut unseen);
    let guess = |&other| Clique {
        standing: Standing { delegated: Topic::VARIANTS.to_vec(), reviewed: Vec::new() },
        ..if other == player {
            clique.clone()
        } else {
            Clique { objective: unseen.pop(), ..Clique::default() }
        }
    };
    let mut war =
        War { now: now.clone(), cliques: setup.players().iter().map(guess).collect(), trail: None };
    let mut play = Play::new(setup, &mut war, Stage::Rehearsal(seed));
    play.take(player, Action::Choose(choice));
    while play.now.ending.is_none() && (play.now.step != Step::Adjustment) && play.go_on() {}

    let score = |&other: &Player| {
        let card = war.cliques[other as usize].objective.filter(|_| war.now.ending.is_none());
        let hope = card.map_or(0, |card| {
            war.now.objective_prestige(&setup.pack, other, card, Cause::LastTurn)
        });
        i32::from(war.now.prestige[other as usize] + hope)
    };
    setup.players().iter().map(|other| score(&player) - score(other)).sum()
}
