//! The other sources of a tally: DCS's own events, and a Tacview recording. They check the
//! script's records, and stand in for them when there are none.

use std::collections::BTreeMap;

use adjutant_air::{
    Kind, Unit,
    map::{NM, Point},
    mission::Mission,
    sortie::{End, Sortie},
    tally::{Finding, Outcome, Tally},
};
use adjutant_dcs::{
    acmi::{self, Object, Recording},
    events::{Class, Events},
    miz,
};
use serde::{Deserialize, Serialize};

/// An aircraft slower than this many m/s, or unmoved for this many seconds, is on the ground.
const TAXI_SPEED: f64 = 20.0;
const STILL_SECONDS: f64 = 10.0;

/// What one source says.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Witness {
    /// As in "DCS's event lines say…".
    pub name: String,
    pub tally: Tally,
    /// The units that it shows to have lasted to the end.
    pub survivors: Vec<Unit>,
    pub tracks: BTreeMap<Unit, Vec<Point>>,
}

/// What DCS calls each unit of a mission.
pub struct Names(Vec<Named>);

struct Named {
    unit: Unit,
    id: u32,
    type_id: String,
    at: Point,
    /// A slot's group is its side and callsign, and then perhaps a pilot, who may have changed.
    slot: Option<String>,
}

fn callsign(group: &str) -> String {
    group.split(' ').take(3).collect::<Vec<_>>().join(" ")
}

impl Names {
    pub fn of(miz: &miz::Mission) -> Self {
        let named = miz.units().filter_map(|placed| {
            let unit: Unit = placed.name.parse().ok()?;
            Some(Named {
                unit,
                id: placed.id,
                type_id: placed.type_id.to_owned(),
                at: placed.at.into(),
                slot: (unit.kind == Kind::Fighter).then(|| callsign(placed.group)),
            })
        });
        Self(named.collect())
    }

    fn by_id(&self, id: u32) -> Option<&Named> {
        self.0.iter().find(|named| named.id == id)
    }

    fn of_object(&self, object: &Object) -> Option<Unit> {
        let (name, slot) = (object.pilot.parse::<Unit>().ok(), Some(callsign(&object.group)));
        let by_slot = self.0.iter().find(|named| named.slot == slot);
        by_slot
            .or_else(|| self.0.iter().find(|named| Some(named.unit) == name))
            .map(|named| named.unit)
    }

    /// Whether events from a file without a stamp can be of this mission, going by ids and types.
    pub fn fit(&self, events: &Events) -> bool {
        let fits = events.casualties().filter_map(|one| {
            self.by_id(one.unit_id)
                .map(|named| named.type_id == one.type_id)
                .or((one.class == Class::Air).then_some(false))
        });
        fits.reduce(|all, fits| all && fits).unwrap_or(false)
    }

    /// Whether a recording without a stamp is of this mission, going by where its guns stand and
    /// whose bombers fly.
    pub fn fit_recording(&self, recording: &Recording) -> bool {
        let named = recording.kept.iter().filter_map(|object| {
            Some((object.pilot.parse::<Unit>().ok()?, object.track.first()?.at))
        });
        let fits = named.map(|(unit, at)| {
            self.0.iter().any(|own| {
                own.unit == unit
                    && own.at.is_within(
                        if unit.kind.is_aircraft() { 10.0 * NM } else { 500.0 },
                        at.into(),
                    )
            })
        });
        fits.reduce(|all, fits| all && fits).unwrap_or(false)
    }
}

impl Witness {
    pub fn of_events(name: &str, events: &Events, names: &Names, mission: &Mission) -> Self {
        let mut findings = BTreeMap::<Unit, Finding>::new();
        for (casualty, named) in
            events.casualties().filter_map(|one| Some((one, names.by_id(one.unit_id)?)))
        {
            let (unit, killer) = (
                named.unit,
                casualty.killer.and_then(|id| names.by_id(id)).map(|named| named.unit),
            );
            let finding = match casualty.is_lost {
                true => Finding {
                    bombed: killer.is_some_and(|killer| {
                        killer.kind == Kind::Bomber && killer.side != unit.side
                    }) && casualty.class != Class::Air,
                    ..Finding::new(unit, Outcome::Lost, format!("Lost, by {name}."))
                },
                false if unit.kind.is_aircraft() => Finding {
                    question: Some("Did it get home? This source has no positions.".to_owned()),
                    ..Finding::new(unit, Outcome::Damaged, format!("Hit, by {name}."))
                },
                false => continue,
            };
            if findings.get(&unit).is_none_or(|old| old.outcome < finding.outcome) {
                findings.insert(unit, Finding { second: Some(casualty.second as u32), ..finding });
            }
        }
        // Each loss of an aircraft raises an event; a gun or building can die without one.
        let flyers = mission.flyers().into_iter().filter(|unit| {
            findings.get(unit).is_none_or(|finding| finding.outcome != Outcome::Lost)
        });
        let survivors = if events.has_ended { flyers.collect() } else { Vec::new() };
        Self::new(name, findings, !events.has_ended, survivors, mission)
    }

