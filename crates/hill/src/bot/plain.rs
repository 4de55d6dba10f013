//! The plain bot, which is also every player's staff: it scores each choice and takes the best.

use std::cell::LazyCell;

use strum::VariantArray;

use super::{Advice, pull::Pull};
use crate::{
    AreaId, CardId, Choice, Clique, GeneralId, Pack, Player, Position, Question, Season, Setup,
    pack::{Bloc, Deck, Effect, Group, Row, Track},
    position::{Kind, Place, Post},
};

type Score = (i32, &'static str);

pub struct Advisor<'a> {
    pub setup: &'a Setup,
    pack: &'a Pack,
    pub now: &'a Position,
    pub player: Player,
    pub clique: &'a Clique,
}

impl<'a> Advisor<'a> {
    pub fn new(setup: &'a Setup, now: &'a Position, player: Player, clique: &'a Clique) -> Self {
        Self { setup, pack: &setup.pack, now, player, clique }
    }

    pub fn best(&self, choices: &[Choice]) -> Option<Advice> {
        self.scored(choices).rev().max_by_key(|&(score, _)| score).map(|(_, advice)| advice)
    }

    pub fn scored(&self, choices: &[Choice]) -> impl DoubleEndedIterator<Item = (i32, Advice)> {
        let pull = LazyCell::new(|| Pull::new(self.pack, self.now));
        choices.iter().map(move |&choice| {
            let (score, reason) = self.score(choice, &|area, others| pull.of(area, others));
            (score, Advice { choice, reason })
        })
    }

    fn score(&self, choice: Choice, pull: &dyn Fn(AreaId, usize) -> i32) -> Score {
        let (now, pack) = (self.now, self.pack);
        let joining = |area: AreaId| pull(area, now.areas[area].armies.len());
        let staying = |area: AreaId| pull(area, now.areas[area].armies.len() - 1);
        match (choice, now.question) {
            (Choice::Done | Choice::Next, _) | (_, None) => (0, "Nothing else is worth its price."),
            (Choice::Allow, _) => (1, "Overruling costs Prestige."),
            (Choice::Overrule, _) => (-1, "OKW knows better."),
            (Choice::Recruit(area), _) => (200 + joining(area) / 4, "The fronts need more armies."),
            (Choice::Lift(area, kind), _) => (
                if kind == Kind::Reduced { 170 } else { 90 } + staying(area),
                "This army will soon fight.",
            ),
            (Choice::Reinforce(track), _) => {
                (100 + self.air_need(track, 0), "This track needs aircraft most.")
            }
            (Choice::Fly { from, to }, _) => (
                self.air_need(to, 0) - self.air_need(from, 1) - 2,
                "The aircraft are needed more there.",
            ),
            (Choice::Deploy(_, area), _) => (joining(area), "This area is nearest the fighting."),
            (Choice::Raise(row), _) => {
                (100 + self.row_worth(row, now.row(row)), "This row gains most from a Resource.")
            }
            (Choice::Lower(row), Some(Question::ProductionTable { before })) => {
                (self.cut(row, before), "This row can spare a Resource.")
            }
            (Choice::Card(card), Some(Question::Directives { .. })) => self.playing(card),
            (Choice::Card(card), _) => {
                (self.card_worth(card), "It is among the most useful cards.")
            }
            (Choice::LoseStrategic, _) => {
                (i32::from(now.strategic_warfare) + 1, "Germany's cities come first.")
            }
            (Choice::LoseGermany, _) => {
                (i32::from(now.air[Track::Germany as usize]) - 2, "Germany's track can bear it.")
            }
            (Choice::March { from, to, army }, _) => (
                (joining(to) - staying(from) - 1) * i32::from(army.steps()),
                "It is needed more there.",
            ),
            (Choice::Entrain(from, kind), _) => {
                let ends = pack
                    .area_ids()
                    .filter(|&to| to != from && now.is_secure(to) && now.areas[to].has_room(kind));
                (
                    (ends.map(joining).max().unwrap_or(0) - staying(from) - 20)
                        * i32::from(kind.steps()),
                    "It is needed more elsewhere.",
                )
            }
            (Choice::Area(area), Some(Question::Transfers { .. })) => {
                (joining(area), "It is needed most there.")
            }
            (Choice::Area(area), Some(Question::Pawns)) => self.pawn(area),
            (Choice::Area(_), _) => (1, "The order makes little difference."),
            (Choice::Attack { area, from }, _) => {
                (self.strength(area, Some(from)), "The strongest attack goes first.")
            }
            (Choice::General(general), Some(question)) => self.general(general, question),
            (Choice::Player(player), Some(Question::Leader(battle))) => {
                let is_hopeful =
                    self.strength(battle.area, battle.from) > 2 * i32::from(battle.allied_dice);
                let prestige = i32::from(now.prestige[player as usize]);
                if is_hopeful {
                    (
                        1000 - prestige + 5 * i32::from(player == self.player),
                        "A likely win goes to us, or to whoever trails.",
                    )
                } else {
                    (
                        1000 + prestige - 500 * i32::from(player == self.player),
                        "A likely defeat goes to the leader.",
                    )
                }
            }
            (Choice::Section(section), _) => {
                let order = if now.turn.year <= 1943 { [2, 1, 4, 3] } else { [1, 2, 3, 4] };
                (order[section as usize], "It should pay best this year.")
            }
            (Choice::Lower(_) | Choice::Player(_), _) => (0, ""),
        }
    }

