mod chart;
mod conformance;
mod pack;
mod players;
mod table;
