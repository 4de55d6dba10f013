//! Steps 5 to 7: Production, Political and Military cards.

use crate::{
    CardId, Choice, Event, Question, Season, Section,
    ids::ids,
    pack::{Bloc, Deck, Effect, Mark, Row},
    play::Play,
    position::{Control, Place},
};

impl Play<'_, '_> {
    pub(super) fn directives(&mut self, deck: Deck) {
        for (card, held) in self.pack.directives.iter().zip(&mut self.now.cards) {
            if card.deck == Deck::Production && held.place == Place::InPlay {
                held.place = Place::Hand;
            }
        }
        let row = [Row::Military, Row::Political, Row::Production][deck as usize];
        self.ask(Question::Directives { deck, budget: self.now.row(row), has_played: false });
    }

    pub(super) fn list_directives(&self, deck: Deck, budget: u8, out: &mut Vec<Choice>) {
        let playable = self.now.cards_at(Place::Hand).filter(|&id| {
            let card = &self.pack.directives[id];
            card.deck == deck
                && card.cost <= budget
                && ids(&card.requires).all(|area| self.now.is_axis(area))
                && self.has_a_point(id)
        });
        out.extend(playable.map(Choice::Card).chain([Choice::Done]));
    }

    /// False of a card whose objectives are held already, or whose country is no longer neutral.
    pub(super) fn has_a_point(&self, id: CardId) -> bool {
        let card = &self.pack.directives[id];
        let is_too_late = |effect: &Effect| matches!(effect, Effect::Satellite(country) if !self.is_neutral(country.id));
        match card.deck {
            Deck::Military => !ids(&card.objectives).all(|area| self.now.is_axis(area)),
            _ => !card.effects.iter().any(is_too_late),
        }
    }

    pub(super) fn direct(&mut self, deck: Deck, budget: u8, has_played: bool, choice: Choice) {
        let Choice::Card(id) = choice else {
            self.stir(-i8::from(
                deck == Deck::Military && self.now.turn.season == Season::Summer && !has_played,
            ));
            return self.finish();
        };
        let card = &self.pack.directives[id];
        let budget = budget - card.cost;
        (self.now.cards[id].place, self.now.cards[id].was_played) = (Place::InPlay, true);
        self.tell(Event::Played { card: card.name });
        self.ask(Question::Directives { deck, budget, has_played: true });
        match deck {
            Deck::Military => card.targets().for_each(|area| match self.now.areas[area].control {
                Control::Allied(Bloc::Soviet) => self.start_soviet_war(),
                _ => self.provoke(area),
            }),
            _ if card.rolls.is_empty() => self.achieve(id),
            _ => self.attempt(id, budget),
        }
    }

    /// Rolls for a Project or for Diplomacy.
    fn attempt(&mut self, id: CardId, budget: u8) {
        let card = &self.pack.directives[id];
        let has_marker = self.now.marker == Some(id);
        let needed = card.rolls[usize::from(self.now.cards[id].progress)] - u8::from(has_marker);
        let rolled = self.d6(format_args!("card {}", id.0));
        self.tell(Event::Rolled { card: card.name, needed, rolled });
        match (card.deck, rolled >= needed) {
            (Deck::Production, true) => {
                self.now.marker.take_if(|_| has_marker);
                self.now.cards[id].progress += 1;
                self.pay(self.now.holder(Section::Production), 1);
                if usize::from(self.now.cards[id].progress) == card.rolls.len() {
                    self.achieve(id);
                }
            }
            (Deck::Production, false) if has_marker => {}
            (Deck::Production, false) => self.ask(Question::Marker { card: id, budget }),
            (_, true) => self.achieve(id),
            (_, false) => self.now.cards[id].place = Place::Discarded,
        }
    }

    pub(super) fn place_marker(&mut self, budget: u8, choice: Choice) {
        if let Choice::Card(card) = choice {
            self.now.marker = Some(card);
        }
        self.ask(Question::Directives { deck: Deck::Production, budget, has_played: true });
    }

    pub(super) fn achieve(&mut self, id: CardId) {
        let card = &self.pack.directives[id];
        let comes_again =
            card.is(Mark::Returns) && card.deck != Deck::Military && card.rolls.is_empty();
        self.now.cards[id].place = if comes_again { Place::Discarded } else { Place::Gone };
        self.tell(Event::Achieved { card: card.name });
        self.credit(if card.deck == Deck::Production { Section::Production } else { Section::Okw });
        self.apply(&card.effects);
    }

    pub(super) fn discard(&mut self, id: CardId) {
        let card = &self.pack.directives[id];
        self.now.cards[id].place =
            if card.is(Mark::Returns) { Place::Discarded } else { Place::Gone };
        self.tell(Event::Discarded { card: card.name });
    }
}
