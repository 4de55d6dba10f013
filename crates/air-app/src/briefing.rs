//! What one side is told of one mission, written once for the mission file, the kneeboards and the
//! pilots' page. It is made from that side's own view, and so has only planned times.

use adjutant_air::{
    BySide, Setup, Side,
    map::{NM, Point},
    mission::Deployment,
    plan::{Flight, Formation, Load, Role, Start, TimeOfDay, Waypoint},
    view::{Landmark, View},
    weather::Weather,
    words::{count, list, thousands},
};
use adjutant_dcs::miz::Callsign;

/// A heading, and rows under it.
pub type Section = (String, Vec<Vec<String>>);

pub const LEG_COLUMNS: [&str; 6] = ["To", "Hdg", "Dist", "Alt", "Speed", "Time"];

#[derive(Debug, Clone, Copy)]
pub struct Briefing<'a> {
    pub setup: &'a Setup,
    pub week: u32,
    pub attacker: Side,
    pub weather: Weather,
    pub start_time: TimeOfDay,
    pub resumed_at: Option<u32>,
    pub own: Deployment<'a>,
    pub landmarks: &'a BySide<Vec<Landmark>>,
    pub enemy_convoys: usize,
}

/// One leg of a route, flown in still air.
#[derive(Debug, Clone, Copy)]
pub struct Leg {
    /// In degrees from grid north, as DCS's own map shows it.
    pub heading: u32,
    pub nm: f64,
    pub seconds: f64,
    /// From the start of the route to the end of this leg.
    pub total_seconds: f64,
    pub to: Waypoint,
}

pub fn legs(mut from: Point, waypoints: impl IntoIterator<Item = Waypoint>) -> Vec<Leg> {
    let mut total_seconds = 0.0;
    let leg = |to: Waypoint| {
        let from = std::mem::replace(&mut from, to.at);
        let seconds = to.seconds_from(from);
        total_seconds += seconds;
        Leg {
            heading: (from.bearing(to.at).to_degrees() + 360.0).round() as u32 % 360,
            nm: from.distance(to.at) / NM,
            seconds,
            total_seconds,
            to,
        }
    };
    waypoints.into_iter().map(leg).collect()
}

/// The callsign of a wing's flight, from 1.
pub fn flight_name(number: usize) -> String {
    Callsign { flight: number, position: 1 }.flight_name()
}

impl<'a> Briefing<'a> {
    pub fn new(setup: &'a Setup, view: &'a View, attacker: Side, side: Side) -> Option<Self> {
        let mission = view.missions[attacker].as_ref()?;
        Some(Self {
            setup,
            week: view.week,
            attacker,
            weather: view.weather?,
            start_time: mission.start_time,
            resumed_at: mission.resumed_at,
            own: view.deployment(setup, attacker, side)?,
            landmarks: &view.landmarks,
            enemy_convoys: view.convoys[side.enemy()]
                .iter()
                .filter(|&&due| due <= view.week && side == attacker)
                .count(),
        })
    }

    pub fn title(&self) -> String {
        format!("Week {}: the {} attack", self.week, self.attacker.adjective())
    }

    /// What both sides are told.
    pub fn situation(&self) -> Vec<String> {
        let (rules, date) = (&self.setup.rules, self.setup.date(self.week));
        let mut lines = vec![
            format!(
                "{}, {} local time. Weather: {}.",
                date.strftime("%-d %B %Y"),
                self.start_time,
                self.weather
            ),
            format!(
                "The mission ends after {} minutes. You have one life, and may change slot only \
                 until you take off.",
                rules.campaign.mission_minutes
            ),
            format!(
                "An aircraft that is put down within {} {} miles of your airfield or resources \
                 can be saved, if its wings and tail are whole.",
                rules.losses.recovery_miles, rules.losses.miles
            ),
        ];
        lines.extend(self.resumed_at.map(|second| {
            format!("This mission was cut short, and goes on from minute {}.", second / 60)
        }));
        lines
    }

    pub fn task(&self) -> Vec<String> {
        let (own, enemy) = (self.own, self.setup.home(self.own.side.enemy()));
        let mut lines = vec![match (own.role, own.roster.bombers.len()) {
            (Role::Attack, 0) => {
                format!("Attack {} and the resources around it. No bombers fly.", enemy.name)
            }
            (Role::Attack, bombers) => format!(
                "Attack {} and the resources around it, and bring your {} home.",
                enemy.name,
                count(bombers, "bomber")
            ),
            (Role::Defence, _) => format!("Defend {} and the resources around it.", own.home.name),
        }];
        for (route, trucks) in own.convoys() {
            let ends = [route.0.first(), route.0.last()]
                .into_iter()
                .flatten()
                .map(|&at| self.place_from_home(at))
                .collect::<Vec<_>>();
            lines.push(format!(
                "Protect a convoy of {}, which drives from {}.",
                count(trucks.len(), "truck"),
                ends.join(" to ")
            ));
        }
        if self.enemy_convoys > 0 {
            lines.push(format!(
                "The enemy has {} on the road, bound for its airfield or resources.",
                count(self.enemy_convoys, "supply convoy")
            ));
        }
        if !own.wing().reserves.is_empty() {
            lines.push(format!("Reserves: {}.", list(&own.wing().reserves)));
        }
        lines.extend(own.plan.notes.lines().map(str::to_owned));
        lines
    }

