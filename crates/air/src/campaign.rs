use std::fmt;

use adjutant_engine::{Audience, Faults, Game, Rng, Skill, Table};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    Action, BySide, Event, Seat, Setup, Side, bot,
    camp::Camp,
    mission::Operation,
    plan, planner,
    view::View,
    weather::{Sky, Weather},
    week::Week,
};

/// The whole state of a campaign, secrets included.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Campaign {
    pub week: u32,
    pub phase: Phase,
    /// This week's: the forecast, until cards have taken effect.
    pub sky: Sky,
    /// This week's, once the missions are made.
    pub weather: Option<Weather>,
    /// Next week's, once the missions are flown.
    pub forecast: Option<Sky>,
    pub camps: BySide<Camp>,
    /// This week's missions, by attacker.
    pub operations: BySide<Option<Operation>>,
    pub ending: Option<Ending>,
}

adjutant_engine::word! {
    /// The parts of a week that wait for people (A2).
    #[strum(serialize_all = "lowercase")]
    pub enum Phase {
        /// Before week 1 only.
        Layout,
        Planning,
        Responses,
        Missions,
        Results,
        Building,
        Over,
    }
}

/// A9: how the war ended. It is a draw if there is no winner.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Ending {
    pub winner: Option<Side>,
    pub by: Victory,
    pub worth: BySide<f64>,
}

adjutant_engine::word! {
    pub enum Victory {
        Capitulation,
        Depletion,
        Worth,
    }
}

#[derive(PartialEq)]
struct Chapter(u32, Phase);

impl Game for Campaign {
    const NAME: &str = "air";

    type Setup = Setup;
    type Seat = Seat;
    type Action = Action;
    type Event = Event;
    type View<'a> = View<'a>;

    fn start(setup: &Setup, table: &mut Table<Self>) -> Self {
        let mut campaign = Self {
            week: 1,
            phase: Phase::Layout,
            sky: Sky::Clear,
            weather: None,
            forecast: None,
            camps: BySide::default(),
            operations: BySide::default(),
            ending: None,
        };
        Week { campaign: &mut campaign, setup, table }.open_campaign();
        campaign
    }

    fn waiting_for(&self) -> Vec<Seat> {
        let awaited = |side| match self.phase {
            Phase::Over => None,
            Phase::Missions => (side == Side::Allies).then_some(Seat::Referee),
            Phase::Results => {
                self.operations.iter().find_map(|(_, operation)| operation.as_ref()?.awaits(side))
            }
            _ => self.camps[side].submitted.is_none().then_some(Seat::Commander(side)),
        };
        let mut seats: Vec<_> = Side::BOTH.into_iter().filter_map(awaited).collect();
        seats.dedup();
        seats
    }

