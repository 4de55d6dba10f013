//! The table companion as a game of the host's, and the printed aid that goes with it.

mod page;

use std::{fs, path::PathBuf};

use adjutant_hill::companion::{Companion, Party, SCENARIOS, Seat};
use adjutant_host::{
    App, Error, Host, NewGame, Report, Result, Running, Until, asset,
    web::{
        Admin, Asset, Link, download,
        fields::{select, switch},
        parse_json,
    },
};
use anyhow::Context;
use axum::{
    Json, Router,
    body::Bytes,
    extract::Query,
    response::Response,
    routing::{get, post},
};
use maud::{Markup, html};
use serde::Deserialize;
use serde_json::json;

use crate::aid;

pub struct CompanionApp;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Write the Hill's sequence of play as a one-page PDF
    Aid {
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
        #[arg(long, default_value = "a4", ignore_case = true)]
        paper: aid::Size,
    },
}

#[derive(Deserialize)]
struct Wanted {
    #[serde(default)]
    paper: aid::Size,
}

fn aid_file(wanted: &Wanted) -> Result<Response> {
    Ok(download("hill-sequence-of-play.pdf", "application/pdf", aid::pdf(wanted.paper)))
}

/// Links to the aid, which is served under `base`.
fn aid_links(base: &str) -> Markup {
    html! {
        "The sequence on one sheet: "
        a href={ (base) "/aid.pdf" } { "A4" }
        " or "
        a href={ (base) "/aid.pdf?paper=letter" } { "Letter" }
        "."
    }
}

impl App for CompanionApp {
    type Game = Companion;
    type Summary = ();
    type Command = Command;

    const RULES: &str =
        "# The companion follows the chart alone, so it has no rules to edit. See `adjutant aid`.";
    const ASSETS: &[Asset] = &[asset!("hill.css"), asset!("companion.css")];

    fn run(Command::Aid { out, paper }: Command, _: &dyn Fn() -> Result<Host>) -> Result<Report> {
        fs::write(&out, aid::pdf(paper))
            .with_context(|| format!("cannot write {}", out.display()))?;
        Ok(Report::new(json!({ "path": out }), format!("Wrote {}.", out.display())))
    }

    fn setup(request: &NewGame) -> Result<Party> {
        if request.rules.is_some() || request.theatre.is_some() || request.pace.is_some() {
            return Err(Error::invalid("the companion has no rules, theatres or deadlines"));
        }
        let players = request.players.unwrap_or(if request.names.is_empty() { 4 } else { 0 });
        let unnamed =
            (request.names.len()..players.min(5)).map(|index| format!("Player {}", index + 1));
        let names: Vec<_> = request.names.iter().cloned().chain(unnamed).collect();
        Ok(Party::new(&names, request.scenario.as_deref(), request.cooperative)?)
    }

    fn default_name(party: &Party) -> String {
        format!("At the table, {} to {}", party.first.year, party.last.year)
    }

    fn status(table: &Running<Companion>) -> Report {
        Report::new(table.view(Seat::Table).sheet, Self::describe(table, Seat::Table))
    }

    fn describe(table: &Running<Companion>, seat: Seat) -> String {
        let (party, sheet) = (&*table.setup, table.view(seat).sheet);
        let heading = format!("{}, step {}: {}", sheet.turn, sheet.step.number(), sheet.step);
        let reminders = sheet.reminders(party).map(|text| format!("  {text}"));
        let scores = party
            .names
            .iter()
            .zip(&sheet.prestige)
            .map(|(name, prestige)| format!("{name}: {prestige} Prestige"));
        let lines =
            [heading].into_iter().chain(reminders).chain(scores).chain(sheet.ending.clone());
        lines.collect::<Vec<_>>().join("\n")
    }

    fn goal(
        table: &Running<Companion>,
        until: Until,
    ) -> impl Fn(&Running<Companion>) -> bool + use<> {
        let first = table.view(Seat::Table).sheet.turn;
        move |table| until != Until::End && table.view(Seat::Table).sheet.turn > first
    }

    fn summarise(_: &Party, _: Companion) {}

    fn balance(_: &Party, _: &[()], _: f64) -> Report {
        unreachable!("a game without bots is never simulated")
    }

    fn introduce(seat: Seat) -> [&'static str; 2] {
        match seat {
            Seat::Table => ["Table", "For the shared tablet."],
            Seat::Public => ["Onlooker", "Follows the tablet, and changes nothing."],
        }
    }

    fn keeps_link(seat: Seat, other: Seat) -> bool {
        seat == Seat::Table && other != seat
    }

    fn seat_routes() -> Router<Host> {
        let aid = async |link: Link<Companion>, Query(wanted)| {
            link.open(move |_| aid_file(&wanted)).await
        };
        Router::new()
            .route("/", get(async |link: Link<Companion>| link.open(|at| page::draw(&at)).await))
            .route("/aid.pdf", get(aid))
    }

    fn admin_routes() -> Router<Host> {
        let start = async |admin: Admin, body: Bytes| {
            admin
                .open(move |host| {
                    let id = adjutant_host::start::<Self>(&host, &parse_json(&body)?)?.about.id;
                    Ok(Json(json!({ "goto": host.seat_path::<Companion>(&id, Seat::Table)? })))
                })
                .await
        };
        let aid = async |admin: Admin, Query(wanted)| admin.open(move |_| aid_file(&wanted)).await;
        Router::new().route("/new", post(start)).route("/aid.pdf", get(aid))
    }

    fn home_card(base: &str) -> Markup {
        html! {
            section.card.stack.hero {
                h2 { "The Hill's table companion" }
                p {
                    "For owners of the real box: one tablet that keeps the sequence, the score and \
                     the markers."
                }
                form.stack data-post={ (base) "/new" } data-body=(json!({ "names": [] })) {
                    div.row {
                        @for index in 0..4 {
                            label.grow {
                                "Player "
                                (index + 1)
                                input name={ "names[" (index) "]" } maxlength="24" required[index == 0];
                            }
                        }
                    }
                    div.row.ends {
                        (select(
                            "scenario",
                            "Scenario",
                            SCENARIOS.map(|(name, ..)| (name, name.to_owned(), false)),
                        ))
                        (switch("cooperative", "Co-operative", false))
                        button.primary { "Open the companion" }
                    }
                }
                p.hint { (aid_links(base)) }
            }
        }
    }
}
