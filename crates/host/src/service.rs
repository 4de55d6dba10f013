//! The commands that every game has, written once and offered without the game's types.

use std::{
    marker::PhantomData,
    sync::Arc,
    time::{Duration, Instant},
};

use adjutant_engine::{Finished, Game, Role, Seat, Skill, simulate};
use axum::Router;
use clap::{ArgMatches, FromArgMatches, Subcommand};
use indicatif::ProgressBar;
use maud::Markup;
use rusqlite::Connection;
use schemars::SchemaGenerator;
use serde_json::{Value, json};

use crate::{
    App, Comparison, Error, Host, NewGame, Options, Report, Result, Running, Simulation, Until,
    journal,
    web::{self, Asset},
};

/// One kind of game, as the command line and the server see it.
pub trait Service: Send + Sync {
    fn name(&self) -> &'static str;

    fn rules(&self) -> &'static str;
    fn simulate(&self, request: &NewGame, simulation: Simulation) -> Result<Report>;
    /// Simulates an old and a new set-up side by side.
    fn compare(&self, requests: [&NewGame; 2], simulation: Simulation) -> Result<Report>;
    fn add_commands(&self, command_line: clap::Command) -> clap::Command;
    /// Runs the subcommand in `matches`, if it is this game's own.
    fn run(&self, matches: &ArgMatches, host: &dyn Fn() -> Result<Host>) -> Option<Result<Report>>;

    fn create(&self, host: &Host, request: &NewGame) -> Result<Report>;
    /// Every seat's link, after giving `revoke` a new one.
    fn links(&self, host: &Host, id: &str, revoke: Option<&str>) -> Result<Report>;
    fn status(&self, host: &Host, id: &str) -> Result<Report>;
    fn show(&self, host: &Host, id: &str, seat: &str) -> Result<Report>;
    fn propose(&self, host: &Host, id: &str, seat: &str) -> Result<Report>;
    fn act(&self, host: &Host, id: &str, seat: &str, action: &[u8]) -> Result<Report>;
    fn auto(&self, host: &Host, id: &str, until: Until) -> Result<Report>;
    /// Rewinds to a chapter, or lists them if none is given.
    fn rewind(&self, host: &Host, id: &str, chapter: Option<usize>) -> Result<Report>;
    fn verify(&self, host: &Host, id: &str) -> Result<Report>;
    /// Makes an arrangement as the referee, or only shows them all.
    fn arrange(&self, host: &Host, id: &str, arrangement: Option<&[u8]>) -> Result<Report>;

    /// Lets a strong bot take one decision, and says whether one was waited for.
    fn think(&self, host: &Host, id: &str, budget: Duration) -> Result<bool>;
    fn keep_time(&self, host: &Host, id: &str) -> Result<()>;
    /// Sends the next message of a seat's webhook.
    fn post(&self, host: &Host, id: &str, seat: &str) -> Result<()>;
    /// Whether a game that is being imported loads, and its dice are right.
    fn check(&self, host: &Host, db: &Connection, id: &str) -> Result<()>;

    fn routes(&self) -> Router<Host>;
    fn admin_routes(&self) -> Router<Host>;
    fn api_paths(&self, schemas: &mut SchemaGenerator) -> Value;
    fn assets(&self) -> &'static [Asset];
    fn home_card(&self, base: &str) -> Markup;
    /// The name of a game, its links for the admin to hand out, and its settings.
    fn admin_page(
        &self,
        host: &Host,
        id: &str,
        revoke_url: &str,
    ) -> Result<(String, Markup, Markup)>;
}

/// The service of an app.
pub fn mount<A: App>() -> Arc<dyn Service> {
    Arc::new(Mounted::<A>(PhantomData))
}

impl dyn Service {
    /// The one of `services` for a kind of game, such as `air`.
    pub fn find<'a>(services: &'a [Arc<Self>], kind: &str) -> Result<&'a Self> {
        let names = || services.iter().map(|service| service.name()).collect::<Vec<_>>().join(", ");
        let found =
            services.iter().find(|service| service.name().eq_ignore_ascii_case(kind.trim()));
        found.map(Arc::as_ref).ok_or_else(|| {
            Error::NotFound(format!("there is no game called {kind:?}; the games are: {}", names()))
        })
    }
}

struct Mounted<A>(PhantomData<A>);

