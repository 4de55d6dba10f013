//! A mission being put together, and the list of units that its script will watch.

use adjutant_air::{
    BySide, Kind, Setup, Side, Unit,
    map::{NM, Point},
    mission::{Pose, Resumption},
    plan::TimeOfDay,
    tally::Outcome,
    weather::Weather,
    words::list,
};
use adjutant_dcs::{
    Coalition,
    lua::{self, Table},
    miz::{self, Archive},
    table,
    units::ASSETS_PACK,
};
use adjutant_host::Result;
use sha2::{Digest, Sha256};

use super::{MissionFile, base};
use crate::{setup::dcs_theatre, stamp::Stamp};

pub(super) const SCRIPT_NAME: &str = "adjutant.lua";
/// In the order in which they run. Each has a block, and so local names, of its own.
const SCRIPT_PARTS: [&str; 5] = [
    include_str!("../../lua/records.lua"),
    include_str!("../../lua/watch.lua"),
    include_str!("../../lua/lives.lua"),
    include_str!("../../lua/events.lua"),
    include_str!("../../lua/flak.lua"),
];
/// The script has this long to write its last state before DCS ends the mission.
const CLOSING_SECONDS: u32 = 20;

pub struct Stage<'a> {
    pub miz: miz::Mission<'a>,
    pub(super) setup: &'a Setup,
    pub(super) resumed: Option<&'a Resumption>,
    /// The script's settings.
    pub(super) manifest: Table<'a>,
    /// How many flights each side has, which gives the next its callsign.
    pub(super) flights: BySide<usize>,
    stamp: Stamp,
    seconds: u32,
    watched: Vec<Table<'a>>,
}

pub(super) fn coalition(side: Side) -> Coalition {
    BySide { allies: Coalition::Blue, axis: Coalition::Red }[side]
}

impl<'a> Stage<'a> {
    /// An empty mission that lasts `seconds`, on the organiser's `base` if there is one.
    pub(super) fn new(
        setup: &'a Setup,
        stamp: Stamp,
        base: Option<&'a Archive>,
        seconds: u32,
    ) -> Result<Self> {
        let mut miz =
            base.map_or_else(|| Ok(miz::Mission::blank(dcs_theatre(setup))), base::cleared)?;
        let homes = &setup.theatre.homes;
        homes.iter().for_each(|(side, home)| miz.give_airfield(home.airfield, coalition(side)));
        miz.centre_on(homes.allies.at.towards(homes.axis.at, 0.5).into());
        miz.force_fair_options();
        let (flak, digest) = (&setup.rules.flak, Sha256::digest(stamp.to_string()));
        let manifest = table! {
            "stamp" => stamp.to_string(),
            "seconds" => seconds,
            "sightRange" => setup.rules.intel.sight_nm * NM,
            "spentPilots" => table! {},
            "flak" => table! {
                "power" => flak.power,
                "roundsPerMinute" => flak.rounds_per_minute,
                "nearest" => flak.reach_m[0],
                "farthest" => flak.reach_m[1].max(1),
                "error" => flak.error_m,
                "mostBursts" => flak.most_bursts_per_second,
                "seed" => u32::from_le_bytes([digest[0], digest[1], digest[2], 1]),
            },
        };
        Ok(Self {
            miz,
            setup,
            resumed: None,
            manifest,
            flights: BySide::default(),
            stamp,
            seconds,
            watched: Vec::new(),
        })
    }

    pub(super) fn set_scene(&mut self, week: u32, time: TimeOfDay, weather: Weather) {
        let (date, Weather { cloud_density, wind_speed, wind_from, .. }) =
            (self.setup.date(week), weather);
        self.miz.set_start(date.year(), date.month(), date.day(), time.seconds());
        self.miz.set_weather(miz::Weather { cloud_density, wind_speed, wind_from });
    }

    /// Leaves out what is already lost or home, and gives no second life to those who were in it.
    pub(super) fn resume(&mut self, resumed: Option<&'a Resumption>) {
        self.resumed = resumed;
        let findings = resumed.iter().flat_map(|resumption| {
            resumption.tally.findings.iter().filter(|finding| resumption.is_out(finding.unit))
        });
        let spent = findings
            .filter(|finding| finding.outcome != Outcome::Arrived)
            .filter_map(|finding| Some((finding.pilot.as_ref()?, true)));
        self.manifest.set("spentPilots", spent.collect::<Table>());
    }

    pub(super) fn is_in(&self, unit: Unit) -> bool {
        self.resumed.is_none_or(|resumption| !resumption.is_out(unit))
    }

    pub(super) fn pose(&self, unit: Unit) -> Option<&'a Pose> {
        self.resumed?.pose(unit)
    }

    /// Has the script watch a unit. `traits` are those that `watch.lua` reads.
    pub(super) fn watch(&mut self, unit: Unit, at: Point, traits: Table<'a>) {
        let number = |side| BySide { allies: 2, axis: 1 }[side];
        let moves = matches!(unit.kind, Kind::Flak | Kind::Aaa)
            || unit.kind == Kind::Fighter && traits.get("flies").is_none();
        let entry = table! {
            "name" => unit.to_string(),
            "kind" => unit.kind.to_string(),
            "side" => number(unit.side),
            "enemy" => number(unit.side.enemy()),
            "x" => at.north,
            "y" => at.east,
        };
        self.watched.push(entry.with(table! { "moves" => moves }).with(traits));
    }

    /// A sentence on what everyone must own to join.
    pub(super) fn modules_needed(&self) -> String {
        let modules = self.miz.required_modules().into_iter().map(|module| {
            if module == ASSETS_PACK {
                format!("the WWII Assets Pack ({module})")
            } else {
                module.to_owned()
            }
        });
        format!(
            "Everyone needs {}.",
            list(["the map".to_owned(), "their aircraft".to_owned()].into_iter().chain(modules))
        )
    }

    /// Packs the script, with `more` Lua after it, and makes the file.
    pub(super) fn into_file(mut self, more: &str) -> MissionFile {
        self.manifest.set("units", Table::list(self.watched));
        let mut script = lua::assignment("Adjutant", &self.manifest);
        script
            .extend(SCRIPT_PARTS.iter().chain([&more]).flat_map(|&part| ["\ndo\n", part, "end\n"]));
        self.miz.add_script(SCRIPT_NAME, script);
        self.miz.end_after(self.seconds + CLOSING_SECONDS, "The mission is over.");
        let required_modules = self.miz.required_modules().into_iter().map(str::to_owned).collect();
        MissionFile {
            file_name: self.stamp.file_name(),
            units: self.miz.units().count(),
            required_modules,
            bytes: self.miz.to_miz(),
        }
    }
}
