//! The staff's desk for changing the rules, with the balance lab beside it.

use adjutant_air::{Campaign, Side, rules::Ruleset, words::count};
use adjutant_draw::chart::{self, Series, Spread};
use adjutant_host::{
    Comparison, Error, Estimate, Finding, Host, Result,
    web::{self, Desk, DeskReply, DeskRequest, Link, SchemaForm, Seated, parse_json},
};
use axum::{Json, Router, body::Bytes, response::Response, routing::post};
use maud::{Markup, html};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{
    Visit,
    fields::{Fold, Marking, number, select, switch},
};
use crate::{
    AirApp,
    amendment::{Amendment, differences},
    lab, rulebook,
};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Draft {
    Proposal(Proposal),
}

#[derive(Serialize, Deserialize)]
struct Proposal {
    change: Amendment,
    games: u64,
    use_flown: bool,
}

pub fn routes() -> Router<Host> {
    let announce = async |link: Link<Campaign>, body: Bytes| {
        let Draft::Proposal(proposal) = parse_json(&body)?;
        enact(link, proposal.change).await
    };
    Router::new().route("/amend/desk", post(redraw)).route("/amend/announce", post(announce)).route(
        "/api/amend",
        post(async |link: Link<Campaign>, body: Bytes| enact(link, parse_json(&body)?).await),
    )
}

async fn enact(link: Link<Campaign>, amendment: Amendment) -> Result<Response> {
    link.open(move |at| {
        require_staff(&at)?;
        Ok(Json(json!({ "summary": at.host.update(at.game, |war| amendment.enact(war))?.1 })))
    })
    .await
}

fn require_staff(at: &Seated<Campaign>) -> Result<()> {
    at.seat.is_staff().then_some(()).ok_or_else(|| {
        Error::Forbidden("only the referee and the organiser change the rules".into())
    })
}

/// The rulebook, under any change that is to come.
pub fn rules(visit: &Visit) -> Result<Markup> {
    Ok(html! {
        div.stack {
            @if let Some((week, new)) = visit.at.game.amendment() {
                section.card.column.prose {
                    h2 { "Changes from week " (week) }
                    (difference(&visit.setup.rules, &new.rules))
                }
            }
            (web::rulebook(&rulebook::markdown(&visit.setup.rules)))
        }
    })
}

fn difference(old: &Ruleset, new: &Ruleset) -> Markup {
    html! { ul.changes { @for change in differences(old, new) { li.sentence { (change) } } } }
}

pub fn page(visit: &Visit) -> Result<Markup> {
    require_staff(visit.at)?;
    let (from_week, setup) =
        visit.at.game.amendment().unwrap_or((visit.view.week + 1, visit.setup));
    let proposal = Proposal {
        change: Amendment { from_week, rules: setup.rules.clone() },
        games: 1000,
        use_flown: false,
    };
    let content = html! { div.workbench { (draw(visit.at, &proposal)?) } };
    let (draw_url, submit_url) = (visit.at.url("amend/desk"), visit.at.url("amend/announce"));
    Ok(html! {
        (Desk { key: "amend", draft: &Draft::Proposal(proposal), saved: None, draw_url, submit_url, content })
    })
}

async fn redraw(link: Link<Campaign>, body: Bytes) -> Result<Response> {
    link.open(move |at| {
        require_staff(&at)?;
        let DeskRequest { draft: Draft::Proposal(mut proposal), tool } = parse_json(&body)?;
        match tool.as_deref() {
            Some("reset") => proposal.change.rules = at.game.setup.rules.clone(),
            Some("lab") => {
                let new = crate::setup::resolve(proposal.change.rules.clone())?;
                let (setups, remarks) = lab::prepare(&at.host, &at.game, new, proposal.use_flown)?;
                at.host.start_experiment::<AirApp>(
                    &at.game.about.id,
                    setups,
                    proposal.games,
                    remarks,
                )?;
            }
            _ => {}
        }
        Ok(Json(DeskReply { html: draw(&at, &proposal)?.0, draft: Draft::Proposal(proposal) }))
    })
    .await
}