impl<A: App<Game = G>, G: Game> Service for Mounted<A> {
    fn name(&self) -> &'static str {
        G::NAME
    }

    fn rules(&self) -> &'static str {
        A::RULES
    }

    fn simulate(&self, request: &NewGame, simulation: Simulation) -> Result<Report> {
        let Simulation { games, skill, .. } = simulation;
        check_bot::<G>(skill)?;
        let (setup, seeds, pool) = (A::setup(request)?, simulation.seeds()?, simulation.pool()?);
        let (progress, started) = (ProgressBar::new(games), Instant::now());
        let summarise = |Finished { state, actions }| {
            progress.inc(1);
            (A::summarise(&setup, state), actions)
        };
        let (summaries, actions): (Vec<_>, Vec<u64>) =
            pool.install(|| simulate(&setup, seeds, skill, summarise))?.into_iter().unzip();
        let (seconds, actions) = (started.elapsed().as_secs_f64(), actions.iter().sum::<u64>());
        progress.finish_and_clear();
        let Report { mut json, text } = A::balance(&setup, &summaries, seconds);
        [("games", json!(games)), ("actions", json!(actions)), ("seconds", json!(seconds))]
            .into_iter()
            .for_each(|(key, value)| json[key] = value);
        Ok(Report::new(
            json,
            format!("{games} games by {skill} bots: {actions} actions in {seconds:.2} s\n{text}"),
        ))
    }

    fn compare(&self, [old, new]: [&NewGame; 2], simulation: Simulation) -> Result<Report> {
        check_bot::<G>(simulation.skill)?;
        Ok(Comparison::in_terminal::<A>([&A::setup(old)?, &A::setup(new)?], simulation)?.report())
    }

    fn add_commands(&self, command_line: clap::Command) -> clap::Command {
        A::Command::augment_subcommands(command_line)
    }

    fn run(&self, matches: &ArgMatches, host: &dyn Fn() -> Result<Host>) -> Option<Result<Report>> {
        A::Command::has_subcommand(matches.subcommand_name()?)
            .then(|| A::run(A::Command::from_arg_matches(matches).map_err(Error::invalid)?, host))
    }

    fn create(&self, host: &Host, request: &NewGame) -> Result<Report> {
        self.links(host, &start::<A>(host, request)?.about.id, None)
    }

    fn links(&self, host: &Host, id: &str, revoke: Option<&str>) -> Result<Report> {
        let Running { about, setup, .. } = host.load::<G>(id)?;
        if let Some(seat) = revoke {
            host.replace_link(id, seat_named::<G>(seat)?)?;
        }
        let mut links = host.links::<G>(id)?;
        links.retain(|name, _| A::seats(&setup).iter().any(|seat| seat.to_string() == *name));
        let lines: String =
            links.iter().map(|(seat, link)| format!("\n  {seat:<14}{link}")).collect();
        let practice = if about.practice { " (practice: its dice can be foreseen)" } else { "" };
        Ok(Report::new(
            json!({ "id": id, "links": links }),
            format!("{}{practice}\nId: {id}\nGive each link only to its seat:{lines}", about.name),
        ))
    }

    fn status(&self, host: &Host, id: &str) -> Result<Report> {
        Ok(A::status(&host.load(id)?))
    }

    fn show(&self, host: &Host, id: &str, seat: &str) -> Result<Report> {
        let (game, seat) = (host.load(id)?, seat_named::<G>(seat)?);
        Ok(Report::new(game.seen(seat), A::describe(&game, seat)))
    }

    fn propose(&self, host: &Host, id: &str, seat: &str) -> Result<Report> {
        let action = host.load::<G>(id)?.proposal(seat_named::<G>(seat)?);
        let action =
            action.ok_or_else(|| Error::Invalid(format!("the game is not waiting for {seat}")))?;
        Ok(Report::new(&action, serde_json::to_string_pretty(&action)?))
    }

    fn act(&self, host: &Host, id: &str, seat: &str, action: &[u8]) -> Result<Report> {
        let (seat, action) = (seat_named::<G>(seat)?, web::parse_json::<G::Action>(action)?);
        let acted = host.act(host.load::<G>(id)?, seat, None, &action)?;
        let text: Vec<_> = acted.events.iter().map(|heard| heard.text.as_str()).collect();
        Ok(Report::new(&acted, text.join("\n")))
    }

    fn auto(&self, host: &Host, id: &str, until: Until) -> Result<Report> {
        let (game, actions) = host.update(host.load::<G>(id)?, |game| {
            let is_reached = A::goal(game, until);
            game.play_bots(|game, _| (!is_reached(game)).then_some(Skill::Plain))
        })?;
        let Report { mut json, text } = A::status(&game);
        json["actions"] = json!(actions);
        Ok(Report::new(json, format!("Bots took {actions} actions.\n{text}")))
    }

    fn rewind(&self, host: &Host, id: &str, chapter: Option<usize>) -> Result<Report> {
        if let Some(number) = chapter {
            return Ok(A::status(
                &host.update(host.load(id)?, |game| host.rewind(game, number))?.0,
            ));
        }
        let chapters = host.chapters(&host.load::<G>(id)?)?;
        let lines: String = chapters
            .iter()
            .map(|chapter| format!("{:>4}  {}\n", chapter.number, chapter.name))
            .collect();
        Ok(Report::new(json!({ "chapters": chapters }), lines))
    }

    fn verify(&self, host: &Host, id: &str) -> Result<Report> {
        let game = host.load::<G>(id)?;
        let verdict = host.verify(&game)?;
        if !verdict.ok {
            return Err(Error::Invalid(verdict.faults.join("\n")));
        }
        let (commitment, seed) = (&game.about.commitment, game.seen(G::Seat::REFEREE).seed);
        let text = format!(
            "All {} rolls follow from the seed, whose SHA-256 is {commitment}.",
            verdict.rolls
        );
        Ok(Report::new(
            json!({ "ok": verdict.ok, "rolls": verdict.rolls, "commitment": commitment, "seed": seed }),
            text,
        ))
    }

    fn arrange(&self, host: &Host, id: &str, arrangement: Option<&[u8]>) -> Result<Report> {
        let at = host.seat_at(host.load(id)?, G::Seat::REFEREE)?;
        let arranged = match arrangement {
            Some(json) => at.arrange::<A>(web::parse_json(json)?),
            None => at.arranged::<A>(),
        }?;
        Ok(Report::new(&arranged, serde_json::to_string_pretty(&arranged)?))
    }

    fn think(&self, host: &Host, id: &str, budget: Duration) -> Result<bool> {
        host.think::<G>(id, budget)
    }

    fn keep_time(&self, host: &Host, id: &str) -> Result<()> {
        host.keep_time::<A>(id)
    }

    fn post(&self, host: &Host, id: &str, seat: &str) -> Result<()> {
        host.post::<A, G>(id, seat_named::<G>(seat)?)
    }

    fn check(&self, host: &Host, db: &Connection, id: &str) -> Result<()> {
        let verdict = journal::verify(db, &host.load_from::<G>(db, id)?)?;
        verdict.faults.into_iter().next().map_or(Ok(()), |fault| Err(Error::Invalid(fault)))
    }

    fn routes(&self) -> Router<Host> {
        web::api::routes::<A>().merge(A::seat_routes())
    }

    fn admin_routes(&self) -> Router<Host> {
        A::admin_routes()
    }

    fn api_paths(&self, schemas: &mut SchemaGenerator) -> Value {
        let own = A::api_paths(schemas);
        web::openapi::game_paths::<G>(schemas, own)
    }

    fn assets(&self) -> &'static [Asset] {
        A::ASSETS
    }

    fn home_card(&self, base: &str) -> Markup {
        A::home_card(base)
    }

    fn admin_page(
        &self,
        host: &Host,
        id: &str,
        revoke_url: &str,
    ) -> Result<(String, Markup, Markup)> {
        let at = host.seat_at(host.load(id)?, G::Seat::REFEREE)?;
        let links = web::link_list::<A>(host, &at.game, &A::seats(&at.game.setup), revoke_url)?;
        Ok((at.game.about.name.clone(), links, web::settings::<A, G>(&at)?))
    }
}

