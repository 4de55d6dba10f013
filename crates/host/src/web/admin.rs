//! The pages behind the admin link: starting games, and handing out their links.

use axum::{
    Json, Router,
    body::Bytes,
    extract::Path,
    response::Response,
    routing::{get, post},
};
use maud::html;

use super::{Admin, Page, Tab, api::Revoke, parse_json};
use crate::{Host, Result};

const GAMES_LISTED: u32 = 100;

pub(super) fn routes(host: &Host) -> Router<Host> {
    let mut router = Router::new()
        .route("/admin/{token}", get(home))
        .route("/admin/{token}/games/{id}", get(links))
        .route("/admin/{token}/games/{id}/revoke", post(revoke));
    for service in host.0.services.clone() {
        let (path, routes) =
            (format!("/admin/{{token}}/{}", service.name()), service.admin_routes());
        let create = async move |admin: Admin, body: Bytes| {
            admin.open(move |host| Ok(Json(service.create(&host, &parse_json(&body)?)?.json))).await
        };
        router = router.nest(&path, routes.route("/api/games", post(create)));
    }
    router
}

impl Page {
    /// An empty page of the admin's.
    pub fn admin(host: &Host, subtitle: &str) -> Self {
        let tabs = [("Games", ""), ("Connect friends", "/connect"), ("Backups", "/backups")];
        let tab = |(label, path)| Tab {
            label,
            url: host.admin_path() + path,
            is_current: label == subtitle,
        };
        Self {
            title: "Adjutant".to_owned(),
            subtitle: subtitle.to_owned(),
            tabs: tabs.map(tab).into(),
            ..Self::default()
        }
    }
}

async fn home(admin: Admin) -> Result<Response> {
    admin
        .open(|host| {
            let (base, games) = (host.admin_path(), host.list(GAMES_LISTED)?);
            let body = html! {
                div.column {
                    @for service in &host.0.services {
                        (service.home_card(&format!("{base}/{}", service.name())))
                    }
                    section.card {
                        h2 { "Your games" }
                        @if games.is_empty() {
                            p.hint { "None yet." }
                        }
                        ul.games {
                            @for game in &games {
                                li {
                                    a href={ (base) "/games/" (game.id) } { (game.name) }
                                    @if game.practice {
                                        span.tag { "practice" }
                                    }
                                    span.hint.sentence { (game.chapter) }
                                    code { (game.id) }
                                }
                            }
                        }
                    }
                    p.hint { "Keep this page's address to yourself: it opens every seat of every game." }
                }
            };
            Ok(Page { subtitle: "A referee for WW2 wargames".to_owned(), body, ..Page::admin(&host, "Games") })
        })
        .await
}

async fn links(admin: Admin, Path((_, id)): Path<(String, String)>) -> Result<Response> {
    admin
        .open(move |host| {
            let base = format!("{}/games/{id}", host.admin_path());
            let (name, links, settings) =
                host.service_of(&id)?.admin_page(&host, &id, &format!("{base}/revoke"))?;
            let body = html! {
                div.column {
                    section.card.stack {
                        h2 { (name) }
                        p {
                            "A link is the key to its seat. Send each one privately, and open only \
                             your own."
                        }
                        @if host.base_url()?.contains("//127.0.0.1") {
                            p.notice {
                                "These links work only on this computer, until you "
                                a href={ (host.admin_path()) "/connect" } { "connect friends" }
                                "."
                            }
                        }
                        (links)
                    }
                    (settings)
                    p.row {
                        a.button href={ (base) "/export" } { "Export this game" }
                        span.hint { "The file holds every seat's secrets." }
                    }
                }
            };
            Ok(Page { body, ..Page::admin(&host, "Links to hand out") })
        })
        .await
}

async fn revoke(
    admin: Admin,
    Path((_, id)): Path<(String, String)>,
    body: Bytes,
) -> Result<Response> {
    admin
        .open(move |host| {
            Ok(Json(
                host.service_of(&id)?
                    .links(&host, &id, Some(&parse_json::<Revoke>(&body)?.seat))?
                    .json,
            ))
        })
        .await
}
