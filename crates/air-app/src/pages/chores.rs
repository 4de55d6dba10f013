//! The staff's requests that are more than one action: files down, and files up.

use std::io::{self, Read, Seek};

use adjutant_air::{Action, Campaign, Phase, Side};
use adjutant_host::{
    Error, Host, Result,
    web::{self, Link, Seated, Upload, download, parse_json},
};
use axum::{
    Json, Router,
    body::Bytes,
    extract::{Path, Query},
    response::{IntoResponse, Response},
    routing::{get, post},
};
use schemars::SchemaGenerator;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::{
    amendment::Amendment,
    missions::{self, MissionFile, Pictures, base},
    results::{self, Choice, Sender, Submission},
};

/// A mission that is still to be flown.
#[derive(Debug, Serialize, Deserialize)]
pub struct Offer {
    pub attacker: Side,
    pub file_name: String,
    /// Changes whenever the file does.
    pub version: String,
}

/// Which run of a mission counts, and whether it is then flown on.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Chosen {
    pub attacker: Side,
    pub run: Choice,
    #[serde(default)]
    pub resume: bool,
}

#[derive(Deserialize)]
struct Manner {
    #[serde(default)]
    unattended: bool,
    revision: Option<u64>,
}

pub fn routes() -> Router<Host> {
    Router::new()
        .route("/api/missions", get(offers))
        .route("/api/missions/{attacker}", post(fetch))
        .route(
            "/api/rehearsal",
            post(async |link| {
                as_staff(link, |at| Ok(miz(missions::rehearsal::write(&at.host, &at.game)?))).await
            }),
        )
        .route(
            "/hook.lua",
            get(async |link| {
                as_staff(link, |_| {
                    Ok(download(missions::HOOK_FILE_NAME, "text/plain", missions::HOOK.into()))
                })
                .await
            }),
        )
        .route("/api/results", post(import))
        .route("/api/runs", post(choose))
        .route("/api/base", post(set_base))
        .route(
            "/api/base/remove",
            post(async |link| {
                as_staff(link, |at| summary(&base::set(&at.host, at.game, &[])?)).await
            }),
        )
}

/// These requests read the whole state, so this is the gate that keeps other seats out of them.
async fn as_staff<T: IntoResponse>(
    link: Link<Campaign>,
    work: impl FnOnce(Seated<Campaign>) -> Result<T> + Send + 'static,
) -> Result<Response> {
    link.open(|at| {
        if at.seat.is_staff() {
            work(at)
        } else {
            Err(Error::Forbidden("only the referee or the organiser may do this".into()))
        }
    })
    .await
}

fn miz(file: MissionFile) -> Response {
    download(&file.file_name, "application/zip", file.bytes)
}

fn summary(text: &str) -> Result<Json<Value>> {
    Ok(Json(json!({ "summary": text })))
}

async fn offers(link: Link<Campaign>) -> Result<Response> {
    as_staff(link, |at| {
        let view = at.view();
        let unflown = Side::BOTH.into_iter().filter(|&attacker| {
            view.phase == Phase::Missions
                && view.missions[attacker].as_ref().is_some_and(|mission| mission.tally.is_none())
        });
        let offers = unflown.map(|attacker| {
            let file = missions::write(&at.host, &at.game, attacker, Pictures::Without)?;
            Ok(Offer {
                attacker,
                file_name: file.file_name,
                version: hex::encode(&Sha256::digest(file.bytes)[..8]),
            })
        });
        Ok(Json(offers.collect::<Result<Vec<_>>>()?))
    })
    .await
}

async fn fetch(
    link: Link<Campaign>,
    Path((_, attacker)): Path<(String, Side)>,
) -> Result<Response> {
    as_staff(link, move |at| {
        let file = missions::write(&at.host, &at.game, attacker, Pictures::With)?;
        at.host.act(at.game, at.seat, None, &Action::Fetch { attacker })?;
        Ok(miz(file))
    })
    .await
}

