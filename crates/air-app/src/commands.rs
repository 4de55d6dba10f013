//! The subcommands that only the air campaign has.

use std::{
    fs,
    io::Read,
    path::{Path, PathBuf},
};

use adjutant_air::{
    Campaign, Seat, Setup,
    words::{count, list},
};
use adjutant_engine::{Skill, content::Source};
use adjutant_host::{App, Comparison, Host, NewGame, Report, Result, Simulation, read_text};
use anyhow::Context;
use rayon::prelude::*;
use serde_json::json;

use crate::{
    AirApp, War,
    amendment::Amendment,
    lab, link,
    missions::{self, MissionFile, Pictures},
    results::{self, Sender, Submission},
    rulebook, setup,
};

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Write this week's two mission files
    Missions {
        game: String,
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
        /// Leave out briefing pictures and kneeboards
        #[arg(long)]
        no_pictures: bool,
    },
    /// Read dcs.log, debrief.log or Tacview files into this week's tallies
    Results {
        game: String,
        #[arg(required = true)]
        files: Vec<PathBuf>,
    },
    /// Say what a mission, log or recording of DCS holds
    Inspect { file: PathBuf },
    /// Write a ten-minute mission that tests your server; give its log to `results`
    Rehearsal {
        game: String,
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
    },
    /// Build missions on your own .miz; without a file, on an empty map again
    Base { game: String, file: Option<PathBuf> },
    /// Write the optional server hook that holds each DCS account to one life
    Hook {
        /// The server's Scripts/Hooks folder
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
    },
    /// On the DCS machine: keep fetching the week's missions, and sending their results
    Link {
        /// The server's folder in Saved Games, which holds Logs and Missions
        #[arg(long, value_name = "DIR")]
        dcs: PathBuf,
        /// The organiser's or the referee's link
        link: String,
        /// Do one round and stop
        #[arg(long)]
        once: bool,
    },
    /// Change a running campaign's rules; without --rules, print those in force
    Amend {
        game: String,
        #[arg(long, value_name = "FILE")]
        rules: Option<PathBuf>,
        /// [default: the next]
        #[arg(long, value_name = "N", requires = "rules")]
        from_week: Option<u32>,
    },
    /// Let bots compare a campaign's rules with new ones
    Lab {
        game: String,
        #[arg(long, value_name = "FILE")]
        rules: PathBuf,
        #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(2..=1_000_000))]
        games: u64,
        /// Fit the battle model to the missions that this campaign has flown
        #[arg(long)]
        flown: bool,
    },
    /// Print the air campaign's rulebook as Markdown, with a game's numbers if one is given
    Rulebook { game: Option<String> },
}

