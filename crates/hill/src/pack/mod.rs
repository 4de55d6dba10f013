//! The content pack: all that the chart leaves to the box. `pack.toml` explains each field.

mod link;
mod text;

use crate::{
    AreaId, CountryId, Name, Section, Turn,
    ids::{Ref, ids},
};

/// The built-in pack, commented for editing.
pub const BUILT_IN: &str = concat!(include_str!("../../pack.toml"), include_str!("../../map.toml"));

pub const BUILT_IN_SCENARIOS: [&str; 5] = ["1939-45", "1939-41", "1941-45", "1942-45", "1943-45"];
pub const FIRST_YEAR: u16 = 1939;

words! {
    pub enum Front { West, South, East }

    /// The four Air/Naval Control tracks: a Front's has the Front's index.
    pub enum Track { West, South, East, Germany }

    pub enum Bloc { Western, Soviet }

    pub enum Deck { Military, Political, Production }

    pub enum Group { Professionals, OldGuard, Dissidents, Loyalists }

    pub enum Face { Blank, Cross, Plane, Star, Card }

    pub enum Colour { Yellow, White, Grey, Blue, Red }

    pub enum Pile { Strategic, Combat }

    /// How often an event happens. The New Year resolves those from `Obligatory` on.
    pub enum Rarity { Common, Unique, Obligatory, Usa, Ussr }

    /// The rows of the Production Table.
    pub enum Row { Wehrmacht, Luftwaffe, StrategicWarfare, Military, Political, Production, ConsumerGoods }
}

data! {
    pub struct Pack {
        pub rules: Rules,
        pub dice: Dice,
        pub countries: Vec<Country>,
        pub areas: Vec<Area>,
        pub generals: Vec<General>,
        pub directives: Vec<Directive>,
        pub events: Vec<EventCard>,
        pub combat_cards: Vec<CombatCard>,
        pub objectives: Vec<Objective>,
        pub scenarios: Vec<Scenario>,
    }

    pub struct Rules {
        pub german_armies: u8,
        pub panzer_armies: u8,
        pub strategic_moves: u8,
        pub air_moves: u8,
        pub port_opens_at: u8,
        pub breakthrough: u8,
        pub hits_per_step: u8,
        pub low_fanaticism: u8,
        pub content_at: u8,
        #[serde(default)]
        pub rising_demand: ByYear,
        #[serde(default)]
        pub air_wears_above: Option<u8>,
        pub price_to_keep: u8,
        pub merit_per_prestige: [u8; 4],
        pub most_section_prestige: u8,
        pub blameless_behind: u8,
        pub landing_markers: ByYear,
        pub playouts: u16,
    }

    pub struct Dice {
        pub yellow: [Face; 6],
        pub white: [Face; 6],
        pub grey: [Face; 6],
        pub blue: [Face; 6],
        pub red: [Face; 6],
    }

    /// A number for each year from 1939 to 1945.
    #[derive(Copy, Default)]
    pub struct ByYear(pub [u8; 7]);

    pub struct Country {
        pub name: Name,
        /// Its Force Pool as a Satellite.
        #[serde(default)]
        pub armies: u8,
        /// Whose it is in 1939; neutral if nobody's.
        pub bloc: Option<Bloc>,
        /// Whether its areas score in co-operative play.
        #[serde(default)]
        pub scores: bool,
    }

    pub struct Area {
        pub name: Name,
        pub country: Ref<CountryId>,
        pub front: Front,
        pub borders: Vec<Ref<AreaId>>,
        /// Amphibious Lines.
        #[serde(default)]
        pub lines: Vec<Ref<AreaId>>,
        #[serde(default)]
        pub resources: u8,
        /// Dice for whoever defends it.
        #[serde(default)]
        pub terrain: u8,
        #[serde(default)]
        pub traits: Vec<Trait>,
        /// Longitude and latitude of its label.
        pub at: [f32; 2],
        pub outline: Vec<Vec<[f32; 2]>>,
    }

    #[derive(Copy)]
    #[serde(rename_all = "kebab-case")]
    pub enum Trait {
        /// One of Germany's home areas.
        Home,
        Base,
        Port,
        /// Falls to any Axis win.
        Fragile,
    }

    pub struct General {
        pub name: Name,
        pub year: u16,
        pub seniority: u8,
        pub attack: u8,
        pub defence: u8,
        pub group: Group,
    }

    pub struct Directive {
        pub name: Name,
        pub deck: Deck,
        /// The first and last years in which it can be planned.
        pub years: [u16; 2],
        pub cost: u8,
        /// Areas that the Axis must hold before it is played.
        #[serde(default)]
        pub requires: Vec<Ref<AreaId>>,
        #[serde(default)]
        pub objectives: Vec<Ref<AreaId>>,
        /// More areas that it may attack.
        #[serde(default)]
        pub areas: Vec<Ref<AreaId>>,
        /// A Project's Advance Factors, or the roll that a Diplomacy card needs.
        #[serde(default)]
        pub rolls: Vec<u8>,
        #[serde(default)]
        pub marks: Vec<Mark>,
        pub effects: Vec<Effect>,
    }

    #[derive(Copy)]
    #[serde(rename_all = "kebab-case")]
    pub enum Mark {
        Recyclable,
        Amphibious,
        /// Comes back next year if it is discarded.
        Returns,
    }

    pub struct EventCard {
        pub name: Name,
        pub pile: Pile,
        pub year: u16,
        pub rarity: Rarity,
        pub effects: Vec<Effect>,
    }

    /// The Allies' dice. None means no attack.
    pub struct CombatCard {
        pub strategic: ByYear,
        pub western: ByYear,
        pub soviet: ByYear,
        pub landing: ByYear,
    }

    pub struct Objective {
        pub name: Name,
        pub group: Group,
        pub goal: Goal,
        pub prestige: u8,
    }

    #[serde(rename_all = "kebab-case")]
    pub enum Goal {
        Holds(Ref<AreaId>),
        Collapse,
        Survival,
        Projects(u8),
        Armies(u8),
        FanaticismAtLeast(u8),
        FanaticismAtMost(u8),
    }

    pub struct Scenario {
        pub name: Name,
        pub first: Turn,
        pub last: Turn,
        pub fanaticism: u8,
        pub table: [u8; 7],
        pub air: [u8; 4],
        /// Applied to the Europe of 1939.
        pub effects: Vec<Effect>,
        /// The Allies' dice in a battle change by this many, in competitive and co-operative play.
        #[serde(default)]
        pub allied_dice: [i8; 2],
        /// An area, and its Reduced, Regular and Panzer armies.
        pub armies: Vec<(Ref<AreaId>, u8, u8, u8)>,
    }

    #[serde(rename_all = "kebab-case")]
    pub enum Effect {
        Fanaticism(i8),
        Resources(i8),
        Air(Track, i8),
        StrategicWarfare(i8),
        Technology,
        /// Extra Wehrmacht points at the next replacements.
        Replacements(u8),
        /// Steps lost by the Front's largest force.
        Attrition(Front, u8),
        Prestige(Section, i8),
        /// The Front's commander is Questioned.
        Blame(Front),
        Fortify(Ref<AreaId>),
        Occupy(Ref<CountryId>),
        Satellite(Ref<CountryId>),
        /// A Satellite's armies leave the war.
        Defect(Ref<CountryId>),
        Axis(Vec<Ref<AreaId>>),
        Neutral(Vec<Ref<AreaId>>),
        /// Those of the areas that are neutral join the Western Allies.
        Western(Vec<Ref<AreaId>>),
        NoWesternOffensive,
        NoSovietOffensive,
        NoSovietLine,
        Landing,
        UsaAtWar,
        UssrAtWar,
        Plot,
    }
}

