//! All that the server's files have said of one mission, kept so that a person can choose among
//! its runs later. The files themselves hold addresses and account ids, and are never kept.

use std::collections::BTreeMap;

use adjutant_air::{
    Unit,
    map::Point,
    mission::{Mission, Resumption},
    tally::{Remark, Source, Tally},
    words::count,
};
use adjutant_host::{Host, Result};
use serde::{Deserialize, Serialize};

use super::{records::Script, script::Reading, witness::Witness};
use crate::{War, stamp::Stamp};

/// A server that loops a mission for a week makes fewer runs than this.
const MOST_RUNS: usize = 200;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Evidence {
    /// Oldest first.
    pub runs: Vec<Run>,
    pub debrief: Option<Witness>,
    pub recording: Option<Witness>,
    /// A person's choice, which a newer run that was flown overrides.
    pub choice: Option<Choice>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Run {
    /// By the server's clock, in UTC. It names the run.
    pub started: String,
    pub script: Option<Script>,
    pub events: Option<Witness>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Choice {
    pub started: String,
    /// Nothing after this minute counts.
    pub until_minute: Option<u32>,
}

impl Run {
    /// Whether anyone took off, as far as can be told.
    pub fn was_flown(&self) -> bool {
        match (&self.script, &self.events) {
            (Some(script), _) => !script.pilots().is_empty(),
            (None, events) => events.as_ref().is_some_and(|events| {
                events.tally.findings.iter().any(|finding| finding.second.is_some())
            }),
        }
    }

    /// Whether this adds nothing to `other`, being a cut-off or stripped copy of it.
    fn is_part_of(&self, other: &Self) -> bool {
        let losses = |run: &Self| {
            run.events
                .as_ref()
                .map(|events| (events.tally.findings.len(), !events.tally.unfinished))
        };
        match (&self.script, &other.script) {
            (Some(own), Some(others)) => {
                own.is_start_of(others)
                    && (own.last_number < others.last_number || losses(self) <= losses(other))
            }
            (None, None) => losses(self) < losses(other),
            (own, _) => own.is_none(),
        }
    }
}

impl Evidence {
    pub fn load(host: &Host, war: &War, mission: &Mission) -> Result<Self> {
        let stored = host.attachment(war, &Stamp::of(war, mission).to_string())?;
        Ok(stored.map(|json| serde_json::from_slice(&json)).transpose()?.unwrap_or_default())
    }

    pub fn add_run(&mut self, run: Run) {
        match self.runs.iter_mut().find(|old| old.started == run.started) {
            Some(old) if run.is_part_of(old) => {}
            Some(old) => *old = run,
            None => {
                self.choice.take_if(|choice| run.was_flown() && choice.started < run.started);
                self.runs.push(run);
                self.runs.sort_by(|a, b| a.started.cmp(&b.started));
            }
        }
        if self.runs.len() > MOST_RUNS {
            self.runs.remove(self.runs.iter().position(|run| !run.was_flown()).unwrap_or(0));
        }
    }

    /// The run that counts: the one chosen, or else the last that was flown, or else the longest.
    pub fn run(&self) -> Option<&Run> {
        let chosen = self
            .choice
            .as_ref()
            .and_then(|choice| self.runs.iter().find(|run| run.started == choice.started));
        let longest = || {
            self.runs.iter().max_by_key(|run| run.script.as_ref().map(|script| script.last_second))
        };
        chosen.or_else(|| self.runs.iter().rfind(|run| run.was_flown())).or_else(longest)
    }

    /// The tally by the best source, with a question wherever another disagrees.
    pub fn tally(&self, mission: &Mission) -> Option<Tally> {
        let (run, reading) = (self.run(), self.reading(mission));
        let until = self.until().unwrap_or(u32::MAX);
        let mut witnesses = run
            .and_then(|run| run.events.as_ref())
            .into_iter()
            .chain(&self.debrief)
            .chain(&self.recording);
        let mut remarks = Vec::new();
        let mut tally = match &reading {
            Some(reading) => reading.tally(),
            None => {
                let Witness { name, tally, .. } = witnesses.next()?;
                remarks.push(format!(
                    "There are no records of the mission's script, so this tally rests on {name}. \
                     Landings, damage and intel are missing from it."
                ));
                Tally {
                    findings: tally
                        .findings
                        .iter()
                        .filter(|finding| finding.second.is_none_or(|second| second <= until))
                        .cloned()
                        .collect(),
                    ..tally.clone()
                }
            }
        };
        for witness in witnesses {
            witness.check(&mut tally, until, |unit| {
                reading.as_ref().is_some_and(|reading| reading.is_excused(unit))
            });
        }
        if let Some(run) =
            run.filter(|_| self.runs.iter().filter(|run| run.was_flown()).count() > 1)
        {
            remarks.push(format!(
                "This mission was flown in {}. This is the one that started at {} UTC.",
                count(self.runs.iter().filter(|run| run.was_flown()).count(), "run"),
                run.started
            ));
        }
        remarks.extend(
            self.until().map(|second| format!("Nothing after minute {} counts.", second / 60)),
        );
        tally.remarks.extend(remarks.into_iter().map(|text| Remark { side: None, text }));
        Some(Tally {
            source: Source::Log,
            run: Some(run.map_or(String::new(), |run| run.started.clone())),
            ..tally
        })
    }

    /// The mission where its run ends, given the `tally` so far.
    pub fn resumption(&self, mission: &Mission, tally: &Tally) -> Option<Resumption> {
        let reading = self.reading(mission)?;
        let (underway, mut retired) = reading.poses();
        let earlier = mission.operation.resumed.as_ref();
        retired.extend(earlier.iter().flat_map(|earlier| &earlier.retired));
        Some(Resumption {
            second: earlier.map_or(0, |earlier| earlier.second).saturating_add(reading.until),
            tally: tally.clone(),
            underway,
            retired,
        })
    }

    /// The way that each aircraft went: finely from a recording, or else roughly from the script.
    pub fn tracks(&self, mission: &Mission) -> BTreeMap<Unit, Vec<Point>> {
        let recorded = self.recording.as_ref().map(|recording| recording.tracks.clone());
        recorded
            .or_else(|| self.reading(mission).map(|reading| reading.tracks()))
            .unwrap_or_default()
    }

    fn reading<'a>(&'a self, mission: &'a Mission) -> Option<Reading<'a>> {
        Some(Reading::new(mission, self.run()?.script.as_ref()?, self.until()))
    }

    fn until(&self) -> Option<u32> {
        self.choice.as_ref()?.until_minute.map(|minute| minute.saturating_mul(60))
    }
}
