//! Each file in `tests/games` is a whole game, which must still be legal and end as it did. After a
//! deliberate change of rules, `RECORD=1 cargo test recorded` has plain bots play them anew.

use std::fs;

use adjutant_engine::{Game, Match, Rng, Seat as _, Skill};
use serde::{Deserialize, Serialize};

use crate::table::*;

#[derive(Serialize, Deserialize)]
struct Recording {
    seed: u64,
    scenario: String,
    players: usize,
    mode: Mode,
    turn: Turn,
    ending: Option<Ending>,
    prestige: Vec<i16>,
    actions: Vec<(String, Action)>,
}

#[test]
fn recorded_games_replay() {
    let files: Vec<_> =
        fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/games")).unwrap().collect();
    assert!(!files.is_empty());
    for path in files.into_iter().map(|file| file.unwrap().path()) {
        let mut record: Recording = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
        let setup =
            Setup::new(PACK.clone(), Some(&record.scenario), record.players, record.mode).unwrap();
        let mut game = Match::<War>::start(&setup, record.seed).0;
        if std::env::var_os("RECORD").is_some() {
            record = recorded_anew(game.clone(), record);
            fs::write(
                path,
                serde_json::to_string(&record).unwrap().replace("],[\"", "],\n[\"") + "\n",
            )
            .unwrap();
        }
        for (seat, action) in record.actions {
            game.act(Seat::named(&seat).unwrap(), action).unwrap();
        }
        let now = game.state.now;
        assert!(now.ending.is_some());
        assert_eq!((now.turn, now.ending), (record.turn, record.ending));
        assert_eq!(now.prestige[..record.players], record.prestige);
    }
}

fn recorded_anew(mut game: Match<War>, old: Recording) -> Recording {
    let mut actions = Vec::new();
    while let Some(&seat) = game.state.waiting_for().first() {
        let action = game.propose(seat, Skill::Plain, &mut Rng::with_seed(0)).unwrap();
        actions.push((seat.to_string(), action.clone()));
        game.act(seat, action).unwrap();
    }
    let now = game.state.now;
    Recording {
        turn: now.turn,
        ending: now.ending,
        prestige: now.prestige[..old.players].to_vec(),
        actions,
        ..old
    }
}
