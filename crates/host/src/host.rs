//! The installation: its games, their links, and who is listening for changes.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError},
    thread::Thread,
};

use adjutant_engine::{Game, Seat, Seed, Skill};
use anyhow::Context;
use rusqlite::{Connection, OptionalExtension, params};
use serde::Serialize;
use tokio::sync::watch;

use crate::{
    About, Acted, Backup, Error, Pace, Result, Running, Service, StandIn,
    cache::Cache,
    game::Pending,
    lab::Experiment,
    links::{self, Key},
    store::{Store, unpack},
    terms::Terms,
};

/// Where the server listens unless told otherwise.
pub const DEFAULT_ADDRESS: &str = "127.0.0.1:8044";
const LONGEST_NAME: usize = 80;

/// A handle on one data folder. Clones share it.
#[derive(Clone)]
pub struct Host(pub(crate) Arc<Shared>);

pub(crate) struct Shared {
    pub store: Store,
    pub services: Vec<Arc<dyn Service>>,
    pub key: Key,
    pub setups: Cache<64>,
    /// Reading a state takes longer than a move does.
    states: Cache<500>,
    pub listeners: Mutex<HashMap<String, watch::Sender<()>>>,
    /// The thread that strong bots think on, in a server.
    pub thinker: OnceLock<Thread>,
    pub experiment: Mutex<Option<Experiment>>,
}

/// How to start a game, besides its set-up.
pub struct Options<G: Game> {
    pub name: String,
    /// Makes a practice game whose dice anyone can compute.
    pub seed: Option<u64>,
    pub bots: Vec<(G::Seat, Skill)>,
    pub pace: Option<Pace>,
}

/// A game in the list of all games.
#[derive(Debug, Serialize)]
pub struct Listing {
    pub id: String,
    pub kind: String,
    pub name: String,
    pub chapter: String,
    pub practice: bool,
}

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Makes the data folder if need be, for this user's eyes only.
pub(crate) fn make_folder(folder: &Path) -> Result<()> {
    let mut builder = std::fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    let made = builder.recursive(true).create(folder);
    Ok(made.with_context(|| format!("cannot make the data folder {}", folder.display()))?)
}

impl Host {
    /// Opens the data folder, making it if need be, for the games that `services` provide.
    pub fn open(folder: &Path, services: Vec<Arc<dyn Service>>) -> Result<Self> {
        make_folder(folder)?;
        Ok(Self(Arc::new(Shared {
            store: Store::open(folder)?,
            key: Key::open(folder)?,
            services,
            setups: Cache::default(),
            states: Cache::default(),
            listeners: Mutex::default(),
            thinker: OnceLock::new(),
            experiment: Mutex::default(),
        })))
    }

    /// Starts a game. `prelude` may play on it before anyone sees it.
    pub fn create<G: Game>(
        &self,
        setup: G::Setup,
        options: Options<G>,
        prelude: impl FnOnce(&mut Running<G>) -> Result<()>,
    ) -> Result<Running<G>> {
        let name = options.name.trim().to_owned();
        if name.is_empty() || name.chars().count() > LONGEST_NAME || name.contains(char::is_control)
        {
            return Err(Error::Invalid(format!(
                "a game's name is one line of 1 to {LONGEST_NAME} characters"
            )));
        }
        let seed = options.seed.map_or_else(|| Seed(links::random()), Seed::practice);
        let about = About {
            id: links::new_id(),
            name,
            practice: options.seed.is_some(),
            commitment: seed.commitment(),
        };
        let terms = Terms {
            stand_ins: options
                .bots
                .into_iter()
                .map(|(seat, skill)| (seat.to_string(), StandIn::Bot(skill)))
                .collect(),
            pace: options.pace.map(Pace::checked).transpose()?,
            ..Terms::default()
        };
        let mut game = Running::start(about.clone(), setup, seed, terms)?;
        prelude(&mut game)?;
        game.play_quick_bots()?;
        let (secret, setup, commit) =
            (hex::encode(game.seed.0), game.first_setup.clone(), self.commit(&mut game)?);
        self.0.store.write(move |db| {
            let About { id, name, practice, commitment } = about;
            let insert = "INSERT INTO games (game, kind, name, created, practice, seed, \
                          commitment, setup) VALUES (?, ?, ?, unixepoch(), ?, ?, ?, ?)";
            db.execute(insert, params![id, G::NAME, name, practice, secret, commitment, setup])?;
            commit(db)
        })?;
        Ok(game)
    }

    pub fn load<G: Game>(&self, id: &str) -> Result<Running<G>> {
        self.0.store.read(|db| self.load_from(db, id))
    }

    /// Lets `change` act on the game and its bots answer, and commits all of that or none. If
    /// someone else commits first, `change` runs again on the newer state.
    pub fn update<G: Game, T>(
        &self,
        game: Running<G>,
        change: impl FnMut(&mut Running<G>) -> Result<T>,
    ) -> Result<(Running<G>, T)> {
        pollster::block_on(self.updating(game, change))
    }

    async fn updating<G: Game, T>(
        &self,
        mut game: Running<G>,
        mut change: impl FnMut(&mut Running<G>) -> Result<T>,
    ) -> Result<(Running<G>, T)> {
        loop {
            let terms = game.terms.clone();
            let result = change(&mut game)?;
            game.play_quick_bots()?;
            let is_same = game.pending.entries.is_empty()
                && game.pending.attachments.is_empty()
                && game.terms == terms;
            if is_same || self.0.store.queue(self.commit(&mut game)?).await? {
                self.notify(&game.about.id);
                game.thinker().and(self.0.thinker.get()).inspect(|thread| thread.unpark());
                return Ok((game, result));
            }
            game = self.load(&game.about.id)?;
        }
    }

