use adjutant_engine::content::Source;

use crate::table::*;

fn faults(edits: &[(&str, &str)]) -> String {
    let text =
        edits.iter().fold(BUILT_IN.to_owned(), |text, (old, new)| text.replacen(old, new, 1));
    let source = Source { name: "mine.toml", text: &text };
    source
        .parse::<Pack>()
        .and_then(|pack| pack.linked().map_err(|faults| source.blame(&faults)))
        .unwrap_err()
        .to_string()
}

fn line_of(words: &str) -> usize {
    BUILT_IN.lines().position(|line| line.contains(words)).unwrap() + 1
}

#[test]
fn every_fault_has_its_line_and_cause() {
    let found = faults(&[
        (r#"objectives = ["Poland"]"#, r#"objectives = ["Polska"]"#),
        (r#"borders = ["Hamburg", "Bavaria""#, r#"borders = ["Bavaria""#),
        (
            r#"red = ["star", "star", "star", "card""#,
            r#"red = ["blank", "blank", "blank", "blank""#,
        ),
    ]);
    let unknown = format!(
        "mine.toml, line {}, `directives[0].objectives[0]`: there is no area called \"Polska\"",
        line_of("Case White")
    );
    assert_eq!(found.lines().next(), Some(unknown.as_str()));
    assert!(
        found.contains("Rhineland must list Hamburg too")
            && found.contains("`dice.red`: this die has only blank faces"),
        "{found}"
    );
    assert!(
        faults(&[(r#"red = ["star", "star", "star", "card", "blank", "blank"]"#, "red = []")])
            .contains("`dice.red`")
    );
}

#[test]
fn the_built_in_pack_has_its_size() {
    let sizes = [
        PACK.areas.len(),
        PACK.generals.len(),
        PACK.directives.len(),
        PACK.events.len(),
        PACK.combat_cards.len(),
        PACK.objectives.len(),
    ];
    assert_eq!(sizes, [50, 60, 50, 41, 30, 8]);
    assert!(PACK.scenarios.iter().map(|scenario| scenario.name.as_str()).eq(BUILT_IN_SCENARIOS));
}

#[test]
fn letter_case_and_stray_spaces_change_nothing() {
    let typed = [
        (r#"deck = "military""#, r#"deck = "Military""#),
        (r#"front = "east""#, r#"front = " EAST ""#),
        (r#"group = "old-guard""#, r#"group = "Old Guard""#),
        (r#"name = "Low Countries""#, "name = \"Low\u{a0}Countries \""),
    ];
    let text = typed.iter().fold(BUILT_IN.to_owned(), |text, (old, new)| {
        assert!(text.contains(old), "{old}");
        text.replace(old, new)
    });
    let pack: Pack = Source { name: "mine.toml", text: &text }.parse().unwrap();
    assert!(pack.linked().unwrap() == *PACK);
    assert!(faults(&[(typed[0].0, r#"deck = "Naval""#)]).contains("expected one of `military`"));
}
