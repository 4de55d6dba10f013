//! Bots for every seat that is ever waited for. They see only their seat's view.

pub(crate) mod plain;
pub(crate) mod random;
