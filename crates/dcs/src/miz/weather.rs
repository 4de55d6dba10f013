//! Static weather.

use super::Mission;
use crate::table;

#[derive(Debug, Clone, Copy)]
pub struct Weather {
    /// From 0 to 10.
    pub cloud_density: u32,
    pub wind_speed: u32,
    /// Where the wind blows from, in degrees.
    pub wind_from: u32,
}

impl Mission<'_> {
    pub fn set_weather(&mut self, weather: Weather) {
        // A preset stands in for the density where there are clouds, because the older clouds
        // are said to differ from pilot to pilot. Each base is within its preset's range.
        let (preset, base) = match weather.cloud_density {
            0..=1 => (None, 2500),
            2 => (Some("Preset1"), 2500),
            3 => (Some("Preset3"), 2500),
            4 => (Some("Preset5"), 2520),
            5 => (Some("Preset7"), 2520),
            6 => (Some("Preset13"), 2000),
            7 => (Some("Preset16"), 2000),
            8 => (Some("Preset21"), 1500),
            _ => (Some("RainyPreset1"), 1000),
        };
        let clouds = table! {
            "base" => base,
            "thickness" => 200,
            "density" => weather.cloud_density,
            "iprecptns" => 0,
        };
        // DCS stores where the wind blows to.
        let wind =
            || table! { "speed" => weather.wind_speed, "dir" => (weather.wind_from + 180) % 360 };
        let weather = table! {
            "atmosphere_type" => 0,
            "type_weather" => 0,
            "name" => "Adjutant",
            "season" => table! { "temperature" => 15 },
            "qnh" => 760,
            "visibility" => table! { "distance" => 80_000 },
            "groundTurbulence" => 0,
            "cyclones" => table! {},
            "enable_fog" => false,
            "fog" => table! { "thickness" => 0, "visibility" => 0 },
            "enable_dust" => false,
            "dust_density" => 0,
            "halo" => table! { "preset" => "auto" },
            "modifiedTime" => false,
            "wind" => table! { "atGround" => wind(), "at2000" => wind(), "at8000" => wind() },
            "clouds" => clouds.with(preset.into_iter().map(|preset| ("preset", preset)).collect()),
        };
        self.mission.set("weather", weather);
    }
}
