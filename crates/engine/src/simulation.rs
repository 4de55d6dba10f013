use std::ops::Range;

use fastrand::Rng;
use rayon::prelude::*;

use crate::{Game, Outcome, Refusal, Seed, Skill};

/// No game here needs a hundredth of this many actions.
const ENDLESS: u64 = 1_000_000;

/// A game played in memory.
#[derive(Debug, Clone)]
pub struct Match<'a, G: Game> {
    pub setup: &'a G::Setup,
    pub seed: Seed,
    pub state: G,
}

/// A game that bots played to its end.
#[derive(Debug)]
pub struct Finished<G> {
    pub state: G,
    pub actions: u64,
}

/// Why bots could not finish a game: a bug in its rules or its bots.
#[derive(Debug, thiserror::Error)]
pub enum Stuck {
    #[error("the bot for {0} has no action")]
    DeadEnd(String),
    #[error("a bot's action was refused:\n{0}")]
    Refused(#[from] Refusal),
    #[error("the game had not ended after {ENDLESS} actions")]
    Endless,
}

impl<'a, G: Game> Match<'a, G> {
    /// Starts a practice game, and returns what its start told and rolled.
    pub fn start(setup: &'a G::Setup, number: u64) -> (Self, Outcome<G::Event>) {
        let seed = Seed::practice(number);
        let (state, outcome) = G::new(setup, &seed);
        (Self { setup, seed, state }, outcome)
    }

    /// Takes `action` for `seat`.
    pub fn act(&mut self, seat: G::Seat, action: G::Action) -> Result<Outcome<G::Event>, Refusal> {
        self.state.apply(self.setup, &self.seed, seat, action)
    }

    /// What a bot would do for `seat`.
    pub fn propose(&self, seat: G::Seat, skill: Skill, rng: &mut Rng) -> Result<G::Action, Stuck> {
        G::bot(self.setup, &self.state.view(seat), skill, rng)
            .ok_or_else(|| Stuck::DeadEnd(seat.to_string()))
    }

    /// Has bots play to the end, and shows `watch` the state and the outcome of each action.
    pub fn finish(
        mut self,
        skill: Skill,
        mut watch: impl FnMut(&G, Outcome<G::Event>),
    ) -> Result<Finished<G>, Stuck> {
        let mut rng = self.seed.rng("simulation");
        for actions in 0..ENDLESS {
            let Some(&seat) = self.state.waiting_for().first() else {
                return Ok(Finished { state: self.state, actions });
            };
            let outcome = self.act(seat, self.propose(seat, skill, &mut rng)?)?;
            watch(&self.state, outcome);
        }
        Err(Stuck::Endless)
    }
}

/// Has bots play one practice game for each of `seeds`, on the current rayon pool, and keeps what
/// `summarise` makes of each. The result does not depend on the number of threads.
pub fn simulate<G: Game, T: Send>(
    setup: &G::Setup,
    seeds: Range<u64>,
    skill: Skill,
    summarise: impl Fn(Finished<G>) -> T + Sync,
) -> Result<Vec<T>, Stuck> {
    seeds
        .into_par_iter()
        .map(|seed| Match::start(setup, seed).0.finish(skill, |_, _| {}).map(&summarise))
        .collect()
}
