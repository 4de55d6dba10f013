//! What a server does unasked. Each duty finds its work in the database, so all survive a restart.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Arc,
    thread::{self, Thread},
    time::{Duration, Instant},
};

use rayon::prelude::*;

use crate::{Host, Result, deadlines::now, host::lock};

const OFTEN: Duration = Duration::from_millis(300);
/// A duty that failed rests this long, so that a full disk does not fill the log too.
const AFTER_FAILURE: Duration = Duration::from_secs(5);
/// So many games' strong bots think at once; the others take turns with them.
const THINKERS: usize = 4;

impl Host {
    /// Starts the duties, which end when the host is closed. `thinking` is a strong bot's time for
    /// one decision.
    pub(crate) fn start_duties(&self, thinking: Duration) -> Result<()> {
        let mut known = None;
        self.every(OFTEN, "watch", move |host| {
            // The command line may have written.
            let version = Some(host.0.store.outside_version()?);
            let has_changed = std::mem::replace(&mut known, version) != version;
            lock(&host.0.listeners).retain(|_, listeners| {
                if has_changed { listeners.send(()).is_ok() } else { !listeners.is_closed() }
            });
            Ok(())
        })?;
        self.every(OFTEN, "deadlines", |host| {
            let games = host.games_where(&format!("alarm <= {}", now()))?;
            each(games.iter().map(|id| attempt(|| host.service_of(id)?.keep_time(host, id))))
        })?;
        self.every(OFTEN, "webhooks", |host| {
            each(
                host.due_webhooks()?
                    .iter()
                    .map(|(id, seat)| attempt(|| host.service_of(id)?.post(host, id, seat))),
            )
        })?;
        self.every(Duration::from_secs(600), "backups", |host| host.0.store.back_up_daily())?;
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(THINKERS)
            .build()
            .map_err(anyhow::Error::from)?;
        let thinker = self.every(OFTEN, "bots", move |host| {
            let take_turn = |id: &String| {
                let started = Instant::now();
                while started.elapsed() <= thinking
                    && host.service_of(id)?.think(host, id, thinking)?
                {}
                Ok(())
            };
            let games = host.games_where("thinking")?;
            each(pool.install(|| {
                games.par_iter().map(|id| attempt(|| take_turn(id))).collect::<Vec<_>>()
            }))
        })?;
        self.0.thinker.get_or_init(|| thinker);
        Ok(())
    }

    /// Does `duty` now, and again after each `rest` or when its thread is woken.
    fn every(
        &self,
        rest: Duration,
        name: &'static str,
        mut duty: impl FnMut(&Self) -> Result<()> + Send + 'static,
    ) -> Result<Thread> {
        let shared = Arc::downgrade(&self.0);
        let work = move || {
            while let Some(done) = shared.upgrade().map(|shared| duty(&Self(shared))) {
                let done = done.inspect_err(|error| tracing::error!("{name}: {error}"));
                thread::park_timeout(if done.is_ok() { rest } else { rest.max(AFTER_FAILURE) });
            }
        };
        Ok(thread::Builder::new().name(name.to_owned()).spawn(work)?.thread().clone())
    }

    fn games_where(&self, condition: &str) -> Result<Vec<String>> {
        self.0.store.read(|db| {
            let mut select = db.prepare(&format!("SELECT game FROM games WHERE {condition}"))?;
            Ok(select.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?)
        })
    }
}

/// A bug that one game meets must not end a duty for all.
fn attempt(job: impl FnOnce() -> Result<()>) -> Result<()> {
    catch_unwind(AssertUnwindSafe(job))
        .unwrap_or_else(|_| Err(anyhow::anyhow!("a job panicked").into()))
}

/// Does all of `jobs`, so that one game's trouble holds up no other, and gives the first error.
fn each(jobs: impl IntoIterator<Item = Result<()>>) -> Result<()> {
    jobs.into_iter().collect::<Vec<_>>().into_iter().collect()
}
