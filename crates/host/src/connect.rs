//! Letting friends in: the public address, the files for Caddy and systemd, and a check of it all.

use std::{path::Path, time::Duration};

use ureq::{Agent, http::Uri};

use crate::{Error, Host, Result};

/// Answers with a mark of this installation that gives no secret away.
pub(crate) const PROOF_PATH: &str = "/.well-known/adjutant";

/// A client that follows no redirect, so that it reaches only the address that it was given.
pub(crate) fn agent(patience: Duration) -> Agent {
    let name = concat!("Adjutant/", env!("CARGO_PKG_VERSION"));
    Agent::config_builder()
        .timeout_global(Some(patience))
        .max_redirects(0)
        .http_status_as_error(false)
        .user_agent(name)
        .build()
        .into()
}

/// `url` as a scheme and a host. A bare name means HTTPS.
pub(crate) fn origin(url: &str) -> Result<String> {
    let url = url.trim().trim_end_matches('/').to_ascii_lowercase();
    let url = if url.contains("://") { url } else { format!("https://{url}") };
    let is_name = |host: &str| {
        host.chars().all(|letter| letter.is_ascii_alphanumeric() || ".-:[]".contains(letter))
    };
    match url.split_once("://") {
        Some(("http" | "https", host)) if is_name(host) && url.parse::<Uri>().is_ok() => Ok(url),
        _ => Err(Error::Invalid(format!(
            "an address looks like https://war.example.org, without a path; {url:?} does not"
        ))),
    }
}

impl Host {
    pub fn public_url(&self) -> Result<Option<String>> {
        self.0.store.setting("public_url")
    }

    /// Remembers what links start with. An empty `url` forgets it.
    pub fn set_public_url(&self, url: &str) -> Result<()> {
        self.0
            .store
            .set("public_url", if url.trim().is_empty() { String::new() } else { origin(url)? })
    }

    pub(crate) fn proof(&self) -> String {
        self.0.key.sign("proof")
    }

    /// The admin link, if a server of this installation is running on this computer.
    pub fn running_admin_link(&self) -> Option<String> {
        let url = self.local_url().ok()?;
        matches!(ask(&url), Ok((200, proof)) if proof == self.proof())
            .then(|| url + &self.admin_path())
    }

    /// Asks the public address whether this very Adjutant answers there.
    pub fn check_public_url(&self) -> Result<String> {
        let url = self.required_url()?;
        let advice = match ask(&url) {
            Ok((200, proof)) if proof == self.proof() => {
                return Ok(format!("{url} reaches this Adjutant."));
            }
            Ok((502, _)) => "Caddy answers there, but cannot reach Adjutant: is it running, at \
                             the address in the Caddyfile?"
                .to_owned(),
            Ok((status, _)) => format!("something else answers there, with status {status}"),
            Err(ureq::Error::HostNotFound) => {
                "that name has no address yet: check its DNS record".to_owned()
            }
            Err(error) if error.to_string().contains("certificate") => format!(
                "its certificate is not trusted ({error}): Caddy needs ports 80 and 443 open to \
                 get one"
            ),
            Err(error) => format!(
                "nothing answers ({error}): check the name's DNS record, that Caddy runs, and \
                 that ports 80 and 443 lead to it"
            ),
        };
        Err(Error::Invalid(format!("this Adjutant cannot be reached at {url}; {advice}")))
    }

    /// The names and texts of the files that put this installation behind Caddy, under systemd.
    pub fn server_files(&self) -> Result<[(&'static str, String); 2]> {
        let (public, local) = (self.required_url()?, self.local_url()?);
        let address = local.trim_start_matches("http://");
        let [program, data] =
            [std::env::current_exe()?, std::path::absolute(self.0.store.folder())?]
                .map(|path| quoted(&path));
        let user = std::env::var("USER").map_or(String::new(), |user| format!("User={user}\n"));
        Ok([
            (
                "Caddyfile",
                format!(include_str!("../templates/Caddyfile"), public = public, address = address),
            ),
            (
                "adjutant.service",
                format!(
                    include_str!("../templates/adjutant.service"),
                    program = program,
                    data = data,
                    address = address,
                    user = user
                ),
            ),
        ])
    }

    fn required_url(&self) -> Result<String> {
        self.public_url()?.ok_or_else(|| Error::invalid("there is no public address yet"))
    }
}

/// The status and text that `origin` gives when asked for its proof.
fn ask(origin: &str) -> Result<(u16, String), ureq::Error> {
    let mut answer = agent(Duration::from_secs(8)).get(format!("{origin}{PROOF_PATH}")).call()?;
    Ok((
        answer.status().as_u16(),
        answer.body_mut().with_config().limit(1024).read_to_string().unwrap_or_default(),
    ))
}

/// A path as one word of a systemd command line.
fn quoted(path: &Path) -> String {
    let text = path.to_string_lossy().replace('\\', r"\\").replace('"', "\\\"");
    format!("\"{}\"", text.replace('%', "%%").replace('$', "$$").replace('\n', r"\n"))
}
