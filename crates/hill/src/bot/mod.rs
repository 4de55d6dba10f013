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
    let advisor = || Some(Advisor::new(setup, view.now, view.player?, view.own()?));
    match skill {
        Skill::Random => rng
            .choice(view.choices())
            .map(|&choice| Advice { choice, reason: "It is as good as any." }),
        Skill::Plain => advisor()?.best(view.choices()),
        Skill::Strong => strong::search(&advisor()?, rng),
    }
}
