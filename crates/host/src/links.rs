//! Links instead of accounts: each is signed with a key that only this installation has.

use std::{
    collections::BTreeMap,
    fmt, fs,
    io::{ErrorKind, Write},
    path::Path,
};

use adjutant_engine::{Game, Seat};
use anyhow::Context;
use hmac::{Hmac, KeyInit, Mac};
use rusqlite::OptionalExtension;
use sha2::Sha256;
use tempfile::NamedTempFile;

use crate::{DEFAULT_ADDRESS, Error, Host, Result};

/// 128 bits cannot be guessed, and keep a link short.
const TOKEN_BYTES: usize = 16;

const KEY_FILE: &str = "links.key";

pub(crate) struct Key(Hmac<Sha256>);

impl Key {
    /// Reads the key file in `folder`, making it first if there is none.
    pub fn open(folder: &Path) -> Result<Self> {
        let path = folder.join(KEY_FILE);
        if !path.exists()
            && let Err(lost) = Self::aside(folder, random())?.persist_noclobber(path)
            && lost.error.kind() != ErrorKind::AlreadyExists
        {
            return Err(lost.error.into());
        }
        let key = Self::read(folder)?;
        Ok(Self(Hmac::new_from_slice(&key).expect("HMAC takes a key of any length")))
    }

    pub fn read(folder: &Path) -> Result<[u8; 32]> {
        let path = folder.join(KEY_FILE);
        let key = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
        let damaged = || format!("{} is damaged; delete it to issue new links", path.display());
        Ok(key.try_into().ok().with_context(damaged)?)
    }

    pub fn replace(folder: &Path, key: [u8; 32]) -> Result<()> {
        Ok(Self::aside(folder, key)?
            .persist(folder.join(KEY_FILE))
            .map(drop)
            .map_err(|lost| lost.error)?)
    }

    /// A key is written aside and then moved in, so that no crash or race leaves half of one.
    fn aside(folder: &Path, key: [u8; 32]) -> Result<NamedTempFile> {
        let mut file = NamedTempFile::new_in(folder)
            .with_context(|| format!("cannot write in {}", folder.display()))?;
        file.write_all(&key)?;
        file.as_file().sync_all()?;
        Ok(file)
    }

    pub fn sign(&self, claim: &str) -> String {
        hex::encode(&self.0.clone().chain_update(claim).finalize().into_bytes()[..TOKEN_BYTES])
    }

    /// Whether `token` is the signature of `claim`. The comparison takes constant time.
    pub fn confirms(&self, claim: &str, token: &str) -> bool {
        let mut bytes = [0; TOKEN_BYTES];
        hex::decode_to_slice(token, &mut bytes).is_ok()
            && self.0.clone().chain_update(claim).verify_truncated_left(&bytes).is_ok()
    }
}

pub(crate) fn random<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the system has a source of randomness");
    bytes
}

/// A game's id: eight letters that cannot be mistaken for digits, or spell a word.
pub(crate) fn new_id() -> String {
    random::<8>()
        .iter()
        .map(|byte| char::from(b"bcdfghjkmnpqrstx"[usize::from(byte % 16)]))
        .collect()
}

/// Whom a link is for: a seat's own holder, or their deputy.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Holder<S> {
    pub seat: S,
    pub is_deputy: bool,
}

impl<S> Holder<S> {
    pub fn of(seat: S) -> Self {
        Self { seat, is_deputy: false }
    }

    pub fn deputy(seat: S) -> Self {
        Self { seat, is_deputy: true }
    }
}

impl<S: Seat> fmt::Display for Holder<S> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.seat, if self.is_deputy { "-deputy" } else { "" })
    }
}

impl Host {
    /// What links start with: the public URL if one was ever given, or else the server's address.
    pub fn base_url(&self) -> Result<String> {
        self.public_url()?.map_or_else(|| self.local_url(), Ok)
    }

    pub(crate) fn local_url(&self) -> Result<String> {
        Ok(self
            .0
            .store
            .setting("local_url")?
            .unwrap_or_else(|| format!("http://{DEFAULT_ADDRESS}")))
    }

    pub fn admin_path(&self) -> String {
        format!("/admin/{}", self.0.key.sign("admin"))
    }

    pub(crate) fn is_admin(&self, token: &str) -> bool {
        self.0.key.confirms("admin", token)
    }

    /// The path of a seat's link.
    pub fn seat_path<G: Game>(&self, id: &str, seat: G::Seat) -> Result<String> {
        self.path_of::<G>(id, Holder::of(seat))
    }

    pub(crate) fn path_of<G: Game>(&self, id: &str, holder: Holder<G::Seat>) -> Result<String> {
        Ok(format!("/{}/{id}.{holder}.{}", G::NAME, self.0.key.sign(&self.claim(id, holder)?)))
    }

    /// Every seat's link.
    pub fn links<G: Game>(&self, id: &str) -> Result<BTreeMap<String, String>> {
        let base = self.base_url()?;
        let link = |&seat: &G::Seat| {
            Ok((seat.to_string(), format!("{base}{}", self.seat_path::<G>(id, seat)?)))
        };
        G::Seat::ALL.iter().map(link).collect()
    }

    /// The game and holder that the last part of a link stands for, if it is valid.
    pub(crate) fn holder_of<G: Game>(&self, link: &str) -> Result<(String, Holder<G::Seat>)> {
        let mut holders =
            G::Seat::ALL.iter().flat_map(|&seat| [Holder::of(seat), Holder::deputy(seat)]);
        if let [id, name, token] = link.splitn(3, '.').collect::<Vec<_>>()[..]
            && let Some(holder) = holders.find(|holder| holder.to_string() == name)
            && self.0.key.confirms(&self.claim(id, holder)?, token)
        {
            return Ok((id.to_owned(), holder));
        }
        Err(Error::NotFound(
            "this link is wrong, or has been replaced: ask your organiser for a new one".into(),
        ))
    }

    /// Replaces a seat's link. Whoever had it may have made a deputy or a webhook, so those end too.
    pub(crate) fn replace_link(&self, id: &str, seat: impl Seat) -> Result<()> {
        [Holder::of(seat), Holder::deputy(seat)]
            .into_iter()
            .try_for_each(|holder| self.revoke(id, holder))
    }

    pub(crate) fn revoke(&self, id: &str, holder: Holder<impl Seat>) -> Result<()> {
        let keys = [id.to_owned(), holder.to_string()];
        self.0.store.write(move |db| {
            db.execute(
                "INSERT INTO seats VALUES (?, ?, 1) ON CONFLICT DO UPDATE SET generation = \
                 generation + 1",
                keys.each_ref(),
            )?;
            Ok(db.execute("DELETE FROM webhooks WHERE game = ? AND seat = ?", keys)?)
        })?;
        self.notify(id);
        Ok(())
    }

    fn claim(&self, id: &str, holder: Holder<impl Seat>) -> Result<String> {
        let select = "SELECT generation FROM seats WHERE game = ? AND seat = ?";
        let generation: Option<u64> = self.0.store.read(|db| {
            Ok(db
                .prepare_cached(select)?
                .query_row([id, &holder.to_string()], |row| row.get(0))
                .optional()?)
        })?;
        Ok(format!("{id}.{holder}.{}", generation.unwrap_or(0)))
    }
}
