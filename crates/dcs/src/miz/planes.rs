//! Groups of aircraft: client slots and AI flights.

use std::fmt;

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use blake2::{
    Blake2bMac,
    digest::{KeyInit, Mac, consts::U32},
};

use super::{Mission, Waypoint, route};
use crate::{
    Coalition, Position,
    lua::{Table, Value},
    table,
    units::{Aircraft, Property, Pylons},
};

#[derive(Debug, Clone)]
pub struct PlaneGroup<'a> {
    pub coalition: Coalition,
    pub name: String,
    pub aircraft: &'a Aircraft,
    pub skill: Skill,
    /// In MHz.
    pub frequency: f64,
    pub fuel_percent: u8,
    pub pylons: &'a Pylons,
    /// At least one waypoint, at the first plane's place.
    pub route: Vec<Waypoint>,
    /// One to [`LARGEST`](Self::LARGEST).
    pub planes: Vec<Plane>,
    /// Seconds until an AI group appears. A delayed client group cannot be joined.
    pub delay: u32,
    /// What a pilot must type to take one of its slots.
    pub password: Option<String>,
}

impl PlaneGroup<'_> {
    pub const LARGEST: usize = 4;
}

#[derive(Debug, Clone)]
pub struct Plane {
    pub name: String,
    pub at: Position,
    pub callsign: Callsign,
    /// The index and label of its stand, unless it starts in the air.
    pub stand: Option<(u32, String)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Skill {
    /// A multiplayer slot.
    Client,
    High,
}

/// A plane's place in the numbered flights of its side, both from 1. It displays as `Enfield 1-2`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Callsign {
    pub flight: usize,
    pub position: usize,
}

impl Callsign {
    const NAMES: [&str; 8] =
        ["Enfield", "Springfield", "Uzi", "Colt", "Dodge", "Ford", "Chevy", "Pontiac"];

    /// `Enfield 1`.
    pub fn flight_name(self) -> String {
        format!("{} {}", Self::NAMES[self.name_index()], self.flight_number())
    }

    fn name_index(self) -> usize {
        (self.flight - 1) % Self::NAMES.len()
    }

    fn flight_number(self) -> usize {
        (self.flight - 1) / Self::NAMES.len() % 9 + 1
    }

    fn table(self) -> Table<'static> {
        let name =
            format!("{}{}{}", Self::NAMES[self.name_index()], self.flight_number(), self.position);
        Table::list(
            [self.name_index() + 1, self.flight_number(), self.position].map(|part| part as u32),
        )
        .with(table! { "name" => name })
    }
}

impl fmt::Display for Callsign {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}-{}", self.flight_name(), self.position)
    }
}

impl<'a> Mission<'a> {
    /// Adds a group that no map shows.
    pub fn add_planes(&mut self, group: &PlaneGroup<'a>) {
        let units = Table::list(group.planes.iter().map(|plane| self.plane(group, plane)));
        let mut fields = table! {
            "task" => &group.aircraft.task,
            "uncontrolled" => false,
            "communication" => true,
            "frequency" => group.frequency,
            "modulation" => 0,
            "radioSet" => group.skill == Skill::Client,
            "lateActivation" => group.delay > 0,
            "units" => units,
        };
        if let Some(password) = &group.password {
            fields.set(
                "password",
                password_hash(&format!("adjutant{:03}", self.last_unit % 1000), password),
            );
        }
        let id = self.add_group(
            group.coalition,
            "plane",
            route::group(group.name.clone(), &group.route).with(fields),
            true,
        );
        self.require(group.aircraft.module.as_deref());
        if group.delay > 0 {
            self.activate_after(id, group.delay);
        }
    }

    fn plane(&mut self, group: &PlaneGroup<'a>, plane: &Plane) -> Table<'a> {
        let (aircraft, start) = (group.aircraft, &group.route[0]);
        let heading = if plane.stand.is_some() { 0.0 } else { route::first_heading(&group.route) };
        let mut payload = table! {
            "pylons" => group.pylons.iter()
                .map(|(pylon, clsid)| (*pylon, table! { "CLSID" => clsid })).collect::<Table>(),
            "fuel" => aircraft.fuel_kg * f64::from(group.fuel_percent) / 100.0,
            "flare" => 0,
            "chaff" => 0,
            "gun" => 100,
        };
        if aircraft.ammo_choice {
            payload.set("ammo_type", 1);
        }
        let mut unit =
            self.new_unit(plane.name.clone(), &aircraft.id, plane.at, heading).with(table! {
                "skill" => if group.skill == Skill::Client { "Client" } else { "High" },
                "alt" => start.altitude,
                "alt_type" => "BARO",
                "speed" => start.speed,
                "psi" => -heading,
                "onboard_num" => format!("{:03}", self.last_unit % 1000),
                "callsign" => plane.callsign.table(),
                "payload" => payload,
            });
        if !aircraft.properties.is_empty() {
            unit.set(
                "AddPropAircraft",
                aircraft.properties.iter().map(|(name, &value)| (name, value)).collect::<Table>(),
            );
        }
        if group.skill == Skill::Client {
            unit.set("Radio", radios(aircraft, group.frequency));
        }
        if let Some((index, label)) = &plane.stand {
            unit.set("parking", index.to_string());
            unit.set("parking_id", label.clone());
        }
        unit
    }
}

fn radios(aircraft: &Aircraft, frequency: f64) -> Table<'static> {
    Table::list(aircraft.radios.iter().enumerate().map(|(radio, presets)| {
        let channels = presets.iter().enumerate().map(|(preset, &usual)| {
            if (radio, preset) == (0, aircraft.tuned_preset) { frequency } else { usual }
        });
        table! {
            "channels" => Table::list(channels),
            "modulations" => table! {},
            "channelsNames" => table! {},
        }
    }))
}

impl From<Property> for Value<'_> {
    fn from(property: Property) -> Self {
        match property {
            Property::Switch(flag) => flag.into(),
            Property::Number(number) => number.into(),
        }
    }
}

/// DCS's form of a password: a salt of 11 letters and digits, and the BLAKE2b hash keyed with it.
fn password_hash(salt: &str, password: &str) -> String {
    let hash = Blake2bMac::<U32>::new_from_slice(salt.as_bytes())
        .expect("the salt is short enough")
        .chain_update(password);
    format!("{salt}:{}", BASE64_URL_SAFE_NO_PAD.encode(hash.finalize().into_bytes()))
}

#[test]
fn passwords_are_hashed_as_pydcs_hashes_them() {
    assert_eq!(
        password_hash("abcdefghijk", "spitfire"),
        "abcdefghijk:hAUg8C1B2-j-fNe7FvmJ9BDXHeAxvpNjZDLJk-IAZLs"
    );
}
