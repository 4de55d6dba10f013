//! The server under load, on loopback: many moves, many games and listeners, and being killed.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read, Write},
    net::TcpStream,
    thread,
    time::{Duration, Instant},
};

use adjutant_air::Campaign;
use adjutant_air_app::AirApp;
use adjutant_engine::{Game, Match, Rng, Skill};
use adjutant_hill::War;
use adjutant_hill_app::HillApp;
use adjutant_host::{App, Host, NewGame, Options, Running, mount};

use crate::{
    installation::{Installation, Served, get},
    measure::{boardgame_io, command, fetch, median, report},
};

const CLIENTS: u64 = 50;

/// A stored game of four people, and each of its moves as a link's path and an action.
struct Script {
    id: String,
    moves: Vec<(String, String)>,
}

/// A bare connection, so that the clients take little of the two cores from the server.
struct Client(BufReader<TcpStream>);

impl Client {
    fn new(origin: &str) -> io::Result<Self> {
        let stream = TcpStream::connect(origin.trim_start_matches("http://"))?;
        stream.set_nodelay(true)?;
        Ok(Self(BufReader::new(stream)))
    }

    /// The rest of the next line that starts with `start`.
    fn line(&mut self, start: &str) -> io::Result<String> {
        let found = (&mut self.0).lines().find_map(|line| {
            line.map(|line| line.strip_prefix(start).map(str::to_owned)).transpose()
        });
        found.unwrap_or(Err(io::ErrorKind::UnexpectedEof.into()))
    }

    fn act(&mut self, (path, action): &(String, String)) -> io::Result<()> {
        let request = format!(
            "POST {path}/api/actions HTTP/1.1\r\nhost: a\r\ncontent-length: {}\r\n\r\n{action}",
            action.len()
        );
        self.0.get_mut().write_all(request.as_bytes())?;
        assert_eq!(self.line("HTTP/1.1 ")?, "200 OK");
        let mut body = vec![0; self.line("content-length: ")?.parse().unwrap()];
        while !self.line("")?.is_empty() {}
        self.0.read_exact(&mut body)
    }
}

fn open(adjutant: &Installation) -> Host {
    Host::open(&adjutant.path("data"), vec![mount::<AirApp>(), mount::<HillApp>()]).unwrap()
}

/// Stores a game in which bots have played `chapters` phases.
fn store<G: Game>(host: &Host, setup: &G::Setup, seed: u64, chapters: usize) -> Running<G> {
    let options =
        Options { name: format!("Game {seed}"), seed: Some(seed), bots: Vec::new(), pace: None };
    let play = |game: &mut Running<G>| {
        (0..chapters).try_for_each(|_| {
            let chapter = game.chapter();
            game.play_bots(|game, _| (game.chapter() == chapter).then_some(Skill::Plain)).map(drop)
        })
    };
    host.create(setup.clone(), options, play).unwrap()
}

fn scripts(adjutant: &Installation, count: u64) -> Vec<Script> {
    let (host, setup) = (open(adjutant), HillApp::setup(&NewGame::default()).unwrap());
    let script = |seed| {
        let (id, mut game, mut moves) = (
            store::<War>(&host, &setup, seed, 0).about.id,
            Match::<War>::start(&setup, seed).0,
            Vec::new(),
        );
        while let Some(&seat) = game.state.waiting_for().first() {
            let action = game.propose(seat, Skill::Plain, &mut Rng::with_seed(0)).unwrap();
            moves.push((
                host.seat_path::<War>(&id, seat).unwrap(),
                serde_json::to_string(&action).unwrap(),
            ));
            game.act(seat, action).unwrap();
        }
        Script { id, moves }
    };
    (0..count).map(script).collect()
}

/// Plays each script on a connection of its own. Gives moves a second, and the 99th percentile in ms.
fn play(server: &Served, scripts: &[Script]) -> [f64; 2] {
    let started = Instant::now();
    let client = |script: &Script| {
        let mut client = Client::new(&server.origin).unwrap();
        script.moves.iter().map(|step| median(1, || client.act(step).unwrap())).collect::<Vec<_>>()
    };
    let mut times: Vec<_> = thread::scope(|scope| {
        let clients: Vec<_> =
            scripts.iter().map(|script| scope.spawn(move || client(script))).collect();
        clients.into_iter().flat_map(|client| client.join().unwrap()).collect()
    });
    times.sort_by(f64::total_cmp);
    [times.len() as f64 / started.elapsed().as_secs_f64(), 1000.0 * times[times.len() * 99 / 100]]
}