    fn commit<G: Game>(
        &self,
        game: &mut Running<G>,
    ) -> Result<impl FnOnce(&Connection) -> Result<bool> + use<G>> {
        let packed = game.packed_state()?;
        self.0.states.put(&game.about.id, &packed, game.state.clone());
        game.take_commit(packed)
    }

    /// Takes one action, unless the seat has been told something since `revision`.
    pub fn act<G: Game>(
        &self,
        game: Running<G>,
        seat: G::Seat,
        revision: Option<u64>,
        action: &G::Action,
    ) -> Result<Acted<G::Event>> {
        pollster::block_on(self.acting(game, seat, revision, action))
    }

    pub(crate) async fn acting<G: Game>(
        &self,
        game: Running<G>,
        seat: G::Seat,
        revision: Option<u64>,
        action: &G::Action,
    ) -> Result<Acted<G::Event>> {
        let (game, before) = self
            .updating(game, |game| {
                let before = game.revision(seat);
                game.expect_revision(seat, revision)?;
                game.act(seat, action.clone()).map(|()| before)
            })
            .await?;
        Ok(Acted { revision: game.revision(seat), events: self.events(&game, seat, before)? })
    }

    pub(crate) fn load_from<G: Game>(&self, db: &Connection, id: &str) -> Result<Running<G>> {
        let select = "SELECT name, practice, commitment, seed, setup, step, revisions, terms, \
                      state FROM games WHERE game = ? AND kind = ?";
        let row = db
            .prepare_cached(select)?
            .query_row([id, G::NAME], |row| {
                <(_, _, _, String, String, _, String, String, Vec<u8>)>::try_from(row)
            })
            .optional()?;
        let (name, practice, commitment, seed, first_setup, step, revisions, terms, state) =
            row.ok_or_else(|| no_such_game(id))?;
        let (terms, state): (Terms, G) = (
            serde_json::from_str(&terms)?,
            self.0.states.get_or(id, &state, || Ok(serde_json::from_slice(&unpack(&state)?)?))?,
        );
        let (setup, upcoming) = self.setups_of::<G>(db, &first_setup, &terms, state.round())?;
        Ok(Running {
            about: About { id: id.to_owned(), name, practice, commitment },
            seed: serde_json::from_value(seed.into())?,
            revisions: serde_json::from_str(&revisions)?,
            pending: Pending::default(),
            setup,
            first_setup,
            upcoming,
            terms,
            state,
            step,
        })
    }

    /// A seat's revision, without the cost of loading the game.
    pub(crate) fn revision(&self, id: &str, seat: impl Seat) -> Result<u64> {
        let select = "SELECT coalesce(revisions ->> ?, 0) FROM games WHERE game = ?";
        self.0.store.read(|db| {
            db.prepare_cached(select)?
                .query_row(params![seat.index(), id], |row| row.get(0))
                .optional()?
                .ok_or_else(|| no_such_game(id))
        })
    }

    /// The newest `most` games, newest first.
    pub fn list(&self, most: u32) -> Result<Vec<Listing>> {
        self.0.store.read(|db| {
            let mut select = db.prepare_cached(
                "SELECT game, kind, name, chapter, practice FROM games ORDER BY rowid DESC LIMIT ?",
            )?;
            let listing =
                |(id, kind, name, chapter, practice)| Listing { id, kind, name, chapter, practice };
            Ok(select
                .query_map([most], |row| row.try_into().map(listing))?
                .collect::<Result<_, _>>()?)
        })
    }

    /// The service for a kind of game, such as `air`.
    pub fn service(&self, kind: &str) -> Result<&dyn Service> {
        <dyn Service>::find(&self.0.services, kind)
    }

    /// The service that runs the game with this id.
    pub fn service_of(&self, id: &str) -> Result<&dyn Service> {
        self.service(&self.0.store.read(|db| kind_of(db, id))?)
    }

    /// Writes one game, secrets and all, to a file.
    pub fn export(&self, id: &str, path: &Path) -> Result<()> {
        self.service_of(id)?;
        self.0.store.export(id, path)
    }

    /// Reads an exported game, which errors call `name`, and returns its id here. No game is ever
    /// overwritten.
    pub fn import(&self, path: &Path, name: &str) -> Result<String> {
        let host = self.clone();
        self.0.store.import(path, name, links::new_id(), move |db, id| {
            host.service(&kind_of(db, id)?)?.check(&host, db, id)
        })
    }

    /// Copies the whole database into the data folder's `backups`.
    pub fn back_up(&self) -> Result<PathBuf> {
        self.0.store.back_up("manual")
    }

    /// Newest first.
    pub fn backups(&self) -> Result<Vec<Backup>> {
        self.0.store.backups()
    }

    /// Wakes whenever the game may have changed.
    pub(crate) fn listen(&self, id: &str) -> watch::Receiver<()> {
        lock(&self.0.listeners).entry(id.to_owned()).or_default().subscribe()
    }

    pub(crate) fn notify(&self, id: &str) {
        lock(&self.0.listeners).get(id).inspect(|listeners| listeners.send_replace(()));
    }
}

fn kind_of(db: &Connection, id: &str) -> Result<String> {
    db.prepare_cached("SELECT kind FROM games WHERE game = ?")?
        .query_row([id], |row| row.get(0))
        .optional()?
        .ok_or_else(|| no_such_game(id))
}

fn no_such_game(id: &str) -> Error {
    Error::NotFound(format!("there is no game {id:?} in this data folder"))
}
