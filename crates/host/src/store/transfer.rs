//! An exported game is a database of its own with one game in it, so that both share one format.

use std::path::Path;

use anyhow::Context;
use rusqlite::{Connection, OpenFlags, OptionalExtension, params_from_iter, types::ValueRef};
use sha2::{Digest, Sha256};

use super::{
    FORMAT, Store,
    format::{format_of, migrate},
};
use crate::{Error, Result, setups, terms::Terms};

/// The tables whose first column is `game`.
const TABLES: [&str; 6] = ["games", "seats", "journal", "history", "drafts", "attachments"];

impl Store {
    pub fn export(&self, game: &str, path: &Path) -> Result<()> {
        let folder =
            path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let cannot_write = || format!("cannot write {}", path.display());
        let file = tempfile::NamedTempFile::new_in(folder).with_context(cannot_write)?;
        let mut copy = Connection::open(file.path())?;
        copy.pragma_update(None, "journal_mode", "OFF")?;
        let transaction = copy.transaction()?;
        migrate(&transaction, FORMAT)?;
        let checksum = self.read(|db| copy_game(db, game, &transaction, game))?;
        transaction.execute("INSERT INTO settings VALUES ('checksum', ?)", [checksum])?;
        transaction.commit()?;
        drop(copy);
        file.persist(path).with_context(cannot_write)?;
        Ok(())
    }

    /// Copies the game in, unless `check` fails on the copy. It keeps its id unless that is taken,
    /// and then gets `spare_id`.
    pub fn import(
        &self,
        path: &Path,
        name: &str,
        spare_id: String,
        check: impl FnOnce(&Connection, &str) -> Result<()> + Send + 'static,
    ) -> Result<String> {
        std::fs::File::open(path).with_context(|| format!("cannot read {name}"))?;
        let file = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
        file.pragma_update(None, "trusted_schema", false)?;
        let format = format_of(&file, name.as_ref())?;
        // A view could compute for ever.
        let contents = "SELECT game, value FROM games, settings WHERE settings.name = 'checksum'";
        let is_plain =
            !file.prepare("SELECT 1 FROM sqlite_schema WHERE type = 'view'")?.exists([])?;
        let (game, checksum): (String, String) = is_plain
            .then(|| file.query_row(contents, [], |row| row.try_into()).ok())
            .flatten()
            .ok_or_else(|| Error::Invalid(format!("{name} is not an exported game")))?;
        let damaged = {
            let name = name.to_owned();
            move |why: &dyn std::fmt::Display| Error::Invalid(format!("{name} is damaged: {why}"))
        };
        // Migrations run on tables of our own making, never on the stranger's file.
        let mut scratch = Connection::open("")?;
        let transaction = scratch.transaction()?;
        migrate(&transaction, format)?;
        if copy_game(&file, &game, &transaction, &game).map_err(|error| damaged(&error))?
            != checksum
        {
            return Err(damaged(&"its checksum is wrong"));
        }
        migrate(&transaction, FORMAT)?;
        transaction.commit()?;
        self.write(move |db| {
            let is_taken = db
                .query_row("SELECT 1 FROM games WHERE game = ?", [&game], |_| Ok(()))
                .optional()?
                .is_some();
            let id = if is_taken || !game.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
                spare_id
            } else {
                game.clone()
            };
            copy_game(&scratch, &game, db, &id)?;
            check(db, &id).map_err(|error| damaged(&error))?;
            Ok(id)
        })
    }
}

/// Copies a game's rows under a new id, and returns the checksum of all but the id.
fn copy_game(from: &Connection, game: &str, to: &Connection, new_id: &str) -> Result<String> {
    let mut checksum = Sha256::new();
    let (first, terms) = from.query_row("SELECT * FROM games WHERE game = ?", [game], |row| {
        Ok((row.get("setup")?, row.get::<_, String>("terms").ok()))
    })?;
    let terms: Terms =
        terms.map(|json| serde_json::from_str(&json)).transpose()?.unwrap_or_default();
    for hash in [first].into_iter().chain(terms.amendments.into_values()) {
        let setup: String =
            from.query_row("SELECT json FROM setups WHERE hash = ?", [hash], |row| row.get(0))?;
        checksum.update(&setup);
        setups::keep(to, &setup)?;
    }
    for table in TABLES {
        let mut select =
            from.prepare(&format!("SELECT * FROM {table} WHERE game = ? ORDER BY rowid"))?;
        let columns = select.column_count();
        let mut insert =
            to.prepare(&format!("INSERT INTO {table} VALUES ({})", vec!["?"; columns].join(",")))?;
        let mut rows = select.query([game])?;
        while let Some(row) = rows.next()? {
            let values =
                (1..columns).map(|column| row.get_ref(column)).collect::<Result<Vec<_>, _>>()?;
            for value in &values {
                match *value {
                    ValueRef::Integer(number) => checksum.update(number.to_be_bytes()),
                    ValueRef::Text(bytes) | ValueRef::Blob(bytes) => checksum.update(bytes),
                    ValueRef::Null | ValueRef::Real(_) => checksum.update([0]),
                }
            }
            insert.execute(params_from_iter([ValueRef::from(new_id)].into_iter().chain(values)))?;
        }
    }
    Ok(hex::encode(checksum.finalize()))
}
