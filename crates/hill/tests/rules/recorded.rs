//! Each file in `tests/games` is a whole game, which must still be legal and end as it did.

use std::fs;

use adjutant_engine::{Match, Seat as _};
use serde::Deserialize;

use crate::table::*;

#[derive(Deserialize)]
struct Recording {
    seed: u64,
    scenario: String,
    players: usize,
    mode: Mode,
    actions: Vec<(String, Action)>,
    turn: Turn,
    ending: Ending,
    prestige: Vec<i16>,
}

#[test]
fn recorded_games_replay() {
    let files: Vec<_> =
        fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/games")).unwrap().collect();
    assert!(!files.is_empty());
    for file in files {
        let record: Recording =
            serde_json::from_slice(&fs::read(file.unwrap().path()).unwrap()).unwrap();
        let setup =
            Setup::new(PACK.clone(), Some(&record.scenario), record.players, record.mode).unwrap();
        let mut game = Match::<War>::start(&setup, record.seed).0;
        for (seat, action) in record.actions {
            game.act(Seat::named(&seat).unwrap(), action).unwrap();
        }
        let now = game.state.now;
        assert_eq!((now.turn, now.ending), (record.turn, Some(record.ending)));
        assert_eq!(now.prestige[..record.players], record.prestige);
    }
}
