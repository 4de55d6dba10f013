//! `adjutant link`, on the DCS machine: missions come down, and records go up.

mod spool;

use std::{collections::HashMap, path::Path, thread, time::Duration};

use adjutant_host::{Error, Report, Result};
use anyhow::{Context, anyhow};
use serde_json::{Value, json};
use ureq::{Agent, Body, http::Response};

use self::spool::Spool;
use crate::{commands, pages::chores::Offer, stamp::Stamp};

const ROUND: Duration = Duration::from_secs(3);
const PATIENCE: Duration = Duration::from_secs(120);
const LARGEST_MISSION: u64 = 256 << 20;

struct Link<'a> {
    agent: Agent,
    url: &'a str,
    dcs: &'a Path,
    spool: Spool,
    /// The version of each mission file that has been fetched.
    fetched: HashMap<String, String>,
    done: Vec<String>,
}

/// Works until the link is refused, or for one round if `once`. Whatever else fails is tried again.
pub fn run(dcs: &Path, url: &str, once: bool) -> Result<Report> {
    let url = url.trim().trim_end_matches('/');
    if !url.starts_with("http") || !url.contains("/air/") {
        return Err(Error::invalid(
            "that is not an organiser's link: it looks like https://HOST/air/GAME.organiser.CODE",
        ));
    }
    if !dcs.is_dir() {
        return Err(Error::Invalid(format!(
            "{} is not a folder: name the server's folder in Saved Games",
            dcs.display()
        )));
    }
    let agent = Agent::config_builder()
        .http_status_as_error(false)
        .max_redirects(0)
        .timeout_global(Some(PATIENCE))
        .build()
        .into();
    let mut link = Link {
        agent,
        url,
        dcs,
        spool: Spool::open(&dcs.join("Logs"))?,
        fetched: HashMap::new(),
        done: Vec::new(),
    };
    let mut last_trouble = String::new();
    loop {
        // A mission file that cannot be written must not hold the records up, nor the reverse.
        let outcome = link.send_records().and(link.fetch_missions());
        if once {
            return outcome
                .map(|()| Report::new(json!({ "done": link.done }), link.done.join("\n")));
        }
        link.done.drain(..).for_each(|line| println!("{line}"));
        match outcome {
            Err(Error::Internal(trouble)) => {
                let trouble = format!("{trouble:#}");
                if trouble != std::mem::replace(&mut last_trouble, trouble.clone()) {
                    eprintln!("{trouble}; trying again");
                }
            }
            Err(refusal) => return Err(refusal),
            Ok(()) => last_trouble.clear(),
        }
        thread::sleep(ROUND);
    }
}

impl Link<'_> {
    fn fetch_missions(&mut self) -> Result<()> {
        let offers: Vec<Offer> =
            accepted(self.agent.get(format!("{}/api/missions", self.url)).call())?
                .body_mut()
                .read_json()
                .context("this is not Adjutant's answer")?;
        for offer in offers {
            // The name is made anew from its stamp, so that no answer can name another file.
            let file_name = Stamp::in_file_name(&offer.file_name)
                .context("this is not Adjutant's answer")?
                .file_name();
            let folder = self.dcs.join("Missions");
            if self.fetched.get(&file_name) != Some(&offer.version)
                || !folder.join(&file_name).exists()
            {
                let mut response = accepted(
                    self.agent
                        .post(format!("{}/api/missions/{}", self.url, offer.attacker))
                        .send_empty(),
                )?;
                let bytes = response
                    .body_mut()
                    .with_config()
                    .limit(LARGEST_MISSION)
                    .read_to_vec()
                    .context("the mission file broke off")?;
                self.done.push(format!(
                    "Wrote {}",
                    commands::write(&folder, &file_name, &bytes)?.display()
                ));
                self.fetched.insert(file_name, offer.version);
            }
        }
        Ok(())
    }

    fn send_records(&mut self) -> Result<()> {
        self.spool.follow()?;
        while let Some(records) = self.spool.next_to_send()? {
            let request = self.agent.post(format!("{}/api/results?unattended=true", self.url));
            match accepted(request.send(&records[..])) {
                Ok(mut response) => self.done.extend(
                    response.body_mut().read_json::<Value>().context("the answer broke off")?
                        ["summary"]
                        .as_str()
                        .map(str::to_owned),
                ),
                // A log holds other weeks, and runs that nobody flew: sending those again is no use.
                Err(Error::Invalid(why)) => self.done.push(format!("Not used: {why}")),
                Err(other) => return Err(other),
            }
            self.spool.mark_sent()?;
        }
        Ok(())
    }
}

/// The response if it is a success. Only Adjutant's own refusals are final: a proxy's are not.
fn accepted(response: Result<Response<Body>, ureq::Error>) -> Result<Response<Body>> {
    let mut response = response.context("cannot reach Adjutant")?;
    let status = response.status();
    if status.is_success() {
        return Ok(response);
    }
    let why = response
        .body_mut()
        .read_json::<Value>()
        .ok()
        .and_then(|body| body["error"].as_str().map(str::to_owned));
    Err(match (status.as_u16(), why) {
        (403 | 404, Some(why)) => Error::Forbidden(why),
        (400 | 413 | 422, Some(why)) => Error::Invalid(why),
        _ => anyhow!("the server answered {status}").into(),
    })
}
