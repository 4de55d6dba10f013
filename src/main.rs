//! The command line, and the list of games.

mod args;
mod cli;

use std::{io::Write, process::ExitCode, sync::Arc};

use adjutant_air_app::AirApp;
use adjutant_hill_app::{CompanionApp, HillApp};
use adjutant_host::{Service, mount};
use clap::FromArgMatches;

/// A move is built on one thread and freed on another, which the system's allocator does slowly.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn games() -> Vec<Arc<dyn Service>> {
    vec![mount::<AirApp>(), mount::<HillApp>(), mount::<CompanionApp>()]
}

fn main() -> ExitCode {
    let games = games();
    let matches = cli::command_line(&games).get_matches();
    let cli = args::Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let wants_json = cli.json;
    match cli.run(&games, &matches) {
        Ok(report) => {
            let output = if wants_json { report.json.to_string() } else { printable(&report.text) };
            // A reader that has seen enough, such as `head`, may close the pipe.
            match writeln!(std::io::stdout(), "{output}") {
                Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => ExitCode::FAILURE,
                _ => ExitCode::SUCCESS,
            }
        }
        Err(error) => {
            eprintln!("error: {}", printable(&error.to_string()));
            // The window of a double-click closes with the program, and would take the message along.
            if cfg!(windows) && std::env::args_os().len() == 1 {
                eprintln!("Press Enter to close.");
                drop(std::io::stdin().read_line(&mut String::new()));
            }
            ExitCode::FAILURE
        }
    }
}

/// People's names and notes must not steer the terminal.
fn printable(text: &str) -> String {
    text.replace(|letter: char| letter.is_control() && !matches!(letter, '\n' | '\t'), " ")
}
