//! The commands that every game has.

use std::{
    fs,
    io::{self, IsTerminal, Read},
    path::{Path, PathBuf},
    sync::Arc,
};

use adjutant_engine::Skill;
use adjutant_host::{
    DEFAULT_ADDRESS, Error, Host, NewGame, Report, Result, Service, Simulation, Until,
    web::{LARGEST_BODY, Server},
};
use anyhow::Context;
use clap::{Args, Parser, Subcommand, value_parser};
use serde_json::json;

/// A referee for WW2 wargames. Without a command, it serves its pages.
#[derive(Debug, Parser)]
#[command(version)]
pub struct Cli {
    /// Where games are kept [default: your user's data folder]
    #[arg(long, global = true, env = "ADJUTANT_DATA", value_name = "DIR")]
    data: Option<PathBuf>,
    /// Print one JSON value instead of text
    #[arg(long, global = true)]
    pub json: bool,
    #[command(flatten)]
    serve: Serve,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Debug, Args)]
struct Serve {
    /// Use 0.0.0.0:8044 to let other computers in
    #[arg(long, value_name = "ADDR", default_value = DEFAULT_ADDRESS)]
    listen: String,
    /// What links start with, as friends reach this server; remembered until set to ""
    #[arg(long, value_name = "URL")]
    public_url: Option<String>,
    /// Do not open the admin page in a browser
    #[arg(long)]
    no_open: bool,
}

#[derive(Debug, Args)]
struct Rules {
    /// The kind of game: air or hill
    kind: String,
    /// An edited copy of what `rules` prints
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,
    /// Air: Normandy, TheChannel or Caucasus
    #[arg(long, value_name = "NAME")]
    theatre: Option<String>,
    /// Hill: 1939-45, 1939-41, 1941-45, 1942-45 or 1943-45
    #[arg(long, value_name = "NAME")]
    scenario: Option<String>,
    /// Hill: from 1 to 4 [default: 4]
    #[arg(long, value_name = "N")]
    players: Option<usize>,
    /// Hill: the players win or lose together
    #[arg(long)]
    cooperative: bool,
}

#[derive(Debug, Args)]
struct Sitting {
    game: String,
    /// The seat, such as referee, allies or axis
    #[arg(long = "as", value_name = "SEAT")]
    seat: String,
}

#[derive(Debug, Subcommand)]
enum Command {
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
        /// Let a bot take a seat; may be repeated
        #[arg(long = "bot", value_name = "SEAT")]
        bots: Vec<String>,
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
    #[command(flatten)]
    Air(adjutant_air_app::Command),
}

