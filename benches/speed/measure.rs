//! Stopwatches.

use std::{
    hint::black_box,
    path::Path,
    process::{Command, Output},
    time::Instant,
};

use crate::installation::{Installation, agent};

/// The median of the seconds that `work` takes.
pub fn median<T>(runs: usize, mut work: impl FnMut() -> T) -> f64 {
    let mut time = || {
        let start = Instant::now();
        black_box(work());
        start.elapsed().as_secs_f64()
    };
    let mut seconds: Vec<_> = (0..runs).map(|_| time()).collect();
    seconds.sort_by(f64::total_cmp);
    seconds[runs / 2]
}

pub fn report(what: &str, seconds: f64, remark: &str) {
    println!("{:9.1} ms  {remark:16} {what}", seconds * 1000.0);
}

/// Reports the time that a page takes over a connection that is already open.
pub fn fetch(what: &str, url: &str) {
    let agent = agent();
    let read = || {
        let mut reply = agent.get(url).call().unwrap();
        assert_eq!(reply.status(), 200, "{what}");
        reply.body_mut().with_config().read_to_vec().unwrap()
    };
    report(what, median(31, read), &format!("{} KB", read().len() >> 10));
}

pub fn output(command: &mut Command) -> Output {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    output
}

/// Reports a whole process's time, and its peak memory as GNU time sees it.
pub fn command(adjutant: &Installation, words: &[&str]) -> f64 {
    let mut command = adjutant.command(words);
    let mut timed = Command::new("time");
    timed.args(["-f", "%M"]).arg(command.get_program()).args(words).args(["--data", "data"]);
    let kilobytes = last_number(&output(timed.current_dir(adjutant.path(""))).stderr);
    let seconds = median(7, || output(&mut command));
    report(&words.join(" "), seconds, &format!("{:.0} MB", kilobytes / 1024.0));
    seconds
}

pub fn pydcs(work: &str, file: &Path) -> f64 {
    output(Command::new("python3").args(["-m", "venv", "target/venv"]));
    output(Command::new("target/venv/bin/pip").args([
        "install",
        "-qr",
        "tests/python/requirements.txt",
    ]));
    let mut python = Command::new("target/venv/bin/python");
    last_number(&output(python.args(["benches/speed/peer.py", work]).arg(file)).stdout)
}

/// Moves a second, the 99th percentile in ms, and the server's peak memory in MB.
pub fn boardgame_io(storage: &str, state_kb: &str) -> [f64; 3] {
    output(Command::new("npm").args(["ci", "--no-audit", "--prefix", "benches/speed"]));
    serde_json::from_slice(
        &output(Command::new("node").args(["benches/speed/peer.cjs", storage, state_kb])).stdout,
    )
    .unwrap()
}

fn last_number(printed: &[u8]) -> f64 {
    String::from_utf8_lossy(printed).lines().last().unwrap().parse().unwrap()
}
