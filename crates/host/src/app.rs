//! What a game's own crate provides to be hosted.

use std::ops::Range;

use adjutant_engine::{Game, Skill, content::Source};
use anyhow::Context;
use axum::Router;
use maud::Markup;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    Error, Host, Measure, Notice, Pace, Result, Running,
    web::{Asset, Seated},
};

type Setup<A> = <<A as App>::Game as Game>::Setup;
type Seat<A> = <<A as App>::Game as Game>::Seat;

/// A game, with its pages and its part of each command.
pub trait App: Send + Sync + 'static {
    type Game: Game;
    /// What a simulation keeps of each game.
    type Summary: Send;
    /// The subcommands that only this game has.
    type Command: clap::Subcommand;

    /// The built-in ruleset or content pack, commented for editing.
    const RULES: &str;
    /// The scripts and styles of its pages.
    const ASSETS: &[Asset];

    /// What a reader of the lab's figures must bear in mind.
    const CAVEAT: &str = "This is a model: bots played these games, and people play otherwise.";

    /// Runs one of its own subcommands. `host` opens the data folder.
    fn run(command: Self::Command, host: &dyn Fn() -> Result<Host>) -> Result<Report>;

    /// Makes the set-up of a new game.
    fn setup(request: &NewGame) -> Result<Setup<Self>>;

    /// A name for a game that was given none.
    fn default_name(setup: &Setup<Self>) -> String;

    /// The seats that a game with this set-up uses.
    fn seats(_: &Setup<Self>) -> Vec<Seat<Self>> {
        <Seat<Self> as adjutant_engine::Seat>::ALL.to_vec()
    }

    /// The referee's summary.
    fn status(game: &Running<Self::Game>) -> Report;

    /// A seat's view, for a terminal.
    fn describe(game: &Running<Self::Game>, seat: Seat<Self>) -> String;

    /// A test of whether bots that start from `game` have played far enough.
    fn goal(
        game: &Running<Self::Game>,
        until: Until,
    ) -> impl Fn(&Running<Self::Game>) -> bool + use<Self>;

    fn summarise(setup: &Setup<Self>, finished: Self::Game) -> Self::Summary;

    /// The balance figures of a simulation that took `seconds`. Its JSON is an object.
    fn balance(setup: &Setup<Self>, summaries: &[Self::Summary], seconds: f64) -> Report;

    /// Has bots play one game for the lab, and counts what matters in it.
    fn measure(_: &Setup<Self>, _seed: u64, _: Skill) -> Result<Vec<(Measure, i64)>> {
        Err(Error::invalid("this game has no lab"))
    }

    /// What a chat that follows the visitor's seat is told of one of its events; usually nothing.
    fn notice(_: &Seated<Self::Game>, _: &<Self::Game as Game>::Event) -> Result<Notice> {
        Ok(Notice::default())
    }

    /// Whose turn it is, where that is no secret.
    fn openly_awaited(_: &<Self::Game as Game>::View<'_>) -> Option<Seat<Self>> {
        None
    }

    /// A seat's title, and a sentence on who should get its link.
    fn introduce(seat: Seat<Self>) -> [&'static str; 2];

    /// Whether `seat` may see and replace the link of `other`.
    fn keeps_link(seat: Seat<Self>, other: Seat<Self>) -> bool;

    /// The routes under a seat's link, besides the JSON API that every game has.
    fn seat_routes() -> Router<Host>;

    /// OpenAPI descriptions of those of them that programs may call.
    fn api_paths(_: &mut schemars::SchemaGenerator) -> Value {
        serde_json::json!({})
    }

    /// The routes under `/admin/{token}/NAME`, which create games.
    fn admin_routes() -> Router<Host>;

    /// Its offer on the admin's home page. `base` is the path of its admin routes.
    fn home_card(base: &str) -> Markup;
}

/// A request for a new game.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct NewGame {
    pub name: Option<String>,
    /// Makes a practice game whose dice anyone can compute.
    pub seed: Option<u64>,
    /// The text of a ruleset, in place of the built-in one.
    pub rules: Option<String>,
    /// What errors call the ruleset.
    #[serde(skip)]
    pub rules_name: Option<String>,
    /// This and the next four are for the games that have such a thing.
    pub theatre: Option<String>,
    pub scenario: Option<String>,
    pub players: Option<usize>,
    pub cooperative: bool,
    /// The players' own names.
    pub names: Vec<String>,
    /// The seats that bots take: `axis`, or with a strength `green=strong`.
    pub bots: Vec<String>,
    pub pace: Option<Pace>,
}

impl NewGame {
    /// The ruleset that was asked for, or else `built_in`.
    pub fn source<'a>(&'a self, built_in: &'a str) -> Source<'a> {
        Source {
            name: self.rules_name.as_deref().unwrap_or("the ruleset"),
            text: self.rules.as_deref().unwrap_or(built_in),
        }
    }
}

/// How far `auto` plays.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Until {
    /// Until there are missions to fly
    Missions,
    NextWeek,
    End,
}

#[derive(Debug, Clone, Copy)]
pub struct Simulation {
    pub games: u64,
    /// The seed of the first game; the others count up from it.
    pub seed: u64,
    /// 0 for one thread a core.
    pub threads: usize,
    pub skill: Skill,
}

impl Simulation {
    pub(crate) fn seeds(self) -> Result<Range<u64>> {
        Ok(self.seed
            ..self
                .seed
                .checked_add(self.games)
                .ok_or_else(|| Error::invalid("the seed is too large"))?)
    }

    pub(crate) fn pool(self) -> Result<rayon::ThreadPool> {
        Ok(rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads)
            .build()
            .context("cannot start the threads")?)
    }
}

/// What a command prints: for programs, and for people.
#[derive(Debug, Clone)]
pub struct Report {
    pub json: Value,
    pub text: String,
}

impl Report {
    pub fn new(json: impl Serialize, text: impl AsRef<str>) -> Self {
        Self {
            json: serde_json::to_value(json).expect("a report is JSON"),
            text: text.as_ref().trim_end().into(),
        }
    }
}
