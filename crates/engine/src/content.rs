//! Rulesets and content packs: TOML whose every fault is reported with file, line and field.

use serde::de::DeserializeOwned;
use toml::de::{DeTable, DeValue};

use crate::Refusal;

/// A TOML file that a person edits.
#[derive(Debug, Clone, Copy)]
pub struct Source<'a> {
    /// What to call the file in errors.
    pub name: &'a str,
    pub text: &'a str,
}

/// The faults of a [`Source`], one on each line.
#[derive(Debug, thiserror::Error)]
#[error("{}", .0.join("\n"))]
pub struct ContentError(Vec<String>);

impl Source<'_> {
    /// Reads the file as a `T`.
    pub fn parse<T: DeserializeOwned>(self) -> Result<T, ContentError> {
        let fault = |field: &str, error: &toml::de::Error| {
            let offset = error.span().map_or(0, |span| span.start);
            ContentError(vec![self.describe(offset, field, error.message())])
        };
        let document = toml::Deserializer::parse(self.text).map_err(|error| fault("", &error))?;
        serde_path_to_error::deserialize(document)
            .map_err(|error| fault(&error.path().to_string(), error.inner()))
    }

    /// Finds the line of each fault of a value that was read from this file.
    pub fn blame(self, refusal: &Refusal) -> ContentError {
        let document = DeTable::parse(self.text).map(|table| DeValue::Table(table.into_inner()));
        let lines = refusal.faults.iter().map(|fault| {
            let offset = document.as_ref().map_or(0, |root| offset_of(root, &fault.part));
            self.describe(offset, &fault.part, &fault.message)
        });
        ContentError(lines.collect())
    }

    fn describe(self, offset: usize, field: &str, message: &str) -> String {
        let line = self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
        match field {
            "" | "." => format!("{}, line {line}: {message}", self.name),
            _ => format!("{}, line {line}, `{field}`: {message}", self.name),
        }
    }
}

/// Where the value at `path` starts, or the nearest one that encloses it.
fn offset_of(root: &DeValue, path: &str) -> usize {
    let (mut value, mut offset) = (root, 0);
    for step in path.split(['.', '[', ']']).filter(|step| !step.is_empty()) {
        let child =
            step.parse::<usize>().map_or_else(|_| value.get(step), |index| value.get(index));
        let Some(child) = child else { break };
        (value, offset) = (child.get_ref(), child.span().start);
    }
    offset
}
