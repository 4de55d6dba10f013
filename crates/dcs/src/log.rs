//! `dcs.log`: finds the few lines that matter in a file of any size, in constant memory.

use std::io::Read;

use aho_corasick::{AhoCorasick, MatchKind};
use memchr::{memchr, memrchr};

use crate::{
    Error,
    events::{self, Events},
};

/// Real lines stay under 4 KB.
const LONGEST_LINE: usize = 8 << 20;
/// Small enough to stay in the cache between reading and searching.
const CHUNK: usize = 128 << 10;
const MOST_RUNS: usize = 10_000;
const LOADING: &str = "loadMission ";
const SCRIPT_ERROR: &str = "Mission script error";

/// A line that starts a message.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Line<'a> {
    /// UTC, as written: `2025-12-09 06:01:12.171`. Before DCS 2, seconds since its start.
    pub time: &'a str,
    pub level: &'a str,
    /// `SCRIPTING` for a mission's script, `Scripting` for DCS's own events.
    pub subsystem: &'a str,
    pub message: &'a str,
}

impl<'a> Line<'a> {
    /// ```
    /// use adjutant_dcs::log::Line;
    ///
    /// let line = Line::parse("2025-05-30 13:13:57.771 INFO    SCRIPTING (Main): a: b").unwrap();
    /// assert_eq!((line.subsystem, line.message), ("SCRIPTING", "a: b"));
    /// ```
    pub fn parse(text: &'a str) -> Option<Self> {
        let (head, message) = text.trim().trim_start_matches('\u{feff}').split_once(": ")?;
        let (time, rest) = head.split_at(
            head.find(|letter: char| !matches!(letter, '0'..='9' | '-' | ':' | '.' | ' '))?,
        );
        let mut words = rest.split_ascii_whitespace();
        let (level, subsystem) = (words.next()?, words.next()?);
        (!time.is_empty()).then_some(Self { time: time.trim_end(), level, subsystem, message })
    }
}

impl Line<'_> {
    /// The line as a log has it, with only the part of its message that is `news`.
    pub fn extract(self, news: News) -> String {
        let message = match news {
            News::Loading(file_name) => &format!("{LOADING}{file_name}"),
            News::ScriptError => SCRIPT_ERROR,
            News::Event(_) | News::Marked => self.message,
        };
        format!("{} {} {}: {message}\n", self.time, self.level, self.subsystem)
    }
}

/// What a log says of one run of one mission.
#[derive(Debug, Clone, Default)]
pub struct Run {
    /// The mission's file name, without its folder, which holds the user's name.
    pub file_name: Option<String>,
    /// When it was loaded.
    pub started: String,
    pub events: Events,
    /// How many errors its scripts raised.
    pub script_errors: u32,
}

/// What a line says, if it matters.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum News<'a> {
    /// A mission is loaded from a file of this name. Its folder holds the user's name.
    Loading(&'a str),
    /// The `key=value,` pairs of one of DCS's own events.
    Event(&'a str),
    /// A script wrote a message that starts with the marker.
    Marked,
    ScriptError,
}

/// Reads the runs of a log. `on_script` gets each line that a script started with `marker`, with
/// the index of its run.
pub fn read(
    log: impl Read,
    marker: &str,
    mut on_script: impl FnMut(usize, Line) -> Result<(), Error>,
) -> Result<Vec<Run>, Error> {
    let mut runs: Vec<Run> = Vec::new();
    news(log, marker, |line, news| {
        let file_name = if let News::Loading(name) = news { Some(name.to_owned()) } else { None };
        if file_name.is_some() || runs.is_empty() {
            Error::unless_within(runs.len(), MOST_RUNS, "runs in a log")?;
            runs.push(Run { file_name, started: line.time.to_owned(), ..Run::default() });
        }
        let index = runs.len() - 1;
        match news {
            News::Event(pairs) => runs[index].events.add_line(pairs)?,
            News::Marked => on_script(index, line)?,
            News::ScriptError => runs[index].script_errors += 1,
            News::Loading(_) => {}
        }
        Ok(())
    })?;
    Ok(runs)
}

/// Calls `visit` with each line that matters. No player's address or account is in any of them.
pub fn news(
    log: impl Read,
    marker: &str,
    mut visit: impl FnMut(Line, News) -> Result<(), Error>,
) -> Result<(), Error> {
    scan(log, &[&[marker, LOADING, SCRIPT_ERROR], events::NEEDLES].concat(), |line| {
        let Line { subsystem, message, .. } = line;
        let news = match subsystem {
            "Dispatcher" => message
                .strip_prefix(LOADING)
                .filter(|path| !path.starts_with("Done"))
                .map(|path| News::Loading(events::file_name(path))),
            "Scripting" => message.strip_prefix("event:").map(News::Event),
            "SCRIPTING" if message.starts_with(marker) => Some(News::Marked),
            "SCRIPTING" => message.starts_with(SCRIPT_ERROR).then_some(News::ScriptError),
            _ => None,
        };
        news.map_or(Ok(()), |news| visit(line, news))
    })
}

/// Calls `visit`, in order, with each line of `log` that holds one of `needles`. A last line that
/// was cut short is passed on as it is.
fn scan(
    mut log: impl Read,
    needles: &[&str],
    mut visit: impl FnMut(Line) -> Result<(), Error>,
) -> Result<(), Error> {
    let finder = AhoCorasick::builder()
        .match_kind(MatchKind::LeftmostFirst)
        .build(needles)
        .expect("a few short needles always fit");
    let mut buffer = Vec::with_capacity(2 * CHUNK);
    loop {
        let kept = buffer.len();
        Error::unless_within(kept, LONGEST_LINE, "bytes in a line of a log")?;
        let is_last = log.by_ref().take(CHUNK as u64).read_to_end(&mut buffer)? < CHUNK;
        let end = if is_last {
            buffer.len()
        } else {
            memrchr(b'\n', &buffer[kept..]).map_or(0, |index| kept + index + 1)
        };
        let mut rest = &buffer[..end];
        while let Some(hit) = finder.find(rest) {
            let start = memrchr(b'\n', &rest[..hit.start()]).map_or(0, |index| index + 1);
            let (line, after) = rest.split_at(
                memchr(b'\n', &rest[hit.end()..]).map_or(rest.len(), |length| hit.end() + length),
            );
            Line::parse(&crate::text(&line[start..])).map_or(Ok(()), &mut visit)?;
            rest = after;
        }
        if is_last {
            return Ok(());
        }
        buffer.drain(..end);
    }
}
