use std::fmt;

use crate::{Side, Unit};

/// What a die is rolled for. Numbers are weeks.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Purpose {
    Forecast(u32),
    PrayedSky(u32),
    Clouds(u32),
    Wind(u32),
    WindSpeed(u32),
    WindDirection(u32),
    Card(Side),
    Layout(Side),
    Planner(u32, Side),
    Password(u32, Side),
    LateBombers(u32, Side),
    EarlyBombers(u32, Side),
    Battle(u32, Side),
    LuckyStrike(u32, Side),
    Repair(u32, Unit),
}

impl fmt::Display for Purpose {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Forecast(week) => write!(f, "week {week} forecast"),
            Self::PrayedSky(week) => write!(f, "week {week} prayed sky"),
            Self::Clouds(week) => write!(f, "week {week} clouds"),
            Self::Wind(week) => write!(f, "week {week} wind"),
            Self::WindSpeed(week) => write!(f, "week {week} wind speed"),
            Self::WindDirection(week) => write!(f, "week {week} wind direction"),
            Self::Card(side) => write!(f, "{side} card"),
            Self::Layout(side) => write!(f, "{side} layout"),
            Self::Planner(week, side) => write!(f, "week {week} {side} planner"),
            Self::Password(week, side) => write!(f, "week {week} {side} password"),
            Self::LateBombers(week, side) => write!(f, "week {week} late {side} bombers"),
            Self::EarlyBombers(week, side) => write!(f, "week {week} early {side} bombers"),
            Self::Battle(week, side) => write!(f, "week {week} modelled {side} attack"),
            Self::LuckyStrike(week, side) => write!(f, "week {week} {side} lucky strike"),
            Self::Repair(week, unit) => write!(f, "week {week} repair {unit}"),
        }
    }
}
