//! Runs the game from one question that needs a person to the next.

use std::{fmt::Display, hash::BuildHasher};

use adjutant_engine::{Audience, Rng, Table};
use rustc_hash::FxBuildHasher;

use crate::{
    Action, Choice, Clique, Event, Pack, Player, Position, Question, Seat, Setup, War,
    bot::Advisor, trail::By, war::Trail,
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
    pub trail: &'a mut Option<Trail>,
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
        self.quietly(Self::set_up_scenario);
        self.deal_objectives();
        self.section_cards();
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
                self.decide(choice, By::Player);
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
                let by = if choices.len() == 1 { By::Force } else { By::Staff };
                self.cliques[player as usize].choices = choices;
                match answer {
                    Some(choice) => self.decide(choice, by),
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

    /// Whether this is the game, and not a bot's guess at it.
    pub fn is_for_real(&self) -> bool {
        matches!(self.stage, Stage::Table(_))
    }

    /// Plays without telling anyone.
    pub fn quietly(&mut self, play: impl FnOnce(&mut Self)) {
        self.is_muted = true;
        play(self);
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
        *self.trail = None;
        let Position { turn, phase, step, .. } = *self.now;
        let index = u32::from(phase) * 100 + step.number() as u32;
        match &mut self.stage {
            Stage::Table(table) => {
                table.roll(format_args!("{turn} {purpose}"), index, sides as u32) as usize
            }
            // Like the real ones these depend on the purpose alone, so that two guesses differ only
            // where their choices do.
            &mut Stage::Rehearsal(seed) => {
                let key = (seed, turn.year, turn.season as u8, index, purpose.to_string());
                Rng::with_seed(FxBuildHasher.hash_one(key)).usize(..sides)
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
