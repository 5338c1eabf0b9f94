//! Colours as scripts write them.

/// Red, green, blue and alpha in sRGB, not premultiplied. It is aligned so that it is moved in one piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[repr(align(4))]
pub struct Color(pub [u8; 4]);

impl Color {
    pub const WHITE: Self = Self([255; 4]);
    pub const BLACK: Self = Self([0, 0, 0, 255]);
    pub const CLEAR: Self = Self([0; 4]);

    /// From `0xrrggbbaa`.
    pub const fn hex(value: u32) -> Self {
        Self(value.to_be_bytes())
    }

    /// Reads `#rgb`, `#rrggbb` or `#rrggbbaa`.
    pub fn parse(text: &[u8]) -> Option<Self> {
        let digits = text.strip_prefix(b"#").filter(|digits| digits.len() <= 8)?;
        let value = digits.iter().try_fold(0, |value, &digit| Some(value << 4 | char::from(digit).to_digit(16)?))?;
        match digits.len() {
            3 => Some(Self([value >> 8, value >> 4, value, 15].map(|nibble| (nibble & 15) as u8 * 17))),
            6 => Some(Self::hex(value << 8 | 255)),
            8 => Some(Self::hex(value)),
            _ => None,
        }
    }

    pub fn alpha(self) -> f32 {
        f32::from(self.0[3]) / 255.0
    }

    /// The bytes that the GPU blends, at `opacity` times the colour's own alpha.
    #[inline]
    pub fn premultiplied(self, opacity: f32) -> [u8; 4] {
        let [red, green, blue, alpha] = self.0;
        // In 65,536ths, since one conversion from a float is quicker than four.
        let alpha = ((f32::from(alpha) * opacity * (65536.0 / 255.0) + 0.5) as u32).min(65536);
        [red, green, blue, 255].map(|channel| ((u32::from(channel) * alpha + 32768) >> 16) as u8)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_all_three_forms() {
        assert_eq!(Color::parse(b"#f80"), Some(Color([255, 136, 0, 255])));
        assert_eq!(Color::parse(b"#10Ab30"), Some(Color([16, 171, 48, 255])));
        assert_eq!(Color::parse(b"#10203040"), Some(Color([16, 32, 48, 64])));
    }

    #[test]
    fn refuses_anything_else() {
        for text in ["", "#", "fff", "#ffff", "#ggg", "#+1f", "#fffffffff", "#ééé"] {
            assert_eq!(Color::parse(text.as_bytes()), None, "{text}");
        }
    }
}
