//! Parts of pages that every game needs. `forms.js` and `desk.js` bring them to life.

use adjutant_engine::{Fault, Game};
use maud::{Markup, PreEscaped, Render, html};
use pulldown_cmark::{Options, Parser, html::push_html};
use qrcode::{EcLevel, QrCode, render::svg};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::Seated;
use crate::{About, App, Heard, Host, Result, Running};

/// A button that posts `body` as JSON, after asking `confirm` if that is given.
pub fn post_button(
    url: &str,
    body: impl Serialize,
    label: &str,
    class: &str,
    confirm: Option<&str>,
) -> Markup {
    html! {
        form.inline data-post=(url) data-body=(json!(body)) data-confirm=[confirm] {
            button class=(class) { (label) }
        }
    }
}

/// Faults, each with a link to its rule in the rulebook at `rules_url`.
pub fn fault_list<'a>(
    rules_url: Option<&str>,
    faults: impl IntoIterator<Item = &'a Fault>,
) -> Markup {
    let mut faults = faults.into_iter().peekable();
    if faults.peek().is_none() {
        return html! {};
    }
    html! {
        ul.faults {
            @for fault in faults {
                li {
                    @if let Some(url) = rules_url {
                        a.rule href={ (url) "#" (fault.rule) } target="_blank" { (fault.rule) }
                        " "
                    }
                    span.sentence { (fault.message) }
                }
            }
        }
    }
}

/// A rulebook's page. A heading that starts with a rule's number, such as `A4`, has it as its id.
pub fn rulebook(markdown: &str) -> Markup {
    let mut text = String::new();
    push_html(&mut text, Parser::new_ext(markdown, Options::ENABLE_TABLES));
    let line = |line: &str| match line.strip_prefix("<h2>").and_then(|rest| rest.split_once(' ')) {
        Some((rule, rest)) if rule.ends_with(char::is_numeric) => {
            format!("<h2 id=\"{rule}\">{rule} {rest}")
        }
        _ => line.replace("h1>", "h2>").replace("<th></th>", "<td></td>"),
    };
    html! {
        article.card.column.prose { (PreEscaped(text.split_inclusive('\n').map(line).collect::<String>())) }
    }
}

/// A game's diary, and the promise that its dice keep.
pub fn diary<E>(about: &About, events: &[Heard<E>]) -> Markup {
    html! {
        section.card.column {
            h2 { "War diary" }
            (by_chapter(events))
            p.hint {
                "Every roll follows from a seed that is shown when the war ends. Its SHA-256 is "
                code { (about.commitment) }
                "."
            }
        }
    }
}

/// Events under their chapters, newest chapter first.
fn by_chapter<E>(events: &[Heard<E>]) -> Markup {
    html! {
        div.diary {
            @for chapter in events.chunk_by(|a, b| a.chapter == b.chapter).rev() {
                section {
                    h3.sentence { (chapter[0].chapter) }
                    ul {
                        @for heard in chapter {
                            li {
                                @if heard.undone {
                                    del { (heard.text) }
                                } @else {
                                    (heard.text)
                                }
                            }
                        }
                    }
                    time data-unix=(chapter[chapter.len() - 1].time) {}
                }
            }
        }
    }
}

/// The links of `seats`, to copy or replace.
pub fn link_list<A: App>(
    host: &Host,
    game: &Running<A::Game>,
    seats: &[<A::Game as Game>::Seat],
    revoke_url: &str,
) -> Result<Markup> {
    let links = host.links::<A::Game>(&game.about.id)?;
    Ok(html! {
        ul.links {
            @for &seat in seats {
                @let ([title, purpose], link) = (A::introduce(seat), &links[&seat.to_string()]);
                li {
                    div {
                        a href=(link) {
                            strong { (title) }
                        }
                        @if let Some(skill) = game.bot_in(seat) {
                            " "
                            span.tag { (skill) " bot" }
                        }
                        p.hint { (purpose) }
                    }
                    (share(
                        link,
                        title,
                        &post_button(
                            revoke_url,
                            json!({ "seat": seat.to_string() }),
                            "Replace",
                            "quiet",
                            Some("The old link will stop working, and so will its deputy and its webhook. Replace it?"),
                        ),
                    ))
                }
            }
        }
    })
}

