//! Client slots and bomber formations.

use std::f64::consts::FRAC_PI_2;

use adjutant_air::{
    Unit,
    map::{FOOT, KNOT, NM, Point},
    mission::Slot,
    plan::{Formation, Load, Start, Waypoint},
};
use adjutant_dcs::{
    lua::Table,
    miz::{self, Action, Callsign, Plane, PlaneGroup, Skill, Task},
    table,
    units::{Aircraft, CATALOGUE},
};

use super::stage::{Stage, coalition};

/// What the editor writes for a parked aircraft, in m/s.
const PARKED_SPEED: f64 = 138.89;
const RESUMED_FIGHTER_KT: u32 = 220;
/// Metres between fighters that start in the air, between bombers, and between their groups.
const FIGHTER_SPACING: f64 = 150.0;
const BOMBER_SPACING: f64 = 57.0;
const GROUP_SPACING: f64 = 200.0;
/// The bombing task starts this many metres before the target, if the last leg is long enough.
const RUN_IN: f64 = 20_000.0;
const CARPET_LENGTH: f64 = 500.0;
/// A bomber leaves the map this many metres from its exit point.
const EXIT_RADIUS: f64 = 3.0 * NM;

pub(super) fn facts(id: &str) -> &'static Aircraft {
    CATALOGUE.aircraft(id).expect("the set-up has only known types")
}

fn waypoint(waypoint: &Waypoint, action: Action) -> miz::Waypoint {
    miz::Waypoint::new(
        waypoint.at.into(),
        f64::from(waypoint.altitude_ft) * FOOT,
        f64::from(waypoint.speed_kt) * KNOT,
        action,
    )
}

fn flying(aircraft: &Aircraft) -> Table<'static> {
    table! {
        "flies" => true,
        "wing" => Table::list(aircraft.wing_arguments.iter().copied()),
        "tail" => Table::list(aircraft.tail_arguments.iter().copied()),
    }
}

impl Stage<'_> {
    /// Each slot is a group of its own, so that a recording can tell which one a pilot flew.
    pub(super) fn add_slot(&mut self, slot: &Slot, password: Option<String>) {
        let (&Slot { unit, flight, position: [number, position], .. }, home) =
            (slot, self.setup.home(slot.unit.side));
        self.flights[unit.side] = self.flights[unit.side].max(number);
        if !self.is_in(unit) {
            return;
        }
        let ahead = flight.waypoints.first().map_or(home.at, |waypoint| waypoint.at);
        let aloft = match (self.pose(unit), flight.start) {
            (Some(pose), _) => Some(Waypoint {
                at: pose.at,
                altitude_ft: pose.altitude_ft + 500,
                speed_kt: RESUMED_FIGHTER_KT,
            }),
            (None, Start::Air(start)) => {
                let place = (number - 1) * PlaneGroup::LARGEST + position - 1;
                // Along the circle about home, so that all stay within the reach of the card.
                let (reach, bearing) = (home.at.distance(start.at), home.at.bearing(start.at));
                let sideways = home.at.step(
                    bearing + place as f64 * FIGHTER_SPACING / reach.max(NM),
                    (reach - 1.0).max(NM),
                );
                Some(Waypoint { at: sideways, ..start })
            }
            (None, _) => None,
        };
        let stand = slot.stand.filter(|_| aloft.is_none());
        let at = aloft.map(|start| start.at).or(stand.map(|stand| stand.at)).unwrap_or(ahead);
        let parked = if flight.start == Start::Cold {
            Action::ColdStart(home.airfield)
        } else {
            Action::HotStart(home.airfield)
        };
        let start = aloft.map_or_else(
            || miz::Waypoint::new(at.into(), 0.0, PARKED_SPEED, parked),
            |start| waypoint(&start, Action::Turn),
        );
        let turns = flight.waypoints.iter().map(|turn| waypoint(turn, Action::Turn));
        let landing =
            miz::Waypoint::new(home.at.into(), 0.0, PARKED_SPEED, Action::Land(home.airfield));

        let (aircraft, callsign) = (facts(&flight.aircraft), Callsign { flight: number, position });
        let pilot: String = slot.pilot.chars().filter(|letter| !letter.is_control()).collect();
        self.miz.add_planes(&PlaneGroup {
            coalition: coalition(unit.side),
            name: format!("{} {callsign} {pilot}", unit.side.title()).trim_end().to_owned(),
            aircraft,
            skill: Skill::Client,
            frequency: flight.frequency.into(),
            fuel_percent: flight.fuel_percent,
            pylons: match flight.load {
                Load::Guns => &[],
                Load::Bombs => &aircraft.bombs,
                Load::Rockets => &aircraft.rockets,
            },
            route: [start].into_iter().chain(turns).chain([landing]).collect(),
            planes: vec![Plane {
                name: unit.to_string(),
                at: at.into(),
                callsign,
                stand: stand.map(|stand| (stand.index, stand.label.clone())),
            }],
            delay: 0,
            password,
        });
        self.watch(unit, at, flying(aircraft).with(table! { "slot" => true }));
    }

    /// DCS's groups have four aircraft, so a formation flies as several on parallel routes.
    pub(super) fn add_raid(&mut self, formation: &Formation, bombers: &[Unit], late_seconds: u32) {
        let bombers: Vec<_> = bombers.iter().copied().filter(|&unit| self.is_in(unit)).collect();
        let Some(first) = bombers.first() else { return };
        let (side, elapsed) = (first.side, self.resumed.map_or(0, |resumption| resumption.second));
        let (flown, delay) =
            (elapsed.saturating_sub(late_seconds), late_seconds.saturating_sub(elapsed));
        let poses = || bombers.iter().filter_map(|&unit| self.pose(unit));
        let (route, to_target) = match poses().find(|pose| pose.has_bombed) {
            Some(pose) => (homeward_route(formation, pose.at), None),
            None => {
                let ahead = formation.advanced(flown, RUN_IN);
                (bombing_route(&ahead), Some(ahead.seconds_to_target()))
            }
        };
        let aircraft = facts(&self.setup.home(side).bomber.id);
        let run = formation.inbound[formation.inbound.len() - 1].at.bearing(formation.target.at);
        for (index, units) in bombers.chunks(PlaneGroup::LARGEST).enumerate() {
            // Centre, right, left, farther right and so on.
            let (rank, wing) = (index.div_ceil(2) as f64, if index % 2 == 1 { 1.0 } else { -1.0 });
            let sideways = Point::default().step(run + FRAC_PI_2, wing * rank * GROUP_SPACING);
            let route: Vec<_> = route.iter().map(|point| offset(point, sideways.into())).collect();
            let (start, exit) = (Point::from(route[0].at), route[route.len() - 1].at);
            self.flights[side] += 1;
            let flight = self.flights[side];
            let planes = units.iter().enumerate().map(|(place, &unit)| {
                let at = start.step(
                    start.bearing(route[1].at.into()) + 1.5 * FRAC_PI_2,
                    BOMBER_SPACING * place as f64,
                );
                let goal = table! {
                    "x" => exit[0],
                    "y" => exit[1],
                    "radius" => EXIT_RADIUS,
                    "after" => f64::from(delay) + to_target.unwrap_or(0.0),
                };
                self.watch(unit, at, flying(aircraft).with(table! { "goal" => goal }));
                Plane {
                    name: unit.to_string(),
                    at: at.into(),
                    callsign: Callsign { flight, position: place + 1 },
                    stand: None,
                }
            });
            let planes = planes.collect();
            self.miz.add_planes(&PlaneGroup {
                coalition: coalition(side),
                name: format!("{} bombers {flight}", side.title()),
                aircraft,
                skill: Skill::High,
                frequency: aircraft.frequency,
                fuel_percent: 100,
                pylons: if to_target.is_some() { &aircraft.bombs } else { &[] },
                route,
                planes,
                delay,
                password: None,
            });
        }
    }
}

