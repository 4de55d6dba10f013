//! From the script's facts to a tally, with evidence and open questions (A5).

use std::collections::BTreeMap;

use adjutant_air::{
    Kind, Side, Unit,
    map::{FOOT, NM, Point},
    mission::{Mission, Pose},
    sortie::{End, Sortie},
    tally::{Finding, LONGEST_NOTE, Outcome, Remark, Sighting, Tally},
    words::{count, list},
};

use super::records::{Facts, Script, decode};

/// How the evidence of a unit that DCS itself destroyed starts.
pub const DESTROYED: &str = "DCS reports";
const FOUL: &str = "A pilot with no life left did this. Should it count?";
/// A draw argument at this per cent shows the part gone.
const PART_GONE: u32 = 99;
/// When a server stops, its pilots vanish this many seconds before the last record at most.
const SHUTDOWN_SECONDS: u32 = 10;
/// A death and the pilot's leaving come in either order within this many seconds.
const SAME_MOMENT: u32 = 2;
/// A hit this many seconds old no longer explains a death on the ground; nor do older bombs.
const FRESH_HIT: u32 = 30;
const FALLING_BOMBS: u32 = 120;

/// A run of a mission, up to one second.
pub struct Reading<'a> {
    mission: &'a Mission<'a>,
    script: &'a Script,
    facts: BTreeMap<&'a str, Facts<'a>>,
    /// The mission's units that the script has facts of.
    units: Vec<(Unit, Facts<'a>)>,
    pub until: u32,
}

impl<'a> Reading<'a> {
    pub fn new(mission: &'a Mission<'a>, script: &'a Script, until: Option<u32>) -> Self {
        let until = until.unwrap_or(u32::MAX).min(script.last_second);
        let facts = script.facts(until);
        let units = mission
            .units()
            .into_iter()
            .filter_map(|unit| Some((unit, *facts.get(unit.to_string().as_str())?)))
            .collect();
        Self { mission, script, facts, units, until }
    }

    pub fn tally(&self) -> Tally {
        let findings: Vec<_> =
            self.units.iter().filter_map(|&(unit, facts)| self.finding(unit, facts)).collect();
        let unfinished = !self.script.is_finished && self.until == self.script.last_second;
        Tally {
            unfinished,
            sightings: self.sightings(&findings),
            remarks: self.remarks(),
            findings,
            ..Tally::default()
        }
    }

    /// Whether another source may well show a loss that does not count: that of a second spawn,
    /// of something in water, or of an aircraft that had left the map or been left by its pilot.
    pub fn is_excused(&self, unit: Unit) -> bool {
        let facts = self.facts_of(unit);
        ["refused", "done", "left"].iter().any(|key| facts.has(key)) || is_drowned(facts)
    }

    /// What is still moving, and the aircraft whose sortie is over.
    pub fn poses(&self) -> (Vec<Pose>, Vec<Unit>) {
        let (mut underway, mut retired) = (Vec::new(), Vec::new());
        for &(unit, facts) in &self.units {
            let Some(at) =
                facts.position().filter(|_| facts.has("flew") || unit.kind == Kind::Truck)
            else {
                continue;
            };
            if unit.kind == Kind::Truck || self.end(facts) == End::Flying {
                let altitude_ft =
                    (f64::from(facts.number("alt").unwrap_or(0).min(20_000)) / FOOT) as u32;
                underway.push(Pose { unit, at, altitude_ft, has_bombed: facts.has("bombed") });
            } else {
                retired.push(unit);
            }
        }
        (underway, retired)
    }

    /// Where each aircraft was, about once a minute.
    pub fn tracks(&self) -> BTreeMap<Unit, Vec<Point>> {
        let mut tracks = BTreeMap::<_, Vec<_>>::new();
        for (name, facts) in self.script.history(self.until).filter(|(_, facts)| facts.has("flew"))
        {
            name.parse()
                .into_iter()
                .for_each(|unit| tracks.entry(unit).or_default().extend(facts.position()));
        }
        tracks
    }

