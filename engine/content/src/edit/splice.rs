//! Changes RON text by replacing spans, so that every other byte stays as it was.

use std::ops::Range;

use crate::node::is_identifier;
use crate::quote;
use crate::syntax::{Expr, Form};

/// Values that would be longer than this take several lines.
const WIDTH: usize = 100;

/// Bytes to replace, and the text that replaces them.
pub(super) type Splice = (Range<usize>, String);

/// Applies splices that do not overlap.
pub(super) fn apply(text: &str, mut splices: Vec<Splice>) -> String {
    splices.sort_by_key(|(span, _)| (span.start, span.end));
    splices.dedup();
    let (mut out, mut done) = (String::with_capacity(text.len()), 0);
    for (span, new) in splices {
        out.extend([&text[done..span.start], &new]);
        done = span.end;
    }
    out + &text[done..]
}

pub(super) fn span(expr: &Expr) -> Range<usize> {
    expr.place.start..expr.place.end
}

fn line_start(text: &str, at: usize) -> usize {
    text[..at].rfind('\n').map_or(0, |index| index + 1)
}

fn indent_at(text: &str, at: usize) -> &str {
    let line = &text[line_start(text, at)..];
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

fn newline(text: &str) -> &'static str {
    if text.contains("\r\n") { "\r\n" } else { "\n" }
}

/// `expr` as RON, with its parts on lines of their own if it is long.
pub(super) fn pretty(expr: &Expr) -> String {
    let flat = expr.to_ron();
    let (open, close, rows): (String, _, Vec<String>) = match &expr.form {
        _ if flat.len() <= WIDTH => return flat,
        Form::List(items) => ("[".into(), ']', items.iter().map(pretty).collect()),
        Form::Map(pairs) => {
            ("{".into(), '}', pairs.iter().map(|e| format!("{}: {}", quote(&e.key), pretty(&e.value))).collect())
        }
        Form::Record(name, pairs) => {
            (format!("{name}("), ')', pairs.iter().map(|e| format!("{}: {}", e.key, pretty(&e.value))).collect())
        }
        Form::Tuple(name, values) if values.len() == 1 => return format!("{name}({})", pretty(&values[0])),
        _ => return flat,
    };
    let rows: String = rows.iter().map(|row| format!("    {},\n", row.replace('\n', "\n    "))).collect();
    format!("{open}\n{rows}{close}")
}

/// Gives the lines of `ron` the indent and line ending that `text` has at `at`.
fn fitted(text: &str, at: usize, ron: &str) -> String {
    ron.replace('\n', &format!("{}{}", newline(text), indent_at(text, at)))
}

/// Replaces a value, keeping its `Some`, its decimal point or its lack of quotes.
pub(super) fn replace(text: &str, old: &Expr, new: &Expr) -> Splice {
    let old = old.present().filter(|_| new.present().is_some()).unwrap_or(old);
    let ron = match (&old.form, &new.form) {
        (Form::Name(_), Form::Text(word)) if is_identifier(word) && word != "Remove" => word.clone(),
        (Form::Number(_), Form::Number(n)) if text[span(old)].contains('.') && n.fract() == 0.0 && n.abs() < 1e15 => {
            format!("{n:.1}")
        }
        _ => fitted(text, old.place.start, &pretty(new)),
    };
    (span(old), ron)
}

/// Each item, or each key with its value, of a container.
fn elements(container: &Expr) -> Vec<Range<usize>> {
    match &container.form {
        Form::List(items) => items.iter().map(span).collect(),
        _ => container.entries().unwrap_or_default().iter().map(|e| e.key_place.start..e.value.place.end).collect(),
    }
}

