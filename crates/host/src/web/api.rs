//! The JSON API that every seat's link has. `openapi` describes each route.

use adjutant_engine::{Fault, Game, Role, Seat};
use anyhow::Context;
use axum::{
    Json, Router,
    body::Bytes,
    extract::Query,
    response::{
        IntoResponse, Response, Sse,
        sse::{Event, KeepAlive},
    },
    routing::{get, post},
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;
use tokio_stream::{StreamExt, wrappers::WatchStream};

use super::{Link, parse_json};
use crate::{Acted, App, Error, Host, Result, service::seat_named};

#[derive(Deserialize)]
struct Since {
    #[serde(default)]
    after: u64,
}

#[derive(Deserialize)]
struct Basis {
    revision: Option<u64>,
}

/// Every fault of an action; none if it is legal.
#[derive(Serialize, JsonSchema)]
pub(super) struct Checked {
    faults: Vec<Fault>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Rewind {
    /// The number of the chapter to go back to.
    chapter: usize,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Revoke {
    pub seat: String,
}

pub(crate) fn routes<A: App>() -> Router<Host> {
    Router::new()
        .route("/api/view", get(view::<A::Game>))
        .route("/api/events", get(events::<A::Game>))
        .route("/api/live", get(live::<A::Game>))
        .route("/api/proposal", get(proposal::<A::Game>))
        .route("/api/draft", get(draft::<A::Game>).put(save_draft::<A::Game>))
        .route("/api/check", post(check::<A::Game>))
        .route("/api/actions", post(act::<A::Game>))
        .route("/api/chapters", get(chapters::<A::Game>))
        .route("/api/rolls", get(rolls::<A::Game>))
        .route("/api/rewind", post(rewind::<A::Game>))
        .route("/api/arrangements", get(arranged::<A>).post(arrange::<A>))
        .route("/api/revoke", post(revoke::<A>))
}

async fn view<G: Game>(link: Link<G>) -> Result<Response> {
    link.open(|at| Ok(Json(at.game.seen(at.seat)).into_response())).await
}

async fn events<G: Game>(link: Link<G>, Query(since): Query<Since>) -> Result<Response> {
    link.open(move |at| {
        Ok(Json(Acted {
            revision: at.game.revision(at.seat),
            events: at.host.events(&at.game, at.seat, since.after)?,
        }))
    })
    .await
}

/// Sends the seat's revision now and whenever it changes, until the link is revoked.
async fn live<G: Game>(link: Link<G>) -> Result<Response> {
    link.clone()
        .open(|at| {
            let revisions =
                WatchStream::new(at.host.listen(&at.game.about.id)).map(move |()| link.revision());
            let mut sent = None;
            let news = revisions
                .map_while(Result::ok)
                .filter(move |&revision| sent.replace(revision) != Some(revision));
            Ok(Sse::new(news.map(|revision| Event::default().json_data(revision)))
                .keep_alive(KeepAlive::default()))
        })
        .await
}

async fn proposal<G: Game>(link: Link<G>) -> Result<Response> {
    link.open(|at| Ok(Json(at.game.proposal(at.seat)))).await
}

async fn draft<G: Game>(link: Link<G>) -> Result<Response> {
    link.open(|at| Ok(Json(at.host.draft(&at.game, at.seat)?))).await
}

async fn save_draft<G: Game>(link: Link<G>, body: Bytes) -> Result<Response> {
    link.open(move |at| {
        Ok(Json(json!({ "version": at.host.save_draft(&at.game, at.seat, &parse_json(&body)?)? })))
    })
    .await
}

async fn check<G: Game>(link: Link<G>, body: Bytes) -> Result<Response> {
    link.open(move |at| {
        let refusal = G::allows(&at.game.setup, &at.view(), &parse_json(&body)?).err();
        Ok(Json(Checked { faults: refusal.map_or(Vec::new(), |refusal| refusal.faults) }))
    })
    .await
}

/// A move takes less time than handing it to another thread would. It has a task of its own, so that
/// listeners are woken even if its player hangs up.
async fn act<G: Game>(link: Link<G>, Query(basis): Query<Basis>, body: Bytes) -> Result<Response> {
    let act = async move {
        let at = link.verify()?;
        Ok(Json(at.host.acting(at.game, at.seat, basis.revision, &parse_json(&body)?).await?)
            .into_response())
    };
    tokio::spawn(act).await.context("a move panicked")?
}

async fn chapters<G: Game>(link: Link<G>) -> Result<Response> {
    link.open(|at| Ok(Json(at.host.chapters(&at.game)?))).await
}

async fn rolls<G: Game>(link: Link<G>) -> Result<Response> {
    link.open(|at| {
        if !at.game.is_over() {
            return Err(Error::Forbidden("the rolls are shown once the game is over".into()));
        }
        Ok(Json(at.host.rolls(&at.game)?))
    })
    .await
}

async fn rewind<G: Game>(
    link: Link<G>,
    Query(basis): Query<Basis>,
    body: Bytes,
) -> Result<Response> {
    link.open(move |at| {
        if at.seat.role() != Role::Staff {
            return Err(Error::Forbidden("this seat may not rewind the game".into()));
        }
        let Rewind { chapter } = parse_json(&body)?;
        let (game, ()) = at.host.update(at.game, |game| {
            game.expect_revision(at.seat, basis.revision)?;
            at.host.rewind(game, chapter)
        })?;
        Ok(Json(json!({ "revision": game.revision(at.seat) })))
    })
    .await
}

async fn revoke<A: App>(link: Link<A::Game>, body: Bytes) -> Result<Response> {
    link.open(move |at| {
        let (id, seat) =
            (&at.game.about.id, seat_named::<A::Game>(&parse_json::<Revoke>(&body)?.seat)?);
        if at.is_deputy || !A::keeps_link(at.seat, seat) {
            return Err(Error::Forbidden("this seat may not replace that link".into()));
        }
        at.host.replace_link(id, seat)?;
        Ok(Json(json!({ "link": at.host.base_url()? + &at.host.seat_path::<A::Game>(id, seat)? })))
    })
    .await
}

async fn arranged<A: App>(link: Link<A::Game>) -> Result<Response> {
    link.open(|at| Ok(Json(at.arranged::<A>()?))).await
}

async fn arrange<A: App>(link: Link<A::Game>, body: Bytes) -> Result<Response> {
    link.open(move |at| Ok(Json(at.arrange::<A>(parse_json(&body)?)?))).await
}
