//! Numbers, lists and notes as people write them.

pub use adjutant_engine::words::*;

/// Adds a fault if a person's `text` is longer than `most` characters.
pub(crate) fn check_length(
    what: &str,
    text: &str,
    most: usize,
    faults: &mut adjutant_engine::Faults,
) {
    let length = text.chars().count();
    if length > most {
        faults.add("A2", format!("{what} may have {most} characters; this has {length}"));
    }
}
