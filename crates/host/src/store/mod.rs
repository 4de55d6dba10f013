//! One SQLite file: many readers, and one writer thread that commits whatever has queued.

mod transfer;

use std::{
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError, mpsc},
    thread::{self, JoinHandle},
    time::Duration,
};

use anyhow::{Context, anyhow};
use rusqlite::{Connection, TransactionBehavior};

use crate::{Error, Result};

/// The version of the tables, and of every game's JSON in them.
pub const FORMAT: u32 = 1;
/// "ADJT".
const APPLICATION_ID: u32 = 0x4144_4A54;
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
    pub fn open(path: &Path) -> Result<Self> {
        let mut connection = connect(path)?;
        let is_new = format_of(&connection, path)? == 0;
        if is_new {
            create(&mut connection)?;
        }
        let (jobs, queue) = mpsc::channel();
        let writer = thread::Builder::new()
            .name("writer".into())
            .spawn(move || write_queued(connection, &queue))?;
        Ok(Self { path: path.to_owned(), readers: Mutex::default(), writer: Some((jobs, writer)) })
    }

    /// Runs `read` on one consistent snapshot.
    pub fn read<T>(&self, read: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        let idle = || self.readers.lock().unwrap_or_else(PoisonError::into_inner);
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
        let (answer, outcome) = mpsc::sync_channel(1);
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
        let sent = self.writer.as_ref().is_some_and(|(jobs, _)| jobs.send(job).is_ok());
        sent.then(|| outcome.recv().ok()).flatten().context("the database's writer has stopped")?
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
        Ok::<_, rusqlite::Error>(connection)
    };
    Ok(open().with_context(|| format!("cannot open {}", path.display()))?)
}

/// The file's format, or 0 if it is empty. Anything that this version cannot use is refused.
fn format_of(connection: &Connection, path: &Path) -> Result<u32> {
    let query = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema) FROM pragma_application_id, pragma_user_version";
    let header = connection.query_row(query, [], |row| <(i64, i64, i64)>::try_from(row));
    let name = path.display();
    match header.map_err(|error| {
        Error::Invalid(format!("{name} is damaged, or is not Adjutant's: {error}"))
    })? {
        (_, _, 0) => Ok(0),
        (id, ..) if id != i64::from(APPLICATION_ID) => {
            Err(Error::Invalid(format!("{name} is not Adjutant's")))
        }
        (_, format, _) if format == i64::from(FORMAT) => Ok(FORMAT),
        (_, format, _) => Err(Error::Invalid(format!(
            "{name} has format {format}, and this Adjutant reads format {FORMAT}: use a newer Adjutant"
        ))),
    }
}

fn create(connection: &mut Connection) -> Result<()> {
    // SQLite does not wait for its turn to change the journal mode.
    let mut attempts = (0..200).map(|_| {
        connection
            .pragma_update(None, "journal_mode", "WAL")
            .inspect_err(|_| thread::sleep(Duration::from_millis(10)))
    });
    attempts.find(Result::is_ok).context("cannot switch the database to write-ahead logging")??;
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    // Another process may have got here first.
    if transaction.pragma_query_value(None, "user_version", |row| row.get::<_, u32>(0))? == 0 {
        create_tables(&transaction)?;
    }
    Ok(transaction.commit()?)
}

fn create_tables(connection: &Connection) -> rusqlite::Result<()> {
    connection.execute_batch(include_str!("schema.sql"))?;
    connection.pragma_update(None, "application_id", APPLICATION_ID)?;
    connection.pragma_update(None, "user_version", FORMAT)
}
