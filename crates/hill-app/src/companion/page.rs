//! The companion's one page, with controls large enough for a shared tablet.

use adjutant_hill::{
    Season, Section, Step,
    companion::{Action, Companion, Counter, Marker, Party, Reckoning, Sheet},
    sequence::Phase,
};
use adjutant_host::{
    App, Result,
    web::{
        Page, Seated,
        fields::{Fold, bare_number, radio, select, switch},
        rewind_form,
    },
};
use maud::{Markup, html};
use serde_json::json;
use strum::VariantArray;

use super::{CompanionApp, aid_links};
use crate::pages::sequence;

const NOTES_SHOWN: u64 = 4;

struct Tablet<'a> {
    party: &'a Party,
    sheet: &'a Sheet,
    url: String,
}

pub fn draw(at: &Seated<Companion>) -> Result<Page> {
    let view = at.view();
    let (sheet, tablet) = (
        view.sheet,
        Tablet { party: &at.game.setup, sheet: view.sheet, url: at.url("api/actions") },
    );
    let notes =
        at.host.events(&at.game, at.seat, at.game.revision(at.seat).saturating_sub(NOTES_SHOWN))?;
    let body = html! {
        fieldset.companion disabled[!view.may_act] data-log {
            div.stack {
                section.card.now {
                    (sequence::strip(sheet.step))
                    @if let Some(ending) = &sheet.ending {
                        h2 { (ending) }
                    } @else {
                        (tablet.step())
                    }
                    ul.plain.notes aria-live="polite" {
                        @for heard in notes.iter().rev() {
                            li { (heard.text) }
                        }
                    }
                }
                div.turning {
                    form data-post=(tablet.url) data-body=(json!(Action::Back)) {
                        button disabled[!view.can_go_back] { "‹ Back" }
                    }
                    form data-post=(tablet.url) data-body=(json!(Action::Next)) {
                        button.primary disabled[sheet.ending.is_some()] { "Next ›" }
                    }
                }
            }
            div.stack {
                section.card.stack { (tablet.counters()) }
                section.card.stack { (tablet.markers()) }
                (Fold::new("sequence", "The whole sequence", "").around(&html! {
                    (sequence::list(sheet.step))
                    p.hint { (aid_links(&at.base)) }
                }))
                @if view.may_act { (Fold::new("rewind", "Go further back", "").around(&rewind_form(at)?)) }
            }
        }
    };
    let status = html! {
        p.turn {
            strong { (sheet.turn) }
            @if sheet.step.phase() == Phase::Operations {
                " Operations Phase "
                (sheet.phase)
                " of "
                (sheet.phases)
            }
        }
    };
    Ok(Page {
        subtitle: CompanionApp::introduce(at.seat)[0].to_owned(),
        status,
        assets: CompanionApp::ASSETS,
        body,
        ..Page::of(at)?
    })
}