/// Starts the game that `request` asks for.
pub fn start<A: App>(host: &Host, request: &NewGame) -> Result<Running<A::Game>> {
    let setup = A::setup(request)?;
    let bots = request.bots.iter().map(|text| {
        let (name, skill) = text.split_once('=').unwrap_or((text, "plain"));
        let (seat, skill) = (
            seat_named::<A::Game>(name)?,
            skill.trim().parse().map_err(|_| {
                Error::Invalid(format!("a bot is random, plain or strong, not {skill:?}"))
            })?,
        );
        if seat.role() == Role::Crowd || !A::seats(&setup).contains(&seat) {
            return Err(Error::Invalid(format!(
                "{seat} does not play in this game, so takes no bot"
            )));
        }
        check_bot::<A::Game>(skill).map(|()| (seat, skill))
    });
    let (bots, name) = (
        bots.collect::<Result<_>>()?,
        request.name.clone().unwrap_or_else(|| A::default_name(&setup)),
    );
    host.create(setup, Options { name, seed: request.seed, bots, pace: request.pace }, |_| Ok(()))
}

pub(crate) fn check_bot<G: Game>(skill: Skill) -> Result<()> {
    match G::BEST_BOT {
        Some(best) if skill <= best => Ok(()),
        _ => Err(Error::Invalid(format!("this game has no {skill} bot"))),
    }
}

pub(crate) fn seat_named<G: Game>(name: &str) -> Result<G::Seat> {
    let seats = || G::Seat::ALL.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ");
    G::Seat::named(name).ok_or_else(|| {
        Error::Invalid(format!("there is no seat called {name:?}; the seats are: {}", seats()))
    })
}
