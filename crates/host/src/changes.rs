//! The difference between two rulesets, in words.

use std::collections::BTreeMap;

use serde_json::Value;

/// A value that differs between two rulesets.
#[derive(Debug, PartialEq)]
pub struct Change {
    /// Its keys from the top. Items of a list that have names go by those.
    pub path: Vec<String>,
    pub old: Value,
    pub new: Value,
}

/// Where two JSON values differ.
pub fn changes(old: &Value, new: &Value) -> Vec<Change> {
    let children = |value: &Value| -> Option<BTreeMap<String, Value>> {
        match value {
            Value::Object(fields) => Some(fields.clone().into_iter().collect()),
            Value::Array(items) if !items.is_empty() => items
                .iter()
                .map(|item| Some((item["name"].as_str()?.to_owned(), item.clone())))
                .collect(),
            _ => None,
        }
    };
    let Some((before, after)) = children(old).zip(children(new)) else {
        let change = || Change { path: Vec::new(), old: old.clone(), new: new.clone() };
        return (old != new).then(change).into_iter().collect();
    };
    let keys = before.keys().chain(after.keys().filter(|&key| !before.contains_key(key)));
    keys.flat_map(|key| {
        let [old, new] = [&before, &after].map(|side| side.get(key).unwrap_or(&Value::Null));
        changes(old, new).into_iter().map(|mut change| {
            change.path.insert(0, key.clone());
            change
        })
    })
    .collect()
}

impl std::fmt::Display for Change {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let name = self.path.join(" › ").replace('_', " ");
        match (&self.old, &self.new) {
            (Value::Null, new) => write!(f, "{name}: added {}", plainly(new)),
            (_, Value::Null) => write!(f, "{name}: removed"),
            (old, new) => write!(f, "{name}: {} → {}", plainly(old), plainly(new)),
        }
    }
}

fn plainly(value: &Value) -> String {
    let parts: Vec<_> = match value {
        Value::String(text) => return text.clone(),
        Value::Array(items) => items.iter().map(plainly).collect(),
        Value::Object(fields) => fields
            .iter()
            .filter(|&(key, _)| key != "name")
            .map(|(key, value)| format!("{} {}", key.replace('_', " "), plainly(value)))
            .collect(),
        other => return other.to_string(),
    };
    format!("({})", parts.join(", "))
}
