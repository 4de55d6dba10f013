//! What a game's own crate provides to be hosted.

use adjutant_engine::{Game, Skill, content::Source};
use axum::Router;
use maud::Markup;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Host, Result, Running, web::Asset};

type Setup<A> = <<A as App>::Game as Game>::Setup;
type Seat<A> = <<A as App>::Game as Game>::Seat;

/// A game, with its pages and its part of each command.
pub trait App: Send + Sync + 'static {
    type Game: Game;
    /// What a simulation keeps of each game.
    type Summary: Send;

    const TITLE: &str;
    /// The built-in ruleset or content pack, commented for editing.
    const RULES: &str;
    /// The scripts and styles of its pages.
    const ASSETS: &[Asset];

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

    /// A seat's title, and a sentence on who should get its link.
    fn introduce(seat: Seat<Self>) -> [&'static str; 2];

    /// Whether `seat` may see and replace the link of `other`.
    fn keeps_link(seat: Seat<Self>, other: Seat<Self>) -> bool;

    fn may_rewind(seat: Seat<Self>) -> bool;

    /// The routes under a seat's link, besides the JSON API that every game has.
    fn seat_routes() -> Router<Host>;

    /// OpenAPI descriptions of those of them that programs may call.
    fn api_paths() -> Value;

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
    /// For the air campaign.
    pub theatre: Option<String>,
    /// For the Hill, as are the next two.
    pub scenario: Option<String>,
    pub players: Option<usize>,
    pub cooperative: bool,
    /// The seats that bots take.
    pub bots: Vec<String>,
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
