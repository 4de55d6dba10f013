//! What is in a mission file. Most faults here are ones that pydcs accepts without a word.

use std::collections::{BTreeMap, BTreeSet};

use adjutant_air::{
    Seat, Side,
    plan::{Load, Start},
    weather::Sky,
};
use adjutant_air_app::missions::{self, Pictures, rehearsal};
use adjutant_dcs::{
    theatre::Theatre,
    units::{CATALOGUE, Role},
};
use serde_json::{Value as Json, json};

use crate::{
    harness::*,
    server::{members, open},
};

/// Every feature at once.
pub const BUSY: Orders = Orders {
    rules: |rules| {
        rules.deck.value_per_week = 9;
        rules
            .weather
            .iter_mut()
            .for_each(|(&sky, row)| row.percent = if sky == Sky::PartlyCloudy { 100 } else { 0 });
    },
    cards: [&["Surprise Attack", "Formation Problems"], &["Get Me Those Supplies NOW"]],
    plan: |_, plan| {
        (plan.attack.flights[0].load, plan.defence.flights[0].start) = (Load::Bombs, Start::Cold);
        plan.defence.flights[1].frequency =
            (f64::from(plan.defence.flights[1].frequency) + 1.0).into();
    },
    ..USUAL
};

fn to_json(value: mlua::Value) -> Json {
    match value {
        mlua::Value::Table(table) => table
            .pairs::<String, mlua::Value>()
            .map(Result::unwrap)
            .map(|(key, value)| (key, to_json(value)))
            .collect(),
        mlua::Value::String(text) => text.to_string_lossy().into(),
        mlua::Value::Boolean(flag) => flag.into(),
        number => number.as_f64().or(number.as_i64().map(|whole| whole as f64)).into(),
    }
}

/// The tables as real Lua reads them, and the names of the archive's members.
pub fn tables(miz: &[u8]) -> Json {
    let lua = open(miz);
    let mut all: Json = ["mission", "warehouses", "dictionary", "mapResource"]
        .map(|name| (name, to_json(lua.globals().get(name).unwrap())))
        .into_iter()
        .collect();
    all["members"] = members(miz).into_keys().map(|name| (name, json!(true))).collect();
    all
}

fn items(table: &Json) -> Vec<&Json> {
    (1..).map_while(|index: u32| table.get(index.to_string())).collect()
}

fn values(table: &Json) -> impl Iterator<Item = &Json> {
    table.as_object().into_iter().flat_map(|entries| entries.values())
}

pub fn groups<'a>(all: &'a Json, category: &str) -> Vec<&'a Json> {
    values(&all["mission"]["coalition"])
        .flat_map(|coalition| items(&coalition["country"]))
        .flat_map(|country| items(&country[category]["group"]))
        .collect()
}

fn number(value: &Json) -> f64 {
    value.as_f64().unwrap_or(f64::NAN)
}

fn text(value: &Json) -> &str {
    value.as_str().unwrap_or("")
}

fn apart(a: &Json, b: &Json) -> f64 {
    (number(&a["x"]) - number(&b["x"])).hypot(number(&a["y"]) - number(&b["y"]))
}

pub fn faults(miz: &[u8]) -> Vec<&'static str> {
    faults_of(&tables(miz))
}

