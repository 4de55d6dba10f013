//! Files that people write.

use std::{
    fs,
    io::{self, Read},
    path::Path,
};

use anyhow::Context;

use crate::{Error, Result, web::LARGEST_BODY};

/// A file that a person wrote, or standard input for `-`.
pub fn read_text(path: &Path) -> Result<String> {
    let cannot_read = || format!("cannot read {}", path.display());
    let file: Box<dyn Read> = if path == "-" {
        Box::new(io::stdin())
    } else {
        Box::new(fs::File::open(path).with_context(cannot_read)?)
    };
    let text = io::read_to_string(file.take(LARGEST_BODY as u64 + 1)).with_context(cannot_read)?;
    if text.len() > LARGEST_BODY {
        return Err(Error::TooLarge(format!("{} may have {LARGEST_BODY} bytes", path.display())));
    }
    Ok(text)
}
