//! Reads Lua as data: assignments of literals, and nothing else. Nothing is executed.

use std::borrow::Cow;

use memchr::{memchr, memchr3, memmem};

use super::{Key, Table, Value};

/// Real files nest 15 deep, and the largest seen has half a million entries.
const DEEPEST: usize = 100;
const MOST_ENTRIES: usize = 3_000_000;

#[derive(Debug, thiserror::Error)]
#[error("line {line}: {problem}")]
pub struct SyntaxError {
    pub line: usize,
    pub problem: &'static str,
}

/// The variables that `source` assigns.
///
/// ```
/// let globals = adjutant_dcs::lua::assignments(b"t = 2.5 -- seconds").unwrap();
/// assert_eq!(globals.number("t"), Some(2.5));
/// assert!(adjutant_dcs::lua::assignments(b"t = os.exit()").is_err());
/// ```
pub fn assignments(source: &[u8]) -> Result<Table<'_>, SyntaxError> {
    let rest = source.strip_prefix("\u{feff}".as_bytes()).unwrap_or(source);
    let mut reader = Reader { rest, entries: 0, unfinished: Vec::new() };
    reader.globals().map_err(|problem| {
        let read = &source[..source.len() - reader.rest.len()];
        SyntaxError { line: memchr::memchr_iter(b'\n', read).count() + 1, problem }
    })
}

type Parsed<T> = Result<T, &'static str>;

struct Reader<'a> {
    rest: &'a [u8],
    entries: usize,
    /// The entries of all tables that are still open, so that each is allocated once, to size.
    unfinished: Vec<(Key<'a>, Value<'a>)>,
}

