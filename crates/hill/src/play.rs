//! Runs the game from one question that needs a person to the next.

use std::fmt::{self, Display, Write};

use adjutant_engine::{Audience, Rng, Table};

use crate::{
    Action, Choice, Clique, Event, Pack, Player, Position, Question, Seat, Section, Setup, War,
    bot::Advisor, position::Overrule, war::Trail,
};

/// Where a game's dice come from, and where its events go.
pub enum Stage<'a, 't> {
    Table(&'a mut Table<'t, War>),
    /// A bot's guess: fast dice from this seed, and nobody listens.
    Rehearsal(u64),
}

pub struct Play<'a, 't> {
    pub setup: &'a Setup,
    pub pack: &'a Pack,
    pub now: &'a mut Position,
    pub cliques: &'a mut [Clique],
    trail: &'a mut Option<Trail>,
    stage: Stage<'a, 't>,
    is_muted: bool,
    has_spoken: bool,
}

impl<'a, 't> Play<'a, 't> {
    pub fn new(setup: &'a Setup, war: &'a mut War, stage: Stage<'a, 't>) -> Self {
        let War { now, cliques, trail } = war;
        Self {
            setup,
            pack: &setup.pack,
            now,
            cliques,
            trail,
            stage,
            is_muted: false,
            has_spoken: false,
        }
    }

    pub fn open(&mut self) {
        self.is_muted = true;
        self.set_up_scenario();
        self.is_muted = false;
        self.deal_objectives();
        self.advance();
    }

    pub fn act(&mut self, player: Player, action: Action) {
        let (step, before) = (self.now.step, (self.now.question, self.now.under_review));
        let is_open = self.take(player, action);
        self.advance();
        // Whoever's view changes must hear something.
        if !self.has_spoken && (is_open || before != (self.now.question, self.now.under_review)) {
            self.tell(Event::Chose { player, step });
        }
    }

    /// Takes an action and nothing that follows from it. Returns whether it was an open choice.
    pub fn take(&mut self, player: Player, action: Action) -> bool {
        match action {
            Action::Choose(choice) if self.now.question.is_some_and(Question::is_sealed) => {
                self.seal(player, choice, true);
                false
            }
            Action::Choose(choice) => {
                self.decide(choice, true);
                true
            }
            Action::Undo => {
                self.undo(player);
                false
            }
            Action::Standing(orders) => {
                self.cliques[player as usize].standing = orders;
                self.whisper(player, Event::Ordered { player });
                false
            }
        }
    }

    /// Plays on until someone must be asked, or the game is over.
    pub fn advance(&mut self) {
        while self.now.ending.is_none() && self.go_on() {}
    }

    /// Takes one step, or one answer that needs nobody. Returns false if someone must be asked.
    pub fn go_on(&mut self) -> bool {
        match (self.now.question, self.now.decider()) {
            (None, _) => {
                *self.trail = None;
                self.next_step();
                true
            }
            (Some(question), None) => self.gather_offers(question),
            (Some(question), Some(player)) => {
                let mut choices = std::mem::take(&mut self.cliques[player as usize].choices);
                choices.clear();
                match self.now.under_review {
                    Some(_) => choices.extend([Choice::Allow, Choice::Overrule]),
                    None => self.list(question, &mut choices),
                }
                let answer = self.routine_answer(player, question, &choices);
                let was_forced = choices.len() == 1;
                self.cliques[player as usize].choices = choices;
                match answer {
                    Some(choice) if was_forced && self.trail.is_none() => self.carry_out(choice),
                    Some(choice) => self.decide(choice, false),
                    None => self.hand_to(Some(player)),
                }
                answer.is_some()
            }
        }
    }

    /// The only choice, or the staff's if the player's standing orders leave it to them.
    pub fn routine_answer(
        &self,
        player: Player,
        question: Question,
        choices: &[Choice],
    ) -> Option<Choice> {
        let clique = &self.cliques[player as usize];
        match choices {
            &[only] => Some(only),
            _ if self.now.under_review.is_none()
                && clique.standing.delegated.contains(&question.into()) =>
            {
                Advisor::new(self.setup, self.now, player, clique)
                    .best(choices)
                    .map(|advice| advice.choice)
            }
            _ => None,
        }
    }

    /// Counts a wait: for one player, or for several at once.
    pub fn hand_to(&mut self, player: Option<Player>) {
        let record = &mut self.now.record;
        record.handovers += u32::from(std::mem::replace(&mut record.last_asked, player) != player);
    }

