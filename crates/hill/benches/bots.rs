//! How often one better bot beats three worse ones, with seats in rotation. Chance is 25%.

use adjutant_engine::{Game, Match, Rng, Seat as _, Skill, content::Source};
use adjutant_hill::{Mode, Pack, Seat, Setup, War, pack::BUILT_IN};
use rayon::prelude::*;

const GAMES: u64 = 200;
/// A small budget, so that the run takes minutes.
const PLAYOUTS: u16 = 12;

fn main() {
    let mut pack: Pack = Source { name: "the built-in pack", text: BUILT_IN }.parse().unwrap();
    pack.rules.playouts = PLAYOUTS;
    let setup = Setup::new(pack.linked().unwrap(), None, 4, Mode::Competitive).unwrap();
    for (one, three) in [(Skill::Plain, Skill::Random), (Skill::Strong, Skill::Plain)] {
        let wins: f64 =
            (0..GAMES).into_par_iter().map(|seed| share(&setup, seed, one, three)).sum();
        println!("one {one} bot wins {:.1}% against three {three}", 100.0 * wins / GAMES as f64);
    }
}

fn share(setup: &Setup, seed: u64, one: Skill, three: Skill) -> f64 {
    let (mut game, mut rng) = (Match::<War>::start(setup, seed).0, Rng::with_seed(seed));
    let player = setup.players()[seed as usize % 4];
    while let Some(&seat) = game.state.waiting_for().first() {
        let skill = if seat == Seat::Player(player) { one } else { three };
        game.act(seat, game.propose(seat, skill, &mut rng).unwrap()).unwrap();
    }
    let winners = &game.state.view(Seat::REFEREE).now.ending.as_ref().unwrap().winners;
    if winners.contains(&player) { 1.0 / winners.len() as f64 } else { 0.0 }
}
