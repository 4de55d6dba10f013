//! A stored campaign whose missions are ready to fly.

use std::{io::Cursor, sync::Arc};

use adjutant_air::{
    Action, Campaign, Kind, Phase, Seat, Side, Unit,
    camp::Strength,
    plan::{Plan, Play},
    planner,
    rules::{BUILT_IN, Ruleset},
    tally::{Finding, Outcome, Tally},
    weather::Sky,
};
use adjutant_air_app::{
    AirApp, War,
    missions::{self, MissionFile, Pictures},
    results::{self, Sender, Submission},
    setup,
};
use adjutant_engine::content::Source;
use adjutant_host::{Host, Options, Report, Result, Service, mount};
use tempfile::TempDir;

pub use Side::{Allies, Axis};

pub use crate::server::Server;

pub struct Night {
    pub host: Host,
    id: String,
    folder: Arc<TempDir>,
}

/// How a campaign and its first week are to be.
#[derive(Clone, Copy)]
pub struct Orders {
    pub seed: u64,
    pub rules: fn(&mut Ruleset),
    /// Those of the Allies, and of the Axis.
    pub cards: [&'static [&'static str]; 2],
    pub plan: fn(Side, &mut Plan),
}

pub const USUAL: Orders = Orders { seed: 1, rules: |_| {}, cards: [&[], &[]], plan: |_, _| {} };

pub fn built_in_rules() -> Ruleset {
    Source { name: "built-in", text: BUILT_IN }.parse().unwrap()
}

fn services() -> Vec<Arc<dyn Service>> {
    vec![mount::<AirApp>()]
}

impl Night {
    pub fn usual() -> Self {
        Self::new(USUAL)
    }

    /// The sky is always clear, each side holds every card, and nothing is ever repaired.
    pub fn new(orders: Orders) -> Self {
        let mut rules = built_in_rules();
        rules
            .weather
            .iter_mut()
            .for_each(|(&sky, row)| row.percent = if sky == Sky::Clear { 100 } else { 0 });
        (rules.start.allies.cards, rules.start.axis.cards, rules.repairs.percent_per_hangar) =
            (15, 15, 0);
        (orders.rules)(&mut rules);
        let folder = Arc::new(tempfile::Builder::new().prefix("Łódź 飞行员").tempdir().unwrap());
        let host = Host::open(folder.path(), services()).unwrap();
        let options =
            Options { name: "Night".into(), seed: Some(orders.seed), bots: Vec::new(), pace: None };
        let id = host
            .create::<Campaign>(setup::resolve(rules).unwrap(), options, |_| Ok(()))
            .unwrap()
            .about
            .id;
        let night = Self { host, id, folder };
        night.until(Phase::Planning).plan(orders);
        night
    }

    pub fn plan(&self, orders: Orders) -> &Self {
        for (side, cards) in Side::BOTH.into_iter().zip(orders.cards) {
            let war = self.war();
            let (rules, view) = (&war.setup.rules, war.view(Seat::Commander(side)));
            let plays =
                cards.iter().map(|name| Play::new(rules, rules.card(name).unwrap(), [])).collect();
            let mut plan = planner::plan(&view.command(&war.setup).unwrap(), plays);
            (orders.plan)(side, &mut plan);
            self.act(Seat::Commander(side), &Action::Plan(Box::new(plan)));
        }
        self.until(Phase::Missions)
    }

    /// The same data folder, opened by a new program.
    pub fn restarted(self) -> Self {
        let Self { host, id, folder } = self;
        drop(host);
        Self { host: Host::open(folder.path(), services()).unwrap(), id, folder }
    }

    pub fn war(&self) -> War {
        self.host.load(&self.id).unwrap()
    }

    pub fn act(&self, seat: Seat, action: &Action) {
        self.host.act(self.war(), seat, None, action).unwrap_or_else(|error| panic!("{error}"));
    }

    pub fn until(&self, phase: Phase) -> &Self {
        self.host
            .update(self.war(), |war| {
                war.play_bots(|war, _| {
                    (war.view(Seat::Public).phase != phase).then_some(adjutant_engine::Skill::Plain)
                })
            })
            .unwrap();
        self
    }

    pub fn file(&self, attacker: Side) -> MissionFile {
        missions::write(&self.host, &self.war(), attacker, Pictures::Without).unwrap()
    }

    pub fn serve(&self, attacker: Side) -> Server {
        self.serve_at(attacker, 19)
    }

    pub fn serve_at(&self, attacker: Side, hour: u32) -> Server {
        let file = self.file(attacker);
        Server::start(&file.file_name, &file.bytes, hour)
    }

    pub fn try_import(&self, files: &[impl AsRef<[u8]>]) -> Result<Report> {
        let files = files
            .iter()
            .map(|file| Submission::read("file", Cursor::new(file)))
            .collect::<Result<Vec<_>>>()?;
        results::import(&self.host, self.war(), &files, Sender::Person)
    }

    pub fn import(&self, file: impl AsRef<[u8]>) -> Tally {
        let report = self.try_import(&[file]).unwrap_or_else(|error| panic!("{error}"));
        self.tally(serde_json::from_value(report.json["missions"][0]["attacker"].clone()).unwrap())
    }

    /// Flies the Allied attack, stops the server and reads its log.
    pub fn fly(&self, scenario: &str) -> (Server, Tally) {
        let server = self.serve(Allies);
        server.play(scenario).play("dcs.run(15) dcs.stop()");
        let tally = self.import(server.log());
        assert!(!remarks(&tally).contains("met an error"), "{}", remarks(&tally));
        (server, tally)
    }

    pub fn tally(&self, attacker: Side) -> Tally {
        self.war().view(Seat::Referee).missions[attacker]
            .as_ref()
            .unwrap()
            .operation
            .unwrap()
            .tally
            .clone()
            .unwrap()
    }

    /// Closes the results, with nothing happening in a mission that has no tally.
    pub fn close(&self) -> &Self {
        for attacker in Side::BOTH {
            if self.war().view(Seat::Referee).missions[attacker]
                .as_ref()
                .is_some_and(|mission| mission.tally.is_none())
            {
                self.act(Seat::Referee, &Action::Report { attacker, tally: Tally::default() });
            }
        }
        self.until(Phase::Building)
    }

    pub fn strength(&self, side: Side) -> Strength {
        self.war().view(Seat::Referee).camps[side].unwrap().strength()
    }

    pub fn revision(&self) -> u64 {
        self.war().revision(Seat::Referee)
    }
}

/// The finding on the unit that a Lua expression names, such as `allies.slot[1]`.
pub fn finding<'a>(tally: &'a Tally, server: &Server, unit: &str) -> Option<&'a Finding> {
    let unit: Unit = server.get::<String>(unit).parse().unwrap();
    tally.findings.iter().find(|finding| finding.unit == unit)
}

/// Its outcome, and whether a person is asked about it.
pub fn verdict(tally: &Tally, server: &Server, unit: &str) -> (Outcome, bool) {
    finding(tally, server, unit)
        .map_or((Outcome::Ready, false), |finding| (finding.outcome, finding.question.is_some()))
}

pub fn count(tally: &Tally, side: Side, kind: Kind, outcome: Outcome) -> usize {
    tally
        .findings
        .iter()
        .filter(|finding| {
            (finding.unit.side, finding.unit.kind, finding.outcome) == (side, kind, outcome)
        })
        .count()
}

pub fn remarks(tally: &Tally) -> String {
    tally.remarks.iter().map(|remark| format!("{}\n", remark.text)).collect()
}