async fn import(
    link: Link<Campaign>,
    Query(manner): Query<Manner>,
    mut upload: Upload,
) -> Result<Response> {
    as_staff(link, move |at| {
        // A zip is read from its end. The file has no name, and is gone when this returns.
        let mut file = tempfile::tempfile()?;
        io::copy(&mut upload, &mut file)
            .map_err(|error| Error::Invalid(format!("the upload broke off: {error}")))?;
        file.rewind()?;
        let sender = if manner.unattended { Sender::Link } else { Sender::Person };
        Ok(Json(results::import(&at.host, at.game, &[Submission::read("", file)?], sender)?.json))
    })
    .await
}

async fn choose(
    link: Link<Campaign>,
    Query(manner): Query<Manner>,
    body: Bytes,
) -> Result<Response> {
    as_staff(link, move |at| {
        let Chosen { attacker, run, resume } = parse_json(&body)?;
        let (war, ()) = at.host.update(at.game, |war| {
            war.expect_revision(at.seat, manner.revision)?;
            results::choose(&at.host, war, attacker, &run, resume)
        })?;
        Ok(Json(json!({ "revision": war.revision(at.seat) })))
    })
    .await
}

async fn set_base(link: Link<Campaign>, upload: Upload) -> Result<Response> {
    as_staff(link, move |at| {
        let mut file = Vec::new();
        if upload
            .take(base::LARGEST + 1)
            .read_to_end(&mut file)
            .map_err(|error| Error::Invalid(format!("the upload broke off: {error}")))?
            == 0
        {
            return Err(Error::invalid("this file is empty"));
        }
        summary(&base::set(&at.host, at.game, &file)?)
    })
    .await
}

pub fn api_paths(schemas: &mut SchemaGenerator) -> Value {
    let content = |kind: &str, schema: Value| json!({ kind: { "schema": schema } });
    let (object, bytes) = (
        content("application/json", json!({ "type": "object" })),
        json!({ "type": "string", "format": "binary" }),
    );
    let (zip, file) = (
        content("application/zip", bytes.clone()),
        json!({ "required": true, "content": content("application/octet-stream", bytes) }),
    );
    let operation = |summary: &str, reply: &Value| {
        json!({
            "summary": format!("Staff only. {summary}"),
            "responses": { "200": { "description": "OK", "content": reply } },
        })
    };
    let side = json!({ "type": "string", "enum": Side::BOTH });
    let mut paths = json!({
        "/api/missions": {
            "get": operation(
                "The missions that have no tally: attacker, file_name and version.",
                &content("application/json", json!({ "type": "array" })),
            ),
        },
        "/api/missions/{attacker}": { "post": operation("A mission file. Both sides are told.", &zip) },
        "/api/rehearsal": { "post": operation("The rehearsal mission.", &zip) },
        "/api/results": {
            "post": operation("Reads a dcs.log, debrief.log or Tacview recording into the week's tallies.", &object),
        },
        "/api/runs": {
            "post": operation("Makes one run count, up to a minute, and perhaps has it flown on.", &object),
        },
        "/api/amend": {
            "post": web::operation(
                "Staff only. Changes the rules from a later week, and tells everyone.",
                Some(json!(schemas.subschema_for::<Amendment>())),
                json!({ "type": "object" }),
            ),
        },
        "/api/base": { "post": operation("Builds missions on this .miz from now on.", &object) },
        "/api/base/remove": { "post": operation("Builds missions on an empty map again.", &object) },
    });
    paths["/api/missions/{attacker}"]["post"]["parameters"] =
        json!([{ "name": "attacker", "in": "path", "required": true, "schema": side }]);
    paths["/api/results"]["post"]["requestBody"] = file.clone();
    paths["/api/base"]["post"]["requestBody"] = file;
    let run = json!({
        "type": "object",
        "required": ["started"],
        "properties": {
            "started": { "type": "string" },
            "until_minute": { "type": ["integer", "null"], "minimum": 0 },
        },
    });
    let chosen = json!({
        "type": "object",
        "required": ["attacker", "run"],
        "properties": { "attacker": side, "run": run, "resume": { "type": "boolean" } },
    });
    paths["/api/runs"]["post"]["requestBody"] =
        json!({ "required": true, "content": content("application/json", chosen) });
    paths
}
