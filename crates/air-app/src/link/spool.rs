//! Follows `dcs.log` across restarts, and keeps the lines that matter on disk until they are sent.
//!
//! Each log has a file here, named for its first line, which has the moment when DCS started. The
//! whole of that file is sent each time, and Adjutant counts a run once, so nothing is doubled.

use std::{
    collections::BTreeMap,
    fs::{self, File},
    io::{BufRead, BufReader, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use adjutant_dcs::log::{self, News};
use adjutant_host::Result;
use anyhow::Context;
use sha2::{Digest, Sha256};

use crate::results::records::{MARKER, Record};

/// How much of a log is read at once.
const CHUNK: u64 = 16 << 20;

pub struct Spool {
    logs: PathBuf,
    folder: PathBuf,
    extracts: BTreeMap<String, Extract>,
}

/// How far one log has got, in bytes.
#[derive(Default)]
struct Extract {
    /// Of the log.
    read: u64,
    /// Of its extract: all of it, the part whose runs are over, and the part that was sent.
    written: usize,
    ready: usize,
    sent: usize,
    is_final: bool,
    /// Whether DCS has neither of its logs under this name any more.
    is_gone: bool,
}

impl Spool {
    pub fn open(logs: &Path) -> Result<Self> {
        let folder = logs.join("adjutant-spool");
        fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
        let mut extracts = BTreeMap::new();
        for entry in fs::read_dir(&folder)? {
            let entry = entry?;
            extracts.insert(
                entry.file_name().to_string_lossy().into_owned(),
                Extract { written: entry.metadata()?.len() as usize, ..Extract::default() },
            );
        }
        Ok(Self { logs: logs.to_owned(), folder, extracts })
    }

    /// Takes in what DCS has written since the last call.
    pub fn follow(&mut self) -> Result<()> {
        let [old, current] =
            ["dcs.log.old", "dcs.log"].map(|file_name| self.read(&self.logs.join(file_name)));
        let (old, current) = (old?, current?);
        for (name, extract) in &mut self.extracts {
            extract.is_gone = ![&old, &current].contains(&&Some(name.clone()));
            // DCS has started again, so whatever ran before has stopped.
            if current.as_ref().is_some_and(|current| current != name) || extract.is_gone {
                extract.ready = extract.written;
            }
        }
        Ok(())
    }

    /// The next extract with runs that are over and unsent.
    pub fn next_to_send(&self) -> Result<Option<Vec<u8>>> {
        let Some((name, extract)) =
            self.extracts.iter().find(|(_, extract)| extract.ready > extract.sent)
        else {
            return Ok(None);
        };
        let mut records = fs::read(self.folder.join(name))?;
        records.truncate(extract.ready);
        Ok(Some(records))
    }

    pub fn mark_sent(&mut self) -> Result<()> {
        self.extracts
            .values_mut()
            .find(|extract| extract.ready > extract.sent)
            .into_iter()
            .for_each(|extract| extract.sent = extract.ready);
        for (name, _) in self
            .extracts
            .extract_if(.., |_, extract| extract.is_gone && extract.sent == extract.written)
        {
            fs::remove_file(self.folder.join(name))?;
        }
        Ok(())
    }

    /// Reads on in one log, and returns its extract's name. There may be no log yet.
    fn read(&mut self, path: &Path) -> Result<Option<String>> {
        let mut log = match File::open(path) {
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => return Ok(None),
            other => other.with_context(|| format!("cannot read {}", path.display()))?,
        };
        let mut bytes = Vec::new();
        BufReader::new((&log).take(4096)).read_until(b'\n', &mut bytes)?;
        if !bytes.ends_with(b"\n") {
            return Ok(None);
        }
        let name = format!("{}.log", hex::encode(&Sha256::digest(&bytes)[..8]));
        let extract = self.extracts.entry(name.clone()).or_default();
        if extract.read == 0 || extract.read > log.metadata()?.len() {
            *extract = Extract::default();
        }
        let mut file = File::options()
            .create(true)
            .truncate(false)
            .write(true)
            .open(self.folder.join(&name))?;
        loop {
            bytes.clear();
            log.seek(SeekFrom::Start(extract.read))?;
            let is_full = (&log).take(CHUNK).read_to_end(&mut bytes)? as u64 == CHUNK;
            // The last line may be half written; one that fills a whole chunk is of no use.
            let Some(end) = bytes
                .iter()
                .rposition(|&byte| byte == b'\n')
                .map(|index| index + 1)
                .or(is_full.then_some(bytes.len()))
            else {
                return Ok(Some(name));
            };
            let (lines, ready, is_final) = extract.sift(&bytes[..end]);
            file.seek(SeekFrom::Start(extract.written as u64))?;
            file.write_all(lines.as_bytes())?;
            file.sync_data()?;
            *extract = Extract {
                read: extract.read + end as u64,
                written: extract.written + lines.len(),
                ready,
                is_final,
                ..*extract
            };
        }
    }
}

impl Extract {
    /// The lines of `chunk` that matter, and what `ready` and `is_final` are after them.
    fn sift(&self, chunk: &[u8]) -> (String, usize, bool) {
        let (mut lines, mut ready, mut is_final) = (String::new(), self.ready, self.is_final);
        // The only error is a line too long to be a record.
        let _ = log::news(chunk, MARKER, |line, news| {
            let before = self.written + lines.len();
            lines.push_str(&line.extract(news));
            let record = Record::parse(line.message).filter(|_| news == News::Marked);
            let was_final = is_final;
            is_final = record.and_then(|record| record.is_final()).unwrap_or(is_final);
            match (news, record) {
                (News::Loading(_), _) | (_, Some(Record { kind: "start", .. })) => ready = before,
                (News::Event(pairs), _) if pairs.contains("type=mission end,") => {
                    ready = self.written + lines.len();
                }
                (_, Some(record)) if is_final && (!was_final || record.kind == "end") => {
                    ready = self.written + lines.len();
                }
                _ => {}
            }
            Ok(())
        });
        (lines, ready, is_final)
    }
}
