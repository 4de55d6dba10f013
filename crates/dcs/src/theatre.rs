//! The maps: their airfields, stands and coastlines.

use std::sync::OnceLock;

use proj4rs::{Proj, adaptors::transform_xy};
use serde::Deserialize;

use crate::{Position, is_named, units::Aircraft};

const DATA: [(&str, &str); 3] = [
    ("Normandy", include_str!("../data/normandy.json")),
    ("TheChannel", include_str!("../data/the-channel.json")),
    ("Caucasus", include_str!("../data/caucasus.json")),
];

#[derive(Debug, Deserialize)]
pub struct Theatre {
    pub name: String,
    pub utc_offset_hours: i8,
    /// The south-west and north-east corners of the known land.
    pub bounds: [Position; 2],
    pub projection: Projection,
    pub airfields: Vec<Airfield>,
    /// Rings of coastline, good to a few hundred metres. Rivers and lakes are absent.
    pub coast: Vec<Vec<Position>>,
}

/// A transverse Mercator projection of WGS84, with scale 0.9996.
#[derive(Debug, Deserialize)]
pub struct Projection {
    pub meridian: f64,
    pub false_easting: f64,
    pub false_northing: f64,
}

#[derive(Debug, Deserialize)]
pub struct Airfield {
    pub id: u32,
    pub name: String,
    pub at: Position,
    /// One heading of each runway, to ten degrees.
    pub runways: Vec<u32>,
    /// False where DCS renumbered the stands in 2025, and no saved mission has confirmed ours.
    pub stands_confirmed: bool,
    /// The stands for aeroplanes.
    pub stands: Vec<Stand>,
}

#[derive(Debug, Deserialize)]
pub struct Stand {
    /// A unit's `parking`.
    pub index: u32,
    /// A unit's `parking_id`.
    pub label: String,
    north: f64,
    east: f64,
    length: f64,
    width: f64,
    height: f64,
}

impl Theatre {
    pub fn names() -> [&'static str; DATA.len()] {
        DATA.map(|(name, _)| name)
    }

    /// The theatre with this name, in any letter case.
    pub fn named(name: &str) -> Option<&'static Self> {
        static LOADED: [OnceLock<Theatre>; DATA.len()] = [const { OnceLock::new() }; DATA.len()];
        let index = DATA.iter().position(|(known, _)| is_named(known, name))?;
        Some(LOADED[index].get_or_init(|| {
            serde_json::from_str(DATA[index].1).expect("the built-in data is valid")
        }))
    }

    pub fn airfield(&self, id: u32) -> Option<&Airfield> {
        self.airfields.iter().find(|airfield| airfield.id == id)
    }

    /// The airfield with this name, in any letter case.
    pub fn airfield_named(&self, name: &str) -> Option<&Airfield> {
        self.airfields.iter().find(|airfield| is_named(&airfield.name, name))
    }
}

impl Projection {
    /// The latitude and longitude of each position, in degrees.
    pub fn coordinates(&self, positions: impl IntoIterator<Item = Position>) -> Vec<[f64; 2]> {
        let Self { meridian, false_easting, false_northing } = self;
        let [map, globe] = [
            format!(
                "tmerc +lon_0={meridian} +k_0=0.9996 +x_0={false_easting} +y_0={false_northing}"
            ),
            "longlat".to_owned(),
        ]
        .map(|projection| {
            Proj::from_proj_string(&format!("+proj={projection} +ellps=WGS84"))
                .expect("the built-in data is valid")
        });
        let convert = |[north, east]: Position| {
            transform_xy(&map, &globe, east, north)
                .map_or([f64::NAN; 2], |(lon, lat)| [lat.to_degrees(), lon.to_degrees()])
        };
        positions.into_iter().map(convert).collect()
    }
}

impl Airfield {
    /// Stands on which any of `types` can park all at once: each fits them all, and no two are
    /// within a wingspan of each other. They come in the order of their labels.
    pub fn stands_for(&self, types: &[&Aircraft]) -> Vec<&Stand> {
        let span = types.iter().map(|aircraft| aircraft.span()).fold(0.0, f64::max);
        let mut fitting: Vec<_> = self
            .stands
            .iter()
            .filter(|stand| types.iter().all(|aircraft| stand.fits(aircraft)))
            .collect();
        fitting.sort_by_key(|stand| (stand.label.len(), &stand.label));
        let mut chosen: Vec<&Stand> = Vec::new();
        for stand in fitting {
            if chosen.iter().all(|other| {
                (other.north - stand.north).hypot(other.east - stand.east) > span + 2.0
            }) {
                chosen.push(stand);
            }
        }
        chosen
    }
}

impl Stand {
    pub fn at(&self) -> Position {
        [self.north, self.east]
    }

    /// The Mission Editor's test.
    pub fn fits(&self, aircraft: &Aircraft) -> bool {
        let [length, span, height] = aircraft.size;
        length < self.length && span < self.width && height < self.height
    }
}
