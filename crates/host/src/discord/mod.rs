//! Notices for Discord. A webhook is a reader of one seat's events, with a bookmark in the journal,
//! so a notice is queued by the move's own transaction and can hold only what that seat may know.

mod wire;

use adjutant_engine::{Game, Role, Seat};
use rusqlite::{OptionalExtension, params};
use schemars::JsonSchema;
use serde::Serialize;

use self::wire::{Delivery, LONGEST, Local, escaped};
use crate::{App, Error, Host, Result, Running, Urgency, web::Seated};

const ALLOWED: &str = "webhook_origins";
const LONGEST_URL: usize = 500;
const LONGEST_RETRY_SECONDS: f64 = 3600.0;

/// What a chat is told of an event.
#[derive(Default)]
pub struct Notice {
    /// Plain text, which may hold people's names.
    pub lines: Vec<String>,
    /// A PNG.
    pub picture: Option<Vec<u8>>,
}

/// How a webhook is doing. Its address is a secret, and is never shown again.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Webhook {
    /// Why the last message did not arrive.
    pub problem: Option<String>,
    /// Whether it has stopped for good.
    pub is_dead: bool,
}

struct Hook {
    url: String,
    heard: u64,
    call: Option<String>,
    failures: u32,
}

/// The next thing to send, and where the bookmark goes once it has arrived.
struct Message {
    lines: Vec<String>,
    picture: Option<Vec<u8>>,
    heard: u64,
    call: Option<String>,
}

fn now() -> f64 {
    jiff::Timestamp::now().as_millisecond() as f64 / 1000.0
}

impl Host {
    /// The origins beside Discord's that the admin lets webhooks have.
    pub fn webhook_origins(&self) -> Result<Vec<String>> {
        Ok(self
            .0
            .store
            .setting(ALLOWED)?
            .iter()
            .flat_map(|list| list.split(' '))
            .map(str::to_owned)
            .collect())
    }

    /// `origins` are separated by spaces or commas.
    pub fn allow_webhook_origins(&self, origins: &str) -> Result<()> {
        let origins = origins.split([' ', ',', '\n']).filter(|origin| !origin.trim().is_empty());
        self.0.store.set(
            ALLOWED,
            origins.map(crate::connect::origin).collect::<Result<Vec<_>>>()?.join(" "),
        )
    }

    pub(crate) fn webhook(&self, id: &str, seat: impl Seat) -> Result<Option<Webhook>> {
        let select = "SELECT problem, is_dead FROM webhooks WHERE game = ? AND seat = ?";
        let found = self.0.store.read(|db| {
            Ok(db
                .prepare_cached(select)?
                .query_row([id, &seat.to_string()], |row| row.try_into())
                .optional()?)
        })?;
        Ok(found.map(|(problem, is_dead)| Webhook { problem, is_dead }))
    }

    pub(crate) fn set_webhook<G: Game>(
        &self,
        game: &Running<G>,
        seat: G::Seat,
        url: Option<&str>,
    ) -> Result<()> {
        let (id, heard, url) =
            (game.about.id.clone(), game.revision(seat), url.map(|url| url.trim().to_owned()));
        let allowed = self.webhook_origins()?;
        if url
            .as_ref()
            .is_some_and(|url| url.len() > LONGEST_URL || !wire::is_permitted(url, &allowed))
        {
            return Err(Error::invalid(
                "a webhook looks like https://discord.com/api/webhooks/…; only the admin can \
                 allow other addresses",
            ));
        }
        self.0.store.write(move |db| {
            db.execute(
                "DELETE FROM webhooks WHERE game = ? AND seat = ?",
                [&id, &seat.to_string()],
            )?;
            // The empty call marks it as new, so that it is greeted.
            let insert = "INSERT INTO webhooks (game, seat, url, heard, call, due) SELECT ?1, ?2, \
                          ?3, ?4, '', 0 WHERE ?3 IS NOT NULL";
            Ok(db.execute(insert, params![id, seat.to_string(), url, heard]).map(drop)?)
        })
    }

    /// The games and seats of those that may have something to send.
    pub(crate) fn due_webhooks(&self) -> Result<Vec<(String, String)>> {
        self.0.store.read(|db| {
            let mut select =
                db.prepare_cached("SELECT game, seat FROM webhooks WHERE due <= ? ORDER BY due")?;
            Ok(select.query_map([now()], |row| row.try_into())?.collect::<Result<_, _>>()?)
        })
    }

