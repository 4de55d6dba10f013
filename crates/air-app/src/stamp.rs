//! The name that ties a mission file, and every record that it writes, to one mission.

use std::fmt;

use adjutant_air::{Side, mission::Mission};

use crate::War;

/// How the name of each file that Adjutant makes for DCS starts.
pub const PREFIX: &str = "adjutant";

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Stamp {
    Mission { campaign: String, week: u32, attacker: Side, build: u32 },
    Rehearsal { campaign: String },
}

/// The start of the hash of the campaign's seed: public, and the same after an export.
fn campaign(war: &War) -> String {
    war.about.commitment.chars().take(8).collect()
}

impl Stamp {
    pub fn of(war: &War, mission: &Mission) -> Self {
        Self::Mission {
            campaign: campaign(war),
            week: mission.week,
            attacker: mission.attacker,
            build: mission.operation.build,
        }
    }

    pub fn rehearsal(war: &War) -> Self {
        Self::Rehearsal { campaign: campaign(war) }
    }

    pub fn is_of(&self, war: &War) -> bool {
        let (Self::Mission { campaign: own, .. } | Self::Rehearsal { campaign: own }) = self;
        *own == campaign(war)
    }

    pub fn file_name(&self) -> String {
        format!("{PREFIX}-{self}.miz")
    }

    /// The stamp in a file's name, even if something was added around it.
    pub fn in_file_name(name: &str) -> Option<Self> {
        Self::parse(name.to_lowercase().split_once(PREFIX)?.1.strip_prefix('-')?)
    }

    pub fn parse(text: &str) -> Option<Self> {
        match text.split(|letter: char| !letter.is_ascii_alphanumeric()).take(6).collect::<Vec<_>>()
            [..]
        {
            ["rehearsal", campaign, ..] => Some(Self::Rehearsal { campaign: campaign.to_owned() }),
            ["week", week, attacker, "attack", campaign, build] => Some(Self::Mission {
                campaign: campaign.to_owned(),
                week: week.parse().ok()?,
                attacker: attacker.parse().ok()?,
                build: u32::from_str_radix(build, 16).ok()?,
            }),
            _ => None,
        }
    }
}

impl fmt::Display for Stamp {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Mission { campaign, week, attacker, build } => {
                write!(f, "week-{week}-{attacker}-attack-{campaign}-{build:08x}")
            }
            Self::Rehearsal { campaign } => write!(f, "rehearsal-{campaign}"),
        }
    }
}
