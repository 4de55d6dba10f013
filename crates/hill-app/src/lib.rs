//! *The Other Side of the Hill* as people meet it: its pages, and its part of each command.

mod balance;
mod board;
mod map;
mod pages;
mod summary;

use adjutant_hill::{Mode, Pack, Seat, Setup, War, pack};
use adjutant_host::{App, Error, Host, NewGame, Report, Result, Running, Until, asset, web::Asset};
use axum::Router;
use maud::Markup;
use serde_json::Value;

const LARGEST_PACK: usize = 512 << 10;

pub struct HillApp;

impl App for HillApp {
    type Game = War;
    type Summary = War;

    const TITLE: &str = "The Other Side of the Hill";
    const RULES: &str = pack::BUILT_IN;
    const ASSETS: &[Asset] = &[asset!("hill.css")];

    fn setup(request: &NewGame) -> Result<Setup> {
        let source = request.source(pack::BUILT_IN);
        if request.theatre.is_some() {
            return Err(Error::invalid("this game has scenarios, not theatres"));
        }
        if source.text.len() > LARGEST_PACK {
            return Err(Error::TooLarge(format!("a pack may have {} KB", LARGEST_PACK >> 10)));
        }
        let pack = source
            .parse::<Pack>()
            .and_then(|pack| pack.linked().map_err(|faults| source.blame(&faults)));
        let players = request.players.unwrap_or(4);
        let mode =
            if request.cooperative || players == 1 { Mode::Cooperative } else { Mode::Competitive };
        Ok(Setup::new(pack.map_err(Error::invalid)?, request.scenario.as_deref(), players, mode)?)
    }

    fn default_name(setup: &Setup) -> String {
        format!("The High Command, {}", setup.scenario().name)
    }

    fn seats(setup: &Setup) -> Vec<Seat> {
        let players = setup.players().iter().copied().map(Seat::Player);
        [Seat::Referee].into_iter().chain(players).chain([Seat::Public]).collect()
    }

    fn status(war: &Running<War>) -> Report {
        summary::status(war)
    }

    fn describe(war: &Running<War>, seat: Seat) -> String {
        summary::describe(war, seat)
    }

    /// This game has no missions or weeks, so both of those mean the next turn.
    fn goal(war: &Running<War>, until: Until) -> impl Fn(&Running<War>) -> bool + use<> {
        let first = war.view(Seat::Public).now.turn;
        move |war| until != Until::End && war.view(Seat::Public).now.turn > first
    }

    fn summarise(_: &Setup, finished: War) -> War {
        finished
    }

    fn balance(setup: &Setup, wars: &[War], _: f64) -> Report {
        balance::report(setup, wars)
    }

    fn introduce(seat: Seat) -> [&'static str; 2] {
        match seat {
            Seat::Referee => {
                ["Referee", "Sees every secret, and may rewind. For someone who does not play."]
            }
            Seat::Player(player) => {
                [["Grey", "Green", "Blue", "Red"][player as usize], "One of the cliques."]
            }
            Seat::Public => {
                ["Spectator", "Only what lies open on the table. Safe to post anywhere."]
            }
        }
    }

    fn keeps_link(seat: Seat, other: Seat) -> bool {
        seat == Seat::Referee && other != seat
    }

    fn may_rewind(seat: Seat) -> bool {
        seat == Seat::Referee
    }

    fn seat_routes() -> Router<Host> {
        pages::routes()
    }

    fn api_paths() -> Value {
        Value::Object(serde_json::Map::new())
    }

    fn admin_routes() -> Router<Host> {
        pages::admin_routes()
    }

    fn home_card(base: &str) -> Markup {
        pages::home_card(base)
    }
}
