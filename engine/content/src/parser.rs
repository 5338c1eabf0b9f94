//! Reads RON into a tree that keeps every value's place and every variant's name, which the `ron` crate does not.
//!
//! Escapes are left to that crate, and a property test holds the rest to what it accepts and reads.

use rustc_hash::FxHashMap;

use crate::slips::{self, block_comment_length};
use crate::syntax::{Entry, Expr, Form};
use crate::{Diagnostic, Place};

/// The deepest that values may nest.
pub const MAX_DEPTH: usize = 128;
const MAX_VALUES: usize = 1_000_000;
const MAX_FAULTS: usize = 100;
const SHAPES: &str = "a record is (name: value), a map is { \"key\": value } and a list is [a, b], all with commas";

type Parsed<T> = Result<T, Box<Diagnostic>>;

/// The tree of `text`, whose file starts at `origin`, with a fault for each key that is written twice and was dropped.
pub(crate) fn parse(text: &str, origin: &Place) -> Parsed<(Expr, Vec<Diagnostic>)> {
    let mut parser = Parser { text, at: 0, cursor: origin.clone(), depth: 0, values: 0, duplicates: Vec::new() };
    match parser.document() {
        Ok(root) => Ok((root, parser.duplicates)),
        Err(fault) if parser.is_over_a_limit() => Err(fault),
        Err(fault) => Err(slips::find(text, origin).map_or(fault, Box::new)),
    }
}

fn is_space(c: char) -> bool {
    matches!(c, ' ' | '\t'..='\r' | '\u{85}' | '\u{200e}' | '\u{200f}' | '\u{2028}' | '\u{2029}')
}

fn length_while(text: &str, holds: impl Fn(char) -> bool) -> usize {
    text.find(|c| !holds(c)).unwrap_or(text.len())
}

/// The length of the name that `text` starts with, or 0.
fn name_length(text: &str) -> usize {
    use unicode_ident::{is_xid_continue, is_xid_start};
    match text.strip_prefix("r#") {
        Some(raw) => 2 + length_while(raw, |c| is_xid_continue(c) || ".+-".contains(c)),
        None if text.starts_with(|c| c == '_' || is_xid_start(c)) => length_while(text, is_xid_continue),
        None => 0,
    }
}

/// The length of the text or character, of any kind, that `text` starts with, if it starts with one that is closed.
fn quoted_length(text: &str) -> Option<usize> {
    let open = length_while(text, |c| "br#".contains(c));
    let (prefix, quote) = (text[..open].trim_start_matches('b'), *text.as_bytes().get(open)?);
    let inside = text.get(open + 1..).filter(|_| matches!(quote, b'"' | b'\''))?;
    if let Some(hashes) = prefix.strip_prefix('r') {
        return inside.find(&format!("\"{hashes}")).map(|length| open + length + 2 + hashes.len());
    }
    let mut is_escaped = false;
    let closes = |(index, byte): (usize, u8)| {
        let is_end = byte == quote && !is_escaped && (index > 0 || quote == b'"');
        is_escaped = byte == b'\\' && !is_escaped;
        is_end
    };
    inside.bytes().enumerate().position(closes).map(|length| open + length + 2)
}

fn read_number(written: &str) -> Option<f64> {
    let plain = written.replace('_', "");
    let digits = plain.strip_prefix(['+', '-']).unwrap_or(&plain);
    // A type's suffix, as in `3u8` or `0.5f32`, says nothing of the value.
    let suffixes = ["8", "16", "32", "64", "128"].iter().filter_map(|bits| digits.strip_suffix(bits));
    let letters: &[char] = if digits.starts_with("0x") { &['i', 'u'] } else { &['i', 'u', 'f'] };
    let digits = suffixes.filter_map(|rest| rest.strip_suffix(letters)).next().unwrap_or(digits);
    let size = match [("0x", 16), ("0o", 8), ("0b", 2)].iter().find(|(prefix, _)| digits.starts_with(prefix)) {
        Some((_, radix)) => u128::from_str_radix(&digits[2..], *radix).ok()? as f64,
        None if digits.starts_with(|c: char| c.is_ascii_digit() || c == '.') => digits.parse().ok()?,
        None => digits.parse().ok().filter(|_| matches!(digits, "inf" | "NaN"))?,
    };
    // Adding zero turns -0 into 0, which would otherwise hash differently.
    Some(if plain.starts_with('-') { -size + 0.0 } else { size })
}

struct Parser<'a> {
    text: &'a str,
    at: usize,
    /// The last place asked for. Places are asked for in order, so that counting columns is linear.
    cursor: Place,
    depth: usize,
    values: usize,
    duplicates: Vec<Diagnostic>,
}

