//! Changing the rules of a running campaign.

use adjutant_air::{Seat, Setup, rules::Ruleset};
use adjutant_engine::{Faults, Refusal};
use adjutant_host::{Change, Error, Result, changes};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::{War, setup};

/// New rules for a campaign. They replace any that were announced and are not yet in force.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Amendment {
    pub from_week: u32,
    pub rules: Ruleset,
}

pub fn differences(old: &Ruleset, new: &Ruleset) -> Vec<Change> {
    changes(&json!(old), &json!(old.respell(new)))
}

impl Amendment {
    /// The set-up that it would give, or all its faults.
    pub fn setup(&self, war: &War) -> Result<Setup, Refusal> {
        let setup = setup::resolve(war.setup.rules.respell(&self.rules))?;
        let week = war.view(Seat::Public).week;
        Faults::collect(|faults| {
            war.setup.rules.check_amendment(&setup.rules, self.from_week, faults);
            if self.from_week <= week {
                faults.add("A2", format!("rules change between weeks, and week {week} has begun"));
            }
        })?;
        Ok(setup)
    }

    /// Tells everyone the difference, and returns what they were told. Rules that are the same as
    /// those in force call off a change that was to come.
    pub fn enact(&self, war: &mut War) -> Result<String> {
        let lines: Vec<_> =
            differences(&war.setup.rules, &self.rules).iter().map(Change::to_string).collect();
        let notice = if !lines.is_empty() {
            war.amend(self.from_week, self.setup(war)?)?;
            format!("The rules change from week {}. {}.", self.from_week, lines.join("; "))
        } else if war.amendment().is_some() {
            war.withdraw_amendments();
            "The change of rules was called off.".to_owned()
        } else {
            return Err(Error::invalid("these are the rules that are in force"));
        };
        war.announce(&notice).map(|()| notice)
    }
}
