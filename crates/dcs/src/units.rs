//! The unit types that a WW2 mission can use.

use std::{collections::BTreeMap, sync::LazyLock};

use serde::Deserialize;

use crate::is_named;

/// The id of the paid WWII Assets Pack.
pub const ASSETS_PACK: &str = "WWII Armour and Technics";

/// Every type that Adjutant knows.
pub static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../data/units.json")).expect("the built-in data is valid")
});

#[derive(Debug, Deserialize)]
pub struct Catalogue {
    pub aircraft: Vec<Aircraft>,
    pub vehicles: Vec<Vehicle>,
    pub structures: Vec<Structure>,
    /// The id of every country.
    pub countries: Vec<u32>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// Flown by people.
    Fighter,
    /// Flown by the AI only.
    Bomber,
    Flak,
    Aaa,
    Truck,
    Building,
    Hangar,
}

/// A weapon's CLSID for each pylon that carries one.
pub type Pylons = [(u32, String)];

#[derive(Debug, Deserialize)]
pub struct Aircraft {
    /// Its `type` in a mission.
    pub id: String,
    pub name: String,
    pub role: Role,
    /// The paid module that everyone in a mission with this type must own.
    pub module: Option<String>,
    /// Its group's `task`.
    pub task: String,
    /// Length, span and height, in metres.
    pub size: [f64; 3],
    pub fuel_kg: f64,
    pub usual_fuel_percent: u8,
    /// The lower of its top speeds at sea level and at altitude.
    pub top_speed: f64,
    /// In metres.
    pub ceiling: f64,
    /// The usual frequency, and the bands of its main radio, in MHz.
    pub frequency: f64,
    pub bands: Vec<[f64; 2]>,
    /// The presets of each radio.
    pub radios: Vec<Vec<f64>>,
    /// Which of the first radio's presets the editor ties to the group's frequency.
    pub tuned_preset: usize,
    pub ammo_choice: bool,
    pub properties: BTreeMap<String, Property>,
    pub bombs: Box<Pylons>,
    pub rockets: Box<Pylons>,
    /// The draw arguments that show damage to the wings, and to the tail.
    pub wing_arguments: Vec<u32>,
    pub tail_arguments: Vec<u32>,
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(untagged)]
pub enum Property {
    Switch(bool),
    Number(f64),
}

#[derive(Debug, Deserialize)]
pub struct Vehicle {
    pub id: String,
    pub name: String,
    pub role: Role,
    pub module: Option<String>,
}

/// A building of the base game.
#[derive(Debug, Deserialize)]
pub struct Structure {
    pub id: String,
    pub role: Role,
    pub shape: String,
}

impl Aircraft {
    pub fn span(&self) -> f64 {
        self.size[1]
    }
}

impl Catalogue {
    pub fn aircraft(&self, id: &str) -> Option<&Aircraft> {
        self.aircraft.iter().find(|aircraft| is_named(&aircraft.id, id))
    }

    pub fn vehicle(&self, id: &str) -> Option<&Vehicle> {
        self.vehicles.iter().find(|vehicle| is_named(&vehicle.id, id))
    }

    pub fn structure(&self, id: &str) -> Option<&Structure> {
        self.structures.iter().find(|structure| is_named(&structure.id, id))
    }

    /// The ids of the types that have `role`.
    pub fn ids(&self, role: Role) -> Vec<&str> {
        let aircraft = self.aircraft.iter().map(|unit| (unit.role, &unit.id));
        let vehicles = self.vehicles.iter().map(|unit| (unit.role, &unit.id));
        let structures = self.structures.iter().map(|unit| (unit.role, &unit.id));
        aircraft
            .chain(vehicles)
            .chain(structures)
            .filter(|&(own, _)| own == role)
            .map(|(_, id)| id.as_str())
            .collect()
    }

    /// Whether `id` is a type with `role`.
    pub fn has(&self, role: Role, id: &str) -> bool {
        self.ids(role).iter().any(|known| is_named(known, id))
    }
}
