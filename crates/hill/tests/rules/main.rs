mod chart;
mod companion;
mod conformance;
mod odds;
mod pack;
mod players;
mod recorded;
mod table;