    pub fn decide(&mut self, choice: Choice, in_person: bool) {
        self.cliques.iter_mut().for_each(|clique| clique.choices.clear());
        match (self.now.under_review.take(), choice) {
            (Some(_), Choice::Overrule) => self.overrule(),
            (Some(reviewed), _) => self.carry_out(reviewed),
            (None, _) if self.is_final(choice) && self.is_reviewed() => {
                self.now.under_review = Some(choice);
            }
            (None, _) if self.is_final(choice) => self.carry_out(choice),
            (None, _) => {
                if matches!(self.stage, Stage::Table(_)) {
                    let trail = self.trail.get_or_insert_with(|| Trail {
                        start: Box::new(self.now.clone()),
                        choices: Vec::new(),
                    });
                    trail.choices.push((choice, in_person));
                }
                self.choose(choice);
            }
        }
    }

    fn carry_out(&mut self, choice: Choice) {
        self.cliques.iter_mut().for_each(|clique| clique.choices.clear());
        *self.trail = None;
        self.choose(choice);
    }

    /// Whether a choice ends its player's decision, or may roll dice.
    fn is_final(&self, choice: Choice) -> bool {
        choice == Choice::Done
            || !matches!(
                self.now.question,
                Some(
                    Question::Replacements { .. }
                        | Question::ProductionTable { .. }
                        | Question::Marches(_)
                        | Question::Transfers { .. }
                        | Question::AirMoves { .. }
                        | Question::Pawns
                        | Question::GivingUp(_)
                        | Question::Planning(_)
                )
            )
    }

    fn is_reviewed(&self) -> bool {
        let (okw, step) = (self.now.holder(Section::Okw), self.now.step);
        self.cliques[okw as usize].standing.reviewed.contains(&step)
            && self.now.overrule == Overrule::Unused
            && step.can_be_overruled()
            && self.now.decider() != Some(okw)
    }

    fn overrule(&mut self) {
        self.replay(0);
        let (player, step) = (self.now.holder(Section::Okw), self.now.step);
        let victim = self.now.decider().expect("a reviewed question has one decider");
        self.tell(Event::Overruled { player, victim, step });
        self.pay(player, -1);
        self.pay(victim, 1);
        self.now.overrule = Overrule::InForce;
    }

    fn undo(&mut self, player: Player) {
        if self.cliques[player as usize].offers.pop().is_some() {
            return self.whisper(player, Event::Undone { player });
        }
        let last = self
            .trail
            .as_ref()
            .and_then(|trail| trail.choices.iter().rposition(|&(_, in_person)| in_person));
        self.replay(last.unwrap_or(0));
        self.tell(Event::Undone { player });
    }

    /// Goes back to the start of the trail, and makes its first `kept` choices again.
    fn replay(&mut self, kept: usize) {
        let Some(Trail { start, choices }) = self.trail.take() else { return };
        *self.now = *start;
        self.is_muted = true;
        choices[..kept].iter().for_each(|&(choice, in_person)| self.decide(choice, in_person));
        self.is_muted = false;
    }

    pub fn ask(&mut self, question: Question) {
        self.now.question = Some(question);
    }

    pub fn finish(&mut self) {
        self.now.question = None;
    }

    pub fn tell(&mut self, event: Event) {
        if let (Stage::Table(table), false) = (&mut self.stage, self.is_muted) {
            table.tell(Audience::EVERYONE, event);
            self.has_spoken = true;
        }
    }

    pub fn whisper(&mut self, player: Player, event: Event) {
        if let Stage::Table(table) = &mut self.stage {
            table.tell(Audience::of(Seat::Player(player)), event);
        }
    }

    /// A value below `sides`. `purpose` must be new in this step.
    pub fn roll(&mut self, purpose: impl Display, sides: usize) -> usize {
        let Position { turn, phase, step, .. } = *self.now;
        let index = u32::from(phase) * 100 + step.number() as u32;
        match &mut self.stage {
            Stage::Table(table) => {
                table.roll(format_args!("{turn} {purpose}"), index, sides as u32) as usize
            }
            // Like the real ones these depend on the purpose alone, so that two guesses differ only
            // where their choices do.
            &mut Stage::Rehearsal(seed) => {
                let mut hash = Fnv(seed
                    ^ (u64::from(turn.year) << 32 | (turn.season as u64) << 16 | u64::from(index)));
                write!(hash, "{purpose}").expect("hashing cannot fail");
                Rng::with_seed(hash.0).usize(..sides)
            }
        }
    }

    pub fn d6(&mut self, purpose: impl Display) -> u8 {
        self.roll(purpose, 6) as u8 + 1
    }

    pub fn draw<T: Copy>(&mut self, purpose: impl Display, items: &[T]) -> Option<T> {
        (!items.is_empty()).then(|| items[self.roll(purpose, items.len())])
    }
}

/// The FNV-1a hash of what is written to it.
struct Fnv(u64);

impl Write for Fnv {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0 = text
            .bytes()
            .fold(self.0, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
        Ok(())
    }
}
