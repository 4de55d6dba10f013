//! A5: what happened in a mission. A unit that a tally does not name is as it was.

use std::{borrow::Cow, collections::BTreeSet};

use adjutant_engine::Faults;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    BySide, Campaign, Kind, Seat, Side, Unit, map::Point, mission::Operation, plan::Role,
    view::Landmark, words::check_length,
};

/// The most characters of a note, a piece of evidence or a remark.
pub const LONGEST_NOTE: usize = 500;
/// The most sightings, and the most remarks, of one tally.
pub const MOST_ITEMS: usize = 2000;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Tally {
    pub source: Source,
    /// When the server started the run that this is of. Rulings outlast a new tally of one run.
    pub run: Option<String>,
    /// Whether the record breaks off before the mission's end.
    pub unfinished: bool,
    pub findings: Vec<Finding>,
    pub sightings: Vec<Sighting>,
    pub remarks: Vec<Remark>,
}

adjutant_engine::word! {
    /// Where a tally comes from.
    #[derive(Default)]
    pub enum Source {
        /// Typed in by a person.
        #[default]
        Hand,
        /// The battle model: nobody flew the mission.
        Model,
        /// The server's files.
        Log,
        /// The mission does not count, as if it had been skipped.
        Void,
    }
}

adjutant_engine::word! {
    /// What became of a unit, from best to worst.
    #[strum(serialize_all = "lowercase")]
    pub enum Outcome {
        /// A truck that reached its destination.
        Arrived,
        /// As it was before the mission.
        Ready,
        /// Aircraft only.
        Damaged,
        Lost,
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Finding {
    pub unit: Unit,
    pub outcome: Outcome,
    /// When, in seconds from the mission's start.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub second: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at: Option<Point>,
    /// Whether the enemy's bombers destroyed it on the ground, which Lucky Strike counts.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub bombed: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pilot: Option<String>,
    /// What its pilot is credited with.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub kills: Vec<Kind>,
    #[serde(default, skip_serializing_if = "str::is_empty")]
    pub evidence: Cow<'static, str>,
    /// What the record cannot prove. The outcome is then only the proposed answer.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub question: Option<String>,
    /// Why its commander disputes the outcome.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub challenge: Option<String>,
    /// Whether a person decided the outcome.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub ruled: bool,
}

/// One pilot's part in a mission.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct LogbookEntry {
    pub pilot: String,
    pub role: Role,
    pub aircraft: String,
    pub outcome: Outcome,
    pub kills: Vec<Kind>,
    pub modelled: bool,
}

/// A10: something of the enemy's that a side's aircraft reported.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(deny_unknown_fields)]
pub struct Sighting {
    pub by: Side,
    pub kind: Kind,
    pub at: Point,
}

/// Something for the referee to know, and for `side` if one is named.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Remark {
    pub side: Option<Side>,
    pub text: String,
}

/// A person's ruling. Both sides are told the note; only a unit's owner sees the rest.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Correction {
    pub attacker: Side,
    pub units: Vec<Unit>,
    pub outcome: Outcome,
    #[serde(default)]
    pub bombed: bool,
    pub note: String,
}

impl Outcome {
    /// The outcomes that a unit of `kind` can have.
    pub fn possible(kind: Kind) -> &'static [Self] {
        match kind {
            Kind::Fighter | Kind::Bomber => &[Self::Ready, Self::Damaged, Self::Lost],
            Kind::Truck => &[Self::Ready, Self::Arrived, Self::Lost],
            _ => &[Self::Ready, Self::Lost],
        }
    }
}

impl Finding {
    pub fn new(unit: Unit, outcome: Outcome, evidence: impl Into<Cow<'static, str>>) -> Self {
        Self {
            unit,
            outcome,
            second: None,
            at: None,
            bombed: false,
            pilot: None,
            kills: Vec::new(),
            evidence: evidence.into(),
            question: None,
            challenge: None,
            ruled: false,
        }
    }
}

impl Tally {
    /// The finding on `unit`, which is added if there is none.
    pub fn finding_mut(&mut self, unit: Unit) -> &mut Finding {
        let index =
            self.findings.iter().position(|finding| finding.unit == unit).unwrap_or_else(|| {
                self.findings.push(Finding::new(unit, Outcome::Ready, ""));
                self.findings.len() - 1
            });
        &mut self.findings[index]
    }

