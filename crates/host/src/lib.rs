//! What every game needs, blind to which: storage and backups, seat links, acting, rewinding, bot
//! turns, deadlines, notices, the page frame, the JSON API and live updates.
//!
//! A game plugs in by implementing [`App`]; [`mount`] then hides its types from the command line
//! and the server.

mod app;
mod arrange;
mod bots;
mod cache;
mod changes;
mod connect;
mod deadlines;
mod discord;
mod duties;
mod error;
mod game;
mod host;
mod input;
mod journal;
mod lab;
mod links;
mod service;
mod setups;
mod store;
mod terms;
pub mod web;

pub use app::{App, NewGame, Report, Simulation, Until};
pub use arrange::{Arranged, Arrangement};
pub use changes::{Change, changes};
pub use discord::Notice;
pub use error::{Error, Result};
pub use game::{About, Running, Seen};
pub use host::{DEFAULT_ADDRESS, Host, Listing, Options};
pub use input::read_text;
pub use journal::{Acted, Chapter, Draft, Heard, Verdict};
pub use lab::{Comparison, Estimate, Finding, Measure};
pub use service::{Service, mount, start};
pub use store::{Backup, FORMAT, restore};
pub use terms::{Deadline, Fallback, Pace, StandIn, Urgency};
