//! What belongs at a place in a RON file. It reads only the brackets and keys before that place, so the file may be half
//! typed.

use std::ops::Range;

use crate::content::kind_of;
use crate::slips::block_comment_length;
use crate::{Address, Content, Field, Node, Shape, Type};

#[derive(Clone, Copy, PartialEq)]
enum Token<'a> {
    /// A name, a number, or the inside of a string.
    Word(&'a str),
    Sign(u8),
}

/// How many bytes a comment at the start of some text takes.
fn comment_length(text: &str) -> Option<usize> {
    if text.starts_with("//") {
        return Some(text.find('\n').unwrap_or(text.len()));
    }
    text.starts_with("/*").then(|| block_comment_length(text).unwrap_or(text.len()))
}

/// The length and the inside of a string at the start of some text. A plain one that is not closed ends with its line.
fn string(text: &str) -> Option<(usize, &str)> {
    if let Some(raw) = text.strip_prefix('r') {
        let hashes = raw.len() - raw.trim_start_matches('#').len();
        let inside = raw[hashes..].strip_prefix('"')?;
        let end = inside.find(&format!("\"{}", &raw[..hashes])).unwrap_or(inside.len());
        return Some(((2 * hashes + 3 + end).min(text.len()), &inside[..end]));
    }
    let (inside, mut is_escaped) = (text.strip_prefix('"')?, false);
    let ends = |letter| {
        let is_end = !is_escaped && matches!(letter, '"' | '\n');
        is_escaped = !is_escaped && letter == '\\';
        is_end
    };
    let end = inside.find(ends).unwrap_or(inside.len());
    Some((1 + end + usize::from(inside[end..].starts_with('"')), &inside[..end]))
}

fn tokens(text: &str) -> Vec<(Token<'_>, Range<usize>)> {
    let (mut tokens, mut at) = (Vec::new(), 0);
    let is_in_word = |letter: char| letter.is_alphanumeric() || "_.+-".contains(letter);
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let word = rest.find(|letter| !is_in_word(letter)).unwrap_or(rest.len());
        let (length, token) = match (comment_length(rest), string(rest)) {
            (Some(length), _) => (length, None),
            (_, Some((length, inside))) => (length, Some(Token::Word(inside))),
            _ if word > 0 => (word, Some(Token::Word(&rest[..word]))),
            _ => (first.len_utf8(), "()[]{}:,".contains(first).then_some(Token::Sign(first as u8))),
        };
        tokens.extend(token.map(|token| (token, at..at + length)));
        at += length;
    }
    tokens
}

/// A bracket that is open.
#[derive(Default)]
struct Open<'a> {
    sign: u8,
    /// The name before it.
    head: &'a str,
    /// The key whose value is being written, or else the number of items before it.
    key: Option<&'a str>,
    index: usize,
    /// The keys in it, before and after the place, each with the word that follows.
    pairs: Vec<(&'a str, &'a str)>,
}

fn pairs_after<'a>(tokens: &[(Token<'a>, Range<usize>)]) -> Vec<(&'a str, &'a str)> {
    let (mut pairs, mut depth) = (Vec::new(), 0);
    for (index, (token, _)) in tokens.iter().enumerate() {
        match (token, tokens.get(index + 1).map(|next| next.0), tokens.get(index + 2).map(|next| next.0)) {
            (Token::Sign(b')' | b']' | b'}'), ..) if depth == 0 => break,
            (Token::Sign(sign), ..) => depth += i32::from(b"([{".contains(sign)) - i32::from(b")]}".contains(sign)),
            (Token::Word(key), Some(Token::Sign(b':')), value) if depth == 0 => {
                pairs.push((*key, if let Some(Token::Word(word)) = value { word } else { "" }));
            }
            _ => {}
        }
    }
    pairs
}

/// The brackets that are open after so many tokens.
fn open_after<'a>(tokens: &[(Token<'a>, Range<usize>)], count: usize) -> Vec<Open<'a>> {
    let (mut open, mut starts) = (Vec::<Open>::new(), Vec::new());
    for (index, (token, _)) in tokens[..count].iter().enumerate() {
        let before = if let Some((Token::Word(word), _)) = tokens[..index].last() { word } else { "" };
        match (token, open.last_mut()) {
            (Token::Sign(sign @ (b'(' | b'[' | b'{')), _) => {
                open.push(Open { sign: *sign, head: if *sign == b'(' { before } else { "" }, ..Open::default() });
                starts.push(index + 1);
            }
            (Token::Sign(b':'), Some(last)) => last.key = Some(before),
            (Token::Sign(b','), Some(last)) => (last.key, last.index) = (None, last.index + 1),
            (Token::Sign(_), _) => drop((open.pop(), starts.pop())),
            (Token::Word(_), _) => {}
        }
    }
    // A value that is whole, with no comma after it yet, is followed by a key.
    if let (Some((Token::Word(_) | Token::Sign(b')' | b']' | b'}'), _)), Some(last)) =
        (tokens[..count].last(), open.last_mut())
    {
        last.key = None;
    }
    open.iter_mut().zip(starts).for_each(|(open, start)| open.pairs = pairs_after(&tokens[start..]));
    open
}

