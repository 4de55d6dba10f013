//! What a side has, how that has gone week by week, and its ledger.

use adjutant_air::{
    Action, Campaign, Event, Kind, Phase, Seat, Side,
    camp::{Camp, Strength},
    words::count,
};
use adjutant_draw::chart::{self, Series};
use adjutant_host::{
    Error, Result,
    web::{Link, download},
};
use anyhow::Context;
use axum::response::Response;
use maud::{Markup, html};

use super::{Asked, Visit, desk::plan::card_face, history::weekly_events};
use crate::mapping::{colour, symbol};

pub fn page(visit: &Visit) -> Result<Markup> {
    let (camps, events) = (camps(visit)?, weekly_events(visit, knower(visit))?);
    let chart = |title: &str, figure: &dyn Fn(Side, &Event) -> Option<u32>| {
        let points = |side| {
            events
                .iter()
                .filter_map(|(week, event)| Some((*week, figure(side, event)?.into())))
                .collect()
        };
        chart::lines(
            title,
            "week",
            &camps
                .iter()
                .map(|&(side, _)| Series {
                    name: side.title(),
                    class: colour(side),
                    points: points(side),
                })
                .collect::<Vec<_>>(),
        )
    };
    let mustered = |title, figure: fn(&Strength) -> u32| {
        chart(title, &|own, event| {
            if let Event::Mustered { side, strength, .. } = event
                && *side == own
            {
                Some(figure(strength))
            } else {
                None
            }
        })
    };
    Ok(html! {
        div.column {
            @for &(side, camp) in &camps { (card(visit, side, camp)) }
            section.card.stack {
                div.row {
                    h2.grow { "Week by week" }
                    a.button href=(visit.at.url("ledger.csv")) { "The ledger, as CSV" }
                }
                div.charts {
                    (chart(
                        "Income",
                        &|own,
                        event| if let Event::Income { side, points, .. } = *event && side == own { Some(points) } else { None },
                    ))
                    (mustered("Resource buildings", |has| has.buildings))
                    (mustered("Ready fighters", |has| has.fighters))
                    (mustered("Ready bombers", |has| has.bombers))
                    (mustered("Flak units", |has| has.flak))
                    (mustered("AAA guns", |has| has.aaa))
                }
            }
            @if {
                matches!(visit.view.seat, Seat::Commander(_))
                    && visit.view.phase != Phase::Over
            } {
                div.row {
                    (visit.careful_button(&Action::Capitulate, "Capitulate", "End the war now, and lose it?"))
                }
            }
        }
    })
}

/// The camps in the visitor's view.
fn camps<'a>(visit: &Visit<'a>) -> Result<Vec<(Side, &'a Camp)>> {
    let camps: Vec<_> =
        Side::BOTH.into_iter().filter_map(|side| Some((side, visit.view.camps[side]?))).collect();
    if camps.is_empty() {
        Err(Error::Forbidden("a side's forces are secret until the war is over".into()))
    } else {
        Ok(camps)
    }
}

/// Whose events the visitor may read: the referee's, once the war is over.
pub fn knower(visit: &Visit) -> Seat {
    if visit.view.phase == Phase::Over { Seat::Referee } else { visit.view.seat }
}

pub fn figures(camp: &Camp) -> Markup {
    let kinds = [
        (Kind::Fighter, "Fighters"),
        (Kind::Bomber, "Bombers"),
        (Kind::Flak, "Flak"),
        (Kind::Aaa, "AAA guns"),
        (Kind::Building, "Buildings"),
        (Kind::Hangar, "Hangars"),
    ];
    html! {
        dl.figures {
            @for (kind, name) in kinds {
                div {
                    dt { (symbol(kind).icon()) " " (name) }
                    dd {
                        (camp.forces.count(kind))
                        @if camp.forces.pending(kind) > 0 {
                            small {
                                "+"
                                (camp.forces.pending(kind))
                                (if kind.is_aircraft() { " damaged" } else { " coming" })
                            }
                        }
                    }
                }
            }
            div {
                dt { "Points" }
                dd { (camp.points) }
            }
        }
    }
}

fn card(visit: &Visit, side: Side, camp: &Camp) -> Markup {
    let (rules, home) = (&visit.setup.rules, visit.setup.home(side));
    let fleets = camp
        .forces
        .fighters
        .iter()
        .zip(&home.fighters)
        .chain([(&camp.forces.bombers, &home.bomber)]);
    html! {
        section.card.stack {
            h2 {
                span class=(colour(side)) { (side.title()) }
                " at "
                (home.name)
            }
            (figures(camp))
            table {
                thead {
                    tr {
                        th { "Aircraft" }
                        th.number { "Ready" }
                        th.number { "Damaged" }
                    }
                }
                tbody {
                    @for (fleet, aircraft) in fleets {
                        tr {
                            th scope="row" { (aircraft.name) }
                            td.number { (fleet.ready.len()) }
                            td.number { (fleet.damaged.len()) }
                        }
                    }
                }
            }
            p.hint {
                "The hangars repair "
                (rules.repair_chance(camp.forces.count(Kind::Hangar)))
                "% of damaged aircraft a week. In all, this is worth "
                (format!("{:.0}", camp.worth(rules)))
                " points."
            }
            h3 { (count(camp.deck.hand.len(), "card")) " in hand" }
            div.hand {
                @for card in camp.deck.hand.iter().filter_map(|name| rules.card(name)) {
                    div.playing-card {
                        div { (card_face(card)) }
                    }
                }
            }
        }
    }
}

/// Every point that came or went. No cell holds a person's text, so none can be a formula.
pub async fn ledger(link: Link<Campaign>) -> Result<Response> {
    link.open(|at| {
        let visit = Visit::new(&at, Asked::default());
        let mut rows = csv::Writer::from_writer(Vec::new());
        rows.write_record(["week", "side", "entry", "points", "balance"])
            .context("cannot write CSV")?;
        let events = weekly_events(&visit, knower(&visit))?;
        for (own, _) in camps(&visit)? {
            let entries = events.iter().filter_map(|&(week, ref event)| match *event {
                Event::Income { side, buildings, trucks, points } if side == own => Some((
                    week,
                    format!(
                        "income from {} and {}",
                        count(buildings, "building"),
                        count(trucks, "truck")
                    ),
                    i64::from(points),
                )),
                Event::Spent { side, purchase } if side == own => {
                    Some((week, format!("bought {purchase}"), -(purchase.points as i64)))
                }
                Event::Lapsed { side, points } if side == own => {
                    Some((week, "unspent points lapsed".to_owned(), -i64::from(points)))
                }
                _ => None,
            });
            let mut balance = 0;
            for (week, entry, points) in
                [(1, "starting points".to_owned(), visit.setup.rules.start[own].points.into())]
                    .into_iter()
                    .chain(entries)
            {
                balance += points;
                rows.serialize((week, own, entry, points, balance)).context("cannot write CSV")?;
            }
        }
        Ok(download(
            "ledger.csv",
            "text/csv; charset=utf-8",
            rows.into_inner().context("cannot write CSV")?,
        ))
    })
    .await
}
