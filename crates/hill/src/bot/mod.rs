//! Bots. Each gets one seat's view, and gives a reason with its choice.

mod plain;
mod pull;
mod strong;

use adjutant_engine::{Rng, Skill};
pub(crate) use plain::Advisor;

use crate::{Choice, Setup, View};

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Advice {
    pub choice: Choice,
    pub reason: &'static str,
}

/// What a bot would choose, if the seat is waited for.
pub fn advise(setup: &Setup, view: &View, skill: Skill, rng: &mut Rng) -> Option<Advice> {
    match skill {
        Skill::Random => rng
            .choice(view.choices())
            .map(|&choice| Advice { choice, reason: "It is as good as any." }),
        Skill::Plain => advisor(setup, view)?.best(view.choices()),
        Skill::Strong => {
            ponder(setup, view, rng, &|playouts| playouts < setup.pack.rules.playouts.into())
        }
    }
}

/// The strong bot's choice. It searches while `goes_on`, which is told how often it has tried each.
pub fn ponder(
    setup: &Setup,
    view: &View,
    rng: &mut Rng,
    goes_on: &dyn Fn(usize) -> bool,
) -> Option<Advice> {
    strong::search(&advisor(setup, view)?, rng, goes_on)
}

fn advisor<'a>(setup: &'a Setup, view: &View<'a>) -> Option<Advisor<'a>> {
    Some(Advisor::new(setup, view.now, view.player?, view.own()?))
}
