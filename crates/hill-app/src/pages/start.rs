//! Starting a game from the admin's home page.

use adjutant_engine::Skill;
use adjutant_hill::{Player, Seat, War, pack};
use adjutant_host::{
    Host, NewGame, Result,
    web::{
        Admin,
        fields::{select, switch},
        parse_json,
    },
};
use axum::{Json, Router, body::Bytes, response::Response, routing::post};
use maud::{Markup, html};
use serde::{Deserialize, Serialize};
use serde_json::json;
use strum::VariantArray;

use crate::HillApp;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Form {
    scenario: String,
    cooperative: bool,
    is_one_screen: bool,
    seats: [Option<Sitter>; 4],
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Sitter {
    Person,
    Bot(Skill),
}

pub fn routes() -> Router<Host> {
    Router::new().route("/new", post(create))
}

/// Goes to the table if everyone is at this screen, and else to the links.
async fn create(admin: Admin, body: Bytes) -> Result<Response> {
    admin
        .open(move |host| {
            let Form { scenario, cooperative, is_one_screen, seats } = parse_json(&body)?;
            let seats: Vec<_> = Player::VARIANTS
                .iter()
                .map(|&player| Seat::Player(player))
                .zip(seats.into_iter().flatten())
                .collect();
            let bots = seats.iter().filter_map(|(seat, sitter)| {
                if let Sitter::Bot(skill) = sitter { Some(format!("{seat}={skill}")) } else { None }
            });
            let request = NewGame {
                scenario: Some(scenario),
                cooperative,
                players: Some(seats.len()),
                bots: bots.collect(),
                ..NewGame::default()
            };
            let id = adjutant_host::start::<HillApp>(&host, &request)?.about.id;
            let people = seats.iter().filter(|&&(_, sitter)| sitter == Sitter::Person);
            let goto = match &people
                .map(|&(seat, _)| host.seat_path::<War>(&id, seat))
                .collect::<Result<Vec<_>>>()?[..]
            {
                [] => host.seat_path::<War>(&id, Seat::Public)?,
                [only] => only.clone(),
                [first, others @ ..] if is_one_screen => sharing(first, others),
                _ => format!("{}/games/{id}", host.admin_path()),
            };
            Ok(Json(json!({ "goto": goto })))
        })
        .await
}

/// The address of the seat at `path`, on a screen that also holds the `others`.
pub fn sharing(path: &str, others: &[impl AsRef<str>]) -> String {
    let links: Vec<_> =
        others.iter().filter_map(|other| other.as_ref().rsplit('/').next()).collect();
    format!("{path}?with={}", links.join("~"))
}

pub fn home_card(base: &str) -> Markup {
    let sitters = |player: Player| {
        let bots = [Skill::Plain, Skill::Strong, Skill::Random].map(|skill| {
            (
                Some(Sitter::Bot(skill)),
                format!("A {skill} bot"),
                skill == Skill::Plain && player != Player::Grey,
            )
        });
        let nobody = (player != Player::Grey).then(|| (None, "Nobody".to_owned(), false));
        [(Some(Sitter::Person), "A person".to_owned(), false)].into_iter().chain(bots).chain(nobody)
    };
    html! {
        section.card.stack.hero {
            h2 { "The Other Side of the Hill" }
            p {
                "One to four rival cliques in the German High Command run one war together, and \
                 each wants the credit."
            }
            form.stack data-post={ (base) "/new" } data-body=(json!({ "seats": [] })) {
                div.row {
                    @for &player in Player::VARIANTS {
                        div.grow {
                            (select(&format!("seats[{}]", player as usize), &player.to_string(), sitters(player)))
                        }
                    }
                }
                div.row.ends {
                    (select(
                        "scenario",
                        "Scenario",
                        pack::BUILT_IN_SCENARIOS.map(|name| (name, name.to_owned(), false)),
                    ))
                    (switch("cooperative", "Co-operative", false))
                    (switch("is_one_screen", "All on this screen", false))
                    button.primary { "Start a war" }
                }
            }
            p.hint { (super::NOTICE) }
        }
    }
}
