//! Steps 17 to 20: the year's reckoning, and the next year's Sections, generals and plans.

use strum::VariantArray;

use crate::{
    Choice, Event, Player, Question, Section,
    chart::{PAY_ACTIVATED, PAY_IN_COMMAND},
    pack::{Deck, Rarity, Row, Track},
    play::Play,
    position::{Officer, Place, Status},
};

/// How many generals a player picks before the next one does.
const PICKS_IN_A_ROW: u8 = 3;

impl Play<'_, '_> {
    pub(super) fn adjustment(&mut self) {
        let (rules, year) = (&self.pack.rules, self.now.turn.year);
        let mut earned = [0; 4];
        for (index, merit) in std::mem::take(&mut self.now.merit).into_iter().enumerate() {
            let prestige =
                (merit / rules.merit_per_prestige[index]).min(rules.most_section_prestige);
            earned[self.now.holder(Section::VARIANTS[index]) as usize] += i16::from(prestige);
        }
        for officer in &mut self.now.generals {
            let Some(owner) = officer.owner else { continue };
            earned[owner as usize] += match officer.status {
                Status::InCommand { .. } => PAY_IN_COMMAND,
                Status::Activated => {
                    officer.status = Status::Available;
                    PAY_ACTIVATED
                }
                _ => 0,
            };
        }
        self.setup.players().iter().for_each(|&player| self.pay(player, earned[player as usize]));
        self.now
            .cards
            .iter_mut()
            .filter(|card| card.place != Place::Gone)
            .for_each(|card| card.place = Place::Deck);
        for (index, event) in self.pack.events.iter().enumerate() {
            if event.rarity >= Rarity::Obligatory
                && event.year <= year
                && !self.now.events_drawn[index]
            {
                self.resolve_event(index);
            }
        }
        let returning = std::mem::take(&mut self.now.landings_on_map)
            .saturating_add(rules.landing_markers.of(year));
        self.now.landings_in_box = self.now.landings_in_box.saturating_add(returning);
        let (goods, demand) = (self.now.row(Row::ConsumerGoods), rules.demand(year));
        self.stir(1_i8.saturating_sub_unsigned(demand.saturating_sub(goods)));
        Track::VARIANTS.iter().for_each(|&track| self.shift_air(track, -1));
    }

    pub fn section_cards(&mut self) {
        let mut left = self.setup.players().to_vec();
        self.now.order.clear();
        while !left.is_empty() {
            let player = left.remove(self.roll(format_args!("lot {}", left.len()), left.len()));
            self.now.order.push(player);
        }
        self.now.order.sort_by_key(|&player| self.now.prestige[player as usize]);
        self.now.sections = [None; 4];
        self.ask(Question::Sections { taken: 0 });
    }

    pub(super) fn list_sections(&self, out: &mut Vec<Choice>) {
        let free = Section::VARIANTS
            .iter()
            .filter(|&&section| self.now.sections[section as usize].is_none());
        out.extend(free.copied().map(Choice::Section));
    }

    pub(super) fn take_section(&mut self, taken: u8, choice: Choice) {
        let (Choice::Section(section), Some(player)) = (choice, self.now.decider()) else { return };
        self.now.sections[section as usize] = Some(player);
        self.tell(Event::Took { player, section });
        self.now.question = (taken < 3).then_some(Question::Sections { taken: taken + 1 });
    }

    pub(super) fn new_generals(&mut self) {
        for (general, officer) in self.pack.generals.iter().zip(&mut self.now.generals) {
            if officer.status == Status::Unknown && general.year <= self.now.turn.year {
                officer.status = Status::Available;
            }
        }
        self.now.picks = [(self.now.available(None).count() / self.cliques.len()) as u8; 4];
        let personnel = self.now.holder(Section::Personnel);
        self.now.order.sort_by_key(|&player| player != personnel);
        self.ask(Question::GivingUp(personnel));
    }

    /// The players who come after `player`, and then again from the first.
    fn following(&self, player: Player) -> impl Iterator<Item = Player> {
        let order = &self.now.order;
        order
            .iter()
            .copied()
            .cycle()
            .skip_while(move |&other| other != player)
            .skip(1)
            .take(order.len())
    }

    pub(super) fn give_up(&mut self, player: Player, choice: Choice) {
        if let Choice::General(general) = choice {
            self.now.generals[general].owner = None;
            self.now.picks[player as usize] += 1;
            return self.tell(Event::GaveUp { player, general: self.pack.generals[general].name });
        }
        let next = self.following(player).next();
        match next.filter(|&next| next != self.now.order[0]) {
            Some(next) => self.ask(Question::GivingUp(next)),
            None => self.pass_the_pick(player),
        }
    }

    fn pass_the_pick(&mut self, from: Player) {
        let next = self.following(from).find(|&player| self.now.picks[player as usize] > 0);
        self.now.question = next.map(|player| Question::NewGenerals {
            player,
            left: self.now.picks[player as usize].min(PICKS_IN_A_ROW),
        });
    }

    pub(super) fn pick_general(&mut self, player: Player, left: u8, choice: Choice) {
        let Choice::General(general) = choice else { return };
        self.now.generals[general] = Officer { owner: Some(player), status: Status::Available };
        self.now.picks[player as usize] -= 1;
        self.tell(Event::Joined { player, general: self.pack.generals[general].name });
        if left > 1 {
            self.ask(Question::NewGenerals { player, left: left - 1 });
        } else {
            self.pass_the_pick(player);
        }
    }

    pub(super) fn list_plans(&self, deck: Deck, out: &mut Vec<Choice>) {
        let of_deck = |place| {
            self.now.cards_at(place).filter(move |&id| self.pack.directives[id].deck == deck)
        };
        if of_deck(Place::Hand).count() < if deck == Deck::Military { 5 } else { 4 } {
            let timely = of_deck(Place::Deck).filter(|&id| {
                let [first, last] = self.pack.directives[id].years;
                (first..=last).contains(&self.now.turn.year) && self.has_a_point(id)
            });
            out.extend(timely.map(Choice::Card));
        }
        out.push(Choice::Done);
    }

    pub(super) fn plan(&mut self, deck: Deck, choice: Choice) {
        if let Choice::Card(id) = choice {
            self.now.cards[id].place = Place::Hand;
            return self.tell(Event::Planned { card: self.pack.directives[id].name });
        }
        self.now.question =
            Deck::VARIANTS.get(deck as usize + 1).map(|&next| Question::Planning(next));
    }
}
