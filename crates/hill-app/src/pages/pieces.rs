//! Cards and generals.

use adjutant_hill::{
    CardId, GeneralId, Player,
    position::{Cause, Place, Status},
};
use adjutant_host::web::fields::Fold;
use maud::{Markup, html};

use super::Visit;

/// Each clique has a shape as well as a colour.
pub fn sign(player: Player) -> &'static str {
    ["■", "▲", "●", "◆"][player as usize]
}

pub fn clique_class(player: Player) -> String {
    format!("clique-{player}").to_lowercase()
}

pub fn badge(player: Player) -> Markup {
    html! { span class=(clique_class(player)) role="img" aria-label=(player) { (sign(player)) } }
}

impl Visit<'_> {
    pub(super) fn directive(&self, id: CardId) -> Markup {
        let (card, held) = (&self.pack.directives[id], self.now.cards[id]);
        html! {
            strong { (card.name) }
            span {
                span.tag { (card.deck) }
                @if held.place == Place::InPlay {
                    " "
                    span.tag { "in play" }
                }
                @if self.now.marker == Some(id) {
                    " "
                    span.tag { "-1" }
                }
            }
            span.hint {
                (card)
                @if held.progress > 0 { " Advanced " (held.progress) " of " (card.rolls.len()) "." }
            }
        }
    }

    pub(super) fn general(&self, id: GeneralId) -> Markup {
        let general = &self.pack.generals[id];
        html! {
            strong {
                @if let Some(owner) = self.now.generals[id].owner { (badge(owner)) " " }
                (general.name)
            }
            span.ratings {
                "Attack "
                b { (general.attack) }
                " · Defence "
                b { (general.defence) }
            }
            span.ratings {
                "Seniority "
                b { (general.seniority) }
                span.hint { " · " (general.group) }
            }
        }
    }

    pub(super) fn generals(&self) -> Markup {
        let (pack, now) = (self.pack, self.now);
        let mut known: Vec<_> = GeneralId::all(&pack.generals)
            .filter(|&id| !matches!(now.generals[id].status, Status::Unknown | Status::Out))
            .collect();
        known.sort_by_key(|&id| {
            (now.generals[id].owner != self.view.player, now.generals[id].owner)
        });
        html! {
            table.compact {
                thead {
                    tr {
                        th { "General" }
                        th {
                            abbr title="Seniority, attack and defence" { "S/A/D" }
                        }
                        th { "Group" }
                        th { "Status" }
                    }
                }
                tbody {
                    @for (general, officer) in known.into_iter().map(|id| (&pack.generals[id], now.generals[id])) {
                        tr {
                            td {
                                @if let Some(owner) = officer.owner { (badge(owner)) " " }
                                (general.name)
                            }
                            td { (general.seniority) "/" (general.attack) "/" (general.defence) }
                            td { (general.group) }
                            td.sentence {
                                @match officer.status {
                                    Status::InCommand { post, .. } => (post.name(pack)),
                                    Status::Questioned(_) => "Questioned",
                                    Status::Activated => "Activated",
                                    _ => "Available",
                                }
                            }
                        }
                    }
                }
            }
        }
    }

    /// The fold stays shut until it is opened, and so keeps its secret on a shared screen.
    pub(super) fn objectives(&self) -> Markup {
        let known: Vec<_> = self
            .setup
            .players()
            .iter()
            .filter_map(|&player| Some((player, self.view.cliques[player as usize]?.objective?)))
            .collect();
        let cause = self.now.ending.as_ref().map_or(Cause::LastTurn, |ending| ending.cause);
        let cards = html! {
            @for &(player, index) in &known {
                @let card = &self.pack.objectives[index];
                p.objective {
                    (badge(player))
                    " "
                    strong { (card.name) }
                    ": 1 Prestige for each of the clique's "
                    (card.group)
                    ", and "
                    (card.prestige)
                    " if "
                    (card.goal)
                    ". "
                    span.hint {
                        "Worth "
                        (self.now.objective_prestige(self.pack, player, index, cause))
                        " as things stand."
                    }
                }
            }
        };
        html! {
            @if !known.is_empty() {
                (Fold::new("objectives", "Objectives", if self.now.ending.is_some() { "revealed" } else { "secret" })
                    .around(&cards))
            }
        }
    }
}
