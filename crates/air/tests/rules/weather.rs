//! A8, over many seeds.

use std::collections::BTreeMap;

use adjutant_air::{
    Campaign, Phase,
    weather::{Sky, Wind},
};
use adjutant_engine::Match;

use crate::island::*;

/// Whether each count is within four standard deviations of its share.
fn is_near<K>(counts: &BTreeMap<K, u32>, percents: [u32; 4]) -> bool {
    let total = f64::from(counts.values().sum::<u32>());
    counts.len() == 4
        && counts.values().zip(percents.map(|percent| f64::from(percent) / 100.0)).all(
            |(&count, share)| {
                (f64::from(count) - total * share).abs()
                    < 4.0 * (total * share * (1.0 - share)).sqrt()
            },
        )
}

#[test]
fn skies_come_as_often_as_the_table_says() {
    let (setup, mut counts) = (setup_with(|_| {}), BTreeMap::<Sky, u32>::new());
    (0..6000).for_each(|seed| {
        *counts.entry(Match::<Campaign>::start(setup, seed).0.state.sky).or_default() += 1;
    });
    assert!(is_near(&counts, [35, 35, 25, 5]), "{counts:?}");
}

#[test]
fn winds_come_as_often_and_as_strong_as_the_table_says() {
    let (setup, mut counts, mut seen) =
        (setup_with(|_| {}), BTreeMap::<Wind, u32>::new(), BTreeMap::<Wind, [u32; 2]>::new());
    let mut clouds = BTreeMap::<Sky, [u32; 2]>::new();
    let widen =
        |range: &mut [u32; 2], value: u32| *range = [range[0].min(value), range[1].max(value)];
    for seed in 0..2400 {
        let war = &mut War::of(setup, seed)
            .under([Sky::Clear, Sky::PartlyCloudy, Sky::Overcast][seed as usize % 3]);
        assert_eq!(war.lock(&[], &[]).game.state.weather, None, "the wind is not in the forecast");
        let weather = war.until(Phase::Missions).game.state.weather.unwrap();
        *counts.entry(weather.wind).or_default() += 1;
        widen(seen.entry(weather.wind).or_insert([99, 0]), weather.wind_speed);
        widen(clouds.entry(weather.sky).or_insert([99, 0]), weather.cloud_density);
    }
    assert!(is_near(&counts, [40, 30, 25, 5]), "{counts:?}");
    assert_eq!(seen.into_values().collect::<Vec<_>>(), [[0, 1], [2, 7], [8, 15], [16, 32]]);
    assert_eq!(clouds.into_values().collect::<Vec<_>>(), [[0, 1], [2, 5], [6, 8]]);
}