    /// The worth of a point on a track, once `less` points have left it.
    fn air_need(&self, track: Track, less: u8) -> i32 {
        let on_front = |area: AreaId| self.pack.areas[area].front as usize == track as usize;
        let is_attacking = self
            .now
            .campaigns(self.pack)
            .any(|card| self.pack.directives[card].targets().any(on_front));
        let wanted = match track {
            Track::Germany => 4,
            _ if is_attacking => 4,
            Track::East if self.now.ussr_at_war.is_none() => 0,
            _ => 2,
        };
        let short = wanted - i32::from(self.now.air[track as usize].saturating_sub(less));
        if short > 0 { 10 + 3 * short } else { short }
    }

    /// The worth of the Resource that lifts a row above `level`.
    fn row_worth(&self, row: Row, level: u8) -> i32 {
        let covering = |deck, worth| {
            let cards = self.now.cards_at(Place::Hand).map(|card| &self.pack.directives[card]);
            let dearest = cards.filter(|card| card.deck == deck).map(|card| card.cost).max();
            if dearest.is_some_and(|cost| level < cost) { worth } else { 0 }
        };
        match row {
            Row::Wehrmacht => (62 - 5 * i32::from(level)).max(5),
            Row::Luftwaffe => 60 - 14 * i32::from(level),
            Row::StrategicWarfare if self.now.strategic_warfare < 5 => 66 - 20 * i32::from(level),
            Row::StrategicWarfare => 1,
            Row::Military => covering(Deck::Military, 70),
            Row::Political => covering(Deck::Political, 56),
            // Projects pay Production, so it makes room for a second.
            Row::Production => covering(Deck::Production, 64).max(if level < 2 { 50 } else { 0 }),
            // Discontent opens the way to the plot.
            Row::ConsumerGoods if self.now.turn.year >= 1943 && self.favours(Group::Dissidents) => {
                -30
            }
            Row::ConsumerGoods if level < self.pack.rules.demand(self.now.turn.year) => {
                85 - 5 * i32::from(self.now.fanaticism) - 4 * i32::from(level)
            }
            Row::ConsumerGoods => 2,
        }
    }

    fn favours(&self, group: Group) -> bool {
        self.clique.objective.is_some_and(|card| self.pack.objectives[card].group == group)
    }

    fn cut(&self, row: Row, before: [u8; 7]) -> i32 {
        let (now, resources) = (self.now, u32::from(self.now.resources(self.pack)));
        let loss =
            self.row_worth(row, now.row(row) - 1) + if row == Row::ConsumerGoods { 25 } else { 0 };
        let others = Row::VARIANTS
            .iter()
            .filter(|&&other| other != row && now.row(other) >= before[other as usize]);
        let gain = others.map(|&other| self.row_worth(other, now.row(other))).max().unwrap_or(0);
        if now.allocated() > resources { 1000 - loss } else { gain - loss - 4 }
    }

    fn card_worth(&self, id: CardId) -> i32 {
        let card = &self.pack.directives[id];
        let worth = |effect: &Effect| match *effect {
            Effect::Occupy(country) => 10 + 8 * self.pack.areas_of(country.id).count() as i32,
            Effect::Satellite(_) => 14,
            Effect::Resources(by) => 8 * i32::from(by),
            Effect::Fanaticism(by) => i32::from(by) * (10 - i32::from(self.now.fanaticism)),
            _ => 5,
        };
        let is_in_reach = card.targets().any(|area| self.now.is_attackable(self.pack, id, area));
        // The varying part lets different years and games try different cards.
        let whim = (i32::from(id.0) * 7 + i32::from(self.now.prestige[self.player as usize]) * 3)
            .rem_euclid(13);
        (card.effects.iter().map(worth).sum::<i32>()
            + 20 * i32::from(is_in_reach)
            + 6 * i32::from(self.now.cards[id].progress)
            + if card.deck == Deck::Production { 4 * card.rolls.len() as i32 } else { 0 }
            + whim)
            .max(1)
    }

