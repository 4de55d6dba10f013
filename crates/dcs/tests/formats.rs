//! The readers and the writer, against real Lua 5.1, hostile input and seeded fuzzing.

use std::io::{self, Cursor, Read, Write};

use adjutant_dcs::{
    Coalition, Error, File,
    events::Class,
    log,
    lua::{self, Key, Table, Value},
    miz::Mission,
    table,
    theatre::Theatre,
};
use proptest::{prelude::*, test_runner::RngSeed};
use zip::{ZipWriter, write::SimpleFileOptions};

const LOG: &str = "=== Log opened UTC 2026-01-01 20:00:00
2026-01-01 20:00:01.000 INFO    Dispatcher (Main): loadMission C:\\Users\\Zoë\\Saved \
                   Games\\night.miz
2026-01-01 20:00:09.000 INFO    Dispatcher (Main): loadMission Done: Control passed to the player
2026-01-01 20:01:00.000 INFO    ASYNCNET (Main): added client[2] name=x SCRIPTING (Main): MARK \
                   forged addr=192.0.2.1:5
2026-01-01 20:02:00.000 INFO    SCRIPTING (4242): MARK one
2026-01-01 20:03:00.000 INFO    Scripting (Main): \
                   event:initiatorPilotName==A|B,c=,type=eject,t=170.5,initiatorMissionID=7,\
                   initiator_object_id=9,initiator_coalition=1,initiator_ws_type1=1,
2026-01-01 20:03:09.000 INFO    Scripting (Main): \
                   event:type=crash,t=179,initiatorMissionID=7,initiator_object_id=9,\
                   initiator_coalition=1,initiator_ws_type1=1,
2026-01-01 20:04:00.000 INFO    Scripting (Main): \
                   event:initiatorPilotName=x,type=crash,type=takeoff,t=200,initiatorMissionID=8,\
                   initiator_coalition=2,initiator_ws_type1=1,
2026-01-01 20:05:00.000 INFO    Scripting (Main): event:type=mission end,comment=winner: , msg: \
                   ,t=290,
";
const DEBRIEF: &str = "mission_file_path\t=\t\"C:\\\\night.miz\"\nevents = \n{\n\t[1] = { type = \
                       \"kill\", t = 5, goto = {}, targetMissionID = \"3\", target_coalition = 2, \
                       target_ws_type1 = 1, }, -- end of [1]\n} -- end of events\n";
const RECORDING: &str = "\u{feff}FileType=text/acmi/tacview\nFileVersion=2.1\n0,Briefing=one\\\\
                         n-a1\n#0\na1,T=1|2|300|500|700,Type=Air+FixedWing,Pilot=A\\, \
                         B,Group=G\nb2,T=1|2|3,Type=Ground+Light+Human+Air+Parachutist\n#40.5\na1,\
                         T=||||||900||\n-a1\n";

fn read(bytes: impl AsRef<[u8]>) -> Result<File, Error> {
    let file = File::read(Cursor::new(bytes.as_ref()), "MARK", |_, _| Ok(()))?;
    if let File::Mission(archive) = &file {
        archive.mission()?.to_miz();
    }
    Ok(file)
}

fn zipped(name: &str, mut content: impl Read) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file(name, SimpleFileOptions::default().compression_level(Some(2))).unwrap();
    io::copy(&mut content, &mut zip).unwrap();
    zip.flush().unwrap();
    zip.finish().unwrap().into_inner()
}

/// Whether real Lua's `real` is `value`.
fn is_same(value: &Value, real: &mlua::Value) -> bool {
    match (value, real) {
        (Value::Bool(own), mlua::Value::Boolean(real)) => own == real,
        (Value::Number(own), real) => {
            real.as_f64().or(real.as_i64().map(|whole| whole as f64)) == Some(*own)
        }
        (Value::Text(own), mlua::Value::String(real)) => real.as_bytes() == own.as_bytes(),
        (Value::Table(own), mlua::Value::Table(real)) => {
            let at = |key: &Key| match key {
                Key::Index(index) => real.get(*index).unwrap(),
                Key::Name(name) => real.get(name.as_ref()).unwrap(),
            };
            real.pairs::<mlua::Value, mlua::Value>().count() == own.0.len()
                && own.0.iter().all(|(key, value)| is_same(value, &at(key)))
        }
        _ => false,
    }
}

fn run_in_lua(source: &str, value: &Value) -> bool {
    let real = mlua::Lua::new();
    real.load(source).exec().unwrap();
    is_same(value, &real.globals().get("data").unwrap())
}

