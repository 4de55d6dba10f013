//! A desk's fields for any value, made from its JSON schema.

use maud::{Markup, html};
use schemars::JsonSchema;
use serde_json::{Map, Value, json};

use super::fields::{chip, insert_button, remove_button, select, switch};

pub struct SchemaForm(Value);

/// A key as people read it.
pub fn words(key: &str) -> String {
    key.replace(['_', '-'], " ")
}

impl SchemaForm {
    pub fn of<T: JsonSchema>() -> Self {
        Self(schemars::schema_for!(T).to_value())
    }

    /// The type's own fields, in the order in which it declares them.
    pub fn keys(&self) -> Vec<&str> {
        properties(&self.0).into_iter().map(|(key, _)| key).collect()
    }

    /// The fields of one part of `whole`, which lies at `path` in the draft.
    pub fn part(&self, path: &str, whole: &Value, key: &str) -> Markup {
        html! {
            div.schema { (self.fields(&self.0["properties"][key], &format!("{path}.{key}"), "", &whole[key])) }
        }
    }

    fn resolved<'a>(&'a self, schema: &'a Value) -> &'a Value {
        let target =
            schema["$ref"].as_str().and_then(|to| self.0.pointer(to.trim_start_matches('#')));
        target.unwrap_or(schema)
    }

    fn fields(&self, schema: &Value, path: &str, label: &str, value: &Value) -> Markup {
        let schema = self.resolved(schema);
        let group = |content: Markup| {
            html! {
                @if label.is_empty() {
                    (content)
                } @else {
                    fieldset.schema {
                        legend { (label) }
                        (content)
                    }
                }
            }
        };
        if let Some(names) = names(schema) {
            return select(
                path,
                label,
                names.into_iter().map(|name| (name, words(name), value == name)),
            );
        }
        if let Some(variants) = schema["oneOf"].as_array() {
            return group(self.variant(variants, path, value));
        }
        match (schema["type"].as_str(), value) {
            (Some("boolean"), _) => switch(path, label, value == true),
            (Some("string"), _) => {
                html! { label.wide { (label) input name=(path) value=[value.as_str()] required; } }
            }
            (Some("array"), Value::Array(items)) => group(self.list(schema, path, items)),
            (Some("object"), _) => group(self.object(schema, path, value)),
            // An optional number has a list of types.
            (kind, _) => html! {
                label {
                    (label)
                    input
                        type="number"
                        name=(path)
                        value=[value.as_number()]
                        min=[schema["minimum"].as_number()]
                        max=[schema["maximum"].as_number()]
                        step=[(kind == Some("number")).then_some("any")]
                        required[kind.is_some()]
                        placeholder=[kind.is_none().then_some("none")];
                }
            },
        }
    }

    fn object(&self, schema: &Value, path: &str, value: &Value) -> Markup {
        let fields =
            properties(schema).into_iter().filter(|(_, field)| field.get("const").is_none());
        html! {
            @for (key, field) in fields {
                (self.fields(field, &format!("{path}.{key}"), &words(key), &value[key]))
            }
        }
    }

    /// An enum whose variants are told apart by one constant field.
    fn variant(&self, variants: &[Value], path: &str, value: &Value) -> Markup {
        let tagged = variants.iter().filter_map(|variant| {
            let (key, tag) = properties(variant)
                .into_iter()
                .find_map(|(key, field)| Some((key, field["const"].as_str()?)))?;
            Some((variant, tag, value[key] == tag))
        });
        let options = tagged.clone().map(|(variant, tag, is_chosen)| {
            (if is_chosen { value.clone() } else { self.example(variant) }, words(tag), is_chosen)
        });
        html! {
            div.wide { (select(path, "kind", options)) }
            @for (variant, ..) in tagged.filter(|&(.., is_chosen)| is_chosen) {
                (self.object(variant, path, value))
            }
        }
    }

    fn list(&self, schema: &Value, path: &str, items: &[Value]) -> Markup {
        let of_item = |index: usize| {
            self.resolved(schema["prefixItems"].get(index).unwrap_or(&schema["items"]))
        };
        let item = |index: usize, label: &str| {
            self.fields(of_item(index), &format!("{path}[{index}]"), label, &items[index])
        };
        html! {
            @if let Some(names) = names(of_item(0)) {
                div.chips.whole {
                    @for name in names { (chip(path, name, words(name), items.contains(&json!(name)))) }
                }
            } @else if schema.get("maxItems").is_some() {
                @for index in 0..items.len() {
                    (item(index, if items.len() == 2 { ["from", "to"][index] } else { "part" }))
                }
            } @else {
                @for (index, value) in items.iter().enumerate() {
                    div.schema.item {
                        (item(index, ""))
                        (remove_button(path, index, value["name"].as_str().unwrap_or("this row")))
                    }
                }
                p.whole { (insert_button(path, items.len(), self.example(of_item(0)), "Add one")) }
            }
        }
    }

    /// A small value that fits `schema`.
    fn example(&self, schema: &Value) -> Value {
        let schema = self.resolved(schema);
        match schema["type"].as_str() {
            _ if schema.get("const").is_some() => schema["const"].clone(),
            _ if schema.get("enum").is_some() => schema["enum"][0].clone(),
            _ if schema.get("oneOf").is_some() => self.example(&schema["oneOf"][0]),
            Some("object") => Value::Object(
                properties(schema)
                    .into_iter()
                    .map(|(key, field)| (key.to_owned(), self.example(field)))
                    .collect::<Map<_, _>>(),
            ),
            Some("array") => json!(vec![
                self.example(&schema["items"]);
                schema["minItems"].as_u64().unwrap_or(1) as usize
            ]),
            Some("string") => json!("New"),
            Some("boolean") => json!(false),
            _ => json!(1),
        }
    }
}

/// The values of an enum of plain words.
fn names(schema: &Value) -> Option<Vec<&str>> {
    schema["enum"].as_array()?.iter().map(Value::as_str).collect()
}

/// `required` keeps the order of declaration, which the map of properties has lost.
fn properties(schema: &Value) -> Vec<(&str, &Value)> {
    let place = |key: &str| {
        schema["required"].as_array().and_then(|keys| keys.iter().position(|other| other == key))
    };
    let mut fields: Vec<_> = schema["properties"]
        .as_object()
        .into_iter()
        .flatten()
        .map(|(key, field)| (key.as_str(), field))
        .collect();
    fields.sort_by_key(|&(key, _)| place(key).unwrap_or(usize::MAX));
    fields
}
