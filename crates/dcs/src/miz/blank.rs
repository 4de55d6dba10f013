//! What the Mission Editor writes for a mission with nothing in it.

use std::collections::BTreeMap;

use super::Mission;
use crate::{Coalition, lua::Table, table, theatre::Theatre, units::CATALOGUE};

/// Newer editors open this format without asking.
const FORMAT: u32 = 22;

impl<'a> Mission<'a> {
    pub fn blank(theatre: &'a Theatre) -> Self {
        let airports: Table = theatre
            .airfields
            .iter()
            .map(|airfield| (airfield.id, airport("NEUTRAL".to_owned())))
            .collect();
        Self {
            theatre: theatre.name.clone(),
            mission: mission(&theatre.name),
            options: table! { "playerName" => "Adjutant", "difficulty" => fair_options() },
            warehouses: table! { "airports" => airports, "warehouses" => table! {} },
            dictionary: table! {},
            resources: table! {},
            files: BTreeMap::new(),
            last_group: 0,
            last_unit: 0,
        }
    }
}

/// The id and name of a coalition's combined task force.
pub(super) fn task_force(coalition: Coalition) -> (u32, &'static str) {
    match coalition {
        Coalition::Blue => (80, "CJTF Blue"),
        Coalition::Red => (81, "CJTF Red"),
    }
}

fn mission(theatre: &str) -> Table<'_> {
    let each = |keys: &[&'static str], value: Table<'static>| {
        keys.iter().map(|&key| (key, value.clone())).collect::<Table>()
    };
    let empty = |keys| each(keys, table! {});
    let roles = &["artillery_commander", "instructor", "forward_observer", "observer"];
    let [blue, red] = [Coalition::Blue, Coalition::Red].map(|coalition| task_force(coalition).0);
    let neutrals = CATALOGUE.countries.iter().copied().filter(|&id| id != blue && id != red);
    let coalition = |name: &'static str| {
        (
            name,
            table! {
                "name" => name,
                "bullseye" => table! { "x" => 0, "y" => 0 },
                "nav_points" => table! {},
                "country" => table! {},
            },
        )
    };
    let mission = table! {
        "version" => FORMAT,
        "theatre" => theatre,
        "maxDictId" => 0,
        "currentKey" => 0,
        "coalitions" => table! {
            "blue" => Table::list([blue]),
            "red" => Table::list([red]),
            "neutrals" => Table::list(neutrals),
        },
        "coalition" => Table::from_iter(["blue", "red", "neutrals"].map(coalition)),
        "trig" => empty(&["actions", "conditions", "flag", "func", "funcStartup", "events", "custom", "customStartup"]),
        "triggers" => empty(&["zones"]),
        "result" => each(&["offline", "blue", "red"], empty(&["conditions", "actions", "func"])).with(table! { "total" => 0 }),
        "groundControl" => table! {
            "isPilotControlVehicles" => false,
            "roles" => each(roles, table! { "blue" => 0, "red" => 0, "neutrals" => 0 }),
            "passwords" => empty(roles),
        },
    };
    mission.with(empty(&[
        "trigrules",
        "goals",
        "failures",
        "forcedOptions",
        "requiredModules",
        "pictureFileNameB",
        "pictureFileNameR",
        "pictureFileNameN",
    ]))
}

pub(super) fn fair_options() -> Table<'static> {
    // `fuel` and `weapons` mean unlimited, and `permitCrash` means that a crash is forgiven.
    let off = [
        "externalViews",
        "padlock",
        "easyFlight",
        "immortal",
        "fuel",
        "weapons",
        "permitCrash",
        "miniHUD",
        "RBDAI",
    ];
    table! {
        "optionsView" => "optview_myaircraft",
        "labels" => 0,
        "geffect" => "realistic",
        "birds" => 0,
    }
    .with(off.into_iter().map(|option| (option, false)).collect())
}

/// An airfield with unlimited stock, where nobody can spawn outside the mission's slots.
pub(super) fn airport(owner: String) -> Table<'static> {
    let fuel = || table! { "InitFuel" => 100 };
    table! {
        "coalition" => owner,
        "unlimitedAircrafts" => true,
        "unlimitedFuel" => true,
        "unlimitedMunitions" => true,
        "gasoline" => fuel(),
        "diesel" => fuel(),
        "jet_fuel" => fuel(),
        "methanol_mixture" => fuel(),
        "OperatingLevel_Air" => 10,
        "OperatingLevel_Eqp" => 10,
        "OperatingLevel_Fuel" => 10,
        "size" => 100,
        "speed" => 16.666_666,
        "periodicity" => 30,
        "suppliers" => table! {},
        "aircrafts" => table! {},
        "weapons" => table! {},
        "dynamicSpawn" => false,
        "allowHotStart" => false,
        "dynamicCargo" => false,
    }
}