impl<'a> Reader<'a> {
    fn globals(&mut self) -> Parsed<Table<'a>> {
        while self.peek().is_some() {
            let name = self.name().ok_or("expected a variable's name")?;
            self.expect(b'=', "expected `=`")?;
            let value = self.value(0)?;
            self.add(Key::Name(name), value)?;
            self.eat(b';');
        }
        Ok(Table(std::mem::take(&mut self.unfinished)))
    }

    fn value(&mut self, depth: usize) -> Parsed<Option<Value<'a>>> {
        Ok(Some(match self.peek().ok_or("the file ends too early")? {
            b'{' if depth < DEEPEST => Value::Table(self.table(depth + 1)?),
            b'{' => return Err("tables may nest 100 deep"),
            quote @ (b'"' | b'\'') => Value::Text(self.quoted(quote)?),
            b'[' => Value::Text(crate::text(self.long_bracket().ok_or("expected a long string")?)),
            b'-' | b'.' | b'0'..=b'9' => Value::Number(self.number()?),
            _ => match self.name().as_deref() {
                Some("true") => Value::Bool(true),
                Some("false") => Value::Bool(false),
                Some("nil") => return Ok(None),
                _ => return Err("expected a table, string, number or boolean: code is not read"),
            },
        }))
    }

    fn table(&mut self, depth: usize) -> Parsed<Table<'a>> {
        let (first, mut position) = (self.unfinished.len(), 0);
        self.advance(1);
        while !self.eat(b'}') {
            let key = self.key()?.unwrap_or_else(|| {
                position += 1;
                Key::Index(position)
            });
            let value = self.value(depth)?;
            self.add(key, value)?;
            if !self.eat(b',') && !self.eat(b';') && self.peek() != Some(b'}') {
                return Err("expected `,` or `}`");
            }
        }
        Ok(Table(self.unfinished.drain(first..).collect()))
    }

    /// A key and its `=`, unless the entry has only a value.
    fn key(&mut self) -> Parsed<Option<Key<'a>>> {
        let start = self.rest;
        if start.starts_with(b"[") && !matches!(start.get(1), Some(b'[' | b'=')) {
            self.advance(1);
            let key = match self.value(DEEPEST) {
                Ok(Some(Value::Text(name))) => Key::Name(name),
                Ok(Some(Value::Number(index))) if index.fract() == 0.0 => Key::Index(index as i64),
                _ => return Err("a key must be a string or a whole number"),
            };
            self.expect(b']', "expected `]`")?;
            self.expect(b'=', "expected `=`")?;
            return Ok(Some(key));
        }
        let name = self.name().filter(|_| self.eat(b'='));
        if name.is_none() {
            self.rest = start;
        }
        Ok(name.map(Key::Name))
    }

    fn add(&mut self, key: Key<'a>, value: Option<Value<'a>>) -> Parsed<()> {
        self.entries += 1;
        self.unfinished.extend(value.map(|value| (key, value)));
        if self.entries > MOST_ENTRIES { Err("a file may have 3 million entries") } else { Ok(()) }
    }

    fn name(&mut self) -> Option<Cow<'a, str>> {
        self.rest.first().filter(|first| first.is_ascii_alphabetic() || **first == b'_')?;
        Some(crate::text(self.take_while(|byte| byte.is_ascii_alphanumeric() || byte == b'_')))
    }

    fn number(&mut self) -> Parsed<f64> {
        let mut previous = b'e';
        let digits = self.take_while(|byte| {
            let follows_exponent =
                std::mem::replace(&mut previous, byte).eq_ignore_ascii_case(&b'e');
            matches!(byte, b'0'..=b'9' | b'.' | b'e' | b'E')
                || follows_exponent && matches!(byte, b'+' | b'-')
        });
        crate::text(digits).parse().map_err(|_| "expected a number")
    }

    fn quoted(&mut self, quote: u8) -> Parsed<Cow<'a, str>> {
        self.advance(1);
        let mut unescaped = Vec::new();
        loop {
            let length =
                memchr3(quote, b'\\', b'\n', self.rest).filter(|&index| self.rest[index] != b'\n');
            let plain = self.advance(length.ok_or("a string is not closed")?);
            if self.advance(1) == [quote] {
                return Ok(if unescaped.is_empty() {
                    crate::text(plain)
                } else {
                    crate::text(&[&unescaped, plain].concat()).into_owned().into()
                });
            }
            unescaped.extend_from_slice(plain);
            unescaped.push(self.escape()?);
        }
    }

    fn escape(&mut self) -> Parsed<u8> {
        let digits = self.rest.iter().take(3).take_while(|byte| byte.is_ascii_digit()).count();
        if digits > 0 {
            return crate::text(self.advance(digits)).parse().map_err(|_| "an escape is too large");
        }
        let (length, byte) = match self.rest {
            [] => return Err("a string is not closed"),
            [b'\r', b'\n', ..] | [b'\n', b'\r', ..] => (2, b'\n'),
            [b'\r', ..] => (1, b'\n'),
            [letter, ..] => (
                1,
                b"abtnvfr"
                    .iter()
                    .position(|known| known == letter)
                    .map_or(*letter, |index| index as u8 + 7),
            ),
        };
        self.advance(length);
        Ok(byte)
    }

    /// The inside of `[[…]]` or `[=[…]=]`.
    fn long_bracket(&mut self) -> Option<&'a [u8]> {
        let level = self.rest.strip_prefix(b"[")?.iter().take_while(|&&byte| byte == b'=').count();
        let inside = self.rest[1 + level..].strip_prefix(b"[")?;
        let length = memmem::find(inside, &[b"]", &self.rest[1..=level], b"]"].concat());
        // What is not closed runs to the end of the file, so it is searched only once.
        self.rest = length.map_or(&[], |length| &inside[length + level + 2..]);
        let text = &inside[..length?];
        Some(text.strip_prefix(b"\r\n").or_else(|| text.strip_prefix(b"\n")).unwrap_or(text))
    }

    /// The next byte that is neither space nor comment.
    fn peek(&mut self) -> Option<u8> {
        loop {
            // Indentation is most of a mission file.
            while let Some(rest) = self.rest.strip_prefix(b"        ") {
                self.rest = rest;
            }
            match self.rest {
                [b' ' | b'\t'..=b'\r', rest @ ..] => self.rest = rest,
                [b'-', b'-', rest @ ..] => {
                    self.rest = rest;
                    if self.long_bracket().is_none() {
                        self.advance(memchr(b'\n', self.rest).unwrap_or(self.rest.len()));
                    }
                }
                rest => return rest.first().copied(),
            }
        }
    }

    fn eat(&mut self, byte: u8) -> bool {
        let is_next = self.peek() == Some(byte);
        self.advance(is_next.into());
        is_next
    }

    fn expect(&mut self, byte: u8, problem: &'static str) -> Parsed<()> {
        if self.eat(byte) { Ok(()) } else { Err(problem) }
    }

    fn take_while(&mut self, mut belongs: impl FnMut(u8) -> bool) -> &'a [u8] {
        self.advance(self.rest.iter().take_while(|&&byte| belongs(byte)).count())
    }

    fn advance(&mut self, count: usize) -> &'a [u8] {
        let (taken, rest) = self.rest.split_at(count);
        self.rest = rest;
        taken
    }
}
