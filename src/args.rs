//! The commands that every game has, as they are typed.

use std::path::PathBuf;

use adjutant_engine::Skill;
use adjutant_host::{DEFAULT_ADDRESS, Fallback, Until};
use clap::{Args, Parser, Subcommand, value_parser};

pub const THINKING_MS: u64 = 1000;

/// A referee for WW2 wargames. Without a command, it serves its pages.
#[derive(Debug, Parser)]
#[command(version)]
pub struct Cli {
    /// Where games are kept [default: your user's data folder]
    #[arg(long, global = true, env = "ADJUTANT_DATA", value_name = "DIR")]
    pub data: Option<PathBuf>,
    /// Print one JSON value instead of text
    #[arg(long, global = true)]
    pub json: bool,
    #[command(flatten)]
    pub serve: Serve,
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Debug, Args)]
pub struct Serve {
    /// Use 0.0.0.0:8044 to let other computers in
    #[arg(long, value_name = "ADDR", default_value = DEFAULT_ADDRESS)]
    pub listen: String,
    /// What links start with, as friends reach this server; remembered until set to ""
    #[arg(long, value_name = "URL")]
    pub public_url: Option<String>,
    /// Do not open the admin page in a browser
    #[arg(long)]
    pub no_open: bool,
    /// A strong bot's time for one decision
    #[arg(long, value_name = "MS", default_value_t = THINKING_MS, value_parser = value_parser!(u64).range(..=60_000))]
    pub think: u64,
}

#[derive(Debug, Args)]
pub struct Rules {
    /// The kind of game: air, hill or companion
    pub kind: String,
    /// An edited copy of what `rules` prints
    #[arg(long, value_name = "FILE")]
    pub rules: Option<PathBuf>,
    /// Air: Normandy, TheChannel or Caucasus
    #[arg(long, value_name = "NAME")]
    pub theatre: Option<String>,
    /// Hill: 1939-45, 1939-41, 1941-45, 1942-45 or 1943-45
    #[arg(long, value_name = "NAME")]
    pub scenario: Option<String>,
    /// Hill: from 1 to 4 [default: 4]
    #[arg(long, value_name = "N")]
    pub players: Option<usize>,
    /// Hill: the players win or lose together
    #[arg(long)]
    pub cooperative: bool,
}

#[derive(Debug, Args)]
pub struct Sitting {
    pub game: String,
    /// The seat, such as referee, allies or axis
    #[arg(long = "as", value_name = "SEAT")]
    pub seat: String,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Serve the pages and the JSON API, and print the admin link
    Serve(Serve),
    /// Start a game, and print each seat's link
    New {
        #[command(flatten)]
        rules: Rules,
        /// Make a practice game, whose dice anyone can compute
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
        #[arg(long)]
        name: Option<String>,
        /// Let a bot take a seat: axis, or green=strong; may be repeated
        #[arg(long = "bot", value_name = "SEAT")]
        bots: Vec<String>,
        /// Companion: a player's name; may be repeated
        #[arg(long = "player", value_name = "NAME")]
        names: Vec<String>,
        /// How long a player has for each decision
        #[arg(long, value_name = "HOURS")]
        deadline: Option<f64>,
        /// What happens after that
        #[arg(long, default_value = "draft", requires = "deadline")]
        fallback: Fallback,
    },
    /// Print the built-in ruleset, commented, to edit
    Rules { kind: String },
    /// List the games in the data folder
    List,
    /// Print a game's links
    Links {
        game: String,
        /// First replace this seat's link
        #[arg(long, value_name = "SEAT")]
        revoke: Option<String>,
    },
    /// The referee's summary of a game
    Status { game: String },
    /// What one seat may know
    Show(Sitting),
    /// Print the action that a bot would take, to edit and give to `act`
    Propose(Sitting),
    /// Take one action, read as JSON from a file, or from standard input for -
    Act {
        #[command(flatten)]
        sitting: Sitting,
        file: PathBuf,
    },
    /// Let bots take every open decision; the battle model flies missions that have no result
    Auto {
        game: String,
        #[arg(long)]
        until: Until,
    },
    /// Go back to the start of a chapter; without one, list them
    Rewind { game: String, chapter: Option<usize> },
    /// Let bots play whole games, and print balance figures
    Simulate {
        #[command(flatten)]
        rules: Rules,
        #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=10_000_000))]
        games: u64,
        /// The seed of the first game
        #[arg(long, value_name = "N", default_value_t = 1)]
        seed: u64,
        /// [default: one for each core]
        #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
        threads: Option<u16>,
        /// random, plain or strong
        #[arg(long, default_value = "plain")]
        bots: Skill,
        /// Also play these rules, and compare the two with confidence intervals
        #[arg(long, value_name = "FILE")]
        compare: Option<PathBuf>,
    },
    /// Write a game, secrets and all, to one file
    Export {
        game: String,
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
    },
    /// Read an exported game; no game is ever overwritten
    Import { file: PathBuf },
    /// Recompute every roll of a game
    Verify { game: String },
    /// Set a game's pace, a stand-in or a webhook from a JSON file; without one, show them
    Arrange { game: String, file: Option<PathBuf> },
    /// Copy all games into the data folder's `backups`
    Backup,
    /// Put a backup in place of all games; the present ones are kept as another
    Restore { file: PathBuf },
    /// Set the public address and write the files for Caddy and systemd; without one, check it
    Connect {
        /// Such as https://war.example.org
        url: Option<String>,
        #[arg(long, value_name = "DIR", default_value = ".")]
        out: PathBuf,
    },
    /// Print a script that completes these commands in a shell
    Completions { shell: clap_complete::Shell },
}
