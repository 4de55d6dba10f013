//! Sealed rounds, in which all players put generals forward at once.

use std::cmp::Reverse;

use crate::{Choice, Event, Player, Question, play::Play, position::Post};

impl Play<'_, '_> {
    /// Lists each player's next choices. Once nobody has any left, reveals, and returns true.
    pub fn gather_offers(&mut self, question: Question) -> bool {
        if !self.now.posts.is_empty() {
            *self.trail = None;
        }
        let is_new =
            self.cliques.iter().all(|clique| clique.choices.is_empty() && clique.offers.is_empty());
        for &player in self.setup.players() {
            while let Some(choice) = self.list_offers(player, question) {
                self.seal(player, choice, false);
            }
        }
        let is_complete = self.cliques.iter().all(|clique| clique.choices.is_empty());
        if is_complete {
            self.reveal(question);
        } else if is_new {
            self.hand_to(None);
        }
        is_complete
    }

    /// Gives the answer for the player's next post if they need not be asked.
    fn list_offers(&mut self, player: Player, question: Question) -> Option<Choice> {
        let clique = &mut self.cliques[player as usize];
        clique.choices.clear();
        self.now.posts.get(clique.offers.len())?;
        let free =
            self.now.available(Some(player)).filter(|&id| !clique.offers.contains(&Some(id)));
        clique.choices.extend(free.map(Choice::General).chain([Choice::Done]));
        self.routine_answer(player, question, &self.cliques[player as usize].choices)
    }

    pub fn seal(&mut self, player: Player, choice: Choice, in_person: bool) {
        let clique = &mut self.cliques[player as usize];
        let post = self.now.posts[clique.offers.len()];
        clique.offers.push(if let Choice::General(general) = choice {
            Some(general)
        } else {
            None
        });
        if in_person {
            self.whisper(player, Event::Sealed { player, post: post.name(self.pack) });
        }
    }

    fn reveal(&mut self, question: Question) {
        for &player in self.setup.players() {
            for (index, offer) in
                std::mem::take(&mut self.cliques[player as usize].offers).into_iter().enumerate()
            {
                let Some(general) = offer else { continue };
                let post = self.now.posts[index];
                self.now.bids.push((post, general));
                self.tell(Event::Offered {
                    player,
                    general: self.pack.generals[general].name,
                    post: post.name(self.pack),
                });
            }
        }
        if question == Question::Proposals {
            return self.fill_vacancies();
        }
        // The trailing player's offer is preferred, and then the more senior general.
        let now = &mut *self.now;
        for pawn in &mut now.pawns {
            let offered =
                now.bids.iter().filter(|bid| bid.0 == Post::Area(pawn.area)).map(|bid| bid.1);
            pawn.leader = offered.min_by_key(|&id| {
                let prestige = now.generals[id].owner.map(|owner| now.prestige[owner as usize]);
                (prestige, Reverse(self.pack.generals[id].seniority))
            });
        }
        now.bids.clear();
        now.posts.clear();
        self.next_battle();
    }
}
