//! All that lies open on the table.

use arrayvec::ArrayVec;

use crate::{
    AreaId, CardId, Choice, CountryId, GeneralId, Player, Question, Section, Setup, Step, Turn,
    pack::{Area, Bloc, EventCard, Front, Rarity, Row, Trait},
};

pub const MOST_GERMANS: usize = 5;
pub const MOST_SATELLITES: usize = 2;
pub const TOP_OF_TRACK: u8 = 6;
pub const MOST_FANATICISM: u8 = 10;
const FIRST_PRESTIGE: i16 = 5;

data! {
    /// Lists follow the pack's. Arrays are indexed by `Player`, `Section`, `Row` or `Track`.
    pub struct Position {
        pub turn: Turn,
        /// Which of the turn's Operations Phases this is, from 1.
        pub phase: u8,
        pub step: Step,
        pub question: Option<Question>,
        /// A choice that waits for OKW to allow or overrule it.
        pub under_review: Option<Choice>,
        pub overrule: Overrule,

        pub areas: Vec<Ground>,
        pub generals: Vec<Officer>,
        pub cards: Vec<Card>,
        pub events_drawn: Vec<bool>,
        pub satellites: Vec<CountryId>,
        pub pawns: Vec<Pawn>,
        /// The posts or battles for which generals are being offered.
        pub posts: Vec<Post>,
        /// Proposals that have been revealed and not yet decided.
        pub bids: Vec<(Post, GeneralId)>,

        pub sections: [Option<Player>; 4],
        /// Each Section's successes this year.
        pub merit: [u8; 4],
        pub prestige: [i16; 4],
        /// The order in which players pick in the New Year.
        pub order: Vec<Player>,
        /// How many generals each may still pick.
        pub picks: [u8; 4],

        pub fanaticism: u8,
        /// Resources from cards and events.
        pub extra_resources: i8,
        /// Resources lost to this turn's bombing.
        pub bombed: u8,
        pub extra_replacements: u8,
        pub table: [u8; 7],
        pub air: [u8; 4],
        pub strategic_warfare: u8,
        pub technology: u8,
        /// The Project that has the -1 marker.
        pub marker: Option<CardId>,
        pub landings_in_box: u8,
        pub landings_on_map: u8,
        pub no_western_offensive: bool,
        pub no_soviet_line: bool,
        pub usa_at_war: Option<Turn>,
        pub ussr_at_war: Option<Turn>,

        pub record: Record,
        pub ending: Option<Ending>,
    }

    #[derive(Copy)]
    #[serde(rename_all = "kebab-case")]
    pub enum Overrule { Unused, InForce, Used }

    pub struct Ground {
        pub control: Control,
        pub armies: ArrayVec<Army, 7>,
        pub is_isolated: bool,
        pub is_fortified: bool,
        /// Whether it has a No Soviet Offensive marker.
        pub is_spared: bool,
    }

    #[derive(Copy, strum::Display)]
    #[serde(rename_all = "kebab-case")]
    pub enum Control {
        Neutral,
        Axis,
        Disputed(Bloc),
        #[strum(to_string = "{0}")]
        Allied(Bloc),
    }

    #[derive(Copy)]
    pub struct Army {
        pub kind: Kind,
        /// Areas moved in this Movement, or battles fought in this Offensive.
        pub spent: u8,
    }

    #[derive(Copy, strum::Display)]
    #[serde(rename_all = "kebab-case")]
    pub enum Kind { Satellite(CountryId), Reduced, Regular, Panzer }

    #[derive(Copy)]
    pub struct Officer {
        pub owner: Option<Player>,
        pub status: Status,
    }

    #[derive(Copy)]
    #[serde(rename_all = "kebab-case")]
    pub enum Status {
        /// His year has not come.
        Unknown,
        Available,
        Activated,
        /// `attacked` is the area that his armies last attacked in this turn.
        InCommand { post: Post, attacked: Option<AreaId> },
        Questioned(Post),
        Out,
    }

    #[derive(Copy)]
    #[serde(rename_all = "kebab-case")]
    pub enum Post { Area(AreaId), Front(Front) }

    #[derive(Copy)]
    pub struct Card {
        pub place: Place,
        /// A Project's advances.
        pub progress: u8,
        pub was_played: bool,
    }

    #[derive(Copy)]
    #[serde(rename_all = "kebab-case")]
    pub enum Place {
        Deck,
        Hand,
        /// A Military card that is being fought for, or a Project that was tried this turn.
        InPlay,
        /// Until the New Year.
        Discarded,
        Gone,
    }

    #[derive(Copy)]
    pub struct Pawn {
        pub area: AreaId,
        pub leader: Option<GeneralId>,
    }

    /// What the war will be remembered for.
    #[derive(Default)]
    pub struct Record {
        pub occupied: Vec<(CountryId, Turn)>,
        /// The most areas that the Axis has held, and the year in which it first did.
        pub peak: (usize, u16),
        pub combat_cards_turned: Vec<bool>,
        /// How often the game has passed from one player to another.
        pub handovers: u32,
        pub last_asked: Option<Player>,
        /// How often the officers have tried their plot.
        #[serde(default)]
        pub plots: u32,
    }

    pub struct Ending {
        pub cause: Cause,
        /// Everyone or nobody, in co-operative play.
        pub winners: Vec<Player>,
        /// The co-operative score.
        pub points: Option<usize>,
    }
}

words! {
    pub enum Cause { LastTurn, Collapse, AutomaticVictory }
}

