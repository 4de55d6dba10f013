//! A game that a test can arrange, and start at any step.

use std::sync::LazyLock;

use adjutant_engine::{Game, Match, Seed, content::Source};
pub use adjutant_hill::{pack::*, position::*, *};
use strum::VariantArray;

pub static PACK: LazyLock<Pack> = LazyLock::new(|| {
    Source { name: "pack", text: BUILT_IN }.parse::<Pack>().unwrap().linked().unwrap()
});

pub const OKW: Player = Player::Grey;
pub const OPERATIONS: Player = Player::Green;
pub const PRODUCTION: Player = Player::Blue;
pub const PERSONNEL: Player = Player::Red;
pub const WESTERN: Control = Control::Allied(Bloc::Western);
pub const SOVIET: Control = Control::Allied(Bloc::Soviet);

pub fn area(name: &str) -> AreaId {
    PACK.area_ids().find(|&id| PACK.areas[id].name == *name).unwrap()
}

pub fn card(name: &str) -> CardId {
    CardId::all(&PACK.directives).find(|&id| PACK.directives[id].name == *name).unwrap()
}

pub fn general(name: &str) -> GeneralId {
    GeneralId::all(&PACK.generals).find(|&id| PACK.generals[id].name == *name).unwrap()
}

pub fn country(name: &str) -> CountryId {
    CountryId::all(&PACK.countries).find(|&id| PACK.countries[id].name == *name).unwrap()
}

pub struct Table {
    pub setup: Setup,
    pub seed: Seed,
    pub war: War,
    pub said: Vec<String>,
}

impl Table {
    /// The Europe of 1939 in another turn, with no armies, generals or cards.
    pub fn new(season: Season, year: u16) -> Self {
        Self::of(Mode::Competitive, season, year)
    }

    pub fn of(mode: Mode, season: Season, year: u16) -> Self {
        let setup = Setup::new(PACK.clone(), None, 4, mode).unwrap();
        let Match { seed, state: mut war, .. } = Match::<War>::start(&setup, 1).0;
        war.now.turn = Turn { year, season };
        war.now.sections = [OKW, OPERATIONS, PRODUCTION, PERSONNEL].map(Some);
        war.now.no_western_offensive = false;
        war.now.areas.iter_mut().for_each(|ground| ground.armies.clear());
        war.cliques.iter_mut().for_each(|clique| clique.standing.delegated.clear());
        Self { setup, seed, war, said: Vec::new() }
    }

    pub fn seeded(self, seed: u64) -> Self {
        Self { seed: Seed::practice(seed), ..self }
    }

    pub fn now(&mut self) -> &mut Position {
        &mut self.war.now
    }

    pub fn put(&mut self, name: &str, control: Control, armies: &[Kind]) -> &mut Self {
        let ground = &mut self.war.now.areas[area(name)];
        (ground.control, ground.armies) =
            (control, armies.iter().map(|&kind| Army { kind, spent: 0 }).collect());
        self
    }

    pub fn give(&mut self, owner: Player, name: &str, status: Status) -> &mut Self {
        self.war.now.generals[general(name)] = Officer { owner: Some(owner), status };
        self
    }

    pub fn head(&mut self, owner: Player, name: &str, of: &str) -> &mut Self {
        self.give(owner, name, Status::InCommand { post: Post::Area(area(of)), attacked: None })
    }

    pub fn hold(&mut self, name: &str, place: Place) -> &mut Self {
        self.war.now.cards[card(name)].place = place;
        self
    }

    /// Plays from the start of step `number` until someone is asked.
    pub fn start(&mut self, number: usize) -> &mut Self {
        if number == 17 {
            self.war.now.turn.season = Season::Autumn;
        }
        (self.war.now.step, self.war.now.question) = (Step::VARIANTS[(number + 18) % 20], None);
        self.war.cliques.iter_mut().for_each(|clique| clique.choices.clear());
        self.act(OKW, Action::Standing(self.war.cliques[0].standing.clone()))
    }

    pub fn act(&mut self, player: Player, action: Action) -> &mut Self {
        let outcome =
            self.war.apply(&self.setup, &self.seed, Seat::Player(player), action).unwrap();
        self.said = outcome.events.iter().map(|told| told.event.to_string()).collect();
        self
    }

    pub fn choose(&mut self, player: Player, choice: Choice) -> &mut Self {
        self.act(player, Action::Choose(choice))
    }

    pub fn choices(&self, player: Player) -> Vec<String> {
        self.war.cliques[player as usize]
            .choices
            .iter()
            .map(|&choice| self.war.now.label(&self.setup.pack, choice))
            .collect()
    }

    /// Whether the last action told something with these words.
    pub fn heard(&self, words: &str) -> bool {
        self.said.iter().any(|sentence| sentence.contains(words))
    }

    pub fn pawns(&self) -> Vec<&str> {
        self.war.now.pawns.iter().map(|pawn| PACK.areas[pawn.area].name.as_str()).collect()
    }

    pub fn cause(&self) -> Option<Cause> {
        self.war.now.ending.as_ref().map(|ending| ending.cause)
    }
}
