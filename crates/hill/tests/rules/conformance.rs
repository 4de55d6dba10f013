use adjutant_engine::{
    Game, Match, Rng, Seat as _, Skill, Told,
    conformance::{Examiner, examine},
    simulate,
};
use rayon::prelude::*;
use strum::VariantArray;

use crate::table::*;

struct Auditor;

impl Examiner<War> for Auditor {
    const MOST_ACTIONS: usize = 10_000;

    fn audit(&self, game: &Match<War>, events: &[Told<Event>]) {
        let (now, setup) = (&game.state.now, game.setup);
        let mut prestige = [if setup.is_competitive() { 5 } else { 0 }; 4];
        for told in events {
            if let Event::Prestige { player, from, to } = told.event {
                prestige[player as usize] += to - from;
            }
        }
        assert_eq!(prestige, now.prestige);
        assert!(now.count(Kind::is_german) <= setup.pack.rules.german_armies.into());
        assert!(now.areas.iter().all(|ground| ground.germans() <= 5
            && (ground.control.has_axis_disk() || ground.armies.is_empty())));
    }

    fn disguise(&self, game: &Match<War>, seat: Seat, rng: &mut Rng) -> War {
        let mut war = game.state.clone();
        for (clique, _) in war
            .cliques
            .iter_mut()
            .zip(Player::VARIANTS)
            .filter(|&(_, &player)| Seat::Player(player) != seat)
        {
            *clique = Clique {
                objective: Some(rng.usize(..8)),
                offers: vec![None; 99],
                ..Clique::default()
            };
        }
        if war == game.state {
            // A solo player has no rival, so give them one.
            war.cliques.push(Clique::default());
        }
        war
    }

    fn unaware(&self, war: &War, actor: Seat, _: &Action) -> Vec<Seat> {
        let is_secret = war.waiting_for().len() > 1;
        Seat::ALL
            .iter()
            .copied()
            .filter(|&seat| is_secret && seat != actor && seat != Seat::Referee)
            .collect()
    }
}

#[test]
fn every_scenario_mode_and_player_count_conforms() {
    let tables = [(Mode::Competitive, 2..=4), (Mode::Cooperative, 1..=4)];
    let tables =
        tables.into_iter().flat_map(|(mode, counts)| counts.map(move |players| (mode, players)));
    let games: Vec<_> =
        tables.flat_map(|table| BUILT_IN_SCENARIOS.map(|scenario| (scenario, table))).collect();
    games.into_par_iter().enumerate().for_each(|(seed, (scenario, (mode, players)))| {
        let setup = Setup::new(PACK.clone(), Some(scenario), players, mode).unwrap();
        examine(
            &Auditor,
            &setup,
            seed as u64,
            if seed % 2 == 0 { Skill::Random } else { Skill::Plain },
        );
    });
}

/// With every question asked, every step reviewed, and choices taken back at random.
#[test]
fn no_standing_orders_or_undoing_lead_to_a_dead_end() {
    let setup = Setup::new(PACK.clone(), None, 4, Mode::Competitive).unwrap();
    (0..40).into_par_iter().for_each(|seed| {
        let (mut game, mut rng, mut rolled) = (
            Match::<War>::start(&setup, seed).0,
            Rng::with_seed(seed),
            std::collections::HashSet::new(),
        );
        for clique in &mut game.state.cliques {
            clique.standing = Standing { delegated: Vec::new(), reviewed: Step::VARIANTS.to_vec() };
        }
        while let Some(seat) = rng.choice(game.state.waiting_for()) {
            let skill = if rng.u8(..4) == 0 { Skill::Random } else { Skill::Plain };
            let action = if game.state.view(seat).can_undo && rng.u8(..5) == 0 {
                Action::Undo
            } else {
                game.propose(seat, skill, &mut rng).unwrap()
            };
            assert!(
                game.act(seat, action)
                    .unwrap()
                    .rolls
                    .into_iter()
                    .all(|roll| rolled.insert((roll.purpose, roll.index)))
            );
        }
        assert!(game.state.now.ending.is_some());
    });
}

#[test]
fn strong_bots_play_a_legal_game_whatever_the_threads() {
    let mut pack = PACK.clone();
    pack.rules.playouts = 1;
    let setup = Setup::new(pack, Some("1939-41"), 3, Mode::Competitive).unwrap();
    let wars = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| simulate::<War, _>(&setup, 0..4, Skill::Strong, |finished| finished.state))
            .unwrap()
    };
    assert_eq!(wars(1), wars(3));
}
