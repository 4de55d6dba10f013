//! A stored game in memory: what a seat is shown of it, and actions that wait to be committed.

use std::{collections::BTreeMap, sync::Arc};

use adjutant_engine::{Game, Outcome, Seat, Seed, Skill, Stuck};
use rusqlite::{Connection, params};
use schemars::JsonSchema;
use serde::Serialize;

use crate::{Error, Result};

/// Bots stop after this many actions in a row, which no whole game reaches.
const MOST_BOT_ACTIONS: usize = 200_000;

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
    pub setup: Arc<G::Setup>,
    /// The seats that bots have taken.
    pub bots: Vec<G::Seat>,
    pub(crate) seed: Seed,
    pub(crate) state: G,
    pub(crate) revisions: Vec<u64>,
    /// The journal's last committed step.
    pub(crate) step: u64,
    pub(crate) entries: Vec<Entry>,
    /// Attachments that are not yet committed.
    pub(crate) attached: BTreeMap<String, Vec<u8>>,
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
    pub(crate) fn start(
        about: About,
        setup: Arc<G::Setup>,
        seed: Seed,
        bots: Vec<G::Seat>,
    ) -> Result<Self> {
        let (state, outcome) = G::new(&setup, &seed);
        let mut game = Self {
            about,
            setup,
            bots,
            seed,
            state,
            revisions: Vec::new(),
            step: 0,
            entries: Vec::new(),
            attached: BTreeMap::new(),
        };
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
            Some(old) if old != self.revision(seat) => Err(Error::Stale("the game has moved on since you last saw it, so nothing was changed: look again, and repeat this if it still applies".into())),
            _ => Ok(()),
        }
    }

    /// Takes an action, which counts once the surrounding [`Host::update`](crate::Host::update)
    /// has committed it.
    pub fn act(&mut self, seat: G::Seat, action: G::Action) -> Result<()> {
        let (chapter, json) = (self.state.chapter(), serde_json::to_string(&action)?);
        let outcome = self.state.apply(&self.setup, &self.seed, seat, action)?;
        if outcome.events.is_empty() && outcome.rolls.is_empty() {
            return Ok(());
        }
        let opens = (self.state.chapter() != chapter).then(|| self.snapshot()).transpose()?;
        self.record(
            Entry {
                chapter: chapter.to_string(),
                seat: Some(seat.to_string()),
                action: Some(json),
                opens,
                ..Entry::default()
            },
            &outcome,
        )
    }

    /// Keeps `content` beside the game, committed with its actions. No rewind touches it.
    pub fn attach(&mut self, name: &str, content: &[u8]) {
        self.attached.insert(name.to_owned(), lz4_flex::compress_prepend_size(content));
    }

    /// What a plain bot would do in `seat`. Its dice depend on nothing that the seat cannot see.
    pub fn proposal(&self, seat: G::Seat) -> Option<G::Action> {
        let mut rng = self.seed.rng(format_args!("{seat} {}", self.revision(seat)));
        G::bot(&self.setup, &self.view(seat), Skill::Plain, &mut rng)
    }

    /// Lets plain bots act for any of `seats` that is waited for, until `is_done`. Returns how
    /// many actions they took.
    pub fn play_bots(
        &mut self,
        seats: &[G::Seat],
        is_done: impl Fn(&Self) -> bool,
    ) -> Result<usize> {
        for actions in 0..MOST_BOT_ACTIONS {
            let seat = self.state.waiting_for().into_iter().find(|seat| seats.contains(seat));
            let Some(seat) = seat.filter(|_| !is_done(self)) else { return Ok(actions) };
            self.act(seat, self.proposal(seat).ok_or_else(|| Stuck::DeadEnd(seat.to_string()))?)?;
        }
        Err(Stuck::Endless.into())
    }

    /// Goes back to `state`, which the journal had at `step`, and tells everyone.
    pub(crate) fn rewind(&mut self, step: u64, state: G) -> Result<()> {
        // The end of a game shows the seed, so its dice are no longer fair.
        self.about.practice |= self.is_over();
        self.state = state;
        let notice = Some(format!("The game was rewound to the start of {}.", self.chapter()));
        let entry =
            Entry { chapter: self.chapter(), notice, rewinds_to: Some(step), ..Entry::default() };
        self.record(entry, &Outcome { events: Vec::new(), rolls: Vec::new() })
    }

    fn record(&mut self, entry: Entry, outcome: &Outcome<G::Event>) -> Result<()> {
        self.revisions.resize(G::Seat::ALL.len(), 0);
        for (revision, &seat) in self.revisions.iter_mut().zip(G::Seat::ALL) {
            *revision += outcome.events.iter().filter(|told| told.audience.includes(seat)).count()
                as u64
                + u64::from(entry.notice.is_some());
        }
        self.entries.push(Entry {
            events: serde_json::to_string(&outcome.events)?,
            rolls: serde_json::to_string(&outcome.rolls)?,
            ..entry
        });
        Ok(())
    }

    fn snapshot(&self) -> Result<(String, Vec<u8>)> {
        Ok((self.chapter(), lz4_flex::compress_prepend_size(&serde_json::to_vec(&self.state)?)))
    }

    /// Takes the uncommitted entries, as a write that says whether it was the first to commit.
    pub(crate) fn take_commit(
        &mut self,
    ) -> Result<impl FnOnce(&Connection) -> Result<bool> + use<G>> {
        let (entries, old_step) = (std::mem::take(&mut self.entries), self.step);
        let attached = std::mem::take(&mut self.attached);
        // An attachment alone moves the step too, or two writers could both think themselves first.
        self.step += entries.len().max(1) as u64;
        let (id, practice, step, chapter) =
            (self.about.id.clone(), self.about.practice, self.step, self.chapter());
        let (revisions, state) =
            (serde_json::to_string(&self.revisions)?, serde_json::to_string(&self.state)?);
        Ok(move |db: &Connection| {
            let update = "UPDATE games SET practice = ?, step = ?, chapter = ?, revisions = ?, state = ? WHERE game = ? AND step = ?";
            if db
                .prepare_cached(update)?
                .execute(params![practice, step, chapter, revisions, state, id, old_step])?
                == 0
            {
                return Ok(false);
            }
            (old_step + 1..)
                .zip(entries)
                .try_for_each(|(step, entry)| entry.insert(db, &id, step))?;
            for (name, content) in attached {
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
        let insert = "INSERT INTO journal (game, step, time, chapter, notice, events, rolls, seat, action) VALUES (?, ?, unixepoch(), ?, ?, ?, ?, ?, ?)";
        db.prepare_cached(insert)?
            .execute(params![game, step, chapter, notice, events, rolls, seat, action])?;
        if let Some((chapter, state)) = opens {
            db.prepare_cached("INSERT INTO history VALUES (?, ?, ?, ?)")?
                .execute(params![game, step, chapter, state])?;
        }
        Ok(())
    }
}