pub fn moves() {
    let adjutant = Installation::new();
    let (scripts, server) = (scripts(&adjutant, CLIENTS), adjutant.serve());
    let ([rate, slowest], memory) = (play(&server, &scripts), server.peak_memory().unwrap());
    println!(
        "Adjutant, whole wars, each move synced: {rate:.0} moves a second, p99 {slowest:.1} ms, \
         {memory} MB"
    );
    drop(server);
    let mut file = File::create(adjutant.path("page")).unwrap();
    report(
        "the disk: writing 4 KB and syncing it",
        median(201, || (file.write_all(&[1; 4096]).unwrap(), file.sync_all().unwrap())),
        "",
    );
    for (storage, state_kb) in [("memory", "13"), ("files", "13"), ("memory", "0"), ("files", "0")]
    {
        let [theirs, slowest, memory] = boardgame_io(storage, state_kb);
        println!(
            "boardgame.io, a counter and {state_kb} KB of state, in {storage}: {theirs:.0} moves \
             a second, p99 {slowest:.1} ms, {memory:.0} MB; ours is {:.1}x",
            rate / theirs
        );
    }
}

pub fn crowd() {
    const GAMES: u64 = 10_000;
    const LISTENERS: usize = 1000;
    let adjutant = Installation::new();
    let (host, request) = (open(&adjutant), NewGame::default());
    let (air, hill) = (AirApp::setup(&request).unwrap(), HillApp::setup(&request).unwrap());
    let stored: Vec<_> = (CLIENTS..GAMES)
        .map(|seed| {
            match seed % 2 {
                0 => host.seat_path::<Campaign>(
                    &store::<Campaign>(&host, &air, seed, 6).about.id,
                    adjutant_air::Seat::Public,
                ),
                _ => host.seat_path::<War>(
                    &store::<War>(&host, &hill, seed, 6).about.id,
                    adjutant_hill::Seat::Public,
                ),
            }
            .unwrap()
        })
        .collect();
    drop(host);
    let scripts = scripts(&adjutant, CLIENTS);
    println!(
        "{GAMES} games in {} MB",
        adjutant.path("data/adjutant.db").metadata().unwrap().len() >> 20
    );

    let started = Instant::now();
    let server = adjutant.serve();
    assert_eq!(get(&server.admin).status, 200);
    report("starting, up to the first page", started.elapsed().as_secs_f64(), "");
    // Each game in play has two listeners, and the others wait at stored ones.
    let paths =
        scripts.iter().flat_map(|script| [&script.moves[0].0; 2]).chain(&stored).take(LISTENERS);
    let mut listeners: Vec<_> = paths
        .map(|path| {
            let mut client = Client::new(&server.origin).unwrap();
            write!(client.0.get_mut(), "GET {path}/api/live HTTP/1.1\r\nhost: a\r\n\r\n").unwrap();
            client.line("data: ").unwrap();
            client
        })
        .collect();

    let waiting: Vec<_> =
        stored[..20].iter().map(|path| path.split(['/', '.']).nth(2).unwrap()).collect();
    let [rate, slowest] = thread::scope(|scope| {
        scope.spawn(|| {
            waiting
                .iter()
                .for_each(|id| drop(adjutant.json(&["auto", id, "--until", "next-week"])));
        });
        play(&server, &scripts)
    });
    listeners[..2 * scripts.len() + waiting.len()]
        .iter_mut()
        .for_each(|listener| drop(listener.line("data: ").unwrap()));
    println!(
        "with {LISTENERS} listeners, while the command line writes too: {rate:.0} moves a second, \
         p99 {slowest:.1} ms, {} MB",
        server.peak_memory().unwrap()
    );
    fetch("the admin's home page", &server.admin);
    command(&adjutant, &["list"]);
    report("a backup, while serving", median(1, || adjutant.json(&["backup"])), "");
}

pub fn kills() {
    const KILLS: u32 = 200;
    let (adjutant, mut rng) = (Installation::new(), Rng::with_seed(1));
    let scripts = scripts(&adjutant, 2 * CLIENTS);
    let (mut made, mut acknowledged) = (vec![0; scripts.len()], 0);
    for _ in 0..KILLS {
        let server = adjutant.serve();
        let origin = &server.origin.clone();
        thread::scope(|scope| {
            for (script, made) in scripts
                .iter()
                .zip(&mut made)
                .filter(|(script, made)| **made < script.moves.len())
                .take(16)
            {
                scope.spawn(move || {
                    let Ok(mut client) = Client::new(origin) else { return };
                    *made += script.moves[*made..]
                        .iter()
                        .take_while(|step| client.act(step).is_ok())
                        .count();
                });
            }
            thread::sleep(Duration::from_micros(rng.u64(5000..80_000)));
            drop(server);
        });
        let database = adjutant.database();
        acknowledged = made.iter().sum();
        for (script, made) in scripts.iter().zip(&mut made) {
            let count = "SELECT count(action) FROM journal WHERE game = ?";
            let stored: usize = database.query_row(count, [&script.id], |row| row.get(0)).unwrap();
            // The move that was under way may have got in without its answer.
            assert!(
                (*made..=*made + 1).contains(&stored),
                "{made} were acknowledged and {stored} stored"
            );
            *made = stored;
        }
    }
    assert_eq!(
        adjutant
            .database()
            .query_row("PRAGMA integrity_check", [], |row| row.get::<_, String>(0))
            .unwrap(),
        "ok"
    );
    println!(
        "killed {KILLS} times during {acknowledged} moves by 16 clients; none that was \
         acknowledged was lost"
    );
}
