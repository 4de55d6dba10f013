//! Writes tables in the Mission Editor's layout.

use std::fmt::Write;

use super::{Key, Table, Value};

/// The Lua 5.1 statement that assigns `table` to the variable `name`. Text stays text, whatever
/// it holds.
pub fn assignment(name: &str, table: &Table) -> String {
    let mut out = format!("{name} = \n");
    write_table(&mut out, table, 0);
    out.extend([" -- end of ", name, "\n"]);
    out
}

fn write_table(out: &mut String, table: &Table, depth: usize) {
    let indent = |out: &mut String, depth| out.extend(std::iter::repeat_n('\t', depth));
    indent(out, depth);
    out.push_str("{\n");
    for (key, value) in &table.0 {
        indent(out, depth + 1);
        let key_start = out.len();
        out.push('[');
        match key {
            Key::Index(index) => out.push_str(itoa::Buffer::new().format(*index)),
            Key::Name(name) => write_text(out, name),
        }
        out.push(']');
        let written_key = key_start..out.len();
        out.push_str(" = ");
        match value {
            Value::Bool(flag) => out.push_str(if *flag { "true," } else { "false," }),
            Value::Number(number) => {
                write_number(out, *number);
                out.push(',');
            }
            Value::Text(text) => {
                write_text(out, text);
                out.push(',');
            }
            Value::Table(table) if table.0.is_empty() => out.push_str("{},"),
            Value::Table(table) => {
                out.push('\n');
                write_table(out, table, depth + 1);
                out.push(',');
                // A line break in the key would end the comment, and make code of the rest.
                if !out[written_key.clone()].contains('\n') {
                    out.push_str(" -- end of ");
                    out.extend_from_within(written_key);
                }
            }
        }
        out.push('\n');
    }
    indent(out, depth);
    out.push('}');
}

fn write_number(out: &mut String, number: f64) {
    let whole = number as i64;
    if whole as f64 == number || number.is_nan() {
        out.push_str(itoa::Buffer::new().format(whole));
    } else {
        write!(out, "{:?}", number.clamp(f64::MIN, f64::MAX))
            .expect("writing to a string cannot fail");
    }
}

fn write_text(out: &mut String, mut text: &str) {
    out.push('"');
    while let Some(index) = text.bytes().position(|byte| matches!(byte, b'"' | b'\\' | ..b' ')) {
        out.push_str(&text[..index]);
        match text.as_bytes()[index] {
            byte @ (b'"' | b'\\' | b'\n') => out.extend(['\\', byte.into()]),
            control => write!(out, "\\{control:03}").expect("writing to a string cannot fail"),
        }
        text = &text[index + 1..];
    }
    out.push_str(text);
    out.push('"');
}
