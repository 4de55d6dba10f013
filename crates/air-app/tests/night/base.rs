//! The organiser's own mission as a base.

use std::io::{Cursor, Write};

use adjutant_air::{Action, Kind, Seat};
use adjutant_air_app::missions::{self, Pictures, base};
use adjutant_dcs::{
    Coalition,
    miz::{Mission, Static, StaticType},
    theatre::Theatre,
    units::CATALOGUE,
};

use crate::{files::faults, harness::*, server::members};

/// A mission with a script and a water tower of its own, and objects with these names and places.
fn own_mission(theatre: &str, objects: &[(&str, [f64; 2])]) -> Vec<u8> {
    let mut mission = Mission::blank(Theatre::named(theatre).unwrap());
    mission.add_script("mine.lua", "env.info('my own script ran')".into());
    for &(name, at) in [("Water tower", [1.0, 2.0])].iter().chain(objects) {
        mission.add_static(Static {
            coalition: Coalition::Red,
            name: name.into(),
            at,
            kind: StaticType::Structure(&CATALOGUE.structures[0]),
        });
    }
    with_member(&mission.to_miz(), "mission", |text| text.replace("Adjutant: ", ""))
}

fn with_member(miz: &[u8], name: &str, change: impl Fn(&str) -> String) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, content) in members(miz) {
        zip.start_file(&path, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(&if path == name {
            change(str::from_utf8(&content).unwrap()).into_bytes()
        } else {
            content
        })
        .unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn place(server: &Server, name: &str) -> [f64; 2] {
    server.get::<(f64, f64)>(&format!("dcs.units['{name}'].x, dcs.units['{name}'].y")).into()
}

#[test]
fn its_scenery_and_scripts_are_kept_and_its_names_place_things() {
    let night = Night::usual();
    let [building, gun] = ["axis-building-7", "allies-flak-2"]
        .map(|name| place(&night.serve(Allies), name).map(|metres| metres + 55.0));
    base::set(
        &night.host,
        night.war(),
        &own_mission("Normandy", &[("Axis-Building-7 ", building), ("allies-flak-2", gun)]),
    )
    .unwrap();

    let (server, tally) = night.fly("dcs.run(3) dcs.kill('axis-building-7')");
    assert_eq!(
        ["axis-building-7", "allies-flak-2", "Water tower"].map(|name| place(&server, name)),
        [building, gun, [1.0, 2.0]]
    );
    assert!(
        server.log().contains("my own script ran") && server.get::<u32>("#axis.building") == 20
    );
    assert_eq!(faults(&night.file(Allies).bytes), [""; 0]);
    assert_eq!(finding(&tally, &server, "'axis-building-7'").unwrap().at, Some(building.into()));
    assert!(
        night
            .war()
            .view(Seat::Public)
            .landmarks
            .axis
            .iter()
            .any(|mark| mark.kind == Kind::Building && mark.at == building.into())
    );

    base::set(&night.host, night.war(), &[]).unwrap();
    assert!(night.serve(Allies).get::<bool>("dcs.units['Water tower'] == nil"));
}

#[test]
fn an_old_generated_mission_brings_back_no_plan_script_or_gun() {
    let night = Night::new(Orders {
        cards: [&[], &["Formation Problems"]],
        plan: |_, plan| plan.notes = "OLD SECRET".into(),
        ..USUAL
    });
    let old = missions::write(&night.host, &night.war(), Allies, Pictures::With).unwrap().bytes;
    night.close();
    [Allies, Axis]
        .into_iter()
        .for_each(|side| night.act(Seat::Commander(side), &Action::Build(Default::default())));
    let plain = night.plan(Orders { plan: |_, plan| plan.formations.clear(), ..USUAL }).serve(Axis);
    base::set(&night.host, night.war(), &old).unwrap();

    let (file, server) = (night.file(Axis), night.serve(Axis));
    assert_eq!(place(&server, "allies-flak-1"), place(&plain, "allies-flak-1"));
    assert_eq!(server.play("dcs.run(5)").log().matches(" start ").count(), 1);
    assert!(members(&file.bytes).iter().all(|(name, content)| !name.ends_with(".png")
        && !String::from_utf8_lossy(content).contains("OLD SECRET")));
    assert_eq!((faults(&file.bytes), file.required_modules), (vec![], vec![]));
}

#[test]
fn a_base_that_cannot_serve_is_refused_and_never_run() {
    let night = Night::usual();
    let before = night.file(Allies).bytes;
    let coded = with_member(&own_mission("Normandy", &[]), "mission", |text| {
        format!("{text}\nx = os.exit(3)")
    });
    for (file, why) in [
        (own_mission("Caucasus", &[]), "is on Caucasus, and the campaign on Normandy"),
        (
            own_mission("Normandy", &[("axis-building-1", [0.0, 0.0])]),
            "axis-building-1 must stand within 15 NM",
        ),
        (coded, "code is not read"),
        (b"not a zip".to_vec(), "zip file is damaged"),
    ] {
        let refusal = base::set(&night.host, night.war(), &file).unwrap_err().to_string();
        assert!(refusal.contains(why), "{refusal}");
    }
    assert_eq!(night.file(Allies).bytes, before);
}