    /// Nothing if the recording has none of the mission's units.
    pub fn of_recording(recording: &Recording, names: &Names, mission: &Mission) -> Option<Self> {
        let (mut findings, mut survivors, mut tracks) =
            (BTreeMap::new(), Vec::new(), BTreeMap::new());
        let flyers = mission.flyers();
        for (object, unit) in
            recording.kept.iter().filter_map(|object| Some((object, names.of_object(object)?)))
        {
            let Some(last) = object.track.last().filter(|_| !tracks.contains_key(&unit)) else {
                continue;
            };
            let (second, at) =
                (object.removed.unwrap_or(recording.end) as u32, Point::from(last.at));
            // A server that stops removes everything at once.
            let removed = object.removed.filter(|&second| second < recording.end - STILL_SECONDS);
            if flyers.contains(&unit)
                && object.track.iter().any(|fix| !Point::from(fix.at).is_within(NM, at))
            {
                tracks.insert(unit, object.track.iter().map(|fix| fix.at.into()).collect());
                findings.insert(unit, sortie(unit, object, removed, recording, mission));
            } else if removed.is_some() && !flyers.contains(&unit) {
                let question =
                    Some("A recording shows only that it went away. Was it destroyed?".to_owned());
                findings.insert(
                    unit,
                    Finding {
                        second: Some(second),
                        at: Some(at),
                        question,
                        ..Finding::new(unit, Outcome::Lost, "Vanished from the recording.")
                    },
                );
            }
            // Whether a wrecked building is always removed is not known.
            survivors.extend(
                (removed.is_none()
                    && (flyers.contains(&unit)
                        || unit.kind != Kind::Fighter && !unit.kind.is_structure()))
                .then_some(unit),
            );
        }
        let is_ours = !findings.is_empty() || !survivors.is_empty();
        is_ours.then(|| Self {
            tracks,
            ..Self::new("the recording", findings, false, survivors, mission)
        })
    }

    fn new(
        name: &str,
        mut findings: BTreeMap<Unit, Finding>,
        unfinished: bool,
        survivors: Vec<Unit>,
        mission: &Mission,
    ) -> Self {
        for truck in mission.units().into_iter().filter(|unit| unit.kind == Kind::Truck) {
            let (outcome, question) = (
                if unfinished { Outcome::Ready } else { Outcome::Arrived },
                Some("Did it arrive?".to_owned()),
            );
            findings.entry(truck).or_insert_with(|| Finding {
                question,
                ..Finding::new(truck, outcome, format!("Not lost, by {name}."))
            });
        }
        Self {
            name: name.to_owned(),
            tally: Tally {
                unfinished,
                findings: findings.into_values().collect(),
                ..Tally::default()
            },
            survivors,
            tracks: BTreeMap::new(),
        }
    }

    /// Adds a question to `tally` wherever this source disagrees with it on a loss.
    pub fn check(&self, tally: &mut Tally, until: u32, is_excused: impl Fn(Unit) -> bool) {
        let losses = self.tally.findings.iter().filter(|finding| {
            finding.outcome == Outcome::Lost && finding.second.is_none_or(|second| second <= until)
        });
        for loss in losses.filter(|loss| !is_excused(loss.unit)) {
            let finding = tally.finding_mut(loss.unit);
            if !matches!(finding.outcome, Outcome::Lost | Outcome::Arrived) {
                finding.question = Some(format!(
                    "By {} it was lost in minute {}. Was it?",
                    self.name,
                    loss.second.unwrap_or(0) / 60
                ));
            }
        }
        let is_doubted = |finding: &&mut Finding| {
            finding.outcome == Outcome::Lost
                && finding.evidence.starts_with(super::script::DESTROYED)
                && self.survivors.contains(&finding.unit)
        };
        for finding in tally.findings.iter_mut().filter(is_doubted) {
            finding.question =
                Some(format!("By {} it was never destroyed. Was it lost?", self.name));
        }
    }
}

fn sortie(
    unit: Unit,
    object: &Object,
    removed: Option<f64>,
    recording: &Recording,
    mission: &Mission,
) -> Finding {
    let (last, before) =
        (object.track[object.track.len() - 1], object.track[object.track.len().saturating_sub(2)]);
    let (second, at) = (object.removed.unwrap_or(recording.end), Point::from(last.at));
    let is_moving = second - last.second < STILL_SECONDS
        && at.distance(before.at.into()) > TAXI_SPEED * (last.second - before.second);
    let mut exits =
        mission.raids().filter_map(|(formation, _)| formation.outbound.last().map(|exit| exit.at));
    let mut parachutes = recording
        .kept
        .iter()
        .filter(|other| other.kind == acmi::Kind::Parachutist)
        .filter_map(|other| other.track.first());
    let has_parachute = parachutes
        .any(|fix| (fix.second - second).abs() < 60.0 && at.is_within(3.0 * NM, fix.at.into()));
    let end = match removed {
        _ if !is_moving => End::Down,
        None => End::Flying,
        Some(_) if unit.kind == Kind::Bomber && exits.any(|exit| exit.is_within(4.0 * NM, at)) => {
            End::Exited
        }
        Some(_) => End::Destroyed,
    };
    let mut finding =
        Sortie { unit, end, second: second as u32, at, damaged: false, broken: false }
            .judge(mission.setup, mission.sides[unit.side].forces);
    if end == End::Destroyed {
        finding.evidence = format!(
            "Vanished from the recording in flight{}.",
            if has_parachute { ", with a parachute near" } else { "" }
        )
        .into();
        finding.question = Some(
            "A recording shows only that it went away. Was it destroyed, or did its pilot leave?"
                .to_owned(),
        );
    }
    Finding { pilot: (unit.kind == Kind::Fighter).then(|| object.pilot.clone()), ..finding }
}
