//! The frame around every page.

use adjutant_engine::Game;
use axum::response::{IntoResponse, Response};
use maud::{DOCTYPE, Markup, html};

use super::{Asset, Seated};
use crate::{Deadline, Result};

/// How many of the newest events a page carries, for "since your last visit".
const RECENT_EVENTS: u64 = 60;

#[derive(Default)]
pub struct Page {
    pub title: String,
    /// Who is looking, such as a seat's title.
    pub subtitle: String,
    /// Picks the accent colour.
    pub accent: &'static str,
    /// Where the game stands, beside the title.
    pub status: Markup,
    pub tabs: Vec<Tab>,
    pub assets: &'static [Asset],
    pub body: Markup,
    pub live: Option<Live>,
}

pub struct Tab {
    pub label: &'static str,
    pub url: String,
    pub is_current: bool,
}

/// What a seat's page needs to keep itself up to date.
pub struct Live {
    base: String,
    /// Names the seat in the browser's storage, where its link must not go.
    key: String,
    revision: u64,
    recent: Markup,
    deadline: Option<Deadline>,
}

impl Page {
    pub fn plain(title: &str, body: Markup) -> Self {
        Self { title: title.to_owned(), body, ..Self::default() }
    }

    /// An empty page of a seat, which updates itself as the game goes on.
    pub fn of<G: Game>(at: &Seated<G>) -> Result<Self> {
        let revision = at.game.revision(at.seat);
        let events = at.host.events(&at.game, at.seat, revision.saturating_sub(RECENT_EVENTS))?;
        let recent =
            html! { @for heard in events { li data-number=(heard.number) { (heard.text) } } };
        let live = Live {
            base: at.base.clone(),
            key: format!("{}.{}", at.game.about.id, at.seat),
            revision,
            recent,
            deadline: at.game.deadline(at.seat),
        };
        Ok(Self { title: at.game.about.name.clone(), live: Some(live), ..Self::default() })
    }

    fn render(self) -> Markup {
        let Self { title, subtitle, accent, status, tabs, assets, body, live } = self;
        let with_ending =
            |ending| assets.iter().map(|(name, _)| name).filter(move |name| name.ends_with(ending));
        let window_title =
            [tabs.iter().find(|tab| tab.is_current).map_or("", |tab| tab.label), &subtitle, &title];
        html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title {
                        (window_title.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · "))
                    }
                    link rel="icon" href="/assets/icon.svg";
                    link rel="stylesheet" href="/assets/base.css";
                    link rel="stylesheet" href="/assets/room.css";
                    @for name in with_ending(".css") {
                        link rel="stylesheet" href={ "/assets/" (name) };
                    }
                    @for name in with_ending(".js").chain(&["page.js"]) {
                        script type="module" src={ "/assets/" (name) } {}
                    }
                }
                body
                    data-accent=(accent)
                    data-base=[live.as_ref().map(|live| &live.base)]
                    data-seat=[live.as_ref().map(|live| &live.key)]
                    data-revision=[live.as_ref().map(|live| live.revision)]
                {
                    header.masthead {
                        a.skip href="#main" { "Skip to the page" }
                        img.badge src="/assets/icon.svg" alt="" width="36" height="36";
                        div.titles {
                            h1 { (title) }
                            @if !subtitle.is_empty() {
                                p { (subtitle) }
                            }
                        }
                        div.status {
                            @if let Some(deadline) = live.as_ref().and_then(|live| live.deadline) {
                                p { (deadline) }
                            }
                            (status)
                        }
                        @if !tabs.is_empty() {
                            nav aria-label="Pages" {
                                @for tab in &tabs {
                                    a href=(tab.url) aria-current=[tab.is_current.then_some("page")] {
                                        (tab.label)
                                    }
                                }
                            }
                        }
                    }
                    main #main {
                        @if let Some(live) = &live {
                            aside #news.news hidden data-local="hidden" aria-label="News" {
                                details {
                                    summary {
                                        "Since your last visit"
                                        span.count data-local="data-count data-latest" {}
                                    }
                                    ol tabindex="0" { (live.recent) }
                                }
                                button.quiet type="button" data-dismiss { "Dismiss" }
                            }
                        }
                        (body)
                    }
                }
            }
        }
    }
}

impl IntoResponse for Page {
    fn into_response(self) -> Response {
        self.render().into_response()
    }
}
