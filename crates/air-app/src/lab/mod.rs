//! What the balance lab counts in a campaign.

mod losses;

use std::collections::BTreeMap;

use adjutant_air::{BySide, Campaign, Event, Setup, Side, camp::Strength};
use adjutant_engine::{Match, Skill};
use adjutant_host::{Host, Measure, Result};

use crate::War;

pub const LENGTH: &str = "Length of the war";
pub const WINS: &str = "Wins, per cent";
pub const CARDS: &str = "Worth of each card, in points";
type Figure = fn(&Strength) -> u32;
pub const FORCES: [(&str, Figure); 3] = [
    ("Resource buildings", |has| has.buildings),
    ("Ready fighters", |has| has.fighters),
    ("Ready bombers", |has| has.bombers),
];
/// A card is judged by what its side gains on the enemy in so many weeks after drawing it. Draws
/// are random where plays are not, so this is the card's doing, against an average draw.
pub const CARD_WEEKS: usize = 4;

/// The old and the new set-up for the lab, and remarks on them.
pub fn prepare(
    host: &Host,
    war: &War,
    mut new: Setup,
    use_flown: bool,
) -> Result<([Setup; 2], Vec<String>)> {
    new.rules = war.setup.rules.respell(&new.rules);
    let mut setups = [Setup::clone(&war.setup), new];
    let changes = crate::amendment::differences(&setups[0].rules, &setups[1].rules);
    let mut remarks =
        vec![format!("The new rules differ in {}.", adjutant_engine::words::list(changes))];
    if use_flown {
        let (model, remark) = losses::fit(host, war)?;
        setups.iter_mut().for_each(|setup| setup.rules.model = model.clone());
        remarks.push(remark);
    }
    Ok((setups, remarks))
}

pub fn measure(setup: &Setup, seed: u64, skill: Skill) -> Result<Vec<(Measure, i64)>> {
    let of = |topic, name: &'static str, round| Measure { topic, name: name.into(), round };
    let (mut measures, mut leads, mut draws) = (Vec::new(), Vec::new(), Vec::new());
    let mut note_week = |campaign: &Campaign, leads: &mut Vec<f64>| {
        let worth = BySide::new(|side| campaign.camps[side].worth(&setup.rules));
        leads.push(worth.allies - worth.axis);
        for (side, camp) in campaign.camps.iter() {
            let has = camp.strength();
            measures.extend(FORCES.map(|(topic, figure)| {
                (of(topic, side.title(), Some(campaign.week)), figure(&has).into())
            }));
        }
    };
    let game = Match::<Campaign>::start(setup, seed).0;
    note_week(&game.state, &mut leads);
    let end = game
        .finish(skill, |campaign, outcome| {
            for told in outcome.events {
                match told.event {
                    Event::WeekBegan { .. } => note_week(campaign, &mut leads),
                    Event::CardDrawn { side, card } => draws.push((card, side, leads.len())),
                    _ => {}
                }
            }
        })?
        .state;

    let mut gains: BTreeMap<String, Vec<f64>> = BTreeMap::new();
    for (card, side, week) in draws.into_iter().filter(|&(.., week)| week + 1 < leads.len()) {
        let gain = leads[(week + CARD_WEEKS).min(leads.len() - 1)] - leads[week];
        gains.entry(card).or_default().push(if side == Side::Allies { gain } else { -gain });
    }
    measures.extend(gains.into_iter().map(|(card, gains)| {
        let mean = gains.iter().sum::<f64>() / gains.len() as f64;
        (Measure { topic: CARDS, name: card.into(), round: None }, mean.round() as i64)
    }));
    let winner = end.ending.and_then(|ending| ending.winner);
    measures.extend([Some(Side::Allies), Some(Side::Axis), None].map(|side| {
        (of(WINS, side.map_or("Draw", Side::title), None), 100 * i64::from(side == winner))
    }));
    measures.push((of(LENGTH, "Weeks", None), end.week.into()));
    Ok(measures)
}
