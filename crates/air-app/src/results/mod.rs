//! A server's files, back into tallies.

pub mod checklist;
mod evidence;
mod inspect;
pub mod records;
mod script;
mod witness;

use std::io::{Read, Seek};

use adjutant_air::{
    Action, BySide, Phase, Seat, Side,
    mission::Mission,
    tally::{Outcome, Source, Tally},
    words::count,
};
use adjutant_dcs::{File, log};
use adjutant_host::{Error, Host, Report, Result};
use serde_json::json;

pub use evidence::{Choice, Evidence, Run};
pub use inspect::inspect;

use self::{
    checklist::Check,
    records::{Collector, Found, MARKER},
    witness::{Names, Witness},
};
use crate::{War, missions, stamp::Stamp};

/// What was read from one file.
pub struct Submission {
    name: String,
    file: File,
    scripts: Vec<Found>,
}

/// Who is handing files in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sender {
    Person,
    /// `adjutant link`, which must not bring back a tally that a person has dropped, nor report a
    /// mission that ran with nobody in it.
    Link,
}

impl Submission {
    /// Reads any of DCS's files. `name` is for errors, and may be empty.
    pub fn read(name: &str, file: impl Read + Seek) -> Result<Self> {
        let mut collector = Collector::default();
        let file =
            File::read(file, MARKER, |run, line| collector.add(run, line)).map_err(|error| {
                match error {
                    adjutant_dcs::Error::Limit(_) => {
                        Error::TooLarge(blame(name, &error.to_string()))
                    }
                    _ => Error::Invalid(blame(name, &error.to_string())),
                }
            })?;
        Ok(Self { name: name.to_owned(), file, scripts: collector.found })
    }

    fn checklist(&self, war: &War) -> Option<Vec<Check>> {
        let stamp = Stamp::rehearsal(war).to_string();
        self.scripts
            .iter()
            .filter(|found| found.stamp == stamp)
            .max_by_key(|found| (found.script.pilots().len().min(1), found.started.as_str()))
            .map(|found| checklist::of(&found.script))
    }

    /// Adds what the file says of `mission` to `evidence`, and says whether it said anything.
    fn testify(
        &self,
        stamp: &Stamp,
        mission: &Mission,
        names: &Names,
        sender: Sender,
        evidence: &mut Evidence,
    ) -> bool {
        let is_ours = |run: &log::Run| {
            run.file_name
                .as_deref()
                .and_then(Stamp::in_file_name)
                .map_or_else(|| names.fit(&run.events), |named| named == *stamp)
        };
        let witness = |name, run: &log::Run| {
            (run.events.has_ended || run.events.casualties().next().is_some())
                .then(|| Witness::of_events(name, &run.events, names, mission))
        };
        match &self.file {
            File::Log(runs) => {
                let runs = runs.iter().enumerate().flat_map(|(index, run)| {
                    let scripts: Vec<_> =
                        self.scripts.iter().filter(|found| found.run == index).collect();
                    // Without a line for the mission's loading, events cannot be shared out.
                    let events = || witness("DCS's event lines", run).filter(|_| scripts.len() < 2);
                    let started = |found: &Found| {
                        if scripts.len() < 2 { run.started.clone() } else { found.started.clone() }
                    };
                    let own = scripts.iter().filter(|found| found.stamp == stamp.to_string());
                    let mut runs: Vec<_> = own
                        .map(|found| Run {
                            started: started(found),
                            script: Some(found.script.clone()),
                            events: events(),
                        })
                        .collect();
                    if scripts.is_empty() && is_ours(run) {
                        runs.extend(events().map(|events| Run {
                            started: run.started.clone(),
                            script: None,
                            events: Some(events),
                        }));
                    }
                    runs
                });
                runs.filter(|run| sender == Sender::Person || run.was_flown())
                    .map(|run| evidence.add_run(run))
                    .count()
                    > 0
            }
            File::Debrief(run) => is_ours(run)
                .then(|| witness("debrief.log", run))
                .flatten()
                .map(|debrief| evidence.debrief = Some(debrief))
                .is_some(),
            File::Recording(recording) => {
                let is_ours = recording
                    .title
                    .as_deref()
                    .and_then(Stamp::in_file_name)
                    .map_or_else(|| names.fit_recording(recording), |named| named == *stamp);
                is_ours
                    .then(|| Witness::of_recording(recording, names, mission))
                    .flatten()
                    .map(|recording| evidence.recording = Some(recording))
                    .is_some()
            }
            File::Mission(_) => false,
        }
    }

