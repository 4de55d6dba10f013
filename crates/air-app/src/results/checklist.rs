//! What a rehearsal's records say of a server.

use std::fmt;

use adjutant_air::{
    Kind, Unit,
    words::{count, list},
};
use adjutant_host::{Host, Result};
use serde::{Deserialize, Serialize};

use super::records::{Facts, Script};
use crate::{
    War,
    missions::rehearsal::{DEMOLISHED, FREE_SLOT},
};

pub(super) const ATTACHMENT: &str = "rehearsal";

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Check {
    pub topic: String,
    pub verdict: Verdict,
    pub detail: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Verdict {
    Works,
    Fails,
    /// The rehearsal did not get that far.
    Untried,
}

/// The checklist of the campaign's last rehearsal.
pub fn load(host: &Host, war: &War) -> Result<Option<Vec<Check>>> {
    Ok(host.attachment(war, ATTACHMENT)?.map(|json| serde_json::from_slice(&json)).transpose()?)
}

pub(super) fn of(script: &Script) -> Vec<Check> {
    let facts = script.facts(u32::MAX);
    let of = |name: &str| facts.get(name).copied().unwrap_or_default();
    let units: Vec<(Unit, Facts)> =
        facts.iter().filter_map(|(name, &facts)| Some((name.parse().ok()?, facts))).collect();
    let with = |kind: Option<Kind>, key: &str| {
        units
            .iter()
            .filter(|(unit, facts)| kind.is_none_or(|kind| unit.kind == kind) && facts.has(key))
            .map(|&(unit, _)| unit)
            .collect::<Vec<_>>()
    };
    let check = |topic: &str, is_tried: bool, works: bool, detail: String| Check {
        topic: topic.to_owned(),
        verdict: if works {
            Verdict::Works
        } else if is_tried {
            Verdict::Fails
        } else {
            Verdict::Untried
        },
        detail,
    };

    let error = of("~error")
        .text("text")
        .map_or(String::new(), |error| format!(" The script met an error: {error}"));
    let (bombed, is_over_target) = (with(Some(Kind::Bomber), "bombed"), script.last_second > 260);
    let demolished = of(&DEMOLISHED.to_string());
    let flak = of("~flak").number("bursts").unwrap_or(0);
    let struck = units
        .iter()
        .filter(|(unit, facts)| {
            unit.kind == Kind::Bomber && ["harm", "hit", "dead"].iter().any(|key| facts.has(key))
        })
        .count();
    let (refused, removed) = (with(None, "refused"), of("~lives").raw("removed"));
    let signs =
        [("harm", "life"), ("wing", "wing values"), ("tail", "tail values"), ("hit", "hit events")]
            .into_iter()
            .filter(|(key, _)| !with(Some(Kind::Fighter), key).is_empty());
    let signs: Vec<_> = signs.map(|(_, sign)| sign).collect();
    let (wet, missing, pilots) =
        (with(None, "wet"), with(None, "missing"), with(Some(Kind::Fighter), "flew"));
    let is_surveyed = of("~ground").has("checked");
    vec![
        check(
            "Logging",
            true,
            script.gaps == 0 && error.is_empty(),
            format!(
                "{} over {} minutes, {} missing.{error}",
                count(script.last_number, "record"),
                script.last_second / 60,
                script.gaps
            ),
        ),
        check(
            "Slot passwords",
            false,
            pilots.iter().any(|&unit| unit != FREE_SLOT),
            "Works once a pilot has flown a slot other than the TF-51D's.".to_owned(),
        ),
        check(
            "Bomb release",
            is_over_target,
            !bombed.is_empty(),
            format!("{} of 4 bombers released.", bombed.len()),
        ),
        check(
            "Building deaths",
            of("~rehearsal").has("demolished"),
            demolished.has("dead"),
            format!(
                "The building that was blown up was reported by: {}.",
                demolished.raw("how").unwrap_or("nothing").replace('.', ", ")
            ),
        ),
        check(
            "Flak",
            is_over_target,
            flak > 0,
            format!(
                "{}, and {struck} of 4 bombers hit. Tune [flak] in the ruleset to taste.",
                count(flak, "burst")
            ),
        ),
        check(
            "Second spawn",
            !refused.is_empty(),
            matches!(removed, Some("spectators" | "destroy")),
            match removed {
                Some("spectators") => "The pilot was sent to the spectators.",
                Some("destroy") => "The aircraft was removed.",
                Some(_) => {
                    "It was noticed and cost nothing, but the pilot could not be removed. Install \
                     the server hook."
                }
                None => {
                    "Nobody got into a second slot. With the server hook installed, nobody can."
                }
            }
            .to_owned(),
        ),
        check(
            "Damage values",
            of("~rehearsal").has("scratched"),
            !signs.is_empty(),
            format!("Damage to a pilot's aircraft showed in: {}.", list(signs)),
        ),
        check(
            "Placements",
            is_surveyed,
            is_surveyed && wet.is_empty() && missing.is_empty(),
            format!("In water: {}. Never appeared: {}.", list(wet), list(missing)),
        ),
    ]
}

impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:<8} {}: {}", self.verdict, self.topic, self.detail)
    }
}
