//! The balance lab: bots play the same seeds under two set-ups, and each measure gets a mean and a
//! confidence interval under both.

use std::{
    collections::BTreeMap,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
};

use adjutant_engine::{Game, Skill};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{App, Error, Host, Result, Running, Simulation, host::lock};

/// The most games that a page may ask for under each set-up.
pub const MOST_GAMES: u64 = 20_000;

/// Something that is counted in each game.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Measure {
    pub topic: &'static str,
    pub name: std::borrow::Cow<'static, str>,
    /// The round, if it is counted in each.
    pub round: Option<u32>,
}

/// Whole numbers, so that the totals do not depend on the order of adding.
#[derive(Debug, Clone, Copy, Default)]
struct Sums {
    count: u64,
    total: i128,
    squares: i128,
}

/// A mean, which lies within `margin` of the true one with 95% confidence.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Estimate {
    pub mean: f64,
    pub margin: f64,
    pub games: u64,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Finding {
    pub topic: String,
    pub name: String,
    pub round: Option<u32>,
    /// Absent if fewer than two games had it.
    pub old: Option<Estimate>,
    pub new: Option<Estimate>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Comparison {
    /// Under each set-up.
    pub games: u64,
    pub seconds: f64,
    /// What was compared, and on what assumptions.
    pub remarks: Vec<String>,
    pub findings: Vec<Finding>,
}

/// The comparison that a server is working on. There is one at a time.
pub(crate) struct Experiment {
    game: String,
    played: Arc<AtomicU64>,
    total: u64,
}

impl Sums {
    fn add(&mut self, other: Self) {
        *self = Self {
            count: self.count + other.count,
            total: self.total + other.total,
            squares: self.squares + other.squares,
        };
    }

    fn estimate(self) -> Option<Estimate> {
        let (count, total) = (self.count as f64, self.total as f64);
        let variance = (self.squares as f64 - total * total / count).max(0.0) / (count - 1.0);
        (self.count > 1).then(|| Estimate {
            mean: total / count,
            margin: 1.96 * (variance / count).sqrt(),
            games: self.count,
        })
    }
}

impl Finding {
    /// Whether the two means lie further apart than chance would put them.
    pub fn is_clear(&self) -> bool {
        self.old
            .zip(self.new)
            .is_some_and(|(old, new)| (old.mean - new.mean).abs() > old.margin.hypot(new.margin))
    }
}

impl std::fmt::Display for Estimate {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.pad(&format!("{:.1} ± {:.1}", self.mean, self.margin))
    }
}

impl Comparison {
    /// Plays `simulation` under the old and the new of `setups`, and calls `tick` after each game.
    pub fn of<A: App>(
        setups: [&<A::Game as Game>::Setup; 2],
        simulation: Simulation,
        tick: impl Fn() + Sync,
    ) -> Result<Self> {
        let (started, seeds) = (std::time::Instant::now(), simulation.seeds()?);
        let play = |mut sums: BTreeMap<Measure, [Sums; 2]>, seed| {
            for (side, setup) in setups.into_iter().enumerate() {
                for (measure, value) in A::measure(setup, seed, simulation.skill)? {
                    let value = i128::from(value);
                    sums.entry(measure).or_default()[side].add(Sums {
                        count: 1,
                        total: value,
                        squares: value * value,
                    });
                }
                tick();
            }
            Ok::<_, Error>(sums)
        };
        let sums = simulation.pool()?.install(|| {
            seeds.into_par_iter().try_fold(BTreeMap::new, play).try_reduce(
                BTreeMap::new,
                |mut sums, more| {
                    for (measure, both) in more {
                        sums.entry(measure)
                            .or_default()
                            .iter_mut()
                            .zip(both)
                            .for_each(|(sum, part)| sum.add(part));
                    }
                    Ok(sums)
                },
            )
        })?;
        let finding =
            |(Measure { topic, name, round }, [old, new]): (Measure, [Sums; 2])| Finding {
                topic: topic.to_owned(),
                name: name.into_owned(),
                round,
                old: old.estimate(),
                new: new.estimate(),
            };
        Ok(Self {
            games: simulation.games,
            seconds: started.elapsed().as_secs_f64(),
            remarks: vec![A::CAVEAT.to_owned()],
            findings: sums.into_iter().map(finding).collect(),
        })
    }