    /// Why the file says nothing of this week's missions.
    fn excuse(&self, war: &War) -> Error {
        let view = war.view(Seat::Referee);
        let named = match &self.file {
            File::Log(runs) => runs
                .iter()
                .filter_map(|run| run.file_name.as_deref())
                .filter_map(Stamp::in_file_name)
                .next_back(),
            File::Debrief(run) => run.file_name.as_deref().and_then(Stamp::in_file_name),
            File::Recording(recording) => recording.title.as_deref().and_then(Stamp::in_file_name),
            File::Mission(_) => {
                return Error::Invalid(blame(
                    &self.name,
                    "this is a mission file; results are in the server's Logs\\dcs.log",
                ));
            }
        };
        let is_current = |stamp: &Stamp| {
            Side::BOTH.iter().any(|&attacker| {
                view.mission(&war.setup, attacker)
                    .is_some_and(|mission| Stamp::of(war, &mission) == *stamp)
            })
        };
        let why = match self.scripts.last().and_then(|found| Stamp::parse(&found.stamp)).or(named) {
            None => "this has no run of any of Adjutant's missions; is it from the server, and \
                     from before it was restarted (dcs.log.old)?"
                .to_owned(),
            Some(stamp) if !stamp.is_of(war) => "this is of another campaign".to_owned(),
            Some(Stamp::Mission { week, .. }) if week != view.week => {
                format!("this is of week {week}, and the campaign is in week {}", view.week)
            }
            Some(_) if view.phase > Phase::Results => {
                format!("the results of week {} are closed; rewind to change them", view.week)
            }
            Some(stamp @ Stamp::Mission { .. }) if !is_current(&stamp) => {
                "this is of an older build of the mission: the week was rewound or the mission \
                 resumed since"
                    .to_owned()
            }
            Some(_) => "the mission was loaded, but nothing that was flown in it is recorded here"
                .to_owned(),
        };
        Error::Invalid(blame(&self.name, &why))
    }
}

fn blame(name: &str, why: &str) -> String {
    if name.is_empty() { why.to_owned() } else { format!("{name}: {why}") }
}