    /// The legs of each flight and formation.
    pub fn routes(&self) -> Vec<Section> {
        let flights = (1..)
            .zip(&self.own.wing().flights)
            .map(|(number, flight)| self.flight_route(number, flight));
        flights.chain(self.bomber_routes()).collect()
    }

    pub fn flight_route(&self, number: usize, flight: &Flight) -> Section {
        let home = self.own.home;
        let homeward =
            flight.waypoints.last().map(|last| Waypoint { at: home.at, altitude_ft: 0, ..*last });
        let legs = legs(flight.origin(home.at), flight.waypoints.iter().copied().chain(homeward));
        let rows = (1..).zip(&legs).map(|(place, leg)| {
            let to = if place > flight.waypoints.len() {
                "Home".to_owned()
            } else {
                format!("Point {place}")
            };
            leg_row(to, leg, format!("{:.0} min", leg.seconds / 60.0))
        });
        (
            format!(
                "{}: {} × {}",
                flight_name(number),
                flight.size,
                self.own.home.type_name(&flight.aircraft)
            ),
            rows.collect(),
        )
    }

    pub fn bomber_routes(&self) -> impl Iterator<Item = Section> {
        (1..).zip(self.own.formations()).map(|(number, (formation, bombers))| {
            let Formation { inbound, .. } = formation;
            let legs = legs(inbound[0].at, formation.route().skip(1).copied());
            let rows = (1..).zip(&legs).map(|(place, leg)| {
                let to = if place == inbound.len() {
                    "Target".to_owned()
                } else if place == legs.len() {
                    "Exit".to_owned()
                } else {
                    "Turn".to_owned()
                };
                leg_row(to, leg, self.start_time.after(leg.total_seconds).to_string())
            });
            (
                format!(
                    "Bombers {number}: {} × {}, from {}",
                    bombers.len(),
                    self.own.home.bomber.name,
                    self.place_from_home(inbound[0].at)
                ),
                rows.collect(),
            )
        })
    }

    /// Each flight's radio, load and pilots.
    pub fn roster(&self) -> Vec<Section> {
        let slots = self.own.slots();
        let flights = slots.chunk_by(|a, b| a.position[0] == b.position[0]).map(|slots| {
            let rows = slots.iter().map(|slot| {
                let [flight, position] = slot.position;
                let place = slot
                    .stand
                    .map_or("in the air".to_owned(), |stand| format!("stand {}", stand.label));
                vec![
                    Callsign { flight, position }.to_string(),
                    place,
                    if slot.pilot.is_empty() { "open" } else { slot.pilot }.to_owned(),
                ]
            });
            (
                format!(
                    "{}: {}, {}",
                    flight_name(slots[0].position[0]),
                    slots[0].flight.frequency,
                    equipment(slots[0].flight)
                ),
                rows.collect(),
            )
        });
        flights.collect()
    }

    /// The side's briefing as plain text.
    pub fn text(&self) -> String {
        let sections = self.roster().into_iter().chain(self.routes()).map(|(heading, rows)| {
            let rows: String = rows.iter().map(|row| format!("\n  {}", row.join("  "))).collect();
            heading + &rows
        });
        [self.task().join("\n")].into_iter().chain(sections).collect::<Vec<_>>().join("\n\n")
    }

    fn place_from_home(&self, at: Point) -> String {
        let leg = legs(self.own.home.at, [Waypoint { at, altitude_ft: 0, speed_kt: 1 }])[0];
        format!("{:.0} NM out on {:03}°", leg.nm, leg.heading)
    }
}

/// `bombs, 68% fuel, hot start`.
pub fn equipment(flight: &Flight) -> String {
    let load =
        if flight.load == Load::Guns { "guns only".to_owned() } else { flight.load.to_string() };
    let start = match flight.start {
        Start::Cold => "cold",
        Start::Hot => "hot",
        Start::Air(_) => "air",
    };
    format!("{load}, {}% fuel, {start} start", flight.fuel_percent)
}

fn leg_row(to: String, leg: &Leg, time: String) -> Vec<String> {
    let altitude = if leg.to.altitude_ft == 0 {
        "–".to_owned()
    } else {
        format!("{} ft", thousands(leg.to.altitude_ft))
    };
    vec![
        to,
        format!("{:03}°", leg.heading),
        format!("{:.0} NM", leg.nm),
        altitude,
        format!("{} kt", leg.to.speed_kt),
        time,
    ]
}
