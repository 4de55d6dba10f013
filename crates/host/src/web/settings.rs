//! The page of a game's deadlines, stand-ins and webhooks, as far as the visitor may change them.

use adjutant_engine::{Game, Role, Seat, Skill};
use maud::{Markup, Render, html};
use serde_json::{Value, json};

use super::{Seated, fields::select, post_button, widgets::share};
use crate::{
    App, Arranged, Deadline, Fallback, Pace, Result, StandIn, Urgency, service::check_bot,
};

const USUAL: Pace = Pace { hours: 48.0, fallback: Fallback::Draft };

impl Render for Deadline {
    fn render(&self) -> Markup {
        html! {
            span.deadline.urgent[self.urgency != Urgency::Distant] {
                @if self.urgency == Urgency::Overdue { "Overdue since " } @else { "Due " }
                time data-unix=(self.due) {}
            }
        }
    }
}

pub fn settings<A: App<Game = G>, G: Game>(at: &Seated<G>) -> Result<Markup> {
    let (arranged, url) = (at.arranged::<A>()?, at.url("api/arrangements"));
    let mut wards = A::seats(&at.game.setup);
    let has_players = wards.iter().any(|seat| seat.role() == Role::Player);
    wards.retain(|&seat| at.looks_after::<A>(seat));
    let mut players = wards.clone();
    players.retain(|&seat| seat.role() == Role::Player || at.game.stand_in(seat).is_some());
    Ok(html! {
        @if has_players {
            section #deadlines.card.stack {
                h2 { "Deadlines" }
                (deadlines::<A, G>(at, &arranged, &url))
            }
        }
        @if !players.is_empty() {
            section #stand-ins.card.stack {
                h2 { "Stand-ins" }
                p.hint {
                    "A deputy gets a link of their own, which ends when the seat is taken back. \
                     Everyone is told."
                }
                ul.links {
                    @for seat in players {
                        li { (stand_in::<A, G>(seat, &arranged, &url)) }
                    }
                }
            }
        }
        @if has_players && !wards.is_empty() {
            section #discord.card.stack {
                h2 { "Discord" }
                p.hint {
                    "In a channel's settings, open Integrations, make a webhook and paste its URL \
                     here. The channel learns what that seat may know, so keep a side's channel \
                     private."
                }
                ul.links {
                    @for seat in wards {
                        li { (webhook(&seat.to_string(), A::introduce(seat)[0], &arranged, &url)) }
                    }
                }
            }
        }
    })
}

fn deadlines<A: App<Game = G>, G: Game>(at: &Seated<G>, arranged: &Arranged, url: &str) -> Markup {
    let (is_staff, pace) = (at.seat.role() == Role::Staff, arranged.pace.unwrap_or(USUAL));
    let hours = |path: &str, label: &str, value: f64| {
        html! {
            label {
                (label)
                input type="number" name=(path) value=(value) min="0" step="any" required;
            }
        }
    };
    let fallbacks = [Fallback::Draft, Fallback::Bot, Fallback::Wait]
        .map(|one| (one, one.words().to_owned(), one == pace.fallback));
    let may_postpone =
        arranged.deadlines.values().any(|deadline| is_staff || !deadline.is_postponed);
    html! {
        p {
            @if arranged.pace.is_some() {
                (pace) " A reminder comes when a quarter of the time is left."
            } @else {
                "There are none: the game waits for everyone."
            }
        }
        ul.plain {
            @for &seat in G::Seat::ALL {
                @if let Some(deadline) = arranged.deadlines.get(&seat.to_string()) {
                    li {
                        strong { (A::introduce(seat)[0]) }
                        " "
                        (deadline)
                    }
                }
            }
        }
        @if may_postpone {
            form.row.ends data-post=(url) {
                (hours("postpone.hours", "Hours more", pace.hours / 2.0))
                button { "Postpone" }
            }
        }
        @if is_staff {
            div.row.ends {
                form.row.ends data-post=(url) {
                    (hours("pace.hours", "Hours for a decision", pace.hours))
                    (select("pace.fallback", "After that", fallbacks))
                    button.primary { "Set the pace" }
                }
                @if arranged.pace.is_some() {
                    (post_button(url, json!({ "pace": null }), "No deadlines", "quiet", None))
                }
            }
        }
    }
}

fn stand_in<A: App<Game = G>, G: Game>(seat: G::Seat, arranged: &Arranged, url: &str) -> Markup {
    let (name, title) = (seat.to_string(), A::introduce(seat)[0]);
    let bots = [Skill::Plain, Skill::Strong, Skill::Random]
        .into_iter()
        .filter(|&skill| check_bot::<G>(skill).is_ok());
    let words = |stand_in| match stand_in {
        StandIn::Deputy => "a deputy".to_owned(),
        StandIn::Bot(skill) => format!("a {skill} bot"),
    };
    let options = [StandIn::Deputy]
        .into_iter()
        .chain(bots.map(StandIn::Bot))
        .map(|one| (one, words(one), false));
    let to_nobody = json!({ "hand-over": { "seat": name, "to": null } });
    html! {
        @if let Some(&current) = arranged.stand_ins.get(&name) {
            div.row {
                span.grow {
                    strong { (title) }
                    " is played by "
                    (words(current))
                    "."
                }
                (post_button(url, to_nobody, "Take it back", "", None))
            }
            @if let Some(link) = arranged.deputy_links.get(&name) {
                (share(link, &format!("deputy of {title}"), &html! {}))
            }
        } @else {
            form.row.ends data-post=(url) data-body=(to_nobody) {
                div.grow { (select("hand-over.to", title, options)) }
                button { "Hand it over" }
            }
        }
    }
}

fn webhook(seat: &str, title: &str, arranged: &Arranged, url: &str) -> Markup {
    let none: Value = json!({ "webhook": { "seat": seat, "url": null } });
    html! {
        @if let Some(webhook) = arranged.webhooks.get(seat) {
            div.row {
                span.grow {
                    strong { (title) }
                    @match (&webhook.problem, webhook.is_dead) {
                        (None, _) => " is posted to Discord.",
                        (Some(problem), true) => span.bad { " is no longer posted: " (problem) "." },
                        (Some(problem), false) => span.bad {
                            " has trouble, and goes on trying: "
                            (problem)
                            "."
                        },
                    }
                }
                (post_button(url, none, "Remove", "", None))
            }
        } @else {
            form.row.ends data-post=(url) data-body=(none) {
                label.grow {
                    (title)
                    input
                        type="url"
                        name="webhook.url"
                        placeholder="https://discord.com/api/webhooks/…"
                        autocomplete="off"
                        required;
                }
                button { "Connect" }
            }
        }
    }
}
