use std::fmt::{Debug, Display};

use fastrand::Rng;
use schemars::JsonSchema;
use serde::{Serialize, de::DeserializeOwned};

use crate::{Faults, Outcome, Refusal, Seat, Seed, Table};

/// Data that is saved and comes back equal.
pub trait Stored:
    Serialize + DeserializeOwned + Clone + PartialEq + Debug + Send + Sync + 'static
{
}

impl<T> Stored for T where
    T: Serialize + DeserializeOwned + Clone + PartialEq + Debug + Send + Sync + 'static
{
}

crate::word! {
    /// How well a bot plays.
    #[derive(strum::EnumString)]
    #[strum(serialize_all = "lowercase", ascii_case_insensitive)]
    pub enum Skill {
        /// Any legal action: finds dead ends.
        Random,
        /// A sensible action, without search.
        Plain,
        /// Searches over guesses at what it cannot see.
        Strong,
    }
}

/// The state of a game, and its rules.
///
/// Legality, drafts and bots take a [`View`](Game::View) and never the state. So a refusal cannot
/// betray a secret, and cannot have changed anything.
pub trait Game: Stored {
    /// The game's name on the command line and in the store.
    const NAME: &'static str;
    /// The ablest bot that may take a seat.
    const BEST_BOT: Option<Skill> = Some(Skill::Plain);

    /// What stays fixed and public during play, such as the ruleset and the map.
    type Setup: Stored;
    /// Who can take part.
    type Seat: Seat;
    /// What a seat can do.
    type Action: Stored + JsonSchema;
    /// Something that happened; it displays as a sentence.
    type Event: Stored + JsonSchema + Display;
    /// All that one seat may know.
    type View<'a>: Serialize + JsonSchema;

    /// Sets the game up.
    fn start(setup: &Self::Setup, table: &mut Table<Self>) -> Self;

    /// The seats that the game is waiting for: none once it is over.
    fn waiting_for(&self) -> Vec<Self::Seat>;

    /// The name of the current phase. The state is kept for history whenever this changes.
    fn chapter(&self) -> impl Display + PartialEq + 'static;

    /// What `seat` may know.
    fn view(&self, seat: Self::Seat) -> Self::View<'_>;

    /// Adds everything that is wrong with `action` to `faults`.
    fn check(
        setup: &Self::Setup,
        view: &Self::View<'_>,
        action: &Self::Action,
        faults: &mut Faults,
    );

    /// Carries out an action that passed [`check`](Game::check). Every seat whose view changes
    /// must be told an event.
    fn perform(
        &mut self,
        setup: &Self::Setup,
        seat: Self::Seat,
        action: Self::Action,
        table: &mut Table<Self>,
    );

    /// A bot's action, if the game is waiting for the viewing seat.
    fn bot(
        setup: &Self::Setup,
        view: &Self::View<'_>,
        skill: Skill,
        rng: &mut Rng,
    ) -> Option<Self::Action>;

    /// The ablest bot's action, which it may search for as long as it `has_time`.
    fn think(
        setup: &Self::Setup,
        view: &Self::View<'_>,
        rng: &mut Rng,
        _has_time: &dyn Fn() -> bool,
    ) -> Option<Self::Action> {
        Self::bot(setup, view, Self::BEST_BOT?, rng)
    }

    /// A legal action for a person to start editing from, if the open decision has one.
    fn first_draft(setup: &Self::Setup, view: &Self::View<'_>) -> Option<Self::Action>;

    /// A legal action that keeps what it can of `draft`, if the game knows how to mend one.
    fn mend(_: &Self::Setup, _: &Self::View<'_>, _draft: Self::Action) -> Option<Self::Action> {
        None
    }

    /// Counts the points at which the set-up may change, such as the starts of weeks.
    fn round(&self) -> u32 {
        0
    }

    /// Fits the state to a set-up that comes into force as a round starts.
    fn amend(&mut self, _: &Self::Setup, _: &mut Table<Self>) {}

    /// Starts a game with the dice of `seed`.
    fn new(setup: &Self::Setup, seed: &Seed) -> (Self, Outcome<Self::Event>) {
        let mut table = Table::new(seed);
        (Self::start(setup, &mut table), table.into_outcome())
    }

    /// Whether the viewing seat may take `action`, with every fault if not.
    fn allows(
        setup: &Self::Setup,
        view: &Self::View<'_>,
        action: &Self::Action,
    ) -> Result<(), Refusal> {
        Faults::collect(|faults| Self::check(setup, view, action, faults))
    }

    /// Checks `action` and carries it out.
    fn apply(
        &mut self,
        setup: &Self::Setup,
        seed: &Seed,
        seat: Self::Seat,
        action: Self::Action,
    ) -> Result<Outcome<Self::Event>, Refusal> {
        Self::allows(setup, &self.view(seat), &action)?;
        let mut table = Table::new(seed);
        self.perform(setup, seat, action, &mut table);
        Ok(table.into_outcome())
    }

    /// Brings `setup` into force.
    fn adopt(&mut self, setup: &Self::Setup, seed: &Seed) -> Outcome<Self::Event> {
        let mut table = Table::new(seed);
        self.amend(setup, &mut table);
        table.into_outcome()
    }

    /// Whether the game has ended.
    fn is_over(&self) -> bool {
        self.waiting_for().is_empty()
    }
}
