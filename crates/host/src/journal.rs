//! What lies beside a game's state: its events, rolls, past states, drafts and attachments.

use adjutant_engine::{Game, Roll, Told};

use rusqlite::{Connection, OptionalExtension, params};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Error, Host, Result, Running, store::unpack};

/// An event as one seat was told it.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Heard<E> {
    /// Its place among this seat's events, from 1.
    pub number: u64,
    /// Seconds since 1970.
    pub time: i64,
    pub chapter: String,
    /// Whether a rewind has since undone it.
    pub undone: bool,
    pub text: String,
    /// Absent if the host, not the game, had something to say.
    pub event: Option<E>,
    /// The journal counts everyone's actions, so this is not for a seat to see.
    #[serde(skip)]
    step: u64,
}

/// A seat's revision, and the events that led up to it.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Acted<E> {
    pub revision: u64,
    pub events: Vec<Heard<E>>,
}

/// The start of a phase, which a game can be rewound to.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Chapter {
    /// Its place among the game's chapters, from 1.
    pub number: usize,
    pub name: String,
    #[serde(skip)]
    step: u64,
}

/// An action that a seat is still working on. It need not be legal.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Draft<A> {
    /// The phase that it is for.
    pub chapter: String,
    /// How often it has been saved. Saving names the version that it replaces.
    pub version: u64,
    pub action: A,
}

/// The result of recomputing a game's dice.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Verdict {
    /// Whether the seed has the hash that was shown at the start, and gives every roll.
    pub ok: bool,
    pub rolls: usize,
    pub faults: Vec<String>,
}

impl Host {
    /// The events that `seat` was told after its event number `after`, oldest first.
    pub fn events<G: Game>(
        &self,
        game: &Running<G>,
        seat: G::Seat,
        after: u64,
    ) -> Result<Vec<Heard<G::Event>>> {
        self.0.store.read(|db| {
            let mut select = db.prepare_cached(
                "SELECT step, time, chapter, undone, notice, events FROM journal WHERE game = ? \
                 AND step <= ? ORDER BY step DESC",
            )?;
            let mut rows = select.query(params![game.about.id, game.step])?;
            let (mut heard, mut numbers) =
                (Vec::new(), (after.saturating_add(1)..game.revision(seat) + 1).rev());
            while let Some(row) = rows.next()?.filter(|_| numbers.size_hint().0 > 0) {
                let (step, time, chapter, undone, notice, events): (
                    _,
                    _,
                    String,
                    _,
                    Option<String>,
                    String,
                ) = row.try_into()?;
                let events: Vec<Told<G::Event>> = serde_json::from_str(&events)?;
                let events = events
                    .into_iter()
                    .rev()
                    .filter(|told| told.audience.includes(seat))
                    .map(|told| (told.event.to_string(), Some(told.event)));
                let items = events.chain(notice.map(|text| (text, None))).zip(&mut numbers);
                heard.extend(items.map(|((text, event), number)| Heard {
                    number,
                    time,
                    chapter: chapter.clone(),
                    undone,
                    text,
                    event,
                    step,
                }));
            }
            heard.reverse();
            Ok(heard)
        })
    }

    /// The events that `seat` was told from the start of chapter `number` to that of the next.
    pub fn events_in<G: Game>(
        &self,
        game: &Running<G>,
        seat: G::Seat,
        chapters: &[Chapter],
        number: usize,
    ) -> Result<Vec<Heard<G::Event>>> {
        let steps = chapters[number - 1].step + 1
            ..=chapters.get(number).map_or(game.step, |next| next.step);
        let mut events = self.events(game, seat, 0)?;
        events.retain(|heard| steps.contains(&heard.step));
        Ok(events)
    }

    /// The chapters that led to the present state.
    pub fn chapters<G: Game>(&self, game: &Running<G>) -> Result<Vec<Chapter>> {
        self.0.store.read(|db| {
            let select = "SELECT step, history.chapter FROM history JOIN journal USING (game, \
                          step) WHERE game = ? AND step <= ? AND NOT undone ORDER BY step";
            let rows = db
                .prepare_cached(select)?
                .query_map(params![game.about.id, game.step], |row| row.try_into())?
                .collect::<Result<Vec<_>, _>>()?;
            Ok((1..)
                .zip(rows)
                .map(|(number, (step, name))| Chapter { number, name, step })
                .collect())
        })
    }

    /// The state at the start of a chapter, secrets and all: take only views of it.
    pub fn state_at<G: Game>(&self, game: &Running<G>, chapter: &Chapter) -> Result<G> {
        let select = "SELECT state FROM history WHERE game = ? AND step = ?";
        let packed: Vec<u8> = self.0.store.read(|db| {
            Ok(db
                .prepare_cached(select)?
                .query_row(params![game.about.id, chapter.step], |row| row.get(0))?)
        })?;
        Ok(serde_json::from_slice(&unpack(&packed)?)?)
    }

