use std::{
    fmt::{self, Display, Write},
    ops::RangeInclusive,
};

use schemars::JsonSchema;
use serde::Serialize;

/// Why an action is illegal: at least one fault.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Refusal {
    pub faults: Vec<Fault>,
}

/// One broken rule.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Fault {
    /// The rule's number in the rulebook, such as `A4`.
    pub rule: &'static str,
    /// The path to the faulty part, such as `attack.formations[0]`; empty for the whole.
    pub part: String,
    pub message: String,
}

/// Gathers the faults of one check. Text is only made for faults that are found.
///
/// ```
/// use adjutant_engine::Faults;
///
/// let refusal = Faults::collect(|faults| {
///     faults.each("flights", [4, 9], |faults, size| {
///         if size > 8 {
///             faults.add("A3", format!("at most 8 may fly; this flight has {size}"));
///         }
///     });
/// });
/// assert_eq!(
///     refusal.unwrap_err().to_string(),
///     "A3: at most 8 may fly; this flight has 9 (flights[1])"
/// );
/// ```
#[derive(Debug, Default)]
pub struct Faults {
    found: Vec<Fault>,
    path: Vec<(&'static str, Option<usize>)>,
}

impl Faults {
    /// Runs `check`, and refuses if it added a fault.
    pub fn collect(check: impl FnOnce(&mut Self)) -> Result<(), Refusal> {
        let mut faults = Self::default();
        check(&mut faults);
        if faults.found.is_empty() { Ok(()) } else { Err(Refusal { faults: faults.found }) }
    }

    /// Whether `check` finds nothing.
    pub fn none(check: impl FnOnce(&mut Self)) -> bool {
        Self::collect(check).is_ok()
    }

    /// Adds a fault of the current part.
    pub fn add(&mut self, rule: &'static str, message: impl Into<String>) {
        let mut part = String::new();
        for (name, index) in &self.path {
            part.extend([if part.is_empty() { "" } else { "." }, name]);
            if let Some(index) = index {
                write!(part, "[{index}]").expect("writing to a string cannot fail");
            }
        }
        self.found.push(Fault { rule, part, message: message.into() });
    }

    /// Adds a fault of the field `name` unless its `value` is in `range`.
    pub fn bound<T: Copy + PartialOrd + Display>(
        &mut self,
        rule: &'static str,
        name: &'static str,
        value: T,
        range: RangeInclusive<T>,
    ) {
        if !range.contains(&value) {
            let message =
                format!("must be from {} to {}; it is {value}", range.start(), range.end());
            self.within(name, |faults| faults.add(rule, message));
        }
    }

    /// Checks the field `name` of the current part.
    pub fn within(&mut self, name: &'static str, check: impl FnOnce(&mut Self)) {
        self.path.push((name, None));
        check(self);
        self.path.pop();
    }

    /// Checks each item of the list `name` of the current part.
    pub fn each<T>(
        &mut self,
        name: &'static str,
        items: impl IntoIterator<Item = T>,
        mut check: impl FnMut(&mut Self, T),
    ) {
        for (index, item) in items.into_iter().enumerate() {
            self.path.push((name, Some(index)));
            check(self, item);
            self.path.pop();
        }
    }
}

impl Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.rule, self.message)?;
        if self.part.is_empty() { Ok(()) } else { write!(f, " ({})", self.part) }
    }
}

impl Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let lines: Vec<_> = self.faults.iter().map(Fault::to_string).collect();
        f.write_str(&lines.join("\n"))
    }
}

impl std::error::Error for Refusal {}
