//! Lua as DCS uses it for data: nested tables of booleans, numbers and strings.

mod read;
mod write;

use std::borrow::Cow;

pub use read::{SyntaxError, assignments};
pub use write::assignment;

#[derive(Debug, Clone, PartialEq)]
pub enum Value<'a> {
    Bool(bool),
    Number(f64),
    Text(Cow<'a, str>),
    Table(Table<'a>),
}

#[derive(Debug, Clone, PartialEq)]
pub enum Key<'a> {
    Index(i64),
    Name(Cow<'a, str>),
}

/// A table's entries, in the order in which they are written.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Table<'a>(pub Vec<(Key<'a>, Value<'a>)>);

/// Makes a [`Table`](crate::lua::Table).
///
/// ```
/// use adjutant_dcs::{lua, table};
///
/// let text = lua::assignment("pilot", &table! { "name" => "O'Hara \"Red\"" });
/// assert!(text.contains(r#"["name"] = "O'Hara \"Red\"","#));
/// ```
#[macro_export]
macro_rules! table {
    ($($key:expr => $value:expr),* $(,)?) => {
        $crate::lua::Table(vec![$(($key.into(), $value.into())),*])
    };
}

impl<'a> Table<'a> {
    /// A table with the keys 1, 2, 3 and so on.
    pub fn list<V: Into<Value<'a>>>(values: impl IntoIterator<Item = V>) -> Self {
        Self((1..).map(Key::Index).zip(values.into_iter().map(V::into)).collect())
    }

    pub fn get<'k>(&self, key: impl Into<Key<'k>>) -> Option<&Value<'a>> {
        self.position(&key.into()).map(|index| &self.0[index].1)
    }

    pub fn values(&self) -> impl Iterator<Item = &Value<'a>> {
        self.0.iter().map(|(_, value)| value)
    }

    pub fn number(&self, key: &str) -> Option<f64> {
        self.get(key).and_then(Value::number)
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        self.get(key).and_then(Value::text)
    }

    /// The tables inside the table under `key`.
    pub fn children<'t>(&'t self, key: &str) -> impl Iterator<Item = &'t Self> + use<'t, 'a> {
        self.get(key)
            .and_then(Value::table)
            .into_iter()
            .flat_map(Self::values)
            .filter_map(Value::table)
    }

    /// The tables inside this one.
    pub fn tables_mut(&mut self) -> impl Iterator<Item = &mut Self> {
        self.0.iter_mut().filter_map(|(_, value)| {
            if let Value::Table(table) = value { Some(table) } else { None }
        })
    }

    pub fn set(&mut self, key: impl Into<Key<'a>>, value: impl Into<Value<'a>>) {
        *self.entry(key.into()) = value.into();
    }

    /// This table with the entries of `other` set in it.
    pub fn with(mut self, other: Self) -> Self {
        other.0.into_iter().for_each(|(key, value)| self.set(key, value));
        self
    }

    /// Adds `value` after the highest index, and returns its index.
    pub fn push(&mut self, value: impl Into<Value<'a>>) -> i64 {
        let highest = self
            .0
            .iter()
            .map(|(key, _)| if let Key::Index(index) = key { *index } else { 0 })
            .fold(0, i64::max);
        self.0.push((Key::Index(highest + 1), value.into()));
        highest + 1
    }

    /// The table under `key`, which is made if there is none.
    pub fn child(&mut self, key: impl Into<Key<'a>>) -> &mut Self {
        let value = self.entry(key.into());
        if !matches!(value, Value::Table(_)) {
            *value = Self::default().into();
        }
        let Value::Table(table) = value else { unreachable!("it was just made a table") };
        table
    }

    fn entry(&mut self, key: Key<'a>) -> &mut Value<'a> {
        let index = self.position(&key).unwrap_or_else(|| {
            self.0.push((key, Value::Bool(false)));
            self.0.len() - 1
        });
        &mut self.0[index].1
    }

    /// Of two entries with one key, Lua keeps the later.
    fn position(&self, key: &Key) -> Option<usize> {
        self.0.iter().rposition(|(own, _)| own == key)
    }
}

impl<'a> Value<'a> {
    pub fn table(&self) -> Option<&Table<'a>> {
        if let Self::Table(table) = self { Some(table) } else { None }
    }

    pub fn number(&self) -> Option<f64> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }
}

impl<'a, K: Into<Key<'a>>, V: Into<Value<'a>>> FromIterator<(K, V)> for Table<'a> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        Self(entries.into_iter().map(|(key, value)| (key.into(), value.into())).collect())
    }
}

macro_rules! conversions {
    ($($from:ty => $to:ident::$variant:ident),* $(,)?) => {$(
        impl<'a> From<$from> for $to<'a> {
            fn from(value: $from) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}

conversions! {
    bool => Value::Bool,
    f64 => Value::Number,
    i32 => Value::Number,
    u32 => Value::Number,
    &'a str => Value::Text,
    &'a String => Value::Text,
    String => Value::Text,
    Table<'a> => Value::Table,
    i32 => Key::Index,
    u32 => Key::Index,
    i64 => Key::Index,
    &'a str => Key::Name,
    &'a String => Key::Name,
    String => Key::Name,
}