impl Position {
    /// Europe in 1939, on the eve of the scenario's first New Year.
    pub(crate) fn new(setup: &Setup) -> Self {
        let (pack, scenario) = (&setup.pack, setup.scenario());
        let ground = |area: &Area| Ground {
            control: match pack.countries[area.country.id].bloc {
                _ if area.is(Trait::Home) => Control::Axis,
                Some(bloc) => Control::Allied(bloc),
                None => Control::Neutral,
            },
            armies: ArrayVec::new(),
            is_isolated: false,
            is_fortified: false,
            is_spared: false,
        };
        let is_past =
            |event: &EventCard| event.rarity != Rarity::Common && event.year < scenario.first.year;
        Self {
            turn: scenario.first,
            phase: 1,
            step: Step::SectionCards,
            question: None,
            under_review: None,
            overrule: Overrule::Unused,
            areas: pack.areas.iter().map(ground).collect(),
            generals: vec![Officer { owner: None, status: Status::Unknown }; pack.generals.len()],
            cards: vec![
                Card { place: Place::Deck, progress: 0, was_played: false };
                pack.directives.len()
            ],
            events_drawn: pack.events.iter().map(is_past).collect(),
            satellites: Vec::new(),
            pawns: Vec::new(),
            posts: Vec::new(),
            bids: Vec::new(),
            sections: [None; 4],
            merit: [0; 4],
            prestige: [if setup.is_competitive() { FIRST_PRESTIGE } else { 0 }; 4],
            order: Vec::new(),
            picks: [0; 4],
            fanaticism: scenario.fanaticism.min(MOST_FANATICISM),
            extra_resources: 0,
            bombed: 0,
            extra_replacements: 0,
            table: scenario.table,
            air: scenario.air.map(|level| level.min(TOP_OF_TRACK)),
            strategic_warfare: 0,
            technology: 0,
            marker: None,
            landings_in_box: 0,
            landings_on_map: 0,
            no_western_offensive: false,
            no_soviet_line: false,
            usa_at_war: None,
            ussr_at_war: None,
            record: Record {
                combat_cards_turned: vec![false; pack.combat_cards.len()],
                ..Record::default()
            },
            ending: None,
        }
    }

    pub fn holder(&self, section: Section) -> Player {
        self.sections[section as usize].unwrap_or(Player::Grey)
    }

    pub fn row(&self, row: Row) -> u8 {
        self.table[row as usize]
    }

    pub fn cards_at(&self, place: Place) -> impl Iterator<Item = CardId> + Clone {
        CardId::all(&self.cards).filter(move |&card| self.cards[card].place == place)
    }

    pub fn generals_at(&self, post: Post) -> impl Iterator<Item = GeneralId> + Clone {
        GeneralId::all(&self.generals).filter(move |&id| self.generals[id].post() == Some(post))
    }

    /// The Available generals of a player, or of nobody.
    pub fn available(&self, owner: Option<Player>) -> impl Iterator<Item = GeneralId> + Clone {
        let wanted = Officer { owner, status: Status::Available };
        GeneralId::all(&self.generals).filter(move |&id| self.generals[id] == wanted)
    }
}

impl Officer {
    pub fn post(self) -> Option<Post> {
        match self.status {
            Status::InCommand { post, .. } | Status::Questioned(post) => Some(post),
            _ => None,
        }
    }
}

impl Control {
    pub fn has_axis_disk(self) -> bool {
        matches!(self, Self::Axis | Self::Disputed(_))
    }

    pub fn bloc(self) -> Option<Bloc> {
        match self {
            Self::Disputed(bloc) | Self::Allied(bloc) => Some(bloc),
            _ => None,
        }
    }
}

impl Kind {
    pub fn is_german(self) -> bool {
        !matches!(self, Self::Satellite(_))
    }

    /// How many losses destroy it.
    pub fn steps(self) -> u8 {
        match self {
            Self::Satellite(_) | Self::Reduced => 1,
            Self::Regular => 2,
            Self::Panzer => 3,
        }
    }
}

impl Ground {
    pub fn germans(&self) -> usize {
        self.armies.iter().filter(|army| army.kind.is_german()).count()
    }

    pub fn steps(&self) -> u8 {
        self.armies.iter().map(|army| army.kind.steps()).sum()
    }

    pub fn has_room(&self, kind: Kind) -> bool {
        let germans = self.germans();
        self.control.has_axis_disk()
            && if kind.is_german() {
                germans < MOST_GERMANS
            } else {
                self.armies.len() - germans < MOST_SATELLITES
            }
    }

    /// The Heads of Army Group that the chart gives it.
    pub fn heads(&self) -> usize {
        match self.germans() {
            0 | 1 => 0,
            2..=4 => 1,
            _ => 2,
        }
    }

    /// Each kind of army here that passes `test`, once.
    pub fn kinds(&self, test: impl Fn(&Army) -> bool) -> ArrayVec<Kind, 7> {
        let mut kinds = ArrayVec::new();
        for army in self.armies.iter().filter(|army| test(army)) {
            if !kinds.contains(&army.kind) {
                kinds.push(army.kind);
            }
        }
        kinds
    }

    pub(crate) fn add(&mut self, kind: Kind) {
        self.armies.push(Army { kind, spent: 0 });
    }

    /// Takes one step from the strongest army but a Panzer army, which goes last.
    pub(crate) fn lose_step(&mut self) {
        let order = |&index: &usize| self.armies[index].kind.steps() % 3;
        let Some(index) = (0..self.armies.len()).max_by_key(order) else { return };
        match self.armies[index].kind {
            Kind::Panzer => self.armies[index].kind = Kind::Regular,
            Kind::Regular => self.armies[index].kind = Kind::Reduced,
            _ => drop(self.armies.remove(index)),
        }
    }
}
