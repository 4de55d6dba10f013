//! Starting a campaign from the admin's home page: a demo in one click, or one of your own.

use adjutant_air::{
    Campaign, Phase, Seat, Side,
    rules::{self, Equipment, Ruleset, Start},
    words::count,
};
use adjutant_dcs::{
    theatre::Theatre,
    units::{CATALOGUE, Role},
};
use adjutant_draw::Symbol;
use adjutant_engine::{Fault, Seat as _, Skill};
use adjutant_host::{
    App, Error, Host, NewGame, Options, Result,
    web::{Admin, Desk, DeskReply, DeskRequest, Page, parse_json, post_button},
};
use axum::{
    Json, Router,
    body::Bytes,
    extract::Query,
    response::Response,
    routing::{get, post},
};
use maud::{Markup, html};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{
    ASSETS,
    fields::{Fold, Marking, bare_number, chip, number, radio, select, switch},
    room,
};
use crate::{
    AirApp,
    mapping::{backdrop, colour, theatre_frame},
    setup,
};

/// The demo opens in the first week from this one on whose sky lets bombers fly.
const DEMO_WEEK: u32 = 4;

/// The wizard's draft. Like an action, it is an object with one key.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Draft {
    Campaign(Choices),
}

#[derive(Serialize, Deserialize)]
struct Choices {
    name: String,
    bots: Vec<String>,
    /// Whose airfield a click on the map chooses.
    picking: Side,
    rules: Ruleset,
}

#[derive(Deserialize)]
struct Where {
    theatre: Option<String>,
}

pub fn routes() -> Router<Host> {
    Router::new()
        .route("/new", get(page).post(create))
        .route("/new/desk", post(redraw))
        .route("/demo", post(demo))
}

pub fn home_card(base: &str) -> Markup {
    html! {
        section.card.stack.hero {
            h2 { "The air campaign" }
            p {
                "Shahdoh's Axis & Allies: a weekly war between two teams in DCS World. Commanders \
                 plan on a map, Adjutant writes the two missions, and the server's log decides next \
                 week's forces."
            }
            div.row {
                a.button.primary href={ (base) "/new" } { "Start a campaign" }
                (post_button(&format!("{base}/demo"), json!({}), "Try a demo", "", None))
            }
            p.hint {
                "The demo puts you in command of the Allies a few weeks in, against a bot. A battle \
                 model stands in for DCS."
            }
        }
    }
}

async fn demo(admin: Admin) -> Result<Response> {
    admin
        .open(|host| {
            let options = Options { name: "Demo: the Channel front".to_owned(), seed: None, bots: vec![(Seat::Commander(Side::Axis), Skill::Plain), (Seat::Referee, Skill::Plain)], pace: None };
            let war = host.create::<Campaign>(AirApp::setup(&NewGame::default())?, options, |war| {
                let is_ready = |view: adjutant_air::view::View| view.week >= DEMO_WEEK && view.phase == Phase::Planning && view.sky.bombers_fly();
                war.play_bots(|war, _| (!is_ready(war.view(Seat::Public))).then_some(Skill::Plain)).map(drop)
            })?;
            Ok(Json(json!({ "goto": host.seat_path::<Campaign>(&war.about.id, Seat::Commander(Side::Allies))? })))
        })
        .await
}

async fn page(admin: Admin, Query(place): Query<Where>) -> Result<Response> {
    admin
        .open(move |host| {
            let rules = setup::read(NewGame::default().source(rules::BUILT_IN), place.theatre.as_deref())?.rules;
            let choices = Choices { name: String::new(), bots: Vec::new(), picking: Side::Allies, rules };
            let (theatre, url) = (theatre_of(&choices)?, format!("{}/air/new", host.admin_path()));
            let (frame, (panel, layer)) = (theatre_frame(theatre), draw(&choices)?);
            let map = room::map(&frame, theatre, &frame.focus(theatre.bounds, 0.0), &html! {}, &html! {
                (backdrop(&frame, theatre))
                g #layer { (layer) }
            });
            let content = html! {
                div.room {
                    (map)
                    div.panel {
                        header.lead {
                            h2 { "A new air campaign" }
                            nav.chips aria-label="Theatre" {
                                @for name in Theatre::names() {
                                    a   .chip
                                        href={ "?theatre=" (name) }
                                        aria-current=[(name == theatre.name).then_some("true")]
                                    { (name.replace("The", "The ")) }
                                }
                            }
                            p.hint {
                                @if theatre.name == "Caucasus" { "This map comes free with DCS." } @else {
                                    "Every pilot must own this map."
                                }
                            }
                        }
                        (panel)
                        div.footer {
                            div.row {
                                span.grow.hint { "Everything here is ready to use as it is." }
                                button.primary type="button" data-desk="submit" { "Start the campaign" }
                            }
                        }
                    }
                }
            };
            let desk = Desk { key: "wizard", draft: &Draft::Campaign(choices), saved: None, draw_url: format!("{url}/desk"), submit_url: url, content };
            Ok(Page { assets: ASSETS, body: html! { (desk) }, ..Page::admin(&host, "A new campaign") })
        })
        .await
}