fn draw(at: &Seated<Campaign>, Proposal { change, games, use_flown }: &Proposal) -> Result<Markup> {
    let (form, values, old) =
        (SchemaForm::of::<Ruleset>(), json!(change.rules), &at.game.setup.rules);
    let faults = change.setup(&at.game).err().map_or(Vec::new(), |refusal| refusal.faults);
    let (marking, changes) =
        (Marking { faults: &faults, rules_url: None }, differences(old, &change.rules));
    let progress = at.host.experiment_progress(&at.game.about.id);
    Ok(html! {
        div #form.panel {
            @for key in form.keys().into_iter().filter(|key| !Ruleset::FIXED.contains(key)) {
                @let changed = changes.iter().filter(|change| change.path[0] == key).count();
                @let gist = if changed > 0 {
                    count(changed, "change")
                } else {
                    String::new()
                };
                (Fold { faults: marking.under(&[key]).count(), ..Fold::new(key, &web::words(key), gist) }
                    .around(&form.part("change.rules", &values, key)))
            }
        }
        div #outcome.panel {
            section.card.stack {
                h2 { "The change" }
                @if changes.is_empty() {
                    p.hint { "Edit any number or card. Everyone will be shown the difference." }
                } @else {
                    (difference(old, &change.rules))
                }
                @if !faults.is_empty() {
                    ul.faults {
                        @for fault in &faults {
                            li {
                                @if !fault.part.is_empty() {
                                    code { (fault.part) }
                                }
                                span.sentence { (fault.message) }
                            }
                        }
                    }
                }
                @if let Some((week, _)) = at.game.amendment() {
                    p.notice {
                        "A change is announced for week "
                        (week)
                        ". A new one replaces it; announcing the rules in force calls it off."
                    }
                }
                div.row.ends {
                    (number("change.from_week", "From week", change.from_week, 999))
                    button.primary type="button" data-desk="submit" disabled[!faults.is_empty()] {
                        "Announce it"
                    }
                    button.quiet type="button" data-tool="reset" { "Back to the rules in force" }
                }
            }
            section.card.stack {
                h2 { "What would it do?" }
                div.row.ends {
                    (select(
                        "games",
                        "Campaigns under each",
                        [200, 1000, 5000, 20_000].map(|option| (option, option.to_string(), option == *games)),
                    ))
                    (switch("use_flown", "Use this campaign's loss rates", *use_flown))
                    button type="button" data-tool="lab" disabled[progress.is_some()] {
                        "Try it in the lab"
                    }
                }
                @if let Some((played, total)) = progress {
                    label data-poll {
                        "Bots have played "
                        (played)
                        " of "
                        (total)
                        " campaigns."
                        progress value=(played) max=(total) {}
                    }
                } @else if let Some(comparison) = at.host.last_experiment(&at.game)? {
                    (findings(&comparison))
                }
            }
        }
    })
}

fn findings(comparison: &Comparison) -> Markup {
    let spread = |estimate: Estimate| Spread { value: estimate.mean, margin: estimate.margin };
    let under = |topic: &'static str| {
        comparison.findings.iter().filter(move |finding| finding.topic == topic)
    };
    let table = |topic| {
        let rows: Vec<_> = under(topic)
            .map(|finding| {
                (
                    &*finding.name,
                    [finding.old, finding.new].map(|one| one.map(spread)),
                    finding.is_clear(),
                )
            })
            .collect();
        chart::intervals(topic, &rows)
    };
    let weekly = |topic, side: Side| {
        let points = |pick: fn(&Finding) -> Option<Estimate>| {
            under(topic)
                .filter(|finding| finding.name == side.title())
                .filter_map(|finding| Some((finding.round?, spread(pick(finding)?))))
                .collect()
        };
        let series = [
            Series { name: "Old", class: "blue", points: points(|finding| finding.old) },
            Series { name: "New", class: "red", points: points(|finding| finding.new) },
        ];
        chart::lines(&format!("{}: {}", side.title(), topic.to_lowercase()), "week", &series)
    };
    html! {
        @for remark in &comparison.remarks {
            p.notice { (remark) }
        }
        p.hint {
            (comparison.games)
            " campaigns under each, from week 1. Bars and bands are 95% confidence intervals, and * \
             marks a clear difference."
        }
        (table(lab::LENGTH))
        (table(lab::WINS))
        div.charts {
            @for (topic, _) in lab::FORCES {
                @for side in Side::BOTH { (weekly(topic, side)) }
            }
        }
        p.hint { "Forces are those of the wars that are still going on in that week." }
        (table(lab::CARDS))
        p.hint {
            "A card's worth is what its side gains on the enemy in the "
            (lab::CARD_WEEKS)
            " weeks after drawing it, against an average draw."
        }
    }
}
