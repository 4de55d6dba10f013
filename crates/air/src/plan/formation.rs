//! A4: bomber formations.

use adjutant_engine::Faults;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{MOST_WAYPOINTS, Plan, Waypoint};
use crate::{
    Kind,
    map::{KNOT, NM, Point},
    rules::Approach,
    view::Command,
    words::thousands,
};

/// Formations that start nearer than both of these would collide.
const START_APART_M: f64 = 2000.0;
const START_APART_FT: u32 = 500;

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Formation {
    pub size: u8,
    /// Where the formation starts, then each turn before the target.
    pub inbound: Vec<Waypoint>,
    /// The aim point, with the altitude and speed of the bomb run.
    pub target: Waypoint,
    /// The way out. The formation leaves the map at the last point.
    pub outbound: Vec<Waypoint>,
}

impl Formation {
    /// Every waypoint, from start to exit.
    pub fn route(&self) -> impl Iterator<Item = &Waypoint> + Clone {
        self.approach().chain(&self.outbound)
    }

    /// The planned flying time from start to target, in still air.
    pub fn seconds_to_target(&self) -> f64 {
        self.legs_in().map(|(from, to)| to.seconds_from(from.at)).sum()
    }

    /// How many minutes out A4 requires the formation to start.
    pub fn minutes_required(&self, command: &Command) -> u32 {
        command.rules().bombers.minutes_out(self.highest_ft())
    }

    /// How many whole minutes out the formation starts, as A4 measures it.
    pub fn minutes_out(&self, command: &Command) -> u32 {
        // Whole metres cannot hit an exact minute, so a hair short counts as reaching it.
        (self.exact_minutes_out(command) + 1e-3) as u32
    }

    fn exact_minutes_out(&self, command: &Command) -> f64 {
        let metres = match command.rules().theatre_rules().approach {
            Approach::Straight => self
                .inbound
                .first()
                .map_or(0.0, |start| self.nearest_target(command, start.at, start.at)),
            Approach::Route => self.legs_in().map(|(from, to)| from.at.distance(to.at)).sum(),
        };
        metres / self.metres_per_minute()
    }

    /// A11: the formation as it is `seconds` into its flight, or when it comes within
    /// `no_nearer` metres of its target if that is sooner.
    pub fn advanced(&self, seconds: u32, no_nearer: f64) -> Self {
        const STEP_SECONDS: u32 = 5;
        let moments = (0..=seconds).step_by(STEP_SECONDS as usize);
        let positions = moments.map_while(|seconds| self.position_after(seconds.into()));
        let Some((leg, start)) =
            positions.take_while(|(_, now)| now.at.distance(self.target.at) >= no_nearer).last()
        else {
            return self.clone();
        };
        Self { inbound: [&[start], &self.inbound[leg + 1..]].concat(), ..self.clone() }
    }

    /// The leg that the formation is on after `seconds`, and where, until it is over the target.
    fn position_after(&self, mut seconds: f64) -> Option<(usize, Waypoint)> {
        for (leg, (from, to)) in self.legs_in().enumerate() {
            let duration = to.seconds_from(from.at);
            if seconds < duration {
                let share = seconds / duration;
                let altitude =
                    f64::from(from.altitude_ft) * (1.0 - share) + f64::from(to.altitude_ft) * share;
                return Some((
                    leg,
                    Waypoint {
                        at: from.at.towards(to.at, share),
                        altitude_ft: altitude.round() as u32,
                        ..*to
                    },
                ));
            }
            seconds -= duration;
        }
        None
    }

    fn approach(&self) -> impl Iterator<Item = &Waypoint> + Clone {
        self.inbound.iter().chain([&self.target])
    }

    fn legs_in(&self) -> impl Iterator<Item = (&Waypoint, &Waypoint)> {
        self.approach().zip(self.approach().skip(1))
    }

    fn highest_ft(&self) -> u32 {
        self.approach().map(|waypoint| waypoint.altitude_ft).fold(0, u32::max)
    }

    fn metres_per_minute(&self) -> f64 {
        f64::from(self.approach().map(|waypoint| waypoint.speed_kt).fold(1, u32::max)) * KNOT * 60.0
    }

    /// How near the line from `from` to `to` comes to the aim point or any other target.
    fn nearest_target(&self, command: &Command, from: Point, to: Point) -> f64 {
        let distance = |target: Point| {
            if from == to { target.distance(from) } else { target.distance_to_line(from, to) }
        };
        command.targets().chain([self.target.at]).map(distance).fold(f64::INFINITY, f64::min)
    }

