//! Going back: a player's undo, and OKW's overrule.

use crate::{
    Choice, Event, Player, Position, Question, Section, War, play::Play, position::Overrule,
    war::Trail,
};

impl Trail {
    fn belongs_to(&self, player: Option<Player>) -> bool {
        self.start.decider() == player
    }

    fn last_in_person(&self) -> Option<usize> {
        self.choices.iter().rposition(|&(_, in_person)| in_person)
    }
}

impl War {
    pub(crate) fn can_undo(&self, player: Player) -> bool {
        let clique = &self.cliques[player as usize];
        match self.now.question {
            Some(question) if question.is_sealed() => {
                !clique.offers.is_empty()
                    && self.now.available(Some(player)).next().is_some()
                    && !clique.standing.delegated.contains(&question.into())
            }
            Some(_) if self.now.under_review.is_none() => {
                self.trail.as_ref().is_some_and(|trail| {
                    trail.belongs_to(Some(player)) && trail.last_in_person().is_some()
                })
            }
            _ => false,
        }
    }
}

/// Who made a choice.
#[derive(Clone, Copy, PartialEq)]
pub enum By {
    Player,
    Staff,
    /// There was no other.
    Force,
}

impl Position {
    /// Whether a choice ends its player's decision, or may roll dice.
    fn is_final(&self, choice: Choice) -> bool {
        choice == Choice::Done
            || !matches!(
                self.question,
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
}

impl Play<'_, '_> {
    /// Carries out an open choice, unless OKW wants to see it first.
    pub fn decide(&mut self, choice: Choice, by: By) {
        self.cliques.iter_mut().for_each(|clique| clique.choices.clear());
        if let Some(reviewed) = self.now.under_review.take() {
            if choice == Choice::Overrule {
                return self.overrule();
            }
            *self.trail = None;
            return self.choose(reviewed);
        }
        if by != By::Force && self.is_for_real() {
            self.trail.take_if(|trail| !trail.belongs_to(self.now.decider()));
            self.trail.get_or_insert_with(|| Trail {
                start: Box::new(self.now.clone()),
                choices: Vec::new(),
                settled: 0,
            });
        }
        let is_final = self.now.is_final(choice);
        let has_begun =
            self.trail.as_ref().is_some_and(|trail| trail.settled < trail.choices.len());
        if is_final && (by != By::Force || has_begun) && self.is_reviewed() {
            self.now.under_review = Some(choice);
            return;
        }
        if let Some(trail) = self.trail {
            trail.choices.push((choice, by == By::Player));
            if is_final || by == By::Force && !has_begun {
                trail.settled = trail.choices.len();
            }
        }
        self.choose(choice);
    }

    fn is_reviewed(&self) -> bool {
        let (okw, step) = (self.now.holder(Section::Okw), self.now.step);
        self.cliques[okw as usize].standing.reviewed.contains(&step)
            && self.now.overrule == Overrule::Unused
            && step.can_be_overruled()
            && self.now.decider() != Some(okw)
    }

    fn overrule(&mut self) {
        self.go_back(|trail| trail.settled);
        *self.trail = None;
        let (player, step) = (self.now.holder(Section::Okw), self.now.step);
        let victim = self.now.decider().expect("a reviewed question has one decider");
        self.tell(Event::Overruled { player, victim, step });
        self.pay(player, -1);
        self.pay(victim, 1);
        self.now.overrule = Overrule::InForce;
    }

    pub fn undo(&mut self, player: Player) {
        if self.now.question.is_some_and(Question::is_sealed) {
            // The posts after the player's last general was offered were answered by force.
            let offers = &mut self.cliques[player as usize].offers;
            let generals = self.now.available(Some(player)).count();
            while offers.pop().is_some() && offers.iter().flatten().count() == generals {}
            return self.whisper(player, Event::Undone { player });
        }
        self.cliques.iter_mut().for_each(|clique| clique.choices.clear());
        self.go_back(|trail| trail.last_in_person().unwrap_or(0));
        self.tell(Event::Undone { player });
    }

    /// Goes back to the start of the trail, and makes its first `kept` choices again.
    fn go_back(&mut self, kept: impl Fn(&Trail) -> usize) {
        let Some(mut trail) = self.trail.take() else { return };
        trail.choices.truncate(kept(&trail));
        trail.settled = 0;
        self.now.clone_from(&trail.start);
        self.quietly(|play| {
            for (made, &(choice, _)) in (1..).zip(&trail.choices) {
                if play.now.is_final(choice) {
                    trail.settled = made;
                }
                play.choose(choice);
                while play.now.decider().is_none() && play.go_on() {}
            }
        });
        *self.trail = Some(trail);
    }
}
