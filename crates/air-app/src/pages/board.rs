//! The week board of the referee and the organiser.

use adjutant_air::{
    Action, Phase, Seat, Side,
    tally::{Source, Tally},
    view::MissionView,
    words::{count, list},
};
use adjutant_engine::Seat as _;
use adjutant_host::{
    App, Result,
    web::{Upload, link_list, post_button, rewind_form, upload_zone},
};
use maud::{Markup, html};
use serde_json::json;

use super::{
    Visit,
    chores::Chosen,
    fields::{Fold, select, switch},
    history, tally,
};
use crate::{
    AirApp,
    mapping::{Plotter, colour},
    missions::base,
    results::{Choice, Evidence, checklist},
};

pub fn page(visit: &Visit) -> Result<Markup> {
    let (view, at) = (&visit.view, visit.at);
    let missions = view
        .missions
        .iter()
        .filter(|_| view.phase <= Phase::Results)
        .filter_map(|(attacker, mission)| Some((attacker, mission.as_ref()?)));
    let missions = missions
        .map(|(attacker, mission)| mission_card(visit, attacker, mission))
        .collect::<Result<Vec<_>>>()?;
    let seats: Vec<_> =
        Seat::ALL.iter().copied().filter(|&other| AirApp::keeps_link(view.seat, other)).collect();
    let panel = html! {
        @if view.phase == Phase::Over { (history::ending(visit)) } @else { (waiting(visit)) }
        @if !missions.is_empty() { (drop_zone(visit, "Drop the server's dcs.log here")) }
        @for card in &missions { (card) }
        (server_fold(visit, missions.is_empty())?)
        (Fold::new("links", "Links", count(seats.len(), "seat")).around(
            &link_list::<AirApp>(&at.host, &at.game, &seats, &at.url("api/revoke"))?,
        ))
        (Fold::new("rewind", "Rewind", "undo a mistake").around(&html! {
            (rewind_form(at)?)
            p.hint { "The dice fall as they did, and people remember what they have seen." }
        }))
    };
    let plotter = Plotter::page(visit.setup);
    let layer = html! {
        @for (attacker, side) in Side::BOTH
            .into_iter()
            .flat_map(|attacker| Side::BOTH.map(|side| (attacker, side)))
            .filter(|_| view.phase == Phase::Missions) {
            @if let Some(own) = view.deployment(visit.setup, attacker, side) { (plotter.deployment(&own)) }
        }
        (tally::layer(visit)?)
    };
    Ok(html! { div.reading { (visit.room(None, &layer, &panel)) } })
}

fn waiting(visit: &Visit) -> Markup {
    let view = &visit.view;
    let wanted = match view.phase {
        Phase::Layout => "layout",
        Phase::Planning => "plan",
        Phase::Responses => "response",
        Phase::Results => "acceptance",
        _ => "orders",
    };
    let is_yours = view.awaited.contains(&Seat::Referee);
    html! {
        header.lead {
            h2 {
                @if is_yours { "Over to you" } @else { "Waiting for the commanders" }
            }
            @if view.phase == Phase::Missions {
                p {
                    "Copy each mission file to the DCS server, have it flown, and bring the \
                     server's log back."
                }
            } @else {
                @if is_yours {
                    p {
                        "A commander has challenged a tally. Rule on it, or settle the tally as it stands."
                    }
                }
                ul.plain {
                    @for side in Side::BOTH {
                        @let is_awaited = view.awaited.contains(&Seat::Commander(side));
                        li.row {
                            span.grow {
                                strong class=(colour(side)) { (side.adjective()) }
                                " "
                                (wanted)
                            }
                            @if view.phase == Phase::Planning {
                                (visit.button(
                                    &Action::AllowShortTeam { side }, "Allow a short team", "quiet small",
                                ))
                            }
                            @if is_awaited {
                                span.tag.damaged { "awaited" }
                            } @else {
                                span.tag.ready { "in" }
                            }
                        }
                    }
                }
            }
        }
    }
}

fn file_zone(url: &str, largest: u64, label: &str, hint: &str) -> Markup {
    upload_zone(url, largest, label, hint, &html! { input type="file" multiple; })
}

fn drop_zone(visit: &Visit, label: &str) -> Markup {
    file_zone(
        &visit.at.url("api/results"),
        Upload::LARGEST,
        label,
        "or choose it. A debrief.log or a Tacview recording adds a cross-check. Addresses and \
         account ids in them are never kept.",
    )
}

fn fetch_button(url: &str, label: &str, class: &str) -> Markup {
    html! { form.inline method="post" action=(url) { button class=(class) { (label) } } }
}