/// A link to copy or to scan, inside an item of a `.links` list.
pub(super) fn share(link: &str, title: &str, more_buttons: &Markup) -> Markup {
    let code = QrCode::with_error_correction_level(link, EcLevel::L);
    html! {
        input readonly value=(link) aria-label={ "Link: " (title) };
        div.row {
            button type="button" data-copy=(link) { "Copy" }
            (more_buttons)
        }
        @if let Ok(code) = code {
            details.qr {
                summary.hint { "QR code" }
                div role="img" aria-label={ "QR code: " (title) } {
                    (PreEscaped(code.render::<svg::Color>().module_dimensions(5, 5).build()))
                }
            }
        }
    }
}

/// Links to the first, previous, next and last of `1..=last`, whose addresses end in the number.
pub fn stepper(url: &str, current: usize, last: usize) -> Markup {
    let steps = [(1, "First"), (current - 1, "‹ Back"), (current + 1, "Next ›"), (last, "Last")];
    html! {
        nav.row aria-label="Earlier and later" {
            @for (number, label) in steps {
                @if number != current && (1..=last).contains(&number) {
                    a.button.small href={ (url) (number) } { (label) }
                }
            }
            span.hint { (current) " of " (last) }
        }
    }
}

pub fn rewind_form<G: Game>(at: &Seated<G>) -> Result<Markup> {
    let chapters = at.host.chapters(&at.game)?;
    Ok(html! {
        form.row
            data-post=(at.url("api/rewind"))
            data-confirm="Everything since then will be undone, and everyone will be told. Rewind?"
        {
            label {
                "Back to the start of"
                select name="chapter" {
                    @for chapter in chapters.iter().rev() {
                        option value=(chapter.number) { (chapter.name) }
                    }
                }
            }
            button.danger { "Rewind" }
        }
    })
}

/// An editor for one draft. The browser only holds the draft and changes it at the paths that the
/// markup names; the server checks it and draws it anew.
pub struct Desk<'a, T> {
    /// A live update leaves the desk alone while this stays the same.
    pub key: &'a str,
    pub draft: &'a T,
    /// The draft's chapter and version, if it is to save itself.
    pub saved: Option<(&'a str, u64)>,
    /// Takes a [`DeskRequest`], and gives a [`DeskReply`].
    pub draw_url: String,
    pub submit_url: String,
    pub content: Markup,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DeskRequest<T> {
    pub draft: T,
    /// The `data-tool` of the button that was pressed, if any.
    pub tool: Option<String>,
}

#[derive(Serialize)]
pub struct DeskReply<T> {
    /// The draft, with whatever follows from the last change.
    pub draft: T,
    /// Elements that replace those with the same ids.
    pub html: String,
}

impl<T: Serialize> Render for Desk<'_, T> {
    fn render(&self) -> Markup {
        let (chapter, version) = self.saved.unzip();
        html! {
            div .desk
                data-keep=(self.key)
                data-draft=(json!(self.draft))
                data-chapter=[chapter]
                data-version=[version]
                data-draw=(self.draw_url)
                data-submit=(self.submit_url)
            { (self.content) }
        }
    }
}

/// A place to drop files for `url`, or to choose them with `input`.
pub fn upload_zone(url: &str, largest: u64, label: &str, hint: &str, input: &Markup) -> Markup {
    html! {
        label.drop data-upload=(url) data-largest=(largest) data-local="aria-busy" {
            strong { (label) }
            span.hint { (hint) }
            (input)
            progress data-local="value" {}
        }
    }
}
