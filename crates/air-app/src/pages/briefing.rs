//! A side's briefing, for its pilots and its commander.

use adjutant_air::{
    Action, Phase, Seat, Side,
    mission::Slot,
    plan::{Flight, Role},
    words::is_same_name,
};
use adjutant_dcs::miz::Callsign;
use maud::{Markup, html};
use serde_json::json;

use super::{Visit, fields::Fold};
use crate::{
    briefing::{Briefing, LEG_COLUMNS, Section, equipment},
    mapping::Plotter,
};

pub fn pilots_page(visit: &Visit, side: Side) -> Markup {
    let briefings = of(visit, side);
    let mut names: Vec<_> = visit
        .view
        .pilots(side)
        .into_iter()
        .flatten()
        .map(|pilot| pilot.name.as_str())
        .chain(briefings.iter().flat_map(|briefing| briefing.own.wing().pilots()))
        .collect();
    names.sort_unstable();
    names.dedup();
    let me = visit.asked.pilot.as_deref().filter(|name| !name.is_empty());
    let panel = html! {
        header.lead {
            h2 {
                @if briefings.is_empty() { "No briefing yet" } @else { "Briefing" }
            }
            @if briefings.is_empty() {
                p {
                    "Week "
                    (visit.view.week)
                    " is in the "
                    (visit.view.phase)
                    " phase. This page will show your slot as soon as the missions are made."
                }
                p {
                    a.button href=(visit.at.url("pilots")) { "Sign up, or see your logbook" }
                }
            } @else if !names.is_empty() {
                nav.chips aria-label="Who are you?" data-pilots {
                    span.hint { "I am" }
                    @for name in names {
                        a.chip
                            href={
                                "?pilot="
                                (percent_encoding::utf8_percent_encode(name, percent_encoding::NON_ALPHANUMERIC))
                            }
                            aria-current=[(me == Some(name)).then_some("true")]
                        { (name) }
                    }
                }
            }
        }
        @for briefing in &briefings {
            @for slot in briefing.own
                .slots()
                .iter()
                .filter(|slot| me.is_some_and(|me| is_same_name(me, slot.pilot))) { (my_slot(briefing, slot)) }
        }
        @for (index, briefing) in briefings.iter().enumerate() { (fold(visit, briefing, index == 0)) }
    };
    let focus =
        briefings.first().map(|briefing| Plotter::page(visit.setup).focus(briefing.targets(), 3.0));
    html! { div.reading { (visit.room(focus, &layers(visit, &briefings), &panel)) } }
}

/// A side's briefings for this week: its attack first.
pub fn of<'a>(visit: &'a Visit, side: Side) -> Vec<Briefing<'a>> {
    [side, side.enemy()]
        .into_iter()
        .filter_map(|attacker| Briefing::new(visit.setup, &visit.view, attacker, side))
        .collect()
}

pub fn layers(visit: &Visit, briefings: &[Briefing]) -> Markup {
    let plotter = Plotter::page(visit.setup);
    html! {
        @if let (Seat::Pilots(side), Some(briefing)) = (visit.view.seat, briefings.first()) {
            (plotter.intel(side, briefing.own.intel))
        }
        @for briefing in briefings {
            g class={ "part of-" (briefing.own.role) } { (plotter.deployment(&briefing.own)) }
        }
    }
}

pub fn fold(visit: &Visit, briefing: &Briefing, is_open: bool) -> Markup {
    let (own, id) = (briefing.own, briefing.own.role.to_string());
    let title = if own.role == Role::Attack { "Our attack" } else { "Our defence" };
    let places = own
        .wing()
        .flights
        .iter()
        .flat_map(|flight| &flight.waypoints)
        .map(|waypoint| waypoint.at)
        .chain(briefing.targets())
        .chain([own.home.at]);
    let plotter = Plotter::page(visit.setup);
    let may_reseat =
        visit.view.seat == Seat::Commander(own.side) && visit.view.phase == Phase::Missions;
    Fold {
        focus: Some(plotter.focus(places, 8.0)),
        is_open,
        ..Fold::new(&id, title, format!("{} local time", briefing.start_time))
    }
    .around(&html! {
        div.typed {
            @for line in briefing.task() {
                p { (line) }
            }
        }
        p.row {
            button.small type="button" data-focus=(plotter.focus(briefing.targets(), 2.0)) {
                "Show the target"
            }
            @if let Some(password) = own.password {
                span {
                    "Slot password "
                    code { (password) }
                }
            }
        }
        @for section in briefing.roster() { (table(&section, &["Slot", "Start", "Pilot"])) }
        @if may_reseat { (reseat_form(visit, briefing)) }
        @for section in briefing.routes() { (table(&section, &LEG_COLUMNS)) }
        @for line in briefing.situation() {
            p.hint { (line) }
        }
    })
}

fn my_slot(briefing: &Briefing, slot: &Slot) -> Markup {
    let [flight, position] = slot.position;
    html! {
        section.card.stack.mine {
            h3.sentence { (briefing.own.role) ": " (Callsign { flight, position }) }
            dl.figures {
                div {
                    dt { "Start" }
                    dd { (briefing.start_time) }
                }
                div {
                    dt { "MHz" }
                    dd { (f64::from(slot.flight.frequency)) }
                }
                @if let Some(password) = briefing.own.password {
                    div {
                        dt { "Password" }
                        dd { (password) }
                    }
                }
            }
            p {
                (slot.aircraft.name)
                ", "
                (equipment(slot.flight))
                @if let Some(stand) = slot.stand { ", on stand " (stand.label) }
                ". Weather: "
                (briefing.weather)
                "."
            }
            (table(&briefing.flight_route(flight, slot.flight), &LEG_COLUMNS))
        }
    }
}

fn table((heading, rows): &Section, columns: &[&str]) -> Markup {
    html! {
        table.compact {
            caption { (heading) }
            thead {
                tr {
                    @for column in columns {
                        th { (column) }
                    }
                }
            }
            tbody {
                @for row in rows {
                    tr {
                        @for cell in row {
                            td { (cell) }
                        }
                    }
                }
            }
        }
    }
}

fn reseat_form(visit: &Visit, briefing: &Briefing) -> Markup {
    let (slots, list) = (briefing.own.slots(), format!("pilots-{}", briefing.attacker));
    html! {
        @if let Some(first) = slots.first() {
            form.row.ends
                data-post=(visit.actions_url())
                data-body=(json!(
                    Action::Reseat { attacker: briefing.attacker, unit: first.unit, pilot: String::new() }
                ))
            {
                (super::fields::select(
                    "reseat.unit",
                    "Change a slot",
                    slots.iter()
                        .map(|slot| (slot.unit, Callsign { flight: slot.position[0], position: slot.position[1] }.to_string(), false)),
                ))
                label.grow {
                    "to"
                    input
                        type="text"
                        name="reseat.pilot"
                        list=(list)
                        maxlength=(Flight::LONGEST_NAME)
                        placeholder="nobody";
                }
                datalist id=(list) {
                    @for pilot in visit.view.pilots(briefing.own.side).into_iter().flatten() {
                        option value=(pilot.name) {}
                    }
                }
                button { "Swap" }
            }
        }
    }
}
