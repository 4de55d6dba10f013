//! A2: a commander's part of a week's two missions, and its check.

mod cards;
mod convoy;
mod formation;
mod guns;
mod wing;

use std::{fmt, str::FromStr};

use adjutant_engine::Faults;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub(crate) use cards::check as check_cards;
pub use cards::{Basket, Play};
pub use convoy::Route;
pub use formation::Formation;
pub use guns::Post;
pub use wing::{Flight, Load, MOST_PILOTS, Start, Wing};

use crate::{
    map::{Ground, KNOT, Point},
    rules::{Effect, Ruleset},
    view::Command,
    words::check_length,
};

/// The most points of any one route.
pub const MOST_WAYPOINTS: usize = 20;
/// The most characters of briefing notes.
pub const LONGEST_NOTES: usize = 4000;

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Plan {
    #[serde(default)]
    pub cards: Vec<Play>,
    /// When the side's attack mission starts.
    pub start_time: TimeOfDay,
    pub attack: Wing,
    pub defence: Wing,
    /// The bombers of the attack.
    #[serde(default)]
    pub formations: Vec<Formation>,
    /// A post for each flak unit.
    pub flak: Vec<Post>,
    /// A post for each AAA group.
    pub aaa: Vec<Post>,
    /// A route for each convoy that is due, then one for each that a card of this plan sends now.
    #[serde(default)]
    pub convoys: Vec<Route>,
    /// Added to the side's briefing.
    #[serde(default)]
    pub notes: String,
}

adjutant_engine::word! {
    /// A side's part in a mission.
    #[strum(serialize_all = "lowercase")]
    pub enum Role {
        Attack,
        Defence,
    }
}

impl Role {
    pub const BOTH: [Self; 2] = [Self::Attack, Self::Defence];

    /// The part that `side` has in the mission where `attacker` attacks.
    pub fn of(side: crate::Side, attacker: crate::Side) -> Self {
        if side == attacker { Self::Attack } else { Self::Defence }
    }

    pub(crate) fn field(self) -> &'static str {
        match self {
            Self::Attack => "attack",
            Self::Defence => "defence",
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Waypoint {
    pub at: Point,
    /// Above sea level.
    pub altitude_ft: u32,
    /// The true airspeed on the leg that ends here.
    pub speed_kt: u32,
}

impl Waypoint {
    /// How long the leg from `from` takes in still air.
    pub fn seconds_from(&self, from: Point) -> f64 {
        from.distance(self.at) / (f64::from(self.speed_kt.max(1)) * KNOT)
    }
}

impl Plan {
    pub fn wing(&self, role: Role) -> &Wing {
        match role {
            Role::Attack => &self.attack,
            Role::Defence => &self.defence,
        }
    }

    pub fn wing_mut(&mut self, role: Role) -> &mut Wing {
        match role {
            Role::Attack => &mut self.attack,
            Role::Defence => &mut self.defence,
        }
    }

    /// The names and effects of the plan's cards.
    pub fn played<'a>(&self, rules: &'a Ruleset) -> impl Iterator<Item = (&'a str, &'a Effect)> {
        self.cards
            .iter()
            .filter_map(|play| rules.card(&play.card))
            .map(|card| (card.name.as_str(), &card.effect))
    }

    /// How far from home, in NM, a card lets the fighters of `role` start in the air.
    pub fn air_start_nm(&self, rules: &Ruleset, role: Role) -> Option<u32> {
        let reaches = self.played(rules).filter_map(|(_, effect)| match effect {
            Effect::AirStart { within_nm } if role == Role::Attack => Some(*within_nm),
            _ => None,
        });
        reaches.max()
    }

    /// How many convoy routes the plan needs.
    pub fn convoys_needed(&self, command: &Command) -> usize {
        let sent_now = self
            .played(command.rules())
            .filter(|(_, effect)| matches!(effect, Effect::Supplies { weeks_ahead: 0, .. }));
        command.camp.convoys_due(command.week).count() + sent_now.count()
    }

    /// How many bombers fly, weather permitting.
    pub fn bombers(&self) -> u32 {
        self.formations.iter().map(|formation| u32::from(formation.size)).sum()
    }

    /// Adds every fault of the plan.
    pub fn check(&self, command: &Command, faults: &mut Faults) {
        cards::check(&self.cards, command, faults);
        for role in Role::BOTH {
            let (wing, air_start_nm) = (self.wing(role), self.air_start_nm(command.rules(), role));
            faults.within(role.field(), |faults| {
                wing.check(command, air_start_nm, wing.slots(), faults);
            });
        }
        formation::check_all(self, command, faults);
        let mut ground = Ground::built(command.setup, command.side, &command.camp.forces);
        guns::check(self, command, &mut ground, faults);
        convoy::check_all(self, command, &mut ground, faults);
        faults.within("notes", |faults| check_length("notes", &self.notes, LONGEST_NOTES, faults));
    }
}

/// A time on the map's clock, written `"09:30"`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(into = "String", try_from = "String")]
pub struct TimeOfDay {
    minutes: u32,
}

impl TimeOfDay {
    pub fn new(hour: u32, minute: u32) -> Self {
        Self { minutes: (hour * 60 + minute) % (24 * 60) }
    }

    /// The time `seconds` later, to the nearest minute.
    pub fn after(self, seconds: f64) -> Self {
        Self::new(0, self.minutes + (seconds / 60.0 % 1440.0).round() as u32)
    }

    /// Seconds since midnight.
    pub fn seconds(self) -> u32 {
        self.minutes * 60
    }
}

impl fmt::Display for TimeOfDay {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:02}:{:02}", self.minutes / 60, self.minutes % 60)
    }
}

impl FromStr for TimeOfDay {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.trim().split_once(':').map(|(hour, minute)| (hour.parse(), minute.parse())) {
            Some((Ok(hour @ 0..24), Ok(minute @ 0..60))) => Ok(Self::new(hour, minute)),
            _ => Err(format!("{text:?} is not a time of day, such as \"09:30\"")),
        }
    }
}

impl TryFrom<String> for TimeOfDay {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<TimeOfDay> for String {
    fn from(time: TimeOfDay) -> Self {
        time.to_string()
    }
}
