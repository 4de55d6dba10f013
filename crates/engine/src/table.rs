use std::fmt::Display;

use serde::{Deserialize, Serialize};

use crate::{Audience, Game, Roll, Seed};

/// What the rules may use during one action: dice, and a way to tell seats what happened.
pub struct Table<'a, G: Game> {
    seed: &'a Seed,
    outcome: Outcome<G::Event>,
}

/// All that one action told and rolled.
#[derive(Debug, Clone, PartialEq)]
pub struct Outcome<E> {
    pub events: Vec<Told<E>>,
    pub rolls: Vec<Roll>,
}

/// An event, and who may know of it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Told<E> {
    pub audience: Audience,
    pub event: E,
}

impl<'a, G: Game> Table<'a, G> {
    pub(crate) fn new(seed: &'a Seed) -> Self {
        Self { seed, outcome: Outcome { events: Vec::new(), rolls: Vec::new() } }
    }

    pub(crate) fn into_outcome(self) -> Outcome<G::Event> {
        self.outcome
    }

    /// Tells `audience` of `event`.
    pub fn tell(&mut self, audience: Audience, event: G::Event) {
        self.outcome.events.push(Told { audience, event });
    }

    /// Rolls a value below `sides` and logs it. Nothing that a player can vary belongs in
    /// `purpose`, or they could choose their roll.
    pub fn roll(&mut self, purpose: impl Display, index: u32, sides: u32) -> u32 {
        let roll = self.seed.roll(purpose, index, sides);
        let value = roll.value;
        self.outcome.rolls.push(roll);
        value
    }

    /// Rolls a value from `low` to `high`, both included.
    pub fn roll_between(
        &mut self,
        purpose: impl Display,
        index: u32,
        [low, high]: [u32; 2],
    ) -> u32 {
        low + self.roll(purpose, index, high - low + 1)
    }

    /// Takes one of `items` by a roll, unless there are none.
    pub fn draw<T>(&mut self, purpose: impl Display, index: u32, items: &mut Vec<T>) -> Option<T> {
        let count = items.len() as u32;
        (count > 0).then(|| items.remove(self.roll(purpose, index, count) as usize))
    }
}
