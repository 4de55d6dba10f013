//! Set-ups, which are kept by hash and shared between games, and changing one in mid-game.

use std::{
    any::Any,
    collections::{BTreeMap, HashMap},
    sync::{Arc, Mutex},
};

use adjutant_engine::Game;
use rusqlite::Connection;
use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::{Error, Host, Result, Running, host::lock, terms::Terms};

/// The cache is emptied when it grows past this.
const MOST_CACHED: usize = 64;

#[derive(Default)]
pub(crate) struct Cache(Mutex<HashMap<String, Arc<dyn Any + Send + Sync>>>);

/// Set-ups by the round from which each is in force.
pub(crate) type Upcoming<G> = BTreeMap<u32, Arc<<G as Game>::Setup>>;

impl Cache {
    fn get<G: Game>(&self, db: &Connection, hash: &str) -> Result<Arc<G::Setup>> {
        if let Some(setup) = lock(&self.0).get(hash).and_then(|setup| setup.clone().downcast().ok())
        {
            return Ok(setup);
        }
        let json: String =
            db.query_row("SELECT json FROM setups WHERE hash = ?", [hash], |row| row.get(0))?;
        let setup: Arc<G::Setup> = Arc::new(serde_json::from_str(&json)?);
        let mut cached = lock(&self.0);
        if cached.len() >= MOST_CACHED {
            cached.clear();
        }
        cached.insert(hash.to_owned(), setup.clone());
        Ok(setup)
    }

    /// The set-up of `round` in a game that began with `first`, and those that are still to come.
    pub fn of_round<G: Game>(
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
            .map(|(&from, hash)| Ok((from, self.get::<G>(db, hash)?)));
        Ok((self.get::<G>(db, current)?, upcoming.collect::<Result<_>>()?))
    }
}

pub(crate) fn hash(json: &str) -> String {
    hex::encode(Sha256::digest(json))
}

pub(crate) fn keep(db: &Connection, json: &str) -> Result<()> {
    Ok(db.execute("INSERT OR IGNORE INTO setups VALUES (?, ?)", [&hash(json), json]).map(drop)?)
}

impl Host {
    /// The set-up that was in force in a past state of the game, and those that came after it.
    pub(crate) fn setups_at<G: Game>(
        &self,
        game: &Running<G>,
        state: &G,
    ) -> Result<(Arc<G::Setup>, Upcoming<G>)> {
        self.0.store.read(|db| {
            self.0.setups.of_round::<G>(db, &game.first_setup, &game.terms, state.round())
        })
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

/// A value that differs between two rulesets.
#[derive(Debug, PartialEq)]
pub struct Change {
    /// Its keys from the top. Items of a list that have names go by those.
    pub path: Vec<String>,
    pub old: Value,
    pub new: Value,
}

/// Where two JSON values differ.
pub fn changes(old: &Value, new: &Value) -> Vec<Change> {
    let children = |value: &Value| -> Option<BTreeMap<String, Value>> {
        match value {
            Value::Object(fields) => Some(fields.clone().into_iter().collect()),
            Value::Array(items) if !items.is_empty() => items
                .iter()
                .map(|item| Some((item["name"].as_str()?.to_owned(), item.clone())))
                .collect(),
            _ => None,
        }
    };
    let Some((before, after)) = children(old).zip(children(new)) else {
        let change = || Change { path: Vec::new(), old: old.clone(), new: new.clone() };
        return (old != new).then(change).into_iter().collect();
    };
    let keys = before.keys().chain(after.keys().filter(|&key| !before.contains_key(key)));
    keys.flat_map(|key| {
        let [old, new] = [&before, &after].map(|side| side.get(key).unwrap_or(&Value::Null));
        changes(old, new).into_iter().map(|mut change| {
            change.path.insert(0, key.clone());
            change
        })
    })
    .collect()
}

impl std::fmt::Display for Change {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let name = self.path.join(" › ").replace('_', " ");
        match (&self.old, &self.new) {
            (Value::Null, new) => write!(f, "{name}: added {}", plainly(new)),
            (_, Value::Null) => write!(f, "{name}: removed"),
            (old, new) => write!(f, "{name}: {} → {}", plainly(old), plainly(new)),
        }
    }
}

fn plainly(value: &Value) -> String {
    let parts: Vec<_> = match value {
        Value::String(text) => return text.clone(),
        Value::Array(items) => items.iter().map(plainly).collect(),
        Value::Object(fields) => fields
            .iter()
            .filter(|&(key, _)| key != "name")
            .map(|(key, value)| format!("{} {}", key.replace('_', " "), plainly(value)))
            .collect(),
        other => return other.to_string(),
    };
    format!("({})", parts.join(", "))
}
