//! From a request to a game and a seat. Work that may take long is done off the server's own
//! threads.

use std::{
    io::{self, Read},
    marker::PhantomData,
};

use adjutant_engine::Game;
use anyhow::Context;
use axum::{
    extract::{FromRequest, FromRequestParts, RawPathParams, Request},
    http::{header, request::Parts},
    response::{IntoResponse, Response},
};
use serde::de::DeserializeOwned;
use tokio::sync::{Semaphore, SemaphorePermit};
use tokio_stream::StreamExt;
use tokio_util::io::{StreamReader, SyncIoBridge};

use crate::{Error, Host, Result, Running, links::Holder};

/// The `{link}` of a request, not yet verified.
pub struct Link<G> {
    pub(super) host: Host,
    pub(super) text: String,
    game: PhantomData<fn() -> G>,
}

/// A visitor whose link has been verified.
pub struct Seated<G: Game> {
    pub host: Host,
    pub game: Running<G>,
    pub seat: G::Seat,
    /// Whether the visitor only stands in for the seat's holder.
    pub is_deputy: bool,
    /// The path of the visitor's link.
    pub base: String,
}

/// A request with the admin's `{token}`.
pub struct Admin(Host);

/// A request's body, to be read in pieces.
pub struct Upload {
    body: Box<dyn Read + Send>,
    _turn: SemaphorePermit<'static>,
}

/// An upload holds a thread for as long as it lasts, so slow ones must not get them all.
static UPLOADS: Semaphore = Semaphore::const_new(16);

impl<G: Game> Link<G> {
    /// Verifies the link, loads its game and runs `work`.
    pub async fn open<T: IntoResponse>(
        self,
        work: impl FnOnce(Seated<G>) -> Result<T> + Send + 'static,
    ) -> Result<Response> {
        blocking(move || work(self.verify()?).map(T::into_response)).await
    }

    pub(super) fn verify(self) -> Result<Seated<G>> {
        let (id, Holder { seat, is_deputy }) = self.host.holder_of::<G>(&self.text)?;
        Ok(Seated {
            game: self.host.load(&id)?,
            host: self.host,
            seat,
            is_deputy,
            base: format!("/{}/{}", G::NAME, self.text),
        })
    }

    /// Verifies the link, and gives its seat's revision.
    pub(super) fn revision(&self) -> Result<u64> {
        let (id, holder) = self.host.holder_of::<G>(&self.text)?;
        self.host.revision(&id, holder.seat)
    }
}

impl Host {
    /// Takes a seat without a link, as the admin and the server itself may.
    pub(crate) fn seat_at<G: Game>(&self, game: Running<G>, seat: G::Seat) -> Result<Seated<G>> {
        Ok(Seated {
            host: self.clone(),
            base: self.seat_path::<G>(&game.about.id, seat)?,
            game,
            seat,
            is_deputy: false,
        })
    }
}

impl<G> Clone for Link<G> {
    fn clone(&self) -> Self {
        Self { host: self.host.clone(), text: self.text.clone(), game: PhantomData }
    }
}

impl<G: Game> Seated<G> {
    pub fn view(&self) -> G::View<'_> {
        self.game.view(self.seat)
    }

    /// The seat at this game that the last part of another link opens, if it is valid.
    pub fn seat_of(&self, link: &str) -> Option<G::Seat> {
        let (id, holder) = self.host.holder_of::<G>(link).ok()?;
        (id == self.game.about.id).then_some(holder.seat)
    }

    /// The path of `rest` under the visitor's link.
    pub fn url(&self, rest: &str) -> String {
        if rest.is_empty() { self.base.clone() } else { format!("{}/{rest}", self.base) }
    }
}

impl Admin {
    pub async fn open<T: IntoResponse>(
        self,
        work: impl FnOnce(Host) -> Result<T> + Send + 'static,
    ) -> Result<Response> {
        blocking(move || work(self.0).map(T::into_response)).await
    }
}

impl Upload {
    /// The most bytes of an uploaded file.
    pub const LARGEST: u64 = 1 << 30;

    fn too_large() -> Error {
        Error::TooLarge(format!("a file may have {} MB", Self::LARGEST >> 20))
    }
}

impl Read for Upload {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.body.read(buffer)
    }
}

impl<G> FromRequestParts<Host> for Link<G> {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, host: &Host) -> Result<Self> {
        Ok(Self { host: host.clone(), text: path_part(parts, "link").await, game: PhantomData })
    }
}

impl FromRequestParts<Host> for Admin {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, host: &Host) -> Result<Self> {
        if host.is_admin(&path_part(parts, "token").await) {
            return Ok(Self(host.clone()));
        }
        Err(Error::NotFound("this is not the admin link: Adjutant prints it when it starts".into()))
    }
}

impl FromRequest<Host> for Upload {
    type Rejection = Error;

    async fn from_request(request: Request, _: &Host) -> Result<Self> {
        let length = request
            .headers()
            .get(header::CONTENT_LENGTH)
            .and_then(|length| length.to_str().ok()?.parse().ok());
        if length > Some(Self::LARGEST) {
            return Err(Self::too_large());
        }
        let turn = UPLOADS.try_acquire().map_err(|_| {
            Error::Stale("too many files are being uploaded: try again in a minute".into())
        })?;
        let mut received = 0;
        let chunks = request.into_body().into_data_stream().map(move |chunk| {
            let chunk = chunk.map_err(io::Error::other)?;
            received += chunk.len() as u64;
            if received > Self::LARGEST {
                Err(io::Error::other(Self::too_large().to_string()))
            } else {
                Ok(chunk)
            }
        });
        Ok(Self { body: Box::new(SyncIoBridge::new(StreamReader::new(chunks))), _turn: turn })
    }
}

async fn path_part(parts: &mut Parts, name: &str) -> String {
    let params = RawPathParams::from_request_parts(parts, &()).await;
    params
        .iter()
        .flatten()
        .find(|&(key, _)| key == name)
        .map_or(String::new(), |(_, value)| value.to_owned())
}

async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    tokio::task::spawn_blocking(work).await.context("a request panicked")?
}

/// Reads JSON as people save it. An error names the field.
pub fn parse_json<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    let mut json = serde_json::Deserializer::from_slice(
        bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes),
    );
    let value = serde_path_to_error::deserialize(&mut json)
        .map_err(|error| Error::Invalid(format!("cannot read this JSON: {error}")))?;
    json.end().map_err(|error| Error::Invalid(format!("cannot read this JSON: {error}")))?;
    Ok(value)
}

/// A response that the browser saves. `file_name` must be plain ASCII, and so never a user's text.
pub fn download(file_name: &str, content_type: &'static str, content: Vec<u8>) -> Response {
    let headers = [
        (header::CONTENT_TYPE, content_type.to_owned()),
        (header::CONTENT_DISPOSITION, format!("attachment; filename=\"{file_name}\"")),
    ];
    (headers, content).into_response()
}
