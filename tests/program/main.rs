//! The real program, through its command line and its server on loopback.

mod amendments;
mod api;
mod arrangements;
mod backups;
mod commands;
mod discord;
mod durability;
mod hill;
mod hostile;
mod installation;
mod link;
mod samples;
mod secrecy;
#[path = "../../crates/air-app/tests/night/server.rs"]
mod stand_in;
