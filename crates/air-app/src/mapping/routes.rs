//! The parts of a plan on the map. Paths are those of the plan's JSON.

use adjutant_air::{
    Side,
    map::Point,
    mission::Deployment,
    plan::{Formation, Plan, Role, Route, Start, Wing},
};
use adjutant_draw::Symbol;
use maud::{Markup, html};

use super::{Plotter, Zoom, colour, positions};
use crate::briefing::flight_name;

impl Plotter<'_> {
    /// All of a side's part in one mission.
    pub fn deployment(&self, own: &Deployment) -> Markup {
        html! {
            g class=(colour(own.side)) {
                (self.guns(own.plan))
                (self.convoys(own.convoys().map(|(route, _)| route)))
                (self.wing(own.side, own.role, own.wing()))
                (self.formations(own.formations().map(|(formation, _)| formation)))
            }
        }
    }

    pub fn wing(&self, side: Side, role: Role, wing: &Wing) -> Markup {
        let home = self.setup.home(side);
        let spares = html! {
            @for (index, stand) in wing.spares
                .iter()
                .enumerate()
                .filter_map(|(index, &stand)| Some((index, home.stand(stand)?))) {
                    (self.snapping_point(
                        stand.at,
                        [&format!("{role}.spares[{index}]"), ""],
                        &format!("Spare on stand {}", stand.label),
                        Some("stand"),
                        &html! { (Symbol::Fighter) },
                    ))
                }
        };
        html! {
            (self.at_zoom(Zoom::Near, spares))
            @for (index, flight) in wing.flights.iter().enumerate() {
                @let (part, name, origin) = (format!("{role}.flights[{index}]"), flight_name(index + 1), flight.origin(home.at));
                @let points: Vec<_> = [origin]
                    .into_iter()
                    .chain(flight.waypoints.iter().map(|waypoint| waypoint.at))
                    .collect();
                (self.frame.line(positions(points.iter().copied()), ""))
                (self.frame.line(positions([points[points.len() - 1], home.at]), "thin dashed"))
                @if let Start::Air(start) = flight.start {
                    (self.point(
                        start.at,
                        [&format!("{part}.start"), ".air.at"],
                        &format!("{name}, air start"),
                        &Symbol::Fighter.turned(origin.bearing(*points.get(1).unwrap_or(&home.at))),
                    ))
                }
                @for (place, waypoint) in flight.waypoints.iter().enumerate() {
                    // Flights often share a point, so each has its own line of the label.
                    @let label = html! {
                        (Symbol::Dot)
                        text.label x="9" y=(13 * (index % 4) as i32 - 6) { (&name[..1]) (place + 1) }
                    };
                    (self.point(
                        waypoint.at,
                        [&format!("{part}.waypoints[{place}]"), ".at"],
                        &format!("{name}, point {}", place + 1),
                        &label,
                    ))
                }
            }
        }
    }

    pub fn formations<'f>(&self, formations: impl IntoIterator<Item = &'f Formation>) -> Markup {
        html! {
            @for (index, formation) in formations.into_iter().enumerate() {
                @let (part, name, aim) = (format!("formations[{index}]"), format!("Bombers {}", index + 1), formation.target.at);
                @let inbound: Vec<_> = formation
                    .inbound
                    .iter()
                    .map(|waypoint| waypoint.at)
                    .chain([aim])
                    .collect();
                (self.frame.line(positions(inbound.iter().copied()), "heavy"))
                (self.frame.line(
                    positions([aim].into_iter().chain(formation.outbound.iter().map(|waypoint| waypoint.at))),
                    "dashed",
                ))
                @for (place, &[at, next]) in inbound.array_windows().enumerate() {
                    @let (what, content) = match place {
                        0 => ("start", html! {
                            (Symbol::Bomber.turned(at.bearing(next)))
                            text.label x="18" y="4" { (name) }
                        }),
                        _ => ("turn", html! { (Symbol::Dot) }),
                    };
                    (self.point(
                        at,
                        [&format!("{part}.inbound[{place}]"), ".at"],
                        &format!("{name}, {what}"),
                        &content,
                    ))
                }
                @for (place, waypoint) in formation.outbound.iter().enumerate() {
                    @let (what, content) = if place + 1 == formation.outbound.len() {
                        ("exit", Symbol::Ring.labelled("Exit"))
                    } else {
                        ("turn", html! { (Symbol::Dot) })
                    };
                    (self.point(
                        waypoint.at,
                        [&format!("{part}.outbound[{place}]"), ".at"],
                        &format!("{name}, {what}"),
                        &content,
                    ))
                }
                (self.point(
                    aim,
                    [&format!("{part}.target"), ".at"],
                    &format!("{name}, aim point"),
                    &html! { (Symbol::Target) },
                ))
            }
        }
    }

    pub fn guns(&self, plan: &Plan) -> Markup {
        let kinds = [
            ("flak", "Flak unit", Symbol::Flak, &plan.flak),
            ("aaa", "AAA group", Symbol::Guns, &plan.aaa),
        ];
        let pins = html! {
            @for (field, noun, symbol, posts) in kinds {
                @for (index, post) in posts.iter().enumerate() {
                    (self.point(post.at, [&format!("{field}[{index}]"), ".at"], &format!("{noun} {}", post.number), &html! {
                        (symbol)
                        (self.at_zoom(Zoom::Near, html! { text.label.small x="10" y="4" { (post.number) } }))
                    }))
                }
            }
        };
        self.at_zoom(Zoom::Middling, pins)
    }

    pub fn convoys<'r>(&self, routes: impl IntoIterator<Item = &'r Route>) -> Markup {
        html! {
            @for (index, Route(points)) in routes.into_iter().enumerate() {
                g.amber {
                    (self.frame.line(positions(points.iter().copied()), "dashed"))
                    @for (place, &at) in points.iter().enumerate() {
                        @let symbol = if place == 0 { Symbol::Truck } else { Symbol::Dot };
                        (self.point(
                            at,
                            [&format!("convoys[{index}]"), &format!("[{place}]")],
                            &format!("Convoy {}, point {}", index + 1, place + 1),
                            &html! { (symbol) },
                        ))
                    }
                }
            }
        }
    }

    /// The way that an aircraft really went.
    pub fn track(&self, points: &[Point]) -> Markup {
        self.frame.line(positions(points.iter().copied()), "thin")
    }
}
