//! Mission files. A [`Mission`] is the Mission Editor's own tables, with typed ways to add to them.
//!
//! What DCS would tolerate being left out is not known, so everything is written that the editor
//! writes.

mod archive;
mod base;
mod blank;
mod ground;
mod planes;
mod route;
mod triggers;
mod weather;

use std::{borrow::Cow, collections::BTreeMap};

pub use archive::Archive;
pub use base::Placed;
pub use ground::{Static, StaticType, Vehicle, VehicleGroup};
pub use planes::{Callsign, Plane, PlaneGroup, Skill};
pub use route::{Action, Task, Waypoint};
pub use weather::Weather;

use crate::{
    Coalition, Position,
    lua::{Key, Table, Value},
    table,
};

/// The folder of a mission's scripts and pictures.
const RESOURCES: &str = "l10n/DEFAULT/";

#[derive(Debug, Clone)]
pub struct Mission<'a> {
    theatre: String,
    mission: Table<'a>,
    options: Table<'a>,
    warehouses: Table<'a>,
    dictionary: Table<'a>,
    resources: Table<'a>,
    /// Every other member of the archive, by path.
    files: BTreeMap<String, Cow<'a, [u8]>>,
    last_group: u32,
    last_unit: u32,
}

/// The texts that pilots read. Each coalition sees only its own task.
#[derive(Debug, Clone)]
pub struct Briefing {
    pub title: String,
    pub situation: String,
    pub blue_task: String,
    pub red_task: String,
}

impl<'a> Mission<'a> {
    /// Sets the date, and the map's time of day in seconds.
    pub fn set_start(&mut self, year: i16, month: i8, day: i8, seconds: u32) {
        self.mission.set(
            "date",
            table! {
                "Year" => i32::from(year),
                "Month" => i32::from(month),
                "Day" => i32::from(day),
            },
        );
        self.mission.set("start_time", seconds);
    }

    pub fn set_briefing(&mut self, briefing: Briefing) {
        let Briefing { title, situation, blue_task, red_task } = briefing;
        let texts = [
            ("descriptionText", situation),
            ("descriptionRedTask", red_task),
            ("descriptionBlueTask", blue_task),
            ("descriptionNeutralsTask", String::new()),
            ("sortie", title),
        ];
        for (field, text) in texts {
            // An older text is overwritten, not left behind for anyone to read.
            let key = self
                .mission
                .text(field)
                .filter(|key| key.starts_with("DictKey_"))
                .map(str::to_owned);
            let key = key.unwrap_or_else(|| self.new_key("DictKey", field));
            self.dictionary.set(key.clone(), text);
            self.mission.set(field, key);
        }
    }

    /// Adds a picture to a coalition's briefing.
    pub fn add_briefing_picture(&mut self, coalition: Coalition, file_name: &str, png: Vec<u8>) {
        let key = self.add_resource("ImageBriefing", file_name, png);
        self.mission
            .child(if coalition == Coalition::Blue {
                "pictureFileNameB"
            } else {
                "pictureFileNameR"
            })
            .push(key);
    }

    /// Adds a page that everyone in one type of aircraft sees, on either side.
    pub fn add_kneeboard_page(&mut self, aircraft: &str, file_name: &str, png: Vec<u8>) {
        self.files.insert(format!("KNEEBOARD/{aircraft}/IMAGES/{file_name}"), png.into());
    }

    /// Makes new units' ids start above `id`.
    pub fn skip_unit_ids(&mut self, id: u32) {
        self.last_unit = self.last_unit.max(id);
    }

    pub fn theatre(&self) -> &str {
        &self.theatre
    }

    /// Puts both bullseyes, and the editor's view, on `centre`.
    pub fn centre_on(&mut self, [x, y]: Position) {
        self.mission.set("map", table! { "centerX" => x, "centerY" => y, "zoom" => 400_000 });
        for coalition in [Coalition::Blue, Coalition::Red] {
            self.coalition(coalition).set("bullseye", table! { "x" => x, "y" => y });
        }
    }

