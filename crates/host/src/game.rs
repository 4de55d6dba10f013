//! A stored game in memory: what a seat is shown of it, and actions that wait to be committed.

use std::{collections::BTreeMap, sync::Arc};

use adjutant_engine::{Game, Outcome, Seat, Seed};
use rusqlite::{Connection, params};
use schemars::JsonSchema;
use serde::Serialize;

use crate::{
    Error, Result,
    setups::{self, Upcoming},
    store::pack,
    terms::Terms,
};

/// What anyone at a game may know of it.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct About {
    pub id: String,
    pub name: String,
    /// Whether someone could have known the dice in advance.
    pub practice: bool,
    /// The SHA-256 of the seed.
    pub commitment: String,
}

/// A seat's view, with what is needed to act on it.
#[derive(Serialize, JsonSchema)]
#[serde(bound = "")]
#[schemars(bound = "G: Game", rename = "Seen")]
pub struct Seen<'a, G: Game> {
    #[serde(flatten)]
    pub about: &'a About,
    /// How many events this seat has been told. An action may name it, to be refused if stale.
    pub revision: u64,
    /// The seed of the dice, once the game is over.
    #[schemars(with = "Option<String>")]
    pub seed: Option<&'a Seed>,
    pub view: G::View<'a>,
}

pub struct Running<G: Game> {
    pub about: About,
    /// The one that is in force.
    pub setup: Arc<G::Setup>,
    /// The hash of the one that the game began with.
    pub(crate) first_setup: String,
    pub(crate) upcoming: Upcoming<G>,
    pub(crate) terms: Terms,
    pub(crate) seed: Seed,
    pub(crate) state: G,
    pub(crate) revisions: Vec<u64>,
    /// The journal's last committed step.
    pub(crate) step: u64,
    pub(crate) pending: Pending,
}

/// All that is not yet committed, beside the state and the terms.
#[derive(Default)]
pub(crate) struct Pending {
    pub entries: Vec<Entry>,
    pub attachments: BTreeMap<String, Vec<u8>>,
    pub setups: Vec<String>,
}

/// A journal entry that is not yet committed.
#[derive(Default)]
pub(crate) struct Entry {
    chapter: String,
    seat: Option<String>,
    action: Option<String>,
    events: String,
    rolls: String,
    notice: Option<String>,
    /// The chapter that this entry opens, and the state at its start.
    opens: Option<(String, Vec<u8>)>,
    /// The step that this entry rewinds to.
    rewinds_to: Option<u64>,
}

impl<G: Game> Running<G> {
    pub(crate) fn start(about: About, setup: G::Setup, seed: Seed, terms: Terms) -> Result<Self> {
        let ((state, outcome), json) = (G::new(&setup, &seed), serde_json::to_string(&setup)?);
        let mut game = Self {
            about,
            setup: Arc::new(setup),
            first_setup: setups::hash(&json),
            upcoming: BTreeMap::new(),
            terms,
            seed,
            state,
            revisions: Vec::new(),
            step: 0,
            pending: Pending { setups: vec![json], ..Pending::default() },
        };
        game.restart_deadlines();
        game.record(
            Entry { chapter: game.chapter(), opens: Some(game.snapshot()?), ..Entry::default() },
            &outcome,
        )?;
        Ok(game)
    }

