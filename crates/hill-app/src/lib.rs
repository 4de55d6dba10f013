//! *The Other Side of the Hill* as people meet it: its pages, and its part of each command.

mod aid;
mod balance;
mod companion;
mod pages;
mod summary;

use adjutant_hill::{Event, Mode, Pack, Seat, Setup, View, War, pack};
use adjutant_host::{
    App, Error, Host, NewGame, Notice, Report, Result, Running, Until, asset,
    web::{Asset, Seated},
};
use axum::Router;
pub use companion::CompanionApp;
use maud::Markup;

const LARGEST_PACK: usize = 512 << 10;

pub struct HillApp;

#[derive(clap::Subcommand)]
pub enum NoCommand {}

impl App for HillApp {
    type Game = War;
    type Summary = War;
    type Command = NoCommand;

    const RULES: &str = pack::BUILT_IN;
    const ASSETS: &[Asset] = &[
        adjutant_draw::STYLE,
        adjutant_draw::PAGE_STYLE,
        adjutant_draw::PAGE_SCRIPT,
        asset!("hill.css"),
    ];

    fn run(command: NoCommand, _: &dyn Fn() -> Result<Host>) -> Result<Report> {
        match command {}
    }

    fn setup(request: &NewGame) -> Result<Setup> {
        let source = request.source(pack::BUILT_IN);
        if request.theatre.is_some() || !request.names.is_empty() {
            return Err(Error::invalid(
                "this game has scenarios and cliques, not theatres or names",
            ));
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

    fn notice(at: &Seated<War>, event: &Event) -> Result<Notice> {
        let line = match event {
            Event::Began { .. }
            | Event::Achieved { .. }
            | Event::SovietWar
            | Event::Plot { .. } => Some(event.to_string()),
            Event::Ended { .. } => at
                .view()
                .now
                .ending
                .as_ref()
                .map(|ending| format!("The game is over: {}", summary::verdict(ending))),
            _ => None,
        };
        Ok(Notice { lines: line.into_iter().collect(), picture: None })
    }

    fn openly_awaited(view: &View) -> Option<Seat> {
        view.now.decider().filter(|_| view.now.ending.is_none()).map(Seat::Player)
    }

    fn seat_routes() -> Router<Host> {
        pages::routes()
    }

    fn admin_routes() -> Router<Host> {
        pages::start::routes()
    }

    fn home_card(base: &str) -> Markup {
        pages::start::home_card(base)
    }
}