fn faults_of(all: &Json) -> Vec<&'static str> {
    let mut faults = BTreeSet::new();
    let mut require = |holds: bool, fault: &'static str| faults.extend((!holds).then_some(fault));
    let (mission, theatre) =
        (&all["mission"], Theatre::named(text(&all["mission"]["theatre"])).unwrap());
    let every_group: Vec<_> = ["plane", "vehicle", "static"]
        .into_iter()
        .flat_map(|category| groups(all, category))
        .collect();
    let units: Vec<_> = every_group.iter().flat_map(|group| items(&group["units"])).collect();
    for (objects, key) in
        [(&every_group, "groupId"), (&every_group, "name"), (&units, "unitId"), (&units, "name")]
    {
        require(
            objects.iter().map(|object| object[key].to_string()).collect::<BTreeSet<_>>().len()
                == objects.len(),
            "an id or name is used twice",
        );
    }
    let mut modules = BTreeSet::new();
    for unit in &units {
        let id = text(&unit["type"]);
        let (aircraft, vehicle, structure) =
            (CATALOGUE.aircraft(id), CATALOGUE.vehicle(id), CATALOGUE.structure(id));
        require(
            aircraft.is_some()
                || vehicle.is_some()
                || structure.is_some_and(|structure| unit["shape_name"] == *structure.shape),
            "unknown type or shape",
        );
        modules.extend(
            aircraft
                .and_then(|aircraft| aircraft.module.as_deref())
                .or(vehicle.and_then(|vehicle| vehicle.module.as_deref())),
        );
        let room = |unit: &Json| {
            CATALOGUE.aircraft(text(&unit["type"])).map_or(8.0, |aircraft| aircraft.span())
        };
        require(
            units
                .iter()
                .filter(|other| {
                    apart(unit, other) < room(unit)
                        && (number(&unit["alt"]).max(0.0) - number(&other["alt"]).max(0.0)).abs()
                            < 100.0
                })
                .count()
                == 1,
            "two units in one place",
        );
    }
    require(
        values(&mission["requiredModules"]).map(text).eq(modules.iter().copied()),
        "wrong required modules",
    );
    require(
        modules.iter().all(|module| {
            text(&all["dictionary"][text(&mission["descriptionText"])]).contains(module)
        }),
        "the briefing does not name a module",
    );
    for group in &every_group {
        let (first, start) = (&group["units"]["1"], &group["route"]["points"]["1"]);
        require(
            apart(group, first) == 0.0 && apart(group, start) == 0.0,
            "a group is not where its first unit is",
        );
        let is_structure = first["category"] == "Fortifications";
        require(
            ["hidden", "hiddenOnPlanner", "hiddenOnMFD"]
                .iter()
                .all(|flag| group[flag] == !is_structure),
            "wrongly hidden",
        );
    }
    groups(all, "plane")
        .into_iter()
        .for_each(|group| check_planes(all, theatre, group, &mut require));
    require(
        theatre.airfields.iter().all(|field| {
            all["warehouses"]["airports"][field.id.to_string()]["dynamicSpawn"] == false
        }),
        "an airport is missing",
    );
    require(
        mission["forcedOptions"]["optionsView"] == "optview_myaircraft"
            && mission["forcedOptions"]["labels"] == 0.0,
        "the map shows the enemy",
    );
    require(
        values(&mission["coalitions"]).flat_map(items).count() == CATALOGUE.countries.len(),
        "not every country is listed once",
    );
    let clouds = &mission["weather"]["clouds"];
    require(
        (0.0..=10.0).contains(&number(&clouds["density"]))
            && clouds["preset"].is_null() == (number(&clouds["density"]) < 2.0),
        "bad clouds",
    );
    for field in [
        "sortie",
        "descriptionText",
        "descriptionBlueTask",
        "descriptionRedTask",
        "descriptionNeutralsTask",
    ] {
        require(all["dictionary"][text(&mission[field])].is_string(), "a text is missing");
    }
    let rules = items(&mission["trigrules"]);
    let scripts = rules
        .iter()
        .flat_map(|rule| items(&rule["actions"]))
        .map(|action| &action["file"])
        .filter(|file| file.is_string());
    for key in items(&mission["pictureFileNameB"])
        .into_iter()
        .chain(items(&mission["pictureFileNameR"]))
        .chain(scripts)
    {
        require(
            all["members"][format!("l10n/DEFAULT/{}", text(&all["mapResource"][text(key)]))]
                == true,
            "a file is missing",
        );
    }
    let trig = &mission["trig"];
    let is_compiled = |number: String| {
        ["actions", "conditions"].iter().all(|part| trig[part][&number].is_string())
            && trig["func"][&number].is_string() != trig["funcStartup"][&number].is_string()
    };
    require(
        (1..=rules.len()).map(|number| number.to_string()).all(is_compiled)
            && values(&trig["actions"]).count() == rules.len(),
        "a trigger is not stored twice",
    );
    faults.into_iter().collect()
}

