//! The installation: its games, their links, and who is listening for changes.

use std::{
    any::Any,
    collections::{BTreeMap, HashMap},
    path::Path,
    sync::{Arc, Mutex, MutexGuard, PoisonError, Weak},
};

use adjutant_engine::{Game, Seat, Seed};
use anyhow::Context;
use rusqlite::{Connection, OptionalExtension, params};
use serde::Serialize;
use sha2::{Digest, Sha256};
use tokio::sync::watch;

use crate::{
    About, Acted, Error, Result, Running, Service,
    links::{self, Key},
    store::Store,
};

/// Where the server listens unless told otherwise.
pub const DEFAULT_ADDRESS: &str = "127.0.0.1:8044";
const LONGEST_NAME: usize = 80;
/// The cache of set-ups is emptied when it grows past this.
const MOST_CACHED_SETUPS: usize = 64;

/// A handle on one data folder. Clones share it.
#[derive(Clone)]
pub struct Host(pub(crate) Arc<Shared>);

pub(crate) struct Shared {
    pub store: Store,
    pub services: Vec<Arc<dyn Service>>,
    key: Key,
    setups: Mutex<HashMap<String, Arc<dyn Any + Send + Sync>>>,
    listeners: Mutex<HashMap<String, watch::Sender<()>>>,
}