impl ByYear {
    pub fn of(self, year: u16) -> u8 {
        self.0[usize::from(year - FIRST_YEAR)]
    }
}

impl Dice {
    pub fn of(&self, colour: Colour) -> [Face; 6] {
        [self.yellow, self.white, self.grey, self.blue, self.red][colour as usize]
    }
}

impl Rules {
    /// The Consumer Goods that people expect in `year`.
    pub fn demand(&self, year: u16) -> u8 {
        self.content_at.saturating_add(self.rising_demand.of(year))
    }
}

impl Area {
    pub fn is(&self, kind: Trait) -> bool {
        self.traits.contains(&kind)
    }
}

impl Directive {
    pub fn is(&self, mark: Mark) -> bool {
        self.marks.contains(&mark)
    }

    pub fn lists(&self, area: AreaId) -> bool {
        self.targets().any(|target| target == area)
    }

    /// Every area that it lists.
    pub fn targets(&self) -> impl Iterator<Item = AreaId> + Clone {
        ids(&self.objectives).chain(ids(&self.areas))
    }
}

impl Pack {
    pub fn area_ids(&self) -> impl DoubleEndedIterator<Item = AreaId> + Clone + use<> {
        AreaId::all(&self.areas)
    }

    pub fn neighbours(&self, area: AreaId) -> impl Iterator<Item = AreaId> + Clone {
        ids(&self.areas[area].borders)
    }

    pub fn areas_of(&self, country: CountryId) -> impl Iterator<Item = AreaId> {
        self.area_ids().filter(move |&area| self.areas[area].country.id == country)
    }
}
