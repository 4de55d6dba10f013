//! A data folder, and the program running on it.

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::stand_in;

pub const SEATS: [&str; 7] =
    ["referee", "organiser", "allies", "axis", "allies-pilots", "axis-pilots", "public"];

pub struct Installation(TempDir);

/// A process that is killed when this is dropped.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

pub struct Served {
    process: Running,
    pub admin: String,
    pub origin: String,
}

impl Installation {
    pub fn new() -> Self {
        Self(tempfile::Builder::new().prefix("Zażółć 飞行员 ").tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_adjutant"));
        command.current_dir(self.0.path()).args(arguments).env("ADJUTANT_DATA", self.path("data"));
        command
    }

    /// What the command printed, or else what it complained of.
    pub fn text(&self, arguments: &[&str]) -> Result<String, String> {
        let output = self.command(arguments).output().unwrap();
        let [out, complaint] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(
            output.status.success() || out.is_empty() && !complaint.contains("panicked"),
            "{out}{complaint}"
        );
        if output.status.success() { Ok(out) } else { Err(complaint) }
    }

    pub fn json(&self, arguments: &[&str]) -> Value {
        serde_json::from_str(
            &self
                .text(&[arguments, &["--json"]].concat())
                .unwrap_or_else(|complaint| panic!("{complaint}")),
        )
        .unwrap()
    }

    pub fn refusal(&self, arguments: &[&str]) -> String {
        self.text(arguments).unwrap_err()
    }

    /// A practice campaign under a sky that is always clear, and its id.
    pub fn campaign(&self) -> String {
        let rules = self
            .text(&["rules", "air"])
            .unwrap()
            .replace("percent = 35,", "percent = 50,")
            .replace("{ percent = 25, range = [6", "{ percent = 0, range = [6");
        fs::write(
            self.path("rules.toml"),
            rules.replace("{ percent = 5, range = [9", "{ percent = 0, range = [9"),
        )
        .unwrap();
        self.json(&["new", "air", "--seed", "1", "--rules", "rules.toml"])["id"]
            .as_str()
            .unwrap()
            .to_owned()
    }

    pub fn act(&self, game: &str, seat: &str, action: &Value) {
        let mut child = self
            .command(&["act", game, "--as", seat, "-"])
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        child.stdin.take().unwrap().write_all(action.to_string().as_bytes()).unwrap();
        assert!(child.wait().unwrap().success());
    }

    pub fn link(&self, game: &str, seat: &str) -> String {
        self.json(&["links", game])["links"][seat].as_str().unwrap().to_owned()
    }

    pub fn serve(&self) -> Served {
        self.serve_with(&["--listen", "127.0.0.1:0"])
    }

    pub fn serve_with(&self, options: &[&str]) -> Served {
        Served::by(self.command(&[&["serve", "--json"], options].concat()))
    }

    /// Runs SQL on the database behind the program's back.
    pub fn database(&self) -> rusqlite::Connection {
        rusqlite::Connection::open(self.path("data/adjutant.db")).unwrap()
    }
}

impl Served {
    /// The most memory that it has held, in MB, where the system says.
    #[allow(dead_code, reason = "the benchmarks use it")]
    pub fn peak_memory(&self) -> Option<u64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.process.0.id())).ok()?;
        let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
        Some(line.trim().trim_end_matches(" kB").parse::<u64>().ok()? >> 10)
    }

    pub fn by(mut command: Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let admin =
            serde_json::from_str::<Value>(&line).unwrap()["admin"].as_str().unwrap().to_owned();
        Self {
            process: Running(child),
            origin: admin[..admin.find("/admin").unwrap()].to_owned(),
            admin,
        }
    }
}

/// A proposed action, without any cards and what follows from them.
pub fn without_cards(mut action: Value) -> Value {
    if let Some(plan) = action.get_mut("plan") {
        (plan["cards"], plan["convoys"]) = (json!([]), json!([]));
        plan["attack"]["flights"]
            .as_array_mut()
            .unwrap()
            .iter_mut()
            .for_each(|flight| flight["start"] = json!("cold"));
    }
    action
}

/// Flies a mission file in the stand-in for DCS.
pub fn fly(miz: &Path, hour: u32, scenario: &str) -> stand_in::Server {
    let server = stand_in::Server::start(
        miz.file_name().unwrap().to_str().unwrap(),
        &fs::read(miz).unwrap(),
        hour,
    );
    server.play(scenario);
    server
}

#[derive(Debug, Clone, PartialEq)]
pub struct Reply {
    pub status: u16,
    pub headers: ureq::http::HeaderMap,
    pub body: String,
}

impl Reply {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap_or_else(|_| panic!("{self:?}"))
    }
}

pub fn agent() -> ureq::Agent {
    ureq::Agent::config_builder().http_status_as_error(false).proxy(None).build().into()
}

pub fn try_request(
    method: &str,
    url: &str,
    headers: &[(&str, &str)],
    body: &[u8],
) -> Result<Reply, ureq::Error> {
    let request = headers
        .iter()
        .fold(ureq::http::Request::builder().method(method).uri(url), |request, &(name, value)| {
            request.header(name, value)
        });
    let (head, mut body) = if method == "GET" {
        agent().run(request.body(())?)
    } else {
        agent().run(request.body(body)?)
    }?
    .into_parts();
    Ok(Reply {
        status: head.status.as_u16(),
        headers: head.headers,
        body: String::from_utf8_lossy(&body.read_to_vec()?).into_owned(),
    })
}

pub fn get(url: &str) -> Reply {
    try_request("GET", url, &[], b"").unwrap()
}

pub fn send(method: &str, url: &str, body: &Value) -> Reply {
    try_request(method, url, &[], body.to_string().as_bytes()).unwrap()
}

pub fn post(url: &str, body: &Value) -> Reply {
    send("POST", url, body)
}

/// Takes an action that must be legal.
pub fn act(link: &str, action: &Value) -> Value {
    let reply = post(&format!("{link}/api/actions"), action);
    assert_eq!(reply.status, 200, "{}", reply.body);
    reply.json()
}

/// The revisions that a seat's live updates announce.
pub fn live(link: &str) -> impl Iterator<Item = u64> + use<> {
    let stream = BufReader::new(
        agent().get(format!("{link}/api/live")).call().unwrap().into_body().into_reader(),
    );
    stream
        .lines()
        .map_while(Result::ok)
        .filter_map(|line| line.strip_prefix("data: ")?.parse().ok())
}

/// The texts of all that a seat has been told.
pub fn heard(link: &str) -> String {
    let events = get(&format!("{link}/api/events")).json();
    events["events"]
        .as_array()
        .unwrap()
        .iter()
        .map(|heard| format!("{}\n", heard["text"].as_str().unwrap()))
        .collect()
}

pub fn arrange(link: &str, arrangement: &Value) -> Reply {
    post(&format!("{link}/api/arrangements"), arrangement)
}

/// Waits for something that the server does in its own time.
pub fn eventually(what: &str, mut is_so: impl FnMut() -> bool) {
    let mut waits = (0..1200).map(|_| std::thread::sleep(std::time::Duration::from_millis(50)));
    assert!(waits.any(|()| is_so()), "it never came to pass that {what}");
}
