//! A11: the routes of supply convoys.

use adjutant_engine::Faults;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{MOST_WAYPOINTS, Plan};
use crate::{
    Setup,
    map::{Area, Footprint, Ground, Point},
    view::Command,
    words::count,
};

/// A leg is tested for water at points this many metres apart.
const SOUNDING_STEP: f64 = 500.0;

/// A convoy's way from its start to its destination. DCS finds the roads between the points.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Route(pub Vec<Point>);

impl Route {
    /// The length of its straight legs, in metres.
    pub fn length(&self) -> f64 {
        self.0.array_windows().map(|[from, to]| from.distance(*to)).sum()
    }

    /// Checks the route, and puts the convoy on the ground.
    pub(crate) fn check(&self, setup: &Setup, ground: &mut Ground, faults: &mut Faults) {
        let rules = &setup.rules.convoys;
        let (&[start, .., end], ..=MOST_WAYPOINTS) = (&self.0[..], self.0.len()) else {
            return faults.add(
                "A11",
                format!(
                    "a convoy's route has 2 to {MOST_WAYPOINTS} points; this one has {}",
                    self.0.len()
                ),
            );
        };
        if !matches!(ground.area(end), Some(Area::Airfield | Area::Resources)) {
            faults.add("A11", "a convoy must end in your airfield area or a resource area");
        }
        let minutes = (self.length() / rules.metres_per_minute()).round();
        let (least, most) =
            (rules.minutes - rules.leeway_minutes, rules.minutes + rules.leeway_minutes);
        if !(f64::from(least)..=f64::from(most)).contains(&minutes) {
            return faults.add(
                "A11",
                format!(
                    "a convoy drives for {least} to {most} minutes; this route takes {minutes}"
                ),
            );
        }
        // A route that passed its destination early would be paid early.
        let passes_the_end = self.0[..self.0.len() - 1]
            .array_windows()
            .any(|&[from, to]| end.distance_to_line(from, to) < rules.arrival_m.into());
        if passes_the_end || start.distance(end) < self.length() / 2.0 {
            faults.add(
                "A11",
                "a convoy must start at least half its route's length from its destination, and \
                 not pass it on the way",
            );
        }
        if self.0.array_windows().any(|&[from, to]| crosses_water(setup, from, to)) {
            faults.add("A7", "a convoy's route must stay on land");
        }
        ground.place(start, Footprint::Convoy, faults);
    }
}

pub(super) fn check_all(plan: &Plan, command: &Command, ground: &mut Ground, faults: &mut Faults) {
    let needed = plan.convoys_needed(command);
    if plan.convoys.len() != needed {
        let message = format!(
            "you have {} this week; the plan has {}",
            count(needed, "convoy"),
            count(plan.convoys.len(), "route")
        );
        faults.within("convoys", |faults| faults.add("A11", message));
    }
    faults.each("convoys", plan.convoys.iter().take(needed), |faults, route| {
        route.check(command.setup, ground, faults);
    });
}

fn crosses_water(setup: &Setup, from: Point, to: Point) -> bool {
    let steps = (from.distance(to) / SOUNDING_STEP).ceil().max(1.0);
    (0..=steps as u32)
        .any(|step| !setup.theatre.land.contains(from.towards(to, f64::from(step) / steps)))
}