impl Cli {
    pub fn run(self, games: &[Arc<dyn Service>]) -> Result<Report> {
        let kind = |name: &str| <dyn Service>::find(games, name);
        let open =
            || Host::open(&self.data.clone().map_or_else(default_folder, Ok)?, games.to_vec());
        let on = |id: &str, command: &dyn Fn(&dyn Service, &Host) -> Result<Report>| {
            let host = open()?;
            command(host.service_of(id)?, &host)
        };
        match self.command.unwrap_or(Command::Serve(self.serve)) {
            Command::Serve(options) => options.run(open()?, self.json),
            Command::New { rules, seed, name, bots } => kind(&rules.kind)?
                .create(&open()?, &NewGame { name, seed, bots, ..rules.request()? }),
            Command::Rules { kind: name } => {
                kind(&name).map(|game| Report::new(json!({ "rules": game.rules() }), game.rules()))
            }
            Command::List => {
                let games = open()?.list(u32::MAX)?;
                let lines: Vec<_> = games
                    .iter()
                    .map(|game| {
                        format!("{}  {}  {} ({})", game.id, game.kind, game.name, game.chapter)
                    })
                    .collect();
                Ok(Report::new(
                    json!({ "games": games }),
                    if lines.is_empty() { "No games yet.".to_owned() } else { lines.join("\n") },
                ))
            }
            Command::Links { game, revoke } => {
                on(&game, &|service, host| service.links(host, &game, revoke.as_deref()))
            }
            Command::Status { game } => on(&game, &|service, host| service.status(host, &game)),
            Command::Show(Sitting { game, seat }) => {
                on(&game, &|service, host| service.show(host, &game, &seat))
            }
            Command::Propose(Sitting { game, seat }) => {
                on(&game, &|service, host| service.propose(host, &game, &seat))
            }
            Command::Act { sitting: Sitting { game, seat }, file } => {
                on(&game, &|service, host| service.act(host, &game, &seat, read(&file)?.as_bytes()))
            }
            Command::Auto { game, until } => {
                on(&game, &|service, host| service.auto(host, &game, until))
            }
            Command::Rewind { game, chapter } => {
                on(&game, &|service, host| service.rewind(host, &game, chapter))
            }
            Command::Verify { game } => on(&game, &|service, host| service.verify(host, &game)),
            Command::Simulate { rules, games, seed, threads, bots } => kind(&rules.kind)?.simulate(
                &rules.request()?,
                Simulation { games, seed, threads: threads.map_or(0, usize::from), skill: bots },
            ),
            Command::Export { game, out } => {
                open()?.export(&game, &out)?;
                Ok(Report::new(
                    json!({ "id": game, "path": out.display().to_string() }),
                    format!("Wrote {}. It holds every side's secrets.", out.display()),
                ))
            }
            Command::Import { file } => {
                let host = open()?;
                let id = host.import(&file)?;
                host.service_of(&id)?.links(&host, &id, None)
            }
            Command::Air(command) => command.run(open),
        }
    }
}

impl Rules {
    fn request(&self) -> Result<NewGame> {
        let (rules, rules_name) = (
            self.rules.as_deref().map(read).transpose()?,
            self.rules.as_ref().map(|path| path.display().to_string()),
        );
        Ok(NewGame {
            rules,
            rules_name,
            theatre: self.theatre.clone(),
            scenario: self.scenario.clone(),
            players: self.players,
            cooperative: self.cooperative,
            ..NewGame::default()
        })
    }
}

impl Serve {
    #[tokio::main]
    async fn run(self, host: Host, json: bool) -> Result<Report> {
        tracing_subscriber::fmt().with_writer(io::stderr).init();
        let server = Server::bind(host, &self.listen, self.public_url.as_deref()).await?;
        let link = server.admin_link();
        if json {
            println!("{}", json!({ "admin": link }));
        } else {
            println!(
                "Adjutant is running; Ctrl+C stops it. Keep this admin link to yourself:\n\n  {link}\n"
            );
        }
        if !self.no_open && io::stdout().is_terminal() {
            // A server may have no browser, and the link is printed either way.
            drop(open::that_detached(&link));
        }
        // Everything that was acknowledged is on disk, so being killed is a clean way to stop.
        server.run().await?;
        Err(anyhow::anyhow!("the server stopped").into())
    }
}

fn default_folder() -> Result<PathBuf> {
    let folders = directories::ProjectDirs::from("", "", "Adjutant")
        .context("you have no home folder: give --data DIR")?;
    Ok(folders.data_local_dir().to_owned())
}

/// A file that a person wrote, or standard input for `-`.
fn read(path: &Path) -> Result<String> {
    let cannot_read = || format!("cannot read {}", path.display());
    let file: Box<dyn Read> = if path == "-" {
        Box::new(io::stdin())
    } else {
        Box::new(fs::File::open(path).with_context(cannot_read)?)
    };
    let text = io::read_to_string(file.take(LARGEST_BODY as u64 + 1)).with_context(cannot_read)?;
    if text.len() > LARGEST_BODY {
        return Err(Error::TooLarge(format!("{} may have {LARGEST_BODY} bytes", path.display())));
    }
    Ok(text)
}
