//! Time: turns, and the twenty steps of the chart.

use std::fmt;

use strum::VariantArray;

words! {
    pub enum Season { Winter, Spring, Summer, Autumn }

    pub enum Section {
        #[strum(to_string = "OKW")]
        Okw,
        Operations,
        Production,
        Personnel,
    }

    pub enum Phase { Administrative, Operations, NewYear }

    /// In the order of the chart.
    pub enum Step {
        #[strum(to_string = "Bombing of Germany")]
        Bombing,
        GermanReplacements,
        SatelliteReplacements,
        ProductionTable,
        ProductionDirective,
        PoliticalDirective,
        MilitaryDirective,
        StrategicWarfare,
        Movement,
        Command,
        AxisOffensive,
        WesternOffensive,
        SovietOffensive,
        ObjectiveCheck,
        SupplyCheck,
        VictoryCheck,
        Adjustment,
        SectionCards,
        NewGenerals,
        Planning,
    }
}

data! {
    #[derive(Copy, Eq, PartialOrd, Ord)]
    pub struct Turn {
        pub year: u16,
        pub season: Season,
    }
}

impl Step {
    /// Its number on the chart, from 1.
    pub fn number(self) -> usize {
        self as usize + 1
    }

    pub fn phase(self) -> Phase {
        self.line().phase
    }

    /// Whether it has a decision of another Section's that OKW may take over.
    pub fn can_be_overruled(self) -> bool {
        matches!(self.number(), 2..=5 | 8 | 9 | 11..=13)
    }

    /// The step that follows this one, with its turn and Operations Phase, in a turn of `phases`.
    /// The New Year's later steps belong to the turn that they prepare.
    pub(crate) fn next(self, turn: Turn, phase: u8, phases: u8) -> (Self, Turn, u8) {
        match self {
            Self::VictoryCheck if phase < phases => (Self::StrategicWarfare, turn, phase + 1),
            Self::VictoryCheck if turn.season != Season::Autumn => (Self::Bombing, turn.next(), 1),
            Self::Adjustment => (Self::SectionCards, turn.next(), 1),
            _ => (Self::VARIANTS[self.number() % Self::VARIANTS.len()], turn, phase),
        }
    }
}

impl Turn {
    pub fn operations_phases(self) -> u8 {
        if self.season == Season::Summer { 2 } else { 1 }
    }

    pub(crate) fn next(self) -> Self {
        match Season::VARIANTS.get(self.season as usize + 1) {
            Some(&season) => Self { season, ..self },
            None => Self { year: self.year + 1, season: Season::Winter },
        }
    }
}

impl Season {
    pub(crate) fn word(self) -> &'static str {
        ["winter", "spring", "summer", "autumn"][self as usize]
    }
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.season.word(), self.year)
    }
}
