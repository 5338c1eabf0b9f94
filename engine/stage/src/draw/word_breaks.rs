//! Where lines may break in Thai, Lao, Burmese and Khmer, which put no spaces between words.

fn is_unspaced(letter: char) -> bool {
    matches!(letter, '\u{e00}'..='\u{eff}' | '\u{1000}'..='\u{109f}' | '\u{1780}'..='\u{17ff}')
}

/// Shows the shaper where such words start, by spaces of no width.
pub fn with_word_breaks(text: String) -> String {
    if !text.contains(is_unspaced) {
        return text;
    }
    let mark = |index: usize, word: &str| if index > 0 && word.starts_with(is_unspaced) { "\u{200b}" } else { "" };
    words(&text).iter().enumerate().flat_map(|(index, word)| [mark(index, word), word]).collect()
}

#[cfg(not(target_family = "wasm"))]
fn words(text: &str) -> Vec<String> {
    let breaks: Vec<_> = icu_segmenter::LineSegmenter::new_lstm(Default::default()).segment_str(text).collect();
    breaks.array_windows().map(|&[start, end]| text[start..end].to_owned()).collect()
}

// A browser has models of its own, which saves 300 kB of the download.
#[cfg(target_family = "wasm")]
#[wasm_bindgen::prelude::wasm_bindgen(js_namespace = trellisPage)]
extern "C" {
    fn words(text: &str) -> Vec<String>;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thai_breaks_between_words() {
        assert_eq!(with_word_breaks("ภาษาไทยภาษาไทย".into()).replace('\u{200b}', "|"), "ภาษา|ไทย|ภาษา|ไทย");
    }
}