async fn redraw(admin: Admin, body: Bytes) -> Result<Response> {
    admin
        .open(move |_| {
            let DeskRequest { draft: Draft::Campaign(choices), .. } = parse_json(&body)?;
            let (panel, layer) = draw(&choices)?;
            Ok(Json(DeskReply {
                draft: Draft::Campaign(choices),
                html: html! { (panel) svg { g #layer { (layer) } } }.0,
            }))
        })
        .await
}

async fn create(admin: Admin, body: Bytes) -> Result<Response> {
    admin
        .open(move |host| {
            let Draft::Campaign(Choices { name, bots, rules, .. }) = parse_json(&body)?;
            let setup = setup::resolve(rules)?;
            let name = if name.trim().is_empty() { AirApp::default_name(&setup) } else { name };
            let war = host.create::<Campaign>(
                setup,
                Options {
                    name,
                    seed: None,
                    bots: bots
                        .iter()
                        .filter_map(|seat| Some((Seat::named(seat)?, Skill::Plain)))
                        .collect(),
                    pace: None,
                },
                |_| Ok(()),
            )?;
            Ok(Json(json!({ "goto": format!("{}/games/{}", host.admin_path(), war.about.id) })))
        })
        .await
}

fn theatre_of(choices: &Choices) -> Result<&'static Theatre> {
    let rules = &choices.rules;
    Theatre::named(&rules.theatre)
        .filter(|_| rules.theatres.contains_key(&rules.theatre))
        .ok_or_else(|| Error::invalid("there is no such theatre"))
}

/// The panel, and the map's layer.
fn draw(choices: &Choices) -> Result<(Markup, Markup)> {
    let (theatre, rules) = (theatre_of(choices)?, &choices.rules);
    let faults: Vec<Fault> =
        setup::resolve(rules.clone()).err().map_or(Vec::new(), |refusal| refusal.faults);
    let marking = Marking { faults: &faults, rules_url: None };
    let table = |side| format!("theatres.{}.{side}", rules.theatre);
    let home = |side| setup::airfield(theatre, &rules.theatre_rules().equipment(side).airfield);
    let fold = |id, title, gist: String, parts: &[&str]| Fold {
        faults: marking.under(parts).count(),
        ..Fold::new(id, title, gist)
    };
    let mut fields: Vec<_> = theatre.airfields.iter().collect();
    fields.sort_by_key(|field| &field.name);

    let airfield_parts = Side::BOTH.map(|side| format!("{}.airfield", table(side)));
    let airfield_parts = airfield_parts.each_ref().map(String::as_str);
    let type_parts = Side::BOTH.map(|side| format!("{}.fighters", table(side)));
    let type_parts = type_parts.each_ref().map(String::as_str);
    let rule_parts = ["campaign", "fighters", "bombers", "convoys"];
    let needs_pack = Side::BOTH.iter().any(|&side| {
        CATALOGUE
            .aircraft(&rules.theatre_rules().equipment(side).bomber)
            .is_some_and(|bomber| bomber.module.is_some())
    });
    let panel = html! {
        div #panel {
            label {
                "Name"
                input
                    type="text"
                    name="name"
                    value=(choices.name)
                    maxlength="80"
                    placeholder="Named for its airfields";
            }
            (Fold { is_open: true, ..fold("airfields", "Airfields", Side::BOTH.map(|side| home(side).map_or("?", |field| &field.name)).join(" · "), &airfield_parts) }.around(&html! {
                fieldset.chips {
                    legend { "A click on the map chooses for the" }
                    @for side in Side::BOTH { (radio("picking", side, side.title(), side == choices.picking)) }
                }
                @for side in Side::BOTH {
                    (select(
                        &format!("rules.{}.airfield", table(side)),
                        side.title(),
                        fields.iter().map(|field| (field.id, field.name.clone(), home(side).is_some_and(|own| own.id == field.id))),
                    ))
                    @if home(side).is_some_and(|field| !field.stands_confirmed) {
                        p.notice {
                            "DCS renumbered this field's stands in 2025. Check in the first mission \
                             that aircraft start where they should."
                        }
                    }
                }
                (marking.list_under(&airfield_parts))
            }))
            (fold("aircraft", "Aircraft", if needs_pack { "needs the paid Assets Pack" } else { "needs no paid pack" }.to_owned(), &type_parts).around(&html! {
                @for side in Side::BOTH {
                    (aircraft(&format!("rules.{}", table(side)), side, rules.theatre_rules().equipment(side)))
                }
                p.hint {
                    "A pilot must own the fighter that they fly, except the unarmed TF-51D. One \
                     unit from the WWII Assets Pack means that everyone must own that."
                }
                (marking.list_under(&type_parts))
            }))
            (fold("main-rules", "Rules", format!("{} · {}–{} pilots", count(rules.campaign.last_week, "week"), rules.fighters.min_pilots, rules.fighters.max_pilots), &rule_parts).around(&html! {
                (main_rules(rules))
                (marking.list_under(&rule_parts))
            }))
            (fold("start", "Starting forces", "or take over a running campaign".to_owned(), &["start"]).around(&html! {
                (starting_forces(rules))
                (marking.list_under(&["start"]))
            }))
            (fold("players", "People or bots", count(choices.bots.len(), "bot"), &[]).around(&html! {
                @for (seat, label) in [
                    ("allies", "A bot commands the Allies"),
                    ("axis", "A bot commands the Axis"),
                    ("referee", "A battle model stands in for DCS"),
                ] { (chip("bots", seat, label, choices.bots.iter().any(|bot| bot == seat))) }
            }))
        }
    };
    let frame = theatre_frame(theatre);
    let layer = html! {
        @for field in fields {
            @let owner = Side::BOTH
                .into_iter()
                .find(|&side| home(side).is_some_and(|own| own.id == field.id));
            @let content = html! {
                circle.grip r="11" {}
                @if owner.is_some() { (Symbol::Airfield.labelled(&field.name)) } @else {
                    (Symbol::Ring)
                    g.middling {
                        text.label.small x="9" y="4" { (field.name) }
                    }
                }
                title { (field.name) }
            };
            @if let Some(side) = owner {
                (frame.circle(
                    field.at,
                    rules.ground.territory_nm * adjutant_air::map::NM,
                    &format!("territory {}", colour(side)),
                ))
            }
            (frame.choice(
                field.at,
                owner.map_or("ink", colour),
                Some(&format!("rules.{}.airfield", table(choices.picking))),
                &field.id.to_string(),
                &content,
            ))
        }
    };
    Ok((panel, layer))
}