    fn playing(&self, id: CardId) -> Score {
        let (card, now) = (&self.pack.directives[id], self.now);
        if card.deck != Deck::Military {
            return (self.card_worth(id), "It is paid for, and helps.");
        }
        let force = card
            .targets()
            .filter(|&area| now.is_attackable(self.pack, id, area))
            .map(|area| self.best_strength(id, area))
            .max();
        let wakes_russia = now.ussr_at_war.is_none()
            && card.targets().any(|area| now.areas[area].control.bloc() == Some(Bloc::Soviet));
        let in_play = now.campaigns(self.pack).count();
        let is_wise = match now.turn.season {
            Season::Winter => false,
            Season::Summer => force.is_some() && in_play < 3,
            Season::Spring => force.is_some() && !wakes_russia && in_play < 2,
            Season::Autumn => force >= Some(8) && !wakes_russia && in_play < 2,
        };
        (
            if is_wise { self.card_worth(id) + force.unwrap_or(0) } else { -1 },
            "The season is right, and a target is in reach.",
        )
    }

    /// Steps in a battle, and two for each die that the ground gives or takes.
    fn strength(&self, area: AreaId, from: Option<AreaId>) -> i32 {
        let steps: u8 =
            self.now.fighters(self.pack, area, from).iter().map(|kind| kind.steps()).sum();
        i32::from(steps)
            + i32::from(self.pack.areas[area].terrain) * if from.is_some() { -2 } else { 2 }
    }

    fn best_strength(&self, card: CardId, area: AreaId) -> i32 {
        let origins = self.now.approaches(self.pack, card, area).chain([area]);
        origins.map(|from| self.strength(area, Some(from))).max().unwrap_or(0)
    }

    fn attack_strength(&self, area: AreaId) -> i32 {
        self.now
            .cards_at(Place::InPlay)
            .map(|card| self.best_strength(card, area))
            .max()
            .unwrap_or(0)
    }

    fn pawn(&self, area: AreaId) -> Score {
        let lists = |card: CardId, area| self.pack.directives[card].lists(area);
        let saves_a_card = self.now.campaigns(self.pack).any(|card| {
            lists(card, area) && !self.now.pawns.iter().any(|pawn| lists(card, pawn.area))
        });
        (
            self.attack_strength(area) + if saves_a_card { 20 } else { -3 },
            "There are armies enough, or a card would be lost.",
        )
    }

    /// Whether a general who defends this well should gain more from a post than he loses.
    fn is_safe(&self, post: Post, defence: i32) -> bool {
        let Post::Area(area) = post else { return true };
        let is_exposed = [Bloc::Western, Bloc::Soviet]
            .into_iter()
            .any(|bloc| self.now.is_exposed(self.pack, area, bloc));
        !is_exposed
            || self.strength(area, None) + 2 * defence >= 3 * (i32::from(self.now.turn.year) - 1940)
    }

    fn general(&self, id: GeneralId, question: Question) -> Score {
        let (general, now) = (&self.pack.generals[id], self.now);
        let [seniority, attack, defence] =
            [general.seniority, general.attack, general.defence].map(i32::from);
        let is_ours = now.generals[id].owner == Some(self.player);
        let year = i32::from(now.turn.year) - 1939;
        match (question, now.posts.get(self.clique.offers.len())) {
            (Question::Surplus(_), _) => {
                (if is_ours { 1 } else { 2 }, "A rival's general goes first.")
            }
            (Question::Tie(_), _) => {
                let prestige =
                    now.generals[id].owner.map_or(0, |owner| now.prestige[owner as usize]);
                (
                    i32::from(is_ours) * 100 - i32::from(prestige),
                    "Ours gets it, or else that of whoever trails.",
                )
            }
            (Question::Dismissal(_), _) => {
                let is_worth_it = self.setup.is_competitive()
                    && now.turn.season >= Season::Summer
                    && now.generals[id].post().is_some_and(|post| self.is_safe(post, defence));
                (if is_worth_it { 1 } else { -1 }, "His command will repay the price.")
            }
            (Question::AttackOffers, Some(&Post::Area(area))) => (
                if self.attack_strength(area) + 2 * attack >= 4 + 2 * year {
                    1 + attack
                } else {
                    -1
                },
                "This attack should win.",
            ),
            (Question::DefenceOffers, Some(&Post::Area(area))) => (
                if self.strength(area, None) + 2 * defence >= 3 * year - 2 {
                    1 + defence
                } else {
                    -1
                },
                "This defence should hold.",
            ),
            (Question::Proposals, Some(&post)) => (
                if self.is_safe(post, defence) || !self.setup.is_competitive() {
                    1 + seniority
                } else {
                    -1
                },
                "The post should pay, and the most senior gets it.",
            ),
            (Question::NewGenerals { .. }, _) => {
                let is_friend = self.favours(general.group);
                (
                    2 * seniority + attack + defence + 3 * i32::from(is_friend),
                    "He has rank and ability.",
                )
            }
            _ => (-1, "He may yet be useful."),
        }
    }
}