    pub fn give_airfield(&mut self, airfield: u32, coalition: Coalition) {
        let entry = self.warehouses.child("airports").child(airfield);
        *entry = blank::airport(coalition.name().to_uppercase());
    }

    /// Overrides the players' own settings, so that no map, label or view shows the enemy.
    pub fn force_fair_options(&mut self) {
        let options = self.mission.child("forcedOptions");
        *options = std::mem::take(options).with(blank::fair_options());
    }

    /// The paid modules that everyone who joins must own.
    pub fn required_modules(&self) -> Vec<&str> {
        let modules = self.mission.get("requiredModules").and_then(Value::table);
        modules.into_iter().flat_map(Table::values).filter_map(Value::text).collect()
    }

    fn groups(&self) -> impl Iterator<Item = &Table<'a>> {
        let countries =
            self.mission.children("coalition").flat_map(|coalition| coalition.children("country"));
        countries
            .flat_map(|country| country.values().filter_map(Value::table))
            .flat_map(|category| category.children("group"))
    }

    fn coalition(&mut self, coalition: Coalition) -> &mut Table<'a> {
        self.mission.child("coalition").child(coalition.name())
    }

    /// Files a group under its coalition's combined task force, the country that has every type.
    fn add_group(
        &mut self,
        coalition: Coalition,
        category: &'static str,
        mut group: Table<'a>,
        is_hidden: bool,
    ) -> u32 {
        self.last_group += 1;
        group.set("groupId", self.last_group);
        for flag in ["hidden", "hiddenOnPlanner", "hiddenOnMFD"] {
            group.set(flag, is_hidden);
        }
        let (id, name) = blank::task_force(coalition);
        self.enlist(id, coalition);
        let countries = self.coalition(coalition).child("country");
        let is_task_force = |country: &Value| {
            country.table().and_then(|country| country.get("id")) == Some(&id.into())
        };
        let known = countries
            .0
            .iter()
            .find(|(_, country)| is_task_force(country))
            .map(|(key, _)| key.clone());
        let key = known
            .unwrap_or_else(|| Key::Index(countries.push(table! { "id" => id, "name" => name })));
        countries.child(key).child(category).child("group").push(group);
        self.last_group
    }

    /// Moves a country to a coalition, unless it is there.
    fn enlist(&mut self, country: u32, coalition: Coalition) {
        let (lists, country) = (self.mission.child("coalitions"), Value::from(country));
        if !lists.child(coalition.name()).values().any(|member| *member == country) {
            lists.tables_mut().for_each(|list| {
                *list = Table::list(list.values().filter(|&member| *member != country).cloned());
            });
            lists.child(coalition.name()).push(country);
        }
    }

    fn new_unit(
        &mut self,
        name: String,
        type_id: &'a str,
        [x, y]: Position,
        heading: f64,
    ) -> Table<'a> {
        self.last_unit += 1;
        table! {
            "unitId" => self.last_unit,
            "name" => name,
            "type" => type_id,
            "x" => x,
            "y" => y,
            "heading" => heading,
        }
    }

    fn require(&mut self, module: Option<&'a str>) {
        if let Some(module) = module {
            self.mission.child("requiredModules").set(module, module);
        }
    }

    /// Stores a script or picture, and returns the key by which the mission refers to it.
    fn add_resource(&mut self, purpose: &str, file_name: &str, content: Vec<u8>) -> String {
        let key = self.new_key("ResKey", purpose);
        self.resources.set(key.clone(), file_name.to_owned());
        self.files.insert(format!("{RESOURCES}{file_name}"), content.into());
        key
    }

    fn new_key(&mut self, prefix: &str, purpose: &str) -> String {
        let number = self.mission.number("maxDictId").unwrap_or(0.0) + 1.0;
        self.mission.set("maxDictId", number);
        format!("{prefix}_{purpose}_{number}")
    }
}