    fn chapter(&self) -> impl fmt::Display + PartialEq + 'static {
        Chapter(self.week, self.phase)
    }

    fn view(&self, seat: Seat) -> View<'_> {
        View::new(self, seat)
    }

    fn check(setup: &Setup, view: &View, action: &Action, faults: &mut Faults) {
        action.check(setup, view, faults);
    }

    fn perform(&mut self, setup: &Setup, seat: Seat, action: Action, table: &mut Table<Self>) {
        let mut week = Week { campaign: self, setup, table };
        match (seat, action) {
            (_, Action::AllowShortTeam { side }) => week.allow_short_team(side),
            (_, Action::Fetch { attacker }) => {
                table.tell(Audience::EVERYONE, Event::Fetched { attacker });
            }
            (_, Action::Report { attacker, tally }) => week.report(attacker, tally),
            (_, Action::Model { attacker }) => week.model(attacker),
            (_, Action::Correct(correction)) => week.correct(correction),
            (_, Action::Refly { attacker }) => week.reopen(attacker, None),
            (_, Action::Resume { attacker, from }) => week.reopen(attacker, Some(from)),
            (_, Action::Reseat { attacker, unit, pilot }) => week.reseat(attacker, unit, &pilot),
            (_, Action::Survey(survey)) => week.survey(&survey),
            (_, Action::Settle { attacker }) => week.settle(attacker),
            (Seat::Commander(side), Action::Accept { attacker }) => week.accept(side, attacker),
            (Seat::Commander(_), Action::Challenge { attacker, unit, note }) => {
                week.challenge(attacker, unit, note);
            }
            (Seat::Commander(side), Action::Pair(pairs)) => week.repair(side, &pairs),
            (Seat::Commander(side), Action::Mark(mark)) => {
                week.mark(side, |marks| marks.push(mark));
            }
            (Seat::Commander(side), Action::Unmark(mark)) => {
                week.mark(side, |marks| marks.retain(|other| *other != mark));
            }
            (Seat::Commander(side) | Seat::Pilots(side), Action::SignUp(pilot)) => {
                week.sign_up(side, pilot);
            }
            (Seat::Commander(side) | Seat::Pilots(side), Action::SignOff { name }) => {
                week.sign_off(side, name);
            }
            (Seat::Commander(side), Action::Withdraw) => week.withdraw(side),
            (Seat::Commander(side), Action::Capitulate) => {
                week.end(Some(side.enemy()), Victory::Capitulation);
            }
            (Seat::Commander(side), submission) => week.submit(side, submission),
            (seat, action) => unreachable!("the check let {seat} take {action:?}"),
        }
    }

    fn bot(setup: &Setup, view: &View, skill: Skill, rng: &mut Rng) -> Option<Action> {
        match skill {
            Skill::Plain | Skill::Strong => bot::plain::act(setup, view),
            Skill::Random => bot::random::act(setup, view, rng),
        }
    }

    fn mend(setup: &Setup, view: &View, draft: Action) -> Option<Action> {
        let command = view.command(setup)?;
        match draft {
            Action::Plan(plan) => {
                // Cards stay unless they are what is wrong.
                let mended =
                    |cards| Action::Plan(Box::new(planner::mend(&command, (*plan).clone(), cards)));
                let is_playable =
                    Faults::none(|faults| plan::check_cards(&plan.cards, &command, faults));
                Some(mended(if is_playable { plan.cards.clone() } else { Vec::new() }))
            }
            _ => None,
        }
    }

    fn round(&self) -> u32 {
        self.week
    }

    fn amend(&mut self, setup: &Setup, table: &mut Table<Self>) {
        for (side, camp) in self.camps.iter_mut() {
            camp.deck.refit(&setup.rules, side, table);
        }
    }

    fn first_draft(setup: &Setup, view: &View) -> Option<Action> {
        let command = view.command(setup)?;
        match (&command.camp.submitted, view.phase, &command.camp.plan) {
            (Some(submitted), ..) => Some(submitted.clone()),
            (None, Phase::Planning, Some(last)) => {
                Some(Action::Plan(Box::new(planner::mend(&command, last.clone(), Vec::new()))))
            }
            (None, Phase::Planning, None) => {
                Some(Action::Plan(Box::new(planner::plan(&command, Vec::new()))))
            }
            _ => bot::plain::act(setup, view),
        }
    }
}

impl fmt::Display for Chapter {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "week {}, {}", self.0, self.1)
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Some(winner) = self.winner else {
            return write!(
                f,
                "The war ended in a draw, with each side worth {:.0} points.",
                self.worth.allies
            );
        };
        let (won, lost) = (winner.title(), winner.enemy().title());
        match self.by {
            Victory::Capitulation => write!(f, "The {won} won: the {lost} capitulated."),
            Victory::Depletion => {
                write!(f, "The {won} won: the resources of the {lost} were depleted.")
            }
            Victory::Worth => write!(
                f,
                "The {won} won on worth, {:.1} points to {:.1}.",
                self.worth[winner],
                self.worth[winner.enemy()]
            ),
        }
    }
}
