//! The records that the mission's script writes: see `lua/records.lua`.

use std::collections::{BTreeMap, HashMap};

use adjutant_air::map::Point;
use adjutant_dcs::{Error, log::Line};
use percent_encoding::percent_decode_str;
use serde::{Deserialize, Serialize};

pub const MARKER: &str = "ADJUTANT ";
const FORMAT: &str = "1";
/// The largest legal mission changes about a megabyte of facts in two hours.
const MOST_BYTES: usize = 24 << 20;
const MOST_RUNS: usize = 1000;

/// One line, whose checksum was right.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Record<'a> {
    pub stamp: &'a str,
    pub number: u32,
    pub second: u32,
    pub kind: &'a str,
    entries: &'a str,
}

impl<'a> Record<'a> {
    pub fn parse(message: &'a str) -> Option<Self> {
        let (line, checksum) = message.rsplit_once(' ')?;
        // Reduced only now and then: nine bytes cannot overflow.
        let sum = line.as_bytes().chunks(9).fold(0, |sum, bytes| {
            bytes.iter().fold(sum, |sum, &byte| sum * 31 + u64::from(byte)) % 65_521
        });
        if checksum.len() != 5 || checksum.parse() != Ok(sum) {
            return None;
        }
        let mut fields = line.strip_prefix(MARKER)?.splitn(6, ' ');
        fields.next().filter(|&format| format == FORMAT)?;
        Some(Self {
            stamp: fields.next()?,
            number: fields.next()?.parse().ok()?,
            second: fields.next()?.parse().ok()?,
            kind: fields.next()?,
            entries: fields.next().unwrap_or(""),
        })
    }

    /// Whether the mission has ended with this record, or nothing is left to happen in it. A
    /// record that only brings news does not say.
    pub fn is_final(&self) -> Option<bool> {
        (self.kind != "news").then_some(matches!(self.kind, "quiet" | "end"))
    }
}

/// What the script wrote in one run of one mission.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Script {
    /// Each change of a subject's facts: the second, the subject's name, and all its facts.
    changes: Vec<(u32, String, String)>,
    pub last_second: u32,
    pub last_number: u32,
    /// How many records are missing or damaged.
    pub gaps: u32,
    pub is_finished: bool,
    /// Whether the mission's time ran out, or the server stopped it.
    pub has_ended: bool,
}

impl Script {
    /// The newest facts of each subject, up to second `until`.
    pub fn facts(&self, until: u32) -> BTreeMap<&str, Facts<'_>> {
        self.history(until).collect()
    }

    /// Every state that each subject has had, oldest first.
    pub fn history(&self, until: u32) -> impl Iterator<Item = (&str, Facts<'_>)> {
        self.changes
            .iter()
            .take_while(move |(second, ..)| *second <= until)
            .map(|(_, name, facts)| (name.as_str(), Facts(facts)))
    }

    /// Whether this is `other`, cut short.
    pub fn is_start_of(&self, other: &Self) -> bool {
        self.last_number <= other.last_number && other.changes.starts_with(&self.changes)
    }

    /// The pilots who took off.
    pub fn pilots(&self) -> Vec<String> {
        self.facts(u32::MAX)
            .values()
            .filter(|facts| facts.has("flew"))
            .filter_map(|facts| facts.text("pilot"))
            .collect()
    }
}

/// What is known of one subject: `key=value,key=value`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Facts<'a>(&'a str);

impl<'a> Facts<'a> {
    pub fn raw(self, key: &str) -> Option<&'a str> {
        self.0.split(',').find_map(|pair| pair.strip_prefix(key)?.strip_prefix('='))
    }

    pub fn has(self, key: &str) -> bool {
        self.raw(key).is_some()
    }

    pub fn number(self, key: &str) -> Option<u32> {
        self.raw(key)?.parse().ok()
    }

    pub fn text(self, key: &str) -> Option<String> {
        self.raw(key).map(decode)
    }

    pub fn position(self) -> Option<Point> {
        Some(Point::new(self.raw("x")?.parse().ok()?, self.raw("y")?.parse().ok()?))
    }
}

/// A name as the script encoded it.
pub fn decode(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().chars().take(96).collect()
}

/// A script's run in a log.
#[derive(Debug, Clone)]
pub struct Found {
    /// The index of the log's run that it belongs to.
    pub run: usize,
    pub stamp: String,
    pub started: String,
    pub script: Script,
}

/// Sorts the records of a log into runs.
#[derive(Default)]
pub struct Collector {
    pub found: Vec<Found>,
    /// Where each subject's newest facts are in the last run's changes.
    newest: HashMap<String, usize>,
    bytes: usize,
}

impl Collector {
    pub fn add(&mut self, run: usize, line: Line) -> Result<(), Error> {
        let Some(record) = Record::parse(line.message) else { return Ok(()) };
        let continues = |last: &Found| {
            last.run == run
                && last.stamp == record.stamp
                && last.script.last_number < record.number
                && record.kind != "start"
        };
        if !self.found.last().is_some_and(continues) {
            Error::unless_within(
                self.found.len(),
                MOST_RUNS,
                "runs of Adjutant's missions in a log",
            )?;
            self.found.push(Found {
                run,
                stamp: record.stamp.chars().take(100).collect(),
                started: line.time.chars().take(40).collect(),
                script: Script::default(),
            });
            self.newest.clear();
        }
        let script = &mut self.found.last_mut().expect("there is a run by now").script;
        script.gaps =
            script.gaps.saturating_add(record.number.saturating_sub(script.last_number + 1));
        (script.last_number, script.last_second) =
            (record.number, record.second.max(script.last_second));
        script.is_finished = record.is_final().unwrap_or(script.is_finished);
        script.has_ended |= record.kind == "end";
        for (name, facts) in record.entries.split(' ').filter_map(|entry| entry.split_once(':')) {
            if self.newest.get(name).is_none_or(|&index| script.changes[index].2 != facts) {
                self.bytes += name.len() + facts.len() + 128;
                self.newest.insert(name.to_owned(), script.changes.len());
                script.changes.push((script.last_second, name.to_owned(), facts.to_owned()));
            }
        }
        Error::unless_within(self.bytes, MOST_BYTES, "bytes of Adjutant's records in a log")
    }
}
