//! Our missions beside missions that the Mission Editor saved, from the folder `DCS_SAMPLES`.

use std::collections::{BTreeMap, BTreeSet};

use adjutant_air::Side;
use adjutant_dcs::lua::{self, Key, Value};

use crate::{files::BUSY, harness::*, server::members};

const EXPLAINED: &[&str] = &[
    // The editor writes these only when they are set, and no sample sets them.
    "group.*.hiddenOnMFD",
    "group.*.hiddenOnPlanner",
    "static.group.*.hidden",
    "plane.group.*.password",
    "payload.pylons.*",
    "forcedOptions.RBDAI",
    "forcedOptions.birds",
    "forcedOptions.easyFlight",
    "forcedOptions.externalViews",
    "forcedOptions.geffect",
    "forcedOptions.immortal",
    "forcedOptions.miniHUD",
    "forcedOptions.padlock",
    "forcedOptions.permitCrash",
    "actions.*.winner",
    // A timer has no use for these.
    "lacks mission.trigrules.*.rules.*.coalitionlist",
    "lacks mission.trigrules.*.rules.*.zone",
];

/// For each path to a table, with lists' indices left out: how often it occurs, and each key's
/// types and count.
type Shapes = BTreeMap<String, (usize, BTreeMap<String, (BTreeSet<&'static str>, usize)>)>;

fn add_shapes(shapes: &mut Shapes, path: &str, table: &lua::Table) {
    shapes.entry(path.to_owned()).or_default().0 += 1;
    for (key, value) in &table.0 {
        let key = match key {
            Key::Name(name)
                if !["blue", "red", "neutrals"].contains(&name.as_ref())
                    && !path.ends_with("AddPropAircraft") =>
            {
                name.as_ref()
            }
            _ => "*",
        };
        let kind = match value {
            Value::Bool(_) => "boolean",
            Value::Number(_) => "number",
            Value::Text(_) => "text",
            Value::Table(inner) => {
                add_shapes(shapes, &format!("{path}.{key}"), inner);
                "table"
            }
        };
        let (kinds, count) = shapes.get_mut(path).unwrap().1.entry(key.to_owned()).or_default();
        kinds.insert(kind);
        *count += 1;
    }
}

fn shapes(files: impl IntoIterator<Item = Vec<u8>>) -> Shapes {
    let mut shapes = Shapes::new();
    for (name, content) in files
        .into_iter()
        .flat_map(|miz| members(&miz))
        .filter(|(name, _)| name == "mission" || name == "warehouses")
    {
        add_shapes(
            &mut shapes,
            &name,
            lua::assignments(&content).unwrap().get(name.as_str()).unwrap().table().unwrap(),
        );
    }
    shapes
}

#[test]
fn keys_and_types_agree_with_missions_that_the_editor_saved() {
    let Some(folder) =
        std::env::var_os("DCS_SAMPLES").map(|folder| std::path::Path::new(&folder).join("miz"))
    else {
        // Written directly, because the test harness would swallow `eprintln!`.
        return std::io::Write::write_all(
            &mut std::io::stderr(),
            b"SKIPPED: DCS_SAMPLES names no folder of the editor's missions\n",
        )
        .unwrap();
    };
    let names = [
        "big-formation-carpet-bombing",
        "Mission_with_required_modules",
        "Normandy_empty_v23",
        "loadtest",
        "final_countdown_2",
        "Invasion_of_Canary_Islands",
    ];
    let theirs =
        shapes(names.map(|name| std::fs::read(folder.join(format!("{name}.miz"))).unwrap()));
    let night = Night::new(BUSY);
    let mut differences = Vec::new();
    for (path, (count, keys)) in shapes(Side::BOTH.map(|attacker| night.file(attacker).bytes)) {
        let Some((their_count, their_keys)) = theirs.get(&path) else {
            differences.push(format!("unseen {path}"));
            continue;
        };
        let unseen = keys.iter().filter(|&(key, (kinds, _))| {
            their_keys.get(key).is_none_or(|(known, _)| !kinds.is_subset(known))
        });
        differences.extend(unseen.map(|(key, _)| format!("unseen {path}.{key}")));
        let always =
            their_keys.iter().filter(|&(key, (_, times))| key != "*" && times == their_count);
        differences.extend(
            always
                .filter(|&(key, _)| keys.get(key).is_none_or(|(_, times)| *times < count))
                .map(|(key, _)| format!("lacks {path}.{key}")),
        );
    }
    differences.retain(|difference| !EXPLAINED.iter().any(|known| difference.ends_with(known)));
    assert_eq!(differences, [""; 0]);
}