    /// What was last [attached](Running::attach) under `name`.
    pub fn attachment<G: Game>(&self, game: &Running<G>, name: &str) -> Result<Option<Vec<u8>>> {
        if let Some(packed) = game.pending.attachments.get(name) {
            return unpack(packed).map(Some);
        }
        let select = "SELECT content FROM attachments WHERE game = ? AND name = ?";
        let packed: Option<Vec<u8>> = self.0.store.read(|db| {
            Ok(db
                .prepare_cached(select)?
                .query_row([&game.about.id, name], |row| row.get(0))
                .optional()?)
        })?;
        packed.as_deref().map(unpack).transpose()
    }

    /// Takes the game back to the start of the chapter with this number. Dice fall as before.
    pub fn rewind<G: Game>(&self, game: &mut Running<G>, number: usize) -> Result<()> {
        let chapters = self.chapters(game)?;
        let chapter = chapters.iter().find(|chapter| chapter.number == number);
        let chapter = chapter.ok_or_else(|| {
            Error::Invalid(format!(
                "the game has chapters 1 to {}; there is no chapter {number}",
                chapters.len()
            ))
        })?;
        let state = self.state_at(game, chapter)?;
        (game.setup, game.upcoming) = self.setups_at(game, &state)?;
        game.rewind(chapter.step, state)
    }

    /// Every roll of the game, oldest first. Rolls give secrets away until the game is over.
    pub fn rolls<G: Game>(&self, game: &Running<G>) -> Result<Vec<Roll>> {
        self.0.store.read(|db| rolls(db, &game.about.id))
    }

    pub fn verify<G: Game>(&self, game: &Running<G>) -> Result<Verdict> {
        self.0.store.read(|db| verify(db, game))
    }

    /// The seat's saved draft for this phase, or else the game's first draft.
    pub fn draft<G: Game>(
        &self,
        game: &Running<G>,
        seat: G::Seat,
    ) -> Result<Option<Draft<G::Action>>> {
        let chapter = game.chapter();
        let keys = [&game.about.id, &seat.to_string(), &chapter];
        let select =
            "SELECT version, action FROM drafts WHERE game = ? AND seat = ? AND chapter = ?";
        let saved: Option<(u64, String)> = self.0.store.read(|db| {
            Ok(db.prepare_cached(select)?.query_row(keys, |row| row.try_into()).optional()?)
        })?;
        Ok(match saved {
            Some((version, action)) => {
                Some(Draft { chapter, version, action: serde_json::from_str(&action)? })
            }
            None => G::first_draft(&game.setup, &game.view(seat)).map(|action| Draft {
                chapter,
                version: 0,
                action,
            }),
        })
    }

    /// Saves a draft over the version that it names, and returns its new version.
    pub fn save_draft<G: Game>(
        &self,
        game: &Running<G>,
        seat: G::Seat,
        draft: &Draft<G::Action>,
    ) -> Result<u64> {
        if draft.chapter != game.chapter() {
            return Err(Error::Stale(format!(
                "this draft is for another phase; the game is in {}",
                game.chapter()
            )));
        }
        let (id, chapter, version, action) = (
            game.about.id.clone(),
            game.chapter(),
            draft.version,
            serde_json::to_string(&draft.action)?,
        );
        self.0.store.write(move |db| {
            let save = "INSERT INTO drafts VALUES (?1, ?2, ?3, 1, ?4) ON CONFLICT DO UPDATE SET \
                        version = version + 1, action = ?4 WHERE version = ?5 RETURNING version";
            let saved = db
                .prepare_cached(save)?
                .query_row(
                    params![id, seat.to_string(), chapter, action, version.min(i64::MAX as u64)],
                    |row| row.get(0),
                )
                .optional()?;
            saved.ok_or_else(|| Error::Stale("a newer draft was saved from another window".into()))
        })
    }
}

fn rolls(db: &Connection, id: &str) -> Result<Vec<Roll>> {
    let mut select = db.prepare("SELECT rolls FROM journal WHERE game = ? ORDER BY step")?;
    let mut rolls = Vec::new();
    for json in select.query_map([id], |row| row.get::<_, String>(0))? {
        rolls.append(&mut serde_json::from_str(&json?)?);
    }
    Ok(rolls)
}

pub(crate) fn verify<G: Game>(db: &Connection, game: &Running<G>) -> Result<Verdict> {
    let rolls = rolls(db, &game.about.id)?;
    let wrong = rolls.iter().filter(|roll| !game.seed.confirms(roll));
    let mut faults: Vec<_> = wrong
        .map(|roll| {
            format!(
                "the seed does not give {} for “{}”, index {}",
                roll.value, roll.purpose, roll.index
            )
        })
        .collect();
    if game.seed.commitment() != game.about.commitment {
        faults = vec!["the seed does not have the hash that was shown at the start".to_owned()];
    }
    Ok(Verdict { ok: faults.is_empty(), rolls: rolls.len(), faults })
}
