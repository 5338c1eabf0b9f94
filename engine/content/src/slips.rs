//! Names the slips in RON whose cause a parser's "expected a comma" would hide. It looks only at text that has failed.

use crate::{Diagnostic, Place};

/// Where a slip starts, its length, what it is and what to do.
type Slip = (usize, usize, String, &'static str);

/// The first slip in `text`, whose file starts at `origin`.
pub(crate) fn find(text: &str, origin: &Place) -> Option<Diagnostic> {
    let (start, length, message, help) = Scan { text, last: ' ', ..Scan::default() }.run().err()?;
    Some(Diagnostic::error(message).at(origin.moved(text, start, start + length)).help(help))
}

#[derive(Default)]
struct Scan<'a> {
    text: &'a str,
    at: usize,
    open: Vec<(char, usize)>,
    /// The last character outside comments and spaces.
    last: char,
    /// Where the first string that runs over a line's end starts.
    long_string: Option<usize>,
}

impl Scan<'_> {
    fn run(&mut self) -> Result<(), Slip> {
        while let Some(c) = self.text[self.at..].chars().next() {
            self.at += self.token(c)?;
        }
        match self.open.last() {
            Some(&(c, at)) => Err((at, 1, format!("this `{c}` is never closed"), "close it; is the file cut short?")),
            None if self.last == ' ' => {
                Err((0, 0, "this file is empty".into(), "write {} for a file with no entries, or delete it"))
            }
            None => Ok(()),
        }
    }

    fn slip(&self, length: usize, message: impl Into<String>, help: &'static str) -> Slip {
        (self.at, length, message.into(), help)
    }

    /// Checks the token that starts with `c`, and returns its length.
    fn token(&mut self, c: char) -> Result<usize, Slip> {
        let rest = &self.text[self.at..];
        let length = match c {
            ' ' | '\t' | '\r' | '\n' => return Ok(1),
            '/' if rest.starts_with("//") => return self.line_comment(rest),
            '/' if rest.starts_with("/*") => return self.block_comment(rest),
            '"' => self.string(rest)?,
            'r' if rest[1..].trim_start_matches('#').starts_with('"') => self.raw_string(rest)?,
            '(' | '[' | '{' | ')' | ']' | '}' => self.bracket(c)?,
            ',' if self.last == ',' => return Err(self.slip(1, "there is no value before this comma", "remove it")),
            '0'..='9' => self.number(rest)?,
            c if c.is_alphabetic() || c == '_' => self.word(rest)?,
            ':' if self.last == '"' && matches!(self.open.last(), Some(('(', _))) => {
                return Err(self.slip(
                    1,
                    "a field's name takes no quotes",
                    "write (name: value), or { \"key\": value }",
                ));
            }
            '\'' if let Some(length) = escaped_char_length(rest) => length,
            '\'' if rest.chars().nth(2) == Some('\'') => rest.chars().take(3).map(char::len_utf8).sum(),
            c => match stray(c, rest) {
                Some((message, help)) => return Err(self.slip(c.len_utf8(), message, help)),
                None => c.len_utf8(),
            },
        };
        self.last = c;
        Ok(length)
    }

    fn line_comment(&self, rest: &str) -> Result<usize, Slip> {
        let line = &rest[..rest.find('\n').unwrap_or(rest.len())];
        if line.trim_end().contains('\r') {
            return Err(self.slip(
                2,
                "the lines of this file end in a bare CR",
                "save it with LF or CRLF line endings",
            ));
        }
        Ok(line.len())
    }

    fn block_comment(&self, rest: &str) -> Result<usize, Slip> {
        block_comment_length(rest).ok_or_else(|| self.slip(2, "this comment is never closed", "end it with */"))
    }

    /// A lost quote turns the file inside out from there on, so the blame goes to the first string that left its line.
    fn string(&mut self, rest: &str) -> Result<usize, Slip> {
        let mut escaped = false;
        let closes = |byte: u8| {
            let is_end = byte == b'"' && !escaped;
            escaped = byte == b'\\' && !escaped;
            is_end
        };
        let length = rest.bytes().skip(1).position(closes).map(|inside| inside + 2);
        if length.is_none_or(|length| rest[..length].contains('\n')) {
            self.long_string.get_or_insert(self.at);
        }
        let runs_into_word = |&length: &usize| rest[length..].starts_with(|c: char| c.is_alphanumeric() || c == '#');
        match (length, self.long_string) {
            (Some(length), _) if !runs_into_word(&length) => Ok(length),
            (_, Some(start)) if self.text[start..].lines().next().is_some_and(|line| line.contains(['“', '”'])) => {
                Err((start, 1, "this text is closed by a curly quote".into(), "use the straight quote \""))
            }
            (_, Some(start)) => Err((start, 1, "this text has no closing quote".into(), "end it with \"")),
            (length, None) => {
                let at = self.at + length.unwrap_or(1) - 1;
                Err((at, 1, "this quote ends the text early".into(), "write \\\" for a quote inside text"))
            }
        }
    }

    fn raw_string(&self, rest: &str) -> Result<usize, Slip> {
        let start = rest.find('"').unwrap_or(0) + 1;
        let closing = format!("\"{}", &rest[1..start - 1]);
        let inside = rest[start..].find(&closing);
        let unclosed =
            || self.slip(start, "this text has no closing quote", "end it with \" and as many # as it starts with");
        inside.map(|inside| start + inside + closing.len()).ok_or_else(unclosed)
    }

    fn bracket(&mut self, c: char) -> Result<usize, Slip> {
        let Some(index) = ")]}".find(c) else {
            self.open.push((c, self.at));
            return Ok(1);
        };
        match self.open.pop() {
            Some((open, _)) if "([{".find(open) == Some(index) => Ok(1),
            Some((open, at)) => {
                let line = self.text[..self.at].matches('\n').count() + 1;
                let message = format!("this `{open}` is still open at the `{c}` on line {line}");
                Err((at, 1, message, "add its closing bracket, or remove the stray one"))
            }
            None => Err(self.slip(1, format!("this `{c}` closes nothing"), "remove it, or add its opening bracket")),
        }
    }

    fn word(&self, rest: &str) -> Result<usize, Slip> {
        let length = rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len());
        if rest[length..].strip_prefix(['.', '-', '/']).is_some_and(|after| after.starts_with(char::is_alphanumeric)) {
            return Err(self.slip(length + 1, "a bare word cannot hold `.`, `-` or `/`", "put it in double quotes"));
        }
        Ok(length)
    }

    fn number(&self, rest: &str) -> Result<usize, Slip> {
        let length = rest.find(|c: char| !c.is_ascii_alphanumeric() && c != '_' && c != '.').unwrap_or(rest.len());
        let Some(after) = rest[length..].strip_prefix([',', ' ']) else { return Ok(length) };
        let digits = after.bytes().take_while(u8::is_ascii_digit).count();
        let is_key = after[digits..].trim_start().starts_with(':');
        let is_field = self.text[..self.at].trim_end_matches(['-', '+']).trim_end().ends_with(':');
        if digits > 0 && is_field && !is_key {
            let whole = length + 1 + digits;
            let message = format!("`{}` has a decimal comma or a thousands separator", &rest[..whole]);
            return Err(self.slip(whole, message, "write decimals with a point, as in 1.5, and thousands as in 1500"));
        }
        Ok(length)
    }
}