    /// Sends a webhook's next message, if it has one.
    pub(crate) fn post<A: App<Game = G>, G: Game>(&self, id: &str, seat: G::Seat) -> Result<()> {
        let select = "SELECT url, heard, call, failures FROM webhooks WHERE game = ? AND seat = ?";
        let row = self.0.store.read(|db| {
            Ok(db.query_row(select, [id, &seat.to_string()], |row| row.try_into()).optional()?)
        })?;
        let Some(hook) =
            row.map(|(url, heard, call, failures)| Hook { url, heard, call, failures })
        else {
            return Ok(());
        };
        let at = self.seat_at(self.load::<G>(id)?, seat)?;
        let message = next_message::<A, G>(&at, &hook)?;
        let delivery = match &message.lines[..] {
            [] => None,
            _ if !wire::is_permitted(&hook.url, &self.webhook_origins()?) => {
                Some(Delivery::Failed("the admin no longer allows this address".into()))
            }
            lines => Some(wire::send(
                &hook.url,
                &content(&at.game.about.name, lines),
                message.picture.as_deref(),
            )),
        };
        let (id, step) = (id.to_owned(), at.game.step);
        self.0.store.write(move |db| {
            let update = |changes: &str, values: &[&dyn rusqlite::ToSql]| {
                let name = seat.to_string();
                let keys = params![id, name, hook.url];
                db.execute(
                    &format!(
                        "UPDATE webhooks SET {changes} WHERE game = ? AND seat = ? AND url = ?"
                    ),
                    &*[values, keys].concat(),
                )
            };
            let Message { heard, call, .. } = message;
            let sent = "heard = ?, call = ?, failures = 0, due = ?, problem = ?";
            match delivery {
                // A move that came in the meantime leaves it due.
                None => update(
                    "heard = ?, call = ?, due = (SELECT 0 FROM games WHERE game = webhooks.game \
                     AND step != ?)",
                    params![heard, call, step],
                ),
                Some(Delivery::Sent { rest }) => {
                    update(sent, params![heard, call, now() + rest, None::<&str>])
                }
                Some(Delivery::Refused(status)) => update(
                    sent,
                    params![
                        heard,
                        call,
                        now(),
                        format!("a message was refused with status {status}")
                    ],
                ),
                Some(Delivery::Limited { rest }) => update("due = ?", params![now() + rest]),
                Some(Delivery::Gone) => {
                    update("due = NULL, is_dead = 1, problem = 'the webhook was deleted'", &[])
                }
                Some(Delivery::Failed(why)) => {
                    let rest = f64::from(hook.failures).exp2().min(LONGEST_RETRY_SECONDS);
                    update(
                        "due = ?, failures = failures + 1, problem = ?",
                        params![now() + rest, why],
                    )
                }
            }?;
            Ok(())
        })
    }
}

/// As many notices as fit one message; after the last of them, the call to act.
fn next_message<A: App<Game = G>, G: Game>(at: &Seated<G>, hook: &Hook) -> Result<Message> {
    let mut message =
        Message { lines: Vec::new(), picture: None, heard: hook.heard, call: hook.call.clone() };
    if hook.call.as_deref() == Some("") {
        let lines = vec![format!(
            "Adjutant will post here what this seat may know: {}.",
            A::introduce(at.seat)[0]
        )];
        return Ok(Message { lines, call: None, ..message });
    }
    let fits = |lines: &[String], more: &[String]| {
        lines.is_empty() || length(&whole(&at.game.about.name, &[lines, more].concat())) <= LONGEST
    };
    for heard in at.host.events(&at.game, at.seat, hook.heard)? {
        let notice = match &heard.event {
            _ if heard.undone => Notice::default(),
            Some(event) => A::notice(at, event)?,
            None => Notice { lines: vec![heard.text], picture: None },
        };
        let lines: Vec<_> = notice.lines.iter().map(|line| escaped(line)).collect();
        if !fits(&message.lines, &lines) {
            return Ok(message);
        }
        message.lines.extend(lines);
        (message.heard, message.picture) = (heard.number, notice.picture);
        if message.picture.is_some() {
            return Ok(message);
        }
    }
    let call = call::<A, G>(at);
    if call != hook.call && fits(&message.lines, call.as_slice()) {
        message.lines.extend(call.clone());
        message.call = call;
    }
    Ok(message)
}

/// Who must act, if this seat may know, and by when.
fn call<A: App<Game = G>, G: Game>(at: &Seated<G>) -> Option<String> {
    let game = &at.game;
    let is_own = game.state.waiting_for().contains(&at.seat) && at.seat.role() != Role::Crowd;
    let seat = Some(at.seat).filter(|_| is_own).or_else(|| A::openly_awaited(&at.view()))?;
    let who = if is_own {
        "Your turn".to_owned()
    } else {
        format!("Waiting for {}", A::introduce(seat)[0])
    };
    let when = game.deadline(seat).map_or(String::new(), |deadline| match deadline.urgency {
        Urgency::Distant => format!(" The deadline is {}.", Local(deadline.due)),
        Urgency::Near => format!(" Reminder: the deadline is {}.", Local(deadline.due)),
        Urgency::Overdue => " The deadline has passed.".to_owned(),
    });
    game.bot_in(seat).is_none().then(|| format!("{who}: {}.{when}", game.chapter()))
}

fn whole(game: &str, lines: &[String]) -> String {
    format!("**{}**\n{}", escaped(game), lines.join("\n"))
}

/// Counted as UTF-16 does, which is never less than Discord's count.
fn length(text: &str) -> usize {
    text.encode_utf16().count()
}

/// One notice that is too long by itself is cut short.
fn content(game: &str, lines: &[String]) -> String {
    let text = whole(game, lines);
    if length(&text) <= LONGEST {
        return text;
    }
    let mut room = LONGEST - 1;
    let has_room =
        |letter: &char| room.checked_sub(letter.len_utf16()).map(|left| room = left).is_some();
    text.chars().take_while(has_room).chain(['…']).collect()
}