    pub fn view(&self, seat: G::Seat) -> G::View<'_> {
        self.state.view(seat)
    }

    pub fn seen(&self, seat: G::Seat) -> Seen<'_, G> {
        Seen {
            about: &self.about,
            revision: self.revision(seat),
            seed: self.is_over().then_some(&self.seed),
            view: self.view(seat),
        }
    }

    pub fn revision(&self, seat: G::Seat) -> u64 {
        self.revisions.get(seat.index()).copied().unwrap_or(0)
    }

    pub fn chapter(&self) -> String {
        self.state.chapter().to_string()
    }

    pub fn is_over(&self) -> bool {
        self.state.is_over()
    }

    /// Refuses if `seat` has been told anything since `revision`.
    pub fn expect_revision(&self, seat: G::Seat, revision: Option<u64>) -> Result<()> {
        match revision {
            Some(old) if old != self.revision(seat) => Err(Error::Stale(
                "the game has moved on since you last saw it, so nothing was changed: look again, \
                 and repeat this if it still applies"
                    .into(),
            )),
            _ => Ok(()),
        }
    }

    /// Takes an action, which counts once the surrounding [`Host::update`](crate::Host::update)
    /// has committed it.
    pub fn act(&mut self, seat: G::Seat, action: G::Action) -> Result<()> {
        let (chapter, json) = (self.state.chapter(), serde_json::to_string(&action)?);
        let was_over = self.is_over();
        let mut outcome = self.state.apply(&self.setup, &self.seed, seat, action)?;
        // As after a rewind, the seed has been shown.
        self.about.practice |= was_over && !self.is_over();
        if outcome.events.is_empty() && outcome.rolls.is_empty() {
            return Ok(());
        }
        let amended = self.upcoming.remove(&self.state.round());
        if let Some(setup) = amended.clone() {
            let Outcome { events, rolls } = self.state.adopt(&setup, &self.seed);
            outcome.events.extend(events);
            outcome.rolls.extend(rolls);
            self.setup = setup;
        }
        let opens = (self.state.chapter() != chapter).then(|| self.snapshot()).transpose()?;
        if opens.is_some() {
            self.restart_deadlines();
        } else {
            self.set_deadlines(Some(seat));
        }
        let (chapter, seat) = (chapter.to_string(), Some(seat.to_string()));
        self.record(
            Entry { chapter, seat, action: Some(json), opens, ..Entry::default() },
            &outcome,
        )?;
        amended.map_or(Ok(()), |_| self.announce("The new rules came into force."))
    }

    /// Tells every seat something that is not the game's own doing.
    pub fn announce(&mut self, text: impl Into<String>) -> Result<()> {
        self.record_notice(text.into(), None)
    }

    /// Keeps `content` beside the game, committed with its actions. No rewind touches it.
    pub fn attach(&mut self, name: &str, content: &[u8]) {
        self.pending.attachments.insert(name.to_owned(), pack(content));
    }

    /// Goes back to `state`, which the journal had at `step`, and tells everyone.
    pub(crate) fn rewind(&mut self, step: u64, state: G) -> Result<()> {
        // The end of a game shows the seed, so its dice are no longer fair.
        self.about.practice |= self.is_over();
        self.state = state;
        self.restart_deadlines();
        self.record_notice(
            format!("The game was rewound to the start of {}.", self.chapter()),
            Some(step),
        )
    }

    fn record_notice(&mut self, text: String, rewinds_to: Option<u64>) -> Result<()> {
        let entry =
            Entry { chapter: self.chapter(), notice: Some(text), rewinds_to, ..Entry::default() };
        self.record(entry, &Outcome { events: Vec::new(), rolls: Vec::new() })
    }

    fn record(&mut self, entry: Entry, outcome: &Outcome<G::Event>) -> Result<()> {
        self.revisions.resize(G::Seat::ALL.len(), 0);
        for (revision, &seat) in self.revisions.iter_mut().zip(G::Seat::ALL) {
            *revision += outcome.events.iter().filter(|told| told.audience.includes(seat)).count()
                as u64
                + u64::from(entry.notice.is_some());
        }
        self.pending.entries.push(Entry {
            events: serde_json::to_string(&outcome.events)?,
            rolls: serde_json::to_string(&outcome.rolls)?,
            ..entry
        });
        Ok(())
    }

    fn snapshot(&self) -> Result<(String, Vec<u8>)> {
        Ok((self.chapter(), self.packed_state()?))
    }

    pub(crate) fn packed_state(&self) -> Result<Vec<u8>> {
        Ok(pack(&serde_json::to_vec(&self.state)?))
    }

    /// Takes the uncommitted entries, as a write that says whether it was the first to commit.
    pub(crate) fn take_commit(
        &mut self,
        state: Vec<u8>,
    ) -> Result<impl FnOnce(&Connection) -> Result<bool> + use<G>> {
        let (Pending { entries, attachments, setups }, old_step) =
            (std::mem::take(&mut self.pending), self.step);
        // Any change moves the step, or two writers could both think themselves first.
        self.step += entries.len().max(1) as u64;
        let (id, practice, step) = (self.about.id.clone(), self.about.practice, self.step);
        let (chapter, alarm, thinking) = (self.chapter(), self.alarm(), self.thinker().is_some());
        let (revisions, terms) =
            (serde_json::to_string(&self.revisions)?, serde_json::to_string(&self.terms)?);
        Ok(move |db: &Connection| {
            let update = "UPDATE games SET practice = ?, step = ?, chapter = ?, revisions = ?, \
                          terms = ?, state = ?, alarm = ?, thinking = ? WHERE game = ? AND step = \
                          ?";
            let values = params![
                practice, step, chapter, revisions, terms, state, alarm, thinking, id, old_step
            ];
            if db.prepare_cached(update)?.execute(values)? == 0 {
                return Ok(false);
            }
            setups.iter().try_for_each(|json| setups::keep(db, json))?;
            db.prepare_cached(
                "UPDATE webhooks SET due = 0 WHERE game = ? AND due IS NULL AND NOT is_dead",
            )?
            .execute([&id])?;
            (old_step + 1..)
                .zip(entries)
                .try_for_each(|(step, entry)| entry.insert(db, &id, step))?;
            for (name, content) in attachments {
                db.prepare_cached("REPLACE INTO attachments VALUES (?, ?, ?)")?
                    .execute(params![id, name, content])?;
            }
            Ok(true)
        })
    }
}

impl Entry {
    fn insert(self, db: &Connection, game: &str, step: u64) -> rusqlite::Result<()> {
        let Self { chapter, seat, action, events, rolls, notice, opens, rewinds_to } = self;
        if let Some(kept) = rewinds_to {
            db.execute(
                "UPDATE journal SET undone = 1 WHERE game = ? AND step > ? AND notice IS NULL",
                params![game, kept],
            )?;
        }
        let insert = "INSERT INTO journal (game, step, time, chapter, notice, events, rolls, \
                      seat, action) VALUES (?, ?, unixepoch(), ?, ?, ?, ?, ?, ?)";
        db.prepare_cached(insert)?
            .execute(params![game, step, chapter, notice, events, rolls, seat, action])?;
        if let Some((chapter, state)) = opens {
            db.prepare_cached("INSERT INTO history VALUES (?, ?, ?, ?)")?
                .execute(params![game, step, chapter, state])?;
        }
        Ok(())
    }
}
