//! What a simulation says of a ruleset. Its missions are the battle model's.

use adjutant_air::{BySide, Campaign, Side, Victory, camp::Strength};
use adjutant_host::Report;
use serde_json::json;

/// How one campaign ended.
#[derive(Debug, Clone, Copy)]
pub struct Summary {
    weeks: u32,
    winner: Option<Side>,
    victory: Option<Victory>,
    strength: BySide<Strength>,
}

impl Summary {
    pub fn of(campaign: &Campaign) -> Self {
        let (winner, victory) = campaign.ending.map(|ending| (ending.winner, ending.by)).unzip();
        Self {
            weeks: campaign.week,
            winner: winner.flatten(),
            victory,
            strength: BySide::new(|side| campaign.camps[side].strength()),
        }
    }
}

pub fn report(summaries: &[Summary], seconds: f64) -> Report {
    let total = |figure: &dyn Fn(&Summary) -> u32| {
        summaries.iter().map(|summary| u64::from(figure(summary))).sum::<u64>()
    };
    let mean =
        |figure: &dyn Fn(&Summary) -> u32| total(figure) as f64 / summaries.len().max(1) as f64;
    let won = |winner| total(&|summary| (summary.winner == winner).into());
    let ended = |victory| total(&|summary| (summary.victory == Some(victory)).into());
    let (weeks, mean_weeks) = (total(&|summary| summary.weeks), mean(&|summary| summary.weeks));
    let (allies, axis, draws) = (won(Some(Side::Allies)), won(Some(Side::Axis)), won(None));
    let (depletion, worth, capitulation) =
        (ended(Victory::Depletion), ended(Victory::Worth), ended(Victory::Capitulation));
    let buildings = BySide::new(|side| mean(&|summary| summary.strength[side].buildings));
    let json = json!({
        "battle_model": true,
        "weeks": weeks,
        "weeks_per_second": weeks as f64 / seconds,
        "mean_weeks": mean_weeks,
        "wins": { "allies": allies, "axis": axis, "draw": draws },
        "endings": { "depletion": depletion, "worth": worth, "capitulation": capitulation },
        "mean_final_buildings": buildings,
    });
    let text = format!(
        "{weeks} weeks, {:.0} a second; a campaign lasted {mean_weeks:.1} on average.\nThe Allies \
         won {allies}, the Axis {axis}, and {draws} were drawn.\n{depletion} ended by depletion, \
         {worth} on worth and {capitulation} by capitulation.\nMissions were decided by the \
         battle model: these figures describe it, not DCS.",
        weeks as f64 / seconds,
    );
    Report::new(json, text)
}
