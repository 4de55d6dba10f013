//! The rulebook, with a ruleset's own numbers in it.
//!
//! In `rulebook.md`, `{a.b}` is a field of the ruleset, and `{a.b?yes|no}` chooses by one.

use adjutant_air::{
    Side,
    rules::{Approach, Effect, Ruleset},
    words::thousands,
};
use serde_json::{Value, json};

pub fn markdown(rules: &Ruleset) -> String {
    let mut values = json!(rules);
    for (name, text) in passages(rules) {
        values[name] = text.into();
    }
    let mut pieces = include_str!("../rulebook.md").split(['{', '}']);
    let mut text = String::new();
    while let Some(plain) = pieces.next() {
        text.push_str(plain);
        text.extend(pieces.next().map(|placeholder| fill(placeholder, &values)));
    }
    text
}

fn fill(placeholder: &str, values: &Value) -> String {
    let (path, choices) = placeholder.split_once('?').unwrap_or((placeholder, ""));
    let value = values
        .pointer(&format!("/{}", path.replace('.', "/")))
        .unwrap_or_else(|| panic!("the ruleset has no {path}"));
    match (choices.split_once('|'), value) {
        (Some((_, no)), Value::Null | Value::Bool(false)) => no.to_owned(),
        (Some((yes, _)), _) => yes.to_owned(),
        (_, Value::String(text)) => text.clone(),
        (_, Value::Object(by_type)) => {
            by_type.values().filter_map(Value::as_u64).sum::<u64>().to_string()
        }
        (_, number) => number.as_u64().map_or_else(
            || number.as_f64().unwrap_or_default().to_string(),
            |whole| thousands(whole as u32),
        ),
    }
}

/// The parts that are more than one number.
fn passages(rules: &Ruleset) -> [(&'static str, String); 6] {
    let bombers = &rules.bombers;
    let scarce_at = Side::BOTH.map(|side| rules.scarce_at(side));
    let approach = match rules.theatre_rules().approach {
        Approach::Straight => "the time is the straight distance to the nearest target, at the \
                               highest planned speed in still air."
            .to_owned(),
        Approach::Route => format!(
            "the time is the length of the route, at the highest planned speed in still air; \
             until its last {} minutes it keeps {} NM from every target.",
            bombers.final_minutes, bombers.standoff_nm
        ),
    };
    let speeds = bombers
        .speed_limits
        .iter()
        .map(|limit| format!("{} ft | {} kt", thousands(limit.from_ft), limit.kt));
    let skies = rules.weather.iter().map(|(sky, row)| {
        format!("{sky} | {}% | {} to {}", row.percent, row.range[0], row.range[1])
    });
    let winds = rules.wind.iter().map(|(wind, row)| {
        format!("{wind} | {}% | {} to {}", row.percent, row.range[0], row.range[1])
    });
    let cards = rules.cards.iter().filter(|card| card.copies > 0).map(|card| {
        let (dagger, copies) = (
            if card.effect.needs_missions() { " †" } else { "" },
            if card.copies > 1 { format!(" ×{}", card.copies) } else { String::new() },
        );
        format!(
            "{}{dagger}{copies} | {} | {} | {}",
            escape(&card.name),
            card.value,
            card.effect,
            told(&card.effect)
        )
    });
    let more_prices =
        [("hangar", rules.prices.hangar), ("repair", rules.prices.repair)].map(|(name, price)| {
            price.map_or(String::new(), |price| format!("\n| {name} | {price} | |"))
        });
    [
        (
            "scarce_at",
            if scarce_at[0] == scarce_at[1] {
                scarce_at[0].to_string()
            } else {
                format!("{} (Allies) or {} (Axis)", scarce_at[0], scarce_at[1])
            },
        ),
        ("approach", approach),
        ("speed_limits", table(&format!("From | Highest {} airspeed", bombers.limits_are), speeds)),
        (
            "weather",
            [table("Sky | Chance | Cloud density", skies), table("Wind | Chance | m/s", winds)]
                .join("\n\n"),
        ),
        ("cards", table("Card | Value | Effect | The enemy is told", cards)),
        ("more_prices", more_prices.concat()),
    ]
}

fn told(effect: &Effect) -> &'static str {
    match effect {
        Effect::Weather { .. } => "only the weather",
        Effect::Supplies { weeks_ahead: 0, .. } => "when the missions are made; never where",
        Effect::Supplies { .. } => "at once; never where",
        Effect::RemoveFlak { .. } | Effect::RemoveAaa { .. } | Effect::Sabotage { .. } => "at once",
        _ if effect.needs_missions() => "after the missions",
        _ => "nothing",
    }
}

fn table(heading: &str, rows: impl Iterator<Item = String>) -> String {
    let rule = heading.split('|').map(|_| "---").collect::<Vec<_>>().join(" | ");
    [heading.to_owned(), rule]
        .into_iter()
        .chain(rows)
        .map(|row| format!("| {row} |"))
        .collect::<Vec<_>>()
        .join("\n")
}

/// A card's name is an organiser's text, and stays text.
fn escape(text: &str) -> String {
    let escaped = text.chars().map(|letter| match letter {
        _ if letter.is_control() => " ".to_owned(),
        _ if letter.is_ascii_punctuation() && letter != '\'' => format!("\\{letter}"),
        _ => letter.to_string(),
    });
    escaped.collect()
}