/// How to start a game, besides its set-up.
pub struct Options<G: Game> {
    pub name: String,
    /// Makes a practice game whose dice anyone can compute.
    pub seed: Option<u64>,
    pub bots: Vec<G::Seat>,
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

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Host {
    /// Opens the data folder, making it if need be, for the games that `services` provide.
    pub fn open(folder: &Path, services: Vec<Arc<dyn Service>>) -> Result<Self> {
        let mut builder = std::fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder
            .recursive(true)
            .create(folder)
            .with_context(|| format!("cannot make the data folder {}", folder.display()))?;
        let (store, key) = (Store::open(&folder.join("adjutant.db"))?, Key::open(folder)?);
        Ok(Self(Arc::new(Shared {
            store,
            services,
            key,
            setups: Mutex::default(),
            listeners: Mutex::default(),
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
        let (json, secret) = (serde_json::to_string(&setup)?, hex::encode(seed.0));
        let mut game = Running::start(about.clone(), Arc::new(setup), seed, options.bots.clone())?;
        prelude(&mut game)?;
        game.play_bots(&options.bots, |_| false)?;
        let commit = game.take_commit()?;
        self.0.store.write(move |db| {
            let hash = hex::encode(Sha256::digest(&json));
            db.execute("INSERT OR IGNORE INTO setups VALUES (?, ?)", [&hash, &json])?;
            let About { id, name, practice, commitment } = about;
            let insert =
                "INSERT INTO games VALUES (?, ?, ?, unixepoch(), ?, ?, ?, ?, 0, '', '', '')";
            db.execute(insert, params![id, G::NAME, name, practice, secret, commitment, hash])?;
            for seat in options.bots {
                db.execute(
                    "INSERT OR IGNORE INTO seats (game, seat, bot) VALUES (?, ?, 1)",
                    [&id, &seat.to_string()],
                )?;
            }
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
        mut game: Running<G>,
        mut change: impl FnMut(&mut Running<G>) -> Result<T>,
    ) -> Result<(Running<G>, T)> {
        loop {
            let result = change(&mut game)?;
            game.play_bots(&game.bots.clone(), |_| false)?;
            if game.entries.is_empty() && game.attached.is_empty()
                || self.0.store.write(game.take_commit()?)?
            {
                self.notify(&game.about.id);
                return Ok((game, result));
            }
            game = self.load(&game.about.id)?;
        }
    }

    /// Takes one action, unless the seat has been told something since `revision`.
    pub fn act<G: Game>(
        &self,
        game: Running<G>,
        seat: G::Seat,
        revision: Option<u64>,
        action: &G::Action,
    ) -> Result<Acted<G::Event>> {
        let (game, before) = self.update(game, |game| {
            let before = game.revision(seat);
            game.expect_revision(seat, revision)?;
            game.act(seat, action.clone()).map(|()| before)
        })?;
        Ok(Acted { revision: game.revision(seat), events: self.events(&game, seat, before)? })
    }

    pub(crate) fn load_from<G: Game>(&self, db: &Connection, id: &str) -> Result<Running<G>> {
        let mut select = db.prepare_cached("SELECT name, practice, commitment, seed, setup, step, revisions, state FROM games WHERE game = ? AND kind = ?")?;
        let row = select
            .query_row([id, G::NAME], |row| {
                <(_, _, _, String, String, _, String, String)>::try_from(row)
            })
            .optional()?;
        let (name, practice, commitment, seed, setup, step, revisions, state) =
            row.ok_or_else(|| no_such_game(id))?;
        let mut bots = db.prepare_cached("SELECT seat FROM seats WHERE game = ? AND bot")?;
        let bots = bots.query_map([id], |row| row.get(0))?.collect::<Result<Vec<String>, _>>()?;
        Ok(Running {
            about: About { id: id.to_owned(), name, practice, commitment },
            setup: self.setup::<G>(db, setup)?,
            bots: bots.iter().filter_map(|name| G::Seat::named(name)).collect(),
            seed: serde_json::from_value(seed.into())?,
            state: serde_json::from_str(&state)?,
            revisions: serde_json::from_str(&revisions)?,
            step,
            entries: Vec::new(),
            attached: BTreeMap::new(),
        })
    }

    fn setup<G: Game>(&self, db: &Connection, hash: String) -> Result<Arc<G::Setup>> {
        if let Some(setup) =
            lock(&self.0.setups).get(&hash).and_then(|setup| setup.clone().downcast().ok())
        {
            return Ok(setup);
        }
        let json: String =
            db.query_row("SELECT json FROM setups WHERE hash = ?", [&hash], |row| row.get(0))?;
        let setup: Arc<G::Setup> = Arc::new(serde_json::from_str(&json)?);
        let mut setups = lock(&self.0.setups);
        if setups.len() >= MOST_CACHED_SETUPS {
            setups.clear();
        }
        setups.insert(hash, setup.clone());
        Ok(setup)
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

    /// Reads an exported game, and returns its id here. No game is ever overwritten.
    pub fn import(&self, path: &Path) -> Result<String> {
        let host = self.clone();
        self.0.store.import(path, links::new_id(), move |db, id| {
            host.service(&kind_of(db, id)?)?.check(&host, db, id)
        })
    }

    /// What links start with: the public URL if one was ever given, or else the server's address.
    pub fn base_url(&self) -> Result<String> {
        let select = "SELECT value FROM settings WHERE name IN ('public_url', 'local_url') AND value != '' ORDER BY name DESC";
        let url = self.0.store.read(|db| {
            Ok(db.prepare_cached(select)?.query_row([], |row| row.get(0)).optional()?)
        })?;
        Ok(url.unwrap_or_else(|| format!("http://{DEFAULT_ADDRESS}")))
    }

    pub(crate) fn remember(&self, name: &'static str, value: String) -> Result<()> {
        self.0.store.write(move |db| {
            Ok(db.execute("REPLACE INTO settings VALUES (?, ?)", [name, &value]).map(drop)?)
        })
    }

    pub fn admin_path(&self) -> String {
        format!("/admin/{}", self.0.key.sign("admin"))
    }

    pub(crate) fn is_admin(&self, token: &str) -> bool {
        self.0.key.confirms("admin", token)
    }

    /// The path of a seat's link.
    pub fn seat_path<G: Game>(&self, id: &str, seat: G::Seat) -> Result<String> {
        Ok(format!("/{}/{id}.{seat}.{}", G::NAME, self.0.key.sign(&self.claim(id, seat)?)))
    }

    /// Every seat's link.
    pub fn links<G: Game>(&self, id: &str) -> Result<BTreeMap<String, String>> {
        let base = self.base_url()?;
        G::Seat::ALL
            .iter()
            .map(|&seat| {
                Ok((seat.to_string(), format!("{base}{}", self.seat_path::<G>(id, seat)?)))
            })
            .collect()
    }

    /// The game and seat that the last part of a link stands for, if it is valid.
    pub(crate) fn seat_of<G: Game>(&self, link: &str) -> Result<(String, G::Seat)> {
        if let [id, seat, token] = link.splitn(3, '.').collect::<Vec<_>>()[..]
            && let Some(seat) = G::Seat::ALL.iter().find(|known| known.to_string() == seat)
            && self.0.key.confirms(&self.claim(id, *seat)?, token)
        {
            return Ok((id.to_owned(), *seat));
        }
        Err(Error::NotFound(
            "this link is wrong, or has been replaced: ask your organiser for a new one".into(),
        ))
    }

    /// Makes a seat's link useless, and so gives it a new one.
    pub fn revoke(&self, id: &str, seat: impl Seat) -> Result<()> {
        let keys = [id.to_owned(), seat.to_string()];
        let raise = "INSERT INTO seats (game, seat, generation) VALUES (?, ?, 1) ON CONFLICT DO UPDATE SET generation = generation + 1";
        self.0.store.write(move |db| Ok(db.execute(raise, keys)?))?;
        self.notify(id);
        Ok(())
    }

    fn claim(&self, id: &str, seat: impl Seat) -> Result<String> {
        let select = "SELECT generation FROM seats WHERE game = ? AND seat = ?";
        let generation: Option<u64> = self.0.store.read(|db| {
            Ok(db
                .prepare_cached(select)?
                .query_row([id, &seat.to_string()], |row| row.get(0))
                .optional()?)
        })?;
        Ok(format!("{id}.{seat}.{}", generation.unwrap_or(0)))
    }

    /// Wakes whenever the game may have changed.
    pub(crate) fn listen(&self, id: &str) -> watch::Receiver<()> {
        lock(&self.0.listeners).entry(id.to_owned()).or_default().subscribe()
    }

    fn notify(&self, id: &str) {
        lock(&self.0.listeners).get(id).inspect(|listeners| listeners.send_replace(()));
    }

    /// Wakes every listener when the command line has written, for as long as the host is open.
    pub(crate) fn watch_other_processes(&self) {
        let shared: Weak<Shared> = Arc::downgrade(&self.0);
        std::thread::spawn(move || {
            let mut known = None;
            while let Some(shared) = shared.upgrade() {
                let version = shared.store.outside_version().ok();
                let has_changed = std::mem::replace(&mut known, version) != version;
                lock(&shared.listeners).retain(|_, listeners| {
                    if has_changed { listeners.send(()).is_ok() } else { !listeners.is_closed() }
                });
                drop(shared);
                std::thread::sleep(std::time::Duration::from_millis(300));
            }
        });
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