fn mission_card(visit: &Visit, attacker: Side, mission: &MissionView) -> Result<Markup> {
    let report = |source| Action::Report { attacker, tally: Tally { source, ..Tally::default() } };
    Ok(html! {
        section.card.stack {
            h3 {
                "The "
                span class=(colour(attacker)) { (attacker.adjective()) }
                " attack"
                @if let Some(second) = mission.resumed_at { ", from minute " (second / 60) }
            }
            @if let Some(tally) = &mission.tally {
                (tally::summary(visit, attacker, mission, tally))
                p.hint {
                    "Accepted by: "
                    (list(Side::BOTH.into_iter().filter(|&side| tally.accepted[side] == Some(true)).map(Side::title)).replace(
                        "nothing",
                        "nobody yet",
                    ))
                    "."
                }
                @if tally.source != Source::Void {
                    (tally::correction_form(visit, attacker, mission.units.as_deref().unwrap_or_default()))
                }
                (runs_form(visit, attacker)?)
                div.row {
                    @if visit.view.phase == Phase::Results {
                        (post_button(
                            &visit.actions_url(),
                            Action::Settle { attacker },
                            "Settle it",
                            "",
                            Some("Close this tally for both sides, as it stands?"),
                        ))
                    }
                    (visit.careful_button(
                        &Action::Refly { attacker },
                        "Fly it again",
                        "Drop this tally, so that the mission is flown again?",
                    ))
                    (visit.careful_button(
                        &report(Source::Void), "Declare it void", "Count this mission as skipped?",
                    ))
                }
            } @else {
                div.row {
                    (fetch_button(
                        &visit.at.url(&format!("api/missions/{attacker}")),
                        "Fetch the mission file",
                        "primary",
                    ))
                    span.hint { "Both sides are told." }
                }
                div.row {
                    (visit.button(&report(Source::Hand), "Type a tally by hand", "small"))
                    (post_button(
                        &visit.actions_url(),
                        Action::Model { attacker },
                        "Let the battle model fly it",
                        "small",
                        Some("Nobody flies it, and dice decide the outcome?"),
                    ))
                    (visit.careful_button(
                        &report(Source::Void), "Declare it void", "Count this mission as skipped?",
                    ))
                }
            }
        }
    })
}

fn runs_form(visit: &Visit, attacker: Side) -> Result<Markup> {
    let (host, war) = (&visit.at.host, &visit.at.game);
    let Some(mission) = war.view(Seat::Referee).mission(visit.setup, attacker) else {
        return Ok(html! {});
    };
    let evidence = Evidence::load(host, war, &mission)?;
    let Some(current) = evidence.run() else { return Ok(html! {}) };
    let runs = evidence.runs.iter().map(|run| {
        let facts = run.script.as_ref().map_or("events only".to_owned(), |script| {
            format!("{} min, {}", script.last_second / 60, count(script.pilots().len(), "pilot"))
        });
        (
            &run.started,
            format!("{} UTC: {facts}", run.started.split('.').next().unwrap_or("")),
            run == current,
        )
    });
    let body = Chosen {
        attacker,
        run: Choice { started: String::new(), until_minute: None },
        resume: false,
    };
    Ok(html! {
        details.popover {
            summary {
                @if evidence.runs.len() > 1 {
                    "Choose among "
                    (evidence.runs.len())
                    " runs, cut one short, or fly on"
                } @else {
                    "Cut the run short, or fly on"
                }
            }
            form.stack data-post=(visit.at.url("api/runs")) data-body=(json!(body)) {
                (select("run.started", "The run that counts", runs))
                div.row.ends {
                    label {
                        "Up to minute"
                        input type="number" name="run.until_minute" min="0" max="999" placeholder="the end";
                    }
                    (switch("resume", "then fly on with the survivors", false))
                }
                p.row {
                    button { "Use this run" }
                }
            }
        }
    })
}

fn server_fold(visit: &Visit, needs_drop_zone: bool) -> Result<Markup> {
    let at = visit.at;
    let (checklist, has_base) =
        (checklist::load(&at.host, &at.game)?, base::exists(&at.host, &at.game)?);
    Ok(Fold::new("server", "The DCS server", if checklist.is_some() { "rehearsed" } else { "not yet rehearsed" })
        .around(&html! {
        h3 { "Rehearse" }
        p { "Ten minutes for one person show what your server really does. Fly it, then hand in its log." }
        div.row {
            (fetch_button(&at.url("api/rehearsal"), "Fetch the rehearsal", ""))
            a.button href=(at.url("hook.lua")) { "Fetch the one-life hook" }
        }
        @if needs_drop_zone { (drop_zone(visit, "Drop the rehearsal's dcs.log here")) }
        ul.findings {
            @for check in checklist.iter().flatten() {
                li {
                    div.row {
                        strong.grow { (check.topic) }
                        span class={ "tag " (check.verdict) } { (check.verdict) }
                    }
                    p.hint { (check.detail) }
                }
            }
        }
        h3 { "Build on your own mission" }
        (file_zone(
            &at.url("api/base"),
            base::LARGEST,
            "Choose a .miz",
            "Its scenery, triggers and scripts are kept. Objects named like allies-building-7 say where those stand.",
        ))
        @if has_base {
            div.row {
                span.grow { "Missions are built on yours." }
                (post_button(&at.url("api/base/remove"), json!({}), "Stop that", "quiet small", None))
            }
        }
        h3 { "Do without copying files" }
        p { "Run this on the DCS machine, with this page's address:" }
        p {
            code { "adjutant link --dcs \"Saved Games\\DCS.server\" ADDRESS" }
        }
    }))
}
