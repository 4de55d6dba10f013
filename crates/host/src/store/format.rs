//! The stored form's versions. A new file goes through every migration, so each is always in use.

use std::path::Path;

use anyhow::Context;
use rusqlite::{Connection, functions::FunctionFlags};

use crate::{Error, Result};

const MIGRATIONS: [&str; 2] = [include_str!("format-1.sql"), include_str!("format-2.sql")];
/// The version of the tables, and of every game's JSON in them.
pub const FORMAT: u32 = MIGRATIONS.len() as u32;
/// "ADJT".
const APPLICATION_ID: u32 = 0x4144_4A54;

/// The file's format, or 0 if it is empty. Anything that this version cannot use is refused.
pub fn format_of(connection: &Connection, path: &Path) -> Result<u32> {
    let query = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema) FROM \
                 pragma_application_id, pragma_user_version";
    let header = connection.query_row(query, [], |row| <(i64, i64, i64)>::try_from(row));
    let name = path.display();
    match header.map_err(|error| {
        Error::Invalid(format!("{name} is damaged, or is not Adjutant's: {error}"))
    })? {
        (_, _, 0) => Ok(0),
        (id, format, _) if id != i64::from(APPLICATION_ID) || format < 1 => {
            Err(Error::Invalid(format!("{name} is not Adjutant's")))
        }
        (_, format, _) if format <= i64::from(FORMAT) => Ok(format as u32),
        (_, format, _) => Err(Error::Invalid(format!(
            "{name} has format {format}, and this Adjutant reads formats up to {FORMAT}: use a \
             newer Adjutant"
        ))),
    }
}

/// Brings a database up to `format`. The caller holds a transaction.
pub fn migrate(db: &Connection, format: u32) -> rusqlite::Result<()> {
    db.create_scalar_function("pack", 1, FunctionFlags::SQLITE_DIRECTONLY, |call| {
        Ok(pack(call.get_raw(0).as_bytes()?))
    })?;
    let known: usize = db.pragma_query_value(None, "user_version", |row| row.get(0))?;
    for (reached, script) in (1..=format).zip(MIGRATIONS).skip(known) {
        db.execute_batch(script)?;
        db.pragma_update(None, "application_id", APPLICATION_ID)?;
        db.pragma_update(None, "user_version", reached)?;
    }
    Ok(())
}

pub fn pack(content: &[u8]) -> Vec<u8> {
    lz4_flex::compress_prepend_size(content)
}

pub fn unpack(packed: &[u8]) -> Result<Vec<u8>> {
    // LZ4 cannot do better than this, so a larger claim is damage and must not be allocated.
    let is_credible = |&(size, rest): &(usize, &[u8])| size <= rest.len() * 255;
    let block = lz4_flex::block::uncompressed_size(packed).ok().filter(is_credible);
    let content = block.and_then(|(size, rest)| lz4_flex::decompress(rest, size).ok());
    Ok(content.context("stored data is damaged")?)
}