    fn facts_of(&self, unit: Unit) -> Facts<'a> {
        self.facts.get(unit.to_string().as_str()).copied().unwrap_or_default()
    }

    fn finding(&self, unit: Unit, facts: Facts) -> Option<Finding> {
        let own = self.mission.sides[unit.side];
        let finding = match unit.kind {
            Kind::Bomber => self.sortie(unit, facts),
            Kind::Fighter if own.roster.fighters.contains(&unit.number) => self.sortie(unit, facts),
            Kind::Truck if facts.has("done") => Some(Finding {
                second: facts.number("done"),
                ..Finding::new(unit, Outcome::Arrived, "Reached its destination.")
            }),
            _ if facts.has("dead") => self.ground_loss(unit, facts),
            Kind::Truck => facts.number("togo").map(|metres| Finding {
                at: facts.position(),
                question: Some(
                    "Should it count as arrived? DCS's trucks can stick at rivers and woods."
                        .to_owned(),
                ),
                ..Finding::new(
                    unit,
                    Outcome::Ready,
                    format!("Still on the road, with {:.1} NM to go.", f64::from(metres) / NM),
                )
            }),
            Kind::Fighter if is_damaged(facts) => Some(Finding {
                second: facts.number("hit"),
                ..Finding::new(
                    unit,
                    Outcome::Damaged,
                    format!("Hit on its stand.{}", cause(unit, facts)),
                )
            }),
            _ => None,
        };
        finding
            .map(|finding| Finding { kills: self.kills(unit), ..finding })
            .filter(|_| !is_drowned(facts))
    }

    fn sortie(&self, unit: Unit, facts: Facts) -> Option<Finding> {
        let (own, end) = (self.mission.sides[unit.side], self.end(facts));
        let broken = ["wing", "tail"].iter().any(|part| facts.number(part) >= Some(PART_GONE));
        let moment = match end {
            End::Destroyed => facts.number("dead"),
            End::Exited => facts.number("done"),
            End::Down => facts.number("down").or(facts.number("left")),
            End::Left => facts.number("left"),
            End::Flying => None,
        };
        let sortie = Sortie {
            unit,
            end,
            second: moment.unwrap_or(self.until),
            at: facts.position().unwrap_or(own.home.at),
            damaged: is_damaged(facts),
            broken,
        };
        let has_part = facts.has("flew") || facts.has("dead") || sortie.damaged;
        let mut finding = has_part.then(|| sortie.judge(self.mission.setup, own.forces))?;
        if end == End::Destroyed {
            finding.evidence = format!("{}.", death(facts)).into();
            let is_unexplained = unit.kind == Kind::Bomber
                && !facts.has("hit")
                && !facts.has("flak")
                && !facts.has("by");
            finding.question = match facts.raw("how") {
                _ if facts.has("foul") => Some(FOUL.to_owned()),
                Some("eject") if facts.has("down") => Some(
                    "Its pilot got out after it had stopped on the ground. Can it be saved?"
                        .to_owned(),
                ),
                _ => is_unexplained.then(|| {
                    "Nothing hit it. Was it DCS's own pilots' fault, and should it count?"
                        .to_owned()
                }),
            };
        }
        if sortie.damaged || end == End::Destroyed {
            finding.evidence =
                format!("{}{}{}", finding.evidence, cause(unit, facts), damage(facts)).into();
        }
        Some(Finding { pilot: facts.text("pilot"), ..finding })
    }

    fn end(&self, facts: Facts) -> End {
        let is_shutdown = |left: u32| {
            self.script.has_ended
                && left.saturating_add(SHUTDOWN_SECONDS) >= self.script.last_second
        };
        let left = facts.number("left");
        match (facts.number("dead"), facts.raw("air") == Some("1")) {
            // An aircraft can crash after its pilot has left it.
            (Some(dead), _)
                if left.is_none_or(|left| dead <= left.saturating_add(SAME_MOMENT))
                    || facts.raw("how").is_some_and(|how| how.contains("kill")) =>
            {
                End::Destroyed
            }
            _ if facts.has("done") => End::Exited,
            (_, false) => End::Down,
            (_, true) if left.is_some_and(|left| !is_shutdown(left)) => End::Left,
            (_, true) => End::Flying,
        }
    }

    fn ground_loss(&self, unit: Unit, facts: Facts) -> Option<Finding> {
        let (dead, attacker) = (facts.number("dead")?, attacker(facts));
        let has_fresh_hit =
            facts.number("lasthit").is_some_and(|hit| hit.saturating_add(FRESH_HIT) >= dead);
        let (bombed, cause) = match (attacker, facts.number("blast")) {
            (_, Some(seconds @ ..=FALLING_BOMBS)) if !has_fresh_hit => (
                true,
                format!(" Nobody is credited, but enemy bombers had released {seconds} s before."),
            ),
            (Some(attacker), _) => {
                (attacker.kind == Kind::Bomber && attacker.side != unit.side, cause(unit, facts))
            }
            (None, _) => (false, cause(unit, facts)),
        };
        let own = self.mission.sides[unit.side];
        Some(Finding {
            second: Some(dead),
            at: facts.position().or_else(|| {
                own.structures()
                    .chain(own.sightable())
                    .find(|piece| piece.unit == unit)
                    .map(|piece| piece.at)
            }),
            bombed,
            question: facts.has("foul").then(|| FOUL.to_owned()),
            ..Finding::new(unit, Outcome::Lost, format!("{}.{cause}", death(facts)))
        })
    }

    fn kills(&self, unit: Unit) -> Vec<Kind> {
        let is_victim = |&&(victim, facts): &&(Unit, Facts)| {
            victim.side != unit.side
                && facts.has("dead")
                && !facts.has("foul")
                && attacker(facts) == Some(unit)
        };
        if unit.kind == Kind::Fighter {
            self.units.iter().filter(is_victim).map(|(victim, _)| victim.kind).collect()
        } else {
            Vec::new()
        }
    }

    /// A10: what was seen by aircraft that came home.
    fn sightings(&self, findings: &[Finding]) -> Vec<Sighting> {
        let reports = |unit: Unit| {
            findings.iter().any(|finding| finding.unit == unit && finding.outcome != Outcome::Lost)
        };
        let mut sightings = Vec::new();
        for (side, own) in self.mission.sides.iter() {
            let observer = |tag: &str| {
                Some(Unit::new(
                    side.enemy(),
                    if tag.starts_with('b') { Kind::Bomber } else { Kind::Fighter },
                    tag.get(1..)?.parse().ok()?,
                ))
            };
            let is_reported = |unit| {
                self.facts_of(unit)
                    .raw("seen")
                    .is_some_and(|tags| tags.split('.').filter_map(observer).any(reports))
            };
            sightings.extend(
                own.sightable().filter(|piece| is_reported(piece.unit)).map(|piece| Sighting {
                    by: side.enemy(),
                    kind: piece.unit.kind,
                    at: piece.at,
                }),
            );
        }
        for &(unit, facts) in
            self.units.iter().filter(|&&(unit, _)| unit.kind == Kind::Fighter && reports(unit))
        {
            for kind in [Kind::Fighter, Kind::Bomber] {
                let place =
                    facts.raw(&format!("met{kind}")).and_then(|place| place.split_once('/'));
                let at = place.and_then(|(north, east)| {
                    Some(Point::new(north.parse().ok()?, east.parse().ok()?))
                });
                // A flight that meets the enemy together reports it once.
                let is_news = |&at: &Point| {
                    !sightings.iter().any(|old| {
                        (old.by, old.kind) == (unit.side, kind) && old.at.is_within(2.0 * NM, at)
                    })
                };
                let news = at.filter(is_news).map(|at| Sighting { by: unit.side, kind, at });
                sightings.extend(news);
            }
        }
        sightings.sort();
        sightings.dedup();
        sightings
    }

    fn remarks(&self) -> Vec<Remark> {
        let mut remarks = Vec::new();
        let mut remark = |side: Option<Side>, text: String| {
            remarks.push(Remark { side, text: text.chars().take(LONGEST_NOTE).collect() });
        };
        let attacker = self.mission.attacker;
        let bombers = || self.units.iter().filter(|(unit, _)| unit.kind == Kind::Bomber);
        if bombers().next().is_some()
            && !bombers().any(|(_, facts)| facts.has("bombed"))
            && self.mission.operation.resumed.is_none()
        {
            remark(Some(attacker), "No bomber released a bomb.".to_owned());
        }
        for &(unit, facts) in &self.units {
            let own = Some(unit.side);
            if let Some(times) = facts.number("refused") {
                let pilot = facts.text("intruder").unwrap_or_else(|| "a pilot".to_owned());
                remark(
                    own,
                    format!(
                        "{} in {unit} was refused, last that of {pilot}. It cost no aircraft.",
                        count(times, "second spawn")
                    ),
                );
            }
            if facts.has("wet") {
                remark(
                    own,
                    format!(
                        "{unit} stands in water{}.",
                        if is_drowned(facts) {
                            ", which destroyed it: that does not count"
                        } else {
                            ""
                        }
                    ),
                );
            }
            if facts.has("missing") {
                remark(own, format!("{unit} never appeared in the mission, and is kept."));
            }
        }
        let is_known = |name: &str| {
            name.parse().is_ok_and(|unit: Unit| self.units.iter().any(|&(known, _)| known == unit))
        };
        let strangers = self.facts.keys().filter_map(|name| {
            name.strip_prefix("~stranger-")
                .or(Some(*name).filter(|name| !name.starts_with('~') && !is_known(name)))
        });
        let strangers: Vec<_> = strangers.take(20).map(decode).collect();
        if !strangers.is_empty() {
            remark(
                None,
                format!(
                    "The log names objects that are not the campaign's, which changes nothing: {}.",
                    list(strangers)
                ),
            );
        }
        if let Some(error) = self.facts.get("~error").and_then(|facts| facts.text("text")) {
            remark(None, format!("The script met an error, and went on: {error}"));
        }
        if self.script.gaps > 0 {
            remark(
                None,
                format!(
                    "The log lacks {}. The full state that follows each minute makes up for them.",
                    count(self.script.gaps, "record")
                ),
            );
        }
        remarks
    }
}

