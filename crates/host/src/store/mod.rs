//! One SQLite file: many readers, and one writer thread that commits whatever has queued.

mod backup;
mod format;
mod transfer;

use std::{
    path::{Path, PathBuf},
    sync::{Mutex, mpsc},
    thread::{self, JoinHandle},
    time::Duration,
};

use anyhow::{Context, anyhow};
use rusqlite::{Connection, OptionalExtension, TransactionBehavior};

pub use backup::{Backup, restore};
pub use format::{FORMAT, pack, unpack};

use crate::{Error, Result, host::lock};

const FILE_NAME: &str = "adjutant.db";
/// How long to wait while another process writes.
const PATIENCE: Duration = Duration::from_secs(20);
const MOST_IDLE_READERS: usize = 8;

/// Runs inside the writer's transaction, and returns what to do once that has ended.
type Job = Box<dyn FnOnce(Result<&mut rusqlite::Transaction, &rusqlite::Error>) -> Reply + Send>;
type Reply = Box<dyn FnOnce(Result<(), &rusqlite::Error>)>;

pub(crate) struct Store {
    path: PathBuf,
    readers: Mutex<Vec<Connection>>,
    writer: Option<(mpsc::Sender<Job>, JoinHandle<()>)>,
}

impl Store {
    /// Opens the database in `folder`. An older one is backed up, and then migrated.
    pub fn open(folder: &Path) -> Result<Self> {
        let path = folder.join(FILE_NAME);
        let mut connection = connect(&path)?;
        match format::format_of(&connection, &path)? {
            FORMAT => {}
            0 => migrate(&mut connection)?,
            old => {
                backup::write(&connection, folder, &format!("format-{old}"))?;
                migrate(&mut connection)?;
            }
        }
        let (jobs, queue) = mpsc::channel();
        let writer = thread::Builder::new()
            .name("writer".into())
            .spawn(move || write_queued(connection, &queue))?;
        Ok(Self { path, readers: Mutex::default(), writer: Some((jobs, writer)) })
    }

    /// Runs `read` on one consistent snapshot.
    pub fn read<T>(&self, read: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        let idle = || lock(&self.readers);
        let reader = idle().pop();
        let mut connection = reader.map_or_else(|| connect(&self.path), Ok)?;
        let result = read(&*connection.transaction()?);
        if idle().len() < MOST_IDLE_READERS {
            idle().push(connection);
        }
        result
    }

    /// Runs `write` all or nothing, and returns once that is safely on disk.
    pub fn write<T: Send + 'static>(
        &self,
        write: impl FnOnce(&Connection) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        pollster::block_on(self.queue(write))
    }

    /// As [`write`](Self::write), but it holds no thread while it waits.
    pub async fn queue<T: Send + 'static>(
        &self,
        write: impl FnOnce(&Connection) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (answer, outcome) = tokio::sync::oneshot::channel();
        let failed =
            |error: &rusqlite::Error| Error::from(anyhow!("cannot write to the database: {error}"));
        let job: Job = Box::new(move |transaction| {
            let result = transaction.map_err(failed).and_then(|transaction| {
                let savepoint = transaction.savepoint()?;
                let value = write(&savepoint)?;
                savepoint.commit()?;
                Ok(value)
            });
            Box::new(move |commit| {
                drop(answer.send(result.and_then(|value| commit.map(|()| value).map_err(failed))));
            })
        });
        // A job that cannot be sent is dropped, and its answer with it.
        drop(self.writer.as_ref().map(|(jobs, _)| jobs.send(job)));
        outcome.await.context("the database's writer has stopped")?
    }

    pub fn setting(&self, name: &str) -> Result<Option<String>> {
        let select = "SELECT value FROM settings WHERE name = ? AND value != ''";
        self.read(|db| {
            Ok(db.prepare_cached(select)?.query_row([name], |row| row.get(0)).optional()?)
        })
    }

    pub fn set(&self, name: &'static str, value: String) -> Result<()> {
        self.write(move |db| {
            Ok(db.execute("REPLACE INTO settings VALUES (?, ?)", [name, &value]).map(drop)?)
        })
    }

    /// A number that changes when another process has written.
    pub fn outside_version(&self) -> Result<i64> {
        self.write(|db| Ok(db.pragma_query_value(None, "data_version", |row| row.get(0))?))
    }
}

impl Drop for Store {
    fn drop(&mut self) {
        // The last connection to close folds the write-ahead log into the file.
        self.readers = Mutex::default();
        if let Some((jobs, thread)) = self.writer.take() {
            drop(jobs);
            drop(thread.join());
        }
    }
}

fn write_queued(mut connection: Connection, queue: &mpsc::Receiver<Job>) {
    while let Ok(first) = queue.recv() {
        let mut transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate);
        let mut replies = Vec::new();
        for job in std::iter::once(first).chain(queue.try_iter().take(256)) {
            replies.push(job(transaction.as_mut().map_err(|error| &*error)));
            // A full disk can roll the whole transaction back. No later job may run outside it.
            if transaction.as_ref().is_ok_and(|transaction| transaction.is_autocommit()) {
                break;
            }
        }
        let committed = transaction.and_then(rusqlite::Transaction::commit);
        replies.into_iter().for_each(|reply| reply(committed.as_ref().copied()));
    }
}

fn connect(path: &Path) -> Result<Connection> {
    let open = || {
        let connection = Connection::open(path)?;
        connection.busy_timeout(PATIENCE)?;
        connection.pragma_update(None, "synchronous", "FULL")?;
        connection.set_prepared_statement_cache_capacity(32);
        Ok::<_, rusqlite::Error>(connection)
    };
    Ok(open().with_context(|| format!("cannot open {}", path.display()))?)
}

fn migrate(connection: &mut Connection) -> Result<()> {
    // SQLite does not wait for its turn to change the journal mode.
    let mut attempts = (0..200).map(|_| {
        connection
            .pragma_update(None, "journal_mode", "WAL")
            .inspect_err(|_| thread::sleep(Duration::from_millis(10)))
    });
    attempts.find(Result::is_ok).context("cannot switch the database to write-ahead logging")??;
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    format::migrate(&transaction, FORMAT)?;
    Ok(transaction.commit()?)
}
