//! A ruleset's faults name the file, the line and the field.

use adjutant_air::rules::{BUILT_IN, Ruleset};
use adjutant_engine::{Faults, content::Source};

fn read(text: &str) -> Result<Ruleset, String> {
    let source = Source { name: "mine.toml", text };
    let rules: Ruleset = source.parse().map_err(|error| error.to_string())?;
    Faults::collect(|faults| rules.check(faults))
        .map_err(|refusal| source.blame(&refusal).to_string())?;
    Ok(rules)
}

#[test]
fn each_fault_has_its_line_and_field() {
    for (old, new, expected) in [
        ("fighter = 10", "fighter = \"ten\"", "`prices.fighter`: invalid type: string \"ten\""),
        ("fighter = 10", "fighter = -1", "`prices.fighter`: invalid value"),
        ("fighter = 10", "fighter = 0", "`prices.fighter`: must be from 1 to 10000; it is 0"),
        ("fighter = 10", "figther = 10", "unknown field `figther`"),
        ("fighter = 10", "fighter = = 10", ""),
        (
            "last_week = 52",
            "last_week = 201",
            "`campaign.last_week`: must be from 1 to 200; it is 201",
        ),
        ("sight_nm = 2.0", "sight_nm = nan", "`intel.sight_nm`: must be from 0 to 20"),
        (
            "first_day = [1944, 6, 6]",
            "first_day = [1944, 2, 30]",
            "`campaign.first_day`: must be a date",
        ),
        ("points = 30 }", "points = 0 }", "`cards[11].effect.points`: must be from 1"),
        ("minutes = [10, 20]", "minutes = [20, 10]", "`cards[6].effect.minutes`"),
        (
            "name = \"Shell Game\"",
            "name = \"Lucky Strike\"",
            "`cards[1].name`: each card needs a name of its own",
        ),
        ("theatre = \"Normandy\"", "theatre = \"Mars\"", "`theatre`: there is no [theatres.Mars]"),
    ] {
        let line = BUILT_IN[..BUILT_IN.find(old).unwrap()].lines().count()
            + usize::from(BUILT_IN[..BUILT_IN.find(old).unwrap()].ends_with('\n'));
        let error = read(&BUILT_IN.replacen(old, new, 1)).unwrap_err();
        assert!(
            error.starts_with(&format!("mine.toml, line {line}")) && error.contains(expected),
            "{new} is on line {line}, but: {error}"
        );
    }
}

#[test]
fn all_faults_are_listed_at_once() {
    let error = read(
        &BUILT_IN
            .replace("percent = 35", "percent = 30")
            .replace("max_pilots = 8", "max_pilots = 3"),
    )
    .unwrap_err();
    assert!(
        error.contains("`weather`: the chances must add up to 100; these make 90")
            && error.contains("`fighters.max_pilots`"),
        "{error}"
    );
}

#[test]
fn a_file_saved_on_windows_reads_the_same() {
    assert_eq!(read(&format!("\u{feff}{}", BUILT_IN.replace('\n', "  \r\n"))), read(BUILT_IN));
    assert!(read(BUILT_IN).is_ok());
}
