//! Recognises any file of DCS's by its content, whatever it is called.

use std::io::{self, BufRead, BufReader, Read, Seek};

use zip::ZipArchive;

use crate::{
    acmi::Recording,
    debrief,
    log::{self, Line, Run},
    lua::SyntaxError,
    miz::Archive,
};

/// The most bytes that a zipped log or recording may unpack to.
const LARGEST_UNPACKED: u64 = 2 << 30;
/// Real logs and recordings shrink to a twentieth at best.
const HIGHEST_RATIO: u64 = 200;

#[derive(Debug)]
pub enum File {
    Mission(Archive),
    Log(Vec<Run>),
    Debrief(Run),
    Recording(Recording),
}

/// Why a file cannot be read.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("this is not a dcs.log, a debrief.log, a Tacview recording or a mission")]
    Unknown,
    #[error("this is not a mission file: it has no `mission` that names a theatre")]
    NotAMission,
    #[error("this is too large: {0}")]
    Limit(String),
    #[error("{0}, {1}")]
    Lua(String, SyntaxError),
    #[error("this zip file is damaged: {0}")]
    Zip(#[from] zip::result::ZipError),
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl Error {
    /// Refuses once `count` has reached `most`.
    pub fn unless_within(count: usize, most: usize, what: &str) -> Result<(), Self> {
        if count < most { Ok(()) } else { Err(Self::Limit(format!("there may be {most} {what}"))) }
    }
}

impl File {
    /// Reads a file, zipped or not. `marker` and `on_script` are those of [`log::read`].
    pub fn read(
        file: impl Read + Seek,
        marker: &str,
        on_script: impl FnMut(usize, Line) -> Result<(), Error>,
    ) -> Result<Self, Error> {
        let mut file = BufReader::new(file);
        if !file.fill_buf()?.starts_with(b"PK") {
            return Self::read_text(file, marker, on_script);
        }
        let mut zip = ZipArchive::new(file)?;
        if zip.index_for_name("mission").is_some() {
            return Ok(Self::Mission(Archive::unpack(zip)?));
        }
        if zip.len() != 1 {
            return Err(Error::Unknown);
        }
        let member = zip.by_index(0)?;
        let size = member.size();
        if size
            > LARGEST_UNPACKED
                .min(member.compressed_size().saturating_mul(HIGHEST_RATIO))
                .max(1 << 20)
        {
            return Err(Error::Limit(format!(
                "a zip may unpack to {HIGHEST_RATIO} times its size, and to {} GB",
                LARGEST_UNPACKED >> 30
            )));
        }
        Self::read_text(member.take(size + 1), marker, on_script)
    }

    fn read_text(
        mut file: impl Read,
        marker: &str,
        on_script: impl FnMut(usize, Line) -> Result<(), Error>,
    ) -> Result<Self, Error> {
        let mut head = Vec::new();
        file.by_ref().take(64 << 10).read_to_end(&mut head)?;
        let whole = head.chain(file);
        let text = crate::text(&head);
        let text = text.trim_start_matches('\u{feff}').trim_start();
        let first_name = text.split_once('=').map_or("", |(name, _)| name.trim());
        if text.starts_with("FileType=text/acmi") {
            Ok(Self::Recording(Recording::read(BufReader::new(whole))?))
        } else if text.starts_with("=== Log opened")
            || text.lines().any(|line| Line::parse(line).is_some())
        {
            Ok(Self::Log(log::read(whole, marker, on_script)?))
        } else if !first_name.is_empty()
            && first_name.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'_')
        {
            let mut source = Vec::new();
            whole.take(debrief::LARGEST).read_to_end(&mut source)?;
            Error::unless_within(
                source.len(),
                debrief::LARGEST as usize,
                "bytes in a debrief.log",
            )?;
            Ok(Self::Debrief(debrief::read(&source)?))
        } else {
            Err(Error::Unknown)
        }
    }
}
