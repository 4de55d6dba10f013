//! The rules, on an invented island: this crate knows no real theatre.

mod amendments;
mod cards;
mod conformance;
mod economy;
mod island;
mod losses;
mod plans;
mod ruleset;
mod weather;