/// Reads `files` into this week's tallies: all of them, or none if one is of no use.
pub fn import(host: &Host, war: War, files: &[Submission], sender: Sender) -> Result<Report> {
    let (_, report) = host.update(war, |war| {
        let mut is_used: Vec<_> = files.iter().map(|file| file.checklist(war).is_some()).collect();
        let checklist = files.iter().filter_map(|file| file.checklist(war)).next_back();
        let mut lines: Vec<_> = checklist.iter().flatten().map(Check::to_string).collect();
        checklist.iter().try_for_each(|checks| {
            serde_json::to_vec(checks).map(|json| war.attach(checklist::ATTACHMENT, &json))
        })?;
        let mut missions = Vec::new();
        for attacker in Side::BOTH {
            let Some(tally) = revise(host, war, attacker, sender, |war, mission, evidence| {
                let base = missions::base::load(host, war)?;
                let (stamp, names) = (
                    Stamp::of(war, mission),
                    Names::of(&missions::stage(war, mission, base.as_ref())?.miz),
                );
                let said: Vec<_> = files
                    .iter()
                    .map(|file| file.testify(&stamp, mission, &names, sender, evidence))
                    .collect();
                is_used.iter_mut().zip(&said).for_each(|(is_used, said)| *is_used |= said);
                Ok(said.contains(&true))
            })?
            else {
                continue;
            };
            let with = |outcome| {
                BySide::new(|side| {
                    tally
                        .findings
                        .iter()
                        .filter(|finding| finding.unit.side == side && finding.outcome == outcome)
                        .count()
                })
            };
            let (lost, questions) = (
                with(Outcome::Lost),
                tally.findings.iter().filter(|finding| finding.question.is_some()).count(),
            );
            let state = if tally.unfinished { "unfinished, " } else { "" };
            lines.push(format!(
                "The {} attack: {state}{} lost, {}.",
                attacker.adjective(),
                count(lost.allies + lost.axis, "unit"),
                count(questions, "open question")
            ));
            let remarks: Vec<_> = tally.remarks.iter().map(|remark| &remark.text).collect();
            lines.extend(remarks.iter().map(|remark| format!("  {remark}")));
            missions.push(json!({
                "attacker": attacker,
                "unfinished": tally.unfinished,
                "lost": lost,
                "damaged": with(Outcome::Damaged),
                "questions": questions,
                "remarks": remarks,
            }));
        }
        if let Some((file, _)) = files.iter().zip(is_used).find(|&(_, is_used)| !is_used) {
            return Err(file.excuse(war));
        }
        let summary = lines.join("\n");
        Ok(Report::new(
            json!({
                "summary": summary,
                "missions": missions,
                "rehearsal": checklist,
            }),
            &summary,
        ))
    })?;
    Ok(report)
}

/// Makes one run of a mission count, perhaps only up to a minute. With `resume`, the mission is
/// then flown on from there.
pub fn choose(
    host: &Host,
    war: &mut War,
    attacker: Side,
    choice: &Choice,
    resume: bool,
) -> Result<()> {
    missions::find(war, &war.view(Seat::Referee), attacker)?;
    revise(host, war, attacker, Sender::Person, |_, _, evidence| {
        if !evidence.runs.iter().any(|run| run.started == choice.started) {
            return Err(Error::Invalid(format!(
                "no run of this mission started at {:?}",
                choice.started
            )));
        }
        evidence.choice = Some(choice.clone());
        Ok(true)
    })?;
    if resume {
        let mission = missions::find(war, &war.view(Seat::Referee), attacker)?;
        let evidence = Evidence::load(host, war, &mission)?;
        let from =
            mission.operation.tally.as_ref().and_then(|tally| evidence.resumption(&mission, tally));
        war.act(
            Seat::Referee,
            Action::Resume {
                attacker,
                from: from
                    .ok_or_else(|| Error::invalid("this run has no positions to go on from"))?,
            },
        )?;
    }
    Ok(())
}

/// Lets `change` add to a mission's evidence. If it says that it did, keeps that and returns the
/// tally, which is reported unless it is the one that is in already.
fn revise(
    host: &Host,
    war: &mut War,
    attacker: Side,
    sender: Sender,
    change: impl FnOnce(&War, &Mission, &mut Evidence) -> Result<bool>,
) -> Result<Option<Tally>> {
    let Some(mission) = war.view(Seat::Referee).mission(&war.setup, attacker) else {
        return Ok(None);
    };
    let old = Evidence::load(host, war, &mission)?;
    let mut evidence = old.clone();
    let Some(tally) =
        change(war, &mission, &mut evidence)?.then(|| evidence.tally(&mission)).flatten()
    else {
        return Ok(None);
    };
    let is_in = sender == Sender::Link
        || mission.operation.tally.as_ref().is_some_and(|tally| tally.source == Source::Log);
    let (is_news, stamp) =
        (!is_in || old.tally(&mission).as_ref() != Some(&tally), Stamp::of(war, &mission));
    if evidence != old {
        war.attach(&stamp.to_string(), &serde_json::to_vec(&evidence)?);
    }
    if is_news {
        war.act(Seat::Referee, Action::Report { attacker, tally: tally.clone() })?;
    }
    Ok(Some(tally))
}
