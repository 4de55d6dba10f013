//! Proposes bomber routes by trying likely ones against the rules' own check.

use adjutant_engine::{Faults, Rng};

use crate::{
    Kind,
    map::{KNOT, NM, Point},
    plan::{Formation, Waypoint},
    rules::Approach,
    view::Command,
};

/// Altitudes to try, in feet: a lower formation needs less room.
pub(super) const ALTITUDES: [u32; 3] = [15_000, 12_000, 10_000];
/// Metres added to the shortest legal route, because other targets may lie nearer than the aim.
const ALLOWANCES: [f64; 3] = [3.0 * NM, 12.0 * NM, 31.0 * NM];

/// Drops the formations that are illegal, and shrinks the rest to the bombers that are ready.
pub(super) fn mend(command: &Command, formations: &mut Vec<Formation>) {
    let mut left = available(command);
    formations.retain_mut(|formation| {
        formation.size = formation.size.min(left);
        let is_legal = is_legal(command, formation) || lengthen(command, formation);
        left -= if is_legal { formation.size } else { 0 };
        is_legal
    });
}

/// Moves a formation's start and exit outwards, as when the enemy has built nearer to them.
fn lengthen(command: &Command, formation: &mut Formation) -> bool {
    let (aim, bounds) = (formation.target.at, command.setup.theatre.bounds);
    (0..10).any(|_| {
        for end in formation.inbound.first_mut().into_iter().chain(formation.outbound.last_mut()) {
            end.at = bounds.clamp(end.at.step(aim.bearing(end.at), 3.0 * NM));
        }
        is_legal(command, formation)
    })
}

/// One formation of all available bombers against `target`, if the map has room for it.
pub(super) fn formation(
    command: &Command,
    target: Point,
    altitudes: &[u32],
    rng: &mut Rng,
) -> Option<Formation> {
    let rules = &command.rules().bombers;
    let size = Some(available(command)).filter(|&size| size > 0)?;
    // Bombers come from behind their own field if they can, where the escort finds them.
    let homeward = target.bearing(command.home().at) + (rng.f64() - 0.5) * 0.5;
    let bearings = |most_degrees: i32| {
        let swings = (0..=most_degrees).step_by(15).flat_map(|degrees| [degrees, -degrees]).skip(1);
        swings.map(move |degrees| homeward + f64::from(degrees).to_radians())
    };
    [90, 180]
        .into_iter()
        .flat_map(|most_degrees| altitudes.iter().map(move |&feet| (most_degrees, feet)))
        .find_map(|(most_degrees, feet)| {
            let altitude_ft = feet.clamp(rules.min_altitude_ft, rules.max_altitude_ft);
            let speed_kt = command.bomber_speeds(altitude_ft)[1];
            let waypoint = |at| Waypoint { at, altitude_ft, speed_kt };
            let metres_per_minute = f64::from(speed_kt) * KNOT * 60.0;
            let shortest = (f64::from(rules.minutes_out(altitude_ft)) * metres_per_minute)
                .max(f64::from(rules.run_in_nm) * NM);
            let standoff = f64::from(rules.standoff_nm) * NM;
            let routes = bearings(most_degrees)
                .flat_map(|bearing| ALLOWANCES.map(|allowance| (bearing, allowance)));
            routes
                .flat_map(|(bearing, allowance)| {
                    let exit = target.step(bearing - 0.2, standoff + allowance + 2.0 * NM);
                    let inbounds = match command.rules().theatre_rules().approach {
                        Approach::Straight => {
                            vec![vec![target.step(bearing, shortest + allowance)]]
                        }
                        Approach::Route => dog_legs(
                            target,
                            bearing,
                            standoff + allowance + 5.0 * NM,
                            shortest + NM,
                        ),
                    };
                    inbounds.into_iter().map(move |inbound| Formation {
                        size,
                        inbound: inbound.into_iter().map(waypoint).collect(),
                        target: waypoint(target),
                        outbound: vec![waypoint(exit)],
                    })
                })
                .filter(|formation| {
                    formation
                        .route()
                        .all(|waypoint| command.setup.theatre.bounds.contains(waypoint.at))
                })
                .find(|formation| is_legal(command, formation))
        })
}

/// Routes of `length` that turn on to the target from `bearing`, `run` metres out.
fn dog_legs(target: Point, bearing: f64, run: f64, length: f64) -> Vec<Vec<Point>> {
    let turn = target.step(bearing, run);
    let starts = [0.0, 45.0, -45.0, 90.0, -90.0]
        .map(|degrees: f64| turn.step(bearing + degrees.to_radians(), (length - run).max(NM)));
    starts.map(|start| vec![start, turn]).into()
}

fn available(command: &Command) -> u8 {
    command.camp.forces.count(Kind::Bomber).min(command.rules().bombers.max_in_mission) as u8
}

fn is_legal(command: &Command, formation: &Formation) -> bool {
    Faults::none(|faults| formation.check(command, faults))
}
