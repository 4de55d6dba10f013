//! The real program, through its command line and its server on loopback.

mod api;
mod commands;
mod durability;
mod hill;
mod installation;
mod link;
mod samples;
mod secrecy;
#[path = "../../crates/air-app/tests/night/server.rs"]
mod stand_in;
