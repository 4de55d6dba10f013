//! Listening, and keeping slow or silent clients from holding connections.

use std::{net::SocketAddr, time::Duration};

use anyhow::Context;
use axum::serve::Listener;
use hyper::server::conn::http1;
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use tokio::{
    io::{self, AsyncReadExt},
    net::{TcpListener, TcpStream},
};
use tower_http::timeout::RequestBodyTimeoutLayer;

use crate::{Host, Result};

/// How long a client may take over a request's head, or pause in its body.
const PATIENCE: Duration = Duration::from_secs(20);
/// A request's head must fit in this.
const LARGEST_BUFFER: usize = 64 << 10;
/// Each open page holds a connection, and many systems start with room for only a thousand.
const OPEN_FILES: u64 = 16_384;

/// A server that has its address and is ready to run.
pub struct Server {
    host: Host,
    listener: TcpListener,
    local_url: String,
}

impl Server {
    /// Listens on `address`. A `public_url` is remembered for links; an empty one forgets it.
    pub async fn bind(host: Host, address: &str, public_url: Option<&str>) -> Result<Self> {
        let listener = TcpListener::bind(address).await.with_context(|| {
            format!("cannot listen on {address} (is Adjutant already running?)")
        })?;
        let mut local = listener.local_addr()?;
        if local.ip().is_unspecified() {
            local = SocketAddr::from(([127, 0, 0, 1], local.port()));
        }
        let local_url = format!("http://{local}");
        public_url.map(|url| host.set_public_url(url)).transpose()?;
        host.0.store.set("local_url", local_url.clone())?;
        Ok(Self { host, listener, local_url })
    }

    /// The link that creates games.
    pub fn admin_link(&self) -> String {
        format!("{}{}", self.local_url, self.host.admin_path())
    }

    /// Serves for ever. `thinking` is a strong bot's time for one decision.
    pub async fn run(mut self, thinking: Duration) -> Result<std::convert::Infallible> {
        // Where it cannot be raised, the old limit still serves any one group.
        drop(rlimit::increase_nofile_limit(OPEN_FILES));
        self.host.start_duties(thinking)?;
        let service = TowerToHyperService::new(
            super::router(self.host).layer(RequestBodyTimeoutLayer::new(PATIENCE)),
        );
        let mut http = http1::Builder::new();
        http.timer(TokioTimer::new()).header_read_timeout(PATIENCE).max_buf_size(LARGEST_BUFFER);
        loop {
            let (mut stream, _) = Listener::accept(&mut self.listener).await;
            drop(stream.set_nodelay(true));
            let (http, service) = (http.clone(), service.clone());
            tokio::spawn(async move {
                if http.serve_connection(TokioIo::new(&mut stream), service).await.is_ok() {
                    linger(stream).await;
                }
            });
        }
    }
}

/// Closing with bytes unread resets a connection, and the end of its last answer would be lost.
async fn linger(stream: TcpStream) {
    let mut unread = stream.take(super::LARGEST_BODY as u64);
    drop(tokio::time::timeout(PATIENCE, io::copy(&mut unread, &mut io::sink())).await);
}
