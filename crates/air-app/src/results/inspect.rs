//! What any of DCS's files holds, without a campaign.

use std::io::{Read, Seek};

use adjutant_air::{Side, Unit, words::count};
use adjutant_dcs::{Coalition, File, events::Class, log::Run};
use adjutant_host::{Error, Report, Result};
use serde_json::{Value, json};

use super::{Submission, records::Found};

pub fn inspect(name: &str, file: impl Read + Seek) -> Result<Report> {
    let Submission { file, scripts, .. } = Submission::read(name, file)?;
    let (kind, runs) = match file {
        File::Mission(archive) => {
            let mission =
                archive.mission().map_err(|error| Error::Invalid(format!("{name}: {error}")))?;
            let (theatre, units, modules) =
                (mission.theatre(), mission.units().count(), mission.required_modules());
            let json = json!({
                "kind": "mission",
                "theatre": theatre,
                "units": units,
                "required_modules": modules,
            });
            return Ok(Report::new(
                json,
                format!("A mission on {theatre}, with {}.", count(units, "unit")),
            ));
        }
        File::Recording(recording) => {
            let (objects, aircraft, removals) =
                (recording.objects, recording.aircraft().count(), recording.removals);
            let json = json!({
                "kind": "recording",
                "title": recording.title,
                "objects": objects,
                "aircraft": aircraft,
                "removals": removals,
                "seconds": recording.end,
            });
            return Ok(Report::new(
                json,
                format!(
                    "A recording of {:.0} minutes, with {} and {aircraft} aircraft among them.",
                    recording.end / 60.0,
                    count(objects, "object")
                ),
            ));
        }
        File::Log(runs) => ("log", runs),
        File::Debrief(run) => ("debrief", vec![run]),
    };
    let missions: Vec<_> = runs
        .iter()
        .enumerate()
        .flat_map(|(index, run)| {
            let own: Vec<_> = scripts.iter().filter(|found| found.run == index).map(Some).collect();
            if own.is_empty() { vec![None] } else { own }
                .into_iter()
                .map(move |script| describe(run, script))
        })
        .collect();
    let lines = missions.iter().map(|mission| {
        let (lost, name) =
            (&mission["aircraft_lost"], mission["file_name"].as_str().unwrap_or("(no name)"));
        format!(
            "\n  {name}: {} red and {} blue aircraft lost{}",
            lost["red"],
            lost["blue"],
            if mission["ended"] == true { "" } else { ", no end" }
        )
    });
    let text =
        format!("A {kind} of {}.{}", count(missions.len(), "mission"), lines.collect::<String>());
    Ok(Report::new(json!({ "kind": kind, "missions": missions }), text))
}

/// Losses by Adjutant's records if the run has them, or else by DCS's own events.
fn describe(run: &Run, found: Option<&Found>) -> Value {
    let facts = found.map(|found| found.script.facts(u32::MAX));
    let lost = |class: Class| {
        let of = |side, coalition| match &facts {
            Some(facts) => {
                let dead = facts
                    .iter()
                    .filter(|(_, facts)| facts.has("dead"))
                    .filter_map(|(name, _)| name.parse::<Unit>().ok());
                dead.filter(|unit| {
                    unit.side == side
                        && !unit.kind.is_structure()
                        && unit.kind.is_aircraft() == (class == Class::Air)
                })
                .count()
            }
            None => run.events.lost(class, coalition),
        };
        json!({ "red": of(Side::Axis, Coalition::Red), "blue": of(Side::Allies, Coalition::Blue) })
    };
    json!({
        "file_name": run.file_name,
        "started": run.started,
        "ended": run.events.has_ended || found.is_some_and(|found| found.script.has_ended),
        "aircraft_lost": lost(Class::Air),
        "ground_lost": lost(Class::Ground),
        "script_errors": run.script_errors,
        "adjutant": found.map(|found| json!({
            "stamp": found.stamp,
            "records": found.script.last_number,
            "missing": found.script.gaps,
            "seconds": found.script.last_second,
        })),
    })
}