impl Command {
    /// Runs the command. `host` opens the data folder, which only some of them need.
    pub fn run(self, host: &dyn Fn() -> Result<Host>) -> Result<Report> {
        match self {
            Self::Missions { game, out, no_pictures } => {
                let host = host()?;
                let (war, pictures) = (
                    host.load(&game)?,
                    if no_pictures { Pictures::Without } else { Pictures::With },
                );
                let attackers = missions::attackers(&war.view(Seat::Referee))?;
                save(
                    &out,
                    &attackers
                        .into_par_iter()
                        .map(|attacker| missions::write(&host, &war, attacker, pictures))
                        .collect::<Result<Vec<_>>>()?,
                )
            }
            Self::Amend { game, rules: None, .. } => {
                let text = toml::to_string(&host()?.load::<Campaign>(&game)?.setup.rules)
                    .context("cannot write the rules")?;
                Ok(Report::new(json!({ "rules": text }), text.clone()))
            }
            Self::Amend { game, rules: Some(file), from_week } => {
                let host = host()?;
                let war = host.load(&game)?;
                let (rules, from_week) = (
                    read_rules(&war, &file)?.rules,
                    from_week.unwrap_or(war.view(Seat::Public).week + 1),
                );
                let (_, notice) = host
                    .update(war, |war| Amendment { from_week, rules: rules.clone() }.enact(war))?;
                Ok(Report::new(json!({ "notice": notice }), notice.clone()))
            }
            Self::Lab { game, rules, games, flown } => {
                let host = host()?;
                let war = host.load(&game)?;
                let (setups, remarks) =
                    lab::prepare(&host, &war, read_rules(&war, &rules)?, flown)?;
                let simulation = Simulation { games, seed: 1, threads: 0, skill: Skill::Plain };
                let mut comparison =
                    Comparison::in_terminal::<AirApp>(setups.each_ref(), simulation)?;
                comparison.remarks.extend(remarks);
                Ok(comparison.report())
            }
            Self::Rehearsal { game, out } => {
                let host = host()?;
                save(&out, &[missions::rehearsal::write(&host, &host.load(&game)?)?])
            }
            Self::Results { game, files } => {
                let host = host()?;
                let war = host.load(&game)?;
                let files = files
                    .iter()
                    .map(|path| Submission::read(&path.display().to_string(), open(path)?))
                    .collect::<Result<Vec<_>>>()?;
                results::import(&host, war, &files, Sender::Person)
            }
            Self::Inspect { file } => results::inspect(&file.display().to_string(), open(&file)?),
            Self::Base { game, file } => {
                let (host, mut bytes) = (host()?, Vec::new());
                if let Some(path) = file
                    && open(&path)?.take(missions::base::LARGEST + 1).read_to_end(&mut bytes)? == 0
                {
                    return Err(adjutant_host::Error::Invalid(format!(
                        "{} is empty",
                        path.display()
                    )));
                }
                let summary = missions::base::set(&host, host.load(&game)?, &bytes)?;
                Ok(Report::new(json!({ "summary": summary }), &summary))
            }
            Self::Hook { out } => {
                let path = write(&out, missions::HOOK_FILE_NAME, missions::HOOK.as_bytes())?;
                Ok(Report::new(
                    json!({ "path": path }),
                    format!("Wrote {}. DCS loads hooks when it starts.", path.display()),
                ))
            }
            Self::Link { dcs, link, once } => link::run(&dcs, &link, once),
            Self::Rulebook { game } => {
                let setup = match game {
                    Some(game) => host()?.load::<Campaign>(&game)?.setup,
                    None => AirApp::setup(&NewGame::default())?.into(),
                };
                let text = rulebook::markdown(&setup.rules);
                Ok(Report::new(json!({ "markdown": text }), &text))
            }
        }
    }
}

fn open(path: &Path) -> Result<fs::File> {
    let file = fs::File::open(path).and_then(|file| {
        if file.metadata()?.is_dir() {
            Err(std::io::ErrorKind::IsADirectory.into())
        } else {
            Ok(file)
        }
    });
    Ok(file.with_context(|| format!("cannot read {}", path.display()))?)
}

/// Writes a file beside its place and then moves it there, so that DCS never meets half of it.
pub(crate) fn write(folder: &Path, name: &str, bytes: &[u8]) -> Result<PathBuf> {
    let (path, partial) = (folder.join(name), folder.join(format!("{name}.part")));
    let written = fs::create_dir_all(folder)
        .and_then(|()| fs::write(&partial, bytes))
        .and_then(|()| fs::rename(&partial, &path));
    written.with_context(|| format!("cannot write {}", path.display()))?;
    Ok(path)
}

fn save(folder: &Path, files: &[MissionFile]) -> Result<Report> {
    let (mut missions, mut lines) = (Vec::new(), Vec::new());
    for file in files {
        let path = write(folder, &file.file_name, &file.bytes)?;
        let needs = if file.required_modules.is_empty() {
            String::new()
        } else {
            format!("; everyone needs {}", list(&file.required_modules))
        };
        lines.push(format!("{} ({}{needs})", path.display(), count(file.units, "unit")));
        missions.push(json!({
            "path": path.display().to_string(),
            "units": file.units,
            "required_modules": file.required_modules,
        }));
    }
    Ok(Report::new(json!({ "missions": missions }), lines.join("\n")))
}

fn read_rules(war: &War, file: &Path) -> Result<Setup> {
    let (name, text) = (file.display().to_string(), read_text(file)?);
    setup::read(Source { name: &name, text: &text }, Some(&war.setup.rules.theatre))
}
