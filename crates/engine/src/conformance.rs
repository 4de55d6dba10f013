//! The suite that every game passes. It panics at the first breach, so call it from a test.

use std::collections::HashSet;

use fastrand::Rng;
use serde::Serialize;

use crate::{Game, Match, Outcome, Seat, Skill, Stored, Told};

/// What the suite needs to know of a game besides its rules.
pub trait Examiner<G: Game> {
    /// No game may take more actions than this.
    const MOST_ACTIONS: usize;

    /// Panics unless the books balance, given every event so far.
    fn audit(&self, game: &Match<G>, events: &[Told<G::Event>]);

    /// The state with everything changed that `seat` must not know.
    fn disguise(&self, game: &Match<G>, seat: G::Seat, rng: &mut Rng) -> G;

    /// The seats that must not notice `actor` acting in this state, unless the phase ends by it.
    fn unaware(&self, state: &G, actor: G::Seat, action: &G::Action) -> Vec<G::Seat>;
}

/// Plays one game with bots of `skill` and checks after every action that:
///
/// - each seat that is waited for has a legal action and a legal first draft, and the game ends;
/// - an action out of turn, or an old one, is refused without effect or else lawfully carried out;
/// - states, actions and events come back equal from JSON, and the loaded state plays on alike;
/// - the rolls follow from the seed, and no die is rolled twice;
/// - a view changes only with an event, and not at all with a rival's secrets or secret actions;
/// - the books balance.
pub fn examine<G: Game, E: Examiner<G>>(examiner: &E, setup: &G::Setup, seed: u64, skill: Skill) {
    let (game, opening) = Match::start(setup, seed);
    let mut exam = Exam {
        examiner,
        game,
        rng: Rng::with_seed(seed),
        events: Vec::new(),
        actions: Vec::new(),
        rolls: HashSet::new(),
    };
    exam.record(opening);
    while let Some(seat) = exam.rng.choice(exam.game.state.waiting_for()) {
        assert!(exam.actions.len() < E::MOST_ACTIONS, "seed {seed}: the game does not end");
        exam.try_an_old_action();
        exam.check_secrecy();
        exam.play(seat, skill);
    }
}

struct Exam<'a, G: Game, E> {
    examiner: &'a E,
    game: Match<'a, G>,
    rng: Rng,
    events: Vec<Told<G::Event>>,
    actions: Vec<G::Action>,
    rolls: HashSet<(String, u32)>,
}

impl<G: Game, E: Examiner<G>> Exam<'_, G, E> {
    fn play(&mut self, seat: G::Seat, skill: Skill) {
        let before = self.game.clone();
        let (setup, view) = (before.setup, before.state.view(seat));
        if let Some(draft) = G::first_draft(setup, &view) {
            G::allows(setup, &view, &draft).unwrap_or_else(|why| panic!("first draft: {why}"));
        }
        let action =
            before.propose(seat, skill, &mut self.rng).unwrap_or_else(|why| panic!("{why}"));
        let outcome = self
            .game
            .act(seat, action.clone())
            .unwrap_or_else(|why| panic!("{seat}: {action:?}\n{why}"));

        let mut loaded = Match { state: reloaded(&before.state), ..before.clone() };
        assert_eq!(loaded.act(seat, reloaded(&action)).as_ref(), Ok(&outcome));
        assert_eq!(loaded.state, self.game.state);

        let phase_ended = before.state.chapter() != self.game.state.chapter();
        let unaware = self.examiner.unaware(&before.state, seat, &action);
        for &other in G::Seat::ALL {
            let told = outcome.events.iter().any(|told| told.audience.includes(other));
            let changed = json(&before.state.view(other)) != json(&self.game.state.view(other));
            assert!(told || !changed, "{other}'s view changed in silence after {action:?}");
            assert!(
                phase_ended || !told || !unaware.contains(&other),
                "{other} noticed {action:?}"
            );
        }
        self.actions.push(action);
        self.record(outcome);
    }

    fn record(&mut self, outcome: Outcome<G::Event>) {
        for roll in outcome.rolls {
            assert!(self.game.seed.confirms(&roll));
            let is_new = self.rolls.insert((roll.purpose.clone(), roll.index));
            assert!(is_new, "{roll:?} was rolled before");
        }
        for told in outcome.events {
            assert!(!told.event.to_string().is_empty());
            self.events.push(reloaded(&told));
        }
        self.examiner.audit(&self.game, &self.events);
    }

    fn try_an_old_action(&mut self) {
        let Some(action) = self.rng.choice(&self.actions) else { return };
        let seat = *self.rng.choice(G::Seat::ALL).expect("a game has seats");
        let mut trial = self.game.clone();
        match trial.act(seat, action.clone()) {
            Ok(outcome) => {
                self.examiner.audit(&trial, &[&self.events[..], &outcome.events].concat());
            }
            Err(_) => assert_eq!(trial.state, self.game.state),
        }
    }

    fn check_secrecy(&mut self) {
        for &seat in G::Seat::ALL.iter().filter(|&&seat| seat != G::Seat::REFEREE) {
            let disguised = self.examiner.disguise(&self.game, seat, &mut self.rng);
            assert_ne!(disguised, self.game.state, "the disguise for {seat} changes nothing");
            assert_eq!(
                json(&disguised.view(seat)),
                json(&self.game.state.view(seat)),
                "{seat} sees a secret"
            );
        }
    }
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("game data is JSON")
}

fn reloaded<T: Stored>(value: &T) -> T {
    let loaded = serde_json::from_str(&json(value)).expect("what was saved loads");
    assert_eq!(&loaded, value);
    loaded
}