/// What is expected at a place.
pub enum Expected<'a> {
    /// One of these fields, with whether each is written already.
    Field(Vec<(&'a Field, bool)>),
    /// The id of an entry of this kind.
    Id(&'a str),
    /// A value of this type, or a map's key.
    Value(&'a Type),
}

/// A place in a file of content.
pub struct Cursor<'a> {
    /// The word there without its quotes, which may be empty.
    pub word: String,
    /// Its bytes, with its quotes.
    pub span: Range<usize>,
    /// What belongs there.
    pub expected: Expected<'a>,
    /// The value that the word is or names.
    pub at: Address,
    /// The field that this value is in, if it is directly in one.
    pub field: Option<&'a Field>,
}

impl Content {
    /// What belongs at a byte of the file with this key in its package. This content need not be of that very text.
    pub fn cursor<'a>(&'a self, key: &str, text: &str, offset: usize) -> Option<Cursor<'a>> {
        let (kind_name, kind) = self.schema.kinds.get_key_value(kind_of(key.strip_prefix("content/")?)?)?;
        let tokens = tokens(text);
        let is_before = |(token, span): &(Token, Range<usize>)| {
            span.end < offset || span.end == offset && matches!(token, Token::Sign(_))
        };
        let count = tokens.partition_point(is_before);
        let (word, span) = match tokens.get(count) {
            Some((Token::Word(word), span)) if span.start <= offset => (*word, span.clone()),
            _ => ("", offset..offset),
        };
        let (open, mut at, mut of, mut field) =
            (open_after(&tokens, count), Address::new(kind_name, ""), &kind.of, None);
        let found =
            |expected, at, field| Some(Cursor { word: word.to_owned(), span: span.clone(), expected, at, field });
        for (depth, bracket) in open.iter().enumerate() {
            let (is_last, shape) = (depth + 1 == open.len(), self.schema.shape(of));
            match (bracket.head, bracket.key, shape) {
                (_, None, _) if depth == 0 && !kind.single => {
                    return found(Expected::Id(kind_name), Address::new(kind_name, word), None);
                }
                (_, Some(id), _) if depth == 0 && !kind.single => at.id = id.to_owned(),
                ("Derive", ..) if bracket.index == 0 => {
                    return found(Expected::Id(kind_name), Address::new(kind_name, word), None);
                }
                ("Some" | "Replace" | "Append" | "Remove" | "Derive", ..) => {}
                ("Patch", None, _) if !is_last => {}
                (_, key, Shape::List { of: item, .. }) => {
                    (at, of, field) = (at.join(key.map_or((bracket.index + 1).to_string(), str::to_owned)), item, None);
                }
                (_, None, Shape::Map { key, .. }) => return found(Expected::Value(key), at.join(word), None),
                (_, Some(key), Shape::Map { of: value, .. }) => (at, of, field) = (at.join(key), value, None),
                (_, key, _) => {
                    let written =
                        |name: &str| bracket.pairs.iter().find(|(key, _)| *key == name).map(|(_, word)| *word);
                    let case = shape
                        .picked_by()
                        .and_then(|by| written(by).or_else(|| self.get(&at.join(by)).and_then(Node::as_str)));
                    let fields = shape.fields(case)?;
                    field = fields.iter().copied().find(|field| field.name == key.unwrap_or(word));
                    if key.is_none() {
                        let fields = fields
                            .into_iter()
                            .map(|field| (field, field.name != word && written(&field.name).is_some()));
                        return found(Expected::Field(fields.collect()), at.join(word), field);
                    }
                    (at, of) = (at.join(&field?.name), &field?.of);
                }
            }
            if bracket.sign == b'[' && !matches!(shape, Shape::List { .. }) {
                return None;
            }
        }
        found(Expected::Value(of), at, field).filter(|_| kind.single || !open.is_empty())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;
    use crate::Sources;

    const SCHEMA: &str = r#"{ "fish": Kind(Record(name: Text, eats: List(of: Ref(to: "fish"), default: []),
        habits: List(of: Variants(by: "op", cases: { "rest": (ticks: Int), "dive": (depth: Int) }), default: []))) }"#;

    fn content() -> Content {
        let fish = r#"{ "carp": (name: "Carp", habits: [(op: "dive", depth: 2)]) }"#;
        let files = [("content/pond/schema.ron", SCHEMA), ("content/pond/fish.ron", fish)];
        Content::load(&Sources::from_files(&files, "pond").unwrap(), &[]).0
    }

    fn expected(text: &str) -> String {
        let content = content();
        let cursor = content.cursor("content/fish.ron", &text.replace('|', ""), text.find('|').unwrap()).unwrap();
        match cursor.expected {
            Expected::Field(fields) => {
                Vec::from_iter(fields.iter().filter(|own| !own.1).map(|own| &*own.0.name)).join(" ")
            }
            Expected::Id(kind) => format!("id of {kind}"),
            Expected::Value(of) => of.shape.describe(),
        }
    }

    #[test]
    fn a_half_typed_file_says_what_belongs() {
        for (text, wanted) in [
            (r#"{ "ca|"#, "id of fish"),
            ("{ \"pike\": (name: \"a, b: (\" // (\n e|", "eats habits"),
            (r#"{ "pike": (eats: ["ca|"#, "an id from `fish`"),
            (r#"{ "pike": (habits: [(|, op: "rest")]) }"#, "ticks"),
            (r#"{ "pike": Derive("|", ()) }"#, "id of fish"),
            (r#"{ "pike": Derive("carp", (na|"#, "name eats habits"),
            (r#"{ "carp": Patch(eats: Append([|"#, "an id from `fish`"),
            (r#"{ "carp": Patch(habits: Patch({ 1: Patch(|"#, "op depth"),
        ] {
            assert_eq!(expected(text), wanted, "{text}");
        }
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn the_span_is_always_whole_letters_around_the_place(text in r##"([\[\](){}:,"\\/*#r é\n]|name|Patch|eats){0,30}"##) {
            let (content, text) = (content(), format!("{{ \"a\": ({text}"));
            for (offset, _) in text.char_indices() {
                if let Some(cursor) = content.cursor("content/fish.ron", &text, offset) {
                    prop_assert!(text.get(cursor.span.clone()).is_some() && (cursor.span.start..=cursor.span.end).contains(&offset));
                }
            }
        }
    }
}
