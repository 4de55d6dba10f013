//! Stopwatches.

use std::{
    hint::black_box,
    path::Path,
    process::{Command, Output},
    time::Instant,
};

use crate::installation::Installation;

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
    let mut python = Command::new("target/venv/bin/python");
    last_number(&output(python.args(["benches/speed/peer.py", work]).arg(file)).stdout)
}

fn last_number(printed: &[u8]) -> f64 {
    String::from_utf8_lossy(printed).lines().last().unwrap().parse().unwrap()
}
