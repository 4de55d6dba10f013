//! The routes, the frame around each page, and starting a game.

use adjutant_hill::{Player, Seat, War, pack};
use adjutant_host::{
    App, Host, NewGame, Options, Result,
    web::{self, Admin, Link, Page, Seated, Tab, parse_json},
};
use axum::{
    Json, Router,
    body::Bytes,
    response::Response,
    routing::{MethodRouter, get, post},
};
use maud::{Markup, html};
use serde_json::json;

use crate::{HillApp, board};

/// The diary shows this many of the newest events; the API has them all.
const DIARY_EVENTS: u64 = 1500;

pub fn routes() -> Router<Host> {
    Router::new().route("/", page("", board::page)).route("/diary", page("diary", diary)).route(
        "/rules",
        page("rules", |_| Ok(web::rulebook(include_str!("../../../docs/hill-rules.md")))),
    )
}

fn page(current: &'static str, body: fn(&Seated<War>) -> Result<Markup>) -> MethodRouter<Host> {
    get(async move |link: Link<War>| -> Result<Response> {
        link.open(move |at| {
            let now = at.view().now;
            let tab = |(label, path)| Tab { label, url: at.url(path), is_current: path == current };
            Ok(Page {
                subtitle: HillApp::introduce(at.seat)[0].to_owned(),
                status: html! { p.turn { strong { (now.turn) } " " (now.step.number()) ". " (now.step) @if at.game.about.practice { " " span.tag { "practice" } } } },
                tabs: [("Board", ""), ("Diary", "diary"), ("Rules", "rules")].map(tab).into(),
                assets: HillApp::ASSETS,
                body: body(&at)?,
                ..Page::of(&at)?
            })
        })
        .await
    })
}

fn diary(at: &Seated<War>) -> Result<Markup> {
    let events = at.host.events(
        &at.game,
        at.seat,
        at.game.revision(at.seat).saturating_sub(DIARY_EVENTS),
    )?;
    Ok(html! { section.card.column { h2 { "War diary" } (web::diary(&events)) } })
}

pub fn admin_routes() -> Router<Host> {
    Router::new().route("/new", post(create))
}

/// Goes to the only person's seat, or else to the links.
async fn create(admin: Admin, body: Bytes) -> Result<Response> {
    admin
        .open(move |host| {
            let request: NewGame = parse_json(&body)?;
            let setup = HillApp::setup(&request)?;
            let seats = setup.players().iter().copied().map(Seat::Player);
            let (bots, people): (Vec<_>, Vec<_>) =
                seats.partition(|seat| request.bots.contains(&seat.to_string()));
            let options = Options { name: HillApp::default_name(&setup), seed: None, bots };
            let id = host.create::<War>(setup, options, |_| Ok(()))?.about.id;
            let goto = match people[..] {
                [seat] => host.seat_path::<War>(&id, seat)?,
                _ => format!("{}/games/{id}", host.admin_path()),
            };
            Ok(Json(json!({ "goto": goto })))
        })
        .await
}

pub fn home_card(base: &str) -> Markup {
    let bots = [Player::Green, Player::Blue, Player::Red];
    let names = bots.map(|player| Seat::Player(player).to_string());
    html! {
        section.card.stack.hero {
            h2 { (HillApp::TITLE) }
            p { "One to four rival cliques in the German High Command run one war together, and each wants the credit." }
            form.stack data-post={ (base) "/new" } data-body=(json!({ "bots": [] })) {
                div.row.ends {
                    label { "Scenario" select name="scenario" { @for name in pack::BUILT_IN_SCENARIOS { option value=(json!(name)) { (name) } } } }
                    label { "Players" select name="players" { @for players in (1..=4).rev() { option value=(players) { (players) } } } }
                    @for (player, name) in bots.iter().zip(&names) { label.chip { input type="checkbox" name="bots" value=(json!(name)) checked; (player) " is a bot" } }
                    label.chip { input type="checkbox" name="cooperative"; "Co-operative" }
                }
                p.row { button.primary { "Start a war" } }
            }
            p.hint { (board::NOTICE) }
        }
    }
}
