//! Match night without DCS: generated missions are opened in real Lua 5.1, flown in a stand-in for
//! DCS's scripting API, and their logs are read back.

mod base;
mod editor;
mod files;
mod harness;
mod script;
mod server;
mod sorties;
mod sources;
mod theatres;
mod trouble;