impl<'a> Parser<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn take(&mut self, length: usize) -> &'a str {
        self.at += length;
        &self.text[self.at - length..self.at]
    }

    /// Goes past spaces and comments, and returns the text from there on.
    fn peek(&mut self) -> &'a str {
        loop {
            self.at += length_while(self.rest(), is_space);
            self.at += match self.rest() {
                rest if rest.starts_with("//") => length_while(rest, |c| c != '\n'),
                rest if rest.starts_with("/*")
                    && let Some(length) = block_comment_length(rest) =>
                {
                    length
                }
                rest => return rest,
            };
        }
    }

    fn eat(&mut self, token: &str) -> bool {
        let is_next = self.peek().starts_with(token);
        self.at += if is_next { token.len() } else { 0 };
        is_next
    }

    fn expect(&mut self, token: &str) -> Parsed<()> {
        if self.eat(token) { Ok(()) } else { Err(self.fault(format!("expected `{token}`"), SHAPES)) }
    }

    /// The place of the next token, with no length yet.
    fn place(&mut self) -> Place {
        self.peek();
        let cursor = &mut self.cursor;
        for c in self.text.get(cursor.start..self.at).unwrap_or_default().chars() {
            (cursor.line, cursor.column) =
                if c == '\n' { (cursor.line + 1, 1) } else { (cursor.line, cursor.column + 1) };
        }
        (cursor.start, cursor.end) = (self.at, self.at);
        cursor.clone()
    }

    fn fault(&mut self, message: impl Into<String>, help: &str) -> Box<Diagnostic> {
        let place = self.place();
        let end = place.start + self.rest().chars().next().map_or(0, char::len_utf8);
        Diagnostic::error(message).at(Place { end, ..place }).help(help).into()
    }

    fn is_over_a_limit(&self) -> bool {
        self.depth >= MAX_DEPTH || self.values > MAX_VALUES
    }

    fn document(&mut self) -> Parsed<Expr> {
        // Attributes, such as `#![enable(implicit_some)]`, only allow what is always allowed here.
        while self.eat("#") {
            self.expect("!").and_then(|()| self.expect("["))?;
            self.at += name_length(self.peek());
            self.eat("=");
            self.value()?;
            self.expect("]")?;
        }
        let root = self.value()?;
        match self.peek() {
            "" => Ok(root),
            _ => Err(self.fault(
                "there is more after the file's value",
                "a file holds one value: put all its entries inside one pair of { }",
            )),
        }
    }

    fn value(&mut self) -> Parsed<Expr> {
        (self.depth, self.values) = (self.depth + 1, self.values + 1);
        if self.depth >= MAX_DEPTH {
            let message = format!("values nest deeper than the limit of {MAX_DEPTH} levels");
            return Err(self.fault(message, "flatten the data, or refer to other entries by id"));
        } else if self.values > MAX_VALUES {
            let message = format!("this file holds more than the limit of {MAX_VALUES} values");
            return Err(self.fault(message, "split it into several"));
        }
        let place = self.place();
        let form = self.form(&place)?;
        self.depth -= 1;
        Ok(Expr { form, place: Place { end: self.at, ..place }, replaced: Vec::new(), is_patched: false })
    }

    fn form(&mut self, place: &Place) -> Parsed<Form> {
        let rest = self.rest();
        if self.eat("[") {
            self.sequence("]", Self::value).map(Form::List)
        } else if self.eat("{") {
            self.sequence("}", Self::pair).map(|entries| Form::Map(self.without_duplicates(entries)))
        } else if self.eat("(") {
            self.brackets("")
        } else if self.starts_number() || rest.starts_with("..") {
            self.number_or_range(place)
        } else if let Some(length) = quoted_length(rest) {
            let form = quoted(&rest[..length], place);
            let help = "write \\\\ for a backslash, and put text in double quotes";
            let form = form.map_err(|error| self.fault(error.code.to_string().to_lowercase(), help))?;
            self.at += length;
            Ok(form)
        } else {
            self.named()
        }
    }

    fn named(&mut self) -> Parsed<Form> {
        let (name, end) = (self.take(name_length(self.rest())), self.at);
        match name {
            "" => Err(self.fault("expected a value", SHAPES)),
            "true" | "false" => Ok(Form::Bool(name == "true")),
            "None" => Ok(Form::Option(None)),
            "Some" => {
                let inner = self.expect("(").and_then(|()| self.value())?;
                self.eat(",");
                self.expect(")").map(|()| Form::Option(Some(inner.into())))
            }
            _ if self.eat("(") => self.brackets(name.trim_start_matches("r#")),
            _ => {
                self.at = end;
                Ok(Form::Name(name.trim_start_matches("r#").into()))
            }
        }
    }

    /// Reads what follows a `(`, which is a record if it starts with a name and a colon.
    fn brackets(&mut self, name: &str) -> Parsed<Form> {
        let (length, start) = (name_length(self.peek()), self.at);
        self.at += length;
        let is_record = self.peek().starts_with(if length > 0 { ':' } else { ')' });
        self.at = start;
        if is_record {
            self.sequence(")", Self::field).map(|entries| Form::Record(name.into(), self.without_duplicates(entries)))
        } else {
            self.sequence(")", Self::value).map(|items| Form::Tuple(name.into(), items))
        }
    }

    fn sequence<T>(&mut self, close: &str, item: fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(close) {
            items.push(item(self)?);
            if !self.eat(",") && !self.peek().starts_with(close) {
                return Err(self.fault(format!("expected a comma or `{close}`"), "is a comma missing before this?"));
            }
        }
        Ok(items)
    }

    fn field(&mut self) -> Parsed<Entry> {
        let (place, name) = (self.place(), self.take(name_length(self.rest())));
        if name.is_empty() {
            return Err(self.fault("expected a field's name", SHAPES));
        }
        self.entry(name.trim_start_matches("r#").into(), Place { end: self.at, ..place })
    }

    fn pair(&mut self) -> Parsed<Entry> {
        let key = self.value()?;
        self.entry(key.word().map_or_else(|| key.to_ron(), str::to_owned), key.place)
    }

    fn entry(&mut self, key: String, key_place: Place) -> Parsed<Entry> {
        self.expect(":")?;
        Ok(Entry { key, doc: comment_above(&self.text[..key_place.start]), key_place, value: self.value()? })
    }

    fn starts_number(&self) -> bool {
        let rest = self.rest();
        let is_word = || rest.starts_with(['i', 'N']) && read_number(&rest[..name_length(rest)]).is_some();
        let is_digit = rest.starts_with(|c: char| c.is_ascii_digit() || "+-.".contains(c));
        (is_digit && !rest.starts_with("..")) || rest.starts_with("b'") || is_word()
    }

    fn number(&mut self) -> Parsed<f64> {
        let rest = self.rest();
        let run = &rest[..length_while(rest, |c| c.is_ascii_alphanumeric() || "_.+-".contains(c))];
        let (written, number) = match quoted_length(rest) {
            Some(length) => (&rest[..length], ron::from_str::<u8>(&rest[..length]).ok().map(f64::from)),
            None => run.split("..").next().map_or((run, None), |digits| (digits, read_number(digits))),
        };
        let help = "write a plain number, such as 3 or 0.25";
        let number = number.ok_or_else(|| self.fault(format!("`{written:.40}` is not a number"), help))?;
        self.at += written.len();
        Ok(number)
    }

    /// As in the `ron` crate, a range such as `1..5` is a record of `start` and `end`.
    fn number_or_range(&mut self, place: &Place) -> Parsed<Form> {
        let start = self.starts_number().then(|| self.number()).transpose()?;
        let Some(dots) = ["..=", ".."].into_iter().find(|dots| self.rest().starts_with(dots)) else {
            return Ok(Form::Number(start.unwrap_or_default()));
        };
        self.at += dots.len();
        let end = self.starts_number().then(|| self.number()).transpose()?;
        let place = Place { end: self.at, ..place.clone() };
        let field = |(name, number): (_, Option<_>)| Some(Entry::new(name, Expr::new(Form::Number(number?), &place)));
        Ok(Form::Record(String::new(), [("start", start), ("end", end)].into_iter().filter_map(field).collect()))
    }

    fn without_duplicates(&mut self, mut entries: Vec<Entry>) -> Vec<Entry> {
        let (mut firsts, mut is_first) = (FxHashMap::default(), Vec::new());
        for Entry { key, key_place, .. } in &entries {
            let first = *firsts.entry(key).or_insert(key_place);
            is_first.push(first.start == key_place.start);
            if first.start != key_place.start && self.duplicates.len() < MAX_FAULTS {
                let fault = Diagnostic::error(format!("duplicate `{key}`: it is written twice")).at(key_place.clone());
                let fault = fault.related(first.clone(), "first written here");
                self.duplicates.push(fault.help("rename or remove one of them"));
            }
        }
        let mut is_first = is_first.into_iter();
        entries.retain(|_| is_first.next() == Some(true));
        entries
    }
}

/// Reads text, a character, or a byte string, which is a list of numbers.
fn quoted(written: &str, place: &Place) -> ron::error::SpannedResult<Form> {
    if written.starts_with('"') && !written.contains(['\\', '\r']) {
        return Ok(Form::Text(written[1..written.len() - 1].into()));
    }
    // A file saved on Windows must read as the same text.
    Ok(match ron::from_str(&written.replace("\r\n", "\n"))? {
        ron::Value::Char(letter) => Form::Text(letter.into()),
        ron::Value::Bytes(bytes) => {
            Form::List(bytes.into_iter().map(|byte| Expr::new(Form::Number(byte.into()), place)).collect())
        }
        other => Form::Text(other.into_rust().unwrap_or_default()),
    })
}

/// The lines of comment that `before` ends with, if what follows it starts a line.
fn comment_above(before: &str) -> String {
    let Some(above) = before.trim_end_matches([' ', '\t']).strip_suffix('\n') else { return String::new() };
    let comments = above.rsplit('\n').map_while(|line| line.trim().strip_prefix("//"));
    let mut lines: Vec<&str> = comments.map(|line| line.trim_start_matches('/').trim()).collect();
    lines.reverse();
    lines.join(" ")
}
