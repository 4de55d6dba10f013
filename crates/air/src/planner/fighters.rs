//! Proposes flights and the stands of spares.

use std::f64::consts::FRAC_PI_2;

use adjutant_engine::Rng;

use crate::{
    Kind,
    map::{Aircraft, NM, Point},
    plan::{Flight, Load, Plan, Role, Start, Waypoint, Wing},
    view::Command,
};

const CRUISE_KT: u32 = 250;
const PATROL_FT: u32 = 16_000;
const LOW_LEVEL_FT: u32 = 4000;

/// The plan's wing for `role` made legal, or a new one if it has no flights.
pub(super) fn wing(
    command: &Command,
    plan: &Plan,
    role: Role,
    target: Point,
    rng: &mut Rng,
) -> Wing {
    let mut wing = plan.wing(role).clone();
    // Last week's air start may be too far out for this week's card.
    wing.flights
        .iter_mut()
        .filter(|flight| matches!(flight.start, Start::Air(_)))
        .for_each(|flight| flight.start = Start::Hot);
    let [least, most] = command.team_sizes();
    let team = if wing.flights.is_empty() { most } else { wing.slots().clamp(least, most) };
    fit_team(command, &mut wing, team, |aircraft, place| {
        flight(command, plan, role, aircraft, place, target)
    });
    align(command, &mut wing, plan.air_start_nm(command.rules(), role), target, rng);
    wing
}

/// Fits each flight's start to the cards and the rest of it to its type, and the spares to the team.
pub(super) fn align(
    command: &Command,
    wing: &mut Wing,
    air_start_nm: Option<u32>,
    target: Point,
    rng: &mut Rng,
) {
    for (place, flight) in (0..).zip(&mut wing.flights) {
        flight.start = start(command, flight.start, air_start_nm, target, place);
        flight.pilots.resize(flight.size.min(Flight::LARGEST).into(), String::new());
        if let Some(aircraft) = command.home().fighter(&flight.aircraft) {
            flight.load = if flight.load.fits(aircraft) { flight.load } else { Load::Guns };
        }
    }
    let due = wing.spares_due(command, wing.slots());
    park(command, wing, due, rng);
}

/// Shrinks flights to the aircraft that are ready, then adds flights until the team has `slots`.
pub(super) fn fit_team(
    command: &Command,
    wing: &mut Wing,
    slots: u32,
    new_flight: impl Fn(&Aircraft, usize) -> Flight,
) {
    let (forces, mut fitted) = (&command.camp.forces, Wing::default());
    let idle = |wing: &Wing, aircraft: &str| forces.ready_of(aircraft) - wing.slots_of(aircraft);
    let add = |wing: &mut Wing, mut flight: Flight| {
        flight.size = u32::from(flight.size)
            .min(idle(wing, &flight.aircraft))
            .min(slots - wing.slots()) as u8;
        flight.pilots.truncate(flight.size.into());
        wing.flights.extend((flight.size > 0).then_some(flight));
    };
    wing.flights.drain(..).for_each(|flight| add(&mut fitted, flight));
    while fitted.slots() < slots.min(forces.count(Kind::Fighter)) {
        // Mix the types: take one that is not flying yet, or else the most plentiful.
        let rank = |aircraft: &&Aircraft| {
            (
                idle(&fitted, &aircraft.id).min(Flight::LARGEST.into()),
                fitted.slots_of(&aircraft.id) == 0,
                idle(&fitted, &aircraft.id),
            )
        };
        let Some(aircraft) = command.home().fighters.iter().rev().max_by_key(rank) else { break };
        let flight = new_flight(aircraft, fitted.flights.len());
        add(&mut fitted, flight);
    }
    wing.flights = fitted.flights;
}

/// Keeps or adds stands until `due` spares are parked.
pub(super) fn park(command: &Command, wing: &mut Wing, due: u32, rng: &mut Rng) {
    let stands = &command.home().stands;
    wing.spares.truncate(due as usize);
    while wing.spares.len() < due as usize {
        let stand = stands[rng.usize(..stands.len())].index;
        if !wing.spares.contains(&stand) {
            wing.spares.push(stand);
        }
    }
}

pub(super) fn flight(
    command: &Command,
    plan: &Plan,
    role: Role,
    aircraft: &Aircraft,
    place: usize,
    target: Point,
) -> Flight {
    let (home, enemy) = (command.home().at, command.enemy_home().at);
    let escorted = plan
        .formations
        .first()
        .filter(|_| command.sky.bombers_fly())
        .and_then(|formation| Some((formation, formation.inbound.last()?.at)));
    let swing: f64 = if place.is_multiple_of(2) { 0.4 } else { -0.4 };
    let (load, points, feet) = match (role, escorted) {
        (Role::Attack, Some((formation, run_in))) => {
            let aim = formation.target.at;
            // Flights take the bombers' sides in turn.
            let abeam =
                |at: Point| at.step(aim.bearing(run_in) + swing.signum() * FRAC_PI_2, 2.0 * NM);
            (
                Load::Guns,
                [aim.step(aim.bearing(run_in), 40.0 * NM), aim].map(abeam),
                formation.target.altitude_ft.saturating_add(2000),
            )
        }
        (Role::Attack, None) => {
            let load = if place.is_multiple_of(2) && aircraft.carries_bombs {
                Load::Bombs
            } else {
                Load::Guns
            };
            (
                load,
                [
                    target.step(target.bearing(home) + swing / 2.0, home.distance(target) / 3.0),
                    target,
                ],
                LOW_LEVEL_FT,
            )
        }
        (Role::Defence, _) => (
            Load::Guns,
            [
                home.step(home.bearing(enemy) + swing, 18.0 * NM),
                home.step(home.bearing(enemy) - swing, 10.0 * NM),
            ],
            PATROL_FT,
        ),
    };
    Flight {
        load,
        waypoints: points.map(|at| waypoint(command, aircraft, at, feet)).into(),
        ..Flight::usual(aircraft)
    }
}

/// The start that the plan's cards allow, which is `wanted` if it can be.
pub(super) fn start(
    command: &Command,
    wanted: Start,
    air_start_nm: Option<u32>,
    target: Point,
    place: u32,
) -> Start {
    let home = command.home();
    match (wanted, air_start_nm.map(|nm| f64::from(nm) * NM)) {
        (Start::Air(_), None) => Start::Hot,
        (Start::Air(_), Some(_)) | (_, None) => wanted,
        (_, Some(reach)) => {
            let at = home.at.step(home.at.bearing(target) + 0.1 * f64::from(place), reach - NM);
            let slowest = home
                .fighters
                .iter()
                .min_by_key(|aircraft| aircraft.top_speed_kt)
                .unwrap_or(&home.bomber);
            Start::Air(waypoint(command, slowest, at, PATROL_FT))
        }
    }
}

fn waypoint(command: &Command, aircraft: &Aircraft, at: Point, feet: u32) -> Waypoint {
    Waypoint {
        at: command.setup.theatre.bounds.clamp(at),
        altitude_ft: feet.min(aircraft.ceiling_ft),
        speed_kt: CRUISE_KT.min(aircraft.top_speed_kt),
    }
}
