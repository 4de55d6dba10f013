//! A8: the sky, the wind, and how they are rolled.

use std::{collections::BTreeMap, fmt};

use adjutant_engine::Table;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Campaign, purpose::Purpose, rules::Ruleset};

adjutant_engine::word! {
    #[strum(serialize_all = "lowercase")]
    pub enum Sky {
        Clear,
        #[strum(serialize = "partly cloudy")]
        PartlyCloudy,
        Overcast,
        Storms,
    }
}

impl Sky {
    pub fn bombers_fly(self) -> bool {
        self < Self::Overcast
    }

    pub fn fighters_fly(self) -> bool {
        self < Self::Storms
    }
}

adjutant_engine::word! {
    #[strum(serialize_all = "lowercase")]
    pub enum Wind {
        Calm,
        Breezy,
        Windy,
        #[strum(serialize = "high winds")]
        High,
    }
}

/// A row of the sky or wind table.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Row {
    pub percent: u8,
    /// The lowest and highest cloud density, or wind speed in m/s.
    pub range: [u32; 2],
}

/// The weather of both of a week's missions.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Weather {
    pub sky: Sky,
    /// From 0 to 10.
    pub cloud_density: u32,
    pub wind: Wind,
    /// In m/s.
    pub wind_speed: u32,
    /// Where the wind blows from, in degrees.
    pub wind_from: u32,
}

impl Weather {
    /// Rolls what the forecast leaves open. A card may allow only some `winds`.
    pub(crate) fn roll(
        rules: &Ruleset,
        week: u32,
        sky: Sky,
        winds: &[Wind],
        table: &mut Table<Campaign>,
    ) -> Self {
        let wind = roll_row(&rules.wind, winds, Purpose::Wind(week), table);
        Self {
            sky,
            cloud_density: table.roll_between(Purpose::Clouds(week), 0, rules.weather[&sky].range),
            wind,
            wind_speed: table.roll_between(Purpose::WindSpeed(week), 0, rules.wind[&wind].range),
            wind_from: table.roll(Purpose::WindDirection(week), 0, 360),
        }
    }
}

impl fmt::Display for Weather {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { sky, cloud_density, wind, wind_speed, wind_from } = self;
        write!(f, "{sky} ({cloud_density}/10), {wind}: {wind_speed} m/s from {wind_from:03}°")
    }
}

/// Rolls on a table, among its `allowed` rows.
pub(crate) fn roll_row<K: Ord + Copy>(
    rows: &BTreeMap<K, Row>,
    allowed: &[K],
    purpose: Purpose,
    table: &mut Table<Campaign>,
) -> K {
    let percent = |key| u32::from(rows[key].percent);
    // A card may ask for rows that never come up by themselves: then it gets its first.
    let total: u32 = allowed.iter().map(percent).sum();
    let roll = table.roll(purpose, 0, total.max(1));
    let mut reached = 0;
    let row = allowed.iter().find(|&key| {
        reached += percent(key);
        roll < reached
    });
    *row.unwrap_or(&allowed[0])
}
