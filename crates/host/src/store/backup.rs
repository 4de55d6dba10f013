//! Whole copies of the database, in the data folder's `backups`.

use std::{
    fs,
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

use anyhow::Context;
use rusqlite::{Connection, OpenFlags, OptionalExtension};
use serde::Serialize;

use super::{FILE_NAME, FORMAT, Store, connect, format};
use crate::{Error, Result, links::Key};

const FOLDER: &str = "backups";
const DAY: Duration = Duration::from_secs(24 * 3600);
/// Only these are rotated. Those made by hand, or before a migration or a restore, stay.
const DAILY: &str = "daily";
const DAILIES_KEPT: usize = 14;
const UNFINISHED: &str = "unfinished-";

#[derive(Debug, Serialize)]
pub struct Backup {
    pub path: PathBuf,
    pub bytes: u64,
    /// Seconds since 1970.
    pub time: u64,
}

#[derive(Debug, Serialize)]
pub struct Restored {
    /// Where the database that was there is kept.
    pub replaced: Option<PathBuf>,
    /// Whether the backup's links are not those that a running server knows.
    pub needs_restart: bool,
}

impl Store {
    pub fn folder(&self) -> &Path {
        self.path.parent().expect("the file is in the data folder")
    }

    pub fn back_up(&self, occasion: &str) -> Result<PathBuf> {
        write(&connect(&self.path)?, self.folder(), occasion)
    }

    /// Newest first.
    pub fn backups(&self) -> Result<Vec<Backup>> {
        let mut backups = Vec::new();
        for entry in fs::read_dir(self.folder().join(FOLDER)).into_iter().flatten() {
            let path = entry?.path();
            if path.extension().is_some_and(|ending| ending == "db") {
                let facts = path.metadata()?;
                let age = facts.modified()?.duration_since(SystemTime::UNIX_EPOCH);
                backups.push(Backup {
                    path,
                    bytes: facts.len(),
                    time: age.unwrap_or_default().as_secs(),
                });
            }
        }
        backups.sort_by(|a, b| (b.time, &b.path).cmp(&(a.time, &a.path)));
        Ok(backups)
    }

    /// Removes what is left of backups that were cut short, more than a day ago.
    fn sweep(&self) -> Result<()> {
        for entry in fs::read_dir(self.folder().join(FOLDER)).into_iter().flatten().flatten() {
            if entry.file_name().to_string_lossy().starts_with(UNFINISHED)
                && entry.metadata()?.modified()? + DAY < SystemTime::now()
            {
                fs::remove_file(entry.path())?;
            }
        }
        Ok(())
    }

    /// Makes the day's backup if anyone has played since the last, and drops the oldest.
    pub fn back_up_daily(&self) -> Result<()> {
        let mut dailies = self.backups()?;
        dailies.retain(|backup| backup.path.to_string_lossy().ends_with(&format!("-{DAILY}.db")));
        let last = dailies.first().map_or(0, |backup| backup.time);
        let newest = "SELECT time FROM journal ORDER BY rowid DESC LIMIT 1";
        let has_news = self.read(|db| {
            Ok(db.prepare(&format!("SELECT 1 WHERE ({newest}) >= ?"))?.exists([last])?)
        })?;
        if has_news && SystemTime::UNIX_EPOCH + Duration::from_secs(last) + DAY <= SystemTime::now()
        {
            self.sweep()?;
            self.back_up(DAILY)?;
            dailies.iter().skip(DAILIES_KEPT - 1).try_for_each(|old| fs::remove_file(&old.path))?;
        }
        Ok(())
    }
}

/// Copies one consistent snapshot, while others go on writing. The file appears whole or not at all.
pub(super) fn write(db: &Connection, data: &Path, occasion: &str) -> Result<PathBuf> {
    let folder = data.join(FOLDER);
    let path = folder.join(format!("{}-{occasion}.db", stamp()));
    let copy = || -> anyhow::Result<()> {
        fs::create_dir_all(&folder)?;
        let file = tempfile::NamedTempFile::with_prefix_in(UNFINISHED, &folder)?;
        db.execute("VACUUM INTO ?", [file.path().to_str().context("its path is not Unicode")?])?;
        // Without the key, a restored game would have all new links.
        if let Ok(key) = Key::read(data) {
            let insert = "REPLACE INTO settings VALUES ('link_key', ?)";
            Connection::open(file.path())?.execute(insert, [hex::encode(key)])?;
        }
        file.as_file().sync_all()?;
        file.persist(&path)?;
        Ok(())
    };
    copy().with_context(|| format!("cannot write the backup {}", path.display()))?;
    Ok(path)
}

fn stamp() -> String {
    jiff::Timestamp::now().strftime("%Y-%m-%d-%H%M%S%3f").to_string()
}

/// Puts a backup in place of the database and the key in `data`.
pub fn restore(data: &Path, backup: &Path) -> Result<Restored> {
    let (name, path) = (backup.display(), data.join(FILE_NAME));
    fs::File::open(backup).with_context(|| format!("cannot read {name}"))?;
    let file = Connection::open_with_flags(backup, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    if format::format_of(&file, backup)? == 0 || !is_sound(&file) {
        return Err(Error::Invalid(format!("{name} is damaged")));
    }
    if file.prepare("SELECT 1 FROM settings WHERE name = 'checksum'")?.exists([])? {
        return Err(Error::Invalid(format!("{name} is one exported game: use `import` for it")));
    }
    // An empty path gives a temporary file.
    let mut fresh = Connection::open("")?;
    copy(&file, &mut fresh)?;
    format::migrate(&fresh, FORMAT)?;
    let take = "DELETE FROM settings WHERE name = 'link_key' RETURNING unhex(value)";
    let key = fresh.query_row(take, [], |row| row.get(0)).optional()?;

    crate::host::make_folder(data)?;
    let replaced = path.exists().then(|| set_aside(data, &path)).transpose()?;
    drop(Store::open(data)?);
    copy(&fresh, &mut connect(&path)?)?;
    let other_key = key.filter(|&key| Key::read(data).ok() != Some(key));
    other_key.map(|key| Key::replace(data, key)).transpose()?;
    Ok(Restored { needs_restart: replaced.is_some() && other_key.is_some(), replaced })
}

/// Backs the database up, or moves it away if it is too damaged for that.
fn set_aside(data: &Path, path: &Path) -> Result<PathBuf> {
    if let Some(db) = connect(path).ok().filter(is_sound) {
        format::format_of(&db, path)?;
        return write(&db, data, "replaced");
    }
    let aside = format!("damaged-{}.db", stamp());
    for ending in ["", "-wal", "-shm"] {
        let file = data.join(format!("{FILE_NAME}{ending}"));
        if file.exists() {
            fs::rename(file, data.join(format!("{aside}{ending}")))?;
        }
    }
    Ok(data.join(aside))
}

fn is_sound(db: &Connection) -> bool {
    let verdict = db.pragma_query_value(None, "integrity_check", |row| row.get::<_, String>(0));
    verdict.is_ok_and(|verdict| verdict == "ok")
}

/// Replaces the whole of `to` in one transaction, so a server that has it open is not harmed.
fn copy(from: &Connection, to: &mut Connection) -> rusqlite::Result<()> {
    rusqlite::backup::Backup::new(from, to)?.run_to_completion(
        i32::MAX,
        Duration::from_millis(50),
        None,
    )
}
