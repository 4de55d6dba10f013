//! The chart's twenty steps, with the current one marked.

use adjutant_engine::words::list as listed;
use adjutant_hill::Step;
use maud::{Markup, html};
use strum::VariantArray;

fn phases() -> impl Iterator<Item = &'static [Step]> {
    Step::VARIANTS.chunk_by(|a, b| a.phase() == b.phase())
}

/// One tick for each step.
pub fn strip(current: Step) -> Markup {
    html! {
        div .strip
            role="img"
            aria-label={ "Step " (current.number()) " of " (Step::VARIANTS.len()) ": " (current) }
        {
            @for steps in phases() {
                @for &step in steps {
                    span.first[step == steps[0]].past[step < current].current[step == current] title=(step) {
                        @if step == current { (step.number()) }
                    }
                }
            }
        }
    }
}

pub fn list(current: Step) -> Markup {
    html! {
        @for steps in phases() {
            h3 { (steps[0].phase()) " Phase" }
            ol.sequence start=(steps[0].number()) {
                @for &step in steps {
                    li aria-current=[(step == current).then_some("step")] {
                        (step)
                        @if !step.line().who.is_empty() {
                            span.hint { (listed(step.line().who)) }
                        }
                    }
                }
            }
        }
    }
}