impl Tablet<'_> {
    /// A button whose action does not depend on the page being fresh, and may be tapped quickly.
    fn tap(&self, action: &Action, label: &str, name: Option<&str>, is_on: Option<bool>) -> Markup {
        html! {
            form data-post=(self.url) data-body=(json!(action)) data-any-revision data-repeats {
                button aria-label=[name] aria-pressed=[is_on] { (label) }
            }
        }
    }

    fn step(&self) -> Markup {
        let (sheet, line) = (self.sheet, self.sheet.step.line());
        let fanaticism = |label| {
            html! {
                div.row { (self.tap(&Action::Adjust { counter: Counter::Fanaticism, by: -1 }, label, None, None)) }
            }
        };
        html! {
            div {
                p.hint {
                    (line.phase)
                    " Phase"
                    @if let Some(segment) = line.segment { " · " (segment) }
                }
                h2 { (sheet.step.number()) ". " (sheet.step) }
                p.who {
                    @for &section in line.who {
                        span {
                            strong { (self.party.names[sheet.sections[section as usize]]) }
                            " ("
                            (section)
                            ") "
                        }
                    }
                    @if line.who.is_empty() { "Everyone" }
                }
            }
            ul.reminders {
                @for text in sheet.reminders(self.party) {
                    li { (text) }
                }
            }
            @match sheet.step {
                _ if sheet.is_settled => {}
                Step::ProductionDirective => (self.project()),
                Step::MilitaryDirective if sheet.turn.season == Season::Summer => (fanaticism(
                    "None was played: Fanaticism −1",
                )),
                Step::AxisOffensive => (fanaticism("A card got no pawn: Fanaticism −1")),
                Step::VictoryCheck => (self.collapse()),
                Step::Adjustment if self.party.is_competitive => (self.reckoning()),
                Step::SectionCards => (self.sections()),
                _ => {}
            }
        }
    }

    fn project(&self) -> Markup {
        html! {
            form.stack data-post=(self.url) {
                fieldset.chips {
                    legend { "Advance Factor" }
                    @for factor in 2..=6 { (radio("project.factor", factor, factor, factor == 4)) }
                    (switch("project.has_marker", "It has the -1 marker", false))
                }
                div.row.ends {
                    (die("project.die"))
                    button { "Try the Project" }
                }
            }
        }
    }

    fn collapse(&self) -> Markup {
        html! {
            form.stack data-post=(self.url) {
                fieldset.chips {
                    legend { "Axis disks in Germany" }
                    @for disks in 0..=6 { (radio("collapse.disks", disks, disks, disks == 6)) }
                }
                div.row.ends {
                    (die("collapse.die"))
                    button { "Check for collapse" }
                }
            }
        }
    }

    fn reckoning(&self) -> Markup {
        let columns = [
            ("sections", "From Sections"),
            ("in_command", "Generals in Command"),
            ("activated", "Activated Generals"),
        ];
        html! {
            form.stack
                data-post=(self.url)
                data-body=(json!(Action::Reckon(vec![Reckoning::default(); self.party.names.len()])))
            {
                table {
                    thead {
                        tr {
                            td {}
                            @for (_, title) in columns {
                                th { (title) }
                            }
                        }
                    }
                    tbody {
                        @for (index, name) in self.party.names.iter().enumerate() {
                            tr {
                                th scope="row" { (name) }
                                @for (field, title) in columns {
                                    td {
                                        (bare_number(
                                            &format!("reckon[{index}].{field}"),
                                            &format!("{name}: {title}"),
                                            0,
                                            99,
                                        ))
                                    }
                                }
                            }
                        }
                    }
                }
                p {
                    button { "Add it up" }
                }
            }
        }
    }

    fn sections(&self) -> Markup {
        html! {
            @for &section in Section::VARIANTS {
                div.row.choosing role="group" aria-label=(section) {
                    strong { (section) }
                    @for (player, name) in self.party.names.iter().enumerate() {
                        (self.tap(
                            &Action::Hold { section, player },
                            name,
                            None,
                            Some(self.sheet.sections[section as usize] == player),
                        ))
                    }
                }
            }
        }
    }

    fn counters(&self) -> Markup {
        let sheet = self.sheet;
        let players = self
            .party
            .names
            .iter()
            .zip(&sheet.prestige)
            .enumerate()
            .filter(|_| self.party.is_competitive);
        let players = players.map(|(player, (name, &prestige))| {
            (Counter::Prestige(player), name.as_str(), prestige)
        });
        let shared = [
            (Counter::Fanaticism, "Fanaticism", sheet.fanaticism),
            (Counter::Resources, "Resources", sheet.resources),
            (Counter::Landings, "Landing box", sheet.landings),
        ];
        let held = |player| {
            Section::VARIANTS
                .iter()
                .filter(|&&section| sheet.sections[section as usize] == player)
                .map(Section::to_string)
                .collect::<Vec<_>>()
                .join(", ")
        };
        html! {
            @for (counter, name, value) in players.chain(shared) {
                div.counter role="group" aria-label=(name) {
                    span {
                        (name)
                        @if let Counter::Prestige(player) = counter {
                            small.hint { (held(player)) }
                        }
                    }
                    (self.tap(&Action::Adjust { counter, by: -1 }, "−", Some("Less"), None))
                    output { (value) }
                    (self.tap(&Action::Adjust { counter, by: 1 }, "+", Some("More"), None))
                }
            }
        }
    }

    fn markers(&self) -> Markup {
        let sheet = self.sheet;
        html! {
            div.toggles {
                @for &marker in Marker::VARIANTS {
                    (self.tap(
                        &Action::Mark { marker, is_on: !sheet.has(marker) },
                        &marker.to_string(),
                        None,
                        Some(sheet.has(marker)),
                    ))
                }
            }
            div.row.choosing role="group" aria-label="Operations Phases" {
                span.grow.hint { "Operations Phases this turn" }
                @for phases in sheet.phase..=Sheet::MOST_PHASES {
                    (self.tap(&Action::Phases(phases), &phases.to_string(), None, Some(phases == sheet.phases)))
                }
            }
        }
    }
}

fn die(path: &str) -> Markup {
    let real = (1..=6).map(|face| (Some(face), format!("We rolled {face}"), false));
    select(path, "The die", [(None, "Roll it for us".to_owned(), true)].into_iter().chain(real))
}
