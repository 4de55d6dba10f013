//! Bots' turns. Random and plain ones answer within the move that they follow. A strong one thinks
//! afterwards, outside any transaction.

use std::time::{Duration, Instant};

use adjutant_engine::{Game, Rng, Skill, Stuck};

use crate::{Error, Host, Result, Running, StandIn};

/// Bots stop after this many actions in a row, which no whole game reaches.
const MOST_ACTIONS: usize = 200_000;

impl<G: Game> Running<G> {
    pub fn stand_in(&self, seat: G::Seat) -> Option<StandIn> {
        self.terms.stand_ins.get(&seat.to_string()).copied()
    }

    /// The bot that has taken `seat`, if any.
    pub fn bot_in(&self, seat: G::Seat) -> Option<Skill> {
        match self.stand_in(seat)? {
            StandIn::Bot(skill) => Some(skill),
            StandIn::Deputy => None,
        }
    }

    /// What a plain bot would do in `seat`.
    pub fn proposal(&self, seat: G::Seat) -> Option<G::Action> {
        G::bot(&self.setup, &self.view(seat), Skill::Plain, &mut self.dice_of(seat))
    }

    /// Lets bots act for each awaited seat that `skill` gives one. Returns how many actions they took.
    pub fn play_bots(&mut self, skill: impl Fn(&Self, G::Seat) -> Option<Skill>) -> Result<usize> {
        for actions in 0..MOST_ACTIONS {
            let next = self
                .state
                .waiting_for()
                .into_iter()
                .find_map(|seat| Some((seat, skill(self, seat)?)));
            let Some((seat, skill)) = next else { return Ok(actions) };
            let action = G::bot(&self.setup, &self.view(seat), skill, &mut self.dice_of(seat));
            self.act(seat, action.ok_or_else(|| Stuck::DeadEnd(seat.to_string()))?)?;
        }
        Err(Stuck::Endless.into())
    }

    pub(crate) fn play_quick_bots(&mut self) -> Result<usize> {
        self.play_bots(|game, seat| game.bot_in(seat).filter(|&skill| skill < Skill::Strong))
    }

    /// A strong bot that is waited for.
    pub(crate) fn thinker(&self) -> Option<G::Seat> {
        self.state.waiting_for().into_iter().find(|&seat| self.bot_in(seat) == Some(Skill::Strong))
    }

    /// They depend on nothing that the seat cannot see.
    fn dice_of(&self, seat: G::Seat) -> Rng {
        self.seed.rng(format_args!("{seat} {}", self.revision(seat)))
    }
}

impl Host {
    /// Lets a strong bot take one decision, and says whether one was waited for.
    pub(crate) fn think<G: Game>(&self, id: &str, budget: Duration) -> Result<bool> {
        let game = self.load::<G>(id)?;
        let Some(seat) = game.thinker() else { return Ok(false) };
        let (revision, started) = (game.revision(seat), Instant::now());
        let action = G::think(&game.setup, &game.view(seat), &mut game.dice_of(seat), &|| {
            started.elapsed() < budget
        });
        let action = action.ok_or_else(|| Stuck::DeadEnd(seat.to_string()))?;
        match self.act(game, seat, Some(revision), &action) {
            Ok(_) | Err(Error::Stale(_)) => Ok(true),
            Err(error) => Err(error),
        }
    }
}
