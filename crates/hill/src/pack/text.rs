//! Cards in words.

use std::fmt::{Display, Formatter, Result};

use adjutant_engine::words::{count, list};

use super::{Directive, Effect, Goal};
use crate::{AreaId, ids::Ref};

fn names(areas: &[Ref<AreaId>]) -> String {
    list(areas.iter().map(|area| area.name))
}

impl Display for Directive {
    fn fmt(&self, f: &mut Formatter) -> Result {
        write!(f, "Cost {}.", self.cost)?;
        for (heading, areas) in
            [("Needs", &self.requires), ("Take", &self.objectives), ("May attack", &self.areas)]
        {
            if !areas.is_empty() {
                write!(f, " {heading} {}.", names(areas))?;
            }
        }
        if !self.rolls.is_empty() {
            write!(f, " Roll {}.", list(self.rolls.iter().map(|roll| format!("{roll}+"))))?;
        }
        self.marks.iter().try_for_each(|mark| write!(f, " {mark:?}."))?;
        write!(f, " Then: {}.", list(&self.effects))
    }
}

impl Display for Effect {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::Fanaticism(by) => write!(f, "Fanaticism {by:+}"),
            Self::Resources(by) => write!(f, "Resources {by:+}"),
            Self::Air(track, by) => write!(f, "{track} air {by:+}"),
            Self::StrategicWarfare(by) => write!(f, "Strategic Warfare {by:+}"),
            Self::Technology => f.write_str("a Technology marker"),
            Self::Replacements(points) => f.write_str(&count(points, "Wehrmacht point")),
            Self::Attrition(front, steps) => {
                write!(f, "{} lost in the {front}", count(steps, "step"))
            }
            Self::Prestige(section, by) => write!(f, "{section} {by:+} Prestige"),
            Self::Blame(front) => write!(f, "the commander in the {front} is Questioned"),
            Self::Fortify(area) => write!(f, "fortify {}", area.name),
            Self::Occupy(country) => write!(f, "occupy {}", country.name),
            Self::Satellite(country) => write!(f, "{} becomes a Satellite", country.name),
            Self::Defect(country) => write!(f, "{} leaves the war", country.name),
            Self::Axis(areas) => write!(f, "the Axis gets {}", names(areas)),
            Self::Neutral(areas) => write!(f, "neutrality for {}", names(areas)),
            Self::Western(areas) => write!(f, "the West gets {}", names(areas)),
            Self::NoWesternOffensive => f.write_str("no Western Offensive"),
            Self::NoSovietOffensive => f.write_str("the Soviets spare one area"),
            Self::NoSovietLine => f.write_str("no Soviet Offensive"),
            Self::Landing => f.write_str("a Landing marker"),
            Self::UsaAtWar => f.write_str("the USA is at war"),
            Self::UssrAtWar => f.write_str("the USSR is at war"),
            Self::Plot => f.write_str("the officers' plot"),
        }
    }
}

impl Display for Goal {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::Holds(area) => write!(f, "{} has an Axis disk", area.name),
            Self::Collapse => f.write_str("Germany collapses"),
            Self::Survival => f.write_str("Germany does not collapse"),
            Self::Projects(least) => write!(f, "{least} Projects are finished"),
            Self::Armies(least) => write!(f, "{least} German armies are left"),
            Self::FanaticismAtLeast(least) => write!(f, "Fanaticism is {least} or more"),
            Self::FanaticismAtMost(most) => write!(f, "Fanaticism is {most} or less"),
        }
    }
}
