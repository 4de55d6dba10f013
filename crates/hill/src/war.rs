//! The game as the engine sees it.

use std::fmt::Display;

use adjutant_engine::{Faults, Game, Rng, Skill, Table};
use schemars::JsonSchema;
use serde::Serialize;
use strum::VariantArray;

use crate::{
    Choice, Event, GeneralId, Player, Position, Seat, Setup, Step, Topic, Turn, bot,
    play::{Play, Stage},
    sequence::Phase,
};

data! {
    pub struct War {
        pub now: Position,
        /// One for each player.
        pub cliques: Vec<Clique>,
        pub(crate) trail: Option<Trail>,
    }

    /// All that only one player knows.
    #[derive(Default)]
    pub struct Clique {
        /// An index into the pack's Objectives cards.
        pub objective: Option<usize>,
        pub standing: Standing,
        /// A general or nobody for each of the first few of `Position::posts`.
        pub offers: Vec<Option<GeneralId>>,
        /// What the player can do now; none unless they are waited for.
        pub choices: Vec<Choice>,
    }

    /// Standing orders, which spare everyone waits.
    pub struct Standing {
        /// Questions that the staff answers, as a plain bot would.
        pub delegated: Vec<Topic>,
        /// The steps whose decisions the player wants to see first, while holding OKW.
        pub reviewed: Vec<Step>,
    }

    /// One player's choices since the last roll or reveal, for undoing and overruling.
    pub(crate) struct Trail {
        pub start: Box<Position>,
        /// Each with whether the player made it in person. Anyone's forced choices are here too.
        pub choices: Vec<(Choice, bool)>,
        /// How many of them belong to decisions that OKW can no longer overrule.
        #[serde(default)]
        pub settled: usize,
    }

    #[serde(rename_all = "kebab-case")]
    #[schemars(rename = "HillAction")]
    pub enum Action {
        /// One of the view's `choices`.
        Choose(Choice),
        /// Takes back the last choice, unless there has been a roll, a reveal or a rival's choice since.
        Undo,
        Standing(Standing),
    }
}

#[derive(Debug, Serialize, JsonSchema)]
#[schemars(rename = "HillView")]
pub struct View<'a> {
    pub player: Option<Player>,
    pub now: &'a Position,
    /// One for each player: the seat's own, or all of them for the referee and after the game.
    pub cliques: [Option<&'a Clique>; 4],
    pub can_undo: bool,
}

impl Default for Standing {
    fn default() -> Self {
        let delegated = vec![
            Topic::SatelliteArmy,
            Topic::Marker,
            Topic::AirLosses,
            Topic::Surplus,
            Topic::Tie,
            Topic::DefenceOffers,
            Topic::DefenceOrder,
            Topic::Leader,
            Topic::GivingUp,
        ];
        Self { delegated, reviewed: Vec::new() }
    }
}

impl<'a> View<'a> {
    pub fn own(&self) -> Option<&'a Clique> {
        self.cliques[self.player? as usize]
    }

    /// Everything that the seat can choose now.
    pub fn choices(&self) -> &'a [Choice] {
        self.own().map_or(&[], |clique| &clique.choices)
    }
}

#[derive(PartialEq)]
struct Chapter(Turn, Phase, u8, bool);

impl Display for Chapter {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match *self {
            Self(.., true) => f.write_str("the end"),
            Self(turn, Phase::NewYear, ..) => write!(f, "planning for {}", turn.year),
            Self(turn, Phase::Administrative, ..) => write!(f, "{turn}, administration"),
            Self(turn, _, 1, _) => write!(f, "{turn}, operations"),
            Self(turn, ..) => write!(f, "{turn}, further operations"),
        }
    }
}

impl Game for War {
    const NAME: &str = "hill";
    const BEST_BOT: Option<Skill> = Some(Skill::Strong);

    type Setup = Setup;
    type Seat = Seat;
    type Action = Action;
    type Event = Event;
    type View<'a> = View<'a>;

    fn start(setup: &Setup, table: &mut Table<Self>) -> Self {
        let cliques = vec![Clique::default(); setup.players().len()];
        let mut war = Self { now: Position::new(setup), cliques, trail: None };
        Play::new(setup, &mut war, Stage::Table(table)).open();
        war
    }

    fn waiting_for(&self) -> Vec<Seat> {
        let cliques = self.cliques.iter().zip(Player::VARIANTS);
        cliques
            .filter(|(clique, _)| !clique.choices.is_empty())
            .map(|(_, &player)| Seat::Player(player))
            .collect()
    }

    fn chapter(&self) -> impl Display + PartialEq + 'static {
        Chapter(self.now.turn, self.now.step.phase(), self.now.phase, self.now.ending.is_some())
    }

    fn view(&self, seat: Seat) -> View<'_> {
        let player = match seat {
            Seat::Player(player) if (player as usize) < self.cliques.len() => Some(player),
            _ => None,
        };
        let sees_all = seat == Seat::Referee || self.now.ending.is_some();
        let cliques = std::array::from_fn(|index| {
            self.cliques.get(index).filter(|_| sees_all || player == Some(Player::VARIANTS[index]))
        });
        let can_undo = player.is_some_and(|player| self.can_undo(player));
        View { player, now: &self.now, cliques, can_undo }
    }

    fn check(_: &Setup, view: &View, action: &Action, faults: &mut Faults) {
        let fault = match action {
            _ if view.now.ending.is_some() => "the game is over",
            _ if view.player.is_none() => "this seat only watches",
            Action::Choose(_) if view.choices().is_empty() => "the game is not waiting for you",
            Action::Choose(choice) if !view.choices().contains(choice) => {
                "that is not one of your choices now"
            }
            Action::Undo if !view.can_undo => {
                "there is nothing to undo since the last roll, reveal or choice of a rival's"
            }
            Action::Standing(orders)
                if orders.delegated.len() > Topic::VARIANTS.len()
                    || orders.reviewed.len() > Step::VARIANTS.len() =>
            {
                "standing orders list each question and step at most once"
            }
            _ => return,
        };
        faults.add("H1", fault);
    }

    fn perform(&mut self, setup: &Setup, seat: Seat, action: Action, table: &mut Table<Self>) {
        if let Seat::Player(player) = seat {
            Play::new(setup, self, Stage::Table(table)).act(player, action);
        }
    }

    fn bot(setup: &Setup, view: &View, skill: Skill, rng: &mut Rng) -> Option<Action> {
        bot::advise(setup, view, skill, rng).map(|advice| Action::Choose(advice.choice))
    }

    fn think(
        setup: &Setup,
        view: &View,
        rng: &mut Rng,
        has_time: &dyn Fn() -> bool,
    ) -> Option<Action> {
        bot::ponder(setup, view, rng, &|_| has_time()).map(|advice| Action::Choose(advice.choice))
    }

    fn first_draft(_: &Setup, _: &View) -> Option<Action> {
        None
    }
}
