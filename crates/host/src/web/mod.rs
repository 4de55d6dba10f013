//! The server: its routes, its guards, and what the games' pages are built from.

mod admin;
pub(crate) mod api;
pub mod fields;
mod frame;
pub(crate) mod openapi;
mod request;
mod schema_form;
mod server;
mod settings;
mod upkeep;
mod widgets;

use axum::{
    Json, Router,
    extract::{DefaultBodyLimit, Request, State},
    http::{HeaderMap, HeaderValue, StatusCode, header},
    middleware::{self, Next},
    response::{IntoResponse, Response},
    routing::get,
};
use maud::html;
use serde_json::json;
use sha2::{Digest, Sha256};

use tower_http::csrf::CsrfLayer;

pub use frame::{Page, Tab};
pub use openapi::operation;
pub use request::{Admin, Link, Seated, Upload, download, parse_json};
pub use schema_form::{SchemaForm, words};
pub use server::Server;
pub use settings::settings;
pub use widgets::{
    Desk, DeskReply, DeskRequest, diary, fault_list, link_list, post_button, rewind_form, rulebook,
    stepper, upload_zone,
};

use crate::{Error, Host, connect::PROOF_PATH};

/// The most bytes of a request that is not a file upload.
pub const LARGEST_BODY: usize = 1 << 20;

/// A script or style sheet: its file name under `/assets/`, and its text.
pub type Asset = (&'static str, &'static str);

/// Declares [`Asset`]s from the `assets` folder of the calling crate.
#[macro_export]
macro_rules! asset {
    ($name:literal) => {
        ($name, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/", $name)))
    };
}

const ASSETS: &[Asset] = &[
    asset!("base.css"),
    asset!("room.css"),
    asset!("icon.svg"),
    asset!("page.js"),
    asset!("desk.js"),
    asset!("forms.js"),
    asset!("morph.js"),
    asset!("paths.js"),
];

/// A link is a secret: it must reach no other site, cache or search engine.
const HEADERS: [(&str, &str); 5] = [
    (
        "content-security-policy",
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    ),
    ("referrer-policy", "strict-origin"),
    ("x-content-type-options", "nosniff"),
    ("x-robots-tag", "noindex"),
    ("cache-control", "no-store"),
];

/// Every route of the server.
fn router(host: Host) -> Router {
    let description = openapi::describe(&host.0.services);
    let mut router = admin::routes(&host)
        .merge(upkeep::routes())
        .route("/", get(welcome))
        .route(PROOF_PATH, get(async |State(host): State<Host>| host.proof()))
        .route("/openapi.json", get(async move || Json(description)));
    for service in &host.0.services {
        router = router.nest(&format!("/{}/{{link}}", service.name()), service.routes());
    }
    let assets: std::collections::BTreeMap<_, _> = host
        .0
        .services
        .iter()
        .flat_map(|service| service.assets())
        .chain(ASSETS)
        .copied()
        .collect();
    for (name, text) in assets {
        let tag = format!("\"{}\"", hex::encode(&Sha256::digest(text)[..8]));
        router = router.route(
            &format!("/assets/{name}"),
            get(async move |headers: HeaderMap| serve_asset(name, text, &tag, &headers)),
        );
    }
    router
        .fallback(async || Error::NotFound("there is no such page".into()))
        .layer(DefaultBodyLimit::max(LARGEST_BODY))
        .layer(CsrfLayer::new())
        .layer(middleware::from_fn(finish_response))
        .with_state(host)
}

async fn welcome() -> Response {
    let body = html! {
        section.card.narrow {
            h2 { "You need a link" }
            p {
                "Adjutant referees wargames for a group of friends. It has no accounts: each seat \
                 at a game has a link of its own, which your organiser hands out."
            }
            p { "If you started this program, open the admin link that it printed." }
        }
    };
    Page::plain("Adjutant", body).into_response()
}

fn serve_asset(name: &str, text: &'static str, tag: &str, request: &HeaderMap) -> Response {
    let content_type = match name.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    let headers = [
        (header::CONTENT_TYPE, content_type),
        (header::CACHE_CONTROL, "no-cache"),
        (header::ETAG, tag),
    ];
    if request.get(header::IF_NONE_MATCH).is_some_and(|known| known == tag) {
        return (StatusCode::NOT_MODIFIED, headers).into_response();
    }
    (headers, text).into_response()
}

/// The message of an error response.
#[derive(Clone)]
struct Problem(String);

/// Gives every error one shape, JSON for programs and a page for people, and adds the headers.
async fn finish_response(request: Request, next: Next) -> Response {
    let wants_page = request
        .headers()
        .get(header::ACCEPT)
        .and_then(|accept| accept.to_str().ok())
        .is_some_and(|accept| accept.contains("text/html"));
    let mut response = next.run(request).await;
    let status = response.status();
    if status.as_u16() >= 400 && response.extensions().get::<Problem>().is_none() {
        let message = match status {
            StatusCode::FORBIDDEN => "a request that another site made was refused".to_owned(),
            StatusCode::PAYLOAD_TOO_LARGE => format!("a request may have {LARGEST_BODY} bytes"),
            StatusCode::BAD_REQUEST => "a part of the address is not valid".to_owned(),
            _ => status.canonical_reason().unwrap_or("error").to_lowercase(),
        };
        let allow = response.headers_mut().remove(header::ALLOW);
        response =
            (status, axum::Extension(Problem(message.clone())), Json(json!({ "error": message })))
                .into_response();
        response.headers_mut().extend(allow.map(|methods| (header::ALLOW, methods)));
    }
    if let Some(Problem(message)) = response.extensions().get().filter(|_| wants_page) {
        let body =
            html! { section.card.narrow { h2 { "That did not work" } p.sentence { (message) } } };
        response = (status, Page::plain("Adjutant", body)).into_response();
    }
    for (name, value) in HEADERS {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

impl IntoResponse for Error {
    fn into_response(self) -> Response {
        let mut body = json!({ "error": self.to_string() });
        let status = match &self {
            Self::Refused(refusal) => {
                body["faults"] = json!(refusal.faults);
                StatusCode::UNPROCESSABLE_ENTITY
            }
            Self::Invalid(_) => StatusCode::BAD_REQUEST,
            Self::Forbidden(_) => StatusCode::FORBIDDEN,
            Self::NotFound(_) => StatusCode::NOT_FOUND,
            Self::Stale(_) => StatusCode::CONFLICT,
            Self::TooLarge(_) => StatusCode::PAYLOAD_TOO_LARGE,
            Self::Internal(cause) => {
                // The cause may quote a secret, so only whoever runs the server sees it.
                tracing::error!("{cause:#}");
                body["error"] =
                    json!("the server failed, and nothing was changed; its console has the cause");
                StatusCode::INTERNAL_SERVER_ERROR
            }
        };
        let problem = Problem(body["error"].as_str().unwrap_or_default().to_owned());
        (status, axum::Extension(problem), Json(body)).into_response()
    }
}
