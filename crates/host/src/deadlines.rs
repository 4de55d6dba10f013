//! Deadlines: set when a person is first waited for, and enforced by the server's clock.

use adjutant_engine::{Game, Role, Seat, Skill, words::count};

use crate::{App, Deadline, Error, Fallback, Host, Pace, Result, Running, Urgency};

/// Four weeks.
const MOST_HOURS: f64 = 672.0;
/// An alarm that is met later than this rang while the server was not running.
const PUNCTUAL_SECONDS: i64 = 120;

pub(crate) fn now() -> i64 {
    jiff::Timestamp::now().as_second()
}

fn seconds(hours: f64) -> Result<i64> {
    if hours > 0.0 && hours <= MOST_HOURS {
        return Ok((hours * 3600.0).ceil() as i64);
    }
    Err(Error::Invalid(format!("hours must be above 0 and at most {MOST_HOURS}; {hours} is not")))
}

impl Pace {
    pub(crate) fn checked(self) -> Result<Self> {
        seconds(self.hours).map(|_| self)
    }

    fn seconds(self) -> i64 {
        seconds(self.hours).unwrap_or_default()
    }

    /// How long before a deadline its reminder comes.
    fn warning(self) -> i64 {
        self.seconds() / 4
    }
}

impl Fallback {
    pub(crate) fn words(self) -> &'static str {
        match self {
            Self::Wait => "the game waits",
            Self::Draft => "the draft is mended and handed in",
            Self::Bot => "a bot decides",
        }
    }
}

impl std::fmt::Display for Pace {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(
            f,
            "Each decision has {}; then {}.",
            count(self.hours, "hour"),
            self.fallback.words()
        )
    }
}

impl<G: Game> Running<G> {
    pub fn deadline(&self, seat: G::Seat) -> Option<Deadline> {
        self.terms.deadlines.get(&seat.to_string()).copied()
    }

    /// Gives one to each person who is newly waited for, and puts aside those that are met. `actor`
    /// gets their old one back if they have taken back the move that met it.
    pub(crate) fn set_deadlines(&mut self, actor: Option<G::Seat>) {
        let Some(pace) = self.terms.pace else { return };
        let fresh = Deadline {
            due: now() + pace.seconds(),
            urgency: Urgency::Distant,
            is_postponed: false,
        };
        let deadline = |seat: G::Seat| {
            let met = self.terms.met.get(&seat.to_string()).filter(|_| actor == Some(seat));
            self.deadline(seat)
                .or(met.map(|&old| Deadline { due: old.due.max(now()), ..old }))
                .unwrap_or(fresh)
        };
        let awaited = self.state.waiting_for().into_iter();
        let people =
            awaited.filter(|&seat| seat.role() == Role::Player && self.bot_in(seat).is_none());
        let deadlines = people.map(|seat| (seat.to_string(), deadline(seat))).collect();
        let old = std::mem::replace(&mut self.terms.deadlines, deadlines);
        self.terms.met.extend(old);
    }

    pub(crate) fn restart_deadlines(&mut self) {
        self.terms.deadlines.clear();
        self.terms.met.clear();
        self.set_deadlines(None);
    }

    pub(crate) fn set_pace(&mut self, pace: Option<Pace>) -> Result<()> {
        self.terms.pace = pace.map(Pace::checked).transpose()?;
        self.restart_deadlines();
        self.announce(
            pace.map_or("There are no more deadlines.".to_owned(), |pace| pace.to_string()),
        )
    }

    /// Moves every deadline. The staff may do so at will; a player once a decision, by no more
    /// than the time that it had.
    pub(crate) fn postpone(&mut self, by: G::Seat, title: &str, hours: f64) -> Result<()> {
        let (delay, own) = (seconds(hours)?, self.terms.deadlines.get_mut(&by.to_string()));
        let pace = self.terms.pace.ok_or_else(|| Error::invalid("this game has no deadlines"))?;
        match own {
            _ if by.role() == Role::Staff => {}
            Some(own) if !own.is_postponed && hours <= pace.hours => own.is_postponed = true,
            _ => {
                let most = count(pace.hours, "hour");
                return Err(Error::Forbidden(format!(
                    "you may postpone a deadline of your own once, by up to {most}"
                )));
            }
        }
        for deadline in self.terms.deadlines.values_mut().chain(self.terms.met.values_mut()) {
            (deadline.due, deadline.urgency) = (deadline.due.max(now()) + delay, Urgency::Distant);
        }
        self.announce(format!("{title} postponed the deadline by {}.", count(hours, "hour")))
    }

    /// When a deadline next needs attention.
    pub(crate) fn alarm(&self) -> Option<i64> {
        let warning = self.terms.pace?.warning();
        let alarms = self.terms.deadlines.values().filter_map(|deadline| match deadline.urgency {
            Urgency::Distant => Some(deadline.due - warning),
            Urgency::Near => Some(deadline.due),
            Urgency::Overdue => None,
        });
        alarms.min()
    }
}

impl Host {
    /// Deals with each of a game's deadlines that is near or has passed.
    pub(crate) fn keep_time<A: App>(&self, id: &str) -> Result<()> {
        self.update(self.load::<A::Game>(id)?, |game| {
            let Some(pace) = game.terms.pace else { return Ok(()) };
            let is_missed = |deadline: &Deadline| {
                deadline.urgency != Urgency::Overdue && deadline.due + PUNCTUAL_SECONDS < now()
            };
            if game.terms.deadlines.values().any(is_missed) {
                let due = now() + pace.warning();
                game.terms
                    .deadlines
                    .values_mut()
                    .for_each(|deadline| deadline.due = deadline.due.max(due));
                game.announce("A deadline fell while Adjutant was not running, so it was moved.")?;
            }
            for &seat in <A::Game as Game>::Seat::ALL {
                let Some(deadline) = game.terms.deadlines.get_mut(&seat.to_string()) else {
                    continue;
                };
                deadline.urgency = match deadline.due - now() {
                    ..=0 => Urgency::Overdue,
                    left if left <= pace.warning() => Urgency::Near,
                    _ => Urgency::Distant,
                };
                if deadline.urgency == Urgency::Overdue && pace.fallback != Fallback::Wait {
                    self.fall_back::<A, _>(game, seat, pace.fallback)?;
                }
            }
            Ok(())
        })
        .map(drop)
    }

    fn fall_back<A: App<Game = G>, G: Game>(
        &self,
        game: &mut Running<G>,
        late: G::Seat,
        fallback: Fallback,
    ) -> Result<()> {
        let is_legal =
            |action: &G::Action| G::allows(&game.setup, &game.view(late), action).is_ok();
        let draft =
            self.draft(game, late)?.filter(|_| fallback == Fallback::Draft).and_then(|draft| {
                Some(draft.action.clone()).filter(is_legal).or_else(|| {
                    G::mend(&game.setup, &game.view(late), draft.action).filter(is_legal)
                })
            });
        let outcome = if draft.is_some() { "the draft was handed in" } else { "a bot decided" };
        game.announce(format!("Time ran out for {}, so {outcome}.", A::introduce(late)[0]))?;
        draft.map(|action| game.act(late, action)).transpose()?;
        let is_overdue = |deadline: Deadline| deadline.urgency == Urgency::Overdue;
        game.play_bots(|game, seat| {
            (seat == late && game.deadline(seat).is_some_and(is_overdue)).then_some(Skill::Plain)
        })
        .map(drop)
    }
}
