//! The air campaign as people meet it: its pages and commands, a week as two mission files, and a
//! server's files back as tallies.

mod amendment;
mod balance;
mod briefing;
mod commands;
mod lab;
mod link;
mod mapping;
pub mod missions;
mod notices;
mod pages;
pub mod results;
mod rulebook;
pub mod setup;
mod stamp;
mod summary;

use adjutant_air::{Campaign, Event, Phase, Seat, Setup, Side, rules};
use adjutant_engine::Skill;
use adjutant_host::{
    App, Host, Measure, NewGame, Notice, Report, Result, Running, Until,
    web::{Asset, Seated},
};
use axum::Router;
use maud::Markup;
use serde_json::Value;

/// A campaign that has been loaded from the store.
pub type War = Running<Campaign>;

pub struct AirApp;

impl App for AirApp {
    type Game = Campaign;
    type Summary = balance::Summary;
    type Command = commands::Command;

    const RULES: &str = rules::BUILT_IN;
    const ASSETS: &[Asset] = pages::ASSETS;

    const CAVEAT: &str = "This is a model, not a forecast: bots command, and a few model-labelled \
                          chances stand in for DCS.";

    fn run(command: Self::Command, host: &dyn Fn() -> Result<Host>) -> Result<Report> {
        command.run(host)
    }

    fn setup(request: &NewGame) -> Result<Setup> {
        if request.scenario.is_some()
            || request.players.is_some()
            || request.cooperative
            || !request.names.is_empty()
        {
            return Err(adjutant_host::Error::invalid(
                "the air campaign has two sides, and no scenarios",
            ));
        }
        setup::read(request.source(rules::BUILT_IN), request.theatre.as_deref())
    }

    fn default_name(setup: &Setup) -> String {
        format!("{} against {}", setup.home(Side::Allies).name, setup.home(Side::Axis).name)
    }

    fn status(war: &War) -> Report {
        summary::status(war)
    }

    fn describe(war: &War, seat: Seat) -> String {
        summary::describe(war, seat)
    }

    fn goal(war: &War, until: Until) -> impl Fn(&War) -> bool + use<> {
        let first_week = war.view(Seat::Public).week;
        move |war| match until {
            Until::Missions => war.view(Seat::Public).phase == Phase::Missions,
            Until::NextWeek => war.view(Seat::Public).week > first_week,
            Until::End => false,
        }
    }

    fn summarise(_: &Setup, finished: Campaign) -> balance::Summary {
        balance::Summary::of(&finished)
    }

    fn balance(_: &Setup, summaries: &[balance::Summary], seconds: f64) -> Report {
        balance::report(summaries, seconds)
    }

    fn introduce(seat: Seat) -> [&'static str; 2] {
        let commander = "Plans the missions, plays the cards and builds.";
        let pilots = "One link for the whole side: sign-up, briefings and logbooks.";
        match seat {
            Seat::Referee => [
                "Referee",
                "Sees both sides' secrets and runs the week. For someone who does not fly.",
            ],
            Seat::Organiser => {
                ["Organiser", "Runs the week but sees no plan. For an organiser who also flies."]
            }
            Seat::Commander(Side::Allies) => ["Allied commander", commander],
            Seat::Commander(Side::Axis) => ["Axis commander", commander],
            Seat::Pilots(Side::Allies) => ["Allied pilots", pilots],
            Seat::Pilots(Side::Axis) => ["Axis pilots", pilots],
            Seat::Public => ["Public", "Only what both sides know. Safe to post anywhere."],
        }
    }

    fn keeps_link(seat: Seat, other: Seat) -> bool {
        match seat {
            Seat::Referee => other != seat,
            Seat::Organiser => other == Seat::Public,
            Seat::Commander(side) => other == Seat::Pilots(side),
            Seat::Pilots(_) | Seat::Public => false,
        }
    }

    fn measure(setup: &Setup, seed: u64, skill: Skill) -> Result<Vec<(Measure, i64)>> {
        lab::measure(setup, seed, skill)
    }

    fn notice(at: &Seated<Campaign>, event: &Event) -> Result<Notice> {
        notices::of(at, event)
    }

    fn seat_routes() -> Router<Host> {
        pages::routes()
    }

    fn api_paths(schemas: &mut schemars::SchemaGenerator) -> Value {
        pages::chores::api_paths(schemas)
    }

    fn admin_routes() -> Router<Host> {
        pages::wizard::routes()
    }

    fn home_card(base: &str) -> Markup {
        pages::wizard::home_card(base)
    }
}
