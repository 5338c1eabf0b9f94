//! Reads a track's notes, such as `c4 e4:2 | (c3+g3 .)*4`.

const MAX_NOTES: usize = 10_000;
const MAX_DEPTH: usize = 16;
/// The key of `x`, which sounds at 440 Hz.
pub const A4: i32 = 69;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Note {
    /// In beats.
    pub start: f64,
    pub length: f64,
    /// In semitones, as MIDI counts them.
    pub key: i32,
    pub strength: f32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Score {
    pub notes: Vec<Note>,
    pub beats: f64,
}

impl Score {
    /// `step` is the length of a note that gives none.
    pub fn parse(text: &str, step: f64) -> Result<Self, String> {
        let spaced = text.replace('(', " ( ").replace(')', " )").replace('|', " ");
        let mut score = Self::default();
        let mut open = Vec::new();
        for word in spaced.split_whitespace() {
            if word == "(" {
                open.push((score.notes.len(), score.beats));
            } else if let Some(times) = word.strip_prefix(')') {
                score.repeat(open.pop().ok_or("a `)` has no `(` before it")?, times)?;
            } else {
                score.add(word, step).map_err(|remedy| format!("cannot read the note `{word}`: {remedy}"))?;
            }
            if score.notes.len() > MAX_NOTES || open.len() > MAX_DEPTH {
                return Err(format!("a track may hold at most {MAX_NOTES} notes, in repeats {MAX_DEPTH} deep"));
            }
        }
        if !open.is_empty() {
            return Err("a `(` has no `)` after it".into());
        }
        if score.notes.is_empty() { Err("this track has no notes".into()) } else { Ok(score) }
    }

    fn add(&mut self, word: &str, step: f64) -> Result<(), &'static str> {
        let (chord, length) = word.split_once(':').map_or((word, Some(step)), |(chord, length)| (chord, beats(length)));
        let length = length.ok_or("a length is beats from 0.01 to 256, such as `:2`, `:0.5` or `:1/3`")?;
        let strength = if chord.ends_with('!') {
            1.45
        } else if chord.ends_with('?') {
            0.55
        } else {
            1.0
        };
        for name in chord.trim_end_matches(['!', '?']).split('+').filter(|_| chord != ".") {
            let key =
                key(name).ok_or("write a letter and an octave, such as `c4`, `f#3` or `bb2`; `x`; or `.` to rest")?;
            self.notes.push(Note { start: self.beats, length, key, strength });
        }
        self.beats += length;
        Ok(())
    }

    /// Repeats all since the note numbered `first`, which fell on the beat `start`.
    fn repeat(&mut self, (first, start): (usize, f64), times: &str) -> Result<(), &'static str> {
        let times = times.strip_prefix('*').and_then(|times| times.parse::<u16>().ok()).filter(|times| *times > 0);
        let times = times.ok_or("a `)` needs its count straight after it, as in `(c4 e4)*4`")?;
        let (phrase, length) = (self.notes[first..].to_vec(), self.beats - start);
        let copies = (1..times).flat_map(|turn| phrase.iter().map(move |note| (note, f64::from(turn) * length)));
        self.notes.extend(copies.take(MAX_NOTES).map(|(note, later)| Note { start: note.start + later, ..*note }));
        self.beats = start + length * f64::from(times);
        Ok(())
    }
}

fn beats(text: &str) -> Option<f64> {
    let (top, bottom) = text.split_once('/').unwrap_or((text, "1"));
    Some(top.parse::<f64>().ok()? / bottom.parse::<f64>().ok()?).filter(|beats| (0.01..=256.0).contains(beats))
}

fn key(name: &str) -> Option<i32> {
    let (letter, accidental, octave) = match *name.to_ascii_lowercase().as_bytes() {
        [b'x'] => return Some(A4),
        [letter, octave] => (letter, 0, octave),
        [letter, b'#', octave] => (letter, 1, octave),
        [letter, b'b', octave] => (letter, -1, octave),
        _ => return None,
    };
    let semitone = b"c d ef g a b".iter().position(|known| *known == letter)? as i32;
    Some(12 * (char::from(octave).to_digit(10)? as i32 + 1) + semitone + accidental)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_chords_rests_lengths_and_nested_repeats() {
        let score = Score::parse("c4+Eb4:2 . | ((x!)*2 f#3?:1/2)*2", 1.0).unwrap();
        let starts: Vec<_> = score.notes.iter().map(|note| (note.start, note.key)).collect();
        assert_eq!(starts, [(0.0, 60), (0.0, 63), (3.0, 69), (4.0, 69), (5.0, 54), (5.5, 69), (6.5, 69), (7.5, 54)]);
        assert_eq!(score.beats, 8.0);
    }

    #[test]
    fn names_what_it_cannot_read() {
        for (text, expected) in [
            ("c4 h4", "`h4`"),
            ("c4:0", "a length"),
            ("c4:1/0", "a length"),
            ("é4", "an octave"),
            ("(c4", "no `)`"),
            ("c4)*2", "no `(`"),
            ("(c4)", "its count"),
            (". .", "no notes"),
            ("((c4)*9999)*9999", "at most 10000"),
        ] {
            assert!(Score::parse(text, 1.0).unwrap_err().contains(expected), "{text}");
        }
    }
}
