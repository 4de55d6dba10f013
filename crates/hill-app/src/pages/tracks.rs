//! The scores, the tracks and the Production Table.

use adjutant_hill::{
    pack::{Row, Track},
    position::{MOST_FANATICISM, TOP_OF_TRACK},
};
use maud::{Markup, html};
use strum::VariantArray;

use super::{Visit, pieces::badge};
use crate::summary;

fn pips(level: u8, top: u8) -> Markup {
    html! { span.pips aria-hidden="true" { @for pip in 0..top { i.full[pip < level] {} } } }
}

impl Visit<'_> {
    /// The bar above the map.
    pub(super) fn tracks(&self) -> Markup {
        let now = self.now;
        let track = |name: &str, level, top| {
            html! {
                div {
                    dt { (name) }
                    dd {
                        b { (level) }
                        (pips(level, top))
                    }
                }
            }
        };
        let markers = [
            (now.ussr_at_war.is_some(), "USSR at war".to_owned()),
            (now.usa_at_war.is_some(), "USA at war".to_owned()),
            (now.no_western_offensive, "No Western Offensive".to_owned()),
            (now.no_soviet_line, "No Soviet Offensive".to_owned()),
            (now.landings_in_box > 0, format!("Landings {}", now.landings_in_box)),
            (now.technology > 0, format!("Technology {}", now.technology)),
        ];
        html! {
            div.bar {
                ul.cliques {
                    @for &player in self.setup.players() {
                        li.awaited[now.decider() == Some(player) && now.ending.is_none()] {
                            span {
                                (badge(player))
                                " "
                                strong { (player) }
                                @if self.view.player == Some(player) { " (you)" } @else if {
                                    self.at
                                        .game
                                        .bot_in(adjutant_hill::Seat::Player(player))
                                        .is_some()
                                } {
                                    span.hint { " bot" }
                                }
                            }
                            @if self.setup.is_competitive() {
                                b title="Prestige" { (now.prestige[player as usize]) }
                            }
                            span.hint { (summary::sections(now, player)) }
                        }
                    }
                }
                dl.tracks {
                    (track("Fanaticism", now.fanaticism, MOST_FANATICISM))
                    (track("Resources", now.resources(self.pack), 0))
                    (track("Strategic", now.strategic_warfare, TOP_OF_TRACK))
                    @for &air in Track::VARIANTS {
                        (track(&format!("Air {air}"), now.air[air as usize], TOP_OF_TRACK))
                    }
                }
                p.markers {
                    @for (is_on, name) in markers {
                        @if is_on {
                            span.tag { (name) }
                        }
                    }
                }
            }
        }
    }

    /// `cells` adds to each row.
    pub(super) fn production_table(&self, cells: &dyn Fn(Row) -> Markup) -> Markup {
        let purpose = |row| match row {
            Row::Wehrmacht => "army steps each turn".to_owned(),
            Row::Luftwaffe => "air points each turn".to_owned(),
            Row::StrategicWarfare => "lifts its track".to_owned(),
            Row::Military | Row::Political | Row::Production => "pays for such cards".to_owned(),
            Row::ConsumerGoods => {
                format!("people expect {}", self.pack.rules.demand(self.now.turn.year))
            }
        };
        html! {
            table.production {
                tbody {
                    @for &row in Row::VARIANTS {
                        tr {
                            th scope="row" {
                                (row)
                                span.hint { (purpose(row)) }
                            }
                            td.number {
                                b { (self.now.row(row)) }
                            }
                            (cells(row))
                        }
                    }
                }
            }
        }
    }
}
