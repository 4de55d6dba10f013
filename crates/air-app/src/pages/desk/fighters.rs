//! A wing's flights, pilots and spares, and the table of legs that bombers share.

use adjutant_air::{
    map::Point,
    plan::{Flight, Load, Plan, Role, Start, Waypoint},
    planner,
    words::count,
};
use maud::{Markup, html};

use super::Editor;
use crate::{
    briefing::{Leg, flight_name, legs},
    pages::fields::{Fold, bare_number, chip, insert_button, number, remove_button, select},
};

/// A row of a table of legs.
pub struct Row {
    pub name: String,
    pub part: String,
    pub waypoint: Waypoint,
    /// Absent for a start.
    pub leg: Option<Leg>,
    pub remove: Markup,
}

impl Editor<'_> {
    pub(super) fn wing(&self, plan: &Plan, role: Role) -> Markup {
        let (command, wing, id) = (self.command, plan.wing(role), role.to_string());
        let ([least, most], flights) = (command.team_sizes(), format!("{role}.flights"));
        let places = wing
            .flights
            .iter()
            .flat_map(|flight| &flight.waypoints)
            .map(|waypoint| waypoint.at)
            .chain([command.home().at]);
        let title = if role == Role::Attack { "Attack: fighters" } else { "Defence: fighters" };
        let gist = format!(
            "{} of {least}–{most} pilots · {}",
            wing.slots(),
            count(wing.spares.len(), "spare")
        );
        let free_pilots: Vec<_> = command
            .camp
            .pilots
            .iter()
            .filter(|pilot| wing.pilots().all(|name| name != pilot.name))
            .collect();
        let (focus, faults) =
            (Some(self.plotter.focus(places, 10.0)), self.marking.under(&[&id]).count());
        Fold { focus, faults, ..Fold::new(&id, title, gist) }.around(&html! {
            (self.marking.list_at(&flights))
            @for (index, flight) in wing.flights.iter().enumerate() { (self.flight(&flights, index, flight)) }
            @if let Some(flight) = {
                planner::extra_flight(command, plan, role)
                    .filter(|_| wing.flights.len() < most as usize)
            } {
                p.row { (insert_button(&flights, wing.flights.len(), flight, "Add a flight")) }
            }
            @if !free_pilots.is_empty() {
                fieldset.chips {
                    legend { "Reserves" }
                    @for pilot in free_pilots {
                        (chip(
                            &format!("{role}.reserves"),
                            &pilot.name,
                            &pilot.name,
                            wing.reserves.contains(&pilot.name),
                        ))
                    }
                }
            }
            div.row {
                span.grow { (count(wing.spares.len(), "spare")) " must stand on your field as targets." }
                button.small
                    type="button"
                    data-focus=(self.plotter.focus(command.home().stands.iter().map(|stand| stand.at), 0.2))
                { "Move them" }
            }
            (self.marking.list_under(&[&format!("{role}.spares"), &format!("{role}.reserves")]))
        })
    }

    fn flight(&self, flights: &str, index: usize, flight: &Flight) -> Markup {
        let (home, camp) = (self.command.home(), self.command.camp);
        let (part, name) = (format!("{flights}[{index}]"), flight_name(index + 1));
        let field = |field: &str| format!("{part}.{field}");
        let types = home.fighters.iter().map(|aircraft| {
            let converted = Flight {
                aircraft: aircraft.id.clone(),
                frequency: aircraft.usual_frequency,
                fuel_percent: aircraft.usual_fuel_percent,
                ..flight.clone()
            };
            (
                converted,
                format!("{} ({} ready)", aircraft.name, camp.forces.ready_of(&aircraft.id)),
                aircraft.id == flight.aircraft,
            )
        });
        let loads = [Load::Guns, Load::Bombs, Load::Rockets].into_iter().filter(|load| {
            home.fighter(&flight.aircraft).is_some_and(|aircraft| load.fits(aircraft))
        });
        let (waypoints, owners) = (field("waypoints"), format!("owners-{part}"));
        let start = if let Start::Air(waypoint) = flight.start {
            Some(Row {
                name: "Start".into(),
                part: field("start.air"),
                waypoint,
                leg: None,
                remove: html! {},
            })
        } else {
            None
        };
        let rows = legs(flight.origin(home.at), flight.waypoints.iter().copied())
            .into_iter()
            .enumerate()
            .map(|(place, leg)| Row {
                name: (place + 1).to_string(),
                part: format!("{waypoints}[{place}]"),
                waypoint: leg.to,
                leg: Some(leg),
                remove: remove_button(&waypoints, place, &format!("point {} of {name}", place + 1)),
            });
        let last = flight.waypoints.last().copied().unwrap_or(Waypoint {
            at: self.command.enemy_home().at,
            altitude_ft: 10_000,
            speed_kt: 220,
        });
        html! {
            div.unit {
                div.row {
                    h3.grow { (name) }
                    (remove_button(flights, index, &name))
                }
                div.fields {
                    div.wide { (select(&part, "Aircraft", types)) }
                    (select(
                        &field("size"),
                        "Size",
                        (1..=Flight::LARGEST).map(|size| (size, size.to_string(), size == flight.size)),
                    ))
                    (select(
                        &field("load"),
                        "Load",
                        loads.map(|load| (load, load.to_string(), load == flight.load)),
                    ))
                    @if start.is_none() {
                        (select(
                            &field("start"),
                            "Start",
                            [(Start::Hot, "hot"), (Start::Cold, "cold")]
                                .map(|(start, name)| (start, name.to_owned(), start == flight.start)),
                        ))
                    }
                    (number(&field("fuel_percent"), "Fuel %", flight.fuel_percent, 255))
                    label {
                        "MHz"
                        input
                            type="number"
                            name=(field("frequency"))
                            value=(f64::from(flight.frequency))
                            min="0"
                            max="999"
                            step="any"
                            required;
                    }
                }
                div.fields.pilots {
                    @for (place, pilot) in flight.pilots.iter().enumerate() {
                        input
                            type="text"
                            name={ (field("pilots")) "[" (place) "]" }
                            value=(pilot)
                            list=(owners)
                            maxlength=(Flight::LONGEST_NAME)
                            placeholder={ (name) "-" (place + 1) ": open" }
                            aria-label={ "Pilot of " (name) "-" (place + 1) };
                    }
                    datalist id=(owners) {
                        @for pilot in camp.pilots
                            .iter()
                            .filter(|pilot| pilot.aircraft.contains(&flight.aircraft)) {
                            option value=(pilot.name) {}
                        }
                    }
                }
                (self.leg_table(&name, start.into_iter().chain(rows)))
                p.row {
                    (insert_button(
                        &waypoints,
                        flight.waypoints.len(),
                        Waypoint { at: Point::towards(last.at, home.at, 0.4), ..last },
                        "Add a point",
                    ))
                }
                (self.marking.list_under(&[&part]))
            }
        }
    }

    pub(super) fn leg_table(&self, name: &str, rows: impl Iterator<Item = Row>) -> Markup {
        html! {
            table.legs {
                thead {
                    tr {
                        th { "To" }
                        th.number { "Hdg" }
                        th.number { "NM" }
                        th.number { "Min" }
                        th { "Feet" }
                        th { "Knots" }
                        td {}
                    }
                }
                tbody {
                    @for row in rows {
                        tr.bad[self.marking.has(row.part.trim_end_matches(".air"))] {
                            th scope="row" { (row.name) }
                            @if let Some(leg) = row.leg {
                                td.number { (format!("{:03}°", leg.heading)) }
                                td.number { (format!("{:.0}", leg.nm)) }
                                td.number { (format!("{:.0}", leg.seconds / 60.0)) }
                            } @else {
                                td colspan="3" {}
                            }
                            td {
                                (bare_number(
                                    &format!("{}.altitude_ft", row.part),
                                    &format!("{name}, {}: altitude", row.name),
                                    row.waypoint.altitude_ft,
                                    99_999,
                                ))
                            }
                            td {
                                (bare_number(
                                    &format!("{}.speed_kt", row.part),
                                    &format!("{name}, {}: speed", row.name),
                                    row.waypoint.speed_kt,
                                    999,
                                ))
                            }
                            td { (row.remove) }
                        }
                    }
                }
            }
        }
    }
}