/// Skips spaces and comments from `at`; with `within_line`, stops before a line's end.
fn skip_trivia(text: &str, mut at: usize, within_line: bool) -> usize {
    loop {
        let rest = &text[at..];
        at += match rest.bytes().next() {
            Some(b' ' | b'\t') => 1,
            Some(b'\r' | b'\n') if !within_line => 1,
            _ if rest.starts_with("//") => rest.find(['\r', '\n']).unwrap_or(rest.len()),
            _ if rest.starts_with("/*") => crate::slips::block_comment_length(rest).unwrap_or(rest.len()),
            _ => return at,
        };
    }
}

/// The offset past the comma that follows `end`, if one does.
fn past_comma(text: &str, end: usize) -> Option<usize> {
    let next = skip_trivia(text, end, false);
    text[next..].starts_with(',').then_some(next + 1)
}

/// The end of the line, if only spaces and comments lie between it and `at`.
fn line_end(text: &str, at: usize) -> Option<usize> {
    Some(skip_trivia(text, at, true)).filter(|&end| text[end..].starts_with(['\r', '\n']))
}

/// How `key` is written in `container`; `None` if its brackets allow no such key.
pub(super) fn written_key(container: &Expr, key: &str) -> Option<String> {
    match container.form {
        Form::Map(_) if key.parse::<u32>().is_ok_and(|number| number.to_string() == key) => Some(key.into()),
        Form::Map(_) => Some(quote(key)),
        Form::Record(..) if is_identifier(key) => Some(key.into()),
        _ => None,
    }
}

/// Adds `element` after the one numbered `after` from 0, or after the last, in the container's own layout.
pub(super) fn insert(text: &str, container: &Expr, after: Option<usize>, element: &str) -> Vec<Splice> {
    let (all, close, newline) = (elements(container), container.place.end - 1, newline(text));
    let Some(last) = after.map_or(all.last(), |index| all.get(index)) else {
        let start = line_start(text, close);
        let on_own_line = format!("    {},\n", element.replace('\n', "\n    "));
        return vec![match container.form {
            _ if start > container.place.start && text[start..close].trim().is_empty() => {
                (close..close, fitted(text, close, &on_own_line))
            }
            _ if element.contains('\n') => (close..close, fitted(text, close, &format!("\n{on_own_line}"))),
            Form::Map(_) => (close..close, format!(" {element} ")),
            _ => (close..close, element.into()),
        }];
    };
    let (comma, element) = (past_comma(text, last.end), fitted(text, last.start, element));
    let is_spread = text[container.place.start..last.start].contains('\n');
    let Some(end) = line_end(text, comma.unwrap_or(last.end)).filter(|_| is_spread) else {
        return vec![(last.end..last.end, format!(", {element}"))];
    };
    let line = (end..end, format!("{newline}{}{element},", indent_at(text, last.start)));
    comma.is_none().then(|| (last.end..last.end, ",".into())).into_iter().chain([line]).collect()
}

/// Takes out the element numbered `index` from 0. One that has its lines to itself takes its comments along.
pub(super) fn remove(text: &str, container: &Expr, index: usize) -> Splice {
    let all = elements(container);
    let (element, comma) = (&all[index], past_comma(text, all[index].end));
    let (mut start, end) = (line_start(text, element.start), comma.unwrap_or(element.end));
    let span = match line_end(text, end).filter(|_| text[start..element.start].trim().is_empty()) {
        Some(end) => {
            let floor = index.checked_sub(1).map_or(container.place.start, |before| all[before].end);
            let above = |start: usize| Some(line_start(text, start.checked_sub(1)?)).filter(|&above| above > floor);
            let is_comment = |line: &str| line.trim_start().starts_with("//") && !line.contains("*/");
            while let Some(line) = above(start).filter(|&line| is_comment(&text[line..start])) {
                start = line;
            }
            start..end + text[end..].find('\n').map_or(0, |index| index + 1)
        }
        None if comma.is_some() => element.start..text.len() - text[end..].trim_start_matches(' ').len(),
        None => {
            let before = index.checked_sub(1).map(|before| all[before].end);
            before.filter(|&before| text[before..element.start].trim() == ",").unwrap_or(element.start)..end
        }
    };
    (span, String::new())
}
