//! Discord's webhook API: its addresses, its markup, and what its answers mean.

use std::{fmt, time::Duration};

use serde_json::{Value, json};
use ureq::{
    http::{Response, Uri},
    unversioned::multipart::{Form, Part},
};

/// The most characters of one message.
pub const LONGEST: usize = 2000;
const HOSTS: [&str; 4] = ["discord.com", "ptb.discord.com", "canary.discord.com", "discordapp.com"];
/// The flag that stops a link in a name from unfolding.
const SUPPRESS_EMBEDS: u8 = 1 << 2;

/// What became of a message.
#[derive(Debug, PartialEq)]
pub enum Delivery {
    /// The next must wait so many seconds.
    Sent {
        rest: f64,
    },
    Limited {
        rest: f64,
    },
    /// Discord will never take this message.
    Refused(u16),
    /// The webhook was deleted, and must not be tried again.
    Gone,
    Failed(String),
}

/// Whether `url` is one of Discord's webhooks, or lies at one of the `allowed` origins.
pub fn is_permitted(url: &str, allowed: &[String]) -> bool {
    let Ok(uri) = url.parse::<Uri>() else { return false };
    let Some((scheme, host)) = uri.scheme_str().zip(uri.authority()) else { return false };
    let path: Vec<_> = uri.path().split('/').collect();
    let is_webhook = match path[..] {
        ["", "api", "webhooks", id, _] | ["", "api", _, "webhooks", id, _] => {
            id.parse::<u64>().is_ok()
        }
        _ => false,
    };
    scheme == "https" && HOSTS.contains(&host.as_str()) && is_webhook
        || allowed.iter().any(|origin| origin.eq_ignore_ascii_case(&format!("{scheme}://{host}")))
}

/// `text` as Discord shows it unchanged: no markup, mention or link of a user's making.
pub fn escaped(text: &str) -> String {
    let mut safe = String::new();
    for letter in text.chars() {
        safe.extend(r"\*_~`|<>[]#@:-".contains(letter).then_some('\\'));
        safe.push(if letter.is_control() { ' ' } else { letter });
    }
    safe
}

/// A time that each reader sees in their own zone.
pub struct Local(pub i64);

impl fmt::Display for Local {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "<t:{0}:f> (<t:{0}:R>)", self.0)
    }
}

pub fn send(url: &str, content: &str, picture: Option<&[u8]>) -> Delivery {
    // Without `wait`, Discord answers before it has saved the message.
    let request = crate::connect::agent(Duration::from_secs(10)).post(url).query("wait", "true");
    let payload = json!({
        "content": content,
        "allowed_mentions": { "parse": [] },
        "flags": SUPPRESS_EMBEDS,
    })
    .to_string();
    let answer = match picture {
        None => request.content_type("application/json").send(&payload),
        Some(png) => {
            Part::bytes(png).file_name("report.png").mime_str("image/png").and_then(|file| {
                request.send(Form::new().text("payload_json", &payload).part("files[0]", file))
            })
        }
    };
    answer.map_or_else(|error| Delivery::Failed(error.to_string()), understand)
}

fn understand(mut answer: Response<ureq::Body>) -> Delivery {
    let body: Value =
        answer.body_mut().with_config().limit(1 << 16).read_json().unwrap_or_default();
    let header = |name| {
        answer
            .headers()
            .get(name)?
            .to_str()
            .ok()?
            .parse::<f64>()
            .ok()
            .filter(|number| number.is_finite())
    };
    match answer.status().as_u16() {
        200..300 => {
            let is_spent = header("x-ratelimit-remaining") == Some(0.0);
            Delivery::Sent {
                rest: header("x-ratelimit-reset-after").filter(|_| is_spent).unwrap_or(0.0),
            }
        }
        429 => Delivery::Limited {
            rest: body["retry_after"].as_f64().or(header("retry-after")).unwrap_or(60.0),
        },
        401 | 404 => Delivery::Gone,
        status @ (400 | 413) => Delivery::Refused(status),
        status => Delivery::Failed(format!("the answer had status {status}")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_discord_and_what_the_admin_allows_are_permitted() {
        let allowed = ["https://chat.example.org".to_owned()];
        for (url, is_fine) in [
            ("https://discord.com/api/webhooks/1/a", true),
            ("https://ptb.discord.com/api/v10/webhooks/1/a?thread_id=2", true),
            ("https://chat.example.org/hook", true),
            ("http://discord.com/api/webhooks/1/a", false),
            ("https://discord.com/api/users/1/a", false),
            ("https://discord.com:444/api/webhooks/1/a", false),
            ("https://discord.com.example.org/api/webhooks/1/a", false),
            ("https://discord.com@example.org/api/webhooks/1/a", false),
            ("https://chat.example.org:8443/hook", false),
        ] {
            assert_eq!(is_permitted(url, &allowed), is_fine, "{url}");
        }
    }

    #[test]
    fn a_name_stays_text() {
        assert_eq!(
            escaped("@everyone\n<@1> **[a](http://b)**"),
            r"\@everyone \<\@1\> \*\*\[a\](http\://b)\*\*"
        );
    }
}
