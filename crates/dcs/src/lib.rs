//! DCS World's file formats and facts. Nothing here knows of campaigns.
//!
//! Positions are `[north, east]` in metres, which a mission file calls `x` and `y`. Headings are
//! radians clockwise from grid north, and speeds are m/s.

pub mod acmi;
pub mod debrief;
pub mod events;
mod file;
pub mod log;
pub mod lua;
pub mod miz;
pub mod theatre;
pub mod units;

pub use file::{Error, File};

/// `[north, east]` in metres.
pub type Position = [f64; 2];

/// One of the two sides of a mission.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Coalition {
    Red,
    Blue,
}

impl Coalition {
    pub fn name(self) -> &'static str {
        match self {
            Self::Red => "red",
            Self::Blue => "blue",
        }
    }
}

/// Whether two names are the same but for letter case and the spaces around them.
fn is_named(name: &str, typed: &str) -> bool {
    name.eq_ignore_ascii_case(typed.trim())
}

/// Bytes as text. DCS writes UTF-8, and a stray byte must not cost the rest.
fn text(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    // The strict check is several times faster than the lossy one.
    str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Into::into)
}
