mod chart;
mod conformance;
mod pack;
mod players;
mod recorded;
mod table;