fn check_planes(
    all: &Json,
    theatre: &Theatre,
    group: &Json,
    require: &mut impl FnMut(bool, &'static str),
) {
    let (units, points) = (items(&group["units"]), items(&group["route"]["points"]));
    let Some(aircraft) = CATALOGUE.aircraft(text(&units[0]["type"])) else { return };
    let frequency = number(&group["frequency"]);
    require(units.len() <= 4, "more than four in a group");
    require(
        aircraft.bands.iter().any(|band| (band[0]..=band[1]).contains(&frequency)),
        "a frequency that the radio lacks",
    );
    require(
        points.iter().enumerate().all(|(index, point)| point["ETA_locked"] == (index == 0)),
        "no locked time",
    );
    require(
        points
            .iter()
            .skip(1)
            .filter(|point| point["type"] != "Land")
            .all(|point| (60.0..=aircraft.top_speed).contains(&number(&point["speed"]))),
        "a speed that cannot be flown",
    );
    let is_started = values(&all["mission"]["trig"]["actions"]).any(|action| {
        text(action).starts_with(&format!("a_activate_group({})", number(&group["groupId"])))
    });
    require(
        group["lateActivation"] == is_started && (aircraft.role == Role::Bomber || !is_started),
        "a late group that never starts",
    );
    for unit in &units {
        let pylons = &unit["payload"]["pylons"];
        require((1.0..=aircraft.fuel_kg).contains(&number(&unit["payload"]["fuel"])), "bad fuel");
        require(
            pylons.as_object().unwrap().iter().all(|(pylon, load)| {
                aircraft
                    .bombs
                    .iter()
                    .chain(&aircraft.rockets)
                    .any(|(known, clsid)| known.to_string() == *pylon && load["CLSID"] == **clsid)
            }),
            "unknown weapon",
        );
        require(
            (unit["skill"] == "Client") == (aircraft.role == Role::Fighter),
            "a slot that is not a client's",
        );
        require(
            aircraft.role == Role::Bomber
                || items(&unit["Radio"]["1"]["channels"]).contains(&&json!(frequency)),
            "no preset has the group's frequency",
        );
        require(aircraft.role == Role::Fighter || values(pylons).count() > 0, "an unarmed bomber");
        if points[0]["type"] != "Turning Point" {
            let field = theatre.airfield(number(&points[0]["airdromeId"]) as u32);
            let stand = field.and_then(|field| {
                field.stands.iter().find(|stand| {
                    text(&unit["parking"]).parse() == Ok(stand.index)
                        && unit["parking_id"] == *stand.label
                })
            });
            require(
                stand.is_some_and(|stand| {
                    stand.fits(aircraft)
                        && apart(unit, &json!({ "x": stand.at()[0], "y": stand.at()[1] })) < 1.0
                }),
                "a stand that is unknown or too small",
            );
        }
    }
    if aircraft.role == Role::Bomber {
        let bombing = points.iter().enumerate().find_map(|(index, point)| {
            Some((
                index,
                &items(&point["task"]["params"]["tasks"])
                    .into_iter()
                    .find(|task| task["id"] == "CarpetBombing")?["params"],
            ))
        });
        let is_sound = bombing.is_some_and(|(index, task)| {
            points.len() > index + 2
                && task["expend"] == "All"
                && apart(task, points[index + 1]) < 1.0
                && task["altitude"] == points[index + 1]["alt"]
                && apart(task, points[index]) > 14_000.0
        });
        require(group["task"] == "Ground Attack" && is_sound, "bombers that will not drop");
    }
}

#[test]
fn missions_pass_the_reference_checks() {
    let night = Night::new(BUSY);
    for attacker in Side::BOTH {
        let file = missions::write(&night.host, &night.war(), attacker, Pictures::With).unwrap();
        assert_eq!(faults(&file.bytes), [""; 0]);
        let all = tables(&file.bytes);
        let bombers: Vec<_> = groups(&all, "plane")
            .iter()
            .filter(|group| group["task"] == "Ground Attack")
            .map(|group| items(&group["units"]).len())
            .collect();
        assert_eq!(
            (bombers, file.units),
            (
                vec![4, 4, 4],
                16 + 8 + 12 + 2 * (8 + 12 + 30) + if attacker == Allies { 10 } else { 0 }
            )
        );
        let weather = night.war().view(Seat::Public).weather.unwrap();
        assert_eq!(
            all["mission"]["weather"]["wind"]["atGround"],
            json!({
                "speed": f64::from(weather.wind_speed),
                "dir": f64::from((weather.wind_from + 180) % 360),
            })
        );
        assert_eq!(
            [74, 75, 1]
                .map(|id| text(&all["warehouses"]["airports"][id.to_string()]["coalition"])
                    .to_owned()),
            ["BLUE", "RED", "NEUTRAL"]
        );
    }
    assert_eq!(faults(&rehearsal::write(&night.host, &night.war()).unwrap().bytes), [""; 0]);
}

#[test]
fn the_reference_checks_can_fail() {
    let sound = tables(&Night::new(BUSY).file(Axis).bytes);
    let (slot, bombers) = (
        "/mission/coalition/blue/country/1/plane/group/1",
        "/mission/coalition/red/country/1/plane/group/9",
    );
    for (path, value, fault) in [
        (format!("{slot}/units/1/unitId"), json!(2002.0), "an id or name is used twice"),
        (format!("{slot}/units/1/parking"), json!("999"), "a stand that is unknown or too small"),
        (format!("{slot}/units/1/skill"), json!("Player"), "a slot that is not a client's"),
        (format!("{slot}/frequency"), json!(40.0), "a frequency that the radio lacks"),
        (format!("{slot}/hidden"), json!(false), "wrongly hidden"),
        (format!("{bombers}/units/2/payload/pylons"), json!({}), "an unarmed bomber"),
        (format!("{bombers}/route/points/2/task"), json!({}), "bombers that will not drop"),
        (format!("{bombers}/route/points/2/speed"), json!(20.0), "a speed that cannot be flown"),
        ("/mission/trig/actions/1".into(), json!(""), "a late group that never starts"),
        ("/mission/requiredModules".into(), json!({}), "wrong required modules"),
        ("/mapResource".into(), json!({}), "a file is missing"),
    ] {
        let mut broken = sound.clone();
        *broken.pointer_mut(&path).unwrap() = value;
        assert!(faults_of(&broken).contains(&fault), "{path}");
    }
}

#[test]
fn the_same_week_gives_the_same_bytes_and_no_secret_beyond_it() {
    let write = |night: &Night| {
        missions::write(&night.host, &night.war(), Allies, Pictures::With).unwrap().bytes
    };
    let night = Night::new(BUSY);
    let bytes = write(&night);
    assert!(bytes == write(&Night::new(BUSY)));
    let night = night.restarted();
    assert!(bytes == write(&night));
    let (war, everything) = (
        night.war(),
        members(&bytes)
            .into_values()
            .map(|content| String::from_utf8_lossy(&content).into_owned())
            .collect::<String>(),
    );
    let (seed, password) = (
        hex::encode(adjutant_engine::Seed::practice(1).0),
        war.view(Seat::Referee).camps.axis.unwrap().password,
    );
    for secret in [
        &seed[..16],
        &war.about.id,
        "Lucky Strike",
        "http",
        "Łódź",
        ":\\\\",
        &format!("\"{password}\""),
    ] {
        assert!(!everything.contains(secret), "{secret}");
    }
}

#[test]
fn a_sides_briefing_and_pictures_do_not_change_with_the_enemys_plan() {
    let changed = Orders {
        plan: |side, plan| {
            if side == Axis {
                plan.notes = "SECRET".into();
                plan.defence.flights[0].waypoints[0].at.north += 9000;
                plan.flak[0].at.east += 20;
            }
        },
        ..USUAL
    };
    let [usual, changed] = [USUAL, changed].map(|orders| {
        let night = Night::new(orders);
        missions::write(&night.host, &night.war(), Allies, Pictures::With).unwrap().bytes
    });
    let pictures = |miz: &[u8], side: &str| {
        members(miz)
            .into_iter()
            .filter(|(name, _)| name.ends_with(&format!("{side}.png")))
            .collect::<BTreeMap<_, _>>()
    };
    let texts = |miz: &[u8], field: &str| {
        text(&tables(miz)["dictionary"][text(&tables(miz)["mission"][field])]).to_owned()
    };
    assert!(
        pictures(&usual, "allies") == pictures(&changed, "allies")
            && pictures(&usual, "axis") != pictures(&changed, "axis")
    );
    assert_eq!(
        ["descriptionText", "descriptionBlueTask"].map(|field| texts(&usual, field)),
        ["descriptionText", "descriptionBlueTask"].map(|field| texts(&changed, field))
    );
    assert!(texts(&changed, "descriptionRedTask").contains("SECRET"));
    let folders: BTreeSet<_> = pictures(&usual, "allies")
        .into_keys()
        .map(|name| name.rsplit_once('/').unwrap().0.to_owned())
        .collect();
    assert_eq!(
        Vec::from_iter(folders),
        ["KNEEBOARD/P-51D-30-NA/IMAGES", "KNEEBOARD/SpitfireLFMkIX/IMAGES", "l10n/DEFAULT"]
    );
}

#[test]
fn a_type_that_both_sides_fly_gets_no_kneeboard() {
    let night = Night::new(Orders {
        rules: |rules| {
            rules.theatres.get_mut("Normandy").unwrap().axis.fighters = vec!["P-51D-30-NA".into()];
        },
        ..USUAL
    });
    let names =
        members(&missions::write(&night.host, &night.war(), Allies, Pictures::With).unwrap().bytes)
            .into_keys();
    assert_eq!(
        names
            .filter(|name| name.starts_with("KNEEBOARD"))
            .map(|name| name.contains("Spitfire"))
            .collect::<Vec<_>>(),
        [true; 3]
    );
}