/// Whether the generator put it in water, and nothing but that harmed it.
fn is_drowned(facts: Facts) -> bool {
    facts.has("wet")
        && facts.has("dead")
        && !facts.has("by")
        && facts.number("blast").is_none_or(|seconds| seconds > FALLING_BOMBS)
}

fn is_damaged(facts: Facts) -> bool {
    ["hit", "harm", "wing", "tail"].iter().any(|key| facts.has(key))
}

fn attacker(facts: Facts) -> Option<Unit> {
    facts.raw("by")?.parse().ok()
}

fn death(facts: Facts) -> String {
    let ways = [
        ("kill", "shot up"),
        ("crash", "crashed"),
        ("eject", "bailed out of"),
        ("pilot", "pilot killed"),
        ("dead", "destroyed"),
        ("lost", "wrecked"),
        ("life", "no life left"),
        ("gone", "vanished"),
    ];
    let seen = ways.into_iter().filter(|(code, _)| {
        facts.raw("how").is_some_and(|how| how.split('.').any(|word| word == *code))
    });
    // Whatever died in another way has no life left either.
    let seen = seen.filter(|&(code, _)| code != "life" || facts.raw("how") == Some(code));
    format!("{DESTROYED}: {}", list(seen.map(|(_, words)| words)))
}

/// Who did it, without the enemy's lasting number (A10).
fn cause(unit: Unit, facts: Facts) -> String {
    match attacker(facts) {
        Some(attacker) => format!(
            " Last hit by {} {}.",
            if attacker.side == unit.side { "a friendly" } else { "an enemy" },
            attacker.kind.noun()
        ),
        None if facts.has("flak") => " Flak had burst near it.".to_owned(),
        None => " Nobody is credited.".to_owned(),
    }
}

fn damage(facts: Facts) -> String {
    let parts = [("harm", "overall"), ("wing", "wings"), ("tail", "tail")]
        .into_iter()
        .filter_map(|(key, part)| Some(format!("{part} {}%", facts.number(key)?.min(100))));
    let parts: Vec<_> = parts.collect();
    if parts.is_empty() { String::new() } else { format!(" Worst damage: {}.", parts.join(", ")) }
}
