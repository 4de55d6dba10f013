//! Carrying out the commands that every game has.

use std::{
    fs,
    io::{self, IsTerminal},
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use adjutant_host::{
    Host, NewGame, Pace, Report, Result, Service, Simulation, read_text, web::Server,
};
use anyhow::Context;
use clap::{ArgMatches, CommandFactory};
use serde_json::json;

use crate::args::{Cli, Command, Rules, Serve, Sitting, THINKING_MS};

/// The common commands, and each game's own.
pub fn command_line(games: &[Arc<dyn Service>]) -> clap::Command {
    let about = Cli::command().get_about().cloned().unwrap_or_default();
    games.iter().fold(Cli::command(), |line, game| game.add_commands(line)).about(about)
}

impl Cli {
    pub fn run(self, games: &[Arc<dyn Service>], matches: &ArgMatches) -> Result<Report> {
        let kind = |name: &str| <dyn Service>::find(games, name);
        let folder = || self.data.clone().map_or_else(default_folder, Ok);
        let open = || Host::open(&folder()?, games.to_vec());
        if let Some(report) = games.iter().find_map(|game| game.run(matches, &open)) {
            return report;
        }
        let on = |id: &str, command: &dyn Fn(&dyn Service, &Host) -> Result<Report>| {
            let host = open()?;
            command(host.service_of(id)?, &host)
        };
        match self.command.unwrap_or(Command::Serve(self.serve)) {
            Command::Serve(options) => options.run(open()?, self.json),
            Command::New { rules, seed, name, bots, names, deadline, fallback } => {
                let pace = deadline.map(|hours| Pace { hours, fallback });
                kind(&rules.kind)?.create(
                    &open()?,
                    &NewGame {
                        name,
                        seed,
                        bots,
                        names,
                        pace,
                        ..rules.request(rules.rules.as_deref())?
                    },
                )
            }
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
                on(&game, &|service, host| {
                    let report = service.act(host, &game, &seat, read_text(&file)?.as_bytes())?;
                    // No server need be running to answer for the strong bots.
                    while service.think(host, &game, Duration::from_millis(THINKING_MS))? {}
                    Ok(report)
                })
            }
            Command::Arrange { game, file } => on(&game, &|service, host| {
                service.arrange(
                    host,
                    &game,
                    file.as_deref().map(read_text).transpose()?.as_deref().map(str::as_bytes),
                )
            }),
            Command::Auto { game, until } => {
                on(&game, &|service, host| service.auto(host, &game, until))
            }
            Command::Rewind { game, chapter } => {
                on(&game, &|service, host| service.rewind(host, &game, chapter))
            }
            Command::Verify { game } => on(&game, &|service, host| service.verify(host, &game)),
            Command::Simulate { rules, games, seed, threads, bots, compare } => {
                let simulation = Simulation {
                    games,
                    seed,
                    threads: threads.map_or(0, usize::from),
                    skill: bots,
                };
                let (game, request) = (kind(&rules.kind)?, rules.request(rules.rules.as_deref())?);
                match compare {
                    Some(file) => {
                        game.compare([&request, &rules.request(Some(&file))?], simulation)
                    }
                    None => game.simulate(&request, simulation),
                }
            }
            Command::Export { game, out } => {
                open()?.export(&game, &out)?;
                Ok(Report::new(
                    json!({ "id": game, "path": out.display().to_string() }),
                    format!("Wrote {}. It holds every side's secrets.", out.display()),
                ))
            }
            Command::Import { file } => {
                let host = open()?;
                let id = host.import(&file, &file.display().to_string())?;
                host.service_of(&id)?.links(&host, &id, None)
            }
            Command::Backup => {
                let path = open()?.back_up()?;
                Ok(Report::new(json!({ "path": path }), format!("Wrote {}.", path.display())))
            }
            Command::Restore { file } => restore(&folder()?, &file),
            Command::Connect { url: Some(url), out } => connect(&open()?, &url, &out),
            Command::Connect { url: None, .. } => {
                Ok(Report::new(json!({ "reachable": true }), open()?.check_public_url()?))
            }
            Command::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut command_line(games), "adjutant", &mut script);
                let script = String::from_utf8_lossy(&script);
                Ok(Report::new(json!({ "script": script }), &script))
            }
        }
    }
}

impl Rules {
    fn request(&self, file: Option<&Path>) -> Result<NewGame> {
        let (rules, rules_name) =
            (file.map(read_text).transpose()?, file.map(|path| path.display().to_string()));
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
    fn run(self, host: Host, json: bool) -> Result<Report> {
        // Each request's work takes one of these threads, and each of those may open the database.
        tokio::runtime::Builder::new_multi_thread()
            .max_blocking_threads(64)
            .enable_all()
            .build()?
            .block_on(self.serve(host, json))
    }

    async fn serve(self, host: Host, json: bool) -> Result<Report> {
        tracing_subscriber::fmt().with_writer(io::stderr).init();
        let opens_browser = !self.no_open && !json && io::stdout().is_terminal();
        let server =
            match Server::bind(host.clone(), &self.listen, self.public_url.as_deref()).await {
                // A second double-click should lead to the program, not to an error.
                Err(error) if opens_browser && self.public_url.is_none() => {
                    let link = host.running_admin_link().ok_or(error)?;
                    drop(open::that_detached(&link));
                    return Ok(Report::new(
                        (),
                        format!("Adjutant is already running. Its admin link is {link}"),
                    ));
                }
                bound => bound?,
            };
        let link = server.admin_link();
        if json {
            println!("{}", json!({ "admin": link }));
        } else {
            println!(
                "Adjutant is running; Ctrl+C stops it. Keep this admin link to yourself:\n\n  \
                 {link}\n"
            );
        }
        if opens_browser {
            // A server may have no browser, and the link is printed either way.
            drop(open::that_detached(&link));
        }
        // Everything that was acknowledged is on disk, so being killed is a clean way to stop.
        match server.run(Duration::from_millis(self.think)).await? {}
    }
}

fn default_folder() -> Result<PathBuf> {
    let folders = directories::ProjectDirs::from("", "", "Adjutant")
        .context("you have no home folder: give --data DIR")?;
    Ok(folders.data_local_dir().to_owned())
}

fn restore(folder: &Path, file: &Path) -> Result<Report> {
    let restored = adjutant_host::restore(folder, file)?;
    let mut text = format!("Restored {}.", file.display());
    if let Some(path) = &restored.replaced {
        text += &format!(" What it replaced is in {}.", path.display());
    }
    if restored.needs_restart {
        text += "\nIts links are back too. If Adjutant is running, start it again.";
    }
    Ok(Report::new(restored, text))
}

fn connect(host: &Host, url: &str, out: &Path) -> Result<Report> {
    fs::create_dir_all(out).with_context(|| format!("cannot make {}", out.display()))?;
    host.set_public_url(url)?;
    let mut paths = Vec::new();
    for (name, text) in host.server_files()? {
        let path = out.join(name);
        // It may be one that someone has edited.
        if !fs::read_to_string(&path).is_ok_and(|old| old == text) {
            fs::File::create_new(&path)
                .and_then(|mut file| io::Write::write_all(&mut file, text.as_bytes()))
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
        paths.push(path);
    }
    let text = format!(
        "Wrote {} and {}.\nStart Adjutant and Caddy, then run `adjutant connect` to check the \
         address.",
        paths[0].display(),
        paths[1].display()
    );
    Ok(Report::new(json!({ "files": paths }), text))
}
