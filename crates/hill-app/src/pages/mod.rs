//! The routes, and the frame around each page.

mod ask;
mod battle;
mod board;
mod guide;
mod log;
mod map;
mod pieces;
pub mod sequence;
pub mod start;
mod tracks;

use adjutant_engine::{Role, Seat as _, content::Source};
use adjutant_hill::{AreaId, Pack, Position, Seat, Setup, View, War, pack};
use adjutant_host::{
    App, Host, Result, changes,
    web::{self, Link, Page, Seated, Tab},
};
use axum::{
    Router,
    extract::Query,
    response::Response,
    routing::{MethodRouter, get},
};
use maud::{Markup, html};
use serde::Deserialize;
use serde_json::json;

use crate::HillApp;

pub const NOTICE: &str = "Unofficial. It follows the sequence of Carlos Márquez Linares's board \
                          game, but its map, cards and numbers are our own. The regime and army \
                          that it is about waged a war of aggression and genocide.";
/// The diary shows this many of the newest events; the history has them all.
const DIARY_EVENTS: u64 = 1500;

/// What a page's address may ask for.
#[derive(Debug, Default, Deserialize)]
struct Asked {
    /// The area that was clicked, and the army in it, while the seat's revision was `at`.
    area: Option<u8>,
    army: Option<usize>,
    at: Option<u64>,
    chapter: Option<usize>,
    /// The links of the other seats on this screen, without their paths and joined by `~`.
    with: Option<String>,
}

/// A seat's request for a page.
struct Visit<'a> {
    at: &'a Seated<War>,
    setup: &'a Setup,
    pack: &'a Pack,
    now: &'a Position,
    view: View<'a>,
    asked: &'a Asked,
    /// The other seats on this screen, each with the last part of its link.
    others: Vec<(Seat, &'a str)>,
}

pub fn routes() -> Router<Host> {
    Router::new()
        .route("/", page("", board::present))
        .route("/history", page("history", board::past))
        .route("/diary", page("diary", diary))
        .route("/rules", page("rules", rules))
        .route(
            "/settings",
            page("settings", |visit| {
                Ok(html! { div.column { (web::settings::<HillApp, _>(visit.at)?) } })
            }),
        )
}

fn page(current: &'static str, body: fn(&Visit) -> Result<Markup>) -> MethodRouter<Host> {
    get(async move |link: Link<War>, Query(asked): Query<Asked>| -> Result<Response> {
        link.open(move |at| {
            let visit = Visit::new(&at, at.view(), &asked);
            let tabs = [
                ("Board", ""),
                ("History", "history"),
                ("Diary", "diary"),
                ("Rules", "rules"),
                ("Settings", "settings"),
            ];
            let tabs = tabs
                .into_iter()
                .filter(|&(_, path)| path != "settings" || at.seat.role() != Role::Crowd);
            let now = visit.now;
            Ok(Page {
                subtitle: HillApp::introduce(at.seat)[0].to_owned(),
                status: html! {
                    p.turn {
                        strong { (now.turn) }
                        " "
                        (now.step.number())
                        ". "
                        (now.step)
                        @if at.game.about.practice {
                            " "
                            span.tag { "practice" }
                        }
                    }
                },
                tabs: tabs
                    .map(|(label, path)| Tab {
                        label,
                        url: at.url(path) + &visit.query(""),
                        is_current: path == current,
                    })
                    .collect(),
                assets: HillApp::ASSETS,
                body: body(&visit)?,
                ..Page::of(&at)?
            })
        })
        .await
    })
}

impl<'a> Visit<'a> {
    fn new(at: &'a Seated<War>, view: View<'a>, asked: &'a Asked) -> Self {
        let links = asked.with.iter().flat_map(|links| links.split('~')).take(3);
        let others = links.filter_map(|link| Some((at.seat_of(link)?, link))).collect();
        Self {
            at,
            setup: &at.game.setup,
            pack: &at.game.setup.pack,
            now: view.now,
            view,
            asked,
            others,
        }
    }

    /// A query that keeps the other seats on this screen, and ends in `rest`.
    fn query(&self, rest: &str) -> String {
        let links: Vec<_> = self.others.iter().map(|&(_, link)| link).collect();
        match (links.join("~"), rest) {
            (with, "") if with.is_empty() => with,
            (with, _) if with.is_empty() => format!("?{rest}"),
            (with, _) => format!("?with={with}&{rest}"),
        }
    }

    /// The area that was clicked. Anything that happens puts it down again.
    fn picked(&self) -> Option<AreaId> {
        let is_fresh = self.asked.at == Some(self.at.game.revision(self.at.seat));
        self.asked
            .area
            .filter(|&area| is_fresh && usize::from(area) < self.pack.areas.len())
            .map(AreaId)
    }

    /// The address of this page with `area` picked, or none.
    fn picking(&self, area: Option<AreaId>) -> String {
        let chapter =
            self.asked.chapter.map_or(String::new(), |number| format!("chapter={number}&"));
        let area = area.map_or(String::new(), |area| format!("&area={}", area.0));
        self.query(&format!("{chapter}at={}{area}", self.at.game.revision(self.at.seat)))
    }
}

fn diary(Visit { at, .. }: &Visit) -> Result<Markup> {
    let mut events = at.host.events(
        &at.game,
        at.seat,
        at.game.revision(at.seat).saturating_sub(DIARY_EVENTS),
    )?;
    events.retain(log::is_news);
    Ok(web::diary(&at.game.about, &events))
}

/// The rulebook has the built-in pack's numbers, so it starts with any that differ in this game.
fn rules(visit: &Visit) -> Result<Markup> {
    static USUAL: std::sync::LazyLock<Pack> = std::sync::LazyLock::new(|| {
        Source { name: "", text: pack::BUILT_IN }.parse().expect("the built-in pack is sound")
    });
    let [usual, own] =
        [&*USUAL, visit.pack].map(|pack| json!({ "rules": pack.rules, "dice": pack.dice }));
    let differences = changes(&usual, &own);
    Ok(html! {
        div.stack {
            @if !differences.is_empty() {
                section.card.column.prose {
                    h2 { "This game's pack differs" }
                    ul {
                        @for change in differences {
                            li { (change) }
                        }
                    }
                }
            }
            (web::rulebook(include_str!("../../rulebook.md")))
        }
    })
}