    /// As [`of`](Self::of), with a progress bar on a terminal.
    pub fn in_terminal<A: App>(
        setups: [&<A::Game as Game>::Setup; 2],
        simulation: Simulation,
    ) -> Result<Self> {
        let bar = indicatif::ProgressBar::new(2 * simulation.games);
        Self::of::<A>(setups, simulation, || bar.inc(1)).inspect(|_| bar.finish_and_clear())
    }

    pub fn report(&self) -> crate::Report {
        let mut text = format!(
            "{} games under each set of rules, in {:.1} s. Each figure has its 95% interval, and \
             * marks a clear difference.\n{}\n",
            self.games,
            self.seconds,
            self.remarks.join("\n")
        );
        let cell = |estimate: Option<Estimate>| {
            estimate.map_or("-".to_owned(), |estimate| estimate.to_string())
        };
        for topic in self.findings.chunk_by(|a, b| a.topic == b.topic) {
            text += &format!("\n{:40}{:>16}{:>16}\n", topic[0].topic, "old", "new");
            for finding in
                topic.iter().filter(|finding| finding.round.is_none_or(|round| round % 10 == 0))
            {
                let name = finding
                    .round
                    .map_or(finding.name.clone(), |round| format!("{} at {round}", finding.name));
                let mark = if finding.is_clear() { " *" } else { "" };
                text += &format!(
                    "  {name:38}{:>16}{:>16}{mark}\n",
                    cell(finding.old),
                    cell(finding.new)
                );
            }
        }
        crate::Report::new(self, text)
    }
}

impl Host {
    /// Starts a comparison in the background. Its result is kept with the game.
    pub fn start_experiment<A: App>(
        &self,
        id: &str,
        setups: [<A::Game as Game>::Setup; 2],
        games: u64,
        remarks: Vec<String>,
    ) -> Result<()> {
        if !(2..=MOST_GAMES).contains(&games) {
            return Err(Error::Invalid(format!("the lab plays from 2 to {MOST_GAMES} games")));
        }
        let (host, id, played) = (self.clone(), id.to_owned(), Arc::new(AtomicU64::new(0)));
        let mut slot = lock(&self.0.experiment);
        // Its thread holds the other count for as long as it lives.
        if slot.as_ref().is_some_and(|running| Arc::strong_count(&running.played) > 1) {
            return Err(Error::Stale("the lab is busy: try again when it has finished".into()));
        }
        *slot = Some(Experiment { game: id.clone(), played: played.clone(), total: 2 * games });
        let run = move || {
            let simulation = Simulation { games, seed: 1, threads: 0, skill: Skill::Plain };
            let tick = || {
                played.fetch_add(1, Ordering::Relaxed);
            };
            let mut comparison = Comparison::of::<A>(setups.each_ref(), simulation, tick)
                .unwrap_or_else(|error| Comparison {
                    games: 0,
                    seconds: 0.0,
                    remarks: vec![format!("Bots could not play these rules: {error}")],
                    findings: Vec::new(),
                });
            comparison.remarks.extend(remarks);
            let json = serde_json::to_vec(&comparison)?;
            host.update(host.load::<A::Game>(&id)?, |game| {
                game.attach("lab", &json);
                Ok(())
            })
        };
        std::thread::spawn(move || {
            run().map(drop).inspect_err(|error| tracing::error!("lab: {error}"))
        });
        Ok(())
    }

    /// How many of how many games the lab has played, while it is working for this game.
    pub fn experiment_progress(&self, id: &str) -> Option<(u64, u64)> {
        let slot = lock(&self.0.experiment);
        let running = slot
            .as_ref()
            .filter(|running| running.game == id && Arc::strong_count(&running.played) > 1)?;
        Some((running.played.load(Ordering::Relaxed), running.total))
    }

    pub fn last_experiment<G: Game>(&self, game: &Running<G>) -> Result<Option<Comparison>> {
        Ok(self.attachment(game, "lab")?.map(|json| serde_json::from_slice(&json)).transpose()?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_interval_is_the_usual_one() {
        // 1, 2, 3 and 4 have a standard deviation of 1.291.
        let estimate = Sums { count: 4, total: 10, squares: 30 }.estimate().unwrap();
        assert_eq!(format!("{} {:.3}", estimate.mean, estimate.margin), "2.5 1.265");
    }
}
