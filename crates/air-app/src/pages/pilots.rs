//! A side's list of pilots, and their logbooks.

use adjutant_air::{
    Action, Event, Kind, Phase, Seat,
    camp::Pilot,
    plan::Flight,
    tally::{LogbookEntry, Outcome},
    words::{count, is_same_name, list},
};
use adjutant_host::{Error, Result, web::link_list};
use maud::{Markup, html};
use serde_json::json;

use super::{Visit, fields::chip, history::weekly_events};
use crate::AirApp;

type Logbook<'a> = Vec<(u32, &'a LogbookEntry)>;

pub fn page(visit: &Visit) -> Result<Markup> {
    let (at, seat) = (visit.at, visit.view.seat);
    let side = seat.side().ok_or_else(|| Error::Forbidden("only a side sees its pilots".into()))?;
    let (home, pilots, events) = (
        visit.setup.home(side),
        visit.view.pilots(side).unwrap_or_default(),
        weekly_events(visit, seat)?,
    );
    let mut logbooks: Vec<(&str, Logbook)> =
        pilots.iter().map(|pilot| (pilot.name.as_str(), Vec::new())).collect();
    for (week, sortie) in events
        .iter()
        .filter_map(|(week, event)| {
            if let Event::Flew { sorties, .. } = event {
                Some(sorties.iter().map(move |sortie| (*week, sortie)))
            } else {
                None
            }
        })
        .flatten()
    {
        match logbooks.iter_mut().find(|(name, _)| is_same_name(name, &sortie.pilot)) {
            Some((_, logbook)) => logbook.push((week, sortie)),
            None => logbooks.push((&sortie.pilot, vec![(week, sortie)])),
        }
    }
    logbooks.sort_by_cached_key(|(name, _)| name.to_lowercase());
    Ok(html! {
        div.column {
            @if visit.view.phase != Phase::Over {
                form.card.stack
                    data-post=(visit.actions_url())
                    data-body=(json!(Action::SignUp(Pilot { name: String::new(), aircraft: Vec::new() })))
                    data-any-revision
                {
                    h2 { "Sign up" }
                    label {
                        "Your name in DCS"
                        input
                            type="text"
                            name="sign-up.name"
                            maxlength=(Flight::LONGEST_NAME)
                            autocomplete="nickname"
                            required;
                    }
                    fieldset.chips {
                        legend { "Aircraft that you own" }
                        @for aircraft in &home.fighters {
                            (chip("sign-up.aircraft", &aircraft.id, &aircraft.name, false))
                        }
                    }
                    p.row {
                        button.primary { "Sign up" }
                        span.hint { "Signing up again changes what you own." }
                    }
                }
            }
            section.card.stack {
                h2 { (count(logbooks.len(), "pilot")) }
                @for (name, logbook) in &logbooks {
                    @let pilot = pilots.iter().find(|pilot| pilot.name == *name);
                    details.pilot {
                        summary {
                            strong { (name) }
                            span.hint { (record(logbook)) }
                        }
                        @if let Some(pilot) = pilot {
                            div.row {
                                span.grow {
                                    "Owns "
                                    (list(
                                        pilot.aircraft.iter().filter_map(|id| home.fighter(id))
                                            .map(|aircraft| &aircraft.name),
                                    ))
                                    "."
                                }
                                (visit.careful_button(
                                    &Action::SignOff { name: pilot.name.clone() },
                                    "Take off the list",
                                    "Take this pilot off the list? The logbook stays.",
                                ))
                            }
                        }
                        @if !logbook.is_empty() { (sorties(logbook)) }
                    }
                }
            }
            @if seat == Seat::Commander(side) && !at.is_deputy {
                section.card {
                    h2 { "Their link" }
                    (link_list::<AirApp>(&at.host, &at.game, &[Seat::Pilots(side)], &at.url("api/revoke"))?)
                }
            }
        }
    })
}

fn record(logbook: &Logbook) -> String {
    let kills = |in_air| {
        logbook
            .iter()
            .flat_map(|(_, sortie)| &sortie.kills)
            .filter(|kind| kind.is_aircraft() == in_air)
            .count()
    };
    let lost = logbook.iter().filter(|(_, sortie)| sortie.outcome == Outcome::Lost).count();
    format!(
        "{} · {} aircraft and {} destroyed · {lost} lost",
        count(logbook.len(), "sortie"),
        kills(true),
        count(kills(false), "ground target")
    )
}

fn sorties(logbook: &Logbook) -> Markup {
    html! {
        table.compact {
            thead {
                tr {
                    th { "Week" }
                    th { "Mission" }
                    th { "Aircraft" }
                    th { "Destroyed" }
                    th { "Outcome" }
                }
            }
            tbody {
                @for (week, sortie) in logbook.iter().rev() {
                    tr {
                        td { (week) }
                        td {
                            (sortie.role)
                            @if sortie.modelled { " (modelled)" }
                        }
                        td { (sortie.aircraft) }
                        td { (Kind::tally(sortie.kills.iter().copied())) }
                        td { (sortie.outcome) }
                    }
                }
            }
        }
    }
}