fn aircraft(path: &str, side: Side, equipment: &Equipment) -> Markup {
    let of_role = |role| CATALOGUE.aircraft.iter().filter(move |aircraft| aircraft.role == role);
    let bombers = of_role(Role::Bomber).map(|bomber| {
        (
            &bomber.id,
            format!(
                "{}{}",
                bomber.name,
                if bomber.module.is_some() { " (paid pack)" } else { " (free)" }
            ),
            bomber.id == equipment.bomber,
        )
    });
    html! {
        fieldset.chips {
            legend { (side.adjective()) " fighters" }
            @for fighter in of_role(Role::Fighter) {
                (chip(
                    &format!("{path}.fighters"),
                    &fighter.id,
                    &fighter.name,
                    equipment.fighters.contains(&fighter.id),
                ))
            }
        }
        (select(&format!("{path}.bomber"), &format!("{} bomber", side.adjective()), bombers))
    }
}

fn main_rules(rules: &Ruleset) -> Markup {
    html! {
        div.fields.pairs {
            (number("rules.campaign.last_week", "Last week", rules.campaign.last_week, 9999))
            (number(
                "rules.campaign.mission_minutes",
                "Minutes in a mission",
                rules.campaign.mission_minutes,
                9999,
            ))
            (number("rules.fighters.min_pilots", "Fewest pilots a side", rules.fighters.min_pilots, 999))
            (number("rules.fighters.max_pilots", "Most pilots a side", rules.fighters.max_pilots, 999))
            (number(
                "rules.bombers.max_in_mission",
                "Most bombers in an attack",
                rules.bombers.max_in_mission,
                999,
            ))
        }
        (switch("rules.economy.keep_points", "Unspent points are kept", rules.economy.keep_points))
        (switch("rules.campaign.slot_passwords", "Slots have passwords", rules.campaign.slot_passwords))
    }
}

fn starting_forces(rules: &Ruleset) -> Markup {
    type Figure = (&'static str, &'static str, fn(&Start) -> u32);
    let rows: [Figure; 10] = [
        ("fighters", "Fighters", |start| start.fighters.total()),
        ("damaged_fighters", "Damaged fighters", |start| start.damaged_fighters.total()),
        ("bombers", "Bombers", |start| start.bombers),
        ("damaged_bombers", "Damaged bombers", |start| start.damaged_bombers),
        ("flak", "Flak units", |start| start.flak),
        ("aaa", "AAA guns", |start| start.aaa),
        ("buildings", "Resource buildings", |start| start.buildings),
        ("hangars", "Hangars", |start| start.hangars),
        ("cards", "Cards", |start| start.cards),
        ("points", "Points", |start| start.points),
    ];
    html! {
        table.orders {
            thead {
                tr {
                    td {}
                    @for side in Side::BOTH {
                        th { (side.title()) }
                    }
                }
            }
            tbody {
                @for (field, label, figure) in rows {
                    tr {
                        th scope="row" { (label) }
                        @for side in Side::BOTH {
                            td {
                                (bare_number(
                                    &format!("rules.start.{side}.{field}"),
                                    &format!("{}: {label}", side.title()),
                                    figure(&rules.start[side]),
                                    60_000,
                                ))
                            }
                        }
                    }
                }
            }
        }
    }
}
