//! `debrief.log`, which DCS writes as Lua when a mission ends.

use crate::{
    Error,
    events::{self, FIELDS},
    log::Run,
    lua::{self, Value},
};

/// The largest real one seen has 0.7 MB.
pub(crate) const LARGEST: u64 = 64 << 20;

/// Reads the one run that the file covers. Nothing is executed.
pub fn read(source: &[u8]) -> Result<Run, Error> {
    let globals =
        lua::assignments(source).map_err(|error| Error::Lua("debrief.log".into(), error))?;
    let debrief = globals.get("debriefing").and_then(Value::table).unwrap_or(&globals);
    debrief.get("events").ok_or(Error::Unknown)?;
    let mut run = Run {
        file_name: debrief.text("mission_file_path").map(|path| events::file_name(path).to_owned()),
        ..Run::default()
    };
    for event in debrief.children("events") {
        let values = FIELDS.map(|field| match event.get(field) {
            Some(Value::Text(text)) => text.to_string(),
            Some(Value::Number(number)) => number.to_string(),
            _ => String::new(),
        });
        run.events.add(values.each_ref().map(String::as_str))?;
    }
    Ok(run)
}
