//! Starting a campaign from the admin's home page: a demo in one click, or one of your own.

mod form;

use adjutant_air::{
    Campaign, Phase, Seat, Side,
    rules::{self, Ruleset},
    view::View,
};
use adjutant_dcs::theatre::Theatre;
use adjutant_engine::{Seat as _, Skill};
use adjutant_host::{
    App, Host, NewGame, Options, Result,
    web::{Admin, Desk, DeskReply, DeskRequest, Page, parse_json, post_button},
};
use axum::{
    Json, Router,
    body::Bytes,
    extract::Query,
    response::Response,
    routing::{get, post},
};
use maud::{Markup, html};
use serde::{Deserialize, Serialize};
use serde_json::json;

use self::form::Form;
use super::{ASSETS, room};
use crate::{
    AirApp,
    mapping::{backdrop, theatre_frame},
    setup,
};

/// The demo opens in the first week from this one on whose sky lets bombers fly.
const DEMO_WEEK: u32 = 4;

/// The wizard's draft. Like an action, it is an object with one key.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Draft {
    Campaign(Choices),
}

#[derive(Serialize, Deserialize)]
struct Choices {
    name: String,
    bots: Vec<String>,
    /// Whose airfield a click on the map chooses.
    picking: Side,
    rules: Ruleset,
}

#[derive(Deserialize)]
struct Where {
    theatre: Option<String>,
}

pub fn routes() -> Router<Host> {
    Router::new()
        .route("/new", get(page).post(create))
        .route("/new/desk", post(redraw))
        .route("/demo", post(demo))
}

pub fn home_card(base: &str) -> Markup {
    html! {
        section.card.stack.hero {
            h2 { "The air campaign" }
            p {
                "Shahdoh's Axis & Allies: a weekly war between two teams in DCS World. Commanders \
                 plan on a map, Adjutant writes the two missions, and the server's log decides next \
                 week's forces."
            }
            div.row {
                a.button.primary href={ (base) "/new" } { "Start a campaign" }
                (post_button(&format!("{base}/demo"), json!({}), "Try a demo", "", None))
            }
            p.hint {
                "The demo puts you in command of the Allies a few weeks in, against a bot. A battle \
                 model stands in for DCS."
            }
        }
    }
}

async fn demo(admin: Admin) -> Result<Response> {
    admin
        .open(|host| {
            let bots = [Seat::Commander(Side::Axis), Seat::Referee];
            let options = with_bots("Demo: the Channel front".to_owned(), bots);
            let is_ready = |view: View| {
                view.week >= DEMO_WEEK && view.phase == Phase::Planning && view.sky.bombers_fly()
            };
            let setup = AirApp::setup(&NewGame::default())?;
            let war = host.create(setup, options, |war| {
                war.play_bots(|war, _| (!is_ready(war.view(Seat::Public))).then_some(Skill::Plain))
                    .map(drop)
            })?;
            let goto = host.seat_path::<Campaign>(&war.about.id, Seat::Commander(Side::Allies))?;
            Ok(Json(json!({ "goto": goto })))
        })
        .await
}

async fn page(admin: Admin, Query(place): Query<Where>) -> Result<Response> {
    admin
        .open(move |host| {
            let rules =
                setup::read(NewGame::default().source(rules::BUILT_IN), place.theatre.as_deref())?
                    .rules;
            let choices =
                Choices { name: String::new(), bots: Vec::new(), picking: Side::Allies, rules };
            let (content, url) =
                (content(&Form::of(&choices)?), format!("{}/air/new", host.admin_path()));
            let desk = Desk {
                key: "wizard",
                draft: &Draft::Campaign(choices),
                saved: None,
                draw_url: format!("{url}/desk"),
                submit_url: url,
                content,
            };
            Ok(Page {
                assets: ASSETS,
                body: html! { (desk) },
                ..Page::admin(&host, "A new campaign")
            })
        })
        .await
}

fn content(form: &Form) -> Markup {
    let (theatre, frame) = (form.theatre, theatre_frame(form.theatre));
    let layers = html! { (backdrop(&frame, theatre)) g #layer { (form.layer()) } };
    html! {
        div.room {
            (room::map(&frame, theatre, &frame.focus(theatre.bounds, 0.0), &html! {}, &layers))
            div.panel {
                header.lead {
                    h2 { "A new air campaign" }
                    nav.chips aria-label="Theatre" {
                        @for name in Theatre::names() {
                            @let current = (name == theatre.name).then_some("true");
                            a.chip href={ "?theatre=" (name) } aria-current=[current] {
                                (name.replace("The", "The "))
                            }
                        }
                    }
                    @if theatre.name == "Caucasus" {
                        p.hint { "This map comes free with DCS." }
                    } @else {
                        p.hint { "Every pilot must own this map." }
                    }
                }
                (form.panel())
                div.footer {
                    div.row {
                        span.grow.hint { "Everything here is ready to use as it is." }
                        button.primary type="button" data-desk="submit" { "Start the campaign" }
                    }
                }
            }
        }
    }
}

async fn redraw(admin: Admin, body: Bytes) -> Result<Response> {
    admin
        .open(move |_| {
            let DeskRequest { draft: Draft::Campaign(choices), .. } = parse_json(&body)?;
            let form = Form::of(&choices)?;
            let html = html! { (form.panel()) svg { g #layer { (form.layer()) } } }.0;
            Ok(Json(DeskReply { draft: Draft::Campaign(choices), html }))
        })
        .await
}

async fn create(admin: Admin, body: Bytes) -> Result<Response> {
    admin
        .open(move |host| {
            let Draft::Campaign(Choices { name, bots, rules, .. }) = parse_json(&body)?;
            let setup = setup::resolve(rules)?;
            let name = if name.trim().is_empty() { AirApp::default_name(&setup) } else { name };
            let bots = bots.iter().filter_map(|seat| Seat::named(seat));
            let war = host.create(setup, with_bots(name, bots), |_| Ok(()))?;
            Ok(Json(json!({ "goto": format!("{}/games/{}", host.admin_path(), war.about.id) })))
        })
        .await
}

fn with_bots(name: String, seats: impl IntoIterator<Item = Seat>) -> Options<Campaign> {
    let bots = seats.into_iter().map(|seat| (seat, Skill::Plain)).collect();
    Options { name, seed: None, bots, pace: None }
}
