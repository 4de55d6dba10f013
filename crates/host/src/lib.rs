//! What every game needs, blind to which: storage, seat links, acting, rewinding, bot turns, the
//! page frame, the JSON API and live updates.
//!
//! A game plugs in by implementing [`App`]; [`mount`] then hides its types from the command line
//! and the server.

mod app;
mod error;
mod game;
mod host;
mod journal;
mod links;
mod service;
mod store;
pub mod web;

pub use app::{App, NewGame, Report, Simulation, Until};
pub use error::{Error, Result};
pub use game::{About, Running, Seen};
pub use host::{DEFAULT_ADDRESS, Host, Listing, Options};
pub use journal::{Acted, Chapter, Draft, Heard, Verdict};
pub use service::{Service, mount};
pub use store::FORMAT;
