//! Tacview recordings. DCS's exporter never says that something was destroyed, only that it went
//! away, so what a recording shows is a proposal for a person.

use std::{
    collections::HashMap,
    io::{BufRead, Read},
};

use crate::{Error, Position};

/// A briefing is one line of some kilobytes.
const LONGEST_LINE: u64 = 1 << 20;
/// Each shell and piece of shrapnel is an object.
const MOST_OBJECTS: usize = 2_000_000;
const MOST_KEPT: usize = 50_000;
const MOST_FIXES: usize = 2_000_000;
/// A track keeps one fix in this many seconds, and its last.
const TRACK_SECONDS: f64 = 15.0;

#[derive(Debug, Clone, Default)]
pub struct Recording {
    /// The mission file's name, without its ending.
    pub title: Option<String>,
    pub objects: usize,
    pub removals: usize,
    /// The time of the last frame, in seconds.
    pub end: f64,
    /// The aircraft, parachutists and named ground objects.
    pub kept: Vec<Object>,
}

#[derive(Debug, Clone)]
pub struct Object {
    pub kind: Kind,
    /// The player's name, or else the unit's.
    pub pilot: String,
    pub group: String,
    pub track: Vec<Fix>,
    pub removed: Option<f64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Aircraft,
    Parachutist,
    Ground,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Fix {
    pub second: f64,
    pub at: Position,
}

impl Recording {
    pub fn aircraft(&self) -> impl Iterator<Item = &Object> {
        self.kept.iter().filter(|object| object.kind == Kind::Aircraft)
    }

    pub fn read(mut file: impl BufRead) -> Result<Self, Error> {
        let mut reader = Reader::default();
        let mut line = Vec::new();
        loop {
            let room = LONGEST_LINE - line.len() as u64;
            match file.by_ref().take(room).read_until(b'\n', &mut line)? {
                _ if line.len() as u64 >= LONGEST_LINE => {
                    return Err(Error::Limit("a line of a recording may have 1 MB".into()));
                }
                0 => return Ok(reader.recording),
                // A backslash continues the line, and a line without an end was cut short.
                _ if line.ends_with(b"\\\n")
                    || line.ends_with(b"\\\r\n")
                    || !line.ends_with(b"\n") => {}
                _ => {
                    reader.line(crate::text(&line).trim())?;
                    line.clear();
                }
            }
        }
    }
}

#[derive(Default)]
struct Reader {
    recording: Recording,
    /// Each object that is present, with its index if it is kept.
    present: HashMap<u64, Option<usize>>,
    fixes: usize,
}

impl Reader {
    fn line(&mut self, line: &str) -> Result<(), Error> {
        let id = |hex| u64::from_str_radix(hex, 16).ok();
        if let Some(second) = line.strip_prefix('#') {
            self.recording.end = second
                .parse()
                .ok()
                .filter(|second: &f64| second.is_finite())
                .unwrap_or(self.recording.end);
        } else if let Some(removed) = line.strip_prefix('-').and_then(id) {
            self.recording.removals += 1;
            if let Some(Some(index)) = self.present.remove(&removed) {
                self.recording.kept[index].removed = Some(self.recording.end);
            }
        } else if let Some((Some(id), properties)) =
            line.split_once(',').map(|(hex, properties)| (id(hex), properties))
        {
            if id != 0 {
                return self.update(id, properties);
            }
            if let Some(title) = property(properties, "Title") {
                self.recording.title = Some(title.chars().take(255).collect());
            }
        }
        Ok(())
    }

    fn update(&mut self, id: u64, properties: &str) -> Result<(), Error> {
        let recording = &mut self.recording;
        let kept = *self.present.entry(id).or_insert_with(|| {
            recording.objects += 1;
            recording.kept.push(Object::new(properties)?);
            Some(recording.kept.len() - 1)
        });
        Error::unless_within(recording.objects, MOST_OBJECTS, "objects in a recording")?;
        Error::unless_within(recording.kept.len(), MOST_KEPT, "units in a recording")?;
        if let Some((index, transform)) =
            kept.and_then(|index| Some((index, property(properties, "T")?)))
        {
            self.fixes += usize::from(recording.kept[index].moved(recording.end, transform));
        }
        Error::unless_within(self.fixes, MOST_FIXES, "track points in a recording")
    }
}

impl Object {
    fn new(properties: &str) -> Option<Self> {
        let tags = property(properties, "Type")?;
        let name = |key| {
            property(properties, key)
                .unwrap_or("")
                .replace("\\,", ",")
                .chars()
                .take(200)
                .collect::<String>()
        };
        let kind = match tags {
            _ if tags.contains("Parachutist") => Kind::Parachutist,
            _ if tags.contains("FixedWing") || tags.contains("Rotorcraft") => Kind::Aircraft,
            _ if tags.contains("Ground") && property(properties, "Pilot").is_some() => Kind::Ground,
            _ => return None,
        };
        Some(Self {
            kind,
            pilot: name("Pilot"),
            group: name("Group"),
            track: Vec::new(),
            removed: None,
        })
    }

    /// Follows a `T=` value, and says whether the track grew.
    fn moved(&mut self, second: f64, transform: &str) -> bool {
        // Only the layouts of 5 and 9 fields have the map's own metres. An empty field is unchanged.
        let (east, north) = match transform.split('|').take(10).collect::<Vec<_>>()[..] {
            [_, _, _, east, north] | [_, _, _, _, _, _, east, north, _] => (east, north),
            _ => return false,
        };
        let last = self.track.last().copied().unwrap_or_default();
        let metres = |text: &str, old| {
            text.parse().ok().filter(|metres: &f64| metres.is_finite()).unwrap_or(old)
        };
        let replaces_last = matches!(self.track[..], [.., before, _] if last.second - before.second < TRACK_SECONDS);
        self.track.truncate(self.track.len() - usize::from(replaces_last));
        self.track.push(Fix { second, at: [metres(north, last.at[0]), metres(east, last.at[1])] });
        !replaces_last
    }
}

/// The value of `key` among comma-separated properties, with its commas still escaped.
fn property<'a>(properties: &'a str, key: &str) -> Option<&'a str> {
    let mut previous = ' ';
    let mut pairs = properties
        .split(|letter| std::mem::replace(&mut previous, letter) != '\\' && letter == ',');
    pairs.find_map(|pair| pair.strip_prefix(key)?.strip_prefix('='))
}