/// The length of a character such as `'\n'` or `'\u{e9}'`, if `rest` starts with one.
fn escaped_char_length(rest: &str) -> Option<usize> {
    let inside = rest.strip_prefix("'\\")?.get(1..)?;
    inside.find('\'').filter(|&length| length <= "{10ffff}".len()).map(|length| length + 4)
}

/// The length of the block comment that `rest` starts with. They nest.
pub(crate) fn block_comment_length(rest: &str) -> Option<usize> {
    let (bytes, mut at, mut depth) = (rest.as_bytes(), 0, 0);
    loop {
        let pair = bytes.get(at..at + 2)?;
        let change = i32::from(pair == b"/*") - i32::from(pair == b"*/");
        (depth, at) = (depth + change, at + if change == 0 { 1 } else { 2 });
        if depth == 0 {
            return Some(at);
        }
    }
}

/// Explains a character that has no place outside text and comments.
fn stray(c: char, rest: &str) -> Option<(String, &'static str)> {
    let code = c as u32;
    let (message, help) = match c {
        '<' | '=' | '>' | '|' if rest.bytes().take(7).filter(|&byte| byte == c as u8).count() == 7 => {
            ("this is a merge conflict marker".into(), "keep one side of the conflict and delete the markers")
        }
        '“' | '”' | '‘' | '’' | '„' | '«' | '»' => {
            (format!("{c} is a curly quote"), "use the straight quote \"")
        }
        '\'' if !rest.starts_with("'\\") => ("text takes double quotes, not single ones".into(), "write \"text\""),
        '−' | '–' | '—' => (format!("{c} is a typographic dash or minus"), "use the plain minus -"),
        '-' if rest.starts_with("--") => ("`--` does not start a comment in RON".into(), "use //"),
        '#' if rest.starts_with("# ") => ("`#` does not start a comment in RON".into(), "use //"),
        '=' => ("`=` does not set a field in RON".into(), "write name: value"),
        ';' => ("`;` does not separate values in RON".into(), "use a comma"),
        '%' => ("a number cannot have a percent sign".into(), "write the plain number, such as 0.25 or 25"),
        '，' | '：' | '（' | '）' => (format!("{c} is full-width punctuation"), "use the ASCII character"),
        '\u{a0}' | '\u{202f}' => (format!("this is a no-break space (U+{code:04X})"), "replace it with a plain space"),
        c if c.is_control() || c.is_whitespace() || matches!(c, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}') => {
            (format!("there is an invisible character here (U+{code:04X})"), "delete it")
        }
        _ => return None,
    };
    Some((message, help))
}
