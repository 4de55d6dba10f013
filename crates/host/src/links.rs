//! Links instead of accounts: each is signed with a key that only this installation has.

use std::{
    fs,
    io::{ErrorKind, Write},
    path::Path,
};

use anyhow::Context;
use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;

use crate::Result;

/// 128 bits cannot be guessed, and keep a link short.
const TOKEN_BYTES: usize = 16;

pub(crate) struct Key(Hmac<Sha256>);

impl Key {
    /// Reads the key file in `folder`, making it first if there is none.
    pub fn open(folder: &Path) -> Result<Self> {
        let path = folder.join("links.key");
        if !path.exists() {
            // Written aside and then linked in, so that no crash or race leaves half a key.
            let mut file = tempfile::NamedTempFile::new_in(folder)
                .with_context(|| format!("cannot write in {}", folder.display()))?;
            file.write_all(&random::<32>())?;
            file.as_file().sync_all()?;
            match file.persist_noclobber(&path) {
                Err(lost) if lost.error.kind() != ErrorKind::AlreadyExists => {
                    return Err(lost.error.into());
                }
                _ => {}
            }
        }
        let key = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
        let key: [u8; 32] = key.try_into().ok().with_context(|| {
            format!("{} is damaged; delete it to issue new links", path.display())
        })?;
        Ok(Self(Hmac::new_from_slice(&key).expect("HMAC takes a key of any length")))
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
