//! The pages of every seat. Each is drawn from that seat's view.

mod amend;
mod board;
mod briefing;
pub mod chores;
mod desk;
mod forces;
pub mod history;
mod pilots;
mod room;
mod tally;
pub mod wizard;

use adjutant_air::{Action, Campaign, Phase, Seat, Setup, view::View};
use adjutant_engine::{Role, Seat as _};
use adjutant_host::{
    App, Host, Result, asset,
    web::{self, Asset, Link, Page, Seated, Tab, fields, post_button},
};
use axum::{
    Router,
    extract::Query,
    response::Response,
    routing::{MethodRouter, get, post},
};
use maud::{Markup, html};
use serde::Deserialize;

use crate::{AirApp, mapping::colour};

pub const ASSETS: &[Asset] = &[
    adjutant_draw::STYLE,
    adjutant_draw::PAGE_STYLE,
    adjutant_draw::PAGE_SCRIPT,
    asset!("air.css"),
    asset!("pilot.js"),
];

/// A seat's request for a page.
pub struct Visit<'a> {
    pub at: &'a Seated<Campaign>,
    pub setup: &'a Setup,
    pub view: View<'a>,
    pub asked: Asked,
}

/// What a page's address may ask for.
#[derive(Debug, Default, Deserialize)]
pub struct Asked {
    pub pilot: Option<String>,
    pub week: Option<u32>,
    pub chapter: Option<usize>,
}

pub fn routes() -> Router<Host> {
    Router::new()
        .route("/", page("", home))
        .route("/forces", page("forces", forces::page))
        .route("/ledger.csv", get(forces::ledger))
        .route("/pilots", page("pilots", pilots::page))
        .route("/diary", page("diary", history::diary))
        .route("/reports", page("reports", history::report))
        .route("/replay", page("replay", history::replay))
        .route("/rules", page("rules", amend::rules))
        .route("/amend", page("amend", amend::page))
        .route(
            "/settings",
            page("settings", |visit| {
                Ok(html! { div.column { (web::settings::<AirApp, _>(visit.at)?) } })
            }),
        )
        .merge(amend::routes())
        .route("/desk", post(desk::redraw))
        .merge(chores::routes())
}

fn page(path: &'static str, body: fn(&Visit) -> Result<Markup>) -> MethodRouter<Host> {
    get(async move |link: Link<Campaign>, Query(asked): Query<Asked>| -> Result<Response> {
        link.open(move |at| {
            let visit = Visit::new(&at, asked);
            visit.frame(path, body(&visit)?)
        })
        .await
    })
}

fn home(visit: &Visit) -> Result<Markup> {
    match (visit.view.seat, visit.view.command(visit.setup)) {
        (Seat::Referee | Seat::Organiser, _) => board::page(visit),
        _ if visit.view.phase == Phase::Over => Ok(history::situation(visit)),
        (_, Some(command)) if matches!(visit.view.phase, Phase::Missions | Phase::Results) => {
            tally::commander_page(visit, &command)
        }
        (_, Some(command)) => desk::page(visit, &command),
        (Seat::Pilots(side), _) => Ok(briefing::pilots_page(visit, side)),
        _ => Ok(history::situation(visit)),
    }
}

impl<'a> Visit<'a> {
    pub fn new(at: &'a Seated<Campaign>, asked: Asked) -> Self {
        Self { at, setup: &at.game.setup, view: at.view(), asked }
    }

    pub fn actions_url(&self) -> String {
        self.at.url("api/actions")
    }

    /// A button that takes `action`.
    pub fn button(&self, action: &Action, label: &str, class: &str) -> Markup {
        post_button(&self.actions_url(), action, label, class, None)
    }

    /// A button that takes `action` once the visitor has answered yes to `question`.
    pub fn careful_button(&self, action: &Action, label: &str, question: &str) -> Markup {
        post_button(&self.actions_url(), action, label, "quiet danger", Some(question))
    }

    fn frame(&self, current: &str, body: Markup) -> Result<Page> {
        let View { seat, week, phase, sky, .. } = self.view;
        let first = match seat {
            Seat::Referee | Seat::Organiser => "Week board",
            Seat::Commander(_) => "Map room",
            Seat::Pilots(_) => "Briefing",
            Seat::Public => "Situation",
        };
        let tabs = [
            (first, "", true),
            ("Forces", "forces", self.view.camps.iter().any(|(_, camp)| camp.is_some())),
            ("Pilots", "pilots", seat.side().is_some()),
            ("Diary", "diary", true),
            ("Reports", "reports", true),
            ("Replay", "replay", phase == Phase::Over || seat == Seat::Referee),
            ("Rules", "rules", true),
            ("Change the rules", "amend", seat.is_staff() && phase != Phase::Over),
            ("Settings", "settings", seat.role() != Role::Crowd),
        ];
        let tabs = tabs.into_iter().filter(|&(.., is_shown)| is_shown).map(|(label, path, _)| {
            Tab { label, url: self.at.url(path), is_current: path == current }
        });
        let steps =
            [Phase::Planning, Phase::Responses, Phase::Missions, Phase::Results, Phase::Building];
        let steps = if steps.contains(&phase) { &steps[..] } else { &[phase] };
        let status = html! {
            p.when {
                strong { "Week " (week) }
                " "
                span { (self.setup.date(week).strftime("%-d %b %Y")) " · " (sky) }
                @if self.at.game.about.practice {
                    " "
                    span.tag { "practice" }
                }
            }
            ol.steps aria-label="Phase" {
                @for &step in steps {
                    li aria-current=[(step == phase).then_some("step")] { (step) }
                }
            }
        };
        let subtitle = AirApp::introduce(seat)[0].to_owned();
        Ok(Page {
            subtitle,
            accent: seat.side().map_or("", colour),
            status,
            tabs: tabs.collect(),
            assets: ASSETS,
            body,
            ..Page::of(self.at)?
        })
    }
}
