//! The OpenAPI 3.1 description, with schemas made from the types that the routes use.

use std::sync::Arc;

use adjutant_engine::{Game, Roll};
use schemars::{SchemaGenerator, generate::SchemaSettings};
use serde_json::{Map, Value, json};

use super::api::{Checked, Revoke, Rewind};
use crate::{Acted, Arranged, Arrangement, Chapter, Draft, NewGame, Seen, Service};

pub(super) fn describe(services: &[Arc<dyn Service>]) -> Value {
    let mut schemas = SchemaSettings::draft2020_12()
        .with(|settings| settings.definitions_path = "/components/schemas".into())
        .into_generator();
    let mut paths = Map::new();
    for service in services {
        let created = json!({
            "type": "object",
            "properties": {
                "id": { "type": "string" },
                "links": { "type": "object", "additionalProperties": { "type": "string" } },
            },
        });
        let create = operation(
            "Starts a game, and returns each seat's link.",
            Some(json!(schemas.subschema_for::<NewGame>())),
            created,
        );
        paths.insert(
            format!("/admin/{{token}}/{}/api/games", service.name()),
            with_errors("token", json!({ "post": create })),
        );
        for (path, item) in service.api_paths(&mut schemas).as_object().into_iter().flatten() {
            paths.insert(
                format!("/{}/{{link}}{path}", service.name()),
                with_errors("link", item.clone()),
            );
        }
    }
    let mut schemas = schemas.take_definitions(true);
    let faults = json!({ "type": "array", "items": { "$ref": "#/components/schemas/Fault" } });
    schemas.insert(
        "Error".into(),
        json!({
            "type": "object",
            "required": ["error"],
            "properties": { "error": { "type": "string" }, "faults": faults },
        }),
    );
    json!({
        "openapi": "3.1.0",
        "info": {
            "title": "Adjutant",
            "version": env!("CARGO_PKG_VERSION"),
            "description": "Append a path's `/api/…` to a seat's link, or to the admin link.",
        },
        "paths": paths,
        "components": { "schemas": schemas },
    })
}

/// The paths under a seat's link: those of every game, and the app's `own`.
pub(crate) fn game_paths<G: Game>(schemas: &mut SchemaGenerator, own: Value) -> Value {
    macro_rules! schema {
        ($type:ty) => {
            json!(schemas.subschema_for::<$type>())
        };
    }
    let object = |field: &str, kind: &str| {
        json!({
            "type": "object",
            "required": [field],
            "properties": { field: { "type": kind } },
        })
    };
    let counted = |name: &str, description: &str| {
        json!([{
            "name": name,
            "in": "query",
            "description": description,
            "schema": { "type": "integer", "minimum": 0 },
        }])
    };
    let revision =
        counted("revision", "Refuse with 409 if the seat's revision is no longer this one.");
    let mut paths = json!({
        "/api/view": { "get": operation("What the seat may know.", None, schema!(Seen<G>)) },
        "/api/events": {
            "get": operation("The events that the seat was told.", None, schema!(Acted<G::Event>)),
        },
        "/api/live": {
            "get": {
                "summary": "Server-sent events: the seat's revision, whenever it changes.",
                "responses": { "200": { "description": "OK", "content": { "text/event-stream": {} } } },
            },
        },
        "/api/proposal": {
            "get": operation("What a plain bot would do, if the seat is waited for.", None, schema!(Option<G::Action>)),
        },
        "/api/draft": {
            "get": operation(
                "The seat's saved draft, or else a legal first draft.",
                None,
                schema!(Option<Draft<G::Action>>),
            ),
            "put": operation(
                "Saves a draft over the version that it names.",
                Some(schema!(Draft<G::Action>)),
                object("version", "integer"),
            ),
        },
        "/api/check": {
            "post": operation("Lists an action's faults without taking it.", Some(schema!(G::Action)), schema!(Checked)),
        },
        "/api/actions": {
            "post": operation(
                "Takes an action, and answers once it is on disk.",
                Some(schema!(G::Action)),
                schema!(Acted<G::Event>),
            ),
        },
        "/api/chapters": { "get": operation("The phases so far.", None, schema!(Vec<Chapter>)) },
        "/api/rolls": { "get": operation("Every roll, once the game is over.", None, schema!(Vec<Roll>)) },
        "/api/rewind": {
            "post": operation(
                "Goes back to the start of a chapter, and tells everyone.",
                Some(schema!(Rewind)),
                object("revision", "integer"),
            ),
        },
        "/api/arrangements": {
            "get": operation(
                "The pace, deadlines, stand-ins and webhooks that the seat may know.",
                None,
                schema!(Arranged),
            ),
            "post": operation("Changes one of them.", Some(schema!(Arrangement)), schema!(Arranged)),
        },
        "/api/revoke": {
            "post": operation("Replaces a seat's link.", Some(schema!(Revoke)), object("link", "string")),
        },
    });
    paths["/api/events"]["get"]["parameters"] =
        counted("after", "Only events with a higher number.");
    paths["/api/actions"]["post"]["parameters"] = revision.clone();
    paths["/api/rewind"]["post"]["parameters"] = revision;
    if let Value::Object(own) = own {
        own.into_iter().for_each(|(path, item)| paths[path] = item);
    }
    paths
}

/// Describes one method of a path.
pub fn operation(summary: &str, body: Option<Value>, reply: Value) -> Value {
    let content = |schema| json!({ "application/json": { "schema": schema } });
    let mut operation = json!({
        "summary": summary,
        "responses": { "200": { "description": "OK", "content": content(reply) } },
    });
    if let Some(body) = body {
        operation["requestBody"] = json!({ "required": true, "content": content(body) });
    }
    operation
}

/// Adds what every path has: its secret part, and the shape of its errors.
fn with_errors(secret: &str, mut item: Value) -> Value {
    let error = json!({
        "description": "Nothing was changed. 400: bad input. 403: not for this seat. 404: a wrong \
         link. 409: stale. 413: too large. 422: against the rules.",
        "content": { "application/json": { "schema": { "$ref": "#/components/schemas/Error" } } },
    });
    item.as_object_mut()
        .into_iter()
        .flat_map(Map::values_mut)
        .for_each(|operation| operation["responses"]["4XX"] = error.clone());
    item["parameters"] =
        json!([{ "name": secret, "in": "path", "required": true, "schema": { "type": "string" } }]);
    item
}