fn values() -> impl Strategy<Value = Value<'static>> {
    let text = || "([\"'\\\\\n\r\t\0\\]\\[=-]|[0-9]|\\PC){0,12}";
    let number = prop_oneof![any::<i32>().prop_map(f64::from), proptest::num::f64::NORMAL];
    let leaf = prop_oneof![
        any::<bool>().prop_map(Value::from),
        number.prop_map(Value::from),
        text().prop_map(Value::from)
    ];
    leaf.prop_recursive(3, 24, 5, move |inner| {
        let names = proptest::collection::btree_map(text(), inner.clone(), 0..4);
        (proptest::collection::vec(inner, 0..4), names)
            .prop_map(|(items, names)| Table::list(items).with(names.into_iter().collect()).into())
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn what_is_written_reads_back_the_same_here_and_in_lua(value in values()) {
        let table = table! { "value" => value };
        let (source, table) = (lua::assignment("data", &table), Value::from(table));
        prop_assert!(run_in_lua(&source, &table));
        let globals = lua::assignments(source.as_bytes()).unwrap();
        prop_assert_eq!(globals.get("data"), Some(&table));
    }

    #[test]
    fn a_log_reads_the_same_wherever_its_chunks_break(padding in 130_000usize..131_200) {
        let padded = LOG.replacen('\n', &format!("\n{}\n", "x".repeat(padding)), 1);
        prop_assert_eq!(format!("{:?}", read(padded).unwrap()), format!("{:?}", read(LOG).unwrap()));
    }

    #[test]
    fn a_track_ends_at_the_last_fix_and_is_thinned(steps in proptest::collection::vec((1u32..40, any::<i16>()), 1..200)) {
        let (mut text, mut second) = ("FileType=text/acmi/tacview\n1,Type=Air+FixedWing\n".to_owned(), 0);
        for (wait, east) in &steps {
            second += wait;
            text += &format!("#{second}\n1,T=|||{east}|\n");
        }
        let Ok(File::Recording(recording)) = read(text) else { panic!() };
        let track = &recording.kept[0].track;
        prop_assert_eq!(track.last()
            .map(|fix| (fix.second, fix.at[1])), Some((second.into(), steps[steps.len() - 1].1.into())));
        prop_assert!(track.len() as u32 <= second / 15 + 2);
    }
}

#[test]
fn lua_as_people_and_old_editors_write_it() {
    let source = "\u{feff}data = { 1, -2.5e-3; 'it\\'s', [[\nlong ]=] ]], [==[a]]b]==], --[[ \
                  no\n]] [9] = true, name = \"\\76\\195\\188\\n\\\r\n\", gone = nil, [ \"k\" ] = \
                  {} }\r\n";
    assert!(run_in_lua(
        source.trim_start_matches('\u{feff}'),
        lua::assignments(source.as_bytes()).unwrap().get("data").unwrap()
    ));
    for code in [
        "data = os.execute('x')",
        "data = { function() end }",
        "data = 1 + 1",
        "data = {",
        "data = \"open\nx\"",
        "print(1)",
    ] {
        assert!(lua::assignments(code.as_bytes()).is_err(), "{code}");
    }
    assert_eq!(
        lua::assignments(b"a = 1\nb = {\n 1 2 }").unwrap_err().to_string(),
        "line 3: expected `,` or `}`"
    );
}

#[test]
fn a_log_gives_its_runs_and_no_name_can_forge_a_line() {
    for text in [LOG.to_owned(), format!("\u{feff}{}", LOG.replace('\n', "\r\n"))] {
        let mut marked = Vec::new();
        let bytes =
            [text.as_bytes(), b"2026-01-01 20:06:00.000 INFO    SCRIPTING (Main): MARK \xff two"]
                .concat();
        let runs = log::read(&bytes[..], "MARK", |_, line| {
            let _: () = marked.push(line.message.to_owned());
            Ok(())
        })
        .unwrap();
        assert_eq!(marked, ["MARK one", "MARK \u{fffd} two"]);
        let [run] = &runs[..] else { panic!("{runs:?}") };
        assert_eq!((run.file_name.as_deref(), run.events.has_ended), (Some("night.miz"), true));
        assert_eq!(
            [Coalition::Red, Coalition::Blue].map(|side| run.events.lost(Class::Air, side)),
            [1, 0]
        );
    }
}

#[test]
fn files_are_known_by_their_content() {
    assert!(matches!(read(zipped("anything", LOG.as_bytes())), Ok(File::Log(_))));
    assert!(
        matches!(read(DEBRIEF), Ok(File::Debrief(run)) if run.events.lost(Class::Air, Coalition::Blue) == 1)
    );
    assert!(matches!(
        read(Mission::blank(Theatre::named("caucasus").unwrap()).to_miz()),
        Ok(File::Mission(_))
    ));
    for bytes in
        [RECORDING.replace('\n', "\r\n").into_bytes(), zipped("x.txt.acmi", RECORDING.as_bytes())]
    {
        let Ok(File::Recording(recording)) = read(bytes) else { panic!() };
        let [aircraft] = recording.aircraft().collect::<Vec<_>>()[..] else { panic!() };
        assert_eq!(
            (recording.objects, recording.removals, aircraft.pilot.as_str(), aircraft.removed),
            (2, 1, "A, B", Some(40.5))
        );
        assert_eq!(
            aircraft.track.iter().map(|fix| fix.at).collect::<Vec<_>>(),
            [[700.0, 500.0], [700.0, 900.0]]
        );
    }
    for other in ["", "Dear diary", "options = {}"] {
        assert!(matches!(read(other), Err(Error::Unknown)), "{other}");
    }
}

#[test]
fn bombs_deep_nesting_and_endless_lines_meet_a_limit() {
    let refusal = |bytes: &[u8]| read(bytes).unwrap_err().to_string();
    let spaces = |megabytes: u64| io::repeat(b' ').take(megabytes << 20);
    assert!(refusal(&zipped("mission", spaces(129))).contains("128 MB unpacked"));
    assert!(
        refusal(&zipped("dcs.log", LOG.as_bytes().chain(spaces(20))))
            .contains("200 times its size")
    );
    assert!(
        refusal(format!("events = {}", "{".repeat(1 << 20)).as_bytes()).contains("nest 100 deep")
    );
    assert!(
        refusal(format!("events = {{{}}}", "1,".repeat(3_000_001)).as_bytes())
            .contains("3 million entries")
    );
    assert!(
        refusal(format!("FileType=text/acmi/tacview\n{}", "a\\\n".repeat(1 << 20)).as_bytes())
            .contains("1 MB")
    );
    let endless = log::read(LOG.as_bytes().chain(io::repeat(b'x')), "MARK", |_, _| Ok(()));
    assert!(endless.unwrap_err().to_string().contains("bytes in a line"));
}

#[test]
fn a_zip_that_lies_about_its_size_is_refused() {
    let mut bomb = zipped("mission", io::repeat(b' ').take(4 << 20));
    let size = (4_u32 << 20).to_le_bytes();
    while let Some(at) = bomb.windows(4).position(|bytes| bytes == size) {
        bomb[at..at + 4].copy_from_slice(&100_u32.to_le_bytes());
    }
    assert!(read(bomb).is_err());
}

/// `FUZZ_ROUNDS` makes the run longer.
#[test]
fn no_mutation_of_any_file_panics() {
    let mission = "mission = { theatre = 'Normandy', coalition = { { country = { { plane = { \
                   group = { { groupId = 1, units = { { unitId = 2, name = 'DictKey_1' } } } } } \
                   } } } } }";
    let seeds = [
        LOG.as_bytes(),
        DEBRIEF.as_bytes(),
        RECORDING.as_bytes(),
        mission.as_bytes(),
        &zipped("mission", mission.as_bytes()),
    ]
    .map(<[u8]>::to_vec);
    let (mut rng, mut accepted) = (fastrand::Rng::with_seed(1), 0);
    let rounds = std::env::var("FUZZ_ROUNDS").map_or(4000, |rounds| rounds.parse().unwrap());
    for round in 0..rounds {
        let mut bytes = seeds[round % seeds.len()].clone();
        for _ in 0..rng.usize(1..6) {
            let (at, length) = (rng.usize(..bytes.len()), rng.usize(..12));
            let insert: Vec<u8> = match rng.u8(..3) {
                0 => (0..rng.usize(1..4))
                    .map(|_| *rng.choice(b"{}[]=,\"'\\\n-#|9e.\xff\xc3").unwrap())
                    .collect(),
                1 => bytes.iter().copied().skip(rng.usize(..bytes.len())).take(20).collect(),
                _ => vec![rng.u8(..)],
            };
            bytes.splice(at..bytes.len().min(at + length), insert);
        }
        accepted += usize::from(
            read(if round % seeds.len() == 3 { zipped("mission", &bytes[..]) } else { bytes })
                .is_ok(),
        );
    }
    assert!((rounds / 5..rounds).contains(&accepted), "{accepted} of {rounds} were read");
}

#[test]
fn positions_have_the_coordinates_that_pyproj_gives() {
    for (name, at, expected) in [
        ("Normandy", [181_920.09, 85_960.07], [51.082_915, 1.019_371]),
        ("TheChannel", [-16_951.69, 45_167.69], [50.7287, 2.231_933]),
        ("Caucasus", [-26_437.28, 458_048.84], [44.681_285, 40.035_254]),
    ] {
        let found = Theatre::named(name).unwrap().projection.coordinates([at])[0];
        assert!(
            (0..2).all(|axis| (found[axis] - expected[axis]).abs() < 2e-6),
            "{name}: {found:?}"
        );
    }
}
