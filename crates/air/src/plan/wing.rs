//! A3: a side's fighters in one mission.

use adjutant_engine::Faults;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{MOST_WAYPOINTS, Waypoint};
use crate::{
    Kind,
    forces::Forces,
    map::{Aircraft, Frequency, NM, Point},
    view::Command,
    words::{check_length, count, is_same_name, list, thousands},
};

/// The lowest air start, in feet: the map's data has no heights, so this leaves room for hills.
const LOWEST_AIR_START: u32 = 3000;
const LEAST_FUEL_PERCENT: u8 = 10;
const SLOWEST_KT: u32 = 120;
/// The most pilots that a side may have on its list.
pub const MOST_PILOTS: usize = 100;

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Wing {
    pub flights: Vec<Flight>,
    /// The index of the stand on which each spare parks.
    pub spares: Vec<u32>,
    /// Pilots who stand by.
    #[serde(default)]
    pub reserves: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Flight {
    /// The type's name in DCS.
    pub aircraft: String,
    pub size: u8,
    /// Who flies each slot, in order. A slot without a name is open to anyone on the side.
    #[serde(default)]
    pub pilots: Vec<String>,
    pub fuel_percent: u8,
    pub load: Load,
    pub frequency: Frequency,
    pub start: Start,
    #[serde(default)]
    pub waypoints: Vec<Waypoint>,
}

adjutant_engine::word! {
    #[strum(serialize_all = "lowercase")]
    pub enum Load {
        Guns,
        Bombs,
        Rockets,
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Start {
    Cold,
    Hot,
    /// Only with a card that allows it.
    Air(Waypoint),
}

impl Load {
    pub fn fits(self, aircraft: &Aircraft) -> bool {
        match self {
            Self::Guns => true,
            Self::Bombs => aircraft.carries_bombs,
            Self::Rockets => aircraft.carries_rockets,
        }
    }
}

impl Wing {
    pub fn slots(&self) -> u32 {
        self.flights.iter().map(|flight| u32::from(flight.size)).sum()
    }

    pub fn slots_of(&self, aircraft: &str) -> u32 {
        self.flights
            .iter()
            .filter(|flight| flight.aircraft == aircraft)
            .map(|flight| u32::from(flight.size))
            .sum()
    }

    /// Whether the wing flies more of a type than are ready.
    pub(crate) fn overdraws(&self, forces: &Forces, aircraft: &str) -> bool {
        self.slots_of(aircraft) > forces.ready_of(aircraft)
    }

    /// How many spares the wing must park, for a team that had `locked_slots` when plans locked.
    pub fn spares_due(&self, command: &Command, locked_slots: u32) -> u32 {
        let team = locked_slots.min(command.rules().fighters.max_pilots);
        command.rules().spares(
            command.side,
            team,
            self.slots(),
            command.camp.forces.count(Kind::Fighter),
        )
    }

    pub(crate) fn check(
        &self,
        command: &Command,
        air_start_nm: Option<u32>,
        locked_slots: u32,
        faults: &mut Faults,
    ) {
        let (forces, [least, most]) = (&command.camp.forces, command.team_sizes());
        faults.within("flights", |faults| {
            if !(least..=most).contains(&self.slots()) || self.flights.len() > most as usize {
                faults.add(
                    "A3",
                    format!(
                        "a team has {least} to {most} pilots; this one has {} in {}",
                        self.slots(),
                        count(self.flights.len(), "flight")
                    ),
                );
            }
            for aircraft in command
                .home()
                .fighters
                .iter()
                .filter(|aircraft| self.overdraws(forces, &aircraft.id))
            {
                let (flying, ready) = (self.slots_of(&aircraft.id), forces.ready_of(&aircraft.id));
                faults.add(
                    "A3",
                    format!(
                        "the flights need {flying} of the {}; you have {ready} ready",
                        aircraft.name
                    ),
                );
            }
        });
        faults.each("flights", self.flights.iter().take(most as usize), |faults, flight| {
            flight.check(command, air_start_nm, faults);
        });
        self.check_spares(command, self.spares_due(command, locked_slots), faults);
        self.check_pilots(faults);
    }

    /// Everyone who is named for a slot.
    pub fn pilots(&self) -> impl Iterator<Item = &str> {
        self.flights
            .iter()
            .flat_map(|flight| &flight.pilots)
            .map(|name| name.trim())
            .filter(|name| !name.is_empty())
    }

    fn check_pilots(&self, faults: &mut Faults) {
        let names: Vec<_> = self.pilots().take(MOST_PILOTS).collect();
        if let Some((_, name)) = names
            .iter()
            .enumerate()
            .find(|&(index, name)| names[..index].iter().any(|other| is_same_name(name, other)))
        {
            faults.within("flights", |faults| {
                faults
                    .add("A3", format!("a pilot has one life in a mission; {name} has two slots"));
            });
        }
        if self.reserves.len() > MOST_PILOTS {
            return faults.within("reserves", |faults| {
                faults.add("A3", format!("a mission may have {MOST_PILOTS} reserves"));
            });
        }
        faults.each("reserves", &self.reserves, |faults, name| {
            check_length("a name", name, Flight::LONGEST_NAME, faults);
        });
    }

    fn check_spares(&self, command: &Command, due: u32, faults: &mut Faults) {
        if self.spares.len() != due as usize {
            let message = format!(
                "this team parks {}; the plan parks {}",
                count(due, "spare"),
                self.spares.len()
            );
            faults.within("spares", |faults| faults.add("A3", message));
        }
        faults.each(
            "spares",
            self.spares.iter().enumerate().take(due as usize),
            |faults, (index, &stand)| {
                if command.home().stand(stand).is_none() {
                    faults.add(
                        "A3",
                        format!(
                            "{} has no stand with index {stand} that fits your fighters",
                            command.home().name
                        ),
                    );
                } else if self.spares[..index].contains(&stand) {
                    faults.add("A7", "two spares may not share a stand");
                }
            },
        );
    }
}

impl Flight {
    /// DCS has four positions for each callsign.
    pub const LARGEST: u8 = 4;
    pub const LONGEST_NAME: usize = 64;

    /// A full flight with guns, fuel and radio as usual, and no route.
    pub fn usual(aircraft: &Aircraft) -> Self {
        Self {
            aircraft: aircraft.id.clone(),
            size: Self::LARGEST,
            pilots: Vec::new(),
            fuel_percent: aircraft.usual_fuel_percent,
            load: Load::Guns,
            frequency: aircraft.usual_frequency,
            start: Start::Hot,
            waypoints: Vec::new(),
        }
    }

    /// Where its route starts.
    pub fn origin(&self, field: Point) -> Point {
        match self.start {
            Start::Air(waypoint) => waypoint.at,
            Start::Cold | Start::Hot => field,
        }
    }

    fn check(&self, command: &Command, air_start_nm: Option<u32>, faults: &mut Faults) {
        let home = command.home();
        if !(1..=Self::LARGEST).contains(&self.size) {
            faults.add(
                "A3",
                format!("a flight has 1 to {} aircraft; this one has {}", Self::LARGEST, self.size),
            );
        }
        if self.pilots.len() > self.size.into() {
            faults.add(
                "A3",
                format!(
                    "the flight names {} for {}",
                    count(self.pilots.len(), "pilot"),
                    count(self.size, "slot")
                ),
            );
        }
        faults.each("pilots", self.pilots.iter().take(self.size.into()), |faults, name| {
            check_length("a name", name, Self::LONGEST_NAME, faults);
        });
        if !(LEAST_FUEL_PERCENT..=100).contains(&self.fuel_percent) {
            faults.add(
                "A3",
                format!(
                    "fuel is {LEAST_FUEL_PERCENT}% to 100%; this flight has {}%",
                    self.fuel_percent
                ),
            );
        }
        let Some(aircraft) = home.fighter(&self.aircraft) else {
            return faults.add(
                "A3",
                format!(
                    "your side flies {}, not {:?}",
                    list(home.fighters.iter().map(|aircraft| &aircraft.id)),
                    self.aircraft
                ),
            );
        };
        if !self.load.fits(aircraft) {
            faults.add("A3", format!("the {} carries no {}", aircraft.name, self.load));
        }
        if !aircraft.bands.iter().any(|&[low, high]| (low..=high).contains(&self.frequency)) {
            let bands = list(aircraft.bands.iter().map(|[low, high]| format!("{low} to {high}")));
            faults.add(
                "A3",
                format!(
                    "the radio of the {} covers {bands}; this flight is on {}",
                    aircraft.name, self.frequency
                ),
            );
        }
        faults.within("start", |faults| self.check_start(command, aircraft, air_start_nm, faults));
        if self.waypoints.len() > MOST_WAYPOINTS {
            return faults.add(
                "A2",
                format!(
                    "a route may have {MOST_WAYPOINTS} waypoints; this one has {}",
                    self.waypoints.len()
                ),
            );
        }
        faults.each("waypoints", &self.waypoints, |faults, waypoint| {
            check_waypoint(waypoint, 0, command, aircraft, faults);
        });
    }

    fn check_start(
        &self,
        command: &Command,
        aircraft: &Aircraft,
        air_start_nm: Option<u32>,
        faults: &mut Faults,
    ) {
        match (self.start, air_start_nm) {
            (Start::Air(waypoint), Some(most)) => {
                let nm = waypoint.at.distance(command.home().at) / NM;
                if nm > f64::from(most) {
                    faults.add(
                        "A11",
                        format!(
                            "an air start must be within {most} NM of your airfield; this one is \
                             {nm:.1} NM out"
                        ),
                    );
                }
                check_waypoint(&waypoint, LOWEST_AIR_START, command, aircraft, faults);
            }
            (Start::Air(_), None) => faults.add(
                "A11",
                "fighters start in the air only in your attack, and with a card that allows it",
            ),
            (_, Some(_)) => faults.add(
                "A11",
                "your card starts every attacking flight in the air; this one starts on the ground",
            ),
            (_, None) => {}
        }
    }
}

fn check_waypoint(
    waypoint: &Waypoint,
    lowest_ft: u32,
    command: &Command,
    aircraft: &Aircraft,
    faults: &mut Faults,
) {
    let Aircraft { name, ceiling_ft, top_speed_kt, .. } = aircraft;
    if !command.setup.theatre.bounds.contains(waypoint.at) {
        faults.add("A2", "this point is off the map");
    }
    if !(lowest_ft..=*ceiling_ft).contains(&waypoint.altitude_ft) {
        let [low, high, planned] = [lowest_ft, *ceiling_ft, waypoint.altitude_ft].map(thousands);
        faults.add(
            "A3",
            format!("the {name} flies here at {low} to {high} ft; this point is at {planned} ft"),
        );
    }
    if !(SLOWEST_KT..=*top_speed_kt).contains(&waypoint.speed_kt) {
        faults.add(
            "A3",
            format!(
                "the {name} flies at {SLOWEST_KT} to {top_speed_kt} kt; this leg is at {} kt",
                waypoint.speed_kt
            ),
        );
    }
}
