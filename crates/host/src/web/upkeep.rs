//! The admin's pages for the installation as a whole: letting friends in, and backups.

use axum::{
    Json, Router,
    body::Bytes,
    extract::Path,
    response::Response,
    routing::{get, post},
};
use maud::html;
use serde::Deserialize;
use serde_json::json;

use super::{Admin, Page, Upload, download, parse_json, post_button, upload_zone};
use crate::{Host, Result};

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Change {
    Address(String),
    Check,
    WebhookOrigins(String),
    BackUp,
}

pub(super) fn routes() -> Router<Host> {
    Router::new()
        .route("/admin/{token}/connect", get(connect))
        .route("/admin/{token}/backups", get(backups))
        .route("/admin/{token}/upkeep", post(change))
        .route("/admin/{token}/import", post(import))
        .route("/admin/{token}/games/{id}/export", get(export))
}

async fn change(admin: Admin, body: Bytes) -> Result<Response> {
    admin
        .open(move |host| {
            let summary = match parse_json(&body)? {
                Change::Address(url) => host.set_public_url(&url).map(|()| None),
                Change::Check => host.check_public_url().map(Some),
                Change::WebhookOrigins(origins) => {
                    host.allow_webhook_origins(&origins).map(|()| Some("Saved.".to_owned()))
                }
                Change::BackUp => {
                    host.back_up().map(|path| Some(format!("Wrote {}.", path.display())))
                }
            };
            Ok(Json(json!({ "summary": summary? })))
        })
        .await
}

async fn connect(admin: Admin) -> Result<Response> {
    admin.open(|host| {
        let (url, public) = (format!("{}/upkeep", host.admin_path()), host.public_url()?);
        let files = public.as_ref().map(|_| host.server_files()).transpose()?;
        let file = |(name, text): &(&str, String)| html! {
            pre tabindex="0" aria-label=(name) { (text) }
            p {
                button.small type="button" data-copy=(text) { "Copy " (name) }
            }
        };
        let body = html! {
            div.column {
                section.card.stack {
                    h2 { "1. Choose an address" }
                    p {
                        "You need a name that leads to this computer; a free dynamic DNS name will \
                         do. At home, also have your router forward ports 80 and 443 here."
                    }
                    form.row.ends data-post=(url) {
                        label.grow {
                            "Public address"
                            input name="address" value=[&public] placeholder="https://war.example.org";
                        }
                        button.primary { "Save" }
                    }
                    p.hint {
                        "Every link then starts with it. Leave it empty to go back to this computer's own."
                    }
                }
                @if let Some([caddy, unit]) = &files {
                    section.card.stack {
                        h2 { "2. Put Caddy in front" }
                        p {
                            "Caddy is a free web server that sees to HTTPS. Install it, save this as "
                            code { "Caddyfile" }
                            ", and run "
                            code { "caddy run" }
                            " in that folder. On Debian or Ubuntu, save it as "
                            code { "/etc/caddy/Caddyfile" }
                            " and run "
                            code { "sudo systemctl reload caddy" }
                            "."
                        }
                        (file(caddy))
                    }
                    section.card.stack {
                        h2 { "3. Check it" }
                        p { (post_button(&url, json!("check"), "Check the address", "primary", None)) }
                        p.hint {
                            "This asks from here. Some home routers turn such a call away although \
                             friends get in, so also try a link's QR code on a phone with its Wi-Fi \
                             off."
                        }
                    }
                    section.card.stack {
                        h2 { "4. Keep it running" }
                        p {
                            "On Linux, stop Adjutant, save this as "
                            code { "/etc/systemd/system/adjutant.service" }
                            ", and run "
                            code { "sudo systemctl enable --now adjutant" }
                            ". On Windows, put a shortcut to Adjutant in the Startup folder."
                        }
                        (file(unit))
                    }
                }
                section.card.stack {
                    h2 { "Other chat servers" }
                    p.hint {
                        "Players can point webhooks only at Discord, and at the addresses that you \
                         list here."
                    }
                    form.row.ends data-post=(url) {
                        label.grow {
                            "Allowed addresses"
                            input
                                name="webhook-origins"
                                value=(host.webhook_origins()?.join(" "))
                                placeholder="https://chat.example.org";
                        }
                        button { "Allow these" }
                    }
                }
            }
        };
        Ok(Page { body, ..Page::admin(&host, "Connect friends") })
    })
    .await
}

async fn backups(admin: Admin) -> Result<Response> {
    admin.open(|host| {
        let (base, backups) = (host.admin_path(), host.backups()?);
        let body = html! {
            div.column {
                section.card.stack {
                    h2 { "Backups" }
                    p {
                        "Adjutant copies all its games on each day that anyone plays, and keeps the \
                         last 14 copies. They lie on this disk, so copy their folder elsewhere now \
                         and then."
                    }
                    p {
                        (post_button(&format!("{base}/upkeep"), json!("back-up"), "Back up now", "primary", None))
                    }
                    ul.games {
                        @for backup in &backups {
                            li {
                                time data-unix=(backup.time) {}
                                span.hint { (backup.bytes.div_ceil(1024)) " KB" }
                                code { (backup.path.display()) }
                            }
                        }
                    }
                    p.hint {
                        "To go back to one, run "
                        code { "adjutant restore FILE" }
                        ". The present games are kept as one more backup."
                    }
                }
                section.card.stack {
                    h2 { "Bring a game in" }
                    (upload_zone(
                        &format!("{base}/import"),
                        Upload::LARGEST,
                        "Drop an exported game here, or choose it",
                        "It gets new links. No game is overwritten.",
                        &html! { input type="file" accept=".adjutant"; },
                    ))
                }
            }
        };
        Ok(Page { body, ..Page::admin(&host, "Backups") })
    })
    .await
}

async fn import(admin: Admin, mut upload: Upload) -> Result<Response> {
    admin
        .open(move |host| {
            let mut file = tempfile::NamedTempFile::new_in(host.0.store.folder())?;
            std::io::copy(&mut upload, &mut file)?;
            let id = host.import(file.path(), "this file")?;
            Ok(Json(
                json!({ "id": id, "summary": format!("It is now among your games, as {id}.") }),
            ))
        })
        .await
}

async fn export(admin: Admin, Path((_, id)): Path<(String, String)>) -> Result<Response> {
    admin
        .open(move |host| {
            let folder = tempfile::tempdir_in(host.0.store.folder())?;
            let path = folder.path().join("game");
            host.export(&id, &path)?;
            Ok(download(&format!("{id}.adjutant"), "application/vnd.sqlite3", std::fs::read(path)?))
        })
        .await
}
