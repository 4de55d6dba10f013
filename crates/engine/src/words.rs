//! Words, numbers and lists as people write them.

use std::fmt::Display;

/// Declares enums of plain words. They are written in kebab-case, and read in any letter case.
#[macro_export]
macro_rules! word {
    ($($(#[$meta:meta])* pub enum $name:ident { $($(#[$own:meta])* $word:ident),* $(,)? })*) => {$(
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, schemars::JsonSchema, strum::Display, strum::VariantArray)]
        #[serde(rename_all = "kebab-case")]
        $(#[$meta])*
        pub enum $name { $($(#[$own])* $word),* }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                #[derive(serde::Deserialize)]
                #[serde(rename_all = "kebab-case")]
                enum Exact { $($word),* }

                let typed = $crate::words::kebab(&String::deserialize(input)?);
                Ok(match Exact::deserialize(serde::de::value::StringDeserializer::new(typed))? {
                    $(Exact::$word => Self::$word),*
                })
            }
        }
    )*};
}

/// `Old Guard` as `old-guard`.
pub fn kebab(typed: &str) -> String {
    typed.trim().to_lowercase().replace(char::is_whitespace, "-")
}

/// `21000` as `21,000`.
pub fn thousands(number: u32) -> String {
    match number / 1000 {
        0 => number.to_string(),
        above => format!("{},{:03}", thousands(above), number % 1000),
    }
}

/// `1 truck`, `2 trucks`.
pub fn count(number: impl Display, noun: &str) -> String {
    let number = number.to_string();
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

/// `a, b and c`.
pub fn list<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        None => "nothing".to_owned(),
        Some((only, [])) => only.clone(),
        Some((last, rest)) => format!("{} and {last}", rest.join(", ")),
    }
}

/// Whether two typed names are the same but for letter case, spaces and the curl of an apostrophe.
pub fn is_same_name(one: &str, other: &str) -> bool {
    let words =
        |name| str::split_whitespace(name).map(|word| word.to_lowercase().replace('’', "'"));
    words(one).eq(words(other))
}
