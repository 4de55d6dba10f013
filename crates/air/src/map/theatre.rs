use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Land, Point};
use crate::BySide;

/// The map that a campaign is fought on, and what each side flies there.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Theatre {
    pub name: String,
    pub bounds: Bounds,
    pub land: Land,
    pub homes: BySide<Home>,
}

/// The part of the map that may be flown over.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bounds {
    pub south_west: Point,
    pub north_east: Point,
}

impl Bounds {
    pub fn contains(self, point: Point) -> bool {
        self.clamp(point) == point
    }

    /// The point of the map that is nearest to `point`.
    pub fn clamp(self, point: Point) -> Point {
        Point::new(
            point.north.clamp(self.south_west.north, self.north_east.north),
            point.east.clamp(self.south_west.east, self.north_east.east),
        )
    }
}

/// A side's airfield and aircraft.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Home {
    pub airfield: u32,
    pub name: String,
    pub at: Point,
    /// The field's runways, and those of other fields nearby.
    pub runways: Vec<Runway>,
    /// Stands that fit each of the side's fighters, at least a wingspan apart.
    pub stands: Vec<Stand>,
    pub fighters: Vec<Aircraft>,
    pub bomber: Aircraft,
}

impl Home {
    pub fn fighter(&self, id: &str) -> Option<&Aircraft> {
        self.fighters.iter().find(|aircraft| aircraft.id == id)
    }

    /// What people call the side's aircraft type `id`.
    pub fn type_name<'a>(&'a self, id: &'a str) -> &'a str {
        let mut types = self.fighters.iter().chain([&self.bomber]);
        types.find(|aircraft| aircraft.id == id).map_or(id, |aircraft| &aircraft.name)
    }

    pub fn stand(&self, index: u32) -> Option<&Stand> {
        self.stands.iter().find(|stand| stand.index == index)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Runway {
    pub through: Point,
    /// Radians clockwise from grid north.
    pub heading: f64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Stand {
    pub index: u32,
    /// What is painted on it.
    pub label: String,
    pub at: Point,
}

/// What the rules need to know of an aircraft type.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Aircraft {
    pub id: String,
    pub name: String,
    pub top_speed_kt: u32,
    pub ceiling_ft: u32,
    pub usual_fuel_percent: u8,
    pub usual_frequency: Frequency,
    /// The lowest and highest frequency of each band of its radio.
    pub bands: Vec<[Frequency; 2]>,
    pub carries_bombs: bool,
    pub carries_rockets: bool,
}

/// A radio frequency, written in MHz.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(from = "f64", into = "f64")]
pub struct Frequency {
    khz: u32,
}

impl From<f64> for Frequency {
    fn from(mhz: f64) -> Self {
        Self { khz: (mhz * 1000.0).round() as u32 }
    }
}

impl From<Frequency> for f64 {
    fn from(frequency: Frequency) -> Self {
        f64::from(frequency.khz) / 1000.0
    }
}

impl fmt::Display for Frequency {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} MHz", f64::from(*self))
    }
}
