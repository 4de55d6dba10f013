//! Fitting the battle model to the missions that people have flown.

use adjutant_air::{
    Campaign, Event, Kind, Setup,
    mission::Operation,
    rules::ModelRules,
    tally::{Outcome, Source},
};
use adjutant_engine::{Match, Skill};
use adjutant_host::{Error, Host, Result};
use rayon::prelude::*;

use crate::War;

/// The model is played this often, and its chances scaled after each time.
const ROUNDS: usize = 4;
const CAMPAIGNS: u64 = 16;

/// Fighters lost, bombers lost and structures destroyed, each with the sorties that it is a share of.
#[derive(Default)]
struct Losses {
    missions: usize,
    shares: [(usize, usize); 3],
}

impl Losses {
    fn add(&mut self, operation: &Operation) {
        let findings = operation.tally.iter().flat_map(|tally| &tally.findings);
        let lost = || {
            findings
                .clone()
                .filter(|finding| finding.outcome == Outcome::Lost)
                .map(|finding| finding.unit)
        };
        let [fighters, bombers] = [0, 1].map(|index| {
            operation
                .rosters
                .iter()
                .map(|(_, roster)| [&roster.fighters, &roster.bombers][index].len())
                .sum::<usize>()
        });
        let counts = [
            (
                lost()
                    .filter(|unit| {
                        unit.kind == Kind::Fighter
                            && operation.rosters[unit.side].fighters.contains(&unit.number)
                    })
                    .count(),
                fighters,
            ),
            (lost().filter(|unit| unit.kind == Kind::Bomber).count(), bombers),
            (lost().filter(|unit| unit.kind.is_structure() && bombers > 0).count(), bombers),
        ];
        self.missions += 1;
        for (share, (part, whole)) in self.shares.iter_mut().zip(counts) {
            *share = (share.0 + part, share.1 + whole);
        }
    }

    fn rates(&self) -> [Option<f64>; 3] {
        self.shares.map(|(part, whole)| (whole > 0).then(|| part as f64 / whole as f64))
    }

    fn words(&self) -> String {
        let [fighters, bombers, structures] = self.rates().map(|rate| 100.0 * rate.unwrap_or(0.0));
        format!(
            "{fighters:.0} fighters and {bombers:.0} bombers lost in 100 sorties of each, and \
             {structures:.0} structures destroyed by 100 bombers"
        )
    }
}

fn operations(campaign: &Campaign) -> impl Iterator<Item = &Operation> {
    campaign.operations.iter().filter_map(|(_, operation)| operation.as_ref())
}

/// Chances that give this campaign's loss rates, as near as they can, and a remark that says how near.
pub fn fit(host: &Host, war: &War) -> Result<(ModelRules, String)> {
    let mut flown = Losses::default();
    for chapter in host.chapters(war)?.iter().filter(|chapter| chapter.name.ends_with("building")) {
        let campaign: Campaign = host.state_at(war, chapter)?;
        let is_real = |operation: &&Operation| {
            operation
                .tally
                .as_ref()
                .is_some_and(|tally| matches!(tally.source, Source::Log | Source::Hand))
        };
        operations(&campaign).filter(is_real).for_each(|operation| flown.add(operation));
    }
    if flown.missions == 0 {
        return Err(Error::invalid(
            "this campaign has no flown mission yet to take loss rates from",
        ));
    }
    let mut setup = Setup::clone(&war.setup);
    for _ in 0..ROUNDS {
        let (wanted, got, model) =
            (flown.rates(), modelled(&setup)?.rates(), &mut setup.rules.model);
        let chances = [
            (0, &mut model.fighter_downed),
            (1, &mut model.bomber_intercepted),
            (1, &mut model.flak_hit),
            (2, &mut model.bomb_hit),
        ];
        for (index, chance) in chances {
            if let Some((wanted, got)) = wanted[index].zip(got[index].filter(|&got| got > 0.0)) {
                *chance = (f64::from(*chance) * wanted / got).round().min(100.0) as u8;
            }
        }
    }
    let (missions, fitted) =
        (adjutant_engine::words::count(flown.missions, "flown mission"), modelled(&setup)?.words());
    Ok((
        setup.rules.model,
        format!(
            "This campaign's {missions} had {}. Fitted to that, the model has {fitted}.",
            flown.words()
        ),
    ))
}

fn modelled(setup: &Setup) -> Result<Losses> {
    let play = |seed| {
        let mut closed = Vec::new();
        Match::<Campaign>::start(setup, seed).0.finish(Skill::Plain, |campaign, outcome| {
            if outcome.events.iter().any(|told| matches!(told.event, Event::ResultsClosed { .. })) {
                closed.extend(operations(campaign).cloned());
            }
        })?;
        Ok(closed)
    };
    let mut losses = Losses::default();
    (0..CAMPAIGNS)
        .into_par_iter()
        .map(play)
        .collect::<Result<Vec<_>>>()?
        .iter()
        .flatten()
        .for_each(|operation| losses.add(operation));
    Ok(losses)
}