/// The planned route, with the bombing task on a waypoint where the run-in starts.
fn bombing_route(formation: &Formation) -> Vec<miz::Waypoint> {
    let (target, mut inbound) = (formation.target, formation.inbound.clone());
    let last_turn = inbound[inbound.len() - 1].at;
    if last_turn.distance(target.at) > 1.25 * RUN_IN {
        inbound.push(Waypoint {
            at: target.at.towards(last_turn, RUN_IN / last_turn.distance(target.at)),
            ..target
        });
    }
    let mut route = holding_course(inbound.iter().chain([&target]).chain(&formation.outbound));
    route[inbound.len() - 1].tasks.push(Task::CarpetBombing {
        at: target.at.into(),
        altitude: f64::from(target.altitude_ft) * FOOT,
        length: CARPET_LENGTH,
    });
    route
}

/// From `at`, where a formation that has bombed was when its mission was cut short, to its exit.
fn homeward_route(formation: &Formation, at: Point) -> Vec<miz::Waypoint> {
    let exit = formation.outbound[formation.outbound.len() - 1];
    holding_course(&[Waypoint { at, ..exit }, exit])
}

fn holding_course<'w>(waypoints: impl IntoIterator<Item = &'w Waypoint>) -> Vec<miz::Waypoint> {
    let mut route: Vec<_> =
        waypoints.into_iter().map(|point| waypoint(point, Action::Turn)).collect();
    route[0].tasks = vec![
        Task::PassiveDefence,
        Task::KeepBombsUnderAttack,
        Task::IgnoreLowFuel,
        Task::BomberElement,
    ];
    route
}

fn offset(waypoint: &miz::Waypoint, by: [f64; 2]) -> miz::Waypoint {
    let moved = |at: [f64; 2]| [at[0] + by[0], at[1] + by[1]];
    let tasks = waypoint.tasks.iter().map(|&task| match task {
        Task::CarpetBombing { at, altitude, length } => {
            Task::CarpetBombing { at: moved(at), altitude, length }
        }
        other => other,
    });
    miz::Waypoint { at: moved(waypoint.at), tasks: tasks.collect(), ..*waypoint }
}