    pub(crate) fn check(&self, units: Option<&[Unit]>, faults: &mut Faults) {
        if self.source == Source::Void && !self.findings.is_empty() {
            faults.add("A5", "a void mission has no findings");
        }
        if self.findings.len().max(self.sightings.len()).max(self.remarks.len()) > MOST_ITEMS {
            return faults.add(
                "A5",
                format!(
                    "a tally may have {MOST_ITEMS} findings, and as many sightings and remarks"
                ),
            );
        }
        let mut named = BTreeSet::new();
        faults.each("findings", &self.findings, |faults, finding| {
            check_outcome(finding.unit, finding.outcome, units, faults);
            if !named.insert(finding.unit) {
                faults.add("A5", format!("{} is named twice", finding.unit));
            }
            let texts = [&finding.pilot, &finding.question, &finding.challenge]
                .into_iter()
                .flatten()
                .map(String::as_str);
            texts
                .chain([&*finding.evidence])
                .for_each(|text| check_length("a text", text, LONGEST_NOTE, faults));
        });
        faults.each("remarks", &self.remarks, |faults, remark| {
            check_length("a remark", &remark.text, LONGEST_NOTE, faults);
        });
    }
}

impl Correction {
    pub(crate) fn check(&self, units: Option<&[Unit]>, faults: &mut Faults) {
        if !(1..=MOST_ITEMS).contains(&self.units.len()) {
            return faults.add(
                "A5",
                format!(
                    "a correction names 1 to {MOST_ITEMS} units; this one names {}",
                    self.units.len()
                ),
            );
        }
        self.units.iter().for_each(|&unit| check_outcome(unit, self.outcome, units, faults));
        if self.note.trim().is_empty() {
            faults.add("A5", "a correction needs a note, which both sides will see");
        }
        check_length("a note", &self.note, LONGEST_NOTE, faults);
    }
}

fn check_outcome(unit: Unit, outcome: Outcome, units: Option<&[Unit]>, faults: &mut Faults) {
    match units {
        None => faults.add(
            "A10",
            "the organiser sees a mission's units once it has a tally: report an empty one, then \
             correct it",
        ),
        Some(units) if !units.contains(&unit) => {
            faults.add("A5", format!("{unit} is not in this mission"));
        }
        Some(_) => {}
    }
    if !Outcome::possible(unit.kind).contains(&outcome) {
        faults.add("A5", format!("{unit} cannot be {outcome}"));
    }
}

/// The part of a tally that a seat may know. Pilots and the public wait until it is closed.
#[derive(Debug, Serialize, JsonSchema)]
pub struct TallyView<'a> {
    pub source: Source,
    pub unfinished: bool,
    /// A commander's own; all for the referee and the organiser.
    pub findings: Vec<Cow<'a, Finding>>,
    /// Each side's hangars and buildings that were destroyed.
    pub ruins: BySide<Vec<Landmark>>,
    pub remarks: Vec<&'a str>,
    /// Whether each side has accepted. A commander learns this only of themselves.
    pub accepted: BySide<Option<bool>>,
}

impl<'a> TallyView<'a> {
    pub(crate) fn new(
        campaign: &Campaign,
        operation: &'a Operation,
        seat: Seat,
        sees_all: bool,
    ) -> Option<Self> {
        let is_staff = sees_all || seat.is_staff();
        let tally =
            operation.tally.as_ref().filter(|_| is_staff || matches!(seat, Seat::Commander(_)))?;
        let knows = |side| is_staff || seat == Seat::Commander(side);
        let findings =
            tally.findings.iter().filter(|finding| knows(finding.unit.side)).map(|finding| {
                match seat {
                    // Guns may stand in the same places next week, and the organiser may fly against them.
                    Seat::Organiser if !sees_all => {
                        Cow::Owned(Finding { at: None, ..finding.clone() })
                    }
                    _ => Cow::Borrowed(finding),
                }
            });
        let ruins = BySide::new(|side| {
            let lost = tally.findings.iter().filter(|finding| {
                finding.unit.side == side
                    && finding.unit.kind.is_structure()
                    && finding.outcome == Outcome::Lost
            });
            let ruin = |&Finding { unit, .. }| {
                Some(Landmark {
                    kind: unit.kind,
                    at: campaign.camps[side].forces.site(unit.kind, unit.number)?.at,
                    standing: false,
                })
            };
            let mut ruins: Vec<_> = lost.filter_map(ruin).collect();
            ruins.sort_by_key(|ruin| ruin.at);
            ruins
        });
        let remarks = tally.remarks.iter().filter(|remark| remark.side.map_or(is_staff, knows));
        Some(Self {
            source: tally.source,
            unfinished: tally.unfinished,
            findings: findings.collect(),
            ruins,
            remarks: remarks.map(|remark| remark.text.as_str()).collect(),
            accepted: BySide::new(|side| knows(side).then_some(operation.accepted[side])),
        })
    }
}
