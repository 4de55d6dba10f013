//! Set-ups, which are kept by hash and shared between games, and changing one in mid-game.

use std::{collections::BTreeMap, sync::Arc};

use adjutant_engine::Game;
use rusqlite::Connection;
use sha2::{Digest, Sha256};

use crate::{Error, Host, Result, Running, terms::Terms};

/// Set-ups by the round from which each is in force.
pub(crate) type Upcoming<G> = BTreeMap<u32, Arc<<G as Game>::Setup>>;

pub(crate) fn hash(json: &str) -> String {
    hex::encode(Sha256::digest(json))
}

pub(crate) fn keep(db: &Connection, json: &str) -> Result<()> {
    Ok(db.execute("INSERT OR IGNORE INTO setups VALUES (?, ?)", [&hash(json), json]).map(drop)?)
}

impl Host {
    fn setup<G: Game>(&self, db: &Connection, hash: &str) -> Result<Arc<G::Setup>> {
        self.0.setups.get_or(hash, &[], || {
            let json: String =
                db.query_row("SELECT json FROM setups WHERE hash = ?", [hash], |row| row.get(0))?;
            Ok(Arc::new(serde_json::from_str(&json)?))
        })
    }

    /// The set-up of `round` in a game that began with `first`, and those that are still to come.
    pub(crate) fn setups_of<G: Game>(
        &self,
        db: &Connection,
        first: &str,
        terms: &Terms,
        round: u32,
    ) -> Result<(Arc<G::Setup>, Upcoming<G>)> {
        let current = terms.amendments.range(..=round).next_back().map_or(first, |(_, hash)| hash);
        let upcoming = terms
            .amendments
            .range(round + 1..)
            .map(|(&from, hash)| Ok((from, self.setup::<G>(db, hash)?)));
        Ok((self.setup::<G>(db, current)?, upcoming.collect::<Result<_>>()?))
    }

    /// The set-up that was in force in a past state of the game, and those that came after it.
    pub(crate) fn setups_at<G: Game>(
        &self,
        game: &Running<G>,
        state: &G,
    ) -> Result<(Arc<G::Setup>, Upcoming<G>)> {
        self.0
            .store
            .read(|db| self.setups_of::<G>(db, &game.first_setup, &game.terms, state.round()))
    }

    /// The set-up that was in force in a past state of the game.
    pub fn setup_at<G: Game>(&self, game: &Running<G>, state: &G) -> Result<Arc<G::Setup>> {
        Ok(self.setups_at(game, state)?.0)
    }
}

impl<G: Game> Running<G> {
    /// The next change of set-up, and the round in which it comes.
    pub fn amendment(&self) -> Option<(u32, &G::Setup)> {
        self.upcoming.first_key_value().map(|(&round, setup)| (round, &**setup))
    }

    /// Brings `setup` into force at the start of a later round, in place of any change to come.
    pub fn amend(&mut self, round: u32, setup: G::Setup) -> Result<()> {
        if self.is_over() || round <= self.state.round() {
            return Err(Error::invalid("rules change only from a later week of a running game"));
        }
        self.withdraw_amendments();
        let json = serde_json::to_string(&setup)?;
        self.terms.amendments.insert(round, hash(&json));
        self.upcoming.insert(round, Arc::new(setup));
        self.pending.setups.push(json);
        Ok(())
    }

    pub fn withdraw_amendments(&mut self) {
        self.terms.amendments.split_off(&(self.state.round() + 1));
        self.upcoming.clear();
    }
}
