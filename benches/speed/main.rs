//! Adjutant's speed beside its peers'. See docs/performance.md.

// The tests' helpers, of which only some are needed here.
#[allow(dead_code)]
#[path = "../../tests/program/installation.rs"]
mod installation;
#[allow(dead_code)]
#[path = "../../crates/air-app/tests/night/server.rs"]
mod stand_in;

mod air;
mod hill;
mod load;
mod measure;

fn main() {
    let samples = std::env::var_os("DCS_SAMPLES");
    let sections: [(&str, &dyn Fn()); 10] = [
        ("missions", &air::mission_files),
        ("files", &|| match &samples {
            Some(folder) => air::real_files(folder.as_ref()),
            None => println!("SKIPPED: DCS_SAMPLES names no folder of real files"),
        }),
        ("commands", &air::commands),
        ("bots", &air::bots),
        ("pages", &air::pages),
        ("lab", &air::lab),
        ("hill", &hill::run),
        ("moves", &load::moves),
        ("crowd", &load::crowd),
        ("kills", &load::kills),
    ];
    let wanted: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    for (name, section) in sections {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            println!("\n{name}");
            section();
        }
    }
}