    pub(crate) fn check(&self, command: &Command, faults: &mut Faults) {
        let rules = command.rules();
        if self.size == 0 {
            faults.add("A4", "a formation needs at least one bomber");
        }
        let (Some(last_turn), Some(exit)) = (self.inbound.last(), self.outbound.last()) else {
            return faults
                .add("A4", "a formation needs a start (`inbound`) and an exit (`outbound`)");
        };
        if self.route().count() > MOST_WAYPOINTS {
            return faults.add(
                "A2",
                format!(
                    "a route may have {MOST_WAYPOINTS} waypoints; this one has {}",
                    self.route().count()
                ),
            );
        }
        faults.each("inbound", &self.inbound, |faults, waypoint| {
            check_waypoint(waypoint, command, faults);
        });
        faults.within("target", |faults| {
            check_waypoint(&self.target, command, faults);
            let (nm, most) =
                (self.target.at.distance(command.enemy_home().at) / NM, rules.ground.territory_nm);
            if nm > most {
                faults.add(
                    "A4",
                    format!(
                        "the aim point must be within {most} NM of the enemy's airfield; this one \
                         is {nm:.1} NM out"
                    ),
                );
            }
            let (nm, least) = (last_turn.at.distance(self.target.at) / NM, rules.bombers.run_in_nm);
            if nm < least.into() {
                faults.add(
                    "A4",
                    format!("bombers need a straight run-in of {least} NM; this one is {nm:.1} NM"),
                );
            }
        });
        faults.each("outbound", &self.outbound, |faults, waypoint| {
            check_waypoint(waypoint, command, faults);
        });
        let (nm, least) =
            (self.nearest_target(command, exit.at, exit.at) / NM, rules.bombers.standoff_nm);
        if nm < least.into() {
            faults.add(
                "A4",
                format!(
                    "the route must end {least} NM from every target; this one ends {:.0} NM from \
                     one",
                    nm.floor()
                ),
            );
        }
        self.check_timing(command, faults);
    }

    fn check_timing(&self, command: &Command, faults: &mut Faults) {
        let rules = command.rules();
        let (minutes, required) = (self.minutes_out(command), self.minutes_required(command));
        if minutes < required {
            let altitude = thousands(self.highest_ft());
            faults.add(
                "A4",
                format!(
                    "at {altitude} ft the formation must start {required} minutes out; this one \
                     starts {minutes}"
                ),
            );
        }
        let (minutes, most) = (self.seconds_to_target() / 60.0, rules.campaign.mission_minutes);
        if minutes > most.into() {
            faults.add(
                "A2",
                format!(
                    "a mission lasts {most} minutes; this formation needs {:.0} to reach its \
                     target",
                    minutes.ceil()
                ),
            );
        }
        if rules.theatre_rules().approach == Approach::Route {
            let (least, last) = (rules.bombers.standoff_nm, rules.bombers.final_minutes);
            let nm = self.closest_before_final_minutes(command) / NM;
            if nm < least.into() {
                faults.add(
                    "A4",
                    format!(
                        "until its last {last} minutes the route must keep {least} NM from every \
                         target; this one comes within {:.0}",
                        nm.floor()
                    ),
                );
            }
        }
    }

    fn closest_before_final_minutes(&self, command: &Command) -> f64 {
        let final_minutes = f64::from(command.rules().bombers.final_minutes);
        let mut metres_left =
            (self.exact_minutes_out(command) - final_minutes) * self.metres_per_minute();
        let mut closest = f64::INFINITY;
        for (from, to) in self.legs_in() {
            let length = from.at.distance(to.at).max(1.0);
            if metres_left > 0.0 {
                closest = closest.min(self.nearest_target(
                    command,
                    from.at,
                    from.at.towards(to.at, (metres_left / length).min(1.0)),
                ));
            }
            metres_left -= length;
        }
        closest
    }

    fn starts_on_top_of(&self, other: &Self) -> bool {
        self.inbound.first().zip(other.inbound.first()).is_some_and(|(own, other)| {
            own.at.distance(other.at) < START_APART_M
                && own.altitude_ft.abs_diff(other.altitude_ft) < START_APART_FT
        })
    }
}

pub(super) fn check_all(plan: &Plan, command: &Command, faults: &mut Faults) {
    let most = command.rules().bombers.max_in_mission;
    faults.within("formations", |faults| {
        let (flying, ready) = (plan.bombers(), command.camp.forces.count(Kind::Bomber));
        if flying > most || plan.formations.len() > most as usize {
            faults.add(
                "A4",
                format!(
                    "at most {most} bombers fly in a mission; the plan has {flying} in {}",
                    crate::words::count(plan.formations.len(), "formation")
                ),
            );
        }
        if flying > ready {
            faults
                .add("A4", format!("the formations need {flying} bombers; you have {ready} ready"));
        }
    });
    faults.each(
        "formations",
        plan.formations.iter().enumerate().take(most as usize),
        |faults, (index, formation)| {
            formation.check(command, faults);
            if plan.formations[..index].iter().any(|other| formation.starts_on_top_of(other)) {
                faults.add(
                    "A4",
                    format!("formations must start {START_APART_M} m or {START_APART_FT} ft apart"),
                );
            }
        },
    );
}

fn check_waypoint(waypoint: &Waypoint, command: &Command, faults: &mut Faults) {
    let (rules, bomber) = (&command.rules().bombers, &command.home().bomber);
    let &Waypoint { at, altitude_ft, speed_kt } = waypoint;
    if !command.setup.theatre.bounds.contains(at) {
        faults.add("A2", "this point is off the map");
    }
    let (lowest, highest) = (rules.min_altitude_ft, rules.max_altitude_ft.min(bomber.ceiling_ft));
    if !(lowest..=highest).contains(&altitude_ft) {
        let [low, high, planned] = [lowest, highest, altitude_ft].map(thousands);
        return faults.add(
            "A4",
            format!("bombers fly at {low} to {high} ft; this point is at {planned} ft"),
        );
    }
    let [slowest, fastest] = command.bomber_speeds(altitude_ft);
    if !(slowest..=fastest).contains(&speed_kt) {
        let altitude = thousands(altitude_ft);
        faults.add(
            "A4",
            format!(
                "at {altitude} ft bombers fly at {slowest} to {fastest} kt; this leg is at \
                 {speed_kt} kt"
            ),
        );
    }
}
